"""In words: why a CAP has its class, and what it applies to."""

from cap import Cap
from cap.learning import classify
from cap.nouns import Noun
from ebmt.workbench.reports.cap_list import Listed


def class_reason(listed: Listed) -> str:
    cap, ratio = listed.cap, f"{listed.ratio:g}"
    parent, child = cap.parent_frequency, cap.child_frequency
    counted = classify(parent, child, listed.ratio)
    counts = (
        f"{cap.verb} is unsaid {_times(parent)} with the parent {cap.parent} ({cap.parent_english})"
        f", and {_times(child)} with the child {cap.child} ({cap.child_english})."
    )
    comparison = {
        "P": f"As {parent:,} is more than {ratio} × {child:,}, the parent implies the verb",
        "C": f"As {child:,} is more than {ratio} × {parent:,}, the child implies the verb",
        "PC": f"As neither count is more than {ratio} × the other, it takes both to imply the verb",
    }[counted]
    if listed.verdict in (None, "reject"):
        return f"{counts} {comparison}."
    return f"You gave it this class. By the counts it is {counted}: {counts} {comparison}."


def reach(cap: Cap) -> str:
    """The children and parents with which the CAP may condense a chain."""
    child = _like(cap.child_noun) if cap.child_is_open else f"only {cap.child}"
    child = "any thing" if cap.by_class and cap.any_child and cap.child_is_open else child
    parent = _like(cap.parent_noun) if cap.parent_is_open else f"only {cap.parent}"
    found = f"As child, {child}. As parent, {'any noun' if cap.any_parent else parent}."
    if cap.by_class:
        found += " That is more than its class gives, since many such nouns leave this verb unsaid."
    return found


def _like(noun: Noun) -> str:
    return f"any noun like {noun.text}" + f" ({noun.category})" * noun.category.isupper()


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")
