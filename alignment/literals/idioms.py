"""Telling a number from a word that only has numerals in it: 九州, 七五三, 三日月."""

import re

from alignment.literals import kinds, units
from alignment.literals.amounts import DOTTED, Read
from alignment.literals.counters import counts
from alignment.literals.kinds import Literal
from alignment.literals.quantity import Quantity
from alignment.literals.words import Words
from corpora.text.script import KANJI, KATAKANA

_TEN_MINUTES = re.compile(
    "(?:あと|歩いて|徒歩|[車スで]で|ほんの|残り)十分|十分(?:[間後前]|ほど|[くぐ]らい|以[内上]|程度|かか|おき|ごと|遅れ)"
)
# With 1, these are as often words as numbers: "once", "alone", "all day", "the best".
_WORDLIKE_ONE = re.compile(
    "(?<=もう).[回度]|.[回度][もに]|一[回度]|.[日年晩]中|一時(?![間にかまでだ])"
)
_REPEATED = re.compile("[週月年日間]に?$")
_IN_COMPOUND = re.compile(f"(?![前後分])[{KANJI}]")
_NOUN = re.compile(f" ?[{KANJI}{KATAKANA}]")
_WITH_A_DIGIT = re.compile("2(?:度と|[人つ]とも)")  # "Never again", "both".
_NUMBER_WORDS = re.compile("二度と|二つとも|十二分[にな]|十八番|一年一年|一[人日歩つ]一[人日歩つ]")


def idiom(words: Words, quantity: Quantity, first: Read, last: Read) -> Literal | None:
    """A word of the dictionary that Sudachi would cut into a number and the rest: 三日月."""
    if match := _WITH_A_DIGIT.match(words.text, first.start):
        return Literal(*match.span(), kinds.IDIOM, "")
    is_bare = not (last.unit or last.counter)
    if first.numeral[0].isascii() or (is_bare and len(first.numeral) == 1):
        return None
    if quantity.is_qualified or first is not last or not words.ends_at(first.start):
        return None
    is_spelling = is_bare and not re.search("[〇十百千万億兆]", first.numeral)  # 七五三
    end = words.idiom_end(first.start, last.taken, may_be_all=is_spelling)
    if not end or not any(map(words.ends_at, range(first.start + 1, end + is_spelling))):
        return None
    return Literal(first.start, end, kinds.IDIOM, "")


def is_number(words: Words, quantity: Quantity, first: Read, last: Read) -> bool:
    """Whether it makes a literal: not in a word, nor 1 with a counter, nor a part of 1.2.3."""
    text = words.text
    if not first.numeral[-1].isascii() and _is_word(words, quantity, first, last):
        return False
    if not last.unit and DOTTED.match(text, last.end):
        return False
    if quantity != Quantity(first.amount):
        return not text.startswith(("一対一", "1対1"), first.start)
    if _NUMBER_WORDS.match(text, first.start) or (
        first.unit == units.CLOCK and ":" in first.numeral
    ):
        return False
    is_one = first.numeral in ("1", "一") and first.amount[0].number in ("1", "1:00")
    if not is_one or first.unit == units.NTH:
        return True
    if first.unit:
        is_repeated = _REPEATED.search(text, max(0, first.start - 2), first.start)
        return bool(is_repeated) or not _WORDLIKE_ONE.match(text, first.start)
    if first.counter:
        return first.numeral == "1" and not (counts(first.counter) or first.counter in "日年番")
    return not _NOUN.match(text, first.end)


def _is_word(words: Words, quantity: Quantity, first: Read, last: Read) -> bool:
    """Whether kanji numerals are, or lie in, a word that Sudachi knows: 八百屋, 二人, 十分."""
    text, start = words.text, first.start
    is_counted, is_lone = bool(last.unit or last.counter), len(first.numeral) == 1 and first is last
    if is_counted and (quantity.is_qualified or first.numeral[0].isascii()):
        return False
    if text[start : last.after] == "十分":
        return not _TEN_MINUTES.search(text, max(0, start - 3), start + 5)
    if not words.ends_at(start):
        return True
    if not is_counted:
        is_spelling = first is last and not re.search("[〇○十百千万億兆、]", first.numeral)
        is_doubtful = (is_lone or is_spelling) and quantity == Quantity(first.amount)
        return is_doubtful or not words.is_numeral(last.end) or "・" in first.numeral
    if not (words.ends_at(last.after) or words.ends_at(last.taken) or text[last.after] in "引増"):
        return True
    if not is_lone or last.unit == units.NTH or last.taken > last.after or last.after - start > 3:
        return False
    # One kanji and a counter are as often a name or a term as a count: 三条, 従二位, 陰陽五行.
    is_doubtful = bool(last.counter) or text[last.after - 1] == "分"
    if is_doubtful and _IN_COMPOUND.match(text, last.after):
        return True
    is_joined = bool(last.counter) and not (words.ends_at(last.end) and counts(last.counter))
    return is_joined or words.is_name(last.after)
