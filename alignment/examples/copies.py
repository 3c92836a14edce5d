"""Which English words copy a Japanese literal, and which state a quantity of their own.

An example holds a copy as a placeholder. It may hold any other number, bound or a.m. only if a
Japanese word of the example accounts for it.
"""

import re

from alignment.examples.vocabulary import literal_word
from alignment.literals import kinds
from alignment.literals.english import readings
from alignment.literals.styles import style_of
from alignment.trees.groups import is_counter
from alignment.trees.tree import Token, Tree
from corpora.text.script import CLOSING, OPENING, narrow

MERIDIEM = re.compile(r"[ap]\.m\.?|pm", re.IGNORECASE)
TIME_OF_DAY = re.compile("午前|午後|朝|昼|夕|晩|夜|未明")

_BRACKETS = frozenset(OPENING + CLOSING + '"') - {"’"}
_MULTIPLES = {"double": "2", "twice": "2", "triple": "3"}
_PLAIN_PARTICLES = frozenset("が を に の は で と 、 。".split())
_LOOSE = re.compile(r"\bor (?:more|less|fewer|so|over|under|above|below)\b")  # 5 items or more
_EVERYDAY = ("from #", "within #")  # These are prepositions too.


def is_copy(literal: Token, copy: Token) -> bool:
    same_sort = (literal.kind == kinds.MONTH) == (copy.kind == kinds.MONTH)
    return bool(copy.kind) and copy.value == literal.value and same_sort


def placeholder(literal: Token, copy: Token) -> str:
    """The word that an example has in place of a copy."""
    style = style_of(literal.kind, literal.value, narrow(literal.text), copy.text)
    return literal_word(literal.kind, style)


def qualifiers(english: Tree) -> set[int]:
    """The words outside literals that qualify a number: "about", "or more", "p.m."."""
    tokens, found = english.tokens, set[int]()
    numbers = [n for n, token in enumerate(tokens) if token.kind and token.kind not in kinds.COPIED]
    if not numbers:
        return found
    for start, end, _, wording in readings(english.text):
        if wording and wording not in _EVERYDAY:
            words = wording.split()
            found.update(
                n
                for n, t in enumerate(tokens)
                if start <= t.start < end and t.text.lower() in words
            )
    for match in _LOOSE.finditer(english.text, tokens[numbers[0]].end):
        found.update(
            n for n, t in enumerate(tokens) if match.start() <= t.start < match.end() and not t.kind
        )
    after = [n + 1 for n in numbers if n + 1 < len(tokens)]
    return found | {n for n in after if tokens[n].text.lower() in ("am", "o'clock")}


def needs_explaining(word: Token, *, is_unpaired: bool) -> bool:
    """Whether an example that held this word could bring a foreign fact or a lone bracket."""
    if word.kind == kinds.NUMBER and word.text[0].isalpha() and word.value.isdigit():
        return word.value not in ("0", "1") and word.norm != "second"
    if word.kind == kinds.MONTH:
        return word.text != "May" or word.tag == "NNP"
    if word.text in _BRACKETS:
        return is_unpaired
    if word.kind or word.norm in _MULTIPLES or MERIDIEM.fullmatch(word.text):
        return True
    return any(map(str.isdigit, word.text))


def explains(token: Token, word: Token, *, is_unpaired: bool) -> bool:
    """Whether a Japanese token accounts for an English word that it is linked to."""
    if word.text in _BRACKETS:
        return is_unpaired and token.norm in _BRACKETS
    if token.value:
        return token.value == _MULTIPLES.get(word.norm, word.value)
    if word.norm in _MULTIPLES:
        return any(letter in "二両双重ダ" for letter in token.norm)
    if MERIDIEM.fullmatch(word.text) or word.text.lower() == "am":
        return bool(TIME_OF_DAY.search(token.norm))
    # A word may hold a number of its own: 二人 "two", 正月 "January".
    has_numeral = any(letter in "二三四五六七八九十百千万両双正" for letter in token.norm)
    is_spelt = word.kind in (kinds.NUMBER, kinds.MONTH) and word.text[0].isalpha()
    return is_spelt and has_numeral and not token.function


def may_qualify(japanese: Tree, position: int) -> bool:
    """Whether a token may mean "about" or "over": ほぼ, まで, 超える, but not 人 or に."""
    token = japanese.tokens[position]
    is_counted = position > 0 and is_counter(japanese.tokens[position - 1], token)
    return not (is_counted or token.value or token.norm in _PLAIN_PARTICLES)
