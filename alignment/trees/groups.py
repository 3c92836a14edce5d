"""Groups: runs of tokens that make one date or quantity, and that no example may cut."""

from collections.abc import Iterator, Sequence

from alignment.literals import kinds
from alignment.literals.counters import COUNTERS
from alignment.literals.quantity import Bound, quantity_of
from alignment.trees import tags
from alignment.trees.tree import Token

RANGE_MARKS = ("〜", "~", "～")
_DATE_PARTS = frozenset({(kinds.YEAR, kinds.MONTH), (kinds.MONTH, kinds.DAY)})
_LOWER, _UPPER = (Bound.AT_LEAST, Bound.MORE), (Bound.AT_MOST, Bound.LESS, Bound.WITHIN)


def continuations(tokens: Sequence[Token]) -> Iterator[int]:
    """The positions of the tokens that are in one group with the token before them."""
    for position in [n for n, token in enumerate(tokens[:-1]) if token.kind]:
        token, following = tokens[position : position + 2]
        if token.kind in kinds.COPIED and not is_counter(token, following):
            continue
        if token.kind in kinds.DATE and following.text in RANGE_MARKS:
            if any(other.kind in kinds.DATE for other in tokens[position + 2 : position + 3]):
                yield from (position + 1, position + 2)
        elif is_counter(token, following):
            yield position + 1
            if any(_is_interval(token, other) for other in tokens[position + 2 : position + 3]):
                yield position + 2
        elif _belong_together(token, following):
            yield position + 1


def is_counting(token: Token) -> bool:
    """Whether a counter may follow the token: a number, or a code that stands for one."""
    return token.kind in kinds.COUNTING or (token.kind, token.tag) == (kinds.CODE, tags.NUMERAL)


def is_counter(number: Token, token: Token) -> bool:
    """Whether a token is the counter of the literal before it."""
    return is_counting(number) and not token.kind and token.lemma in COUNTERS


def counted_before(tokens: Sequence[Token], number: int) -> int | None:
    """The position of the noun in 本を3冊 or 学生3人, given that of the number."""
    noun = number - 1 - (number > 0 and tokens[number - 1].text in ("が", "を"))
    is_noun = noun >= 0 and tokens[noun].tag.startswith((tags.NOUN, tags.NOUN_SUFFIX))
    is_adverb = is_noun and tokens[noun].tag in (tags.ADVERBIAL_NOUN, tags.ADVERBIAL_SUFFIX)
    return noun if is_noun and not is_adverb and not tokens[noun].value else None


def _belong_together(first: Token, second: Token) -> bool:
    """2023年4月, 1日3回, 500円/月, 18歳以上65歳未満."""
    if first.kind in kinds.DATE or not _is_quantity(second):
        return (first.kind, second.kind) in _DATE_PARTS
    if second.kind == kinds.RATE:
        return second.text[0] in "/／"
    return first.text[0] not in "/／" if first.kind == kinds.RATE else _is_interval(first, second)


def _is_interval(first: Token, second: Token) -> bool:
    """Whether a lower bound is followed by an upper one."""
    if not _is_quantity(second):
        return False
    return quantity_of(first.value).bound in _LOWER and quantity_of(second.value).bound in _UPPER


def _is_quantity(token: Token) -> bool:
    return bool(token.kind) and token.kind not in kinds.DATE and token.kind not in kinds.COPIED
