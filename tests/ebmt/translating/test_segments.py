"""Cutting and joining, with a table in place of the engine."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyicumessageformat import Parser

from corpora.text.markup import code_faults
from ebmt.translating.segments import segment

ENGLISH = {
    "猫": "The cat",
    "犬": "Dog",
    "猫だ。": "It is a cat.",
    "猫と犬": "Cat & dog",
    "{{ a }}さん、": "{{ a }},",
    "%1$sから%2$sを消す。": "Delete %2$s from %1$s.",
    "%sから%sを消す。": "From %s, delete %s.",
    "%1$sを%2$sへ。": "%1$s to %2$s.",
    "%d件の猫がいる。": "There is a %d cat.",
    "%1$dだ。": "It is %1$d.",
    "%sは3割だ。": "%s is 30%.",
    "［猫］{a}": "[Cat] {a}",
    "[X1X]を選ぶ。": "Choose [X1X].",
    "<x1/>を選ぶ。": "Choose <x1/>.",
    "<x1/>件": "<x1/> items",
    "<Ctrl>キー": "The <Ctrl> key",
    "改行は<br>で書く": "Write a break as <br>",
    "猫は{n, number}匹いる。": "There are {n, number} cats.",
    "彼の{n, number}冊": "His {n, number} books",
    "皆の{n, number}冊": "{n, number} books, the users'",
    "{n, number}番目": "The {n, number}th",
    "{a, number}人の{n, number}冊": "{n, number} books of {a, number} people",
    "#猫は{n, number}匹": "{n, number} cats of #cat",
}


def translated(text, known=(), **options):
    whole = segment(text, **options)
    return whole.joined(known, (ENGLISH.get(s, s) for s in whole.sentences(known)))


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("%sから%sを消す。", "Delete %2$s from %1$s."),
        ("%sを%sへ。", "%s to %s."),
        ("%dだ。\n%sから%sを消す。\t%s", "It is %1$d.\nDelete %3$s from %2$s.\t%4$s"),
        ("%sは3割だ。", "%s is 30%%."),
        ("%d件の猫がいる。", "There are %d cats."),
        ("｛猫｝{a}", "[Cat] {a}"),
        ("%Y年%m月%d日 %H時%M分", "%Y-%m-%d %H:%M"),
    ],
)
def test_a_format_string_stays_right_for_its_program(japanese, english):
    assert translated(japanese) == english


def test_arguments_stay_unnumbered_where_the_format_has_no_positions():
    assert translated("%sから%sを消す。", positional=False) == "From %s, delete %s."


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        (" 猫\t犬\r\n犬\\n犬<br>犬 ", " The cat\tDog\r\nDog\\nDog<br>Dog "),
        ("<td>猫</td><td>犬</td>", "<td>The cat</td><td>Dog</td>"),
        ("<x1/>猫だ。<x2/>", "<x1/>It is a cat.<x2/>"),
        ('<i class="a"></i> 犬\a', '<i class="a"></i> Dog\a'),
        ("<b>猫だ。猫だ。</b>", "<b>It is a cat. It is a cat.</b>"),
        ("<b>犬<br/>犬</b>", "<b>Dog<br/>Dog</b>"),
        ("{% if a %}犬{% else %}犬{% endif %}", "{% if a %}Dog{% else %}Dog{% endif %}"),
        (
            "{{ a }}さん、<% if a %>犬<% else %>犬<% end %>。",
            "{{ a }},<% if a %> Dog<% else %> Dog<% end %>.",
        ),
        ("<ruby>犬<rp>(</rp><rt>いぬ</rt><rp>)</rp></ruby>", "Dog"),
    ],
)
def test_breaks_statements_and_edge_tags_stay_where_they_are(japanese, english):
    assert translated(japanese) == english


@pytest.mark.parametrize("text", ["<x1/>を選ぶ。", "<x1/>件", "<Ctrl>キー", "改行は<br>で書く"])
def test_a_tag_that_is_a_noun_stays_in_its_sentence(text):
    assert list(segment(text).sentences(())) == [text]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("値は<s>1万</s>800円", "値は<s>1万</s> 800円"),
        ("<g1>定価1000</g1>800円", "定価<g1>1000</g1>800円"),
        ("値は10<g1>3個</g1>", "値は10<g1>3</g1>個"),
    ],
)
def test_formatting_never_joins_two_numbers(text, sentence):
    assert list(segment(text).sentences(())) == [sentence]


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("猫(&C)", "&Cat"),
        ("犬（_G）...\tCtrl+G", "Do_g...\tCtrl+G"),
        ("犬(&X)： %s", "Dog (&X): %s"),
        ("猫と犬(&D)", "Cat && &dog"),
        ("&犬", "&Dog"),
        ("［猫］→［犬］を選ぶ。", "Choose [Cat] → [Dog]."),
        ("<b>犬</b> > 「OK」を選ぶ。", 'Choose <b>Dog</b> > "OK".'),
    ],
)
def test_labels_keep_their_access_keys_and_their_order(japanese, english):
    assert translated(japanese) == english


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        (
            "猫だ。猫は{n, plural, other {#匹}}いる。",
            "It is a cat. {n, plural, one {There is # cat.} other {There are # cats.}}",
        ),
        (
            "{g, select, he {彼} other {皆}}の{n,plural,other{#冊}}",
            "{g, select, he {{n, plural, one {His # book} other {His # books}}}"
            " other {{n, plural, one {# book, the users''} other {# books, the users''}}}}",
        ),
        (
            "{n, selectordinal, other {#番目}}",
            "{n, selectordinal, one {The #st} two {The #nd} few {The #rd} other {The #th}}",
        ),
        (
            "#猫は{n, plural,\n =0 {0匹}\n other {#匹}}",
            "{n, plural, =0 {'#'猫は0匹} one {# cat of '#'cat} other {# cats of '#'cat}}",
        ),
    ],
)
def test_each_icu_branch_is_a_whole_sentence_and_english_gets_its_forms(japanese, english):
    assert translated(japanese) == english


def test_two_plurals_agree_each_with_its_own_count():
    english = translated("{a, plural, other {#人}}の{n, plural, other {#冊}}")

    assert "one {{n, plural, one {# book of {a, number} person} other {# books of" in english
    assert english.endswith("other {# books of {a, number} people}}}}")


@pytest.mark.parametrize(
    "message",
    ["猫{n, plural, other {#匹}}" * 300, "{n, plural, other {猫" * 40 + "}}" * 40, "猫(&A):" * 500],
    ids=["many", "deep", "keys"],
)
def test_a_message_of_very_many_parts_gives_few_sentences_for_its_size(message):
    assert len(list(segment(message).sentences(()))) < 3 * len(message)
    assert Parser().parse(translated(message))


def test_a_stored_translation_is_used_whole_at_any_level():
    whole = segment("猫(&C)\n猫だ。犬だ。")

    assert list(whole.sentences({"猫(&C)"})) == ["猫(&C)", "猫だ。", "犬だ。"]
    assert {whole.text, "猫", "猫だ。犬だ。"} <= set(whole.texts())


PARTS = "鳥|鳥だ。|を|、| |\t|\n|%s|%d|{0}|<x1/>|<g1>鳥</g1>|<br>|{% if a %}|\\n|[鳥](u)|`a`"


@given(st.lists(st.sampled_from(PARTS.split("|")), max_size=10).map("".join))
def test_cutting_and_joining_loses_no_word_code_or_break(text):
    joined = translated(text)

    assert [joined.count(mark) for mark in "鳥を\t\n"] == [text.count(mark) for mark in "鳥を\t\n"]
    assert code_faults(text, joined) == []
