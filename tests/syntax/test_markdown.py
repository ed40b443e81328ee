from hypothesis import given, settings
from hypothesis import strategies as st

from skilllint.syntax.markdown.code_fences import find_code_fences, may_leave_a_fence_open
from skilllint.syntax.markdown.document import Markdown
from skilllint.syntax.python.errors import find_python_error
from skilllint.syntax.python.newer import without_newer_syntax
from tests.support import PROJECT

PIECES = ["```", "````", "~~~", "`", "md", "\n", "\r\n", "> ", "- ", "    ", "# ", "é😀", "[a](b)", "<!--", "\ufeff"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TEXTS)
def test_spans_are_in_order_and_slice_back_to_their_marks(text):
    markdown = Markdown(text)
    edges = [edge for fence in markdown.fences for edge in (fence.start, fence.end)]
    assert edges == sorted(edges)
    assert all(text.startswith(("```", "~~~"), fence.start) for fence in markdown.fences)
    assert all(text[start] == text[end - 1] == "`" for start, end in markdown.outline.code_spans)
    assert all(text[end - 1] == ")" for end in markdown.outline.link_ends)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(["```", "```sh", "````", "~~~", "text", "a ``` b", "c ```"]), max_size=8))
def test_the_quick_test_misses_no_open_fence(lines):
    text = "\n".join(lines)
    assert may_leave_a_fence_open(text.encode()) or all(fence.is_closed for fence in find_code_fences(text))


def test_deep_nesting():
    assert Markdown(">" * 100_000 + " `a`").is_code(100_002)


def test_rewriting_keeps_sound_python_sound():
    for path in sorted((PROJECT / "skilllint" / "checks").glob("*.py")):
        source = path.read_text(encoding="utf-8")
        older = without_newer_syntax(source)
        assert (find_python_error(older.encode()), older.count("\n")) == (None, source.count("\n"))
