"""The review page in Chromium. The tests share one small base, so each has pairs of its own."""

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from playwright.sync_api import expect

import ebmt
from alignment.phrases import phrase_links
from cap.marks import mark_of
from ebmt.server.review import router
from ebmt.workbench.corrections.review import Review
from ebmt.workbench.reports.cap_list import list_caps

PETS, BOOK, RAIN = "ポチがタマを見た。", "私は本を読んだ。", "雨が庭に降った。"
HOSTILE = "He typed <img src=x onerror=alert(1) & more."
CORPUS = f"""\
これは消される。\tThis will be removed.
パリで開かれた会議\ta conference in Paris
インドで開かれた会議\ta conference in India
首相はカナダで開かれた会議で演説した。\tThe prime minister spoke at a conference in Canada.
ケニアで開かれた会議\ta conference in Kenya
店を開く前に、大阪にある工場を見た。\tBefore opening the shop, I saw a factory in Osaka.
{BOOK}\tI read a book.
{RAIN}\tRain fell on the garden.
{PETS}\tRex saw Whiskers.
犬が川で泳いだ。\t{HOSTILE}
"""
WIDE = "#picture [data-size=wide]"
SLOW = 60_000  # Milliseconds. The first scores wait for the aligner to load.


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    (folder / "corpus.tsv").write_text(CORPUS, "utf-8")
    ebmt.build(folder / "corpus.tsv", folder / "base.ebmt", jobs=1)
    with Review(folder / "base.ebmt") as opened:
        yield opened


@pytest.fixture(scope="module")
def server(serving, review):
    with serving("--base", review.base.path, "--allow-writes") as running:
        yield running


@pytest.fixture
def visit(server, review):
    """Opens the page in a tab, at the address of the pair with this Japanese if one is given."""

    def go(tab, japanese=None):
        address = f"#pair={review.find(japanese)[0].id}" if japanese else ""
        tab.goto(f"{server.url}/review{address}")
        expect(tab.locator(WIDE)).to_be_visible(timeout=SLOW)
        return tab

    return go


@pytest.fixture
def caps_view(page, visit):
    visit(page).click("#show-caps")
    expect(page.locator("#members button").first).to_be_visible()
    return page


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def links(review, japanese):
    return phrase_links(review.find(japanese)[0].trees)


def rejected(review):
    return {cap["child"] for cap in list_caps(review.base.path, rejected=True)}


def test_doubtful_pairs_come_first_and_their_text_stays_text(page, visit, server):
    visit(page).locator("#pairs li", has_text="川で泳いだ").click()

    scores = [row["score"] for row in server.http.get("/review/pairs").json()["rows"]]
    assert scores == sorted(scores)
    expect(page.locator("#english")).to_have_text(HOSTILE)
    expect(page.locator(WIDE)).to_contain_text("<")
    assert page.locator("img").count() == 0


def test_keys_that_outrun_the_server_are_all_obeyed_in_order(page, visit, review):
    review.correct(review.find(PETS)[0].id, {0: [0], 1: [2], 2: [1]})
    visit(page, BOOK)
    held = []
    page.route("**/review/pairs?*", lambda route: held.append(route), times=1)

    press(page, "/")
    page.keyboard.insert_text("ポチが")
    press(
        page, "Enter e ArrowRight Enter ArrowDown ArrowDown Enter ArrowLeft ArrowDown ArrowDown u"
    )
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()

    expect(page.locator(f"{WIDE} .cursor")).to_contain_text("unsaid")
    assert links(review, PETS) == [[2], [2], []]
    assert mark_of(review.find(PETS)[0].trees.japanese.phrases[2]) == "unsaid"

    page.locator("#withdraw").press("Enter")
    expect(page.locator("#withdraw")).to_be_hidden()
    expect(page.locator(WIDE)).not_to_contain_text("unsaid")


def test_pairs_confirmed_in_a_rush_are_found_by_the_filter(page, visit, server, review):
    rows = server.http.get("/review/pairs").json()["rows"]
    press(visit(page), "j c j j c")

    page.select_option("#pair-filter", "corrected")

    expect(page.locator("#pairs li")).to_contain_text([rows[n]["japanese"] for n in (1, 3)])
    expect(page.locator("#pairs li")).to_have_count(2)
    for number in (1, 3):
        review.withdraw(rows[number]["id"])


def test_two_tabs_both_keep_their_edits(page, visit, review):
    review.correct(review.find(BOOK)[0].id, {0: []})
    first, second = visit(page, BOOK), visit(page.context.new_page(), BOOK)

    first.click(f"{WIDE} [data-en='0']")
    expect(first.locator("#status")).to_contain_text("Saved")
    second.click(f"{WIDE} [data-en='1']")

    expect(second.locator("#status")).to_contain_text("changed elsewhere")
    assert links(review, BOOK)[0] == [0, 1]


def test_a_change_waits_for_a_rebuild_after_which_the_page_edits_the_same_pair(page, visit, review):
    review.correct(review.find(RAIN)[0].id, {0: []})
    visit(page, RAIN).click(f"{WIDE} [data-en='0']")
    expect(page.locator("#status")).to_contain_text("until you run ebmt rebuild")
    expect(page.locator("#state")).to_contain_text("waits for a rebuild")
    number = review.find(PETS)[0].sentence

    review.remove("これは消される。")
    ebmt.rebuild(review.base.path, jobs=1)
    page.locator("#pairs li", has_text=PETS).click()

    assert review.find(PETS)[0].sentence != number
    expect(page.locator("#japanese")).to_have_text(PETS)
    expect(page.locator("#waiting")).to_be_hidden()
    press(page, "v")
    expect(page.locator("#waiting")).to_contain_text(": 1.")
    assert mark_of(review.find(PETS)[0].trees.japanese.phrases[0]) == "vp"
    page.reload()
    expect(page.locator("#japanese")).to_have_text(PETS, timeout=SLOW)


def test_a_failed_save_is_in_view_on_a_phone_and_nothing_says_saved(page, visit):
    visit(page, BOOK).set_viewport_size({"width": 360, "height": 640})
    page.click("#confirm")
    expect(page.locator("#status")).to_contain_text("Saved")
    page.route("**/review/pairs/*", lambda route: route.abort(), times=1)

    page.click("#confirm")

    expect(page.locator("#error")).to_contain_text("Not saved")
    expect(page.locator("#error")).to_be_in_viewport(ratio=1)
    expect(page.locator("#status")).to_be_empty()
    page.click("#confirm")
    expect(page.locator("#error")).to_be_hidden()


def test_a_rejected_cap_is_found_and_restored(caps_view, review):
    caps_view.locator("#members button", has_text="ケニア").click()
    caps_view.click("#verdicts [value=reject]")
    expect(caps_view.locator("#status")).to_contain_text("The pattern stays for other words, by 3")
    assert rejected(review) == {"ケニア"}

    caps_view.reload()
    expect(caps_view.locator("#chain")).to_contain_text("conference in Kenya rejected")
    caps_view.select_option("#cap-filter", "rejected")
    expect(caps_view.locator("#patterns-total")).to_have_text("1 pattern, 1 CAP")
    caps_view.click("#verdicts [value=PC]")

    expect(caps_view.locator("#pattern")).to_have_text("ケニアで開かれた会議 → conference in Kenya")
    expect(caps_view.locator("#reason")).to_contain_text("By the counts it is P")
    caps_view.click("#verdicts [value='']")
    expect(caps_view.locator("#reason")).not_to_contain_text("You gave")


def test_a_pattern_is_rejected_whole_and_restored(caps_view, review):
    caps_view.get_by_role("button", name="Reject the whole pattern").click()

    expect(caps_view.locator("#patterns li").first).to_contain_text("rejected")
    assert rejected(review) == {"パリ", "インド", "カナダ", "ケニア"}

    caps_view.get_by_role("button", name="Restore the pattern").click()
    expect(caps_view.locator("#status")).to_contain_text("restored")
    assert rejected(review) == set()


def test_reject_all_spares_a_cap_that_has_the_word_only_in_a_source_pair(caps_view, review):
    caps_view.on("dialog", lambda dialog: dialog.accept())
    caps_view.fill("#search", "開く")
    expect(caps_view.locator("#patterns li").last).to_contain_text("found in a source pair")

    caps_view.get_by_role("button", name="Reject all 4 CAPs").click()

    expect(caps_view.locator("#status")).to_contain_text("4 CAPs are rejected")
    assert [cap["child"] for cap in list_caps(review.base.path)] == ["大阪"]
    caps_view.get_by_role("button", name="Restore all 4 CAPs").click()
    expect(caps_view.locator("#status")).to_contain_text("4 CAPs are restored")
    assert rejected(review) == set()


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("pairs/nonsense", {}),
        ("pairs/{id}", {"link": [9, 0, True]}),
        ("pairs/{id}", {"marks": {"0": "noun"}}),
        ("caps", {"ids": ["nonsense"], "verdict": "P"}),
        ("patterns", {"ids": ["nonsense"], "verdict": "reject"}),
    ],
)
def test_a_bad_correction_is_refused_with_a_reason(server, review, path, body):
    reply = server.http.post("/review/" + path.format(id=review.find(PETS)[0].id), json=body)

    assert (reply.status_code, bool(reply.json()["error"])) == (400, True)


def test_a_read_only_server_shows_pairs_and_changes_nothing(review):
    before, app = review.base.path.read_bytes(), FastAPI()
    app.include_router(router(lambda: review.base.path, writable=False))
    http = TestClient(app)
    pair = http.get(f"/review/pairs/{review.find(PETS)[0].id}").json()["id"]

    paths = f"pairs/{pair}", f"pairs/{pair}/withdraw", "caps", "patterns"
    replies = [http.post(f"/review/{path}", json={"ids": []}) for path in paths]

    assert [reply.status_code for reply in replies] == [403] * 4
    assert "--allow-writes" in http.get("/review").text
    assert review.base.path.read_bytes() == before
