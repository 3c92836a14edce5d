"""Files and folders that only their owner can open, whatever the umask: a memory is confidential.

Windows has no such modes. There a new file takes its folder's permissions.
"""

from pathlib import Path

FILE_MODE, FOLDER_MODE = 0o600, 0o700


def private_folder(path: Path) -> Path:
    """Make the folder and any missing parents. One that is there keeps its mode."""
    for folder in reversed((path, *path.parents)):
        if not folder.is_dir():
            folder.mkdir(FOLDER_MODE, exist_ok=True)
    return path
