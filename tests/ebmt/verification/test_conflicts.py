from corpora.pair import Pair
from ebmt.verification.conflicts import conflicts


def messages(*rows):
    pairs = [Pair(japanese, english, "", "a.po", line) for line, japanese, english in rows]
    return [fault and fault.message for fault in conflicts(pairs)]


def test_a_second_translation_points_to_the_first():
    found = messages(
        (1, "保存", "Save"), (2, "開く", "Open"), (3, "保存", "Keep"), (4, "保存", "Save")
    )
    assert found == [None, None, 'line 1 translates the same Japanese as "Save"', None]


def test_width_does_not_hide_a_conflict():
    assert messages((1, "ＰＣを起動", "Start the PC"), (2, "PCを起動", "Boot the PC"))[1]


def test_case_a_final_stop_and_plural_forms_make_no_conflict():
    assert not any(messages((1, "保存", "Save it"), (2, "保存", "save  it.")))
    assert not any(
        messages((1, "%d 件", "%d item"), (1, "%d 件", "%d items"), (5, "%d 件", "%d items"))
    )
