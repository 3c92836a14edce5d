"""The plural and select arguments of ICU MessageFormat, found by pyicumessageformat."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import prod
from typing import Any, NamedTuple

from pyicumessageformat import Parser

OPENING = re.compile(r"\{\s*+[^\s{},]{1,80}+\s*+,\s*+(?:plural|select|selectordinal)\s*+,")
_PARSER = Parser({"include_indices": True, "require_other": False})
_DEPTH = {"{": 1, "}": -1}

_Node = dict[str, Any]


class Choice(NamedTuple):
    """An argument that selects one of several branches, at characters [start, end)."""

    start: int
    end: int
    name: str
    kind: str  # plural, select or selectordinal
    offset: int
    branches: dict[str, str]  # The text for each selector, with `number` for each #.
    variants: int  # How many messages it can give, once English has its plural forms.

    @property
    def number(self) -> str:
        """Its #, as a placeholder that keeps its meaning outside the branch."""
        return f"{{{self.name}, {'remainder' if self.offset else 'number'}}}"

    def written(self, branches: Iterable[tuple[str, str]]) -> str:
        """The same argument with other branches, each given as its selector and its text."""
        offset = f" offset:{self.offset}" * bool(self.offset)
        body = "".join(f" {selector} {{{text}}}" for selector, text in branches)
        return f"{{{self.name}, {self.kind},{offset}{body}}}"


def choices(message: str) -> list[Choice]:
    """The outermost choices, in order. A text that ICU could not read has none."""
    tokens: list[_Node] = []
    nodes = [node for node in _arguments(_parsed(message, tokens)) if "options" in node]
    if not nodes:
        return []
    starts = accumulate((len(token["text"]) for token in tokens), initial=0)
    numbers = {start: number for number, start in enumerate(starts)}
    return [_choice(node, tokens[numbers[node["start"]] : numbers[node["end"]]]) for node in nodes]


def argument_names(message: str) -> set[str]:
    """The names of the arguments at every depth of a message that has a choice."""
    return {node["name"] for node in _descendants(_parsed(message, []))}


def _parsed(message: str, tokens: list[_Node]) -> list[str | _Node]:
    try:
        return _PARSER.parse(message, tokens) if OPENING.search(message) else []
    except (SyntaxError, ValueError):
        return []


def _choice(node: _Node, tokens: list[_Node]) -> Choice:
    place = node["start"], node["end"]
    choice = Choice(*place, node["name"], node["type"], node.get("offset", 0), {}, _variants(node))
    depth, selector, texts = 0, "", list[str]()
    for token in tokens:
        step = _DEPTH.get(token["text"], 0) if token["type"] == "syntax" else 0
        if depth == 1 and token["type"] == "selector":
            selector, texts = token["text"], []
        elif (depth, step) == (2, -1):
            choice.branches[selector] = "".join(texts)
        elif depth >= 2:
            is_number = depth == 2 and token["type"] == "hash"
            texts.append(choice.number if is_number else token["text"])
        depth += step
    return choice


def _variants(node: _Node) -> int:
    branches = node.get("options", {"": []}).values()
    total = sum(prod(map(_variants, _arguments(branch))) for branch in branches)
    return total * {"plural": 2, "selectordinal": 4}.get(node.get("type", ""), 1)


def _arguments(nodes: list[str | _Node]) -> list[_Node]:
    return [node for node in nodes if isinstance(node, dict)]


def _descendants(nodes: list[str | _Node]) -> Iterator[_Node]:
    for node in _arguments(nodes):
        yield node
        for branch in node.get("options", {}).values():
            yield from _descendants(branch)
