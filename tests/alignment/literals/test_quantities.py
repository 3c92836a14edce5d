import pytest

from alignment.literals import english_literals, in_english, japanese_literals
from alignment.literals.styles import style_of


def written(text):
    return [in_english(kind, value, text[a:b]) for a, b, kind, value in japanese_literals(text)]


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("価格は2万5,000円です", ["25,000 yen"]),
        ("期間は1年半です", ["1.5 years"]),
        ("店は10時に開きます", ["10:00"]),
        ("平成27年度", ["fiscal 2015"]),
        ("予算は3〜5万円です", ["30,000 to 50,000 yen"]),
        ("500〜1万円", ["500 to 10,000 yen"]),
        ("1〜200個", ["1 to 200"]),
        ("2〜3万5000円", ["20,000 to 35,000 yen"]),
        ("5秒ごとに500円/月", ["every 5 seconds", "500 yen", "a month"]),
        ("100--299", ["100 to 299"]),
        ("03(1234)5678", ["03(1234)5678"]),
        ("18歳以上65歳未満", ["18 years old or older", "under 65 years old"]),
        ("80人以上が", ["at least 80"]),
        ("バージョン3以上", ["3 or later"]),
        ("最大で約2GB", ["up to about 2 GB"]),
        ("全品3割引", ["30% off"]),
        ("1回2錠を1日3回", ["at a time", "2 tablets", "a day", "3 times"]),
        ("3日に1回", ["every 3 days", "once"]),
        ("時速100キロ", ["per hour", "100 kilometers"]),
        ("体重が3キロ増えた", ["3 kilograms"]),
        ("気温はマイナス7度", ["-7 degrees"]),
        ("京都を3度訪れた", ["3 times"]),
        ("二泊三日", ["2 nights and 3 days"]),
        ("午後1時〜3時", ["1 p.m. to 3 p.m."]),
        ("2時15分前", ["1:45"]),
        ("正午と午前0時", ["noon", "midnight"]),
        ("十数人と数百人", ["more than 10", "several hundred"]),
        ("十二、三歳", ["12 or 13 years old"]),
        ("3人に1人", ["1 out of 3"]),
        ("手順1から7を", ["1 to 7"]),
        ("3から5に変える", ["3", "5"]),
        ("1990〜95年", ["1990", "1995"]),
        ("三百五十年前", ["350 years"]),
        ("あと十分で着く", ["10 minutes"]),
        ("3分野と5分間隔", ["3", "5 minutes"]),
        ("2.10.3とMP3と1920×1080", ["2.10.3", "MP3", "1920×1080"]),
        ("ภาษาไทยとहिन्दी", ["ภาษาไทย", "हिन्दी"]),
    ],
)
def test_a_quantity_is_one_literal(japanese, english):
    assert written(japanese) == english


@pytest.mark.parametrize(
    "text",
    "十分に注意 七五三 一生懸命 万一 一緒 九州 四国 四六時中 三日月 五分五分 八百屋 五十嵐さん "
    "第三者 一時停止 二度と 一日中 十人十色 千葉 二日酔い 第二次世界大戦 "
    "もう1度 一人一人 2人とも".split(),
)
def test_numerals_in_a_word_are_no_number(text):
    assert written(text) == []


@pytest.mark.parametrize(
    ("japanese", "english", "other", "expected"),
    [
        ("3時間", "three hours", "1時間", "one hour"),
        ("1時間", "an hour", "5分", "five minutes"),
        ("5分", "five-minute", "2週間", "two-week"),
        ("5ドル", "$5", "20万ユーロ", "€200,000"),
        ("2、3分", "a few minutes", "2、3週間", "a few weeks"),
        ("2、3分", "a few minutes", "4、5週間", "4 or 5 weeks"),
        ("30分", "half an hour", "5分", "5 minutes"),
        ("5%", "5 percent", "3割", "30 percent"),
        ("7時", "seven o'clock", "9時", "nine o'clock"),
        ("7時", "seven o'clock", "9時半", "9:30"),
        ("22時", "10 p.m.", "9時", "9:00"),
        ("約5キロメートル", "around 5 kilometres", "約2メートル", "around 2 metres"),
        ("5個以上", "5 or more", "8個未満", "less than 8"),
        ("30人以上", "more than 30", "40人以上", "at least 40"),
        ("3〜5年", "between 3 and 5 years", "1〜2週間", "between 1 and 2 weeks"),
    ],
)
def test_a_style_carries_over_but_never_a_meaning(japanese, english, other, expected):
    [source], [target] = japanese_literals(japanese), japanese_literals(other)
    [copy] = english_literals(f"It is {english}, I think", [source])
    assert (copy.end - copy.start, copy.value) == (len(english), source.value)

    style = style_of(source.kind, source.value, japanese[: source.end], english)

    assert (
        in_english(target.kind, target.value, other[target.start : target.end], style) == expected
    )


def test_english_that_says_more_than_the_japanese_stays_outside_the_literal():
    english = "about 3 hours from 10 p.m. on"

    found = english_literals(english, japanese_literals("10時から3時間"))

    assert [english[item.start : item.end] for item in found] == ["3 hours", "10"]
