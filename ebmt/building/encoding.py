"""A corpus of aligned trees as arrays, with what it shows of CAPs and of clauses."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import cap
from alignment.english_clauses import word_labels
from alignment.examples.columns import LINK, Bitext
from alignment.examples.encoding import encode_pair, english_words
from alignment.examples.lexical_costs import set_lexical_costs
from alignment.examples.vocabulary import Vocabulary
from alignment.spacing import first_word
from alignment.tree import TreePair
from ebmt.clauses.projection import Projected, project
from ebmt.progress import Advance

_WITHOUT_CONTEXT = 4  # One sentence in so many is shown alone, as users often give them.


class Corpus(NamedTuple):
    """The lists have an element for each sentence. Its id is its place from 1, as in a new base."""

    vocabulary: Vocabulary
    bitext: Bitext
    observations: list[list[cap.Observation]]
    clauses: list[Projected]


def encode_corpus(packed: Sequence[bytes], documents: Sequence[str], advance: Advance) -> Corpus:
    """`documents` names the document of each sentence, where that is known."""
    vocabulary = _vocabulary(packed, advance)
    encoded, observations, clauses = [], [], list[Projected]()
    for index, pair in enumerate(map(TreePair.unpack, packed)):
        labels = word_labels(pair.english)
        encoded.append(encode_pair(pair, vocabulary, labels))
        observations.append(cap.observe(pair, index + 1))
        follows = index % _WITHOUT_CONTEXT and documents[index] == documents[index - 1] != ""
        links = encoded[-1][1][:, LINK].tolist()
        clauses.append(project(pair, labels, links, clauses[-1].before if follows else None))
        advance(0.8 / len(packed))
    bitext = Bitext.of(encoded, range(1, len(packed) + 1))
    set_lexical_costs(bitext)
    return Corpus(vocabulary, bitext, observations, clauses)


def _vocabulary(packed: Sequence[bytes], advance: Advance) -> Vocabulary:
    """A sentence's first word is counted in the case that the corpus gives it elsewhere."""
    inner, first = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for pair in map(TreePair.unpack, packed):
        words = list(zip(english_words(pair), (t.tag for t in pair.english.tokens), strict=True))
        if (position := first_word(pair.english)) >= 0:
            first[words.pop(position)] += 1
        inner.update(words)
        advance(0.2 / len(packed))
    mid_sentence = Vocabulary.of(inner)
    for (word, tag), count in first.items():
        inner[mid_sentence.usual_case(word), tag] += count
    return Vocabulary.of(inner)
