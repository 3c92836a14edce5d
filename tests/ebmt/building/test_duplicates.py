from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from corpora.pair import Pair, Unit
from ebmt.building.duplicates import compare

PAIRS = st.lists(
    st.builds(
        Pair,
        st.sampled_from(["猫", "犬"]),
        st.sampled_from("ABC"),
        origin=st.just("/a"),
        date=st.integers(0, 2),
        unit=st.none() | st.builds(Unit, st.just(1), st.sampled_from("xy")),
    ),
    max_size=6,
)


def row(english, origin="/a", **rest):
    return Pair("猫", english, origin=origin, **rest)


def new(given, *held):
    return [given[index].english for index in compare(given, dict(enumerate(held))).new]


@given(PAIRS, PAIRS, st.booleans())
def test_a_file_that_is_held_whole_adds_nothing(pairs, others, added):
    held = [replace(pair, added=added) for pair in pairs]
    held += [replace(pair, origin="/b") for pair in others]

    assert compare(pairs, dict(enumerate(held))) == ([], {})


@given(PAIRS)
def test_an_empty_base_takes_every_pair_however_often_it_occurs(pairs):
    assert compare(pairs, {}).new == list(range(len(pairs)))


def test_a_copy_of_a_file_revives_nothing_that_was_corrected():
    assert new([row("wrong", "/copy")], row("wrong"), row("right", "added", added=True)) == []


def test_another_file_can_prefer_a_translation_that_the_base_holds_but_does_not_use():
    held = row("A"), row("A"), row("B")

    assert new([row("B", "/reviewed")], *held) == ["B"]
    assert new([row("A", "/copy"), row("A", "/copy"), row("B", "/copy")], *held) == []


def test_a_new_but_older_unit_does_not_beat_the_one_that_its_file_prefers():
    assert new([row("A", date=2024), row("B", date=2010)], row("A", date=2024)) == ["A", "B"]


def test_a_unit_that_changed_in_its_file_replaces_the_held_one():
    changed = row("A", date=2, unit=Unit(1, "with a note"))

    assert compare([changed], {7: row("A", date=1, unit=Unit(1, "bare"))}) == ([], {7: changed})


def test_the_same_texts_of_another_date_and_file_are_another_unit():
    assert new([row("A", "/b", date=2, unit=Unit(1, "y"))], row("A", date=1, unit=Unit(1, "x")))
