"""A base over a background, from the command line."""

import json
import shutil
from pathlib import Path

import pytest

import ebmt
from alignment.examples.vocabulary import stem_hash
from alignment.trees.japanese import parse_japanese
from ebmt.generator.generator import Generator
from ebmt.generator.inputs import inputs_of
from ebmt.models.loaded_base import LoadedBase
from ebmt.server.evidence import explained

AGENCY = {
    "私はバルブを閉める。": "I close the valve.",
    "私はバルブを開ける。": "I open the valve.",
    "彼はバルブを調べる。": "He checks the valve.",
    "ゾルタクス": "Quuxmatic",
    "ゾルタクスを調べる。": "Check the Quuxmatic.",
    "彼はゾルタクスを開ける。": "He opens the Quuxmatic.",
    "カナダで開かれた会議で話した。": "I spoke at a conference in Canada.",
}
CLIENT = {"バルブ": "stopcock", "バルブを洗う。": "Wash the stopcock."}
GAP = "ゾルタクスを洗う。"


def corpus(path, pairs):
    path.write_text("".join(f"{ja}\t{en}\n" for ja, en in pairs.items()), "utf-8")
    return path


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EBMT_DATA", str(folder / "data"))
        agency = ebmt.build(corpus(folder / "agency.tsv", AGENCY), folder / "agency.ebmt", jobs=1)
        client = corpus(folder / "client.tsv", CLIENT)
        ebmt.build(client, folder / "client.ebmt", background=agency.path, jobs=1)
    return folder


@pytest.fixture(autouse=True)
def _stack(built, tmp_path, own_base, monkeypatch):
    """The user's own base is the client's, over the agency's."""
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    shutil.copy(built / "client.ebmt", own_base)
    monkeypatch.setenv("EBMT_DATA", str(tmp_path / "data"))


@pytest.fixture
def lost(tmp_path):
    """Takes the background away, and gives the path that it had."""
    [path] = (tmp_path / "data" / "backgrounds").glob("*.ebmt")
    path.rename(tmp_path / "elsewhere.ebmt")
    return path


def test_the_background_fills_a_gap(run):
    assert "Quuxmatic" in run("translate", GAP).out

    run("rebuild", "--background", "none", "--jobs", 1)
    assert "Quuxmatic" not in run("translate", GAP).out
    assert ebmt.info().background is None


def test_the_users_term_wins_over_the_backgrounds(run):
    assert "stopcock" in run("translate", "彼はバルブを開ける。").out


def test_provenance_names_the_layer_of_each_piece(run):
    text = run("translate", "--explain", GAP).out
    with ebmt.Translator() as translator:
        page = repr(explained(translator, translator.translate(GAP))["evidence"])

    for shown in (text, page):
        assert "example from the background" in shown
        assert "background: agency.tsv:" in shown
        assert "client.tsv:2" in shown


def test_a_backgrounds_pair_is_no_match_of_the_users(run):
    row = json.loads(run("translate", "--format", "jsonl", "彼はゾルタクスを開ける。").out)

    assert row["match"] < 60


def test_search_keeps_to_the_users_pairs_unless_asked(run):
    assert "valve" not in run("search", "バルブ").out

    found = run("search", "バルブ", "--with-background").out
    assert found.index("client.tsv:2") < found.index("background: agency.tsv:3")


def test_export_keeps_to_the_users_pairs_unless_asked(run, tmp_path):
    assert "Wrote 2 pairs" in run("export", "-o", "mine.tmx").err
    assert "Wrote 9 pairs" in run("export", "-o", "all.tmx", "--with-background").err
    assert "Quuxmatic" not in (tmp_path / "mine.tmx").read_text("utf-8")
    assert "Quuxmatic" in (tmp_path / "all.tmx").read_text("utf-8")


def test_cap_reports_keep_to_the_users_pairs_unless_asked(run):
    assert "Canada" not in run("caps").out
    assert "Canada" in run("caps", "--with-background").out
    assert "data-last=" not in run("caps", "--format", "html").out
    assert 'data-last="-7"' in run("caps", "--format", "html", "--with-background").out


def test_a_base_without_its_background_translates_and_says_so_once(run, lost, caplog):
    outcome = run("translate", stdin="バルブを開ける。\n" * 3)

    assert outcome.out.count("stopcock") == 3
    [message] = caplog.messages
    assert f"Copy {lost.name} into {lost.parent}" in message
    assert "MISSING" in run("info").out
    assert lost.name in run("check").out
    assert lost.name in run("rebuild").complaint
    assert lost.name in run("search", "バルブ", "--with-background").complaint


def test_copying_the_missing_file_in_is_enough(run, lost):
    shutil.copy("elsewhere.ebmt", lost)

    assert "Quuxmatic" in run("translate", GAP).out


def test_a_missing_starter_background_is_installed(run, monkeypatch):
    monkeypatch.setattr("ebmt.backgrounds.starter_base", lambda progress: Path("agency.ebmt"))
    run("rebuild", "--background", "starter", "--jobs", 1)
    shutil.rmtree("data")

    assert "Quuxmatic" in run("translate", GAP).out


def test_changing_or_deleting_the_source_base_takes_nothing_away(run):
    run("rebuild", "--background", "agency.ebmt", "--jobs", 1)
    run("remove", "ゾルタクス", "--base", "agency.ebmt")
    assert "rebuild" in run("rebuild", "--background", "agency.ebmt").complaint
    Path("agency.ebmt").unlink()

    assert "Quuxmatic" in run("translate", GAP).out
    assert Path(ebmt.info().background_file).is_relative_to(Path("data").resolve())


def test_add_remove_and_rebuild_work_over_a_background(run):
    run("add", "ギズモン", "frobnicator")
    assert "frobnicator" in run("translate", "ギズモンを調べる。").out

    run("remove", "ギズモン")
    assert "frobnicator" not in run("translate", "ギズモンを調べる。").out

    assert "agency.ebmt" in run("rebuild", "--jobs", 1).out
    assert "Quuxmatic" in run("translate", GAP).out
    assert run("check").out == "The base is sound.\n"


def test_the_background_may_use_the_users_wording_in_any_form_but_no_other(run):
    with ebmt.Memory() as memory, memory.base.reading() as reader:
        generator = Generator(LoadedBase(reader))
        [problem] = generator.problems(
            reader, inputs_of(generator.loaded, parse_japanese(["バルブと窓"]))
        )
    valve, _, window = problem.analysis.wording

    assert set(valve["stems"]) == {stem_hash("stopcocks"), 0}
    assert (valve["firmness"], window["firmness"]) == (pytest.approx(1, abs=0.1), 0)


def test_one_pair_over_a_background_is_a_base(run, tmp_path):
    one = corpus(tmp_path / "one.tsv", {"バルブを洗う。": "Wash the stopcock."})
    run("build", one, "--base", "one.ebmt", "--background", "agency.ebmt", "--jobs", 1)

    assert "Quuxmatic" in run("translate", GAP, "--base", "one.ebmt").out


@pytest.mark.parametrize(("name", "remedy"), [("genral", "Name none"), ("general", "get general")])
def test_a_background_that_is_not_there_is_refused(run, name, remedy):
    assert remedy in run("build", "client.tsv", "-b", "new.ebmt", "--background", name).complaint
