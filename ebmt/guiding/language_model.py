"""`LanguageModel`: which model translates, and how it is asked."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any
from urllib.parse import urlsplit

from corpora.errors import DataError
from ebmt.runtime.locations import PathLike

KEY_VARIABLE = "EBMT_MODEL_KEY"
BUDGET, CONCURRENCY, TIMEOUT = 300, 4, 120.0
_PATH = "/chat/completions"


class ModelError(DataError):
    """The model's server cannot be reached, or will not serve. The job stops."""


@dataclass(frozen=True, slots=True)
class LanguageModel:
    """A model behind a server of the OpenAI chat protocol. Its key is in EBMT_MODEL_KEY.

    In place of a `url` it may have `replies`, the output of a batch. With neither, it serves only
    to write prompts.
    """

    name: str = ""
    url: str | None = field(default=None, repr=False)  # Such as http://localhost:11434/v1.
    _: KW_ONLY
    replies: PathLike | None = None
    budget: int = BUDGET  # The tokens of guidance in a prompt.
    with_background: bool = False  # Whether prompts may quote the base's background.
    concurrency: int = CONCURRENCY
    timeout: float = TIMEOUT  # Seconds for one reply.
    options: Mapping[str, Any] = field(default_factory=dict)  # Request fields. None removes one.

    def __post_init__(self) -> None:
        if self.url is not None and self.replies is not None:
            raise ValueError("give a model's URL or its replies, not both.")
        if not self.name and self.replies is None:
            raise ValueError("give the model's name.")
        if self.budget < 0 or self.concurrency < 1 or self.timeout <= 0:
            raise ValueError("the budget must be 0 or more, and concurrency and timeout above 0.")
        if self.url is not None:
            _check(self.url)

    @property
    def endpoint(self) -> str:
        """Where requests go. The URL may be given with or without the protocol's own path."""
        parts = urlsplit(self.url or "")
        return parts._replace(path=parts.path.rstrip("/").removesuffix(_PATH) + _PATH).geturl()

    @property
    def address(self) -> str:
        """The endpoint for messages: without its query, which may hold a secret."""
        return self.endpoint.partition("?")[0]


def _check(url: str) -> None:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("give the model's URL in full, such as http://localhost:11434/v1.")
    if "@" in parts.netloc:
        raise ValueError(f"take the password out of the model's URL, and set {KEY_VARIABLE}.")
