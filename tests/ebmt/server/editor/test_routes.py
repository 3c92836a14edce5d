"""The editor's calls, without a browser."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from ebmt.server.messages import MAX_BYTES, MAX_UPLOAD

_names = count()


def confirm(server, source, target, **fields):
    """Confirm a row despite its warnings. The reply also has what undoing it needs."""
    row = {"row": f"test/{next(_names)}", "source": source} | fields
    reply = server.http.post("/editor/confirm", json=row | {"target": target}).json()
    if accepted := [each["message"] for each in reply["warnings"]]:
        asked = row | {"target": target, "accepted": accepted}
        reply = server.http.post("/editor/confirm", json=asked).json()
    return row | reply


def undo(server, row):
    server.http.post("/editor/undo", json=row).raise_for_status()


def english(server, text):
    return server.translate(text).json()["translatedText"]


def send(server, action, name, content, **parts):
    return server.http.post(f"/editor/files/{action}", files={"file": (name, content), **parts})


def test_undoing_gives_back_the_translation_that_a_row_overruled(server, held):
    server.suggest("畑を耕す。", "Plough the field.")
    server.suggest("畑を耕す。", "Till the field.")
    before = held(server), english(server, "広い畑を耕した。")

    for target in ("Plough the field.", "Cultivate the plot."):
        row = confirm(server, "畑を耕す。", target)
        assert english(server, "畑を耕す。") == target
        undo(server, row)
        undo(server, row)

        assert english(server, "畑を耕す。") == "Till the field."
        assert (held(server), english(server, "広い畑を耕した。")) == before


@pytest.mark.parametrize(
    ("source", "target", "to", "is_refused"),
    [
        ("設定を押す。", "LibreOffice Calc Options を押す。", "en", True),
        ("LibreOffice Writer 設定", "LibreOffice Writer 設定", "en", True),
        ("設定を押す。", "Press 設定.", "en", False),
        ("設定を押す。", " ", "en", True),
        ("Press the button.", "Push the big button.", "ja", True),
        ("Visual Studio", "Visual Studio", "ja", False),
    ],
)
def test_a_translation_in_the_sources_language_is_refused(locked, source, target, to, is_refused):
    row = {"row": "", "source": source, "target": target, "to": to}

    reply = locked.http.post("/editor/confirm", json=row, auth=("", "sesame"))

    assert reply.status_code == (400 if is_refused else 200)


def test_a_pair_from_a_file_is_not_stored_again(server, held):
    send(server, "memory", "past.tsv", "苗を植える。\tPlant seedlings.\n".encode())
    before = held(server)

    row = confirm(server, "苗を植える。", "Plant seedlings.")
    assert (row["confirmed"], held(server)) == (True, before)

    undo(server, row)
    assert held(server) == before


def test_sentences_in_another_order_are_not_learned_with_each_others_english(server):
    source = "犬が庭を走った。先生が手紙を書いた。"
    dog, teacher = "The dog ran in the garden.", "The teacher wrote a letter."

    assert "another order" in confirm(server, source, f"{teacher} {dog}")["unlearned"]
    assert english(server, "犬が庭を走った。") != teacher
    assert confirm(server, source, f"{dog} {teacher}")["receipts"]


def test_rows_confirmed_and_undone_at_once_leave_the_memory_as_it_was(server, held):
    before = held(server)

    def work(number):
        source = f"{number % 3}号の倉を建てた。"
        row = confirm(server, source, f"I built {'big ' * number}storehouse {number % 3}.")
        drafts = server.http.post("/editor/drafts", json={"rows": [{"source": source}]}).json()
        lines = server.http.post("/editor/concordance", json={"q": "倉を建て"}).json()
        undo(server, row)
        return drafts[0]["exact"] and bool(lines)

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(work, range(12)))
    assert held(server) == before


def test_one_row_sent_many_times_at_once_is_learned_once(server, held):
    before = held(server)

    with ThreadPoolExecutor(4) as pool:
        texts = [f"The {word} sank." for word in ("boat", "ship", "vessel", "boat")]
        rows = list(pool.map(lambda text: confirm(server, "舟が沈んだ。", text, row="one"), texts))

    assert len(held(server)[0]) == len(before[0]) + 1
    undo(server, rows[0])
    assert held(server) == before


def test_files_of_one_name_that_are_sent_at_once_stay_apart(server):
    def round_trip(number):
        content = json.dumps({"label": f"{number}番"}).encode()
        [row] = send(server, "open", "ui.json", content).json()["rows"]
        segments = json.dumps([{"source": row["source"], "target": f"No. {number}", "rows": ""}])
        return send(server, "fill", "ui.json", content, segments=("s", segments)).json()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(round_trip, range(12))) == [{"label": f"No. {n}"} for n in range(12)]


def test_an_upload_has_a_limit_of_its_own(server):
    line = "はい。".encode()

    assert send(server, "open", "a.txt", line + b"\n" * MAX_BYTES).json()["rows"]
    assert "over 50 MB" in send(server, "open", "a.txt", b"\n" * (MAX_UPLOAD + 1)).json()["error"]


@pytest.mark.parametrize("name", ["../a.docx", "C:\\a.docx", "あ" * 300 + ".docx"])
def test_a_files_name_is_no_path_and_an_error_shows_no_folder(server, name):
    reply = send(server, "open", name, b"no zip")

    assert reply.status_code == 400
    assert "/" not in reply.json()["error"].partition(".docx")[0]


@pytest.mark.parametrize(
    "path", ["drafts", "concordance", "confirm", "undo", "files/open", "files/fill", "files/memory"]
)
def test_each_call_needs_the_key_and_refuses_a_wrong_request(locked, server, path):
    assert locked.http.post(f"/editor/{path}", json={}).status_code == 403
    assert server.http.post(f"/editor/{path}", json={}).status_code == 400


def test_without_writes_nothing_is_added_or_undone(locked, server):
    row = confirm(server, "旗を振る。", "Wave the flag.")
    file = {"file": ("past.tsv", "旗\tflag".encode())}

    for reply in (
        locked.http.post("/editor/undo", json=row, auth=("", "sesame")),
        locked.http.post("/editor/files/memory", files=file, auth=("", "sesame")),
    ):
        assert "--allow-writes" in reply.json()["error"]
