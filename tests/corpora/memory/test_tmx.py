import re
from dataclasses import replace
from io import BytesIO

import pytest
from lxml import etree

from corpora.errors import DataError
from corpora.memory import read_pairs, tmx, tmx_writer

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
RICH = """<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4"><header creationtool="t" srclang="en-US"><prop type="x-Client:Text"/></header>
<body><tu tuid="draft" changeid="MT!">
<tuv xml:lang="en-US"><seg>Dog</seg></tuv><tuv xml:lang="ja-JP"><seg>犬</seg></tuv></tu>
<tu tuid="7" creationid="Mei" creationdate="20100102T030405Z"><note>A button</note>
<prop type="x-Client:Text">A&amp;B</prop>
<tuv xml:lang="en-US" changedate="20240101T000000Z"><seg>Open <ph x="1">%s</ph> </seg></tuv>
<tuv xml:lang="fr"><seg>Ouvrir <ph x="1">%s</ph></seg></tuv>
<tuv xml:lang="ja-JP"><seg><ph x="1">%s</ph>を開く</seg></tuv></tu>
<tu tuid="alone"><tuv xml:lang="en-US"><seg>Cat</seg></tuv></tu></body></tmx>"""


def document(japanese, encoding="UTF-8", attributes=""):
    return (
        f'<?xml version="1.0" encoding="{encoding}"?>\n<tmx version="1.4"><body><tu {attributes}>\n'
        f'<tuv xml:lang="ja"><seg>{japanese}</seg></tuv><tuv xml:lang="en"><seg>x</seg></tuv>'
        "</tu></body></tmx>"
    )


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "a.tmx").write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_pairs([tmp_path / "a.tmx"]))

    return read


def written(path):
    """The file as an export gives it back."""
    pairs, stream = list(read_pairs([path])), BytesIO()
    others = tmx.read_others(path, {pair.unit.number for pair in pairs})
    tmx_writer.write(pairs, stream, [replace(each, origin=str(path)) for each in others])
    return etree.fromstring(stream.getvalue())


def units(root):
    """TMX 1.1 has `lang`, to which 1.4 adds `xml:lang`."""
    for variant in root.iterfind(".//tuv[@lang]"):
        variant.set(LANG, variant.get("lang"))
    return [etree.tostring(unit, method="c14n") for unit in root.iter("tu")]


def test_every_unit_and_the_header_are_written_as_they_were_read(read, tmp_path):
    [pair] = read(RICH)

    found = written(tmp_path / "a.tmx")

    assert (pair.japanese, pair.english) == ("<x1/>を開く", "Open <x1/>")
    assert units(found) == units(etree.fromstring(RICH.encode()))
    assert found.find("header[@srclang='en-US']/prop").get("type") == "x-Client:Text"


def test_real_files_come_back_with_the_same_units(shared, tmp_path):
    """Those in other languages are relabelled, to try what Trados and Okapi write too."""
    paths = sorted((shared / "formats/tmx").glob("*.tmx"))
    for path in paths:
        root = etree.parse(path).getroot()
        for variant in root.iterfind(".//tuv[2]") if "ja-" not in path.name else ():
            variant.set(LANG, "ja")
            variant.getparent().find("tuv").set(LANG, "en")
        (copy := tmp_path / path.name).write_bytes(etree.tostring(root))
        if root.find(".//tuv[2]") is not None:
            assert units(written(copy)) == units(root), path.name
    assert paths


def test_a_namespace_does_not_get_into_the_export(read, tmp_path):
    read(RICH.replace("<tmx ", '<tmx xmlns="http://www.lisa.org/tmx14" '))

    assert units(written(tmp_path / "a.tmx")) == units(etree.fromstring(RICH.encode()))


@pytest.mark.parametrize(
    ("attributes", "seconds"),
    [
        ('creationdate="19700101T000100Z" changedate="19700101T000200Z"', 120),
        ('creationdate="1970-01-01T09:01:00+09:00"', 60),
        ('changedate="19700102"', 86_400),
        ('changedate="yesterday"', 0),
    ],
)
def test_a_pairs_date_is_the_latest_of_its_unit(read, attributes, seconds):
    assert read(document("猫", attributes=attributes))[0].date == seconds


def test_an_added_pair_is_read_back_as_added_with_the_same_unit(read):
    pair, stream = replace(read(RICH)[0], added=True, date=2_000_000_000, line=0), BytesIO()
    tmx_writer.write([pair], stream)

    [found] = read(stream.getvalue())

    assert (found.standing, found.unit.xml) == (pair.standing, pair.unit.xml)


@pytest.mark.parametrize("name", ["Shift_JIS", "shift-jis", "Windows-31J", "x-sjis"])
def test_shift_jis_is_read_as_windows_writes_it(read, name):
    text = "手順①を㈱髙橋に C:\\data ~で送る～。"

    assert read(document(text, name).encode("cp932"))[0].japanese == text


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16"])
@pytest.mark.parametrize("control", ["&#xB;", "&#11;", "&#x000b;", "\v"])
def test_a_control_character_is_kept_and_counted(read, tmp_path, caplog, encoding, control):
    [pair] = read(document(f"一{control}二", encoding, f'tuid="{control}"').encode(encoding))

    assert pair.japanese == "一\v二"
    assert "kept 2 control characters" in caplog.text
    assert read(etree.tostring(written(tmp_path / "a.tmx")))[0].japanese == "一\v二"


def test_references_are_found_wherever_a_long_file_is_cut_but_not_in_cdata(read):
    [pair] = read(document("<![CDATA[&#xB;]]>" + "猫&#x1F;&#x41;" * 40_000))

    assert pair.japanese == "&#xB;" + "猫\x1fA" * 40_000


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (document("猫").encode("cp932"), "a.tmx:3: bad XML: not UTF-8 text"),
        (document("猫", "base64"), "a.tmx:1: bad XML: not base64 text"),
        (b"", "a.tmx:1: bad XML"),
    ],
)
def test_a_file_in_another_encoding_than_it_declares_is_refused(read, content, message):
    with pytest.raises(DataError, match=re.escape(message)):
        read(content)


@pytest.mark.parametrize(
    "unit",
    [
        """<trans-unit id="7"><source><ph id="1">%s</ph>を<g id="2">開く</g></source>
        <target><g id="2">Open</g> <ph id="1">%s</ph></target><note>A button</note></trans-unit>""",
        """<unit id="7"><notes><note>A button</note></notes>
        <originalData><data id="d">%s</data></originalData><segment state="final">
        <source><ph id="1" dataRef="d"/>を<pc id="2">開く</pc></source>
        <target><pc id="2">Open</pc> <ph id="1" dataRef="d"/></target></segment></unit>""",
    ],
)
def test_a_pair_from_xliff_is_written_with_its_id_notes_and_codes(read, tmp_path, unit):
    (tmp_path / "a.xlf").write_text(f"<xliff><file>{unit}</file></xliff>", "utf-8")
    tmx_writer.write(read_pairs([tmp_path / "a.xlf"]), stream := BytesIO())

    [pair] = read(stream.getvalue())

    assert (pair.japanese, pair.english) == ("<x1/>を<g2>開く</g2>", "<g2>Open</g2> <x1/>")
    assert pair.unit.xml.startswith('<tu tuid="7"><note>A button</note>')
    assert pair.unit.xml.count('<ph x="1">%s</ph>') == 2
