import re

import pytest

import ebmt
from alignment.literals import quantity_faults


@pytest.mark.parametrize(
    ("japanese", "pattern"),
    [
        ("予算は3〜5万円です。", "30,000 (to|and) 50,000 yen"),
        ("店は10時に開きます。", r"at (10|ten)(:00| o'clock)?\.$"),
        ("会議は午後3時に終わる。", r" 3(:00)? p\.m\.$"),
        ("80人以上が避難した。", "(at least (80|eighty)|(80|eighty) or more) people"),
        ("商品到着後14日以内にご連絡ください。", r"(?<!in )within (14|fourteen) days"),
        ("1回2錠を1日3回服用してください。", "(2|two) tablets at a time"),
        ("本を3冊買った。", "(3|three) books"),
        ("4枚の切手を買った。", "(4|four) stamps"),
        ("彼は6人のグループを作った。", "group of (6|six)"),
        ("8文字以上16文字以下にしてください。", r"(8|eight)\b.* and .*(16|sixteen) "),
        ("4月1日〜5月31日に開催します。", "April 1 (to|-) May 31"),
    ],
)
def test_a_quantity_stays_whole(starter_translator, japanese, pattern):
    english = starter_translator.translate(japanese).text

    assert re.search(pattern, english, re.IGNORECASE), english
    assert not quantity_faults(japanese, english)


def test_the_glossary_can_word_a_counter(starter):
    translator = ebmt.Translator(starter, glossary={"行": "record"})

    assert re.search("(3|three) record", translator.translate("3行を削除した。").text)
