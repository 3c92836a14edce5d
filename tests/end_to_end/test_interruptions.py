"""Real processes that are killed, or that work on one base at the same time.

They are forked, so that they start with the parsers and kernels already loaded.
"""

import multiprocessing
import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import psutil
import pytest

import ebmt
from corpora.starter import starter_pairs
from ebmt.runtime.locations import general_background
from ebmt.runtime.progress import silent

FORK = multiprocessing.get_context("fork")
ADDED = "鳥が飛ぶ。", "Birds fly."


def started(work, *arguments):
    process = FORK.Process(target=work, args=arguments, daemon=True)
    process.start()
    return process


def exit_code(process):
    process.join(300)
    process.kill()
    return process.exitcode


def at_each_step(step):
    """Call `step` after each statement, and between the pages of a base that is overwritten."""

    class Cursor(sqlite3.Cursor):
        def execute(self, *arguments):
            super().execute(*arguments)
            step("statement")
            return self

    class Connection(sqlite3.Connection):
        def cursor(self):
            return super().cursor(Cursor)

        def backup(self, target):
            target.execute(
                "PRAGMA cache_size = 1"
            )  # So pages reach the file, as a large base's do.
            super().backup(target, pages=4, progress=lambda *_: step("page"))

    sqlite3.connect = partial(sqlite3.connect, factory=Connection)


@pytest.fixture
def signalled(run_apart):
    """Runs a command that gets a signal at its nth step of a kind, or never. Counts its steps."""

    def signalled(arguments, number, kind, moment):
        steps = FORK.Value("i", 0, lock=False)

        def step(this_kind):
            steps.value += this_kind == kind
            if this_kind == kind and steps.value == moment:
                os.kill(os.getpid(), number)

        return run_apart(*arguments, prepare=partial(at_each_step, step)), steps.value

    return signalled


@pytest.fixture
def arguments(tiny, tmp_path, twenty_pairs):
    """Commands that change `tiny`, which has a pair added."""
    with ebmt.Memory(tiny) as memory:
        memory.add(*ADDED)
    (tmp_path / "new.tsv").write_text(
        "犬がいる。\tThere is a dog.\n猫だ。\tIt is a cat.\n", "utf-8"
    )
    commands = {
        "build": [tmp_path / "new.tsv", "--force", "--jobs", 1, "--cache", tmp_path / "parses"],
        "rebuild": ["--jobs", 1],
        "add": [tmp_path / "new.tsv"],
        "remove": ["--origin", twenty_pairs],
    }
    return {name: [name, *rest, "--base", tiny] for name, rest in commands.items()}


@pytest.mark.parametrize(
    ("name", "kind", "moments"),
    [
        ("build", "statement", 9),
        ("build", "page", 7),
        ("rebuild", "statement", 8),
        ("rebuild", "page", 7),
        ("add", "statement", 12),
        ("remove", "statement", 7),
    ],
)
def test_a_killed_command_leaves_the_old_base_or_the_new(
    tiny, stored, arguments, signalled, name, kind, moments
):
    content, old = tiny.read_bytes(), stored(tiny)
    whole, steps = signalled(arguments[name], 0, kind, None)
    new = stored(tiny)
    assert whole.code == 0

    for moment in [steps, *random.Random(0).sample(range(1, steps), moments - 1)]:
        tiny.write_bytes(content)
        killed, _ = signalled(arguments[name], signal.SIGKILL, kind, moment)

        assert killed.code == -signal.SIGKILL
        assert stored(tiny) in (old, new)
        with ebmt.Translator(tiny) as translator:
            assert translator.translate(f"猫が水を飲む。{ADDED[0]}").text.endswith(ADDED[1])
        assert ebmt.check(tiny) == []


@pytest.fixture
def data(tmp_path, monkeypatch):
    """An empty data folder."""
    monkeypatch.setenv("EBMT_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.mark.parametrize("moment", [1, 6])
def test_a_build_killed_while_it_copies_its_background_leaves_no_half_of_it(
    tiny, twenty_pairs, tmp_path, data, signalled, run_apart, moment
):
    base = tmp_path / "over.ebmt"
    build = "build", twenty_pairs, "--background", tiny, "--base", base, "--jobs", 1

    assert signalled(build, signal.SIGKILL, "page", moment)[0].code == -signal.SIGKILL
    assert not list(data.glob("backgrounds/*.ebmt"))
    assert run_apart(*build).code == 0
    [copy] = (data / "backgrounds").iterdir()
    assert ebmt.check(copy) == ebmt.check(base) == []


def test_a_killed_get_leaves_no_background_and_the_next_one_ends(
    twenty_pairs, data, signalled, run_apart
):
    get = "get", "general", "--from", twenty_pairs, "--jobs", 1
    for moment in 3, 40:
        assert signalled(get, signal.SIGKILL, "statement", moment)[0].code == -signal.SIGKILL
        assert general_background() is None

    assert run_apart(*get).code == 0
    assert ebmt.check(general_background()) == []


def test_gets_and_builds_at_once_keep_one_copy_of_each_background(tiny, twenty_pairs, data):
    get = partial(ebmt.get_general, twenty_pairs, jobs=1)
    build = partial(ebmt.build, [twenty_pairs], background=tiny, jobs=1)
    bases = [data.with_name(f"{name}.ebmt") for name in "ab"]

    processes = [started(get), started(get), *(started(build, base) for base in bases)]

    assert [exit_code(process) for process in processes] == [0] * 4
    assert len(list(data.glob("backgrounds/*.ebmt"))) <= 2
    assert [ebmt.check(base) for base in (*bases, general_background())] == [[]] * 3


def test_every_add_that_answered_before_a_kill_is_there(tiny, stored):
    answered, draw = FORK.Value("i", 0, lock=False), random.Random(0)

    def add_for_ever():
        with ebmt.Memory(tiny) as memory:
            for number in count(answered.value + 1):
                memory.add(f"猫は{number}回来た。", f"Came {number}.")
                answered.value = number

    for _ in range(5):
        before, process = answered.value, started(add_for_ever)
        while answered.value == before:
            assert process.is_alive()
            time.sleep(0.01)
        time.sleep(draw.uniform(0, 0.05))
        process.kill()
        process.join()

        assert {f"Came {n + 1}." for n in range(answered.value)} <= {*stored(tiny).values()}


def test_the_next_build_clears_away_what_a_killed_one_left(tiny, arguments, signalled):
    signalled(arguments["rebuild"], signal.SIGKILL, "page", 5)
    assert len(list(tiny.parent.iterdir())) == 3  # The base, its journal and the draft.
    tiny.unlink()

    assert signalled(arguments["build"], 0, "page", None)[0].code == 0
    assert list(tiny.parent.iterdir()) == [tiny]
    assert ebmt.info(tiny).pairs == 2


@pytest.mark.parametrize(
    ("name", "number", "kind", "moment"),
    [
        ("build", signal.SIGINT, "statement", 60),
        ("build", signal.SIGTERM, "statement", 90),
        ("rebuild", signal.SIGINT, "page", 5),
        ("add", signal.SIGINT, "statement", 11),
    ],
)
def test_ctrl_c_leaves_the_old_base_one_line_and_no_files(
    tiny, arguments, signalled, name, number, kind, moment
):
    before = ebmt.info(tiny)

    (code, _, err), _ = signalled(arguments[name], number, kind, moment)

    assert code == 130
    assert err.rpartition("...\n")[2].startswith("ebmt: interrupted")
    assert ebmt.info(tiny) == before
    assert list(tiny.parent.iterdir()) == [tiny]


@pytest.mark.parametrize("name", ["build", "translate"])
def test_ctrl_c_on_a_terminal_ends_the_worker_processes_too(tiny, tmp_path, name):
    rows = (f"{n}と{p.japanese}\t{n} {p.english}\n" for n in range(3) for p in starter_pairs())
    (tmp_path / "long.tsv").write_text("".join(rows), "utf-8")
    rest = {
        "build": ["long.tsv", "--force", "--cache", "parses"],
        "translate": ["-i", "long.tsv", "-o", tiny.with_name("out.txt")],
    }
    command = [sys.executable, "-m", "ebmt", name, *rest[name], "--base", tiny, "--jobs", "2"]
    process = psutil.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True)
    while not any(child.cpu_times().user > 1 for child in process.children(recursive=True)):
        assert process.poll() is None
        time.sleep(0.1)
    workers = process.children(recursive=True)

    os.killpg(process.pid, signal.SIGINT)

    err = process.communicate(timeout=120)[1].decode()  # Which ends when no process holds stderr.
    assert process.returncode == 130
    assert len(err.rpartition("...\n")[2].splitlines()) == 1, err
    assert all(w.status() == psutil.STATUS_ZOMBIE for w in psutil.wait_procs(workers, 10)[1])
    assert list(tiny.parent.iterdir()) == [tiny]


def test_four_readers_and_two_writers_lose_nothing(tiny, stored):
    written, done = (
        [{f"{who}は{n}回来た。": f"Came {n}." for n in range(12)} for who in "猫犬"],
        FORK.Event(),
    )

    def write(pairs, rebuilds):
        with ebmt.Memory(tiny) as memory:
            for number, pair in enumerate(pairs.items()):
                memory.add(*pair)
                if rebuilds and number % 6 == 0:
                    ebmt.rebuild(tiny, jobs=1)

    def read():
        with ebmt.Translator(tiny) as translator:
            while not done.wait(0.02):
                assert "water" in translator.translate("猫が水を飲む。").text.lower()
            for japanese, english in (written[0] | written[1]).items():
                assert translator.translate(japanese).text == english

    before, readers = stored(tiny), [started(read) for _ in range(4)]
    writers = [started(write, written[0], True), started(write, written[1], False)]
    codes = [exit_code(writer) for writer in writers]
    done.set()

    assert codes + [exit_code(reader) for reader in readers] == [0] * 6
    assert stored(tiny) == before | written[0] | written[1]


def test_threads_share_a_translator(starter_translator):
    texts = [f"先生は{number}冊の本を読んだ。" for number in range(20, 60)]

    with ThreadPoolExecutor(8) as threads:
        found = [each.text for each in threads.map(starter_translator.translate, texts)]

    assert found == [each.text for each in starter_translator.translate_all(texts)]


def meanwhile(work):
    """A progress report that does the work once a build has read the old base."""
    calls = count()

    def progress(stage):
        if stage == "Aligning" and not next(calls):
            work()
        return silent(stage)

    return progress


def test_what_is_added_and_removed_during_a_rebuild_stays_so(tiny, stored):
    (gone, _), *rest = stored(tiny).items()

    def change():
        with ebmt.Memory(tiny) as memory:
            memory.add(*ADDED)
            memory.remove(gone)

    ebmt.rebuild(tiny, jobs=1, progress=meanwhile(change))

    assert stored(tiny) == dict([*rest, ADDED])


def test_a_correction_made_during_a_forced_build_stays(tiny, twenty_pairs, stored):
    japanese, seen = next(iter(stored(tiny))), []

    def correct():
        with ebmt.Review(tiny) as review:
            (pair,) = review.find(japanese)
            review.correct(pair.id, dict.fromkeys(range(len(pair.trees.japanese.phrases)), ()))
            seen.extend([pair.trees.links, review.find(japanese)[0].trees.links])

    ebmt.build(twenty_pairs, tiny, force=True, jobs=1, progress=meanwhile(correct))

    with ebmt.Review(tiny) as review:
        assert review.find(japanese)[0].trees.links == seen[1] != seen[0]


def test_a_rebuild_that_another_overtakes_gives_way_and_loses_nothing(tiny, stored):
    with ebmt.Memory(tiny) as memory:
        memory.remove(next(iter(stored(tiny))))
        expected = stored(tiny) | dict([ADDED])

        def overtake():
            ebmt.rebuild(tiny, jobs=1)
            memory.add(*ADDED)

        with pytest.raises(ebmt.DataError, match="meanwhile"):
            ebmt.rebuild(tiny, jobs=1, progress=meanwhile(overtake))

    assert stored(tiny) == expected


def test_a_base_that_appears_during_a_forced_build_keeps_its_added_pairs(
    tiny, twenty_pairs, stored
):
    with ebmt.Memory(tiny) as memory:
        memory.add(*ADDED)
    path = tiny.with_name("late.ebmt")

    ebmt.build(
        twenty_pairs, path, force=True, jobs=1, progress=meanwhile(lambda: tiny.rename(path))
    )

    assert stored(path)[ADDED[0]] == ADDED[1]


def test_a_base_that_appears_at_the_last_moment_is_not_replaced(
    tiny, twenty_pairs, stored, monkeypatch
):
    with ebmt.Memory(tiny) as memory:
        memory.add(*ADDED)
    path, link = tiny.with_name("late.ebmt"), Path.hardlink_to
    monkeypatch.setattr(Path, "hardlink_to", lambda *both: (tiny.rename(path), link(*both)))

    with pytest.raises(ebmt.DataError, match="already exists"):
        ebmt.build(twenty_pairs, path, jobs=1)

    assert stored(path)[ADDED[0]] == ADDED[1]
