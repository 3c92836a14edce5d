"""How close a Japanese and an English word are in meaning, where neither is the other's gloss.

An English word stands for the common Japanese words that it glosses, and those have vectors:
"learn" is 学ぶ, which is close to 勉強.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.metadata import version

import numpy as np
from numpy.typing import NDArray

from alignment.lexicon import vectors
from alignment.lexicon.dictionary import load_dictionary
from alignment.lexicon.gloss_text import word_text
from alignment.lexicon.stemming import stem
from alignment.support.array_cache import Arrays, cached_arrays

_FORMAT = 1  # Raise it when `_compile` changes.
_HEADWORDS = 12  # For each English word.
_LONGEST_GLOSS = 2  # Words.
_NONE = np.full(_HEADWORDS, -1, np.int32)
_DECAY = np.arange(1, _HEADWORDS + 1, dtype=np.float32) ** -0.5  # The best headwords count most.
_row_of = lru_cache(1 << 16)(vectors.row_of)


def relatedness(japanese: Sequence[str], english: Sequence[str]) -> NDArray[np.float32]:
    """The cosine of each two words, or 0 for an unknown word. Shape: (Japanese, English)."""
    ours = vectors.at_rows(np.array([_row_of(norm) for norm in japanese]))
    theirs = vectors.at_rows(np.concatenate([_index().get(stem(word), _NONE) for word in english]))
    return (ours @ theirs.T).reshape(len(japanese), len(english), _HEADWORDS).max(2)


def english_vectors(words: Sequence[str], without: str) -> NDArray[np.float32]:
    """For each English word, the sum of the headwords that it glosses. Shape: (words, WIDTH).

    The headword `without` is left out, since it says nothing of which of its own senses is meant.
    """
    rows = np.concatenate([_index().get(stem(word), _NONE) for word in words])
    found = vectors.at_rows(np.where(rows == _row_of(without), -1, rows))
    return _DECAY @ found.reshape(len(words), _HEADWORDS, vectors.WIDTH)


@cache
def _index() -> dict[str, NDArray[np.int32]]:
    name = f"glossed-rows-{load_dictionary().version}-{version('ja-ginza')}-{_FORMAT}"
    arrays = cached_arrays(name, _compile)
    return dict(zip(arrays["stems"].tolist(), arrays["rows"], strict=True))


def _compile() -> Arrays:
    """English stems (stems,), and the vector rows of the headwords that each glosses best."""
    ranked = defaultdict[str, list[tuple[float, int]]](list)
    for entry in load_dictionary().word_entries():
        headword = next((each for each in entry.kanji + entry.kana if each.common), None)
        if headword is None or (row := vectors.row_of(headword.text)) < 0:
            continue
        for rank, sense in enumerate(entry.senses):
            for place, printed in enumerate(sense.glosses):
                words = word_text(printed, verb=printed.startswith("to ")).split()
                cost = rank + place / 3 + 2 * len(words) + headword.rarity
                for word in words if len(words) <= _LONGEST_GLOSS else ():
                    ranked[stem(word)].append((cost, row))
    best = (list(dict.fromkeys(row for _, row in sorted(each))) for each in ranked.values())
    rows = [[*each, *_NONE][:_HEADWORDS] for each in best]
    return {"stems": np.array(list(ranked)), "rows": np.array(rows, np.int32)}
