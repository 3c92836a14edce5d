"""Whether an option's English states the same facts as its Japanese.

Each construction lies whole in one option, so a translation is faithful if all its options are.
An unfaithful option costs more than any other features can repay.
"""

import numpy as np

from alignment.examples import columns as c
from alignment.examples.patterns import token_at, token_count
from alignment.examples.records import Origin, is_example
from alignment.examples.vocabulary import LEADS, OPENS_PAIR, SAYS, SHOWS, SLOT_2, STEM
from alignment.support.kernels import inlined, kernel, leaf, wide
from alignment.trees.constructions import constructions
from alignment.trees.facts import Fact, facts_named
from alignment.trees.tree import Tree
from ebmt.generator.features.analysis import Lexicon

# What each token states. A construction's needs are on its first token.
STATED = np.dtype(
    [
        ("negates", "i4"),
        ("needs", "i4", (2,)),  # See `constructions.Entry`.
        ("allows", "i4"),
        ("host", "i4"),  # Where the subtree that it attaches to starts.
        ("end", "i4"),
    ]
)
_NOT = Fact.NOT.value
# English needs these where Japanese has no word for them, unless Japanese has one elsewhere.
_FREE_UNLESS_STATED = facts_named("from than")
# Repeated evidence: a short example seen three times, as a third or more of its pattern's uses.
_LEAST_COUNT, _MOST_COST, _MOST_TOKENS = 11, 11, 4


def stated_facts(tree: Tree) -> np.ndarray:
    """An array of STATED."""
    stated, owners, free = np.zeros(len(tree.tokens), STATED), tree.owners(), _FREE_UNLESS_STATED
    for start, end, entry in constructions(tree.tokens):
        needs = (*entry.needs, 0, 0)[:2]
        stated[start] = entry.negates, needs, entry.allows, tree.subtree_start(owners[start]), end
        free &= ~needs[0]
    stated["allows"] |= free
    return stated


@kernel
def allow_lexical_facts(
    stated: np.ndarray,
    places: np.ndarray,
    examples: np.ndarray,
    words: np.ndarray,
    japanese: np.ndarray,
    table: np.ndarray,
) -> None:
    """Let a content word have the facts of its attested English, as 嫌い has "do not like"."""
    at = 0
    for number, example in enumerate(examples):
        token = places[number, 0]
        if places[number, 1] == token + 1 and _is_attested(places[number], example, japanese):
            for word in words[at : at + example.length]:
                stated[token].allows |= table[word.id, SAYS] & _may_hold(japanese, token)
        at += example.length


@inlined
def _may_hold(japanese: np.ndarray, token: int) -> int:
    """An adverb such as 決して only agrees with the negation of its verb."""
    return -1 if japanese[token, c.FLAGS] & c.WEIGHTY else ~_NOT


@inlined
def _is_attested(place: np.ndarray, example: np.void, japanese: np.ndarray) -> bool:
    """Whether the dictionary or repeated evidence bears out the English for some content word."""
    if place[2] < place[3] or not japanese[place[0], c.FLAGS] & c.CONTENT:
        return False
    if not is_example(example["origin"]):
        return example["origin"] == Origin.DICTIONARY or example["origin"] == Origin.GLOSSARY
    is_repeated = example["count"] >= _LEAST_COUNT and example["forward"] <= _MOST_COST
    return is_repeated and place[1] - place[0] <= _MOST_TOKENS


@leaf
def count_faults(
    place: np.ndarray,
    example: np.void,
    words: np.ndarray,
    stated: np.ndarray,
    japanese: np.ndarray,
    lexicon: Lexicon,
) -> int:
    """How many facts an option loses or adds. `words` are its EDGE_WORDs."""
    negations = may_negate = allows = faults = 0
    is_attested = _is_attested(place, example, japanese)
    # An attested idiom may hold a construction. One token alone is no idiom: 飲める is not "drink".
    is_idiom = is_attested and (token_count(place) > 1 or example["origin"] == Origin.GLOSSARY)
    for ordinal in range(token_count(place)):
        token = token_at(place, ordinal)
        own = stated[token]
        allows, may_negate = allows | own.allows, may_negate + (own.allows & _NOT)
        is_excused = is_idiom and not example["unlinked"] >> ordinal & 1
        negations += own.negates * (not is_excused)
        for needed in own.needs:
            if needed and not is_excused:
                faults += not _shows(needed, token, words, stated, lexicon)
    shown = said = at = 0
    while at < len(words):
        shows, says, _, at = _facts_at(words, at, lexicon)
        shown, said = shown + (shows & _NOT), said + (says & _NOT)
        faults += not is_attested and says & ~_NOT != 0 and says & ~_NOT & allows == 0
    if is_idiom and not negations:
        may_negate += 1
    return faults + (shown < negations) + (said > may_negate)


@leaf
def _shows(
    needed: int, token: int, words: np.ndarray, stated: np.ndarray, lexicon: Lexicon
) -> bool:
    """Whether some word shows a fact of the construction at `token`, in the right place."""
    at = 0
    while at < len(words):
        shows, _, leads, at = _facts_at(words, at, lexicon)
        if shows & ~leads & needed:
            return True
        for following in words[at:] if leads & needed else words[:0]:
            is_placed = following.id <= SLOT_2 or not following.unaligned
            if is_placed and not token <= following.token < stated[token].end:
                if stated[token].host <= following.token < token:
                    return True
                break
    return False


@inlined
def _facts_at(words: np.ndarray, at: int, lexicon: Lexicon) -> tuple[int, int, int, int]:
    """The `WordFacts` of the word or pair that starts here, and where the next one starts."""
    row, pairs = lexicon.table[words[at].id], lexicon.pairs
    if row[OPENS_PAIR] and at + 1 < len(words):
        second = lexicon.table[words[at + 1].id, STEM]
        for n in range(len(pairs)):
            if pairs[n, 0] == row[STEM] and pairs[n, 1] == second:
                return wide(pairs[n, 2]), wide(pairs[n, 3]), wide(pairs[n, 4]), at + 2
    return wide(row[SHOWS]), wide(row[SAYS]), wide(row[LEADS]), at + 1
