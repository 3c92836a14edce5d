"""Detokenisation: from a derivation's words to text, with literals, capitals and markup."""

import re
from collections.abc import Sequence

from alignment.examples.vocabulary import PLACEHOLDER
from alignment.lexicon.inflection import indefinite_article
from alignment.literals.kinds import COPIED
from alignment.trees.spacing import JOIN, gaps, joined
from alignment.trees.tree import Tree
from corpora.text.markup import Wrapper
from ebmt.generator.output.capitals import capitalise
from ebmt.generator.output.grammar.determiners import ARTICLES
from ebmt.generator.output.grammar.mending import grammatical
from ebmt.generator.output.grammar.words import Part, Source
from ebmt.generator.output.literals import fit_neighbours, literal_text
from ebmt.generator.output.punctuation import mend_punctuation
from ebmt.generator.output.quotations import mend_reported_stops, sentence_starts
from ebmt.models.capitals import Case

_BEFORE_NT = frozenset(
    "do does did is are was were has have had ca wo sha ai could would should must need".split()
)
_HOSTS = frozenset("i you he she it we they that there who what here where how".split())
_IN_FULL = {
    "n't": "not", "'m": "am", "'re": "are", "'ll": "will", "'ve": "have", "'d": "would",
    "ca": "can", "wo": "will",
}  # fmt: skip
# What a reader does not see of :class:`~io.IOBase`.
_ROLE = re.compile(r"^:[\w:]+:`(?:~[\w.]*\.)?")


def finished(
    tree: Tree,
    words: list[str],
    links: Sequence[int],
    sources: Sequence[Source] = (),
    case: Case = "sentence",
    *,
    with_grammar: bool = True,
) -> list[str]:
    """Fill in the literals, and mend what depends on neighbours: grammar, clitics, "a", capitals.

    There is still one text for each word. Without `sources`, each word has a source of its own.
    """
    texts = [_filled(tree, words, links, index) for index in range(len(words))]
    kinds = {n: tree.tokens[links[n]].kind for n, word in enumerate(words) if PLACEHOLDER in word}
    copied = {index for index, kind in kinds.items() if kind in COPIED}
    mend_reported_stops(tree, links, texts)
    fit_neighbours(tree, words, links, texts)
    mend_punctuation(texts, copied)
    sources = list(sources or map(Source, range(len(words))))
    for index in kinds:
        sources[index] = sources[index]._replace(part=Part.NAME if index in copied else Part.NUMBER)
    texts = grammatical(tree, texts, links, sources) if with_grammar else texts
    kept = [index for index, text in enumerate(texts) if text != JOIN]
    around = ["", *(texts[index] for index in kept), ""]
    for index, before, after in zip(kept, around, around[2:], strict=False):
        if index not in copied:
            inserted, space, word = texts[index].rpartition(" ")
            texts[index] = inserted + space + _fitted(word, before.rpartition(" ")[2], after)
    capitalise(texts, case, sentence_starts(tree, words, links), copied)
    return texts


def _filled(tree: Tree, words: Sequence[str], links: Sequence[int], index: int) -> str:
    """A word's text, which for a placeholder is its literal."""
    word = words[index]
    if PLACEHOLDER not in word or not tree.tokens[links[index]].kind:
        return word
    touches = index > 0 and PLACEHOLDER in words[index - 1]
    touches = word.startswith(JOIN) or (touches and _touch(tree, *links[index - 1 : index + 1]))
    return JOIN * touches + literal_text(tree, words, links, index) + JOIN * word.endswith(JOIN)


def _fitted(word: str, before: str, after: str) -> str:
    """The word as its neighbours call for: "a" or "an", and in full if it cannot be contracted."""
    bare = word.removeprefix(JOIN).replace("’", "'")
    if word in ("a", "an") and after and not after.startswith(JOIN):
        return indefinite_article(_ROLE.sub("", after))
    if bare not in _IN_FULL:
        return word
    if bare in ("ca", "wo"):
        fits = after.startswith(JOIN + "n")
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
        (0.1 if text.lower() in ARTICLES else 1) * (1 if inside else -1)
        for start, text in zip(starts, texts, strict=True)
        for inside in [wrapper.start <= start < wrapper.end]
    ]
    opener = next((n for n, gain in enumerate(gains) if gain > 0), 0)
    if texts[opener].lower() in ARTICLES and gains[opener + 1 : opener + 2] == [1] and opener:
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
