"""Building an item from a hyperedge and its slots' items, and scoring its stateful features."""

import numpy as np

from alignment.examples.vocabulary import SLOT_2, STOP
from alignment.support.hashing import mix
from alignment.support.kernels import folded, wide
from ebmt.generator.features.names import Feature as F
from ebmt.generator.features.repeats import repeat_score
from ebmt.generator.features.stateful import AT_START, NO_HISTORY, StatefulModels, after, word_score
from ebmt.generator.search.edges import Edges
from ebmt.models.clauses.agreement import opening_odds, verbless
from ebmt.models.ngram import HISTORY

# How much of the sentence a span covers. MOST lacks only final punctuation, so its opening counts.
PART, MOST, WHOLE = range(3)
_EMPTY = 1000.0  # The penalty for an empty translation.


@folded
def combine(
    edges: Edges,
    models: StatefulModels,
    memo: np.ndarray,
    number: int,
    items: np.ndarray,
    left: int,
    right: int,
    target: int,
    reach: int,
) -> None:
    """Build and score item `target` from an edge and its slots' items. -1 leaves a slot open."""
    edge, out, size = edges.rows[number], items[target], len(models.contexts)
    expected, weights = edges.expected, models.weights
    history = AT_START if reach == WHOLE else NO_HISTORY
    score, estimate = float(edge.score), 0.0
    length = state = 0
    bits, opening = edge.bits, 0
    for at in range(edge.start, edge.end):
        own = edges.words[at]
        is_slot = own.id <= SLOT_2
        if is_slot and left < 0:
            history = NO_HISTORY
            continue
        part = items[(right if own.id == SLOT_2 else left) if is_slot else target]
        if length == 0:
            opening = wide(part.opening if is_slot else own.opening)
        # A slot's first words are scored again, now that more is known of what precedes them.
        for k in range(min(part.length, HISTORY) if is_slot else 1):
            word = wide(part.first[k] if is_slot else own.id)
            token = wide(part.first_tokens[k] if is_slot else own.token)
            value = word_score(models, memo, word, token, history)
            if length < HISTORY:
                out.first[length], out.first_tokens[length] = word, token
                estimate, state = estimate + value, mix(state, word << 32 | token)
            score, length, history = score + value, length + 1, after(word, history)
        if is_slot:
            score += part.score - part.prefix_score
            score += repeat_score(expected.gains, bits & part.bits, weights)
            bits |= part.bits
            if part.length > HISTORY:
                last, length = part.last, length + 1
                history = wide(last[0]), wide(last[1]), wide(last[2]), wide(last[3])
    if reach == WHOLE:
        score += word_score(models, memo, wide(STOP), size - 1, history)
        score += verbless(expected, bits) * weights[F.VERBLESS.value]
        score -= _EMPTY * (length == 0)
    if reach != PART:
        question, verb = opening_odds(expected, opening, bits)
        value = question * weights[F.OPENING.value] + verb * weights[F.VERB_FIRST.value]
        score, estimate = score + value, estimate + value
    for k in range(HISTORY):
        out.last[k], state = history[k], mix(state, history[k])
    out.length = min(length, HISTORY + 1)
    out.score, out.prefix_score, out.bits, out.opening = score, estimate, bits, opening
    out.state = mix(mix(state, out.length << 8 | opening), bits)


@folded
def jumps_within(
    edges: Edges, jumps: np.ndarray, number: int, items: np.ndarray, left: int, right: int
) -> tuple[float, int, int]:
    """The score of the jumps inside an edge with these items, and its entry and exit tokens."""
    total, entry, exit = 0.0, -1, -1
    for at in range(edges.rows[number].start, edges.rows[number].end):
        word = edges.words[at]
        first = last = -1 if word.unaligned else wide(word.token)
        if word.id <= SLOT_2:
            part = items[right if word.id == SLOT_2 else left]
            first, last = wide(part.entry), wide(part.exit)
        if first >= 0:
            total += jumps[exit, first] if exit >= 0 else 0
            entry, exit = first if entry < 0 else entry, last
    return total, entry, exit
