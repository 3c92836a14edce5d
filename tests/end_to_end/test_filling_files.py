"""`translate -i -o` through the real engine."""

import re
import shutil
import subprocess

import polib
import pytest
from lxml import etree
from translate.storage import xliff

from corpora.text.script import has_japanese

XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="a" datatype="plaintext" source-language="ja" target-language="en"><body>
<trans-unit id="1"><source>猫</source><target state="final">My cat</target></trans-unit>
<trans-unit id="2"><source><g id="a">赤い</g>車<x id="b"/>を買った。</source></trans-unit>
<trans-unit id="3"><source>ズヴォグニャを食べた。</source></trans-unit>
</body></file></xliff>"""


@pytest.fixture
def fill(run, starter, tmp_path):
    def fill(name, content, *options):
        (tmp_path / name).write_text(content, "utf-8")
        outcome = run("translate", "-b", starter, "-i", name, "-o", f"en-{name}", *options)
        assert outcome.code == 0, outcome
        return (tmp_path / f"en-{name}").read_text("utf-8")

    return fill


def test_xliff_keeps_old_targets_and_marks_new_ones_for_review(fill):
    old, tagged, unknown = xliff.xlifffile.parsestring(fill("a.xlf", XLIFF).encode()).units

    assert old.target == "My cat"
    assert re.search(r'<target.*<g id="a">[^<]*red</g>', str(tagged))
    assert str(tagged).count('<x id="b"/>') == 2
    assert unknown.isreview()
    assert re.search("confidence .*unknown: ズヴォグニャ", unknown.getnotes())


def test_weak_drafts_are_left_empty(fill):
    units = xliff.xlifffile.parsestring(fill("a.xlf", XLIFF, "--min-confidence", 1).encode()).units

    assert [unit.target or "" for unit in units] == ["My cat", "", ""]


@pytest.mark.parametrize(
    ("name", "content", "pattern"),
    [
        (
            "a.html",
            '<p class="猫"><b>赤い</b>車を買った。</p><script>let 猫</script>',
            r'<p class="猫">.*<b>[^<]*red</b>.*</p><script>let 猫</script>',
        ),
        (
            "a.md",
            "# 猫\n\n[東京](a.md)で`x`を使う。\n\n```\n猫\n```\n",
            r"(?i)# .*cat.*\n\n(?=.*`x`).*\[[^]]*Tokyo\]\(a.md\).*\n\n```\n猫\n```\n",
        ),
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\n猫がいる。\n",
            r"(?i)1\n00:00:01,000 --> 00:00:02,000\n.*cat.*\n",
        ),
    ],
)
def test_only_the_prose_of_a_document_changes(fill, name, content, pattern):
    assert re.fullmatch(pattern, fill(name, content))


def test_a_file_for_another_direction_is_refused(run, starter, shared, tmp_path):
    source = shared / "formats/xliff/ja-dotnet.xlf"

    job = "translate", "-b", starter, "-i", source, "-o", "a.xlf"
    assert "ja-dotnet.xlf" in run(*job, "--to", "en").complaint
    assert not (tmp_path / "a.xlf").exists()


def test_a_real_xliff_turned_round_is_filled_with_its_placeholders(fill, shared):
    tree = etree.parse(shared / "formats/xliff/ja-dotnet.xlf")
    tree.find("{*}file").attrib.update({"source-language": "ja", "target-language": "en"})
    for target in tree.findall(".//{*}target"):
        target.getparent().find("{*}source").text = target.text
        target.getparent().remove(target)

    filled = fill("a.xlf", etree.tostring(tree, encoding="unicode"))

    units = xliff.xlifffile.parsestring(filled.encode()).units
    assert len(units) > 10
    for unit in units:
        assert unit.target and not has_japanese(unit.target)
        source, target = (sorted(re.findall(r"\{\d\}", t)) for t in (unit.source, unit.target))
        assert source == target


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
def test_a_real_po_turned_round_is_filled_and_compiles(fill, shared, tmp_path):
    real, turned = polib.pofile(shared / "formats/po/ja-pydocs-json.po"), polib.POFile()
    turned.metadata = real.metadata | {"Language": "en"}
    texts = dict.fromkeys(e.msgstr for e in real.translated_entries() if has_japanese(e.msgstr))
    turned.extend(polib.POEntry(msgid=text) for text in list(texts)[::2])

    filled = polib.pofile(fill("a.po", str(turned)))

    assert [entry.msgid for entry in filled] == [entry.msgid for entry in turned]
    for entry in filled:
        assert entry.fuzzy
        assert all(code in entry.msgstr for code in re.findall("``[^`]+``", entry.msgid))
    assert subprocess.run(["msgfmt", "-c", "--use-fuzzy", tmp_path / "en-a.po"]).returncode == 0
