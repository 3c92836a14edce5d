"""Chunking tagged words into simple noun phrases."""

from collections.abc import Sequence
from typing import NamedTuple

from ebmt.generator.output.grammar.words import Part, Word

_HEADS = frozenset({Part.NOUN, Part.NAME, Part.NUMBER})
_PREDETERMINERS = frozenset({"all", "both"})
POSTDETERMINERS = frozenset({"few", "many", "several"})


class Chunk(NamedTuple):
    """A noun phrase with nothing after its noun, or any other word alone."""

    words: Sequence[Word]
    head: Word
    is_noun: bool = False


def chunks_of(words: Sequence[Word]) -> list[Chunk]:
    found, start = [], 0
    while start < len(words):
        end = _phrase_end(words, start)
        if end > start:
            found.append(Chunk(words[start:end], _head(words[start:end]), True))
        else:
            found.append(Chunk(words[start : start + 1], words[start]))
        start = max(end, start + 1)
    return found


def _phrase_end(words: Sequence[Word], start: int) -> int:
    """The end of the noun phrase at `start`, or `start` itself if there is none."""
    first = words[start]
    if first.part == Part.PRONOUN:
        return start + 1
    end = start + (first.part == Part.DETERMINER)
    for index in range(start, len(words)):
        word = words[index]
        if word.part in _HEADS:
            end = index + 1
        elif word.part == Part.DETERMINER:
            stacks = words[index - 1].key in _PREDETERMINERS or word.key in POSTDETERMINERS
            if index > start and not (stacks and end == index):
                break
            end = index + 1
        elif word.part == Part.ADVERB:  # "a very old book"
            if index == start or words[index - 1].part != Part.DETERMINER:
                break
        elif word.part not in (Part.ADJECTIVE, Part.POSSESSIVE):
            break
    return end


def _head(words: Sequence[Word]) -> Word:
    """The last word, unless that only labels the noun before it: "the files ``a``", "step 3"."""
    labelled = len(words) > 1 and words[-1].part != Part.NOUN and words[-2].part == Part.NOUN
    return words[-1 - labelled]
