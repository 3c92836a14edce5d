"""What one added pair teaches about other sentences, until it is removed."""

import re
import shutil

import pytest

import ebmt


@pytest.fixture(scope="module")
def opened(starter, tmp_path_factory):
    path = shutil.copy(starter, tmp_path_factory.mktemp("added"))
    with ebmt.Memory(path) as memory, ebmt.Translator(path) as translator:
        yield memory, translator


@pytest.mark.parametrize(
    ("pair", "japanese", "pattern"),
    [
        (("私は魚を食べる。", "I devour fish."), "彼はパンを食べた。", "devoured"),
        (("調査", "Probe"), "警察は事故を調査した。", "probed"),
        (("彼は本を買った。", "He bought a tome."), "私は本を3冊読んだ。", "tomes"),
        (
            ("サーバーを再起動する。", "Recycle the server."),
            "彼はパソコンを再起動した。",
            "recycled",
        ),
        (("東京計画", "Project Tokyo"), "大阪計画", "(?i)project Osaka"),
        (("イベント", "happening"), "キーイベント", "(?i)key happening"),
    ],
    ids=["tense", "noun as verb", "plural", "two tokens", "order", "part of a compound"],
)
def test_a_pair_teaches_what_it_does_not_show_word_for_word(opened, pair, japanese, pattern):
    memory, translator = opened
    before = translator.translate(japanese, alternatives=3)

    memory.add(*pair)
    learned = translator.translate(japanese).text
    memory.remove(*pair)

    assert re.search(pattern, learned)
    assert not re.search(pattern, before.text)
    after = translator.translate(japanese, alternatives=3)
    assert (after.text, after.alternatives) == (before.text, before.alternatives)


def test_the_latest_term_wins_and_its_removal_brings_back_the_one_before(opened):
    memory, translator = opened
    for english in ("volume", "tome"):
        memory.add("本", english)
    latest = translator.translate("私は本を3冊読んだ。").text
    memory.remove("本", "tome")
    earlier = translator.translate("私は本を3冊読んだ。").text
    memory.remove("本")

    assert "tomes" in latest
    assert "volumes" in earlier


def test_a_typed_term_outlasts_a_rebuild_until_it_is_removed(tmp_path):
    people = {"私": "I", "彼": "He", "彼女": "She", "先生": "The teacher", "母": "My mother"}
    verbs = {"買った": "bought", "読んだ": "read", "書いた": "wrote", "売った": "sold"}
    rows = (f"{p}は本を{v}。\t{people[p]} {verbs[v]} a book.\n" for p in people for v in verbs)
    (tmp_path / "books.tsv").write_text("".join(rows), "utf-8")
    base = ebmt.build(tmp_path / "books.tsv", tmp_path / "books.ebmt", jobs=1).path

    with ebmt.Memory(base) as memory, ebmt.Translator(base) as translator:
        memory.add("本", "tome")
        ebmt.rebuild(base, jobs=1)
        rebuilt = translator.translate("父は本を読んだ。").text
        memory.remove("本")

        assert "tome" in rebuilt
        assert "book" in translator.translate("父は本を読んだ。").text
