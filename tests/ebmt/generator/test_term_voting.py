import ebmt
from ebmt.evaluation.clause_checks import term_consistency


def test_a_document_puts_a_term_one_way(base_of):
    pairs = {
        "会議が始まった。": "The meeting started.",
        "会議が終わった。": "The meeting ended.",
        "会議を開く。": "Hold the meeting.",
        "先生は会議で歌った。": "The teacher sang at the conference.",
    }
    texts = ["今日会議が始まった。", "学生は会議で歌った。", "今日会議が終わった。"]
    with ebmt.Translator(base_of(pairs)) as translator:
        apart, together = (translator.translate_all(texts, document=each) for each in (False, True))

    assert term_consistency([apart]).percent < term_consistency([together]).percent == 100
