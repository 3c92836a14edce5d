from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

from corpora.documents import Filled

STRINGS, SHEET = "xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"
ENGLISH = {
    "猫": "cat",
    "ねこ": "Cat",
    "犬": "dog",
    "完了": "done",
    "作業完了": "work done",
    "<g1>猫</g1>が好きだ。": "I like <g1>cats</g1>.",
    "式": "=1+1",
    "猫&犬": "cats & dogs",
    "[X1X]ページ": "Page [X1X]",
    "長い": "long " * 10,
}


@pytest.fixture
def sheet():
    return Workbook().active


@pytest.fixture
def translated(job, sheet, tmp_path):
    def translated():
        sheet.parent.save(tmp_path / "a.xlsx")
        return load_workbook(job.file(tmp_path / "a.xlsx", ENGLISH), rich_text=True).active

    return translated


def values(sheet):
    return [cell.value for row in sheet for cell in row]


def test_only_text_changes_and_no_text_becomes_a_formula(sheet, translated, job, tmp_path):
    sheet.title = "売上"
    sheet.append(["猫\n犬", "式", 1200, "=売上!C1*2", "A-1"])
    sheet["C1"].number_format = '#,##0"円"'

    found = translated()

    assert values(found) == ["cat\ndog", "=1+1", 1200, "=売上!C1*2", "A-1"]
    assert [cell.data_type for cell in found[1]] == ["s", "s", "n", "f", "s"]
    assert job.counts == Filled(translated=3, kept=1, left_empty=2)  # The sheet's name, and 円.
    with ZipFile(tmp_path / "a.xlsx") as before, ZipFile(tmp_path / "out.xlsx") as after:
        assert before.namelist() == after.namelist()
        changed = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert changed in ([STRINGS], [SHEET])


def test_rich_text_keeps_its_runs(sheet, translated):
    sheet["A1"] = CellRichText(TextBlock(InlineFont(b=True), "猫"), "が好きだ。")

    before, bold, after = translated()["A1"].value

    assert (before, bold.text, bold.font.b, after) == ("I like ", "cats", True, ".")


def test_a_phonetic_guide_goes_with_its_japanese(job):
    guide = '<rPh sb="0" eb="1"><t>ヨミ</t></rPh><phoneticPr fontId="1"/>'

    found = job.parts({STRINGS: f"<si><t>猫</t>{guide}</si><si><t>鳥</t>{guide}</si>"}, ENGLISH)

    assert found[STRINGS] == f"<si><t>cat</t></si><si><t>鳥</t>{guide}</si>"
    assert job.counts == Filled(translated=1, left_empty=1)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ('=COUNTIF(A1:C1,"完了")', ["完了", "work done", "cat"]),
        ('=COUNTIF(A1:C1,"<>完了")', ["完了", "work done", "cat"]),
        ('=COUNTIF(A1:C1,"*完了")', ["完了", "作業完了", "cat"]),
        ('=SEARCH("完",B1)', ["完了", "作業完了", "cat"]),
        ('=A1&"了"', ["done", "work done", "cat"]),
    ],
)
def test_a_cell_that_a_formula_looks_for_stays(sheet, translated, job, formula, expected):
    sheet.append(["完了", "作業完了", "猫", formula])

    assert values(translated()) == [*expected, formula]
    assert job.counts.left_empty > 0


def test_a_choice_of_a_list_stays_and_a_prompt_keeps_within_excels_limit(sheet, translated):
    sheet.append(["完了", "猫"])
    rule = DataValidation("list", '"未了,完了"', prompt="犬", promptTitle="長い", sqref="A1")
    sheet.add_data_validation(rule)

    found = translated()

    (rule,) = found.data_validations.dataValidation
    assert (values(found), rule.prompt, rule.promptTitle) == (["完了", "cat"], "dog", "長い")


def test_table_columns_match_their_cells_and_differ_from_each_other(sheet, translated, job):
    sheet.append(["犬", "猫", "ねこ", "完了"])
    sheet.append([1, 2, 3, 4, "=SUM(T[完了])"])
    sheet.add_table(Table(displayName="T", ref="A1:D2"))

    found = translated()

    assert found.tables["T"].column_names == values(found)[:4] == ["dog", "猫", "ねこ", "完了"]
    assert job.counts == Filled(translated=1, left_empty=3)


def test_a_kept_result_follows_the_cell_that_it_repeats(job):
    cells = '<c t="str"><f>A1</f><v>{}</v></c><c t="str"><f>B1&amp;C1</f><v>作業完了</v></c>'
    parts = {
        STRINGS: "<si><t>猫</t></si>",
        SHEET: cells.format("猫"),
        "xl/workbook.xml": "<calcPr/>",
    }

    found = job.parts(parts, ENGLISH)

    assert found[SHEET] == cells.format("cat")
    assert found["xl/workbook.xml"] == '<calcPr fullCalcOnLoad="1"/>'


def test_comments_and_footers_are_translated_around_their_codes(sheet, translated, job):
    sheet["A1"].comment = Comment("猫", "山田")
    sheet.oddFooter.left.text, sheet.oddFooter.left.font = "猫&&犬", "明朝,太字"
    sheet.oddFooter.right.text = "&Pページ"

    found = translated()

    assert found["A1"].comment.text == "cat"
    assert str(found.oddFooter) == '&L&"明朝,太字"cats && dogs&RPage &P'
    assert job.counts.left_empty == 0


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("=SUM(E1:E9)", ["dog", "cat", "Cat"]),
        ("=COUNTIF(A1:C1,B1)", ["dog", "猫", "ねこ"]),
        ("=B1=C1", ["dog", "猫", "ねこ"]),
    ],
)
def test_labels_that_are_compared_do_not_become_the_same(sheet, translated, formula, expected):
    sheet.append(["犬", "猫", "ねこ", formula])

    assert values(translated()) == [*expected, formula]
