import re

import pytest

from alignment.phrases import phrase_links
from corpora.errors import DataError
from ebmt.workbench.corrections.review import Review
from ebmt.workbench.reports.cap_list import list_caps

PETS = "ポチがタマを見た。"


@pytest.fixture
def sheet(run, base, tmp_path):
    """Exports a file, and makes these replacements in it."""

    def export(*replacements, search=""):
        path = tmp_path / "sheet.txt"
        run("corrections", "export", "-b", base, "-o", path, "--search", search)
        text = path.read_text("utf-8")
        for pattern, new in replacements:
            text, count = re.subn(pattern, new, text, count=1, flags=re.MULTILINE)
            assert count
        path.write_text(text, "utf-8")
        return path

    return export


def test_a_file_that_was_not_edited_corrects_nothing(run, base, review, sheet):
    assert "pairs 0, CAPs 0" in run("corrections", "import", sheet(), "-b", base).stdout
    with review.base.reading() as reader:
        assert reader.all_corrections() == []


def test_edited_lines_become_corrections(run, base, review, sheet):
    path = sheet(("^  J0 = E0", "J0=E2"), ("^  J2 = E1", "J2 = unsaid"), search="ポチ")

    assert "pairs 1, CAPs 0" in run("corrections", "import", path, "-b", base).stdout
    assert phrase_links(review.find(PETS)[0].trees) == [[2], [2], []]


def test_a_cap_is_rejected_and_restored_by_its_line(run, base, sheet):
    before = list_caps(base)

    run("corrections", "import", sheet((r"^(cap \w+ =)", r"\1 reject")), "-b", base)
    assert len(list_caps(base)) == len(before) - 1

    run("corrections", "import", sheet((r"^(cap \w+ =) reject", r"\1 auto")), "-b", base)
    assert list_caps(base) == before


def test_a_pattern_is_rejected_and_restored_by_its_line(run, base, sheet):
    before = list_caps(base)

    run("corrections", "import", sheet((r"^(pattern \w+ =)", r"\1 reject")), "-b", base)
    assert "ケニア" in run("caps", "--rejected", "-b", base).stdout

    run("corrections", "import", sheet((r"^(pattern \w+ =) reject", r"\1 auto")), "-b", base)
    assert list_caps(base) == before


def test_a_file_carries_corrections_to_another_base(run, review, sheet, small, tmp_path):
    review.correct(review.find(PETS)[0].id, {0: [2], 1: [0]})
    other = tmp_path / "other.ebmt"
    other.write_bytes(small.read_bytes())

    run("corrections", "import", sheet(), "-b", other)

    with Review(other) as opened:
        assert phrase_links(opened.find(PETS)[0].trees) == [[2], [0], [1]]


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("J0 -> E1", "cannot read"),
        ("J0 = E1", "cannot read"),
        ("cap 0123456789abcdef = P", "no CAP"),
        ("pair nonsense", "no pair"),
    ],
)
def test_one_bad_line_is_named_and_nothing_is_taken(run, base, review, sheet, ending, message):
    path, before = (
        sheet(("^  J0 = E0", "J0 = E2"), (r"\Z", ending), search="ポチ"),
        review.find(PETS),
    )
    last = len(path.read_text("utf-8").splitlines())

    with pytest.raises(DataError, match=rf"sheet\.txt:{last}: .*{message}"):
        run("corrections", "import", path, "-b", base)

    assert review.find(PETS) == before
