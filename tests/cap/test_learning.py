import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import msgpack

from cap import Cap, learn, observe
from cap.learning import classify


def test_all_three_classes_arise_from_counts(corpus, caps_from):
    found = {
        (cap.child, cap.parent): (
            cap.context,
            cap.parent_frequency,
            cap.child_frequency,
            cap.pattern,
        )
        for cap in caps_from(corpus)
    }

    assert found["カナダ", "会議"] == ("P", 3, 1, "X で開かれた会議 → conference in X")
    assert found["病気", "子供"] == ("C", 1, 5, "病気にかかった X → X with disease")
    assert found["各国", "チーム"] == ("PC", 1, 1, "各国から派遣されたチーム → team from country")


@pytest.mark.parametrize(
    ("parent", "child", "context"), [(17, 4, "P"), (4, 2, "PC"), (2, 4, "PC"), (2, 5, "C")]
)
def test_a_side_is_context_only_beyond_the_ratio(parent, child, context):
    assert classify(parent, child, 2) == context


def test_a_higher_ratio_generalises_less(corpus, caps_from):
    assert {cap.context for cap in caps_from(corpus, ratio=5)} == {"PC"}


def test_a_repeated_chain_is_one_cap_with_all_its_sentences(corpus, caps_from):
    (cap,) = [cap for cap in caps_from(corpus) if cap.parent_english == "man"]

    assert cap.sentences == (3, 4)


def test_times_that_the_verb_was_said_lower_reliability(corpus, caps_from, pair):
    said = pair(
        "東京 で | 開か れ た | 会議",
        "a conference | held | in Tokyo",
        "東京=Tokyo 開か=held 会議=conference",
    )

    alone, opposed = caps_from(corpus[:3])[0], caps_from(corpus[:3] + [said] * 9)[0]

    assert 0 < opposed.reliability < 0.3 < 0.6 < alone.reliability < 1


def test_a_doubtful_chain_needs_others_of_its_verb(corpus, caps_from, pair):
    doubtful = pair("東京 で | 開か れ た | 会議", "a parley | in Tokyo", "東京=Tokyo 会議=parley")

    assert caps_from([doubtful]) == []
    assert len(caps_from([*corpus[:3], doubtful])) == 4


def test_known_caps_count_towards_the_class_of_a_new_one(corpus, caps_from):
    (new,) = learn(observe(corpus[2], 9), known=caps_from(corpus[:2]))

    assert (new.child, new.context, new.parent_frequency, new.sentences) == ("インド", "P", 3, (9,))


def test_a_record_from_before_the_last_field_still_loads(corpus, caps_from):
    cap = caps_from(corpus)[0]
    fields = msgpack.decode(msgpack.encode(cap))

    assert msgpack.decode(msgpack.encode(fields[:13]), type=Cap) == cap


def test_caps_survive_storage(corpus, caps_from):
    caps = caps_from(corpus)

    assert msgpack.decode(msgpack.encode(caps), type=list[Cap]) == caps


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.data())
def test_the_order_of_the_corpus_changes_no_count(corpus, caps_from, data):
    def summary(pairs):
        return sorted((cap.pattern, cap.context, cap.reliability) for cap in caps_from(pairs))

    assert summary(data.draw(st.permutations(corpus))) == summary(corpus)
