"""Trees that the tests spell out, so that no change of parser can break a test of CAPs."""

import pytest

from alignment.trees.tree import Phrase, Token, Tree, TreePair
from cap import learn, observe

PLACES = ("東京", "カナダ", "パリ", "インド", "大阪", "京都")
# Written form: dictionary form, normalised form, tag, conjugation.
JAPANESE = {
    **{place: (place, place, "名詞-固有名詞-地名-一般", "") for place in PLACES},
    **{
        word: (word, word, "助詞-格助詞", "")
        for word in ("で", "に", "の", "が", "を", "は", "から")
    },
    "開か": ("開く", "開く", "動詞-一般", "未然形"),
    "開く": ("開く", "開く", "動詞-一般", "連体形"),
    "行わ": ("行う", "行う", "動詞-一般", "未然形"),
    "かかっ": ("かかる", "掛かる", "動詞-非自立可能", "連用形"),
    "ある": ("ある", "有る", "動詞-非自立可能", "連体形"),
    "関する": ("関する", "関する", "動詞-一般", "連体形"),
    "長い": ("長い", "長い", "形容詞-一般", "連体形"),
    "さ": ("する", "為る", "助動詞", "未然形"),
    "れ": ("れる", "れる", "助動詞", "連用形"),
    "れる": ("れる", "れる", "助動詞", "連体形"),
    "なかっ": ("ない", "ない", "助動詞", "連用形"),
    "た": ("た", "た", "助動詞", "連体形"),
    "上": ("上", "上", "名詞-普通名詞-副詞可能", ""),
    "彼": ("彼", "彼", "代名詞", ""),
    "べき": ("べし", "べし", "助動詞", "連体形"),
    "、": ("、", "、", "補助記号-読点", ""),
    "「": ("「", "「", "補助記号-括弧開", ""),
    "」": ("」", "」", "補助記号-括弧閉", ""),
}
ENGLISH = {
    **dict.fromkeys(("a", "an", "the"), "DT"),
    **dict.fromkeys(("in", "on", "at", "with", "from", "of", "against"), "IN"),
    **dict.fromkeys(("influential", "lengthy"), "JJ"),
    **dict.fromkeys(("held", "convened"), "VBN"),
    ",": ",",
}


def japanese_token(text, start):
    if text.isascii():
        return Token(text, start, text, text, "名詞-普通名詞-一般", kind="latin", value=text)
    lemma, norm, tag, form = JAPANESE.get(text, (text, text, "名詞-普通名詞-一般", ""))
    return Token(text, start, lemma, norm, tag, form, function=tag.startswith(("助", "補助")))


def english_token(text, start):
    tag = ENGLISH.get(text, "NNP" if text[0].isupper() else "NN")
    label = "amod" if tag == "JJ" else "dep"
    return Token(text, start, text, text.lower(), tag, label, function=tag in ("DT", "IN", ","))


def tree(written, parents, make_token, gap):
    """Words are parted by spaces and phrases by bars. The last content word heads its phrase."""
    tokens, phrases = [], []
    for part, parent in zip(written.split("|"), parents, strict=True):
        first = len(tokens)
        for text in part.split():
            tokens.append(make_token(text, tokens[-1].end + len(gap) if tokens else 0))
        members = tuple(range(first, len(tokens)))
        head = max(token for token in members if not tokens[token].function)
        phrases.append(Phrase(members, head, parent, "dep"))
    return Tree(gap.join(token.text for token in tokens), tuple(tokens), tuple(phrases))


@pytest.fixture(scope="session")
def ja():
    """Each phrase depends on the next, unless parents are given."""

    def build(written, parents=None):
        return tree(written, parents or [*range(1, written.count("|") + 1), -1], japanese_token, "")

    return build


@pytest.fixture(scope="session")
def pair(ja):
    """Each English phrase depends on the one before, unless parents are given."""

    def build(japanese, english, links, *, ja_parents=None, en_parents=None):
        source = ja(japanese, ja_parents)
        target = tree(english, en_parents or range(-1, english.count("|")), english_token, " ")
        left, right = ([token.text for token in side.tokens] for side in (source, target))
        linked = (link.split("=") for link in links.split())
        return TreePair(
            source, target, tuple(sorted((left.index(j), right.index(e)) for j, e in linked))
        )

    return build


@pytest.fixture(scope="session")
def caps_from():
    def build(pairs, **options):
        seen = [each for number, pair in enumerate(pairs) for each in observe(pair, number)]
        return learn(seen, **options)

    return build


@pytest.fixture(scope="session")
def corpus(pair):
    """The paper's three examples, each often enough to fall into its class."""
    conferences = [
        pair(
            f"{ja} で | 開か れ た | 会議 で",
            f"at a conference | in {en}",
            f"{ja}={en} 会議=conference",
        )
        for ja, en in (("カナダ", "Canada"), ("パリ", "Paris"), ("インド", "India"))
    ]
    patients = [
        pair(f"病気 に | かかっ た | {ja}", f"a {en} | with a disease", f"病気=disease {ja}={en}")
        for ja, en in (
            ("男性", "man"),
            ("男性", "man"),
            ("男性", "male"),
            ("子供", "child"),
            ("患者", "patient"),
        )
    ]
    teams = pair(
        "各国 から | 派遣 さ れ た | チーム", "team | from country", "各国=country チーム=team"
    )
    return [*conferences, *patients, teams]
