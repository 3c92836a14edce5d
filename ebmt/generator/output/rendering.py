"""Detokenisation: from a derivation's words to text, with literals, capitals and markup."""

import re
from collections.abc import Sequence
from itertools import pairwise

from alignment.examples.vocabulary import PLACEHOLDER
from alignment.lexicon.inflection import indefinite_article
from alignment.literals.kinds import COPIED
from alignment.trees.spacing import JOIN, gaps, joined
from alignment.trees.tree import Tree
from corpora.text.markup import Wrapper
from ebmt.generator.output.literals import fit_neighbours, literal_text
from ebmt.generator.output.quotations import mend_reported_stops, sentence_starts

_BEFORE_NT = frozenset(
    "do does did is are was were has have had ca wo sha ai could would should must need".split()
)
_HOSTS = frozenset("i you he she it we they that there who what here where how".split())
_IN_FULL = {
    "n't": "not", "'m": "am", "'re": "are", "'ll": "will", "'ve": "have", "'d": "would",
    "ca": "can", "wo": "will",
}  # fmt: skip
_ROLE = re.compile(
    r"^:[\w:]+:`(?:~[\w.]*\.)?"
)  # What a reader does not see of :class:`~io.IOBase`.
_CLOSERS = frozenset(",.;:?!)")
_GLOSS = re.compile(r"\(([a-z ]+)\)")
_ARTICLES = frozenset({"a", "an", "the"})


def finished(
    tree: Tree, words: list[str], links: Sequence[int], *, capitalises: bool = True
) -> list[str]:
    """Fill in the literals, and mend what depends on neighbours: clitics, "a", capitals."""
    texts, starts = [], sentence_starts(tree, words, links)
    for index, word in enumerate(words):
        token, before = tree.tokens[links[index]], words[index - 1] if index else ""
        if PLACEHOLDER in word and token.kind:
            text = literal_text(tree, words, links, index)
            text = text[0].upper() + text[1:] if capitalises and token.kind not in COPIED else text
            touches = PLACEHOLDER in before and _touch(tree, *links[index - 1 : index + 1])
            text = JOIN * (word.startswith(JOIN) or touches) + text + JOIN * word.endswith(JOIN)
            capitalises = False
        else:
            text = _unattached(word, before, words[index + 1 : index + 2])
            start = text.startswith(JOIN)
            if text[start:][:1].isalnum():
                if capitalises and text[start + 1 :] == text[start + 1 :].lower():
                    text = text[: start + 1].upper() + text[start + 1 :]
                capitalises = False
            else:
                capitalises = capitalises or index + 1 in starts
        texts.append(text)
    mend_reported_stops(tree, links, texts)
    for index in (*_surplus_punctuation(words), *_repeated_glosses(texts)):
        texts[index] = JOIN
    fit_neighbours(tree, words, links, texts)
    for index, word in enumerate(words[:-1]):
        if word in ("a", "an") and texts[index] != JOIN and not texts[index + 1].startswith(JOIN):
            texts[index] = texts[index][0] + indefinite_article(_ROLE.sub("", texts[index + 1]))[1:]
    return texts


def _surplus_punctuation(words: list[str]) -> list[int]:
    """Punctuation to delete: a comma before other punctuation."""
    bare = [word.strip(JOIN) for word in words]
    return [n for n, pair in enumerate(pairwise(bare)) if pair[0] == "," and pair[1] in _CLOSERS]


def _repeated_glosses(texts: list[str]) -> list[int]:
    """Parentheses to delete, since they repeat the words before them, as after 正規 (regular)."""
    words = [text.strip(JOIN).lower() for text in texts]
    return [
        place
        for place, word in enumerate(words)
        if (gloss := _GLOSS.fullmatch(word))
        and " ".join(["", *words[:place]]).endswith((f" {gloss[1]}", f" {gloss[1]}s"))
    ]


def _unattached(word: str, before: str, following: list[str]) -> str:
    """The word, written in full if it is half of a contraction whose other half is missing."""
    bare = word.removeprefix(JOIN).replace("’", "'")
    if bare not in _IN_FULL:
        return word
    if bare in ("ca", "wo"):
        fits = any(other.startswith(JOIN + "n") for other in following)
    else:
        fits = before.lower() in (_BEFORE_NT if bare == "n't" else _HOSTS)
    return word if fits else _IN_FULL[bare]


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
            # :term:`強参照 <strong reference>` needs no target once its text is the target.
            target = f"<{joined(texts[first : last + 1])}>"
            closing = "`" if wrapper.closing.strip() == target + "`" else wrapper.closing
            before[first] += wrapper.opening
            behind[last] = closing + behind[last]
    parts = zip(before, texts, behind, strict=True)
    return "".join(left + text.strip(JOIN) + right for left, text, right in parts)


def _run(
    starts: list[int], texts: list[str], wrapper: Wrapper, taken: list[tuple[int, int]]
) -> tuple[int, int]:
    """The run of words that best matches a wrapper's text and crosses no wrapper placed so far."""
    gains = [
        (0.1 if text.lower() in _ARTICLES else 1) * (1 if inside else -1)
        for start, text in zip(starts, texts, strict=True)
        for inside in [wrapper.start <= start < wrapper.end]
    ]
    opener = next((n for n, gain in enumerate(gains) if gain > 0), 0)
    if texts[opener].lower() in _ARTICLES and gains[opener + 1 : opener + 2] == [1] and opener:
        gains[opener] = -1  # Writers put "a *copy*".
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
