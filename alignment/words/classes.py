"""Coarse word classes: all that the shipped weights know about a word, whatever the domain."""

from functools import lru_cache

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
    "name": "名詞-固有名詞",
    "verbal noun": "名詞-普通名詞-サ変",
    "adverbial noun": "名詞-普通名詞-副詞可能",
    "numeral": "名詞-数詞",
    "pronoun": "代名詞",
    "light verb": "動詞-非自立可能",
    "verb": "動詞",
    "adjective": "形容詞 形状詞",
    "adverb": "副詞 接続詞 感動詞",
    "adnominal": "連体詞",
    "prefix": "接頭辞",
    "suffix": "接尾辞",
    "topic": "助詞-係助詞 助詞-終助詞",
    "case": "助詞-格助詞",
    "connective": "助詞-接続助詞",
    "particle": "助詞",
    "auxiliary": "助動詞",
    "mark": "補助記号",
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
    "participle": "VBN VBG",
    "verb": "VB",
    "adjective": "JJ",
    "adverb": "RB UH",
    "pronoun": "PRP EX",
    "wh-word": "W",
    "determiner": "DT PDT",
    "preposition": "IN POS",
    "to": "TO",
    "particle": "RP",
    "conjunction": "CC",
    "numeral": "CD",
}
_SHARED = ("noun", "negation", "auxiliary", "bracket", "mark")
JAPANESE_CLASSES = tuple(dict.fromkeys([*_SHARED, *_JAPANESE_WORDS, *_JAPANESE_TAGS]))
ENGLISH_CLASSES = tuple(dict.fromkeys([*_SHARED, *_ENGLISH_WORDS, *_ENGLISH_TAGS]))

_BRACKETS = frozenset(OPENING + CLOSING + '"')
_JAPANESE_NEGATIONS = frozenset({"ない", "無い", "ず", "ぬ", "まい"})
_ENGLISH_NEGATIONS = frozenset({"not", "n't", "n’t", "never", "no", "cannot"})


def japanese_class(token: Token) -> str:
    return _japanese_class(token.norm, token.tag, token.function)


def english_class(token: Token) -> str:
    return _english_class(token.norm, token.tag, token.form in ("aux", "auxpass"))


@lru_cache(1 << 16)
def _japanese_class(norm: str, tag: str, function: bool) -> str:
    if norm in _JAPANESE_NEGATIONS:
        return "negation"
    if function and tag.startswith("動詞"):
        return "auxiliary"
    return _classify(norm, tag, _JAPANESE_WORDS, _JAPANESE_TAGS)


@lru_cache(1 << 16)
def _english_class(norm: str, tag: str, auxiliary: bool) -> str:
    if norm in _ENGLISH_NEGATIONS:
        return "negation"
    if auxiliary and tag != "TO":
        return "auxiliary"
    return _classify(norm, tag, _ENGLISH_WORDS, _ENGLISH_TAGS)


def _classify(norm: str, tag: str, words: dict[str, str], tags: dict[str, str]) -> str:
    if norm in _BRACKETS:
        return "bracket"
    for name, norms in words.items():
        if norm in norms.split():
            return name
    for name, prefixes in tags.items():
        if tag.startswith(tuple(prefixes.split())):
            return name
    return "noun" if any(map(str.isalnum, norm)) else "mark"
