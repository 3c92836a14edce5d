"""Whether an option's English states the same facts as its Japanese.

Each construction lies whole in one option, so a translation is faithful if all its options are.
An unfaithful option costs more than any other features can repay.
"""

from typing import Any

import numpy as np

from alignment.examples import columns as c
from alignment.examples.patterns import token_at, token_count
from alignment.examples.records import Origin, is_example
from alignment.examples.vocabulary import (
    END_OF_PAIRS,
    FIRST_PAIR,
    IS_CONTENT,
    LEADS,
    NAME_LIKENESS,
    SAYS,
    SHOWS,
    SLOT_2,
    STEM,
    stem_hash,
)
from alignment.meaning.english import IN_NAME
from alignment.meaning.glosses import glossed_facts
from alignment.support.kernels import folded, wide
from alignment.trees import tags
from alignment.trees.constructions import constructions
from alignment.trees.facts import Fact, facts_named
from alignment.trees.frames import DECISIONS
from alignment.trees.tree import Token, Tree
from ebmt.generator.features.analysis import Lexicon
from ebmt.models.clauses.splitting import WH_WORDS

# What each token states. A construction's needs are on its first token.
STATED = np.dtype(
    [
        ("negates", "i4"),
        ("needs", "i4", (2,)),  # See `constructions.Entry`.
        ("allows", "i4"),
        ("host", "i4"),  # Where the subtree that it attaches to starts.
        ("end", "i4"),
        ("in_idioms", "i4"),  # Whether an idiom that holds it may leave its facts unshown.
    ]
)
_NOTHING = 0, (0, 0), 0, 0, 0, True
_NOT, _REQUEST, _DONE = Fact.NOT.value, Fact.REQUEST.value, Fact.DONE.value
_NO = stem_hash("no")
_COMMAND = DECISIONS["opening"].index("command")  # An imperative verb shows a request.
# English needs these where Japanese has no word for them, unless Japanese has one elsewhere.
_FREE_UNLESS_STATED = facts_named("from than")
# Repeated evidence: a short example seen three times, as a third or more of its pattern's uses.
_LEAST_COUNT, _MOST_COST, _MOST_TOKENS = 11, 11, 4


def stated_facts(tree: Tree) -> np.ndarray:
    """An array of STATED."""
    rows, owners, free = list(map(_own_facts, tree.tokens)), tree.owners(), _FREE_UNLESS_STATED
    for start, end, entry in constructions(tree.tokens):
        needs, host = (*entry.needs, 0, 0)[:2], tree.subtree_start(owners[start])
        is_potential = tags.POTENTIAL in tree.tokens[start].form
        rows[start:end] = [_NOTHING] * (end - start)
        rows[start] = entry.negates, needs, entry.allows, host, end, not is_potential
        free &= ~needs[0]
    stated = np.array(rows, STATED)
    stated["allows"] |= free | _REQUEST * _may_ask(tree)
    return stated


def _may_ask(tree: Tree) -> bool:
    """Whether its English may have a question mark, which says a request."""
    return any(
        token.norm in WH_WORDS
        or token.norm in ("?", "か")
        or token.tag == tags.FINAL_PARTICLE
        or token.form.endswith(tags.VOLITIONAL)
        for token in tree.tokens
    )


def _own_facts(token: Token) -> tuple[Any, ...]:
    if token.function or token.kind:
        return _NOTHING
    negates, allows = glossed_facts(token.norm)
    if not tags.is_weighty(token):  # An adverb such as 決して only agrees with its verb's negation.
        negates, allows = False, allows & ~_NOT
    return negates, (0, 0), allows, 0, 0, True


@folded
def _is_attested(place: np.ndarray, example: np.void, japanese: np.ndarray) -> bool:
    """Whether the dictionary or repeated evidence bears out the English for some content word."""
    if place[2] < place[3] or not japanese[place[0], c.FLAGS] & c.CONTENT:
        return False
    if not is_example(example["origin"]):
        return example["origin"] == Origin.DICTIONARY or example["origin"] == Origin.GLOSSARY
    is_repeated = example["count"] >= _LEAST_COUNT and example["forward"] <= _MOST_COST
    return is_repeated and place[1] - place[0] <= _MOST_TOKENS


@folded
def count_faults(
    place: np.ndarray,
    example: np.void,
    words: np.ndarray,
    stated: np.ndarray,
    japanese: np.ndarray,
    lexicon: Lexicon,
) -> int:
    """How many facts an option loses or adds. `words` are its EDGE_WORDs."""
    negations = may_negate = allows = faults = has_content = 0
    is_attested, is_cut = _is_attested(place, example, japanese), is_example(example["origin"])
    for ordinal in range(token_count(place)):
        token = token_at(place, ordinal)
        own, is_linked = stated[token], not example["unlinked"] >> ordinal & 1
        allows, may_negate = allows | own.allows, may_negate + (own.allows & _NOT)
        has_content |= japanese[token, c.FLAGS] & c.CONTENT != 0 and not own.end
        is_idiom = is_attested and own.in_idioms and (token_count(place) > 1 or not is_cut)
        # Repetition is no evidence against a negation: 誰も来なかった is often "nobody came".
        if not (is_idiom and is_linked) or (is_cut and own.negates):
            negations += own.negates
            for needed in own.needs:
                faults += needed != 0 and not _shows(needed, token, words, stated, lexicon)
    shown = said = at = 0
    while at < len(words):
        shows, says, _, at = _facts_at(words, at, lexicon)
        if has_content:  # "unlock" can take in a negation only with a word of its own to render.
            shown += shows & _NOT
        elif not shows & _DONE:  # A participle such as "unpublished" brings a verb with it.
            shown += says & _NOT
        said += says & _NOT
        faults += not is_attested and says & ~_NOT != 0 and says & ~_NOT & allows == 0
    may_negate += is_attested and not is_cut and japanese[place[0], c.FLAGS] & c.WEIGHTY != 0
    return faults + (shown < negations) + (said > may_negate)


@folded
def content_faults(
    place: np.ndarray, example: np.void, words: np.ndarray, japanese: np.ndarray, table: np.ndarray
) -> int:
    """Whether an example seen once or twice drops a weighty word, or adds a content word.

    An unaligned word on each side is taken for a link that the aligner missed.
    """
    if not is_example(example["origin"]) or example["count"] >= _LEAST_COUNT:
        return 0
    dropped = unlinked = added = is_rendered = 0
    for ordinal in range(token_count(place)):
        flags = japanese[token_at(place, ordinal), c.FLAGS]
        if flags & c.STARTS_PHRASE:
            is_rendered = 0
        if not example["unlinked"] >> ordinal & 1:
            is_rendered |= flags & c.CONTENT
        else:  # One English word often renders a compound, and is linked to only its first part.
            dropped += flags & c.WEIGHTY != 0 and not is_rendered
            unlinked += flags & c.CONTENT
    for word in words:
        if word.unaligned:
            added += table[word.id, IS_CONTENT] and example["inserted"] > 0 and not unlinked
        else:
            added += table[word.id, IS_CONTENT] and _leans_on_slot(word.token, place, japanese)
    return (dropped > 0 and not example["inserted"]) or added > 0


@folded
def _leans_on_slot(token: int, place: np.ndarray, japanese: np.ndarray) -> bool:
    """Whether it is a pronoun whose phrase goes on in a slot, as with 以上 or 以外.

    A content word that is linked to such a pronoun renders what the slot took out.
    """
    after = token + 1
    return (
        (place[2] == after < place[3] or place[4] == after < place[5])
        and japanese[token, c.FLAGS] & c.PRONOUN != 0
        and not japanese[after, c.FLAGS] & c.STARTS_PHRASE
    )


@folded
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


@folded
def _facts_at(words: np.ndarray, at: int, lexicon: Lexicon) -> tuple[int, int, int, int]:
    """The `WordFacts` of the word or pair that starts here, and where the next one starts."""
    row, pairs = lexicon.table[words[at].id], lexicon.pairs
    if at + 1 < len(words):
        for n in range(row[FIRST_PAIR], row[END_OF_PAIRS]):
            if pairs[n, 0] == lexicon.table[words[at + 1].id, STEM]:
                return wide(pairs[n, 1]), wide(pairs[n, 2]), wide(pairs[n, 3]), at + 2
    if row[STEM] == _NO and 0 < at < len(words) - 1:
        before, after = lexicon.table[words[at - 1].id], lexicon.table[words[at + 1].id]
        if before[NAME_LIKENESS] * after[NAME_LIKENESS] >= IN_NAME:
            return 0, 0, 0, at + 1
    commands = _REQUEST * (words[at].opening == _COMMAND)
    return wide(row[SHOWS]) | commands, wide(row[SAYS]), wide(row[LEADS]), at + 1
