"""What becomes of a skill in each of its targets, and why: the answer that `show` gives."""

from collections.abc import Iterator
from enum import StrEnum

from skilllint.model.catalog.precedence import missed_by
from skilllint.model.load_failures import LoadFailure, Misread, effect_of_refusal, load_failures_of
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Reading, Runtime
from skilllint.runtimes.gates import conditions
from skilllint.syntax.text import collapse


class LoadState(StrEnum):
    LOADED = "loaded"
    HIDDEN = "hidden"
    """Left out because the author asked for that."""
    MISREAD = "misread"
    INVALID = "invalid"
    """Read, but refused by the runtime's validator."""
    DROPPED = "dropped"
    NOT_FOUND = "not found"


class LoadResult(NamedTuple):
    target: str
    result: LoadState
    notes: tuple[str, ...]
    """Clauses that follow the runtime's title."""
    name: str | None = None
    description: str | None = None

    @property
    def is_loaded(self) -> bool:
        return self.result in (LoadState.LOADED, LoadState.MISREAD, LoadState.INVALID)


def load_results_of(skill: Skill) -> list[LoadResult]:
    failures = load_failures_of(skill)
    return [
        _load_result(skill, target, [failure for failure in failures if failure.target == target])
        for target in skill.targets
    ]


def _load_result(skill: Skill, target: str, failures: list[LoadFailure]) -> LoadResult:
    model, reading = runtime(target), skill.readings[target]
    if missed := [missed.miss for missed in skill.memo(missed_by) if missed.target == target]:
        return LoadResult(target, LoadState.NOT_FOUND, tuple(miss.reason for miss in missed))
    reasons = tuple(fault.reason for fault in reading.faults)
    if not reading.loaded:
        result = LoadState.HIDDEN if reading.is_hidden else LoadState.DROPPED
        on_drop = effect_of_refusal(target, reading)
        effect = (f"then {on_drop}",) if reasons and on_drop != Runtime.on_drop else ()
        return LoadResult(target, result, (*reasons, *effect, *reading.notes))
    if reasons and model.on_fault == model.on_drop:
        result = LoadState.INVALID
    else:
        result = (
            LoadState.MISREAD if any(failure.cause is not Misread.QUOTES for failure in failures) else LoadState.LOADED
        )
    misreadings = (failure.effect for failure in failures if isinstance(failure.cause, Misread))
    notes = (*reasons, *reading.notes, *misreadings, *_prompt_notes(model, reading))
    return LoadResult(target, result, notes, reading.name, reading.description)


def _prompt_notes(model: Runtime, reading: Reading) -> Iterator[str]:
    """Yield a clause for each thing that is lost between the loader and the model."""
    if reading.switches.get("user-invocable") is False:
        yield "leaves the skill out of the `/` menu"
    if reading.gates:
        yield conditions(reading.gates)
    whole = collapse(reading.description or "")
    if reading.is_hidden:
        yield "leaves the skill out of the model's list"
    elif model.to_model and len(kept := model.to_model(whole)) < len(whole):
        shared = len(kept.removesuffix("…" if kept.endswith("…") else "..."))
        cut = f"gives the model only the first {shared:,} of the description's {len(whole):,} characters"
        yield cut if kept else "gives the model the name, but no description"
