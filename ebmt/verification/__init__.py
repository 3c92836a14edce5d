"""Checking a translated file or a memory, whoever wrote it.

`files` reads the pairs. `verifier` gives each the checks that our own translations get, and those
for `identifiers` and `conflicts`. To judge omitted and added `content` it finds the `words` that
lack `support`, adapts to the file's `habits`, and applies the CAPs' `licensing` of unsaid verbs.
"""
