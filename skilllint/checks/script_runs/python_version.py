"""Reports scripts that need a newer Python than their skill says."""

from collections.abc import Iterator

from skilllint.checks.script_runs.imports import failure
from skilllint.findings import Finding, RelatedSpan
from skilllint.limits import MAX_PYTHON_BYTES
from skilllint.model.file import File
from skilllint.model.scripts.declarations import StatedVersion, inline_python_version, stated_python_version
from skilllint.model.scripts.facts import is_python_3, run_facts_of
from skilllint.model.scripts.reach import ScriptRun, script_runs
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.python.newer import newer_syntax_in
from skilllint.syntax.script_facts import VersionNeed, When

_OLDEST_THAT_HARMS = (3, 9)  # Hardly anyone still has a Python before 3.8.


@skill_rule("understated-python", Severity.WARNING)
def understated_python(skill: Skill) -> Iterator[Finding]:
    worst: dict[StatedVersion, tuple[File, VersionNeed]] = {}
    for run in script_runs(skill):
        if not is_python_3(run.script):
            continue
        stated = inline_python_version(run.script) or skill.memo(stated_python_version)
        if stated and (found := [*_unmet(run, stated.minor), *filter(None, [worst.get(stated)])]):
            worst[stated] = max(found, key=lambda pair: pair[1].version)
    for stated, (file, need) in worst.items():
        version = f"3.{need.version[1]}"
        message = f"{need.feature} needs Python {version}, so {failure(need)} on the stated 3.{stated.minor}"
        advice = f"ask for Python {version}, or do without this"
        if need.feature.endswith(("as a type", "[...]`")):
            advice = f"ask for Python {version}; for annotations, `from __future__ import annotations` is enough"
        related = (RelatedSpan(stated.file, stated.span, "the version is stated here"),)
        severity = Severity.INFO if need.version < _OLDEST_THAT_HARMS else None
        yield Finding(file, need.span, message, advice, severity=severity, related=related)


def _unmet(run: ScriptRun, minor: int) -> Iterator[tuple[File, VersionNeed]]:
    for file in run.loaded:
        for need in (*run_facts_of(file).needs, *file.memo(_newer_syntax)):
            if need.version[1] > minor and (when := run.when(file, need.when)) is not When.GUARDED:
                yield file, need._replace(when=when)


def _newer_syntax(file: File) -> list[VersionNeed]:
    return list(newer_syntax_in(file.text)) if len(file.data) <= MAX_PYTHON_BYTES else []
