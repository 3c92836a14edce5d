import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from lxml import etree

from corpora.errors import DataError
from corpora.memory import read_pairs, write_pairs
from corpora.pair import Pair

AWKWARD = ["猫", "cat", "ja", "en", '"', '""', "\t", "\n", "\r", "\x00", "\x1b", "\ufeff", "=", "#"]
AWKWARD += ["<g1>", "</g1>", "<x7/>", "&amp;", " ", "#N/A"]
TEXT = (st.lists(st.sampled_from(AWKWARD), max_size=6).map("".join) | st.text()).map(str.strip)
PAIRS = st.lists(
    st.builds(
        Pair, TEXT.filter(bool), TEXT.filter(bool), st.sampled_from(["", "a b", "文書", '"'])
    ),
    max_size=4,
)


@pytest.mark.parametrize("name", ["a.tsv", "a.tmx"])
@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@example(pairs=[Pair("猫", "0", '"'), Pair('"', "猫")])
@given(pairs=PAIRS)
def test_an_export_reads_back_the_same(tmp_path, name, pairs):
    assert write_pairs(pairs, tmp_path / name) == len(pairs)

    found = read_pairs([tmp_path / name])

    assert [Pair(pair.japanese, pair.english, pair.document) for pair in found] == pairs


def test_ordinary_pairs_are_plain_rows_and_a_formula_stays_text(tmp_path):
    write_pairs([Pair("「猫」", '"Cat"'), Pair("式", "=1+1")], tmp_path / "a.tsv")

    assert (tmp_path / "a.tsv").read_text(encoding="utf-8") == '「猫」\t"Cat"\n式\t =1+1\n'


def test_tags_and_control_characters_become_tmx_codes(tmp_path):
    write_pairs([Pair("<g1>猫</g1>\x07", "cat")], tmp_path / "a.tmx")

    segment = etree.parse(tmp_path / "a.tmx").find(".//seg")

    assert [code.tag for code in segment] == ["bpt", "ept", "ph"]


def test_a_failed_export_leaves_the_old_file_and_nothing_else(tmp_path):
    def interrupted():
        yield Pair("猫", "cat")
        raise KeyboardInterrupt

    path = tmp_path / "a.tmx"
    path.write_text("old")

    with pytest.raises(KeyboardInterrupt):
        write_pairs(interrupted(), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize(
    ("name", "message"), [("a.pdf", ".tmx or .tsv"), ("no/a.tsv", "cannot write")]
)
def test_a_bad_destination_is_refused(tmp_path, name, message):
    with pytest.raises(DataError, match=message):
        write_pairs([], tmp_path / name)
