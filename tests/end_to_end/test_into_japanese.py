import json
import shutil

import polib
import pytest

import ebmt
from corpora.memory import read_pairs

PAIRS = [
    ("弁を閉じる。", "Close the valve."),
    ("バルブを閉じる。", "Close the valve."),
    ("バルブを閉じる。", "Close the valve."),
    ("弁を閉める。", "Close the valve."),
    ("ポンプを止める。配管を外す。", "Stop the pump. Remove the pipe."),
    ("<b>ノズル</b>は交換済みです。", "The <b>nozzle</b>'s been replaced."),
    ("ガスケットを交換する。", "Replace the {part} gasket."),
]


@pytest.fixture(scope="module")
def _pumps(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pumps")
    (folder / "pumps.tsv").write_text("".join(f"{j}\t{e}\n" for j, e in PAIRS), "utf-8")
    ebmt.build(folder / "pumps.tsv", folder / "pumps.ebmt", jobs=1)
    return folder / "pumps.ebmt"


@pytest.fixture
def pumps(_pumps, tmp_path):
    return shutil.copy(_pumps, tmp_path)


@pytest.fixture
def translator(pumps):
    with ebmt.Translator(pumps, to="ja") as translator:
        yield translator


def test_the_commonest_japanese_wins_until_one_is_added_or_removed(pumps, translator):
    found = translator.translate("Close  the valve.", alternatives=5)
    assert (found.text, found.alternatives) == (
        "バルブを閉じる。",
        ("弁を閉める。", "弁を閉じる。"),
    )
    assert (found.exact, found.match) == (True, 100)
    assert found.sentences[0].match.pair.japanese == found.text

    with ebmt.Memory(pumps) as memory:
        memory.add("バルブを閉めてください。", "Close the valve.")
        assert translator.translate("Close the valve.").text == "バルブを閉めてください。"
        memory.remove("バルブを閉めてください。")
        memory.remove("バルブを閉じる。")
        assert translator.translate("Close the valve.").text == "弁を閉める。"


def test_the_sentences_of_a_paragraph_are_matched_overruled_and_removed(pumps, translator):
    paragraph = "Stop the pump. Remove the pipe."
    assert (
        translator.translate("Remove the pipe. Stop the pump.").text
        == "配管を外す。ポンプを止める。"
    )

    with ebmt.Memory(pumps) as memory:
        memory.add("ポンプを停止する。", "Stop the pump.")
        assert translator.translate(paragraph).text == "ポンプを停止する。配管を外す。"
        memory.remove("配管を外す。")
        assert translator.translate(paragraph).left


def test_a_match_takes_the_inputs_tags_and_warns_of_a_lost_code(translator):
    assert translator.translate("The <g1>nozzle</g1>’s been replaced.").text == (
        "<g1>ノズル</g1>は交換済みです。"
    )
    lossy = translator.translate("Replace the {part} gasket.")
    assert lossy.warnings == [("code", "the code {part} is missing")]
    assert lossy.confidence < 0.5


def test_only_a_match_that_keeps_to_the_glossary_is_served(pumps):
    with ebmt.Translator(pumps, glossary={"弁": "valve", "パイプ": "pipe"}) as forward:
        assert forward.into("ja").translate("Close the valve.").text == "弁を閉める。"
        assert forward.into("ja").translate("Remove the pipe.").left
        assert forward.translate("弁を閉じる。").text == "Close the valve."


@pytest.mark.parametrize("text", ["Close the valves.", "Close the valve. Go."])
def test_anything_but_an_exact_match_is_left_empty_with_its_percentage(translator, text):
    found = translator.translate(text)

    assert (found.text, found.left, found.exact, found.confidence) == ("", True, False, 0)
    assert 75 < found.match < 100


def test_a_large_memory_is_searched_by_its_words_and_later_pairs_too(
    pumps, translator, monkeypatch
):
    monkeypatch.setattr("ebmt.models.english_index._SCANNED", 2)
    assert translator.translate("Close the valves.").match == 94

    with ebmt.Memory(pumps) as memory:
        memory.add("タンクを空にする。", "Drain the tank.")

    assert translator.translate("Drain the tanks.").match == 93


def test_lines_that_are_left_are_empty_and_counted(run, pumps):
    done = run("translate", "--to", "ja", "-b", pumps, stdin="Open it.\nStop the pump.\n%d\n")

    assert (done.code, done.out) == (0, "\nポンプを止める。\n%d\n")
    assert done.err.startswith("line 1: left: ")
    assert "1 of 3 lines left" in done.err


def test_a_catalogue_chooses_the_direction_for_translating_and_verifying(run, pumps, tmp_path):
    catalogue = polib.POFile()
    catalogue.metadata = {"Language": "ja", "Content-Type": "text/plain; charset=UTF-8"}
    entries = {
        "Stop the pump.": "",
        "Open it.": "",
        "Do not close the valve.": "弁を閉じてください。",
        "Close the lid.": "Close the lid.",
        "PDF": "PDF",
    }
    catalogue.extend(polib.POEntry(msgid=e, msgstr=j) for e, j in entries.items())
    plural = {"msgid_plural": "Remove %d pipes.", "msgstr_plural": {0: "パイプを %d 個外す。"}}
    catalogue.append(polib.POEntry(msgid="Remove one pipe.", **plural))
    catalogue.save(str(tmp_path / "ja.po"))

    done = run("translate", "-b", pumps, "-i", "ja.po", "-o", "out.po")
    found = json.loads(run("verify", "-b", pumps, "out.po", "--format", "json").out)

    assert done.err == "out.po: 1 translated, 4 kept as they were, 1 left for you.\n"
    assert [e.msgstr for e in polib.pofile(str(tmp_path / "out.po"))][:2] == [
        "ポンプを止める。",
        "",
    ]
    assert [(each["kind"], each["message"]) for each in found] == [
        ("polarity", 'the Japanese lacks "not"'),
        ("copied", "the English is left as it is"),
    ]
    wrong = run("translate", "-b", pumps, "--to", "en", "-i", "ja.po", "-o", "out.po")
    assert "Ask for Japanese" in wrong.complaint


def test_verify_takes_the_english_of_any_table_for_the_source(starter, tmp_path):
    rows = [
        ("彼は新聞を読んだ。", "He read the newspaper in the library with his younger brother."),
        ("合計を計算する。", "Calculate the total in A1."),
        ("A1で総額を計算する。", "Calculate the total in A1."),
    ]
    (tmp_path / "a.tsv").write_text("".join(f"{j}\t{e}\n" for j, e in rows), "utf-8")

    found = {(f.line, f.kind): f.message for f in ebmt.verify(tmp_path / "a.tsv", starter, to="ja")}

    assert found[1, "omission"].startswith('the Japanese seems to leave out "library"')
    assert found[2, "code"] == "the Japanese lacks A1"
    assert found[3, "conflict"] == 'line 2 translates the same English as "合計を計算する。"'


def test_our_own_jsonl_is_read_with_its_sides_the_right_way_round(run, pumps, tmp_path):
    run(
        "translate",
        "--to",
        "ja",
        "-b",
        pumps,
        "--format",
        "jsonl",
        "-o",
        "a.jsonl",
        "Stop the pump.",
    )

    [pair] = read_pairs([tmp_path / "a.jsonl"], drafts=True)

    assert (pair.japanese, pair.english) == ("ポンプを止める。", "Stop the pump.")


def test_search_matches_english_by_its_script(run, pumps):
    found = json.loads(run("search", "-b", pumps, "--format", "json", "Remove the pipes.").out)

    assert [(each["percent"], each["japanese"]) for each in found["matches"]] == [
        (94, "配管を外す。")
    ]
