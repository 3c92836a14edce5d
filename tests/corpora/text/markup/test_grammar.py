import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora.text.markup import Wrapper, code_faults, code_spans, protected_spans, unwrap

PARTS = (
    "猫|a| |。|<b>|</b>|<i>|</i>|<x1/>|*|**|`|``|`_|:ref:`|[|](u)|](<b>)|<b>`|{|}|%s|<!--|-->|<|>"
    r"|1|~~|$|\C[2]|\C[0]"
).split("|")


def code_in(text):
    return [text[start:end] for start, end in code_spans(text)]


@pytest.mark.parametrize(
    "code",
    [
        *"%s %1$s %(name)s %-5.2f %1 {0} {} {user.name} {{count}} ${PATH} $HOME [X0X]".split(),
        *"&amp; &#x3042; \\n <br/> </p> |version| [#note]_ ``None`` :func:`len` *args*".split(),
        *"%% %.*s %-*.*s %p %m %zu %hhd %lld %'d %2$.*1$s %@ %#@files@ %1$#@n@ %[1]v".split(),
        *"%Y %-d %H:%M:%S %s.%s %d%% 50%% %APPDATA% %PRODUCTNAME %{count} $1 :name".split(),
        *"{名前} {{ユーザー}} {0:yyyy年} <0/> <1> {1> <b} $x$ $$和$$ \\(x+1\\) ＜Enter＞".split(),
        *r"\C[2] \N[\V[1]] \! \033[1m \copyright ~/書類/a.txt /usr/bin docs/設計書.md".split(),
        *"10<sup>3</sup> H<sub>2</sub>O <b>1</b>,980 <g1>1000</g1>800 **1**,980 1<x1/>000".split(),
        "\x1b[1;31m",
        r"C:\Program Files\新しいフォルダー\見積もり.xlsx",
        r"\\server\共有",
        "$a_i + b_j$",
        "{% if a > 1 %}",
        "<?php echo $a->b; ?>",
        "<%= user.name %>",
        "{n, plural, =0 {なし} other {#件}}",
        '[Google](https://google.com "G")',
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


@pytest.mark.parametrize(
    "text",
    [
        *"50%増えた 30%of 5$です $100です はい/いいえ 入力/出力".split(),
        *"and/or 例:foo 10:30 {猫、犬} a[i]".split(),
        "a < b かつ c > d",
        "It costs $5 or $6.",
        "It rose 5% a year.",
        "$1 million",
    ],
)
def test_ordinary_signs_are_not_code(text):
    assert code_in(text) == []


def test_a_url_leaves_the_full_stop_after_it():
    assert code_in("See https://example.com/a.") == ["https://example.com/a"]


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ('<a href="x">', "</a>"),
        ("<0>", "</0>"),
        ("{1>", "<1}"),
        ("<color=#f00>", "</color>"),
        ("[b]", "[/b]"),
        ("{i}", "{/i}"),
        ("\\C[2]", "\\C[0]"),
        ("\x1b[1m", "\x1b[0m"),
        ("\\emph{", "}"),
        ("~~", "~~"),
        ("[", '](a_(b).md "題")'),
        ("[", "][ref]"),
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


def test_a_path_ends_where_the_sentence_goes_on():
    assert code_in("/tmp/a.txtを~/b/に、C:\\資料の中へ") == ["/tmp/a.txt", "~/b/", "C:\\資料"]


def test_a_link_inside_emphasis_is_a_wrapper_too():
    assert unwrap("**この[本](a.md)**を読む")[0] == "この本を読む"


def test_formatting_around_a_whole_number_is_a_wrapper():
    assert unwrap("<b>5</b>万円と**3**割")[0] == "5万円と3割"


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
    [
        *"%s 0 a a@ a. * *a *あ `a ``a :a:` [あ]( {{ <b> <b></i> <!-- |a".split(),
        " ",
        "<a b",
        *"{% <? <% $a $$a \\( /a C:\\ <b>1 1<b> <b>1</b>あ [b] ~~ {あ :a \\C[ %%0".split(),
    ],
)
def test_a_very_long_line_of_near_markup_is_read_to_its_end(unit):
    # A search that started over at each mark would take minutes on this.
    text = "`あ %" + unit * (20_000 // len(unit)) + "\n<u>終わり</u>"

    assert unwrap(text)[1][-1].opening == "<u>"
    assert max(end for _, end in protected_spans(text)) == len(text)


MESSAGES = st.lists(
    st.sampled_from(
        [*PARTS, *"{n, plural, |other {|#|'|%1$s|%Y|(&F)|{%|%}|http://a|C:\\".split("|")]
    ),
    max_size=12,
).map("".join)


@given(MESSAGES, MESSAGES)
def test_the_codes_of_any_pair_can_be_checked(japanese, english):
    faults = code_faults(japanese, english)

    assert len({*faults}) == len(faults)
    assert all(fault.endswith(".") for fault in faults)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("添付の報告書.docxを開く。", ["報告書.docx"]),
        ("新しいお見積もり書_v2.XLSXと図1.png", ["お見積もり書_v2.XLSX", "図1.png"]),
        ("拡張子.docxのファイル", []),
        ("Wordの.docx形式", []),
        ("これで完了.Documentを閉じる。", []),
    ],
)
def test_a_file_name_needs_no_folder(text, names):
    assert code_in(text) == names


def test_a_translator_may_rename_a_file_but_not_lose_it():
    assert not code_faults("報告書.docxを開く。", "Open Report.docx.")
    assert code_faults("報告書.docxを開く。", "Open the report.")
