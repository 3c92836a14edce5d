"""Writing out the literals of a derivation, and fitting the words around them."""

from collections.abc import Sequence
from itertools import takewhile

from alignment.examples.copies import MERIDIEM, TIME_OF_DAY
from alignment.examples.vocabulary import PLACEHOLDER, literal_style
from alignment.lexicon.inflection import inflect
from alignment.literals import counters, in_english, kinds, writing
from alignment.literals.quantity import quantity_of
from alignment.trees import tags
from alignment.trees.groups import counted_before, is_counter, is_counting
from alignment.trees.spacing import JOIN
from alignment.trees.tree import Token, Tree

_ARTICLES = ("a", "an", "the")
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
            _pluralise(tree, links, texts, index)
            if texts[index].endswith(".") and texts[index + 1 : index + 2] == [JOIN + "."]:
                texts[index + 1] = JOIN
        elif is_counting(token):
            if index and words[index - 1] in ("a", "an"):
                texts[index - 1] = JOIN
            _pluralise(tree, links, texts, index)


def _fit_preceding(tree: Tree, position: int, word: str, texts: list[str], index: int) -> None:
    token, text, is_capital = tree.tokens[position], texts[index], texts[index - 1][:1].isupper()
    is_qualified = quantity_of(token.value).is_qualified
    is_doubled = (word in _PREPOSITIONS and text.startswith(_OWN_PREPOSITIONS)) or text.startswith(
        word + " "
    )
    is_plural = token.kind in _MEASURES and "-" not in text
    if is_doubled or (word in _ARTICLES and is_qualified) or (word in ("a", "an") and is_plural):
        texts[index - 1] = JOIN
        texts[index] = text[0].upper() + text[1:] if is_capital else text
    elif word in ("in", "on") and (fitting := _preposition(tree, position)):
        texts[index - 1] = fitting.capitalize() if is_capital else fitting


def _pluralise(tree: Tree, links: Sequence[int], texts: list[str], index: int) -> None:
    """Make plural the noun that a number counts, if that follows it: "three books"."""
    position, tokens = links[index], tree.tokens
    number, counter = tokens[position], _token(tree, position + 1)
    is_several = number.kind in (kinds.DIGIT, kinds.NUMBER, kinds.CODE) and number.value != "1"
    if not (is_several and counter and is_counter(number, counter)):
        return
    noun = counted_before(tokens, position)
    if tokens[position + 2 : position + 3] and tokens[position + 2].text == "の":
        noun = tree.phrases[tree.phrases[tree.owners()[position]].parent].head
    near = range(index + 1, min(index + 4, len(texts)))
    run = list(takewhile(lambda n: texts[n].isalpha() and texts[n] not in _NO_NOUNS, near))
    if run and counters.is_classifier(counter.lemma) and links[run[0]] != position + 1:
        for n in [n for n in run if links[n] == noun and texts[n].islower()][-1:]:
            texts[n] = inflect(texts[n], "NNS")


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
