"""The report needs no server, but it needs the browser."""

import re
from contextlib import closing

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

import ebmt
from ebmt.workbench.reports.cap_list import list_caps
from ebmt.workbench.reports.cap_page import cap_report
from storage.base import Base

WIDE = "#picture [data-size=wide]"
HOSTILE = "</script><img src=x onerror=alert(1)> & {{ 1 + 1 }}"


@pytest.fixture
def opened(page, tmp_path):
    def open_report(html):
        (tmp_path / "report.html").write_text(html, "utf-8")
        page.goto((tmp_path / "report.html").as_uri())
        return page

    return open_report


@pytest.fixture(scope="module")
def report(starter):
    return cap_report(starter)


def put_caps(path, change):
    with closing(Base(path)) as base, base.writing() as writer:
        writer.put_caps(change(writer.caps()))


def test_the_report_counts_as_the_base_does_and_fetches_nothing(page, opened, report, starter):
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    opened(report)

    expect(page.locator(WIDE)).to_contain_text("unsaid")
    counts = page.locator("#classes td:first-of-type").all_inner_texts()
    assert list(map(int, counts)) == list(ebmt.info(starter).caps.values())
    expect(page.locator("#narrowed")).to_have_count(0)
    expect(page.locator("#destinations")).to_contain_text("9,779")
    assert [url for url in requests if not url.startswith(("file:", "data:"))] == []


def test_a_pattern_is_found_by_keyboard_and_lists_its_caps(opened, report, starter):
    page, caps = opened(report), list_caps(starter, verb="かかる")
    own = [cap for cap in caps if cap["pattern_id"] == caps[0]["pattern_id"]]
    expect(page.locator(WIDE)).to_be_visible()

    page.keyboard.press("/")
    page.keyboard.insert_text("病気にかかった")

    expect(page.locator("#pattern")).to_have_text(own[0]["pattern"])
    expect(page.locator("#members button")).to_have_count(len(own))
    page.locator("#members button").nth(1).press("Enter")
    expect(page.locator("#chain")).to_contain_text(own[1]["parent"])
    expect(page.locator(WIDE)).to_contain_text(own[1]["parent"])


def test_a_cap_says_why_it_has_its_class_and_its_ends_are_marked(opened, report, starter):
    page = opened(report)
    cap = next(each for each in list_caps(starter, verb="開く") if each["child"] == "カナダ")

    page.fill("#search", "カナダで開かれた会議")

    counts = f"As {cap['parent_frequency']} is more than 2 × {cap['child_frequency']}, the parent"
    expect(page.locator("#reason")).to_contain_text(counts)
    marked = page.locator(f"{WIDE} .phrase:has(.tag) title")
    expect(marked).to_contain_text(["カナダで", "開かれた", "会議", "conference", "in Canada"])
    expect(page.locator(f"{WIDE} .tag")).to_contain_text(["C", "unsaid", "P", "P′", "C′"])


def test_both_trees_fit_a_phone(opened, report):
    page = opened(report)
    page.set_viewport_size({"width": 360, "height": 700})

    expect(page.locator(WIDE)).to_be_hidden()
    picture = page.locator("#picture [data-size=narrow]")
    box = picture.bounding_box()
    assert box["x"] + box["width"] <= 360
    assert box["width"] > 0.85 * float(picture.get_attribute("width"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_verb_lists_its_fragments_with_their_frequencies(opened, report, starter):
    page, top = opened(report), list_caps(starter, verb="開く")[0]
    expect(page.locator("#fragments")).to_be_visible()

    page.fill("#verb-search", "開く")

    first = page.locator("#parents tr").first
    expect(first).to_have_text(f"会議 / conference{top['parent_frequency']}")
    expect(page.locator("#children")).to_contain_text("カナダ / canada")
    expect(page.locator("#verbs li").first).to_contain_text(
        re.compile(r"\d+ parents · \d+ children")
    )


def test_search_filter_and_sort_work_with_twenty_thousand_caps(opened, starter_copy):
    def many(caps):
        for number in range(20_000):
            cap = caps[number % len(caps)]
            child = replace(cap.child_noun, text=f"語{number}番", norm=f"語{number}番")
            yield replace(
                cap,
                child_noun=child,
                context=("P", "C")[number % 2],
                parent_noun=replace(cap.parent_noun, norm=f"{number}"),
                by_class=False,
                child_frequency=1 + number,
                parent_frequency=1 + 2 * (20_000 - number),
            )

    put_caps(starter_copy, lambda caps: list(many(caps)))
    page = opened(cap_report(starter_copy))
    count, chain = page.locator("#patterns-count"), page.locator("#chain")
    expect(count).to_have_text("1–100 of 20,000", timeout=60_000)

    page.select_option("#sort", "child")
    expect(chain).to_contain_text("語19999番")
    page.select_option("#class", "P")
    expect(chain).to_contain_text("語19998番")
    page.click("#patterns-next")
    expect(count).to_have_text("101–200 of 10,000")
    page.fill("#search", "語12346番")
    expect(count).to_have_text("1–1 of 1")


def test_users_text_stays_text(opened, starter_copy):
    def hostile(caps):
        noun = replace(caps[0].child_noun, text=HOSTILE, norm=HOSTILE)
        return [replace(caps[0], verb=HOSTILE, child_noun=noun)]

    put_caps(starter_copy, hostile)
    page = opened(cap_report(starter_copy.rename(starter_copy.with_name("<img src=x>.ebmt"))))

    expect(page.locator("#chain")).to_contain_text(HOSTILE)
    expect(page.locator("#verb")).to_have_text(HOSTILE)
    expect(page).to_have_title(re.compile("<img src=x>"))
    assert page.locator("img").count() == 0


def test_a_narrowed_report_says_so_even_if_it_has_no_caps(opened, starter):
    page = opened(cap_report(starter, verb="no such verb"))

    expect(page.locator("#patterns-count")).to_have_text("Nothing found")
    expect(page.locator("#narrowed")).to_contain_text("Narrowed to the verb no such verb: 0 of")
