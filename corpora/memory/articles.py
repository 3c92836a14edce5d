"""Documents beside their translations, whose lines need not correspond."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from corpora.errors import DataError
from corpora.files import Encodings, format_of, read_lines
from corpora.memory.folders import files_in
from corpora.memory.parallel import name_without_language
from corpora.text.languages import ENGLISH, JAPANESE, language_of
from corpora.text.script import has_japanese
from corpora.text.sentences import split_english, split_japanese
from corpora.text.wrapping import paragraphs

_TEXT = ("", ".txt", ".text", ".md")
_JAPANESE_LINES = 0.5  # An English text may quote some Japanese, and a Japanese one some English.


class Text(NamedTuple):
    path: Path
    sentences: list[str]
    lines: list[int]  # Of each sentence, from 1.


class Article(NamedTuple):
    name: str
    japanese: Text
    english: Text


def read_articles(
    japanese: Path, english: Path, encoding: Encodings
) -> tuple[list[Article], list[Path]]:
    """From two files or two folders: the articles, and the files that are in none."""
    for path in (japanese, english):
        if not path.exists():
            raise DataError(f"{path}: no such file or folder. Check the path.")
    if japanese.is_dir() != english.is_dir():
        raise DataError(f"{japanese}, {english}: a file and a folder. Give two of one kind.")
    if japanese.is_dir():
        partners, others = _match_folders(japanese, english)
    else:
        partners, others = {japanese.name: (japanese, english)}, []
    articles = [
        Article(name, _read(ja, encoding, split_japanese), _read(en, encoding, split_english))
        for name, (ja, en) in partners.items()
    ]
    ours = _share_in_japanese([article.japanese for article in articles])
    theirs = _share_in_japanese([article.english for article in articles])
    if ours < theirs and theirs > _JAPANESE_LINES:
        raise DataError(f"{english}: this is the Japanese. Give it first, and the English second.")
    if not ours:
        raise DataError(f"{japanese}: holds no Japanese. Check the path and --encoding.")
    return articles, others


def _match_folders(
    japanese: Path, english: Path
) -> tuple[dict[str, tuple[Path, Path]], list[Path]]:
    """Pair the text files of two folders by name, or of one whose names give their languages."""
    ours, theirs = _by_name(japanese, JAPANESE, english), _by_name(english, ENGLISH, japanese)
    partners = {
        path.relative_to(japanese).as_posix(): (path, theirs[name])
        for name, path in ours.items()
        if theirs.get(name, path) != path
    }
    if not partners:
        raise DataError(
            f"{japanese}, {english}: no text files match by name. "
            "Name them alike, as ja/a.txt and en/a.txt, or a.ja.txt and a.en.txt."
        )
    used = {path for pair in partners.values() for path in pair}
    return partners, sorted({*files_in(japanese), *files_in(english)} - used)


def _by_name(folder: Path, language: str, opposite: Path) -> dict[str, Path]:
    """The text files that may be in this language, each by its name without it."""
    found: dict[str, Path] = {}
    for path in filter(_is_text, files_in(folder)):
        relative = path.relative_to(folder)
        marked, name = name_without_language(relative)
        if not folder.samefile(opposite) and (opposite / relative).is_file():
            found[relative.as_posix()] = path  # Even japanese-food.txt.
        elif marked in (language, ""):
            found.setdefault(name, path)
    return found


def _is_text(path: Path) -> bool:
    suffix = format_of(path)
    return suffix in _TEXT or language_of(suffix[1:]) in (JAPANESE, ENGLISH)


def _read(path: Path, encoding: Encodings, split: Callable[[str], list[str]]) -> Text:
    """Read a file's sentences. A line break ends one, as in a list, unless the text is wrapped."""
    if not _is_text(path):
        raise DataError(f"{path}: only plain text can be aligned. Save it as .txt.")
    text = Text(path, [], [])
    lines = [line.strip().replace("\t", " ") for line in read_lines(path, encoding)]
    for run, paragraph in paragraphs(lines):
        ends, before = list(accumulate(_letters(lines[number]) for number in run)), 0
        for sentence in split(paragraph):
            text.sentences.append(sentence)
            text.lines.append(run.start + bisect_right(ends, before) + 1)
            before += _letters(sentence)
    return text


def _letters(text: str) -> int:
    return sum(map(len, text.split()))


def _share_in_japanese(texts: list[Text]) -> float:
    found = [has_japanese(sentence) for text in texts for sentence in text.sentences]
    return sum(found) / max(len(found), 1)
