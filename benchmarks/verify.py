"""The share of planted faults that `verify` finds, and of untouched pairs that it flags.

    python benchmarks/verify.py PAIRS.tsv... [--base BASE] [--show KIND]
    python benchmarks/verify.py PAIRS.tsv... --fit

A file is checked once untouched, and then once for each plant. In each of those passes a pair gets
another plant, or none, so that the file as a whole is never wrong in one way. A fault is found if
the pair has a finding of the right kind that it did not have untouched.

--fit writes the weights of the check for omitted and added content.
"""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import planting
import typer
from scipy.optimize import minimize
from scipy.special import expit

from corpora.memory import read_pairs
from corpora.pair import Pair
from corpora.text.markup import unwrap
from ebmt.models.glossary import Glossary
from ebmt.starter import base_to_read
from ebmt.translating.checks import tokenised
from ebmt.verification import content
from ebmt.verification.habits import adapted
from ebmt.verification.verifier import Verifier
from ebmt.verification.words import content_words
from storage.base import Base

Plant = Callable[[str, str], Iterable[str]]

_KINDS = {
    "negation removed": "polarity",
    "phrase dropped": content.OMISSION,
    "phrase added": content.ADDITION,
    "negation added": "polarity",
    "number changed": "quantity",
    "three words dropped": content.OMISSION,
    "three words added": content.ADDITION,
    "code lost": "code",
}
_GRAVE = frozenset({"polarity", "quantity", "code"})
_SOUND_TO_FAULTY, _PENALTY = 3, 2e-3


def main(files: list[Path], base: Path | None = None, show: str = "", fit: bool = False) -> None:
    with closing(Base(base_to_read(base))) as opened, opened.reading() as reader:
        verifier = Verifier(reader, Glossary({}))
    corpora = [list(read_pairs([file])) for file in files]
    if fit:
        content.WEIGHTS.write_text(json.dumps(fitted(verifier, corpora), indent=1) + "\n")
        return
    for file, pairs in zip(files, corpora, strict=True):
        print(f"{file}: {len(pairs)} pairs")
        measure(verifier, pairs, show)


def measure(verifier: Verifier, pairs: list[Pair], show: str) -> None:
    def findings(some: list[Pair]) -> dict[int, set[tuple[str, str]]]:
        by_line = defaultdict(set)
        for finding in verifier.findings(some):
            by_line[finding.line].add((finding.kind, finding.message))
        return by_line

    before, tried, found = findings(pairs), Counter[str](), Counter[str]()
    for spoiled, plants in passes(pairs):
        after = findings(spoiled)
        for pair, plant in zip(spoiled, plants, strict=True):
            is_found = _KINDS.get(plant) in dict(after[pair.line] - before[pair.line])
            tried[plant] += 1
            found[plant] += is_found
            if show and _KINDS.get(plant) == show and not is_found:
                print(f"    missed {plant}: {pair.japanese} | {pair.english}")
    for pair in pairs:
        for message in (message for kind, message in before[pair.line] if kind == show):
            print(f"    flagged: {pair.japanese} | {pair.english} | {message}")
    for plant in sorted(tried.keys() - {""}):
        print(
            f"  {plant}: found {found[plant]} of {tried[plant]}, {found[plant] / tried[plant]:.1%}"
        )
    kinds = [set(dict(before[pair.line])) for pair in pairs]
    flagged = Counter(kind for each in kinds for kind in each)
    flagged["polarity, quantity or code"] = sum(bool(each & _GRAVE) for each in kinds)
    flagged["any other kind"] = sum(bool(each - _GRAVE) for each in kinds)
    print("  untouched:", "; ".join(f"{k} {n / len(pairs):.1%}" for k, n in flagged.items()))


def passes(pairs: list[Pair]) -> Iterator[tuple[list[Pair], list[str]]]:
    """The pairs of each pass, and the name of each one's plant. It is empty where none fits."""
    chance, names = random.Random(0), list(_KINDS)
    phrases = [found[0] for pair in pairs for found in planting.phrases(pair.english)]
    runs = [found[0] for pair in pairs for found in planting.runs(pair.english)]
    plants: dict[str, Plant] = {
        "negation removed": planting.negation_removed,
        "negation added": planting.negation_added,
        "number changed": planting.number_changed,
        "code lost": planting.code_lost,
        "phrase dropped": planting.phrase_dropped,
        "phrase added": lambda _, english: planting.phrase_added(english, chance.choice(phrases)),
        "three words dropped": planting.words_dropped,
        "three words added": lambda _, english: planting.words_added(english, chance.choice(runs)),
    }
    for turn in range(len(names)):
        spoiled, planted = [], []
        for index, pair in enumerate(pairs):
            name = names[(index + turn) % len(names)]
            ways = list(plants[name](pair.japanese, pair.english))
            spoiled.append(replace(pair, english=chance.choice(ways)) if ways else pair)
            planted.append(name if ways else "")
        yield spoiled, planted


def fitted(verifier: Verifier, corpora: list[list[Pair]]) -> dict[str, dict[str, float]]:
    rows = defaultdict[str, list[dict[str, float]]](list)
    for pairs in corpora:
        sentences = [tokenised(pair.japanese) for pair in pairs]
        for spoiled, plants in [(pairs, ["none"] * len(pairs)), *passes(pairs)]:
            words = [
                content_words(tokens, unwrap(pair.english)[0], verifier.lexicon)
                for tokens, pair in zip(sentences, spoiled, strict=True)
            ]
            for plant, each in zip(plants, adapted(words), strict=True):
                rows[_KINDS.get(plant, plant)].append(content.features(each))
    return {
        kind: regression(rows["none"], rows[kind]) for kind in (content.OMISSION, content.ADDITION)
    }


def regression(sound: list[dict[str, float]], faulty: list[dict[str, float]]) -> dict[str, float]:
    features = np.array([list(row.values()) for row in sound + faulty])
    sizes = len(sound), len(faulty)
    signs, shares = (
        np.repeat([-1, 1], sizes),
        np.repeat(np.divide([_SOUND_TO_FAULTY, 1], sizes), sizes),
    )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = signs * (features @ weights)
        slope = _PENALTY * weights - features.T @ (shares * signs * expit(-margins))
        return shares @ np.logaddexp(0, -margins) + _PENALTY * weights @ weights / 2, slope

    weights = minimize(loss, np.zeros(features.shape[1]), jac=True).x
    return dict(zip(sound[0], weights.round(2).tolist(), strict=True))


if __name__ == "__main__":
    typer.run(main)
