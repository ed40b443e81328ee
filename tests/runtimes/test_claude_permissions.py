"""Each verdict is the real program's. `python -m conformance` compares many more."""

import pytest

from conformance.permissions import CommandCase, generate_commands


@pytest.mark.parametrize(
    ("command", "grants"),
    [
        *(("git status --short | head -1", ""), ("git log -n 1 || true", ""), ("cat a | sed 's/a/b/'", "")),
        *(('echo "at $(pwd)"', ""), ("tool", "Bash(tool *)"), ("tool  x", "Read,Bash(tool:*)"), ("tool $A", "Bash")),
        *(("CI=1 timeout 5 tool x 2>&1", "Bash(tool x)"), ('"tool" x', "Bash(tool:*)"), ("tool $HOME/x", "Bash(too*)")),
        *(("echo $(pwd)", "Bash(echo $(pwd))"), ("cat ~/a", "Read(~/**)"), ("tool >out", "Bash(tool *) Edit(./**)")),
        *(('X=$(pwd); tool "$X/y"', "Bash(tool *)"), ("grep /a/ a", ""), ("other", "Bash (tool:*)")),
    ],
)
def test_runs(command, grants):
    assert not CommandCase(command, grants).is_refused_by_model


@pytest.mark.parametrize(
    ("command", "grants"),
    [
        *(("git log -n1", ""), ("git remote get-url origin", ""), ("command -v git", "Bash(git *)"), ("ls || :", "")),
        *(("tool", "Bash(too:*)"), ("tool x", "Bash(tool)"), ("tool x z", "Bash(tool * z *)"), ("grep 'a$' a", "")),
        *(('tool "x"', "Bash(tool x *)"), ("tool", "Read\nBash(tool:*)"), ("DEBUG=1 tool", "Bash(tool *)")),
        *(('tool "$(pwd)"', "Bash(tool *)"), ("echo ${HOME}", ""), ("(ls)", ""), ("git log @{u}..HEAD", "Bash(git *)")),
        *(("echo x > out", "Edit"), ("cat ../a", "Bash(cat *) Read"), ("find . -delete", "Bash(find *)")),
        *(
            ("tool | other", "Bash(tool | other)"),
            ('tool "x $(other)"', "Bash(tool *)"),
            ("if ls | wc; then ls; fi", ""),
        ),
    ],
)
def test_refuses(command, grants):
    assert CommandCase(command, grants).is_refused_by_model


def test_the_generated_cases_repeat_and_hold_both_verdicts():
    cases = generate_commands(1, 100)
    assert cases == generate_commands(1, 100)
    assert 25 < sum(case.is_refused_by_model for case in cases) < 75
