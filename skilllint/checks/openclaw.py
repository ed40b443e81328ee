"""Gates that are written where OpenClaw does not read them."""

from collections.abc import Iterator

from skilllint.checks.gates import place_of
from skilllint.findings import Finding
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.gates import Gate, Need
from skilllint.runtimes.openclaw import NAMESPACES, UNREAD_NAMESPACES, gates_of
from skilllint.runtimes.parsing.javascript_values import parse_json5, value_of_node
from skilllint.severity import Severity

_ID = "openclaw"
_MOVE = "move `os` and `requires` under `metadata.openclaw`"
_REQUIREMENTS = {"bins": Need.PROGRAM, "anyBins": Need.PROGRAM, "env": Need.VARIABLE}


@skill_rule("ignored-gate", Severity.WARNING)
def ignored_gate(skill: Skill) -> Iterator[Finding]:
    reading = skill.readings.get(_ID)
    if reading is None or not reading.loaded or reading.is_hidden:
        return
    # A need that a working gate tests is not lost, although it is also stated elsewhere for another tool.
    tested = {gate.need for gate in reading.gates}
    for gate, cause, advice in _written_gates(skill):
        if gate.need not in tested and not _allows_every_system(gate):
            message = f"OpenClaw ignores this `{gate.keys[-1]}`, {cause}, so it offers the skill where it cannot work"
            yield Finding(skill.file, place_of(skill, gate.keys)[0], message, advice, targets=(_ID,))
            return


def _allows_every_system(gate: Gate) -> bool:
    return gate.need is Need.SYSTEM and (len(gate.values) > 2 or gate.values[0].lower() in ("all", "any"))


def _written_gates(skill: Skill) -> Iterator[tuple[Gate, str, str]]:
    """Yield each gate that the author wrote, with the cause and the advice that apply if it has no effect."""
    keys = ("metadata", "os", "requires", *NAMESPACES)
    top = {key: value_of_node(field.node) for key in keys if (field := skill.frontmatter.get(key)) and field.node}
    written = top.get("metadata")
    metadata = _as_map(parse_json5(written) if isinstance(written, str) else written)
    read = next((key for key in NAMESPACES if isinstance(metadata.get(key), dict)), None)
    if read and _as_map(metadata[read]).get("always") is True:
        return
    miscased = (key for key in metadata if isinstance(key, str) and key not in NAMESPACES and key.lower() in NAMESPACES)
    for key in (*NAMESPACES, *UNREAD_NAMESPACES, *miscased):
        block = metadata.get(key)
        if isinstance(block, str):
            block, cause, advice = parse_json5(block), f"because `{key}` is a string", "write it as a map"
        elif key == read:
            cause = "because the `metadata:` line alone is not JSON"
            advice = "start the value on the line below `metadata:`"
        else:
            cause, advice = f"which is under `{key}` and not `{read or _ID}`", _MOVE.replace(_ID, read or _ID)
        yield from ((gate, cause, advice) for gate in gates_of(block, ("metadata", key)))
    own = _as_map(metadata.get(read or ""))
    requires = _as_map(own.get("requires"))
    for gate in gates_of({"os": requires.get("os")}, ("metadata", read or "", "requires")):
        yield gate, "which is under `requires`", "move it out of `requires`, to stand beside it"
    for key in ("bins", "anyBins"):
        for gate in gates_of({"requires": {key: own.get(key)}}, ()):
            misplaced = gate._replace(keys=("metadata", read or "", key))
            yield misplaced, "which is outside `requires`", "move it under `requires`"
    for key, need in _REQUIREMENTS.items():
        if _as_map(requires.get(key)).keys() - {"optional"}:
            yield Gate(need, (), ("metadata", read or "", "requires", key)), "which is a map", "write a list of names"
    for place, block in ((("metadata",), metadata), ((), top), *(((key,), top.get(key)) for key in NAMESPACES)):
        yield from ((gate, "which is outside `metadata.openclaw`", _MOVE) for gate in gates_of(block, place))


def _as_map(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}
