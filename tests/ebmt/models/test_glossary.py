import pytest

from alignment.trees.morphemes import words_of
from corpora.terms import GlossaryEntry
from ebmt.models.glossary import Glossary


def tokens_of(text):
    return [token for word in words_of(text) for token in word.tokens]


@pytest.mark.parametrize(
    ("term", "text"),
    [
        *[("停止", text) for text in ("停止する", "停止ボタン", "停止中です", "サーバー停止後に")],
        ("設定", "設定ファイルを開く"),
        ("設定", "未設定の印刷設定"),
        ("注文", "ご注文は"),
        ("一時停止", "一時停止ボタン"),
        ("食べる", "食べ始めた"),
        ("サーバー", "サーハ\u3099ーを止める"),
        ("社⻑", "社長が来た"),
    ],
)
def test_a_whole_term_is_found(term, text):
    assert Glossary({term: "x"}).find(tokens_of(text))


@pytest.mark.parametrize(
    ("term", "text"),
    [
        *[("停止", text) for text in ("一時停止する", "一時停止ボタン", "緊急停止", "停止線")],
        ("起動", "再起動する"),
        ("管理", "管理者に聞く"),
        ("電話", "携帯電話"),
        ("ファイル", "ファイルシステム"),
        ("同期", "非同期の処理"),
        ("本", "日本に行く"),
    ],
)
def test_a_term_is_not_found_inside_a_compound(term, text):
    glossary = Glossary({term: GlossaryEntry("x", forbidden="y")})

    assert glossary.find(tokens_of(text)) == glossary.forbidden(tokens_of(text)) == []


def test_the_longest_term_is_required_and_every_term_forbids():
    glossary = Glossary(
        {"設定": GlossaryEntry("setting", forbidden=["knob", "dial"]), "設定ファイル": "rc file"}
    )
    tokens = tokens_of("設定ファイルを開く")

    assert glossary.find(tokens) == [(0, 2, "rc file")]
    assert glossary.forbidden(tokens) == [(0, 1, "knob"), (0, 1, "dial")]


GLOSSARY = Glossary(
    {
        "削除": GlossaryEntry("delete", forbidden=["wipe out"], admitted=["remove"]),
        "設定": GlossaryEntry(forbidden=["knob"]),
        "つまみ": "control knob",
        "食べる": "eat",
    }
)


@pytest.mark.parametrize(
    ("japanese", "english", "faults"),
    [
        ("設定を削除した。", "Deleted the settings.", []),
        ("設定を削除した。", "I removed the doorknob.", []),
        ("設定のつまみ", "the control knobs for settings", []),
        ("窓を開く。", "Turn the knob.", []),
        ("<b>設定</b>を開く。", "Open the <b>Knobs</b>.", ['the glossary forbids "knob" for 設定']),
        ("食べた。", "I dined.", ['the glossary gives "eat" for 食べる, and it is missing']),
        (
            "削除した。削除した。",
            "It was wiped  out.",
            [
                'the glossary gives "delete" for 削除, and it is missing',
                'the glossary forbids "wipe out" for 削除',
            ],
        ),
    ],
)
def test_faults_are_told_in_words(japanese, english, faults):
    assert GLOSSARY.faults(japanese, english) == faults
    assert GLOSSARY.allows(japanese, english) == (not faults)
