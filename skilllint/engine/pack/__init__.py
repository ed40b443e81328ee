"""Makes the archive of a skill, and proves that it is sound and holds no secret before anything is written."""

from collections.abc import Iterator
from copy import copy

from skilllint.config import Options, Settings
from skilllint.engine.diagnostics import FullDiagnostic, sorted_once
from skilllint.engine.pack.contents import PackContents
from skilllint.engine.pack.formats import archive_bytes
from skilllint.engine.pack.secrets import refusal, secrets_in
from skilllint.engine.results import Report
from skilllint.engine.run import find_all
from skilllint.errors import UsageError
from skilllint.fs.overlay import OverlayFileSystem
from skilllint.fs.paths import absolute, below, is_within, is_within_any, join, parent_of, relative
from skilllint.fs.real import RealFileSystem
from skilllint.messages import count, quote
from skilllint.model.archive import Archive
from skilllint.model.discovery import Selection, discover
from skilllint.model.scripts.reach import reached_scripts
from skilllint.model.skill import Skill
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple
from skilllint.severity import Severity
from skilllint.syntax.names import is_valid_name

_SUFFIXES = (".zip", ".skill", ".tar.gz", ".tgz")
_JUDGED_IN_ARCHIVE = ("refused-upload", "stale-archive")  # The folder has files and links that the archive lacks.


class Package(NamedTuple):
    path: str
    contents: PackContents
    report: Report
    data: bytes | None = None
    """The archive, or None if the report has an error."""


def pack(path: str, output: str | None, options: Options) -> Package:
    """Check the skill at `path` and make its archive in memory. No baseline applies: none goes with an archive."""
    selection = discover([path], Workspace(options, RealFileSystem()))
    skill = _only_skill(path, selection)
    name = skill.summary.name if is_valid_name(skill.summary.name) else skill.folder_name
    if output is not None and not output.lower().endswith(_SUFFIXES):
        raise UsageError(f"--output {output}: end the name with one of {', '.join(_SUFFIXES)}, which sets its format")
    destination = selection.workspace.disk.real_path(absolute(output or f"{name}.zip"))
    contents = PackContents(skill, name, destination)
    report = _check_folder(selection, skill, contents)
    if report.exit_code:
        return Package(destination, contents, report)
    report = _with(report, [*secrets_in(contents), *_left_out_scripts(skill, contents)])
    if report.exit_code:
        return Package(destination, contents, report)
    data = archive_bytes(contents, name, is_zip=(output or ".zip").lower().endswith((".zip", ".skill")))
    report = _check_archive(destination, data, skill, report)
    return Package(destination, contents, report, None if report.exit_code else data)


def _only_skill(path: str, selection: Selection) -> Skill:
    if selection.named_archives:
        raise UsageError(f"{path} is an archive already; name the skill's folder")
    skills = list(selection.skills.values())
    outermost = [skill for skill in skills if not any(skill.outer_folder == other.folder for other in skills)]
    if not outermost:
        raise UsageError(f"no skill to pack in {path}")
    if len(outermost) > 1:
        example = relative(outermost[0].folder, selection.workspace.disk.working_folder())
        raise UsageError(f"{path} holds {count(len(outermost), 'skill')}; name one, such as {example}")
    return outermost[0]


def _check_folder(selection: Selection, skill: Skill, contents: PackContents) -> Report:
    """Check the skill, without the findings in what is left out."""
    selection.archives.clear()
    report = find_all(selection)
    if (git := skill.repository.git) and git.failure:
        raise UsageError(f"nothing was written, since git could not tell which files it ignores: {git.failure}")
    shipped = {skill.folder, *(file.path for file, _ in contents.files.values())}
    kept = [
        _as_error(found) if found.rule == "ignored-by-git" else found
        for found in report.diagnostics
        if is_within_any(found.path, shipped)
        and not is_within_any(found.path, contents.left_out)
        and found.rule not in _JUDGED_IN_ARCHIVE
    ]
    failed = {found.path for found in kept if found.severity is Severity.ERROR}
    refused = [refusal("unreadable-file", *each) for each in contents.refused if each[0].path not in failed]
    return _with(report._replace(diagnostics=kept), refused)


def _left_out_scripts(skill: Skill, contents: PackContents) -> Iterator[FullDiagnostic]:
    for file in reached_scripts(skill):
        if is_within(file.path, skill.folder) and is_within_any(file.path, contents.left_out):
            message = f"the skill runs {quote(file.name)}, which is left out of the archive"
            yield refusal("broken-reference", file, message, "move it, or stop ignoring it")


def _check_archive(path: str, data: bytes, skill: Skill, before: Report) -> Report:
    """Check the archive as `check` will. A reference that only packing has broken is an error."""
    workspace = Workspace(skill.settings.options, OverlayFileSystem(RealFileSystem(), {path: data}))
    selection = Selection(workspace)
    repository = selection.repository_around(parent_of(path))
    written = copy(workspace.settings.for_folder(parent_of(path), repository).written)
    written.exclude, written.targets = None, skill.settings.targets or written.targets
    archive = selection.archives[path] = Archive(path, repository, workspace, Settings(workspace.options, written))
    selection.named_archives.add(path)
    after = find_all(selection)
    folder = min((each.folder for each in archive.skills), key=len, default=archive.top)
    known = {found[:3] for found in before.diagnostics if found.severity is not Severity.INFO}
    added = []
    for found in after.diagnostics:
        is_known = (join(skill.folder, below(found.path, folder)), found.line, found.column) in known
        is_new_gap = found.rule == "broken-reference" and found.severity is Severity.WARNING and not is_known
        if found.is_failure or is_new_gap:
            added.append(_as_error(found))
    return _with(before._replace(crashes=before.crashes + after.crashes), added)


def _as_error(found: FullDiagnostic) -> FullDiagnostic:
    return found if found.severity is Severity.INFO else found._replace(severity=Severity.ERROR, is_failure=True)


def _with(report: Report, diagnostics: list[FullDiagnostic]) -> Report:
    return report._replace(diagnostics=sorted_once([*report.diagnostics, *diagnostics]))
