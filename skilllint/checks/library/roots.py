"""Roots, and the links and files in them that are no skill."""

from collections.abc import Iterator

from skilllint.checks.library.placement import TO_SKILL_FILE, is_reader_unknown
from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan, Safety
from skilllint.fs.base import EntryKind
from skilllint.fs.paths import below, is_within, join, name_of, parent_of, relative
from skilllint.fs.repository import Link, PathKind
from skilllint.lazy import regex
from skilllint.messages import agree, count, listing, quote
from skilllint.model.catalog.duplicates import runtimes_of
from skilllint.model.catalog.names import typos_of
from skilllint.model.discovery import followed_at_home
from skilllint.model.file import File
from skilllint.model.layout import DEPENDENCY_FOLDERS, RUNTIME_ROOTS, SHARED_ROOT, is_skill_file
from skilllint.model.library import Library, Root
from skilllint.model.manifests import plugin_skill_folders
from skilllint.model.roles import has_inactive_folder
from skilllint.model.skill import Skill
from skilllint.registry import library_rule
from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Cause, Source
from skilllint.runtimes.index import PLUGIN_FOLDERS
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import parse_frontmatter
from skilllint.syntax.names import slug
from skilllint.syntax.text import BOM, decode

_LONGEST_TARGET = 1024
_LINK_MODE = "120000"
_NOTES = (
    *("index", "agents", "claude", "gemini", "changelog", "contributing", "license", "notice"),
    *("skills", "template", "catalog", "overview"),
)
_ARCHIVES = (".skill", ".zip")
_NEAR_SKILL_FILES = ("skills.md", "skill", "skill.markdown", "skill.mdx", "skill.txt", "skill.md.txt", "skill.md.md")
_MARKDOWN_NAME = regex(rb"/([^/\s]{1,200}?\.md)")
_FILE, _FOLDER = EntryKind.FILE, EntryKind.FOLDER  # Looking a member up is slow in a loop over a large root.
_SINGULAR_ROOT = ".agent/skills"  # Some frameworks read it, but it is more often a typo for the shared root.
_SHORTEST_MISTYPED = 7  # `.ai` is no typo for `.pi`.


@library_rule("broken-skill-link", Severity.ERROR)
def broken_skill_link(library: Library) -> Iterator[Finding]:
    for root in library.named_roots:
        for link in (followed_at_home(link, library.repository.disk) for link in root.links):
            is_sound = link.kind in (PathKind.FILE, PathKind.FOLDER) and not is_within(link.path, link.target)
            # A skill file that cannot be read is reported with its skill.
            if not is_sound and not is_skill_file(name_of(link.path)) and library.files_at([link.path]):
                yield _broken(link, root)
        yield from _saved_as_text(root)


def _broken(link: Link, root: Root) -> Finding:
    library, targets = root.library, runtimes_of(root)
    disk, file = library.repository.disk, library.file_at(link.path)
    text, severity = quote(disk.link_text(link.path)), Severity.WARNING
    related: tuple[RelatedSpan, ...] = ()
    retargeting = _retargeting(link, library)
    advice = retargeting or "point it at a skill's folder, or delete it"
    stopped = [runtime(target).title for target in targets if runtime(target).stops_at_dangling_link]
    refusing = [runtime(target).title for target in targets if root.name in runtime(target).search.confined_roots]
    if link.kind is PathKind.OUTSIDE and refusing and is_within(parent_of(link.path), root.path):
        message = f"the link to {text} leaves the root, so {agree(refusing, 'refuses the skill')}"
        advice, severity = "replace the link with a copy", Severity.ERROR
    elif link.kind is PathKind.OUTSIDE:
        message = f"the link to {text} leaves the project, so other checkouts lack the skill, and it was not checked"
        advice = retargeting or "copy the skill into the project, or keep the link out of git"
    elif link.kind is PathKind.FOLDER:
        message = f"the link to {text} leads to a folder above itself, so a runtime that follows it goes in circles"
    elif not DEPENDENCY_FOLDERS.isdisjoint(link.target.split("/")) and not stopped:
        message, severity = f"the link to {text} leads nowhere until the dependencies are installed", Severity.INFO
    elif library.repository.lacks_submodule_at(link.target):
        message, severity = f"the link to {text} leads nowhere until the submodule is checked out", Severity.INFO
    else:
        fault = "loops" if disk.entry(link.target) is EntryKind.LINK else "leads nowhere"
        is_fatal = stopped and parent_of(link.path) == root.path
        effect = f"{stopped[0]} stops at it and loads no skill at all" if is_fatal else "no skill is found there"
        message, severity = f"the link to {text} {fault}, so {effect}", Severity.ERROR
        # Naming the target keeps the finding in a run that is told only of its deletion.
        related = (RelatedSpan(library.file_at(link.target), WHOLE_FILE, "is not there"),)
    return Finding(file, WHOLE_FILE, message, advice, severity=severity, targets=targets, related=related)


def _retargeting(link: Link, library: Library) -> str | None:
    """Return advice to point the link at a real folder of the same name, if a root has one."""
    is_root = any(root.path == link.path for root in library.named_roots)
    for root in library.named_roots:
        folder = root.path if is_root else join(root.path, name_of(link.path))
        if root.is_real and library.repository.disk.entry(folder) is EntryKind.FOLDER:
            return f"point it at {quote(relative(folder, parent_of(link.path)))}"
    return None


def _saved_as_text(root: Root) -> Iterator[Finding]:
    library, repository = root.library, root.library.repository
    paths = [join(root.path, name) for name, kind in root.entries.items() if kind is _FILE and name[0] != "."]
    if not root.links and repository.disk.entry(root.path) is EntryKind.FILE and root.name != "skills":
        paths = [root.path]
    for file in library.files_at([path for path in paths if library.workspace.covers(path)]):
        if repository.disk.size(file.path) > _LONGEST_TARGET:
            continue
        target = decode(file.content.data).strip().replace("\\", "/")
        if not target.startswith("../") or "\n" in target:
            continue
        message = f"this is a text file that holds {quote(target)}, and not a link, so no skill is found there"
        advice, severity = "replace it with a symbolic link", None
        if repository.git and repository.git.modes.get(file.path) == _LINK_MODE:
            advice = "git has it as a link: run `git config core.symlinks true` and check the file out again"
            severity = Severity.WARNING
        yield Finding(file, WHOLE_FILE, message, advice, severity=severity, targets=runtimes_of(root))


def _files(root: Root, folder: str, suffixes: tuple[str, ...] = ("",)) -> list[File]:
    """Return the files in one folder of a real root that lie within the paths that the user asked about."""
    library = root.library
    entries = library.repository.disk.entries(folder) if root.is_real else {}
    names = (name for name, kind in entries.items() if kind is not _FOLDER and name.lower().endswith(suffixes))
    return library.files_at([path for name in names if library.workspace.covers(path := join(folder, name))])


def _is_skill_text(file: File) -> bool:
    frontmatter = parse_frontmatter(file.text)
    return bool(frontmatter.get("description")) and (bool(frontmatter.get("name")) or not frontmatter.get("title"))


def _is_note(file: File) -> bool:
    name = name_of(file.name).lower()
    return name.partition(".")[0] in _NOTES or name.startswith(("readme", "_", "."))


@library_rule("loose-skill-file", Severity.ERROR)
def loose_skill_file(library: Library) -> Iterator[Finding]:
    for root in library.named_roots:
        targets = tuple(t for t in runtimes_of(root) if root.name not in runtime(t).loose_file_roots)
        if not targets and (root.name != "skills" or not root.found):
            continue
        for file in _files(root, root.path, (".md", *_ARCHIVES)):
            if severity := _severity_of_loose(file, root):
                who = agree((runtime(t).title for t in targets), "never loads it") if targets else "it is never loaded"
                folder = join(root.name, slug(name_of(file.name).rpartition(".")[0]))
                verb, goal = ("move it to", f"{folder}/SKILL.md") if file.is_markdown else ("unpack it as", folder)
                message = f"a skill needs a folder with a `SKILL.md`, and this is a lone file, so {who}"
                yield Finding(file, WHOLE_FILE, message, f"{verb} {quote(goal)}", severity=severity, targets=targets)


@library_rule("dropped-skill", Severity.ERROR, Safety.SAFE)
def dropped_loose_file(library: Library) -> Iterator[Finding]:
    for root in library.named_roots:
        readers = [runtime(target) for target in runtimes_of(root) if root.name in runtime(target).loose_file_roots]
        for file in root.loose_files if readers else ():
            if _is_note(file) or not file.text.removeprefix(BOM).startswith("---"):
                continue
            for model in readers:
                reading = model.read(Source(file.data, name_of(file.name).removesuffix(".md")))
                # A lone file may do without fields, or be a document that was never meant to load.
                faults = (fault for fault in reading.faults if fault.cause is not Cause.MISSING)
                if not reading.loaded and (fault := next(faults, None)):
                    message = f"{model.title} {fault.reason}, and then {model.on_drop}"
                    yield Finding(file, WHOLE_FILE, message, "mend the frontmatter", targets=(model.id,))


def _severity_of_loose(file: File, root: Root) -> Severity | None:
    name, is_installed = name_of(file.name), root.name in RUNTIME_ROOTS
    has_folder = name.rpartition(".")[0] in root.entries
    if is_skill_file(name) or has_folder or _is_note(file) or file.content.problem:
        return None
    if not file.is_markdown:
        return Severity.WARNING if is_installed else None
    if _is_skill_text(file):
        is_retired = has_inactive_folder(below(root.path, root.library.repository.top).split("/"))
        return Severity.ERROR if runtimes_of(root) else Severity.INFO if is_retired else Severity.WARNING
    if not is_installed or not file.data.strip() or name[:-3].isupper():
        return None
    return None if name.encode(errors="replace") in root.memo(_mentioned_files) else Severity.WARNING


def _mentioned_files(root: Root) -> set[bytes]:
    read = root.library.repository.read
    return {name for skill in root.members for name in _MARKDOWN_NAME.findall(read(skill.path).data)}


@library_rule("wrong-file-name", Severity.ERROR, Safety.UNSAFE)
def no_skill_file(library: Library) -> Iterator[Finding]:
    for root in library.named_roots:
        targets = runtimes_of(root)
        if not targets and not root.found:
            continue
        for folder in root.folders_without_skills:
            files = _files(root, folder)
            if file := _meant_skill_file(files, is_installed=bool(targets)):
                message = f"{quote(name_of(file.name))} is never loaded: runtimes look only for a file named `SKILL.md`"
                finding = Finding(file, WHOLE_FILE, message, fix=TO_SKILL_FILE, targets=targets)
                yield finding._replace(severity=Severity.INFO, fix=None) if _are_variants(files) else finding


def _are_variants(files: list[File]) -> bool:
    """Return whether several files are named like `SKILL.linux.md`, so that a build step must choose between them."""
    parts = (name_of(file.name).split(".") for file in files)
    return sum(len(each) == 3 and each[::2] == ["SKILL", "md"] for each in parts) > 1


def _meant_skill_file(files: list[File], *, is_installed: bool) -> File | None:
    for file in files:
        name, folder = name_of(file.name).lower(), name_of(parent_of(file.path)).lower()
        is_near = name in _NEAR_SKILL_FILES or name.strip() == "skill.md"
        if folder.startswith(("_", ".")) or not (is_near or file.is_markdown):
            continue
        frontmatter = parse_frontmatter(file.text)
        is_named = frontmatter.text("name") == folder and frontmatter.get("description")
        if is_named or (is_near and (is_installed or frontmatter.get("description"))):
            return file
    return None


@library_rule("misspelt-root", Severity.WARNING)
def misspelt_root(library: Library) -> Iterator[Finding]:
    for root in library.roots:
        is_one_short = f"{name_of(root.path)}/skills" in RUNTIME_ROOTS  # Such as `.claude/notes/SKILL.md`.
        top = parent_of(root.path) if is_one_short else parent_of(parent_of(root.path))
        written = below(root.path, top)
        if not (meant := _meant_root(root, written)):
            continue
        project = library.workspace.library(top, library.repository)
        near = (skill for skill in root.skills if not is_one_short or parent_of(skill.folder) == root.path)
        lost = [skill for skill in near if not _is_reached(skill, root, project.root(meant))]
        if not lost:
            continue
        if written == _SINGULAR_ROOT:
            readers = listing(sorted(runtime(target).title for target in IDS if written in runtime(target).roots))
            message = f"{quote(written)} is for {readers}, which this project does not depend on"
            advice = f"did you mean {quote(meant)}? If not, name one of the two in the `targets` setting"
        else:
            message = f"no runtime reads {quote(written)}, so {count(len(lost), 'skill')} will not be found"
            advice = f"did you mean {quote(meant)}?"
        related = tuple(RelatedSpan(skill.file, WHOLE_FILE, "also here") for skill in lost[1:])
        # Beside the roots of several runtimes, it is meant for one more, such as Antigravity.
        is_meant = written == _SINGULAR_ROOT and sum(bool(other.found) for other in project.named_roots) > 2
        yield Finding(lost[0].file, WHOLE_FILE, message, advice, None, Severity.INFO if is_meant else None, (), related)


def _meant_root(root: Root, written: str) -> str | None:
    library = root.library
    if root.name == _SINGULAR_ROOT:
        return SHARED_ROOT if is_reader_unknown(root) else None
    if f"{written}/skills" in RUNTIME_ROOTS:
        return f"{written}/skills" if root.path != library.repository.top else None
    is_in_project = library.repository.top not in (root.path, parent_of(root.path))
    if written in RUNTIME_ROOTS or not written.startswith(".") or not is_in_project:
        return None
    first, _, second = written.lower().partition("/")
    if first in PLUGIN_FOLDERS and second == "skills":
        return "skills"
    if second != "skills" and "skills" not in typos_of(second):
        return None
    spellings = [first, *typos_of(first)] if len(first) >= _SHORTEST_MISTYPED - 1 else [first]
    spelt = (name for name in spellings if name == first or len(name) >= _SHORTEST_MISTYPED)
    return next((f"{name}/skills" for name in spelt if f"{name}/skills" in RUNTIME_ROOTS), None)


def _is_reached(skill: Skill, root: Root, meant: Root) -> bool:
    """Return whether a runtime still finds a misplaced skill through a link, a copy or a plugin's manifest."""
    if any(placed.root is not root and placed.installed for placed in skill.placements):
        return True
    has_copy = skill.repository.locate(meant.library.folder, f"{meant.name}/{skill.folder_name}")
    is_listed = not plugin_skill_folders(root.library).isdisjoint([skill.folder, root.path])
    return is_listed or (has_copy.kind is PathKind.FOLDER and has_copy.path != skill.folder)
