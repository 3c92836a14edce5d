"""How stored pairs render the phrases of a sentence: phrase extraction, and a weighted vote."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from alignment.words.lexicon import Lexicon
from corpora.text.direction import Language
from corpora.text.languages import ENGLISH
from ebmt.guiding.retrieval import Stored
from ebmt.guiding.support import support_between
from ebmt.guiding.words import Gram, Word, Words, grams_of

Span = tuple[int, int]  # Words [start, end).

_LONGEST = 8  # Source words.
_MOST_SPREAD = 3  # Target words for each of them, beyond which the links are too scattered.
_DOUBT = 0.1  # Votes that go to no rendering, so that one far pair decides less than many.
_FLOOR = 0.1  # The vote of a pair that has nothing else in common with the sentence.
_LEAST_SHARE = 0.1
_UNCONFIRMED = 0.08  # What is left of a share that nothing confirms.
_ADDED_SUPPORT = 0.5
_OF_ADDED, _OF_LENT = 5.0, 0.05


class Candidate(NamedTuple):
    """One way in which the memory translates a span of the sentence."""

    span: Span
    keys: tuple[str, ...]  # Of the target words.
    share: float  # Of the votes for its span.
    stored: Stored  # The closest pair that shows it.
    target: Span  # Where it stands there.

    @property
    def words(self) -> list[Word]:
        return self.stored.target.words[slice(*self.target)]

    @property
    def text(self) -> str:
        return self.stored.target.between(*self.target)


def overlap(ours: frozenset[Gram], theirs: frozenset[Gram]) -> float:
    """The Dice overlap of words and word pairs."""
    return 2 * len(ours & theirs) / max(1, len(ours) + len(theirs))


def candidates(given: Words, neighbours: Sequence[Stored]) -> list[Candidate]:
    """Every rendering of every span. Close pairs, and those that the user added, count more."""
    grams, places = grams_of(given.words), defaultdict(list)
    for place, word in enumerate(given.words):
        if word.is_content:
            places[word.key].append(place)
    totals, votes = defaultdict[Span, float](float), dict[tuple[Span, tuple[str, ...]], Candidate]()
    weighted = [(_weight(grams, stored), stored) for stored in neighbours]
    for weight, stored in sorted(weighted, key=lambda each: -each[0]):
        for span, there in _shared_spans(given, places, stored):
            totals[span] += weight
            if target := _target(stored, there):
                keys = tuple([word.key for word in stored.target.words[slice(*target)]])
                first = votes.get((span, keys)) or Candidate(span, keys, 0, stored, target)
                votes[span, keys] = Candidate(span, keys, first.share + weight, *first[3:])
    return [
        each._replace(share=each.share / (totals[each.span] + _DOUBT)) for each in votes.values()
    ]


def confirmed(
    given: Words, found: Sequence[Candidate], to: Language, lexicon: Lexicon
) -> list[Candidate]:
    """The likely candidates, with each share discounted where its words have little support.

    A small memory has many wrong links. The dictionary, or links in other pairs, confirm a word.
    """
    likely = [each for each in found if each.share >= _LEAST_SHARE]
    words = {word.key: word for each in likely for word in each.words if word.is_content}
    columns = {key: column for column, key in enumerate(words)}
    rows = support_between(given.words, list(words.values()), to, lexicon).tolist()

    def support(each: Candidate) -> float:
        theirs = [columns[word.key] for word in each.words if word.is_content]
        ours = [rows[n] for n in range(*each.span) if given.words[n].is_content]
        least = _ADDED_SUPPORT * each.stored.pair.added  # Its links are not counted yet.
        weaker = min(
            fmean(max(row[column] for row in ours) for column in theirs),
            fmean(max(row[column] for column in theirs) for row in ours),
        )
        return max(least, weaker)

    weighed = (
        each._replace(share=each.share * (_UNCONFIRMED + (1 - _UNCONFIRMED) * support(each)))
        for each in likely
    )
    return [each for each in weighed if each.share >= _LEAST_SHARE]


def best_cover(given: Words, found: Sequence[Candidate]) -> list[Candidate]:
    """The candidates that render most of the sentence most surely, with no overlap, in order."""
    ending = defaultdict(list)
    for each in found:
        ending[each.span[1]].append(each)
    best: list[tuple[float, list[Candidate]]] = [(0.0, [])]
    for end in range(1, len(given.words) + 1):
        options = (
            (score + worth(given, each), [*chosen, each])
            for each in ending[end]
            for score, chosen in [best[each.span[0]]]
        )
        best.append(max([best[-1], *options], key=lambda option: option[0]))
    return best[-1][1]


def worth(given: Words, candidate: Candidate) -> float:
    """A candidate's value, by its share and size. A phrase is worth more than its words apart."""
    words = given.words[slice(*candidate.span)]
    size = sum(1 if word.is_content else 0.3 for word in words)
    return candidate.share**0.5 * size**1.5


def widened(candidate: Candidate, to: Language) -> Candidate:
    """Extend a target over unaligned function words: before it in English, after in Japanese."""
    (start, end), words = candidate.target, candidate.stored.target.words

    def is_spare(place: int) -> bool:
        is_word = 0 <= place < len(words) and words[place].token.text.isalpha()
        return is_word and not (words[place].is_content or candidate.stored.sources_of[place])

    if to == ENGLISH:
        while is_spare(start - 1):
            start -= 1
    else:
        while words[start].token.function:
            start += 1
        while is_spare(end):
            end += 1
    return candidate._replace(target=(start, end))


def _weight(grams: frozenset[Gram], stored: Stored) -> float:
    standing = _OF_LENT if stored.is_lent else _OF_ADDED if stored.pair.added else 1
    return standing * (_FLOOR + overlap(grams, stored.grams)) ** 2 * 10


def _shared_spans(
    given: Words, places: dict[str, list[int]], stored: Stored
) -> Iterator[tuple[Span, Span]]:
    """Each run of shared words that starts with a content word, as its span in both sentences."""
    ours, theirs = given.words, stored.source.words
    for there, word in enumerate(theirs):
        for here in places.get(word.key, ()):
            for size in range(min(_LONGEST, len(ours) - here, len(theirs) - there)):
                if ours[here + size].key != theirs[there + size].key:
                    break
                yield (here, here + size + 1), (there, there + size + 1)


def _target(stored: Stored, span: Span) -> Span | None:
    """The words that translate a span, unless other content lies among them."""
    start, end = span
    linked = [word for each in stored.targets_of[start:end] for word in each]
    words = stored.target.words
    if not any(words[each].is_content for each in linked):
        return None
    first, last = min(linked), max(linked) + 1
    if last - first > _MOST_SPREAD * (end - start):
        return None
    for place in range(first, last):
        sources = stored.sources_of[place]
        if words[place].is_content and sources and not any(start <= s < end for s in sources):
            return None
    return first, last
