"""Reports what an upload or a registry refuses in a skill, apart from its frontmatter."""

from collections.abc import Iterator

from skilllint.checks.shipping.left_out import left_out_files
from skilllint.findings import WHOLE_FILE, Finding
from skilllint.fs.base import EntryKind
from skilllint.fs.paths import below, join, name_of
from skilllint.lazy import regex
from skilllint.messages import agree, count, quote
from skilllint.model.layout import RUNTIME_ROOTS, is_skill_file
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.model.walk import is_dependency_folder, walk
from skilllint.registry import folder_rule
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Runtime, Upload
from skilllint.severity import Severity

_CJK = r"\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_CJK_CHARACTER = regex(f"[{_CJK}]")
_WORD = regex(rf"[{_CJK}]|[^\W{_CJK}]++(?>(?:['.][^\W{_CJK}]++)*)")
_SHRINK = "leave out what the agent does not need, or have a script fetch it"


@folder_rule("refused-upload", Severity.ERROR)
def refused_upload(skill: Skill) -> Iterator[Finding]:
    refusals: dict[tuple[object, ...], tuple[Finding, list[Runtime]]] = {}
    for model in map(runtime, skill.targets):
        for finding in _refusals(skill, model, model.upload) if model.upload else ():
            refusals.setdefault((finding.file.path, finding.message), (finding, []))[1].append(model)
    for finding, models in refusals.values():
        fact, _, clause = finding.message.rpartition(", and it ")
        message = f"{fact}, and {agree((model.title for model in models), clause)}"
        yield finding._replace(message=message, targets=tuple(model.id for model in models))


def _refusals(skill: Skill, model: Runtime, upload: Upload) -> Iterator[Finding]:
    """Yield one target's refusals, each worded as a fact, ", and it " and a clause for the target."""
    omitted = left_out_files(skill, model.left_out) if model.left_out else {}
    sizes = {path: size for path, size in skill.memo(_sizes).items() if below(path, skill.folder) not in omitted}
    yield from _over_limits(skill, upload, sizes)
    for link in skill.contents.links if upload.refuses_links else ():
        message = "this is a symbolic link, and it refuses an archive that holds one"
        advice = "replace the link with a copy, as `skilllint pack` does"
        yield Finding(skill.file_at(link.path), WHOLE_FILE, message, advice)
    for path in sizes if upload.has_one_skill_file else ():
        is_twin = name_of(path) == "SKILL.md" or (model.search.ignores_case and is_skill_file(name_of(path)))
        if is_twin and path != skill.path:
            message = f"{quote(below(path, skill.folder))} is a second skill file, and it allows only one"
            yield Finding(skill.file, WHOLE_FILE, message, "give it another name, or upload it as a skill of its own")
    if upload.searches_repository and skill.repository.git:
        yield from _misplaced(skill)
    if skill.file.is_text:
        yield from _thin_body(skill, upload)
        yield from _other_license(skill, upload)


def _misplaced(skill: Skill) -> Iterator[Finding]:
    advice, root = f"move it to {quote(f'skills/{skill.summary.name or skill.folder_name}')}", skill.placements[0].root
    top = skill.workspace.library(skill.repository.top, skill.repository)
    if skill.is_repository_root:
        message = "the skill is the whole repository, and it needs each skill in a folder named after it"
        yield Finding(skill.file, WHOLE_FILE, message, advice)
    elif not root.name and root.path != skill.repository.top and not skill.outer_folder:
        message = "the skill is neither in a `skills` folder nor at the top, and it looks nowhere else"
        yield Finding(skill.file, WHOLE_FILE, message, advice)
    elif root.name in RUNTIME_ROOTS and not top.memo(_has_skills_to_publish):
        message = f"the repository has skills only in {quote(root.name)} or the like, and it finds none there"
        yield Finding(skill.file, WHOLE_FILE, message, advice)


def _has_skills_to_publish(library: Library) -> bool:
    """Return whether a repository has skills beside those in dot-folders, which are for its contributors."""
    paths = (below(path, library.folder) for path in walk(library.folder, library.repository).skill_files)
    return any(not path.startswith(".") for path in paths)


def _sizes(skill: Skill) -> dict[str, int]:
    """Return the size of each file that would be sent, those of inner skills and excluded folders included."""
    repository, disk = skill.repository, skill.repository.disk
    sizes = {join(skill.folder, name): disk.size(file.path) for name, file in skill.files.items()}
    waiting = [skill.folder]
    while waiting:
        folder = waiting.pop()
        for name, kind in disk.entries(folder).items():
            path = join(folder, name)
            if name == ".git" or path in sizes or skill.workspace.leaves_out(path, repository):
                continue
            if kind is EntryKind.FILE:
                sizes[path] = disk.size(path)
            elif kind is EntryKind.FOLDER and not is_dependency_folder(path, name, disk):
                waiting.append(path)
    return sizes


def _over_limits(skill: Skill, upload: Upload, sizes: dict[str, int]) -> Iterator[Finding]:
    if upload.max_files and len(sizes) > upload.max_files:
        message = f"the skill has {len(sizes):,} files, and it takes at most {upload.max_files:,}"
        yield Finding(skill.file, WHOLE_FILE, message, "join small files, or split the skill", size=len(sizes))
    large = {path: size for path, size in sizes.items() if upload.max_file_bytes and size > upload.max_file_bytes}
    for path, size in large.items():
        message = f"this file holds {_megabytes(size)}, and it takes at most {_megabytes(upload.max_file_bytes or 0)}"
        yield Finding(skill.file_at(path), WHOLE_FILE, message, _SHRINK, size=size)
    total = sum(sizes.values())
    if upload.max_bytes and total - sum(large.values()) > upload.max_bytes:
        message = f"the skill holds {_megabytes(total)}, and it takes at most {_megabytes(upload.max_bytes)}"
        yield Finding(skill.file, WHOLE_FILE, message, _SHRINK, size=total)


def _megabytes(size: int) -> str:
    return f"{-(-size * 10 // 2**20) / 10:g} MiB"


def _thin_body(skill: Skill, upload: Upload) -> Iterator[Finding]:
    start = skill.frontmatter.delimiters.body_start
    body = skill.file.text[start : start + 20_000]
    length, cjk = len("".join(body.split())), len(_CJK_CHARACTER.findall(body))
    limits = upload.shortest_cjk_body if cjk >= min(40, 0.15 * length) else upload.shortest_body
    words = len(_WORD.findall(body))
    if limits and length and (words < limits[0] or length < limits[1]):
        message = (
            f"the body has {count(words, 'word')} and {count(length, 'character')}, "
            f"and it refuses a new account's skill with under {limits[0]} words or {limits[1]} characters"
        )
        yield Finding(skill.file, WHOLE_FILE, message, "describe the steps in full", severity=Severity.WARNING)


def _other_license(skill: Skill, upload: Upload) -> Iterator[Finding]:
    field = skill.frontmatter.get("license")
    if upload.license and field and field.text and field.text.strip().lower() != upload.license.lower():
        message = f"the licence is {quote(field.text)}, and it publishes every skill as {upload.license}"
        advice = f"write `license: {upload.license}`, or publish the skill elsewhere"
        yield Finding(skill.file, field.value_span, message, advice, severity=Severity.WARNING)
