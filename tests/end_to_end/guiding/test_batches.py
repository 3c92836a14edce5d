"""`ebmt prompts`, and `translate --replies`."""

import json

import pytest

TEXTS = {
    "彼は昨日3冊の本を買わなかった。": "He did not buy three books yesterday.",
    "彼女は古い車を売らなかった。": "She sold her old car.",
    "彼女は市場で魚を売った。": "She sold fish at the market.",
}
FIRST = next(iter(TEXTS))


def rows_of(outcome):
    assert outcome.code == 0, outcome
    return [json.loads(line) for line in outcome.out.splitlines()]


def answered(rows, chat):
    """A batch's output, which comes in any order."""
    responses = [chat.response(row["body"]) for row in rows]
    lines = [
        {"id": "batch_req_1", "custom_id": row["custom_id"], "error": None}
        | {"response": {"status_code": status, "request_id": "1", "body": body}}
        for row, (status, _, body) in zip(rows, responses, strict=True)
    ]
    return "".join(json.dumps(line) + "\n" for line in reversed(lines))


def test_a_batch_holds_the_requests_that_a_server_would_get(run, starter, chat):
    chat.script = {text: [english] for text, english in TEXTS.items()}
    given = "-b", starter, "--document", "12", *TEXTS

    rows = rows_of(run("prompts", "--model", "mock", *given))
    run("translate", *chat.options, "--model-concurrency=1", *given)

    assert [row["body"] for row in rows] == [body for _, _, body in chat.calls[:3]]
    assert [row["custom_id"].split("-")[0] for row in rows] == ["2", "3", "4"]
    assert {(row["method"], row["url"]) for row in rows} == {("POST", "/v1/chat/completions")}


def test_replies_are_checked_and_a_changed_sentence_gets_none(run, starter, chat, tmp_path):
    chat.script = {text: [english] for text, english in TEXTS.items()}
    chat.script["彼女は市場で魚を売った。"] = [chat.error(500, "Out of order")]
    rows = rows_of(run("prompts", "-b", starter, "--model", "mock", *TEXTS, FIRST))
    (tmp_path / "out.jsonl").write_text(answered(rows, chat), "utf-8-sig", newline="\r\n")
    edited = "彼は昨日4冊の本を買わなかった。", *TEXTS

    found = rows_of(
        run("translate", "-b", starter, "--replies=out.jsonl", "--format=jsonl", *edited)
    )

    assert len(rows) == 3
    assert [row["made_by"] for row in found] == ["engine", "model", "engine", "engine"]
    reasons = [found[n]["warnings"][0]["message"] for n in (0, 2, 3)]
    assert "no reply" in reasons[0] and "negation" in reasons[1] and "Out of order" in reasons[2]


def test_a_file_goes_through_a_batch_in_the_direction_that_it_declares(
    run, starter, chat, tmp_path
):
    english, japanese = "The teacher sent %s to %s.", "先生は%sを%sに送った。"
    chat.script["The teacher sent %1$s to %2$s."] = ["先生は%1$sを%2$sに送った。"]
    header = 'msgid ""\nmsgstr "Language: ja\\n"\n\n'
    (tmp_path / "in.po").write_text(f'{header}#, c-format\nmsgid "{english}"\nmsgstr ""\n', "utf-8")

    run("prompts", "-b", starter, "--model", "mock", "-i", "in.po", "-o", "in.jsonl")
    rows = [json.loads((tmp_path / "in.jsonl").read_text("utf-8"))]
    (tmp_path / "out.jsonl").write_text(answered(rows, chat), "utf-8")
    run("translate", "-b", starter, "--replies", "out.jsonl", "-i", "in.po", "-o", "out.po")

    assert f'msgstr "{japanese}"' in (tmp_path / "out.po").read_text("utf-8")
    assert (tmp_path / "in.jsonl").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "out.jsonl: holds no replies"),
        ('\n{"custom_id": "1-a-b", "respon', "out.jsonl:2: this is no reply"),
        ('{"custom_id": "1-a-b", "method": "POST", "body": {}}', "out.jsonl:1: this is no reply"),
        ('{"custom_id": "request-1", "response": null}', "out.jsonl:1: ebmt wrote no such"),
    ],
)
def test_a_file_that_is_no_batchs_output_is_refused(run, starter, tmp_path, content, said):
    (tmp_path / "out.jsonl").write_text(content, "utf-8")

    assert said in run("translate", "-b", starter, "--replies", "out.jsonl", FIRST).complaint
