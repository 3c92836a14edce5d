import json

import docx
import openpyxl
import polib
import pptx
import pytest
from translate.storage import xliff

from corpora.documents import Draft, Filled, declared_target, translate_file
from corpora.errors import DataError

JAPANESE = {
    "Cat": "猫",
    "Done": "完了",
    "It’s a cat.": "猫だ。",
    "I like <g1>cats</g1>.": "<g1>猫</g1>が好きだ。",
    "Run <x1/> now.": "今<x1/>を実行する。",
    "%d cats": "%d 匹",
}
XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="a" datatype="plaintext" source-language="en" target-language="ja"><body>
<trans-unit id="1"><source>Cat</source><target state="new">Cat</target></trans-unit>
<trans-unit id="2"><source>Dog</source></trans-unit>
<trans-unit id="3"><source>Done</source><target state="final">Done</target></trans-unit>
</body></file></xliff>"""


def engine(segments, shared, forms=()):
    return [Draft(JAPANESE.get(s, ""), float(s in JAPANESE), "a note") for s in segments]


def filled(source):
    target = source.with_stem("out")
    return target, translate_file(source, target, engine, to="ja")


def filled_text(source, text):
    source.write_text(text, "utf-8")
    target, counts = filled(source)
    return target.read_text("utf-8"), counts


@pytest.mark.parametrize(
    ("name", "english", "japanese"),
    [
        ("a.txt", "Cat\n42\nDog\n", "猫\n42\nDog\n"),
        (
            "a.json",
            '{"a": "Cat", "b": "Dog", "@@locale": "en"}',
            '{"a": "猫", "b": "Dog", "@@locale": "ja"}',
        ),
        ("a.srt", "0:01 --> 0:02\n- Cat\n- Dog\n", "0:01 --> 0:02\n- 猫\n- Dog\n"),
        (
            "a.md",
            "I like\n_cats_.\n\n    code here\n\nDog\n",
            "*猫*が好きだ。\n\n    code here\n\nDog\n",
        ),
        (
            "a.html",
            '<html lang="en-GB"><head><script>f()</script></head><p>Run <code>ls</code> now.<p>Dog',
            '<html lang="ja"><head><meta charset="utf-8"/><script>f()</script></head>'
            "<p>今<code>ls</code>を実行する。<p>Dog",
        ),
    ],
)
def test_english_with_no_translation_stays_and_is_counted(tmp_path, name, english, japanese):
    text, counts = filled_text(tmp_path / name, english)

    assert (text, counts.translated, counts.left_empty) == (japanese, 1, 1)


def test_json_that_has_escapes_keeps_to_them(tmp_path):
    text, _ = filled_text(tmp_path / "a.json", json.dumps(["It’s a cat."]))

    assert text == json.dumps(["猫だ。"])


def test_xliff_has_an_unconfirmed_copy_of_the_english_replaced(tmp_path):
    text, counts = filled_text(tmp_path / "a.xlf", XLIFF)

    targets = [unit.target for unit in xliff.xlifffile.parsestring(text.encode()).units]
    assert (targets, counts) == (["猫", None, "Done"], Filled(1, 1, 1))
    assert declared_target(tmp_path / "a.xlf", "utf-8") == "ja"
    with pytest.raises(DataError, match=r"a\.xlf:3: .* not Japanese into English\. Ask for Jap"):
        translate_file(tmp_path / "a.xlf", tmp_path / "b.xlf", engine, to="en")


def test_a_template_gets_the_one_plural_form_of_japanese(tmp_path):
    template = (
        'msgid ""\nmsgstr "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n\n'
        'msgid "%d cat"\nmsgid_plural "%d cats"\nmsgstr[0] ""\nmsgstr[1] ""\n'
    )

    catalogue = polib.pofile(filled_text(tmp_path / "a.pot", template)[0])

    assert declared_target(tmp_path / "a.pot", "utf-8") == "ja"
    assert catalogue.metadata["Plural-Forms"] == "nplurals=1; plural=0;"
    assert (catalogue[0].msgstr_plural, catalogue[0].fuzzy) == ({0: "%d 匹"}, True)


def test_word_keeps_its_formatting_and_is_told_the_language(tmp_path):
    document = docx.Document()
    document.core_properties.comments = ""
    paragraph = document.add_paragraph("I like ")
    paragraph.add_run("cats").bold = True
    paragraph.add_run(".")
    document.add_paragraph("Dog")
    document.save(tmp_path / "a.docx")

    target, counts = filled(tmp_path / "a.docx")

    first, second = docx.Document(target).paragraphs
    assert [(run.text, run.bold) for run in first.runs] == [("猫", True), ("が好きだ。", None)]
    assert first._p.xpath("w:r/w:rPr/w:lang/@w:eastAsia") == ["ja-JP"] * 2
    assert (second.text, counts.translated, counts.left_empty) == ("Dog", 1, 1)


def test_a_cell_that_a_formula_looks_for_stays_english(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "1"
    book.active.append(row := ["Cat", "Done", 1.5e-30, "#NAME?", '=COUNTIF(A1:B1,"done")'])
    book.save(tmp_path / "a.xlsx")

    target, counts = filled(tmp_path / "a.xlsx")

    assert [cell.value for cell in openpyxl.load_workbook(target).active[1]] == ["猫", *row[1:]]
    assert (counts.translated, counts.left_empty) == (1, 2)  # The cell, and the formula's string.


def test_a_slide_is_marked_as_japanese(tmp_path):
    deck = pptx.Presentation()
    title = deck.slides.add_slide(deck.slide_layouts[5]).shapes.title
    title.text = "Cat"
    title.text_frame.paragraphs[0].runs[0]._r.get_or_add_rPr().set("lang", "en-US")
    deck.save(tmp_path / "a.pptx")

    slide = pptx.Presentation(filled(tmp_path / "a.pptx")[0]).slides[0]

    [run] = slide.shapes.title.text_frame.paragraphs[0].runs
    assert (run.text, run._r.rPr.get("lang")) == ("猫", "ja-JP")
