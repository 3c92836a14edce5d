import ebmt
from ebmt.evaluation.clause_checks import term_consistency


def test_a_document_puts_a_term_one_way(base_of):
    pairs = {
        "会議が始まった。": "The meeting started.",
        "会議が終わった。": "The meeting ended.",
        "会議を開く。": "Hold the meeting.",
        "先生は会議で歌った。": "The teacher sang at the conference.",
    }
    texts = ["会議が始まった", "学生は会議で本を読んだ。", "会議が終わった"]
    with ebmt.Translator(base_of(pairs)) as translator:
        apart, together = (translator.translate_all(texts, document=each) for each in (False, True))

    assert term_consistency([apart]).percent < term_consistency([together]).percent == 100


def test_an_added_term_beats_the_built_one_until_it_is_removed(base_of):
    path = base_of()
    with ebmt.Translator(path) as translator, ebmt.Memory(path) as memory:
        memory.add("本", "volume")
        assert "volume" in translator.translate("先生が本を買った。").text
        memory.remove("本")
        assert "book" in translator.translate("先生が本を買った。").text
