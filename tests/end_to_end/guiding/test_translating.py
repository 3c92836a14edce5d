"""A model's replies on their way through the checks, by the library and by the commands."""

import json

import pytest
from fastapi.testclient import TestClient

import ebmt
from ebmt.server.app import create_app
from ebmt.server.guards import Access
from ebmt.server.service import Service

TEXT, GOOD = "彼は昨日3冊の本を買わなかった。", "He did not buy three books yesterday."
ENGLISH, JAPANESE = "The teacher did not close the red door.", "先生は赤いドアを閉めなかった。"


@pytest.fixture
def guided(starter, chat):
    with ebmt.Translator(starter, model=chat.model(), glossary={"辞書": "lexicon"}) as translator:
        yield translator


@pytest.fixture(scope="module")
def exact(starter, stored):
    return next((j, e) for j, e in stored(starter).items() if j.count("。") == 1 and len(j) > 12)


def kinds(translation):
    return [kind for kind, _ in translation.warnings]


def test_a_sound_reply_is_used_and_an_exact_match_is_not_sent(guided, chat, exact):
    chat.script[TEXT] = [GOOD]

    new, old, copied = guided.translate_all([TEXT, exact[0], "42"])

    assert (new.text, new.made_by, new.warnings) == (GOOD, "model", [])
    assert (old.text, old.made_by, copied.made_by) == (exact[1], "memory", "")
    assert 0.5 <= new.confidence < 1 and "made by model" in new.note
    assert [each["text"] for each in chat.asked] == [TEXT]
    assert guided.translate(TEXT + exact[0]).made_by == "memory+model"
    assert not guided.translate(TEXT).exact  # Nothing was learned.


def test_a_faulty_reply_is_asked_for_again_with_its_faults(guided, chat):
    chat.script[TEXT] = ["He bought three books yesterday.", GOOD]

    assert guided.translate(TEXT).text == GOOD

    assert chat.asked[1]["rejected"] == "He bought three books yesterday."
    assert chat.asked[1]["faults"][0].startswith("polarity: ")


def test_a_grave_fault_that_stays_gives_the_engines_translation(guided, chat, starter_translator):
    faulty = {
        "彼は本を買わなかった。": ("He bought a book.", "negation"),
        "彼は3冊の本を買った。": ("He bought five books.", "five"),
        "彼は本を買わなければならない。": ("He buys a book.", "must"),
        "{name}は本を買った。": ("He bought a book.", "{name}"),
        "彼は<b>本</b>を買った。": ("He bought a book.", "<b>"),
        "彼女は本を売った。": ("彼女は本を売った。", "not in English"),
        "彼女は古い車を売った。": ("Она продала старую машину.", "neither language"),
        "彼女は花を売った。": ("She sold flowers.\n\nNote: or a flower.", "more lines"),
        "彼女は魚を売った。": ("Here is your translation, " * 9, "far longer"),
        "彼女は市場で肉を売った。": ("The weather forecast looks wonderful.", "unrelated"),
        "彼女は米を売った。": ("She sold rice.\ud83d", "neither language"),
        "彼女は卵を売った。": ("She sold eggs.\x1b[2J", "neither language"),
    }
    chat.script = {text: [reply] for text, (reply, _) in faulty.items()}

    found = guided.translate_all(faulty)

    assert [each.text for each in found] == [
        e.text for e in starter_translator.translate_all(faulty)
    ]
    for each, (_, reason) in zip(found, faulty.values(), strict=True):
        assert each.made_by == "engine" and kinds(each)[0] == "model"
        assert reason in each.warnings[0].message
    assert len(chat.calls) == 2 * len(faulty)


def test_the_glossary_is_shown_and_enforced(guided, chat):
    chat.script["彼は辞書を買った。"] = ["He bought a dictionary."]

    found = guided.translate("彼は辞書を買った。")

    assert chat.asked[0]["glossary"] == {"辞書": "lexicon"}
    assert "dictionary" not in json.dumps(chat.asked[0])
    assert found.made_by == "engine" and "lexicon" in found.text


def test_a_lesser_doubt_stays_as_a_warning_and_a_worse_second_try_is_dropped(guided, chat):
    chat.script["彼は本だけを買った。"] = ["He bought a book.", "He did not buy a book."]

    found = guided.translate("彼は本だけを買った。")

    assert (found.text, found.made_by, kinds(found)) == ("He bought a book.", "model", ["focus"])
    assert found.confidence < 0.5


def test_a_reply_that_repeats_a_close_match_gets_a_warning(tiny, chat):
    with ebmt.Memory(tiny) as memory:
        memory.add("ユーザーのLDAP認証に失敗しました。", "LDAP authentication failed for the user.")
    chat.script["ユーザーの認証に失敗しました。"] = ["LDAP authentication failed for this user."]
    chat.script["管理者の認証に失敗しました。"] = ["LDAP authentication failed for the admin."]

    with ebmt.Translator(tiny, model=chat.model()) as translator:
        repeated, followed = translator.translate_all(chat.script)

    assert "repeats the translation of" in repeated.note
    assert 'not the text, has "LDAP"' in followed.note


def test_a_long_code_is_not_sent_and_is_put_back(guided, chat):
    link = '<a href="https://example.com/a?b=1">'
    chat.script["<g1>本</g1>を{name}に送った。"] = ["I sent <g1>the book</g1> to {name}."]

    found = guided.translate(f"{link}本</a>を{{name}}に送った。")

    assert (found.text, found.made_by) == (f"I sent {link}the book</a> to {{name}}.", "model")
    assert chat.asked[0]["codes"] == ["<g1>", "</g1>", "{name}"]


def test_only_a_document_gives_context(guided, chat):
    chat.script = {TEXT: [GOOD], "彼は本を売った。": ["He sold the books."]}

    guided.translate_all(chat.script)
    assert not any("context" in each for each in chat.asked)
    guided.translate_all(chat.script, document=True)
    assert chat.asked[-1]["context"] == [TEXT]


def test_the_phrases_show_what_the_memory_bears_out(guided, chat):
    chat.script["会議で麒麟を見た。"] = ["I saw a giraffe at the meeting."]

    found = guided.translate("会議で麒麟を見た。")

    own, *_ = (p for p in found.as_dict()["phrases"] if "giraffe" in p["target"])
    kept, *_ = (p for p in found.as_dict()["phrases"] if "meeting" in p["target"])
    assert own == {"source": "麒麟", "target": "giraffe", "example": None}
    assert "会議" in kept["example"]["source"] and "meeting" in kept["example"]["target"].lower()
    assert "麒麟 → giraffe  (the model's own)" in guided.explain(found)


def test_into_japanese_a_faulty_sentence_is_left(guided, chat):
    faulty = "The doctor did not open the blue window."
    chat.script = {ENGLISH: [JAPANESE], faulty: ["医者は青い窓を開けた。"]}

    good, left = guided.into("ja").translate_all(chat.script)

    assert (good.text, good.made_by, good.warnings) == (JAPANESE, "model", [])
    assert any(each.example and "ドア" in each.target for each in good.sentences[0].phrases)
    assert (left.text, left.left, left.made_by, kinds(left)) == ("", True, "", ["model", "left"])
    assert "English into Japanese" in chat.calls[0][2]["messages"][0]["content"]


def test_the_command_fills_a_file_as_a_draft(run, starter, chat, tmp_path):
    chat.script[TEXT] = [GOOD]
    (tmp_path / "in.po").write_text(f'msgid "{TEXT}"\nmsgstr ""\n', "utf-8")

    outcome = run("translate", "-b", starter, *chat.options, "-i", "in.po", "-o", "out.po")

    written = (tmp_path / "out.po").read_text("utf-8")
    assert outcome.code == 0
    assert GOOD in written and "#, fuzzy" in written and "made by model" in written


def test_the_command_stops_when_the_server_does_and_writes_nothing(run, starter, chat, tmp_path):
    chat.script[TEXT] = [chat.error(404, "No such model")]

    outcome = run("translate", "-b", starter, *chat.options, TEXT, "-o", "out.txt")

    assert "No such model" in outcome.complaint and not (tmp_path / "out.txt").exists()


@pytest.mark.parametrize("command", [("translate", TEXT), ("eval", "test.tsv"), ("serve",)])
def test_there_is_no_default_host(run, chat, monkeypatch, command):
    monkeypatch.setenv("OPENAI_BASE_URL", chat.url)

    outcome = run(*command, "--model", "mock")

    assert (outcome.code, chat.calls) == (2, []) and "--model-url" in outcome.err


def test_eval_scores_the_model(run, starter, chat, tmp_path):
    chat.script[TEXT] = [GOOD]
    (tmp_path / "test.tsv").write_text(f"{TEXT}\t{GOOD}\n", "utf-8")

    report = json.loads(run("eval", "test.tsv", "-b", starter, *chat.options, "--format=json").out)

    assert round(report["scores"]["BLEU"]["score"]) == 100 and "model:mock" in report["system"]
    assert report["checks"]["made by the model"] == {"percent": 100, "cases": 1}


def test_the_server_asks_the_model_only_for_its_clients(starter, chat):
    chat.script = {TEXT: [GOOD], "本を売った。": [chat.error(404)]}
    app = create_app(Service(starter, model=chat.model()), Access(None, ("testserver",), ()))
    assert chat.calls == []

    good, bad = (
        TestClient(app).post("/translate", json={"q": q, "source": "ja", "target": "en"})
        for q in chat.script
    )

    assert (good.json()["translatedText"], bad.status_code) == (GOOD, 502)
