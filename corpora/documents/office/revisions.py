"""Word's tracked changes. They are changes to Japanese wording, so they cannot carry over."""

from lxml import etree

from corpora.formats.xml import Element, name_of, sibling_tag

_REMOVALS = ("del", "moveFrom")
_INSERTIONS = ("ins", "moveTo")
_RECORDS = (
    *(f"move{way}Range{end}" for way in ("From", "To") for end in ("Start", "End")),
    *(f"{owner}PrChange" for owner in ("r", "p", "sect", "tbl", "tr", "tc")),
    *("tblPrExChange", "tblGridChange", "numberingChange"),
)


def accept_revisions(root: Element) -> bool:
    """Accept every change in a part of a Word document. Returns whether there was any."""

    def tags(*names: str) -> list[str]:
        return [sibling_tag(root, name) for name in names]

    if next(root.iter(*tags(*_REMOVALS, *_INSERTIONS, *_RECORDS)), None) is None:
        return False
    for removal in list(root.iter(*tags(*_REMOVALS))):
        owners = list(removal.iterancestors())
        match [name_of(owner) for owner in owners[:3]]:
            case ["trPr", "tr", _]:
                _remove_row(owners[1])
            case ["rPr", "pPr", "p"]:
                _join_to_next(owners[2])
    etree.strip_elements(root, *tags(*_REMOVALS, *_RECORDS), with_tail=False)
    etree.strip_tags(root, *tags(*_INSERTIONS))
    return True


def _remove_row(row: Element) -> None:
    table = next(row.iterancestors("{*}tbl"), None)
    _remove(row)
    if table is not None and table.find(".//{*}tr") is None:
        _remove(table)


def _join_to_next(paragraph: Element) -> None:
    """Merge a paragraph into the next, as deleting its mark does."""
    following = paragraph.getnext()
    if following is not None and name_of(following) == "p":
        start = int(following.find("{*}pPr") is not None)
        following[start:start] = [child for child in paragraph if name_of(child) != "pPr"]
        _remove(paragraph)


def _remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)
