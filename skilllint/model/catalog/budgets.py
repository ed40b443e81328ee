"""The room that each runtime gives its list of skills in the prompt, and what it does when that runs out."""

from collections.abc import Callable
from itertools import accumulate

from skilllint.records import NamedTuple
from skilllint.syntax.text import utf16_length

_CLAUDE_LONGEST = 1536
_CODEX_MARKUP = 50  # With the part of the path that lies above the project.
_COPILOT_MARKUP = 95


class Item(NamedTuple):
    name: str
    description: str
    path: str
    """From the project."""
    when_to_use: str = ""


class Budget(NamedTuple):
    limit: int
    unit: str
    cost: Callable[[Item], int]
    overflow: str
    """What becomes of the skills that do not fit."""
    longest_description: int | None = None


class Fit(NamedTuple):
    used: int
    overflowing: range
    """The places of the items that do not fit."""
    shortened: list[int]
    """The places of those that fit, but with their description cut."""


def _whole_description(target: str, item: Item) -> str:
    is_extended = target == "claude-code" and item.when_to_use
    return f"{item.description} - {item.when_to_use}" if is_extended else item.description


def _claude_cost(item: Item) -> int:
    line = f"- {item.name}: {_whole_description('claude-code', item)[:_CLAUDE_LONGEST]}\n"
    wide = (len(line.encode(errors="replace")) - len(line)) // 2  # A CJK character, of three bytes, counts as two.
    return len(line) + wide + 3 * sum(map(line.count, "<>"))


def _copilot_cost(item: Item) -> int:
    text = item.description
    escapes = 3 * sum(map(text.count, "<>")) + 4 * text.count("&") + 5 * sum(map(text.count, "\"'"))
    return _COPILOT_MARKUP + len(item.name) + utf16_length(text) + escapes


def _codex_cost(item: Item) -> int:
    return _CODEX_MARKUP + len((item.name + item.path).encode(errors="replace"))


BUDGETS = {
    # Its own skills take the rest of 30,000.
    "claude-code": Budget(23_600, "characters", _claude_cost, "listed by name only", _CLAUDE_LONGEST),
    "codex": Budget(22_000, "bytes", _codex_cost, "left out"),
    "copilot": Budget(15_000, "characters", _copilot_cost, "listed by name only"),
    "agent-native": Budget(40, "skills", lambda item: 1, "left out", 180),
}


def fit(target: str, items: list[Item]) -> Fit:
    budget = BUDGETS[target]
    totals = list(accumulate(map(budget.cost, items)))
    fitting = sum(total <= budget.limit for total in totals)
    longest = budget.longest_description
    lengths = (utf16_length(_whole_description(target, item)) for item in items[:fitting])
    shortened = [place for place, length in enumerate(lengths) if length > longest] if longest else []
    return Fit(totals[-1] if totals else 0, range(fitting, len(items)), shortened)
