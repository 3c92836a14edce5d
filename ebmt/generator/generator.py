"""Input trees to derivations, through the stages in this package."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

import cap
from alignment.examples.key_filter import may_hold
from alignment.examples.spans import well_formed
from alignment.tree import Tree
from ebmt.clauses.agreement import expectations
from ebmt.clauses.model import Plan
from ebmt.documents import Input
from ebmt.generator import chart, paths
from ebmt.generator.condensing import cap_offers
from ebmt.generator.derivation import Derivation
from ebmt.generator.edges import Analysis, Edges, Lexicon, make_edges
from ebmt.generator.fallbacks import Fallbacks
from ebmt.generator.fluency import Fluency
from ebmt.generator.framing import Framer
from ebmt.generator.offers import Offers, joins, offered
from ebmt.generator.ordering import order_hints
from ebmt.generator.rendering import finished
from ebmt.generator.retrieval import example_offers, input_patterns
from ebmt.generator.similar import Neighbour, cut_neighbours
from ebmt.generator.terms import term_offers
from ebmt.glossary import Glossary
from ebmt.knowledge import Knowledge
from ebmt.models import context, structure
from ebmt.settings import CapSetting
from storage.reader import Reader

# How many candidates the chart tries for each span: its share of a budget, within limits.
_BUDGET, _FEWEST_POPS, _MOST_POPS = 16_000, 100, 500
_NO_TERMS = Glossary({})


@dataclass(frozen=True, slots=True)
class Problem:
    """One input with everything on offer for it. It can be searched under any weights."""

    tree: Tree
    plan: Plan
    valid: np.ndarray
    offers: Offers
    edges: Edges
    contexts: np.ndarray
    matches: Sequence[cap.Match]
    similarity: float


class Generator:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._fallbacks = Fallbacks(knowledge.vocabulary)
        self._framer = Framer(knowledge.clauses, knowledge.vocabulary)

    def problems(
        self,
        reader: Reader,
        inputs: Sequence[Input],
        caps: CapSetting = "general",
        glossary: Glossary = _NO_TERMS,
    ) -> Iterator[Problem]:
        """The base is read once for the whole batch, before this returns."""
        known = self.knowledge
        spans = [well_formed(each.japanese) for each in inputs]
        patterns = [
            input_patterns(each.japanese, valid) for each, valid in zip(inputs, spans, strict=True)
        ]
        is_stored = [may_hold(known.filter, keys) for _, keys in patterns]
        wanted = [keys[found] for (_, keys), found in zip(patterns, is_stored, strict=True)]
        distinct = np.unique(np.concatenate([np.empty(0, np.int64), *wanted]))
        shelf = known.examples.shelf(reader, distinct)
        stored = reader.encodings({sentence for each in inputs for sentence in each.nearest})
        chains = {key for each in inputs for key in cap.keys(each.tree)} if caps != "off" else ()
        usable = known.usable(reader.caps(chains))

        def problem(index: int) -> Problem:
            each, valid, (where, keys) = inputs[index], spans[index], patterns[index]
            neighbours = [Neighbour(i, *stored[i], False) for i in each.nearest if i in stored]
            neighbours += known.added_neighbours(each.japanese)
            cut = cut_neighbours(each.japanese, valid, keys, neighbours)
            examples = example_offers(each.japanese, where, keys, is_stored[index], shelf, cut)
            matches = cap.matches(each.tree, usable, general=caps == "general") if usable else []
            return self._problem(each, valid, examples, matches, glossary, cut.similarity)

        return map(problem, range(len(inputs)))

    def _problem(
        self,
        given: Input,
        valid: np.ndarray,
        examples: Offers,
        matches: Sequence[cap.Match],
        glossary: Glossary,
        similarity: float,
    ) -> Problem:
        known, tree, japanese, plan = self.knowledge, given.tree, given.japanese, given.plan
        reserved = np.zeros(len(japanese), np.bool_)
        others = [
            *self._fallbacks.offers(tree, japanese, valid, known.index.frequencies(japanese)),
            *self._framer.offers(tree, plan, valid),
            *cap_offers(tree, matches, known.vocabulary),
            *term_offers(tree, glossary.find(tree.tokens), self._fallbacks, reserved),
        ]
        offers = Offers.joined([examples, offered(others), joins(japanese, valid)])
        near = context.neighbours(japanese)
        order, silence = structure.predict(known.structure, japanese, near, order_hints(tree, plan))
        edges = make_edges(
            offers,
            Analysis(japanese, near, order, silence, reserved, given.topics, given.terms),
            Lexicon(known.vocabulary.table, known.vocabulary.known, known.removed),
            expectations(
                np.array(plan.clause_of), plan.values, any(c.subject >= 0 for c in plan.clauses)
            ),
        )
        contexts = known.scorer.context_vectors(japanese, near)
        return Problem(tree, plan, valid, offers, edges, contexts, matches, similarity)

    def search(self, problem: Problem, weights: np.ndarray) -> "Search":
        known = self.knowledge
        models = Fluency(
            known.words,
            known.classes,
            known.vocabulary.table,
            problem.contexts,
            known.histories,
            known.scorer.output,
            known.scorer.output_bias,
            weights.astype(np.float32),
        )
        pops = min(_MOST_POPS, max(_FEWEST_POPS, _BUDGET // int(problem.valid.sum())))
        forest = chart.search(problem.edges, models, problem.valid, pops)
        assert len(forest.top), f"no derivation of {problem.tree.text!r}"
        return Search(problem, forest, models, known.vocabulary.words)


@dataclass(frozen=True, slots=True)
class Search:
    """A searched problem."""

    problem: Problem
    forest: chart.Forest
    models: Fluency
    vocabulary: list[str]

    def best(self) -> Derivation:
        return self.derivation(self.path(0.0, 0))

    def path(self, temperature: float, seed: int) -> paths.Path:
        return paths.follow(self.forest, self.problem.edges, self.models, temperature, seed)

    def varied(self, tries: int) -> list[paths.Path]:
        """Paths with distinct words, best first: the best one, and others drawn at random."""
        drawn = [self.path(1.5 * seed / tries, seed) for seed in range(tries)]
        distinct: dict[bytes, paths.Path] = {}
        for path in sorted(drawn, key=lambda path: -path.score):
            distinct.setdefault(self.problem.edges.words[path.positions].tobytes(), path)
        return list(distinct.values())

    def words(self, path: paths.Path) -> tuple[list[str], list[int]]:
        """A path's finished words, and the token behind each."""
        edges = self.problem.edges
        links = edges.links[path.positions].tolist()
        words = [self.vocabulary[word] for word in edges.words[path.positions].tolist()]
        return finished(self.problem.tree, words, links), links

    def derivation(self, path: paths.Path) -> Derivation:
        problem, texts = self.problem, self.words(path)[0]
        return Derivation.of(
            problem.tree,
            problem.plan,
            texts,
            path,
            problem.offers,
            problem.edges,
            problem.matches,
            problem.similarity,
        )
