"""Counters: the word after a number that says what is counted.

Unlike a unit, a counter is a token of its own, since memories word it in their own ways: 行 is
"line" in one and "row" in another. These wordings serve where the memory has none.
"""

# In a wording, "#" is the number and "#th" its ordinal. A noun after "#" is plural when it must be.
_WORDINGS = {
    "つ 個 本 枚 匹 頭 羽 台 冊 着 足 軒 棟 隻 機 基 通 体 面 両 丁 脚 株 粒 尾 輪 首 振": ("#",),
    "人 名": ("# person",),
    "件": ("#", "# case", "# item"),
    "点": ("# point", "#", "# item"),
    "杯": ("# cup", "# glass", "#"),
    "組 対": ("# pair", "# set"),
    "種 種類": ("# type", "# kind"),
    "通り": ("# way",),
    "か所 ヶ所 カ所 ヵ所 ケ所 箇所 個所": ("# place", "# location"),
    "か国 ヶ国 カ国 ヵ国 ケ国 箇国": ("# country",),
    "か国語 ヶ国語 カ国語 ヵ国語": ("# language",),
    "社": ("# company",),
    "校": ("# school",),
    "店 店舗": ("# store",),
    "戸": ("# house",),
    "世帯": ("# household",),
    "室 部屋": ("# room",),
    "席": ("# seat",),
    "票": ("# vote",),
    "曲": ("# song",),
    "問": ("# question",),
    "語 単語": ("# word",),
    "文字 字": ("# character",),
    "桁": ("# digit",),
    "歩": ("# step",),
    "周": ("# lap",),
    "発": ("# shot", "#"),
    "箱": ("# box",),
    "袋": ("# bag",),
    "滴": ("# drop",),
    "切れ": ("# slice",),
    "色": ("# color",),
    "勝": ("# win",),
    "敗": ("# loss",),
    "人前": ("# serving",),
    "ポイント": ("# point",),
    "キロ": ("# kilometer", "# kilogram"),
    "階建て 階建": ("# story",),
    "行": ("# line", "# row", "line #"),
    "列": ("# column", "# row", "column #"),
    "ページ 頁": ("# page", "page #"),
    "部": ("# copy", "Part #"),
    "巻": ("# volume", "Volume #"),
    "章": ("Chapter #", "# chapter"),
    "節": ("Section #",),
    "条": ("Article #",),
    "項": ("paragraph #",),
    "話": ("Episode #", "# episode"),
    "課": ("Lesson #",),
    "幕": ("Act #", "# act"),
    "図": ("Figure #",),
    "表": ("Table #",),
    "号 番": ("No. #", "#"),
    "号室": ("Room #",),
    "号車": ("Car #",),
    "番線": ("Track #",),
    "号線": ("Route #",),
    "階": ("#th floor",),
    "位": ("#th place", "#th"),
    "版": ("#th edition",),
    "周年": ("#th anniversary",),
    "年生": ("#th grade", "#th year"),
    "学期": ("#th term",),
    "四半期": ("#th quarter",),
    "回戦": ("#th round",),
    "代": ("#th", "# generation", "#th generation"),
    "世代": ("# generation", "#th generation"),
    "次 世": ("#th",),
    "等": ("#th class", "#th prize"),
    "級": ("#th grade", "Level #"),
    "期": ("#th term", "# term"),
    # Units: after an ordinal (3日目) or a code (%d秒), or where the number may be a date.
    "回 度": ("# time", "#"),
    "日": ("# day", "#th"),
    "週 週間": ("# week",),
    "か月 ヶ月 カ月 ヵ月 ケ月": ("# month",),
    "年": ("# year", "#th year"),
    "時間": ("# hour",),
    "分": ("# minute",),
    "バイト": ("# byte",),
    "ビット": ("# bit",),
    "秒": ("# second",),
    "円": ("# yen",),
}
COUNTERS = {word: wordings for words, wordings in _WORDINGS.items() for word in words.split()}


def wordings(counter: str, *, is_ordinal: bool) -> list[str]:
    """The English for a number with this counter, best first."""
    found = COUNTERS[counter]
    if not is_ordinal:
        return list(found)
    labels = [wording for wording in found if wording[0].isupper()]
    return labels or list(dict.fromkeys(w.replace("#th", "#") for w in found if w[0] == "#"))


def is_classifier(counter: str) -> bool:
    """Whether English has no word for it beside the noun that it counts: 3冊の本, 学生3人."""
    return "#" in COUNTERS[counter] or counts_people(counter)


def counts_people(counter: str) -> bool:
    return COUNTERS[counter] == COUNTERS["人"]


def counts(counter: str) -> bool:
    """Whether the number before it usually says how many, not which."""
    return COUNTERS[counter][0].partition(" ")[0] == "#" and not ranks(counter)


def ranks(counter: str) -> bool:
    """Whether a plain number before this word may be an ordinal in English: 3階, 3年生."""
    return any("#th" in wording for wording in COUNTERS.get(counter, ()))
