"""Reports paths that Windows or macOS cannot hold, so that a clone fails there or loses a file."""

from collections.abc import Iterable, Iterator

from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.fs.paths import below, is_within, join, name_of, parent_of, upward
from skilllint.messages import count, quote
from skilllint.model.checkouts import (
    LONG_PATH,
    WINDOWS_REFUSES,
    folded,
    length_on_windows,
    may_have_twin,
    twinned_folders,
    twins_in,
)
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.registry import folder_rule, library_rule
from skilllint.severity import Severity

_MAX_PATH = 259
_USUAL_PREFIX = 49  # As in `C:\Users\someone\AppData\Local\Temp\skills-a1b2c3\`.


def _paths(skill: Skill) -> list[str]:
    """Return the paths of the skill's files and links, less those that lie behind a link."""
    links = [link.path for link in skill.contents.links]
    own = (file.path for name, file in skill.files.items() if file.path == join(skill.folder, name))
    return [path for path in (*own, *links) if is_within(path, skill.repository.top)]


def _steps(paths: Iterable[str], top: str) -> dict[str, str]:
    """Map each file, and each folder above one, to the first file at or below it."""
    steps: dict[str, str] = {}
    for path in paths:
        for step in upward(path, top):
            if step == top or step in steps:
                break
            steps[step] = path
    return steps


@folder_rule("windows-file-name", Severity.WARNING)
def windows_file_name(skill: Skill) -> Iterator[Finding]:
    top = skill.repository.top
    for step, path in _steps((p for p in _paths(skill) if WINDOWS_REFUSES.search(below(p, top))), top).items():
        if found := WINDOWS_REFUSES.search(name_of(step)):
            if found["character"]:
                fault = f"holds `{found[0]}`" if found[0].isprintable() else "holds a control character"
            else:
                fault = "is reserved for a device" if found["device"] else "ends in a dot or a space"
            message = f"the name {quote(name_of(step))} {fault}, so it cannot be checked out or unpacked on Windows"
            advice = "rename the file" if step == path else "rename the folder"
            yield Finding(skill.file_at(path), WHOLE_FILE, message, advice)


@folder_rule("long-path", Severity.WARNING)
def long_path(skill: Skill) -> Iterator[Finding]:
    lengths = {path: length_on_windows(below(path, skill.repository.top)) for path in _paths(skill)}
    if long := sorted((path for path in lengths if lengths[path] > LONG_PATH), key=lengths.__getitem__, reverse=True):
        length, is_likely = lengths[long[0]], lengths[long[0]] > _MAX_PATH - _USUAL_PREFIX
        room = _MAX_PATH - length
        where = f"in a folder whose own path has over {count(room, 'character')}" if room > 3 else "in any folder"
        message = f"this path has {length} characters, so git on Windows fails to check it out {where}"
        advice = f"shorten the paths in this skill to {LONG_PATH} characters from the top of the repository"
        severity = None if is_likely else Severity.INFO
        yield Finding(skill.file_at(long[0]), WHOLE_FILE, message, advice, severity=severity, size=length)


@folder_rule("colliding-paths", Severity.WARNING)
def colliding_on_disk(skill: Skill) -> Iterator[Finding]:
    repository = skill.repository
    paths = _paths(skill)
    is_inside = not twinned_folders(skill) and all(is_within(path, skill.folder) for path in paths)
    for step, path in _steps(paths, skill.folder if is_inside else repository.top).items():
        if not may_have_twin(step, repository.disk):
            continue
        names = twins_in(parent_of(step), repository.disk).get(name_of(step), ())
        earlier = (join(parent_of(step), name) for name in names)
        if twin := next((twin for twin in earlier if not skill.workspace.leaves_out(twin, repository)), None):
            yield _collision(skill, path, step, twin)


@library_rule("colliding-paths", Severity.WARNING)
def colliding_in_index(library: Library) -> Iterator[Finding]:
    """Report twins of which the disk shows only one, as it does on macOS and Windows."""
    git, disk = library.repository.git, library.repository.disk
    for root in library.roots if git else ():
        steps = _steps(git.tracked_within(root.path) if git else (), root.path)
        if len(set(map(hash, map(folded, steps)))) == len(steps):
            continue
        skills, first = {folded(skill.folder) for skill in root.found}, dict[str, str]()
        for step, path in sorted(steps.items()):
            twin = first.setdefault(folded(step), step)
            if twin == step or parent_of(twin) != parent_of(step) or (disk.entry(twin) and disk.entry(step)):
                continue
            if not skills.isdisjoint(upward(folded(path))):
                yield _collision(library, path, step, twin)


def _collision(owner: Skill | Library, path: str, step: str, twin: str) -> Finding:
    is_of_case = name_of(step).lower() == name_of(twin).lower()
    difference = "letter case, so macOS and Windows" if is_of_case else "how their accents are encoded, so macOS will"
    effect = "keep only one of the files" if step == path else "make one folder of them"
    message = f"{quote(name_of(twin))} and {quote(name_of(step))} differ only in {difference} {effect}"
    related = (RelatedSpan(owner.file_at(twin), WHOLE_FILE, "the other one"),) if step == path else ()
    return Finding(owner.file_at(path), WHOLE_FILE, message, "remove one with `git rm`, or rename it", related=related)
