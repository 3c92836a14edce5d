"""The server's socket: bound at once, so that a busy port fails early, and served once loaded."""

import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp

from corpora.errors import DataError
from ebmt.server.messages import MAX_BYTES


class Address:
    def __init__(self, host: str, port: int) -> None:
        self._name = f"{host}:{port}"
        with self._explained():
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        # IPv4 first: that is what most clients mean by "localhost".
        first = min(found, key=lambda each: each[0])
        self._family, self._place = first[0], first[4]

    @property
    def is_loopback(self) -> bool:
        return ip_address(self._place[0]).is_loopback

    def serve(self, load: Callable[[], ASGIApp], announce: Callable[[str], object]) -> None:
        """Load the app, announce its URL, and serve until a signal comes."""
        # Only for a socket that names its protocol does asyncio turn off Nagle's 40 ms delay.
        with socket.socket(self._family, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener:
            with self._explained():
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
                listener.bind(self._place)
            config = uvicorn.Config(
                load(),
                access_log=False,  # An address may hold the text and the key.
                log_level="error",
                http="h11",
                h11_max_incomplete_event_size=MAX_BYTES,
                lifespan="off",
                ws="none",
            )
            with self._explained():
                listener.listen(config.backlog)
            host, port = listener.getsockname()[:2]
            announce(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
            uvicorn.Server(config).run([listener])

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", error)
            raise DataError(
                f"cannot listen on {self._name}: {cause}. Choose another --host or --port."
            ) from error
