"""The capitals that words get from their place: at the start of a sentence, or in a heading."""

from collections.abc import Container, Iterable

from alignment.trees.spacing import JOIN
from ebmt.models.capitals import MINOR_WORDS, Case


def capitalise(texts: list[str], case: Case, starts: Iterable[int], copied: Container[int]) -> None:
    """Capitalise `texts` in place. `starts` are those of any sentences after the first."""
    for start in {*starts, 0} if case != "lower" else starts:
        later = range(start, len(texts))
        first = next((n for n in later if n in copied or any(map(str.isalnum, texts[n]))), None)
        if first is not None and first not in copied:
            word, space, rest = texts[first].partition(" ")
            texts[first] = _capitalised(word) + space + rest
    for index, text in enumerate(texts) if case == "title" else ():
        if index not in copied and not text.startswith(JOIN):
            words = (word if word in MINOR_WORDS else _capitalised(word) for word in text.split())
            texts[index] = " ".join(words)


def _capitalised(word: str) -> str:
    """A word with a capital, unless it has one further on, as "iPhone" has."""
    end = word.startswith(JOIN) + 1
    return word[:end].upper() + word[end:] if word[end:] == word[end:].lower() else word
