"""The conditions under which a runtime offers a loaded skill to its model."""

from enum import StrEnum

from skilllint.lazy import regex
from skilllint.messages import listing, quote
from skilllint.records import NamedTuple

SYSTEM_TITLES = {"darwin": "macOS", "linux": "Linux", "win32": "Windows"}
"""The usual systems, by the name that Node and Python both give them."""
SYSTEMS = (*SYSTEM_TITLES, "aix", "android", "cygwin", "freebsd", "netbsd", "openbsd", "sunos")
_MOST_SHOWN = 6


class Need(StrEnum):
    """What a gate tests. Each value is a clause, in which `{}` stands for the gate's values."""

    SYSTEM = "on {}"
    PROGRAM = "with {} on the `PATH`"
    VARIABLE = "with {} set"
    SETTING = "with {} on in its settings"
    TOOL = "with the tool {}"
    TOOLSET = "with the toolset {}"
    NO_TOOL = "without the tool {}"
    NO_TOOLSET = "without the toolset {}"
    ENVIRONMENT = "when it runs in {}"
    FILE_IN_USE = "once a file that matches {} is used"


_POSSIBLE = {
    Need.PROGRAM: regex(r'[^\s<>=|/\\:*?"(),]++'),
    Need.VARIABLE: regex(r"[\w.-]++"),
    Need.SETTING: regex(r"[a-z][A-Za-z0-9]*+(?:\.\S++)?(?<!\.json)(?<!\.yaml)(?<!\.yml)(?<!\.toml)"),
    Need.TOOL: regex(r"\S\S++"),
    Need.TOOLSET: regex(r"\S\S++"),
}


class Gate(NamedTuple):
    """One condition, which holds if any of its values does. A skill is offered only if all its gates hold."""

    need: Need
    values: tuple[str, ...]
    """The values as the runtime compares them. A system that it knows is one of `SYSTEMS`."""
    keys: tuple[str, ...]
    """The frontmatter keys that lead to the values, such as `("metadata", "openclaw", "os")`."""

    @property
    def possible_values(self) -> tuple[str, ...]:
        """Return the values that hold on some machine."""
        if self.need is Need.SYSTEM:
            return tuple(value for value in self.values if value in SYSTEMS)
        pattern = _POSSIBLE.get(self.need)
        return tuple(value for value in self.values if pattern is None or pattern.fullmatch(value))

    @property
    def is_impossible(self) -> bool:
        return not self.possible_values


def conditions(gates: tuple[Gate, ...]) -> str:
    """Return a clause that follows the runtime's title, and says when it offers the skill."""
    if closed := next((gate for gate in gates if gate.is_impossible), None):
        return f"never offers the skill, since no machine meets its `{closed.keys[-1]}`"
    wanted: dict[Need, list[str]] = {}
    for gate in gates:
        titles = SYSTEM_TITLES if gate.need is Need.SYSTEM else {}
        values = [titles.get(value) or quote(value) for value in dict.fromkeys(gate.possible_values)]
        wanted.setdefault(gate.need, []).append(_first_few(values, "or"))
    return "offers the skill only " + ", ".join(need.format(_first_few(each, "and")) for need, each in wanted.items())


def _first_few(words: list[str], conjunction: str) -> str:
    more = [f"{len(words) - _MOST_SHOWN:,} more"] if len(words) > _MOST_SHOWN else []
    return listing(words[:_MOST_SHOWN] + more, conjunction)
