"""Meaning: the facts that English words show, and where a translation loses or adds one."""
