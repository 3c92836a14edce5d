import re

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def test_pointing_at_a_phrase_shows_its_source_and_its_example(page, server):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(server.url)

    page.get_by_label("Japanese").fill("𠮷田さんは大阪で会議に出席した。")
    page.locator("#english span", has_text=re.compile("meeting|conference")).hover()

    expect(page.locator("#japanese .on", has_text="会議")).to_be_visible()
    expect(page.locator("#example-ja")).to_contain_text("会議")
    expect(page.locator("#origin")).to_contain_text("starter corpus")
    expect(page.locator("#confidence")).to_have_text(re.compile(r"Confidence \d+%"))
    expect(page.locator("#alternatives li")).to_have_count(4)
    assert all(url.startswith(server.url) for url in requests)


def test_the_keyboard_reaches_the_phrases(page, server):
    page.goto(server.url)
    page.get_by_label("Japanese").fill("私は新しい本を読んだ。")
    expect(page.locator("#hint")).to_be_visible()

    page.keyboard.press("Tab")

    expect(page.locator("#english .on").first).to_be_focused()
    expect(page.locator("#evidence")).to_be_visible()


def test_a_correction_is_learned_and_markup_in_it_stays_text(page, server):
    japanese = "<script>alert(1)</script>を<img src=x onerror=alert(2)>に貼る。"
    english = "Paste <script>alert(1)</script> into <img src=x onerror=alert(2)> =1+1."
    page.goto(server.url)
    page.get_by_label("Japanese").fill(japanese)

    page.get_by_label("Your correction").fill(english)
    page.get_by_role("button", name="Learn this").click()

    expect(page.locator("#learned")).to_have_text("Learned.")
    expect(page.locator("#confidence")).to_have_text("Exact match")
    page.locator("#english span").hover()
    expect(page.locator("#english")).to_have_text(english)
    expect(page.locator("#example-ja")).to_have_text(japanese)
    expect(page.locator("main script, main img")).to_have_count(0)


def test_an_exact_match_shows_its_warnings_and_a_copy_shows_no_confidence(page, server):
    server.suggest("傘は届きません。", "The umbrella arrived.")
    page.goto(server.url)

    page.get_by_label("Japanese").fill("傘は届きません。")

    expect(page.locator("#confidence")).to_have_text("Exact match, with warnings")
    expect(page.locator("#warnings li", has_text="polarity")).to_contain_text("ません")

    page.get_by_label("Japanese").fill("안녕하세요")

    expect(page.locator("#confidence")).to_have_text("Copied, not translated")
    expect(page.locator("#meter")).to_be_hidden()


def test_a_refusal_is_shown(page, server):
    page.goto(server.url)

    page.get_by_label("Japanese").fill("あ" * 50_001)

    expect(page.get_by_role("alert")).to_contain_text("Send it in parts")


def test_the_browser_asks_for_the_key_and_a_read_only_page_says_so(browser, locked):
    with browser.new_context(http_credentials={"username": "", "password": "sesame"}) as context:
        page = context.new_page()
        page.goto(locked.url)

        page.get_by_label("Japanese").fill("本を読んだ。")

        expect(page.locator("#english")).to_contain_text("book")
        expect(page.get_by_text("--allow-writes")).to_be_visible()
        expect(page.get_by_role("button", name="Learn this")).to_be_hidden()
