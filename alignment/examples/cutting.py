"""Rule extraction: cutting an aligned pair into instances, each a pattern with its English."""

import numpy as np

from alignment.examples import columns as c
from alignment.examples.patterns import token_at, token_count
from alignment.examples.records import SLOT_LINK, UNALIGNED
from alignment.examples.spans import well_formed
from alignment.support.hashing import mix
from alignment.support.kernels import inlined, kernel, leaf, wide

# A pattern at one place in a pair.
OCCURRENCE = np.dtype(
    [
        ("key", "<i8"),
        ("sentence", "<i4"),  # Which pair of the bitext.
        ("place", "u1", (6,)),
        ("image", "u1", (6,)),  # The English that the place's three spans are linked to.
    ]
)
INSTANCE = np.dtype(
    [
        ("key", "<i8"),
        ("english", "<i8"),  # A hash of its English.
        ("sentence", "<i4"),
        ("variants", "u1"),  # How many instances share this occurrence of the pattern.
        ("place", "u1", (6,)),
        ("target", "u1", (6,)),  # The image, with the unlinked words that it takes in.
    ]
)
# How many unlinked words an example may take in on each side.
_TAKEN_LEFT, _TAKEN_RIGHT = 3, 2
MOST_VARIANTS = 2 * (_TAKEN_LEFT + 1) * (_TAKEN_RIGHT + 1)
# An example's English has at most this many words more than twice its tokens.
_MOST_EXTRA_WORDS = 8


@kernel
def consistent_spans(japanese: np.ndarray, english: np.ndarray) -> np.ndarray:
    """The English [start, end) of each span consistent with the alignment; [0, 0) for others.

    Shape: (tokens + 1, tokens + 1, 2).
    """
    size = len(japanese)
    images = np.zeros((size + 1, size + 1, 2), np.uint8)
    if max(size, len(english)) > c.LONGEST:
        return images
    valid = well_formed(japanese)
    for i in range(size):
        low, high = len(english), -1
        for j in range(i + 1, size + 1):
            if japanese[j - 1, c.LOW] >= 0:
                low, high = min(low, japanese[j - 1, c.LOW]), max(high, japanese[j - 1, c.HIGH])
            if not valid[i, j] or high < 0:
                continue
            for word in range(low, high + 1):
                if 0 <= english[word, c.LOW] < i or english[word, c.HIGH] >= j:
                    break
            else:
                images[i, j, 0], images[i, j, 1] = low, high + 1
    return images


@leaf
def cut(japanese: np.ndarray, english: np.ndarray, occurrence: np.void, out: np.ndarray) -> int:
    """Write the instances of one occurrence, and return their number.

    They differ in the unlinked words that they take in, at their edges or into their slots.
    """
    place, image = occurrence["place"], occurrence["image"]
    tokens, linked = token_count(place), False
    for ordinal in range(tokens):
        token = token_at(place, ordinal)
        if japanese[token, c.LOW] >= 0:
            linked = True
        elif japanese[token, c.FLAGS] & c.LITERAL:
            return 0
    # With nothing linked, only particles around slots make an example: X1 は X2 → X1 X2.
    if not linked and _has_content(japanese, place):
        return 0
    count, target = 0, out[MOST_VARIANTS].target  # The last element is scratch.
    low, high = wide(image[0]), wide(image[1])
    for start in range(low, _free_run(english, low, -1, _TAKEN_LEFT) - 1, -1):
        for end in range(high, _free_run(english, high, 1, _TAKEN_RIGHT) + 1):
            target[0], target[1] = start, end
            for greedy in range(2):
                if not _set_slots(english, image, place, target, greedy == 1):
                    continue
                signature = _signature(english, place, target, 2 * tokens + _MOST_EXTRA_WORDS)
                if signature:
                    out[count].english = signature
                    for column in range(6):
                        out[count].place[column] = place[column]
                        out[count].target[column] = target[column]
                    count += 1
    for instance in range(count):
        out[instance].key, out[instance].sentence = occurrence["key"], occurrence["sentence"]
        out[instance].variants = count
    return count


@leaf
def _has_content(japanese: np.ndarray, place: np.ndarray) -> bool:
    content = 0
    for ordinal in range(token_count(place)):
        content += japanese[token_at(place, ordinal), c.FLAGS] & c.CONTENT
    return content > 1


@leaf
def _free_run(english: np.ndarray, edge: int, step: int, most: int) -> int:
    """How far an edge can move over unlinked words."""
    for _ in range(most):
        word = edge - 1 if step < 0 else edge
        if not 0 <= word < len(english) or english[word, c.LOW] >= 0:
            break
        edge += step
    return edge


@leaf
def _set_slots(
    english: np.ndarray, image: np.ndarray, place: np.ndarray, target: np.ndarray, greedy: bool
) -> bool:
    """Set the slots' English spans. Returns False if `greedy` changes nothing.

    Greedy slots take in the unlinked words before them that depend on them: "bought [a book]".
    """
    changed = False
    for slot in (2, 4):
        start, end = wide(target[1]), wide(target[1])
        if place[slot] < place[slot + 1]:
            start, end = wide(image[slot]), wide(image[slot + 1])
            while greedy and start > target[0] and english[start - 1, c.LOW] < 0:
                if not start <= english[start - 1, c.HEAD] < end:
                    break
                start, changed = start - 1, True
        target[slot], target[slot + 1] = start, end
    return changed or not greedy


@inlined
def _slot_of(spans: np.ndarray, position: int) -> int:
    """0 or 1 if the position is in that slot of a place or target, else -1."""
    if spans[2] <= position < spans[3]:
        return 0
    return 1 if spans[4] <= position < spans[5] else -1


@inlined
def _next_symbol(target: np.ndarray, position: int) -> int:
    slot = _slot_of(target, position)
    return position + 1 if slot < 0 else wide(target[3 + 2 * slot])


@leaf
def _signature(english: np.ndarray, place: np.ndarray, target: np.ndarray, most: int) -> int:
    """A hash of an instance's English, or 0 if it is too long or could do harm elsewhere."""
    signature, length, position = 1, 0, wide(target[0])
    while position < target[1]:
        slot = _slot_of(target, position)
        if slot < 0:
            flags, partner = english[position, c.FLAGS], english[position, c.PARTNER]
            parted = not target[0] <= partner < target[1] or _slot_of(target, partner) >= 0
            if flags & c.STRAY or (partner >= 0 and parted):
                return 0
            # A gloss stays with the word that it explains, so that no other word can get it.
            is_loose = position == target[0] or _slot_of(target, position - 1) >= 0
            if flags & c.GLOSS and is_loose:
                return 0
            if flags & c.LITERAL:
                signature = mix(signature, _link_code(english, place, position))
            signature = mix(signature, english[position, c.FRAME_TAG])
        signature = mix(signature, english[position, c.WORD] if slot < 0 else slot)
        length, position = length + 1, _next_symbol(target, position)
    return signature if length <= most else 0


@leaf
def _link_code(english: np.ndarray, place: np.ndarray, position: int) -> int:
    link = min(max(english[position, c.LINK], wide(place[0])), wide(place[1]) - 1)
    code = UNALIGNED * (english[position, c.LOW] < 0)
    if _slot_of(place, link) >= 0:
        return code + SLOT_LINK + _slot_of(place, link)
    for ordinal in range(token_count(place)):
        code += token_at(place, ordinal) < link
    return code


@leaf
def lexical_costs(japanese: np.ndarray, english: np.ndarray, instance: np.void) -> tuple[int, int]:
    """An instance's lexical costs: of English given Japanese, and of Japanese given English."""
    forward = backward = 0
    for position in range(instance["target"][0], instance["target"][1]):
        if _slot_of(instance["target"], position) < 0:
            forward += english[position, c.COST]
    for ordinal in range(token_count(instance["place"])):
        backward += japanese[token_at(instance["place"], ordinal), c.COST]
    return forward, backward


@leaf
def describe(
    japanese: np.ndarray, english: np.ndarray, instance: np.void, example: np.void, out: np.ndarray
) -> None:
    """Write an instance's words to `out`, and set the fields of `example` that need no counts."""
    place, target = instance["place"], instance["target"]
    forward, backward = lexical_costs(japanese, english, instance)
    example["lexical_forward"], example["lexical_backward"] = min(forward, 255), min(backward, 255)
    for ordinal in range(token_count(place)):
        token = token_at(place, ordinal)
        example["unlinked"] |= (japanese[token, c.LOW] < 0) << ordinal
        example["unsaid"] |= (japanese[token, c.FLAGS] & c.SAID == 0) << ordinal
    length, position = 0, wide(target[0])
    while position < target[1]:
        slot, end = _slot_of(target, position), _next_symbol(target, position)
        if slot < 0:
            out[length].id = english[position, c.WORD]
            out[length].link = _link_code(english, place, position)
            out[length].frame_tag = english[position, c.FRAME_TAG]
            unlinked = english[position, c.LOW] < 0
            example["inserted"] += unlinked and english[position, c.FLAGS] & c.CONTENT != 0
        else:
            out[length].id, out[length].link, out[length].frame_tag = slot, SLOT_LINK + slot, 0
        out[length].head = _head_symbol(english, target, position, end)
        length, position = length + 1, end
    example["length"] = length


@leaf
def _head_symbol(english: np.ndarray, target: np.ndarray, start: int, end: int) -> int:
    """The number of the symbol that words [start, end) depend on, or their own."""
    head = start
    while start <= head < end:
        head = english[head, c.HEAD]
    if not target[0] <= head < target[1]:
        head = start
    symbol, position = 0, _next_symbol(target, wide(target[0]))
    while position <= head:
        symbol, position = symbol + 1, _next_symbol(target, position)
    return symbol
