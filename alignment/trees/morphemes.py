"""Japanese text to tokens, with Sudachi. Literals are hidden from it behind stand-in words."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple
from unicodedata import category, normalize

from msgspec.structs import replace
from rapidfuzz.fuzz import partial_ratio

from alignment.lexicon.romaji import to_katakana
from alignment.literals import Literal, kinds, numbers
from alignment.literals.finding import japanese_spans
from alignment.parsers import sudachi
from alignment.trees import tags
from alignment.trees.tree import Token
from corpora.text.markup.grammar import is_count
from corpora.text.normalisation import normalise_prose
from corpora.text.script import HIRAGANA, JAPANESE, KANJI, has_japanese, narrow

READING = "(読み)"  # The norm of a reading in parentheses, which English has no use for.


class _StandIn(NamedTuple):
    """What the tools see in place of a literal, and the tag that its token gets."""

    masked: str  # For Sudachi.
    parsed: str  # For GiNZA.
    tag: str


_MEASURES = {
    "半年": (kinds.DURATION, kinds.SMALL[kinds.DURATION]),
    "毎回": (kinds.TIMES, kinds.SMALL[kinds.TIMES], kinds.RATE),
    "正午": (kinds.TIME, kinds.HOUR),
    "今年度": (kinds.FISCAL, kinds.ERA),
    "全額": (kinds.MONEY,),
    "高齢": (kinds.AGE, kinds.SMALL[kinds.AGE]),
    "半分": (
        kinds.PERCENT,
        kinds.MULTIPLE,
        kinds.FRACTION,
        kinds.MEASURE,
        kinds.SMALL[kinds.MEASURE],
    ),
}
_STAND_INS = {
    READING: _StandIn("※", "※", tags.OTHER_PUNCTUATION),
    kinds.QUALIFIER: _StandIn("ほど", "", ""),
    kinds.IDIOM: _StandIn("URL", "言葉", tags.GENERAL_NOUN),
    kinds.YEAR: _StandIn("今年", "今年", tags.ADVERBIAL_NOUN),
    kinds.MONTH: _StandIn("今月", "今月", tags.ADVERBIAL_NOUN),
    kinds.DAY: _StandIn("当日", "当日", tags.ADVERBIAL_NOUN),
    **dict.fromkeys(kinds.COUNTING, _StandIn("37", "37", tags.NUMERAL)),
    # Sudachi joins no neighbour to a percentage.
    **{
        kind: _StandIn("37%", word, tags.ADVERBIAL_NOUN)
        for word, alike in _MEASURES.items()
        for kind in alike
    },
}
_OTHER_STAND_IN = _StandIn("URL", "URL", tags.GENERAL_NOUN)
_KANJI_NUMBER = re.compile(f"[{numbers.KANJI_DIGITS}十百千万億兆]+|1")
# Control and zero-width characters, and reStructuredText's escaped space.
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u200c\ufeff\ud800-\udfff]|\\(?= )")
_KANA = f"[{HIRAGANA}][{HIRAGANA}ー ・/=-]+"
_READING = re.compile(
    rf"(?<=[{JAPANESE}』」]) ?\({_KANA}(?:[、,] ?{_KANA})*\)|(?<=[{KANJI}]\()(?:{_KANA}[、,] ?)+"
)
_POTENTIAL_ENDINGS = set(zip("えけげせてねべめれ", "うくぐすつぬぶむる", strict=True))
_FUNCTION_TAGS = (tags.PARTICLE, tags.AUXILIARY, tags.PUNCTUATION, tags.AUXILIARY_STEM)


class LongUnit(NamedTuple):
    """One of Sudachi's longest units, which GiNZA parses, and the tokens that make it up."""

    text: str
    tokens: list[Token]


def tokens_of(text: str) -> list[Token]:
    """The tokens of `words_of`, in order."""
    return [token for word in words_of(text) for token in word.tokens]


def words_of(text: str) -> list[LongUnit]:
    """Every character that shows is in exactly one token. Offsets are in the normalised text."""
    text = normalise_prose(text)
    plain = narrow(_INVISIBLE.sub(" ", text))
    found = japanese_spans(text)
    masked, origins = _mask(plain, sorted([*found, *_readings(plain, found)]))
    words, emitted = [], None
    for morpheme in sudachi.tokenizer().tokenize(masked):
        begin, end = morpheme.begin(), morpheme.end()
        places = origins[begin:end]
        if not masked[begin:end].strip():
            continue
        if all(isinstance(place, int) for place in places):
            parts = morpheme.split("A", add_single=True)
            tokens = [_token(part, origins[part.begin()]) for part in parts if part.surface()]
            words.append(LongUnit(normalize("NFKC", masked[begin:end]), tokens))
            continue
        # A stand-in. Sudachi may have cut it in two, or joined a neighbour to it.
        for place in places:
            if isinstance(place, int):
                letter = text[place]
                words.append(
                    LongUnit(letter, [Token(letter, place, letter, letter, tags.GENERAL_NOUN)])
                )
            elif place is not None and place is not emitted:
                emitted = place
                if place.kind == kinds.QUALIFIER:
                    last = words[-1].tokens
                    last[-1] = replace(last[-1], text=text[last[-1].start : place.end])
                else:
                    words.append(_literal_word(text, place))
    return words


def _readings(text: str, taken: Sequence[Literal]) -> list[Literal]:
    """Kana in parentheses that give the sound of a headword, or of the word before them."""
    found = []
    for match in _READING.finditer(text) if "(" in text else ():
        start, end = match.span()
        before = text[:start].rstrip("( ")
        sound = "".join(part.reading_form() for part in sudachi.tokenizer().tokenize(before[-12:]))
        kana = to_katakana(re.sub("[^ぁ-ゖ]", "", match[0]))
        is_headword = not re.search(f"[はがを]|[{HIRAGANA}]$", before)
        if (is_headword or partial_ratio(kana, sound) >= 60) and not any(
            item.start < end and start < item.end for item in taken
        ):
            found.append(Literal(start, end, READING, ""))
    return found


def _mask(text: str, found: list[Literal]) -> tuple[str, list[Any]]:
    """The text for Sudachi, and for each of its characters an offset, a literal or None."""
    pieces, origins, position = [], list[Any](), 0
    for item in found:
        before = text[position : item.start]
        stand_in = _stand_in(text, item).masked
        gap = " " if stand_in.isascii() and before[-1:].isascii() and item.start else ""
        after = " " if stand_in.isascii() and text[item.end : item.end + 1].isascii() else ""
        pieces += [before, gap, stand_in, after]
        origins += [*range(position, item.start), *[None] * len(gap)]
        origins += [item] * len(stand_in) + [None] * len(after)
        position = item.end
    return "".join(pieces) + text[position:], [*origins, *range(position, len(text))]


def _stand_in(text: str, item: Literal) -> _StandIn:
    """The code of %d件 is parsed as the number that will replace it."""
    is_number = item.kind == kinds.CODE and is_count(text, item.start, item.end)
    return _STAND_INS.get(kinds.NUMBER if is_number else item.kind, _OTHER_STAND_IN)


def _literal_word(text: str, item: Literal) -> LongUnit:
    _, stand_in, tag = _stand_in(text, item)
    written = text[item.start : item.end]
    if item.kind == READING:
        return LongUnit(
            stand_in, [Token(written, item.start, written, READING, tag, function=True)]
        )
    if item.kind == kinds.IDIOM:
        headword = narrow(written).replace("2", "二")  # The dictionary has 二度と, not 2度と.
        return LongUnit(stand_in, [Token(written, item.start, headword, headword, tag)])
    token = Token(written, item.start, item.value, item.value, tag, "", "", False, *item[2:])
    return LongUnit(stand_in, [token])


def _token(morpheme: Any, start: int) -> Token:
    text, lemma, norm = morpheme.surface(), morpheme.dictionary_form(), morpheme.normalized_form()
    tag, form, ichidan, function = _part_of_speech(morpheme.part_of_speech_id())
    value = ""
    if tag == tags.NUMERAL and _KANJI_NUMBER.fullmatch(text):
        value = numbers.read_japanese(text)  # No literal: it may be part of a name or an idiom.
    elif ichidan and _is_potential(lemma, norm):
        form = tags.POTENTIAL + form
    elif not has_japanese(text) and not any(category(letter)[0] in "LN" for letter in text):
        lemma, norm, function = text, normalize("NFKC", text), True
    elif tag.startswith(tags.PUNCTUATION):
        function = text in "ーっッ"
    return Token(text, start, lemma, norm, tag, form, morpheme.reading_form(), function, "", value)


def _is_potential(lemma: str, norm: str) -> bool:
    """Whether a verb in -eru was normalised to the plain verb that it is the potential of."""
    return (
        (lemma[-2:-1], norm[-1:]) in _POTENTIAL_ENDINGS
        and norm[-2:] != lemma[-2:]
        and (norm[-1] != "る" or norm[-2] == lemma[-3:-2])
    )


@cache
def _part_of_speech(identifier: int) -> tuple[str, str, bool, bool]:
    *levels, conjugation, form = sudachi.dictionary().pos_of(identifier)
    tag = "-".join(level for level in levels if level != "*")
    form = form.split("-")[0].strip("*")
    return tag, form, conjugation.startswith("下一段"), tag.startswith(_FUNCTION_TAGS)
