import pytest

from corpora.errors import DataError
from corpora.tatoeba import export_among, read_export


@pytest.fixture
def export(tmp_path):
    files = {
        "jpn_sentences.tsv": "1\tjpn\t「はい」と言った。\n2\tjpn\t訳がない。\n",
        "eng_sentences.tsv": '9\teng\t"Yes," he said.\r\n10\teng\tHe said yes.\r\n',
        "jpn-eng_links.tsv": "1\t10\n1\t9\n1\t8\n3\t9\n\n",
        "README.txt": "Not part of it.",
    }
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    return export_among(tmp_path / name for name in files)


def test_a_sentence_gets_its_oldest_remaining_translation(export):
    [pair] = read_export(export)

    assert (pair.japanese, pair.english, pair.line) == ("「はい」と言った。", '"Yes," he said.', 1)


def test_a_missing_file_is_named(export):
    with pytest.raises(DataError, match=r"Give jpn-eng_links\.tsv too"):
        list(read_export(export[:2]))


def test_a_bad_row_is_named(export):
    export[2].write_text("1\t9\n1\tnine\n")

    with pytest.raises(DataError, match=r"links\.tsv:2: "):
        list(read_export(export))
