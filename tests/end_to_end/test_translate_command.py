import json
import random
import re
import subprocess
import sys

import pytest

from corpora.starter import starter_pairs

COMMAND = [sys.executable, "-m", "ebmt"]


@pytest.fixture
def translate(run, starter):
    return lambda *arguments, **how: run("translate", "--base", starter, *arguments, **how)


@pytest.fixture
def known():
    return starter_pairs()[0]


@pytest.fixture
def process(starter):
    """`translate` as a process of its own, waiting for lines."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*COMMAND, "translate", "--base", starter]
    with subprocess.Popen(command, **pipes, encoding="utf-8") as started:
        yield started
        started.kill()


def answer(process, line):
    print(line, file=process.stdin, flush=True)
    return process.stdout.readline().rstrip("\n")


def test_with_no_base_of_ones_own_the_starter_base_translates(run, default_starter, own_base):
    code, out, err = run("translate", "東京で開かれた会議で")

    assert (code, err) == (0, "")
    assert "conference in Tokyo" in out
    assert not own_base.exists()


def test_arguments_stdin_and_a_file_give_the_same_lines(translate, tmp_path, known):
    lines = ["猫が水を飲む。犬は走った。", "", known.japanese, "  Hello  "]
    (tmp_path / "in.txt").write_text("\r\n".join(lines), "utf-8-sig", newline="")

    out = translate(*lines).out

    assert out.split("\n")[1:] == ["", known.english, "  Hello  ", ""]
    assert translate(stdin="\n".join(lines)).out == out
    assert translate("-i", "in.txt", "-o", "out.txt").code == 0
    assert (tmp_path / "out.txt").read_text("utf-8") == out


@pytest.mark.parametrize("options", [[], ["--document"], ["--format", "jsonl"]])
def test_one_line_comes_out_for_each_that_goes_in(translate, options):
    parts = [
        "猫",
        "が見た。",
        "「",
        "<b>",
        " ",
        "\t",
        "\0",
        "\r",
        "\x0b",
        "\x0c",
        "\x1c",
        "\x85",
        "\u2028",
    ]
    draw = random.Random(0).choices
    lines = ["".join(draw(parts, k=n % 5)) if n % 3 else f"line {n}" for n in range(300)]

    out = translate(*options, stdin="\n".join(lines) + "\n").out.split("\n")

    assert len(out) == len(lines) + 1
    assert all(line in found for line, found in zip(lines[::3], out[:-1:3], strict=True))


def test_the_output_is_the_same_on_two_cores(translate):
    lines = "".join(f"{pair.japanese[1:]}\n" + "\n" * 20 for pair in starter_pairs()[::300])

    assert translate("--jobs", 2, stdin=lines).out == translate(stdin=lines).out != ""


def test_a_jsonl_row_tells_what_is_uncertain(translate, known):
    out = translate("--format", "jsonl", "ズヴォグニャを食べた。", known.japanese).out
    new, exact = map(json.loads, out.splitlines())

    assert {"source", "text", "confidence", "unknown", "omitted"} <= new.keys()
    assert new["unknown"] == ["ズヴォグニャ"]
    assert 0 <= new["confidence"] < exact["confidence"] == 1


def test_an_unknown_word_is_flagged_on_stderr(translate):
    code, out, err = translate("ズヴォグニャを食べた。")

    assert code == 0
    assert out.isascii()
    assert "ズヴォグニャ" in err


def test_alternatives_follow_the_best_translation(translate):
    lines = translate("--alternatives", 3, "先生は新しい本を読んだ。").out.splitlines()

    assert len({line.removeprefix("  or: ") for line in lines}) == 4


def test_an_explanation_draws_both_trees_and_cites_pairs(translate):
    out = translate("--explain", "先生は新しい本を読んだ。").out

    assert re.search(r"(?s)Input: .*─ 本を.*Output: .*─ .*→.*from .+ = .+starter corpus", out)


def test_a_weak_translation_leaves_its_line_empty(translate, known):
    out = translate("--min-confidence", 1, "ズヴォグニャを食べた。", known.japanese).out

    assert out == f"\n{known.english}\n"


def test_another_encoding_is_refused_by_line_and_read_when_named(translate, known):
    data = f"abc\n{known.japanese}\n".encode("cp932")

    refused = translate(stdin=data)

    assert re.search("stdin:2: .*--encoding", refused.complaint)
    assert refused.out == "abc\n"
    assert translate("--encoding", "cp932", stdin=data).out == f"abc\n{known.english}\n"


def test_a_failed_run_leaves_the_old_output_file(translate, tmp_path):
    (tmp_path / "out.txt").write_text("old")

    assert translate("-o", "out.txt", stdin=b"abc\n\xff\n").complaint
    assert (tmp_path / "out.txt").read_text() == "old"


@pytest.mark.parametrize("name", ["in.txt", "in.html", "in.po"])
@pytest.mark.parametrize("target", ["input", "link", "base", "glossary"])
def test_the_output_may_not_be_a_file_that_is_read(run, tiny, tmp_path, name, target):
    files = {"input": tmp_path / name, "glossary": tmp_path / "terms.tsv", "base": tiny}
    files["input"].write_text('msgid "猫"\nmsgstr ""\n', "utf-8")
    files["glossary"].write_text("猫\tcat\n", "utf-8")
    files["link"] = tmp_path / "link"
    files["link"].symlink_to(name)
    before = files[target].read_bytes()

    refused = run(
        "translate", "-b", tiny, "-i", name, "--glossary", "terms.tsv", "-o", files[target]
    )

    assert "another name" in refused.complaint
    assert files[target].read_bytes() == before


def test_a_line_is_answered_before_the_next_comes_and_ctrl_c_ends_the_wait(process, known):
    assert answer(process, known.japanese) == known.english

    process.send_signal(2)

    assert process.wait() == 130
    assert re.fullmatch("ebmt: interrupted.*\n", process.stderr.read())


def test_a_closed_pipe_ends_the_run_quietly(process, known):
    answer(process, known.japanese)

    process.stdout.close()
    print(known.japanese, file=process.stdin, flush=True)

    assert process.stderr.read() == ""


def test_help_loads_nothing_slow():
    code = "import sys, ebmt.cli; print(*{'numba', 'spacy', 'sqlalchemy'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
