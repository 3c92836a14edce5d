import pytest

from alignment.trees.tree import Token
from cap.noun_classes import noun_class
from cap.nouns import noun_of
from cap.prototypes import PROTOTYPES

LISTED = [noun for nouns in PROTOTYPES.values() for noun in nouns.split()]


def noun(*words):
    return noun_of([Token(word, 0, word, word, "名詞-普通名詞-一般") for word in words])


@pytest.mark.parametrize(
    ("name", "nouns"),
    [
        ("PERSON", "看護師 政治家 コック 探偵 船長 両親"),
        ("PLACE", "別荘 洞窟 美術館 峡谷 滑走路"),
        ("ORGANISATION", "支部 マスコミ 救助隊"),
        ("EVENT", "竜巻 行進 海戦 トライアスロン"),
        ("THING", "プリンター 酸素 憲法 非公開 名目 センサー"),
    ],
)
def test_nouns_that_are_not_prototypes_get_their_class(name, nouns):
    assert not set(nouns.split()) & set(LISTED)
    assert {noun_class(each) for each in nouns.split()} == {name}


def test_no_prototype_is_in_two_classes():
    assert len(set(LISTED)) == len(LISTED)


def test_an_ending_makes_a_place_of_an_unknown_name():
    assert noun("ズヴォルグ").category == "NAME"
    assert noun("ズヴォルグ", "地区").category == "PLACE"


def test_nouns_of_one_topic_are_not_alike_across_classes():
    assert noun("医師").is_like(noun("漁師"))
    assert not noun("医師").is_like(noun("病院"))


def test_things_are_alike_only_if_their_vectors_are_close():
    assert noun("病気").is_like(noun("疾患"))
    assert not noun("病気").is_like(noun("椅子"))
