"""Each runtime loads a skill that is exactly at a limit, and drops one that is just past it."""

import pytest

from skilllint.runtimes import runtime
from skilllint.runtimes.base import Cause, Source
from tests.support import skill

VALIDATORS = ["agno", "claude-upload"]
LOADED = (True, [])


def outcome(id, text, folder="demo"):
    reading = runtime(id).read(Source(text.encode(), folder))
    return reading.loaded, [(fault.cause, fault.key) for fault in reading.faults]


@pytest.mark.parametrize("id", ["codex", "copilot", *VALIDATORS])
def test_name_length(id):
    assert outcome(id, skill(name="a" * 64), "a" * 64) == LOADED
    assert outcome(id, skill(name="a" * 65), "a" * 65) == (False, [(Cause.LENGTH, "name")])


@pytest.mark.parametrize(
    ("id", "key", "limit"),
    [
        *((id, "description", 1024) for id in ["copilot", *VALIDATORS]),
        *((id, "compatibility", 500) for id in VALIDATORS),
    ],
)
def test_field_length(id, key, limit):
    assert outcome(id, skill(f"{key}: {'a' * limit}")) == LOADED
    assert outcome(id, skill(f"{key}: {'a' * (limit + 1)}")) == (False, [(Cause.LENGTH, key)])


def test_claude_code_measures_frontmatter_in_utf16_units():
    assert outcome("claude-code", skill("note: " + "é" * 33_000)) == LOADED
    assert outcome("claude-code", skill("note: " + "🚀" * 33_000)) == (False, [(Cause.FILE_SIZE, None)])
