"""The checks of a pair, gathered."""

from ebmt.models.glossary import Glossary
from ebmt.translating.checks import meaning_faults, tokenised


def kinds(japanese, english, glossary=None):
    return [
        fault.kind for fault in meaning_faults(japanese, english, tokenised(japanese), glossary)
    ]


def test_each_check_gives_its_own_kind():
    found = kinds("%s は35台を停止しません。", "It halts 53.", Glossary({"停止": "stop"}))

    assert found == ["polarity", "quantity", "code", "glossary"]


def test_a_doubled_percent_sign_is_a_percent_sign():
    assert kinds("%sの成功率は3割です。", "The success rate of %s is 30%%.") == []


def test_a_space_between_clauses_ends_a_sentence():
    assert len(tokenised("行きません かなり遠いです")) == 2
