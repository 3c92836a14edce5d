"""Folders that are really read-only, disks that are really full, and no network."""

import ctypes
import multiprocessing
import os
import resource
import shutil
import socket
import subprocess
import sys
from functools import partial

import pytest

import ebmt
from alignment.support.cache import cache_dir

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's system calls")

CHANGES = {
    "build": "build new.tsv --force --jobs 1 --cache parses",
    "rebuild": "rebuild --jobs 1",
    "add": "add -i new.tsv",
    "remove": "remove --origin twenty.tsv",
}
OUTPUTS = {"translate": "translate -i long.txt", "export": "export"}
CAPABILITIES_V3, NEW_MOUNT_NAMESPACE = 0x20080522, 0x20000


@pytest.fixture(autouse=True)
def _inputs(tmp_path):
    (tmp_path / "new.tsv").write_text("犬がいる。\tThere is a dog.\n", "utf-8")
    (tmp_path / "long.txt").write_text("Only English.\n" * 2000)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def obey_permissions():
    """Root overrides them until it gives up its capabilities."""
    header, none = (ctypes.c_uint32 * 2)(CAPABILITIES_V3, 0), (ctypes.c_uint32 * 6)()
    assert ctypes.CDLL(None).capset(header, none) == 0


@pytest.fixture(params=["folder", "folder and file"])
def read_only(tiny, request):
    tiny.chmod(0o444 if "file" in request.param else 0o644)
    tiny.parent.chmod(0o555)
    yield tiny
    tiny.parent.chmod(0o755)


def test_a_base_in_a_read_only_folder_translates(run_apart, read_only):
    command = "translate", "猫が水を飲む。", "--base", read_only

    assert "water" in run_apart(*command, prepare=obey_permissions).out.lower()


@pytest.mark.parametrize("command", [*CHANGES.values(), "translate 猫 -o bases/out.txt"])
def test_a_change_in_a_read_only_folder_is_refused_with_the_remedy(run_apart, read_only, command):
    before = contents(read_only.parent)

    outcome = run_apart(*command.split(), "--base", read_only, prepare=obey_permissions)

    assert "writable folder" in outcome.complaint
    assert contents(read_only.parent) == before


@pytest.mark.parametrize("command", CHANGES.values(), ids=CHANGES)
def test_a_quota_leaves_the_old_base_one_line_and_no_files(run_apart, tiny, command):
    before = contents(tiny.parent)
    no_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (4000, 4000))

    complaint = run_apart(*command.split(), "--base", tiny, prepare=no_room).complaint

    assert "room" in complaint or "free space" in complaint
    assert contents(tiny.parent) == before


@pytest.mark.parametrize("command", OUTPUTS.values(), ids=OUTPUTS)
def test_an_output_with_no_room_leaves_the_old_file(run_apart, tiny, command):
    (output := tiny.with_name("out.tmx")).write_text("old")
    before = contents(tiny.parent)
    no_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (2000, 2000))

    outcome = run_apart(*command.split(), "-o", output, "--base", tiny, prepare=no_room)

    assert "free space" in outcome.complaint
    assert contents(tiny.parent) == before


@pytest.fixture
def on_a_small_disk(tmp_path):
    """Calls a function with a disk of this size, which only its own process and children see."""
    if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("this user may not mount a disk")

    def mounted(size, work):
        assert ctypes.CDLL(None).unshare(NEW_MOUNT_NAMESPACE) == 0
        subprocess.check_call(["mount", "--make-rprivate", "/"])
        subprocess.check_call(["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", disk])
        work(disk)

    def on_a_small_disk(size, work):
        process = multiprocessing.get_context("fork").Process(target=mounted, args=(size, work))
        process.start()
        process.join()
        return process.exitcode

    (disk := tmp_path / "disk").mkdir()
    return on_a_small_disk


@pytest.mark.parametrize(
    ("name", "room"),
    # In bases. With room for one and a half, the draft fits but the journal does not.
    [("add", 0), ("remove", 0), ("build", 0), ("build", 0.5), ("rebuild", 0.5), ("rebuild", 1.5)],
)
def test_a_full_disk_leaves_the_old_base_one_line_and_no_files(
    run_apart, on_a_small_disk, tiny, name, room
):
    def attempt(disk):
        base = shutil.copy(tiny, disk)
        complaint = run_apart(*CHANGES[name].split(), "--base", base).complaint
        assert "space" in complaint
        assert contents(disk) == contents(tiny.parent)

    assert on_a_small_disk(round(tiny.stat().st_size * (1 + room)), attempt) == 0


def test_with_no_network_the_first_build_names_the_remedy_and_leaves_nothing(tmp_path):
    (cache := tmp_path / "cache").mkdir()
    for entry in cache_dir().iterdir():
        if not entry.name.startswith(("en_", "parser-en")):
            (cache / entry.name).symlink_to(entry)
    before = {*cache.iterdir()}
    script = (
        "import sys; from alignment.parsers import english_model; from ebmt.cli import main; "
        "from alignment.support import downloads; "
        "english_model._CHANNEL, downloads._RETRIES = sys.argv.pop(), 0; main()"
    )
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        channel = "http://{}:{}/channel".format(*closed.getsockname())
        done = subprocess.run(
            [sys.executable, "-c", script, "build", "new.tsv", "--base", "new.ebmt", channel],
            cwd=tmp_path,
            env=os.environ | {"EBMT_CACHE": str(cache), "NO_PROXY": "127.0.0.1"},
            capture_output=True,
            text=True,
        )

    (complaint,) = done.stderr.rpartition("...\n")[2].splitlines()
    assert done.returncode == 1
    assert "Connect to the network once" in complaint
    assert not [*tmp_path.glob("*new.ebmt*")]
    assert not [path for path in {*cache.iterdir()} - before if path.name.startswith("tmp")]


def test_a_base_made_with_other_parsers_translates_and_learns_and_a_check_says_so(tiny):
    with ebmt.Memory(tiny) as memory:
        with memory.writing() as writer:
            writer.set("versions", writer.setting("versions") | {"ja-ginza": "4.0.0"})
        memory.add("鳥が飛ぶ。", "Birds fly.")
    with ebmt.Translator(tiny) as translator:
        assert "water" in translator.translate("猫が水を飲む。").text.lower()

    ebmt.rebuild(tiny, jobs=1)  # Which parses nothing again.
    (note,) = ebmt.check(tiny)
    assert "ja-ginza 4.0.0" in note
