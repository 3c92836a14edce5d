"""A base of each released format is kept in tests/fixtures, and must open whole."""

import json
import lzma
import runpy
from pathlib import Path

import pytest

import ebmt
from storage import migrations

FIXTURES = Path(__file__).parents[1] / "fixtures"


def assert_opens_whole(kept, folder):
    """`kept` is the fixture's path without a suffix."""
    base = folder / "opened.ebmt"
    base.write_bytes(lzma.decompress(kept.with_suffix(".ebmt.xz").read_bytes()))
    assert ebmt.info(base).pending == 2  # One pair added, and one removed.
    assert_serves(base, kept)
    assert ebmt.rebuild(base, jobs=1).pending == 0
    assert_serves(base, kept)
    with ebmt.Memory(base) as memory:
        memory.add("鳥が飛ぶ。", "Birds fly.")


def assert_serves(base, kept):
    ebmt.check(base)
    with ebmt.Memory(base) as memory:
        memory.export(base.with_suffix(".tsv"))
    assert base.with_suffix(".tsv").read_bytes() == kept.with_suffix(".tsv").read_bytes()
    # A later format may carry more.
    now, then = (json.loads(p.with_suffix(".tsv.corrections").read_bytes()) for p in (base, kept))
    assert {name: now[name] for name in then} == then
    assert [added for added, _ in now["standing"].values()] == [True]
    with ebmt.Translator(base) as translator:
        assert translator.translate("継ぎ手を締める。").text == "Tighten the coupling."
        assert "coupling" in translator.translate("先生が継ぎ手を買った。").text
        condensed = translator.translate("東京で開かれた会議で")
    assert "in Tokyo" in condensed.text
    assert condensed.omitted


@pytest.mark.parametrize("number", migrations.formats())
def test_the_kept_base_of_each_format_opens_whole(number, tmp_path):
    kept = FIXTURES / f"format-{number}"
    if not any(FIXTURES.glob("format-*")):
        pytest.skip("no format has been released")

    assert_opens_whole(kept, tmp_path)


def test_a_base_that_is_kept_now_would_open_whole(tmp_path):
    runpy.run_path(str(FIXTURES / "make_base.py"))["make_base"](tmp_path)

    assert_opens_whole(tmp_path / f"format-{migrations.formats()[-1]}", tmp_path)
