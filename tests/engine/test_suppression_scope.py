"""The lines that a suppression comment covers."""

import pytest

from tests.support import SKILL, lint, skill

BAN = "[[forbidden-text]]\npattern = 'BAD'\nmessage = 'no'\n"
IGNORE = "# skilllint: ignore[forbidden-text]"


def reported_lines(text):
    project = {SKILL: skill(), "skills/demo/scripts/run.sh": text, "skilllint.toml": BAN}
    return [found.line for found in lint(project, "forbidden-text")]


@pytest.mark.parametrize(("first_line", "lines"), [("#!/bin/BAD", []), ("BAD", [1])])
def test_a_comment_covers_the_line_above_only_if_nothing_may_precede_that(first_line, lines):
    assert reported_lines(f"{first_line}\n{IGNORE}\n") == lines
