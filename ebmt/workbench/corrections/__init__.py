"""Correcting links and CAPs: on the review page, or through a text file."""
