from hypothesis import given, settings
from hypothesis import strategies as st

from skilllint.model.summary import read_summary_fast, summary_of
from skilllint.syntax.frontmatter import parse_frontmatter

PIECES = ["word", "Use when", " ", "  ", ": ", ":", " #", "#", '"', "'", "\\", "é", "日本", "\t", "\xa0", "\u2028"]
PIECES += ["[", "]", "{", "&a", "*a", "!t", "- ", "---", "|", ">", "\r", "\x00", "null", "1.10", ","]
TEXT = st.lists(st.sampled_from(["word", " "] * 20 + PIECES), max_size=6).map("".join)
INDENTED = st.lists(
    st.tuples(st.sampled_from(["  "] * 6 + [" ", "   ", "", "- ", "\t"]), TEXT).map("".join), max_size=3
)
KEYS = ["license"] * 6 + ["metadata", "name", "description", "id", "kind", "scope", "when_to_use", '"name"', "Name"]
KEYS += ["disable-model-invocation", "# note", "? name"]


@st.composite
def skill_files(draw):
    text = draw(TEXT)
    styles = [f"Does {text}", text, f'"{text}"', f"'{text}'", ">-", "|", ">", ">+"]
    value = draw(st.sampled_from(styles))
    lines = ["---", f"name: {draw(st.sampled_from(['demo', 'a-1', 'null', '2048', '-', 'né', 'a b']))}"]
    for key in draw(st.lists(st.sampled_from(KEYS), max_size=1)):
        lines.insert(draw(st.integers(1, 2)), f"{key}: {draw(TEXT)}")
    lines += [f"description: {value}", *(draw(INDENTED) if value[:1] in ">|" or draw(st.booleans()) else [])]
    for key in draw(st.lists(st.sampled_from(KEYS), max_size=2)):
        lines += [f"{key}: {draw(TEXT)}".rstrip(" "), *draw(INDENTED)]
    lines += [draw(st.sampled_from(["---"] * 6 + ["--- ", "----", ""])), "Body", "---", ""]
    return draw(st.sampled_from(["\n", "\r\n"])).join(lines)


@settings(max_examples=600, derandomize=True, deadline=None)
@given(skill_files())
def test_the_fast_reader_agrees_with_the_parser(text):
    assert read_summary_fast(text.encode()) in (None, summary_of(parse_frontmatter(text)))


def test_the_usual_styles_take_the_fast_reader():
    for value in ("Does a thing.", '"Does a thing."', "'Does a thing.'", ">-\n  Does a\n  thing."):
        text = f"---\nname: demo\ndescription: {value}\nmetadata:\n  name: other\n---\nBody\n"
        for spelling in (text, text.replace("\n", "\r\n")):
            assert read_summary_fast(spelling.encode())[:2] == ("demo", "Does a thing.")
