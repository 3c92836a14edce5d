"""Loading all that generation needs besides a base, so that no later sentence waits for it."""

import gc
from functools import cache


@cache
def load_libraries() -> None:
    """Once in a process. The first time ever, this also fills the user's cache.

    What it loads stays for good, so the garbage collector is told to pass over it. Each full
    collection would otherwise stop translation for a tenth of a second.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        import ebmt.translating.engine  # noqa: F401
        from alignment.lexicon.inflection import inflect
        from alignment.transliteration.loanwords import spell
        from alignment.trees.japanese import parse_japanese

        parse_japanese(["例"])
        spell("サンプル")
        inflect("examples", "NNS")
        gc.freeze()
    finally:
        if was_enabled:
            gc.enable()
