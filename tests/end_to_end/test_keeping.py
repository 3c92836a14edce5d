"""What the user has put into a memory, or taken out, lasts through adding, building and export."""

import re
import shutil
from pathlib import Path

import pytest

import ebmt

WRONG, FIX = ("同期を止める。", "Start syncing."), ("同期を止める。", "Stop syncing.")
REMOVED = "ファイルを削除した。", "I obliterated the file."
PARAGRAPH = "雨が降った。彼は扉を閉めた。", "It rained. He slammed the portal."
UNITS = [
    ('tuid="new" changedate="20240101T000000Z"', "保存", "Save"),
    ('tuid="draft" changeid="MT!"', "犬", "Dog"),
    *[('changedate="20100101T000000Z"', "保存", "Keep")] * 2,
    ('tuid="code"', '<ph x="1">%s</ph>を開く', 'Open <ph x="1">%s</ph>'),
]


def unit(attributes, japanese, english):
    return (
        f'<tu {attributes}><note>n</note><tuv xml:lang="ja"><seg>{japanese}</seg></tuv>'
        f'<tuv xml:lang="en"><seg>{english}</seg></tuv></tu>'
    )


def write_tsv(path, *pairs):
    Path(path).write_text("".join(f"{ja}\t{en}\n" for ja, en in pairs), "utf-8")
    return path


def english(base, *texts):
    with ebmt.Translator(base) as translator:
        return [each.text for each in translator.translate_all(texts)]


@pytest.fixture(scope="module")
def _built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keeping")
    body = "".join(unit(*each) for each in UNITS)
    (folder / "tm.tmx").write_text(f"<tmx><header/><body>{body}</body></tmx>", "utf-8")
    write_tsv(folder / "tm.tsv", WRONG, WRONG, REMOVED, PARAGRAPH)
    ebmt.build([folder / "tm.tmx", folder / "tm.tsv"], folder / "a.ebmt", jobs=1)
    return folder


@pytest.fixture
def sources(_built):
    return [_built / "tm.tmx", _built / "tm.tsv"]


@pytest.fixture
def base(_built, tmp_path):
    """Built from `sources`, with a fix added, and a pair and a sentence removed."""
    path = Path(shutil.copy(_built / "a.ebmt", tmp_path))
    with ebmt.Memory(path) as memory:
        memory.add(*FIX)
        assert (memory.remove(REMOVED[0]), memory.remove("彼は扉を閉めた。")) == (1, 1)
    return path


def assert_holds_the_changes(base):
    found = english(base, FIX[0], "保存", "雨が降った。", REMOVED[0], PARAGRAPH[0], "窓を閉めた。")

    assert found[:3] == [FIX[1], "Save", "It rained."]
    assert not re.search("obliterat|slam|portal", " ".join(found))
    assert ebmt.check(base) == []


def test_removed_wording_goes_at_once_and_leaves_the_file_with_a_rebuild(base):
    assert_holds_the_changes(base)

    ebmt.rebuild(base, jobs=1)

    assert_holds_the_changes(base)
    assert not re.search(b"obliterat|portal", base.read_bytes())


@pytest.mark.parametrize("name", ["out.tmx", "out.tsv"])
def test_a_build_from_an_export_translates_alike_even_beside_the_old_files(base, sources, name):
    with ebmt.Memory(base) as memory:
        memory.export(export := base.with_name(name))

    assert_holds_the_changes(ebmt.build([export, *sources], base.with_name("b"), jobs=1).path)


@pytest.mark.parametrize("name", ["out.tmx", "out.tsv"])
def test_an_export_that_is_added_to_another_base_keeps_its_winners(base, tiny, name):
    with ebmt.Memory(base) as memory, ebmt.Memory(tiny) as other:
        memory.export(export := base.with_name(name))
        other.add_files([export])

        assert memory.add_files([export])[0] == 0
    assert english(tiny, FIX[0], "保存") == [FIX[1], "Save"]


def test_an_export_has_the_units_that_were_read_in_their_order(base):
    with ebmt.Memory(base) as memory:
        memory.export(base.with_name("out.tmx"))

    assert "\n".join(unit(*each) for each in UNITS) in base.with_name("out.tmx").read_text("utf-8")


def test_adding_or_building_from_the_files_again_revives_nothing(run, base, sources, tmp_path):
    before = ebmt.info(base).pairs
    for file in [*sources, *(shutil.copy(each, tmp_path) for each in sources)]:
        outcome = run("add", "-i", file, "-b", base)

        assert outcome.out.startswith("Added 0 pairs")
        assert "already in the base" in outcome.err
    assert_holds_the_changes(base)

    assert ebmt.build(sources, base, force=True, jobs=1).pairs == before
    assert_holds_the_changes(base)


def test_a_removed_pair_comes_back_when_it_is_added_by_itself(base):
    with ebmt.Memory(base) as memory:
        for pair in (REMOVED, WRONG, FIX):
            memory.add(*pair)

    assert english(base, REMOVED[0], FIX[0]) == [REMOVED[1], FIX[1]]
    assert ebmt.info(base).added == 3


def test_a_removed_file_stays_out_until_it_is_given_alone(base, sources):
    with ebmt.Memory(base) as memory:
        assert memory.remove_origin(sources[0]) == 4
        assert str(sources[0]) not in ebmt.build(sources, base, force=True, jobs=1).origins
        assert memory.add_files(sources[:1])[0] == 4


def test_files_of_one_name_in_two_folders_are_removed_apart(run, tiny, tmp_path, monkeypatch):
    for name, pair in (("a", FIX), ("b", REMOVED)):
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        run("add", write_tsv("tm.tsv", pair), "-b", tiny)

    assert run("remove", "--origin", "tm.tsv", "-b", tiny).out.startswith("Removed 1 pair.")
    assert "no pairs from this file" in run("remove", "--origin", "tm.tsv", "-b", tiny).complaint
    assert english(tiny, FIX[0]) == [FIX[1]]


def test_an_export_replaces_a_source_file_only_when_forced(run, tiny):
    run("add", write_tsv("job.tsv", FIX), "-b", tiny)

    assert "--force" in run("export", "-o", "job.tsv", "-b", tiny).complaint
    assert Path("job.tsv").read_text("utf-8").count("\n") == 1
    assert "21 pairs" in run("export", "-o", "job.tsv", "-b", tiny, "--force").err


def test_search_puts_the_winner_first_and_follows_a_shortened_pair(base):
    with ebmt.Search(base) as search, ebmt.Memory(base) as memory:
        assert [match.english for match in search.matches("保存")] == ["Save", "Keep"]
        memory.add("朝だ。鳥が鳴く。", "It is morning. Birds sing.")
        assert search.matches("鳥が鳴く。", min_percent=100)

        memory.remove("鳥が鳴く。")
        assert [match.japanese for match in search.matches("朝だ。鳥が")] == ["朝だ。"]


def test_what_is_removed_or_added_again_during_a_rebuild_stays_so(base):
    with ebmt.Memory(base) as memory:
        memory.add(*WRONG)
        memory.add("朝だ。鳥が鳴く。", "It is morning. Birds warble.")

        def meanwhile(stage):
            if stage == "Aligning":
                memory.add(*FIX)
                memory.remove("鳥が鳴く。")
            return lambda share: None

        ebmt.rebuild(base, jobs=1, progress=meanwhile)

    assert english(base, FIX[0], "朝だ。") == [FIX[1], "It is morning."]
    assert "warble" not in english(base, "鳥が鳴く。")[0]


def test_a_base_and_its_exports_are_private_until_the_user_shares_the_base(base):
    def modes():
        with ebmt.Memory(base) as memory:
            memory.export(base.with_name("out.tsv"))
        return {path.stat().st_mode & 0o777 for path in base.parent.iterdir()}

    assert modes() == {0o600}

    base.chmod(0o640)
    ebmt.rebuild(base, jobs=1)

    assert base.stat().st_mode & 0o777 == 0o640
