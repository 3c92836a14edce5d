"""Offers as edges of the chart: tied to the input's tokens, checked, and measured."""

from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.examples.patterns import token_at, token_count
from alignment.examples.records import LEANS, MOST_PATTERN_TOKENS, SLOT_LINK, Origin
from alignment.examples.vocabulary import NEGATIVE, OPENS_QUESTION, SLOT_2, STEM
from alignment.kernels import inlined, kernel, vectorised_leaf, wide
from ebmt.clauses.agreement import MARK_VALUES, ONCE, OPENINGS, Expectations, bit
from ebmt.generator.features import FEATURES
from ebmt.generator.features import Feature as F
from ebmt.generator.offers import Offers
from ebmt.generator.repeats import count_repeats
from ebmt.models import context
from ebmt.models.structure import Structure

FORBIDDEN = -1000.0  # As the log probability of an order: no edge may choose it.
NEVER = -1e9  # The score of an edge that is not allowed.
_MOST_PARTS = MOST_PATTERN_TOKENS + 2

EDGE = np.dtype(
    [
        ("score", "f4"),  # Of all but its words' fluency.
        ("start", "i4"),  # Into the words.
        ("end", "i4"),
        ("place", "i4", (6,)),
        ("bits", "i8"),  # What its marks show: see `agreement.bit`.
    ],
    align=True,
)
EDGE_WORD = np.dtype(
    [
        ("id", "i4"),
        ("token", "i2"),  # The input token behind it.
        ("leans", "?"),
        ("opening", "i1"),  # How the sentence opens if this is first: see `agreement.OPENINGS`.
    ],
    align=True,
)


class Analysis(NamedTuple):
    """What is known of one input before the search."""

    japanese: np.ndarray
    near: np.ndarray  # See `context.neighbours`.
    structure: Structure
    expected: Expectations
    reserved: np.ndarray  # Shape: (tokens,). Whether the glossary decides the token.
    topics: np.ndarray  # See `documents.Input`.
    terms: np.ndarray


class Lexicon(NamedTuple):
    """What the kernels know of the base."""

    table: np.ndarray  # `Vocabulary.table`.
    known: int
    removed: np.ndarray  # Whether each sentence id, below its length, was removed.


class Edges(NamedTuple):
    """In the order of the offers, and of their words."""

    rows: np.ndarray  # Of EDGE.
    words: np.ndarray  # Of EDGE_WORD.
    expected: Expectations


@kernel
def make_edges(offers: Offers, analysis: Analysis, lexicon: Lexicon, weights: np.ndarray) -> Edges:
    rows, words = np.empty(len(offers.places), EDGE), np.empty(len(offers.words), EDGE_WORD)
    edges = Edges(rows, words, analysis.expected)
    chosen, end = np.empty(len(edges.rows), np.int64), 0
    for number, edge in enumerate(edges.rows):
        edge.start, edge.end = end, end + offers.examples[number].length
        chosen[number], end = number, edge.end
        for column in range(6):
            edge.place[column] = offers.places[number, column]
    measure(offers, analysis, lexicon, weights, edges, chosen)
    return edges


@kernel
def measure(
    offers: Offers,
    analysis: Analysis,
    lexicon: Lexicon,
    weights: np.ndarray,
    edges: Edges,
    chosen: np.ndarray,
) -> np.ndarray:
    """Fill in the chosen edges, and return the sum of their features.

    No edge keeps its features: they are many, and only those of a few paths are ever wanted again.
    """
    features, parts = np.zeros((2, FEATURES), np.float32), np.empty((_MOST_PARTS, 2), np.int64)
    _fill(offers, analysis, lexicon, weights, edges, chosen, features[0], features[1], parts)
    return features[1]


@vectorised_leaf
def _fill(
    offers: Offers,
    analysis: Analysis,
    lexicon: Lexicon,
    weights: np.ndarray,
    edges: Edges,
    chosen: np.ndarray,
    out: np.ndarray,
    total: np.ndarray,
    parts: np.ndarray,
) -> None:
    expected = analysis.expected
    for number in chosen:
        edge, place, example = edges.rows[number], offers.places[number], offers.examples[number]
        negative = bits = 0
        for at in range(edge.start, edge.end):
            word, tied = offers.words[at], edges.words[at]
            tied.id, tied.token = word.id, _linked_token(place, word.link & ~LEANS, analysis.near)
            tied.leans = word.link >= SLOT_LINK
            tied.opening = OPENINGS[word.mark, lexicon.table[word.id, OPENS_QUESTION]]
            if word.id > SLOT_2:
                negative += lexicon.table[word.id, NEGATIVE]
                out[F.WORDS.value] += 1
                out[F.UNSEEN_WORDS.value] += word.id >= lexicon.known
                out[F.LEANING.value] += word.link >= LEANS
                is_term = lexicon.table[word.id, STEM] == analysis.terms[tied.token]
                out[F.CONSISTENCY.value] += is_term
            if word.mark:
                bits = _agree(word.mark, expected.clause_of[tied.token], expected, bits, out)
        negations = _measure_tokens(place, example, analysis, out)
        out[F.LOST_NEGATION.value] = negations % 2 == 1 and not negative
        out[F.SILENT_NEGATION.value] *= out[F.LOST_NEGATION.value]
        out[F.ADDED_NEGATION.value] = negative and not negations
        words = offers.words[edge.start : edge.end]
        out[F.ORDER.value] = _order(place, words, analysis.structure.order, parts)
        _measure_origin(place, example, _is_swapped(words), analysis, out)
        is_allowed = out[F.ORDER.value] > FORBIDDEN / 2
        is_allowed = is_allowed and _is_allowed(place, example, analysis, lexicon.removed)
        score = np.float32(0)
        for feature in range(FEATURES):
            score += out[feature] * weights[feature]
            total[feature], out[feature] = total[feature] + out[feature], 0
        edge.score, edge.bits = score if is_allowed else NEVER, bits


@inlined
def _measure_origin(
    place: np.ndarray, example: np.void, swapped: bool, analysis: Analysis, out: np.ndarray
) -> None:
    origin, cost = example["origin"], -0.1 * example["forward"]
    out[F.EXAMPLE.value + origin] = 1
    if origin <= Origin.ADDED:
        _measure_example(place, example, analysis.japanese, out)
        out[F.TOPICAL.value] *= _is_topical(example, analysis.topics)
        out[F.SWAPPED_SLOTS.value] = swapped
    elif origin == Origin.JOIN:
        out[F.SWAPPED_JOIN.value] = swapped
    elif origin == Origin.CAP:
        out[F.CAP_RELIABILITY.value], out[F.CAP_COUNT.value] = cost, 0.1 * example["count"]
    elif origin == Origin.FRAME:
        out[F.FRAME_VERB.value], out[F.FRAME_TOKENS.value] = cost, token_count(place)
    else:
        out[F.SENSE_RANK.value], out[F.LOOKED_UP_TOKENS.value] = cost, token_count(place) - 1
        out[F.GRAMMAR_DROP.value] = example["length"] == 0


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
        first = word["id"] if first < 0 and word["id"] <= SLOT_2 else first
    return first == SLOT_2


@inlined
def _measure_tokens(
    place: np.ndarray, example: np.void, analysis: Analysis, out: np.ndarray
) -> int:
    """Returns how many of the tokens negate."""
    negations, silence = 0, analysis.structure.silence
    for ordinal in range(token_count(place)):
        token, silent = token_at(place, ordinal), example["unlinked"] >> ordinal & 1
        flags = analysis.japanese[token, c.FLAGS]
        negations += flags & c.NEGATION != 0
        out[F.SILENT_NEGATION.value] += silent and flags & c.NEGATION != 0
        if example["origin"] == Origin.FRAME:  # It speaks for the tokens as a whole.
            out[F.SILENCE.value] += max(silence[token, 0], silence[token, 1])
        else:
            out[F.SILENCE.value] += silence[token, silent]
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
