"""Polishing one sentence: rescore its forest, read the best candidates, and try small changes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from alignment.examples.vocabulary import Vocabulary
from ebmt.generator.decoding import Problem, Search
from ebmt.generator.output.derivation import Derivation
from ebmt.models.english.model import EnglishModel, PrefixTree
from ebmt.polishing.candidates import Candidate, candidates_of, rescored_search
from ebmt.polishing.changes import Change, best_changes, changes_of
from ebmt.polishing.context import context_of
from ebmt.polishing.features import DEFAULTS, weight_vector


@dataclass(frozen=True, slots=True)
class Polished:
    """What the English model made of one sentence."""

    search: Search  # Rescored.
    candidates: list[Candidate]  # Best first.
    changes: list[Change]  # Those that were tried on the best.
    weights: np.ndarray

    @property
    def scores(self) -> np.ndarray:
        return np.array([candidate.features @ self.weights for candidate in self.candidates])

    def ranked(self) -> Iterator[tuple[Derivation, np.ndarray]]:
        """Translations with their features: the best with its changes, then each candidate."""
        best = self.candidates[0]
        if kept := best_changes(self.changes, self.weights):
            texts = self.search.words(best.path, {each.at: each.text for each in kept})[0]
            derivation = replace(self.search.derivation(best.path), texts=texts)
            yield derivation, best.features + sum(change.features for change in kept)
        for candidate in self.candidates:
            yield self.search.derivation(candidate.path), candidate.features


class Polisher:
    """The English model with a base's weights for it, or else the default ones."""

    def __init__(self, model: EnglishModel, tuned: Mapping[str, Any] | None = None) -> None:
        settings = tuned if tuned and tuned["model"] == model.name else DEFAULTS
        self.model, self.weights = model, weight_vector(settings["weights"])
        self.confidence: Mapping[str, float] = settings["confidence"]

    def polish(
        self,
        search: Search,
        vocabulary: Vocabulary,
        nearest: Sequence[str],
        earlier: Sequence[str] = (),
        marked_up: Collection[int] = (),
    ) -> Polished:
        """Polish a search that succeeded, after reading the `nearest` and `earlier` English.

        The words of `marked_up` tokens get no small change.
        """
        model, weights = self.model, self.weights
        tree = PrefixTree(model, context_of(model.tokens, nearest, earlier))
        wide = rescored_search(tree, search, weights)
        found = candidates_of(tree, search, wide)
        found.sort(key=lambda candidate: -candidate.features @ weights)
        fixed = {*marked_up, *_settled(search.problem)}
        changes = changes_of(tree, wide, vocabulary, found[0], weights, fixed)
        return Polished(wide, found, changes, weights)


def _settled(problem: Problem) -> list[int]:
    """The tokens of glossary terms, and of phrases that state a fact, which a form may show."""
    phrases, analysis = np.array(problem.given.tree.owners()), problem.analysis
    stating = phrases[analysis.stated["needs"].any(axis=1)]
    return np.flatnonzero(analysis.reserved | np.isin(phrases, stating)).tolist()
