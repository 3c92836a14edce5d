"""Changing the pairs of a base. Each change holds for the very next translation, in any process."""

from collections import Counter
from collections.abc import Iterable
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from corpora.atomic import atomic_write
from corpora.errors import DataError
from corpora.files import UTF_8, Encodings
from corpora.memory import read_pairs, tmx_writer, writer_for
from corpora.memory.columns import ColumnChoices
from corpora.pair import Pair
from corpora.private import FILE_MODE
from corpora.provided import is_provided
from ebmt.backgrounds import opened_background, start_over
from ebmt.building.origins import origin_named, refuse_as_export
from ebmt.models.background import GENERAL, STARTER, as_lent
from ebmt.runtime.locations import PathLike, general_background, own_base
from ebmt.runtime.parallel import Workers
from ebmt.runtime.progress import Progress, silent
from ebmt.starter import base_to_read
from storage.base import Base, BaseHolder, refuse_as_output
from storage.queries.writer import Writer
from storage.removals import remove_text, withdraw_removals
from storage.rows import Entry, Sentence, text_key

if TYPE_CHECKING:
    from alignment.words import Aligner
    from ebmt.building.entries import Split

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
        self._is_provided = base is None and self.base.path != own_base()
        self._english_model, self._progress = english_model, progress
        self._aligner: tuple[str, Aligner] | None = None

    def add(self, japanese: str, english: str) -> None:
        """Learn one pair. It wins over any earlier translation of the same text."""
        from ebmt.building.entries import split_pairs
        from ebmt.building.intake import as_added
        from storage.corrections import apply_corrections

        pair, skipped = Pair(japanese.strip(), english.strip(), origin=ADDED), Counter[str]()
        if not (split := split_pairs([pair], skipped)):
            raise DataError(
                f"cannot add the pair: {next(iter(skipped))}. Give Japanese, then English."
            )
        [entry] = self._entries(split)
        self._start_own()
        with self.writing() as writer:
            withdraw_removals(writer, [(pair.japanese, pair.english), *split[0][1]])
            [added] = as_added(writer, [pair])
            held = writer.pairs_with([text_key(pair.japanese)]).items()
            same = (n for n, old in held if replace(old, date=0, added=False, unit=None) == pair)
            if number := next(same, None):
                writer.update(number, added)
            else:
                writer.add([replace(entry, pair=added)])
                apply_corrections(writer)

    def add_files(
        self, files: Iterable[PathLike], *, encoding: Encodings = UTF_8, columns: ColumnChoices = ()
    ) -> tuple[int, Counter[str]]:
        """Learn all these memories' new pairs, or none. Returns their number, and the skipped.

        A pair that the base has, or that was removed from it, is skipped.
        """
        from ebmt.building.corrections_file import import_corrections
        from ebmt.building.entries import no_pairs
        from ebmt.building.intake import Intake
        from storage.corrections import apply_corrections

        paths, skipped = [Path(file) for file in files], Counter[str]()
        pairs = read_pairs(paths, encoding=encoding, columns=columns, skipped=skipped)
        intake = Intake.of(paths, pairs, skipped)
        if not intake.split:
            raise no_pairs(paths, skipped)
        with self.base.reading() as reader:
            intake = intake.without_removed(reader, skipped)
            wanted = intake.compared_with(reader).new
        entries = self._entries([intake.split[index] for index in wanted])
        self._start_own()
        with self.writing() as writer:
            count = intake.add_to(writer, dict(zip(wanted, entries, strict=True)), skipped)
            import_corrections(paths, writer, removals=False)
            apply_corrections(writer)
        return count, skipped

    def remove(self, japanese: str, english: str | None = None) -> int:
        """Forget this Japanese, with this English if given. Returns how many pairs held it.

        It may be one sentence of a longer pair. Only `add` brings it back; no file does.
        """
        with self.base.reading() as reader:
            if self._is_provided and not reader.exact_matches([japanese]):
                return 0
        with self.rewriting() as writer:
            return remove_text(writer, japanese, english and english.strip())

    def remove_origin(self, file: PathLike) -> int:
        """Forget the pairs from a file: by its path, or as `info` lists it. Returns their number.

        Its name alone will do, unless that is the name of another file in this folder.
        """
        with self.base.reading() as reader:
            origins = origin_named(Path(file), reader.origins())
        if not origins:
            return 0
        with self.rewriting() as writer:
            return writer.remove_origins(origins)

    def export(self, file: PathLike, *, force: bool = False, with_background: bool = False) -> int:
        """Write the user's pairs as TMX or TSV. Returns their number.

        What the format cannot hold goes in FILE.corrections, where `build` and `add_files` look
        for it. Only with `force` is a file replaced that the base was made from. Only
        `with_background` are the background's pairs written too, and the starter or general ones.
        """
        from ebmt.building.corrections_file import export_corrections

        refuse_as_output(path := Path(file))
        write, mode = writer_for(path), self.base.path.stat().st_mode & 0o666 | FILE_MODE
        lent = self._lent_pairs() if with_background else []
        with self.base.reading() as reader:
            refuse_as_export(path, () if force else reader.files())
            pairs = [
                pair for pair in reader.all_pairs() if with_background or not is_provided(pair)
            ]
            is_tmx = write is tmx_writer.write
            if is_tmx:
                write = partial(tmx_writer.write, unused=reader.unused().values())
            with atomic_write(path, mode) as stream:
                write(lent + pairs, stream)
                export_corrections(path, reader, () if is_tmx else pairs, mode)
        return len(lent + pairs)

    def writing(self) -> AbstractContextManager[Writer]:
        """One transaction, on the user's own base if this was a provided one."""
        if not self._is_provided and self.base.path == general_background():
            raise _never_changed(self.base.path)
        self._start_own()
        return self.base.writing()

    def rewriting(self) -> AbstractContextManager[Writer]:
        """One transaction that changes stored pairs, so those must be the user's own."""
        if self._is_provided and not own_base().exists():
            raise _never_changed(self.base.path)
        return self.writing()

    def aligner(self) -> "Aligner":
        """The word aligner that the last build trained."""
        from alignment.words import Aligner

        with self.base.reading() as reader:
            build = reader.setting("build")
            if self._aligner is None or self._aligner[0] != build:
                self._aligner = build, Aligner.from_arrays(reader.model("aligner"))
        return self._aligner[1]

    def _entries(self, split: list["Split"]) -> list[Entry]:
        """The pairs, parsed and aligned."""
        from ebmt.building.entries import parse_entries

        if not split:
            return []
        entries = parse_entries(
            split,
            cache=None,
            workers=Workers(),
            advance=self._progress("Parsing"),
            english_model=self._english_model,
        )
        aligner = self.aligner()
        return [Entry(e.pair, tuple(_aligned(s, aligner) for s in e.sentences)) for e in entries]

    def _lent_pairs(self) -> list[Pair]:
        """The background's pairs, undated so that the user's win in whatever reads an export."""
        if (below := opened_background(self.base, self._progress)) is None:
            return []
        with closing(below), below.reading() as reader:
            return [replace(as_lent(p), date=0, added=False, unit=None) for p in reader.all_pairs()]

    def _start_own(self) -> None:
        """Leave a provided base for the user's own, which starts empty over it."""
        if not self._is_provided:
            return
        name = GENERAL if self.base.path == general_background() else STARTER
        start_over(name, own_base(), self._progress)
        self.base.close()
        self.base, self._is_provided = Base(own_base()), False


def _never_changed(path: Path) -> DataError:
    return DataError(
        f"{path}: these pairs came with ebmt, and are never changed. "
        "Add your own translation with `ebmt add` instead."
    )


def _aligned(sentence: Sentence, aligner: "Aligner") -> Sentence:
    from alignment.trees.tree import TreePair
    from cap import unlink_unsaid

    pair = TreePair.unpack(sentence.trees)
    return replace(sentence, trees=unlink_unsaid(pair.linked(aligner.align(pair))).pack())
