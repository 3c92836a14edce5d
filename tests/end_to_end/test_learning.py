"""Adding, removing and exporting pairs, exact matches, and the glossary."""

import re

import pytest

import ebmt
from corpora.starter import starter_pairs

TERM = "私はギョルバンを買った。", "I bought a quexiphone."
ELSEWHERE = "彼はギョルバンを使っています。"


@pytest.fixture
def memory(tiny):
    with ebmt.Memory(tiny) as memory:
        yield memory


@pytest.fixture
def english(tiny):
    """Translates with one translator, which runs while the base changes."""
    with ebmt.Translator(tiny) as translator:
        translator.translate("猫が水を飲む。")
        yield lambda text: translator.translate(text).text


def test_a_term_from_one_added_pair_is_used_in_another_sentence_until_it_is_removed(starter_copy):
    with ebmt.Translator(starter_copy) as translator, ebmt.Memory(starter_copy) as memory:
        before = translator.translate(ELSEWHERE)
        memory.add(*TERM)
        learned = translator.translate(ELSEWHERE)
        memory.remove(TERM[0])

        assert (before.unknown, learned.unknown) == (["ギョルバン"], [])
        assert "quexiphone" in learned.text
        assert translator.translate(ELSEWHERE).text == before.text


def test_a_running_translator_follows_a_rebuild_and_a_removal(tiny, memory, english):
    memory.add(*TERM)
    assert english(TERM[0]) == TERM[1]

    assert ebmt.rebuild(tiny, jobs=1).pending == 0
    assert "quexiphone" in english(ELSEWHERE)

    memory.remove(*TERM)
    assert "quexiphone" not in english(TERM[0]) + english(ELSEWHERE)


def test_a_removed_pair_is_nowhere_in_the_bytes_after_a_rebuild(run, tiny):
    def traces():
        content = b"".join(path.read_bytes() for path in tiny.parent.rglob("*") if path.is_file())
        return [word for word in ("ギョルバン", "quexiphone") if word.encode() in content]

    run("add", *TERM, "--base", tiny)
    run("rebuild", "--base", tiny, "--jobs", 1)
    assert len(traces()) == 2

    assert run("remove", TERM[0], "--base", tiny).out.startswith("Removed 1 pair.")
    run("rebuild", "--base", tiny, "--jobs", 1)

    assert traces() == []


def test_a_file_is_added_whole_and_removed_by_its_name(run, tiny, tmp_path, stored):
    before = stored(tiny)
    (tmp_path / "job.csv").write_text("en,ja\nA cat.,猫。\nA dog.,犬。\n", "utf-8")

    assert run("add", tmp_path / "job.csv", "-b", tiny).out.startswith("Added 2 pairs")
    assert stored(tiny) == before | {"猫。": "A cat.", "犬。": "A dog."}
    assert run("remove", "--origin", "job.csv", "-b", tiny).out.startswith("Removed 2 pairs")
    assert stored(tiny) == before


def test_a_base_with_every_pair_removed_still_translates(memory, english, twenty_pairs):
    assert memory.remove_origin(twenty_pairs) == 20
    assert "water" in english("猫が水を飲む。").lower()


def test_a_first_pair_makes_a_base_over_the_starter(run, default_starter, own_base, tmp_path):
    before = default_starter.read_bytes()

    assert str(own_base) in run("add", *TERM).out
    assert run("translate", TERM[0]).out == TERM[1] + "\n"
    assert re.search("using.*quexiphone|use.*quexiphone", run("translate", ELSEWHERE).out)
    assert default_starter.read_bytes() == before
    assert (ebmt.info().pairs, ebmt.info().background) == (1, "starter")
    assert run("check").out == "The base is sound.\n"

    run("export", "-o", "mine.tsv")
    assert re.fullmatch(f"{TERM[0]}\t{TERM[1]}\t?\n", (tmp_path / "mine.tsv").read_text("utf-8"))


def test_a_removal_from_the_starter_makes_no_base(run, default_starter, own_base):
    assert run("remove", "存在しない文").complaint
    assert "never changed" in run("remove", starter_pairs()[0].japanese).complaint
    assert not own_base.exists()


@pytest.mark.parametrize("name", ["export.tmx", "export.tsv"])
def test_building_from_an_export_gives_the_same_pairs(tiny, memory, tmp_path, stored, name):
    memory.add("「<b>A&B</b>」を\t押す。\n次に待つ。", 'Press "<b>A&B</b>".\nThen wait.')

    assert memory.export(tmp_path / name) == 21
    assert stored(ebmt.build(tmp_path / name, tmp_path / "again.ebmt", jobs=1).path) == stored(tiny)


def test_the_latest_added_translation_wins_and_then_the_commonest(tmp_path):
    rows = [f"はい。\t{english}\n" for english in ("Yes.", "Yes.", "Sure.")]
    (tmp_path / "yes.tsv").write_text("".join(rows), "utf-8")
    base = ebmt.build(tmp_path / "yes.tsv", tmp_path / "yes.ebmt", jobs=1).path

    with ebmt.Translator(base) as translator, ebmt.Memory(base) as memory:
        assert translator.translate("はい。").text == "Yes."
        for english in ("Aye.", "Aye.", "Right."):
            memory.add("はい。", english)
        found = translator.translate("はい。", alternatives=5)

    assert [found.text, *found.alternatives] == ["Right.", "Aye.", "Yes.", "Sure."]


def test_an_exact_match_overlooks_width_and_takes_the_inputs_tags(memory, english):
    memory.add("<g1>OK</g1>か<g2>中止</g2>を押す！", "Hit <g2>Stop</g2> or <g1>OK</g1>!")

    found = english(' <b>ＯＫ</b>か<a title="中止">中止</a>を押す!')

    assert found == ' Hit <a title="中止">Stop</a> or <b>OK</b>!'


def test_words_between_two_comparisons_are_not_taken_for_a_tag(memory, english):
    memory.add("x<y かつ y>z です。", "Both hold.")

    assert english("x<y または y>z です。") != "Both hold."


def test_a_known_sentence_is_matched_among_others(memory, english):
    memory.add(*TERM)

    assert english(f"猫が来た。{TERM[0]}\n\n  {TERM[0]}").endswith(f" {TERM[1]}\n\n  {TERM[1]}")


def test_a_stored_line_break_does_not_shift_the_output(run, tiny, memory):
    memory.add("はい。", "Yes,\nof course.")

    assert run("translate", "-b", tiny, stdin="はい。\nend\n").out == "Yes, of course.\nend\n"


@pytest.mark.parametrize(
    ("terms", "japanese", "pattern"),
    [
        ({"会議": "powwow"}, "東京で開かれた会議で", "powwow"),
        (
            {"設定": "knob", "設定ファイル": "rc file"},
            "設定ファイルを開く。",
            "^(?!.*knob).*rc file",
        ),
        ({"ｻｰﾊﾞｰ": "host box"}, "<b>サーバー</b>を止める。", "<b>[^<]*host box(es)?</b>"),
        ({"食べる": "devour"}, "彼は魚を食べた。", "devoured"),
        ({"削除": "zap"}, "ファイルを削除しました。", "zapped"),
        ({"本": "tome"}, "日本に行く。", "^(?!.*tome)"),
        ({"GitHub": "the Hub"}, "GitHubを使う。", "the Hub"),
    ],
)
def test_a_glossary_term_is_used_and_inflected(starter, terms, japanese, pattern):
    with ebmt.Translator(starter, glossary=terms) as translator:
        found = translator.translate(japanese, alternatives=2)

    assert re.search(pattern, found.text, re.IGNORECASE)


@pytest.mark.parametrize(
    ("term", "is_kept"), [("quexiphone", True), ("gizmo", False), ("phone", False)]
)
def test_an_exact_match_must_have_the_glossarys_term(run, tiny, memory, tmp_path, term, is_kept):
    memory.add(*TERM)
    (tmp_path / "terms.tsv").write_text(f"ギョルバン\t{term}\n", "utf-8")

    out = run("translate", TERM[0], "-b", tiny, "--glossary", "terms.tsv").out

    assert re.search(rf"(?i)\b{term}", out)
    assert (out == TERM[1] + "\n") == is_kept
