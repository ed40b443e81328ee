"""The conditions under which a runtime offers a loaded skill to its model."""

from enum import StrEnum

from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.records import NamedTuple

SYSTEM_TITLES = {"darwin": "macOS", "linux": "Linux", "win32": "Windows"}
"""The usual systems, by the name that Node and Python both give them."""
SYSTEMS = (*SYSTEM_TITLES, "aix", "android", "cygwin", "freebsd", "netbsd", "openbsd", "sunos")
_MOST_SHOWN = 6


class Need(StrEnum):
    """What a gate tests. Each value is a clause, in which `{}` stands for the gate's values."""

    SYSTEM = "on {}"
    PROGRAM = "if {} is on the `PATH`"
    VARIABLE = "if {} is set"
    SETTING = "if its setting {} is on"
    TOOL = "if it has the tool {}"
    TOOLSET = "if it has the toolset {}"
    NO_TOOL = "if it lacks the tool {}"
    NO_TOOLSET = "if it lacks the toolset {}"
    ENVIRONMENT = "when it runs in {}"
    FILE_IN_USE = "once a file that matches {} is used"


_POSSIBLE = {
    Need.PROGRAM: regex(r'[^\s<>=|/\\:*?"(),]++'),
    Need.VARIABLE: regex(r"[\w.-]++"),
    Need.SETTING: regex(r"[\w-]++(?:\.\S++)?(?<!\.json)(?<!\.yaml)(?<!\.yml)(?<!\.toml)"),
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
    clauses = [gate.need.format(_alternatives(gate)) for gate in gates[:_MOST_SHOWN]]
    more = [f"on {len(gates) - _MOST_SHOWN:,} more conditions"] if len(gates) > _MOST_SHOWN else []
    return "offers the skill only " + ", and ".join(clauses + more)


def _alternatives(gate: Gate) -> str:
    values = list(dict.fromkeys(gate.possible_values))
    titles = SYSTEM_TITLES if gate.need is Need.SYSTEM else {}
    shown = [titles.get(value) or quote(value) for value in values[:_MOST_SHOWN]]
    return " or ".join(shown + ["another"] * (len(values) > _MOST_SHOWN))
