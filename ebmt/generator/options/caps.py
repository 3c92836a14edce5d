"""Translation options from Condensed Alignment Patterns."""

from collections.abc import Iterator, Sequence
from math import log

from alignment.examples.records import MOST_PATTERN_TOKENS, SLOT_LINK, UNALIGNED, Origin
from alignment.examples.vocabulary import Vocabulary
from alignment.trees.tree import Tree
from cap import CapMatch
from ebmt.generator.options.fallbacks import Placed
from ebmt.generator.options.packing import IN_ORDER, packed_option, place, slot

_ARGUMENTS_LAST = packed_option(Origin.JOIN, [slot(1), slot(0)], head=0)


def cap_options(
    tree: Tree, matches: Sequence[CapMatch], vocabulary: Vocabulary
) -> Iterator[Placed]:
    """An option for each CAP match. Its `pointer` is the match's index."""
    for number, match in enumerate(matches):
        links = {
            token: SLOT_LINK + UNALIGNED + index
            for index, span in enumerate(match.slots)
            for token in range(*span)
        }
        own = [token for token in range(match.start, match.end) if token not in links]
        if len(own) > MOST_PATTERN_TOKENS:
            continue
        links |= {token: ordinal for ordinal, token in enumerate(own)}
        words = [
            slot(word)
            if isinstance(word, int)
            else (vocabulary.id(word[0], "NN"), links[word[1]], 0)
            for word in match.english
        ]
        heads = [
            index
            for index, word in enumerate(match.english)
            if (match.slots[word][0] if isinstance(word, int) else word[1])
            >= tree.phrases[match.predicate].end
        ]
        unsaid = sum(1 << links[token] for token in tree.phrases[match.predicate].tokens)
        yield (
            place(match.start, match.end, *match.slots),
            packed_option(
                Origin.CAP,
                words,
                head=max(heads, default=0),
                cost=-log(max(match.reliability, 1e-6)),
                count=match.frequency,
                unlinked=unsaid,
                pointer=number,
            ),
        )
    yield from dict.fromkeys(join for match in matches for join in _joins(tree, match))


def _joins(tree: Tree, match: CapMatch) -> Iterator[Placed]:
    """The joins that a match needs and the chart lacks, since they have an ill-formed span."""
    start, middle = match.arguments
    if start < middle:
        yield place(start, match.end, (start, middle), (middle, match.end)), _ARGUMENTS_LAST
    verb = tree.phrases[match.predicate]
    start, middle = verb.end, tree.phrases[verb.parent].end
    if middle < match.end:  # The parse hangs the VP on P's possessor.
        yield place(start, match.end, (start, middle), (middle, match.end)), IN_ORDER
