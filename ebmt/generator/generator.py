"""The decoder's entry point: it collects the translation options of inputs, and searches them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from operator import add

import numpy as np

import cap
from alignment.trees.quotations import quotations, sentence_at
from ebmt.generator.decoding import Problem, Search, searched
from ebmt.generator.features.analysis import WORDING, Analysis
from ebmt.generator.features.faithfulness import stated_facts
from ebmt.generator.features.ordering import order_hints
from ebmt.generator.features.weights import weight_vector
from ebmt.generator.inputs import Input, inputs_of
from ebmt.generator.options.caps import cap_options
from ebmt.generator.options.compounds import CompoundOptions
from ebmt.generator.options.constructions import ConstructionOptions
from ebmt.generator.options.examples import (
    Examples,
    batch_examples,
    served,
)
from ebmt.generator.options.fallbacks import Fallbacks, Placed
from ebmt.generator.options.forbidden import substitute_options, without_forbidden
from ebmt.generator.options.frames import Framer
from ebmt.generator.options.packing import Options, joins, placed_options
from ebmt.generator.options.taught import taught_options
from ebmt.generator.options.terms import term_options
from ebmt.generator.options.variants import Variants
from ebmt.generator.options.verbs import VerbChoices
from ebmt.generator.options.wording import own_wording
from ebmt.generator.quotations import with_quotation
from ebmt.models.added.terms import by_token
from ebmt.models.clauses.agreement import expectations
from ebmt.models.domain import Domain
from ebmt.models.glossary import Glossary
from ebmt.models.joint import context, structure
from ebmt.models.joint.model import Reading
from ebmt.models.loaded_base import LoadedBase
from ebmt.runtime.settings import CapSetting
from storage.queries.reader import Reader

_NO_TERMS = Glossary({})


class Generator:
    def __init__(self, loaded: LoadedBase) -> None:
        self.loaded = loaded
        self.weights = weight_vector(loaded.weights)
        domain = Domain(loaded.vocabulary, loaded.own.words)
        self._fallbacks = Fallbacks(loaded.vocabulary, domain)
        self._compounds = CompoundOptions(loaded, domain, self._fallbacks)
        lent_verbs = loaded.background.verbs if loaded.background else {}
        verbs = VerbChoices(domain, loaded.added.terms, loaded.clauses.verbs, lent_verbs)
        self._variants = Variants(loaded.vocabulary)
        self._framer = Framer(verbs, loaded.vocabulary)
        self._constructions = ConstructionOptions(verbs, loaded.vocabulary)

    def problems(
        self,
        reader: Reader,
        inputs: Sequence[Input],
        caps: CapSetting = "general",
        glossary: Glossary = _NO_TERMS,
    ) -> list[Problem]:
        """The search problem of each input. The base is read once for the whole batch."""
        loaded = self.loaded
        for given in inputs:
            loaded.verbs.update(reader, given.tree)
        # Each step takes the whole batch, so that its code and tables stay in the CPU's cache.
        examples = batch_examples(loaded, reader, inputs)
        chains = {key for each in inputs for key in cap.keys(each.tree)} if caps != "off" else ()
        usable = loaded.caps.usable(reader, chains)
        matches = [usable.matches(each.tree, general=caps == "general") for each in inputs]
        words = list(map(partial(self._word_options, reader), inputs, examples))
        clauses = list(map(self._clause_options, inputs, matches))
        reserved = [np.zeros(len(each.japanese), np.bool_) for each in inputs]
        collect = partial(self._options, glossary)
        options = list(map(collect, inputs, examples, map(add, words, clauses), reserved))
        readings = [loaded.joint.read(each.japanese) for each in inputs]
        analyses = list(map(self._analysis, inputs, examples, readings, reserved))
        problems = [
            Problem(
                given=given,
                options=options[n],
                analysis=analyses[n],
                contexts=readings[n].contexts,
                fuzzy_ngrams=examples[n].fuzzy_ngrams,
                matches=matches[n],
                similarity=examples[n].similarity,
                case=loaded.capitals.case_of(given.tree.text),
            )
            for n, given in enumerate(inputs)
        ]
        return [self._with_quotations(each, reader, caps, glossary) for each in problems]

    def search(self, problem: Problem, weights: np.ndarray) -> Search:
        return searched(self.loaded, problem, weights)

    def _with_quotations(
        self, problem: Problem, reader: Reader, caps: CapSetting, glossary: Glossary
    ) -> Problem:
        """Decode each quotation of several sentences as a document of its own."""
        given = problem.given
        for spans in quotations(given.tree):
            inputs = inputs_of(self.loaded, [sentence_at(given.tree, *span) for span in spans])
            inputs = [
                replace(each, terms=given.terms[start:end])
                for each, (start, end) in zip(inputs, spans, strict=True)
            ]
            quoted = self.problems(reader, inputs, caps, glossary)
            searches = [self.search(each, self.weights) for each in quoted]
            if all(search.succeeded for search in searches):
                best = [search.best() for search in searches]
                problem = with_quotation(problem, spans[0][0], best, self.loaded.vocabulary)
        return problem

    def _word_options(self, reader: Reader, given: Input, examples: Examples) -> list[Placed]:
        """Options from the dictionary, from literals and from the terms of added pairs."""
        loaded, tokens = self.loaded, given.tree.tokens
        frequencies = loaded.own.index.frequencies(given.japanese)
        is_served = served(examples.options, len(tokens), loaded.removed).tolist()
        fallbacks = self._fallbacks.options(given, frequencies, is_served)
        return [
            *self._compounds.options(reader, tokens, frequencies, fallbacks),
            *taught_options(given, loaded.added.terms.find(tokens), self._fallbacks),
        ]

    def _clause_options(self, given: Input, matches: Sequence[cap.CapMatch]) -> list[Placed]:
        return [
            *self._framer.options(given.tree, given.plan, given.valid),
            *self._constructions.options(given.tree, given.valid),
            *cap_options(given.tree, matches, self.loaded.vocabulary),
        ]

    def _options(
        self,
        glossary: Glossary,
        given: Input,
        examples: Examples,
        placed: list[Placed],
        reserved: np.ndarray,
    ) -> Options:
        """All of an input's options, as the glossary has them. Its terms become `reserved`."""
        tokens, vocabulary = given.tree.tokens, self.loaded.vocabulary
        forbidden = glossary.forbidden(tokens)
        placed += term_options(given, glossary.find(tokens), self._fallbacks, reserved)
        placed += substitute_options(given, forbidden, self._fallbacks)
        variants = self._variants.options(examples.options, given.tree, given.japanese)
        glue = joins(given.japanese, given.valid)
        options = Options.joined([examples.options, variants, placed_options(placed), glue])
        options = without_forbidden(options, tokens, forbidden, vocabulary.words)
        vocabulary.describe(options.words["id"])
        return options

    def _analysis(
        self, given: Input, examples: Examples, reading: Reading, reserved: np.ndarray
    ) -> Analysis:
        loaded, tree, japanese, plan = self.loaded, given.tree, given.japanese, given.plan
        near = context.neighbours(japanese)
        hints = np.concatenate([order_hints(tree, plan), loaded.added.order.hints(japanese)])
        wording = np.zeros(len(japanese), WORDING)
        if loaded.background:
            table = loaded.vocabulary.table
            wording = own_wording(examples.options, len(japanese), table, loaded.removed)
        return Analysis(
            japanese=japanese,
            near=near,
            structure=structure.predict(loaded.joint.pairs, reading.sides, near, hints),
            expected=expectations(np.array(plan.clause_of), plan.values, plan.has_subject),
            stated=stated_facts(tree),
            wording=wording,
            reserved=reserved,
            taught=by_token(loaded.added.terms.find(tree.tokens), len(japanese)),
            terms=given.terms,
        )
