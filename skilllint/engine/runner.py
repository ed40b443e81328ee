"""Runs the rules on one skill or library, and turns their findings into diagnostics."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from skilllint.config import Settings
from skilllint.engine.attribution import attribute_failures
from skilllint.engine.diagnostics import FullDiagnostic, to_diagnostic
from skilllint.engine.fixtures import downgrade_in_fixture
from skilllint.engine.results import Crash, Suppressed
from skilllint.engine.suppression import Found, Use, suppress
from skilllint.errors import UsageError
from skilllint.findings import Finding
from skilllint.fs.paths import parent_of
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.load_failures import Unexplained, load_failures_of
from skilllint.model.skill import Skill
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple
from skilllint.registry import Rule, RuleScope, all_rules
from skilllint.secrets.masking import masking
from skilllint.severity import Severity

_MOST_FINDINGS = 100 * MAX_FINDINGS_PER_RULE


class CheckResult(NamedTuple):
    diagnostics: list[FullDiagnostic]
    crashes: list[Crash]
    uses: frozenset[Use] = frozenset()
    """The suppression comments that held a finding back."""
    suppressed: frozenset[Suppressed] = frozenset()


class _Run:
    def __init__(self, owner: str, settings: Settings) -> None:
        self.owner = owner
        self.settings = settings
        self.found: list[tuple[Rule, Finding]] = []
        self.crashes: list[Crash] = []

    def explain_failures(self, skill: Skill) -> None:
        is_wanted = _checks(self.settings, RuleScope.FAILURE) or any(finding.explains for _, finding in self.found)
        if is_wanted and (failures := load_failures_of(skill)):
            findings, unexplained = attribute_failures([finding for _, finding in self.found], failures)
            self.found = [(rule, finding) for (rule, _), finding in zip(self.found, findings, strict=True)]
            _run(RuleScope.FAILURE, [(self, Unexplained(skill, unexplained))])

    def verdict(self, files: Iterable[File], workspace: Workspace, folder: str = "") -> CheckResult:
        """`folder` is the skill's. A library's findings each have their own."""
        diagnostics, counts, uses = [], dict[tuple[str, str], int](), set[Use]()
        silenced: Found = []
        for rule, found in suppress(self.found, files, uses, silenced):
            finding = downgrade_in_fixture(rule, found, folder or parent_of(found.file.path), workspace)
            path, settings = finding.file.path, finding.file.settings
            severity = settings.severity(rule.name, path, finding.severity or rule.severity)
            if severity is None or not settings.runs(rule.name) or settings.excludes(path):
                silenced.append((rule, finding))
                continue
            if rule.is_security and severity is Severity.INFO and (finding.severity or rule.severity) is not severity:
                silenced.append((rule, finding))  # Lowered so far, it is out of sight too.
            count = counts[rule.name, path] = counts.get((rule.name, path), 0) + 1
            if count == MAX_FINDINGS_PER_RULE:
                finding = finding._replace(message=f"{finding.message} (no more of these are listed for this file)")
            if count <= MAX_FINDINGS_PER_RULE:
                diagnostics.append(to_diagnostic(rule.name, severity, finding, self.owner))
        suppressed = (Suppressed(f.file.path, f.span.start, rule.name) for rule, f in silenced if _was_wanted(rule, f))
        return CheckResult(diagnostics, self.crashes, frozenset(uses), frozenset(suppressed))


def _was_wanted(rule: Rule, finding: Finding) -> bool:
    """Whether a finding that is not reported counts as suppressed. Advice from a rule that is off does not."""
    settings = finding.file.settings
    is_advice = (finding.severity or rule.severity) is Severity.INFO and not rule.is_security
    return settings.runs(rule.name) or (settings.silences(rule) and not is_advice)


def check_batch(skills: list[Skill]) -> list[CheckResult]:
    """For skills with the same settings. A rule that runs on several in a row stays in the processor's caches."""
    with masking(skills[0].settings.secret_patterns):
        return _judge_batch(skills)


def _judge_batch(skills: list[Skill]) -> list[CheckResult]:
    judged = [(_Run(skill.path, skill.settings), skill) for skill in skills]
    try:
        readable = [(judge, skill) for judge, skill in judged if skill.file.is_text]
        _run(RuleScope.SKILL, readable)
        for judge, skill in readable:
            judge.explain_failures(skill)
        _run(RuleScope.FOLDER, judged)
        _run(RuleScope.FILE, [(judge, file) for judge, skill in judged for file in skill.files.values() if file.data])
        return [judge.verdict(skill.files.values(), skill.workspace, skill.folder) for judge, skill in judged]
    except Exception as error:
        if len(skills) > 1:
            return [verdict for skill in skills for verdict in check_batch([skill])]
        return [CheckResult([], [_own_fault("", skills[0].path, error)])]


def check_library(library: Library) -> CheckResult:
    """A finding counts if it, or a related place, is on a path that the user asked about."""
    with masking(library.settings.secret_patterns):
        return _judge_library(library)


def _judge_library(library: Library) -> CheckResult:
    judge, covers = _Run(library.folder, library.settings), library.workspace.covers
    try:
        _run(RuleScope.LIBRARY, [(judge, library)])
        files = [file for file in library.files if covers(file.path)]
        _run(RuleScope.FILE, [(judge, file) for file in files if file.data])
        judge.found = [
            (rule, finding)
            for rule, finding in judge.found
            if covers(finding.file.path) or any(covers(other.file.path) for other in finding.related)
        ]
        return judge.verdict(files, library.workspace)
    except Exception as error:
        return CheckResult([], [_own_fault("", library.folder, error)])


def _run(subject: RuleScope, models: Sequence[tuple[_Run, object]]) -> None:
    for rule, check in _checks(models[0][0].settings, subject) if models else ():
        for judge, model in models:
            try:
                for first in (findings := iter(check(model))):
                    judge.found += ((rule, finding) for finding in chain([first], islice(findings, _MOST_FINDINGS)))
                    break
            except Exception as error:
                if not judge.settings.silences(rule):  # Turning a rule off is the way round a fault in it.
                    judge.crashes.append(_own_fault(rule.name, judge.owner, error))


@lru_cache(maxsize=64)
def _checks(settings: Settings, subject: RuleScope) -> list[tuple[Rule, Callable[[Any], Iterable[Finding]]]]:
    # A rule that is off still has to claim its harm, or a general rule would report the same thing.
    # One that the settings silence runs so that its findings can be counted.
    claims = subject is RuleScope.SKILL and bool(_checks(settings, RuleScope.FAILURE))
    rules = (rule for rule in all_rules().values() if subject in rule.checks)
    return [
        (rule, rule.checks[subject]) for rule in rules if claims or settings.runs(rule.name) or settings.silences(rule)
    ]


def _own_fault(rule: str, path: str, error: Exception) -> Crash:
    if isinstance(error, UsageError):  # A sibling's bad settings, met on the way, are the user's to mend.
        raise error
    return describe_crash(rule, path, error)


def describe_crash(rule: str, path: str, error: BaseException) -> Crash:
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    where = f" at {trace.tb_frame.f_globals.get('__name__')}:{trace.tb_lineno}" if trace else ""
    return Crash(rule, path, type(error).__name__ + where)
