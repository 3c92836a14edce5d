"""One spelling for Japanese letters that look alike but are encoded differently.

macOS writes が as か and a combining mark, and text copied from a PDF has the radical ⻑ for the
kanji 長. NFKC misses half of the radicals, and would also rewrite ①, ㎡ and ².
"""

import re
from itertools import chain
from unicodedata import normalize

from corpora.text.markup import code_spans
from corpora.text.markup.wrappers import wrapper_spans
from corpora.text.script import HIRAGANA, KANJI, KATAKANA, RADICALS

# Unicode's Equivalent_Unified_Ideograph for the CJK Radicals Supplement, from U+2E81 on.
_SUPPLEMENT = dict(enumerate(
    "厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵\u2e9a旡日月歺母民氵氺灬爫爫丬牛"
    "犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶"
    "邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
    0x2E81,
))  # fmt: skip
# Japanese fonts draw these Kangxi radicals as today's kanji, where NFKC gives the old forms.
_AS_PRINTED = str.maketrans("⼾⾭⿈⿊", "戸青黄黒")
_COMBINING = str.maketrans("゛゜", "\u3099\u309a")
_SELECTORS = "\ufe00-\ufe02\U000e0100-\U000e01ef"  # They choose among the shapes of one kanji.
_VARIANT = re.compile(
    f"(?P<voiced>[{HIRAGANA}{KATAKANA}][\u3099-\u309c])"
    f"|(?P<selector>(?<=[{KANJI}])[{_SELECTORS}]+)"
    f"|[{RADICALS}\uf900-\ufaff\U0002f800-\U0002fa1f]"
)


def normalise(text: str) -> str:
    """Compose voiced kana, and write radicals and variants of a kanji as that kanji."""
    return _VARIANT.sub(_usual, text)


def normalise_prose(text: str) -> str:
    """Normalise outside markup only: a link's target or a placeholder must stay unchanged."""
    if not _VARIANT.search(text):
        return text
    # The grammar of markup knows only the usual letters. Padding keeps the offsets.
    usual = _VARIANT.sub(lambda variant: _usual(variant).ljust(len(variant[0]), "ー"), text)
    markup = [*code_spans(usual), *chain.from_iterable(wrapper_spans(usual))]
    kept = {offset for start, end in markup for offset in range(start, end)}
    return _VARIANT.sub(lambda each: each[0] if each.start() in kept else _usual(each), text)


def _usual(variant: re.Match[str]) -> str:
    if variant["selector"]:
        return ""
    if variant["voiced"]:
        composed = normalize("NFC", variant[0].translate(_COMBINING))
        return composed if len(composed) == 1 else variant[0]
    return normalize("NFKC", variant[0].translate(_SUPPLEMENT).translate(_AS_PRINTED))
