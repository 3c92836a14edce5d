"""The nouns at the two ends of a chain, and which of them are of one kind."""

import re
from collections.abc import Sequence

from msgspec import Struct

from alignment import literals
from alignment.lexicon.vectors import similarity
from alignment.trees import tags
from alignment.trees.tree import Token

PLACE, PERSON, NAME, DATE = "PLACE", "PERSON", "NAME", "DATE"

_ALIKE = 0.4  # The least cosine between common nouns of one kind.
_NOMINAL_TAGS = (tags.NOUN, tags.PRONOUN, tags.NOUN_SUFFIX)
_PROPER_KINDS = {tags.PLACE: PLACE, tags.PERSON: PERSON, tags.PROPER_NOUN: NAME}
_DATE_KINDS = (literals.YEAR, literals.MONTH, literals.DAY)
# Endings that leave a noun the kind that it was: 京都市内 is a place, 子供たち are children.
_ENDINGS = re.compile(
    "国|州|省|都|府|県|郡|市|区|町|村|島|地方|地区|地域|内|市内|国内|北部|南部|東部|西部|中部|"
    "郊外|近郊|付近|周辺|たち|等|氏|さん"
)


class Noun(Struct, frozen=True, array_like=True, gc=False):
    """A noun phrase without its particles and modifiers."""

    text: str
    norm: str
    head: str  # The word that says what sort of thing it is: the チーム of 救助チーム.
    kind: str  # The class of a name or a literal. Common nouns have vectors instead.

    def is_like(self, other: "Noun") -> bool:
        """Whether one may stand for the other: 東京 for カナダ, 女性 for 男性, but not 要請."""
        if self.kind or other.kind:
            return self.kind == other.kind
        return similarity(self.head, other.head) >= _ALIKE


def is_nominal(token: Token) -> bool:
    return token.tag.startswith(_NOMINAL_TAGS)


def noun_of(tokens: Sequence[Token]) -> Noun:
    """The noun that the content words of a phrase make up."""
    stem = list(tokens)
    while len(stem) > 1 and _ENDINGS.fullmatch(stem[-1].norm):
        stem.pop()
    is_suffixed = stem[-1].tag.startswith(tags.SUFFIX) and len(stem) > 1 and not stem[-2].value
    head = "".join(token.norm for token in stem[-2 if is_suffixed else -1 :])
    text = "".join(token.text for token in tokens)
    return Noun(text, "".join(token.norm for token in tokens), head, _kind(stem[-1]))


def _kind(head: Token) -> str:
    if head.kind in _DATE_KINDS or head.norm.endswith(("曜", "曜日")):
        return DATE
    if head.kind:
        return head.kind.upper()
    if head.tag in (tags.ADVERBIAL_NOUN, tags.ADVERBIAL_SUFFIX):
        return head.norm  # 上, 前 and 近く have like vectors, but each takes its own preposition.
    return next((kind for tag, kind in _PROPER_KINDS.items() if head.tag.startswith(tag)), "")
