from collections import Counter

import pytest

from corpora.errors import DataError
from corpora.memory import read_pairs


def read(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    skipped = Counter()
    pairs = read_pairs([tmp_path / name], skipped=skipped)
    return [(pair.japanese, pair.english) for pair in pairs], skipped


def tmx(japanese, english="cat", prolog="", author="me"):
    return f"""{prolog}<tmx version="1.4"><body><tu creationid="{author}">
      <tuv xml:lang="fr"><seg>chat</seg></tuv>
      <tuv xml:lang="EN-us"><seg>{english}</seg></tuv>
      <tuv xml:lang="jpn"><seg>{japanese}</seg></tuv></tu></body></tmx>"""


def xliff(units, languages='source-language="en" target-language="ja-JP"'):
    return f"""<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:mq="MQXliff"
      xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"><file {languages}><body>{units}</body>
      </file></xliff>"""


@pytest.mark.parametrize("encoding", ["UTF-16", "Shift_JIS"])
def test_tmx_languages_are_found_by_code_in_the_encoding_it_declares(tmp_path, encoding):
    text = tmx("猫", prolog=f'<?xml version="1.0" encoding="{encoding}"?>')

    assert read(tmp_path, "a.tmx", text, encoding)[0] == [("猫", "cat")]


def test_inline_codes_are_numbered_alike_though_their_order_differs(tmp_path):
    text = tmx(
        '<ph x="7">%s</ph>を<bpt i="1" x="3">[b]</bpt>開く<ept i="1">[/b]</ept>',
        '<bpt i="5" x="3">[b]</bpt>Open<ept i="5">[/b]</ept> <ph x="7">%s</ph><it pos="end"/>',
    )

    assert read(tmp_path, "a.tmx", text)[0] == [
        ("<x1/>を<g2>開く</g2>", "<g2>Open</g2> <x1/><x3/>")
    ]


def test_machine_output_in_tmx_is_left_out(tmp_path):
    assert read(tmp_path, "a.tmx", tmx("猫", author="MT!")) == (
        [],
        {"unreviewed machine translation": 1},
    )


def test_a_memory_of_other_languages_is_refused_with_those_it_holds(tmp_path):
    with pytest.raises(DataError, match="holds EN-us, de, fr"):
        read(tmp_path, "a.tmx", tmx("Katze").replace("jpn", "de"))


def test_xml_loads_no_outside_entity(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("swordfish")
    text = tmx("猫&e;", prolog=f'<!DOCTYPE tmx [<!ENTITY e SYSTEM "{secret.as_uri()}">]>')

    with pytest.raises(DataError, match="bad XML"):
        read(tmp_path, "a.tmx", text)


def test_xml_loads_no_outside_dtd(tmp_path):
    dtd = tmp_path / "outside.dtd"
    dtd.write_text('<!ENTITY e "swordfish">')

    with pytest.raises(DataError, match="bad XML"):
        read(tmp_path, "a.tmx", tmx("猫&e;", prolog=f'<!DOCTYPE tmx SYSTEM "{dtd.as_uri()}">'))


def test_entities_that_multiply_are_refused(tmp_path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(7))

    with pytest.raises(DataError, match="bad XML"):
        read(tmp_path, "a.tmx", tmx("&e7;", prolog=f'<!DOCTYPE tmx [<!ENTITY e0 "猫">{entities}]>'))


def test_nesting_is_read_up_to_the_limit_and_refused_past_it(tmp_path):
    [(japanese, _)], _ = read(tmp_path, "a.tmx", tmx("<hi>" * 2000 + "猫" + "</hi>" * 2000))
    assert "<g2000>猫</g2000>" in japanese

    with pytest.raises(DataError, match="depth"):
        read(tmp_path, "a.tmx", tmx("<hi>" * 2100 + "猫" + "</hi>" * 2100))


@pytest.mark.parametrize(
    ("unit", "target", "reason"),
    [
        ("", "", None),
        ("", 'state="translated" state-qualifier="mt-suggestion"', None),
        ('approved="yes"', 'state="needs-review-translation"', None),
        ('mq:status="ManuallyConfirmed"', 'state="needs-review-translation"', None),
        ("", 'state="new"', "untranslated"),
        ('translate="no"', "", "untranslated"),
        ("", 'state="needs-review-translation"', "fuzzy or awaiting review"),
        ('mq:status="PartiallyEdited"', "", "fuzzy or awaiting review"),
        ("", 'state-qualifier="leveraged-mt"', "unreviewed machine translation"),
    ],
)
def test_only_finished_xliff_targets_are_pairs(tmp_path, unit, target, reason):
    text = xliff(f"""<trans-unit {unit}><source>cat</source><target {target}>猫</target>
      <alt-trans><target>ネコ</target></alt-trans></trans-unit>""")

    assert read(tmp_path, "a.xlf", text) == (([], {reason: 1}) if reason else ([("猫", "cat")], {}))


def test_trados_segments_have_a_status_each_and_lose_their_revision_marks(tmp_path):
    text = xliff("""<trans-unit><source>A cat. A dog.</source>
      <seg-source><mrk mtype="seg" mid="1">A <g id="9">cat</g>.</mrk>
        <mrk mtype="seg" mid="2">A dog.</mrk></seg-source>
      <target><mrk mtype="seg" mid="1"><g id="9">猫</g><mrk mtype="x-sdl-deleted">です</mrk><mrk
        mtype="x-sdl-added">だ</mrk>。</mrk><mrk mtype="seg" mid="2">犬。</mrk></target>
      <sdl:seg-defs><sdl:seg id="1" conf="Translated" origin="mt"/>
        <sdl:seg id="2" conf="Draft" origin="mt"/></sdl:seg-defs></trans-unit>""")

    assert read(tmp_path, "a.sdlxliff", text) == (
        [("<g1>猫</g1>だ。", "A <g1>cat</g1>.")],
        {"unreviewed machine translation": 1},
    )


def test_xliff_2_gives_a_pair_for_each_finished_segment(tmp_path):
    text = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="ja" trgLang="en">
      <file><unit><segment><source><sc id="a"/>猫<ec startRef="a"/></source>
        <target>a <sc id="a"/>cat<ec startRef="a"/></target></segment>
      <segment state="initial"><source>犬</source><target>fog</target></segment>
      </unit></file></xliff>"""

    assert read(tmp_path, "a.xlf", text)[0] == [("<g1>猫</g1>", "a <g1>cat</g1>")]


PO = r"""msgid ""
msgstr "Language: ja_JP\n"

#, fuzzy
#~ msgid "old"
#~ msgstr "古い"

msgctxt "menu"
msgid ""
"Say "
"\"yes\""
msgstr "「はい」と言う"
msgid "%d file"
msgid_plural "%d files"
msgstr[0] "%d 個"

#, c-format, fuzzy
msgid "dog"
msgstr "猫"

msgid "bird"
msgstr ""
"""


def test_po_gives_finished_messages_and_counts_the_rest(tmp_path):
    assert read(tmp_path, "a.po", PO) == (
        [("「はい」と言う", 'Say "yes"'), ("%d 個", "%d file"), ("%d 個", "%d files")],
        {"obsolete": 1, "fuzzy or awaiting review": 1, "untranslated": 1},
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PO.replace("ja_JP", "zh_CN"), "holds zh_CN"),
        ('msgid "猫"\nmsgstr "a "cat""\n', "a.po:2: bad PO syntax"),
        ('msgid "猫"\nmsgid "犬"\nmsgstr "dog"\n', "a.po:2: bad PO syntax"),
    ],
)
def test_a_faulty_catalogue_is_refused(tmp_path, text, message):
    with pytest.raises(DataError, match=message):
        read(tmp_path, "a.po", text)
