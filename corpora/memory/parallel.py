"""Two files whose lines correspond, such as corpus.ja and corpus.en."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from corpora.errors import DataError
from corpora.files import Encodings, read_lines, uncompressed
from corpora.pair import Pair
from corpora.text.languages import ENGLISH, JAPANESE, language_of


def read(japanese: Path, english: Path, encoding: Encodings) -> Iterator[Pair]:
    """Pair the lines. Files of unequal length are refused, since any line may be the lost one."""
    lines = zip_longest(*(read_lines(path, encoding) for path in (japanese, english)))
    for number, (source, target) in enumerate(lines, 1):
        if source is not None and target is not None:
            yield Pair(source, target, line=number)
        elif (source or target).strip():
            longer, shorter = (japanese, english) if source else (english, japanese)
            raise DataError(
                f"{longer}:{number}: {shorter} has only {number - 1} lines. "
                "Give both files one line for each pair, or pair their sentences with `ebmt align`."
            )


def find_partners(paths: Sequence[Path]) -> dict[Path, Path]:
    """The English file for each Japanese one whose path differs only in its language."""
    sides = {_split_name(path.absolute()): path for path in paths}
    return {
        path: sides[ENGLISH, rest]
        for (language, rest), path in sides.items()
        if language == JAPANESE and (ENGLISH, rest) in sides
    }


def name_without_language(path: Path) -> tuple[str, str]:
    """The language in a file's name, if any, and a name that a.txt, a.ja and a_en.txt share."""
    language, rest = _split_name(Path(path.name))
    name = re.sub(r"[-_.]\*|\*[-_]?", "", rest) if language else rest
    return language, (path.parent / name.removesuffix(".txt")).as_posix()


def _split_name(path: Path) -> tuple[str, str]:
    """The last language in a path, as in x.ja-en.ja, x_ja-JP.txt or ja/x.txt, and the rest."""
    name = uncompressed(path).as_posix()
    for word in reversed(list(re.finditer(r"[^\W_]+(?:[-_](?:JP|US|GB)\b)?", name))):
        if (language := language_of(word[0])) in (JAPANESE, ENGLISH):
            return language, f"{name[: word.start()]}*{name[word.end() :]}"
    return "", name
