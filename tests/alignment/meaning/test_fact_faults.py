import pytest

from alignment.meaning.faults import fact_faults
from ebmt.translating.checks import tokenised


def kinds(japanese, english):
    return [fault.kind for fault in fact_faults(tokenised(japanese), english)]


@pytest.mark.parametrize(
    ("japanese", "faithful", "flipped"),
    [
        ("値は増えません。", "The value does not increase.", "The value increases."),
        ("機器が接続されていません", "The device isnʼt connected", "The device is connected"),
        ("未接続", "Not connected", "Connected"),
        ("ファイルを削除するな。", "Do not delete the file.", "Delete the file."),
        ("東京に住んでいます。", "I live in Tokyo.", "I don't live in Tokyo."),
        ("行かなければならない。", "I must go.", "I must not go."),
        ("写真を撮ってもいいです。", "You may take pictures.", "You may not take pictures."),
        # Each negation counts.
        ("雨なら行かない。", "If it rains, I won't go.", "If it doesn't rain, I won't go."),
        (
            "雨が降らなければ行かない。",
            "If it doesn't rain, I won't go.",
            "If it rains, I won't go.",
        ),
        # A negative verb after "can" denies no ability.
        ("元に戻せません。", "You cannot undo this.", "You can undo this."),
        ("無効にできません。", "You cannot disable it.", "You can disable it."),
        # A word that translates another carries no negation.
        ("犬は怖くない。", "I'm not afraid of dogs.", "I'm afraid of dogs."),
        (
            "無効な値は保存されません。",
            "Invalid values are not saved.",
            "Invalid values are saved.",
        ),
        # One that is negative in itself is a negation.
        ("接続に失敗しました。", "The connection failed.", "The connection succeeded."),
        ("値が無効です。", "The value is invalid.", "The value is not invalid."),
        ("彼はめったに笑わない。", "He seldom laughs.", "He doesn't seldom laugh."),
    ],
)
def test_flipped_polarity_is_a_fault(japanese, faithful, flipped):
    assert kinds(japanese, faithful) == []
    assert "polarity" in kinds(japanese, flipped)


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("鍵を忘れないでください。", "Please remember your key."),
        ("私は猫が嫌いです。", "I don't like cats."),
        ("私はコーヒーが大嫌いです。", "I hate coffee."),
        ("不正な値です", "invalid value"),
        ("非推奨の機能", "Deprecated features"),
        ("急がないと遅れますよ。", "Hurry up, or you'll be late."),
        ("このお茶は熱すぎて飲めない。", "This tea is too hot to drink."),
        ("映画に行きませんか。", "Why don't we go to the movies?"),
        ("いい天気ですね。", "Nice weather, isn't it?"),
        ("彼は来ないのかもしれない。", "He might not come."),
        ("列は NOT NULL です。", "The column is NOT NULL."),
        ("肉も食べないし魚も食べない。", "I don't eat meat or fish."),
        ("このボタンを使用すると、行を追加できます。", "Use this button to add a row."),
        ("この名前は使用できません。", "You must not use this name."),
        ("地図が表示されます。", "You should see the map."),
        ("ボタンを押した時", "Button pressed"),
        ("1つだけ削除します。", "Deletes one."),
    ],
)
def test_a_translators_paraphrase_is_no_fault(japanese, english):
    assert kinds(japanese, english) == []


@pytest.mark.parametrize(
    ("japanese", "english", "kind"),
    [
        ("再起動する必要はありません。", "You must not restart.", "modality"),
        ("ファイルを削除できます。", "You must delete the file.", "modality"),
        ("ファイルを削除できます。", "You delete the file.", "modality"),
        ("管理者だけが削除します。", "The administrator deletes it.", "focus"),
        ("寝る前に歯を磨く。", "I brush my teeth after going to bed.", "link"),
    ],
)
def test_other_changed_facts_are_faults_of_their_kind(japanese, english, kind):
    assert set(kinds(japanese, english)) == {kind}


def test_a_fault_names_the_words_at_issue():
    (lost,) = fact_faults(tokenised("値は増えません。"), "The value increases.")
    (added,) = fact_faults(tokenised("値は増えます。"), "The value never increases.")
    assert "ません" in lost.message
    assert '"never"' in added.message
