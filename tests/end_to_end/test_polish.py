"""`--polish` with the real model, which is fetched from Hugging Face."""

import json
import re
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

import ebmt
from corpora.pair import Pair
from ebmt.building.tuning import dev_set
from ebmt.generator.features.weights import weight_vector
from ebmt.models.english.model import PrefixTree, fetched_model
from ebmt.polishing.features import DEFAULTS
from ebmt.runtime.progress import silent
from ebmt.server.app import create_app
from ebmt.server.guards import Access
from ebmt.server.service import Service
from storage.base import Base

PAIRS = {
    "羊は草を食べる。": "Sheep eat grass.",
    "トムは仰向けに寝ている。": "Tom is lying on his back.",
    "セルの内容と数式は表示されません。": "The cell's contents and formula are not shown.",
    "マウスで枠のサイズを変更します。": "Resize the frame with the mouse.",
    "このオブジェクトにはその属性がありません。": "This object does not have that attribute.",
    "画像をファイルに保存することはできません。": "You cannot save an image to a file.",
    "祖父は庭の池で鯉を育てるのが生きがいだ。": "Grandpa lives for the carp in his pond.",
    "嵐の翌朝、浜には流木が積もっていた。": "After the storm, driftwood lay piled on the beach.",
    "灯台守は霧の中に船の影を認めた。": "The lighthouse keeper made out a ship in the fog.",
}


@pytest.fixture(scope="module", autouse=True)
def _english(tmp_path_factory, starter):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EBMT_DATA", str(tmp_path_factory.mktemp("english")))
        ebmt.get_english()
        yield


@pytest.fixture(scope="module")
def polished(starter):
    with ebmt.Translator(starter, polish=True) as translator:
        return translator.translate_all(PAIRS, alternatives=2)


def log_probability(text):
    tree = PrefixTree(fetched_model(), [])
    return tree.log_probability(tree.extend(tree.root, tree.model.tokens(text + "\n")), tree.root)


def test_the_quantised_model_knows_english():
    good = "The grammar for function annotations is described in an existing document."
    assert log_probability(good) > log_probability(good.replace(" is ", " are ")) + 1
    assert log_probability(good) > log_probability(good.replace("document", "documents")) + 1


def test_with_no_reward_for_length_it_gives_likelier_english(starter, monkeypatch):
    weights = DEFAULTS["weights"] | {"english": 5, "words": 0, "tokens": 0, "letters": 0}
    monkeypatch.setitem(DEFAULTS, "weights", weights)

    def likelihood(polish):
        with ebmt.Translator(starter, polish=polish) as translator:
            return sum(log_probability(each.text) for each in translator.translate_all(PAIRS))

    assert likelihood(True) > likelihood(False)


def test_it_adds_no_warning_and_keeps_alternatives(polished, starter_translator):
    pairs = zip(starter_translator.translate_all(PAIRS), polished, strict=True)
    for old, new in pairs:
        assert len(new.warnings) <= len(old.warnings)
        assert len({new.text, *new.alternatives}) == 3
        assert 0 < new.confidence < 1


def test_every_word_still_belongs_to_a_piece(polished):
    for found in polished:
        derivation = found.sentences[0].derivation
        owned = [word for piece in derivation.pieces for word in piece.english if word >= 0]
        assert sorted(owned) == list(range(len(derivation.texts)))


def test_terms_tags_codes_and_negation_hold(run, starter, tmp_path):
    (tmp_path / "terms.tsv").write_text("フォルダー\tzorb bin\n", "utf-8")
    source = "<b>フォルダー</b>に%sを3個保存できません。"
    options = "--base", starter, "--glossary", "terms.tsv", "--format", "jsonl", "--explain"

    row = json.loads(run("translate", source, "--polish", *options).out)

    assert re.search("<b>(the )?zorb bins?</b>", row["text"])
    assert "%s" in row["text"]
    assert re.search("not|n't|[Uu]nable", row["text"])
    assert row["warnings"] == []


def test_a_form_that_shows_a_fact_is_not_changed(starter):
    with ebmt.Translator(starter, polish=True) as translator:
        text = translator.translate("ファイルをダウンロード中です。").text
    assert re.search("[Dd]ownloading|being downloaded", text)


def test_a_document_keeps_its_lines_and_a_taught_term(starter_copy):
    with ebmt.Memory(starter_copy) as memory:
        memory.add("試験を開始します。", "Starts the quuxing.")
    lines = ["試験が終わりました。", "OK", "試験を開始します。", "ね", "試験は難しい。"]
    with ebmt.Translator(starter_copy, polish=True) as translator:
        found = [each.text for each in translator.translate_all(lines, document=True)]
    assert found[1:3] == ["OK", "Starts the quuxing."]
    assert all("quuxing" in text.lower() for text in found[::2])


def test_the_server_polishes_too(polished, starter):
    app = create_app(Service(starter, polish=True), Access(None, ("testserver",), ()))
    asked = {"q": polished[2].source, "source": "ja", "target": "en"}
    assert (
        TestClient(app).post("/translate", json=asked).json()["translatedText"] == polished[2].text
    )


def test_tuning_a_base_tunes_polishing_and_eval_names_the_model(
    run, starter_copy, monkeypatch, tmp_path
):
    monkeypatch.setattr(dev_set, "FEWEST", 4)
    with closing(Base(starter_copy)) as base:
        sentences = dev_set.dev_sentences(base, [Pair(*pair) for pair in PAIRS.items()][:4])
        dev_set.tune_base(base, sentences, weight_vector(None), jobs=2, progress=silent)
        with base.reading() as reader:
            tuned = reader.setting("polish")
    assert tuned["weights"].keys() == DEFAULTS["weights"].keys()
    assert tuned["weights"] != DEFAULTS["weights"]

    (tmp_path / "test.tsv").write_text("猫は水を飲む。\tCats drink water.\n", "utf-8")
    said = run("eval", "test.tsv", "--base", starter_copy, "--polish").out
    assert f"polish:{tuned['model']}" in said
