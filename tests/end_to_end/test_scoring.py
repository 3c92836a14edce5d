import json

import pytest
from sacrebleu import corpus_bleu, corpus_chrf, corpus_ter

from corpora.starter import starter_pairs


@pytest.fixture
def pairs(tmp_path):
    pairs = starter_pairs()[7:900:60]
    rows = "".join(f"{pair.japanese}\t{pair.english}\n" for pair in pairs)
    (tmp_path / "test.tsv").write_text(rows, "utf-8")
    return pairs


def scores(run, base, *options):
    return json.loads(run("eval", "test.tsv", "-b", base, "--format", "json", *options).out)[
        "scores"
    ]


def test_the_scores_are_sacrebleus_for_what_translate_prints(run, tiny, pairs):
    outputs = run("translate", "-b", tiny, *(pair.japanese for pair in pairs)).out.splitlines()
    metrics = {"BLEU": corpus_bleu, "chrF": corpus_chrf, "TER": corpus_ter}

    found = scores(run, tiny)

    for name, metric in metrics.items():
        expected = metric(outputs, [[pair.english for pair in pairs]]).score
        assert found[name]["score"] == pytest.approx(expected)
        assert "version:" in found[name]["signature"]


def test_a_far_better_system_is_significantly_better(run, tiny, pairs, tmp_path):
    (tmp_path / "other.txt").write_text("".join(f"{pair.english}\n" for pair in pairs), "utf-8")

    bleu = scores(run, tiny, "--against", "other.txt")["BLEU"]

    assert bleu["score"] < bleu["other"] == pytest.approx(100)
    assert bleu["p_value"] < 0.01


def test_two_settings_are_compared_in_a_table(run, tiny, starter, pairs):
    lines = run("eval", "test.tsv", "-b", tiny, "--against-base", starter).out.splitlines()

    lines, checks = lines[:5], lines[6:]
    assert any(line.startswith("has a finite verb") for line in checks)
    assert [line.split()[0] for line in lines] == [str(len(pairs)), "metric", "BLEU", "chrF", "TER"]
    assert lines[2].split()[3] == "100.00"


def test_the_glossary_is_read_in_the_encoding_that_was_named(run, tiny, tmp_path):
    (tmp_path / "test.tsv").write_text("猫\tMoggy\n", "cp932")
    options = "--glossary", "test.tsv", "--encoding", "cp932"

    assert scores(run, tiny, *options)["chrF"]["score"] > 50


def test_the_systems_signature_changes_with_its_settings_and_its_pairs(run, tiny, pairs):
    def system(*options):
        return json.loads(run("eval", "test.tsv", "-b", tiny, "--format", "json", *options).out)[
            "system"
        ]

    first = system()
    assert "|pairs:20|" in first
    assert system("--caps", "off") == first.replace("caps:general", "caps:off")
    run("add", "鳥が飛ぶ。", "Birds fly.", "-b", tiny)
    assert system() != first
