"""Hashes of this project's source code, which tell when a cache made from it is stale."""

import re
from functools import cache
from hashlib import blake2b
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_OURS = r"(?:ebmt|storage|cap|alignment|corpora)\b[\w.]*"
_IMPORT = re.compile(rf"\n *(?:from ({_OURS}) import (\([^)]*|.*)|import ({_OURS}))")


@cache
def source_stamp(module: str, root: Path = _ROOT) -> str:
    """A hash of a module and of all of the project that it imports, however indirectly."""
    found, waiting = dict[str, bytes](), [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name], imported = _read(name, root)
            waiting += imported
    return blake2b(b"".join(found[name] for name in sorted(found)), digest_size=8).hexdigest()


@cache
def _read(module: str, root: Path) -> tuple[bytes, list[str]]:
    """A module's hash and the modules that it imports. A name that is no module has none."""
    stem = root / module.replace(".", "/")
    file = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
    source = file.read_text("utf-8") if file.is_file() else ""
    imported = []
    for package, names, whole in _IMPORT.findall("\n" + source):
        imported.append(package or whole)
        if (root / package.replace(".", "/")).is_dir():
            imported += [f"{package}.{name}" for name in re.findall(r"\w+", names)]
    return blake2b(source.encode()).digest(), imported
