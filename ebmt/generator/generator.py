"""Input trees to derivations, through the stages in this package."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

import cap
from alignment.examples.encoding import encode_japanese
from alignment.examples.key_filter import may_hold
from alignment.examples.spans import well_formed
from alignment.tree import Tree
from ebmt.generator import chart, paths
from ebmt.generator.condensing import cap_offers
from ebmt.generator.derivation import Derivation
from ebmt.generator.edges import Analysis, Edges, Lexicon, make_edges
from ebmt.generator.fallbacks import Fallbacks
from ebmt.generator.fluency import Fluency
from ebmt.generator.offers import Offers, joins, offered
from ebmt.generator.rendering import finished
from ebmt.generator.retrieval import example_offers, input_patterns
from ebmt.generator.similar import cut_neighbours
from ebmt.generator.terms import term_offers
from ebmt.glossary import Glossary
from ebmt.knowledge import Knowledge
from ebmt.models import context, structure
from ebmt.settings import CapSetting
from storage.reader import Reader

POPS = 40  # How many candidates the chart tries for each span.
_NO_TERMS = Glossary({})


@dataclass(frozen=True, slots=True)
class Problem:
    """One input with everything on offer for it. It can be searched under any weights."""

    tree: Tree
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

    def problems(
        self,
        reader: Reader,
        trees: Sequence[Tree],
        caps: CapSetting = "general",
        glossary: Glossary = _NO_TERMS,
    ) -> Iterator[Problem]:
        """The base is read once for the whole batch, before this returns. No tree may be empty."""
        known = self.knowledge
        encoded = [encode_japanese(tree, cap.chain_predicates(tree)) for tree in trees]
        spans = [well_formed(japanese) for japanese in encoded]
        patterns = [input_patterns(*pair) for pair in zip(encoded, spans, strict=True)]
        is_stored = [may_hold(known.filter, keys) for _, keys in patterns]
        wanted = [keys[found] for (_, keys), found in zip(patterns, is_stored, strict=True)]
        shelf = reader.shelf(np.unique(np.concatenate([np.empty(0, np.int64), *wanted])))
        neighbours = known.neighbours(reader, encoded)
        keys = sorted({key for tree in trees for key in cap.keys(tree)}) if caps != "off" else []
        patterns_of_caps = known.usable(reader.caps(keys))

        def problem(index: int) -> Problem:
            tree, japanese, valid = trees[index], encoded[index], spans[index]
            cut = cut_neighbours(japanese, valid, patterns[index][1], neighbours[index])
            examples = example_offers(japanese, *patterns[index], is_stored[index], shelf, cut)
            matches = cap.matches(tree, patterns_of_caps, general=caps == "general")
            reserved = np.zeros(len(japanese), np.bool_)
            others = [
                *self._fallbacks.offers(tree, japanese, valid, known.index.frequencies(japanese)),
                *cap_offers(tree, matches, known.vocabulary),
                *term_offers(tree, glossary.find(tree.tokens), self._fallbacks, reserved),
            ]
            offers = Offers.joined([examples, offered(others), joins(japanese, valid)])
            near = context.neighbours(japanese)
            analysis = Analysis(
                japanese, near, *structure.predict(known.structure, japanese, near), reserved
            )
            lexicon = Lexicon(known.vocabulary.table, known.vocabulary.known, known.removed)
            edges = make_edges(offers, analysis, lexicon)
            contexts = known.scorer.context_vectors(japanese, near)
            return Problem(tree, valid, offers, edges, contexts, matches, cut.similarity)

        return map(problem, range(len(trees)))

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
        forest = chart.search(problem.edges, models, problem.valid, POPS)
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
            texts,
            path,
            problem.offers,
            problem.edges,
            problem.matches,
            problem.similarity,
        )
