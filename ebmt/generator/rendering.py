"""From the words of a derivation to the text that a user reads."""

from collections.abc import Sequence

from alignment import literals
from alignment.examples.vocabulary import MARK, literal_style
from alignment.inflection import indefinite_article
from alignment.spacing import JOIN, gaps
from alignment.tree import Tree
from corpora.markup import Wrapper


def finished(tree: Tree, words: list[str], links: Sequence[int]) -> list[str]:
    """Fill in the literals, make each "a" fit the next word, and capitalise the first word."""
    texts, opened = list(words), False
    for index, word in enumerate(words):
        token = tree.tokens[links[index]]
        if MARK in word and token.kind:
            style = literal_style(word) or ""
            text = literals.in_english(token.kind, token.value, token.text, style)
            if not opened and style in ("words", "ordinal"):
                text = text.capitalize()
            touches = (
                index and MARK in words[index - 1] and _touch(tree, *links[index - 1 : index + 1])
            )
            joins = word.startswith(JOIN) or touches
            texts[index], opened = JOIN * bool(joins) + text + JOIN * word.endswith(JOIN), True
        elif not opened and word.strip(JOIN)[:1].isalnum():
            start, opened = word.startswith(JOIN), True
            if word[1:] == word[1:].lower():
                texts[index] = word[: start + 1].upper() + word[start + 1 :]
    for index, word in enumerate(words[:-1]):
        if word in ("a", "an") and not texts[index + 1].startswith(JOIN):
            texts[index] = texts[index][0] + indefinite_article(texts[index + 1])[1:]
    return texts


def _touch(tree: Tree, left: int, right: int) -> bool:
    """Whether two copied tokens had no space between them: 3D, %s%d."""
    before, token = tree.tokens[left], tree.tokens[right]
    return before.end == token.start and before.text.isascii() and token.text.isascii()


def text_of(
    tree: Tree, texts: list[str], links: Sequence[int], wrappers: Sequence[Wrapper] = ()
) -> str:
    """Finished words as text, with each wrapper around the translation of what it enclosed."""
    before, behind = gaps(texts), [""] * len(texts)
    if not texts:
        before, behind, texts = [""], [""], [""]
    starts = [tree.tokens[link].start for link in links] or [0]
    taken: list[tuple[int, int]] = []
    for wrapper in wrappers:
        first, last = _run(starts, texts, wrapper, taken)
        taken.append((first, last))
        if wrapper.start == wrapper.end:
            before[first] += wrapper.opening + wrapper.closing
        else:
            before[first] += wrapper.opening
            behind[last] = wrapper.closing + behind[last]
    parts = zip(before, texts, behind, strict=True)
    return "".join(left + text.strip(JOIN) + right for left, text, right in parts)


def _run(
    starts: list[int], texts: list[str], wrapper: Wrapper, taken: list[tuple[int, int]]
) -> tuple[int, int]:
    """The run of words that best matches a wrapper's text and crosses no wrapper placed so far."""
    gains = [
        (0.1 if text in ("a", "an", "the", "A", "An", "The") else 1) * (1 if inside else -1)
        for start, text in zip(starts, texts, strict=True)
        for inside in [wrapper.start <= start < wrapper.end]
    ]
    if max(gains) < 0:  # Nothing of it was translated: go by what stood nearest.
        gains[min(range(len(starts)), key=lambda index: abs(starts[index] - wrapper.start))] = 1
    best = (-len(gains) - 1.0, 0, 0)
    for first in range(len(gains)):
        total = 0.0
        for last in range(first, len(gains)):
            total += gains[last]
            if total > best[0] and all(
                b < first or last < a or a <= first <= last <= b for a, b in taken
            ):
                best = total, first, last
    return best[1], best[2]
