import json
import textwrap

import pytest
from typer.testing import CliRunner

import ebmt
from corpora.errors import DataError
from corpora.memory import read_pairs
from ebmt.articles import align
from ebmt.cli import app

JAPANESE = """その寺は1397年に京都で建てられた。庭には大きな池と三つの島がある。

若い僧が火事の原因を警察に話した。
冬には雪が屋根を白く覆う。
観光客はバスかタクシーで駅から来て、大人は500円の入場料を払う。
"""
ENGLISH = """The temple was built in Kyoto in 1397. The garden has a large pond and three islands.
In winter, snow covers the roof in white.
Tourists come from the station by bus or taxi. Adults pay an admission fee of 500 yen.
"""


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def files(tmp_path):
    return write(tmp_path / "temple.ja", JAPANESE), write(tmp_path / "temple.en", ENGLISH)


def test_every_sentence_is_in_one_pair_that_knows_its_line(files):
    pairs = align(*files).pairs
    shapes = [(pair.line, pair.shape) for pair in pairs]
    assert shapes == [(1, (1, 1)), (1, (1, 1)), (3, (1, 0)), (4, (1, 1)), (5, (1, 2))]
    assert "".join(pair.japanese for pair in pairs) == JAPANESE.replace("\n", "")


@pytest.mark.parametrize("name", ["out.tsv", "out.tmx"])
@pytest.mark.parametrize("options", [[], ["--min-score", 0]])
def test_the_output_is_scored_and_reads_back_as_a_memory(files, tmp_path, name, options):
    run("align", *files, "-o", tmp_path / name, *options)
    expected = align(*files).confident()
    found = [(p.japanese, p.english, p.document) for p in read_pairs([tmp_path / name])]
    assert found == [(p.japanese, p.english, "temple.ja") for p in expected]
    assert f"{expected[0].score:.3f}" in (tmp_path / name).read_text(encoding="utf-8")


def test_pairs_go_to_stdout_and_what_was_left_out_to_stderr(files):
    result = run("align", *files)
    assert result.stdout.splitlines()[0] == "ja\ten\tdocument\tscore\tshape"
    assert len(result.stdout.splitlines()) == 5
    assert "no counterpart: 1 Japanese, 0 English" in result.stderr


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("x/japanese-food.txt", "y/japanese-food.txt"),
        ("x/a.ja", "y/a.en"),
        ("x/a_ja.txt", "x/a_en.txt"),
    ],
)
def test_folders_are_matched_by_name(tmp_path, japanese, english):
    ours, theirs = write(tmp_path / japanese, JAPANESE), write(tmp_path / english, ENGLISH)
    alone = write(ours.with_name("b.txt"), JAPANESE)
    found = align(ours.parent, theirs.parent)
    assert {pair.document for pair in found.confident()} == {ours.name}
    assert found.unpaired_files == [alone]


def test_wrong_inputs_are_refused_with_a_remedy(files, tmp_path):
    japanese, english = files
    for arguments, message in [
        ((english, japanese), "Give it first"),
        ((english, english), "holds no Japanese"),
        ((japanese, tmp_path), "two of one kind"),
        ((japanese, tmp_path / "absent.txt"), "no such file"),
        ((japanese, write(tmp_path / "a.html", ENGLISH)), "Save it as .txt"),
        ((write(tmp_path / "x/a.txt", JAPANESE).parent, tmp_path), "match by name"),
    ]:
        with pytest.raises(DataError, match=message):
            align(*arguments)


def test_build_keeps_the_confident_single_pairs_of_documents(files, tmp_path):
    base = tmp_path / "base.ebmt"
    with pytest.raises(DataError, match="has only 3 lines"):
        ebmt.build(files, base)
    run("build", "--documents", *files, "--base", base, "--jobs", 1)
    assert ebmt.info(base).skipped == {"with no counterpart": 1, "aligned with two sentences": 1}
    with ebmt.Memory(base) as memory:
        memory.export(tmp_path / "out.tsv")
    assert [pair.document for pair in read_pairs([tmp_path / "out.tsv"])] == ["temple.ja"] * 3


def test_a_misaligned_row_is_kept_and_reported_until_it_is_removed(files, tmp_path):
    base, wrong = tmp_path / "base.ebmt", "若い僧が火事の原因を警察に話した。"
    rows = [f"{pair.japanese}\t{pair.english}\n" for pair in align(*files).confident()]
    memory = write(tmp_path / "memory.tsv", "".join(rows) + f"{wrong}\tClosed on Mondays.\n")
    assert f"{memory}:5" in run("build", memory, "--base", base, "--jobs", 1).stdout
    described = json.loads(run("info", "--base", base, "--format", "json").stdout)
    assert (described["pairs"], [row["line"] for row in described["misaligned"]]) == (5, [5])
    run("remove", wrong, "--base", base)
    assert ebmt.rebuild(base, jobs=1).misaligned == []


def test_hard_wrapped_documents_give_the_same_pairs(files, tmp_path):
    japanese = "\n".join(textwrap.wrap(JAPANESE.replace("\n", ""), 22))
    wrapped = write(tmp_path / "a.ja", japanese), write(tmp_path / "a.en", textwrap.fill(ENGLISH))

    pairs = align(*wrapped).pairs

    assert [(p.japanese, p.english) for p in pairs] == [
        (p.japanese, p.english) for p in align(*files).pairs
    ]
    assert [pair.line for pair in pairs] == [1, 1, 2, 3, 3]
