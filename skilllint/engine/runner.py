"""Runs the rules on one skill or library, and turns their findings into diagnostics."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from skilllint.checks.on_demand import ON_DEMAND
from skilllint.config import Settings
from skilllint.engine.attribution import attribute_failures
from skilllint.engine.diagnostics import FullDiagnostic, to_diagnostic
from skilllint.engine.rating import rate
from skilllint.engine.results import CommentUse, Crash, RuleFindings, Suppressed
from skilllint.engine.suppression import suppress
from skilllint.errors import UsageError
from skilllint.findings import Finding
from skilllint.fs.paths import name_of
from skilllint.inputs import Inputs, note_chance, now
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.model.file import File
from skilllint.model.layout import is_skill_file
from skilllint.model.library import Library
from skilllint.model.load_failures import Unexplained, load_failures_of
from skilllint.model.prefilter import find_prefilter_hits
from skilllint.model.skill import Skill
from skilllint.model.stand_ins import is_lfs_pointer, link_text_of
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple
from skilllint.registry import Rule, RuleScope, import_rules
from skilllint.secrets import find_secrets
from skilllint.secrets.masking import masking
from skilllint.severity import Severity

if TYPE_CHECKING:
    from skilllint.model.archive import Archive

_Model = TypeVar("_Model")
_MOST_FINDINGS = 100 * MAX_FINDINGS_PER_RULE


class CheckResult(NamedTuple):
    diagnostics: list[FullDiagnostic]
    crashes: list[Crash]
    uses: frozenset[CommentUse] = frozenset()
    """The suppression comments that held a finding back."""
    suppressed: frozenset[Suppressed] = frozenset()


class _Run:
    def __init__(self, owner: str, settings: Settings, inputs: Inputs | None = None) -> None:
        self.owner = owner
        self.inputs = now.inputs if inputs is None else inputs
        self.settings = settings
        self.found: RuleFindings = []
        self.crashes: list[Crash] = []

    def explain_failures(self, skill: Skill) -> None:
        is_wanted = _checks(self.settings, RuleScope.FAILURE) or any(finding.explains for _, finding in self.found)
        if is_wanted and (failures := load_failures_of(skill)):
            self.found.sort(key=lambda found: found[0].name)  # Ties must not depend on the order of imports.
            findings, unexplained = attribute_failures([finding for _, finding in self.found], failures)
            self.found = [(rule, finding) for (rule, _), finding in zip(self.found, findings, strict=True)]
            _run(RuleScope.FAILURE, [(self, Unexplained(skill, unexplained))])

    def result(self, files: Iterable[File], workspace: Workspace, skill_folder: str = "") -> CheckResult:
        diagnostics, counts, uses = [], dict[tuple[str, str], int](), set[CommentUse]()
        silenced: RuleFindings = []
        for rule, found in suppress(_without_void(self.found), files, uses, silenced):
            rated = rate(rule, found, workspace, skill_folder)
            finding, path = rated.finding, found.file.path
            is_lowered_to_info = rated.severity is Severity.INFO is not (finding.severity or rule.severity)
            if not rated.is_reported or (rule.is_security and is_lowered_to_info):
                silenced.append((rule, finding))
            if not rated.is_reported:
                continue
            count = counts[rule.name, path] = counts.get((rule.name, path), 0) + 1
            if count == MAX_FINDINGS_PER_RULE:
                message = f"{finding.message} (no more of these are listed for this file)"
                rated = rated._replace(finding=finding._replace(message=message))
            if count <= MAX_FINDINGS_PER_RULE:
                diagnostics.append(to_diagnostic(rated, self.owner))
        suppressed = (Suppressed(f.file.path, f.span.start, rule.name) for rule, f in silenced if _was_wanted(rule, f))
        return CheckResult(diagnostics, self.crashes, frozenset(uses), frozenset(suppressed))


def _without_void(found: RuleFindings) -> RuleFindings:
    """Drop the findings in a file that another finding shows to be a stand-in, and at its related places."""
    void = {finding.file.path for _, finding in found if finding.is_sole}
    uses = {(use.file.path, use.span.start) for _, finding in found if finding.is_sole for use in finding.related}
    return [
        (rule, each)
        for rule, each in found
        if each.is_sole or rule.is_security or not (each.file.path in void or (each.file.path, each.span.start) in uses)
    ]


def _is_about_stand_in(finding: Finding) -> bool:
    """Return whether a library's finding rests on a skill file that is a stand-in, which its skill reports."""
    files = [finding.file, *(other.file for other in finding.related if len(finding.related) == 1)]
    return any(is_skill_file(name_of(file.path)) and (link_text_of(file) or is_lfs_pointer(file)) for file in files)


def _silences(settings: Settings, rule: Rule) -> bool:
    return settings.silences(rule.name, is_security=rule.is_security)


def _was_wanted(rule: Rule, finding: Finding) -> bool:
    """Return whether an unreported finding counts as suppressed. Advice from a rule that is off does not."""
    settings = finding.file.settings
    is_advice = (finding.severity or rule.severity) is Severity.INFO and not rule.is_security
    return settings.runs(rule.name) or (_silences(settings, rule) and not is_advice)


def prepare_checks() -> None:
    """Import the rules and build the searches that every skill needs, so that forked workers need not each do so."""
    import_rules("checks", tuple(ON_DEMAND))
    find_secrets(b" ")
    find_prefilter_hits(b" ")


def check_batch(skills: list[Skill]) -> list[CheckResult]:
    """Check skills that share their settings, one rule at a time so that its code stays in the processor's cache."""
    runs = [(_Run(skill.path, skill.settings, skill.inputs), skill) for skill in skills]
    with masking(skills[0].settings.secret_patterns):
        try:
            readable = [(run, skill) for run, skill in _in_turn(runs) if skill.file.is_text]
            _run(RuleScope.SKILL, readable)
            for run, skill in _in_turn(readable):
                run.explain_failures(skill)
            _run(RuleScope.FOLDER, runs)
            files = [(run, file) for run, skill in _in_turn(runs) for file in skill.files.values() if file.data]
            _run(RuleScope.FILE, files)
            return [run.result(skill.files.values(), skill.workspace, skill.folder) for run, skill in _in_turn(runs)]
        except Exception as error:
            note_chance()
            if len(skills) > 1:
                return [result for skill in skills for result in check_batch([skill])]
            return [CheckResult([], [_crash("", skills[0].path, error)])]


def check_library(library: Library) -> CheckResult:
    """Check a library, keeping the findings that touch a path that the user asked about."""
    run, covers = _Run(library.folder, library.settings), library.workspace.covers
    with masking(library.settings.secret_patterns):
        try:
            _run(RuleScope.LIBRARY, [(run, library)])
            files = [file for file in library.files if covers(file.path)]
            _run(RuleScope.FILE, [(run, file) for file in files if file.data])
            run.found = [
                (rule, finding)
                for rule, finding in run.found
                if covers(finding.file.path) or any(covers(other.file.path) for other in finding.related)
            ]
            run.found = [pair for pair in run.found if pair[0].is_security or not _is_about_stand_in(pair[1])]
            return run.result(files, library.workspace)
        except Exception as error:
            return CheckResult([], [_crash("", library.folder, error)])


def check_archive(archive: "Archive") -> CheckResult:
    """Run the rules about an archive as a whole."""
    run = _Run(archive.path, archive.settings)
    with masking(archive.settings.secret_patterns):
        try:
            _run(RuleScope.ARCHIVE, [(run, archive)])
            return run.result((), archive.outer, archive.folder)
        except Exception as error:
            return CheckResult([], [_crash("", archive.path, error)])


def _in_turn(models: Sequence[tuple[_Run, _Model]]) -> Iterable[tuple[_Run, _Model]]:
    """Go through the models, so that a cached run records what is looked at as an input of the one at hand."""
    return _recorded_in_turn(models) if now.recording else models


def _recorded_in_turn(models: Sequence[tuple[_Run, _Model]]) -> Iterator[tuple[_Run, _Model]]:
    outer = now.inputs
    for pair in models:
        now.inputs = pair[0].inputs
        yield pair
    now.inputs = outer


def _run(scope: RuleScope, models: Sequence[tuple[_Run, object]]) -> None:
    _run_module("checks", scope, models)
    for module, tests in ON_DEMAND.items():
        if applies := tests.get(scope):
            _run_module(module, scope, [pair for pair in _in_turn(models) if applies(pair[1])])


def _run_module(module: str, scope: RuleScope, models: Sequence[tuple[_Run, object]]) -> None:
    for rule, check in _checks(models[0][0].settings, scope, module) if models else ():
        for run, model in _in_turn(models):
            try:
                for first in (findings := iter(check(model))):
                    run.found += ((rule, finding) for finding in chain([first], islice(findings, _MOST_FINDINGS)))
                    break
            except Exception as error:
                if not _silences(run.settings, rule):  # Turning a rule off is the way round a crash in it.
                    run.crashes.append(_crash(rule.name, run.owner, error))


@lru_cache(maxsize=1024)
def _checks(
    settings: Settings, scope: RuleScope, module: str = "checks"
) -> list[tuple[Rule, Callable[[Any], Iterable[Finding]]]]:
    # A rule that is off still has to explain its load failures, or a general rule would report the same thing.
    # One that the settings silence runs so that its findings can be counted.
    runs_all = scope is RuleScope.SKILL and bool(_checks(settings, RuleScope.FAILURE))
    rules = import_rules(module, tuple(ON_DEMAND)).values()
    own = (rule for rule in rules if scope in rule.checks and _module_of(rule.checks[scope].__module__) == module)
    return [
        (rule, rule.checks[scope]) for rule in own if runs_all or settings.runs(rule.name) or _silences(settings, rule)
    ]


@cache
def _module_of(name: str) -> str:
    """Return the most specific key of `ON_DEMAND` that holds a module, or else "checks"."""
    return max((key for key in ON_DEMAND if f"{name}.".startswith(f"skilllint.{key}.")), key=len, default="checks")


def _crash(rule: str, path: str, error: Exception) -> Crash:
    if isinstance(error, UsageError):  # A sibling's bad settings, met on the way, are the user's to fix.
        raise error
    return describe_crash(rule, path, error)


def describe_crash(rule: str, path: str, error: BaseException) -> Crash:
    note_chance()
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    where = f" at {trace.tb_frame.f_globals.get('__name__')}:{trace.tb_lineno}" if trace else ""
    return Crash(rule, path, type(error).__name__ + where)
