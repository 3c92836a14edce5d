"""Guiding the user's own language model with their memory, and checking what it writes.

`translating` runs these steps for each sentence:

1. `guide` gathers the guidance: glossary `terms`, similar pairs (`retrieval`) and their phrase
   translations (`renderings`), fitted to a token budget (`selection`).
2. `prompts` writes the request, with tags in place of awkward codes (`protection`).
3. `client` asks a server, or `batch` reads the reply from a batch's output.
4. `checks` judges the reply, and `phrases` aligns it with the source.
"""
