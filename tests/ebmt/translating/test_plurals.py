import pytest

from ebmt.translating.plurals import plural_form


@pytest.mark.parametrize(
    ("singular", "plural"),
    [
        ("%d file", "%d files"),
        ("Deleted %d old entry from %s.", "Deleted %d old entries from %s."),
        ("%d search result was found.", "%d search results were found."),
        ("There is %d child.", "There are %d children."),
        ("%d file in %s has changed.", "%d files in %s have changed."),
        ("%d person likes this.", "%d people like this."),
        ("%d file exists.", "%d files exist."),
        ("%d error found", "%d errors found"),
        ("%s has <b>%d</b> new message.", "%s has <b>%d</b> new messages."),
        ("Delete this %d item?", "Delete these %d items?"),
        ("%d of %d page", "%d of %d pages"),
        ("Files: %d", "Files: %d"),
        ("%d MB left", "%d MB left"),
    ],
)
def test_the_noun_and_its_verb_follow_the_count(singular, plural):
    for english in (singular, plural):
        assert plural_form("%d件", [english], singular=True) == singular
        assert plural_form("%d件", [english], singular=False) == plural


def test_a_counter_tells_which_placeholder_is_the_count():
    english = plural_form("{0}の{1}件", ["{0} users have {1} items"], singular=True)

    assert english == "{0} users have {1} item"


def test_a_message_that_shows_no_count_has_a_singular_too():
    assert plural_form("消す", ["Delete these files?"], singular=True) == "Delete this file?"


def test_a_stored_singular_is_used_as_it_is():
    stored = ["%d rows", "One row", "Just %d row"]

    assert plural_form("%d行", stored, singular=True) == "Just %d row"
