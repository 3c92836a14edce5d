"""Loading all that generation needs besides a base, so that no later sentence waits for it."""

from functools import cache

# The warm-up sentence. Its name, number and loanword load the generator's rarer parts too.
WARM_UP = "山田さんは3月5日に東京で開かれた会議で、モナークの新しい計画を説明しなかった。"
KNOWN_WORDS = "東京で開かれた会議で説明した。"  # One that needs no speller.


@cache
def load_libraries() -> None:
    """Load the parser, the speller and the inflector. The first time ever, this fills the cache."""
    from alignment.lexicon.inflection import inflect
    from alignment.transliteration.loanwords import spell
    from alignment.trees.japanese import parse_japanese

    parse_japanese(["例"])
    spell("サンプル")
    inflect("examples", "NNS")
