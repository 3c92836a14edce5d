"""Input trees to derivations, through the stages in this package."""

from collections.abc import Sequence
from functools import partial

import numpy as np

import cap
from alignment.examples.key_filter import may_hold
from alignment.examples.spans import well_formed
from ebmt.generator.decoding import Problem, Search, searched
from ebmt.generator.features.analysis import Analysis
from ebmt.generator.features.ordering import order_hints
from ebmt.generator.features.weights import weight_vector
from ebmt.generator.inputs import Input
from ebmt.generator.options.caps import cap_options
from ebmt.generator.options.examples import example_options, input_patterns, served
from ebmt.generator.options.fallbacks import Fallbacks
from ebmt.generator.options.frames import Framer
from ebmt.generator.options.fuzzy_repair import Cut, cut_neighbours
from ebmt.generator.options.packing import Options, joins, placed_options
from ebmt.generator.options.terms import term_options
from ebmt.models.clauses.agreement import expectations
from ebmt.models.glossary import Glossary
from ebmt.models.joint import context, structure
from ebmt.models.joint.model import Reading
from ebmt.models.loaded_base import LoadedBase, Neighbour
from ebmt.runtime.settings import CapSetting
from storage.queries.reader import Reader

_NO_TERMS = Glossary({})


class Generator:
    def __init__(self, loaded: LoadedBase) -> None:
        self.loaded = loaded
        self.weights = weight_vector(loaded.weights)
        self._fallbacks = Fallbacks(loaded.vocabulary)
        self._framer = Framer(loaded.clauses, loaded.vocabulary)

    def problems(
        self,
        reader: Reader,
        inputs: Sequence[Input],
        caps: CapSetting = "general",
        glossary: Glossary = _NO_TERMS,
    ) -> list[Problem]:
        """Each stage does the whole batch, so that it reads the base once and stays in cache."""
        loaded = self.loaded
        spans = [well_formed(each.japanese) for each in inputs]
        examples, cuts = self._examples(reader, inputs, spans)
        matches = self._matches(reader, inputs, caps)
        others = list(map(partial(self._others, glossary), inputs, spans, examples, matches))
        readings = [loaded.joint.read(each.japanese) for each in inputs]
        return list(map(self._problem, inputs, spans, examples, cuts, matches, others, readings))

    def search(self, problem: Problem, weights: np.ndarray) -> Search:
        return searched(self.loaded, problem, weights)

    def _examples(
        self, reader: Reader, inputs: Sequence[Input], spans: Sequence[np.ndarray]
    ) -> tuple[list[Options], list[Cut]]:
        loaded, sentences = self.loaded, [each.japanese for each in inputs]
        patterns = list(map(input_patterns, sentences, spans))
        is_stored = [may_hold(loaded.filter, keys) for _, keys in patterns]
        wanted = [keys[found] for (_, keys), found in zip(patterns, is_stored, strict=True)]
        distinct = np.unique(np.concatenate([np.empty(0, np.int64), *wanted]))
        table = loaded.examples.example_table(reader, distinct)
        stored = reader.encodings({sentence for each in inputs for sentence in each.nearest})
        options, cuts = [], []
        for each, valid, (where, keys), found in zip(
            inputs, spans, patterns, is_stored, strict=True
        ):
            neighbours = [Neighbour(i, *stored[i], False) for i in each.nearest if i in stored]
            neighbours += loaded.added_neighbours(each.japanese)
            cuts.append(cut_neighbours(each.japanese, valid, keys, neighbours))
            options.append(example_options(each.japanese, where, keys, found, table, cuts[-1]))
        return options, cuts

    def _matches(
        self, reader: Reader, inputs: Sequence[Input], caps: CapSetting
    ) -> list[Sequence[cap.CapMatch]]:
        chains = {key for each in inputs for key in cap.keys(each.tree)} if caps != "off" else ()
        usable, general = self.loaded.usable(reader.caps(chains)), caps == "general"
        return [
            cap.matches(each.tree, usable, general=general) if usable else [] for each in inputs
        ]

    def _others(
        self,
        glossary: Glossary,
        given: Input,
        valid: np.ndarray,
        examples: Options,
        matches: Sequence[cap.CapMatch],
    ) -> tuple[Options, np.ndarray]:
        """The options that are not examples, and which tokens the glossary reserves."""
        loaded, tree, japanese = self.loaded, given.tree, given.japanese
        reserved, frequencies = (
            np.zeros(len(japanese), np.bool_),
            loaded.index.frequencies(japanese),
        )
        # An example may yet be refused for coming from a removed pair.
        is_served = (served(examples, len(japanese)) & ~loaded.removed.any()).tolist()
        placed = [
            *self._fallbacks.options(tree, japanese, valid, frequencies, is_served),
            *self._framer.options(tree, given.plan, valid),
            *cap_options(tree, matches, loaded.vocabulary),
            *term_options(tree, glossary.find(tree.tokens), self._fallbacks, reserved),
        ]
        return placed_options(placed), reserved

    def _problem(
        self,
        given: Input,
        valid: np.ndarray,
        examples: Options,
        cut: Cut,
        matches: Sequence[cap.CapMatch],
        others: tuple[Options, np.ndarray],
        reading: Reading,
    ) -> Problem:
        tree, japanese, plan = given.tree, given.japanese, given.plan
        options = Options.joined([examples, others[0], joins(japanese, valid)])
        near, hints = context.neighbours(japanese), order_hints(tree, plan)
        shape = structure.predict(self.loaded.joint.pairs, reading.sides, near, hints)
        expected = expectations(np.array(plan.clause_of), plan.values, plan.has_subject)
        analysis = Analysis(japanese, near, shape, expected, others[1], given.topics, given.terms)
        return Problem(
            tree,
            plan,
            valid,
            options,
            analysis,
            reading.contexts,
            cut.fuzzy_ngrams,
            matches,
            cut.similarity,
        )
