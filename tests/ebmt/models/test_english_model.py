"""The 8-bit graph against the plain definition of a Llama-type model, with random weights."""

import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file
from scipy.special import expit, log_softmax, softmax

import ebmt
from ebmt.models.english import folder, model
from ebmt.models.english.model import PrefixTree, fetched_model

LETTERS = "abcdefghijklmnopqrstuvwxyz"
WIDTH, INNER, HEADS, GROUPS, SIZE, LAYERS = 64, 96, 4, 2, 16, 2
CONFIG = {
    "model_type": "llama",
    "hidden_size": WIDTH,
    "num_attention_heads": HEADS,
    "num_key_value_heads": GROUPS,
    "num_hidden_layers": LAYERS,
    "rms_norm_eps": 1e-5,
    "rope_theta": 100,
    "tie_word_embeddings": False,
    "bos_token_id": 0,
}
TOKENIZER = {
    "version": "1.0",
    "added_tokens": [],
    "model": {"type": "BPE", "vocab": {x: n for n, x in enumerate(LETTERS)}, "merges": []},
}
SHAPES = {
    "input_layernorm": (WIDTH,),
    "post_attention_layernorm": (WIDTH,),
    "self_attn.q_proj": (WIDTH, WIDTH),
    "self_attn.k_proj": (GROUPS * SIZE, WIDTH),
    "self_attn.v_proj": (GROUPS * SIZE, WIDTH),
    "self_attn.o_proj": (WIDTH, WIDTH),
    "mlp.gate_proj": (INNER, WIDTH),
    "mlp.up_proj": (INNER, WIDTH),
    "mlp.down_proj": (WIDTH, INNER),
}


def random_weights():
    shapes = {f"model.layers.{n}.{k}": v for n in range(LAYERS) for k, v in SHAPES.items()}
    shapes |= dict.fromkeys(["model.embed_tokens", "lm_head"], (len(LETTERS), WIDTH))
    random = np.random.default_rng(0)
    return {
        name: random.normal(len(shape) == 1, WIDTH**-0.5, shape).astype(np.float32)
        for name, shape in (shapes | {"model.norm": (WIDTH,)}).items()
    }


WEIGHTS = random_weights()


def reference(tokens):
    """The log probability of each token, after the start and those before it."""
    rows, count = WEIGHTS["model.embed_tokens"][[0, *tokens[:-1]]], len(tokens)
    turns = np.exp(1j * np.outer(range(count), 100.0 ** -(np.arange(0, SIZE, 2) / SIZE)))

    def normal(name):
        return rows / np.sqrt((rows**2).mean(axis=1, keepdims=True) + 1e-5) * WEIGHTS[name]

    def turned(heads):
        pairs = (heads[..., : SIZE // 2] + 1j * heads[..., SIZE // 2 :]) * turns
        return np.concatenate([pairs.real, pairs.imag], axis=-1)

    for layer in (f"model.layers.{n}." for n in range(LAYERS)):
        given = normal(layer + "input_layernorm")
        query, key, value = (
            (given @ WEIGHTS[f"{layer}self_attn.{x}_proj"].T)
            .reshape(count, -1, SIZE)
            .swapaxes(0, 1)
            for x in "qkv"
        )
        scores = turned(query) @ turned(key).repeat(HEADS // GROUPS, 0).mT / SIZE**0.5
        shares = softmax(np.where(np.tri(count), scores, -np.inf), axis=-1)
        mixed = np.hstack(shares @ value.repeat(HEADS // GROUPS, 0))
        rows = rows + mixed @ WEIGHTS[layer + "self_attn.o_proj"].T
        given = normal(layer + "post_attention_layernorm")
        gate, up = (given @ WEIGHTS[f"{layer}mlp.{x}_proj"].T for x in ("gate", "up"))
        rows = rows + (gate * expit(gate) * up) @ WEIGHTS[layer + "mlp.down_proj"].T
    return log_softmax(normal("model.norm") @ WEIGHTS["lm_head"].T, axis=1)[range(count), tokens]


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("EBMT_DATA", str(tmp_path / "data"))
    (path := tmp_path / "toy").mkdir()
    (path / "config.json").write_text(json.dumps(CONFIG))
    (path / "tokenizer.json").write_text(json.dumps(TOKENIZER))
    save_file({f"{k}.weight": v for k, v in WEIGHTS.items()}, path / "model.safetensors")
    return path


def test_each_branch_of_a_tree_scores_as_it_would_alone(source, monkeypatch):
    monkeypatch.setattr(model, "_CHUNK", 5)
    ebmt.get_english(source)
    random, context = np.random.default_rng(0), [7, 3, 9, 20, 11, 3, 5]
    tree, errors = PrefixTree(fetched_model(), context), []
    for _ in range(4):  # It grows after it has been scored.
        texts = [random.integers(1, 4, random.integers(1, 9)).tolist() for _ in range(8)]
        ends = [tree.extend(tree.root, text) for text in texts]
        for text, end in zip(texts, ends, strict=True):
            expected = reference(context + text)[len(context) :].sum()
            errors.append((tree.log_probability(end, tree.root) - expected) / len(text))
    assert np.abs(errors).max() < 0.15


@pytest.mark.parametrize(
    ("file", "content", "complaint"),
    [
        ("tokenizer.json", None, "no tokenizer.json"),
        ("tokenizer.json", "<html>", "do not make a model"),
        ("config.json", "<html>", "not a model's settings"),
        ("config.json", json.dumps(CONFIG | {"model_type": "gpt2"}), "not a plain Llama"),
        ("config.json", json.dumps(CONFIG | {"num_hidden_layers": 3}), "does not fit"),
        ("model.safetensors", "version https://git-lfs.github.com/spec/v1", "is damaged"),
    ],
)
def test_a_bad_folder_is_refused_and_the_model_that_was_there_stays(
    source, file, content, complaint
):
    ebmt.get_english(source)
    name = folder.model_name()
    (source / file).write_text(content) if content else (source / file).unlink()

    with pytest.raises(ebmt.DataError, match=complaint):
        ebmt.get_english(source)

    assert fetched_model().name == name
    assert list(folder.english_folder().parent.iterdir()) == [folder.english_folder()]


def test_a_missing_or_damaged_model_says_how_to_get_it(source):
    (ebmt.get_english(source) / folder.GRAPH).write_bytes(b"")
    with pytest.raises(ebmt.DataError, match="ebmt get english --force"):
        fetched_model()
    shutil.rmtree(folder.english_folder())
    with pytest.raises(ebmt.DataError, match="Run `ebmt get english` first"):
        ebmt.Translator(polish=True)
