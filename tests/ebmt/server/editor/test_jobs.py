from contextlib import closing

import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.errors import DataError
from corpora.formats.phrase import NAMESPACE
from corpora.memory import read_pairs
from ebmt.server.editor import jobs
from storage.base import Base


@pytest.fixture(scope="module")
def open_job(starter, tmp_path_factory):
    """Gives the path and the job of a file with this name and text."""
    folder = tmp_path_factory.mktemp("jobs")

    def open_job(name, text):
        (folder / name).write_bytes(text.encode())
        return folder / name, jobs.opened(folder / name, "utf-8-sig", "en", base)

    with closing(Base(starter)) as base:
        yield open_job


def joined(segment, targets):
    return "".join(targets[part] if isinstance(part, int) else part for part in segment.parts)


def filled(path, job, *targets, confirmed=False):
    segments = [
        jobs.Translated(each.source, joined(each, targets), "Row 1", confirmed=confirmed)
        for each in job.segments
    ]
    return jobs.filled(path, "utf-8-sig", job.to, segments).decode()


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(["猫", "。", "！", "「", "」", "a", " ", "\n", "\r\n", "%s", "<b>"]))
)
def test_the_rows_and_what_lies_between_them_are_the_whole_text(open_job, pieces):
    text = "".join(["犬", *pieces])

    _, job = open_job("notes.log", text)

    sources = [row.source for row in job.rows]
    whole = "".join(joined(segment, sources) for segment in job.segments)
    assert whole.replace(" ", "") == text.replace(" ", "")
    assert not any("\n" in source for source in sources)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.html", "<p>一つ。二つ。</p><p>一つ。</p>", "<p>A &amp; B. C.</p><p>D.</p>"),
        ("a.md", "# 一つ。二つ。\n\n- 一つ。\n", "# A & B. C.\n\n- D.\n"),
        ("a.json", '{"a": "一つ。二つ。", "b": "一つ。"}', '{"a": "A & B. C.", "b": "D."}'),
    ],
)
def test_each_sentence_is_a_row_and_a_repetition_has_its_own_text(open_job, name, text, expected):
    path, job = open_job(name, text)

    assert [row.source for row in job.rows] == ["一つ。", "二つ。", "一つ。"]
    assert filled(path, job, "A & B.", "C.", "D.") == expected


def test_a_format_string_is_one_row_and_each_plural_form_another(open_job):
    path, job = open_job(
        "a.po",
        'msgid "%sです。%sです。"\nmsgstr ""\n\nmsgid "済"\nmsgstr "Done"\n\n'
        'msgid "%d個"\nmsgid_plural "%d個"\nmsgstr[0] ""\nmsgstr[1] ""\n',
    )

    whole, _, counted = polib.pofile(filled(path, job, "%2$s. %1$s.", "%d item", "%d items"))

    assert [row.form.plural for row in job.rows] == [None, "one", "other"]
    assert (job.kept, whole.msgstr) == (1, "%2$s. %1$s.")
    assert counted.msgstr_plural == {0: "%d item", 1: "%d items"}


_UNIT = "<trans-unit id='1' {}><source>猫</source></trans-unit>"
_XLIFF = "<xliff version='1.2' {}><file source-language='ja'><body>{}</body></file></xliff>"


@pytest.mark.parametrize("confirmed", [False, True])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.po", 'msgid "猫"\nmsgstr ""\n'),
        ("a.po", '#, fuzzy\nmsgid "猫"\nmsgstr ""\n'),
        ("a.po", '#, fuzzy, c-format\r\nmsgid "猫"\r\nmsgstr ""\r\n'),
        ("a.xlf", _XLIFF.format("", _UNIT.format(""))),
        ("a.mqxliff", _XLIFF.format("xmlns:mq='MQXliff'", _UNIT.format("mq:status='NotStarted'"))),
        ("a.mxliff", _XLIFF.format(f"xmlns:m='{NAMESPACE}'", _UNIT.format("m:confirmed='0'"))),
        (
            "a.xlf",
            "<xliff version='2.0' srcLang='ja'><file><unit id='1'>"
            "<segment><source>猫</source></segment></unit></file></xliff>",
        ),
    ],
)
def test_only_a_confirmed_row_comes_back_as_a_reviewed_translation(open_job, name, text, confirmed):
    path, job = open_job(name, text)

    path.write_bytes(filled(path, job, "Cat", confirmed=confirmed).encode())

    assert [pair.english for pair in read_pairs([path])] == ["Cat"] * confirmed
    assert [pair.english for pair in read_pairs([path], drafts=True)] == ["Cat"]


def test_a_confirmed_copy_of_its_source_is_marked_as_translated(open_job):
    path, job = open_job("a.xlf", _XLIFF.format("", _UNIT.format("")))

    assert '<target state="translated">猫' in filled(path, job, "猫", confirmed=True)


def test_japanese_that_no_row_can_hold_is_counted(open_job):
    _, job = open_job("a.html", "<p>猫</p><pre>犬</pre>")

    assert (len(job.rows), job.left) == (1, 1)


@pytest.mark.parametrize(
    ("target", "fault"),
    [
        ("<g1>A</g1> B", "lacks <g2> </g2>"),
        ("<g1>A</g1> <g2>B</g2><x3/>", "has <x3/> too often"),
        ("<g1>A <g2>B</g1></g2>", "cross"),
    ],
)
def test_a_translation_that_the_document_could_not_take_is_refused(open_job, target, fault):
    path, job = open_job("a.html", "<p><b>猫</b>と<i>犬</i></p>")

    with pytest.raises(DataError, match=f"Row 1: .*{fault}"):
        filled(path, job, target)


@pytest.mark.parametrize(
    ("text", "fault"),
    [("", "no Japanese"), ("猫\n" * (jobs.MAX_ROWS + 1), "over 20,000 rows")],
    ids=["empty", "long"],
)
def test_a_text_with_no_rows_or_too_many_is_refused(open_job, text, fault):
    with pytest.raises(DataError, match=fault):
        open_job("a.txt", text)
