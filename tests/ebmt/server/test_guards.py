import socket
import sys

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

import ebmt
from corpora.errors import DataError
from ebmt.cli import app
from ebmt.server.app import create_app
from ebmt.server.guards import Access
from ebmt.server.listening import Address
from ebmt.server.messages import MAX_BYTES, MAX_CHARACTERS, MAX_TEXTS
from ebmt.server.service import Service


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:5000"}, 200),
        ({"Host": "[::1]:5000"}, 200),
        ({"Host": "MT.example"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "["}, 403),
        ({"Host": "mt.example", "Origin": "https://mt.example"}, 200),
        ({"Origin": "https://cat.example"}, 200),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 200),
    ],
)
def test_only_allowed_hosts_and_origins_are_answered(locked, headers, status):
    assert locked.http.get("/health", headers=headers).status_code == status


def test_only_an_allowed_site_is_told_that_it_may_read_replies(locked):
    def permission(origin):
        asking = {"Access-Control-Request-Method": "POST", "Origin": origin}
        reply = locked.http.options("/translate", headers=asking)
        return reply.headers.get("Access-Control-Allow-Origin")

    assert permission("https://cat.example") == "https://cat.example"
    assert permission("https://other.example") is None


@pytest.mark.parametrize("key", ["", "barley", "ごま"])
@pytest.mark.parametrize(
    "call",
    [
        "GET /",
        "GET /review",
        "GET /translate",
        "GET /tmserver/ja/en/unit/本",
        "GET /tmserver/barley/ja/en/unit/本",
        "POST /translate",
        "POST /detect",
        "POST /explain",
        "POST /suggest",
    ],
)
def test_nothing_of_the_base_is_served_without_the_key(locked, call, key):
    reply = locked.http.request(*call.split(), params={"api_key": key}, auth=("me", key))

    assert reply.status_code == 403
    assert "API key" in reply.json()["error"]


def test_the_key_may_be_in_the_path_or_be_the_password(locked):
    assert locked.http.get("/tmserver/sesame/ja/en/unit/本").status_code == 200
    assert locked.http.get("/", auth=("", "sesame")).status_code == 200


def test_writes_need_the_flag(locked):
    reply = locked.suggest("本", "tome", api_key="sesame")

    assert reply.status_code == 403
    assert "--allow-writes" in reply.json()["error"]


def test_the_log_holds_no_text_and_no_key(locked):
    locked.translate("合併 Zebulon", api_key="sesame").raise_for_status()
    locked.http.get("/tmserver/sesame/ja/en/unit/合併 Zebulon").raise_for_status()
    locked.http.get("/translate", params={"q": "合併 Zebulon", "key": "sesame"})

    log = locked.log.read_text()
    assert not any(secret in log for secret in ("合併", "Zebulon", "sesame"))


def test_a_failure_is_logged_without_its_text(starter, monkeypatch, caplog):
    served = create_app(Service(starter), Access())
    monkeypatch.setattr(ebmt.Translator, "translate", lambda self, text: {}[text])

    reply = TestClient(served, "http://localhost").get("/translate?q=合併&langpair=ja|en")

    assert reply.status_code == 500
    assert "KeyError" in caplog.text
    assert "合併" not in caplog.text


@pytest.mark.parametrize("q", ["あ" * (MAX_CHARACTERS + 1), [""] * (MAX_TEXTS + 1)], ids=type)
def test_too_much_text_is_refused(server, q):
    reply = server.translate(q)

    assert reply.status_code == 400
    assert "in parts" in reply.json()["error"]


@pytest.mark.parametrize("chunked", [False, True])
def test_too_many_bytes_are_refused_whether_declared_or_not(server, chunked):
    body = b" " * (MAX_BYTES + 1)

    reply = server.http.post("/translate", content=iter([body]) if chunked else body)

    assert reply.status_code == 400
    assert "bytes" in reply.json()["error"]


def test_an_address_beyond_loopback_needs_a_key(monkeypatch):
    monkeypatch.delenv("EBMT_API_KEY", raising=False)
    monkeypatch.setattr(Address, "serve", lambda *_: pytest.fail("it went on to listen"))

    result = CliRunner().invoke(app, ["serve", "--host", "0.0.0.0"])

    assert result.exit_code == 2
    assert "EBMT_API_KEY" in result.output


@pytest.mark.parametrize("option", [["--api-key", ""], ["--allow-origin", "*"]])
def test_an_empty_key_or_a_wildcard_origin_is_a_wrong_call(option):
    assert CliRunner().invoke(app, ["serve", *option]).exit_code == 2


def test_without_its_extra_the_server_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)

    with pytest.raises(DataError, match=r"\[server\] extra"):
        CliRunner().invoke(app, ["serve"], catch_exceptions=False)


def test_a_busy_port_is_reported_before_anything_is_loaded(server):
    address = Address("127.0.0.1", server.http.base_url.port)

    with pytest.raises(DataError, match="--port"):
        address.serve(lambda: pytest.fail("it went on to load"), print)


def test_nothing_is_accepted_while_it_loads():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        place = probe.getsockname()

    with pytest.raises(ConnectionRefusedError):
        Address(*place).serve(lambda: socket.create_connection(place), pytest.fail)


@pytest.mark.parametrize("from_outside", [False, True])
def test_a_server_on_the_starter_base_moves_to_the_users_own(
    default_starter, own_base, from_outside
):
    before = default_starter.read_bytes()
    client = TestClient(create_app(Service(writable=True), Access()), "http://localhost")
    fields = {"q": "継ぎ手を締める。", "s": "Tighten the coupling.", "source": "ja", "target": "en"}

    if from_outside:
        with ebmt.Memory() as memory:
            memory.add(fields["q"], fields["s"])
    else:
        client.post("/suggest", json=fields)

    assert client.post("/translate", json=fields).json()["translatedText"] == fields["s"]
    assert client.get(f"/tmserver/ja/en/unit/{fields['q']}").json()[0]["quality"] == 100
    assert own_base.exists()
    assert default_starter.read_bytes() == before
