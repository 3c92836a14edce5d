import os
import signal
import subprocess
import sys
from itertools import count, islice
from threading import Event

import psutil
import pytest

import ebmt
from ebmt.cli.streaming import batches
from ebmt.runtime.parallel import Workers


def test_results_come_in_order_from_an_endless_supply_of_chunks():
    with Workers(2).started() as spread:
        found = list(islice(spread(lambda n: (n, os.getpid()), count()), 50))

    assert [n for n, _ in found] == list(range(50))
    assert os.getpid() not in {pid for _, pid in found}


def test_a_single_chunk_is_done_in_this_process():
    with Workers(2).started() as spread:
        assert list(spread(lambda _: os.getpid(), [0])) == [os.getpid()]


def test_a_worker_that_is_killed_gives_one_line():
    with pytest.raises(ebmt.DataError, match="fewer --jobs"), Workers(2).started() as spread:
        list(spread(signal.raise_signal, [signal.SIGKILL] * 2))


def test_workers_end_when_their_parent_is_killed():
    script = (
        "import ebmt.runtime.parallel\n"
        "with ebmt.runtime.parallel.Workers(2).started() as spread:\n"
        "    print(*spread(abs, [1, 2]), flush=True); input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    parent = psutil.Popen([sys.executable, "-c", script], **pipes)
    assert parent.stdout.readline() == b"1 2\n"
    assert len(parent.children()) >= 2

    parent.kill()

    assert parent.communicate(timeout=60)[0] == b""  # Which ends when no process holds stdout.


def test_a_short_input_starts_no_workers(run, tiny, monkeypatch):
    monkeypatch.setattr("loky.ProcessPoolExecutor", None)

    assert run("translate", "--base", tiny, "--jobs", 2, stdin="a\n" * 300).out == "a\n" * 300


def test_lines_before_a_pause_do_not_wait_for_those_after():
    answered = Event()

    def lines():
        yield from ("a", "", "b")
        answered.wait()
        yield "c"

    work = batches(lines(), document=True, streams=True)
    first = next(filter(None, work))
    pause = next(work)
    answered.set()

    assert (first, pause, list(filter(None, work))) == ([["a", ""]], [], [[["b", "c"]]])
