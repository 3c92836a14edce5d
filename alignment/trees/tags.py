"""Sudachi's parts of speech and conjugation forms by name, and the word classes built on them.

A tag is its levels joined by "-", so `token.tag.startswith(NOUN)` holds for every kind of noun.
"""

from alignment.trees.tree import Token

NOUN = "名詞"
COMMON_NOUN = "名詞-普通名詞"
GENERAL_NOUN = "名詞-普通名詞-一般"
VERBAL_NOUN = "名詞-普通名詞-サ変"
ADVERBIAL_NOUN = "名詞-普通名詞-副詞可能"
PROPER_NOUN = "名詞-固有名詞"
PERSON = "名詞-固有名詞-人名"
SURNAME = "名詞-固有名詞-人名-姓"
GIVEN_NAME = "名詞-固有名詞-人名-名"
PLACE = "名詞-固有名詞-地名"
NUMERAL = "名詞-数詞"
PRONOUN = "代名詞"
VERB = "動詞"
LIGHT_VERB = "動詞-非自立可能"
ADJECTIVE = "形容詞"
NA_ADJECTIVE = "形状詞"
GENERAL_NA_ADJECTIVE = "形状詞-一般"
AUXILIARY_STEM = "形状詞-助動詞語幹"
AUXILIARY = "助動詞"
ADVERB = "副詞"
ADNOMINAL = "連体詞"
CONJUNCTION = "接続詞"
INTERJECTION = "感動詞"
PREFIX = "接頭辞"
SUFFIX = "接尾辞"
NOUN_SUFFIX = "接尾辞-名詞的"
VERB_SUFFIX = "接尾辞-動詞的"
ADJECTIVE_SUFFIX = "接尾辞-形容詞的"
PARTICLE = "助詞"
CASE_PARTICLE = "助詞-格助詞"
TOPIC_PARTICLE = "助詞-係助詞"
CONJUNCTIVE_PARTICLE = "助詞-接続助詞"
FINAL_PARTICLE = "助詞-終助詞"
NOMINALISER = "助詞-準体助詞"
SYMBOL = "記号"
PUNCTUATION = "補助記号"
OTHER_PUNCTUATION = "補助記号-一般"
COMMA = "補助記号-読点"
BRACKET = "補助記号-括弧"
CLOSING_BRACKET = "補助記号-括弧閉"
ADVERBIAL_SUFFIX = "接尾辞-名詞的-副詞可能"

# Conjugation forms.
CONTINUATIVE = "連用形"
TERMINAL = "終止形"
ATTRIBUTIVE = "連体形"
HYPOTHETICAL = "仮定形"
IMPERATIVE = "命令形"
VOLITIONAL = "意志推量形"
POTENTIAL = "可能"  # Our prefix to a form, since Sudachi normalises 読める to 読む.

NEGATORS = frozenset({"ない", "ず", "無い", "まい", "いいえ", "否"})  # As normalised forms.
_WEIGHTY = tuple(
    "動詞-一般 形容詞-一般 形状詞-一般 名詞-一般 サ変可能 形状詞可能 名-一般 -姓 -名 -国".split()
)
_LIGHT = frozenset(
    "事 こと 物 奴 方 人 者 為 所 言う 因る よる 依る 於く 関する 対する "
    "持つ 使う 行う 訳 筈 積もり".split()
)
# Nouns and suffixes of place and time, which Sudachi tags like light words.
_RELATIONAL = frozenset("前 後 上 下 中 外 間 先 元 付き 以前 以降 以後 以来 直前 直後".split())


def is_negation(token: Token) -> bool:
    return token.norm in NEGATORS and (bool(token.form) or token.tag.startswith(INTERJECTION))


def is_weighty(token: Token) -> bool:
    """Whether it is a full verb, adjective or noun, unlike する or こと, which English can omit."""
    is_full = token.tag.endswith(_WEIGHTY) and token.norm not in _LIGHT
    return not token.function and (is_full or token.norm in _RELATIONAL)


def is_punctuation(token: Token) -> bool:
    return token.tag.startswith(PUNCTUATION)
