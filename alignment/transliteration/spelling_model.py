"""Training the model of how katakana is spelled in Latin letters.

The model is an n-gram model over units (a joint-sequence model), beside a trie of known words.
Both are trees in flat arrays: node 0 is the root, and the children of node n are the nodes from
first[n] up to first[n + 1], in order of label.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from alignment.lexicon.romaji import morae
from alignment.support.array_cache import Arrays
from alignment.support.kernels import wide
from alignment.support.kneser_ney import kneser_ney
from alignment.support.ranges import range_indices
from alignment.transliteration.spelling_alignment import (
    ALPHABET,
    LETTER_BITS,
    MORA_SHIFT,
    SPACE,
    Integers,
    align_spellings,
    unpack_letters,
)

_TO_CODES = bytes.maketrans(ALPHABET.encode(), bytes(range(1, SPACE + 1)))
_ORDER = 5
_DISCOUNT = 0.9
_MAX_LETTERS_PER_MORA = 3
_MAY_BE_SILENT = "ーッアイウエオス"  # ス is the second half of x.
_ALL_LETTERS = (1 << MORA_SHIFT) - 1


def learn_spelling(pairs: Sequence[tuple[str, str]], words: Mapping[str, int]) -> Arrays:
    """Learn from (katakana, spelling) pairs and the frequencies of known words.

    Spellings and words consist of a to z, and spellings may have spaces.
    """
    names, aligned, offsets = _align(pairs)
    aligned, offsets = _without_flukes(*_cut_into_words(aligned, offsets), names)
    # A boundary, written as a space, stands before and after each word. It is unit 0.
    bounded = np.insert(aligned, np.concatenate([offsets[:-1], offsets[1:]]), SPACE)
    units, tokens = np.unique(bounded, return_inverse=True)
    return {
        "morae": np.array(names),
        "first_unit": np.searchsorted(units >> MORA_SHIFT, np.arange(1, len(names) + 2)),
        "unit_letters": units & _ALL_LETTERS,
        **_ngram_trie(tokens, np.diff(offsets) + 2, len(units)),
        **_word_trie(words),
    }


def _align(pairs: Sequence[tuple[str, str]]) -> tuple[list[str], Integers, Integers]:
    """The morae, whose ids count from 1, and the pairs as units with their offsets."""
    fitting = [
        pair for pair in pairs if len(pair[1]) <= _MAX_LETTERS_PER_MORA * len(morae(pair[0]))
    ]
    split = [morae(katakana) for katakana, _ in fitting]
    names = sorted({mora for word in split for mora in word})
    ids = {mora: number for number, mora in enumerate(names, 1)}
    sequence = np.array([ids[mora] for word in split for mora in word])
    offsets = _offsets(split)
    letters, letter_offsets = _encode([spelling for _, spelling in fitting])
    shapes = np.column_stack([np.diff(offsets), np.diff(letter_offsets)])
    return names, align_spellings(sequence, letters, shapes), offsets


def _offsets(sequences: Sequence[Sequence[object]]) -> Integers:
    return np.cumsum([0, *map(len, sequences)])


def _encode(texts: Sequence[str]) -> tuple[Integers, Integers]:
    codes = np.frombuffer("".join(texts).encode().translate(_TO_CODES), np.uint8)
    return codes.astype(np.int64), _offsets(texts)


def _cut_into_words(aligned: Integers, offsets: Integers) -> tuple[Integers, Integers]:
    """Split compounds into words: a space that ends a unit becomes an offset."""
    letters = unpack_letters(aligned)
    last = np.maximum(np.count_nonzero(letters, axis=1) - 1, 0)
    ends_word = letters[np.arange(len(last)), last] == SPACE
    unspaced = aligned - ends_word * (SPACE << LETTER_BITS * last)
    return unspaced, np.union1d(offsets, np.flatnonzero(ends_word) + 1)


def _without_flukes(
    aligned: Integers, offsets: Integers, names: list[str]
) -> tuple[Integers, Integers]:
    """Drop words with a unit seen nowhere else, or a consonant that is not spelled.

    They are mostly glosses that sound like their headword only in part.
    """
    _, numbers, counts = np.unique(aligned, return_inverse=True, return_counts=True)
    must_sound = ~np.isin(names, list(_MAY_BE_SILENT))[(aligned >> MORA_SHIFT) - 1]
    flukes = (counts[numbers] == 1) | (must_sound & (aligned & _ALL_LETTERS == 0))
    sound = ~np.logical_or.reduceat(flukes, offsets[:-1])
    lengths = np.diff(offsets)
    return aligned[np.repeat(sound, lengths)], np.cumsum([0, *lengths[sound]])


def _ngram_trie(tokens: Integers, lengths: Integers, size: int) -> Arrays:
    """The Kneser-Ney model of `size` distinct units, as a trie with links to suffixes."""
    depths = range_indices(0, lengths)
    levels = list(
        kneser_ney(depths, _ORDER, lambda _, ids: np.roll(ids, 1) * wide(size) + tokens, _DISCOUNT)
    )
    starts = np.cumsum([0, 1, *(len(level.keys) for level in levels)])  # The root's level is first.
    below = np.repeat(starts[:-2], np.diff(starts[1:]))
    keys, contexts, suffixes, mass, backoffs = map(np.concatenate, zip(*levels, strict=True))
    return {
        "first": _first_children(np.append(-1, below + contexts)),
        "label": np.append(0, keys % size).astype(np.int32),
        "suffix": np.append(0, below + suffixes).astype(np.int32),
        "mass": np.append(0, mass).astype(np.float32),
        "backoff": np.append(backoffs, np.ones(len(levels[-1].keys))).astype(np.float32),
    }


def _word_trie(words: Mapping[str, int]) -> Arrays:
    letters, offsets = _encode(list(words))
    keys = [np.array([-1])]
    nodes = np.zeros(len(words), np.int64)  # Where each word's walk has got to.
    lengths = np.diff(offsets)
    for depth in range(lengths.max()):
        at = np.flatnonzero(lengths > depth)
        level, found = np.unique(
            nodes[at] * SPACE + letters[offsets[at] + depth], return_inverse=True
        )
        nodes[at] = found + sum(map(len, keys))
        keys.append(level)
    parents, labels = np.divmod(np.concatenate(keys), SPACE)
    return {
        "word_first": _first_children(parents),
        "word_label": labels.astype(np.uint8),
        "word_count": np.bincount(nodes, list(words.values()), len(parents)).astype(np.float32),
    }


def _first_children(parents: Integers) -> NDArray[np.int32]:
    return np.searchsorted(parents, np.arange(len(parents) + 1)).astype(np.int32)
