import pytest

from corpora.text.markup import code_faults

PLURAL = "{n, plural, other {{name}の#件}}"


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("%sの%d", "%2$d of %1$s"),
        ("%2$sの%1$d", "%d of %s"),
        ("{}の{}", "{1} of {0}"),
        ("%d個のファイル", "One file"),
        ("%sは3割", "%s is 30%%"),
        ("%Y年%m月%d日", "%B %e, %Y"),
        ("保存(&S)", "Sa&ve"),
        ("[本](a.md)と:ref:`例 <b>`", "A [book](a.md) and :ref:`an example <b>`"),
        ("<b>赤い</b>*本*", "A red book"),
        ('<img alt="猫">と<g1>犬</g1>', '<g1>A dog</g1> and <img alt="A cat">'),
        ("``None``とTrue", "None and ``True``"),
        ("<名前>を入力", "Enter <name>"),
        ("5ドル", "$5"),
        (PLURAL, "{n, plural, one {{name}'s item} other {{name}'s # items}}"),
    ],
)
def test_what_a_translator_may_do_is_no_fault(japanese, english):
    assert code_faults(japanese, english) == []


@pytest.mark.parametrize(
    ("japanese", "english", "fault"),
    [
        ("%sの%d", "%d", "%s is missing"),
        ("%sの%s", "%s", "%s is missing"),
        ("%s", "%s %d", "%d is not in the Japanese"),
        ("%sの%d", "%d of %s", "%s is read as %d"),
        ("%sの%s", "%2$s of %s", "numbered and some are not"),
        ("%(a)sの本", "%(b)s's book", "%(a)s is missing"),
        ("%sは3割", "%s is 30%", "written %%"),
        ("%Y年%m月", "%Y", "%m is missing"),
        ("{名前}の本", "{name}'s book", "{名前} is missing"),
        ("$1と$2", "$1", "$2 is missing"),
        ("<g1>本</g1>", "A book", "<g1> is missing"),
        ("<b>本</b>", "<b>A book", "do not pair up"),
        ("<g1>本</g1>", "</g1>A book<g1>", "do not pair up"),
        ("``a``と``a``", "``a`` and", "``a`` is missing"),
        ("``User``の本", "The UserModel's book", "``User`` is missing"),
        ("[本](a.md)", "A book", "link to a.md"),
        ("10<sup>3</sup>個", "103", "10<sup>3</sup> is missing"),
        ("保存(&S)", "Save", "access key &S"),
        (PLURAL, "{n, plural, other {{name}'s # items}", "does not parse"),
        (PLURAL, "{n, plural, other {# items}}", "{name} is missing"),
        (PLURAL, "{n, plural, other {{name}'s items}}", "# is missing"),
        (PLURAL, "{n, plural, one {{name}'s # item}}", 'no branch "other"'),
    ],
)
def test_a_lost_added_or_broken_code_is_named(japanese, english, fault):
    assert fault in " ".join(code_faults(japanese, english))
