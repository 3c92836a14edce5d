"""Fetching the English model, and converting it for polishing."""

import json
import shutil
from hashlib import file_digest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from corpora.errors import DataError
from corpora.private import private_folder
from ebmt.models.english import folder as kept
from ebmt.runtime.locations import PathLike
from ebmt.runtime.progress import Advance, Progress, silent

MODEL, REVISION = "HuggingFaceTB/SmolLM2-135M", "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"
CREDIT = f"{MODEL} is by Hugging Face, under the Apache License 2.0."
_WEIGHTS = "model.safetensors"
_FILES = kept.CONFIG, kept.TOKENIZER, _WEIGHTS
_UNSUPPORTED = "attention_bias", "mlp_bias", "rope_scaling", "rope_interleaved"
_MOST_BYTES = 3 << 30  # Of 16-bit weights. An ONNX graph holds at most 2 GB of 8-bit ones.


def get_english(
    source: PathLike | None = None, *, force: bool = False, progress: Progress = silent
) -> Path:
    """Fetch SmolLM2-135M from Hugging Face and convert it. Returns the folder that holds it.

    `source` is a folder with the files of that model, or of another Llama-type one. Without it, a
    model that is already here is fetched again only with `force`.
    """
    kept.require_libraries()
    target = kept.english_folder()
    if target.exists() and not (source or force):
        return target
    given = Path(source) if source else _downloaded(progress(f"Downloading {MODEL}"))
    if missing := [file for file in _FILES if not (given / file).is_file()]:
        raise DataError(f"{given}: no {missing[0]}. Give a folder with {', '.join(_FILES)}.")
    with TemporaryDirectory(dir=private_folder(target.parent)) as scratch:
        (draft := Path(scratch, "new")).mkdir()
        _convert(given, draft, progress("Converting the model"))
        if target.exists():
            target.rename(Path(scratch, "old"))
        draft.rename(target)
    return target


def _downloaded(advance: Advance) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        files = [hf_hub_download(MODEL, file, revision=REVISION) for file in _FILES]
    except Exception as error:  # The errors of its HTTP clients share no base class.
        raise DataError(
            f"cannot fetch {MODEL} ({error}). Run the command again, or download "
            f"{', '.join(_FILES)} elsewhere and give their folder with --from."
        ) from error
    advance(1)
    return Path(files[0]).parent


def _convert(source: Path, target: Path, advance: Advance) -> None:
    from safetensors import SafetensorError, safe_open

    from ebmt.models.english.conversion import EMBEDDINGS, graph_of
    from ebmt.models.english.model import EnglishModel, PrefixTree

    config = _config(source / kept.CONFIG)
    if (source / _WEIGHTS).stat().st_size > _MOST_BYTES:
        raise DataError(f"{source / _WEIGHTS}: too large. Give a model of under 3 GB.")
    try:
        with safe_open(source / _WEIGHTS, "numpy") as stored:

            def weights(key: str) -> np.ndarray:
                return stored.get_tensor(f"{key}.weight").astype(np.float32)

            np.save(target / kept.EMBEDDINGS, weights(EMBEDDINGS).astype(np.float16))
            graph = graph_of(config, weights, advance)
            np.save(target / kept.GRAPH, np.frombuffer(graph, np.uint8))
    except (SafetensorError, KeyError, ValueError) as error:
        raise DataError(
            f"{source}: {_WEIGHTS} is damaged, or does not fit {kept.CONFIG} ({error}). "
            "Download them again."
        ) from error
    for file in (kept.CONFIG, kept.TOKENIZER):
        shutil.copyfile(source / file, target / file)
    # It is named by its content, so a base that was tuned with it knows it from any folder.
    with (source / _WEIGHTS).open("rb") as stream:
        (target / kept.NAME).write_text(file_digest(stream, "sha256").hexdigest()[:8], "utf-8")
    try:
        tree = PrefixTree(model := EnglishModel(target, ""), [])
        tree.log_probability(tree.extend(tree.root, model.tokens("It works.")), tree.root)
    except Exception as error:  # onnxruntime's errors share no base class.
        raise DataError(f"{source}: these files do not make a model ({error}).") from error


def _config(path: Path) -> dict[str, Any]:
    try:
        config = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise DataError(f"{path}: not a model's settings ({error}). Download it again.") from error
    if config.get("model_type") != "llama" or any(map(config.get, _UNSUPPORTED)):
        raise DataError(f"{path}: not a plain Llama-type model. Give one such as {MODEL}.")
    return config
