import pytest

from ebmt.verification.identifiers import identifier_faults


@pytest.mark.parametrize(
    ("japanese", "english", "lost"),
    [
        ("セル A1 を選択します。", "Select cell A10.", "A1"),
        ("Ｆ２を押します。", "Press the key.", "F2"),
        ("max_size を設定します。", "Set the size.", "max_size"),
        ("setup.exe を実行します。", "Run setup.", "setup.exe"),
        ("A1 と B1 の和を A1 に入れます。", "Put the sum of B1 in A1.", "A1"),
    ],
)
def test_a_lost_identifier_is_named(japanese, english, lost):
    (fault,) = identifier_faults(japanese, english)
    assert lost in fault


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("Sheet1 を開く", "Open sheet 1"),
        ("5kg の米", "Five kilos of rice"),
        ("{max_size} 個", "Some"),
    ],
)
def test_respacing_units_and_marked_codes_are_not_its_business(japanese, english):
    assert identifier_faults(japanese, english) == []
