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

    expect(page.locator("#picture svg")).to_contain_text("unsaid")
    counts = page.locator("#classes td:first-of-type").all_inner_texts()
    assert list(map(int, counts)) == list(ebmt.info(starter).caps.values())
    expect(page.locator("#destinations")).to_contain_text("9,779")
    assert [url for url in requests if not url.startswith(("file:", "data:"))] == []


def test_the_report_works_by_keyboard(opened, report, starter):
    page = opened(report)
    expect(page.locator("#picture svg")).to_be_visible()
    second = list_caps(starter, verb="かかる")[1]

    page.keyboard.press("/")
    page.keyboard.insert_text("にかかった")
    for key in ("Tab", "Tab", "Tab", "ArrowDown"):
        page.keyboard.press(key)

    expect(page.locator("#chain")).to_contain_text(second["parent"])
    expect(page.locator("#pattern")).to_have_text(second["pattern"])
    expect(page.locator("#picture")).to_contain_text(second["parent"])


def test_a_verb_lists_its_fragments_with_their_frequencies(opened, report, starter):
    page, top = opened(report), list_caps(starter, verb="開く")[0]
    expect(page.locator("#fragments")).to_be_visible()

    page.fill("#verb-search", "開く")

    first = page.locator("#parents tr").first
    expect(first).to_have_text(f"会議 / conference{top['parent_frequency']}")
    expect(page.locator("#children")).to_contain_text("カナダ / canada")


def test_search_filter_and_sort_work_with_twenty_thousand_caps(opened, starter_copy):
    def many(caps):
        for number in range(20_000):
            cap = caps[number % len(caps)]
            child = replace(cap.child_noun, text=f"語{number}番", norm=f"語{number}番")
            yield replace(
                cap,
                child_noun=child,
                context=("P", "C")[number % 2],
                by_class=False,
                child_frequency=1 + number,
                parent_frequency=1 + 2 * (20_000 - number),
            )

    put_caps(starter_copy, lambda caps: list(many(caps)))
    page = opened(cap_report(starter_copy))
    count, chain = page.locator("#caps-count"), page.locator("#chain")
    expect(count).to_have_text("1–100 of 20,000", timeout=60_000)

    page.select_option("#sort", "child")
    expect(chain).to_contain_text("語19999番")
    page.select_option("#class", "P")
    expect(chain).to_contain_text("語19998番")
    page.click("#caps-next")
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


def test_a_base_with_no_caps_has_a_report_too(opened, starter):
    page = opened(cap_report(starter, verb="no such verb"))

    expect(page.locator("#caps-count")).to_have_text("Nothing found")
