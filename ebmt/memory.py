"""Changing the pairs of a base. Each change holds for the very next translation, in any process."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from corpora.errors import DataError
from corpora.memory import read_pairs, write_pairs
from corpora.pair import Pair
from corpora.starter import ORIGIN as STARTER
from ebmt.runtime.locations import PathLike, own_base
from ebmt.runtime.parallel import Workers
from ebmt.runtime.progress import Progress, silent
from ebmt.starter import base_to_read
from storage.base import Base, BaseHolder, refuse_as_output
from storage.queries.writer import Writer
from storage.rows import Entry, Sentence

if TYPE_CHECKING:
    from alignment.words import Aligner

ADDED = "added"  # The origin of a pair that came from no file.


class Memory(BaseHolder):
    """The pairs of one base. With no base named, the first change makes the user's own.

    `english_model` is a folder with spaCy's en_core_web_sm, which is otherwise fetched.
    """

    def __init__(
        self,
        base: PathLike | None = None,
        *,
        english_model: PathLike | None = None,
        progress: Progress = silent,
    ) -> None:
        self.base = Base(base_to_read(base, progress))
        self._is_starter = base is None and self.base.path != own_base()
        self._english_model, self._progress = english_model, progress
        self._aligner: tuple[str, Aligner] | None = None

    def add(self, japanese: str, english: str) -> None:
        """Learn one pair. It wins over any earlier translation of the same text."""
        skipped = Counter[str]()
        if not self._add([Pair(japanese.strip(), english.strip(), origin=ADDED)], skipped):
            raise DataError(
                f"cannot add the pair: {next(iter(skipped))}. Give Japanese, then English."
            )

    def add_files(
        self, files: Iterable[PathLike], *, encoding: str = "utf-8-sig"
    ) -> tuple[int, Counter[str]]:
        """Learn all the pairs of these memories, or none. Returns their number, and the skipped."""
        from ebmt.building.entries import no_pairs

        paths, skipped = [Path(file) for file in files], Counter[str]()
        pairs = read_pairs(paths, encoding=encoding, skipped=skipped)
        if count := self._add(pairs, skipped, paths):
            return count, skipped
        raise no_pairs(paths, skipped)

    def remove(self, japanese: str, english: str | None = None) -> int:
        """Forget the pairs with this Japanese, and this English if given. Returns their number."""
        if self._is_starter:  # Make no copy of it for nothing.
            with self.base.reading() as reader:
                if not reader.exact_matches([japanese]):
                    return 0
        with self.writing() as writer:
            return writer.remove_text(japanese, english and english.strip())

    def remove_origin(self, file: PathLike) -> int:
        """Forget the pairs from a file: named as `info` lists it, or by its name alone."""
        with self.base.reading() as reader:
            origins, path = list(reader.origins()), Path(file)
        same = [name for name in origins if Path(name).resolve() == path.resolve()]
        alike = [name for name in origins if Path(name).parts[-len(path.parts) :] == path.parts]
        if not same and len(alike) > 1:
            raise DataError(f"{file}: could be {' or '.join(alike)}. Give the whole name.")
        if not (same or alike):
            return 0
        with self.writing() as writer:
            return writer.remove_origins(same or alike)

    def export(self, file: PathLike) -> int:
        """Write the user's pairs, never the starter's, as TMX or TSV. Returns their number.

        Any corrections go in FILE.corrections, where `build` and `add_files` look for them.
        """
        from ebmt.building.corrections_file import export_corrections

        refuse_as_output(path := Path(file))
        with self.base.reading() as reader:
            count = write_pairs((p for p in reader.all_pairs() if p.origin != STARTER), path)
            export_corrections(path, reader)
        return count

    def writing(self) -> AbstractContextManager[Writer]:
        """One transaction, on the user's own base if this was the starter."""
        return self._own().writing()

    def aligner(self) -> "Aligner":
        """The word aligner that the last build trained."""
        from alignment.words import Aligner

        with self.base.reading() as reader:
            build = reader.setting("build")
            if self._aligner is None or self._aligner[0] != build:
                self._aligner = build, Aligner.from_arrays(reader.model("aligner"))
        return self._aligner[1]

    def _add(self, pairs: Iterable[Pair], skipped: Counter[str], files: Sequence[Path] = ()) -> int:
        from ebmt.building.corrections_file import import_corrections
        from ebmt.building.entries import parse_entries, split_pairs
        from storage.corrections import apply_corrections

        if not (split := split_pairs(pairs, skipped)):
            return 0
        entries = parse_entries(
            split,
            cache=None,
            workers=Workers(),
            advance=self._progress("Parsing"),
            english_model=self._english_model,
        )
        aligner = self.aligner()
        aligned = [
            Entry(e.pair, tuple(_aligned(s, aligner) for s in e.sentences), True) for e in entries
        ]
        with self.writing() as writer:
            writer.add(aligned)
            import_corrections(files, writer)
            apply_corrections(writer)
        return len(aligned)

    def _own(self) -> Base:
        """The base to change: the starter base itself never is."""
        if self._is_starter:
            from ebmt.building.publishing import AlreadyThere, publishing

            own_base().parent.mkdir(parents=True, exist_ok=True)
            with (
                suppress(AlreadyThere),
                publishing(own_base(), replace=False) as draft,
                closing(self.base),
                draft.base.replaced_by(self.base),
            ):
                pass  # Entering and leaving these has made the copy.
            self.base, self._is_starter = Base(own_base()), False
        return self.base


def _aligned(sentence: Sentence, aligner: "Aligner") -> Sentence:
    from alignment.trees.tree import TreePair
    from cap import unlink_unsaid

    pair = TreePair.unpack(sentence.trees)
    return replace(sentence, trees=unlink_unsaid(pair.linked(aligner.align(pair))).pack())
