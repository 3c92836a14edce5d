"""A stored pair as it is parsed and aligned: in the form in which the engine meets its input."""

import re

from corpora.text.markup import icu
from corpora.text.markup.access_keys import label_of, without_key
from corpora.text.markup.arguments import numbered
from corpora.text.markup.formatting import as_read
from corpora.text.markup.wrappers import Wrapper, unwrap

_ADDITIONS = re.compile(r"(?<=[%*])\d+\$|(?<=\{)\d+|, (?:number|remainder)(?=\})")


def plain_pair(japanese: str, english: str) -> tuple[str, str]:
    """The pair without wrappers, access keys or ICU's choices, and with each argument numbered.

    The numbers tell the aligner which %s is which.
    """
    if label := label_of(japanese):
        japanese, english = label.text + label.tail + label.rest, without_key(english, label.marker)
    japanese, wrappers = unwrap(numbered(as_read(_usual_variant(japanese))))
    english = unwrap(numbered(_usual_variant(english)))[0]
    for wrapper in wrappers:
        english = _without_counterpart(english, wrapper, japanese)
    return japanese, english


def without_additions(plain: str) -> str:
    """A side of a plain pair, less whatever `plain_pair` may have put in."""
    return _ADDITIONS.sub("", plain)


def _usual_variant(message: str) -> str:
    """An ICU message with each choice replaced by its last branch, `other`."""
    for choice in reversed(icu.choices(message)):
        branch = choice.branches.get("other") or next(reversed(choice.branches.values()))
        message = message[: choice.start] + _usual_variant(branch) + message[choice.end :]
    return message


def _without_counterpart(english: str, wrapper: Wrapper, japanese: str) -> str:
    """Take a Japanese wrapper off the English too, where light markup looks like a code."""
    if wrapper.closing not in english:
        return english
    opening, closing = re.escape(wrapper.opening), re.escape(wrapper.closing)
    for match in re.finditer(rf"(?<![*`]){opening}([^][*`]{{1,300}}?){closing}(?![*`])", english):
        if match[0] not in japanese and match[1] == match[1].strip():
            return english[: match.start()] + match[1] + english[match.end() :]
    return english
