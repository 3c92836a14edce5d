"""Offers as edges of the chart: tied to the input's tokens, checked, and measured."""

from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.examples.patterns import token_at, token_count
from alignment.examples.records import LEANS, MOST_PATTERN_TOKENS, SLOT_LINK, Origin
from alignment.examples.vocabulary import NEGATIVE, OPENS_QUESTION, SLOT_2, STEM
from alignment.kernels import inlined, kernel, leaf, wide
from ebmt.clauses.agreement import ASKING, MARK_VALUES, ONCE, Expectations, bit
from ebmt.generator.features import FEATURES
from ebmt.generator.features import Feature as F
from ebmt.generator.offers import Offers
from ebmt.generator.repeats import count_repeats
from ebmt.models import context

FORBIDDEN = -1000.0  # As the log probability of an order: no edge may choose it.


class Analysis(NamedTuple):
    """What is known of one input before the search."""

    japanese: np.ndarray
    near: np.ndarray  # See `context.neighbours`.
    order: np.ndarray  # See `structure.predict`.
    silence: np.ndarray
    reserved: np.ndarray  # Shape: (tokens,). Whether the glossary decides the token.
    topics: np.ndarray  # See `documents.Input`.
    terms: np.ndarray


class Lexicon(NamedTuple):
    """What the kernels know of the base."""

    table: np.ndarray  # `Vocabulary.table`.
    known: int
    removed: np.ndarray  # Whether each sentence id, below its length, was removed.


class Edges(NamedTuple):
    places: np.ndarray  # Shape: (edges, 6).
    starts: np.ndarray  # Shape: (edges + 1,), into `words` and `links`.
    words: np.ndarray
    links: np.ndarray  # The input token behind each word.
    opens: np.ndarray  # Whether each word, if first, makes the sentence start as a question does.
    features: np.ndarray  # Shape: (edges, FEATURES).
    allowed: np.ndarray  # Shape: (edges,).
    bits: np.ndarray  # Shape: (edges,). What its marks show: see `agreement.bit`.
    expected: Expectations


@kernel
def make_edges(
    offers: Offers, analysis: Analysis, lexicon: Lexicon, expected: Expectations
) -> Edges:
    size, length = len(offers.places), len(offers.words)
    edges = Edges(
        offers.places,
        np.zeros(size + 1, np.int64),
        np.empty(length, np.int32),
        np.empty(length, np.int32),
        np.zeros(length, np.bool_),
        np.zeros((size, FEATURES), np.float32),
        np.empty(size, np.bool_),
        np.zeros(size, np.int64),
        expected,
    )
    _fill(offers, analysis, lexicon, edges, np.empty((MOST_PATTERN_TOKENS + 2, 3), np.int64))
    return edges


@leaf
def _fill(
    offers: Offers, analysis: Analysis, lexicon: Lexicon, edges: Edges, scratch: np.ndarray
) -> None:
    for edge in range(len(edges.places)):
        place, example, out = edges.places[edge], offers.examples[edge], edges.features[edge]
        start = edges.starts[edge]
        end = edges.starts[edge + 1] = start + example.length
        edges.allowed[edge] = _is_allowed(place, example, analysis, lexicon.removed)
        negative = 0
        for at in range(start, end):
            word = offers.words[at]
            edges.words[at] = word.id
            edges.links[at] = _linked_token(place, word.link & ~LEANS, analysis.near)
            if word.id > SLOT_2:
                negative += lexicon.table[word.id, NEGATIVE]
                out[F.WORDS.value] += 1
                out[F.UNSEEN_WORDS.value] += word.id >= lexicon.known
                out[F.LEANING.value] += word.link >= LEANS
                is_term = lexicon.table[word.id, STEM] == analysis.terms[edges.links[at]]
                out[F.CONSISTENCY.value] += is_term
            if word.mark:
                edges.opens[at] = ASKING[word.mark] and lexicon.table[word.id, OPENS_QUESTION]
                clause = edges.expected.clause_of[edges.links[at]]
                edges.bits[edge] = _agree(word.mark, clause, edges.expected, edges.bits[edge], out)
        negations = _measure_tokens(place, example, analysis, out)
        out[F.LOST_NEGATION.value] = negations % 2 == 1 and not negative
        out[F.ADDED_NEGATION.value] = negative and not negations
        out[F.ORDER.value] = _order(place, offers.words[start:end], analysis.order, scratch)
        edges.allowed[edge] &= out[F.ORDER.value] > FORBIDDEN / 2
        out[F.EXAMPLE.value + example.origin] = 1
        swapped = _is_swapped(edges.words[start:end])
        if example.origin <= Origin.ADDED:
            _measure_example(place, example, analysis.japanese, out)
            out[F.TOPICAL.value] *= _is_topical(example, analysis.topics)
            out[F.SWAPPED_SLOTS.value] = swapped
        elif example.origin == Origin.JOIN:
            out[F.SWAPPED_JOIN.value] = swapped
        elif example.origin == Origin.CAP:
            out[F.CAP_RELIABILITY.value] = -0.1 * example.forward
            out[F.CAP_COUNT.value] = 0.1 * example.count
        elif example.origin == Origin.FRAME:
            out[F.FRAME_VERB.value] = -0.1 * example.forward
            out[F.FRAME_TOKENS.value] = token_count(place)
        else:
            out[F.SENSE_RANK.value] = -0.1 * example.forward
            out[F.LOOKED_UP_TOKENS.value] = token_count(place) - 1
            out[F.GRAMMAR_DROP.value] = example.length == 0


@inlined
def _is_allowed(
    place: np.ndarray, example: np.void, analysis: Analysis, removed: np.ndarray
) -> bool:
    is_example = example["origin"] <= Origin.ADDED
    allowed = True
    if is_example and max(example["first"], example["last"]) < len(removed):
        allowed = not (removed[example["first"]] and removed[example["last"]])
    said = ~wide(example["unsaid"]) & ((1 << token_count(place)) - 1)
    for ordinal in range(token_count(place)):
        token = token_at(place, ordinal)
        if analysis.reserved[token] and example["origin"] != Origin.GLOSSARY:
            allowed = False
        # Only a CAP may leave the verb of a chain unsaid. For a noun, its する may say it.
        is_chain_verb = analysis.japanese[token, c.FLAGS] & c.CHAIN_VERB
        if is_example and is_chain_verb and not said >> ordinal & 1:
            is_noun = analysis.japanese[token, c.CATEGORY] == c.NOUN
            allowed = allowed and is_noun and said >> ordinal & 2 != 0
        if example["unlinked"] >> ordinal & 1:  # Nor may quoted speech lose its marks.
            for inner in range(token + 1, analysis.japanese[token, c.PARTNER]):
                allowed = allowed and not analysis.japanese[inner, c.FLAGS] & c.ENDS_SENTENCE
    return allowed


@inlined
def _agree(mark: int, clause: int, expected: Expectations, bits: int, out: np.ndarray) -> int:
    """Score one marked word, and return the edge's bits with the word's own added."""
    for scored in range(MARK_VALUES.shape[1]):
        if MARK_VALUES[mark, scored] >= 0:
            out[F.TENSE.value + scored] += expected.odds[clause, MARK_VALUES[mark, scored]]
            if scored < ONCE:
                place = bit(clause, scored)
                count_repeats(expected.gains, bits & 1 << place, out)
                bits = bits | 1 << place
    return bits


@inlined
def _is_topical(example: np.void, topics: np.ndarray) -> bool:
    found = False
    for row in range(len(topics)):
        first, last = topics[row, 0], topics[row, 1]
        found = found or first <= example["first"] <= last or first <= example["last"] <= last
    return found


@inlined
def _linked_token(place: np.ndarray, link: int, near: np.ndarray) -> int:
    if link < SLOT_LINK:
        return token_at(place, link)
    start, end = place[2 + 2 * (link - SLOT_LINK)], place[3 + 2 * (link - SLOT_LINK)]
    head = near[end - 1, context.HEAD]
    return head if start <= head < end else end - 1


@inlined
def _is_swapped(words: np.ndarray) -> bool:
    first = -1
    for word in words:
        first = word if first < 0 and word <= SLOT_2 else first
    return first == SLOT_2


@inlined
def _measure_tokens(
    place: np.ndarray, example: np.void, analysis: Analysis, out: np.ndarray
) -> int:
    """Returns how many of the tokens negate."""
    negations = 0
    for ordinal in range(token_count(place)):
        token, silent = token_at(place, ordinal), example["unlinked"] >> ordinal & 1
        flags = analysis.japanese[token, c.FLAGS]
        negations += flags & c.NEGATION != 0
        if example["origin"] == Origin.FRAME:  # It speaks for the tokens as a whole.
            out[F.SILENCE.value] += max(analysis.silence[token, 0], analysis.silence[token, 1])
        else:
            out[F.SILENCE.value] += analysis.silence[token, silent]
        out[F.LOST_BRACKETS.value] += silent and analysis.japanese[token, c.PARTNER] > token
        out[F.TOPICAL.value] += example["origin"] <= Origin.ADDED and flags & c.CONTENT != 0
        is_weak = example["unsaid"] >> ordinal & 1
        out[F.UNSAID.value] += (
            is_weak and example["origin"] != Origin.CAP and flags & c.WEIGHTY != 0
        )
        out[F.DROPPED.value] += silent and flags & c.CONTENT != 0
    return negations


@inlined
def _measure_example(
    place: np.ndarray, example: np.void, japanese: np.ndarray, out: np.ndarray
) -> None:
    tokens, similarity = token_count(place), example["similarity"] / 100
    slots = (place[2] < place[3]) + (place[4] < place[5])
    out[F.FORWARD.value] = -0.1 * example["forward"]
    out[F.BACKWARD.value] = -0.1 * example["backward"]
    out[F.LEXICAL_FORWARD.value] = -0.1 * example["lexical_forward"]
    out[F.LEXICAL_BACKWARD.value] = -0.1 * example["lexical_backward"]
    out[F.COUNT.value] = 0.1 * example["count"]
    out[F.SINGLETON.value] = example["count"] == 0
    out[F.RARE_PATTERN.value] = example["total"] < 3
    out[F.INSERTED.value] = example["inserted"]
    out[F.ONE_SLOT.value], out[F.TWO_SLOTS.value] = slots == 1, slots == 2
    for slot in range(slots):
        category = japanese[place[3 + 2 * slot] - 1, c.CATEGORY]
        out[F.SLOT_MISMATCH.value] += example["categories"][slot] & category == 0
    out[F.SUPPORTED.value] = similarity > 0
    out[F.SIMILARITY.value] = similarity * tokens
    out[F.CLOSENESS.value] = max(0.0, 2 * similarity - 1) * tokens
    out[F.LEARNED.value] = (tokens + out[F.WORDS.value]) * (example["origin"] == Origin.ADDED)


@inlined
def _order(place: np.ndarray, words: np.ndarray, sums: np.ndarray, parts: np.ndarray) -> float:
    """Score the order of every two parts, a part being a slot or a token with a word of its own."""
    count, seen, total = 0, 0, 0.0
    for at in range(len(words) - 1, -1, -1):
        link = wide(words[at]["link"])
        if words[at]["id"] <= SLOT_2:
            start, end = place[2 + 2 * words[at]["id"]], place[3 + 2 * words[at]["id"]]
        elif link < SLOT_LINK and not seen >> link & 1:
            seen |= 1 << link
            start = token_at(place, link)
            end = start + 1
        else:
            continue
        for later in range(count):
            a, b, x, y, side = start, end, parts[later, 0], parts[later, 1], 0
            if a > x:
                a, b, x, y, side = x, y, a, b, 1
            total += sums[b, y, side] - sums[a, y, side] - sums[b, x, side] + sums[a, x, side]
        parts[count, 0], parts[count, 1] = start, end
        count += 1
    return total
