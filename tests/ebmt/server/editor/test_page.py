"""The editor in Chromium. The server is shared, so each test has sentences of its own."""

import re
from pathlib import Path

import docx
import pytest
from lxml import etree
from msgspec import json
from playwright.sync_api import expect

import ebmt
from ebmt.guiding.client import ChatClient
from ebmt.guiding.protocol import Reply
from ebmt.search import Search
from ebmt.server.editor.drafts import Batch, drafts
from ebmt.server.editor.jobs import Row
from ebmt.server.messages import MAX_UPLOAD


@pytest.fixture
def learned(server, held):
    """Gives the pairs that were learned in this test."""
    before = len(held(server)[0])
    return lambda: [(pair.japanese, pair.english) for pair in held(server)[0][before:]]


def test_confirming_one_of_thirty_sentences_learns_it_alone_and_only_once(tab, learned):
    tab.paste("".join(f"{number}番の窓を閉めた。" for number in range(1, 31)))
    tab.target(2).fill("I shut window 2.")

    tab.press("Control+Enter")
    expect(tab.target(3)).to_be_focused()
    tab.press("Alt+ArrowUp")
    tab.press("Control+Enter")

    expect(tab.page.locator("#count")).to_have_text("1 of 30 rows confirmed")
    assert learned() == [("2番の窓を閉めた。", "I shut window 2.")]


def test_a_confirmation_refreshes_later_drafts_but_no_typed_text_and_can_be_undone(tab, learned):
    tab.paste(
        "赤い風船を買った。", "赤い風船を買った。", "赤い風船を売った。", "赤い風船を買った。"
    )
    draft = tab.target(2).input_value()
    tab.target(4).fill("My own words")

    tab.confirm(1, "I purchased a crimson balloon.")

    expect(tab.target(2)).to_have_value("I purchased a crimson balloon.")
    expect(tab.row(2)).to_contain_text("Exact match")
    expect(tab.row(3)).to_contain_text("88% match")
    expect(tab.row(3).locator("del, ins")).to_have_text(["買", "売"])

    tab.target(2).select_text()
    tab.page.get_by_role("button", name="Undo row 1").click()

    expect(tab.target(2)).to_have_value(draft)
    expect(tab.target(2)).to_have_js_property("selectionStart", 0)
    expect(tab.target(1)).to_have_value("I purchased a crimson balloon.")
    expect(tab.target(4)).to_have_value("My own words")
    assert learned() == []


def test_a_pair_stays_until_the_last_of_its_repetitions_is_undone(tab, learned):
    tab.paste("鐘が鳴った。", "鐘が鳴った。")
    tab.confirm(1, "The bell rang.")
    tab.confirm(2, "The bell rang.")

    tab.undo(1)
    assert learned() == [("鐘が鳴った。", "The bell rang.")]

    tab.undo(2)
    assert learned() == []


def test_japanese_is_refused_and_a_warning_stops_a_confirmation_once(tab, learned):
    tab.paste("傘は届きません。")
    tab.target(1).fill("傘が届かない。")
    tab.press("Control+Enter")
    expect(tab.row(1)).to_contain_text("the translation is in Japanese")

    tab.target(1).fill("The umbrella arrived.")
    tab.press("Control+Enter")
    expect(tab.row(1).get_by_role("listitem").filter(has_text="polarity")).to_be_visible()
    expect(tab.row(1).get_by_role("button", name="Confirm anyway")).to_be_visible()

    tab.row(1).get_by_role("button", name="Confirm without learning").click()
    expect(tab.row(1)).to_contain_text("not learned")
    assert learned() == []


def test_beside_a_row_stay_its_examples_alternatives_and_a_concordance(tab, server):
    requests = []
    tab.page.on("request", lambda request: requests.append(request.url))
    server.suggest("灯台を見た。", "I saw the lighthouse.")
    tab.page.reload()
    tab.paste(*["本を読んだ。"] * 15, "𠮷田さんは大阪で会議に出席した。")
    panel = tab.page.get_by_role("complementary")

    tab.target(16).fill("Mr. Yoshida saw a lighthouse")
    panel.locator("#target-phrases span", has_text=re.compile("meeting|conference")).focus()

    expect(panel.locator("#source-phrases .on", has_text="会議")).to_be_visible()
    expect(panel.locator("#evidence blockquote")).to_contain_text("会議")
    expect(panel.locator("#evidence cite")).to_be_in_viewport()
    expect(tab.row(16)).to_contain_text("Your edit")
    expect(tab.row(15)).to_contain_text(re.compile(r"Confidence \d+%"))

    tab.press("Escape")
    tab.press("Control+Shift+ArrowLeft")
    tab.press("Control+k")
    expect(panel.locator("#concordance mark")).to_have_text(["灯台", re.compile("lighthouse")])

    panel.locator("#suggestions button").nth(1).click()
    expect(tab.target(16)).to_have_value(re.compile("Osaka"))
    tab.press("Control+1")  # What was typed has become the first suggestion.
    expect(tab.target(16)).to_have_value("Mr. Yoshida saw a lighthouse")
    assert all(url.startswith(server.url) for url in requests)


def test_weak_rows_can_be_listed_and_the_result_copied(tab):
    tab.page.context.grant_permissions(["clipboard-read"])
    tab.paste("本を読んだ。ヌポキャラをぺもった。", "", "  v1.2")
    expect(tab.row(2)).to_have_attribute("data-state", "weak")
    tab.target(1).fill("I read it.")

    tab.page.get_by_label("Rows to show").select_option("Weak or warned")
    expect(tab.page.locator(".row .number")).to_have_text(["2"])
    tab.target(2).fill("It was odd.")
    tab.page.get_by_role("button", name="Copy").click()

    expect(tab.message).to_have_text("Copied. It has 2 rows not confirmed.")
    assert tab.page.evaluate("navigator.clipboard.readText()") == "I read it. It was odd.\n\n  v1.2"


def test_work_survives_a_reload_going_back_and_another_job(tab, learned):
    tab.paste("橋を渡った。", "川が見えた。")
    tab.confirm(1, "I crossed the bridge.")
    tab.target(2).fill("Half a thou")

    tab.page.reload()
    expect(tab.target(2)).to_have_value("Half a thou")
    expect(tab.target(2)).to_be_focused()

    tab.page.go_back()
    tab.page.get_by_label("Paste your text").fill("書きかけ")
    tab.page.reload()
    expect(tab.page.get_by_label("Paste your text")).to_have_value("書きかけ")
    tab.paste("別の仕事です。")
    tab.page.go_back()
    tab.page.get_by_role("link", name="橋を渡った。").click()

    expect(tab.target(2)).to_have_value("Half a thou")
    tab.undo(1)
    assert learned() == []


def test_a_second_tab_takes_the_job_over_and_can_delete_it(tab):
    tab.paste("雪が降った。")
    tab.target(1).fill("Snow fell")

    other = tab.page.context.new_page()
    other.goto(tab.page.url)

    expect(tab.message).to_have_text("That job is now open in another tab.")
    expect(other.get_by_label("Translation of row 1")).to_have_value("Snow fell")
    other.on("dialog", lambda dialog: dialog.accept())
    other.get_by_role("link", name="ebmt").click()
    other.get_by_role("button", name="Delete").click()
    expect(other.locator("#saved")).to_be_hidden()


def test_an_input_method_keeps_its_keys_and_its_text_when_a_draft_arrives(tab, learned):
    late = []
    tab.page.route("**/editor/drafts", lambda route: late.append(route))
    tab.page.get_by_label("Paste your text").fill("星が光る。\n月が出る。")
    tab.press("Control+Enter")
    expect(tab.target(1)).to_be_focused()
    ime = tab.page.context.new_cdp_session(tab.page)

    ime.send("Input.imeSetComposition", {"text": "ほし", "selectionStart": 2, "selectionEnd": 2})
    tab.press("Control+Enter")
    tab.press("Alt+ArrowDown")
    late[0].continue_()
    expect(tab.row(2)).to_contain_text("Machine draft")
    ime.send("Input.insertText", {"text": "星"})

    expect(tab.target(1)).to_have_value("星")
    expect(tab.target(1)).to_be_focused()
    expect(tab.row(1)).not_to_contain_text("Not confirmed")
    assert learned() == []


def test_markup_in_a_text_a_translation_or_a_file_name_stays_text(tab):
    japanese = "<script>alert(1)</script>を<img src=x onerror=alert(2)>に貼る。"
    english = "Paste <script>alert(1)</script> into <img src=x onerror=alert(2)> =1+1."
    content = "\n".join([japanese, japanese, japanese.replace("貼", "送")]).encode()
    tab.open({"name": "<img src=x>.txt", "mimeType": "text/plain", "buffer": content})

    tab.confirm(1, english)
    tab.page.get_by_label("Concordance", exact=True).fill("貼る")
    tab.press("Enter")

    expect(tab.target(2)).to_have_value(english)
    expect(tab.page.locator("#evidence")).to_contain_text(japanese)
    expect(tab.page.locator("#concordance")).to_contain_text("Paste")
    expect(tab.row(3).locator(".match")).to_contain_text(english)
    expect(tab.page.locator("#name")).to_have_text("<img src=x>.txt")
    expect(tab.page.locator("body script, body img")).to_have_count(0)


def test_a_word_document_comes_back_with_its_formatting_but_not_without_its_tags(tab, tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("扉を開けた。次に")
    paragraph.add_run("鍵").bold = True
    paragraph.add_run("を置いた。")
    document.save(path := tmp_path / "手順.docx")
    tab.open(path)
    tab.confirm(1, "I opened the door.")
    path.unlink()
    tab.page.reload()

    tab.target(2).fill("Then I left the ")
    tab.page.get_by_role("button", name="Download").click()
    expect(tab.message).to_contain_text("lacks <g1> </g1>")

    tab.target(2).press("Control+,")
    tab.page.keyboard.type("key")
    tab.press("Control+,")
    download = tab.download()

    runs = docx.Document(download.path()).paragraphs[0].runs
    assert download.suggested_filename == "手順.en.docx"
    assert [(run.text, run.bold) for run in runs] == [
        ("I opened the door. Then I left the ", None),
        ("key", True),
    ]


def test_two_sentences_that_are_translated_as_one_are_joined_and_learned_so(tab, learned):
    tab.paste("霧が出た。船は遅れた。客は待った。")
    tab.row(1).get_by_role("button", name="Join next").click()
    tab.row(1).get_by_role("button", name="Split").click()
    expect(tab.target(1)).to_have_value(re.compile(r"^[^.]+\.$"))
    tab.row(1).get_by_role("button", name="Join next").click()
    tab.page.reload()

    tab.confirm(1, "Fog delayed the ship.")
    expect(tab.target(3)).to_be_focused()
    tab.target(3).fill("The guests waited.")

    assert Path(tab.download().path()).read_text() == "Fog delayed the ship. The guests waited."
    assert learned() == [("霧が出た。船は遅れた。", "Fog delayed the ship.")]


def test_a_file_into_japanese_opens_with_its_matches_and_says_what_was_confirmed(
    tab, server, learned, tmp_path
):
    server.suggest("赤い籠を洗う。", "Wash the red basket.")
    sources = "Wash the red basket.", "Wash the blue basket. Dry it well."
    units = "".join(f'<trans-unit id="{s}"><source>{s}</source></trans-unit>' for s in sources)
    (path := tmp_path / "job.xlf").write_text(
        '<xliff version="1.2"><file source-language="en" target-language="ja">'
        f"<body>{units}</body></file></xliff>"
    )
    tab.open(path)

    expect(tab.target(1)).to_have_value("赤い籠を洗う。")
    expect(tab.row(2).locator("del, ins")).to_have_text(["red", "blue"])
    expect(tab.target(2)).to_have_value("")
    tab.target(2).press("Control+1")
    expect(tab.target(2)).to_have_value("赤い籠を洗う。")
    tab.confirm(2, "青い籠を洗う。")
    tab.confirm(3, "よく乾かす。")

    targets = etree.parse(tab.download().path()).iterfind(".//trans-unit/target")
    assert [(each.text, each.get("state")) for each in targets] == [
        ("赤い籠を洗う。", "needs-review-translation"),
        ("青い籠を洗う。よく乾かす。", "translated"),
    ]
    assert ("青い籠を洗う。", "Wash the blue basket.") in learned()


def test_a_models_draft_shows_which_phrases_the_memory_bears_out(tab, starter_copy, monkeypatch):
    reply = Reply("Attend the symposium at the lighthouse.")
    monkeypatch.setattr(ChatClient, "replies", lambda _, requests: [reply] * len(requests))
    model = ebmt.LanguageModel("mock", tab.page.url)
    with ebmt.Memory(starter_copy) as memory:
        memory.add("灯台", "lighthouse")
    with ebmt.Translator(starter_copy, model=model) as translator, Search(starter_copy) as search:
        body = json.encode(drafts(Batch([Row("灯台で会議に出席する。")]), search, translator))
    tab.page.route("**/editor/drafts", lambda route: route.fulfill(body=body))
    refusal = {"status": 502, "json": {"error": "It cannot be reached."}}
    tab.page.route("**/editor/drafts", lambda route: route.fulfill(**refusal), times=1)
    tab.page.get_by_label("Paste your text").fill("灯台で会議に出席する。")
    tab.press("Control+Enter")

    expect(tab.trouble).to_contain_text("Your model gives no drafts. It cannot be reached.")
    tab.page.get_by_role("button", name="Try again").click()

    expect(tab.row(1)).to_contain_text("Your model's draft")
    expect(tab.page.locator("#target-phrases .own", has_text="symposium")).to_be_visible()
    tab.page.locator("#target-phrases span", has_text="lighthouse").hover()
    expect(tab.page.locator("#evidence")).to_contain_text("borne out by the memory")
    expect(tab.page.locator("#source-phrases .on")).to_have_text("灯台")


def test_a_file_that_cannot_be_read_or_is_too_large_is_refused_by_name(tab, tmp_path):
    (old := tmp_path / "old.txt").write_bytes("海を見た。\r\n".encode("cp932"))
    with (large := tmp_path / "large.docx").open("wb") as stream:
        stream.truncate(MAX_UPLOAD + 1)
    expect(tab.page.get_by_text("up to 50 MB").first).to_be_visible()

    tab.choose(large)
    expect(tab.message).to_contain_text("large.docx: over 50 MB")
    tab.choose(old)
    expect(tab.message).to_contain_text(": old.txt:1: this is not utf-8 text")

    tab.page.get_by_label("Encoding").select_option("Shift_JIS")
    tab.open(old)
    tab.target(1).fill("I saw the sea.")
    assert Path(tab.download().path()).read_bytes() == b"I saw the sea.\r\n"


def test_five_thousand_rows_are_made_and_drafted_from_where_the_user_is(tab):
    batches = []

    def only_where_the_user_is(route):
        batches.append(first := route.request.post_data_json["rows"][0]["source"])
        if first in ("1番の箱です。", "5000番の箱です。"):
            route.continue_()
        else:
            batches[-1] = route

    tab.page.route("**/editor/drafts", only_where_the_user_is)
    content = "".join(f"{number}番の箱です。\n" for number in range(1, 5001)).encode()
    tab.choose({"name": "long.txt", "mimeType": "text/plain", "buffer": content})
    expect(tab.row(1)).to_contain_text("Machine draft")
    assert tab.page.locator(".row").count() == 100

    tab.page.locator(".block").last.scroll_into_view_if_needed()
    tab.target(5000).focus()
    batches[1].continue_()
    expect(tab.target(5000)).to_have_value(re.compile("5,?000"))

    tab.target(5000).fill("The last box.")
    tab.page.get_by_role("button", name="Download").click()
    with tab.page.expect_download() as started:
        tab.page.get_by_role("button", name="Download it as it is").click()
    assert Path(started.value.path()).read_text().endswith("4999番の箱です。\nThe last box.\n")
    assert tab.page.locator(".row").count() <= 160


def test_at_phone_width_the_panel_follows_the_row_and_a_screen_reader_is_told_all(tab):
    tab.page.set_viewport_size({"width": 360, "height": 640})
    tab.paste("本を読んだ。", f"https://example.com/{'a' * 80}を開く。")

    tab.press("Alt+ArrowDown")

    expect(tab.page.locator("#row-2 + #panel")).to_be_visible()
    expect(tab.target(2)).to_be_in_viewport()
    expect(tab.target(1)).to_have_accessible_name("Translation of row 1")
    expect(tab.target(1)).to_have_accessible_description(re.compile("本を読んだ。.*Confidence"))
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
    spoken = tab.page.locator("body").aria_snapshot()
    assert not re.search(r"- (button|textbox|searchbox|combobox|link)(:|$)", spoken, re.M)


def test_a_call_that_hangs_can_be_given_up_and_what_it_learned_is_replaced(tab, learned):
    tab.page.clock.install()
    tab.paste("塔に登った。")
    tab.page.route("**/editor/confirm", lambda route: route.fetch(), times=1)  # The reply is lost.
    tab.target(1).fill("I climbed the tower.")
    with tab.page.expect_request("**/editor/confirm"):
        tab.press("Control+Enter")
    while not learned():
        tab.page.wait_for_timeout(20)

    tab.page.clock.fast_forward(10_000)
    expect(tab.trouble).to_contain_text("taking a long time")
    tab.page.get_by_role("button", name="Try again").click()
    expect(tab.row(1)).to_contain_text("Not confirmed")
    expect(tab.trouble).to_be_hidden()

    tab.confirm(1, "I went up the tower.")
    assert learned() == [("塔に登った。", "I went up the tower.")]


def test_without_writes_the_page_says_so_and_the_rest_works(browser, locked, blank_tab):
    with browser.new_context(http_credentials={"username": "", "password": "sesame"}) as context:
        tab = type(blank_tab)(context.new_page())
        tab.page.goto(locked.url)
        expect(tab.page.locator("#start").get_by_text("--allow-writes")).to_be_visible()
        expect(tab.page.get_by_text("Add a memory")).to_be_hidden()
        tab.paste("本を読んだ。")

        tab.confirm(1, "I read a book.")

        expect(tab.row(1)).to_contain_text("not learned: the server was started without --allow")
        assert Path(tab.download().path()).read_text() == "I read a book."


def test_a_new_user_adds_a_memory_and_goes_on_when_the_server_is_back_with_a_key(
    blank_tab, serving, default_starter, own_base, held, tmp_path
):
    tab, own = blank_tab, {"EBMT_BASE": str(own_base)}
    (memory := tmp_path / "past.tsv").write_text("蛇口を閉める。\tTurn off the faucet.\n", "utf-8")
    (glossary := tmp_path / "terms.tsv").write_text("井戸\tborehole\n", "utf-8")
    options = "--allow-writes", "--glossary", glossary
    with serving(*options, **own) as server:
        tab.page.goto(server.url)
        expect(tab.page.locator("#starter")).to_contain_text("only a start")
        tab.page.get_by_label("Add a memory").set_input_files(memory)
        expect(tab.page.locator("#pairs")).to_have_text("It has 1 pair of your own.")
        tab.paste("蛇口を閉める。", "水を飲む。", *["本を読んだ。"] * 15, "井戸を掘る。")
        expect(tab.row(1)).to_contain_text("Exact matchpast.tsv:1")
        tab.confirm(2, "Drink water.")
        tab.target(18).fill("Dig a ")
        tab.page.locator("#terms").get_by_role("button", name="borehole").click()

    tab.press("Control+Enter")
    expect(tab.message).to_have_text("Row 18. Not confirmed: the server did not answer.")
    expect(tab.message).to_be_in_viewport()
    expect(tab.trouble).to_be_in_viewport()

    port = server.url.rpartition(":")[2]
    with serving(*options, "--port", port, EBMT_API_KEY="sesame", **own) as server:
        for key, news in (("ごま", "not the server's API key"), ("sesame", "Use this key")):
            tab.page.get_by_label("API key").fill(key)
            tab.press("Enter")
            expect(tab.trouble).to_contain_text(news)
        expect(tab.trouble).to_be_hidden()
        tab.confirm(18, tab.target(18).input_value())
        tab.undo(2)

        assert [p.english for p in held(server)[0]] == ["Turn off the faucet.", "Dig a borehole"]
