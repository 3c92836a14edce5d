"""The statistical parsers. Words go in and plain lists come out: no spaCy object leaves here."""

from importlib.metadata import version


def parser_versions() -> dict[str, str]:
    """What decides how Japanese is parsed. Examples match best when these stay the same."""
    return {name: version(name) for name in ("ja-ginza", "sudachidict-core")}
