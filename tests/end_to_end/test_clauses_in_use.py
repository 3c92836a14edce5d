import json
import subprocess
import sys

import numpy as np
import pytest

from alignment.trees.frames import DECISIONS
from alignment.trees.japanese import parse_japanese
from ebmt.building.mixture import corpus_weights
from ebmt.models.clauses.beam import STARTS
from ebmt.models.clauses.model import ClauseModel
from storage.base import Base


@pytest.fixture(scope="module")
def model(starter):
    with Base(starter).reading() as reader:
        return ClauseModel.from_arrays(reader.model("clauses"))


@pytest.mark.parametrize(
    ("japanese", "expected"),
    [
        ("妹は傘を買わなかった。", {"tense": "past", "polarity": "negative"}),
        ("あの店で靴を買いましたか。", {"mood": "question", "subject": "you"}),
        ("その箱を開けてください。", {"mood": "imperative"}),
        ("弟は今、手紙を書いている。", {"tense": "present", "aspect": "progressive"}),
    ],
)
def test_frames_are_learned_from_the_pairs_alone(starter_translator, japanese, expected):
    assert starter_translator.translate(japanese).clauses[-1].frame.items() >= expected.items()


def test_each_decision_gets_a_probability_distribution(model):
    (plan,) = model.plan(parse_japanese(["雨が降ったので、家にいました。"]))
    assert np.add.reduceat(plan.values, STARTS[:-1], axis=1) == pytest.approx(1, abs=1e-4)


def test_a_frame_is_realised_around_a_verb_that_only_the_dictionary_has(starter_translator):
    text = starter_translator.translate("彼は嘲らなかった。").text
    assert text.startswith(("He didn't ", "He did not "))


def test_a_supplied_pronoun_and_a_connective_are_reported(starter_translator):
    translation = starter_translator.translate("もし雨が降ったら、家で本を読みます。")
    assert "I" in [word for clause in translation.clauses for word in clause.pronouns]
    assert "contingency" in [clause.relation for clause in translation.clauses]
    assert 'supplies "I"' in starter_translator.explain(translation)


def test_an_earlier_sentence_makes_its_subject_likelier_for_a_dropped_one(model):
    trees = parse_japanese(["彼女は駅に着いた。", "切符を買った。"])
    she = STARTS[list(DECISIONS).index("subject")] + DECISIONS["subject"].index("she")
    assert model.plan(trees)[1].values[0, she] > model.plan(trees[1:])[0].values[0, she]


def test_the_connective_lexicon_can_be_listed(starter):
    command = [sys.executable, "-m", "ebmt", "connectives", "--base", starter, "--format", "json"]
    found = {
        (row["japanese"], row["english"]) for row in json.loads(subprocess.check_output(command))
    }
    assert {("が", "but"), ("ば", "if")} <= found


def test_the_corpus_that_is_like_the_dev_set_leads():
    origins = ["manual"] * 200 + ["chat"] * 2000
    english = ["Return the value of the key."] * 200 + ["I like the cat."] * 2000
    assert corpus_weights(origins, english, ["Return the key."])["manual"] > 3
    assert corpus_weights(origins, english, ["I like the cat."])["manual"] < 1
    assert corpus_weights(origins[:200], english[:200], []) == {}
