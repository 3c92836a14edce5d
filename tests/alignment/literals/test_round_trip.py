"""Random quantities in every Japanese form come back from the English with the same meaning.

The writer of Japanese and the reader of English here share no code with the product.
"""

import random
import re
from fractions import Fraction

import pytest

from alignment.literals import in_english, japanese_literals, quantity_faults

KANJI = "〇一二三四五六七八九"
WIDE = str.maketrans("0123456789,.", "０１２３４５６７８９，．")
UNITS = {
    "円": "yen", "ドル": "dollar", "時間": "hour", "分間": "minute", "秒": "second", "日間": "day",
    "週間": "week", "か月": "month", "ヶ月間": "month", "年間": "year", "メートル": "meter",
    "キログラム": "kilogram", "歳": "year", "倍": "time", "パーセント": "percent",
    "人": "", "個": "",
}  # fmt: skip
QUALIFIERS = {
    "#": "", "#以上": ">=", "少なくとも#": ">=", "最低#": ">=", "#以下": "<=", "最大#": "<=",
    "最大で#": "<=", "#未満": "<", "#超": ">", "#余り": ">", "#以内": "within", "約#": "~",
    "およそ#": "~", "#ほど": "~", "#くらい": "~", "#前後": "~", "#程度": "~",
}  # fmt: skip
WORDINGS = {
    "at least|or more|or older": ">=", "up to|at most|or less|or younger": "<=",
    "less than|under": "<", "more than|over": ">", "within": "within", "about|around": "~",
}  # fmt: skip
SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty "
    "ninety"
).split()
VALUES = dict(zip(SMALL, [*range(20), *range(20, 100, 10)], strict=True)) | {"twice": 2}
SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
STYLES = ["", "words", "grouped", "article", "name", "modifier", "over+around+at_most", "british"]


def in_kanji(number):
    for size, name in zip((12, 8, 4, 3, 2, 1), "兆億万千百十", strict=True):
        count, rest = divmod(number, 10**size)
        if count:
            return ("" if count == 1 and size < 4 else in_kanji(count)) + name + in_kanji(rest)
    return KANJI[number].strip("〇")


def in_myriads(number, group):
    parts = [(number // 10**size % 10**4, name) for size, name in ((8, "億"), (4, "万"), (0, ""))]
    return "".join(group(count) + name for count, name in parts if count)


def numeral(rng, number):
    return rng.choice(
        [
            str(number),
            f"{number:,}",
            f"{number:,}".translate(WIDE),
            in_kanji(number),
            in_myriads(number, str),
            in_myriads(number, "{:,}".format),
            in_myriads(number, lambda n: f"{n // 1000}千" if n % 1000 == 0 else str(n)),
        ]
    )


def whole(rng):
    return rng.randint(2, rng.choice([9, 99, 9999])) * 10 ** rng.choice([0, 0, 1, 2, 4, 5, 8])


def plain(rng):
    number = whole(rng)
    return numeral(rng, number) + "#", [number]


def decimal(rng):
    ones, places = rng.randint(0, 99), str(rng.randint(1, 99)).rstrip("0")
    value = Fraction(f"{ones}.{places}")
    kanji = (in_kanji(ones) or "〇") + "・" + "".join(KANJI[int(digit)] for digit in places)
    forms = [(f"{ones}.{places}#", value), (f"{ones}.{places}万#", value * 10**4)]
    text, value = rng.choice([*forms, (kanji + "メートル", value)])
    return text, [value]


def spanned(rng):
    low = rng.randint(2, 80)
    high, mark = low + rng.randint(1, 19), rng.choice("〜～~")
    myriad, size = rng.choice([("", 1), ("万", 10**4), ("千", 1000), ("億", 10**8)])
    first = rng.choice([str(low), f"{low}{myriad}", f"{low}{myriad}#"])
    return f"{first}{mark}{high}{myriad}#", [low * size, high * size]


def guessed(rng):
    low, (place, size) = rng.randint(2, 8), rng.choice([("", 1), ("十", 10), ("百", 100)])
    text = rng.choice([f"{KANJI[low]}、{KANJI[low + 1]}{place}", f"{low}、{(low + 1) * size}"])
    return text + "#", [low * size, (low + 1) * size]


def halved(rng):
    number = rng.randint(1, 30)
    return numeral(rng, number) + rng.choice(["年半", "時間半", "か月半"]), [
        number + Fraction(1, 2)
    ]


def summed(rng):
    large, small, names = rng.randint(2, 20), rng.randint(2, 11), rng.choice(["時間 分", "年 か月"])
    parts = zip((large, small), names.split(), strict=True)
    return "".join(numeral(rng, number) + name for number, name in parts), [large, small]


def tenths(rng):
    tens, ones = rng.randint(1, 9), rng.randint(0, 9)
    return f"{numeral(rng, tens)}割" + f"{numeral(rng, ones)}分" * bool(ones), [10 * tens + ones]


def negative(rng):
    number = rng.randint(2, 9999)
    return f"{rng.choice(['マイナス', '-', '−', '▲'])}{number:,}円", [-number]


def translated(japanese, style=""):
    text = f"答えは{japanese}です。"
    literals = japanese_literals(text)
    assert len(literals) == 1, (text, literals)
    start, end, kind, value = literals[0]
    return in_english(kind, value, text[start:end], style)


def numbers_in(english):
    english = re.sub(r"^(.*?)\ba(?:n)? (\w+) and a half", r"\1one \2 and a half", english)
    found, is_open = [], False
    for word in re.findall(r"and a half|(?<![\w])-?\d[\d,.]*|[a-z]+", english):
        if word == "and a half":
            found[-1] += Fraction(1, 2)
        elif word in SCALES:
            found[-1] *= SCALES[word]
        elif word in VALUES and is_open:
            found[-1] += VALUES[word]
        elif word in VALUES or word[-1].isdigit():
            found.append(VALUES[word] if word in VALUES else Fraction(word.replace(",", "")))
        is_open = word in SMALL[20:]
    return found


def qualifier_in(english):
    return "".join(sign for words, sign in WORDINGS.items() if re.search(words, english))


@pytest.mark.parametrize(
    "form", [plain, decimal, spanned, guessed, halved, summed, tenths, negative]
)
def test_value_unit_and_bound_come_back_in_every_style(form):
    rng = random.Random(form.__name__)
    for _ in range(200):
        (amount, values), unit = form(rng), rng.choice(list(UNITS))
        frame = rng.choice(list(QUALIFIERS))
        japanese = frame.replace("#", amount.replace("#", unit))

        english = translated(japanese, rng.choice(STYLES))

        assert numbers_in(english) == values, (japanese, english)
        assert qualifier_in(english) == QUALIFIERS[frame], (japanese, english)
        name = UNITS[unit] * ("#" in amount)
        assert name in re.sub("%", "percent", english).replace("tre", "ter").replace(
            "twice", "time"
        )
        assert not quantity_faults(japanese, english), (japanese, english)


def test_a_time_keeps_its_hour_and_minute_and_gains_no_half_of_the_day():
    rng = random.Random(0)
    for _ in range(300):
        half, hour = rng.choice(["", "午前", "午後"]), rng.randint(1, 11)
        minute = rng.choice([0, 30, rng.randint(1, 59)])
        ending = rng.choice(["半", "30分"]) if minute == 30 else f"{numeral(rng, minute)}分"
        japanese = f"{half}{numeral(rng, hour)}時{ending if minute else ''}"

        english = translated(japanese, rng.choice(["", "bare", "sharp", "symbol", "twelve"]))

        found = re.fullmatch(r"(\d+)(?::(\d\d))?(?: o'clock| ([ap])\.?m\.?)?", english)
        assert (int(found[1]), int(found[2] or 0)) == (hour, minute), (japanese, english)
        assert found[3] == {"": None, "午前": "a", "午後": "p"}[half], (japanese, english)


def test_years_fractions_ordinals_and_telephone_numbers_come_back():
    rng = random.Random(0)
    for _ in range(100):
        year, small, large = rng.randint(2, 30), rng.randint(1, 9), rng.randint(10, 99)
        western = "".join(KANJI[int(digit)] for digit in str(1950 + year))
        digits = f"0{small}", str(rng.randint(1000, 9999)), f"{rng.randint(0, 9999):04}"
        phone = rng.choice(["{}-{}-{}", "{}({}){}", "({}){}-{}", "{}ー{}ー{}"]).format(*digits)

        assert translated(f"平成{numeral(rng, year)}年") == str(1988 + year)
        assert translated(f"平成{numeral(rng, year)}年度") == f"fiscal {1988 + year}"
        assert translated(f"{western}年") == str(1950 + year)
        assert translated(f"19{small}0年代") == f"19{small}0s"
        assert translated(f"{numeral(rng, large)}分の{numeral(rng, small)}") == f"{small}/{large}"
        ordinal = rng.choice(["第{}章", "{}番目", "{}回目", "{}世紀"]).format(numeral(rng, large))
        assert re.match(f"{large}(st|nd|rd|th)", translated(ordinal))
        assert tuple(re.findall(r"\d+", translated(phone))) == digits
