"""The decoder's entry point: it collects the translation options of inputs, and searches them."""

from collections.abc import Sequence
from dataclasses import replace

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
from ebmt.generator.options.fallbacks import Fallbacks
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
        examples = batch_examples(loaded, reader, inputs)
        chains = {key for each in inputs for key in cap.keys(each.tree)} if caps != "off" else ()
        usable = loaded.usable(reader, chains)
        problems = [
            self._problem(
                reader,
                given,
                found,
                usable.matches(given.tree, general=caps == "general"),
                glossary,
            )
            for given, found in zip(inputs, examples, strict=True)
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

    def _problem(
        self,
        reader: Reader,
        given: Input,
        examples: Examples,
        matches: Sequence[cap.CapMatch],
        glossary: Glossary,
    ) -> Problem:
        loaded, tree, japanese, plan = self.loaded, given.tree, given.japanese, given.plan
        reserved = np.zeros(len(japanese), np.bool_)
        frequencies = loaded.own.index.frequencies(japanese)
        is_served = served(examples.options, len(japanese), loaded.removed).tolist()
        forbidden = glossary.forbidden(tree.tokens)
        fallbacks = self._fallbacks.options(given, frequencies, is_served)
        taught = loaded.added.terms.find(tree.tokens)
        placed = [
            *self._compounds.options(reader, tree.tokens, frequencies, fallbacks),
            *taught_options(given, taught, self._fallbacks),
            *self._framer.options(tree, plan, given.valid),
            *self._constructions.options(tree, given.valid),
            *cap_options(tree, matches, loaded.vocabulary),
            *term_options(given, glossary.find(tree.tokens), self._fallbacks, reserved),
            *substitute_options(given, forbidden, self._fallbacks),
        ]
        variants = self._variants.options(examples.options, tree, japanese)
        options = Options.joined(
            [examples.options, variants, placed_options(placed), joins(japanese, given.valid)]
        )
        options = without_forbidden(options, tree.tokens, forbidden, loaded.vocabulary.words)
        loaded.vocabulary.describe(options.words["id"])
        reading, near = loaded.joint.read(japanese), context.neighbours(japanese)
        hints = np.concatenate([order_hints(tree, plan), loaded.added.order.hints(japanese)])
        wording = np.zeros(len(japanese), WORDING)
        if loaded.background:
            table = loaded.vocabulary.table
            wording = own_wording(examples.options, len(japanese), table, loaded.removed)
        analysis = Analysis(
            japanese=japanese,
            near=near,
            structure=structure.predict(loaded.joint.pairs, reading.sides, near, hints),
            expected=expectations(np.array(plan.clause_of), plan.values, plan.has_subject),
            stated=stated_facts(tree),
            wording=wording,
            reserved=reserved,
            taught=by_token(taught, len(japanese)),
            terms=given.terms,
        )
        return Problem(
            given=given,
            options=options,
            analysis=analysis,
            contexts=reading.contexts,
            fuzzy_ngrams=examples.fuzzy_ngrams,
            matches=matches,
            similarity=examples.similarity,
            case=loaded.capitals.case_of(tree.text),
        )
