"""Choosing a pair's links, given the probability of each."""

import numpy as np
from numpy.typing import NDArray

from alignment.trees.tree import Links, TreePair
from alignment.words.anchors import Link, one_to_one, settle
from alignment.words.classes import ENGLISH_CLASSES, JAPANESE_CLASSES
from alignment.words.encoding import Encoded, Matrix, Records
from alignment.words.features import Candidates

_LIKELY = 0.5
_PLAUSIBLE = 0.15  # Enough where two content words would otherwise both be left over.
_POSSIBLE = 0.01  # Enough for two negations.
_ATTESTED = 0.3  # Evidence that a verb does mean a preposition: 通じて, "through".
_VERBAL = ("verb", "light verb", "する", "voice", "past")
_CONNECTING = ("preposition", "of", "to", "article", "comma", "hyphen")


def choose_links(pair: TreePair, classified: Candidates) -> Links:
    words, probs = classified.pair, classified.probs
    likely = _above(probs, _LIKELY)
    likely -= _unsaid_verbs(words, likely, classified.evidence)
    links = likely - _attachments(words, likely)
    links |= _leftovers(words, links, probs)
    links |= likely  # Function words share their content word's link: 買っ and た are "bought".
    return settle(pair, _pair_negations(words, links, probs), probs)


def _unsaid_verbs(words: Encoded, links: set[Link], evidence: Matrix) -> set[Link]:
    """Links from an unsaid verb to a connecting word: "in" of "a conference in Canada" is で."""
    verbal = _among(words.japanese, JAPANESE_CLASSES, _VERBAL)
    connecting = _among(words.english, ENGLISH_CLASSES, _CONNECTING)
    phrases, heads = words.japanese["phrase"].tolist(), words.japanese["head"].tolist()
    said = {phrases[j] for j, e in links if j == heads[j] and not connecting[e]}
    said |= {phrases[j] for j, e in links if verbal[j] and evidence[j, e] >= _ATTESTED}
    return {(j, e) for j, e in links if verbal[j] and connecting[e] and phrases[j] not in said}


def _attachments(words: Encoded, links: set[Link]) -> set[Link]:
    """Links from a function word to a content word that has a content word's link too."""
    content = _between_content_words(words, links)
    rows, columns = _ends(content)
    return {(j, e) for j, e in links - content if j in rows or e in columns}


def _leftovers(words: Encoded, links: set[Link], probs: Matrix) -> set[Link]:
    rows, columns = _ends(links)
    plausible = _between_content_words(words, _above(probs, _PLAUSIBLE))
    return _best([(j, e) for j, e in plausible if j not in rows and e not in columns], probs)


def _pair_negations(words: Encoded, links: set[Link], probs: Matrix) -> set[Link]:
    """Link "not" to its negation alone, or an example could lose it or bring its own."""
    ours = _among(words.japanese, JAPANESE_CLASSES, ("negation",))
    theirs = _among(words.english, ENGLISH_CLASSES, ("negation",))
    paired = _best(list(_above(probs * np.outer(ours, theirs), _POSSIBLE)), probs)
    _, taken = _ends(paired)
    return paired | {(j, e) for j, e in links if e not in taken}


def _best(candidates: list[Link], probs: Matrix) -> set[Link]:
    return set(one_to_one(sorted(candidates), lambda link: (0, -probs[link])))


def _among(words: Records, classes: tuple[str, ...], wanted: tuple[str, ...]) -> NDArray[np.bool_]:
    return np.array([name in wanted for name in classes])[words["word_class"]]


def _between_content_words(words: Encoded, links: set[Link]) -> set[Link]:
    ours, theirs = words.japanese["function"].tolist(), words.english["function"].tolist()
    return {(j, e) for j, e in links if not (ours[j] or theirs[e])}


def _above(probs: Matrix, least: float) -> set[Link]:
    rows, columns = (probs > least).nonzero()
    return set(zip(rows.tolist(), columns.tolist(), strict=True))


def _ends(links: set[Link]) -> tuple[set[int], set[int]]:
    return {j for j, _ in links}, {e for _, e in links}
