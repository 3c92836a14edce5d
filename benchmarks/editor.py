"""The editor's speed with a long job: `python benchmarks/editor.py URL CORPUS [ROWS]`.

URL is that of a running `ebmt serve`, without `--allow-writes`. The job is the corpus's first
sentences. Times are those of the page's main thread in Chromium, in milliseconds of CPU time.
"""

import shutil
import sys
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from corpora.memory import read_pairs
from corpora.text.sentences import split_japanese

_HOUR = 3_600_000  # Milliseconds.


def measure(page: Page, text: str) -> None:
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    def report(name: str, action: Callable[[], object], times: int = 1) -> None:
        before = spent()
        for _ in range(times):
            action()
            page.evaluate("new Promise(requestAnimationFrame)")
        print(f"{name:40}{(spent() - before) / times:8.0f}", flush=True)

    def open_job() -> None:
        file = {"name": "job.txt", "mimeType": "text/plain", "buffer": text.encode()}
        page.set_input_files("#file", file)
        page.wait_for_selector("#row-1 .badge")

    def download() -> None:
        with page.expect_download(timeout=_HOUR):
            page.click("#download")

    report("open, to the first draft", open_job)
    report("take in all drafts, and download", download)
    page.focus("#row-1 textarea")
    report("a key press", lambda: page.keyboard.press("x"), 50)
    report("go to the next row", lambda: page.keyboard.press("Alt+ArrowDown"), 50)
    report("find", lambda: page.fill("#find", "の"))
    page.reload()
    page.wait_for_selector("#row-1 .badge")
    print(f"{'reload':40}{spent():8.0f}")


def main(url: str, corpus: str, rows: str = "5000") -> None:
    sentences = (
        each for pair in read_pairs([Path(corpus)]) for each in split_japanese(pair.japanese)
    )
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(url)
        measure(page, "\n".join(islice(sentences, int(rows))))


if __name__ == "__main__":
    main(*sys.argv[1:])
