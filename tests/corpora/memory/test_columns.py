"""Which columns and rows of a table are taken, and when that is refused as a guess."""

import json
import logging
import re
from collections import Counter
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from corpora.errors import DataError
from corpora.memory import read_pairs

PAIRS = [("保存する", "Save"), ("削除する", "Delete")]
ROWS = [
    {"ja": "保存する", "en": "Save", "old": "Store", "screen": "ログイン画面", "who": "Tanaka"},
    {"ja": "削除する", "en": "Delete", "old": "Erase", "screen": "設定画面", "who": "Suzuki"},
]


@pytest.fixture
def read(tmp_path):
    def read(name, text, **options):
        (tmp_path / name).write_bytes(text.encode())
        return [(pair.japanese, pair.english) for pair in read_pairs([tmp_path / name], **options)]

    return read


def table(header, columns):
    rows = [",".join(row[column] for column in columns.split()) for row in ROWS]
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("画面名,日本語文言,英語文言", "screen ja en"),
        ("日本語,担当,英文案", "ja who en"),
        ("Screen,Japanese UI text,Owner,English UI text", "screen ja who en"),
        ("日本語,英語コメント,英語", "ja old en"),
        ("画面名,文言,Text", "screen ja en"),
        ("Source language,Translator,Target language", "en who ja"),
        ("用語,English", "ja en"),
        ("項目,対訳", "ja en"),
    ],
)
def test_labels_need_not_be_bare_names_of_languages(read, header, columns):
    assert read("a.csv", table(header, columns)) == PAIRS


@pytest.mark.parametrize(
    ("header", "columns", "doubt"),
    [
        (
            "日本語,英語（旧）,英語（新）",
            "ja old en",
            "English could be in column B (英語（旧）) or C",
        ),
        ("日本語,英語,英語（修正後）", "ja old en", "English could be in column B (英語) or C"),
        ("原文,訳（旧）,訳（新）", "ja old en", "English could be"),
        ("日本語,Owner,Draft", "ja who en", "English could be"),
        ("場所,内容,英語", "screen ja en", "Japanese could be in column A (場所) or B (内容)"),
        ("", "screen ja en", "Japanese could be in column A or B. Name"),
    ],
)
def test_rival_columns_are_refused_until_they_are_named(read, header, columns, doubt):
    with pytest.raises(DataError, match=rf"a.csv:2: the {re.escape(doubt)}.*--columns"):
        read("a.csv", table(header, columns))

    numbers = [columns.split().index(side) + 1 for side in ("ja", "en")]
    assert read("a.csv", table(header, columns), columns=numbers) == PAIRS


@pytest.mark.parametrize("columns", ["内容,案2", "B,D", "b, 4", ("内容", "案２")])
def test_a_column_is_named_by_its_label_letter_or_number(read, columns):
    header = "場所,日本語,旧,案2" if "内容" not in columns else "場所,内容,旧,案2"

    assert read("a.csv", table(header, "screen ja old en"), columns=columns) == PAIRS


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("日本語,英訳", r"no column 英訳, only A \(日本語\), B \(英語\), C \(英語\)"),
        ("A,D", "no column D"),
        ("日本語,英語", "several columns are called 英語. .* B or C"),
        ("A,1", "named twice"),
        ("A", "Name the Japanese and the English"),
    ],
)
def test_names_that_fit_no_one_column_are_refused(read, columns, message):
    with pytest.raises(DataError, match=message):
        read("a.csv", table("日本語,英語,英語", "ja old en"), columns=columns)


def test_columns_are_named_for_one_file_and_found_in_the_others(tmp_path):
    (tmp_path / "a.csv").write_text(table("", "screen ja en"), "utf-8")
    (tmp_path / "b.csv").write_text(table("", "ja en"), "utf-8")

    pairs = read_pairs([tmp_path], columns={tmp_path / "a.csv": "B,C"})

    assert [(pair.japanese, pair.english) for pair in pairs] == PAIRS * 2


def test_the_columns_taken_are_told_where_there_were_others(read, caplog):
    with caplog.at_level(logging.INFO):
        read("two.csv", table("日本語,英語", "ja en"))
        read("three.csv", table("日本語,担当,英文案", "ja who en"))

    [message] = caplog.messages
    assert message.endswith(
        "three.csv:1: took column A (日本語) as the Japanese and C (英文案) as the English."
    )


def test_a_column_of_a_few_repeated_names_is_no_rival(read):
    pairs = [(ja, en) for ja, en in zip("猫犬鳥魚", ("cat", "dog", "bird", "fish"), strict=True)]

    assert read("a.tsv", "".join(f"{ja}\tTanaka\t{en}\n" for ja, en in pairs)) == pairs


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.permutations(["ja", "en", "screen", "who"]), st.integers(0, 15))
def test_labelled_columns_in_any_order_are_read_rightly_or_refused(read, order, known):
    labels = {"ja": ("内容", "和文"), "en": ("Draft", "英文案")}
    labels |= {"screen": ("場所", "画面名"), "who": ("Owner", "担当")}
    header = ",".join(labels[name][known >> list(labels).index(name) & 1] for name in order)

    try:
        assert read("a.csv", table(header, " ".join(order)))[-2:] == PAIRS
    except DataError as error:
        assert known != 15 and "--columns" in str(error)


@pytest.mark.parametrize(
    "text",
    [
        "猫\tcat\n犬\tdog\n鳥\tbird\n原文\ttranslation\n魚\tfish\n",
        "URL\tURL\n猫\tcat\n",
        "英語圏\tEnglish-speaking world\n猫\tcat\n",
        "日本語を英語にする\tto put Japanese into English\n",
        "いいえ\tNo\n猫\tcat (猫)\n",
    ],
)
def test_a_pair_that_uses_the_words_of_a_header_is_still_a_pair(read, text):
    assert read("a.tsv", text) == [tuple(row.split("\t")) for row in text.splitlines()]


def test_a_row_above_the_header_that_may_be_a_pair_is_not_dropped_in_silence(read):
    with pytest.raises(DataError, match=r"a.tsv:1: this could be a pair or a title"):
        read("a.tsv", "作成者\tJohn Smith\n日本語\t英語\n猫\tcat\n")

    assert read("a.tsv", "作成者\tJohn Smith\n\n日本語\t英語\n猫\tcat\n") == [("猫", "cat")]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("保存する,Save\n削除する,Delete\nはい、どうぞ,Yes,please\n", 3),
        ("ja,en,note\n保存する,Save,\n削除する,Delete,\nはい,Yes,please,\n", 4),
        ("はい,Yes,please\nいいえ,No,thanks\n猫,cat\n", 3),
    ],
)
def test_a_stray_comma_never_cuts_the_english(read, text, line):
    with pytest.raises(DataError, match=f"a.csv:{line}: expected . columns.* in quotes"):
        read("a.csv", text)


CAT, TITLE = {"ja": "猫がいる。", "en": "There is a cat."}, {"ja": "動物", "en": "Animals"}


@pytest.mark.parametrize(
    "record",
    [
        CAT | {"title": TITLE},
        {"title": TITLE} | CAT,
        {"source": CAT["ja"], "target": CAT["en"], "source_language": "ja", "title": TITLE},
        {"title": "動物", "author": "John", "translation": CAT},
        {"ja": {"text": CAT["ja"], "author": "田中"}, "en": {"text": CAT["en"], "author": "John"}},
    ],
)
def test_the_outermost_pair_of_a_json_object_is_taken(read, record):
    assert read("a.jsonl", json.dumps(record)) == [tuple(CAT.values())]


def test_two_pairs_at_one_depth_must_be_named(read):
    text = json.dumps({"title": TITLE, "body": CAT})

    with pytest.raises(DataError, match=r"title.ja\) or C \(body.ja"):
        read("a.jsonl", text)
    assert read("a.jsonl", text, columns="body.ja,body.en") == [tuple(CAT.values())]


def test_struck_out_text_is_no_text(tmp_path):
    book, struck = openpyxl.Workbook(), InlineFont(strike=True)
    book.active.append(["保存する", CellRichText("Save ", TextBlock(struck, "old"), " it")])
    book.active.append(["消す", "Erase"])
    book.active.append(["削除する", CellRichText("Erase", TextBlock(InlineFont(), "Delete"))])
    for cell in ("A2", "B2", "B3"):
        book.active[cell].font = Font(strike=True)
    book.save(tmp_path / "a.xlsx")
    skipped = Counter()

    pairs = read_pairs([tmp_path / "a.xlsx"], skipped=skipped)

    assert [pair.english for pair in pairs] == ["Save it", "Delete"]
    assert skipped == {"struck out": 1}


def test_struck_runs_and_readings_are_left_out_of_shared_strings_as_excel_writes_them(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["X", "Save"])
    book.save(tmp_path / "inline.xlsx")
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    shared = "<r><rPr><strike/></rPr><t>保管</t></r><r><rPr><strike val='0'/></rPr><t>保存</t></r>"
    shared += "<rPh sb='0' eb='2'><t>ホゾン</t></rPh>"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    part = f'<Override PartName="/xl/strings.xml" ContentType="{kind}"/><Override'
    with ZipFile(tmp_path / "inline.xlsx") as old, ZipFile(tmp_path / "a.xlsx", "w") as new:
        for name in old.namelist():
            content = old.read(name).decode().replace("<Override", part, 1)
            new.writestr(name, content.replace('"inlineStr"><is><t>X</t></is>', '"s"><v>0</v>'))
        new.writestr("xl/strings.xml", f'<sst xmlns="{main}"><si>{shared}</si></sst>')

    assert [pair.japanese for pair in read_pairs([tmp_path / "a.xlsx"])] == ["保存"]
