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
    """The children and parents with which the CAP may condense a chain, and why so many."""
    any_child = cap.child_is_open and cap.by_class and cap.any_child
    child = _like(cap.child_noun) if cap.child_is_open else f"only {cap.child}"
    parent = _like(cap.parent_noun) if cap.parent_is_open else f"only {cap.parent}"
    found = (
        f"As child, {'any thing' if any_child else child}. "
        f"As parent, {'any noun' if cap.any_parent else parent}."
    )
    opens_child, opens_parent = cap.context == "P", cap.context == "C"
    if cap.child_is_open > opens_child or cap.parent_is_open > opens_parent or cap.any_parent:
        why = (
            "the verb is often unsaid with such nouns"
            if cap.by_class
            else "its English is an adjective"
        )
        found += f" That is more than class {cap.context} gives, because {why}."
    return found


def _like(noun: Noun) -> str:
    return f"any noun like {noun.text}" + f" ({noun.category})" * noun.category.isupper()


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")
