import gzip
import json
import lzma
import os
import re
import sys

import pytest

import ebmt
from alignment.examples.columns import WORD
from alignment.examples.encoding import encode_pair
from alignment.examples.vocabulary import Vocabulary
from alignment.trees.english_clauses import word_labels
from alignment.trees.tree import TreePair
from corpora.starter import starter_pairs
from ebmt.runtime.progress import silent
from ebmt.starter import starter_base

NEW = ["先生は新しい本を読んだ。", "猫が水を飲まなかった。", "会議は3月5日に東京で開かれる。"]


def translations(base):
    with ebmt.Translator(base) as translator:
        return [(found.text, found.confidence) for found in translator.translate_all(NEW)]


def test_twenty_pairs_are_enough_to_translate_from(tiny, stored):
    with ebmt.Translator(tiny) as translator:
        found = translator.translate_all(stored(tiny))
        new = translator.translate("猫が水を飲む。")

    assert [each.text for each in found] == list(stored(tiny).values())
    assert all(each.exact for each in found)
    assert re.search("(?i)(?=.*cat)(?=.*water)", new.text)


def test_a_build_shows_its_stages_and_sums_up_what_it_kept(run, tmp_path, own_base):
    paragraph = "雨が降った。私は家にいた。\tIt rained. I stayed home.\n"
    (tmp_path / "a.tsv.gz").write_bytes(gzip.compress(f"{paragraph}OK\tOK\n".encode()))
    (tmp_path / "b.tsv.xz").write_bytes(lzma.compress("猫がいる。\tThere is a cat.\n".encode()))

    code, out, err = run("build", "a.tsv.gz", "b.tsv.xz")

    assert code == 0
    assert re.search("(?s)Reading.*Parsing.*Aligning", err)
    assert re.search(r"pairs kept +2 \(3 sentences\)\npairs skipped +1 \(1 \w", out)
    assert re.search(r"\nexamples +\d", out)
    assert re.search(r"CAPs +0 \(P 0, C 0, PC 0\)", out)
    assert run("translate", "私は家にいた。").out == "I stayed home.\n"
    assert list(own_base.parent.iterdir()) == [own_base]


def test_one_pair_of_one_word_builds(tmp_path):
    (tmp_path / "one.tsv").write_text("猫\tkitty\n", "utf-8")

    base = ebmt.build(tmp_path / "one.tsv", tmp_path / "one.ebmt").path

    assert all(text for text, _ in translations(base))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such names")
def test_a_file_whose_name_is_not_utf8_builds(tmp_path):
    corpus = tmp_path / os.fsdecode("訳.tsv".encode("cp932"))
    corpus.write_text("猫がいる。\tThere is a cat.\n", "utf-8")

    assert ebmt.build(corpus, tmp_path / "a.ebmt").pairs == 1


def test_info_describes_a_base(run, tiny, twenty_pairs):
    found = json.loads(run("info", "--base", tiny, "--format", "json").out)

    assert (found["pairs"], found["origins"]) == (20, {str(twenty_pairs): 20})
    assert found["format"] >= 1
    assert found["examples"] > 20


def test_the_base_is_the_same_on_two_cores_and_after_a_rebuild(tiny, twenty_pairs, tmp_path):
    before = translations(tiny)

    assert translations(ebmt.build(twenty_pairs, tmp_path / "two.ebmt", jobs=2).path) == before
    assert translations(ebmt.rebuild(tiny, jobs=1).path) == before


def test_a_build_numbers_words_as_a_later_encoding_of_the_same_pair_does(starter_translator):
    with starter_translator.base.reading() as reader:
        vocabulary = Vocabulary.from_arrays(reader.model("vocabulary"))
        ids = reader.sentence_ids()[::7]
        encodings, trees = reader.encodings(ids), reader.trees(ids)

    for sentence in ids:
        pair = TreePair.unpack(trees[sentence])
        _, english = encode_pair(pair, vocabulary, word_labels(pair.english))
        assert encodings[sentence][1][:, WORD].tolist() == english[:, WORD].tolist()
    assert len(vocabulary.words) == vocabulary.known


def test_a_forced_build_replaces_the_corpus_and_keeps_added_pairs(tiny, tmp_path, stored):
    (tmp_path / "new.tsv").write_text("犬がいる。\tThere is a dog.\n", "utf-8")
    with ebmt.Memory(tiny) as memory:
        memory.add("鳥が飛ぶ。", "Birds fly.")

    ebmt.build(tmp_path / "new.tsv", tiny, force=True, jobs=1)

    assert stored(tiny) == {"犬がいる。": "There is a dog.", "鳥が飛ぶ。": "Birds fly."}


def test_a_base_is_tuned_on_the_pairs_given_for_that(twenty_pairs, tmp_path):
    short = [pair for pair in starter_pairs() if len(pair.japanese) < 12]
    rows = [f"{pair.japanese}\t{pair.english}\n" for pair in short[:120]]
    (tmp_path / "dev.tsv").write_text("".join(rows), "utf-8")

    built = ebmt.build(twenty_pairs, tmp_path / "tuned.ebmt", dev=tmp_path / "dev.tsv", jobs=1)

    assert (built.pairs, built.tuning["sentences"]) == (20, pytest.approx(120, abs=10))
    assert ebmt.rebuild(built.path, jobs=1).tuning == built.tuning


@pytest.mark.parametrize("worth_cutting_again", [0, 1])
def test_held_out_pairs_go_back_in(tiny, twenty_pairs, tmp_path, monkeypatch, worth_cutting_again):
    for name in ("assembly.LARGE", "tuning.folds.LARGE", "tuning.folds.FEWEST"):
        monkeypatch.setattr(f"ebmt.building.{name}", 1)
    monkeypatch.setattr("ebmt.building.assembly._WORTH_CUTTING_AGAIN", worth_cutting_again)

    built = ebmt.build(twenty_pairs, tmp_path / "a.ebmt", jobs=1)

    assert (built.examples == ebmt.info(tiny).examples) == (not worth_cutting_again)
    with ebmt.Translator(built.path) as translator, translator.base.reading() as reader:
        assert len(reader.encodings(reader.sentence_ids())) == built.sentences
        assert len(reader.model("similarity")["ids"]) == built.sentences


def test_an_interrupted_build_resumes_without_parsing_again(twenty_pairs, tmp_path, monkeypatch):
    def stop_after_parsing(stage):
        if stage == "Aligning":
            raise KeyboardInterrupt
        return lambda share: None

    with pytest.raises(KeyboardInterrupt):
        ebmt.build(twenty_pairs, tmp_path / "a.ebmt", jobs=1, progress=stop_after_parsing)
    assert not (tmp_path / "a.ebmt").exists()
    monkeypatch.setattr("ebmt.building.entries.parse_pairs", pytest.fail)

    assert ebmt.build(twenty_pairs, tmp_path / "a.ebmt", jobs=1).pairs == 20
    assert [path.name for path in tmp_path.iterdir()] == ["a.ebmt"]


@pytest.mark.parametrize("ending", [b"", b"\0\0"])
def test_a_damaged_cache_of_parses_is_passed_over(twenty_pairs, tmp_path, ending):
    options = {"force": True, "jobs": 1, "cache": tmp_path / "parses"}
    before = ebmt.build(twenty_pairs, tmp_path / "a.ebmt", **options)
    [file] = tmp_path.glob("parses/*/*")
    file.write_bytes(file.read_bytes()[:-2] + ending)

    assert ebmt.build(twenty_pairs, tmp_path / "a.ebmt", **options).examples == before.examples


def test_the_starter_base_has_thousands_of_pairs_and_is_built_once(default_starter):
    stages = []

    assert starter_base(stages.append) == default_starter
    assert stages == []
    assert ebmt.info().pairs >= 3000


def test_starter_bases_that_nothing_uses_are_cleared(default_starter):
    unused, recent, held = (default_starter.with_name(f"starter-{n}.ebmt") for n in "012")
    for path in unused, recent, held:
        path.touch()
    for path in unused, held, default_starter:
        os.utime(path, (0, 0))

    with held.open("rb"):
        starter_base(silent)

    assert set(default_starter.parent.glob("*.ebmt")) == {recent, held, default_starter}
