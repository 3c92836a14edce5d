"""What the routes share: one base, with its translator, its memory and its search."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

from ebmt.guiding.language_model import LanguageModel
from ebmt.memory import Memory
from ebmt.models.glossary import Terms
from ebmt.runtime.locations import own_base
from ebmt.runtime.progress import Progress, silent
from ebmt.runtime.settings import CapSetting
from ebmt.search import Search
from ebmt.starter import base_to_read
from ebmt.translating.loading import WARM_UP
from ebmt.translator import Translator

Result = TypeVar("Result")


class Service:
    """The routes' shared state. The engine serves one request at a time, on a thread of its own.

    Requests that wait for it therefore hold no thread, and cannot hold up a look-up.
    """

    def __init__(
        self,
        base: Path | None = None,
        *,
        polish: bool = False,
        caps: CapSetting = "general",
        glossary: Path | Terms | None = None,
        model: LanguageModel | None = None,
        writable: bool = False,
        english_model: str | None = None,
        progress: Progress = silent,
    ) -> None:
        self.writable, self.model = writable, model
        self._first, self._is_default = base_to_read(base, progress), base is None
        self._translator_of = lru_cache(1)(
            partial(Translator, caps=caps, glossary=glossary, polish=polish, model=model)
        )
        self._search_of = lru_cache(1)(Search)
        self._memory = Memory(base, english_model=english_model)
        self._thread = ThreadPoolExecutor(1)
        # A model's replies are slow, and take no core here.
        self._translating = ThreadPoolExecutor(model.concurrency) if model else self._thread
        self._thread.submit(self._warm_up, english_model).result()

    def base(self) -> Path:
        """The base in use: the starter base gives way to the user's own as soon as that exists."""
        return own_base() if self._is_default and own_base().exists() else self._first

    def search(self) -> Search:
        return self._search_of(self.base())

    async def with_translator(self, work: Callable[[Translator], Result]) -> Result:
        done = self._translating.submit(lambda: work(self._translator_of(self.base())))
        return await asyncio.wrap_future(done)

    async def with_memory(self, work: Callable[[Translator, Memory], Result]) -> Result:
        return await self._in_turn(lambda: work(self._translator_of(self.base()), self._memory))

    async def add(self, japanese: str, english: str) -> None:
        await self._in_turn(lambda: self._memory.add(japanese, english))

    async def _in_turn(self, work: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._thread.submit(work))

    def _warm_up(self, english_model: str | None) -> None:
        """Load the parsers, models and kernels now, since clients give up on a slow reply."""
        if (translator := self._translator_of(self.base())).model:
            translator.guidance(WARM_UP)  # Which sends nothing.
        else:
            translator.translate(WARM_UP, alternatives=1)
        self.search().matches(WARM_UP)
        if self.writable:
            from alignment.trees.parsing import parse_pairs

            parse_pairs([("会議", "a meeting")], english_model)
