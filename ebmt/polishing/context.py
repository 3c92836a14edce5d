"""What the English model reads before a sentence: the nearest pairs, then its own document."""

from collections.abc import Callable, Sequence

from corpora.text.markup import unwrap
from ebmt.generator.inputs import Input
from ebmt.models.fuzzy_match import fuzzy_score
from ebmt.models.loaded_base import LoadedBase
from storage.queries.reader import Reader

Tokenise = Callable[[str], list[int]]
_TOKENS, _EARLIER_TOKENS = 100, 40  # In all, and of those for the document.


def nearest_english(reader: Reader, loaded: LoadedBase, given: Input) -> list[str]:
    """The English of the stored sentences that are most like an input, the nearest first."""
    added = [each.id for each in loaded.added.neighbours(given.japanese)]
    found = reader.sources([*given.nearest, *added])
    pairs = [found[i].pair for i in (*sorted(added, reverse=True), *given.nearest) if i in found]
    pairs.sort(key=lambda pair: -fuzzy_score(pair.japanese, given.tree.text))
    return [pair.english for pair in pairs]


def context_of(tokenise: Tokenise, nearest: Sequence[str], earlier: Sequence[str]) -> list[int]:
    """The tokens of as many lines as there is room for, with the most telling last."""
    document = _lines(tokenise, earlier[::-1], _EARLIER_TOKENS)
    return _lines(tokenise, nearest, _TOKENS - len(document)) + document


def _lines(tokenise: Tokenise, texts: Sequence[str], room: int) -> list[int]:
    tokens: list[int] = []
    for text in dict.fromkeys(texts):
        line = tokenise(" ".join(unwrap(text)[0].split()) + "\n")
        if tokens and len(tokens) + len(line) > room:
            break
        tokens = line[-room:] + tokens
    return tokens
