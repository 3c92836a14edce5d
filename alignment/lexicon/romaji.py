"""Romanising kana, as English text writes Japanese names."""

import re

_TO_KATAKANA = {code: code + 0x60 for code in (*range(0x3041, 0x3097), 0x309D, 0x309E)}
_ROWS = {
    "アイウエオァィゥェォ": "a i u e o a i u e o",
    "カキクケコガギグゲゴヵヶ": "ka ki ku ke ko ga gi gu ge go ka ga",
    "サシスセソザジズゼゾ": "sa shi su se so za ji zu ze zo",
    "タチツテトダヂヅデド": "ta chi tsu te to da ji zu de do",
    "ナニヌネノマミムメモ": "na ni nu ne no ma mi mu me mo",
    "ハヒフヘホバビブベボパピプペポ": "ha hi fu he ho ba bi bu be bo pa pi pu pe po",
    "ヤユヨャュョラリルレロ": "ya yu yo ya yu yo ra ri ru re ro",
    "ワヮヰヱヲンヴヷヸヹヺ": "wa wa i e o n vu va vi ve vo",
}
_SOUNDS = {
    kana: sound
    for row, sounds in _ROWS.items()
    for kana, sound in zip(row, sounds.split(), strict=True)
}
_GLIDES = {"i": "y", "u": "w", "ku": "kw", "gu": "gw"}
_KANA_RUN = re.compile("[ぁ-ゖァ-ヺ][ぁ-ゖァ-ヺー]*")
_MORA = re.compile("[^ァィゥェォャュョッンー][ァィゥェォャュョ]|.")
_DOUBLED = re.compile("ッ+([^aiueoッー]?)")
# The vowels that meet in Ino-ue and Matsu-ura belong to different words, and both are written.
_LONG_VOWEL = re.compile("(?<=o)(?:o|(?<!no)u|u(?!e))|(?<=u)(?:(?<!tsu)u|u(?!ra))")


def to_katakana(text: str) -> str:
    """Turn hiragana into katakana, the script in which the parser gives readings."""
    return text.translate(_TO_KATAKANA)


def morae(katakana: str) -> list[str]:
    """Split into morae: a small vowel stays with its kana; ッ, ン and ー stand alone."""
    return _MORA.findall(katakana)


def romanise(kana: str) -> str:
    """Hepburn without macrons or apostrophes: トウキョウ is tokyo. Other characters are kept."""
    return _KANA_RUN.sub(lambda run: shorten_long_vowels(spell_out(run[0])), kana)


def spell_out(kana: str) -> str:
    """Hepburn with one vowel for each kana, as it is typed: トウキョウ is toukyou."""
    letters = "".join(map(_sound, morae(to_katakana(kana))))
    return _DOUBLED.sub(lambda m: "tc" if m[1] == "c" else m[1] * 2, letters).replace("ー", "")


def shorten_long_vowels(romaji: str) -> str:
    """Write ou, oo and uu with one letter. English keeps ii and ei: Niigata, Meiji."""
    return _LONG_VOWEL.sub("", romaji)


def _sound(mora: str) -> str:
    first = _SOUNDS.get(mora[0], mora[0])
    if len(mora) == 1:
        return first
    small = _SOUNDS[mora[1]]
    if first.endswith(small):  # ネェ only draws the vowel out.
        return first
    if first in ("shi", "chi", "ji"):
        return first[:-1] + small[-1]
    return (_GLIDES.get(first, first[:-1]) if len(small) == 1 else first[:-1]) + small
