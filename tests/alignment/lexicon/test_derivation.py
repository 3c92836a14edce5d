import pytest

from alignment.lexicon.derivation import head_verb, verbs_of


@pytest.mark.parametrize(
    ("noun", "verbs"),
    [
        ("deletion", ["delete"]),
        ("stopping", ["stop"]),
        ("success", ["succeed"]),
        ("permission", ["permit"]),
        ("description", ["describe"]),
        ("cancellation", ["cancel"]),
        ("tearing up and discarding", ["tear up", "discard"]),
        ("lower limit", []),
        ("ocean", []),
    ],
)
def test_a_noun_gives_the_verbs_that_it_is_derived_from(noun, verbs):
    assert verbs_of(noun) == verbs


def test_a_phrase_gives_the_verb_of_its_head_only_if_that_is_derived():
    assert head_verb("rear-end collision") == "collide"
    assert head_verb("lower limit") is None
