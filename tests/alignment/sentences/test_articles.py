import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as limits
from hypothesis import strategies as st

from alignment.sentences import CONFIDENT, align_documents, misaligned_rows
from alignment.sentences.aligner import encode_documents
from alignment.sentences.anchors import longest_chain
from alignment.sentences.evidence import Evidence
from alignment.sentences.lattice import _PRIORS, _SHAPES, _band, likely_pairs
from alignment.sentences.learning import learn
from alignment.sentences.sides import single_spans
from alignment.sentences.terms import japanese_tokens
from alignment.trees.tree import Tree, TreePair

STORY = [
    ("その寺は1397年に京都で建てられた。", "The temple was built in Kyoto in 1397."),
    ("庭には大きな池と三つの島がある。", "The garden has a large pond and three islands."),
    ("冬には雪が屋根を白く覆う。", "In winter, snow covers the roof in white."),
    ("若い僧が火事の原因を警察に話した。", "A young monk told the police the cause of the fire."),
    ("観光客はバスかタクシーで駅から来る。", "Tourists come from the station by bus or taxi."),
    ("入場料は大人が500円である。", "The admission fee is 500 yen for adults."),
]
JAPANESE, ENGLISH = map(list, zip(*STORY, strict=True))
NO_ANCHORS = np.empty((0, 2), int)


def confident(japanese, english):
    [matches] = align_documents([(japanese, english)])
    return [(list(m.japanese), list(m.english)) for m in matches if m.score >= CONFIDENT]


def test_sentences_with_no_counterpart_are_left_out():
    found = confident(JAPANESE[:1] + JAPANESE[2:], ENGLISH[:3] + ENGLISH[4:])
    assert found == [([0], [0]), ([1], [2]), ([3], [3]), ([4], [4])]


def test_one_sentence_may_translate_two():
    english = [ENGLISH[0], f"{ENGLISH[1][:-1]}, and {ENGLISH[2]}", *ENGLISH[3:]]
    japanese = [JAPANESE[0], f"{JAPANESE[1][:-1]}、{JAPANESE[2]}", *JAPANESE[3:]]
    assert ([1, 2], [1]) in confident(JAPANESE, english)
    assert ([1], [1, 2]) in confident(japanese, ENGLISH)


def test_half_a_translation_is_not_confident():
    japanese = [JAPANESE[0], f"{JAPANESE[1][:-1]}、{JAPANESE[2]}", *JAPANESE[3:]]
    found = confident(japanese, ENGLISH[:2] + ENGLISH[3:])
    assert found == [([0], [0]), ([2], [2]), ([3], [3]), ([4], [4])]


def test_unrelated_documents_give_no_confident_pair():
    assert confident(JAPANESE[:3], ENGLISH[3:]) == []


@pytest.mark.parametrize(
    ("japanese", "right", "wrong"),
    [
        ("昭和20年だった。", "It was 1945.", "It was 1954."),
        ("3万人だ。", "They are 30,000.", "They are 40,000."),
        ("足利義満だ。", "It is Yoshimitsu.", "It is Nobunagano."),
        ("ロドリゲスだ。", "It is Rodriguez.", "It is Fernandez."),
        ("猫が眠る。", "Cats are sleeping.", "Dogs are swimming."),
    ],
)
def test_numbers_names_and_glosses_are_evidence(japanese, right, wrong):
    evidence = Evidence(encode_documents([([japanese], [right, wrong])]))
    for_right, for_wrong = evidence.of_words(single_spans(np.array([[0, 0], [0, 1]])))
    assert for_right > 0 > for_wrong


def test_a_translation_that_no_dictionary_has_is_learned():
    pairs = [("猫だ。", "A blorf.")] * 6 + STORY * 10
    sides = encode_documents([tuple(zip(*pairs, strict=True))])
    spans = single_spans(np.arange(len(pairs)).repeat(2).reshape(-1, 2))
    assert Evidence(sides).of_words(spans[:1]) < 0 < learn(sides, spans).of_words(spans[:1])


def test_a_long_untranslated_chapter_is_passed_over():
    japanese = [f"{n}番の部屋には{n + 3000}冊の本がある。" for n in range(100, 500)]
    english = [f"Room {n} holds {n + 3000} books." for n in range(100, 500)]
    found = confident(japanese, english[:50] + english[350:])
    assert found == [([i], [j]) for j, i in enumerate([*range(50), *range(350, 400)])]


def test_the_band_grows_with_the_sum_of_the_lengths():
    cells = [len(_band(n, n, np.array([[10, 10], [11, n // 2]]))[0]) for n in (5000, 10_000)]
    assert cells[1] < 2.05 * cells[0] < 100 * 10_000


@given(st.integers(0, 4), st.integers(0, 4), st.integers(0, 1000))
def test_posteriors_are_those_of_summing_over_every_path(rows, columns, seed):
    table = np.random.default_rng(seed).normal(0, 4, (5, 5, 5, 5))

    def paths(i, j):
        if (i, j) == (rows, columns):
            yield 0.0, ()
        for (down, across), prior in zip(_SHAPES, _PRIORS, strict=True):
            if i + down <= rows and j + across <= columns:
                spans = ((i, i + down, j, j + across),) if down and across else ()
                step = prior + sum(table[span] for span in spans)
                yield from ((step + s, spans + rest) for s, rest in paths(i + down, j + across))

    every, expected = list(paths(0, 0)), {}
    total = sum(np.exp(score) for score, _ in every)
    for score, spans in every:
        for span in spans:
            expected[span] = expected.get(span, 0) + np.exp(score) / total
    spans, chances = likely_pairs(rows, columns, NO_ANCHORS, lambda s: table[tuple(s.T)], 1)
    found = dict(zip(map(tuple, spans.tolist()), chances, strict=True))
    assert found == pytest.approx({span: p for span, p in expected.items() if p > 0.5})


def test_the_chain_of_anchors_ignores_a_stray_one():
    points = np.array([[0, 0], [1, 9], [2, 2], [2, 3], [3, 3], [4, 5]])
    assert longest_chain(points).tolist() == [[0, 0], [2, 2], [3, 3], [4, 5]]


def sides(texts):
    odd = st.text("寺猫のa 1,.()（）、。?\0", max_size=12)
    return st.lists(st.sampled_from(texts) | odd, max_size=6)


@limits(max_examples=60)
@given(st.lists(st.tuples(sides(JAPANESE), sides(ENGLISH)), max_size=3))
def test_pairs_lie_in_their_document_and_never_cross(documents):
    for (japanese, english), matches in zip(documents, align_documents(documents), strict=True):
        for side, texts in enumerate((japanese, english)):
            used = [place for match in matches for place in match[side]]
            assert used == sorted(set(used) & set(range(len(texts))))
        assert all(0 <= match.score <= 1 for match in matches)


def test_only_the_row_with_the_wrong_english_is_reported():
    rows = [*STORY, (JAPANESE[3], "Closed on Mondays.")]
    trees = [
        [TreePair(Tree(ja, tuple(japanese_tokens(ja)), ()), Tree(en, (), ()))] for ja, en in rows
    ]
    assert list(misaligned_rows(trees)) == [6]
    assert misaligned_rows([]) == {}
