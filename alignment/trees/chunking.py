"""Making each construction part of one phrase, which the parser does not always do."""

from itertools import accumulate, groupby

from msgspec.structs import replace

from alignment.trees.constructions import ADJECTIVES, constructions
from alignment.trees.tree import Phrase, Token


def with_constructions(
    tokens: tuple[Token, ...], phrases: list[Phrase]
) -> tuple[tuple[Token, ...], list[Phrase]]:
    """Merge each bound construction into its host, as function words: 書か + なければ | ならない.

    The phrases that it joins take the last one's place in the tree.
    """
    found, joined, bound = constructions(tokens), set[int](), set[int]()
    for start, end, entry in found:
        joined.update(range(start + (not entry.is_bound), end))
        bound.update(range(start, end) if entry.is_bound else ())
    if not joined:
        return tokens, phrases
    tokens = tuple(replace(t, function=True) if n in bound else t for n, t in enumerate(tokens))
    numbers = [n - 1 for n in accumulate(phrase.start not in joined for phrase in phrases)]
    merged = []
    for _, run in groupby(zip(numbers, phrases, strict=True), key=lambda each: each[0]):
        first, *rest = (phrase for _, phrase in run)
        last = rest[-1] if rest else first
        content = [n for n in range(first.start, first.head + 1) if not tokens[n].function]
        head = content[-1] if content and first.head in bound else first.head
        parent = numbers[last.parent] if last.parent >= 0 else -1
        merged.append(Phrase(tuple(range(first.start, last.end)), head, parent, last.label))
    for start, _, entry in found:
        if "compared" in entry.follows:
            _attach_to_adjective(tokens, merged, start)
    return tokens, merged


def _attach_to_adjective(tokens: tuple[Token, ...], phrases: list[Phrase], particle: int) -> None:
    """Attach a standard of comparison to its adjective, not to the noun compared with it."""
    own = next(number for number, phrase in enumerate(phrases) if particle < phrase.end)
    above = phrases[own].parent
    while above >= 0 and not tokens[phrases[above].head].tag.startswith(ADJECTIVES):
        above = phrases[above].parent if not tokens[phrases[above].head].form else -1
    if above >= 0:
        phrases[own] = replace(phrases[own], parent=above)
