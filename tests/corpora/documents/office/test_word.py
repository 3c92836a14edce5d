import re
from zipfile import ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from corpora.documents import Draft, Filled, translate_file
from corpora.errors import DataError

BODY = "word/document.xml"
RAISED = '<vertAlign val="superscript"/>'
TAB, BREAK, NOTE = "<r><tab/></r>", "<r><br/></r>", '<r><footnoteReference id="1"/></r>'
ENGLISH = {
    "猫": "cat",
    "犬": "dog",
    "猫が好きだ。": "I like cats.",
    "犬もいる。": "There are dogs too.",
    "<g1>猫</g1>": "<g1>cat</g1>",
    "<g1>猫</g1>が好きだ。": "I like <g1>cats</g1>.",
    "<g1>cat</g1>が好きだ。": "I like <g1>cat</g1>.",
    "<x1/>で<g2>猫</g2>を見る。": "See <g2>cats</g2> with <x1/>.",
    "[X1X]個あります。": "There are [X1X].",
    "価格は150円です。": "It costs 150 yen.",
    "価格は<g1>5万</g1>円です。": "It costs <g1>50,000</g1> yen.",
    "価格は[X1X]800円です。": "It costs [X1X]800 yen.",
}


def run(text, properties=""):
    properties = properties and f"<rPr>{properties}</rPr>"
    return f"<r>{properties}<t>{text}</t></r>"


def mark(kind):
    return f'<r><fldChar fldCharType="{kind}"/></r>'


def field(instruction, result):
    code = f"<r><instrText>{instruction}</instrText></r>"
    return mark("begin") + code + mark("separate") + result + mark("end")


def link(content):
    return f'<hyperlink id="a">{content}</hyperlink>'


def deleted(text):
    return f"<del><r><delText>{text}</delText></r></del>"


PARAGRAPHS = {
    "formatting": (
        f"<pPr><jc/></pPr>{run('猫', '<b/>')}{run('が好')}<proofErr/>{run('きだ。', '<lang/>')}",
        f"<pPr><jc/></pPr>{run('I like ')}{run('cats', '<b/>')}{run('.')}",
    ),
    "link and picture": (
        f"<r><drawing/><t>で</t></r>{link(run('猫'))}{run('を見る。')}",
        f"{run('See ')}{link(run('cats'))}{run(' with ')}<r><drawing/></r>{run('.')}",
    ),
    "cross-reference": (
        field("REF a", run("猫")) + run("が好きだ。"),
        run("I like ") + field("REF a", run("cats")) + run("."),
    ),
    "computed field": (
        field("NUMPAGES", run("10")) + run("個あります。"),
        run("There are ") + field("NUMPAGES", run("10")) + run("."),
    ),
    "bookmark": (
        run("猫が好") + "<bookmarkStart/><bookmarkEnd/>" + run("きだ。"),
        "<bookmarkStart/>" + run("I like cats.") + "<bookmarkEnd/>",
    ),
    "text box": (
        f"<r><pict><p>{run('犬')}</p></pict></r>{run('で')}{run('猫', '<i/>')}{run('を見る。')}",
        f"{run('See ')}{run('cats', '<i/>')}{run(' with ')}"
        f"<r><pict><p>{run('dog')}</p></pict></r>{run('.')}",
    ),
    "ruby": (
        f"<r><ruby><rt>{run('ねこ')}</rt><rubyBase>{run('猫')}</rubyBase></ruby></r>",
        run("cat"),
    ),
    "tabs and breaks": (
        "<r><t>猫</t><tab/><t>犬</t><br/><t>30</t></r>",
        run("cat") + TAB + run("dog") + BREAK + run("30"),
    ),
    "table of contents": (
        mark("begin") + mark("separate") + link(run("猫") + TAB + field("PAGEREF a", run("3"))),
        mark("begin") + mark("separate") + link(run("cat") + TAB + field("PAGEREF a", run("3"))),
    ),
    "a font on Japanese": (
        run("猫が") + run("好", '<rFonts ascii="MS Mincho"/>') + run("きだ。"),
        run("I like cats."),
    ),
    "a font on Latin": (
        run("cat", '<rFonts ascii="Consolas"/>') + run("が好きだ。"),
        run("I like ") + run("cat", '<rFonts ascii="Consolas"/>') + run("."),
    ),
    "power": (
        run("10") + run("3", RAISED) + run("個あります。"),
        run("There are 10") + run("3", RAISED) + run("."),
    ),
    "small print": (run("猫が好きだ。", RAISED), run("I like cats.", RAISED)),
    "struck price": (
        run("価格は") + run("1000", "<strike/>") + run("800円です。"),
        run("It costs ") + run("1000", "<strike/>") + run(" 800 yen."),
    ),
    "bold digit": (
        run("価格は1") + run("5", "<b/>") + run("0円です。"),
        run("It costs 150 yen."),
    ),
    "bold number": (
        run("価格は") + run("5", "<b/>") + run("万円です。"),
        run("It costs ") + run("50,000", "<b/>") + run(" yen."),
    ),
    "tracked changes": (
        run("価格は1") + deleted("0") + f"<ins>{run('5')}</ins>" + run("0円です。"),
        run("It costs 150 yen."),
    ),
    "footnote": (
        run("猫") + NOTE + run("が好きだ。犬もいる。"),
        run("I like cats.") + NOTE + run(" There are dogs too."),
    ),
    "citation": (
        run("猫") + run("1)", RAISED) + run("が好きだ。"),
        run("I like cats.") + run("1)", RAISED),
    ),
}


@pytest.mark.parametrize(("source", "expected"), PARAGRAPHS.values(), ids=PARAGRAPHS)
def test_formatting_follows_the_words_and_changes_no_number(job, source, expected):
    assert job.parts({BODY: f"<p>{source}</p>"}, ENGLISH) == {BODY: f"<p>{expected}</p>"}
    assert job.counts.left_empty == 0


def test_hidden_text_stays_hidden_and_is_counted(job):
    hidden = run("社外秘の", "<vanish/>")

    found = job.parts({BODY: f"<p>{hidden}{run('猫が')}{hidden}{run('好きだ。')}</p>"}, ENGLISH)

    assert found[BODY] == f"<p>{hidden}{run('I like cats.')}{hidden}</p>"
    assert job.counts == Filled(translated=1, left_empty=1)


def test_a_named_style_can_raise_a_digit(job):
    styles = f'<style styleId="a"><rPr>{RAISED}</rPr><basedOn val="b"/></style>'
    styles += '<style styleId="b"><basedOn val="a"/></style>'
    power = run("3", '<rStyle val="b"/>')
    parts = {BODY: f"<p>{run('10')}{power}{run('個あります。')}</p>", "word/styles.xml": styles}

    assert job.parts(parts, ENGLISH)[BODY] == f"<p>{run('There are 10')}{power}{run('.')}</p>"


def test_deleted_paragraph_marks_and_rows_are_accepted_too(job):
    first = f"<p><pPr><rPr><del/></rPr></pPr>{run('価格は1')}</p>"
    table = f"<tbl><tr><trPr><del/></trPr><tc><p>{deleted('犬')}</p></tc></tr></tbl>"

    found = job.parts({BODY: f"{first}<p>{run('50円です。')}</p>{table}"}, ENGLISH)

    assert found[BODY] == f"<p>{run('It costs 150 yen.')}</p>"


def test_a_weak_segment_stays_beside_a_translated_one(job):
    found = job.parts({BODY: f"<p>{run('鳥', '<b/>')}{TAB}{run('猫')}{TAB}{run('3')}</p>"}, ENGLISH)

    assert found[BODY] == f"<p>{run('鳥', '<b/>')}{TAB}{run('cat')}{TAB}{run('3')}</p>"
    assert job.counts == Filled(translated=1, kept=1, left_empty=1)


def test_every_part_is_translated_and_a_repeated_text_is_asked_for_once(job):
    names = "document", "header1", "footer2", "footnotes", "comments", "diagrams/data1"
    parts = {f"word/{name}.xml": f'<p>{run("猫")}</p><docPr descr="犬"/>' for name in names}

    found = job.parts(parts, ENGLISH)

    assert set(found.values()) == {f'<p>{run("cat")}</p><docPr descr="dog"/>'}
    assert sorted(job.asked) == ["犬", "猫"]


def test_list_labels_are_translated_and_lists_in_kana_are_counted(job):
    def levels(*formats):
        return "".join(
            f'<lvl ilvl="{n}"><numFmt val="{name}"/><lvlText val="{label}"/></lvl>'
            for n, (name, label) in enumerate(formats)
        )

    kana = ("aiueoFullWidth", "(%2)"), ("iroha", "%3")
    japanese = levels(("japaneseCounting", "第%1条"), *kana, ("decimal", "手順%4"))
    english = levels(("decimal", "Article %1"), *kana, ("decimal", "Step %4"))
    numbering = '<abstractNum abstractNumId="0">{}</abstractNum>'
    numbering += '<num numId="1"><abstractNumId val="0"/></num>'
    parts = {
        BODY: '<p><pPr><numPr><ilvl val="1"/><numId val="1"/></numPr></pPr></p>',
        "word/numbering.xml": numbering.format(japanese),
    }

    found = job.parts(parts, {"手順[X1X]": "Step [X1X]"})

    assert found["word/numbering.xml"] == numbering.format(english)
    assert job.counts == Filled(translated=2, left_empty=1)


@pytest.mark.parametrize(
    "content",
    [
        field("MERGEFIELD 氏名", run("«氏名»")),
        '<oMath xmlns="urn:math"><r><t>速度</t></r></oMath>',
        f"<sdt><sdtPr><dataBinding/></sdtPr><sdtContent>{run('猫')}</sdtContent></sdt>",
        "<unheardOf>猫</unheardOf>",
    ],
    ids=["merge field", "equation", "bound control", "unknown element"],
)
def test_japanese_that_is_not_offered_is_counted(job, content):
    assert job.parts({BODY: f"<p>{content}</p>"}, ENGLISH) == {BODY: f"<p>{content}</p>"}
    assert (job.asked, job.counts.left_empty) == ([], 1)


def test_another_kind_of_file_is_refused(job, tmp_path):
    (tmp_path / "a.xlsx").write_text("猫\tcat", encoding="utf-8")

    with pytest.raises(DataError, match=r"a\.xlsx: not a readable Office file"):
        job.file(tmp_path / "a.xlsx", {})


ATOMS = [
    run(text, properties)
    for text in ("猫", "。", "10", " ")
    for properties in ("", "<b/>", "<strike/>", "<vanish/>", RAISED)
]
ATOMS += [TAB, NOTE, "<r><drawing/></r>", mark("begin"), mark("separate"), mark("end")]
CONTENT = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: (
        st.lists(inner, max_size=6).map("".join)
        | inner.map(link)
        | inner.map(lambda result: field("REF a", result))
    ),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(content=CONTENT)
def test_any_paragraph_keeps_its_objects_digits_and_hidden_text(tmp_path, content):
    def inventory(xml):
        root = etree.fromstring(xml)
        names = [e.tag for e in root.iter() if not re.search(r"}(r|t|rPr|b|strike|v\w+)$", e.tag)]
        steps = [each.get("fldCharType") for each in root.iter("{*}fldChar")]
        hidden = sorted("".join(root.xpath("//*[*/*[local-name()='vanish']]//text()")))
        return sorted(names), steps, hidden, sorted(re.findall(r"\d", "".join(root.itertext())))

    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    source = f'<document xmlns="{namespace}"><p>{run("猫")}{content}</p></document>'
    with ZipFile(tmp_path / "a.docx", "w") as package:
        package.writestr(BODY, source)

    def engine(segments, shared):
        return [Draft(segment.replace("猫", "cat"), 1.0, "") for segment in segments]

    counts = translate_file(tmp_path / "a.docx", tmp_path / "b.docx", engine)

    with ZipFile(tmp_path / "b.docx") as package:
        found = package.read(BODY)
    assert inventory(found) == inventory(source)
    assert (counts.left_empty > 0) == ("猫" in found.decode())
