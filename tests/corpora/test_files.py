import io
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.errors import DataError
from corpora.files import decode_lines
from corpora.memory import read_pairs


def texts(*paths, **options):
    return [(pair.japanese, pair.english) for pair in read_pairs(paths, **options)]


@settings(derandomize=True)
@given(
    st.lists(st.text("猫a\t\u2028", min_size=1), max_size=6),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_any_line_ending_gives_the_same_lines(lines, ending, encoding):
    ended = [line + ending for line in lines]

    assert list(decode_lines(io.BytesIO("".join(ended).encode(encoding)), "a", encoding)) == ended


def test_a_pipe_gives_a_line_before_the_next_is_written():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as stream, os.fdopen(writing, "wb", buffering=0) as pipe:
        pipe.write(b"a\rb\rc\n")

        assert next(decode_lines(stream, "stdin", "utf-8")) == "a\rb\rc\n"


@pytest.mark.parametrize(("name", "separator"), [("a.tsv", "\t"), ("a.csv", ",")])
@pytest.mark.parametrize(
    ("text", "english"),
    [("猫|a white\rcat\r\n犬|dog\r\n", "a white\rcat"), ("猫|cat\r犬|dog\r", "cat")],
)
def test_a_carriage_return_ends_a_row_unless_it_is_a_stray(
    tmp_path, name, separator, text, english
):
    (tmp_path / name).write_bytes(text.replace("|", separator).encode())

    assert texts(tmp_path / name) == [("猫", english), ("犬", "dog")]


def test_each_file_has_the_encoding_of_its_nearest_setting(tmp_path):
    (tmp_path / "old").mkdir()
    files = {"a.tsv": "utf-16", "old/b.tsv": "cp932", "old/c.tsv": "euc_jp"}
    for name, encoding in files.items():
        (tmp_path / name).write_bytes("猫\tcat\n".encode(encoding))
    (tmp_path / "old/d.ja").write_bytes("猫\n".encode("euc_jp"))
    (tmp_path / "old/d.en").write_bytes(b"cat\n")
    encodings = {"*": "utf-16", tmp_path / "old": "cp932"}
    encodings |= dict.fromkeys([tmp_path / "old/c.tsv", str(tmp_path / "old/d.ja")], "euc_jp")

    assert texts(tmp_path, encoding=encodings) == [("猫", "cat")] * 4


def test_a_setting_for_a_file_that_does_not_exist_is_refused(tmp_path):
    (tmp_path / "a.tsv").write_text("猫\tcat\n", "utf-8")

    with pytest.raises(DataError, match=r"b.tsv: no such file"):
        texts(tmp_path / "a.tsv", encoding={tmp_path / "b.tsv": "cp932"})
