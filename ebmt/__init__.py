"""Japanese to English from your own past translations.

>>> import ebmt
>>> ebmt.build(["memory.tmx"], "memory.ebmt")  # doctest: +SKIP
>>> ebmt.Translator("memory.ebmt").translate("東京で開かれた会議で").text  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from corpora.errors import DataError
    from ebmt.building.build import build, rebuild
    from ebmt.description import Info, info
    from ebmt.evaluation import Evaluation, evaluate
    from ebmt.memory import Memory
    from ebmt.results import SentenceTranslation, Translation
    from ebmt.translator import Translator

__all__ = [
    "DataError",
    "Evaluation",
    "Info",
    "Memory",
    "SentenceTranslation",
    "Translation",
    "Translator",
    "build",
    "evaluate",
    "info",
    "rebuild",
]
_MODULES = {
    "DataError": "corpora.errors",
    "Evaluation": "ebmt.evaluation",
    "Info": "ebmt.description",
    "Memory": "ebmt.memory",
    "SentenceTranslation": "ebmt.results",
    "Translation": "ebmt.results",
    "Translator": "ebmt.translator",
    "build": "ebmt.building.build",
    "evaluate": "ebmt.evaluation",
    "info": "ebmt.description",
    "rebuild": "ebmt.building.build",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `ebmt --help` does not wait for numba."""
    if name not in _MODULES:
        raise AttributeError(f"module 'ebmt' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)
