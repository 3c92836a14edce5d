"""Menu paths, such as ［設定］→［綴り］: labels that keep their order and stay together."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corpora.text.script import narrow

ARROWS = (*"→⇒⇨➡›»▶>＞", "->", "&gt;")

_TEXT = r"(?P<text>[^][［］【】「」『』〔〕<>*\n。]{1,60}+)"
_ITEM = re.compile(
    rf"(?P<opening><[A-Za-z\d][^<>]{{0,99}}(?<!/)>[\[［「]?|\*\*|[\[［【「『〔]){_TEXT}"
    r"(?P<closing>[]］」]?</\w+>|\*\*|[]］】」』〕](?!\())"
)
# A dash joins a path only between square brackets.
_STEP = re.compile(rf" ?(?:{'|'.join(ARROWS)}) ?|(?<=[]］]) ?[-－−‐] ?(?=[\[［])")
_ENGLISH_MARKS = str.maketrans("【】〔〕「」『』", '[][]""""')


class MenuPath(NamedTuple):
    """Characters [start, end) of a text."""

    start: int
    end: int
    labels: list[str]
    joints: list[str]  # In English: what comes before, between and after the labels.


def menu_paths(text: str) -> Iterator[MenuPath]:
    """Each run of two or more bracketed or tagged labels with arrows between them."""
    position = 0
    while first := _ITEM.search(text, position):
        labels, joints, last = [first["text"]], [first["opening"]], first
        while (step := _STEP.match(text, last.end())) and (item := _ITEM.match(text, step.end())):
            labels.append(item["text"])
            joints.append(f"{last['closing']} {step[0].strip()} {item['opening']}")
            last = item
        position = last.end()
        if len(labels) > 1:
            marks = [
                narrow(joint).translate(_ENGLISH_MARKS) for joint in (*joints, last["closing"])
            ]
            yield MenuPath(first.start(), position, labels, marks)
