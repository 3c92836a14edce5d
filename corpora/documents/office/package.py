"""An Office file as a ZIP archive of parts, most of them XML."""

import re
import zlib
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from corpora.errors import DataError
from corpora.files import check_unpacked_size
from corpora.formats import xml

_CONTENT = re.compile(
    r"(?:word|xl|ppt)/(?!theme/|media/|embeddings/|externalLinks/|revisions/).*\.xml"
)
_PROPERTIES = "docProps/core.xml"
_WORKBOOK = re.compile(r"(?:word|ppt)/embeddings/.*\.xls[xm]")


class Package:
    """The parts of an Office file. One that is not edited is copied byte for byte."""

    def __init__(self, path: Path, content: bytes) -> None:
        self.path = path
        try:
            with ZipFile(BytesIO(content)) as archive:
                check_unpacked_size(path, archive)
                self._members = {member.filename: member for member in archive.infolist()}
                self.parts = {name: archive.read(name) for name in self._members}
            names = sorted(filter(_CONTENT.fullmatch, self.parts), key=_reading_order)
            if not names:
                raise BadZipFile
        except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error) as error:
            raise DataError(
                f"{path}: not a readable Office file. "
                "Save it again as .docx, .xlsx or .pptx, without a password."
            ) from error
        names += self.parts.keys() & {_PROPERTIES}
        self._trees = {name: xml.parse(path / name, BytesIO(self.parts[name])) for name in names}
        self._edited: set[xml.Element] = set()
        self.roots = [tree.getroot() for tree in self._trees.values()]

    @property
    def embedded_workbooks(self) -> list[str]:
        """The names of the parts that hold the data of charts."""
        return list(filter(_WORKBOOK.fullmatch, self.parts))

    def mark_edited(self, element: xml.Element) -> None:
        """Have the part that holds this element written anew."""
        self._edited.add(element.getroottree().getroot())

    def to_bytes(self) -> bytes:
        output = BytesIO()
        with ZipFile(output, "w") as archive:
            for name, content in self.parts.items():
                tree = self._trees.get(name)
                if tree is not None and tree.getroot() in self._edited:
                    content = xml.serialize(tree)
                archive.writestr(self._members[name], content)
        return output.getvalue()


def _reading_order(name: str) -> tuple[bool, list[str]]:
    """A sort key: the body before its notes and headers, and slide 2 before slide 10."""
    is_body = name.startswith(("word/document", "xl/sharedStrings", "ppt/slides/"))
    return not is_body, [part.zfill(9) for part in re.split(r"(\d+)", name)]
