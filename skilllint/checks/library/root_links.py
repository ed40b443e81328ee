"""Reports symbolic links in roots that lead to no skill, or that were checked out as text files."""

from collections.abc import Iterator

from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.fs.base import EntryKind
from skilllint.fs.paths import is_within, join, name_of, parent_of, relative
from skilllint.fs.repository import Link, PathKind
from skilllint.messages import quote
from skilllint.model.catalog.candidates import runtimes_of
from skilllint.model.home import followed_at_home
from skilllint.model.layout import DEPENDENCY_FOLDERS, is_skill_file
from skilllint.model.library import Library, Root
from skilllint.registry import library_rule
from skilllint.runtimes import runtime
from skilllint.severity import Severity
from skilllint.syntax.text import decode

_LONGEST_TARGET = 1024
_LINK_MODE = "120000"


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
    if link.kind is PathKind.OUTSIDE:
        message = f"the link to {text} leaves the project, so other checkouts lack the skill, and it was not checked"
        advice = retargeting or "copy the skill into the project, or keep the link out of git"
    elif link.kind is PathKind.FOLDER:
        message = f"the link to {text} leads to a folder above itself, so a runtime that follows it goes in circles"
    elif not DEPENDENCY_FOLDERS.isdisjoint(link.target.split("/")) and not stopped:
        message, severity = f"the link to {text} leads nowhere until the dependencies are installed", Severity.INFO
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
    paths = [join(root.path, name) for name, kind in root.entries.items() if kind is EntryKind.FILE and name[0] != "."]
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
