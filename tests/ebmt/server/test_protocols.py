import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Barrier
from urllib.parse import quote, quote_plus

import pytest
from deep_translator import LibreTranslator
from deep_translator.exceptions import AuthorizationException
from hypothesis import given, settings
from hypothesis import strategies as st
from libretranslatepy import LibreTranslateAPI

import ebmt
from corpora.starter import starter_pairs

NEW = "私は大阪で新しい本を買った。"
KNOWN = starter_pairs()[0]


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def test_libretranslatepy_translates_detects_and_lists_languages(locked, starter):
    client = LibreTranslateAPI(locked.url, api_key="sesame")

    with ebmt.Translator(starter) as translator:
        assert client.translate(NEW, "ja", "en") == translator.translate(NEW).text
    assert client.detect(NEW) == [{"confidence": 100.0, "language": "ja"}]
    assert [language["code"] for language in client.languages()] == ["ja", "en"]


def test_deep_translator_translates_and_hears_of_a_wrong_key(locked):
    def client(key):
        return LibreTranslator("ja", "en", api_key=key, custom_url=locked.url + "/")

    assert client("sesame").translate_batch([KNOWN.japanese]) == [KNOWN.english]
    with pytest.raises(AuthorizationException):
        client("barley").translate(NEW)


def test_a_reply_has_warnings_only_if_there_are_any(server):
    flipped = "荷物は届きません。"
    server.suggest(flipped, "The parcel arrived.")

    batch = server.translate([KNOWN.japanese, flipped]).json()["warnings"]
    page = server.translate(f"<p>{flipped}</p>", format="html").json()["warnings"]
    apertium = server.http.get("/translate", params={"q": flipped, "langpair": "ja|en"}).json()

    assert [[warning["kind"] for warning in own] for own in batch] == [[], ["polarity"]]
    assert page == batch[1] == apertium["responseData"]["warnings"]
    assert "warnings" not in server.translate(KNOWN.japanese).json()


def test_a_batch_gets_a_list_for_each_field(server):
    reply = server.translate([NEW, "", "OK"], source="auto", alternatives=2).json()

    assert reply["translatedText"][1:] == ["", "OK"]
    assert [len(others) for others in reply["alternatives"]] == [2, 0, 0]
    assert reply["translatedText"][0] not in reply["alternatives"][0]
    assert [each["language"] for each in reply["detectedLanguage"]] == ["ja", "en", "en"]


@pytest.mark.parametrize("way", ["params", "data", "json", "multipart", "unescaped"])
def test_fields_may_come_in_any_form(server, way):
    fields = {"q": KNOWN.japanese, "source": "ja-JP", "target": "en_US", "alternatives": "0"}
    forms = {
        "multipart": {"files": {name: (None, value) for name, value in fields.items()}},
        "unescaped": {"content": "&".join(map("=".join, fields.items()))},  # As curl -d sends it.
    }

    reply = server.http.post("/translate", **forms.get(way, {way: fields}))

    assert reply.json() == {"translatedText": KNOWN.english}


def test_html_keeps_its_markup_and_its_escapes(server):
    page = f'<p class="a">{KNOWN.japanese}</p><p>&lt;i&gt;を押す</p><pre>コード</pre>'

    text = server.translate(page, format="html").json()["translatedText"]

    assert text.startswith(f'<p class="a">{KNOWN.english}</p>')
    assert "&lt;i&gt;" in text
    assert text.endswith("</p><pre>コード</pre>")


def test_an_empty_format_is_text(server):
    as_text = server.translate(f"<pre>{NEW}", format="text").json()

    assert server.translate(f"<pre>{NEW}", format="").json() == as_text


def test_weblates_trial_call_is_echoed_and_its_placeholders_survive(server):
    assert server.translate(["test"], source="en", target="de").json()["translatedText"] == ["test"]
    text = server.translate("[X0X]を[X12X]に保存した。").json()["translatedText"]
    assert text.count("[X0X]") == text.count("[X12X]") == 1


@pytest.mark.parametrize(
    ("fields", "word"),
    [
        ({"target": "de"}, "Japanese to English"),
        ({"source": "zh"}, "Japanese to English"),
        ({"target": None}, "target"),
        ({"q": [NEW, 1]}, "q"),
        ({"format": "pdf"}, "format"),
        ({"alternatives": 10**6}, "alternatives"),
    ],
)
def test_a_bad_field_is_named(server, fields, word):
    reply = server.translate(**{"q": NEW} | fields)

    assert reply.status_code == 400
    assert word in reply.json()["error"]


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b'{"q": "\\ud800"}', b'{"q": "\x93"}', b'{"q":' + b"[" * 100_000]
)
@pytest.mark.parametrize("kind", ["application/json", "multipart/form-data; boundary=x", ""])
def test_a_broken_body_is_a_400(server, body, kind):
    reply = server.http.post("/translate", content=body, headers={"Content-Type": kind})

    assert (reply.status_code, [*reply.json()]) == (400, ["error"])


def test_omegat_gets_its_tags_back(locked):
    q = quote_plus("<a0>新しい本</a0>を買った。")
    with closing(HTTPConnection(locked.url.removeprefix("http://"))) as connection:
        # OmegaT does not escape the bar.
        connection.request("GET", f"/translate?q={q}&markUnknown=no&langpair=ja|en_US&key=sesame")
        reply = json.load(connection.getresponse())

    assert reply["responseStatus"] == 200
    text = reply["responseData"]["translatedText"]
    assert text.index("<a0>") < text.index("book") < text.index("</a0>")


@pytest.mark.parametrize(("fields", "status"), [({"key": "sesame"}, 400), ({"key": "no"}, 403)])
def test_omegat_gets_errors_in_apertiums_form(locked, fields, status):
    reply = locked.http.get("/translate", params={"q": NEW, "langpair": "ja|de"} | fields).json()

    assert reply["responseStatus"] == status
    assert reply["responseDetails"]


def test_a_suggestion_is_used_at_once_by_translation_and_by_the_look_up(server):
    japanese, english = "入力/出力の\n設定を開きます。", "Opens the I/O settings."
    near = quote(japanese.replace("開き", "開け"), safe="")

    assert server.suggest(japanese, english).json() == {"success": True}

    assert server.translate(japanese).json() == {"translatedText": english}
    assert server.http.get(f"/tmserver/ja_jp/en/unit/{near}").json() == [
        {"source": japanese, "target": english, "context": "added", "quality": 93}
    ]
    assert server.http.get(f"/tmserver/ja/de/unit/{near}").json() == []


def test_a_suggestion_that_is_no_pair_is_refused(server):
    assert server.suggest(NEW, " ").status_code == 400
    assert server.suggest(NEW, "Ich kaufte ein Buch.", target="de").status_code == 400


def test_english_is_matched_into_japanese_by_every_protocol(server):
    english, japanese = "Bleed the coolant line.", "冷却液の配管の空気を抜く。"
    back = {"source": "en-GB", "target": "ja"}

    assert server.suggest(english, japanese, **back).json() == {"success": True}

    assert server.translate(japanese).json()["translatedText"] == english
    assert server.translate(english, **back).json()["translatedText"] == japanese
    page = server.translate(f"<p>{english}</p>", source="auto", target="ja", format="html").json()
    assert page["translatedText"] == f"<p>{japanese}</p>"
    omegat = server.http.get("/translate", params={"q": english, "langpair": "eng|jpn"}).json()
    assert omegat["responseData"]["translatedText"] == japanese
    assert server.http.get("/tmserver/en/ja_JP/unit/Bleed the coolant lines.").json() == [
        {"source": english, "target": japanese, "context": "added", "quality": 95}
    ]
    assert server.http.get("/languages").json()[1]["targets"] == ["ja"]


@pytest.mark.parametrize("kind", ["text", "html"])
def test_english_with_no_match_never_comes_back_as_its_translation(server, kind):
    reply = server.translate("Purge the manifold.", source="en", target="ja", format=kind).json()

    assert reply["translatedText"] == ""
    assert [warning["kind"] for warning in reply["warnings"]] == ["left"]


def test_the_look_up_never_offers_starter_pairs(server):
    assert server.http.get(f"/tmserver/ja/en/unit/{KNOWN.japanese}").json() == []


def test_32_clients_get_their_own_answers_and_lose_no_pair(server):
    subjects = "私", "彼女", "先生", "子供たち"
    texts = [f"{subjects[n % 4]}は{100 + n}円を払った。それから帰った。" for n in range(32)]

    def client(number):
        own = f"部品ZX{number}を点検せよ。", f"Inspect part ZX{number}."
        first = server.translate(texts[number]).json()["translatedText"]
        together.wait()  # Added pairs may change other translations, so they come afterwards.
        server.suggest(*own).raise_for_status()
        again = server.translate(own[0]).json()["translatedText"]
        best = server.http.get(f"/tmserver/ja/en/unit/{own[0]}").json()[0]["target"]
        return first, again == best == own[1]

    alone = [server.translate(text).json()["translatedText"] for text in texts]
    together = Barrier(32, timeout=120)
    with ThreadPoolExecutor(32) as pool:
        assert list(pool.map(client, range(32))) == [(text, True) for text in alone]
    assert len(set(alone)) == 32


@settings(max_examples=40)
@given(st.lists(st.sampled_from(["本を", "読む。", "<a>", "</a>", "*", "\n", "𠮷"]) | st.text()))
def test_the_phrases_of_any_text_add_up_to_its_translation(server, parts):
    reply = server.http.post("/explain", json={"q": "".join(parts)}).json()

    assert "".join(text for text, _ in reply["english"]) == reply["text"]
    numbers = {number for _, number in reply["english"] + reply["japanese"]} - {None}
    assert numbers <= set(range(len(reply["evidence"])))
