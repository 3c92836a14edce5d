import pytest
from hypothesis import given
from hypothesis import strategies as st

from alignment.trees.frames import DECISIONS, FRAME_TAGS
from alignment.trees.spacing import joined
from ebmt.models.clauses.realising import Shape, verb_group

PLAIN = Shape("statement", "present", "none", "simple", "positive", "active")
PERSONS = {"I": "I", "she": "singular", "they": "plural"}


def realised(subject, verb, *, contracts=True, **changes):
    shape = PLAIN._replace(**changes)
    inverts = shape.mood == "question"
    before, after = verb_group(verb, shape, PERSONS[subject], inverts=inverts, contracts=contracts)
    return joined([*(word.text for word in before), subject, *(word.text for word in after)])


@pytest.mark.parametrize(
    ("subject", "verb", "changes", "english"),
    [
        ("she", "go", {}, "she goes"),
        ("they", "give up", {"tense": "past"}, "they gave up"),
        ("she", "go", {"polarity": "negative"}, "she doesn't go"),
        ("she", "go", {"mood": "question", "tense": "past"}, "did she go"),
        ("I", "be", {"polarity": "negative"}, "I am not"),
        ("they", "be", {"mood": "question", "tense": "past"}, "were they"),
        ("she", "eat", {"aspect": "perfect", "voice": "passive"}, "she has been eaten"),
        ("I", "run", {"aspect": "progressive"}, "I am running"),
        ("she", "go", {"tense": "future", "polarity": "negative"}, "she won't go"),
        ("they", "swim", {"mood": "question", "tense": "base", "modal": "can"}, "can they swim"),
        ("she", "go", {"modal": "have to", "tense": "past"}, "she had to go"),
        (
            "she",
            "go",
            {"mood": "question", "modal": "want to", "polarity": "negative"},
            "doesn't she want to go",
        ),
    ],
)
def test_a_frame_is_realised_around_any_verb(subject, verb, changes, english):
    assert realised(subject, verb, **changes) == english


def test_an_uncontracted_not_follows_the_subject_of_a_question():
    found = realised("she", "go", contracts=False, mood="question", polarity="negative")
    assert found == "does she not go"


@given(
    st.sampled_from(["be", "have", "take off"]),
    st.builds(
        Shape,
        st.sampled_from(["statement", "question"]),
        st.sampled_from(["present", "past", "future"]),
        *(st.sampled_from(DECISIONS[name]) for name in Shape._fields[2:]),
    ),
)
def test_every_frame_marks_one_finite_verb_and_its_own_polarity(verb, shape):
    groups = verb_group(verb, shape, "plural", inverts=shape.mood == "question", contracts=True)
    shown = [name for group in groups for word in group for name, _ in FRAME_TAGS[word.frame_tag]]
    assert shown.count("tense") == 1
    assert shown.count("polarity") == (shape.polarity == "negative")
