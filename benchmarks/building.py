"""The time and memory of each stage of a build, and the size of the base.

    python benchmarks/building.py ../shared/corpora/kyoto/train.tsv.xz --dev dev.tsv --jobs 2

Memory is that of all the build's processes on this machine, which must run Linux. "peak MB" counts
mapped files, such as libraries and dictionaries, once; "summed RSS" counts them in each process.
Stages may overlap, and then each shows the core-seconds and memory of both.
"""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Annotated, NamedTuple

import psutil
import typer

import ebmt
from corpora.memory import read_pairs, write_pairs
from ebmt.cli.shared import as_table
from ebmt.runtime.progress import Advance

INTERVAL = 0.1  # Seconds between samples.


class Sample(NamedTuple):
    time: float
    cpu: float  # Core-seconds so far.
    memory: int
    summed: int


@dataclass
class Stage:
    name: str
    start: float = field(default_factory=time.perf_counter)
    end: float = field(default_factory=time.perf_counter)

    def advance(self, share: float) -> None:
        self.end = time.perf_counter()


class Monitor:
    """Follows a build through its progress reports, and samples its processes meanwhile."""

    def __init__(self) -> None:
        self.stages: list[Stage] = []
        self._cpu: dict[int, float] = {}  # Of each process, as last seen.
        self._samples = [self._sample()]
        Thread(target=self._watch, daemon=True).start()

    def progress(self, name: str) -> Advance:
        self.stages.append(Stage(name))
        return self.stages[-1].advance

    def row(self, stage: Stage) -> tuple[str, ...]:
        during = [s for s in self._samples if stage.start - INTERVAL <= s.time <= stage.end]
        during = during or self._samples[:1]
        figures = (
            stage.start - self._samples[0].time,
            stage.end - stage.start,
            during[-1].cpu - during[0].cpu,
            max(sample.memory for sample in during) / 1e6,
            max(sample.summed for sample in during) / 1e6,
        )
        return stage.name, *(f"{figure:,.0f}" for figure in figures)

    def _watch(self) -> None:
        while True:
            time.sleep(INTERVAL)
            self._samples.append(self._sample())

    def _sample(self) -> Sample:
        sizes, this = [], psutil.Process()
        for process in (this, *this.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                sizes.append(process.memory_info())
                self._cpu[process.pid] = sum(process.cpu_times()[:2])
        summed, mapped = sum(size.rss for size in sizes), [size.shared for size in sizes]
        memory = summed - sum(mapped) + max(mapped)
        return Sample(time.perf_counter(), sum(self._cpu.values()), memory, summed)


def main(
    corpora: list[Path],
    dev: Path | None = None,
    pairs: Annotated[int | None, typer.Option(help="Use only the first so many.")] = None,
    cache: Annotated[Path | None, typer.Option(help="A folder of parses to use and fill.")] = None,
    base: Annotated[Path | None, typer.Option(help="Keep the base here.")] = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> None:
    with TemporaryDirectory() as folder:
        if pairs:
            write_pairs(islice(read_pairs(corpora), pairs), Path(folder, "first.tsv"))
            corpora = [Path(folder, "first.tsv")]
        monitor, whole = Monitor(), Stage("In all")
        built = ebmt.build(
            corpora, base or Path(folder, "base.ebmt"), dev=dev, force=True, jobs=jobs,
            scheduler=scheduler, cache=cache, progress=monitor.progress,
        )  # fmt: skip
        whole.advance(1)
    heading = "stage", "starts at", "seconds", "core-seconds", "peak MB", "summed RSS"
    print(as_table([heading, *map(monitor.row, [*monitor.stages, whole])]), end="")
    print(f"{built.pairs:,} pairs, {built.examples:,} examples, {built.bytes / 1e6:,.0f} MB")


if __name__ == "__main__":
    typer.run(main)
