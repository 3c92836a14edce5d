import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora.text.markup import Wrapper, code_spans, protected_spans, unwrap

PARTS = (
    "猫|a| |。|<b>|</b>|<i>|</i>|<x1/>|*|**|`|``|`_|:ref:`|[|](u)|](<b>)|<b>`|{|}|%s|<!--|-->|<|>"
).split("|")


def code_in(text):
    return [text[start:end] for start, end in code_spans(text)]


@pytest.mark.parametrize(
    "code",
    [
        *"%s %1$s %(name)s %-5.2f %1 {0} {} {user.name} {{count}} ${PATH} $HOME [X0X]".split(),
        *"&amp; &#x3042; \\n <br/> </p> |version| [#note]_ ``None`` :func:`len` *args*".split(),
        "taro.yamada+tm@example.co.jp",
        "https://example.com/a?b=1&c=2#d",
        "https://ja.wikipedia.org/wiki/東京タワー",
        '`print("こんにちは")`',
        '<img src="a.png" alt="猫">',
        "<!-- 注 -->",
    ],
)
def test_code_is_found_whole_between_japanese_words(code):
    assert code_in(f"ここで{code}を使う。") == [code]


@pytest.mark.parametrize("text", ["50%増えた", "30%of", "a < b かつ c > d", "{猫}", "5$です"])
def test_ordinary_signs_are_not_code(text):
    assert code_in(text) == []


def test_a_url_leaves_the_full_stop_after_it():
    assert code_in("See https://example.com/a.") == ["https://example.com/a"]


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ('<a href="x">', "</a>"),
        ("**", "**"),
        ("*", "*"),
        ("[", "](https://example.com)"),
        (":ref:`", " <label>`"),
        ("`", " <https://example.com>`_"),
    ],
)
def test_a_wrapper_is_taken_off_its_words(opening, closing):
    found = unwrap(f"この{opening}赤い{closing}本")

    assert found == ("この赤い本", [Wrapper(opening, closing, 2, 4)])


def test_emphasis_may_hold_tags_and_comes_before_them():
    found = unwrap("**赤い<b>本</b>**")

    assert found == ("赤い本", [Wrapper("**", "**", 0, 3), Wrapper("<b>", "</b>", 2, 3)])


@pytest.mark.parametrize("stars", ["*", "**"])
def test_a_star_inside_code_does_not_end_emphasis(stars):
    assert unwrap(f"{stars}引数 `*a` と ``**b`` を使う{stars}")[0] == "引数 `*a` と ``**b`` を使う"


def test_of_two_crossing_wrappers_only_the_first_is_taken_off():
    assert unwrap("<b>赤<i>い</b>本</i>")[0] == "赤<i>い本</i>"
    assert unwrap("*赤<i>い*本</i>")[0] == "赤<i>い本</i>"


def test_the_gap_between_two_emphasised_names_is_not_emphasis():
    assert unwrap("*a* と *b* を足す") == ("*a* と *b* を足す", [])


@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join))
def test_unwrapping_loses_no_character_and_wrappers_never_cross(text):
    plain, wrappers = unwrap(text)

    assert sorted(plain + "".join(w.opening + w.closing for w in wrappers)) == sorted(text)
    for number, outer in enumerate(wrappers):
        assert 0 <= outer.start <= outer.end <= len(plain)
        assert all(w.start >= outer.end or w.end <= outer.end for w in wrappers[number + 1 :])


@pytest.mark.parametrize(
    "unit",
    [*"%s 0 a a@ a. * *a *あ `a ``a :a:` [あ]( {{ <b> <b></i> <!-- |a".split(), " ", "<a b"],
)
def test_a_very_long_line_of_near_markup_is_read_to_its_end(unit):
    # A search that started over at each mark would take hours on this.
    text = "`あ %" + unit * (100_000 // len(unit)) + "\n<u>終わり</u>"

    assert unwrap(text)[1][-1].opening == "<u>"
    assert max(end for _, end in protected_spans(text)) == len(text)
