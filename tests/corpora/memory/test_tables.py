import gzip
import lzma
from collections import Counter

import openpyxl
import pytest

from corpora.errors import DataError
from corpora.files import MAX_LINE
from corpora.memory import read_pairs

PAIRS = [("猫が好きだ。", "I like cats."), ("はい、そうです。", "Yes, it is.")]


def texts(*paths, **options):
    return [(pair.japanese, pair.english) for pair in read_pairs(paths, **options)]


def write(folder, name, text, encoding="utf-8"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("name", "top", "row"),
    [
        ("plain.tsv", "", "{ja}\t{en}\n"),
        ("windows.TSV", "\ufeff", "{ja}\t{en}\r\n\r\n"),
        ("swapped.txt", "", "{en}\t{ja}\t\n"),
        ("numbered.tsv", "", "s1\t{en}\t{ja}\n"),
        ("titled.tsv", "Memory\nExported\t2024\n\nEnglish (US)\t日本語\n", "{en}\t{ja}\n"),
        ("sides.tsv", "原文\t訳文\n", "{en}\t{ja}\n# checked\n"),
        ("quoted.tsv", "", '"{ja}"\t"{en}"\n'),
        ("commas.csv", "note,ja-JP,en_US\n", 'good one,{ja},"{en}"\n'),
        ("semicolons.csv", "sep=;\n", "{ja};{en}\n;\n"),
        ("french.csv", "fr,ja,en\n", 'Oui,{ja},"{en}"\n'),
        ("keys.jsonl", "", '{{"id": 1, "en": "{en}", "ja": "{ja}"}}\n'),
        ("nested.jsonl", "", '{{"translation": {{"JA": "{ja}", "EN": "{en}"}}}}\n\n'),
        ("unnamed.jsonl", "", '{{"input": "{en}", "output": "{ja}"}}\n'),
        ("arrays.jsonl", "", '["{ja}", "{en}"]\n'),
    ],
)
def test_columns_are_found_by_header_or_by_script(tmp_path, name, top, row):
    text = top + "".join(row.format(ja=ja, en=en) for ja, en in PAIRS)

    assert texts(write(tmp_path, name, text)) == PAIRS


@pytest.mark.parametrize(
    "rows",
    [
        [("「やあ」", '"Hi."'), ("猫", "cat")],
        [("「やあ。", '"Hi.'), ("元気？」", 'How are you?"')],
        [("空の文字列", 'the string ""'), ("「やあ」", '"Hi."')],
        [("英語", "English"), ("JSON", "JSON"), ("寺", "temple (寺)")],
    ],
)
def test_quotes_language_names_and_latin_rows_are_text(tmp_path, rows):
    assert texts(write(tmp_path, "a.tsv", "".join(f"{a}\t{b}\n" for a, b in rows))) == rows


def test_a_spreadsheets_quoting_is_undone(tmp_path):
    path = write(tmp_path, "a.tsv", '猫\tcat\n「はい」と\t"say ""yes"""\n二行\t"two\nlines"\n')

    assert texts(path) == [("猫", "cat"), ("「はい」と", 'say "yes"'), ("二行", "two\nlines")]


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ('猫\tcat\nはい、猫です。\t"Yes, a cat."\n', "Yes, a cat."),
        ('猫\tcat\n「はい、猫です。」\t"Yes, a cat."\n', '"Yes, a cat."'),
        ('犬と猫\tdog, cat\nはい、猫です。\t"Yes, a cat."\n', '"Yes, a cat."'),
    ],
    ids=["excel", "speech", "another comma is bare"],
)
def test_quotes_that_only_guard_commas_are_undone(tmp_path, text, english):
    assert texts(write(tmp_path, "a.tsv", text))[1][1] == english


def test_a_pair_knows_its_document_file_and_line(tmp_path):
    path = write(tmp_path, "a.tsv", "\n猫\tcat\t動物のはなし\n")

    [pair] = read_pairs([path])

    assert (pair.japanese, pair.document, pair.origin, pair.line) == (
        "猫",
        "動物のはなし",
        str(path),
        2,
    )


@pytest.mark.parametrize(("suffix", "compress"), [("gz", gzip.compress), ("xz", lzma.compress)])
def test_compressed_files_are_read_unless_cut_short(tmp_path, suffix, compress):
    path = tmp_path / f"a.tsv.{suffix}"
    path.write_bytes(compress("猫\tcat\n".encode()))
    assert texts(path) == [("猫", "cat")]

    path.write_bytes(path.read_bytes()[:-6])
    with pytest.raises(DataError, match="cannot read"):
        texts(path)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tsv", "猫\tcat\n犬\tdog\n鳥 bird\n", "a.tsv:3: expected 2 columns, found 1"),
        ("a.csv", "猫,cat\n犬,dog\nはい,Yes, it is.\n", "a.csv:3: expected 2 columns, found 3"),
        ("a.csv", '猫,cat\n犬,"dog\n鳥,bird\n', "a.csv:2: bad quoting"),
        ("a.csv", "ja,fr\n猫,chat\n", "holds fr, ja"),
        ("a.csv", "ja,document\n猫,manual\n", "no column of Japanese beside one of English"),
        ("a.tsv", "cat\tchat\n", "no column of Japanese"),
        ("a.jsonl", '{"ja": "猫", "en": "cat"}\n{"ja"\n', "a.jsonl:2: "),
        ("a.ja", "猫\n", "Give both"),
        ("a.xlsx", "猫\tcat\n", "not a readable workbook"),
        ("a.xls", "", "Save it as"),
        pytest.param("a.tsv", "猫\tcat\n" + "a" * (MAX_LINE + 1), "a.tsv:2: the line", id="long"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line_and_cause(tmp_path, name, text, message):
    with pytest.raises(DataError, match=message):
        texts(write(tmp_path, name, text))


def test_shift_jis_needs_the_encoding_option_and_the_error_says_so(tmp_path):
    path = write(tmp_path, "a.csv", "ja,en\n猫,cat\n", "cp932")

    with pytest.raises(DataError, match=r"a.csv:2: .*--encoding"):
        texts(path)
    assert texts(path, encoding="cp932") == [("猫", "cat")]


def test_every_sheet_with_both_languages_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this workbook"])
    for rows in (
        [("English", "Japanese"), ("cat", "猫"), ("#N/A", "犬")],
        [("三", 3), ("鳥", "bird")],
    ):
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    skipped = Counter()

    found = texts(tmp_path / "a.xlsx", skipped=skipped)

    assert found == [("猫", "cat"), ("三", "3"), ("鳥", "bird")]
    assert skipped["spreadsheet error value"] == 1


@pytest.mark.parametrize("name", ["x.{}", "x.{}.txt", "x.ja-en.{}", "{}/x.txt", "x_{}.txt"])
def test_two_files_are_paired_line_by_line(tmp_path, name):
    japanese = write(tmp_path, name.format("ja"), "猫\n\n犬\n")
    english = write(tmp_path, name.format("en"), "cat\n\ndog\n\n")

    assert texts(english, japanese) == texts(tmp_path) == [("猫", "cat"), ("犬", "dog")]


def test_a_stray_carriage_return_does_not_shift_parallel_lines(tmp_path):
    (tmp_path / "a.ja").write_bytes("白い\r猫\r\n犬\r\n".encode())
    (tmp_path / "a.en").write_bytes(b"cat\nbig\rdog\n")

    assert texts(tmp_path) == [("白い\r猫", "cat"), ("犬", "big\rdog")]


def test_parallel_files_of_unequal_length_are_refused(tmp_path):
    write(tmp_path, "x.ja", "猫\n犬\n")
    write(tmp_path, "x.en", "dog\n")

    with pytest.raises(DataError, match=r"x.ja:2: .*x.en has only 1 lines"):
        texts(tmp_path)


def test_what_a_folder_holds_besides_pairs_is_counted(tmp_path):
    write(tmp_path, "inner/a.tsv", "猫\tcat\n犬\t\n")
    write(tmp_path, "README.md", "Our memories")
    write(tmp_path, "~$open.xlsx", "")
    ours = '{"source": "鳥", "text": "bird", "confidence": 1, "unknown": [], "omitted": []}'
    write(tmp_path, "out.jsonl", ours)
    skipped = Counter()

    assert texts(tmp_path, skipped=skipped) == [("猫", "cat")]
    assert skipped == {
        "untranslated": 1,
        "file of another kind in a folder": 1,
        "unreviewed machine translation": 1,
    }
