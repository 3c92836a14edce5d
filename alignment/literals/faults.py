"""Checking the quantities of anyone's translation."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from alignment.literals import copied, kinds, numbers, units
from alignment.literals.amounts import NUMERAL
from alignment.literals.english import BOUNDS, Reading, readings
from alignment.literals.finding import japanese_spans
from alignment.literals.kinds import blanked
from alignment.literals.quantity import Amount, Bound, Link, Quantity, Term, quantity_of
from alignment.literals.styles import is_same
from corpora.text.direction import Language
from corpora.text.languages import ENGLISH, JAPANESE
from corpora.text.script import narrow

# The messages, by the language of the translation.
_CHANGED = {ENGLISH: '{ja} is changed to "{en}"', JAPANESE: '"{en}" is changed to {ja}'}
_ONLY_IN_JAPANESE = {ENGLISH: "{ja} is missing", JAPANESE: "{ja} is not in the English"}
_ONLY_IN_ENGLISH = {ENGLISH: '"{en}" is not in the Japanese', JAPANESE: '"{en}" is missing'}
_PART_ONLY_IN_JAPANESE = {ENGLISH: "{ja} has lost its {part}", JAPANESE: "{ja} has gained a {part}"}

_MONTH = "month of the year"  # As a unit.
# Words that hold a number, and so may stand for one on the other side.
_IN_ENGLISH = {
    "0": "no|none|nothing|zero\\w*|null|nil|midnight|noon|freezing|empty",
    "2": "both|twice|pair\\w*|couple|doubl\\w+|twin\\w*|half|halve\\w*|bi\\w+|dual|duplicat\\w+"
    "|either|between|each other|one another|upstairs|again|twofold|secondary|squared?|other|they"
    "|them|their|we|us|our|you|few|multiple|more than (?:one|once)",
    "3": "thrice|tri\\w+|threefold|cub\\w+|few|couple|tertiary|quarter\\w*",
    "4": "quarter\\w*|quad\\w+|fourfold|few",
    "6": "half",
    "8": "octal",
    "10": "decades?|decimals?|tens|tenfold|dozen|teen\\w*",
    "12": "dozen|noon|midday|midnight",
    "15": "quarter",
    "16": "hex\\w*",
    "30": "half",
    "45": "quarters?",
    "50": "half",
    "100": "century|centennial|hundreds|percent\\w*",
}
_IN_JAPANESE = {
    "0": "ゼロ|零",
    "2": "両|双|ふた|ダブル|ペア|ツー|倍|対|互|夫婦|カップル|次|重|再|半"
    "|ツイン|セカンド|秒|前者|後者|複数",
    "3": "みっ|立体|トリプル|スリー|サード",
    "4": "よっ|フォー",
    "6": "半[年ダ]",
    "10": "とお|テン",
    "12": "正午|昼|夜中|零時|0時|ダース",
    "15": "半月",
    "20": "はたち",
    "30": "半",
    "50": "半",
    "100": "世紀|パーセント",
}
_SPELT_TENS = re.compile(r"\b(twen|thir|for|fif|six|seven|eigh|nine)ties\b", re.IGNORECASE)
_ANY_NUMBER = re.compile(rf"{numbers.ENGLISH_NUMBER.pattern}|[0-9]+", re.I | re.A)
_ANY_NUMERAL = re.compile(rf"{NUMERAL}(?<=.)|[万億兆]")
_MERIDIEM = re.compile(
    "午前|午後|朝|夕|晩|夜|昼|未明|[AaPp]\\.?[Mm]|(?<![0-9])(?:1[2-9]|2[0-4]|0[0-9]?)[時:]"
)
_LIMIT = re.compile(
    "以[上下内降後前]|[超越過満余強弱最少多上下限<>≦≧≤≥〜~]|より|まで|近|も|足|すぎ|あまり|こえ|複数|十数|しか"
)
_LIMITING = {
    Bound.AT_LEAST: "least|more|over|above|minim|min\\W*\\d|greater|higher|older|longer"
    "|exceed|between|up\\b|from|multiple|\\+|>|≥",
    Bound.AT_MOST: "most|less|fewer|under|below|max|up to|lower|younger"
    "|exceed|between|within|more than|high|as m|<|≤",
    Bound.MORE: "more|over|above|exceed|excess|greater|odd|some|dozen|or so|\\+|>",
    Bound.LESS: "less|fewer|under|below|lower|younger|short|smaller|near|least|<",
    Bound.WITHIN: "within|in\\b|less|under|up to|than|most|max|exceed|top",
}  # fmt: skip
_STEPS = {(Bound.AT_LEAST, Bound.MORE): -1, (Bound.MORE, Bound.AT_LEAST): 1}
_STEPS |= {(Bound.AT_MOST, Bound.LESS): 1, (Bound.LESS, Bound.AT_MOST): -1}
_STRICT = frozenset(bound for pair in _STEPS for bound in pair)
_UNMISTAKABLE = frozenset(w for bound in _STRICT for w in BOUNDS[bound] if w.count(" ") > 1)


class _Source(NamedTuple):
    text: str
    quantity: Quantity


def quantity_faults(japanese: str, english: str, to: Language = ENGLISH) -> list[str]:
    """A message for each quantity that a translation into `to` lost, changed or added."""
    sources, english = list(_sources(japanese)), narrow(_SPELT_TENS.sub(r"\1ty's", english))
    if not (sources or _ANY_NUMBER.search(english)):  # As in most pairs.
        return []
    english = blanked(english, copied.code(english))
    found = list(readings(english))
    plain = narrow(blanked(japanese, copied.code(japanese)))
    faults, lost, explained = [], [], set[int]()
    for source in sources:
        own = [reading for reading in found if _says(source.quantity, reading.quantity)]
        explained.update(at for reading in own for at in range(reading.start, reading.end))
        if not own and not _has_numbers(source.quantity, english, found):
            lost.append(source.text)
        elif fault := _difference(source, own, found, english, plain, to):
            faults.append(fault)
    added = list(_added(plain, sources, english, explained))
    if not (lost or added):
        lost, added = _exchanged(plain, english)
    faults += [_CHANGED[to].format(ja=ja, en=en) for ja, en in zip(lost, added, strict=False)]
    faults += [_ONLY_IN_JAPANESE[to].format(ja=ja) for ja in lost[len(added) :]]
    faults += [_ONLY_IN_ENGLISH[to].format(en=en) for en in added[len(lost) :]]
    return list(dict.fromkeys([*faults, *_added_qualifiers(plain, english, found)]))


def _sources(japanese: str) -> Iterator[_Source]:
    spans = japanese_spans(japanese)
    for item, following in zip(spans, [*spans[1:], None], strict=False):
        if item.value and item.kind not in kinds.COPIED:
            end = following.end if following and following.kind == kinds.QUALIFIER else item.end
            quantity = quantity_of(item.value)
            if item.kind == kinds.MONTH:
                quantity = Quantity((Term(item.value, _MONTH),))
            yield _Source(japanese[item.start : end], quantity)


def _says(japanese: Quantity, english: Quantity) -> bool:
    """Whether the amounts agree."""
    is_equal = is_same(japanese.first, english.first) and is_same(japanese.second, english.second)
    return is_equal or _is_stepped(japanese, english)


def _is_stepped(japanese: Quantity, english: Quantity) -> bool:
    """Whether the English gives the same bound by the next number: "more than 2" for 3以上."""
    if not (step := _STEPS.get((japanese.bound, english.bound))):
        return False
    number, unit = japanese.first[0]
    return number.isdigit() and is_same((Term(str(Decimal(number) + step), unit),), english.first)


def _numbers_of(amount: Amount) -> set[str]:
    """The numbers of an amount that a translation must keep. English often leaves 1 unsaid."""
    parts = {part for term in amount for part in re.split("[:/]", term.number.lstrip("-±"))}
    return {numbers.read_japanese(part) for part in parts if part != "00"} - {"1"}


def _has_numbers(quantity: Quantity, english: str, found: list[Reading]) -> bool:
    """Whether all of its numbers are there, if not as one phrase."""
    if quantity.bound == Bound.SEVERAL:
        return bool(re.search("dozen|tens|score|hundred|thousand|illion|many", english, re.I))
    present = {n for reading in found for n in _numbers_of(reading.quantity.terms)}
    present.update(map(numbers.read_japanese, re.findall("[0-9]+", english)))
    for amount in filter(None, (quantity.first, quantity.second)):
        number, unit = amount[0]
        if unit == _MONTH and numbers.MONTHS[int(number) - 1][:3] in english:
            continue
        if unit in units.CLOCKS and number[-2:] > "30" and re.search(" (?:to|before) ", english):
            continue  # A quarter to two.
        if any(is_same(amount, reading.quantity.first) for reading in found):
            continue
        for wanted in _numbers_of(amount) - present:
            if present.isdisjoint(_variants(wanted, unit)) and not (
                _is_worded(wanted, english) or any(_rounds_to(n, wanted) for n in present)
            ):
                return False
    return True


def _variants(number: str, unit: str) -> set[str]:
    """Other numbers that may say the same: 3 for 15時, 11 for 10時45分, 80 for 1980年代."""
    if unit in units.CLOCKS and number.isdigit():
        return {str(each) for each in (int(number) - 12, int(number) + 12, 60 - int(number))}
    if unit in (units.DECADE, units.FISCAL_YEAR):
        return {numbers.read_japanese(number[-2:]), "19" + number}
    return {"19" + number, "20" + number.zfill(2)}


def _rounds_to(precise: str, rounded: str) -> bool:
    """Whether a decimal with many more places is this one: 0.9278 and 0.93."""
    places = [len(number.partition(".")[2]) for number in (precise, rounded)]
    if not 0 < places[1] < places[0] - 1:
        return False
    return abs(Decimal(precise) - Decimal(rounded)).scaleb(places[1]) <= Decimal("0.5")


def _exchanged(japanese: str, english: str) -> tuple[list[str], list[str]]:
    """A number that the English has once too few, if it has another once too often."""
    ours = Counter(map(numbers.read_japanese, re.findall(numbers.DIGITS, japanese)))
    theirs = Counter(map(numbers.read_english, numbers.ENGLISH_NUMBER.findall(english)))
    theirs.update(map(numbers.read_japanese, re.findall("(?<=[A-Za-z])[0-9]+", english)))
    digits = set(map(numbers.read_japanese, re.findall(numbers.DIGITS, english)))
    lost, added = list(ours - theirs), [n for n in theirs - ours if n in ours and n in digits]
    return (
        (lost, added)
        if len(lost) == len(added) == 1 and ours.total() == theirs.total()
        else ([], [])
    )


def _is_worded(number: str, english: str) -> bool:
    words = _IN_ENGLISH.get(number, "half" * number.endswith(".5"))
    return bool(words and re.search(rf"\b(?:{words})\b", english, re.IGNORECASE))


def _difference(
    source: _Source,
    own: list[Reading],
    found: list[Reading],
    english: str,
    japanese: str,
    to: Language,
) -> str:
    """What is wrong with the unit, sign, range or bound of a quantity whose numbers are there."""
    text, quantity = source
    if not own and (other := _other_unit(quantity, found)):
        return _CHANGED[to].format(ja=text, en=english[other.start : other.end])
    if quantity.terms[0].number[0] == "-" and not re.search("[-−–]|minus|negative|below", english):
        return _PART_ONLY_IN_JAPANESE[to].format(ja=text, part="minus sign")
    if quantity.link == Link.TO and not own and _is_reversed(quantity, found):
        return f"{text} has its range reversed"
    if quantity.bound in _LIMITING:
        bounds = {reading.quantity.bound for reading in own} & _STRICT
        is_stepped = any(_is_stepped(quantity, r.quantity) for r in own)
        is_negated = re.search(r"\b(?:not?|cannot|never)\b|n['’]t", english) and "な" in japanese
        allowed = {quantity.bound, *[Bound.AT_MOST, Bound.LESS] * (quantity.bound == Bound.WITHIN)}
        if bounds and bounds.isdisjoint(allowed) and not is_stepped and not is_negated:
            return f'{text} means "{quantity.bound}", not "{min(bounds)}"'
        limiting = rf"(?:\b|(?=\W))(?:{_LIMITING[quantity.bound]})"  # Not "unless" or "recover".
        if not bounds and not re.search(limiting, english, re.IGNORECASE):
            return _PART_ONLY_IN_JAPANESE[to].format(ja=text, part=f'bound, "{quantity.bound}"')
    return ""


def _other_unit(quantity: Quantity, found: list[Reading]) -> Reading | None:
    """The same number with a unit that is certainly another: 5 hours for 5分, p.m. for 午前."""
    number, unit = quantity.terms[-1]
    if not (units.UNITS.get(unit, units.UNITS[""]).singular or unit in (units.AM, units.PM)):
        return None
    same = [r for r in found if r.quantity.first and r.quantity.first[-1].number == number]
    if any(is_same((Term(number, unit),), r.quantity.first[-1:]) for r in same):
        return None
    kind = units.UNITS[unit].kind
    for reading in same:
        other = reading.quantity.first[-1].unit
        is_named = other.endswith(unit) or unit.endswith(other) or other == units.CLOCK
        if units.UNITS[other].kind == kind and not is_named:
            return reading
    return None


def _is_reversed(quantity: Quantity, found: list[Reading]) -> bool:
    swapped = quantity._replace(first=quantity.second, second=quantity.first)
    return any(_says(swapped, reading.quantity) for reading in found)


def _added(plain: str, sources: list[_Source], english: str, explained: set[int]) -> Iterator[str]:
    """The numbers of the English that nothing in the Japanese accounts for."""
    known = set(map(numbers.read_japanese, filter(None, _ANY_NUMERAL.findall(plain))))
    known.update(
        map(numbers.read_japanese, re.findall(f"[0-9]+|[{numbers.KANJI_DIGITS}十]", plain))
    )
    known.update(map(numbers.read_english, numbers.ENGLISH_NUMBER.findall(plain)))
    for source in sources:
        for term in source.quantity.terms:
            for number in _numbers_of((term,)):
                known |= {number, number.removesuffix(".5"), *_variants(number, term.unit)}
    for match in _ANY_NUMBER.finditer(english):
        value = numbers.read_english(match[0])
        parts = set(map(numbers.read_japanese, re.findall("[0-9]+", match[0])))
        if value in known or match.start() in explained or (len(parts) > 1 and parts <= known):
            continue
        if any(_rounds_to(value, number) for number in known):
            continue
        is_spelt = match[0][0].isalpha()
        if is_spelt and (value in ("0", "1") or match[0].lower() == "second"):
            continue
        if match[0] == "00" or (value == "1" and re.search("[初元単]|ひと|いち|ワン|毎", plain)):
            continue
        if not (value in _IN_JAPANESE and re.search(_IN_JAPANESE[value], plain)):
            yield match[0]


def _added_qualifiers(japanese: str, english: str, found: list[Reading]) -> Iterator[str]:
    """A bound, or an a.m. or p.m., for which the Japanese has no word at all."""
    for start, end, quantity, wording in found:
        is_bounded = quantity.bound in _STRICT and wording in _UNMISTAKABLE
        has_meridiem = (
            english[start].isdigit()
            and not wording
            and quantity.terms[-1].unit in (units.AM, units.PM)
        )
        if is_bounded and not _LIMIT.search(japanese):
            yield f'"{english[start:end]}" has a bound that the Japanese lacks'
        elif has_meridiem and not quantity.link and not _MERIDIEM.search(japanese):
            yield f'"{english[start:end]}" has an a.m. or p.m. that the Japanese lacks'
