"""Paths in a manifest that lead to no skill."""

from collections.abc import Iterator
from functools import cache, partial

from skilllint.checks.manifests import checked_manifests
from skilllint.findings import Finding
from skilllint.fs.paths import below, is_within, join, name_of
from skilllint.fs.repository import PathKind, Repository, ResolvedPath
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.layout import AGENT_NATIVE_MANIFEST, is_skill_file
from skilllint.model.library import Library
from skilllint.model.manifests import (
    CLAUDE_MARKETPLACE,
    CLAUDE_PLUGIN,
    CODEX_MARKETPLACE,
    CODEX_PLUGIN,
    Listed,
    meant_folders,
    plugin_sources,
    root_with,
    skill_paths,
)
from skilllint.model.plugins import is_listed_plugin
from skilllint.model.walk import skill_file_in, walk
from skilllint.registry import library_rule
from skilllint.runtimes.index import MARKETPLACES
from skilllint.severity import Severity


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
    holds_a_skill = cache(partial(_holds_a_skill, library.repository, may_be_group=not is_app))
    for path, is_of_skills in paths:
        if _breaks_its_schema(path, is_of_skills=is_of_skills):
            continue
        effect = "no skill is installed from it" if is_of_skills else "the plugin cannot be installed"
        if is_app:
            effect = "agent-native cannot pack it"
        found = library.repository.locate(path.folder, path.text.strip())
        if found.kind is PathKind.MISSING and library.repository.lacks_submodule_at(found.path):
            continue
        if fault := _fault(library, path, found):
            severity = _severity(library, path, found)
            if is_of_skills and _is_found_anyway(library, path):
                effect = "Claude Code shows users a load error, although it finds the skill without this path"
                severity = severity or Severity.WARNING
            message = f"{quote(path.text)} {fault[0]}, so {effect}"
            yield Finding(file, path.value.span, message, fault[1], severity=severity)
        elif is_of_skills and not holds_a_skill(found.path):
            message = f"{quote(path.text)} holds no SKILL.md, so no skill is installed from it"
            severity = Severity.INFO if _is_kept_for_later(library.repository, path, found.path) else Severity.WARNING
            yield Finding(file, path.value.span, message, "name a skill's folder", severity=severity)


def _is_found_anyway(library: Library, path: Listed) -> bool:
    """Return whether a broken path is meant for a skill that Claude Code loads without being told to."""
    if path.file.name == CLAUDE_PLUGIN and path.text == "./SKILL.md":  # Copied into a root, it is a plain skill too.
        return (
            "SKILL.md" in library.entries and library.folder != library.repository.top and not is_listed_plugin(library)
        )
    adds_to_default = path.file.name == CLAUDE_PLUGIN or (
        path.file.name == CLAUDE_MARKETPLACE and path.folder != library.folder
    )
    if not adds_to_default or ".." in path.text:  # With `..`, the plugin may be refused whole.
        return False
    name = name_of("/" + path.text.strip().removesuffix("/SKILL.md").rstrip("/"))
    meant = meant_folders(library, path)
    is_usual = [folder.lower() for folder in meant] == [join(path.folder, f"skills/{name}").lower()]
    return is_usual and library.repository.disk.has(meant[0], "SKILL.md")


def _is_kept_for_later(repository: Repository, path: Listed, real: str) -> bool:
    """Return whether a folder is the usual `skills/`, with nothing in it that could be meant as a skill."""
    is_empty = all(name.lower().startswith((".", "readme")) for name in repository.disk.entries(real))
    return real == join(path.folder, "skills") and is_empty


def _breaks_its_schema(path: Listed, *, is_of_skills: bool) -> bool:
    """Return whether `invalid-manifest` already objects to how a path is written."""
    name, has_dot = path.file.name, path.text == "." or path.text.startswith("./")
    if name == CLAUDE_MARKETPLACE and not is_of_skills:
        root = root_with(path.file, b"pluginRoot")
        is_bare_name = root and root.at("metadata", "pluginRoot") and "/" not in path.text
        return ".." in path.text.split("/") or not (has_dot or is_bare_name)
    if name == CODEX_PLUGIN:  # It ignores such a path, and reads `skills/`.
        return ".." in path.text.split("/") or not path.text.startswith("./") or path.text == "./"
    return name in (CLAUDE_PLUGIN, CLAUDE_MARKETPLACE, CODEX_MARKETPLACE) and not has_dot


def _is_built(repository: Repository, path: Listed, found: ResolvedPath) -> bool:
    """Return whether git ignores a missing folder in an npm package, whose build may make it before it is packed."""
    kind, real, _ = found
    if kind is not PathKind.MISSING or not repository.git or not repository.disk.has(path.folder, "package.json"):
        return False
    return bool(repository.git.ignore_rules([f"{real}/SKILL.md"]))


def _severity(library: Library, path: Listed, found: ResolvedPath) -> Severity | None:
    if _is_built(library.repository, path, found):
        return Severity.INFO
    if path.file.name == "plugin.json":  # Claude Code does not use one at the plugin's top, and reads `skills/`.
        return Severity.INFO
    # Generators write the usual folder into every plugin, with skills or without. Only Claude Code objects.
    is_boilerplate = path.text in ("./skills", "./skills/") and path.file.name not in (CLAUDE_PLUGIN, *MARKETPLACES)
    return Severity.INFO if is_boilerplate and path.file.name != AGENT_NATIVE_MANIFEST else None


def _fault(library: Library, path: Listed, found: ResolvedPath) -> tuple[str, str] | None:
    written = path.text.strip()
    kind, real, spelling = found
    if written.startswith(("/", "~")) or written[1:2] == ":":
        return "is an absolute path", "write it from the project's folder"
    if "\\" in written:
        return "has backslashes, which only Windows takes for separators", "write `/`"
    if ".." in written.split("/") and (kind is PathKind.OUTSIDE or not is_within(real, path.folder)):
        return "leads out of the folder that is installed", "move it inside, or link to it from there"
    if kind is PathKind.MISSING:
        return "leads nowhere", _suggestion(library, path)
    if kind is PathKind.FILE:
        folder = written.rpartition("/")[0]
        return "is a file", f"name its folder, {quote(folder)}" if is_skill_file(name_of(real)) else "name a folder"
    if spelling.encode().lower() == written.encode().lower() and spelling != written:
        return "differs in letter case from the folder on disk", f"write {quote(spelling)}"
    if written != path.text and path.file.name in (CLAUDE_PLUGIN, CLAUDE_MARKETPLACE):
        return "ends in white space", f"write {quote(written)}"
    return None


def _suggestion(library: Library, path: Listed) -> str:
    if "*" in path.text:
        return "name the folder that holds the skills: globs are not expanded"
    for meant in meant_folders(library, path):
        return f"did you mean {quote('./' * path.text.startswith('./') + below(meant, path.folder))}?"
    return "correct the path, or delete the entry"


def _holds_a_skill(repository: Repository, folder: str, *, may_be_group: bool) -> bool:
    """Return whether a folder holds a skill at any depth. A link out of the project is not read, and passes."""
    if repository.follow(folder).kind is PathKind.OUTSIDE or skill_file_in(folder, repository.disk):
        return True
    found = walk(folder, repository, enters_skills=False) if may_be_group else None
    return bool(found and (found.skill_files or found.links or found.repositories))
