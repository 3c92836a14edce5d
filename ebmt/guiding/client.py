"""A client of the OpenAI chat protocol that speaks to one address, and to no other.

It is urllib3, which reads nothing from the environment. OpenAI's own library takes headers, keys
and proxies from there that were meant for other hosts.
"""

import os
import ssl
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.pool import ThreadPool

import truststore
import urllib3
from msgspec import json

from ebmt.guiding.language_model import KEY_VARIABLE, LanguageModel, ModelError
from ebmt.guiding.protocol import MALFORMED, Reply, Request, body_of, error_in, parsed, reply_in
from ebmt.guiding.reply_cache import ReplyCache

_CONNECTING = 10.0  # Seconds.
_BUSY = frozenset({408, 429, *range(500, 600)})
_REFUSED = frozenset({400, 413, 422})  # Perhaps only this request, as too long or as filtered.
# Waits of 0, 2, 4, 8, 16 and 32 seconds, unless the server names one. A request that was read may
# have been paid for, so it is repeated only once.
_RETRY = urllib3.Retry(
    total=None,
    connect=2,
    read=1,
    other=0,
    status=6,
    status_forcelist=_BUSY,
    allowed_methods=None,
    raise_on_status=False,
    backoff_factor=1,
    backoff_jitter=0.5,
    retry_after_max=300,
)
_ADVICE = {
    401: f"Set {KEY_VARIABLE} to its key.",
    403: f"Set {KEY_VARIABLE} to its key.",
    404: "Check the model's name and the URL, which usually ends in /v1.",
}
_RESUME = "Run the same command again later: the replies so far are kept."


class ChatClient:
    """Asks one model. Threads may share it, and then share its connections too."""

    def __init__(self, model: LanguageModel) -> None:
        self._model, self._key = model, _key()
        self._cache = ReplyCache(model.endpoint)
        self._has_answered = False
        authorization = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        self._http = urllib3.PoolManager(
            headers={"Content-Type": "application/json", **authorization},
            timeout=urllib3.Timeout(connect=min(_CONNECTING, model.timeout), read=model.timeout),
            maxsize=model.concurrency,
            block=True,
            ssl_context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        )

    def replies(self, requests: Sequence[Request]) -> list[Reply]:
        """A reply to each request. The first failure of the server stops them all."""
        bodies = [json.encode(body_of(self._model, each.messages)) for each in requests]
        distinct = list(dict.fromkeys(bodies))
        # This pool's threads are daemons, so that Ctrl-C waits for no slow reply.
        with ThreadPool(self._model.concurrency) as pool:
            found = dict(pool.imap_unordered(lambda body: (body, self._reply(body)), distinct))
        if found and not self._has_answered:
            raise self._error(f"{found[distinct[0]].failure}. Check the model and its options.")
        return [found[body] for body in bodies]

    def _reply(self, body: bytes) -> Reply:
        if (text := self._cache.get(body)) is not None:
            self._has_answered = True
            return Reply(text)
        response = self._post(body)
        if response.status in _REFUSED:
            return Reply("", f"the server refused the request ({self._complaint(response)})")
        if response.status != 200:
            advice = _RESUME if response.status in _BUSY else _ADVICE.get(response.status, "")
            raise self._error(f"the server answered {self._complaint(response)}. {advice}")
        try:
            reply = reply_in(parsed(response.data.decode(errors="replace")))
        except MALFORMED:
            raise self._error(f"the reply is no chat completion. {_ADVICE[404]}") from None
        self._has_answered = True
        if not reply.failure:
            self._cache.put(body, reply.text)
        return reply

    def _post(self, body: bytes) -> urllib3.BaseHTTPResponse:
        try:
            response = self._http.request(
                "POST", self._model.endpoint, body=body, retries=_RETRY, redirect=False
            )
        except urllib3.exceptions.HTTPError as error:
            raise self._error(f"{self._cause(getattr(error, 'reason', error))} {_RESUME}") from None
        if 300 <= response.status < 400:
            raise self._error(
                f"the server redirects to {response.headers.get('Location')}, and nothing was "
                "sent there. If that is your model's address, give it as the URL."
            )
        return response

    def _cause(self, error: Exception) -> str:
        if isinstance(error, urllib3.exceptions.ReadTimeoutError):
            return f"no reply in {self._model.timeout:g} seconds. Allow more, or ask fewer at once."
        reason = error.__cause__ or error
        return f"cannot reach the model's server ({reason}). Check the URL, and that it is running."

    def _complaint(self, response: urllib3.BaseHTTPResponse) -> str:
        said = ""
        with suppress(ValueError):  # A proxy's page is no JSON.
            said = error_in(parsed(self._without_key(response.data.decode(errors="replace"))))
        return f"{response.status}: {said}" if said else str(response.status)

    def _error(self, message: str) -> ModelError:
        return ModelError(self._without_key(f"{self._model.address}: {message}".strip()))

    def _without_key(self, text: str) -> str:
        """Redact the API key, since some servers quote the key that they refuse."""
        return text.replace(self._key, "[key]") if self._key else text


def _key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise ModelError(f"{KEY_VARIABLE} holds a character that no key has. Copy the key again.")
    return key
