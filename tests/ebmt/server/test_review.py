import shutil

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from alignment.phrases import phrase_links
from cap.marks import mark_of
from ebmt.server.review import router
from ebmt.workbench.corrections.review import Review
from ebmt.workbench.reports.cap_list import list_caps

PETS = "ポチがタマを見た。"
HOSTILE = "He typed <img src=x onerror=alert(1) & more."
SLOW = 60_000  # Milliseconds. The first scores wait for the aligner to load.


@pytest.fixture(scope="module")
def review(starter, tmp_path_factory):
    with Review(shutil.copy(starter, tmp_path_factory.mktemp("review"))) as opened:
        opened.add(PETS, "Rex saw Whiskers.")
        opened.add("犬が川で泳いだ。", HOSTILE)
        yield opened


@pytest.fixture(scope="module")
def server(serving, review):
    with serving("--base", review.base.path, "--allow-writes") as running:
        while running.http.post("/review/ranking").json()["done"] < 1:
            pass
        yield running


@pytest.fixture
def desk(page, server):
    page.goto(f"{server.url}/review")
    expect(page.locator("#picture svg")).to_be_visible(timeout=SLOW)
    return page


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_doubtful_pairs_come_first_and_their_text_stays_text(desk, server):
    scores = [row["score"] for row in server.http.get("/review/pairs").json()["rows"]]
    assert scores == sorted(scores) and scores[0] < 0.2

    desk.locator("#pairs li", has_text="川で泳いだ").click()

    expect(desk.locator("#english")).to_have_text(HOSTILE)
    expect(desk.locator("#picture")).to_contain_text("<")
    assert desk.locator("img").count() == 0


def test_links_and_marks_are_corrected_by_keyboard_alone(desk, review):
    review.correct(review.find(PETS)[0].id, {0: [0], 1: [2], 2: [1]})
    press(desk, "/")
    desk.keyboard.insert_text("ポチが")
    expect(desk.locator("#japanese")).to_have_text(PETS)

    press(desk, "Tab e")
    expect(desk.locator("[data-ja='0']")).to_be_focused()
    press(desk, "ArrowRight Enter ArrowDown ArrowDown Enter ArrowLeft ArrowDown ArrowDown u")

    expect(desk.locator("[data-ja='2']")).to_contain_text("unsaid")
    expect(desk.locator("[data-ja='2']")).to_be_focused()
    trees = review.find(PETS)[0].trees
    assert phrase_links(trees) == [[2], [2], []]
    assert mark_of(trees.japanese.phrases[2]) == "unsaid"

    desk.locator("#withdraw").press("Enter")
    expect(desk.locator("#withdraw")).to_be_hidden()
    expect(desk.locator("#picture")).not_to_contain_text("unsaid")


def test_a_cap_is_reclassified_and_its_like_are_rejected_together(desk, review):
    desk.locator("#show-caps").press("Enter")
    expect(desk.locator("#caps li").first).to_be_visible()
    desk.fill("#search", "ケニアで開かれた会議")

    desk.locator("#verdicts [value=PC]").press("Enter")
    expect(desk.locator("#pattern")).to_have_text("ケニアで開かれた会議 → conference in Kenya")

    desk.fill("#search", "開く")
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.locator("#reject-all").press("Enter")
    expect(desk.locator("#caps .badge").last).to_have_text("reject")
    assert list_caps(review.base.path, verb="開く") == []


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("pairs/nonsense", {}),
        ("pairs/{id}", {"links": {"9": [0]}}),
        ("pairs/{id}", {"marks": {"0": "noun"}}),
        ("caps", {"caps": ["nonsense"], "verdict": "P"}),
    ],
)
def test_a_bad_correction_is_refused_with_a_reason(server, review, path, body):
    reply = server.http.post("/review/" + path.format(id=review.find(PETS)[0].id), json=body)

    assert (reply.status_code, bool(reply.json()["error"])) == (400, True)


def test_a_read_only_server_shows_pairs_and_changes_nothing(starter_copy):
    before, app = starter_copy.read_bytes(), FastAPI()
    app.include_router(router(lambda: starter_copy, writable=False))
    http = TestClient(app)
    pair = http.get("/review/sentences/1").json()["id"]

    paths = f"pairs/{pair}", f"pairs/{pair}/withdraw", "caps"
    replies = [http.post(f"/review/{path}", json={"caps": []}) for path in paths]

    assert [reply.status_code for reply in replies] == [403] * 3
    assert "--allow-writes" in http.get("/review").text
    assert starter_copy.read_bytes() == before
