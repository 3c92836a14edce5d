from hypothesis import given, settings
from hypothesis import strategies as st

from alignment.support.record_table import RecordTable, pack_records

keys = st.text("aあ亜", max_size=3)


@settings(derandomize=True)
@given(st.lists(st.tuples(st.sets(keys), st.binary())), keys)
def test_a_key_finds_what_a_scan_finds(records, key):
    table = RecordTable(pack_records(records))

    assert table.candidates(key) == [record for owners, record in records if key in owners]
    assert list(table) == [record for _, record in records]
