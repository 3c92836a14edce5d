"""Bases that are damaged, foreign or too new."""

import os
import sqlite3
from contextlib import closing

import pytest

import ebmt

COMMANDS = [
    "translate 猫が水を飲む。",
    "info",
    "check",
    "add 猫 cat",
    "remove 猫",
    "rebuild",
    "export -o a.tsv",
]


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def cut_in_half(path):
    os.truncate(path, path.stat().st_size // 2)


def cut_by_a_byte(path):
    os.truncate(path, path.stat().st_size - 1)


def overwritten(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xaa" * (len(content) - 4096))


def text_file(path):
    path.write_text("猫\tcat\n" * 100, "utf-8")


def other_database(path):
    path.unlink()
    execute(path, "CREATE TABLE letters AS SELECT zeroblob(50000)")


def other_database_cut(path):
    other_database(path)
    cut_in_half(path)


def unreleased_format(path):
    execute(path, "PRAGMA user_version = 0")


def newer_format(path):
    execute(path, "PRAGMA user_version = 999")


DAMAGED = dict.fromkeys([cut_in_half, cut_by_a_byte, overwritten], "damaged")
FOREIGN = {
    text_file: "not an example base",
    other_database: "not an example base",
    newer_format: "Upgrade ebmt",
    unreleased_format: "Export its pairs",
}


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.split()[0])
@pytest.mark.parametrize("spoil", DAMAGED | FOREIGN)
def test_each_command_names_the_cause_and_leaves_the_file(run, tiny, spoil, command):
    spoil(tiny)
    before = tiny.read_bytes()

    complaint = run(*command.split(), "--base", tiny).complaint

    assert (DAMAGED | FOREIGN)[spoil] in complaint.partition("tiny.ebmt: ")[2]
    assert tiny.read_bytes() == before


@pytest.mark.parametrize("spoil", DAMAGED)
def test_a_forced_build_replaces_a_damaged_base_and_says_where_that_went(
    tiny, twenty_pairs, caplog, spoil
):
    spoil(tiny)
    before = tiny.read_bytes()

    assert ebmt.build(twenty_pairs, tiny, force=True, jobs=1).pairs == 20

    (kept,) = set(tiny.parent.iterdir()) - {tiny}
    assert kept.read_bytes() == before
    assert str(kept) in caplog.text


@pytest.mark.parametrize("spoil", [*FOREIGN, other_database_cut])
def test_a_forced_build_does_not_replace_what_it_cannot_understand(run, tiny, twenty_pairs, spoil):
    spoil(tiny)
    before = tiny.read_bytes()

    assert run("build", twenty_pairs, "--base", tiny, "--force").complaint
    assert tiny.read_bytes() == before


def test_a_forced_build_fills_an_empty_file(twenty_pairs, tmp_path):
    (tmp_path / "empty").touch()

    assert ebmt.build(twenty_pairs, tmp_path / "empty", force=True, jobs=1).pairs == 20


def test_damage_to_what_is_derived_is_named_and_a_rebuild_mends_it(run, tiny):
    execute(tiny, "UPDATE encodings SET data = zeroblob(40)")

    assert "damaged" in run("translate", "私は水を飲む。", "--base", tiny).complaint
    assert run("rebuild", "--base", tiny, "--jobs", 1).code == 0
    assert run("translate", "私は水を飲む。", "--base", tiny).code == 0
