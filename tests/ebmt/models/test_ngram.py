"""The language model against modified Kneser-Ney in plain Python, and against KenLM."""

import math
from collections import Counter, defaultdict
from functools import cache

import kenlm
import numpy as np
import pytest

from alignment.examples.vocabulary import START, STOP
from corpora.starter import starter_pairs
from ebmt.models.ngram import HISTORY, ORDER, PER_NAT, estimate, log_probability

UNSEEN = 10**6
ROUNDING = ORDER * 0.5 / PER_NAT + 1e-5  # One cost and its back-offs, each a whole number.


class KneserNey:
    """Chen and Goodman's formulas, over n-grams as tuples."""

    def __init__(self, sentences):
        seen = Counter(
            text[start : start + n]
            for text in [(START, *words, STOP) for words in sentences]
            for n in range(1, ORDER + 1)
            for start in range(len(text) - n + 1)
        )
        preceded = Counter(gram[1:] for gram in seen)
        self.after = defaultdict(dict)
        for gram in seen.keys() - {(START,)}:
            is_longest = len(gram) == ORDER or gram[0] == START
            self.after[gram[:-1]][gram[-1]] = seen[gram] if is_longest else preceded[gram]
        self.discounts, self.backoff = cache(self.discounts), cache(self.backoff)

    def discounts(self, length):
        groups = (words for context, words in self.after.items() if len(context) == length)
        n = Counter(count for words in groups for count in words.values())
        if not all(n[k] for k in (1, 2, 3, 4)):
            return [0, 0.5, 1, 1.5]
        y = n[1] / (n[1] + 2 * n[2])
        found = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
        return [0, *found] if min(found) > 0 else [0, 0.5, 1, 1.5]

    def backoff(self, context):
        counts = self.after.get(context, {}).values()
        freed = sum(self.discounts(len(context))[min(count, 3)] for count in counts)
        return freed / sum(counts) if counts else 1

    def probability(self, context, word):
        lower = self.probability(context[1:], word) if context else 1 / (len(self.after[()]) + 1)
        counts = self.after.get(context, {})
        count = counts.get(word, 0)
        own = count and (count - self.discounts(len(context))[min(count, 3)]) / sum(counts.values())
        return own + self.backoff(context) * lower

    def arpa(self):
        grams = [(*context, word) for context, words in self.after.items() for word in words]
        orders = [[] for _ in range(ORDER)]
        for gram in [(UNSEEN,), (START,), *grams]:
            row = [math.log10(self.probability(gram[:-1], gram[-1])), spelled(gram)]
            row += [math.log10(self.backoff(gram))] * (len(gram) < ORDER)
            orders[len(gram) - 1].append("\t".join(map(str, row)))
        lines = ["\\data\\", *(f"ngram {n}={len(rows)}" for n, rows in enumerate(orders, 1))]
        for n, rows in enumerate(orders, 1):
            lines += ["", f"\\{n}-grams:", *rows]
        return "\n".join([*lines, "", "\\end\\", ""])


def spelled(words):
    return " ".join({START: "<s>", STOP: "</s>", UNSEEN: "<unk>"}.get(w, str(w)) for w in words)


def table_of(sentences):
    words = np.array([word for sentence in sentences for word in sentence], np.int32)
    return estimate(words, np.cumsum([0, *map(len, sentences)]))


def score(table, before, word):
    return log_probability(table, word, (*reversed(before), START, *[-1] * HISTORY)[:HISTORY])


@pytest.fixture(scope="module")
def sentences():
    ids = {}
    texts = (pair.english.lower().split() for pair in starter_pairs()[::9])
    return [tuple(ids.setdefault(word, len(ids) + 100) for word in text) for text in texts]


@pytest.mark.parametrize("size", [1, 20, 1000])
def test_the_next_words_probabilities_sum_to_one(sentences, size):
    table = table_of(sentences[:size])
    words = {STOP, UNSEEN, *(word for sentence in sentences[:size] for word in sentence)}

    for before in [(), sentences[0][:1], sentences[0][:4], sentences[-1], (UNSEEN, 100)]:
        total = sum(math.exp(score(table, before, word)) for word in words)
        assert total == pytest.approx(1, abs=ROUNDING)


@pytest.mark.parametrize("size", [2, 1000])
def test_each_word_scores_as_in_kenlm_with_probabilities_from_the_formulas(
    sentences, size, tmp_path
):
    (tmp_path / "model.arpa").write_text(KneserNey(sentences[:size]).arpa())
    theirs, ours = kenlm.Model(str(tmp_path / "model.arpa")), table_of(sentences[:size])

    for words in sentences[:50] + sentences[-50:]:
        expected = [log10 * math.log(10) for log10, *_ in theirs.full_scores(spelled(words))]
        found = [score(ours, words[:at], word) for at, word in enumerate([*words, STOP])]
        assert found == pytest.approx(expected, abs=ROUNDING)
