import multiprocessing
import shutil
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import ebmt
from corpora.starter import starter_pairs
from ebmt.cli import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def complaint(self):
        """The one line with which bad data is refused."""
        lines = [line for line in self.err.splitlines() if not line.endswith("...")]
        assert (self.code, len(lines)) == (1, 1), self
        return lines[0]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs a command in this process and in `tmp_path`. A traceback would fail the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        (tmp_path / "stdin").write_bytes(stdin.encode() if isinstance(stdin, str) else stdin)
        monkeypatch.setattr(sys, "argv", ["ebmt", *map(str, arguments)])
        with (tmp_path / "stdin").open() as stream, pytest.raises(SystemExit) as stop:
            monkeypatch.setattr(sys, "stdin", stream)
            main()
        out, err = capsys.readouterr()
        code = stop.value.code
        return Outcome(1, out, err + code) if isinstance(code, str) else Outcome(code, out, err)

    handler = signal.getsignal(signal.SIGTERM)
    yield run
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def run_apart(monkeypatch, capfd, tmp_path):
    """Like `run`, in a forked process that first calls `prepare`, say to give up a resource."""
    monkeypatch.chdir(tmp_path)

    def command(arguments, prepare):
        sys.argv = ["ebmt", *map(str, arguments)]
        prepare()
        main()

    def run_apart(*arguments, prepare=lambda: None):
        capfd.readouterr()
        fork = multiprocessing.get_context("fork")
        process = fork.Process(target=command, args=(arguments, prepare))
        process.start()
        process.join(300)
        process.kill()
        return Outcome(process.exitcode, *capfd.readouterr())

    return run_apart


@pytest.fixture(scope="session")
def starter_translator(starter):
    with ebmt.Translator(starter) as translator:
        yield translator


@pytest.fixture(scope="session")
def twenty_pairs(tmp_path_factory):
    """The path of a very small corpus."""
    path = tmp_path_factory.mktemp("twenty") / "twenty.tsv"
    pairs = [pair for pair in starter_pairs() if pair.japanese.count("。") == 1][::100][:20]
    path.write_text("".join(f"{p.japanese}\t{p.english}\n" for p in pairs), "utf-8")
    return path


@pytest.fixture(scope="session")
def _tiny(twenty_pairs):
    return ebmt.build(twenty_pairs, twenty_pairs.with_suffix(".ebmt"), jobs=1).path


@pytest.fixture
def tiny(_tiny, tmp_path):
    """The path of a base of `twenty_pairs`, alone in its folder, that the test may change."""
    (tmp_path / "bases").mkdir()
    return Path(shutil.copy(_tiny, tmp_path / "bases" / "tiny.ebmt"))


@pytest.fixture(scope="session")
def stored():
    """Gives the pairs of a base, from Japanese to English."""

    def stored(path):
        with ebmt.Memory(path) as memory, memory.base.reading() as reader:
            return {pair.japanese: pair.english for pair in reader.all_pairs()}

    return stored
