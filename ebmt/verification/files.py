"""`verify`: the findings in a user's files."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path

from corpora.errors import DataError
from corpora.files import UTF_8, Encodings, format_of
from corpora.formats.direction import declared_target
from corpora.formats.po import SUFFIXES as PO_SUFFIXES
from corpora.glossary import read_glossary
from corpora.memory import read_pairs
from corpora.memory.columns import ColumnChoices
from corpora.pair import Pair
from corpora.text.direction import Language, checked
from corpora.text.languages import ENGLISH, JAPANESE
from ebmt.models.glossary import Terms
from ebmt.models.reverse_glossary import glossary_for
from ebmt.runtime.locations import PathLike, as_paths
from ebmt.runtime.progress import Progress, silent
from ebmt.starter import base_to_read
from ebmt.verification.verifier import Finding, Verifier
from storage.base import Base


def verify(
    files: PathLike | Iterable[PathLike],
    base: PathLike | None = None,
    *,
    glossary: PathLike | Terms | None = None,
    to: Language | None = None,
    encoding: Encodings = UTF_8,
    columns: ColumnChoices = (),
    skipped: Counter[str] | None = None,
    progress: Progress = silent,
) -> list[Finding]:
    """Check every translation in a file, or in several, including the unreviewed ones.

    The base, by default the user's own or else the starter base, lends its renderings and its CAPs.
    What is no translation, such as an empty target, is counted in `skipped`.
    `to` is the language of the translations: by default what XLIFF or PO declares, or else English.
    """
    paths = as_paths(files)
    skipped = Counter() if skipped is None else skipped
    pairs = list(
        read_pairs(paths, encoding=encoding, columns=columns, skipped=skipped, drafts=True)
    )
    if not pairs:
        reasons = "".join(f" Left out as {why}: {count}." for why, count in skipped.items())
        raise DataError(f"{', '.join(map(str, paths))}: found no translations to check.{reasons}")
    if glossary is not None and not isinstance(glossary, Mapping):
        glossary = read_glossary(glossary, encoding=encoding)
    targets = {
        origin: checked(to or declared_target(Path(origin), encoding) or ENGLISH)
        for origin in dict.fromkeys(pair.origin for pair in pairs)
    }
    with closing(Base(base_to_read(base, progress))) as opened, opened.reading() as reader:
        verifiers = {
            target: Verifier(reader, glossary_for(glossary or {}, target), target)
            for target in dict.fromkeys(targets.values())
        }
    findings = []
    for target, verifier in verifiers.items():
        own = [pair for pair in pairs if targets[pair.origin] == target]
        own = _without_singulars(own) if target == JAPANESE else own
        findings += verifier.findings(own, progress(f"Checking {len(own):,} pairs"))
    return findings


def _without_singulars(pairs: list[Pair]) -> list[Pair]:
    """Drop a PO file's singulars: its one Japanese form has the %d that "one file" lacks."""
    catalogues = {o for o in {pair.origin for pair in pairs} if format_of(Path(o)) in PO_SUFFIXES}
    last = {(pair.origin, pair.line, pair.japanese): pair for pair in pairs}
    return [
        p for p in pairs if p.origin not in catalogues or last[p.origin, p.line, p.japanese] is p
    ]
