import os
import subprocess
import sys

import numpy as np
import pytest

from alignment.support.kernels import kernel
from alignment.support.sources import source_stamp

PROJECT = {
    "cap/__init__.py": "",
    "cap/user.py": "import numpy\nfrom cap import (\n    middle,\n)\n",
    "cap/middle.py": "def late():\n    from cap.sizes import SIZE\n",
    "cap/sizes.py": "SIZE = 1\n",
    "cap/other.py": "import cap.user\n",
}


def project(root, changed=""):
    (root / "cap").mkdir(parents=True)
    for name, source in PROJECT.items():
        (root / name).write_text(source + "MORE = 2\n" * (name == changed))
    return root


@pytest.mark.parametrize("changed", PROJECT)
def test_a_stamp_changes_with_what_a_module_imports_and_nothing_else(changed, tmp_path):
    before = source_stamp("cap.user", project(tmp_path / "before"))
    after = source_stamp("cap.user", project(tmp_path / "after", changed))

    assert (before == after) == (changed == "cap/other.py")


def test_a_cached_kernel_serves_without_the_compiler_until_its_stamp_changes(tmp_path):
    (tmp_path / "twice.py").write_text(
        "import sys, numpy\n"
        "from alignment.support import kernels\n"
        "kernels.source_stamp = lambda module: sys.argv[1]\n"
        "@kernels.kernel\n"
        "def ones(size): return numpy.ones(2 * size, numpy.int64).sum()\n"
        "print(ones(3), 'compiled' if 'numba.np.arraymath' in sys.modules else 'loaded')\n"
    )
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}

    said = [
        subprocess.check_output([sys.executable, tmp_path / "twice.py", stamp], env=environment)
        for stamp in ("old", "old", "new")
    ]

    assert b" ".join(said).split() == b"6 compiled 6 loaded 6 compiled".split()


def test_a_cached_kernel_does_not_escape_bounds_checks(tmp_path):
    (tmp_path / "peek.py").write_text(
        "import numpy\n"
        "from alignment.support.kernels import leaf\n"
        "@leaf\n"
        "def item(values, at): return values[at]\n"
        "item(numpy.arange(4)[:2], 2)\n"
    )
    command = [sys.executable, tmp_path / "peek.py"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}

    unchecked, checked = (
        subprocess.run(command, env=environment | {"NUMBA_BOUNDSCHECK": flag}, capture_output=True)
        for flag in "01"
    )

    assert unchecked.returncode == 0
    assert b"IndexError" in checked.stderr


def item(values, at):
    return values[at]


def ends(values):
    return item(values, 0) + item(values, -1)


def test_constants_do_not_multiply_a_kernel(tmp_path, monkeypatch):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    monkeypatch.setitem(globals(), "item", kernel(item))

    assert kernel(ends)(np.arange(1, 5)) == 5
    assert len(item.signatures) == 1


def test_the_projects_own_modules_are_found():
    assert source_stamp("cap.chains") != source_stamp("cap.nouns")
