import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora.text.sentences import LONGEST, split_english, split_japanese, split_long


@pytest.mark.parametrize(
    "sentences",
    [
        ["雨だ。", "傘はある？", "ない！"],
        ["本当！？", "信じられない。"],
        ["雨です．", "風もある．"],
        ["父は「暑い。水をくれ」と言った。", "母は笑った。"],
        ["「暑い。水をくれ。」と父は言った。"],
        ["「削除しますか？」が表示されます。"],
        ["「暑い。」", "ところが窓は開かない。"],
        ["（税込です。）", "では始めます。"],
        ["本（全三巻。絶版）を探す。"],
        ["えっ？と思った。"],
        ["値は3.14で、名前はa.txtです。"],
        ["https://example.com/?q=1 を開く。"],
        ["<b>一つ。二つ</b>を選ぶ。"],
        ["<b>注意。</b>", "火を使わない。"],
        ["<g1>雨だ。</g1>", "<g2>風も強い。</g2>"],
    ],
)
def test_japanese_is_cut_at_the_ends_of_sentences_only(sentences):
    assert split_japanese("".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained.", "Did you go?", "No!"],
        ["Mr. Sato met Dr. J. Smith on Jan. 5.", "They talked."],
        ['She said, "Stop. Wait here."', "He waited."],
        ["It costs 3.50 dollars (tax incl. No refunds)."],
    ],
)
def test_english_is_cut_at_the_ends_of_sentences_only(sentences):
    assert split_english(" ".join(sentences)) == sentences


@given(st.text('猫がA。.！？「」（）" *`<b>/', max_size=30))
def test_splitting_loses_nothing_but_space(text):
    for split in (split_japanese, split_english):
        assert "".join(split(text)).replace(" ", "") == text.replace(" ", "")


def test_a_long_sentence_is_cut_at_commas():
    sentence = "雨が降り、" * 300

    pieces = split_long(sentence)

    assert "".join(pieces) == sentence
    assert all(len(piece) <= LONGEST and piece.endswith("、") for piece in pieces)


def test_code_longer_than_a_sentence_may_be_stays_whole():
    url = "https://example.com/" + "a" * 2 * LONGEST

    assert any(url in piece for piece in split_long(f"詳しくは{url}を見る"))


def test_the_mark_of_an_operator_ends_no_sentence():
    assert split_japanese("n != 0 なら失敗します。") == ["n != 0 なら失敗します。"]
