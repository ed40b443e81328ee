"""Tests a skill's gates against this machine. It runs nothing, and reports no variable's value."""

import shutil
import sys
from collections.abc import Mapping

from skilllint.messages import listing, quote
from skilllint.model.catalog.states import SkillState, SkillStatus
from skilllint.runtimes.gates import Gate, Need, conditions

_REMEDIES = {
    Need.SYSTEM: "use the skill on that system",
    Need.PROGRAM: "install {}",
    Need.VARIABLE: "set {} before you start the agent",
}


def gated_status(gates: tuple[Gate, ...], variables: Mapping[str, str]) -> SkillStatus:
    """Return a skill's status by its gates alone. Those that cannot be tested here are only named."""
    closed = [gate for gate in gates if gate.need in _REMEDIES and not _holds(gate, variables)]
    if closed:
        first = min(closed, key=lambda gate: list(_REMEDIES).index(gate.need))
        help = _REMEDIES[first.need].format(listing(map(quote, first.possible_values[:3]), "or"))
        return SkillStatus(SkillState.HIDDEN, f"{conditions(tuple(closed))}, which is not so here", help=help)
    untested = tuple(gate for gate in gates if gate.need not in _REMEDIES)
    return SkillStatus(SkillState.ACTIVE, conditions(untested) if untested else "")


def _holds(gate: Gate, variables: Mapping[str, str]) -> bool:
    values = gate.possible_values
    if gate.need is Need.SYSTEM:
        return sys.platform.startswith(values)
    if gate.need is Need.PROGRAM:
        return any("\0" not in name and shutil.which(name, path=variables.get("PATH", "")) for name in values)
    return any(variables.get(name) for name in values)
