"""Checking a translated file or a memory, whoever wrote it.

`files` reads the pairs. `verifier` gives each the checks that our own translations get, and looks
for lost `identifiers`, `conflicts`, and omitted or added `content`. That last check scores the
content words (`words`) that the other side does not translate (`support`). It allows for the
file's own renderings (`habits`), and for verbs that a CAP leaves unsaid (`licensing`).
"""
