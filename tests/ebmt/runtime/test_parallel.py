import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

PARENT = """
import os, time
from ebmt.runtime.parallel import processes
with processes(1) as submit:
    print(submit(os.getpid).result(), flush=True)
    submit(lambda: time.sleep(60)).result()
"""


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize("is_reaped", [True, False])
def test_a_busy_worker_ends_when_its_parent_is_killed(is_reaped):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", PARENT], **pipes) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        assert is_alive(worker)

        parent.kill()
        if is_reaped:
            parent.wait()
        deadline = time.monotonic() + 30
        while is_alive(worker) and time.monotonic() < deadline:
            time.sleep(0.05)

        assert not is_alive(worker)
