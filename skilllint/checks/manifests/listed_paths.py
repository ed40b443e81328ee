"""Paths in a manifest that lead to no skill."""

from collections.abc import Iterator
from functools import cache, partial

from skilllint.checks.manifests import checked_manifests
from skilllint.findings import Finding
from skilllint.fs.paths import below, is_within, name_of, parent_of
from skilllint.fs.repository import PathKind, Repository
from skilllint.messages import closest, quote
from skilllint.model.file import File
from skilllint.model.layout import AGENT_NATIVE_MANIFEST, is_skill_file
from skilllint.model.library import Library
from skilllint.model.manifests import CLAUDE_PLUGIN, Listed, plugin_sources, root_with, skill_paths
from skilllint.model.walk import skill_file_in, walk
from skilllint.registry import library_rule
from skilllint.runtimes.index import MARKETPLACES
from skilllint.severity import Severity

_MOST_SUGGESTIONS = 20


@library_rule("broken-manifest-path", Severity.ERROR)
def broken_manifest_path(library: Library) -> Iterator[Finding]:
    for file in checked_manifests(library):
        yield from _broken_paths(library, file)


def _broken_paths(library: Library, file: File) -> Iterator[Finding]:
    is_app = file.name == AGENT_NATIVE_MANIFEST
    paths = [(path, True) for path in skill_paths(library, file)]
    if file.name in MARKETPLACES:
        paths += ((source, False) for _, source, _ in plugin_sources(library, file))
    elif is_app and (root := root_with(file, b"sourcePath")) and (source := root.string("local", "sourcePath")):
        paths.append((Listed(file, source, library.folder), False))
    faults, holds_a_skill = 0, cache(partial(_holds_a_skill, library.repository, may_be_group=not is_app))
    for path, is_of_skills in paths:
        effect = "no skill is installed from it" if is_of_skills else "the plugin cannot be installed"
        if is_app:
            effect = "agent-native cannot pack it"
        if fault := _fault(library, path, suggests=faults < _MOST_SUGGESTIONS):
            faults += 1
            message, severity = f"{quote(path.text)} {fault[0]}, so {effect}", _severity(path)
            yield Finding(file, path.value.span, message, fault[1], severity=severity)
        elif is_of_skills and not holds_a_skill(library.repository.locate(path.folder, path.text.strip()).path):
            message = f"{quote(path.text)} holds no SKILL.md, so no skill is installed from it"
            yield Finding(file, path.value.span, message, "name a skill's folder", severity=Severity.WARNING)


def _severity(path: Listed) -> Severity | None:
    # Generators write the usual folder into every plugin, with skills or without. Only Claude Code objects.
    is_boilerplate = path.text in ("./skills", "./skills/") and path.file.name not in (CLAUDE_PLUGIN, *MARKETPLACES)
    return Severity.INFO if is_boilerplate and path.file.name != AGENT_NATIVE_MANIFEST else None


def _fault(library: Library, path: Listed, *, suggests: bool) -> tuple[str, str] | None:
    written = path.text.strip()
    kind, real, spelling = library.repository.locate(path.folder, written)
    if written.startswith(("/", "~")) or written[1:2] == ":":
        return "is an absolute path", "write it from the project's folder"
    if "\\" in written:
        return "has backslashes, which only Windows takes for separators", "write `/`"
    if ".." in written.split("/") and (kind is PathKind.OUTSIDE or not is_within(real, path.folder)):
        return "leads out of the folder that is installed", "move it inside, or link to it from there"
    if kind is PathKind.MISSING:
        return "leads nowhere", (suggests and _suggestion(library, path)) or "correct the path, or delete the entry"
    if kind is PathKind.FILE:
        folder = written.rpartition("/")[0]
        return "is a file", f"name its folder, {quote(folder)}" if is_skill_file(name_of(real)) else "name a folder"
    if spelling.encode().lower() == written.encode().lower() and spelling != written:
        return "differs in letter case from the folder on disk", f"write {quote(spelling)}"
    return None


def _suggestion(library: Library, path: Listed) -> str | None:
    wanted = name_of(path.text.rstrip("/"))
    if "*" in wanted:
        return "name the folder that holds the skills: globs are not expanded"
    parent, _, _ = path.text.rstrip("/").rpartition("/")
    siblings = library.repository.disk.entries(library.repository.locate(path.folder, parent).path)
    if near := closest(wanted, siblings, 0.8):
        return f"did you mean {quote(f'{parent}/{near}' if parent else near)}?"
    folders = library.memo(_folders_by_name).get(wanted, [])
    moved = next((folder for folder in folders if is_within(folder, path.folder)), None)
    return moved and f"did you mean {quote('./' * path.text.startswith('./') + below(moved, path.folder))}?"


def _folders_by_name(library: Library) -> dict[str, list[str]]:
    found, folders = walk(library.folder, library.repository), dict[str, list[str]]()
    for folder in (*found.libraries, *map(parent_of, found.skill_files)):
        folders.setdefault(name_of(folder), []).append(folder)
    return folders


def _holds_a_skill(repository: Repository, folder: str, *, may_be_group: bool) -> bool:
    """Return whether a folder holds a skill at any depth. A link out of the project is not read, and passes."""
    if repository.follow(folder).kind is PathKind.OUTSIDE or skill_file_in(folder, repository.disk):
        return True
    found = walk(folder, repository, enters_skills=False) if may_be_group else None
    return bool(found and (found.skill_files or found.links or found.repositories))
