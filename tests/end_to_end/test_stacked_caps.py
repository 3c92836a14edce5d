"""CAPs through the layers of a stack: the background's, and those of added pairs."""

import shutil

import pytest

import ebmt

CORPUS = """\
彼は東京に住んでいる。	He lives in Tokyo.
その会議は重要だ。	The conference is important.
犬が走った。	The dog ran.
"""
CONFERENCE = "リスボンで開かれた会議で"
FESTIVALS = {"京都": "Kyoto", "奈良": "Nara", "大阪": "Osaka"}


@pytest.fixture(scope="module")
def built(tmp_path_factory, starter):
    corpus = tmp_path_factory.mktemp("stacked") / "corpus.tsv"
    corpus.write_text(CORPUS, "utf-8")
    return ebmt.build(corpus, corpus.with_suffix(".ebmt"), background=starter, jobs=1).path


@pytest.fixture
def base(built, tmp_path):
    return shutil.copy(built, tmp_path)


def caps_used(translator, text):
    (sentence,) = translator.translate(text).sentences
    return [piece.cap for piece in sentence.derivation.pieces if piece.cap]


def test_a_backgrounds_cap_is_used_and_cited_but_not_listed(run, built):
    out = run("translate", CONFERENCE, "--base", built, "--explain").out

    assert "conference in lisbon" in out.lower()
    assert "<background: " in out.partition("leaves 開かれた unsaid")[2].splitlines()[1]
    assert ebmt.list_caps(built) == []


def test_a_user_who_says_the_verb_overrules_the_background(base):
    said = "パリで開かれた会議は終わった。", "The conference held in Paris ended."
    with ebmt.Translator(base) as translator, ebmt.Memory(base) as memory:
        memory.add(*said)
        assert not caps_used(translator, CONFERENCE)

        memory.remove(*said)
        assert caps_used(translator, CONFERENCE)


def test_added_pairs_teach_a_cap_at_once_and_removing_one_undoes_it(base):
    text = "私は神戸で祝われた祭りを見た。"
    with ebmt.Translator(base) as translator, ebmt.Memory(base) as memory:
        before = translator.translate(text).text
        for japanese, english in FESTIVALS.items():
            memory.add(f"{japanese}で祝われた祭りは長い。", f"The festival in {english} is long.")

        (cap,) = caps_used(translator, text)
        assert (cap.context, cap.is_lent) == ("P", False)
        assert len(ebmt.list_caps(base, verb="祝う")) == 3

        memory.remove("大阪で祝われた祭りは長い。")
        assert not caps_used(translator, text)
        for japanese in FESTIVALS:
            memory.remove(f"{japanese}で祝われた祭りは長い。")
        assert translator.translate(text).text == before
        assert ebmt.list_caps(base) == []
