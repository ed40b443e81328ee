import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skilllint.terminal import clipped, columns, labelled, width, wrap


def test_lines_break_at_words_and_hang_below_the_label():
    assert wrap("put the description in quotes", 22, "help: ") == [
        "help: put the",
        "      description in",
        "      quotes",
    ]
    assert wrap("one two three", 9, "a: ", " ") == ["a: one", " two", " three"]
    assert labelled("help:", "bold", "one two", 9, colour=True) == ["\x1b[1mhelp:\x1b[0m one", "      two"]


@pytest.mark.parametrize(
    "path",
    [
        "skills/a-long-name/references/deep-guide.md:12:3",
        "技能/很长很长的名字/参考资料.md",
        "`my skills/the long notes.md`",
    ],
)
def test_a_path_is_never_split(path):
    assert wrap(f"see {path} now", 20) == ["see", path, "now"]


def test_wide_characters_count_two_and_break_without_spaces():
    assert wrap("这是一个很长的句子。没有空格", 10) == ["这是一个很", "长的句子。", "没有空格"]
    assert clipped("这是一个很长的句子", 10) == "这是一..."


@given(
    st.lists(st.sampled_from(["::error::x", "::", ":", " ", "\n", "`", "中", "word", "##[", "\u3000"])),
    st.integers(1, 30),
)
def test_no_line_is_a_runners_command(parts, room):
    for line in wrap("".join(parts), room, "", "  "):
        assert not line.lstrip().startswith("::")
        assert "##[" not in line
        assert line.isprintable()


@given(st.lists(st.sampled_from(["word", "a", "中文字", "`a b c`", "é"]), min_size=1), st.integers(8, 40))
def test_lines_fit_and_lose_nothing(words, room):
    lines = wrap(" ".join(words), room)
    assert max(map(width, lines)) <= room
    assert "".join(lines).replace(" ", "") == "".join(words).replace(" ", "")


@pytest.mark.parametrize(
    ("value", "expected"), [("", 80), ("132", 132), ("0", 80), ("-4", 80), ("wide", 80), ("3", 20)]
)
def test_columns_without_a_terminal(monkeypatch, value, expected):
    monkeypatch.setenv("COLUMNS", value)
    assert columns(io.StringIO()) == expected
