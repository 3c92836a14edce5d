"""Writing out the literals of a derivation, and fitting the words around them."""

from collections.abc import Sequence
from itertools import takewhile

from alignment.examples.copies import MERIDIEM, TIME_OF_DAY
from alignment.examples.vocabulary import PLACEHOLDER, literal_style
from alignment.lexicon.inflection import inflect
from alignment.lexicon.word_forms import singular_of
from alignment.literals import counters, in_english, kinds, writing
from alignment.literals.quantity import quantity_of
from alignment.trees import tags
from alignment.trees.groups import counted_before, is_counter, is_counting
from alignment.trees.spacing import JOIN
from alignment.trees.tree import Token, Tree
from ebmt.generator.output.grammar.determiners import ARTICLES

_MEASURES = frozenset({*kinds.SMALL, *kinds.SMALL.values()})
_DETERMINERS = frozenset("a an the this that my your his her its our their".split())
_PREPOSITIONS = frozenset("in on at for to by with of from since until during between".split())
_NO_NOUNS = (
    _PREPOSITIONS | _DETERMINERS | {"ago", "later", "earlier", "after", "before", "is", "was"}
)
_OWN_PREPOSITIONS = ("within ", "from ", "between ", "every ")


def literal_text(tree: Tree, words: Sequence[str], links: Sequence[int], index: int) -> str:
    """The English for the placeholder at `index`, less any of its style that does not fit there."""
    position, before = links[index], words[index - 1].lower() if index else ""
    token, style = tree.tokens[position], set((literal_style(words[index]) or "").split("+"))
    if token.kind in kinds.COPIED:
        return token.value
    previous, following = _token(tree, position - 1), _token(tree, position + 1)
    if token.kind == kinds.DAY:
        if previous and (previous.kind == kinds.MONTH or _follows_month(tree, position - 1)):
            return in_english(token.kind, token.value, token.text, "+".join(style))
        return "the " * (before != "the") + in_english(token.kind, token.value, "", writing.NTH)
    if not (following and counters.ranks(following.lemma)):
        style -= {writing.ORDINAL, writing.NTH}
    if not (before[:1].isalpha() and links[index - 1] == position + 1):  # Chapter 3
        style -= {writing.CARDINAL}
    after = words[index + 1] if index + 1 < len(words) else ""
    modifies = following and (following.text == "の" or following.tag == tags.GENERAL_NOUN)
    if not (after.isalpha() and after not in _NO_NOUNS and (modifies or before in _DETERMINERS)):
        style -= {writing.MODIFIER}
    if before in _DETERMINERS:
        style = {writing.WORDS if word == writing.ARTICLE else word for word in style}
    text = in_english(token.kind, token.value, token.text, "+".join(style))
    return "the " * (token.kind == kinds.ERA and (before in _PREPOSITIONS or not before)) + text


def fit_neighbours(
    tree: Tree, words: Sequence[str], links: Sequence[int], texts: list[str]
) -> None:
    """Mend, in `texts`, the words from an example that do not suit its new literal."""
    for index, word in enumerate(words):
        token = tree.tokens[links[index]]
        if PLACEHOLDER not in word:
            if _is_invented(tree, word.strip(JOIN), words[index - 1] if index else ""):
                texts[index] = JOIN
        elif token.kind and token.kind not in kinds.COPIED:
            if index:
                _fit_preceding(tree, links[index], words[index - 1], texts, index)
            _agree(tree, links, texts, index)
            if texts[index].endswith(".") and texts[index + 1 : index + 2] == [JOIN + "."]:
                texts[index + 1] = JOIN
        elif is_counting(token):
            if index and words[index - 1] in ("a", "an"):
                texts[index - 1] = JOIN
            _agree(tree, links, texts, index)


def _fit_preceding(tree: Tree, position: int, word: str, texts: list[str], index: int) -> None:
    token, text = tree.tokens[position], texts[index]
    is_qualified = quantity_of(token.value).is_qualified
    is_doubled = (word in _PREPOSITIONS and text.startswith(_OWN_PREPOSITIONS)) or text.startswith(
        word + " "
    )
    is_measure = token.kind in _MEASURES and "-" not in text
    if is_doubled or (word in ARTICLES and is_qualified) or (word in ("a", "an") and is_measure):
        texts[index - 1] = JOIN
    elif word in ("in", "on") and (fitting := _preposition(tree, position)):
        texts[index - 1] = fitting


def _agree(tree: Tree, links: Sequence[int], texts: list[str], index: int) -> None:
    """Make the noun that follows its number agree with it: "three books", "second argument"."""
    position = links[index]
    noun, start = _counted(tree, position), index + 1
    if noun is None or start == len(texts) or (links[start] == position + 1 != noun):
        return
    has_article = texts[start] in ARTICLES
    near = range(start + has_article, min(start + 4, len(texts)))
    run = takewhile(lambda n: texts[n].isalpha() and texts[n] not in _NO_NOUNS, near)
    for n in [n for n in run if links[n] == noun and texts[n].islower()][-1:]:
        number = tree.tokens[position]
        is_one = number.kind in (kinds.ONE, kinds.ORDINAL) or number.value == "1"
        texts[n] = (singular_of(texts[n]) or texts[n]) if is_one else inflect(texts[n], "NNS")
        texts[start] = JOIN if has_article else texts[start]


def _counted(tree: Tree, position: int) -> int | None:
    """The noun that a number counts or ranks, where English has no word for its counter."""
    number, following = tree.tokens[position], _token(tree, position + 1)
    if not (following and is_counting(number)):
        return None
    owner = tree.phrases[tree.owners()[position]]
    if not is_counter(number, following):
        is_ranked = number.kind == kinds.ORDINAL and following.tag.startswith(tags.COMMON_NOUN)
        return owner.head if is_ranked and not quantity_of(number.value).link else None
    if not counters.is_classifier(following.lemma):
        return None
    if (particle := _token(tree, position + 2)) and particle.text == "の" and owner.parent >= 0:
        return tree.phrases[owner.parent].head
    return counted_before(tree.tokens, position)


def _preposition(tree: Tree, position: int) -> str | None:
    """At a time, on a day, in a month. None for any other literal."""
    found = [token.kind for token in tree.tokens[position : position + 2]]
    if found[0] == kinds.DAY or found == [kinds.MONTH, kinds.DAY]:
        return "on"
    return {kinds.MONTH: "in", kinds.TIME: "at", kinds.HOUR: "at"}.get(found[0])


def _is_invented(tree: Tree, word: str, before: str) -> bool:
    """Whether this is an a.m., p.m. or o'clock with no word of its own in the Japanese."""
    is_after_number = PLACEHOLDER in before
    if word == "o'clock":
        return not any(token.norm == "時" for token in tree.tokens)
    if not (MERIDIEM.fullmatch(word) or (word.lower() == "am" and is_after_number)):
        return False
    is_time = is_after_number or "." in word  # PM is also a prime minister.
    return is_time and not any(TIME_OF_DAY.search(t.norm) for t in tree.tokens if not t.kind)


def _token(tree: Tree, position: int) -> Token | None:
    return tree.tokens[position] if 0 <= position < len(tree.tokens) else None


def _follows_month(tree: Tree, mark: int) -> bool:
    """Whether the token at `mark` is the 〜 of 4月1日〜3日."""
    found = [token.kind for token in tree.tokens[max(0, mark - 2) : mark + 1]]
    return found == [kinds.MONTH, kinds.DAY, ""] and tree.tokens[mark].text in "〜~～"
