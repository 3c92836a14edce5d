"""The statistical parsers. Words go in and plain lists come out: no spaCy object leaves here."""

from importlib.metadata import version

UNSPACED = "\x1f"  # Ends a word that no space follows. The English model goes by spacing too.


def parser_versions() -> dict[str, str]:
    """The versions of the Japanese parser's data. Examples match best when these stay the same."""
    return {name: version(name) for name in ("ja-ginza", "sudachidict-core")}


def versions() -> dict[str, str]:
    """The parser's versions and ebmt's own, on which every machine of a cluster must agree."""
    return {"ebmt": version("ebmt"), **parser_versions()}
