from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alignment.literals import english_literals, in_english, japanese_literals


def read(text):
    return [(item.kind, item.value) for item in japanese_literals(text)]


@pytest.mark.parametrize(
    ("text", "literals"),
    [
        ("平成元年に", [("year", "1989")]),
        ("昭和三十九年に", [("year", "1964")]),
        ("慶長5年（1600年）に", [("year", "1600")]),
        ("２０２０年７月２４日", [("year", "2020"), ("month", "7"), ("day", "24")]),
        ("十二月三十一日", [("month", "12"), ("day", "31")]),
        ("300年間", [("duration", "300 year")]),
        ("8人と2億3000万個", [("digit", "8"), ("number", "230000000")]),
        ("New York Timesを読む", [("latin", "New York Times")]),
        ("C++と3.12.1", [("latin", "C++"), ("latin", "3.12.1")]),
        ("朝の歌 (remix)", [("aside", "(remix)")]),
        ("{0}と★", [("code", "{0}"), ("symbol", "★")]),
        ("Tシャツを着る", []),
    ],
)
def test_literals_are_read_by_kind_and_value(text, literals):
    assert read(text) == literals


def test_english_has_the_same_values_as_its_japanese():
    japanese = japanese_literals("5月にGitHubで2万人が%sを見た")

    found = english_literals("In May twenty thousand people saw %s on Github", japanese)

    assert {item.value for item in found} == {item.value for item in japanese}


def test_a_year_has_no_comma_and_a_month_has_a_name():
    assert in_english("year", "2008", "二〇〇八年") == "2008"
    assert in_english("month", "9", "九月") == "September"


@given(st.text("0123十百万二年月日令和元分割時の.,-:()（）aB %s{}★", max_size=20) | st.text())
def test_literals_never_overlap_and_each_can_be_written(text):
    found = japanese_literals(text)

    assert all(a.end <= b.start for a, b in pairwise(found))
    assert all(in_english(item.kind, item.value, text[item.start : item.end]) for item in found)
