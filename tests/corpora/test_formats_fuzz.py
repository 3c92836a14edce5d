"""Any jumble of a format's own syntax is read or refused in one line, and never crashes."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from corpora.documents import Draft, translate_file
from corpora.errors import DataError
from corpora.memory import read_pairs
from corpora.text.script import has_japanese

fuzz = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))

COMMON = ["猫", "犬", "cat", " ", "\n", "\r\n", "\r", "\t", '"', "\\", "\x00", "\u2028", "<x1/>"]
HTML = ["<p>", "</p>", "<b>", "</b>", "<a title='猫'>", "</a>", "<code>", "</code>", "<br>", "<"]
HTML += ["<!--", "-->", "<script>", "&amp;", "\u3000"]
PO = ['msgid "猫"\n', 'msgstr ""\n', 'msgstr "cat"\n', 'msgid ""\n', 'msgid_plural "犬"\n']
PO += ['msgstr[0] ""\n', 'msgctxt "a"\n', "#, fuzzy\n", '#~ msgid "a"\n', 'msgid "猫"\nmsgstr ""\n']
SYNTAX = {
    "tsv": ["ja\ten\n", "猫\tcat\n", "#"],
    "csv": ["ja,en\n", "猫,cat\n", ",", ";"],
    "jsonl": ['{"ja": "猫", "en": "cat"}\n', '{"a": {}}\n', "[]\n", '["犬", null]\n', "1\n", "["],
    "po": PO,
    "txt": [],
    "html": HTML,
    "md": [*HTML, *"*_`[]()|#>-!", "**", "](a)", "\n\n", "\n|-|-|\n", "- ", "  \n", "[猫]: a\n"],
    "srt": ["1\n00:00:01,000 --> 00:00:02,000\n", "\n\n", "<i>", "</i>", "{\\an8}", "- "],
}
CODES = [
    '<x id="1"/>',
    '<bx id="2"/>',
    '<ex id="2"/>',
    '<bpt id="3">[</bpt>',
    '<ept id="3">]</ept>',
]
CODES += ["<!-- a -->", "&lt;g1&gt;", '<mrk mtype="protected">犬</mrk>', "猫", " "]
INLINE = st.recursive(
    st.sampled_from(CODES),
    lambda inner: st.lists(inner).map("".join) | inner.map('<g id="4">{}</g>'.format),
    max_leaves=8,
)


def jumble(data, suffix):
    syntax = st.sampled_from(COMMON + 3 * SYNTAX[suffix])
    return "".join(data.draw(st.lists(syntax, max_size=14)))


def shout(segments, shared, forms=()):
    return [Draft(segment.replace("猫", "CAT"), 1.0, "") for segment in segments]


@pytest.mark.parametrize("suffix", ["tsv", "csv", "jsonl", "po"])
@fuzz
@given(data=st.data())
def test_a_memory_is_read_or_refused(tmp_path, suffix, data):
    path = tmp_path / f"a.{suffix}"
    path.write_bytes(jumble(data, suffix).encode())

    try:
        assert all(pair.japanese and pair.english for pair in read_pairs([path]))
    except DataError as error:
        assert re.fullmatch(re.escape(str(path)) + ":.+", str(error))


@pytest.mark.parametrize("suffix", ["po", "txt", "html", "md", "srt"])
@fuzz
@given(data=st.data())
def test_a_document_loses_no_word_and_is_untouched_if_nothing_is_drafted(tmp_path, suffix, data):
    source, target = tmp_path / f"a.{suffix}", tmp_path / f"b.{suffix}"
    text = jumble(data, suffix)
    source.write_bytes(text.encode())

    try:
        translate_file(source, target, shout, min_confidence=2)
    except DataError:
        assert suffix in ("po", "srt")
        return
    assert target.read_bytes() == source.read_bytes()
    left = translate_file(source, target, shout).left_empty
    english = target.read_bytes().decode()
    assert has_japanese(english) or not left
    assert english.count("犬") >= text.count("犬")


@fuzz
@given(content=INLINE)
def test_xliff_codes_come_back_exactly_as_they_were(tmp_path, content):
    source, target = tmp_path / "a.xlf", tmp_path / "b.xlf"
    unit = f"<trans-unit><source>猫{content}</source></trans-unit>"
    source.write_bytes(f"<xliff><file><body>{unit}</body></file></xliff>".encode())

    translate_file(source, target, shout)

    filled = etree.tostring(etree.parse(target).find(".//target"), encoding="unicode")
    expected = "CAT" + content.replace("猫", "CAT").replace("<!-- a -->", "")
    assert re.sub("</?target[^>]*>", "", filled) == expected.replace('"4"></g>', '"4"/>')
