from hypothesis import given, settings
from hypothesis import strategies as st

from skilllint.syntax.yaml.libyaml import parse_with_libyaml
from skilllint.syntax.yaml.simple import parse_simple_yaml

VALUES = ["", " b", " é 漢", ' "a: b"', " 'a'", " ''", " a ", " a: b", " a #b", " a:", " >", " >-", " |", " |-", " [a]"]
lines = st.tuples(
    st.sampled_from(["", "", "", " ", "  ", "  ", "    "]),
    st.sampled_from(["a:", "a:", "b-c:", "-", "text ", "# note"]),
    st.sampled_from(VALUES),
).map("".join)


def shape(node):
    return node.kind, node.start, node.end, node.text, node.style, [shape(child) for child in node.children]


@settings(max_examples=3000)
@given(st.lists(lines, min_size=1, max_size=5).map("\n".join))
def test_gives_the_tree_that_libyaml_gives_or_none(text):
    if simple := parse_simple_yaml(text + "\n"):
        assert shape(simple) == shape(parse_with_libyaml(text + "\n").root)


def test_reads_what_most_skills_have():
    text = (
        "name: a\ndescription: >-\n  One.\n  Two.\ntools:\n- a\n- 'b'\nmetadata:\n  tags:\n    - c\n  by: \"d\"\nx: y\n"
    )
    assert shape(parse_simple_yaml(text)) == shape(parse_with_libyaml(text).root)
