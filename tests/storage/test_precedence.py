from corpora.pair import Pair
from storage.precedence import best_first


def test_an_added_pair_wins_then_the_latest_date_then_the_commonest_then_the_last():
    pairs = [
        Pair("猫", "added later", added=True, date=2),
        Pair("猫", "added", added=True, date=1),
        Pair("猫", "of 2024", date=2024),
        *[Pair("猫", "of 2010", date=2010)] * 3,
        *[Pair("猫", "common")] * 2,
        Pair("猫", "first"),
        Pair("猫", "last"),
    ]

    ranked = dict.fromkeys(pair.english for pair in best_first(pairs))

    assert [*ranked] == ["added later", "added", "of 2024", "of 2010", "common", "last", "first"]
