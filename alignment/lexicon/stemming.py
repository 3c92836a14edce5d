"""The English stemmer: Snowball's (Porter2)."""

from functools import lru_cache

from Stemmer import Stemmer

_SNOWBALL = Stemmer("english", maxCacheSize=0)  # Its own cache is not safe for threads.


@lru_cache(1 << 16)
def stem(word: str) -> str:
    """The lower-case stem that a word's regular forms share: "Policies" and "policy" give polici.

    To join looser relatives, such as "produce" and "product", compare the stems' first letters.
    """
    return _SNOWBALL.stemWord(word.lower())
