"""The chart scores words before it knows what precedes them, and must make that good later."""

from contextlib import closing

import numpy as np
import pytest

from alignment.japanese import parse_japanese
from corpora.markup import unwrap
from corpora.starter import starter_pairs
from ebmt.documents import inputs_of
from ebmt.generator.generator import Generator
from ebmt.knowledge import Knowledge
from storage.base import Base


@pytest.fixture(scope="module")
def searches(starter):
    """With the base's own weights, and with others that leave no feature out."""
    texts = [unwrap(pair.japanese)[0] for pair in starter_pairs()[::100]]
    trees = parse_japanese(
        [*texts, "ね", "ズヴォグニャが東京で開かれた会議で「3個」と言わなかった。"]
    )
    with closing(Base(starter)) as base, base.reading() as reader:
        generator = Generator(Knowledge(reader))
        problems = list(generator.problems(reader, inputs_of(generator.knowledge, trees)))
    own = generator.knowledge.weights
    other = own + np.random.default_rng(0).normal(0, 0.2, len(own))
    return [(generator.search(p, weights), weights) for p in problems for weights in (own, other)]


def test_the_charts_score_is_the_left_to_right_features_times_the_weights(searches):
    for search, weights in searches:
        for path in search.varied(20):
            assert path.score == pytest.approx(path.features @ weights, abs=0.01)


def test_no_path_through_the_forest_beats_the_best(searches):
    for search, _ in searches:
        assert max(path.score for path in search.varied(20)) <= search.best().score + 0.001
