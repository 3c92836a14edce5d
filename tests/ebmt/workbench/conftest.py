"""A base small enough to rebuild in a moment."""

import shutil
from pathlib import Path

import pytest

import ebmt
from ebmt.workbench.corrections.review import Review

CORPUS = """\
首相はカナダで開かれた会議で演説した。\tThe prime minister spoke at a conference in Canada.
パリで開かれた会議\ta conference in Paris
インドで開かれた会議\ta conference in India
会議は東京で開かれた。\tThe conference was held in Tokyo.
東京で開かれた展示会\tan exhibition held in Tokyo
京都で開かれた祭り\ta festival held in Kyoto
ケニアで開かれた会議\ta conference in Kenya
私は本を読んだ。\tI read a book.
私は本を買った。\tI bought a book.
私は本を買った。\tI bought a book.
ポチがタマを見た。\tRex saw Whiskers.
雨が降った。風も吹いた。\tIt rained. The wind blew too.
=1+1で開かれた会議\t=cmd|' /C calc'!A0 & <b>a conference</b>
"""


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """Its path. Do not change it."""
    folder = tmp_path_factory.mktemp("small")
    (folder / "corpus.tsv").write_text(CORPUS, "utf-8")
    ebmt.build(folder / "corpus.tsv", folder / "small.ebmt", jobs=1)
    return folder / "small.ebmt"


@pytest.fixture
def base(small, tmp_path):
    return Path(shutil.copy(small, tmp_path / "base.ebmt"))


@pytest.fixture
def review(base):
    with Review(base) as opened:
        yield opened
