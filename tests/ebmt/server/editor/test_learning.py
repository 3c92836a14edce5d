import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

import ebmt
from ebmt.server.editor.learning import learn, undo
from storage.removals import Removals

PAIRS = st.tuples(
    st.sampled_from(["灯りを消す。", "灯りを消す", "ＡＢを消す。", "ABを消す。"]),
    st.sampled_from(["Turn it off.", "Put it out."]),
)


def state(memory):
    with memory.base.reading() as reader:
        return list(reader.entries(only_added=True)), Removals(reader).keys


def test_undoing_in_reverse_restores_every_pair_date_and_removal(starter, tmp_path):
    with ebmt.Memory(shutil.copy(starter, tmp_path)) as memory:

        @settings(max_examples=10)
        @given(
            st.lists(PAIRS, max_size=2), st.lists(PAIRS, max_size=2), st.lists(PAIRS, max_size=3)
        )
        def check(added, removed, confirmed):
            for pair in added:
                memory.add(*pair)
            for pair in removed:
                memory.remove(*pair)
            steps = [(state(memory), learn(memory, *pair)) for pair in confirmed]

            for before, receipt in reversed(steps):
                undo(memory, receipt)
                assert state(memory) == before

        check()


def test_a_removed_pair_that_was_confirmed_is_barred_again(starter_copy, tmp_path):
    (file := tmp_path / "past.tsv").write_text("灯りを消す。\tTurn it off.\n", "utf-8")
    with ebmt.Memory(starter_copy) as memory:
        memory.add_files([file])
        memory.remove("灯りを消す。")

        undo(memory, learn(memory, "灯りを消す。", "Turn it off."))

        assert memory.add_files([file])[0] == 0
