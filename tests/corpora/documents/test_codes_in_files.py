"""Templates, escapes, attributes and counts of what is left, with a table for an engine."""

import polib
import pytest

from corpora.documents import Draft, translate_file
from corpora.documents.drafts import Form

WORDS = {"猫": "cat", "犬": "dog", "と": " & ", "割": "0%"}


class Engine:
    """Replaces words, and records what it is asked."""

    def __init__(self):
        self.asked = []

    def __call__(self, segments, shared, forms=()):
        self.asked += zip(segments, forms or [Form()] * len(segments), strict=True)
        return [Draft(text.translate(str.maketrans(WORDS)), 0.9, "") for text in segments]


@pytest.fixture
def fill(tmp_path):
    def fill(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        engine = Engine()
        counts = translate_file(tmp_path / name, tmp_path / f"en-{name}", engine)
        return (tmp_path / f"en-{name}").read_text("utf-8"), counts, engine.asked

    return fill


@pytest.mark.parametrize(
    "page",
    [
        "<p>{% if a > 1 && b %}猫{% else %}犬{% endif %}</p>",
        "<p><?php echo $a->b; ?>猫{{ a|join:'<' }}<%= a && b %></p>",
        "{% block a %}\n  猫\n  <?php f(); ?>\n  犬\n{% endblock %}\n",
        '<a href="<?= f("a") ?>" <?php if ($a > 1): ?>title="猫{{ a > 1 }}"<?php endif ?>>犬</a>',
        '<input type="submit" value="猫"><textarea placeholder="犬">猫</textarea>',
        '<meta property="og:title" content="猫"><b aria-description="犬">',
    ],
)
def test_a_template_changes_only_in_its_words(fill, page):
    english, counts, _ = fill("a.html", page)

    assert (english, counts.left_empty) == (page.translate(str.maketrans(WORDS)), 0)


def test_an_unquoted_value_gets_quotes_and_escaped_text_stays_text(fill):
    english, *_ = fill("a.html", "<img alt=猫と犬 src=猫>&lt;?php a ?&gt;猫")

    assert english == '<img alt="cat &amp; dog" src=猫>&lt;?php a ?&gt;cat'


def test_the_engine_is_told_which_codes_are_words_breaks_and_statements(fill):
    *_, asked = fill("a.html", "<img><code>a</code>猫<br>{% if a %}犬<code>b</code>と{% else %}猫")

    assert asked == [("<x1/>[X2X]猫<br3/>{% if 4 %}犬<x5/>と{% else 6 %}猫", Form())]


def test_ruby_splits_no_word(fill):
    *_, asked = fill("a.html", "<ruby>猫<rp>(</rp><rt>ねこ</rt>犬<rt>いぬ</ruby>と")

    assert [text for text, _ in asked] == ["猫犬と"]


def test_many_unclosed_code_tags_are_read_in_one_pass(fill):
    # A search for each one's end tag would take many minutes on this.
    page = "<p><code>" * 20_000

    assert fill("a.html", page + "<p>猫")[0] == page + "<p>cat"


@pytest.mark.parametrize(
    "text",
    [
        "猫 $a_i * b_j$ 犬 $$x_1$$\n",
        "猫[^a]\n\n[^a]: 犬\n\n    猫\n",
        "猫  \n犬{{ page.a_b }}{% if a < b %}猫{% endif %}\n",
    ],
)
def test_markdown_keeps_maths_and_templates_and_translates_notes(fill, text):
    assert fill("a.md", text)[0] == text.translate(str.maketrans(WORDS))


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("a.html", '<script>"猫"</script><p data-tip="猫">犬<code>猫</code>{{ "猫" }}', 4),
        ("a.html", '<!-- 猫 --><a href="猫" id="猫">犬</a><p translate="no">猫</p>', 0),
        ("a.md", '---\ntitle: 猫\n---\n\n```\n猫\n```\n\n[犬](a "猫")`猫`\n\n> <div>猫</div>\n', 5),
        ("a.md", "[犬](猫.md)[犬][猫]\n\n[猫]: 猫.md\n\n<!-- 猫 -->\n", 0),
        ("a.srt", "猫\n\n1\n00:00:01,000 --> 00:00:02,000\n犬\n", 1),
    ],
)
def test_japanese_that_a_reader_may_meet_is_counted_if_it_is_left(fill, name, text, left):
    assert fill(name, text)[1].left_empty == left


def test_c_escapes_in_a_catalogue_come_back(fill):
    english, _, asked = fill("a.po", 'msgid "\\033[1m\\xe7\\x8c\\xab\\a\\\\"\nmsgstr ""\n')

    assert asked == [("\x1b[1m猫\a\\", Form())]
    assert english.endswith('msgstr "\\033[1mcat\\a\\\\"\n')


def test_a_catalogue_asks_for_each_plural_form_in_its_own_format(fill):
    entry = '#, python-format\nmsgid "%d猫"\nmsgid_plural "%d猫"\nmsgstr[0] ""\n'
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n\n'

    english, counts, asked = fill("a.pot", header + entry)

    assert [form for _, form in asked] == [Form("one", False), Form("other", False)]
    assert "nplurals=2; plural=(n != 1);" in english
    assert counts.translated == 1


def test_a_flag_alone_makes_a_format_string(fill):
    english, *_ = fill("a.po", '#, c-format\nmsgid "3割"\nmsgstr ""\n\nmsgid "4割"\nmsgstr ""\n')

    assert [entry.msgstr for entry in polib.pofile(english)] == ["30%%", "40%"]
