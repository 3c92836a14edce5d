import math
from collections import Counter

import numpy as np
import pytest

from alignment.examples import columns as c
from alignment.examples.columns import Bitext
from alignment.examples.lexical_costs import set_lexical_costs


def side(random, width, size, others):
    rows = np.zeros((size, width), np.int32)
    rows[:, c.WORD] = random.integers(-2, 3, size)
    rows[:, c.LOW] = random.integers(-1, others, size)
    rows[:, c.HIGH] = np.where(rows[:, c.LOW] < 0, -1, others - 1)
    return rows


@pytest.mark.parametrize("own", [0, 1])
def test_costs_follow_the_counts_of_the_other_links(own):
    random = np.random.default_rng(0)
    pairs = [
        (side(random, c.JAPANESE_WIDTH, j, e), side(random, c.ENGLISH_WIDTH, e, j))
        for j, e in random.integers(1, 6, (30, 2))
    ]
    links = [
        [(row[c.WORD], pair[1 - own][end, c.WORD] if end >= 0 else None) for end in ends]
        for pair in pairs
        for row in pair[own]
        for ends in [row[[c.LOW, c.HIGH]]]
    ]
    joint = Counter(link for both in links for link in both)
    seen = Counter(given for both in links for _, given in both)
    bitext = Bitext.of(pairs, range(len(pairs)))

    set_lexical_costs(bitext)

    for both, cost in zip(links, bitext[own][:, c.COST], strict=True):
        chance = np.mean([(joint[link] - 1) / (seen[link[1]] + 1) for link in both])
        floor = 0.25 / np.mean([seen[given] for _, given in both])
        assert cost == int(-10 * math.log(max(chance, floor)))
