"""Decoding one input: search its translation options, and read derivations from the forest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

import cap
from alignment.examples.vocabulary import pair_table
from alignment.trees.spacing import JOIN
from ebmt.generator.features.analysis import Analysis, Lexicon
from ebmt.generator.features.names import Feature
from ebmt.generator.features.stateful import StatefulModels
from ebmt.generator.inputs import Input
from ebmt.generator.options.packing import Options
from ebmt.generator.output.derivation import Derivation
from ebmt.generator.output.grammar.words import Source
from ebmt.generator.output.rendering import finished
from ebmt.generator.search import chart, paths
from ebmt.generator.search.edges import Edges, make_edges, score_edges
from ebmt.generator.search.forest import Forest
from ebmt.generator.search.kbest import k_best
from ebmt.models.capitals import Case
from ebmt.models.clauses.agreement import asks
from ebmt.models.loaded_base import LoadedBase

# The pop limit of cube pruning: each span's share of a budget, within bounds.
_BUDGET, _FEWEST_POPS, _MOST_POPS = 16_000, 100, 150
_STOP, _QUESTION_MARK = JOIN + ".", JOIN + "?"
_BEAM = 5.0  # A candidate whose estimate is this far below its span's best is pruned.


@dataclass(frozen=True, slots=True)
class Problem:
    """One input with its translation options. It can be searched under any weights."""

    given: Input
    options: Options
    analysis: Analysis
    contexts: np.ndarray
    fuzzy_ngrams: np.ndarray
    matches: Sequence[cap.CapMatch]
    similarity: float
    case: Case


@dataclass(frozen=True, slots=True)
class Search:
    """The result of decoding a problem: its forest, with the means to read paths from it."""

    problem: Problem
    edges: Edges
    forest: Forest
    lexicon: Lexicon
    models: StatefulModels
    vocabulary: list[str]

    @property
    def succeeded(self) -> bool:
        """Whether the edges cover the sentence. Only then are there paths."""
        return len(self.forest.top) > 0

    def best(self) -> Derivation:
        return self.derivation(next(self.varied(1)))

    def varied(self, count: int, order: int = 2) -> Iterator[paths.Path]:
        """The best paths in order, less any whose n-grams of this order are all in better ones."""
        given = self.problem.options, self.problem.analysis, self.lexicon, self.models
        for pieces, score in zip(*k_best(self.forest, self.edges, count, order), strict=True):
            yield paths.follow(pieces, score, self.edges, *given)

    def words(
        self,
        path: paths.Path,
        changed: Mapping[int, str] | None = None,
        *,
        with_grammar: bool = True,
    ) -> tuple[list[str], list[int]]:
        """A path's output words, and the source token of each. Some may be `changed` first."""
        tied, problem = self.edges.words[path.positions], self.problem
        words = [self.vocabulary[word] for word in tied["id"].tolist()]
        if changed:
            words = [changed.get(at, word) for at, word in enumerate(words)]
        if words[-1:] == [_STOP] and asks(problem.analysis.expected, tied["opening"][0]):
            words[-1] = _QUESTION_MARK
        links = tied["token"].tolist()
        tags = problem.options.words["frame_tag"][path.positions]
        columns = path.owners, tags, tied["unaligned"], problem.analysis.reserved[links]
        sources = list(map(Source, *(column.tolist() for column in columns)))
        tree, case = problem.given.tree, problem.case
        return finished(tree, words, links, sources, case, with_grammar=with_grammar), links

    def derivation(self, path: paths.Path) -> Derivation:
        problem, used = self.problem, path.pieces[:, paths.EDGE]
        examples = problem.options.examples[used]
        lengths = examples["length"].astype(np.int64)
        shifts = self.edges.rows["start"][used] - (lengths.cumsum() - lengths)
        words = problem.options.words[np.arange(lengths.sum()) + shifts.repeat(lengths)]
        texts, links = self.words(path)
        return Derivation(
            tree=problem.given.tree,
            plan=problem.given.plan,
            texts=texts,
            links=links,
            similarity=problem.similarity,
            path=path._replace(positions=path.positions - shifts[path.owners]),
            options=Options(problem.options.places[used], examples, words),
            matches=problem.matches,
            unfaithful=self._unfaithful(used) if path.features[Feature.UNFAITHFUL] else [],
        )

    def _unfaithful(self, used: np.ndarray) -> list[int]:
        """The positions among these edges of those that lose or add a fact."""
        given = self.problem.options, self.problem.analysis, self.lexicon, self.models.weights
        features = (score_edges(*given, self.edges, np.array([edge])) for edge in used)
        return [number for number, each in enumerate(features) if each[Feature.UNFAITHFUL]]


def searched(loaded: LoadedBase, problem: Problem, weights: np.ndarray) -> Search:
    """Decode a problem under the given feature weights."""
    analysis = problem.analysis
    lent = loaded.background.layer if loaded.background else None
    models = StatefulModels(
        words=loaded.own.words,
        classes=loaded.own.classes,
        lent_words=lent.words if lent else loaded.own.words[:0],
        lent_classes=lent.classes if lent else loaded.own.classes[:0],
        lent_share=loaded.lent_share,
        added_words=loaded.added.ngrams.table,
        vocabulary=loaded.vocabulary.table,
        contexts=problem.contexts,
        histories=loaded.histories,
        output=loaded.joint.words.output,
        output_bias=loaded.joint.words.output_bias,
        fuzzy_ngrams=problem.fuzzy_ngrams,
        jumps=analysis.structure.jumps,
        weights=weights.astype(np.float32),
    )
    lexicon = Lexicon(
        loaded.vocabulary.table, pair_table(), loaded.vocabulary.known, loaded.removed
    )
    edges = make_edges(problem.options, analysis, lexicon, models.weights)
    pops = min(_MOST_POPS, max(_FEWEST_POPS, _BUDGET // int(problem.given.valid.sum())))
    forest = chart.search(edges, models, pops, _BEAM)
    return Search(problem, edges, forest, lexicon, models, loaded.vocabulary.words)
