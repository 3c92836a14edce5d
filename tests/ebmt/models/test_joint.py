"""The network's gradients are written by hand, so they are checked against differences."""

import numpy as np
import pytest

from alignment.examples import columns as c
from alignment.examples.encoding import encode_japanese
from alignment.trees.japanese import parse_japanese
from ebmt.models.joint import context, encoder, structure
from ebmt.models.joint.model import JointModel
from storage.base import Base

NO_HINTS = np.zeros((0, 4))


@pytest.fixture(scope="module")
def joint(starter):
    with Base(starter).reading() as reader:
        return JointModel.from_arrays(reader.model("joint"))


def read(text):
    return encode_japanese(parse_japanese([text])[0])


def shape_of(joint, japanese):
    sides = joint.read(japanese).sides
    return structure.predict(joint.pairs, sides, context.neighbours(japanese), NO_HINTS)


def slope(loss, array, direction, step=1e-3):
    kept, ends = array.copy(), []
    for sign in (1, -1):
        array[...] = kept + sign * step * direction
        ends.append(loss())
    array[...] = kept
    return (ends[0] - ends[1]) / (2 * step)


def unit(array):
    return array / np.linalg.norm(array)


def test_the_encoders_gradients_are_the_slopes_of_its_output(joint):
    net, random = joint.encoder, np.random.default_rng(0)
    sentences = [read("猫が魚を食べた。"), read("はい")]
    starts = np.cumsum([0, *map(len, sentences)])
    batch = encoder.Sentences.of(net, np.concatenate(sentences), starts)
    widths = net.embeddings.shape[1], len(net.tree_bias)
    masks = tuple(random.integers(3, size=(starts[-1], n)).astype(np.float32) for n in widths)
    seen = encoder.forward(net, batch, masks)
    pulls = [random.normal(size=part.shape).astype(np.float32) for part in seen[-2:]]

    def loss():
        outputs = encoder.forward(net, batch, masks)[-2:]
        return sum((a * b).sum(dtype=float) for a, b in zip(outputs, pulls, strict=True))

    d_tokens, gradients = encoder.backward(net, batch, masks, seen, *pulls, lambda task: task)
    d_embeddings = np.zeros_like(net.embeddings)
    np.add.at(d_embeddings, batch.symbols, d_tokens[:, None])
    for array, gradient in zip(
        [net.embeddings, *net.layers()], [d_embeddings, *gradients], strict=True
    ):
        assert slope(loss, array, unit(gradient)) == pytest.approx(np.linalg.norm(gradient), 0.02)


def test_the_pair_layers_gradients_are_the_slopes_of_its_log_loss(joint):
    japanese, linked = read("猫が魚を食べた。"), [0, 4, 2, 6]  # Cats ate fish .
    english = np.zeros((len(linked), c.ENGLISH_WIDTH), np.int32)
    english[:, c.LINK] = english[:, c.LOW] = linked
    japanese[linked, c.LOW] = japanese[linked, c.HIGH] = range(len(linked))
    near, sides, layer = context.neighbours(japanese), joint.read(japanese).sides, joint.pairs

    def loss():
        jumps, sums, unaligned = structure.predict(layer, sides, near, NO_HINTS)
        order, places = np.diff(np.diff(sums, axis=0), axis=1), japanese[:, c.HIGH]
        pairs = [(p, q) for p, q in context.related(near) if min(places[p], places[q]) >= 0]
        return -float(
            structure.JUMP_WEIGHT * jumps[[-1, *linked], [*linked, -1]].sum()
            + sum(order[p, q, int(places[p] > places[q])] for p, q in pairs)
            + unaligned[range(len(near)), (places < 0).astype(int)].sum()
        )

    d_layer, d_sides = structure.PairLayer(*map(np.zeros_like, layer)), np.zeros_like(sides)
    structure.add_gradients(layer, sides, japanese, english, d_layer, d_sides)
    for array, gradient in zip([sides, *layer], [d_sides, *d_layer], strict=True):
        found = slope(loss, array, unit(gradient), 1e-2)
        assert found == pytest.approx(np.linalg.norm(gradient), 0.05)


def test_the_jumps_from_each_token_sum_to_one(joint):
    jumps = shape_of(joint, read("昨日、東京で開かれた会議に出た。")).jumps
    assert np.exp(jumps).sum(axis=1) == pytest.approx(1, abs=1e-4)


def test_the_subject_is_expected_first_and_the_verb_before_its_object(joint):
    jumps, sums, _ = shape_of(joint, read("学生が新聞を読んだ。"))  # student-NOM paper-ACC read
    stays, swaps = np.diff(np.diff(sums, axis=0), axis=1)[2, 4]
    assert jumps[-1].argmax() == 0
    assert swaps > stays
