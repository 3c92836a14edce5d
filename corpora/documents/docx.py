"""Word documents: translate the parts that hold text, and copy the rest of the package."""

import re
import zlib
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from corpora.documents.drafts import Drafter
from corpora.documents.word_runs import Paragraph
from corpora.errors import DataError
from corpora.files import check_unpacked_size, open_bytes
from corpora.formats import xml

_TEXT_PART = re.compile(r"word/(document|header|footer|footnotes|endnotes)\d*\.xml")


def translate(path: Path, drafter: Drafter) -> bytes:
    """The body is one context; each header, footer and set of notes is another."""
    output = BytesIO()
    with open_bytes(path) as stream, ZipFile(output, "w") as target:
        for member, content in _members(path, stream):
            if _TEXT_PART.fullmatch(member.filename):
                tree = xml.parse(path / member.filename, BytesIO(content))
                _translate_part(tree.getroot(), drafter)
                content = xml.serialize(tree)
            target.writestr(member, content)
    return output.getvalue()


def _members(path: Path, stream: IO[bytes]) -> list[tuple[ZipInfo, bytes]]:
    try:
        with ZipFile(stream) as package:
            check_unpacked_size(path, package)
            if not any(map(_TEXT_PART.fullmatch, package.namelist())):
                raise BadZipFile
            return [(member, package.read(member)) for member in package.infolist()]
    except (BadZipFile, RuntimeError, ValueError, zlib.error) as error:
        raise DataError(
            f"{path}: not a readable Word document. Save it again as .docx, without a password."
        ) from error


def _translate_part(root: xml.Element, drafter: Drafter) -> None:
    # A content control within a paragraph is a code there, and a paragraph of its own.
    holders = root.iter(xml.sibling_tag(root, "p"), xml.sibling_tag(root, "sdtContent"))
    paragraphs = [Paragraph(holder) for holder in holders]
    results = drafter.draft_japanese([paragraph.pieces for paragraph in paragraphs], shared=True)
    for paragraph, result in zip(paragraphs, results, strict=True):
        if result is not None:
            paragraph.rewrite(result.pieces)
