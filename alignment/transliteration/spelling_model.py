"""Learn how katakana is spelled in Latin letters.

The model is an n-gram model over units (a joint-sequence model), beside a trie of known words.
Both are trees in flat arrays: node 0 is the root, and the children of node n are the nodes from
first[n] up to first[n + 1], in order of label.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from alignment.lexicon.romaji import morae
from alignment.support.array_cache import Arrays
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
        **_kneser_ney(tokens, offsets + 2 * np.arange(len(offsets)), len(units)),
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
    """Trade the space that ends a unit for an offset, so that compounds teach their words."""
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


def _kneser_ney(tokens: Integers, offsets: Integers, size: int) -> Arrays:
    """Interpolated Kneser-Ney: p(unit | node) = mass[child] + backoff[node] p(unit | suffix)."""
    depths = np.arange(len(tokens)) - np.repeat(offsets[:-1], np.diff(offsets))
    keys, suffixes, raw = [np.array([-1])], [np.array([0])], [np.array([0])]
    nodes = np.zeros_like(tokens)  # The longest n-gram so far that ends at each token.
    for order in range(_ORDER):
        at = np.flatnonzero(depths >= order)
        level, first_seen, found, counts = np.unique(
            nodes[at - 1] * size + tokens[at],
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        suffixes.append(nodes[at[first_seen]])
        nodes[at] = found + sum(map(len, keys))
        keys.append(level)
        raw.append(counts)
    parents, labels = np.divmod(np.concatenate(keys), size)
    suffix = np.concatenate(suffixes)
    continuations = np.bincount(suffix, minlength=len(suffix))
    counts = np.where(continuations > 0, continuations, np.concatenate(raw))
    totals = np.bincount(parents[1:], counts[1:], len(suffix))
    first = _first_children(parents)
    backoff = np.where(totals > 0, _DISCOUNT * np.diff(first) / np.maximum(totals, 1), 1)
    return {
        "first": first,
        "label": labels.astype(np.int32),
        "suffix": suffix.astype(np.int32),
        "mass": ((counts - _DISCOUNT) / np.maximum(totals[parents], 1)).astype(np.float32),
        "backoff": backoff.astype(np.float32),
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
