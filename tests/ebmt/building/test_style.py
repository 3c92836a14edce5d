"""A memory's habits of capitals, for each sort of segment."""

from types import SimpleNamespace

import pytest

from ebmt.building.style import capitals_of


@pytest.mark.parametrize(
    ("english", "heading", "label"),
    [
        ("Size of the Page", "title", "sentence"),
        ("Size of the page", "sentence", "sentence"),
        ("size of the page", "lower", "lower"),
    ],
)
def test_each_sort_of_segment_follows_the_memory(english, heading, label):
    capitals = capitals_of([SimpleNamespace(japanese="ページの大きさ", english=english)] * 10)
    segments = "表の挿入", "表を挿入できません", "表を挿入します。"
    assert list(map(capitals.case_of, segments)) == [heading, label, "sentence"]


def test_a_few_headings_set_no_style():
    capitals = capitals_of([SimpleNamespace(japanese="ページ設定", english="Page Setup")] * 3)
    assert capitals.case_of("表の挿入") == "sentence"
