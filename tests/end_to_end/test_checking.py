"""`ebmt check`, and bases whose bytes are damaged where SQLite does not look."""

import random
import sqlite3
from contextlib import closing

import numpy as np
import pytest

import ebmt
from alignment.examples.columns import HEAD, Bitext
from corpora.starter import starter_pairs
from storage.base import Base
from storage.queries.checking import example_keys

TRANSLATE = "translate", "先生は東京で開かれた会議で水を飲んだ。"


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def lengthened(column):
    """SQL for the blob with one byte more in it."""
    return f"{column} = CAST(substr({column}, 1, 3) || x'55' || substr({column}, 4) AS BLOB)"


def test_a_sound_base_passes_after_any_change(run, starter_copy):
    with ebmt.Memory(starter_copy) as memory:
        memory.add(
            "<b>鳥</b>が飛ぶ。ＡＢ猫だ。", "<b>Birds</b>\tfly… “Ｏｋ” ﬁne.\nIt's `a` *café*."
        )
        assert memory.remove(starter_pairs()[0].japanese)

    assert run("check", "--base", starter_copy)[:2] == (0, "The base is sound.\n")


@pytest.mark.parametrize(
    "damage",
    [
        f"UPDATE examples SET {lengthened('data')}",
        "UPDATE examples SET key = key + 1",
        f"UPDATE encodings SET {lengthened('data')}",
        f"UPDATE models SET {lengthened('data')} WHERE model = 'ngrams'",
        "DELETE FROM models WHERE model = 'similarity'",
        "INSERT INTO caps VALUES (9999, 'key', x'00')",
        "INSERT INTO encodings VALUES (9999, x'00')",
    ],
)
def test_damage_to_what_is_derived_is_found_and_a_rebuild_mends_it(run, tiny, stored, damage):
    before = stored(tiny)
    execute(tiny, damage)

    assert "`ebmt rebuild`" in run("check", "--base", tiny).complaint

    ebmt.rebuild(tiny, jobs=1)
    assert (ebmt.check(tiny), stored(tiny)) == ([], before)


@pytest.mark.parametrize(
    "damage",
    [
        f"UPDATE sentences SET {lengthened('trees')} WHERE id = 7",
        "DELETE FROM sentences WHERE id = 7",
        "UPDATE pairs SET japanese = '猫' || substr(japanese, 2) WHERE id = 7",
        "UPDATE pairs SET english = '#' || substr(english, 2) WHERE id = 7",
        "UPDATE settings SET value = '{\"' WHERE name = 'versions'",
        "INSERT INTO settings VALUES ('weights', '{\"')",
    ],
)
def test_damage_to_the_source_is_found_and_the_pairs_can_still_be_exported(run, tiny, damage):
    execute(tiny, damage)

    assert "`ebmt export`" in run("check", "--base", tiny).complaint
    assert "20 pairs" in run("export", "-o", "saved.tsv", "--base", tiny).err


def test_a_rebuild_does_not_drop_a_pair_whose_sentences_are_lost(run, tiny, stored):
    execute(tiny, "DELETE FROM sentences WHERE id = 7")

    assert "damaged" in run("rebuild", "--base", tiny).complaint
    assert len(stored(tiny)) == 20


def test_a_forced_build_sets_aside_a_base_whose_added_pair_is_damaged(tiny, twenty_pairs, stored):
    with ebmt.Memory(tiny) as memory:
        memory.add("鳥が飛ぶ。", "Birds fly.")
    execute(tiny, f"UPDATE sentences SET {lengthened('trees')} WHERE id = 21")

    ebmt.build(twenty_pairs, tiny, force=True, jobs=1)

    (kept,) = set(tiny.parent.iterdir()) - {tiny}
    assert stored(kept)["鳥が飛ぶ。"] == "Birds fly."


def test_a_row_that_a_damaged_index_hides_is_named_as_damage(run, tiny):
    with closing(sqlite3.connect(tiny)) as connection:
        (page,) = connection.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_settings_1'"
        ).fetchone()
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    content = bytearray(tiny.read_bytes())
    content[content.index(b"last_built", (page - 1) * size)] += 1
    tiny.write_bytes(content)

    assert "damaged" in run(*TRANSLATE, "--base", tiny).complaint


def word_out_of_range(writer):
    table = writer.example_table(np.array(example_keys(writer)))
    table.words["id"][-1] = 10**6
    writer.put_examples([table])


def head_out_of_range(writer):
    found = writer.encodings(writer.sentence_ids())
    found[7][1][0, HEAD] = 200
    writer.put_encodings(Bitext.of(list(found.values()), list(found)))


def posting_out_of_range(writer):
    index = writer.model("similarity")
    writer.put_model("similarity", index | {"postings": index["postings"] + 1})


@pytest.mark.parametrize("spoil", [word_out_of_range, head_out_of_range, posting_out_of_range])
def test_an_index_out_of_range_is_found_though_its_checksum_is_right(tiny, spoil):
    with closing(Base(tiny)) as base, base.writing() as writer:
        spoil(writer)

    with pytest.raises(ebmt.DataError, match="`ebmt rebuild`"):
        ebmt.check(tiny)


def test_a_base_with_random_bytes_changed_translates_or_gives_one_line(run, tiny):
    content, draw, refused = tiny.read_bytes(), random.Random(0), 0
    sound = run(*TRANSLATE, "--base", tiny)

    for _ in range(12):
        spoilt = bytearray(content)
        for place in draw.sample(range(len(content)), 2):
            spoilt[place] ^= draw.randrange(1, 256)
        tiny.write_bytes(spoilt)

        translated, checked = run(*TRANSLATE, "--base", tiny), run("check", "--base", tiny)

        assert translated.code == 0 or translated.complaint
        assert translated == sound or checked.complaint
        refused += translated.code
    assert refused
