"""Rule features: those of one translation option at one place, added to the vector `out`."""

import numpy as np

from alignment.examples import columns as c
from alignment.examples.patterns import token_at, token_count
from alignment.examples.records import SLOT_LINK, Origin, is_example
from alignment.examples.vocabulary import SLOT_2
from alignment.support.kernels import folded, wide
from ebmt.generator.features.analysis import Analysis
from ebmt.generator.features.names import OF_DECISION, OF_ORIGIN
from ebmt.generator.features.names import Feature as F
from ebmt.generator.features.repeats import count_repeats
from ebmt.models.clauses.agreement import ONCE, TAG_VALUES, Expectations, bit


@folded
def add_frame_tag(
    frame_tag: int, clause: int, expected: Expectations, bits: int, out: np.ndarray
) -> int:
    """Score a word's frame tag against the plan, and return the edge's bits with the tag's set."""
    for scored in range(TAG_VALUES.shape[1]):
        if TAG_VALUES[frame_tag, scored] >= 0:
            out[OF_DECISION[scored]] += expected.odds[clause, TAG_VALUES[frame_tag, scored]]
            if scored < ONCE:
                place = bit(clause, scored)
                count_repeats(expected.gains, bits & 1 << place, out)
                bits = bits | 1 << place
    return bits


@folded
def add_stem(stem: int, token: int, analysis: Analysis, out: np.ndarray) -> int:
    """Score a word that is linked to a token. Returns 1 if it is the user's wording, or else 0."""
    taught, wording = analysis.taught[token], analysis.wording[token]
    out[F.TAUGHT.value] += taught.strength * (stem == taught.stem)
    agrees = stem == taught.stem
    for column in range(len(wording.stems)):
        agrees |= stem == wording.stems[column]
    return wide(agrees)


@folded
def add_tokens(
    place: np.ndarray, example: np.void, agreed: int, analysis: Analysis, out: np.ndarray
) -> None:
    """Add the features of an option's tokens. `agreed` has a bit for each in the user's wording."""
    unaligned = analysis.structure.unaligned
    for ordinal in range(token_count(place)):
        token, unlinked = token_at(place, ordinal), example["unlinked"] >> ordinal & 1
        flags = analysis.japanese[token, c.FLAGS]
        if example["origin"] == Origin.FRAME:  # It translates its tokens as a whole.
            out[F.UNALIGNED_MODEL.value] += max(unaligned[token, 0], unaligned[token, 1])
        else:
            out[F.UNALIGNED_MODEL.value] += unaligned[token, unlinked]
        out[F.LOST_BRACKETS.value] += unlinked and analysis.japanese[token, c.PARTNER] > token
        is_weak = example["unsaid"] >> ordinal & 1
        out[F.UNSAID.value] += (
            is_weak and example["origin"] != Origin.CAP and flags & c.WEIGHTY != 0
        )
        # A headword of several tokens need not be made of their English: 非同期 is "asynchronous".
        is_gloss = example["origin"] == Origin.DICTIONARY and token_count(place) == 1
        is_lent = is_gloss or example["origin"] == Origin.BACKGROUND
        is_term = flags & c.CONTENT != 0 and not flags & c.LITERAL
        if is_lent and is_term and not agreed >> ordinal & 1:
            out[F.OVERRULED.value] += analysis.wording[token].firmness
        out[F.DROPPED.value] += unlinked and flags & c.CONTENT != 0


@folded
def order_of(place: np.ndarray, words: np.ndarray, sums: np.ndarray, parts: np.ndarray) -> float:
    """The reordering score of an option: a sum over each two of its slots and aligned tokens."""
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


@folded
def add_origin(
    place: np.ndarray, example: np.void, words: np.ndarray, analysis: Analysis, out: np.ndarray
) -> None:
    origin, cost, swapped = example["origin"], -0.1 * example["forward"], _is_swapped(words)
    out[OF_ORIGIN[origin]] = 1
    if is_example(origin):
        _add_example(place, example, analysis.japanese, out)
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


@folded
def _add_example(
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
    out[F.LEARNED.value] = tokens * (example["origin"] == Origin.ADDED)


@folded
def _is_swapped(words: np.ndarray) -> bool:
    first = -1
    for word in words:
        first = word["id"] if first < 0 and word["id"] <= SLOT_2 else first
    return first == SLOT_2
