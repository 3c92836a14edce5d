import re
from zipfile import ZipFile

import pytest

from corpora.documents import Draft, translate_file

NAMESPACES = {
    "word": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "ppt": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "xl": "http://schemas.openxmlformats.org/spreadsheetml/2006/main",
}


class Job:
    """Translates with an engine that knows the given segments, and has no confidence in others."""

    def __init__(self, folder):
        self.folder, self.asked, self.counts = folder, [], None

    def file(self, source, english):
        def engine(segments, shared):
            self.asked += segments
            return [Draft(english.get(s, s), float(s in english), "") for s in segments]

        target = source.with_stem("out")
        self.counts = translate_file(source, target, engine, min_confidence=0.5)
        return target

    def parts(self, parts, english):
        """The XML inside each part's root, before and after."""
        with ZipFile(self.folder / "a.docx", "w") as package:
            for name, content in parts.items():
                namespace = NAMESPACES[name.partition("/")[0]]
                package.writestr(name, f'<root xmlns="{namespace}">{content}</root>')
        with ZipFile(self.file(self.folder / "a.docx", english)) as package:
            noise = r'<\?xml.*\n|</?root[^>]*>\n?| xml:space="preserve"'
            return {name: re.sub(noise, "", package.read(name).decode()) for name in parts}


@pytest.fixture
def job(tmp_path):
    return Job(tmp_path)
