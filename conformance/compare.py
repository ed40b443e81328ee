"""Asks a real program about some skills, and sets its answers beside the model's."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from conformance.install import Tools
from conformance.programs import PROGRAMS
from conformance.sandbox import Sandbox
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Cause, Reading, Source
from skilllint.runtimes.claude_code import ON_DEMAND
from skilllint.runtimes.gates import Need
from skilllint.syntax.text import collapse

BATCH_SIZE = 500
_DEFAULT_SWITCHES = {"disable-model-invocation": False, "user-invocable": True}


class Outcome(NamedTuple):
    label: str
    real: dict[str, Any]
    modelled: dict[str, Any]

    @property
    def agrees(self) -> bool:
        """Whitespace aside, as the programs' lists reflow it."""
        return all(_comparable(value) == _comparable(self.modelled.get(key)) for key, value in self.real.items())


def compare(id: str, skills: dict[str, Source], tools: Tools) -> Iterator[Outcome]:
    readings = {label: runtime(id).read(skill) for label, skill in skills.items()}
    for batch in _batches(skills, readings):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            answer = PROGRAMS[id](Sandbox(Path(scratch).resolve(), tools, [skills[label] for label in batch]))
        for label in batch:
            real = answer.pop(skills[label].folder, None)
            yield Outcome(label, {"loaded": real is not None, **(real or {})}, _as_answer(id, readings[label]))
        for name, real in answer.items():
            yield Outcome(f"an unexpected skill, {name}", {"loaded": True, **real}, {"loaded": False})


def _batches(skills: dict[str, Source], readings: dict[str, Reading]) -> list[list[str]]:
    """Keeps namesakes apart, since most programs would load only one of them."""
    batches: list[tuple[list[str], set[str]]] = []
    for label, skill in skills.items():
        name = readings[label].name
        names = {skill.folder.lower(), (skill.folder if name is None else name).lower()}
        batch = next((batch for batch in batches if len(batch[0]) < BATCH_SIZE and batch[1].isdisjoint(names)), None)
        if batch is None:
            batches.append(batch := ([], set()))
        batch[0].append(label)
        batch[1].update(names)
    return [labels for labels, _ in batches]


def _as_answer(id: str, reading: Reading) -> dict[str, Any]:
    """The model's reading, as far as the program lets it be seen."""
    switches = {key: reading.switches.get(key, _DEFAULT_SWITCHES[key]) for key in runtime(id).switches}
    is_in_no_list = id == "claude-code" and switches["disable-model-invocation"] and not switches["user-invocable"]
    if not reading.loaded or is_in_no_list or ON_DEMAND in reading.notes:
        return {"loaded": False}
    answer: dict[str, Any] = {"loaded": True, "name": reading.name, "description": reading.description}
    if id == "claude-code":
        answer["description"] = (reading.description or "").replace("<", "&lt;").replace(">", "&gt;")
    if id == "skills-ref":
        answer["valid"] = all(fault.cause is Cause.DASHES for fault in reading.faults)
    if id == "openclaw":
        answer["gates"] = sorted([gate.keys[-1], value] for gate in reading.gates for value in gate.values)
    if id == "hermes":
        systems = [gate.values for gate in reading.gates if gate.need is Need.SYSTEM]
        if any(sys.platform not in values for values in systems) or any(gate.is_impossible for gate in reading.gates):
            return {"loaded": False}
    return answer | ({"switches": switches} if switches else {})


def _comparable(value: object) -> object:
    if not isinstance(value, str):
        return value
    return collapse(value.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
