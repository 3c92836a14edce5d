"""How near a text is to the user's memory, as a translation and a filled XLIFF report it."""

import pytest
from lxml import etree

import ebmt

STORED = "この装置の電源ボタンを三秒間押してください。"
CLOSE = "この装置の設定ボタンを三秒間押してください。"
OTHER = "明日は雨が降るでしょう。"


@pytest.fixture
def base(run, starter_copy, tmp_path):
    pair = f"{STORED}\tPress the power button of this device for three seconds.\n"
    (tmp_path / "tm.tsv").write_text(pair, "utf-8")
    assert run("add", "-b", starter_copy, "-i", "tm.tsv").code == 0
    return starter_copy


def test_a_translation_has_the_percentage_that_a_search_finds(base):
    texts = [STORED, CLOSE, OTHER, "abc", STORED + "はい。猫だ。"]
    with ebmt.Translator(base) as translator, ebmt.Search(base) as search:
        rows = [each.as_dict() for each in translator.translate_all(texts)]
        searched = [max((m.percent for m in search.matches(text)), default=0) for text in texts]

    assert [row["match"] for row in rows] == searched == [100, 90, 0, 0, 78]


def test_a_match_that_the_glossary_overrules_is_not_exact(base):
    with ebmt.Translator(base, glossary={"装置": "apparatus"}) as translator:
        assert translator.translate(STORED).match == 99


def test_filled_xliff_tells_the_three_kinds_apart(run, base, tmp_path):
    units = "".join(
        f"<trans-unit><source>{t}</source></trans-unit>" for t in (STORED, CLOSE, OTHER)
    )
    (tmp_path / "a.xlf").write_text(f"<xliff><file><body>{units}</body></file></xliff>", "utf-8")

    assert run("translate", "-b", base, "-i", "a.xlf", "-o", "b.xlf").code == 0

    tree = etree.parse(tmp_path / "b.xlf")
    assert tree.xpath("//@state-qualifier") == ["exact-match", "fuzzy-match", "mt-suggestion"]
    assert tree.xpath("//@match-quality") == ["100", "90"]
    assert "90% match" in tree.xpath("//note/text()")[1]
