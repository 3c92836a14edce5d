"""Support: how surely a Japanese and an English word translate each other, from 0 to 1."""

import re

import numpy as np

from alignment.transliteration.sounds import katakana_sound, latin_sounds
from alignment.trees.tree import Token, Tree, TreePair
from alignment.words import lexical_features as features
from alignment.words.encoding import Matrix
from alignment.words.lexicon import SEEN
from corpora.text.script import is_katakana, narrow

ENGLISH_WORD = re.compile(r"[^\W\d_]+?(?=n['’ʼ]t\b)|n['’ʼ]t\b|[^\W\d_]+")

_LATIN_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# What the strength of each kind of lexical feature is multiplied by.
_WORTH = {
    features.SAME: 1.0,
    features.GLOSS: 3.0,
    features.COMPOUND: 3.0,
    features.STEM: 2.0,
    features.CHARACTER: 0.7,
    features.ROMAJI: 2.0,
    features.SYLLABLES: 0.6,
    features.SOUND: 1.0,
}
_WEAK = features.CHARACTER, features.SYLLABLES  # The 中 of 中止 is no source for "in".
_FIRM = 0.04  # The association in a base that is full support.
_OF_PARTICLE = 0.5
_LONG_KATAKANA, _OF_PART = 6, 0.8  # Sudachi leaves many compounds of loanwords whole.
_EMPTY = frozenset("a an the of to be is are was were".split())


def support_matrix(
    japanese: tuple[Token, ...], english: tuple[Token, ...], counts: Matrix
) -> Matrix:
    """By dictionary, spelling, sound and a lexicon's counts. Shape: (Japanese, English)."""
    support = _associations(counts)
    pair = TreePair(Tree("", japanese, ()), Tree("", english, ()))
    for j, e, kind, strength in features.find_lexical_features(pair):
        if not (english[e].function and kind in _WEAK):
            support[j, e] = max(support[j, e], min(1, strength * _WORTH[kind]))
    for j, token in enumerate(japanese):
        if token.function:
            support[j] *= _OF_PARTICLE
        elif copied := _spellings(token.text):
            support[j, [word.text.lower() in copied or word.norm in copied for word in english]] = 1
        elif len(token.text) >= _LONG_KATAKANA and is_katakana(token.text):
            parts = [_OF_PART * _is_part(word, token.text) for word in english]
            support[j] = np.maximum(support[j], parts)
    support[:, [word.text.lower() in _EMPTY for word in english]] = 0
    return support


def _associations(counts: Matrix) -> Matrix:
    """Links over occurrences. One link is discounted, since the base may hold this very pair."""
    seen = np.sqrt(np.outer(counts[:-2, SEEN] + 1, counts[SEEN, :-2] + 1))
    return np.minimum(np.maximum(counts[:-2, :-2] - 1, 0) / seen / _FIRM, 1)


def _spellings(text: str) -> set[str]:
    """The Latin words in a Japanese token, also as parts of a name such as SaveAs."""
    text = narrow(text)
    words = _LATIN_WORD.findall(text)
    return {word.lower() for word in (*words, *ENGLISH_WORD.findall(text))} if words else set()


def _is_part(word: Token, katakana: str) -> bool:
    """Whether a compound starts or ends with the word's consonants, or has three or more."""
    whole, part = katakana_sound(katakana)[1], latin_sounds(word.norm)[0][1]
    is_end = len(part) == 2 and part in (whole[:2], whole[-2:])
    return not word.function and (is_end or (len(part) > 2 and part in whole))
