"""Japanese text to tokens, with Sudachi. Literals are hidden from it behind stand-in words."""

import re
import threading
from functools import cache
from typing import Any, NamedTuple
from unicodedata import category, normalize

from rapidfuzz.fuzz import partial_ratio

from alignment import literals
from alignment.literals import Literal, numbers
from alignment.trees import tags
from alignment.trees.tree import Token
from corpora.text.script import HIRAGANA, JAPANESE, KANJI, has_japanese, narrow

READING = "(読み)"  # The norm of a reading in parentheses, which English has no use for.

_STAND_INS = {
    READING: ("※", tags.OTHER_PUNCTUATION),
    literals.DIGIT: ("37", tags.NUMERAL),
    literals.NUMBER: ("37", tags.NUMERAL),
    literals.YEAR: ("今年", tags.ADVERBIAL_NOUN),
    literals.MONTH: ("今月", tags.ADVERBIAL_NOUN),
    literals.DAY: ("当日", tags.ADVERBIAL_NOUN),
}
_OTHER_STAND_IN = ("URL", tags.GENERAL_NOUN)
_KANJI_NUMBER = re.compile(f"[{numbers.KANJI_DIGITS}十百千万億兆]+|1")
# Control and zero-width characters, and reStructuredText's escaped space.
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u200c\ufeff\ud800-\udfff]|\\(?= )")
_KANA = f"[{HIRAGANA}][{HIRAGANA}ー ・/=-]+"
_READING = re.compile(
    rf"(?<=[{JAPANESE}』」]) ?\({_KANA}(?:[、,] ?{_KANA})*\)|(?<=[{KANJI}]\()(?:{_KANA}[、,] ?)+"
)
_FUNCTION_TAGS = (tags.PARTICLE, tags.AUXILIARY, tags.PUNCTUATION, tags.AUXILIARY_STEM)
_local = threading.local()  # A Sudachi tokenizer cannot serve two threads.


class LongUnit(NamedTuple):
    """One of Sudachi's longest units, which GiNZA parses, and the tokens that make it up."""

    text: str
    tokens: list[Token]


def words_of(text: str) -> list[LongUnit]:
    """Every character of the text that shows is in exactly one token."""
    plain = narrow(_INVISIBLE.sub(" ", text))
    found = literals.japanese_literals(text)
    masked, origins = _mask(plain, sorted(found + _readings(plain, found)))
    words, emitted = [], None
    for morpheme in _tokenizer().tokenize(masked):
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
                words.append(_literal_word(text, emitted := place))
    return words


def _readings(text: str, taken: list[Literal]) -> list[Literal]:
    """Kana in parentheses that give the sound of a headword, or of the word before them."""
    found = []
    for match in _READING.finditer(text) if "(" in text else ():
        start, end = match.span()
        before = text[:start].rstrip("( ")
        sound = "".join(part.reading_form() for part in _tokenizer().tokenize(before[-12:]))
        kana = "".join(chr(ord(letter) + 0x60) for letter in match[0] if "ぁ" <= letter <= "ゖ")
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
        stand_in = _STAND_INS.get(item.kind, _OTHER_STAND_IN)[0]
        gap = " " if stand_in.isascii() and before[-1:].isascii() and item.start else ""
        after = " " if stand_in.isascii() and text[item.end : item.end + 1].isascii() else ""
        pieces += [before, gap, stand_in, after]
        origins += [*range(position, item.start), *[None] * len(gap)]
        origins += [item] * len(stand_in) + [None] * len(after)
        position = item.end
    return "".join(pieces) + text[position:], [*origins, *range(position, len(text))]


def _literal_word(text: str, item: Literal) -> LongUnit:
    stand_in, tag = _STAND_INS.get(item.kind, _OTHER_STAND_IN)
    written = text[item.start : item.end]
    if item.kind == READING:
        return LongUnit(
            stand_in, [Token(written, item.start, written, READING, tag, function=True)]
        )
    token = Token(written, item.start, item.value, item.value, tag, "", "", False, *item[2:])
    return LongUnit(stand_in, [token])


def _token(morpheme: Any, start: int) -> Token:
    text, lemma, norm = morpheme.surface(), morpheme.dictionary_form(), morpheme.normalized_form()
    tag, form, ichidan, function = _part_of_speech(morpheme.part_of_speech_id())
    kind = value = ""
    if tag == tags.NUMERAL and _KANJI_NUMBER.fullmatch(text):
        value = numbers.read_japanese(text)
        # A lone kanji is as often part of a name or an idiom as it is a count.
        kind = literals.number_kind(value) if len(text) > 1 else ""
    elif ichidan and _is_potential(lemma, norm):
        form = tags.POTENTIAL + form
    elif not has_japanese(text) and not any(category(letter)[0] in "LN" for letter in text):
        lemma, norm, function = text, normalize("NFKC", text), True
    elif tag.startswith(tags.PUNCTUATION):
        function = text in "ーっッ"
    return Token(
        text, start, lemma, norm, tag, form, morpheme.reading_form(), function, kind, value
    )


def _is_potential(lemma: str, norm: str) -> bool:
    """Whether a verb in -eru was normalised to the plain verb that it is the potential of."""
    return (
        (lemma[-2:-1], norm[-1:]) in _POTENTIAL_ENDINGS
        and norm[-2:] != lemma[-2:]
        and (norm[-1] != "る" or norm[-2] == lemma[-3:-2])
    )


_POTENTIAL_ENDINGS = set(zip("えけげせてねべめれ", "うくぐすつぬぶむる", strict=True))


@cache
def _part_of_speech(identifier: int) -> tuple[str, str, bool, bool]:
    *levels, conjugation, form = _dictionary().pos_of(identifier)
    tag = "-".join(level for level in levels if level != "*")
    form = form.split("-")[0].strip("*")
    return tag, form, conjugation.startswith("下一段"), tag.startswith(_FUNCTION_TAGS)


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="core")


def _tokenizer() -> Any:
    if not hasattr(_local, "tokenizer"):
        _local.tokenizer = _dictionary().create("C")
    return _local.tokenizer
