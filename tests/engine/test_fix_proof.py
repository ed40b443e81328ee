"""A harmful fix is never written. No real rule offers one, so each test puts one in a rule's place."""

import pytest

from skilllint.cli import main
from skilllint.findings import Finding, Safety, replacing
from skilllint.registry import all_rules
from skilllint.syntax.text import Span
from tests.support import SKILL, skill, write_project

TEXT = skill("disable-model-invocation: true")


@pytest.fixture
def fixed(tmp_path, monkeypatch):
    """Return a function that offers to replace some of `TEXT`, runs `--fix`, and returns the file's text."""

    def run(old, new):
        def offer(checked):
            if (start := checked.file.text.find(old)) >= 0:
                span = Span(start, start + len(old))
                yield Finding(checked.file, span, "replace it", fix=replacing(span, new, "replace it", Safety.SAFE))

        checks = all_rules()["misspelt-license"].checks
        monkeypatch.setitem(checks, next(iter(checks)), offer)
        main(["check", "--fix", str(write_project(tmp_path, TEXT))])
        return (tmp_path / SKILL).read_bytes().decode()

    return run


def test_a_harmless_fix_is_written(fixed):
    assert fixed("by kind", "by date") == TEXT.replace("by kind", "by date")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("release notes", "notes", "its description would lose text"),
        ("invocation: true", "invocation: false", "would lose `disable-model-invocation`"),
        ("by kind", "as [the guide](references/guide.md) says", "it would then have the error"),
    ],
)
def test_a_harmful_fix_is_refused_with_its_reason(fixed, capsys, old, new, reason):
    assert fixed(old, new) == TEXT
    assert reason in capsys.readouterr().err
