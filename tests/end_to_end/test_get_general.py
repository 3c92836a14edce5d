"""`ebmt get general`, against a loopback server with Tatoeba's layout."""

import bz2
import lzma
from itertools import product
from pathlib import Path

import pytest

import ebmt
from corpora.tatoeba import FILES
from ebmt.runtime.locations import backgrounds_folder, general_background

WHO = {"トム": "Tom", "彼": "He", "彼女": "She"}
WHAT = {"箱": "box", "窓": "window", "瓶": "bottle", "ゾルタクス": "Quuxmatic"}
DID = {"開けた": "opened", "洗った": "washed"}
PAIRS = [
    (f"{who}は{what}を{did}。", f"{WHO[who]} {DID[did]} the {WHAT[what]}.")
    for who, what, did in product(WHO, WHAT, DID)
]
JAPANESE, ENGLISH, LINKS = (f"/{name}" for name in FILES)
EXPORT = {
    JAPANESE: "".join(f"{n}\tjpn\t{ja}\n" for n, (ja, _) in enumerate(PAIRS, 100)),
    ENGLISH: "".join(f"{n}\teng\t{en}\n" for n, (_, en) in enumerate(PAIRS, 500)),
    LINKS: "".join(f"{100 + n}\t{500 + n}\n" for n in range(len(PAIRS))),
}
GET = "get", "general", "--jobs", 1


@pytest.fixture(autouse=True)
def host(download_server, tmp_path, monkeypatch):
    download_server.files = {name: [bz2.compress(text.encode())] for name, text in EXPORT.items()}
    monkeypatch.setenv("EBMT_TATOEBA_URL", download_server.url)
    monkeypatch.setenv("EBMT_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("EBMT_BACKGROUND")
    monkeypatch.setattr("alignment.support.downloads._RETRIES", 1)
    return download_server


def test_it_fetches_builds_credits_and_leaves_one_copy(run, host):
    host.files[LINKS].insert(0, 503)

    said = run(*GET).out

    assert "24 pairs" in said
    assert "tatoeba.org" in said
    assert {*backgrounds_folder().iterdir()} == {
        general_background(),
        backgrounds_folder() / "general",
    }
    assert "Quuxmatic" in run("translate", "私はゾルタクスを洗った。").out
    assert "(Tatoeba):100" in run("translate", "--explain", PAIRS[0][0]).out

    host.files = {}
    assert run(*GET).out == said
    assert "cannot fetch" in run(*GET, "--force").complaint
    assert ebmt.info().pairs == 24


def test_a_stopped_run_keeps_its_downloads_and_parses(run, host, monkeypatch):
    links, host.files[LINKS] = host.files[LINKS], [404]
    assert LINKS in run(*GET).complaint

    def stop(stage):
        if stage == "Aligning":
            raise KeyboardInterrupt
        return lambda share: None

    host.files = {LINKS: links}
    with pytest.raises(KeyboardInterrupt):
        ebmt.get_general(jobs=1, progress=stop)
    assert general_background() is None

    host.files = {}
    monkeypatch.setattr("ebmt.building.entries.parse_pairs", lambda *_, **__: pytest.fail("parsed"))
    assert "24 pairs" in run(*GET).out


def test_a_sign_in_page_is_not_kept_as_a_download(run, host):
    host.files[ENGLISH].insert(0, b"<html>Sign in</html>")

    assert "did not send Tatoeba's export" in run(*GET).complaint
    assert "24 pairs" in run(*GET).out


def test_from_takes_the_export_and_other_corpora(run, host):
    for folder in ("export", "more"):
        Path(folder).mkdir()
    for name, [body] in host.files.items():
        Path("export", Path(name).name).write_bytes(body)
    Path("more/train.tsv.xz").write_bytes(lzma.compress("猫が寝た。\tA cat slept.\n".encode()))
    host.files = {}

    assert "25 pairs" in run(*GET, "--from", "export", "--from", "more").out
    first = general_background()
    assert "tatoeba.org" not in run(*GET, "--from", "more").out
    assert first.exists()


def test_its_pairs_are_never_the_users_and_a_first_pair_lies_over_it(run, own_base):
    run(*GET)
    before = general_background().read_bytes()

    assert not run("search", "窓").out
    assert "window" in run("search", "窓", "--with-background").out
    assert "never changed" in run("remove", PAIRS[0][0]).complaint
    assert not own_base.exists()

    run("add", "継ぎ手", "coupling")

    assert ebmt.info().background == "general"
    assert ebmt.info().pairs == 1
    assert "coupling" in run("translate", "私は継ぎ手を洗った。").out
    assert "Quuxmatic" in run("translate", "私はゾルタクスを洗った。").out
    assert "Wrote 1 pair " in run("export", "-o", "mine.tsv").err
    assert general_background().read_bytes() == before
