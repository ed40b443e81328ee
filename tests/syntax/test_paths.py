import pytest

from skilllint.syntax import paths
from skilllint.syntax.paths import Base


@pytest.mark.parametrize(
    ("written", "base", "rest"),
    [
        ("${CLAUDE_SKILL_DIR}/a.md", Base.SKILL, "a.md"),
        ("{baseDir}/a.md", Base.SKILL, "a.md"),
        ("<path to skill dir>/a.md", Base.SKILL, "a.md"),
        ("${CLAUDE_PLUGIN_ROOT:-.}/a.md", Base.PLUGIN, "a.md"),
        ("%CLAUDE_PROJECT_DIR%/a.md", Base.PROJECT, "a.md"),
        ("$BASE_DIR/a.md", Base.RELATIVE, "$BASE_DIR/a.md"),
        ("scripts/a.md", Base.RELATIVE, "scripts/a.md"),
    ],
)
def test_a_leading_variable_gives_the_base(written, base, rest):
    assert paths.split_base(written) == (base, rest)


@pytest.mark.parametrize("written", ["skills/", "<skills/", "$HOME/skills/", "<root>/skills/", "<~/skills/"])
def test_any_leading_variable_can_be_removed(written):
    assert paths.without_variable(written) == "skills/"


def test_a_path_is_read_in_both_directions_from_a_folder():
    text = "See (@skills/pdf/notes.md)."
    start = text.index("pdf")
    assert (paths.path_before(text, start), paths.path_after(text, start + 3)) == ("skills/", "/notes.md")


def test_variables_are_found_by_name():
    found = paths.variables("$A ${B:-x} {{baseDir}} {other} $C", 1)
    assert [name for name, _ in found] == ["B", "baseDir", "C"]
