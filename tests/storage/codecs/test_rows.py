"""What is packed into rows comes back the same, and a damaged row is refused."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from alignment.examples import columns as c
from alignment.examples.columns import Bitext
from alignment.examples.records import EXAMPLE, WORD, ExampleTable, starts_of
from alignment.support.checksum import Corrupt, verified, with_checksum
from alignment.trees.tree import Phrase, Token, Tree, TreePair
from ebmt.models.ngram import ENTRY
from storage import example_cache
from storage.base import Base, Damaged
from storage.codecs.array_rows import pack_array, unpack_array
from storage.codecs.encoding_rows import pack_encodings, unpack_encodings
from storage.codecs.example_rows import pack_table, unpack_table

seeded = settings(derandomize=True, deadline=None, max_examples=60)
CAT = Tree("猫", (Token("猫", 0, "猫", "猫", "名詞"),), (Phrase((0,), 0, -1, "root"),))


def table_of(seed, sizes, most):
    """Its records are random bytes up to `most`. Low ones make words and fields repeat."""
    random = np.random.default_rng(seed)

    def records(count, dtype):
        return random.integers(0, most + 1, count * dtype.itemsize, np.uint8).view(dtype)

    examples = records(sum(sizes), EXAMPLE)
    examples["origin"] = examples["similarity"] = 0
    words = records(examples["length"].sum(dtype=int), WORD)
    for ids in examples["first"], examples["last"], words["id"]:
        ids &= 0x7FFFFFFF
    keys = np.sort(random.integers(-(2**63), 2**63, len(sizes)))
    return ExampleTable(keys, starts_of(sizes), examples, starts_of(examples["length"]), words)


@seeded
@given(st.integers(0, 999), st.lists(st.integers(1, 20), max_size=4), st.sampled_from([1, 5, 255]))
def test_any_example_table_comes_back_the_same(seed, sizes, most):
    found = unpack_table(list(pack_table(table_of(seed, sizes, most))))

    for part, expected in zip(found, table_of(seed, sizes, most), strict=True):
        assert np.array_equal(part, expected)


@pytest.mark.parametrize("room", [0, 12, 1000])
def test_a_cache_of_any_size_gives_what_the_base_does(tmp_path, monkeypatch, room):
    monkeypatch.setattr(example_cache, "_MOST_PATTERNS", room)
    table, cache = table_of(0, [1, 2, 3] * 10, 3), example_cache.ExampleCache()
    random = np.random.default_rng(0)
    with closing(Base(tmp_path / "a.ebmt", is_draft=True)) as base, base.writing() as writer:
        writer.put_examples([table])

        for size in [0, *range(15), 0]:
            keys = np.unique(random.choice([*table.keys, 1, 2, 3], size))
            for part, expected in zip(
                cache.example_table(writer, keys), writer.example_table(keys), strict=True
            ):
                assert np.array_equal(part, expected)


def test_an_example_that_repeats_another_takes_a_few_bytes():
    one = table_of(0, [1], 9)
    words = np.tile(one.words, 2)
    two = ExampleTable(
        one.keys, starts_of([2]), one.examples.repeat(2), starts_of([len(one.words)] * 2), words
    )

    ((_, single),), ((_, double),) = pack_table(one), pack_table(two)

    assert len(double) - len(single) <= 6 + len(one.words)


def side(width):
    return arrays(np.int32, st.tuples(st.integers(0, 6), st.just(width)))


@seeded
@given(st.lists(st.tuples(side(c.JAPANESE_WIDTH), side(c.ENGLISH_WIDTH)), max_size=4))
def test_any_encodings_come_back_the_same_in_the_columns_that_cutting_reads(pairs):
    ids = list(range(7, 7 + len(pairs)))

    found = unpack_encodings(list(pack_encodings(Bitext.of(pairs, ids))))

    assert found.ids.tolist() == ids
    for index, (japanese, english) in enumerate(pairs):
        assert np.array_equal(found.pair(index)[0][:, : c.TAG], japanese[:, : c.TAG])
        assert np.array_equal(found.pair(index)[1], english)


@pytest.mark.parametrize(
    "array",
    [
        np.array(3.5),
        np.empty((0, 2), np.int64),
        np.arange(6, dtype=np.float16).reshape(2, 3).T,
        np.arange(200_000)[::2],
        np.array([(7, 1), (0, 0)], ENTRY),
    ],
    ids=["scalar", "empty", "transposed", "of several pieces", "of records"],
)
def test_an_array_comes_back_the_same_and_fit_for_kernels(array):
    found = unpack_array(pack_array(array))

    assert found.dtype == array.dtype and np.array_equal(found, array)
    assert found.flags.c_contiguous and found.flags.writeable


def test_an_array_that_lacks_a_row_is_refused():
    rows = list(pack_array(np.arange(100_000)))

    for lost in range(len(rows)):
        with pytest.raises(Corrupt):
            unpack_array(rows[:lost] + rows[lost + 1 :])


def test_an_array_of_objects_is_not_loaded():
    header, *pieces = pack_array(np.arange(3))

    with pytest.raises(Corrupt):
        unpack_array([with_checksum(verified(header).replace(b"'<i8'", b"'|O' ")), *pieces])


short = st.text("aA 猫", max_size=2)
tokens = st.builds(Token, short, st.integers(0, 4), short, short, short)
trees = st.builds(Tree, short, st.lists(tokens, max_size=3).map(tuple), st.just(CAT.phrases))


@seeded
@given(st.builds(TreePair, trees, trees))
def test_trees_come_back_the_same_whether_or_not_their_tokens_spell_their_text(pair):
    assert TreePair.unpack(pair.pack()) == pair


def test_trees_come_back_the_same_in_any_thread():
    pairs = [TreePair(CAT, CAT, ((0, 0),) * n) for n in range(400)]

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda pair: TreePair.unpack(pair.pack()), pairs)) == pairs


def test_trees_that_were_stored_in_this_format_can_still_be_read():
    packed = bytes.fromhex(
        "28b52ffd2046fd0000689393c091a6a0a091949100009005f045c000ba8f4a07c281277420c60f04e73c8bcf"
    )

    assert TreePair.unpack(packed) == TreePair(CAT, CAT)


def test_a_flip_of_any_bit_a_cut_or_another_key_fails_the_checksum():
    blob = with_checksum(b"row", -5)
    flipped = [(int.from_bytes(blob) ^ 1 << bit).to_bytes(7) for bit in range(56)]

    assert verified(blob, -5) == b"row"
    for spoiled in [*flipped, *(blob[:end] for end in range(7)), with_checksum(b"row", 5)]:
        with pytest.raises(Corrupt):
            verified(spoiled, -5)


@pytest.mark.parametrize(
    "spoiling",
    ["examples SET data = substr(data, 2)", "models SET data = zeroblob(40) WHERE piece = 1"],
)
def test_a_damaged_row_names_its_base(tmp_path, spoiling):
    table = table_of(0, [3], 5)
    with closing(Base(tmp_path / "a.ebmt", is_draft=True)) as base:
        with base.writing() as writer:
            writer.put_examples([table])
            writer.put_model("model", {"array": np.arange(5)})
        with closing(sqlite3.connect(base.path)) as connection, connection:
            connection.execute(f"UPDATE {spoiling}")

        with pytest.raises(Damaged, match=r"a\.ebmt"), base.reading() as reader:
            reader.example_table(table.keys)
            reader.model("model")
