"""Japanese to English from your own past translations.

>>> import ebmt
>>> ebmt.build(["memory.tmx"], "memory.ebmt")  # doctest: +SKIP
>>> ebmt.Translator("memory.ebmt").translate("東京で開かれた会議で").text  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from corpora.errors import DataError as DataError
    from ebmt.articles import Alignment as Alignment
    from ebmt.articles import align as align
    from ebmt.building.build import build as build
    from ebmt.building.build import rebuild as rebuild
    from ebmt.checking import check as check
    from ebmt.corrections.review import Review as Review
    from ebmt.description import Info as Info
    from ebmt.description import info as info
    from ebmt.evaluation import Evaluation as Evaluation
    from ebmt.evaluation import evaluate as evaluate
    from ebmt.memory import Memory as Memory
    from ebmt.reports.aligned import AlignedTrees as AlignedTrees
    from ebmt.reports.aligned import pair_trees as pair_trees
    from ebmt.reports.aligned import translation_trees as translation_trees
    from ebmt.reports.cap_list import list_caps as list_caps
    from ebmt.reports.cap_page import cap_report as cap_report
    from ebmt.results import SentenceTranslation as SentenceTranslation
    from ebmt.results import Translation as Translation
    from ebmt.search import Match as Match
    from ebmt.search import Occurrence as Occurrence
    from ebmt.search import Search as Search
    from ebmt.translator import Translator as Translator

_MODULES = {
    "DataError": "corpora.errors",
    "Alignment": "ebmt.articles",
    "align": "ebmt.articles",
    "build": "ebmt.building.build",
    "rebuild": "ebmt.building.build",
    "check": "ebmt.checking",
    "Review": "ebmt.corrections.review",
    "Info": "ebmt.description",
    "info": "ebmt.description",
    "Evaluation": "ebmt.evaluation",
    "evaluate": "ebmt.evaluation",
    "Memory": "ebmt.memory",
    "AlignedTrees": "ebmt.reports.aligned",
    "pair_trees": "ebmt.reports.aligned",
    "translation_trees": "ebmt.reports.aligned",
    "list_caps": "ebmt.reports.cap_list",
    "cap_report": "ebmt.reports.cap_page",
    "SentenceTranslation": "ebmt.results",
    "Translation": "ebmt.results",
    "Match": "ebmt.search",
    "Occurrence": "ebmt.search",
    "Search": "ebmt.search",
    "Translator": "ebmt.translator",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    """Import on first use, so that `ebmt --help` does not wait for numba."""
    if name not in _MODULES:
        raise AttributeError(f"module 'ebmt' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)
