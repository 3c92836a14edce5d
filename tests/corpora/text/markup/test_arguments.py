import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora.text.markup import arguments, plain_pair


@pytest.mark.parametrize(
    ("text", "numbered"),
    [
        ("%sの%5.2fは%%", "%1$sの%2$5.2fは%%"),
        ("%.*sと%m、%@", "%2$.*1$sと%m、%3$@"),
        ("%#@files@と%s.%s", "%1$#@files@と%2$s.%3$s"),
        ('<a href="%s">猫</a>と%d', '<a href="%1$s">猫</a>と%2$d'),
        ("{}と{:>3}と{name}と{{}}", "{0}と{1:>3}と{name}と{{}}"),
    ],
)
def test_arguments_are_numbered_as_their_program_counts_them(text, numbered):
    assert arguments.can_number(text)
    assert arguments.numbered(text) == numbered
    assert arguments.unnumbered(numbered) == text


@pytest.mark.parametrize(
    "text", ["%s", "%sと%r", "%(a)sと%(b)s", "%2$sと%1$s", "%Y年%d日%a", "%sと{}", "`%s`と`%d`"]
)
def test_some_texts_cannot_or_need_not_be_numbered(text):
    assert not arguments.can_number(text)


@given(st.lists(st.integers(1, 3), min_size=1, max_size=4), st.integers(0, 99))
def test_each_argument_keeps_its_value_however_the_parts_reorder_them(sizes, seed):
    sources = [" ".join(["{}"] * size) for size in sizes]
    orders = [random.Random(seed + size).sample(range(size), size) for size in sizes]
    english = [arguments.unnumbered(" ".join(f"{{{n}}}" for n in order)) for order in orders]

    message = " ".join(arguments.renumbered(sources, english))

    wanted = [sum(sizes[:part]) + n for part, order in enumerate(orders) for n in order]
    assert message.format(*range(sum(sizes))).split() == list(map(str, wanted))


@pytest.mark.parametrize(
    ("pair", "plain"),
    [
        (("%2$sの%1$s", "%s of %s"), ("%2$sの%1$s", "%1$s of %2$s")),
        (("保存(&A)...", "Save &As..."), ("保存...", "Save As...")),
        (("*赤い*[本](u)", "A *red* [book](u)"), ("赤い本", "A red book")),
        (("*x*は*赤い*", "*x* is *red*"), ("*x*は赤い", "*x* is red")),
        (("<ruby>本<rt>ほん</rt></ruby>", "A book"), ("本", "A book")),
        (
            ("{n, plural, other {#冊}}", "{n, plural, one {# book} other {# books}}"),
            ("{n, number}冊", "{n, number} books"),
        ),
    ],
)
def test_a_pair_is_learned_without_what_translating_takes_off(pair, plain):
    assert plain_pair(*pair) == plain
