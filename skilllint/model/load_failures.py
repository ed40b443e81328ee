"""Compares what each target reads with what the author wrote."""

from collections.abc import Iterator
from enum import Enum, auto

from skilllint.messages import agree, plural_clause, quote
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Cause, Reading
from skilllint.runtimes.fields import BOOLEANS, RESTRICTING_VALUE
from skilllint.syntax.text import collapse

_FATAL_TO_FIELDS = (Cause.YAML, Cause.FENCE, Cause.BOM)


class Misread(Enum):
    TEXT = auto()
    SWITCH = auto()
    """A field that restricts the skill has no effect."""
    QUOTES = auto()
    """The runtime keeps the quote marks in the text, so nothing is lost."""


class LoadFailure(NamedTuple):
    target: str
    cause: Cause | Misread
    key: str | None
    reason: str
    """A clause that says why the runtime fails, such as "refuses `version`". It is empty for a misreading."""
    effect: str
    """A clause that says what the runtime then does, such as "drops the skill"."""


class FailurePattern(NamedTuple):
    """Matches the load failures that a finding explains. A field that is None matches anything."""

    cause: Cause | Misread | None = None
    key: str | None = None


class Unexplained(NamedTuple):
    """A skill's load failures that no finding explains."""

    skill: Skill
    failures: list[LoadFailure]


def targets_of(failures: list[LoadFailure]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(failure.target for failure in failures))


def effects(failures: list[LoadFailure]) -> str:
    """Describe what the runtimes do, as in "A and B drop the skill; C reads no description"."""
    return "; ".join(agree(titles, effect) for (effect,), titles in _grouped(failures, "effect").items())


def objections(failures: list[LoadFailure]) -> str:
    """Describe each reason with its effect, as in "A refuses `version`, and then loads no skill at all"."""
    return "; ".join(
        f"{agree(titles, reason)}, and then {effect if len(titles) == 1 else plural_clause(effect)}"
        for (reason, effect), titles in _grouped(failures, "reason", "effect").items()
    )


def _grouped(failures: list[LoadFailure], *clauses: str) -> dict[tuple[str, ...], list[str]]:
    groups: dict[tuple[str, ...], list[str]] = {}
    for target, failure in {failure.target: failure for failure in failures}.items():
        groups.setdefault(tuple(getattr(failure, clause) for clause in clauses), []).append(runtime(target).title)
    return groups


def load_failures_of(skill: Skill) -> list[LoadFailure]:
    return [failure for target, reading in skill.readings.items() for failure in _failures(skill, target, reading)]


def _failures(skill: Skill, target: str, reading: Reading) -> Iterator[LoadFailure]:
    for cause, reason, key in reading.faults:
        if cause is not Cause.DASHES or _loses_something_to_dashes(skill, target, reading):
            yield LoadFailure(target, cause, key, reason, _effect(skill, target, reading))
    if not reading.loaded or reading.faults:
        return
    for key, read in (("name", reading.name), ("description", reading.description)):
        written = skill.frontmatter.text(key)
        if read != written and (failure := _misread(skill, target, key, collapse(written or ""), collapse(read or ""))):
            yield failure
    for key in runtime(target).switches:
        restricts = RESTRICTING_VALUE.get(key)
        if BOOLEANS.get((skill.frontmatter.text(key) or "").lower(), "") is restricts is not reading.switches.get(key):
            yield LoadFailure(target, Misread.SWITCH, key, "", f"ignores `{key}`")


def _loses_something_to_dashes(skill: Skill, target: str, reading: Reading) -> bool:
    cut = skill.file.text.find("---", skill.frontmatter.delimiters.inner.start)
    lost = {field.key for field in skill.frontmatter.fields if field.span.end > cut} - {"metadata", "license"}
    is_whole = reading.loaded and collapse(reading.description or "") == skill.summary.description
    return not is_whole or not lost.isdisjoint(runtime(target).fields)


def effect_of_refusal(target: str, reading: Reading) -> str:
    return "loads no skill at all" if reading.stops_all else runtime(target).on_drop


def _effect(skill: Skill, target: str, reading: Reading) -> str:
    if not reading.loaded:
        return effect_of_refusal(target, reading)
    if collapse(reading.description or "") == skill.summary.description != "":
        return runtime(target).on_fault
    reads = _reads(reading.description or "", "description", skill.summary.description)
    loses_all = skill.frontmatter.fields and any(fault.cause in _FATAL_TO_FIELDS for fault in reading.faults)
    return f"discards every field, {reads.replace('reads', 'reading', 1)}" if loses_all else reads


def _misread(skill: Skill, target: str, key: str, written: str, read: str) -> LoadFailure | None:
    if read == written:
        return None
    if key == "name" and (not written or read == skill.folder_name or _is_respelt(written, read)):
        return None
    if key == "description" and runtime(target).strips_quote_marks and read == written.strip("'\"").strip():
        return None
    if written and read[1:-1] == written and read[0] == read[-1] in "\"'":
        return LoadFailure(target, Misread.QUOTES, key, "", f"keeps the quote marks as part of the {key}")
    return LoadFailure(target, Misread.TEXT, key, "", _reads(read, key, written))


def _is_respelt(written: str, read: str) -> bool:
    """Return whether a runtime only replaced the characters that it forbids in a name with hyphens."""
    return len(read) == len(written) and all(new in (old, "-") for old, new in zip(written, read, strict=True))


def _reads(read: str, key: str, written: str) -> str:
    read = collapse(read)
    if not read:
        return f"reads no {key}"
    if len(read) > 20 and written.startswith(read.lstrip("\"'")):
        return f"reads only the first {len(read):,} of the {key}'s {len(written):,} characters"
    return f"reads the {key} as {quote(read)}"
