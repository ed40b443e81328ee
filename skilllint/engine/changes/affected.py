"""Selects the paths that a change needs checked, and adds its side effects to the report."""

from collections.abc import Collection, Iterable, Iterator

from skilllint.checks.meta import DELETED_SKILL_FILE
from skilllint.engine.changes.history import History, Pushed
from skilllint.engine.changes.impact import ChangeImpact, paths_to_search
from skilllint.engine.changes.regressions import new_diagnostics
from skilllint.engine.changes.scripts import users_of_changed_scripts
from skilllint.engine.diagnostics import FullDiagnostic, sorted_once, to_diagnostic
from skilllint.engine.rating import rate
from skilllint.engine.results import Report
from skilllint.findings import WHOLE_FILE, Finding
from skilllint.fs.base import EntryKind
from skilllint.fs.git_diff import Diff
from skilllint.fs.paths import below, is_within, is_within_any, name_of, parent_of
from skilllint.fs.staged import StagedFileSystem
from skilllint.messages import quote
from skilllint.model.workspace import Workspace
from skilllint.severity import Severity

_MOST_NAMED = 3


class Affected:
    def __init__(
        self, diff: Diff, named: list[str], scope: Collection[str], workspace: Workspace, pushed: Pushed | None = None
    ) -> None:
        self.disk = workspace.disk
        self.can_be_fixed = diff.git is not (pushed and pushed.git)
        """Whether fixes may be written. Text that was read from a commit must not overwrite the work tree."""
        self._history: History | None = History(pushed, named, workspace) if pushed else None
        self._diff = diff
        self.changed = diff.paths
        self._scope = scope
        self.workspace = workspace
        workspace.deleted = diff.deleted
        repository = workspace.repository(diff.git.top, diff.git)  # It remembers what git has answered.
        self._impact = impact = ChangeImpact(diff, self.workspace)
        paths = dict.fromkeys([*self._paths_for(named), *self._in_scope(impact.indirectly_changed_skills())])
        paths |= dict.fromkeys(self._in_scope(paths_to_search(named, repository, workspace)))
        paths |= dict.fromkeys(self._in_scope(self._archives_of_touched_skills()))
        self.paths = [path for path in paths if workspace.is_checked_out(path, repository)]
        """The paths to check and fix."""
        dependents = [*impact.dependents(), *users_of_changed_scripts(diff, repository)]
        self._dependents = sorted(set(self._in_scope(dependents)))
        self._deleted_skill_files = list(self._in_scope(impact.deleted_skill_files()))

    def _paths_for(self, named: list[str]) -> Iterator[str]:
        for path in named:
            if not (self._impact.counts(path) and self._impact.exists(path)):
                continue
            entry, owner = self.disk.entry(path), self._impact.owner(path)
            if owner:
                yield owner
            # A submodule is another project, and the skills behind a new link are dependents.
            is_skipped = entry is EntryKind.FOLDER or (entry is EntryKind.LINK and (owner or path in self._diff.paths))
            if not is_skipped and (owner or self._impact.may_be_in_a_library(path)):
                yield path

    def _archives_of_touched_skills(self) -> list[str]:
        """Return the tracked `.skill` files that the change may have made stale."""
        names = {f"{name_of(parent_of(path))}.skill" for path in self._impact.touched_skills}
        tracked = (path for path in (self._diff.git.modes if names else ()) if path.endswith(".skill"))
        return [path for path in tracked if name_of(path) in names and self._impact.exists(path)]

    def _in_scope(self, paths: Iterable[str]) -> Iterator[str]:
        for path in dict.fromkeys(paths):
            if is_within_any(path, self._scope):
                yield path
            elif self.disk.is_folder(path):
                yield from (part for part in self._scope if is_within(part, path))

    def skip(self, done: set[str]) -> None:
        """Drop the work of an earlier call of the hook: the paths in `done`, and all that pre-commit did not name."""
        self.paths = [path for path in self.paths if path not in done and self._impact.owner(path) not in done]
        self._dependents = self._deleted_skill_files = []
        self._history = None

    def complete(self, report: Report) -> Report:
        """Add to the report on `paths` what the change broke elsewhere."""
        found = [*self._deletions(), *(self._history.removed_secrets() if self._history else ())]
        if self._dependents:
            checked = {*report.skills, *self._impact.touched_skills}
            others = new_diagnostics(self._diff, self._dependents, checked, self.workspace)
            found += others.diagnostics
            report = report._replace(
                skills=sorted([*report.skills, *others.skills]),
                targets=tuple(dict.fromkeys([*report.targets, *others.targets])),
                notes=tuple(dict.fromkeys([*report.notes, *others.notes])),
                crashes=report.crashes + others.crashes,
            )
        report = report._replace(diagnostics=sorted_once([*report.diagnostics, *found]), unread=())
        return report._replace(notes=(*report.notes, *self._note_on_lacking(report.diagnostics)))

    def _deletions(self) -> Iterator[FullDiagnostic]:
        repository = self.workspace.repository(self._diff.git.top)
        for path in self._deleted_skill_files:
            file = self.workspace.skill(path, repository).file
            message = f"{file.name} is deleted but the skill's other files stay, so no runtime finds the skill"
            advice = f"restore {file.name}, or delete or move the rest of the folder too"
            rated = rate(DELETED_SKILL_FILE, Finding(file, WHOLE_FILE, message, advice), self.workspace)
            if rated.is_reported:
                yield to_diagnostic(rated, parent_of(path))

    def _note_on_lacking(self, diagnostics: list[FullDiagnostic]) -> Iterator[str]:
        """Yield a note on untracked files, which would otherwise be called missing with no reason given."""
        shown = [d for d in diagnostics if d.severity is not Severity.INFO]
        if not shown or not isinstance(self.disk, StagedFileSystem):
            return
        said = "\n".join(f"{d.message} {name_of(d.path)} {d.excerpt.text if d.excerpt else ''}" for d in shown[:200])
        lacking = sorted(self.disk.index.lacking)
        meant = [quote(below(path, self._diff.git.top)) for path in lacking if name_of(path) in said]
        if meant:
            listed = ", ".join(meant[:_MOST_NAMED]) + (" and more" if len(meant) > _MOST_NAMED else "")
            yield f"the commit lacks {listed}; an untracked file counts as missing until you `git add` it"
