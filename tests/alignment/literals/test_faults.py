import pytest
from hypothesis import given
from hypothesis import strategies as st

from alignment.literals import quantity_faults


@pytest.mark.parametrize(
    ("japanese", "english", "fault"),
    [
        ("価格は2万5,000円です。", "It costs 20,000 yen.", '2万5,000円 is changed to "20,000"'),
        ("猫が四匹いる。", "We have cats.", "四 is missing"),
        ("猫がいる。", "We have four cats.", '"four" is not in the Japanese'),
        ("18歳以上", "more than 18", '18歳以上 means "at least", not "more than"'),
        ("5MB以下にする。", "Make it 5 MB.", '5MB以下 has lost its bound, "at most"'),
        ("3分以上待つ。", "Wait 3 minutes.", '3分以上 has lost its bound, "at least"'),
        ("3件以上を復元する。", "Recover 3.", '3件以上 has lost its bound, "at least"'),
        ("5分かかる。", "It takes 5 hours.", '5分 is changed to "5 hours"'),
        ("午前9時に", "at 9 p.m. sharp", '午前9時 is changed to "9 p.m."'),
        ("10時に", "at 10 pm", '"10 pm" has an a.m. or p.m. that the Japanese lacks'),
        ("3人が来た。", "At least 3 came.", '"At least 3" has a bound that the Japanese lacks'),
        ("3〜5万円", "3 to 5 yen", "3〜5万円 is missing"),
        ("マイナス7度", "7 degrees", "マイナス7度 has lost its minus sign"),
        ("4月に", "in May", "4月 is missing"),
    ],
)
def test_a_fault_is_named(japanese, english, fault):
    assert quantity_faults(japanese, english) == [fault]


@pytest.mark.parametrize(
    ("english", "japanese", "fault"),
    [
        ("It takes 5 hours.", "5分かかる。", '"5 hours" is changed to 5分'),
        ("7 degrees", "マイナス7度", "マイナス7度 has gained a minus sign"),
    ],
)
def test_a_fault_of_a_translation_into_japanese_starts_from_the_english(english, japanese, fault):
    assert quantity_faults(japanese, english, "ja") == [fault]


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("本を1冊買った。", "I bought a book."),
        ("2人とも来た。", "Both came."),
        ("30分待った。", "I waited half an hour."),
        ("14日以内に", "within two weeks"),
        ("卵を12個", "a dozen eggs"),
        ("12時に", "at noon"),
        ("15時に", "at 3 p.m."),
        ("8時15分に", "at a quarter past eight"),
        ("令和5年4月1日", "April 1st, 2023"),
        ("1980年代", "the eighties"),
        ("2回以上", "more than once"),
        ("2〜3千人", "two to three thousand people"),
        ("三百五十年前", "three hundred and fifty years ago"),
        ("%2$dバイト", "%d bytes"),
        ("九州で七五三を祝う。", "We celebrate Shichi-go-san in Kyushu."),
    ],
)
def test_a_free_but_faithful_translation_passes(japanese, english):
    assert quantity_faults(japanese, english) == []


@given(
    st.text("0159十万億二年月日時分秒割度半目第約以上〜、・-.:,の午前円$%", max_size=14)
    | st.text(),
    st.lists(st.sampled_from([*"1 2.5 30 : / - $ % and to a half pm million hours".split(), " "])),
)
def test_any_pair_has_as_many_faults_in_either_direction(japanese, words):
    english = "".join(words)
    assert len(quantity_faults(japanese, english)) == len(quantity_faults(japanese, english, "ja"))
