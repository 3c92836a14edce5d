import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corpora.documents import Draft, Filled, translate_file
from corpora.errors import DataError
from corpora.files import MAX_LINE


def engine(segments, shared):
    assert not shared
    english = (s.replace("猫", "cat").replace("記号", '"\\\n') for s in segments)
    return [Draft(text, float("犬" not in text), "") for text in english]


def fill(tmp_path, text, name="a.json"):
    source, target = tmp_path / name, tmp_path / f"out-{name}"
    source.write_bytes(text.encode())
    counts = translate_file(source, target, engine, min_confidence=0.5)
    return target.read_bytes().decode(), counts


def test_keys_layout_comments_and_other_values_stay(tmp_path):
    text = '\ufeff{ // "猫"\r\n\t"猫" : "@",\r\n"a":[1.50,null,{"b":"@ {{n}}"},"犬","x\\/y"] }'

    found = fill(tmp_path, text.replace("@", "猫"))

    assert found == (text.replace("@", "cat"), Filled(translated=2, kept=1, left_empty=1))


def test_english_is_escaped(tmp_path):
    assert fill(tmp_path, r'["記号。", "\u732b\u3002"]')[0] == r'["\"\\\n。", "cat\u3002"]'


@pytest.mark.parametrize(
    ("name", "template"),
    [
        (
            "messages.json",
            '{"a": {"message": "_", "description": "猫",'
            ' "placeholders": {"n": {"content": "_", "example": "猫"}}}}',
        ),
        ("formatjs.json", '{"a": {"defaultMessage": "_", "description": "猫"}}'),
        ("i18next.json", '{"a": {"message": "_", "description": "_"}, "b": "_"}'),
        ("app.arb", '{"a": "_", "@a": {"description": "猫"}, "b": "_"}'),
    ],
)
def test_notes_for_translators_stay(tmp_path, name, template):
    assert fill(tmp_path, template.replace("_", "猫"), name)[0] == template.replace("_", "cat")


def test_a_keys_suffix_chooses_the_plural_form(tmp_path):
    source, target = tmp_path / "a.json", tmp_path / "b.json"
    source.write_text(json.dumps(dict.fromkeys(["a_one", "a_other", "a_ordinal_one", "one"], "猫")))

    translate_file(
        source, target, lambda _, __, forms: [Draft(str(f.plural), 1, "") for f in forms]
    )

    assert list(json.loads(target.read_text()).values()) == ["one", "other", "None", "None"]


def test_an_arb_file_names_its_new_language(tmp_path):
    assert fill(tmp_path, '{"@@locale": "ja"}', "a.arb")[0] == '{"@@locale": "en"}'


@pytest.mark.parametrize("text", ['/* a\n*/ {"a": "猫" "b": 1}', '{\n"a": "猫', "\n" + "{}" * 2])
def test_bad_json_is_refused_with_its_line(tmp_path, text):
    with pytest.raises(DataError, match=r"a\.json:2: bad JSON at column"):
        fill(tmp_path, text)


TEXT = st.text('猫a "\\/*{}[]:,\n', max_size=5)
VALUES = st.recursive(
    TEXT | st.integers() | st.none(), lambda v: st.lists(v) | st.dictionaries(TEXT, v), max_leaves=9
)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(document=VALUES, indent=st.sampled_from([None, 2]), escaped=st.booleans())
def test_only_the_strings_of_any_document_change(tmp_path, document, indent, escaped):
    def english(value):
        if isinstance(value, dict):
            return {key: english(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(english, value))
        return value.replace("猫", "cat") if isinstance(value, str) else value

    found, _ = fill(tmp_path, json.dumps(document, indent=indent, ensure_ascii=escaped))

    assert found == json.dumps(english(document), indent=indent, ensure_ascii=escaped)


def test_a_counted_message_gains_the_singular_that_japanese_lacks(tmp_path):
    source, target = tmp_path / "a.json", tmp_path / "b.json"
    source.write_text(
        '{"in": {\n  "cat_other": "{{count}}匹",\n  "reason_other": "その他"\n},'
        '"dog_one": "{{count}}匹", "dog_other": "{{count}}匹"}',
        "utf-8",
    )

    translate_file(
        source, target, lambda _, __, forms: [Draft(str(f.plural), 1, "") for f in forms]
    )

    assert target.read_text() == (
        '{"in": {\n  "cat_one": "one",\n  "cat_other": "other",\n  "reason_other": "other"\n},'
        '"dog_one": "one", "dog_other": "other"}'
    )


def test_a_minified_file_may_be_longer_than_any_line_of_text(tmp_path):
    text = json.dumps({"image": "A" * MAX_LINE, "label": "@"})

    assert fill(tmp_path, text.replace("@", "猫"))[0] == text.replace("@", "cat")
