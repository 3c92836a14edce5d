import shutil
import subprocess
from collections import Counter

import pytest
from translate.storage import po, xliff, xliff2

from corpora.documents import Draft, Filled, translate_file
from corpora.errors import DataError
from corpora.memory import read_pairs

ENGLISH = {
    "猫": "cat",
    "犬": "dog",
    "猫が好きだ。": "I like cats.",
    "<g1>猫</g1>が好きだ。": "I like <g1>cats</g1>.",
    "<g1>猫</g1>": "<g1>cat</g1>",
    "<x1/>で<g2>猫</g2>を見る。": "See <g2>cats</g2> with <x1/>.",
    "<g1>猫</g1>を<g2>見る</g2>。": "<g2>See</g2> <g1>cats</g1>.",
    "<g1>猫<x2/></g1>": "<g1>cat<x2/></g1>",
    "%d 匹": "%d cats",
    "記号": '<script> & "*a* | b"',
    "<x1/>猫<x2/>": "<x2/>cat<x1/>",
    "壊れる<x1/>": "broken",
}


class Engine:
    """Knows a few segments, doubts 犬, and records its calls."""

    def __init__(self):
        self.calls = []

    def __call__(self, segments, shared, forms=()):
        self.calls.append((list(segments), shared))
        return [Draft(ENGLISH[s], 0.2 if s == "犬" else 0.9, "a note") for s in segments]


def fill(tmp_path, name, text, engine=None, **options):
    source, target = tmp_path / name, tmp_path / f"out-{name}"
    source.write_bytes(text.encode(options.get("encoding", "utf-8")))
    counts = translate_file(source, target, engine or Engine(), **options)
    return target.read_bytes().decode(), counts


def test_plain_text_is_one_context_and_keeps_its_lines(tmp_path):
    engine = Engine()

    found = fill(tmp_path, "a.txt", "\ufeff  猫\r\n\r\n---\r\n犬", engine, min_confidence=0.5)

    assert found == ("\ufeff  cat\r\n\r\n---\r\n犬", Filled(translated=1, kept=1, left_empty=1))
    assert engine.calls == [(["猫", "犬"], True)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "<P CLASS=a>\n <b>猫</b>が好\n きだ。\n<P>犬",
            "<P CLASS=a>\n I like <b>cats</b>.\n<P>dog",
        ),
        (
            "<li><code>犬</code>で<a href='犬?a&b'>猫</a>を見る。</li>",
            "<li>See <a href='犬?a&b'>cats</a> with <code>犬</code>.</li>",
        ),
        ("<a href=a>猫</a> | <a href=b>猫</a>", "<a href=a>cat</a> | <a href=b>cat</a>"),
        ("<p>記号", '<p>&lt;script&gt; &amp; "*a* | b"'),
        ('<img alt="記号">', '<img alt="&lt;script&gt; &amp; &quot;*a* | b&quot;">'),
        (
            '<html lang="ja"><meta charset=Shift_JIS><title>&#29483;</title>',
            '<html lang="en"><meta charset=utf-8><title>cat</title>',
        ),
        ("<script>a<b; '<p>猫'</script><!-- <p>猫 --><pre>猫</pre>", None),
        ('<div translate="no"><div>猫</div>猫</div>', None),
        ("<ruby>猫<rt>ねこ</ruby>", "cat"),
        ("</b>猫<i>", "</b>cat<i>"),
        ("<p>壊れる<img></p>", None),
    ],
)
def test_html_changes_only_its_words(tmp_path, source, expected):
    assert fill(tmp_path, "a.html", source)[0] == (expected or source)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# 猫 #\n\n犬\n===\n", "# cat #\n\ndog\n===\n"),
        ("> 1. **猫**が好\r\n>    きだ。\r\n", "> 1. I like **cats**.\r\n"),
        ('- [x] `犬`で[猫](a_(b) "犬")を見る。', '- [x] See [cats](a_(b) "犬") with `犬`.'),
        ("[猫]を*見る*。\n\n[猫]: /cat\n", "*See* [cats][猫].\n\n[猫]: /cat\n"),
        ("| 猫 | 猫 |\n|-|-|\n| a\\|b | 犬 |\n", "| cat | cat |\n|-|-|\n| a\\|b | dog |\n"),
        ("記号", '\\<script> & "\\*a\\* \\| b"'),
        ("> [!NOTE]\n> ![猫](a.png)\n", "> [!NOTE]\n> ![cat](a.png)\n"),
        (":::note\n猫\n:::\n", ":::note\ncat\n:::\n"),
        ("<div>\n猫\n</div>\n", "<div>\ncat\n</div>\n"),
        ("---\ntitle: 猫\n---\n```\n猫\n```\n\n    猫\n", None),
    ],
)
def test_markdown_changes_only_its_words(tmp_path, source, expected):
    assert fill(tmp_path, "a.md", source)[0] == (expected or source)


def test_subtitles_keep_their_numbers_times_and_speakers(tmp_path):
    cues = (
        "1\r\n00:00:01,000 --> 00:00:02,000\r\n{}\r\n\r\n2\r\n00:00:03,000 --> 00:00:04,000\r\n{}"
    )
    source = cues.format("{\\an8}<i>猫</i>が\r\n好きだ。", "- 猫\r\n- 犬\r\n")

    found, _ = fill(tmp_path, "a.srt", source, encoding="cp932")

    assert found == cues.format("{\\an8}I like <i>cats</i>.", "- cat\r\n- dog\r\n")


PO = r"""msgid ""
msgstr ""
"Project-Id-Version: a\nPO-Revision-Date: 2024-01-01\nLast-Translator: a\nLanguage-Team: a\n"
"MIME-Version: 1.0\nContent-Transfer-Encoding: 8bit\nLanguage: en\n"
"Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n != 1;\n"

msgid "鳥"
msgstr ""
"bird"

#: a.c:1
msgid "記号\n"
msgstr ""

#, c-format
msgid "%d 匹"
msgid_plural "%d 匹"
msgstr[0] ""

msgid "犬"
msgstr ""
"""


def test_po_drafts_are_fuzzy_with_a_note_and_stand_alone(tmp_path):
    engine = Engine()

    text, counts = fill(tmp_path, "a.po", PO, engine, min_confidence=0.5)

    units = po.pofile.parsestring(text.encode()).units[1:]
    assert [(u.target, u.isfuzzy(), u.getnotes("translator")) for u in units] == [
        ("bird", False, ""),
        (ENGLISH["記号"] + "\n", True, "ebmt: a note"),
        ("%d cats", True, "ebmt: a note"),
        ("", False, ""),
    ]
    assert text.startswith(PO[: PO.index("#: a.c")])
    assert (counts, [shared for _, shared in engine.calls]) == (Filled(2, 1, 1), [False])


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
def test_a_filled_catalogue_passes_msgfmt(tmp_path):
    fill(tmp_path, "a.po", PO)

    command = ["msgfmt", "-c", "--use-fuzzy", "-o", "a.mo", "out-a.po"]

    assert subprocess.run(command, cwd=tmp_path).returncode == 0


XLIFF_1 = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="a" source-language="ja" target-language="en"><body>
  <trans-unit id="1"><source>鳥</source><target>bird</target></trans-unit>
  <trans-unit id="2"><source><ph id="1">{0}</ph>で<g id="2">猫</g>を見る。</source></trans-unit>
  <trans-unit id="3" translate="no"><source>魚</source></trans-unit>
</body></file><file original="b" source-language="ja"><body>
  <trans-unit id="4"><source>猫</source><target state="new">猫</target></trans-unit>
</body></file></xliff>"""
XLIFF_2 = """<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="ja">
<file id="a"><unit id="1"><segment><source>鳥</source><target>bird</target></segment></unit>
  <unit id="2"><originalData><data id="d">{0}</data></originalData>
    <segment><source><ph id="1" dataRef="d"/>で<pc id="2">猫</pc>を見る。</source></segment></unit>
</file></xliff>"""
TRADOS = """<xliff version="1.2" xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0">
<file source-language="ja-JP" target-language="en-US"><body><trans-unit id="1"><source/>
  <seg-source><g id="1"><mrk mtype="seg" mid="1">猫</mrk> <mrk
    mtype="seg" mid="2">鳥</mrk></g></seg-source>
  <sdl:seg-defs><sdl:seg id="1"/><sdl:seg id="2" locked="true"/></sdl:seg-defs>
</trans-unit></body></file></xliff>"""


def test_xliff_1_is_filled_file_by_file_and_marked_for_review(tmp_path):
    engine = Engine()

    text, counts = fill(tmp_path, "a.xlf", XLIFF_1, engine)

    units = xliff.xlifffile.parsestring(text.encode()).units
    assert [(u.target, u.isreview(), u.getnotes()) for u in units] == [
        ("bird", False, ""),
        ("See cats with {0}.", True, "a note"),
        (None, False, ""),
        ("cat", True, "a note"),
    ]
    assert 'See <g id="2">cats</g> with <ph id="1">{0}</ph>.' in text
    assert (counts, len(engine.calls)) == (Filled(2, 2, 0), 2)


def test_xliff_2_gets_its_notes_where_the_schema_wants_them(tmp_path):
    text, _ = fill(tmp_path, "a.xlf", XLIFF_2)

    unit = xliff2.Xliff2File.parsestring(text.encode()).units[1]
    assert unit.source == "で猫を見る。"
    assert '<notes><note category="ebmt">a note</note></notes><originalData>' in text
    assert '<target>See <pc id="2">cats</pc> with <ph id="1" dataRef="d"/>.</target>' in text
    assert 'trgLang="en"' in text


def test_trados_segments_are_filled_as_drafts_unless_locked(tmp_path):
    text, _ = fill(tmp_path, "a.sdlxliff", TRADOS)

    assert '<g id="1"><mrk mtype="seg" mid="1">cat</mrk> <mrk mtype="seg" mid="2"/></g>' in text
    assert '<sdl:seg id="1" conf="Draft" origin="mt"' in text


@pytest.mark.parametrize(
    ("name", "text"), [("a.po", PO), ("a.xlf", XLIFF_1), ("b.xlf", XLIFF_2)], ids=["po", "1", "2"]
)
def test_our_own_drafts_are_not_learned(tmp_path, name, text):
    _, counts = fill(tmp_path, name, text)
    skipped = Counter()

    pairs = list(read_pairs([tmp_path / f"out-{name}"], skipped=skipped))

    assert [pair.english for pair in pairs] == ["bird"]
    assert skipped["unreviewed machine translation"] == counts.translated


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.po", PO.replace("Language: en", "Language: ja")),
        ("a.xlf", XLIFF_1.replace('"en"', '"fr"')),
        ("b.xlf", XLIFF_2.replace('"ja"', '"en"')),
    ],
    ids=["po", "1", "2"],
)
def test_another_direction_is_refused_and_nothing_is_written(tmp_path, name, text):
    with pytest.raises(DataError, match="not Japanese into English"):
        fill(tmp_path, name, text)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_the_input_is_never_overwritten_even_through_a_link(tmp_path):
    (tmp_path / "out-a.txt").symlink_to("a.txt")

    with pytest.raises(DataError, match="this is the input"):
        fill(tmp_path, "a.txt", "猫")
    assert (tmp_path / "a.txt").read_text(encoding="utf-8") == "猫"
