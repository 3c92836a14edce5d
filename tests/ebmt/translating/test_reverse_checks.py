import pytest

from corpora.glossary import read_glossary
from corpora.terms import GlossaryEntry
from ebmt.models.reverse_glossary import ReverseGlossary
from ebmt.translating.checks import meaning_faults, tokenised

GLOSSARY = ReverseGlossary(
    {
        "サーバー": "server",
        "サーバ": GlossaryEntry(forbidden=["server"]),
        "ウェブサーバ": "web server",
        "保存する": "save",
        "開く": "open",
        "電話": GlossaryEntry("telephone", forbidden=["phone"], admitted=["handset"]),
        "携帯": GlossaryEntry(forbidden=["cell"]),
    }
)


def faults(english, japanese, glossary=None):
    found = meaning_faults(japanese, english, tokenised(japanese), glossary, "ja")
    return [f"{kind}: {message}" for kind, message in found]


@pytest.mark.parametrize(
    ("english", "japanese", "fault"),
    [
        ("It does not grow.", "増えます。", 'polarity: the Japanese lacks "not"'),
        ("It grows.", "増えません。", "polarity: the Japanese adds a negation: ません"),
        ("You must wait.", "待ちます。", 'modality: the Japanese lacks "must"'),
        ("I swim.", "泳ぎたい。", 'modality: the Japanese adds "want": たい'),
        ("Wait 5 minutes.", "3分待つ。", 'quantity: "5" is changed to 3分'),
        ("Wait 5 minutes.", "待つ。", 'quantity: "5" is missing'),
        ("Wait.", "3分待つ。", "quantity: 3分 is not in the English"),
        ("Wait 3 days.", "3日以上待つ。", 'quantity: 3日以上 has gained a bound, "at least"'),
        ("Open {name}.", "開く。", "code: the code {name} is missing"),
        ("Open it.", "{name}を開く。", "code: the code {name} is not in the English"),
        ("A file", "%d 個のファイル", "code: the code %d is not in the English"),
        ("Run ``ls``.", "実行する。", "code: the code ``ls`` is missing"),
        ("Save &As", "名前を付けて保存", "code: the access key &A is missing"),
    ],
)
def test_a_fault_is_told_as_one_of_the_japanese(english, japanese, fault):
    assert faults(english, japanese) == [fault]


@pytest.mark.parametrize(
    ("english", "japanese"),
    [
        ("It is *very* slow.", "*とても* 遅い。"),
        ("See [the guide](https://example.com).", "[手引き](https://example.com)を見る。"),
        ("Type <your name>.", "<名前>を入力する。"),
        ("Save &As", "名前を付けて保存(&A)"),
        ("R&D", "研究開発"),
    ],
)
def test_what_a_translator_may_do_with_codes_is_no_fault(english, japanese):
    assert faults(english, japanese) == []


@pytest.mark.parametrize(
    ("english", "japanese"),
    [
        ("The servers were opened.", "ｻｰﾊﾞｰ群を開いた。"),
        ("Save the web server", "ウェブサーバを保存"),
        ("Use the phone.", "電話を使う。"),
        ("Use your cell.", "携帯を使う。"),
        ("Use {server}.", "{server}を使う。"),
        ("Use the observer.", "監視役を使う。"),
    ],
)
def test_a_term_counts_in_any_form_and_the_longest_wins(english, japanese):
    assert GLOSSARY.faults(japanese, english) == []


def test_a_missing_term_and_a_forbidden_one_are_named():
    assert faults("Use the server's handsets.", "サーバの受話器を使う。", GLOSSARY) == [
        'glossary: the glossary gives サーバー for "server", and it is missing',
        'glossary: the glossary gives 電話 for "handset", and it is missing',
        'glossary: the glossary forbids サーバ for "server"',
    ]


def test_a_termbase_prefers_and_forbids_japanese_terms_too(tmp_path):
    statuses = {"フォルダ": "deprecated", "ディレクトリ": "admitted", "フォルダー": "preferred"}
    japanese = "".join(
        f'<tig><term>{term}</term><termNote type="administrativeStatus">{status}</termNote></tig>'
        for term, status in statuses.items()
    )
    (tmp_path / "a.tbx").write_text(
        '<martif><termEntry><langSet xml:lang="en"><tig><term>folder</term></tig></langSet>'
        f'<langSet xml:lang="ja">{japanese}</langSet></termEntry></martif>',
        "utf-8",
    )

    found = ReverseGlossary(read_glossary(tmp_path / "a.tbx")).terms_in("Open both folders.")

    assert found == [("folder", ["フォルダー", "ディレクトリ"], ["フォルダ"])]
