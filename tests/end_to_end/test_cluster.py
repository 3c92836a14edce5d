"""A real Dask scheduler and two workers, each a process that listens on loopback only."""

import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

import pytest

import ebmt
from corpora.starter import starter_pairs
from ebmt.runtime.progress import silent

distributed = pytest.importorskip("distributed")

RANDOM_SETTINGS = ("build", "revision")


class Cluster(NamedTuple):
    address: str
    workers: list[subprocess.Popen]


def dask(stack, folder, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    command += ["--dashboard-address", "127.0.0.1:0"]
    process = stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
    stack.callback(process.kill)
    return process


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The last test that uses it kills a worker."""
    folder = tmp_path_factory.mktemp("cluster")
    meet = "--scheduler-file", str(folder / "scheduler.json")
    with ExitStack() as stack:
        dask(stack, folder, "scheduler", *meet, "--port", "0")
        options = "--nthreads", "1", "--no-nanny", "--memory-limit", "0"
        workers = [dask(stack, folder, "worker", *meet, *options) for _ in range(2)]
        with distributed.Client(scheduler_file=meet[1], set_as_default=False) as client:
            client.wait_for_workers(2, 120)
            address = client.scheduler.address
        yield Cluster(address, workers)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "corpus.tsv"
    path.write_text("".join(f"{p.japanese}\t{p.english}\n" for p in starter_pairs()[::48]), "utf-8")
    return path


@pytest.fixture(scope="module", autouse=True)
def _small_chunks():
    with pytest.MonkeyPatch.context() as patch:
        for module in ("ebmt.building.entries", "ebmt.building.linking", "alignment.words.aligner"):
            patch.setattr(f"{module}._CHUNK", 20)
        patch.setattr("ebmt.cli.streaming._LINES", 8)
        yield


@pytest.fixture(scope="module")
def local(corpus):
    return ebmt.build(corpus, corpus.with_name("local.ebmt"), jobs=1).path


@pytest.fixture
def lines():
    return "".join(f"{pair.japanese}\n\n" for pair in starter_pairs()[1::360])


def contents(path):
    with closing(sqlite3.connect(path)) as base:
        tables = [
            name for (name,) in base.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        rows = {name: base.execute(f"SELECT * FROM {name}").fetchall() for name in tables}
    return rows | {"settings": [row for row in rows["settings"] if row[0] not in RANDOM_SETTINGS]}


def test_local_processes_build_the_same_base(corpus, local, tmp_path):
    built = ebmt.build(corpus, tmp_path / "a.ebmt", jobs=2)

    assert contents(built.path) == contents(local)


def test_a_cluster_builds_the_same_base(run, cluster, corpus, local, tmp_path, monkeypatch):
    monkeypatch.setattr("alignment.trees.parsing.parse_japanese", None)  # Not in this process.

    assert run("build", corpus, "--base", "a.ebmt", "--scheduler", cluster.address).code == 0
    assert contents(tmp_path / "a.ebmt") == contents(local)


def test_a_cluster_translates_to_the_same_lines(run, cluster, local, lines, tmp_path, monkeypatch):
    (tmp_path / "terms.tsv").write_text("会議\tpowwow\n", "utf-8")
    command = "translate", "--base", local, "--glossary", "terms.tsv", "--format", "jsonl"
    expected = run(*command, stdin=lines + "会議に出た。\n")
    monkeypatch.setattr("ebmt.translating.engine.parse_japanese", None)  # Not in this process.

    assert run(*command, "--scheduler", cluster.address, stdin=lines + "会議に出た。\n") == expected
    assert "powwow" in expected.out


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.parametrize("has_another", [False, True])
def test_workers_that_cannot_see_the_base_say_so(run, cluster, local, tiny, has_another):
    # Each process finds its own working folder under this name, as each machine has its own disk.
    name = f"{has_another}.ebmt"
    shutil.copy(local, name)
    if has_another:
        shutil.copy(tiny, f"/proc/{cluster.workers[0].pid}/cwd/{name}")

    refused = run(
        "translate", "猫", "--base", f"/proc/self/cwd/{name}", "--scheduler", cluster.address
    )

    assert "a worker cannot see this base" in refused.complaint


def test_workers_with_another_version_are_refused(run, cluster, tiny, monkeypatch):
    monkeypatch.setattr("ebmt.runtime.cluster.versions", lambda: {"ebmt": "9.9"})

    refused = run("translate", "猫", "--base", tiny, "--scheduler", cluster.address)

    assert "lacks ebmt 9.9" in refused.complaint


def test_the_base_is_the_same_when_a_worker_is_killed_midway(cluster, corpus, local, tmp_path):
    def kill_after_a_chunk(stage):
        return (lambda share: cluster.workers[0].kill()) if stage == "Parsing" else silent(stage)

    built = ebmt.build(
        corpus, tmp_path / "a.ebmt", scheduler=cluster.address, progress=kill_after_a_chunk
    )

    assert cluster.workers[0].wait() < 0
    assert contents(built.path) == contents(local)


@pytest.fixture(params=["closed", "silent"])
def nobody(request):
    """An address that this test holds, where no scheduler is."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if request.param == "silent":
            held.listen()
        yield f"tcp://127.0.0.1:{held.getsockname()[1]}"


def test_a_scheduler_that_does_not_answer_gives_one_line(run, corpus, nobody, monkeypatch):
    monkeypatch.setattr("ebmt.runtime.cluster._PATIENCE", 0.5)

    refused = run("build", corpus, "--base", "a.ebmt", "--scheduler", nobody)

    assert f"{nobody}: no Dask scheduler answers" in refused.complaint
    assert not Path("a.ebmt").exists()


@pytest.mark.parametrize("address", ["nonsense://127.0.0.1", "tcp://127.0.0.1:port"])
def test_a_malformed_address_gives_one_line_and_nothing_more_at_exit(tiny, address):
    command = [sys.executable, "-m", "ebmt", "translate", "猫", "-b", tiny, "--scheduler", address]

    done = subprocess.run(command, capture_output=True, check=False)

    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


def test_without_dask_the_extra_is_named(run, tiny, nobody, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)

    refused = run("translate", "猫", "--base", tiny, "--scheduler", nobody)

    assert "ebmt[cluster]" in refused.complaint
