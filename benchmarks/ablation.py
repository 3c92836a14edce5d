"""What each group of features is worth on dev.

    python benchmarks/ablation.py CORPORA WORK CASES

It uses the bases that benchmarks/translation.py builds into WORK. A group's weights are set to
zero and the others take one step of tuning; the full system takes the same step. A row gives the
change in mean BLEU with half its 95% interval, by paired bootstrap, and the change in the number
of meaning cases passed on the small tatoeba memory.
"""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
import typer
from meaning import passes, read_cases

from corpora.memory import read_pairs
from corpora.pair import Pair
from ebmt.building.tuning.dev_set import dev_sentences
from ebmt.building.tuning.expected_bleu import WORD_MODELS, DevSentence, Tuner, bleu
from ebmt.generator.features.names import Feature
from ebmt.generator.output.rendering import text_of
from storage.base import Base

SETS = {
    "large": ["tatoeba", "news", "kyoto", "pydocs"],
    "small": ["office-small", "django-small", "postgres-small", "tatoeba-small"],
}
GROUPS = {
    "language model": "language_model",
    "class model": "class_model",
    "joint model, words": "joint_model",
    "joint model, order": "jump order",
    "joint model, unaligned Japanese": "unaligned_model",
    "fuzzy-match n-grams": "fuzzy_word fuzzy_ngrams",
    "fuzzy-match score": "supported similarity closeness",
    "translation probabilities": "forward backward",
    "lexical weights": "lexical_forward lexical_backward",
    "example counts": "count singleton rare_pattern",
    "slot counts and swaps": "one_slot two_slots swapped_slots swapped_join",
    "slot categories": "slot_mismatch",
    "unaligned English": "inserted unaligned_english",
    "dropped Japanese": "dropped unsaid grammar_drop lost_brackets",
    "unseen words": "unseen_words",
    "dictionary senses": "sense_rank looked_up_tokens",
    "clause frames": "mood modal polarity voice subject object possessive complementiser ending "
    "opening verb_first verbless repeated",
    "tense": "tense aspect",
    "connectives": "connective",
}
FEATURES = {
    group: [Feature[name.upper()] for name in names.split()]
    for group, names in ({"": ""} | GROUPS).items()
}


def main(corpora: Path, work: Path, cases: Path) -> None:
    columns = [
        _changes([_statistics(corpora, work, name) for name in names]) for names in SETS.values()
    ]
    columns.append(_cases(work / "tatoeba-small.ebmt", cases))
    print("| without |", " | ".join([*SETS, "cases"]), "|")
    for group, *cells in zip(GROUPS, *columns, strict=True):
        print(f"| {group} |", " | ".join(cells), "|")


def _sentences(path: Path, pairs: list[Pair]) -> list[DevSentence]:
    with closing(Base(path)) as base:
        return dev_sentences(base, pairs)


def _without(weights: np.ndarray, features: list[Feature]) -> np.ndarray:
    """The remaining word models take over the weight of one that goes."""
    changed, models = weights.copy(), list(WORD_MODELS)
    changed[features] = 0
    changed[models] *= weights[models].sum() / changed[models].sum()
    return changed


def _statistics(corpora: Path, work: Path, name: str) -> dict[str, np.ndarray]:
    """Each sentence's BLEU statistics, without each group."""
    dev = list(read_pairs([corpora / name.removesuffix("-small") / "dev.tsv"]))
    sentences = _sentences(work / f"{name}.ebmt", dev)
    tuner, weights, found = Tuner(sentences, jobs=1), sentences[0].generator.weights, {}
    tuner.translate(weights, tries=30)
    for group, features in FEATURES.items():  # All from one pool, which translating would grow.
        start = _without(weights, features)
        found[group] = tuner.step(start, start, features)
    return {group: tuner.translate(tuned) for group, tuned in found.items()}


def _changes(corpora: list[dict[str, np.ndarray]]) -> Iterator[str]:
    random = np.random.default_rng(0)
    samples = [random.integers(len(each[""]), size=(300, len(each[""]))) for each in corpora]

    def mean_bleu(group: str) -> np.ndarray:
        """On the whole dev sets, then on each bootstrap sample."""
        scores = [
            [bleu(each[group]), *map(bleu, each[group][rows])]
            for each, rows in zip(corpora, samples, strict=True)
        ]
        return np.mean(scores, axis=0)

    full = mean_bleu("")
    for group in GROUPS:
        change, *resampled = mean_bleu(group) - full
        yield f"{change:+.2f} ± {1.96 * np.std(resampled):.2f}"


def _cases(base: Path, path: Path) -> Iterator[str]:
    cases = {case["en"]: case for case in read_cases(path)}
    sentences = _sentences(base, [Pair(case["ja"], english) for english, case in cases.items()])

    def passed(features: list[Feature]) -> int:
        count = 0
        for generator, problem, reference, _ in sentences:
            best = generator.search(problem, _without(generator.weights, features)).best()
            count += passes(cases[reference], text_of(best.tree, best.texts, best.links))
        return count

    full = passed([])
    return (f"{passed(FEATURES[group]) - full:+d}" for group in GROUPS)


if __name__ == "__main__":
    typer.run(main)
