"""Which spaces stand for punctuation."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alignment.trees.punctuation import punctuated


@pytest.mark.parametrize(
    ("spaced", "expected"),
    [
        ("接続できません 設定を確認してください", "接続できません。設定を確認してください。"),
        ("保存しました\u3000%s を閉じます。", "保存しました。%s を閉じます。"),
        ("私は行かない 彼は行く", "私は行かない。彼は行く。"),
        ("疲れた 家に帰りたい でも仕事がある", "疲れた。家に帰りたい。でも仕事がある。"),
        ("どこに行くの 私も行きたい", "どこに行くの？私も行きたい。"),
        ("はい 分かりました", "はい、分かりました"),
        ("「心配するな 俺は死なない」と彼は言った。", "「心配するな。俺は死なない」と彼は言った。"),
    ],
)
def test_a_space_between_clauses_is_punctuation(spaced, expected):
    assert punctuated(spaced) == expected


@pytest.mark.parametrize(
    "text",
    [
        "第1章 はじめに",
        "よくある 質問",
        "新しい iPhone を買った",
        "空でない ``list`` を返す",
        "削除します %s",
        "開けません (権限がありません)",
        "行きます と言った",
        "書かなければ なりません",
        "昨日 買った 本を 読んだ",
        "わたしは あかい りんごを たべました",
        "値を返す 関数を呼び出す。",
        "保存する 必要がある",
        "本多 康重（ほんだ やすしげ）は武将である",
        "`行きます 帰ります`を実行",
    ],
)
def test_any_other_space_stays(text):
    assert punctuated(text) == text


@given(
    st.lists(st.sampled_from([*"行きます 遅い 帰ろう はい の 「 」 ( %s 。".split(), " ", "\t"]))
)
def test_only_spaces_and_marks_change(parts):
    unmarked = str.maketrans("", "", " 。、？")
    text = "".join(parts)

    assert punctuated(text).translate(unmarked) == text.translate(unmarked)
