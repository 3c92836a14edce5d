"""Units: what a number measures, as each language writes it."""

from typing import NamedTuple

from alignment.literals import kinds

# Units that have a form of their own in English, in place of a name after the number.
CLOCK, AM, PM, NTH, PART = "clock", "am", "pm", "nth", "part"
FISCAL_YEAR, DECADE, CENTURY, AGE_GROUP = "fiscal", "decade", "century", "age-group"
CLOCKS = (CLOCK, AM, PM)


class Unit(NamedTuple):
    kind: str
    singular: str = ""
    plural: str = ""
    japanese: tuple[str, ...] = ()
    symbols: tuple[str, ...] = ()  # The first is the one that we write.
    variants: tuple[str, ...] = ()  # Other English names, for reading only.


# Singular[/plural] | Japanese | symbols | other English names
_TABLES = {
    kinds.DURATION: """
        nanosecond | ナノ秒 | ns
        microsecond | マイクロ秒 | μs µs
        millisecond | ミリ秒 | ms msec
        second | 秒 秒間 | sec secs
        minute | 分 分間 | min mins
        hour | 時間 | hr hrs
        day | 日 日間
        business day | 営業日 | | working day
        night | 泊 晩
        week | 週 週間
        month | か月 ヶ月 カ月 ヵ月 ケ月 箇月 か月間 ヶ月間 カ月間 ヵ月間 ケ月間 箇月間
        year | 年 年間 か年 カ年 ヵ年 ヶ年 | yr yrs""",
    kinds.AGE: "year old/years old | 歳 才 | | year of age",
    kinds.TIMES: "time | 回 遍",
    kinds.MULTIPLE: "times/times | 倍 | | fold",
    kinds.PERCENT: "percent/percent | パーセント | % | per cent",
    kinds.MONEY: """
        yen/yen | 円 | ¥ JPY
        dollar | ドル | $ USD
        US dollar | 米ドル | US$ | U.S. dollar
        Australian dollar | 豪ドル オーストラリアドル | A$ AU$ AUD
        Canadian dollar | カナダドル | C$ CA$ CAD
        Hong Kong dollar | 香港ドル | HK$ HKD
        cent | セント
        euro | ユーロ | € EUR
        pound | ポンド | £ GBP lb lbs
        yuan/yuan | 元 人民元
        won/won | ウォン
        rupee | ルピー
        ruble | ルーブル | | rouble
        franc | フラン
        peso | ペソ
        baht/baht | バーツ""",
    kinds.MEASURE: """
        nanometer | ナノメートル | nm
        micrometer | マイクロメートル ミクロン | μm µm | micron
        millimeter | ミリメートル ミリ ㎜ | mm
        centimeter | センチメートル センチ ㎝ | cm
        meter | メートル メーター | m
        kilometer | キロメートル ㎞ | km
        inch/inches | インチ
        foot/feet | フィート | ft
        yard | ヤード
        mile | マイル
        nautical mile | 海里
        light-year | 光年 | | light year
        square centimeter | 平方センチメートル 平方センチ ㎠ | cm²
        square meter | 平方メートル 平米 ㎡ | m²
        square kilometer | 平方キロメートル 平方キロ ㎢ | km²
        square foot/square feet | 平方フィート
        square mile | 平方マイル
        hectare | ヘクタール | ha
        acre | エーカー
        cubic meter | 立方メートル ㎥ | m³
        milliliter | ミリリットル ㎖ | ml mL cc
        liter | リットル ℓ | L
        gallon | ガロン
        barrel | バレル
        microgram | マイクログラム | μg µg
        milligram | ミリグラム ㎎ | mg
        gram | グラム | g
        kilogram | キログラム ㎏ | kg | kilo
        ton | トン | | tonne
        ounce | オンス | oz
        kilometer per hour/kilometers per hour | | km/h
        mile per hour/miles per hour | | mph
        meter per second/meters per second | | m/s
        knot | ノット
        degree | | °
        degree Celsius/degrees Celsius | ℃ 度C | °C ℃
        degree Fahrenheit/degrees Fahrenheit | ℉ | °F
        calorie | カロリー
        kilocalorie | キロカロリー | kcal
        volt | ボルト | V
        ampere | アンペア | | amp
        milliampere | ミリアンペア | mA
        watt | ワット | W
        kilowatt | キロワット | kW
        kilowatt-hour | キロワット時 | kWh
        megawatt | メガワット | MW
        hertz/hertz | ヘルツ | Hz
        kilohertz/kilohertz | キロヘルツ | kHz
        megahertz/megahertz | メガヘルツ | MHz
        gigahertz/gigahertz | ギガヘルツ | GHz
        decibel | デシベル | dB
        hectopascal | ヘクトパスカル | hPa
        horsepower/horsepower | 馬力
        bit | ビット
        byte | バイト
        kilobyte | キロバイト | KB kB
        megabyte | メガバイト | MB
        gigabyte | ギガバイト | GB
        terabyte | テラバイト | TB
        pixel | ピクセル | px
        tablet | 錠 | | pill""",
}


def _unit(kind: str, row: str) -> Unit:
    names, japanese, symbols, variant = (*map(str.strip, row.split("|")), "", "")[:4]
    singular, _, plural = names.partition("/")
    others = [variant, variant + "s", variant.replace(" ", "s ", 1)] * bool(variant)
    plural = plural or singular + "s"
    others += [
        name.replace("eter", "etre").replace("liter", "litre") for name in (singular, plural)
    ]
    return Unit(kind, singular, plural, (*japanese.split(),), (*symbols.split(),), (*others,))


_NAMED = [_unit(kind, row) for kind, table in _TABLES.items() for row in table.strip().split("\n")]
UNITS = {
    **{unit.singular: unit for unit in _NAMED},
    **dict.fromkeys(CLOCKS, Unit(kinds.TIME)),
    "": Unit(kinds.NUMBER),
    NTH: Unit(kinds.ORDINAL),
    "person": Unit(kinds.NUMBER, "person", "people"),  # Only in a rate: 1人500円.
    PART: Unit(kinds.FRACTION),
    FISCAL_YEAR: Unit(kinds.FISCAL, japanese=("年度",)),
    DECADE: Unit(kinds.ERA, japanese=("年代",)),
    CENTURY: Unit(kinds.ERA, japanese=("世紀",)),
    AGE_GROUP: Unit(kinds.AGE, japanese=("歳代",)),
}
BY_JAPANESE = {word: name for name, unit in UNITS.items() for word in unit.japanese}
BY_SYMBOL = {symbol: name for name, unit in UNITS.items() for symbol in unit.symbols}
CURRENCY_SIGNS = tuple(symbol for symbol in BY_SYMBOL if symbol[-1] in "¥$€£")

# Units that a translator may convert between, with the size of each in the first of its scale.
SCALES = (
    {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800},
    {"month": 1, "year": 12},
    {"month": 1, "year old": 12},
    {"millimeter": 1, "centimeter": 10, "meter": 1000, "kilometer": 10**6},
    {"milligram": 1, "gram": 1000, "kilogram": 10**6, "ton": 10**9},
    {"milliliter": 1, "liter": 1000},
    {"inch": 1, "foot": 12},
    {"cent": 1, "dollar": 100, "US dollar": 100},
)
