"""The editor in a tab, as a user works it, and a view of what a server's memory holds."""

from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from storage.base import Base

expect.set_options(timeout=30_000)


class Tab:
    def __init__(self, page):
        self.page, self.press = page, page.keyboard.press
        self.message, self.trouble = page.locator("#message"), page.locator("#trouble")

    def paste(self, *lines):
        self.page.get_by_label("Paste your text").fill("\n".join(lines))
        self.press("Control+Enter")
        self._wait_for_drafts()

    def choose(self, path):
        self.page.get_by_label("Open a file").set_input_files(path)

    def open(self, path):
        self.choose(path)
        self._wait_for_drafts()

    def _wait_for_drafts(self):
        expect(self.row(1)).to_be_visible()
        expect(self.page.get_by_text("Waiting for a draft")).to_have_count(0)

    def row(self, number):
        return self.page.locator(f"#row-{number}")

    def target(self, number):
        return self.row(number).get_by_role("textbox")

    def confirm(self, number, text):
        """Type a row's translation and confirm it, whatever its warnings."""
        self.target(number).fill(text)
        self.press("Control+Enter")
        expect(self.message).to_contain_text(f"Row {number} ")
        if "warning" in self.message.text_content():
            self.press("Control+Enter")
        expect(self.row(number)).to_have_attribute("data-state", "confirmed")

    def undo(self, number):
        self.target(number).press("Control+u")
        expect(self.message).to_contain_text(f"Row {number} is no longer confirmed")

    def download(self):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name="Download", exact=True).click()
        return started.value


@pytest.fixture
def blank_tab(page):
    return Tab(page)


@pytest.fixture
def tab(blank_tab, server):
    """At the first screen of the shared server."""
    blank_tab.page.goto(server.url)
    return blank_tab


@pytest.fixture(scope="session")
def held():
    """Gives a server's added pairs, with their dates, and the pairs that it bars as removed."""

    def held(server):
        path = server.log.read_text().partition("Loaded ")[2].partition(".\n")[0]
        with closing(Base(Path(path))) as base, base.reading() as reader:
            pairs = [entry.pair for _, entry in reader.entries(only_added=True)]
            return pairs, reader.corrections("removal")

    return held
