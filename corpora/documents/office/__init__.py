"""Word, Excel and PowerPoint files: translate the text of each part, and copy the rest."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from corpora.documents.drafts import Drafter
from corpora.documents.office import workbook
from corpora.documents.office.labels import labels_in
from corpora.documents.office.leftovers import leftovers
from corpora.documents.office.lists import count_in_digits, name_divisions
from corpora.documents.office.package import Package
from corpora.documents.office.paragraphs import Paragraph, holders_in, vocabulary_of
from corpora.documents.office.passage import Passage
from corpora.documents.office.revisions import accept_revisions
from corpora.documents.office.runs import text_in
from corpora.documents.office.segments import Segment
from corpora.documents.office.styles import StyleSheet
from corpora.errors import DataError
from corpora.files import open_bytes
from corpora.formats.inline import Piece, Side, plain
from corpora.text.direction import has_source_letters
from corpora.text.languages import ENGLISH

SUFFIXES = (".docx", ".docm", ".dotx", ".xlsx", ".xlsm", ".xltx", ".pptx", ".pptm", ".potx")

_Shape = tuple[str | Side, ...]  # A segment, whatever its codes stand for.


def translate(path: Path, drafter: Drafter) -> bytes:
    """Translate the file as one context. A repeated text is translated and counted once."""
    with open_bytes(path) as stream:
        package = Package(path, stream.read())
    job = _Job(drafter)
    job.translate(package)
    for name in package.embedded_workbooks:
        try:
            data = Package(path / name, package.parts[name])
        except DataError:  # Such as one with its own password.
            job.left.add((name,))
            continue
        job.translate(data)
        package.parts[name] = data.to_bytes()
    counts = drafter.counts
    counts.translated, counts.kept, counts.left_empty = map(len, (job.done, job.kept, job.left))
    return package.to_bytes()


class _Job:
    """Translates a file and its embedded workbooks alike, so a chart agrees with its cells."""

    def __init__(self, drafter: Drafter) -> None:
        self.done: set[_Shape] = set()
        self.kept: set[_Shape] = set()
        self.left: set[_Shape] = set()
        self._drafter, self._to = drafter, drafter.to
        self._drafts: dict[_Shape, list[str | int] | None] = {}  # A code is its place in the shape.

    def translate(self, package: Package) -> None:
        for root in package.roots:
            if vocabulary_of(root) == "wordprocessingml" and accept_revisions(root):
                package.mark_edited(root)
        if self._to == ENGLISH:
            count_in_digits(package)
            self.done |= {(label,) for label in name_divisions(package)}
        passages = self._passages(package)
        self.left |= {(text,) for text in leftovers(package.roots, passages, self._to)}
        free = workbook.free_passages(package.roots, passages, self._to)
        drafts = self._draft([segment for passage in free for segment in passage.segments])
        contents = {
            passage: content
            for passage in free
            if any(segment in drafts for segment in passage.segments)
            and passage.can_hold(content := passage.translated(drafts, self._to))
        }
        texts = {p: text_in(contents[p]) if p in contents else p.text for p in passages}
        clashing = workbook.clashing(package.roots, texts)
        for passage in passages:
            is_written = passage in contents and passage not in clashing
            if is_written:
                package.mark_edited(passage.element)
                passage.write(contents[passage])
            for segment in passage.segments:
                self._count(segment, is_written and segment in drafts)
        if contents:
            workbook.recalculate_on_opening(package)

    def _passages(self, package: Package) -> list[Passage]:
        """The passages, labels first: a paragraph copies the formatting that holds a link's tip."""
        passages: list[Passage] = [
            label for root in package.roots for label in labels_in(root, self._to)
        ]
        styles = StyleSheet(package.roots)
        for holder in (holder for root in package.roots for holder in holders_in(root)):
            text = "".join(each.text or "" for each in holder.iter("{*}t")).strip()
            if has_source_letters(text, self._to):
                passages.append(Paragraph(holder, styles, self._to))
            elif text:
                self.kept.add((text,))
        return passages

    def _draft(self, segments: Sequence[Segment]) -> dict[Segment, list[Piece]]:
        new = {_shape(s): s.pieces for s in segments if _shape(s) not in self._drafts}
        results = self._drafter.draft_prose(list(new.values()), shared=True)
        for (shape, source), result in zip(new.items(), results, strict=True):
            self._drafts[shape] = _with_places(result.pieces, source) if result else None
        return {
            segment: [each if isinstance(each, str) else segment.pieces[each] for each in draft]
            for segment in segments
            if (draft := self._drafts[_shape(segment)])
        }

    def _count(self, segment: Segment, is_translated: bool) -> None:
        text = plain(segment.pieces)
        if is_translated:
            self.done.add(_shape(segment))
        elif text.strip():
            (self.left if self._drafter.is_source(text) else self.kept).add(_shape(segment))


def _shape(segment: Segment) -> _Shape:
    return tuple(piece if isinstance(piece, str) else piece.side for piece in segment.pieces)


def _with_places(draft: Iterable[Piece], source: Sequence[Piece]) -> list[str | int]:
    places = {piece: place for place, piece in enumerate(source)}
    return [piece if isinstance(piece, str) else places[piece] for piece in draft]
