"""Agreement, verb forms and the words that introduce clauses, mended with no English parser."""

import re
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignment.examples.vocabulary import literal_word
from alignment.trees.frames import frame_tag
from alignment.trees.japanese import parse_japanese
from alignment.trees.spacing import JOIN, joined
from ebmt.generator.output.grammar.words import Source
from ebmt.generator.output.rendering import finished

_TAGS = {
    "": 0,
    "+": frame_tag(tense="present"),
    "<": frame_tag(tense="past"),
    "!": frame_tag(tense="base", mood="imperative"),
}
_WORD = re.compile(r"(?P<text>.[^/+<!*]*)(?P<tag>[+<!]?)(?P<supplied>\*?)/?(?P<token>.*)")


def mended(japanese, english, *, is_one_example=False):
    """Words are `text/token`, or else share the last one's token, and "~" is the joiner.

    After the text, + marks a present verb, < a past one, ! a command and * a supplied pronoun.
    """
    [tree] = parse_japanese([japanese])
    tokens, words, links, sources = [token.text for token in tree.tokens], [], [0], []
    for piece, word in enumerate(map(_WORD.fullmatch, english.split())):
        words.append(word["text"].replace("~", JOIN))
        links.append(tokens.index(word["token"]) if word["token"] else links[-1])
        is_subject = word["text"] in ("I", "you", "he", "we")
        shown = frame_tag(subject=word["text"]) if is_subject else _TAGS[word["tag"]]
        sources.append(Source(0 if is_one_example else piece, shown, bool(word["supplied"])))
    return joined(finished(tree, words, links[1:], sources))


@pytest.mark.parametrize(
    ("japanese", "english", "expected"),
    [
        ("私は勉強している", "I has+/勉強 been studying", "I have been studying"),
        (
            "トムとメアリーは学生だ",
            "both Tom and/と Mary/メアリー is+/だ here",
            "Both Tom and Mary are here",
        ),
        (
            "注釈の文法は難しい",
            "the grammar/文法 for notes/注釈 are+/難しい hard",
            "The grammar for notes is hard",
        ),
        (
            "犬と猫の一覧がある",
            "the list/一覧 of dogs/犬 and cats/猫 are+/ある here",
            "The list of dogs and cats is here",
        ),
        ("これがコードです", "here are+/です the code/コード", "Here is the code"),
        ("トムは何を買うの", "what/何 do+/買う Tom/トム buy/買う ~?", "What does Tom buy?"),
        (
            "開くファイルは大きい",
            "the files/ファイル that is+/開く open is+/大きい large",
            "The files that are open are large",
        ),
        ("トムが来た", "Tom ~'m+/来 here", "Tom is here"),
        ("私は学生ではない", "I is+/で ~n't a student/学生", "I am not a student"),
    ],
)
def test_a_verb_agrees_with_its_subject(japanese, english, expected):
    assert mended(japanese, english) == expected


@pytest.mark.parametrize(
    ("japanese", "english", "expected"),
    [
        ("既存の接続", "a existing connections/接続", "An existing connection"),
        ("これらの接続", "these connection/接続", "These connections"),
        ("これらの情報", "these information/情報", "This information"),
        ("有用な情報", "a useful information/情報", "Useful information"),
        ("古い本だ。", "it is+/だ very old/古い book/本 ~.", "It is a very old book."),
        ("私の本", "the my book/本", "My book"),
        ("田中が来た", "the Tanaka came</来", "Tanaka came"),
        ("心配するな", "the do! not worry", "Do not worry"),
        ("駅で待った", "the waited</待っ at a station/駅", "Waited at a station"),
        ("壊れた窓", "the broken</壊れ window/窓", "The broken window"),
    ],
)
def test_a_determiner_suits_its_noun(japanese, english, expected):
    assert mended(japanese, english) == expected


@pytest.mark.parametrize(
    ("japanese", "english", "expected"),
    [
        ("開ける", "you can opens+ it", "You can open it"),
        ("書いた", "he has+ wrote< it", "He has written it"),
        ("同期を一時停止した", "was</し pause/一時 syncing/同期", "Paused syncing"),
        ("保存されます", "it will saved", "It will be saved"),
        ("保存されます", "it is+ saves+", "It is saved"),
        ("知らなかった", "he was< not know anything", "He did not know anything"),
        ("泳げるべきだ", "you should can swim", "You should be able to swim"),
        ("アプリを開くと", "if/と you to open/開く the app/アプリ", "If you open the app"),
        (
            "ボタンを押して開く",
            "open!/開く it by press/押し the button/ボタン",
            "Open it by pressing the button",
        ),
    ],
)
def test_a_verb_has_the_form_that_its_auxiliary_calls_for(japanese, english, expected):
    assert mended(japanese, english) == expected


@pytest.mark.parametrize(
    ("japanese", "english", "expected"),
    [
        (
            "著者がいる本を探す",
            "find!/探す books/本 has+/いる authors/著者",
            "Find books that have authors",
        ),
        (
            "選ばれた本を開く",
            "opens+/開く the book/本 is+/選ば selected",
            "Opens the book selected",
        ),
        (
            "本があることを示す",
            "indicates+/示す the book/本 exists+/ある",
            "Indicates that the book exists",
        ),
        (
            "本があるかを調べる",
            "checks+/調べる the book/本 exists+/ある",
            "Checks whether the book exists",
        ),
        ("誰から聞いたの", "did</聞い you hear from/から who/誰 ~?", "Who did you hear from?"),
        ("似ている", "he looks+ looks+ young", "He looks young"),
        ("僕は行く", "I you* go+/行く", "I go"),
        ("田中は来た", "Tanaka he* came</来", "Tanaka came"),
        ("床が汚い。", "the floors dirty/汚い ~.", "The floors are dirty."),
        ("来た。", "~, he came< ~. ~.", "He came."),
        ("非継承", "not- inherited/継承", "Not inherited"),
        ("非同期", "non- synchronous/同期", "Non-synchronous"),
    ],
)
def test_a_clause_is_introduced_and_nothing_is_doubled(japanese, english, expected):
    assert mended(japanese, english) == expected


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("羊は草を食べる", "sheep eat+/食べる grass/草"),
        ("行きたいの", "are+ you sure you want+ to go ~?"),
        ("彼を行かせて", "let!/せ him/彼 go/行か"),
        ("画面でOKを押す", "in the dialog/画面 press!/押す OK"),
        ("ステータスバーは便利だ", "the status bar is+/だ useful/便利"),
        ("鍵は誰が持っているの", "who/誰 has+/持っ the keys/鍵 ~?"),
        ("競合するロックがある", "it has+/ある conflicting/競合 locks/ロック"),
    ],
)
def test_sound_english_stays(japanese, english):
    texts = (_WORD.fullmatch(word)["text"].replace("~", JOIN) for word in english.split())
    assert mended(japanese, english).lower() == joined(list(texts)).lower()


def test_what_one_example_shows_is_trusted():
    assert (
        mended("試行は数です", "trials is+/です a number", is_one_example=True)
        == "Trials is a number"
    )


def test_a_plural_of_the_glossary_stays_plural():
    [tree] = parse_japanese(["設定"])
    texts = finished(tree, ["a", "settings"], [0, 0], [Source(0), Source(1, is_term=True)])
    assert joined(texts) == "Settings"


def test_copied_code_is_no_english_word():
    [tree] = parse_japanese(["iについて"])
    assert joined(finished(tree, ["for", literal_word("latin")], [1, 0])) == "For i"


_ANY_WORD = st.sampled_from(
    "the a these that who I he* you is+ are+ was< be has+ do! can will not ~n't ~'s "
    "to of by and if there file files open opens+/開く opened/開く "
    'opening large ~, ~. ~? (~ ~) "~ ~" ~-~'.split()
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(_ANY_WORD, min_size=1, max_size=9))
def test_no_content_word_or_negation_is_lost_or_added(words):
    def kept(text):
        found = re.findall(r"file|open|large|not\b|n't", text.lower())
        return [word for word, _ in groupby(each.replace("n't", "not") for each in found)]

    assert kept(mended("大きいファイルを開く", " ".join(words))) == kept(" ".join(words))
