"""The segment editor, which is the server's home page.

The browser keeps the job, so that it outlasts the server. `routes` answers its calls: `jobs` cuts
a file into rows and fills it in again, `drafts` and `lookups` give what a row shows, `confirming`
checks a row, and `learning` adds it to the memory, or undoes that. `static` is the page.
"""
