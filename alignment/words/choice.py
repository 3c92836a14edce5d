"""From the chance of each link to the links."""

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


def choose_links(pair: TreePair, judged: Candidates) -> Links:
    words, chances = judged.pair, judged.chances
    likely = _above(chances, _LIKELY)
    likely -= _unsaid_verbs(words, likely, judged.evidence)
    links = likely - _attachments(words, likely)
    links |= _leftovers(words, links, chances)
    links = attach_function_words(links, likely)
    return settle(pair, _pair_negations(words, links, chances), chances)


def attach_function_words(links: set[Link], likely: set[Link]) -> set[Link]:
    """Let function words share their content word's link: both 買っ and た are "bought"."""
    return links | likely


def _unsaid_verbs(words: Encoded, links: set[Link], evidence: Matrix) -> set[Link]:
    """Links that hide an omission: in "a conference in Canada", "in" is で, not 開かれた."""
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


def _leftovers(words: Encoded, links: set[Link], chances: Matrix) -> set[Link]:
    rows, columns = _ends(links)
    plausible = _between_content_words(words, _above(chances, _PLAUSIBLE))
    return _best([(j, e) for j, e in plausible if j not in rows and e not in columns], chances)


def _pair_negations(words: Encoded, links: set[Link], chances: Matrix) -> set[Link]:
    """Give "not" to its negation alone, or an example could lose it or bring its own."""
    ours = _among(words.japanese, JAPANESE_CLASSES, ("negation",))
    theirs = _among(words.english, ENGLISH_CLASSES, ("negation",))
    paired = _best(list(_above(chances * np.outer(ours, theirs), _POSSIBLE)), chances)
    _, taken = _ends(paired)
    return paired | {(j, e) for j, e in links if e not in taken}


def _best(candidates: list[Link], chances: Matrix) -> set[Link]:
    return set(one_to_one(sorted(candidates), lambda link: (0, -chances[link])))


def _among(words: Records, classes: tuple[str, ...], wanted: tuple[str, ...]) -> NDArray[np.bool_]:
    return np.array([name in wanted for name in classes])[words["word_class"]]


def _between_content_words(words: Encoded, links: set[Link]) -> set[Link]:
    ours, theirs = words.japanese["function"].tolist(), words.english["function"].tolist()
    return {(j, e) for j, e in links if not (ours[j] or theirs[e])}


def _above(chances: Matrix, least: float) -> set[Link]:
    rows, columns = (chances > least).nonzero()
    return set(zip(rows.tolist(), columns.tolist(), strict=True))


def _ends(links: set[Link]) -> tuple[set[int], set[int]]:
    return {j for j, _ in links}, {e for _, e in links}
