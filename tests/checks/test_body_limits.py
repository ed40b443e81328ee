import pytest

from tests.support import assert_clean, assert_finds, skill


@pytest.mark.parametrize(("longest", "more"), [("a\n" * 499, "a\n"), ("a" * 19_999, "aaaa")], ids=["lines", "tokens"])
def test_a_body_may_have_500_lines_and_5000_tokens(longest, more):
    """The blank line below the frontmatter counts."""
    assert_clean("long-body", skill(body=longest))
    assert_finds("long-body", skill(body=longest + more), "info")
