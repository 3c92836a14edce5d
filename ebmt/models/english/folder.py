"""Where the converted model is kept, and what its folder holds."""

from importlib.util import find_spec
from pathlib import Path

from corpora.errors import DataError
from ebmt.runtime.locations import data_folder

GRAPH, EMBEDDINGS, TOKENIZER = "graph.npy", "embeddings.npy", "tokenizer.json"
CONFIG, NAME = "config.json", "name.txt"
LONGEST = 2048  # Tokens of context and sentence that the graph has positions for.
_LIBRARIES = "huggingface_hub", "safetensors", "tokenizers"


def english_folder() -> Path:
    """Its name changes with the graph's inputs and outputs."""
    return data_folder() / "english-1"


def is_fetched() -> bool:
    return english_folder().exists() and all(map(find_spec, _LIBRARIES))


def require_libraries() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise DataError("the libraries for polishing are missing. Install ebmt's [polish] extra.")


def model_name() -> str:
    """The name of the model that has been fetched. It is an error if there is none."""
    require_libraries()
    if not is_fetched():
        raise DataError("polishing needs the English model. Run `ebmt get english` first.")
    return (english_folder() / NAME).read_text("utf-8")
