"""Real processes that are killed, run out of disk, or work on one base at the same time.

They are forked, so that they start with the parsers and kernels already loaded.
"""

import multiprocessing
import os
import random
import resource
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import pytest

import ebmt
from ebmt.cli import main
from ebmt.progress import silent

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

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


def command(arguments, prepare):
    sys.argv = ["ebmt", *map(str, arguments)]
    signal.signal(signal.SIGINT, signal.default_int_handler)
    prepare()
    main()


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


def signalled(arguments, number, kind, moment):
    """Run a command that gets a signal at its nth step of a kind, or never. Returns its steps."""
    steps = FORK.Value("i", 0, lock=False)

    def step(this_kind):
        steps.value += this_kind == kind
        if this_kind == kind and steps.value == moment:
            os.kill(os.getpid(), number)

    return exit_code(started(command, arguments, partial(at_each_step, step))), steps.value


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
        ("build", "statement", 5),
        ("build", "page", 3),
        ("rebuild", "statement", 4),
        ("rebuild", "page", 3),
        ("add", "statement", 7),
        ("remove", "statement", 7),
    ],
)
def test_a_killed_command_leaves_the_old_base_or_the_new(
    tiny, stored, arguments, name, kind, moments
):
    content, old = tiny.read_bytes(), stored(tiny)
    code, steps = signalled(arguments[name], 0, kind, None)
    new = stored(tiny)
    assert code == 0

    for moment in [steps, *random.Random(0).sample(range(1, steps), moments - 1)]:
        tiny.write_bytes(content)
        code, _ = signalled(arguments[name], signal.SIGKILL, kind, moment)

        assert code == -signal.SIGKILL
        assert stored(tiny) in (old, new)
        with ebmt.Translator(tiny) as translator:
            assert translator.translate(f"猫が水を飲む。{ADDED[0]}").text.endswith(ADDED[1])
            check = translator.base.connect().execute("PRAGMA integrity_check")
            assert check.fetchall() == [("ok",)]
            check.connection.close()


def test_the_next_build_clears_away_what_a_killed_one_left(tiny, arguments):
    signalled(arguments["rebuild"], signal.SIGKILL, "page", 5)
    assert len(list(tiny.parent.iterdir())) == 3  # The base, its journal and the draft.
    tiny.unlink()

    assert signalled(arguments["build"], 0, "page", None)[0] == 0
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
    tiny, arguments, capfd, name, number, kind, moment
):
    before = ebmt.info(tiny)

    assert signalled(arguments[name], number, kind, moment)[0] == 130

    assert capfd.readouterr().err.rpartition("...\n")[2].startswith("ebmt: interrupted")
    assert ebmt.info(tiny) == before
    assert list(tiny.parent.iterdir()) == [tiny]


@pytest.mark.parametrize("name", ["build", "rebuild", "add", "remove"])
def test_a_disk_with_no_room_leaves_the_old_base_one_line_and_no_files(
    tiny, arguments, capfd, name
):
    before = ebmt.info(tiny)
    no_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (12_000, 12_000))

    assert exit_code(started(command, arguments[name], no_room)) == 1

    (complaint,) = capfd.readouterr().err.rpartition("...\n")[2].splitlines()
    assert complaint.startswith("ebmt: ")
    assert ebmt.info(tiny) == before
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
