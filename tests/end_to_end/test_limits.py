"""Input far past each limit, and input just within it, under a cap on memory and processor time."""

import gzip
import resource
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest

from corpora.files import MAX_LINE, MAX_UNPACKED

TMX = (
    '<tmx><body><tu><tuv xml:lang="ja"><seg>{}</seg></tuv>'
    '<tuv xml:lang="en"><seg>cat</seg></tuv></tu></body></tmx>'
)


def capped():
    room = psutil.Process().memory_info().vms + 2**29
    resource.setrlimit(resource.RLIMIT_AS, (room, room))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def endless_line(path):
    path.write_bytes(gzip.compress(b"a" * 2**20) * 4096)


def endless_cell(path):
    path.write_bytes(gzip.compress('猫,cat\n犬,"'.encode()) + gzip.compress(b"a\n" * 2**19) * 4096)


def deep_nest(path):
    path.write_text(TMX.format("<hi>" * 10**6), "utf-8")


def multiplying_entities(path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    path.write_text(f'<!DOCTYPE tmx [<!ENTITY e0 "猫">{entities}]>{TMX.format("&e12;")}', "utf-8")


def swollen_package(path):
    with ZipFile(path, "w") as package:
        package.writestr("word/document.xml", "<document/>")
        package.infolist()[0].file_size = MAX_UNPACKED + 1


@pytest.mark.parametrize(
    ("write", "name", "command", "cause"),
    [
        (endless_line, "a.gz", "translate -i", "a.gz:1: the line is over 1,000,000"),
        (endless_line, "a.tsv.gz", "add -i", "a.tsv.gz:1: the line is over 1,000,000"),
        (endless_line, "a.jsonl.gz", "build --force", "a.jsonl.gz:1: the line is over 1,000,000"),
        (endless_cell, "a.csv.gz", "add -i", "a.csv.gz:2: "),
        (deep_nest, "a.tmx", "add -i", "depth"),
        (deep_nest, "a.xlf", "translate -o b.xlf -i", "depth"),
        (multiplying_entities, "a.tmx", "add -i", "amplification"),
        (multiplying_entities, "a.tbx", "translate 猫 --glossary", "amplification"),
        (swollen_package, "a.docx", "translate -o b.docx -i", "1 GiB"),
        (swollen_package, "a.xlsx", "add -i", "1 GiB"),
    ],
)
def test_input_past_a_limit_is_refused_in_one_line(run_apart, tiny, write, name, command, cause):
    write(Path(name))

    assert cause in run_apart(*command.split(), name, "--base", tiny, prepare=capped).complaint


@pytest.mark.parametrize(
    ("name", "top"), [("a.html", "<p>"), ("a.md", ""), ("a.srt", "1\n0:00:01 --> 0:00:02\n")]
)
def test_the_longest_line_is_translated(run_apart, tiny, stored, name, top):
    (first, one), (second, other), *_ = stored(tiny).items()
    Path(name).write_text(top + first + " " * (MAX_LINE - 200) + second, "utf-8")

    outcome = run_apart("translate", "-i", name, "-o", f"en.{name}", "-b", tiny, prepare=capped)

    assert outcome.code == 0, outcome.err
    assert f"{one} {other}" in Path(f"en.{name}").read_text("utf-8")


def test_a_sentence_too_long_to_learn_from_is_counted_and_the_rest_are_learned(run_apart, tiny):
    Path("a.tsv").write_text(f"{'猫' * (MAX_LINE - 9)}\tcats\n犬\tdog\n", "utf-8")

    code, out, err = run_apart("add", "-i", "a.tsv", "--base", tiny, prepare=capped)

    assert (code, out[:12]) == (0, "Added 1 pair")
    assert "Skipped 1: a sentence of over 2,000 characters" in err
