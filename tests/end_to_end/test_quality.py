"""A floor under quality, on a fixed slice of the starter corpus."""

from contextlib import closing
from pathlib import Path

import pytest
from sacrebleu import corpus_bleu

import ebmt
from corpora.memory import read_pairs, write_pairs
from corpora.starter import FOLDER
from ebmt.building.tuning.dev_set import dev_sentences
from ebmt.building.tuning.expected_bleu import Tuner, bleu
from ebmt.generator.features.names import Feature
from storage.base import Base

MEASURED_BLEU = 32.6  # Raise it when quality rises.
PAIRS = list(read_pairs([FOLDER / "everyday.tsv"]))[:1400]
HELD_OUT = PAIRS[::5]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    path = tmp_path_factory.mktemp("slice") / "slice.tsv"
    write_pairs([pair for number, pair in enumerate(PAIRS) if number % 5], path)
    with pytest.MonkeyPatch.context() as patch:  # The floor is under the shipped weights.
        patch.setattr("ebmt.building.assembly.folds_of", lambda entries: [])
        return Path(ebmt.build(path, path.with_suffix(".ebmt"), jobs=1).path)


def test_held_out_pairs_lose_less_than_two_bleu(base):
    with ebmt.Translator(base) as translator:
        texts = [each.text for each in translator.translate_all(p.japanese for p in HELD_OUT)]

    assert corpus_bleu(texts, [[pair.english for pair in HELD_OUT]]).score > MEASURED_BLEU - 2


def test_tuning_on_some_pairs_mends_poor_weights_for_others(base):
    with closing(Base(base)) as opened:
        sentences = dev_sentences(opened, HELD_OUT)
    poor = sentences[0].generator.weights.copy()
    poor[[Feature.WORDS, Feature.JUMP, Feature.ORDER]] = 0

    tuned = Tuner(sentences[::2], jobs=1).tune(poor, lambda share: None)

    others = Tuner(sentences[1::2], jobs=1)
    assert bleu(others.translate(tuned)) > bleu(others.translate(poor)) + 2
