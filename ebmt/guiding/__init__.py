"""Guiding the user's own language model with their memory, and checking what it writes.

A `guide` makes each sentence's `guidance`: `retrieval` finds stored pairs that share its `words`,
`renderings` cuts phrases from them, and `selection` fits both to a budget beside its `terms`.
`prompts` turns that into a request, with its codes under `protection`. A `client`, or the output of
a `batch`, gives the reply. `checks` judges it, `phrases` aligns it, and `translating` runs it all.
"""
