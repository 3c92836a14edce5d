import sqlite3
from contextlib import closing

import pytest

from corpora.errors import DataError
from corpora.pair import Pair, Unit
from storage.base import Base, refuse_as_output
from storage.rows import Entry, Sentence
from storage.scratch import scratch_beside

PARAGRAPH = Entry(
    Pair("雨だ。寒い。", "Rain. Cold.", origin="a.tsv", date=7, unit=Unit(3, "<tu/>")),
    (Sentence("雨だ。", "Rain.", b"1"), Sentence("寒い。", "Cold.", b"2")),
)


def entry(japanese, english):
    return Entry(Pair(japanese, english, added=True), (Sentence(japanese, english, b""),))


@pytest.fixture
def base(tmp_path):
    path = tmp_path / "my #1 base?%20.ebmt"
    Base(path, is_draft=True).close()
    with closing(Base(path)) as base:
        yield base


def entries(base):
    with base.reading() as reader:
        return [entry for _, entry in reader.entries()]


def test_entries_come_back_as_they_went_in(base):
    given = [PARAGRAPH, entry("'); DROP TABLE pairs; 猫\0", '"%s" :name ?')]

    with base.writing() as writer:
        writer.add(given)

    assert entries(base) == given


def test_a_change_that_fails_half_way_is_not_made(base):
    with pytest.raises(KeyboardInterrupt), base.writing() as writer:
        writer.add([PARAGRAPH])
        raise KeyboardInterrupt

    assert entries(base) == []


def test_a_query_left_half_read_holds_no_lock(base):
    with base.writing() as writer:
        writer.add([PARAGRAPH] * 5)
    with base.reading() as reader:
        pairs = reader.all_pairs()
        assert next(pairs) == PARAGRAPH.pair

    with closing(sqlite3.connect(base.path, timeout=0)) as other:
        other.execute("BEGIN EXCLUSIVE")


def test_a_paragraph_matches_whole_and_by_its_sentences(base):
    with base.writing() as writer:
        writer.add([PARAGRAPH])
        found = writer.exact_matches(["雨だ。寒い。", "寒い。", "暑い。"])

    assert {text: [s.pair.english for s in found[text]] for text in found} == {
        "雨だ。寒い。": ["Rain. Cold."],
        "寒い。": ["Cold."],
    }


def test_the_id_of_a_removed_sentence_is_never_used_again(base):
    with base.writing() as writer:
        writer.add([PARAGRAPH])
        writer.remove_origins(["a.tsv"])
        writer.add([entry("猫", "cat")])

        assert (writer.removed(), writer.sentence_ids()) == ([1, 2], [3])


def test_a_full_disk_is_named_and_changes_nothing(base):
    with pytest.raises(DataError, match="disk is full"), base.writing() as writer:
        writer.connection.exec_driver_sql("PRAGMA max_page_count = 1")
        writer.add([entry("猫" * 10_000, "cat")])

    assert entries(base) == []


def test_a_read_only_base_is_named_with_the_remedy(base):
    with pytest.raises(DataError, match=r"read-only\. Copy it"), base.writing() as writer:
        writer.connection.exec_driver_sql("PRAGMA query_only = ON")
        writer.add([PARAGRAPH])


def test_a_base_is_known_by_its_content_and_refused_as_output(base, tmp_path):
    (tmp_path / "other.ebmt").write_text("words")

    refuse_as_output(tmp_path / "other.ebmt")
    with pytest.raises(DataError, match="this is an example base"):
        refuse_as_output(base.path)


def test_a_base_and_its_journal_are_the_owners_alone(base):
    with base.writing() as writer:
        writer.add([PARAGRAPH])

        assert [file.stat().st_mode & 0o777 for file in base.path.parent.iterdir()] == [0o600] * 2


def test_a_draft_in_use_is_not_cleared_away_by_another(tmp_path):
    with scratch_beside(tmp_path / "a.ebmt") as first:
        first.touch()
        with scratch_beside(tmp_path / "a.ebmt") as second:
            assert first.exists()
            assert second != first

    assert list(tmp_path.iterdir()) == []
