"""What a base takes in from a user's files, for building and adding alike."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from corpora.files import format_of
from corpora.memory import tmx
from corpora.memory.folders import files_in
from corpora.pair import Pair
from corpora.provided import is_provided
from ebmt.building.corrections_file import with_standing
from ebmt.building.duplicates import Comparison, compare
from ebmt.building.entries import Split, split_pairs
from storage.queries.reader import Reader
from storage.queries.writer import Writer
from storage.removals import Removals
from storage.rows import Entry, match_text, origin_of, text_key

_DUPLICATE = "already in the base"
_REMOVED = "removed from the base earlier"
_REMOVED_FILE = "from a removed file, which `ebmt add` takes back if it is given alone"


@dataclass
class Intake:
    split: list[Split]  # The usable pairs.
    unused: list[Pair]  # The headers and other units of TMX files, which are only kept for export.
    files: set[str]  # The origins of both.

    @property
    def pairs(self) -> list[Pair]:
        return [pair for pair, _ in self.split]

    @classmethod
    def of(cls, paths: Sequence[Path], pairs: Iterable[Pair], skipped: Counter[str]) -> "Intake":
        """From the pairs that were read from these paths."""
        origin = cache(origin_of)
        located = (replace(pair, origin=origin(pair.origin)) for pair in pairs)
        split = split_pairs(with_standing(paths, located), skipped)
        unused = _unused(paths, [pair for pair, _ in split])
        files = {pair.origin for pair, _ in split} | {pair.origin for pair in unused}
        return cls(split, unused, files)

    def without_removed(self, reader: Reader, skipped: Counter[str]) -> "Intake":
        """What the user has removed stays out. A removed file comes back only if given alone."""
        removals = Removals(reader)
        files = self.files - {name for name, gone in reader.files().items() if gone} or self.files
        split = []
        for pair, sentences in self.split:
            if pair.origin not in files:
                skipped[_REMOVED_FILE] += 1
            elif left := removals.remainder(pair, sentences):
                split.append((left, [texts for texts in sentences if texts not in removals]))
            else:
                skipped[_REMOVED] += 1
        unused = [p for p in self.unused if p.origin in files and removals.remainder(p, [])]
        return Intake(split, unused, files)

    def compared_with(self, reader: Reader) -> Comparison:
        """The comparison with a base's pairs, less the provided ones, which are never exported."""
        held = reader.pairs_with({text_key(pair.japanese) for pair in self.pairs})
        return compare(self.pairs, {n: pair for n, pair in held.items() if not is_provided(pair)})

    def add_to(self, writer: Writer, entries: Mapping[int, Entry], skipped: Counter[str]) -> int:
        """Add the new pairs and return their number. `entries` has them parsed, by index.

        They are compared again, since another process may have added some meanwhile.
        """
        new, updated = self.compared_with(writer)
        pairs = as_added(writer, self.pairs)
        added = [replace(entries[index], pair=pairs[index]) for index in new if index in entries]
        for identifier, pair in updated.items():
            writer.update(identifier, pair)
        writer.add(added)
        self.store_files(writer, added=True)
        skipped += {_DUPLICATE: len(pairs) - len(added)}
        return len(added)

    def store_files(self, writer: Writer, *, added: bool) -> None:
        """Note the files as sources, and keep their unused units."""
        writer.add_unused(replace(pair, added=added) for pair in self.unused)
        writer.note_files(dict.fromkeys(self.files, False))


def as_added(reader: Reader, pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs as added ones. Those without a date get one, so that the latest added wins.

    It is the present, or a second after any added rival. But in a file that has dates, a pair
    without one must still come last.
    """
    dated = sorted((pair for pair in pairs if pair.date), key=lambda pair: -pair.date)
    before = {pair.origin: max(1, pair.date - 1) for pair in dated}
    rivals = reader.exact_matches(pair.japanese for pair in pairs if not pair.date)
    now = int(time.time())

    def date_of(pair: Pair) -> int:
        others = (source.pair for source in rivals.get(match_text(pair.japanese), ()))
        return before.get(pair.origin) or max([now, *(o.date + 1 for o in others if o.added)])

    return [replace(pair, added=True, date=pair.date or date_of(pair)) for pair in pairs]


def _unused(paths: Sequence[Path], pairs: Iterable[Pair]) -> list[Pair]:
    used = defaultdict(set)
    for pair in pairs:
        if pair.unit:
            used[pair.origin].add(pair.unit.number)
    files = {origin_of(file): file for path in paths for file in files_in(path)}
    return [
        replace(pair, origin=origin)
        for origin, file in files.items()
        if format_of(file) == ".tmx" and file.is_file()
        for pair in tmx.read_others(file, used[origin])
    ]
