"""Access control and size limits. Every route is behind them: a translation memory is private.

A browser asks for the API key as a password (HTTP Basic), and then sends it with each of a page's
requests. Pages may load nothing from another site.
"""

import logging
import traceback
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass
from hmac import compare_digest
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ebmt.server.messages import MAX_BYTES, MAX_UPLOAD, UPLOADS, error_reply, fields_of

_LOOPBACK = "localhost", "127.0.0.1", "::1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; "
        "img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Access:
    key: str | None = None
    hosts: tuple[str, ...] = ()  # Names for the server, besides loopback and its own address.
    origins: tuple[str, ...] = ()  # Other sites whose pages may call it.

    def check_sender(self, request: Request) -> None:
        """Refuse an unknown Host or Origin, against DNS rebinding and cross-site requests."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        names = {*_LOOPBACK, request.scope["server"][0], *map(_name, self.hosts)}
        if _name(host) not in names:
            raise HTTPException(403, "This host name is not allowed. Name it with --allow-host.")
        if origin is None:  # A browser sends none with an <img> or a <script>.
            is_allowed = request.headers.get("sec-fetch-mode") != "no-cors" or (
                request.headers.get("sec-fetch-site") in ("same-origin", "none")
            )
        else:
            is_allowed = origin in (f"http://{host}", f"https://{host}", *self.origins)
        if not is_allowed:
            raise HTTPException(403, "This origin is not allowed. Name it with --allow-origin.")

    async def check_key(self, request: Request) -> None:
        """Refuse a request without the API key, which may be in a field, the path or a password."""
        if self.key is None:
            return
        # An upload is not read until its key is known to be right.
        fields = request.query_params if _is_upload(request) else await fields_of(request)
        offered = fields.get("api_key"), fields.get("key"), request.path_params.get("key")
        for each in (*offered, _password(request)):
            if isinstance(each, str) and each.isascii() and compare_digest(each, self.key):
                return
        challenge = {"WWW-Authenticate": 'Basic realm="ebmt"'}
        if not any(offered) and request.headers.get("accept", "").startswith("text/html"):
            raise HTTPException(401, "Give the API key as the password, with any name.", challenge)
        refusal = "Invalid API key. Give the one that the server was started with."
        raise HTTPException(403, refusal, challenge)


class Guard:
    """Checks the sender, bounds the body, and keeps a failure's text out of the log."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope)
        try:
            self._access.check_sender(request)
            _check_size(request, int(request.headers.get("content-length", 0)))
            with suppress(ClientDisconnect):
                await self._app(scope, _bounded(request, receive), send_with_headers)
        except Exception as error:
            refusal = error if isinstance(error, HTTPException) else _logged(error)
            await error_reply(request, refusal)(scope, receive, send_with_headers)


def _name(host: str) -> str:
    """A host without its port or brackets."""
    with suppress(ValueError):
        return urlsplit(f"//{host}").hostname or ""
    return ""


def _password(request: Request) -> str | None:
    with suppress(ValueError):
        credentials = b64decode(request.headers.get("authorization", "").removeprefix("Basic "))
        return credentials.decode().partition(":")[2]
    return None


def _is_upload(request: Request) -> bool:
    return request.scope["path"].startswith(UPLOADS)


def _check_size(request: Request, size: int) -> None:
    """Refuse too large a body. An upload may have twice the limit, for its translations."""
    if size > (limit := 2 * MAX_UPLOAD if _is_upload(request) else MAX_BYTES):
        raise HTTPException(400, f"The request is over {limit:,} bytes. Send it in parts.")


def _bounded(request: Request, receive: Receive) -> Receive:
    """Limit a body's size as it is received, since a chunked body declares no length."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        _check_size(request, size)
        return message

    return counted


def _logged(error: Exception) -> HTTPException:
    """Log where it failed, but not the message, which may quote the user's text."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    _log.error("A request failed with %s:\n%s", type(error).__name__, frames)
    return HTTPException(500, "The server failed on this request. Its log shows where.")
