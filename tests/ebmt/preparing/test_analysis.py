import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ebmt
from corpora.errors import DataError
from ebmt.preparing.matching import Matcher

LONG = "選択した範囲の中にあるすべての表を、新しい文書の最後にコピーします。"
LINES = {
    "段落を削除します。": "100%",
    "段落を選択します。画像を開きます。": "100%",
    LONG.replace("表", "図"): "95-99%",
    "住所録を印刷しました。": "75-84%",
    "段落を削除します。画像を開きます。猫が好きだ。": "75-84%",
    "表を削除せよ。": "no match",
}
XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en" target-language="ja" original="a" datatype="plaintext"><body>
<trans-unit id="1"><source>Open the picture.</source></trans-unit>
<trans-unit id="2"><source>Print the address books.</source></trans-unit>
<trans-unit id="3"><source>Save it.</source><target>保存します。</target></trans-unit>
</body></file></xliff>"""


@pytest.fixture
def job(tmp_path):
    def write(text, name="job.txt", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return write


def filled_bands(analysis):
    return {band: amount.segments for band, amount in analysis.bands.items() if amount.segments}


@pytest.mark.parametrize(("line", "band"), LINES.items())
def test_a_segment_goes_in_the_band_of_its_best_match(manual, job, line, band):
    assert filled_bands(ebmt.analyse(job(line), manual, sample=0)) == {band: 1}


def test_repetitions_count_once_and_tags_and_latin_lines_not_at_all(manual, job):
    page = "<p>猫が <b>好き</b>だ。</p><p>猫が <i>好き</i>だ。</p><p>OK</p>"

    found = ebmt.analyse(job(page, "job.html"), manual, sample=0)

    assert filled_bands(found) == {"repetitions": 1, "no match": 1}
    assert (found.total.segments, found.total.characters, found.kept) == (2, 12, 1)


def test_a_file_is_analysed_in_the_direction_that_it_declares(manual, job):
    found = ebmt.analyse(job(XLIFF, "job.xlf"), manual)

    assert filled_bands(found) == {"100%": 1, "95-99%": 1}
    assert (found.to, found.total.words, found.kept, found.usable.share) == ("ja", 7, 1, 0.5)


def test_the_usable_share_is_that_of_the_translations_themselves(run, manual, job):
    with ebmt.Translator(manual) as translator:
        usable = [each.confidence >= 0.6 for each in translator.translate_all(LINES)]
    path = job("\r\n\r\n".join(LINES), "job.log", "cp932")

    shown = run("analyse", path, "-b", manual, "--format", "json", "--encoding", "cp932")

    found = json.loads(shown.stdout)["usable"]
    assert 0 < found["low"] == found["share"] == found["high"] == sum(usable) / len(LINES) < 1


def test_a_sample_is_stated_with_its_seed_and_interval(run, manual, job):
    shown = run("analyse", job("\n".join(LINES)), "-b", manual, "--sample", 3, "--seed", 7).stdout

    assert "a random 3 (seed 7); its 95% interval" in shown
    assert ["100%", "2", "26"] in [line.split()[:3] for line in shown.splitlines()]


def test_an_empty_file_has_no_segments_and_a_missing_one_is_named(run, manual, job, tmp_path):
    assert "total        0" in run("analyse", job(""), "-b", manual).stdout
    with pytest.raises(DataError, match=r"absent\.docx"):
        ebmt.analyse(tmp_path / "absent.docx", manual)


def test_the_index_finds_the_match_that_a_full_search_does(manual):
    @given(st.text("段落画像を削除選択します", min_size=5, max_size=12))
    def check(text):
        best = max((match.percent for match in search.matches(text, min_percent=50)), default=0)
        assert max(matcher.percent(text), 49) == max(best, 49)

    with ebmt.Search(manual) as search:
        with search.base.reading() as reader:
            matcher = Matcher(reader, "en")
        check()
