import pytest

from corpora.errors import DataError
from corpora.glossary import read_glossary
from corpora.terms import GlossaryEntry, Status

TBX = """<martif><text><body><termEntry>
  <langSet xml:lang="en-US">
    <tig><term>master</term>
      <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
    <tig><term>leader</term></tig>
    <tig><term>primary</term>
      <termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></tig>
  </langSet>
  <langSet xml:lang="ja"><tig><term>主系</term></tig><tig><term>マスター</term></tig></langSet>
</termEntry></body></text></martif>"""
TBX_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry>
  <langSec xml:lang="ja"><termSec><term>主系</term></termSec>
    <termSec><term>マスター</term></termSec></langSec>
  <langSec xml:lang="en"><termSec><term>primary</term></termSec></langSec>
</conceptEntry></body></text></tbx>"""
OMEGAT = """# Glossary in tab-separated format -*- coding: utf-8 -*-
primary\t主系\tAs the client asked.
primary\tマスター
master\tマスター
"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tbx", TBX),
        ("a.tbx", TBX_3),
        ("glossary.txt", OMEGAT),
        ("a.csv", "id,Japanese term,English term\n1,主系,primary\n2,マスター, primary\n3,副系,\n"),
    ],
    ids=["tbx", "tbx3", "omegat", "csv"],
)
def test_each_japanese_term_gets_the_preferred_or_first_english_term(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")

    found = {term: entry.english for term, entry in read_glossary(tmp_path / name).items()}

    assert found == {"主系": "primary", "マスター": "primary"}


def test_a_termbase_without_japanese_is_refused_with_its_languages(tmp_path):
    (tmp_path / "a.tbx").write_text(TBX_3.replace('"ja"', '"zh"'), encoding="utf-8")

    with pytest.raises(DataError, match="holds en, zh"):
        read_glossary(tmp_path / "a.tbx")


def termbase(path, english, attributes=""):
    path.write_text(
        f"""<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="http://www.tbxinfo.net/ns/min">
        <conceptEntry {attributes}><langSec xml:lang="ja"><termSec><term>設定</term></termSec>
        </langSec><langSec xml:lang="en">{english}</langSec></conceptEntry></tbx>""",
        "utf-8",
    )
    return path


@pytest.mark.parametrize(
    "status",
    [
        "<min:administrativeStatus>deprecatedTerm-admn-sts</min:administrativeStatus>",
        '<termNote type="administrativeStatus">supersededTerm-admn-sts</termNote>',
        '<termNote type="normativeAuthorization">deprecatedTerm</termNote>',
        '<termNoteGrp><termNote type="usageStatus">notRecommended</termNote></termNoteGrp>',
        "<termStatus>obsolete</termStatus>",
        '<descripGrp><descrip type="Status">Do not use</descrip></descripGrp>',
        '<termNote type="forbidden">true</termNote>',
    ],
)
def test_a_rejected_tbx_term_is_forbidden(tmp_path, status):
    english = f"<termSec><term>knob</term>{status}</termSec><termSec><term>option</term></termSec>"

    assert read_glossary(termbase(tmp_path / "a.tbx", english)) == {
        "設定": GlossaryEntry("option", forbidden=["knob"])
    }


def test_an_admitted_term_gives_way_to_the_preferred_one(tmp_path):
    term = '<termSec><term>{}</term><termNote type="administrativeStatus">{}</termNote></termSec>'
    english = term.format("option", "admittedTerm-admn-sts")
    english += term.format("setting", "preferredTerm-admn-sts")

    assert read_glossary(termbase(tmp_path / "a.tbx", english)) == {
        "設定": GlossaryEntry("setting", admitted=["option"])
    }


def test_a_termbase_may_only_forbid(tmp_path):
    path = termbase(tmp_path / "a.tbx", "<tig><term>knob</term></tig>", 'weblate-flags="forbidden"')

    assert read_glossary(path) == {
        "設定": GlossaryEntry(forbidden=["knob"], status=Status.FORBIDDEN)
    }


@pytest.mark.parametrize(
    "text",
    [
        "ja,en,status\n設定,knob,Deprecated since 2020\n設定,option,draft\n",
        "日本語,状態,英語\n設定,使用禁止,knob\n設定,,option\n",
        "ja,en,Forbidden\n設定,knob,TRUE\n設定,option,FALSE\n",
        "日本語,英語,禁止訳\n設定,option,knob\n",
        "設定,knob,forbidden\n設定,option,do not use it for hardware\n",
        "設定,knob,\n設定,option,\n設定,knob,NG\n",
    ],
)
def test_a_table_forbids_by_a_status_or_by_a_column_of_terms(tmp_path, text):
    (tmp_path / "a.csv").write_text(text, "utf-8")

    assert read_glossary(tmp_path / "a.csv") == {
        "設定": GlossaryEntry("option", forbidden=["knob"])
    }
