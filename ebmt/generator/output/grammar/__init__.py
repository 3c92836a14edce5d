"""Making the words of a derivation grammatical, with no English parser.

`tagging` and `phrases` read the words, by the lexicon, their frame tags and their Japanese. The
other modules change inflection and function words alone, and leave what one example shows whole.
"""
