import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from skilllint.syntax.delimiters import DelimiterState
from skilllint.syntax.frontmatter import parse_frontmatter
from skilllint.syntax.text import BOM, apply_edits, decode
from skilllint.syntax.yaml.scalars import write_scalar

PIECES = [
    *("---\n", "---", "\n", "\r\n", "\r", "name", "description", "metadata", ":", ": ", " ", "  ", "\t", "- ", "# "),
    *('"', "'", "\\", ">", ">-", "|", "[", "]", "{", "}", ",", "&a ", "*a", "!t ", "? ", "`", "word", "é", "🚀"),
    *("\xa0", "\x00", "\x85", "\u2028", BOM, "...", "```", "\\ud800", "%"),
]
soup = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
files = st.one_of(st.binary().map(decode), soup, soup.map("---\nname: x\ndescription: {}\n---\n".format))
prose = st.text(st.sampled_from([*"abc xyz:#'\"\\-,[]{}é漢🚀", "\n"]), min_size=1, max_size=120)
keys = st.sampled_from(["name", "description", "license", "when_to_use", "argument-hint"])


class Styled(str):
    style = None


def dump(document, width, indent):
    class Dumper(yaml.SafeDumper):
        pass

    Dumper.add_representer(
        Styled, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, text.style)
    )
    return yaml.dump(document, Dumper=Dumper, width=width, indent=indent, allow_unicode=True, sort_keys=False)


@st.composite
def valid_headers(draw):
    document = {}
    for key in draw(st.lists(keys, min_size=1, unique=True)):
        document[key] = Styled(draw(prose))
        document[key].style = draw(st.sampled_from([None, '"', "'", ">", "|"]))
    return dump(document, draw(st.sampled_from([20, 60, 1000])), draw(st.integers(2, 5))).removesuffix("...\n")


def values(text):
    return {field.key: field.text for field in parse_frontmatter(text).fields}


@given(files)
def test_any_text_gives_spans_inside_the_file(text):
    frontmatter = parse_frontmatter(text)
    spans = [*frontmatter.delimiters[1:4], *(error.span for error in frontmatter.errors)]
    spans += [span for field in frontmatter.fields for span in (field.key_span, field.value_span)]
    spans += [edit.span for error in frontmatter.errors for edit in error.edits]
    assert all(0 <= start <= end <= len(text) for start, end in spans)


@given(valid_headers())
def test_agrees_with_pyyaml(header):
    assert values(f"---\n{header}---\n") == yaml.load(header, yaml.BaseLoader)


@given(valid_headers())
def test_spans_slice_back_to_their_text(header):
    text = f"---\n{header}---\n"
    for field in parse_frontmatter(text).fields:
        assert text[slice(*field.key_span)] == field.key
        again = yaml.load(f"key: {text[slice(*field.value_span)]}\n", yaml.BaseLoader)["key"]
        assert again.rstrip() == field.text.rstrip()


@given(valid_headers())
def test_crlf_a_bom_and_comments_change_no_value(header):
    text = f"---\n{header}---\nBody\n"
    assert values(text.replace("\n", "\r\n")) == values(text)
    assert values(BOM + text) == values(text)
    assert values(f"---\n# first: 'a'\n{header}# last\n---\n") == values(text)


@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=1) | prose | st.sampled_from(["no", "1.10", "2048"]))
def test_a_written_scalar_reads_back(text):
    assert yaml.safe_load(f"key: {write_scalar(text)}") == {"key": text}


@pytest.mark.parametrize("typed", ["no", "1.10", "2026-13-45", "0x1F", "~"])
def test_keeps_what_was_typed(typed):
    assert values(f"---\nkey: {typed}\n---\n") == {"key": typed}


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("---\nname: x\n---", DelimiterState.SOUND),
        ("---\n---\n", DelimiterState.SOUND),
        ("---\nname: x\n\n# A comment\nlicense: MIT\n---\n", DelimiterState.SOUND),
        ("---\nname: x\n...\n---\n", DelimiterState.SOUND),
        ("---\nname: x\n\n# Title\n\nSome prose.\n\n---\n\nMore.\n", DelimiterState.UNCLOSED),
        ("---\n\n## Parent\n\nSome prose.\nname: x\n---\n\nMore.\n", DelimiterState.SOUND),
        ("name: x\ndescription: y\n\n# Title\n", DelimiterState.UNOPENED),
        ("# Title\n\n---\nname: x\n---\n", DelimiterState.DISPLACED),
        ("# Title\n\n---\n\nProse.\n\n---\n", DelimiterState.MISSING),
        ("# How to write one\n\n```yaml\n---\nname: x\n---\n```\n", DelimiterState.MISSING),
        ("", DelimiterState.MISSING),
    ],
)
def test_finds_the_delimiters(text, state):
    assert parse_frontmatter(text).delimiters.state is state


def test_one_broken_entry_costs_only_itself():
    text = "---\nname: x\ndescription: Use when: asked\nmetadata:\n  a: b: c\n  list:\n    - `d`\nlicense: MIT\n---\n"
    frontmatter = parse_frontmatter(text)
    assert values(text) == {"name": "x", "description": "Use when: asked", "metadata": None, "license": "MIT"}
    mended = apply_edits(text, [edit for error in frontmatter.errors for edit in error.edits])
    assert yaml.safe_load(mended.strip("-\n"))["metadata"] == {"a": "b: c", "list": ["`d`"]}


def test_a_backslash_that_ends_the_file_is_marked_alone():
    text = '---\nname: demo\ndescription: "Reads C:\\'
    spans = [error.span for error in parse_frontmatter(text).errors]
    assert (len(text) - 1, len(text)) in spans
    assert all(end <= len(text) for _, end in spans)
