import pytest

import ebmt

CORPUS = """\
段落を削除します。\tDelete the paragraph.
段落を選択します。\tSelect the paragraphs.
段落内の文字を数えます。\tCount the characters in the paragraph.
段落を削除します。\tDelete the paragraph.
画像を削除します。\tDelete the image.
画像を選択します。\tSelect the image.
画像を保存します。\tSave the images.
画像を印刷します。\tPrint the picture.
画像を開きます。\tOpen the picture.
住所録を開きます。\tOpen the address book.
住所録を印刷します。\tPrint the address book.
選択した範囲の中にあるすべての表を、新しい文書の最後にコピーします。\tCopy all the tables in the selected range to the end of a new document.
"""  # noqa: E501


@pytest.fixture(scope="session")
def manual(tmp_path_factory):
    """The path of a small base. Do not change it."""
    folder = tmp_path_factory.mktemp("manual")
    (folder / "corpus.tsv").write_text(CORPUS, "utf-8")
    ebmt.build(folder / "corpus.tsv", folder / "manual.ebmt", jobs=1)
    return folder / "manual.ebmt"
