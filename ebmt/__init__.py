"""Japanese to English from your own past translations.

>>> import ebmt
>>> ebmt.build(["memory.tmx"], "memory.ebmt")  # doctest: +SKIP
>>> ebmt.Translator("memory.ebmt").translate("東京で開かれた会議で").text  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from alignment.meaning.faults import Fault as Fault
    from corpora.errors import DataError as DataError
    from corpora.glossary import read_glossary as read_glossary
    from corpora.terms import GlossaryEntry as GlossaryEntry
    from ebmt.articles import Alignment as Alignment
    from ebmt.articles import align as align
    from ebmt.bases.builder import build as build
    from ebmt.bases.builder import rebuild as rebuild
    from ebmt.bases.checking import check as check
    from ebmt.bases.description import Info as Info
    from ebmt.bases.description import info as info
    from ebmt.bases.english import get_english as get_english
    from ebmt.bases.general import get_general as get_general
    from ebmt.evaluation.metrics import Evaluation as Evaluation
    from ebmt.evaluation.metrics import evaluate as evaluate
    from ebmt.guiding.guidance import Guidance as Guidance
    from ebmt.guiding.language_model import LanguageModel as LanguageModel
    from ebmt.guiding.language_model import ModelError as ModelError
    from ebmt.memory import Memory as Memory
    from ebmt.preparing.analysis import Analysis as Analysis
    from ebmt.preparing.analysis import analyse as analyse
    from ebmt.preparing.term_files import write_terms as write_terms
    from ebmt.preparing.terms import Term as Term
    from ebmt.preparing.terms import terms as terms
    from ebmt.prompting import file_prompts as file_prompts
    from ebmt.prompting import prompts as prompts
    from ebmt.search import Match as Match
    from ebmt.search import Occurrence as Occurrence
    from ebmt.search import Search as Search
    from ebmt.translating.results import SentenceTranslation as SentenceTranslation
    from ebmt.translating.results import Translation as Translation
    from ebmt.translator import Translator as Translator
    from ebmt.verification.files import verify as verify
    from ebmt.verification.verifier import Finding as Finding
    from ebmt.workbench.corrections.review import Review as Review
    from ebmt.workbench.reports.aligned import AlignedTrees as AlignedTrees
    from ebmt.workbench.reports.aligned import pair_trees as pair_trees
    from ebmt.workbench.reports.aligned import translation_trees as translation_trees
    from ebmt.workbench.reports.cap_list import list_caps as list_caps
    from ebmt.workbench.reports.cap_page import cap_report as cap_report

_MODULES = {
    "Fault": "alignment.meaning.faults",
    "DataError": "corpora.errors",
    "read_glossary": "corpora.glossary",
    "GlossaryEntry": "corpora.terms",
    "Alignment": "ebmt.articles",
    "align": "ebmt.articles",
    "build": "ebmt.bases.builder",
    "rebuild": "ebmt.bases.builder",
    "get_english": "ebmt.bases.english",
    "get_general": "ebmt.bases.general",
    "check": "ebmt.bases.checking",
    "Review": "ebmt.workbench.corrections.review",
    "Info": "ebmt.bases.description",
    "info": "ebmt.bases.description",
    "Evaluation": "ebmt.evaluation.metrics",
    "evaluate": "ebmt.evaluation.metrics",
    "Guidance": "ebmt.guiding.guidance",
    "LanguageModel": "ebmt.guiding.language_model",
    "ModelError": "ebmt.guiding.language_model",
    "prompts": "ebmt.prompting",
    "file_prompts": "ebmt.prompting",
    "Memory": "ebmt.memory",
    "AlignedTrees": "ebmt.workbench.reports.aligned",
    "pair_trees": "ebmt.workbench.reports.aligned",
    "translation_trees": "ebmt.workbench.reports.aligned",
    "list_caps": "ebmt.workbench.reports.cap_list",
    "cap_report": "ebmt.workbench.reports.cap_page",
    "SentenceTranslation": "ebmt.translating.results",
    "Translation": "ebmt.translating.results",
    "Analysis": "ebmt.preparing.analysis",
    "analyse": "ebmt.preparing.analysis",
    "write_terms": "ebmt.preparing.term_files",
    "Term": "ebmt.preparing.terms",
    "terms": "ebmt.preparing.terms",
    "Match": "ebmt.search",
    "Occurrence": "ebmt.search",
    "Search": "ebmt.search",
    "Translator": "ebmt.translator",
    "verify": "ebmt.verification.files",
    "Finding": "ebmt.verification.verifier",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    """Import on first use, so that `ebmt --help` does not wait for numba."""
    if name not in _MODULES:
        raise AttributeError(f"module 'ebmt' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)
