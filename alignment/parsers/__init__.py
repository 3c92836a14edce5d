"""The statistical parsers. Words go in and plain lists come out: no spaCy object leaves here."""
