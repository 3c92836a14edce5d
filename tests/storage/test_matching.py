import pytest

from storage.rows import match_text


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (' <a href="猫">Ａ１</a>　 <br/>', "<g1>A1</g1> <x2/>"),
        ("<0>猫</0>と[b]犬[/b]", "<g1>猫</g1>と<g2>犬</g2>"),
        ("猫<br>犬", "猫<x1/>犬"),
        ("＜Ctrl＞を押す。", "<Ctrl>を押す。"),
    ],
)
def test_matching_overlooks_width_spacing_and_the_names_of_formatting_tags(one, other):
    assert match_text(one) == match_text(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("<b>猫</b>", "</b>猫<b>"),
        ("<Ctrl>を押す。", "<Delete>を押す。"),
        ("<b><Page Up></b>を押す。", "<b><Page Down></b>を押す。"),
        ("List<String>を返す。", "List<Integer>を返す。"),
        ("`<br>`を書く。", "`<hr>`を書く。"),
        ("x<y かつ y>z", "x<y または y>z"),
    ],
)
def test_words_in_angle_brackets_count(one, other):
    assert match_text(one) != match_text(other)
