"""Coarse word classes, the link classifier's only features of a word's identity."""

from functools import lru_cache

from alignment.trees import tags
from alignment.trees.english_clauses import negates
from alignment.trees.tree import Token
from corpora.text.script import CLOSING, OPENING

_JAPANESE_WORDS = {
    "する": "為る",
    "copula": "だ です",
    "past": "た",
    "voice": "れる られる せる させる しめる",
    "role": "が を",
    "の": "の",
    "formal noun": "事 こと 物 為 所 様 よう 訳",
    "comma": "、 , ・",
    "stop": "。 . ? !",
}
_JAPANESE_TAGS = {
    "name": (tags.PROPER_NOUN,),
    "verbal noun": (tags.VERBAL_NOUN,),
    "adverbial noun": (tags.ADVERBIAL_NOUN,),
    "numeral": (tags.NUMERAL,),
    "pronoun": (tags.PRONOUN,),
    "light verb": (tags.LIGHT_VERB,),
    "verb": (tags.VERB,),
    "adjective": (tags.ADJECTIVE, tags.NA_ADJECTIVE),
    "adverb": (tags.ADVERB, tags.CONJUNCTION, tags.INTERJECTION),
    "adnominal": (tags.ADNOMINAL,),
    "prefix": (tags.PREFIX,),
    "suffix": (tags.SUFFIX,),
    "topic": (tags.TOPIC_PARTICLE, tags.FINAL_PARTICLE),
    "case": (tags.CASE_PARTICLE,),
    "connective": (tags.CONJUNCTIVE_PARTICLE,),
    "particle": (tags.PARTICLE,),
    "auxiliary": (tags.AUXILIARY,),
    "punctuation": (tags.PUNCTUATION,),
}
_ENGLISH_WORDS = {
    "article": "a an the",
    "of": "of",
    "be": "be",
    "comma": ",",
    "stop": ". ? !",
    "hyphen": "-",
}
_ENGLISH_TAGS = {
    "participle": ("VBN", "VBG"),
    "verb": ("VB",),
    "adjective": ("JJ",),
    "adverb": ("RB", "UH"),
    "pronoun": ("PRP", "EX"),
    "wh-word": ("W",),
    "determiner": ("DT", "PDT"),
    "preposition": ("IN", "POS"),
    "to": ("TO",),
    "particle": ("RP",),
    "conjunction": ("CC",),
    "numeral": ("CD",),
}
_SHARED = ("noun", "negation", "auxiliary", "bracket", "punctuation")
# The shipped weights depend on the order of these.
JAPANESE_CLASSES = tuple(dict.fromkeys([*_SHARED, *_JAPANESE_WORDS, *_JAPANESE_TAGS]))
ENGLISH_CLASSES = tuple(dict.fromkeys([*_SHARED, *_ENGLISH_WORDS, *_ENGLISH_TAGS]))

_BRACKETS = frozenset(OPENING + CLOSING + '"')


def japanese_class(token: Token) -> str:
    if tags.is_negation(token):
        return "negation"
    if token.function and token.tag.startswith(tags.VERB):
        return "auxiliary"
    return _classify(token.norm, token.tag, japanese=True)


def english_class(token: Token) -> str:
    """The word's class. A negative content word, such as "nothing", keeps its part of speech."""
    if (token.function or token.tag == "UH") and negates(token.norm):
        return "negation"
    if token.form in ("aux", "auxpass") and token.tag != "TO":
        return "auxiliary"
    return _classify(token.norm, token.tag, japanese=False)


@lru_cache(1 << 17)
def _classify(norm: str, tag: str, *, japanese: bool) -> str:
    if norm in _BRACKETS:
        return "bracket"
    for name, norms in (_JAPANESE_WORDS if japanese else _ENGLISH_WORDS).items():
        if norm in norms.split():
            return name
    for name, prefixes in (_JAPANESE_TAGS if japanese else _ENGLISH_TAGS).items():
        if tag.startswith(prefixes):
            return name
    return "noun" if any(map(str.isalnum, norm)) else "punctuation"
