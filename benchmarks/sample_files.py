"""The same pairs or sentences, written in each file format that ebmt reads."""

import csv
import json
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import polib
import pptx

from alignment.support.chunks import chunked
from corpora.memory import write_pairs
from corpora.pair import Pair

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def memory_file(pairs: Sequence[Pair], path: Path) -> Path:
    """Write a memory in the format that the suffix names. A .ja file gets its .en beside it."""
    MEMORIES[path.suffix](pairs, path)
    return path


def document_file(sentences: Sequence[str], path: Path) -> Path:
    """Write a file to be translated, with one sentence in each segment."""
    DOCUMENTS[path.suffix]([Pair(sentence, "") for sentence in sentences], path)
    return path


def _each(template: str, around: str = "{}", quote: Callable[[str], str] = str) -> Callable:
    def write(pairs: Sequence[Pair], path: Path) -> None:
        parts = (
            template.format(n=n, ja=quote(pair.japanese), en=quote(pair.english))
            for n, pair in enumerate(pairs, 1)
        )
        path.write_text(around.format("".join(parts)), "utf-8")

    return write


def _csv(pairs: Sequence[Pair], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows((pair.japanese, pair.english) for pair in pairs)


def _xlsx(pairs: Sequence[Pair], path: Path) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for pair in pairs:
        sheet.append([pair.japanese, pair.english])
    book.save(path)


def _po(pairs: Sequence[Pair], path: Path) -> None:
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {"Language": "en", "Content-Type": "text/plain; charset=UTF-8"}
    for number, pair in enumerate(pairs):
        entry = polib.POEntry(msgctxt=str(number), msgid=pair.japanese, msgstr=pair.english)
        catalogue.append(entry)
    catalogue.save(str(path))


def _parallel(pairs: Sequence[Pair], path: Path) -> None:
    _each("{ja}\n")(pairs, path)
    _each("{en}\n")(pairs, path.with_suffix(".en"))


def _docx(pairs: Sequence[Pair], path: Path) -> None:
    body = f'<w:document xmlns:w="{_WORD}"><w:body>{{}}</w:body></w:document>'
    _each("<w:p><w:r><w:t>{ja}</w:t></w:r></w:p>", body, escape)(pairs, path)
    content = path.read_bytes()
    with ZipFile(path, "w") as package:
        package.writestr("word/document.xml", content)


def _pptx(pairs: Sequence[Pair], path: Path) -> None:
    slides = pptx.Presentation()
    for some in chunked(pairs, 50):
        slide = slides.slides.add_slide(slides.slide_layouts[1])
        slide.placeholders[1].text = "\n".join(pair.japanese for pair in some)
    slides.save(str(path))


def _json(pairs: Sequence[Pair], path: Path) -> None:
    path.write_text(json.dumps({f"key{n}": pair.japanese for n, pair in enumerate(pairs)}))


_xliff = _each(
    '<trans-unit id="{n}"><source>{ja}</source><target>{en}</target></trans-unit>\n',
    '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"><file original="x" '
    'source-language="ja" target-language="en"><body>{}</body></file></xliff>',
    escape,
)
MEMORIES: dict[str, Callable] = {
    ".tsv": write_pairs,
    ".csv": _csv,
    ".xlsx": _xlsx,
    ".jsonl": _each('{{"ja": {ja}, "en": {en}}}\n', quote=json.dumps),
    ".tmx": write_pairs,
    ".xlf": _xliff,
    ".po": _po,
    ".ja": _parallel,
}
DOCUMENTS: dict[str, Callable] = {
    ".txt": _each("{ja}\n"),
    ".html": _each("<p>{ja}</p>\n", "<html><body>{}</body></html>", escape),
    ".md": _each("{ja}\n\n"),
    ".srt": _each("{n}\n00:00:01,000 --> 00:00:02,000\n{ja}\n\n"),
    ".json": _json,
    ".docx": _docx,
    ".xlsx": _xlsx,
    ".pptx": _pptx,
    ".xlf": _xliff,
    ".po": _po,
}
