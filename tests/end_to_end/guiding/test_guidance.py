"""What a prompt holds, and what it keeps out."""

import json

import pytest

import ebmt
from ebmt.guiding.guidance import tokens_in

TEXT = "先生は明日の会議で新しい計画を説明します。"


def shown(guidance):
    return json.dumps(guidance.as_dict(), ensure_ascii=False)


def test_phrases_are_rendered_as_the_memory_has_them_and_pairs_cover_them(starter_translator):
    guidance = starter_translator.guidance(TEXT)

    english = " ".join(each.target for each in guidance.phrases).lower()
    assert all(word in english for word in ("teacher", "meeting", "plan"))
    assert all(
        each.source in TEXT and each.target in each.example.target for each in guidance.phrases
    )
    japanese = [each.source for each in guidance.examples]
    assert sum(word in "".join(japanese) for word in ("先生", "明日", "会議", "計画", "説明")) >= 4


def test_into_japanese_the_sides_change_places(starter_translator):
    guidance = starter_translator.into("ja").guidance("The teacher explains plans at a meeting.")

    assert all(word in "".join(p.target for p in guidance.phrases) for word in ("先生", "計画"))
    assert guidance.examples and all(each.source.isascii() for each in guidance.examples)


@pytest.mark.parametrize("budget", [0, 15, 60, 200])
def test_guidance_keeps_to_its_budget(starter_translator, budget):
    data = starter_translator.guidance(TEXT, context=["雨です。"] * 9, budget=budget).as_dict()

    parts = [part for name, part in data.items() if name != "text"]
    assert budget / 2 <= sum(map(tokens_in, parts)) <= budget + len(parts)


def test_a_cap_that_applies_is_shown_unless_caps_are_off(starter, starter_translator):
    text = "東京で開かれた会議で"

    assert any("開かれた" in each for each in starter_translator.guidance(text).caps)
    with ebmt.Translator(starter, caps="off") as translator:
        assert translator.guidance(text).caps == ()


@pytest.mark.parametrize(
    ("to", "text"), [("en", "雲形定規を買った。"), ("ja", "Buy a French curve.")]
)
def test_a_pair_counts_from_when_it_is_added_until_it_is_replaced_or_removed(tiny, to, text):
    with ebmt.Translator(tiny, to=to) as translator, ebmt.Memory(tiny) as memory:
        assert "使" not in shown(translator.guidance(text))
        memory.add("雲形定規を使う。", "Use a French curve.")
        assert "Use a French curve." in shown(translator.guidance(text))
        memory.add("雲形定規を使う。", "Apply a French curve.")
        assert "Use a French curve." not in shown(translator.guidance(text))
        memory.remove("雲形定規を使う。")
        assert "使" not in shown(translator.guidance(text))


def test_a_background_stays_out_unless_it_is_asked_for(tiny, stored, tmp_path):
    japanese, english = max(stored(tiny).items(), key=lambda pair: len(pair[0]))
    (tmp_path / "own.tsv").write_text("猫が寝た。\tThe cat slept.\n", "utf-8")
    base = ebmt.build(tmp_path / "own.tsv", tmp_path / "own.ebmt", background=tiny, jobs=1).path

    def prompt(**settings):
        with ebmt.Translator(base, model=ebmt.LanguageModel("any", **settings)) as translator:
            [row] = ebmt.prompts(translator, ["また、" + japanese])
        return json.loads(row["body"]["messages"][1]["content"])

    assert prompt().keys() == {"text"}
    assert [japanese, english] in prompt(with_background=True)["examples"]
