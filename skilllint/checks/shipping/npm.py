"""Reports skills, and files that they need, which an npm package means to ship and leaves out."""

from collections.abc import Iterator

from skilllint.checks.references.cues import has_cue
from skilllint.checks.shipping.needs import FileNeed, is_sure_need, need_of
from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.fs.paths import absolute, below, is_within, is_within_any, join, name_of, parent_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.messages import count, quote
from skilllint.model.layout import RUNTIME_ROOTS
from skilllint.model.library import Library
from skilllint.model.manifests import root_with
from skilllint.model.npm import NpmPackage, Omission, packages_around
from skilllint.model.plugins import listed_plugin_around
from skilllint.model.references.graph import graph_of
from skilllint.model.references.reference import Reference
from skilllint.model.roles import BUNDLE_FOLDERS, is_in_bundle_folder, is_tooling_file
from skilllint.model.skill import Skill
from skilllint.model.steps import is_run
from skilllint.records import NamedTuple
from skilllint.registry import library_rule, skill_rule
from skilllint.runtimes.index import PLUGINS
from skilllint.runtimes.pi import PACKAGE_KEY
from skilllint.severity import Severity
from skilllint.syntax.markdown.links import Form

_SKILL_KEYS = ((PACKAGE_KEY, "skills"), ("agents", "skills"), ("agentskills", "skills"), ("aiAgentSkill",), ("skills",))
"""The places in `package.json` where tools that load skills from packages look for them."""
_KEYWORDS = frozenset(["pi-package", "tanstack-intent"])
"""With one of these keywords, the package's `skills` folder is loaded."""
_OWN_FOLDER = regex(r"__dirname|import\.meta\.(?:url|dirname)")
_SKILLS_FOLDER = regex(r"""['"`/]skills['"`/]""")
_LONGEST_LINE = 300
_COPY = "replace the link with a copy"


def _offered(library: Library, package: NpmPackage) -> set[str]:
    """Return the paths at and below which the package says that it has skills."""
    root, paths = package.root, []
    for keys in _SKILL_KEYS:
        values = [*root.strings(*keys), *(item.string("path") for item in root.items(*keys))]
        paths += [value.data for value in values if value]
    manifest = library.file_at(join(package.folder, "openclaw.plugin.json"))
    if library.repository.disk.entry(manifest.path) and (plugin := root_with(manifest, b'"skills"')):
        paths += [value.data for value in plugin.strings("skills")]
    has_keyword = not root.at(PACKAGE_KEY) and any(word.data in _KEYWORDS for word in root.strings("keywords"))
    if has_keyword or _lists_a_plugin(package) or _reads_own_skills(package, library):
        paths.append("skills")
    if any(path.startswith("!") for path in paths):
        return set()
    return {absolute(join(package.folder, path.partition("*")[0])) for path in paths if "\0" not in path}


def _lists_a_plugin(package: NpmPackage) -> bool:
    listed = {entry.removeprefix("./").partition("/")[0] for entry in package.files}
    return any(path.count("/") == 1 and path.partition("/")[0] in listed for path in PLUGINS)


def _reads_own_skills(package: NpmPackage, library: Library) -> bool:
    """Return whether one of the package's programs builds a path to `skills` from its own place."""
    for entry in package.entry_points():
        kind, path, _ = library.repository.locate(package.folder, entry)
        is_built = library.repository.disk.has(parent_of(path), "skills") and parent_of(path) != package.folder
        if kind is PathKind.FILE and not is_built and not library.repository.is_ignored(path):
            lines = (line for line in library.file_at(path).text.splitlines() if len(line) < _LONGEST_LINE)
            if any(_SKILLS_FOLDER.search(line) and _OWN_FOLDER.search(line) for line in lines):
                return True
    return False


def _cause(package: NpmPackage, omission: Omission, path: str) -> tuple[str, str]:
    """Return a clause for what leaves a path out, and advice."""
    if omission.is_link:
        return "npm packs no symbolic link, and so leaves", _COPY
    if omission.source is None:
        return "npm never packs such a name, and so leaves", "give the file another name"
    if omission.source == package.file.path:
        return "`files` leaves", f"add {quote(below(path, package.folder))} to `files` in `package.json`"
    return f"{quote(below(omission.source, package.folder))} leaves", "narrow the pattern there"


def _is_for_contributors(skill: Skill) -> bool:
    return skill.placements[0].root.name in RUNTIME_ROOTS


@library_rule("not-in-npm-package", Severity.WARNING)
def skills_not_in_package(library: Library) -> Iterator[Finding]:
    skills = [skill for skill in library.members if library.workspace.counts(skill)]
    for package in packages_around(library.folder, library) if skills else ():
        inside = [skill for skill in skills if is_within(skill.path, package.folder)]
        omissions = {skill: omission for skill in inside if (omission := package.omission(skill.path))}
        if not omissions:
            continue
        offered = library.memo_of(_offered, package)
        lost = [skill for skill in omissions if is_within_any(skill.path, offered)]
        severity = Severity.ERROR
        if not lost and len(omissions) == len(inside) and library.folder == package.folder:
            lost = [skill for skill in omissions if skill.placements[0].root.name == "skills"]
            is_meant = _tries_to_list_skills(package) and not _is_in_a_listed_plugin(package, library)
            severity = Severity.WARNING if is_meant else Severity.INFO
        if lost := [skill for skill in lost if not _is_left_out_by_name(package, skill)]:
            yield _lost_skills(package, lost, omissions[lost[0]], severity)


def _tries_to_list_skills(package: NpmPackage) -> bool:
    """Return whether `files` has an entry for skills, such as `skills/*.md`, although it matches none."""
    tops = (entry.removeprefix("./").partition("/")[0] for entry in package.files)
    disk = package.file.repository.disk
    return any(
        top == "skills" or (top.lower() in ("skill", "skill.md") and not disk.has(package.folder, top)) for top in tops
    )


def _is_in_a_listed_plugin(package: NpmPackage, library: Library) -> bool:
    """Return whether a marketplace above the package delivers its folder, without npm."""
    return listed_plugin_around(library.workspace.library(package.folder, library.repository)) is not None


def _is_left_out_by_name(package: NpmPackage, skill: Skill) -> bool:
    return any(entry.startswith("!") and skill.folder_name in entry.split("/") for entry in package.files)


def _lost_skills(package: NpmPackage, lost: list[Skill], omission: Omission, severity: Severity) -> Finding:
    first, files = lost[0], package.root.at("files")
    root = first.placements[0].root.path
    cause, advice = _cause(package, omission, root if root != package.folder else first.path)
    more = f" and {count(len(lost) - 1, 'other skill')}" if len(lost) > 1 else ""
    what = quote(below(first.path, package.folder))
    message = f"{cause} {what}{more} out of the npm package, so those who install it get no such skill"
    related = tuple(RelatedSpan(skill.file, WHOLE_FILE, "is left out") for skill in lost)
    span = (files and files.key_span) or WHOLE_FILE
    return Finding(package.file, span, message, advice, severity=severity, related=related)


@skill_rule("not-in-npm-package", Severity.WARNING)
def files_not_in_package(skill: Skill) -> Iterator[Finding]:
    for package in packages_around(skill.folder, skill.library):
        whole = RelatedSpan(package.file, WHOLE_FILE, "the package")
        if link := _only_offered_link(skill, package):
            what = quote(below(link, package.folder))
            message = f"the package offers this skill as {what}, but npm packs no symbolic link, so users lack it"
            yield Finding(skill.file, WHOLE_FILE, message, _COPY, severity=Severity.ERROR, related=(whole,))
            return
        if package.omission(skill.path):
            continue
        paths = (*(join(skill.folder, name) for name in skill.files), *graph_of(skill).references_to)
        omissions = {path: package.omission(path) for path in paths if is_within(path, package.folder)}
        needs = [
            (path, omission, need)
            for path, omission in omissions.items()
            if omission and name_of(path) != "SKILL.md" and (need := _need(skill, path))
        ]
        unneeded = {path for path, omission in omissions.items() if omission} - {path for path, *_ in needs}
        if not (needs := [each for each in needs if each[2].place.file.path not in unneeded]):
            continue
        is_offered = is_within_any(skill.path, skill.library.memo_of(_offered, package))
        if is_offered or package.has_files or not _is_for_contributors(skill):
            (path, omission, (place, is_plain)), *others = sorted(needs, key=lambda each: not each[2].is_plain)
            is_bundled = skill.folder != package.folder and is_within(path, skill.folder)
            cause, advice = _cause(package, omission, skill.folder if is_bundled else path)
            more = f" and {count(len(others), 'other file')}" if others else ""
            message = (
                f"{cause} {quote(below(path, package.folder))}{more} out of the npm package, and the skill needs it"
            )
            related = (whole, *(RelatedSpan(*other.place, "this one too") for _, _, other in others))
            is_meant = is_offered or (package.has_files and not _is_in_a_listed_plugin(package, skill.library))
            severity = None if is_meant and is_plain else Severity.INFO
            yield Finding(*place, message, advice, severity=severity, related=related)
            return


def _only_offered_link(skill: Skill, package: NpmPackage) -> str | None:
    """Return the link through which a package offers a skill, unless it offers the real folder too."""
    offered = skill.library.memo_of(_offered, package) if len(skill.placements) > 1 else set()
    paths = [placed.path for placed in skill.placements if is_within_any(placed.path, offered)]
    return parent_of(paths[0]) if paths and skill.path not in paths else None


class _Need(NamedTuple):
    place: FileNeed
    is_plain: bool
    """False for a file that is only cited, which the package may well do without."""


def _need(skill: Skill, path: str) -> _Need | None:
    real = skill.repository.follow(path).target
    if not (cited := need_of(skill, real, is_sure_need)):
        return None
    used = need_of(skill, real, lambda reference: is_sure_need(reference) and _is_a_use(reference, path))
    return _Need(used or cited, used is not None)


def _is_a_use(reference: Reference, path: str) -> bool:
    """Return whether a file is among the skill's resources, or is linked or run and is no document's side note."""
    skill = reference.skill
    if not is_within(path, skill.folder):
        is_shared = any(folder in BUNDLE_FOLDERS for folder in below(path, skill.repository.top).split("/")[:-1])
        is_read = is_shared and reference.form is not Form.PATH and not has_cue("only mentioned", reference)
        return reference.file is skill.file and (is_read or is_run(reference))
    name = below(path, skill.folder)
    is_direct = reference.file is skill.file or not is_tooling_file(name)
    return is_in_bundle_folder(name) or (is_direct and (reference.form is not Form.PATH or is_run(reference)))
