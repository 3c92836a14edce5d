"""`ebmt mcp` in a process of its own, called by the SDK's client."""

import os
import shutil
import sys

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from ebmt.server.mcp_tools import create_server
from ebmt.server.service import Service

JAPANESE, ENGLISH = "冷却ファンを点検する。", "Inspect the cooling fan."


@pytest.fixture(scope="module")
def portal():
    with start_blocking_portal() as portal:
        yield portal


@pytest.fixture(scope="module")
def client(portal, starter, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mcp")
    (glossary := folder / "terms.tsv").write_text("冷却ファン\tcooling fan\n", "utf-8")
    options = "--base", shutil.copy(starter, folder), "--glossary", glossary, "--allow-writes"
    arguments = ["-m", "ebmt", "mcp", *map(str, options)]
    process = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    with portal.wrap_async_context_manager(Client(process)) as client:
        yield client


@pytest.fixture(scope="module")
def call(portal, client):
    """Calls a tool, on a base to which the client has added one pair."""

    def call(tool, **arguments):
        result = portal.call(client.call_tool, tool, arguments)
        return result.content[0].text if result.is_error else result.structured_content

    assert call("add", japanese=JAPANESE, english=ENGLISH) == {"added": True}
    return call


def test_an_added_pair_translates_in_both_directions(call):
    assert call("translate", text=JAPANESE)["text"] == ENGLISH
    assert call("translate", text=ENGLISH)["text"] == JAPANESE
    draft, left = (
        call("translate", text=text) for text in ("冷却ファンを交換する。", "Oil the fan.")
    )
    assert ("fan" in draft["text"], draft["exact"]) == (True, False)
    assert (left["text"], left["left"]) == ("", True)


def test_search_gives_matches_and_a_phrases_rendering(call):
    assert call("search", text="Inspect the cooling fans.")["matches"] == [
        {"percent": 96, "japanese": JAPANESE, "english": ENGLISH, "from": "added"}
    ]
    assert call("search", text="ファン")["concordance"][0]["english_words"] == ["fan"]


def test_guidance_holds_the_glossarys_terms_and_the_added_pair(call):
    forward = call("guidance", sentence="冷却ファンを点検した。")
    back = call("guidance", sentence="Inspect the cooling fans.")

    assert forward["glossary"] == {"冷却ファン": "cooling fan"}
    assert back["glossary"] == {"cooling fan": "冷却ファン"}
    assert [JAPANESE, ENGLISH] in forward["examples"]
    assert [ENGLISH, JAPANESE] in back["examples"]


def test_verify_checks_either_direction_against_the_glossary(call):
    def kinds(source, translation):
        return [
            f["kind"] for f in call("verify", source=source, translation=translation)["findings"]
        ]

    assert kinds(JAPANESE, ENGLISH) == kinds(ENGLISH, JAPANESE) == []
    assert kinds(JAPANESE, "Do not inspect the cooling fan.") == ["polarity"]
    assert "glossary" in kinds(ENGLISH, "冷却用の送風機を点検する。")


def test_bad_input_is_explained_to_the_assistant(call):
    assert "Give Japanese, then English" in call("add", japanese=ENGLISH, english=JAPANESE)
    assert "'en' or 'ja'" in call("translate", text=JAPANESE, to="de")


def test_there_is_no_add_unless_writes_are_allowed(portal, client):
    def tools(client):
        listed = portal.call(client.list_tools).tools
        return {tool.name: tool.annotations.read_only_hint for tool in listed}

    with portal.wrap_async_context_manager(
        Client(create_server(Service, writable=False))
    ) as reader:
        assert tools(reader) | {"add": False} == tools(client)
        assert all(tools(reader).values())
        assert portal.call(reader.call_tool, "add", {"japanese": "猫", "english": "cat"}).is_error
