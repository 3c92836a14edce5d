"""Change one fact in a stored sentence of a real memory, and the translation follows.

The changes and the patterns that judge them share nothing with the tables of meaning.
"""

import random
import re

import pytest

import ebmt
from corpora.memory import read_pairs, write_pairs

NOT = r"\b(not|no|never|cannot|without|unable|none|nothing|neither|fail\w*|un\w+(ed|able))\b|n't"
MUST = r"\b(must|ha(ve|s) to|needs?|require[sd]?|necessary)\b"
END = "(?=[。:]*$)"
# What the Japanese has, what takes its place, and what the English must then have and lack.
CHANGES = {
    "negated": (f"(?<=し|れ|き)ます{END}", "ません", NOT, None),
    "affirmed": (f"(?<=し|れ|き)ません{END}", "ます", None, NOT),
    "obliged": (f"(?<=[一-鿿]{{2}})します{END}", "する必要があります", MUST, NOT),
    "excused": (f"必要があります{END}", "必要はありません", NOT, r"\bmust\b"),
    "forbidden": (f"してください{END}", "しないでください", NOT, None),
    "restricted": ("(?<=[ァ-ー]{2})を(?=[一-鿿]{2}し)", "だけを", r"\b(only|just)\b", None),
    "renumbered": (r"(?<![\w.%$-])[2-9](?= ?[つ個行回])", "37", "37|thirty-seven", None),
}


@pytest.mark.parametrize("memory", ["office", "postgres"])
def test_the_translation_follows_one_changed_fact(shared, tmp_path, monkeypatch, memory):
    monkeypatch.setattr("ebmt.building.assembly.folds_of", lambda entries: [])  # For speed.
    pairs = list(read_pairs([shared / "corpora" / memory / "small.tsv"]))[:700]
    write_pairs(pairs, tmp_path / "memory.tsv")
    simple = [p for p in pairs if "。" not in p.japanese[:-1] and len(p.japanese) < 60]
    random.Random(0).shuffle(simple)
    cases = [
        (re.sub(old, new, pair.japanese, count=1), wanted, unwanted)
        for name, (old, new, wanted, unwanted) in CHANGES.items()
        for pair in [
            each
            for each in simple
            if re.search(old, each.japanese)
            if len(re.findall(NOT, each.english, re.IGNORECASE)) == (name == "affirmed")
            if not re.search("[不無非未]|ない|失敗|禁止", each.japanese)
        ][:25]
    ]
    base = ebmt.build(tmp_path / "memory.tsv", tmp_path / "memory.ebmt", jobs=1).path

    with ebmt.Translator(base) as translator:
        found = translator.translate_all(text for text, _, _ in cases)

    wrong = [
        (text, result.text)
        for (text, wanted, unwanted), result in zip(cases, found, strict=True)
        if (wanted and not re.search(wanted, result.text, re.IGNORECASE))
        or (unwanted and re.search(unwanted, result.text, re.IGNORECASE))
    ]
    assert len(cases) > 50
    assert wrong == []
