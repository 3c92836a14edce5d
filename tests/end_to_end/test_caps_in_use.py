"""Condensed Alignment Patterns, from a small corpus through to translations."""

import csv
import io
import json
import re

import pytest

import ebmt

CORPUS = """\
カナダで開かれた会議で彼は話した。	He spoke at a conference in Canada.
パリで開かれた会議で私は彼に会った。	I met him at a conference in Paris.
インドで開かれた会議で彼女は歌った。	She sang at a conference in India.
ロンドンで開かれた会議で首相は話した。	The prime minister spoke at a conference in London.
ドイツで開かれた会議で彼らは合意した。	They agreed at a conference in Germany.
肺の病気にかかった男性は死んだ。	The man with a lung disease died.
心臓の病気にかかった女性は働いた。	The woman with a heart disease worked.
重い病気にかかった子供は眠った。	The child with a serious disease slept.
珍しい病気にかかった犬は走った。	The dog with a rare disease ran.
中国から派遣されたチームが到着した。	A team from China arrived.
東京は大きい。	Tokyo is big.
彼は東京に住んでいる。	He lives in Tokyo.
会議は大阪で開かれた。	The conference was held in Osaka.
祭りは京都で開かれた。	The festival was held in Kyoto.
来月開かれる会議は重要だ。	The conference to be held next month is important.
試合は開かれなかった。	The game was not held.
彼は私の要請で来た。	He came at my request.
"""
SAYS_THE_VERB = re.compile(r"held|hold|open|took place|take place", re.IGNORECASE)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    corpus = tmp_path_factory.mktemp("caps") / "corpus.tsv"
    corpus.write_text(CORPUS, "utf-8")
    return ebmt.build(corpus, corpus.with_suffix(".ebmt"), jobs=1).path


@pytest.fixture(params=["small", "starter"])
def base(request):
    return request.getfixturevalue(request.param)


def translated(base, text, caps="general"):
    with ebmt.Translator(base, caps=caps) as translator:
        return translator.translate(text)


def listed(run, base, *filters):
    return json.loads(run("caps", "--base", base, "--format", "json", *filters).out)


def test_the_three_classes_arise_from_counts(run, small):
    found = {
        (cap["verb"], cap["context"], cap["parent_frequency"], cap["child_frequency"])
        for cap in listed(run, small)
    }

    assert found == {("開く", "P", 5, 1), ("かかる", "C", 1, 4), ("派遣する", "PC", 1, 1)}


def test_the_starter_corpus_shows_all_three_classes(starter):
    assert all(ebmt.info(starter).caps[context] for context in ("P", "C", "PC"))


def test_a_cap_serves_a_place_that_it_was_never_seen_with(run, base):
    found = translated(base, "リスボンで開かれた会議で")

    assert "a conference in lisbon" in found.text.lower()
    assert found.omitted == ["開かれた"]
    assert not any("リスボン" in cap["child"] for cap in listed(run, base, "--verb", "開く"))


def test_with_caps_off_the_verb_is_said(base):
    assert SAYS_THE_VERB.search(translated(base, "東京で開かれた会議で", "off").text)


def test_exact_caps_serve_only_the_words_that_they_were_seen_with(small):
    assert translated(small, "カナダで開かれた会議で", "exact").omitted == ["開かれた"]
    assert SAYS_THE_VERB.search(translated(small, "東京で開かれた会議で", "exact").text)


@pytest.mark.parametrize(
    "text", ["東京で開かれる会議で", "東京で開かれなかった会議で", "要請で開かれた会議で"]
)
def test_another_tense_polarity_or_kind_of_word_keeps_its_verb(base, text):
    assert SAYS_THE_VERB.search(translated(base, text).text)


def test_the_explanation_names_the_unsaid_verb_and_a_pair_that_shows_it(run, small):
    out = run("translate", "東京で開かれた会議で", "--base", small, "--explain").out

    assert re.search(r"開かれた.*left unsaid", out)
    assert re.search(r"at a conference in .*corpus\.tsv:[1-5]", out)


def test_caps_are_filtered_by_class_and_listed_in_each_format(run, small):
    rows = listed(run, small, "--class", "C")
    sheet = run("caps", "--base", small, "--class", "C", "--format", "csv").out
    table = run("caps", "--base", small, "--class", "C").out

    assert {row["verb"] for row in rows} == {"かかる"}
    assert len(list(csv.DictReader(io.StringIO(sheet)))) == len(rows) == table.count("\n") - 1
    assert all(row["sources"][0]["english"] in CORPUS for row in rows)


def test_a_further_argument_is_rendered_after_the_condensed_phrase(small):
    found = translated(small, "2019年に東京で開かれた会議で")

    assert "conference in Tokyo in 2019" in found.text
    assert found.omitted == ["開かれた"]
