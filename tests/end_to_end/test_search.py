import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import ebmt
from corpora.starter import starter_pairs
from ebmt.cli import app
from ebmt.search import Search

PARAGRAPH = "電源を切ります。古い電池を外します。", "Turn off the power. Remove the old battery."
PAIRS = [
    ("この設定を保存する。", "Save this setting."),
    ("この設定を保存する。", "Store this setting."),
    ("この設定を保存する。", "Store this setting."),
    ("この設定を削除する。", "Delete this setting."),
    ("ＡＰＩの<b>鍵</b>を探す。", "Locate the API <b>key</b>."),
    ("猫は100%安全だ。", "Cats are \x1b[2J 100% safe."),
    PARAGRAPH,
]


@pytest.fixture(scope="module")
def base(starter, tmp_path_factory):
    path = shutil.copy(starter, tmp_path_factory.mktemp("search"))
    with ebmt.Memory(path) as memory:
        for pair in PAIRS:
            memory.add(*pair)
    return path


@pytest.fixture(scope="module")
def search(base):
    with Search(base) as opened:
        yield opened


def marked(occurrence):
    return (
        [occurrence.japanese[start:end] for start, end in occurrence.japanese_spans],
        [occurrence.english[start:end] for start, end in occurrence.english_spans],
    )


def test_matches_come_best_first_then_latest_first_and_once_each(search):
    found = search.matches("この設定を保存する。")

    assert [(match.percent, match.english) for match in found] == [
        (100, "Store this setting."),
        (100, "Save this setting."),
        (80, "Delete this setting."),  # Two characters of ten differ.
    ]


def test_the_threshold_is_inclusive_and_the_limit_holds(search):
    def count(**options):
        return len(search.matches("この設定を保存する。", **options))

    assert (count(min_percent=80), count(min_percent=81), count(limit=1)) == (3, 2, 1)


def test_width_and_the_names_of_tags_cost_nothing(search):
    assert search.matches("APIの<a0>鍵</a0>を探す。")[0].percent == 100


def test_a_paragraph_matches_whole_and_by_sentence(search):
    whole, part = search.matches(PARAGRAPH[0])[0], search.matches("古い電池を外します。")[0]

    assert (whole.percent, whole.english) == (100, PARAGRAPH[1])
    assert (part.percent, part.english) == (100, "Remove the old battery.")
    assert part.pair.japanese == PARAGRAPH[0]


def test_starter_pairs_are_never_found(search):
    pair = starter_pairs()[0]

    assert search.matches(pair.japanese) == []
    assert search.concordance(pair.japanese) == search.concordance(pair.english) == []


def test_the_concordance_marks_the_aligned_words_in_either_direction(search):
    for phrase in ("電池", "BATTERY"):
        assert [*map(marked, search.concordance(phrase))] == [(["電池"], ["battery"])]
    assert marked(search.concordance("api")[0]) == (["ＡＰＩ"], ["API"])


def test_an_english_phrase_starts_a_word_and_has_no_wildcards(search):
    assert [each.japanese for each in search.concordance("cat")] == ["猫は100%安全だ。"]
    assert len(search.concordance("%")) == 1
    assert search.concordance("s_ve") == search.concordance("s.ve") == search.concordance(" ") == []


def test_each_change_is_seen_at_once(tiny):
    def found():
        return [m.english for m in search.matches("弁を開く。")], len(search.concordance("弁"))

    with Search(tiny) as search, ebmt.Memory(tiny) as memory:
        assert found() == ([], 0)
        memory.add("弁を開く。", "Open the valve.")
        assert found() == (["Open the valve."], 1)
        memory.add("弁を磨く。", "Polish the valve.")
        memory.remove("弁を開く。")
        assert found() == (["Polish the valve."], 1)
        ebmt.rebuild(tiny, jobs=1)
        assert found() == (["Polish the valve."], 1)


@given(st.text() | st.text("この設定をeTh <>"))
def test_any_text_can_be_sought(search, text):
    percents = [match.percent for match in search.matches(text, min_percent=0)]

    assert percents == sorted(percents, reverse=True)
    assert all(any(marked(each)) for each in search.concordance(text))


def test_the_command_prints_a_table_or_json(base):
    def run(*arguments):
        return CliRunner().invoke(app, ["search", "--base", base, *arguments]).stdout

    assert "80%  この設定を削除する。  <added>" in run("この設定を保存する。")
    assert "Remove the old ⟦battery⟧." in run("電池")
    assert "\x1b" not in run("猫")
    found = json.loads(run("電池", "--format", "json"))
    assert found["concordance"][0]["english_spans"] == [[15, 22]]
