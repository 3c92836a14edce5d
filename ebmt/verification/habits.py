"""What a file shows of its own habits: its renderings, the words it leaves out, and its length."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from statistics import median

from alignment.sentences.evidence import USUAL_RATIO
from ebmt.verification.words import Word, Words

_UNSUPPORTED = 0.7
_FIRM = 0.3  # The Dice coefficient that bears a word out in full.
_PRIOR_USES = 3  # The weight of a word's expected support, in occurrences.
_PRIOR_PAIRS = 5
_MOST_WORDS = 40  # More unsupported words than this in one pair teach nothing.


def adapted(pairs: Sequence[Words]) -> list[Words]:
    """The pairs, each judged also by all the others. No pair is its own evidence.

    The Japanese length becomes the length that its English would usually have.
    """
    pairs = _with_renderings(pairs)
    japanese = _with_expectations([pair.japanese for pair in pairs])
    english = _with_expectations([pair.english for pair in pairs])
    ratios = [pair.english_length / pair.japanese_length for pair in pairs if pair.japanese]
    ratio = median([*ratios, *[USUAL_RATIO] * _PRIOR_PAIRS])
    return [
        Words(ours, theirs, pair.japanese_length * ratio, pair.english_length)
        for pair, ours, theirs in zip(pairs, japanese, english, strict=True)
    ]


def _with_renderings(pairs: Sequence[Words]) -> list[Words]:
    """Words that are often left over together support each other."""
    spare = [(_unsupported(pair.japanese), _unsupported(pair.english)) for pair in pairs]
    japanese = Counter(norm for ours, _ in spare for norm in ours)
    english = Counter(norm for _, theirs in spare for norm in theirs)
    together = Counter(both for each in spare for both in product(*each))
    found = []
    for pair, (ours, theirs) in zip(pairs, spare, strict=True):
        across, down = dict[str, float](), dict[str, float]()
        for j, e in product(ours, theirs):
            if others := together[j, e] - 1:
                support = min(1, 2 * others / (japanese[j] + english[e] + 4) / _FIRM)
                across[j], down[e] = max(across.get(j, 0), support), max(down.get(e, 0), support)
        raised = _raised(pair.japanese, across), _raised(pair.english, down)
        found.append(Words(*raised, pair.japanese_length, pair.english_length))
    return found


def _unsupported(words: list[Word]) -> set[str]:
    norms = {word.norm for word in words if word.support < _UNSUPPORTED}
    return norms if len(norms) <= _MOST_WORDS else set()


def _raised(words: list[Word], support: dict[str, float]) -> list[Word]:
    return [word._replace(support=max(word.support, support.get(word.norm, 0))) for word in words]


def _with_expectations(sides: list[list[Word]]) -> list[list[Word]]:
    """A word is expected to have the support that it has in the other pairs."""
    supports = [{word.norm: word.support for word in words} for words in sides]
    uses, totals = Counter[str](), dict[str, float]()
    for each in supports:
        uses.update(each.keys())
        for norm, support in each.items():
            totals[norm] = totals.get(norm, 0) + support

    def expected(word: Word, own: dict[str, float]) -> float:
        total = totals[word.norm] - own[word.norm] + _PRIOR_USES * word.expected
        return total / (uses[word.norm] - 1 + _PRIOR_USES)

    return [
        [word._replace(expected=expected(word, own)) for word in words]
        for words, own in zip(sides, supports, strict=True)
    ]
