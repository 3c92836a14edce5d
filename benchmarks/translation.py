"""Quality and speed, through the command line.

    python benchmarks/translation.py CORPORA WORK [NAME]...

Each folder NAME in CORPORA holds train.tsv.xz, dev.tsv and test.tsv. Its base is built into WORK,
unless it is there already, and scored on test. Speed is measured on one core beside stock GiNZA.
GiNZA's BLIS has only plain C loops for a processor that it does not know, which flatters us there.
So it is timed a second time with numpy's OpenBLAS.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

import psutil
import typer
from threadpoolctl import threadpool_limits

from corpora.memory import read_pairs

EBMT = [sys.executable, "-m", "ebmt"]
NAMES = ["tatoeba", "news", "kyoto", "pydocs"]


def main(
    corpora: Path,
    work: Path,
    names: Annotated[list[str] | None, typer.Argument()] = None,
    quality: bool = True,
    speed: bool = True,
) -> None:
    work.mkdir(parents=True, exist_ok=True)
    for name in names or NAMES:
        folder, base = corpora / name, work / f"{name}.ebmt"
        if not base.exists():
            print(name, build(folder, base), flush=True)
        if quality:
            command = [*EBMT, "eval", folder / "test.tsv", "--base", base, "--format", "json"]
            found = json.loads(subprocess.check_output(command))
            scores = {metric: round(each["score"], 1) for metric, each in found["scores"].items()}
            checks = {check: each["percent"] for check, each in found["checks"].items()}
            print(name, scores, checks, flush=True)
        if speed:
            print(name, rates(folder, base), flush=True)


def build(folder: Path, base: Path) -> str:
    """Parses are kept beside the base; delete them too to time a whole build."""
    files = [folder / "train.tsv.xz", "--dev", folder / "dev.tsv", "--base", base]
    files += "--background", "none"
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([*EBMT, "build", *files, "--cache", base.with_suffix(".parses")])
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.5)
    if process.returncode:
        raise typer.Exit(process.returncode)
    minutes = (time.perf_counter() - start) / 60
    return f"built in {minutes:.1f} min and {peak / 1e9:.1f} GB; {base.stat().st_size / 1e6:.0f} MB"


def rates(folder: Path, base: Path) -> str:
    """Sentences a second on test, once each program has started and done 20 sentences of dev."""
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    warm_up = [pair.japanese for pair in read_pairs([folder / "dev.tsv"])][:20]
    texts = list(dict.fromkeys(pair.japanese for pair in read_pairs([folder / "test.tsv"])))
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    command = [*EBMT, "translate", "--base", base]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with psutil.Popen(command, **pipes) as process, ThreadPoolExecutor(1) as writer:

        def translate(lines: list[str]) -> None:
            data = "".join(line + "\n" for line in lines).encode()
            writer.submit(lambda: (process.stdin.write(data), process.stdin.flush()))
            for _ in lines:
                process.stdout.readline()

        ours = _rate(translate, warm_up, texts)
    found = f"{ours:.0f} sentences/s"
    for name, use_blis in ("stock GiNZA", True), ("with OpenBLAS", False):
        set_current_ops(NumpyOps(use_blis=use_blis))
        pipe = spacy.load("ja_ginza").pipe
        with threadpool_limits(1):
            theirs = _rate(lambda lines, pipe=pipe: list(pipe(lines)), warm_up, texts)
        found += f"; {name} {theirs:.0f}, {ours / theirs:.1f}x"
    os.sched_setaffinity(0, cores)
    return found


def _rate(run: Callable[[list[str]], object], warm_up: list[str], texts: list[str]) -> float:
    run(warm_up)
    start = time.perf_counter()
    run(texts)
    return len(texts) / (time.perf_counter() - start)


if __name__ == "__main__":
    typer.run(main)
