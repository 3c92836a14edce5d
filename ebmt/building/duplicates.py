"""Telling the new pairs of a file from those that a base holds already."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from corpora.pair import Pair
from storage.precedence import best_first
from storage.rows import match_text

_SameFile = Callable[[Pair, Pair], bool]


class Comparison(NamedTuple):
    new: list[int]  # Indices of the given pairs.
    updated: dict[int, Pair]  # By id, held pairs whose unit or date the file has changed.


def compare(given: Sequence[Pair], held: Mapping[int, Pair]) -> Comparison:
    """A pair is a duplicate if its texts and document are held, unless it is dated otherwise.

    One that has a unit hands it to the held pair, if that has none or an earlier form of it.
    """
    if not held:
        return Comparison(list(range(len(given))), {})
    is_same_file, twins = _file_comparer(), defaultdict(list)
    for identifier, pair in held.items():
        twins[_texts(pair)].append(identifier)
    held_forms, given_forms = set(map(_form, held.values())), set(map(_form, given))

    def may_take_unit(old: Pair, pair: Pair) -> bool:
        return not old.unit or (is_same_file(old, pair) and _form(old) not in given_forms)

    new, updated = [], dict[int, Pair]()
    for index, pair in enumerate(given):
        if _form(pair) in held_forms:
            continue
        ids = twins[_texts(pair)]
        takers = (i for i in ids if pair.unit and i not in updated and may_take_unit(held[i], pair))
        if (taker := next(takers, None)) is not None:
            date = max(held[taker].date, pair.date)
            updated[taker] = replace(held[taker], unit=pair.unit, date=date)
        elif not any(pair.date in (0, held[i].date) for i in ids):
            new.append(index)
    return Comparison(sorted({*new, *_preferred(given, new, held, is_same_file)}), updated)


def _preferred(
    given: Sequence[Pair], new: Iterable[int], held: Mapping[int, Pair], is_same_file: _SameFile
) -> list[int]:
    """The duplicates that must be added all the same, or the file's own choice would lose.

    None is, where the user has added a translation of that text: that may have corrected it.
    """
    rivals, offered, fresh, found = _by_text(held), _by_text(dict(enumerate(given))), set(new), []
    for text in rivals.keys() & offered.keys():
        old, indices = [held[i] for i in sorted(rivals[text])], offered[text]
        choice = best_first([given[index] for index in indices])[0]
        if any(pair.added for pair in old):
            continue
        is_read_again = (choice.date and not choice.added) or any(
            _texts(pair) == _texts(choice) and is_same_file(pair, choice) for pair in old
        )
        loses = not is_read_again and best_first(old)[0].english != choice.english
        if loses or fresh.intersection(indices):
            found += [index for index in indices if given[index].english == choice.english]
    return found


def _by_text(pairs: Mapping[int, Pair]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for number, pair in pairs.items():
        groups[match_text(pair.japanese)].append(number)
    return groups


def _file_comparer() -> _SameFile:
    """A base of format 2 names its files as they were typed, not by their full paths."""
    resolved = cache(lambda origin: Path(origin).resolve())
    return lambda one, other: resolved(one.origin) == resolved(other.origin)


def _texts(pair: Pair) -> tuple[str, ...]:
    return pair.japanese, pair.english, pair.document


def _form(pair: Pair) -> tuple[str, ...]:
    return *_texts(pair), pair.unit.xml if pair.unit else ""
