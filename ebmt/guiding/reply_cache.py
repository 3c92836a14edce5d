"""The replies of the last few days, so that an interrupted job pays for none of them again."""

import time
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from alignment.support.cache import cache_dir
from corpora.atomic import atomic_write
from corpora.private import FILE_MODE, private_folder

_DAY = 24 * 60 * 60
_KEPT = 7 * _DAY


class ReplyCache:
    """One server's replies, a private file each, named by a hash of the request."""

    def __init__(self, endpoint: str) -> None:
        self._endpoint, self._folder = endpoint.encode(), cache_dir() / "replies"
        self._swept = 0.0

    def get(self, request: bytes) -> str | None:
        self._sweep()
        with suppress(FileNotFoundError):
            return self._path(request).read_bytes().decode(errors="replace")
        return None

    def put(self, request: bytes, reply: str) -> None:
        private_folder(self._folder)
        with atomic_write(self._path(request), FILE_MODE) as stream:
            stream.write(reply.encode())

    def _path(self, request: bytes) -> Path:
        return self._folder / blake2b(self._endpoint + b"\0" + request, digest_size=16).hexdigest()

    def _sweep(self) -> None:
        """Delete old replies, once a day in a server that runs on."""
        if (now := time.time()) - self._swept > _DAY:
            self._swept = now
            for file in self._folder.glob("*"):
                with suppress(FileNotFoundError):  # Another process was first.
                    if now - file.stat().st_mtime > _KEPT:
                        file.unlink()
