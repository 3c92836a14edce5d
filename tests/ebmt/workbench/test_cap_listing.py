import csv
import io
import json

import pytest

import ebmt
from corpora.errors import DataError
from ebmt.workbench.reports.cap_list import list_caps
from ebmt.workbench.reports.cap_plot import plot
from ebmt.workbench.reports.cap_sheet import review_sheet, tally
from storage.base import Base


def table(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def filled(sheet, verdicts, path):
    header, *rows = table(sheet)
    with path.open("w", encoding="utf-8", newline="") as stream:
        body = [[verdict, *row[1:]] for verdict, row in zip(verdicts, rows, strict=True)]
        csv.writer(stream).writerows([header, *body])
    return path


def test_a_ratio_shows_the_classes_that_a_rebuild_gives(run, base):
    shown = run("caps", "-b", base, "--ratio", 9, "--format", "json")

    ebmt.rebuild(base, ratio=9, jobs=1)

    assert json.loads(shown.stdout) == list_caps(base)
    assert "from P to PC" in shown.stderr


def test_the_plot_puts_each_class_on_its_side_of_the_boundaries(starter):
    with Base(starter).reading() as reader:
        caps = reader.caps()

    drawn = plot(caps, 2)

    margin = drawn.boundary + 0.3  # Coordinates are rounded.
    for dot in drawn.dots:
        assert dot.context == (
            "P" if dot.y - dot.x > margin else "C" if dot.x - dot.y > margin else "PC"
        )
    assert sum(dot.caps for dot in drawn.dots) == len(caps)


def test_caps_that_differ_only_in_articles_are_listed_and_counted_once(starter):
    ids = [cap["id"] for cap in list_caps(starter)]
    with Base(starter).reading() as reader:
        stored = reader.caps()

    assert len(set(ids)) == len(ids) == sum(ebmt.info(starter).caps.values()) < len(stored)


def test_the_seed_decides_the_sample(run, starter):
    first, again, other = (
        run("caps", "-b", starter, "--sample", 20, "--seed", seed).stdout for seed in (1, 1, 2)
    )

    assert first == again != other
    assert len(table(first)) == 21


def test_no_cell_of_a_sheet_is_a_formula(small):
    source = {"japanese": "＝1+1", "english": "@SUM(A1)"}
    row = list_caps(small)[0] | {"child": "=1+1", "parent_english": " -2", "sources": [source]}

    cells = table(review_sheet([row], 5, 0))[1]

    assert {"'=1+1", "' -2", "'＝1+1", "'@SUM(A1)"} <= set(cells)


def test_a_filled_sheet_is_tallied(run, starter, tmp_path):
    sheet = review_sheet(list_caps(starter, context="P"), 81, 0)
    verdicts = ["p"] * 50 + ["ＰＣ "] * 6 + ["Parse  error"] * 24 + [""]

    found = tally(filled(sheet, verdicts, tmp_path / "sheet.csv"))

    assert (found.judged, found.inferable, found.agreeing, found.blank) == (80, 56, 50, 1)
    assert "59% to 79%" in run("caps", "--tally", tmp_path / "sheet.csv").stdout


@pytest.mark.parametrize(
    ("verdict", "message"),
    [("fine", r"sheet\.csv:2: 'fine' is not a verdict"), ("", "no verdicts")],
)
def test_a_sheet_that_cannot_be_tallied_says_why(small, tmp_path, verdict, message):
    path = filled(review_sheet(list_caps(small), 1, 0), [verdict], tmp_path / "sheet.csv")

    with pytest.raises(DataError, match=message):
        tally(path)


def test_another_table_is_not_taken_for_a_sheet(tmp_path):
    (tmp_path / "other.csv").write_text("a,b\n1,2\n")

    with pytest.raises(DataError, match=r"other\.csv:1: not a review sheet"):
        tally(tmp_path / "other.csv")
