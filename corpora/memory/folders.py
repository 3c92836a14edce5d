"""The files that a path stands for."""

from pathlib import Path


def files_in(path: Path) -> list[Path]:
    """A folder's files in name order, without hidden ones or Office's lock files."""
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    )
