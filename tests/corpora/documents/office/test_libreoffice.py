"""Another office suite opens what is written, and finds the English in it."""

import shutil
import subprocess

import pytest
from docx import Document
from lxml import html
from openpyxl import Workbook
from pptx import Presentation

ENGLISH = {
    "<g1>猫</g1>が好きだ。": "I like <g1>cats</g1>.",
    "犬": "dog",
    "式": "=1+1",
    "完了": "done",
}


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_converts_each_kind_of_file(job, tmp_path):
    document, book, deck = Document(), Workbook(), Presentation()
    paragraph = document.add_paragraph()
    paragraph.add_run("猫").bold = True
    paragraph.add_run("が好きだ。\t犬")
    book.active.append(["犬", "式", "完了", '=COUNTIF(A1:C1,"完了")'])
    deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = "犬"
    outputs = []
    for suffix, file in {"docx": document, "xlsx": book, "pptx": deck}.items():
        file.save(source := tmp_path / f"a.{suffix}")
        outputs.append(job.file(source, ENGLISH).rename(source.with_stem(suffix)))

    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [shutil.which("soffice"), profile, "--headless", "--convert-to", "html", *outputs]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    bodies = (html.parse(path.with_suffix(".html")).find("body") for path in outputs)
    assert [" ".join(body.text_content().split()) for body in bodies] == [
        "I like cats. dog",
        "dog =1+1 完了 1",
        "dog",
    ]
