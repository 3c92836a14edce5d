import csv
import os

import pytest

import ebmt
from corpora.errors import DataError
from ebmt.preparing.term_files import as_csv
from ebmt.preparing.terms import Rendering, Term


def test_terms_are_nouns_counted_in_any_number_and_once_for_a_repeated_pair(manual):
    assert ebmt.terms(manual) == [
        Term("段落", (Rendering("paragraph", 3),), 3),
        Term("画像", (Rendering("image", 3), Rendering("picture", 2)), 5),
        Term("住所録", (Rendering("address book", 2),), 2),
    ]


@pytest.mark.parametrize("name", ["terms.csv", "terms.tbx"])
def test_the_glossary_is_read_back_and_bars_no_stored_translation(run, manual, tmp_path, name):
    run("terms", "-b", manual, "-o", tmp_path / name)

    assert ebmt.read_glossary(tmp_path / name) == {
        "段落": ebmt.GlossaryEntry("paragraph"),
        "画像": ebmt.GlossaryEntry("image", admitted=["picture"]),
        "住所録": ebmt.GlossaryEntry("address book"),
    }
    with ebmt.Translator(manual, glossary=tmp_path / name) as translator:
        assert translator.translate("画像を開きます。").exact
    assert os.name == "nt" or (tmp_path / name).stat().st_mode & 0o077 == 0


def test_the_terms_that_are_rendered_in_several_ways_can_be_listed_alone(run, manual):
    assert run("terms", "-b", manual, "--inconsistent").stdout.splitlines()[1:] == [
        "画像,image,preferred,3,5,2",
        "画像,picture,admitted,2,5,2",
    ]


def test_a_term_stays_text_in_either_format(tmp_path):
    terms = [Term("=合計", (Rendering("@SUM(<a> & b)", 2),), 2)]
    ebmt.write_terms(terms, tmp_path / "terms.tbx")

    assert list(csv.reader(as_csv(terms).splitlines()))[1][:2] == ["'=合計", "'@SUM(<a> & b)"]
    assert ebmt.read_glossary(tmp_path / "terms.tbx")["=合計"].english == "@SUM(<a> & b)"


def test_the_starter_pairs_give_no_terms_and_another_format_is_refused(run, starter, tmp_path):
    with pytest.raises(DataError, match="your own sentences"):
        run("terms", "-b", starter)
    with pytest.raises(DataError, match=r"terms\.xlsx: .*\.csv or \.tbx"):
        run("terms", "-b", starter, "-o", tmp_path / "terms.xlsx")
