"""The Python API. It prints nothing, writes nothing, and its results hold no secret."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypedDict, Unpack

from skilllint.config import Options, expand_rules, expand_targets
from skilllint.engine import diagnostics
from skilllint.engine.results import Report
from skilllint.engine.run import check_selection
from skilllint.engine.untrusted import untrusted_workspace, with_skipped_folders
from skilllint.engine.workers import RunOptions
from skilllint.errors import UsageError
from skilllint.findings import Safety
from skilllint.fs.memory import MemoryFileSystem
from skilllint.fs.paths import absolute, join, parent_of, shown_path, split_member, upward
from skilllint.fs.real import RealFileSystem
from skilllint.messages import quote, unknown
from skilllint.model.discovery import discover
from skilllint.model.workspace import Workspace
from skilllint.secrets.masking import masked, masking
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import parse_frontmatter
from skilllint.syntax.names import slug
from skilllint.syntax.text import decode

AnyPath = str | os.PathLike[str]


class Choices(TypedDict, total=False):
    """The keyword arguments of every check. Each means what its flag means."""

    targets: Iterable[str]
    select: Iterable[str]
    ignore: Iterable[str]
    strict: bool
    config: AnyPath
    trust_project: bool
    """Set it to False for untrusted files, whose settings, comments, baseline and ignore rules must not count."""


class Related(NamedTuple):
    """Another place that has a part in a finding."""

    path: str
    line: int
    column: int
    message: str
    member: str | None = None


class Diagnostic(NamedTuple):
    """One finding. Lines and columns count from 1, in code points, and the end is exclusive."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    severity: Severity
    message: str
    help: str
    targets: tuple[str, ...]
    """The runtimes that are affected, where some are and others are not."""
    fix: Safety | None
    related: tuple[Related, ...]
    member: str | None = None
    """The file within the archive at `path`, in which the line and column count."""


class Result(NamedTuple):
    passed: bool
    """Whether `skilllint check` would exit with 0, a skill was read, and nothing is `incomplete`."""
    diagnostics: tuple[Diagnostic, ...]
    """The findings of every severity, sorted by place."""
    skills: tuple[str, ...]
    """The skill files that were checked."""
    targets: tuple[str, ...]
    baselined: int
    incomplete: tuple[str, ...]
    """Why the check is incomplete: no skill was found, an untrusted folder was not entered, or a rule failed."""
    unread: tuple[str, ...] = ()
    """The named paths of which nothing was read."""
    suppressed: int = 0
    """How many findings a comment or the settings silenced."""
    suppressed_security_rules: tuple[str, ...] = ()
    excluded_skills: int = 0
    excluded_files: int = 0


def check_paths(
    paths: AnyPath | Iterable[AnyPath], *, baseline: AnyPath | None = None, jobs: int = 1, **choices: Unpack[Choices]
) -> Result:
    """Check repositories, skills, their files, or archives. Paths in the result count from the working folder.

    `jobs` above 1 allows worker processes. Raises `UsageError` for a missing path, or a bad choice or setting.
    """
    named = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    options = _options(choices)._replace(baseline=None if baseline is None else os.fspath(baseline))
    workspace = Workspace(options, RealFileSystem()) if options.trusts_project else untrusted_workspace(named, options)
    return _check(named, workspace, workspace.disk.working_folder(), jobs)


def check_files(files: Mapping[str, str | bytes], **choices: Unpack[Choices]) -> Result:
    """Check files that are not on disk, by relative path: `{"triage/SKILL.md": ..., "triage/scripts/run.py": ...}`.

    A skill file at the top is taken to lie in a folder of its own name.
    """
    contents = {_inner_path(name): _as_bytes(content) for name, content in files.items()}
    folders = {folder for name in contents for folder in upward(parent_of(f"/{name}"))}
    if len(contents) < len(files) or any(f"/{name}" in folders for name in contents):
        raise UsageError("two of the files have the same path, or one has the path of another's folder")
    own = next((data for name, data in sorted(contents.items()) if name.lower() == "skill.md"), b"")
    name = (parse_frontmatter(decode(own)).text("name") or "").strip()
    top = join(absolute("/submission"), slug(name[:200]) or "skill")
    disk = MemoryFileSystem({join(top, path): data for path, data in contents.items()})
    workspace = Workspace(_options(choices), disk)
    workspace.repository(top)
    return _check([top] if contents else [], workspace, top, jobs=1)


def check_text(text: str | bytes, path: str = "SKILL.md", **choices: Unpack[Choices]) -> Result:
    """Check a skill that is one file. Give a `path` such as `triage/SKILL.md` to hold its name to a folder's."""
    return check_files({path: text}, **choices)


def _options(choices: Choices) -> Options:
    for key in choices.keys() - Choices.__annotations__.keys():
        raise TypeError(unknown("keyword argument", key, Choices.__annotations__))
    targets, select, config = choices.get("targets"), choices.get("select"), choices.get("config")
    options = Options(
        targets=None if targets is None else expand_targets(_names(targets)),
        select=None if select is None else expand_rules(_names(select)),
        ignore=expand_rules(_names(choices.get("ignore", ()))),
        strict=choices.get("strict"),
        config=None if config is None else os.fspath(config),
        trusts_project=choices.get("trust_project", True),
    )
    if () in (options.targets, options.select):
        raise UsageError("`targets` and `select` cannot be empty; leave them out for the default")
    return options


def _names(names: Iterable[str]) -> Iterable[str]:
    return [names] if isinstance(names, str) else names


def _inner_path(name: str) -> str:
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".")]
    if not parts or ".." in parts or name.startswith(("/", "\\")) or "\0" in name:
        raise UsageError(masked(f"{quote(name)} is not a relative path within the submission"))
    return "/".join(parts)


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode("utf-8", "surrogatepass") if isinstance(content, str) else content


def _check(paths: list[str], workspace: Workspace, folder: str, jobs: int) -> Result:
    with masking():
        try:
            selection = discover(paths, workspace)
            report = check_selection(selection, RunOptions(jobs))
            if not workspace.options.trusts_project:
                report = with_skipped_folders(report, paths, selection)
            return _result(report, folder)
        except UsageError as error:
            if (message := masked(str(error))) != str(error):
                raise UsageError(message) from None
            raise


def _result(report: Report, folder: str) -> Result:
    def show(path: str) -> str:
        return masked(shown_path(path, folder))  # A file's name can be a secret too.

    incomplete = [trouble.told(show) for trouble in report.troubles]
    if not (incomplete or report.skills or report.diagnostics):
        incomplete.append("no skill to check")
    return Result(
        passed=report.exit_code == 0 and bool(report.skills) and not incomplete,
        diagnostics=tuple(_public(found, show) for found in report.diagnostics),
        skills=tuple(map(show, report.skills)),
        targets=report.targets,
        baselined=report.baselined,
        incomplete=tuple(incomplete),
        unread=tuple(show(each.path) for each in report.unread),
        suppressed=len(report.suppressed),
        suppressed_security_rules=report.suppressed_security_rules,
        excluded_skills=report.excluded_skills,
        excluded_files=report.excluded_files,
    )


def _public(found: diagnostics.FullDiagnostic, show: Callable[[str], str]) -> Diagnostic:
    def split(path: str) -> tuple[str, str | None]:
        file, member = split_member(path)
        return show(file), member and masked(member)

    path, member = split(found.path)
    related = ((*split(at.path), at, message) for at, message in found.related)
    return Diagnostic(
        path,
        *found[1:8],
        help=found.help or (found.fix.title if found.fix else ""),
        targets=found.targets,
        fix=found.fix.safety if found.fix else None,
        related=tuple(Related(file, at.line, at.column, message, inner) for file, inner, at, message in related),
        member=member,
    )
