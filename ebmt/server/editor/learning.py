"""Learning a pair so that it can be undone.

`Memory.remove` would not do: it also takes the same pair from a file, and bars it for good.
"""

from dataclasses import replace

from msgspec import Struct

from corpora.pair import Pair
from ebmt.memory import ADDED, Memory
from storage.queries.reader import Reader
from storage.removals import REMOVAL, Removals
from storage.rows import TextKey, text_key


class Receipt(Struct):
    """What learning one pair changed. It has no ids, so it outlasts a rebuild."""

    japanese: str
    english: str
    date: int  # The pair's. Each `add` gives a later one, so it tells whose change this was.
    standing: tuple[bool, int] | None  # What the pair had, if it was there already.
    removals: dict[str, TextKey]  # Those that were withdrawn.


def learn(memory: Memory, japanese: str, english: str) -> Receipt:
    with memory.writing() as writer:  # Which moves from a provided base to the user's own.
        before, removals = _typed(writer, japanese, english), Removals(writer).keys
    memory.add(japanese, english)
    with memory.base.reading() as reader:
        after, left = _typed(reader, japanese, english), Removals(reader).keys
    number, pair = max(after.items(), key=lambda each: each[1].standing)
    withdrawn = {subject: key for subject, key in removals.items() if subject not in left}
    standing = before[number].standing if number in before else None
    return Receipt(japanese, english, pair.date, standing, withdrawn)


def undo(memory: Memory, receipt: Receipt) -> None:
    """Put back what was there. A pair that has been added again since, or is gone, is left."""
    with memory.writing() as writer:
        for number, pair in _typed(writer, receipt.japanese, receipt.english).items():
            if pair.date != receipt.date:
                continue
            if receipt.standing:
                added, date = receipt.standing
                writer.update(number, replace(pair, added=added, date=date))
            else:
                writer.remove_ids([number])
            for subject, key in receipt.removals.items():
                writer.correct(REMOVAL, subject, key)


def _typed(reader: Reader, japanese: str, english: str) -> dict[int, Pair]:
    """By id, the copies of this pair that came from no file."""
    return {
        number: pair
        for number, pair in reader.pairs_with([text_key(japanese)]).items()
        if (pair.japanese, pair.english, pair.origin) == (japanese, english, ADDED)
    }
