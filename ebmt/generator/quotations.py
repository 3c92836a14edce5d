"""Decoding a quotation of several sentences, each as the sentence that it is.

The plan, the fuzzy matches and the features of a sentence's start and end all assume one sentence.
So the quoted ones are decoded first, and their derivations become the only way to cover them.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from alignment.examples import columns as c
from alignment.examples.records import Origin
from alignment.examples.vocabulary import Vocabulary
from alignment.trees.quotations import is_reported
from alignment.trees.spacing import JOIN
from ebmt.generator.decoding import Problem
from ebmt.generator.options.packing import IN_ORDER, Options, place, placed_options
from ebmt.generator.output.derivation import Derivation


def with_quotation(
    problem: Problem, start: int, sentences: Sequence[Derivation], vocabulary: Vocabulary
) -> Problem:
    """The problem with the tokens from `start` translated by these derivations, in order."""
    parts, joins, matches, end = [], [], list(problem.matches), start
    for derivation in sentences:
        first, end = end, end + len(derivation.tree.tokens)
        options = _moved(derivation, first, len(matches))
        keeps_stop = not is_reported(problem.given.tree, end - 1)
        parts.append(_ended(options, derivation, vocabulary, keeps_stop=keeps_stop))
        matches += derivation.matches
        if first > start:
            joins.append((place(start, end, (start, first), (first, end)), IN_ORDER))
    japanese = problem.analysis.japanese.copy()
    japanese[start:end, c.FLAGS] &= ~c.CHAIN_VERB  # Their own search has seen to the chains.
    return replace(
        problem,
        options=Options.joined(
            [_around(problem.options, start, end), *parts, placed_options(joins)]
        ),
        analysis=problem.analysis._replace(japanese=japanese),
        matches=matches,
    )


def _around(options: Options, start: int, end: int) -> Options:
    """The options that stay outside the tokens [start, end), or have them all in one slot."""
    i, j, a, b, x, y = options.places.T
    kept = (j <= start) | (end <= i) | ((a <= start) & (end <= b)) | ((x <= start) & (end <= y))
    words = options.words[kept.repeat(options.examples["length"])]
    return Options(options.places[kept], options.examples[kept], words)


def _moved(derivation: Derivation, token: int, match: int) -> Options:
    """A derivation's options, for a problem in which its first token and CAP match are these."""
    places, examples, words = map(np.copy, derivation.options)
    for pointer in ("first", "last"):
        examples[pointer][examples["origin"] == Origin.CAP] += match
    return Options(places + token, examples, words)


def _ended(
    options: Options, derivation: Derivation, vocabulary: Vocabulary, *, keeps_stop: bool
) -> Options:
    """The options with the derivation's last mark. Reported speech leaves its stop to the frame."""
    ending, (places, examples, words) = derivation.texts[-1:], options
    if ending == [JOIN + "?"]:  # Its option may have had a full stop.
        words["id"][derivation.path.positions[-1]] = vocabulary.id(JOIN + "?", ".")
    elif ending == [JOIN + "."] and not keeps_stop:
        position, owner = derivation.path.positions[-1], derivation.path.owners[-1]
        end = examples["length"][: owner + 1].sum()
        if position == end - 1:
            examples["length"][owner] -= 1
            heads = words["head"][position - examples["length"][owner] : position]
            heads[heads == len(heads)] = max(0, len(heads) - 1)
            words = np.delete(words, position)
    return Options(places, examples, words)
