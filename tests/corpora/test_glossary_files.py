import pytest

from corpora.errors import DataError
from corpora.glossary import read_glossary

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

    assert read_glossary(tmp_path / name) == {"主系": "primary", "マスター": "primary"}


def test_a_termbase_without_japanese_is_refused_with_its_languages(tmp_path):
    (tmp_path / "a.tbx").write_text(TBX_3.replace('"ja"', '"zh"'), encoding="utf-8")

    with pytest.raises(DataError, match="holds en, zh"):
        read_glossary(tmp_path / "a.tbx")
