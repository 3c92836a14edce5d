"""The nouns at the two ends of a chain, and which of them are alike."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from alignment import literals
from alignment.lexicon.dictionary import load_dictionary
from alignment.lexicon.vectors import similarity
from alignment.trees import tags
from alignment.trees.tree import Token
from cap.noun_classes import noun_class
from cap.prototypes import DATE, ORGANISATION, PERSON, PLACE, THING
from corpora.text.script import is_katakana

NAME = "NAME"  # Of something that is not known to be a place or a person.

_ALIKE = 0.4  # The least cosine between two things that are alike.
_NOMINAL_TAGS = (tags.NOUN, tags.PRONOUN, tags.NOUN_SUFFIX)
_PROPER_KINDS = {tags.PLACE: PLACE, tags.PERSON: PERSON, tags.PROPER_NOUN: NAME}
_DATE_KINDS = (literals.YEAR, literals.MONTH, literals.DAY)
# Endings that leave a noun the kind that it was: 京都市内 is a place, 子供たち are children.
_PLACE_ENDINGS = re.compile(
    "国|州|都|府|県|郡|市|区|町|村|島|地方|地区|地域|市内|国内|北部|南部|東部|西部|中部|中心部|郊外|近郊"
)
_ENDINGS = re.compile(_PLACE_ENDINGS.pattern + "|省|内|付近|周辺|たち|達|等|氏|さん")
# An unknown name may be that of anything named, and an organisation is also where it is.
_MAY_BE = {NAME: (PLACE, PERSON, ORGANISATION), ORGANISATION: (PLACE,)}
_NAMED = {"place": PLACE, "surname": PERSON, "given": PERSON}  # By JMnedict's classes.


class Noun(Struct, frozen=True, array_like=True, gc=False):
    """A noun phrase without its particles and modifiers."""

    text: str
    norm: str
    head: str  # The word that says what sort of thing it is: the チーム of 救助チーム.
    kind: str  # What its tags show: the class of a name or a literal. "" for a common noun.

    @property
    def category(self) -> str:
        """Its class: person, place, organisation, event, date, thing, name, or a literal's."""
        return _category(self.kind, self.head)

    def is_like(self, other: "Noun") -> bool:
        """Whether it may stand for the other: ホテル for カナダ, 弁護士 for 男性, but not 要請.

        Things are too various for their class to be enough, so their vectors must be close too.
        """
        if self.category != other.category:
            return other.category in _MAY_BE.get(self.category, ())
        return self.category != THING or similarity(self.head, other.head) >= _ALIKE


def is_nominal(token: Token) -> bool:
    return token.tag.startswith(_NOMINAL_TAGS)


def noun_of(tokens: Sequence[Token]) -> Noun:
    """The noun that the content words of a phrase make up."""
    stem = list(tokens)
    while len(stem) > 1 and (_ENDINGS.fullmatch(stem[-1].norm) or stem[-1].kind == literals.ASIDE):
        stem.pop()
    is_suffixed = stem[-1].tag.startswith(tags.SUFFIX) and len(stem) > 1 and not stem[-2].value
    head = "".join(token.norm for token in stem[-2 if is_suffixed else -1 :])
    text = "".join(token.text for token in tokens)
    is_place = any(map(_is_place_ending, tokens[len(stem) :]))
    kind = _kind(stem[-1]) or NAME * ("・" in text and is_katakana(head))  # アミティ・ポイント.
    # Sudachi guesses the tag of a foreign name: the last of ノースカロライナ州ダーラム is a place.
    is_place |= kind in (NAME, PERSON) and len(stem) > 1 and _is_place_ending(stem[-2])
    return Noun(text, "".join(token.norm for token in tokens), head, PLACE if is_place else kind)


def _is_place_ending(token: Token) -> bool:
    return bool(_PLACE_ENDINGS.fullmatch(token.norm))


@lru_cache(1 << 14)
def _category(kind: str, head: str) -> str:
    if kind == head:  # An adverbial noun.
        return DATE if noun_class(head) == DATE else kind
    dictionary = load_dictionary()
    if kind == NAME or (not kind and is_katakana(head) and not dictionary.lookup(head)):
        return next((_NAMED.get(gloss.pos, NAME) for gloss in dictionary.names(head)), NAME)
    return NAME if kind == literals.LATIN.upper() else kind or noun_class(head)


def _kind(head: Token) -> str:
    if head.kind in _DATE_KINDS or head.norm.endswith(("曜", "曜日")):
        return DATE
    if head.kind:
        return head.kind.upper()
    if head.tag in (tags.ADVERBIAL_NOUN, tags.ADVERBIAL_SUFFIX):
        return head.norm  # 上, 前 and 近く have like vectors, but each takes its own preposition.
    return next((kind for tag, kind in _PROPER_KINDS.items() if head.tag.startswith(tag)), "")
