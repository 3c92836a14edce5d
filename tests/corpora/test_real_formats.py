"""Files as real tools saved them, checked against translate-toolkit's reading."""

import lzma
import re
from pathlib import Path

import pytest
from lxml import etree
from translate.storage import po, tmx, xliff, xliff2

from corpora.documents import Draft, translate_file
from corpora.errors import DataError
from corpora.glossary import read_glossary
from corpora.memory import read_pairs

SHARED = Path(__file__).parents[3] / "shared"
FORMATS = SHARED / "formats"

pytestmark = pytest.mark.skipif(not FORMATS.is_dir(), reason="../shared/formats is absent")


@pytest.mark.parametrize(
    ("name", "store"),
    [
        ("tmx/ja-omegat-osgeo.tmx", tmx.tmxfile),
        ("tmx/ja-toolkit-osgeo.tmx", tmx.tmxfile),
        ("po/ja-pydocs-controlflow.po", po.pofile),
        ("po/ja-pydocs-json.po", po.pofile),
        ("xliff/ja-dotnet.xlf", xliff.xlifffile),
        ("xliff/ja-matecat-2.0.xlf", xliff2.Xliff2File),
    ],
)
def test_an_independent_reader_finds_the_same_pairs(name, store):
    # The toolkit does not know the attribute's name in TMX 1.1.
    content = (FORMATS / name).read_bytes().replace(b"<tuv lang=", b"<tuv xml:lang=")
    units = store.parsestring(content).units
    finished = [u for u in units if u.source and u.target and 'state="new"' not in str(u)]

    pairs = read_pairs([FORMATS / name])

    assert [
        [re.sub(r"<x\d+/>", "", t).split() for t in (p.english, p.japanese)] for p in pairs
    ] == [[unit.source.split(), unit.target.split()] for unit in finished]


@pytest.mark.parametrize(
    ("name", "held"),
    [
        ("tmx/trados-sample.tmx", "DE-DE, EN-US"),
        ("xliff/trados-quotes.sdlxliff", "en-US, it-IT"),
        ("xliff/ja-okapi-docx.xlf", "en, fr"),
    ],
)
def test_other_languages_are_refused_by_name(name, held):
    with pytest.raises(DataError, match=f"holds {held}"):
        list(read_pairs([FORMATS / name]))


def test_omegats_english_to_japanese_glossary_is_turned_round():
    assert read_glossary(FORMATS / "tbx/ja-omegat-glossary.txt")["地図タイル"].english == "map tile"


@pytest.mark.parametrize("name", ["news/train.tsv.xz", "pydocs/train.tsv.xz"])
def test_corpus_rows_are_read_unchanged(name):
    path = SHARED / "corpora" / name

    rows = ["\t".join((p.japanese, p.english, p.document)).rstrip("\t") for p in read_pairs([path])]

    assert rows == lzma.decompress(path.read_bytes()).decode().split("\n")[:-1]


@pytest.mark.parametrize("path", sorted(FORMATS.glob("xliff/*")), ids=lambda path: path.name)
def test_filling_real_xliff_changes_only_targets_notes_and_status(tmp_path, path):
    def without_targets(tree):
        etree.strip_elements(tree, "{*}target", "{*}note", "{*}notes", with_tail=False)
        return [(element.tag, (element.text or "").strip()) for element in tree.iter()]

    tree = etree.parse(path)
    etree.strip_elements(tree, "{*}target", with_tail=False)
    for element in tree.iter("{*}xliff", "{*}file"):
        for key, code in (("srcLang", "ja"), ("trgLang", "en")):
            element.set(key, code)
        element.attrib.update({"source-language": "ja", "target-language": "en"})
    tree.write(tmp_path / "a.xlf")

    counts = translate_file(
        tmp_path / "a.xlf", tmp_path / "b.xlf", lambda texts, _: [Draft(t, 1, "a") for t in texts]
    )

    assert counts.translated > 0 == counts.left_empty
    assert without_targets(etree.parse(tmp_path / "b.xlf")) == without_targets(tree)
    assert not list(read_pairs([tmp_path / "b.xlf"]))
