"""A corpus of aligned trees as arrays, with the vocabulary and the CAP observations of it."""

from collections import Counter
from collections.abc import Callable, Sequence

import cap
from alignment.examples.columns import Bitext
from alignment.examples.encoding import encode_pair, english_words
from alignment.examples.lexical_costs import set_lexical_costs
from alignment.examples.vocabulary import Vocabulary
from alignment.spacing import first_word
from alignment.tree import TreePair


def encode_corpus(
    packed: Sequence[bytes], advance: Callable[[float], None]
) -> tuple[Vocabulary, Bitext, list[list[cap.Observation]]]:
    """Sentences get the ids 1, 2, 3 and so on, as in a new base."""
    inner, first = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for pair in map(TreePair.unpack, packed):
        words = list(zip(english_words(pair), (t.tag for t in pair.english.tokens), strict=True))
        if (position := first_word(pair.english)) >= 0:
            first[words.pop(position)] += 1
        inner.update(words)
        advance(0.25 / len(packed))
    mid_sentence = Vocabulary.of(inner)
    for (word, tag), count in first.items():
        inner[mid_sentence.usual_case(word), tag] += count
    vocabulary = Vocabulary.of(inner)
    encoded, observations = [], []
    for number, pair in enumerate(map(TreePair.unpack, packed), 1):
        encoded.append(encode_pair(pair, vocabulary))
        observations.append(cap.observe(pair, number))
        advance(0.75 / len(packed))
    bitext = Bitext.of(encoded, range(1, len(packed) + 1))
    set_lexical_costs(bitext)
    return vocabulary, bitext, observations
