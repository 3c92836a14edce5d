"""Omitted and added content: two logistic regressions over a pair's unsupported words.

A free translation leaves words unsupported on both sides, and keeps its length. An omission or an
addition leaves a run of them on one side only. `benchmarks/verify.py --fit` fits the weights.
"""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from math import exp, log, sqrt
from pathlib import Path

from alignment.meaning.faults import Fault
from corpora.text.direction import NAMES, Language, source_of
from corpora.text.languages import ENGLISH, JAPANESE
from ebmt.verification.words import Word, Words

OMISSION, ADDITION = "omission", "addition"
WEIGHTS = Path(__file__).with_suffix(".json")

# Log odds, where sound pairs are three times as many as faulty ones. An omission is the graver.
_THRESHOLDS = {OMISSION: 0.05, ADDITION: 0.3}
_MOST_EXPECTED = 0.97
_OF_RELATED = 0.9  # The share of a word's surprise that a synonym takes away.
_SLACK = 20  # Characters. Short sentences vary more in proportion.
_ANSWER = 2  # How fast unsupported words on the other side explain a surprise away.
_NAMED = 0.25  # The share of the most surprising word's surprise that gets a word named.
_LEAST_NAMED = 0.2
_MOST_NAMED = 6  # Phrases.
# A pair is no translation if each side has this much surprise, and this small a share of support.
_STRANGE, _LEAST_SUPPORT = 1.0, 0.3


def content_faults(words: Words, to: Language = ENGLISH) -> Iterator[Fault]:
    """The words of the source that the translation seems to omit, and those that it seems to add.

    The regressions are named for English as the translation. Into Japanese, they change places.
    """
    found = features(words)
    is_unrelated = _is_strange(words.japanese) and _is_strange(words.english)
    japanese = "、".join(_named(words.japanese, ""))
    english = ", ".join(f'"{phrase}"' for phrase in _named(words.english, " "))
    spare = {
        JAPANESE: japanese * (is_unrelated or _is_likely(OMISSION, found)),
        ENGLISH: english * (is_unrelated or _is_likely(ADDITION, found)),
    }
    if lost := spare[source_of(to)]:
        yield Fault(OMISSION, f"the {NAMES[to]} seems to leave out {lost}")
    if added := spare[to]:
        yield Fault(ADDITION, f"the {NAMES[source_of(to)]} seems to have nothing for {added}")


def features(words: Words) -> dict[str, float]:
    ours, theirs = words.japanese_length, words.english_length
    japanese, english = _side(words.japanese), _side(words.english)
    for side, other in ((japanese, english), (english, japanese)):
        side["surprise for its size"] = side["surprise"] / (side["expected"] + 1)
        side["unanswered surprise"] = side["worst run"] * exp(-_ANSWER * other["unsupported"])
    return {
        "bias": 1,
        "size": log(ours + theirs + _SLACK),
        "shortfall": (ours - theirs) / sqrt(ours + theirs + _SLACK),
        **{f"japanese {name}": sqrt(value) for name, value in japanese.items()},
        **{f"english {name}": sqrt(value) for name, value in english.items()},
    }


def _side(words: list[Word]) -> dict[str, float]:
    phrases = [list(phrase) for _, phrase in groupby(words, lambda word: word.phrase)]
    whole = [
        sum(map(_surprise, phrase)) * (1 - max(word.support - word.shared for word in phrase))
        for phrase in phrases
    ]
    opened = (value for value, phrase in zip(whole, phrases, strict=True) if phrase[0].is_opened)
    return {
        "surprise": sum(map(_surprise, words)),
        "worst word": max(map(_surprise, words), default=0),
        "worst run": _worst_run(words),
        "worst phrase": max(whole, default=0),
        "worst opened phrase": max(opened, default=0),
        "expected": sum(word.expected for word in words),
        "supported": sum(word.support for word in words),
        "unsupported": sum(1 - word.support for word in words),
        "shared": sum(word.shared * word.expected for word in words),
        "unglossed": sum(_rarity(word) * (1 - word.support) ** 2 for word in words),
    }


def _rarity(word: Word) -> float:
    """How rarely a faithful translation leaves the word unsupported, in nats."""
    return -log(1 - min(word.expected, _MOST_EXPECTED))


def _surprise(word: Word) -> float:
    lacking = 1 - word.support
    return _rarity(word) * (lacking + word.shared) ** 2 * (1 - _OF_RELATED * word.related * lacking)


def _worst_run(words: Iterable[Word]) -> float:
    """The most surprise in any run of words, where each supported word counts against it."""
    worst = run = 0.0
    for word in words:
        run = max(0, run + _surprise(word) - word.expected * word.support**2)
        worst = max(worst, run)
    return worst


def _is_strange(words: list[Word]) -> bool:
    support = sum(word.support for word in words)
    return sum(map(_surprise, words)) > _STRANGE and support < _LEAST_SUPPORT * len(words)


def _is_likely(kind: str, found: dict[str, float]) -> bool:
    log_odds = sum(weight * found[name] for name, weight in _weights()[kind].items())
    return log_odds > _THRESHOLDS[kind]


def _named(words: list[Word], space: str) -> list[str]:
    """The surprising words, with those of one phrase together."""
    least = max(_LEAST_NAMED, _NAMED * max(map(_surprise, words), default=0))
    phrases = groupby((word for word in words if _surprise(word) >= least), lambda w: w.phrase)
    named = dict.fromkeys(space.join(word.text for word in phrase) for _, phrase in phrases)
    return list(named)[:_MOST_NAMED]


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_text("utf-8"))
