"""Reports files that a skill needs, and that an installer or a registry omits without a word."""

from collections.abc import Iterator
from contextlib import suppress

from skilllint.checks.shipping.needs import need_of
from skilllint.config.globs import Globs
from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.fs.paths import below, is_within_any, join
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.manifests import root_with
from skilllint.model.references.reference import Reference, line_before
from skilllint.model.roles import is_in_sample_folder
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes import runtime
from skilllint.runtimes.base import LeftOut
from skilllint.severity import Severity
from skilllint.syntax.paths import Base

_RENAME = "give it another name"


def left_out_files(skill: Skill, left_out: LeftOut) -> dict[str, tuple[str, str]]:
    """Return by name the files that are omitted, each with the kind of file that it is and with advice."""
    links = {link.path for link in skill.contents.links} if left_out.links else set()
    ignored, found = _ignored(skill, left_out), {}
    for name in skill.files:
        parts, path = name.split("/"), join(skill.folder, name)
        if word := next((part for part in parts if part in left_out.names), None):
            found[name] = f"anything named `{word}`", _RENAME
        elif word := next((part for part in parts[:-1] if part in left_out.folders), None):
            found[name] = f"a folder named `{word}`", "move it out of that folder"
        elif name.lower() in left_out.top_files:
            found[name] = f"a `{name.lower()}`", _RENAME
        elif left_out.hidden and any(part.startswith(".") for part in parts):
            found[name] = "a name that starts with a dot", _RENAME
        elif links and is_within_any(path, links):
            found[name] = "a symbolic link", "replace the link with a copy"
        elif ignored and ignored.match(path):
            found[name] = "what the skill's ignore files match", "narrow the pattern"
    return found


def _ignored(skill: Skill, left_out: LeftOut) -> Globs | None:
    names = (name for name in left_out.ignore_files if skill.repository.disk.has(skill.folder, name))
    lines = (line.strip() for name in names for line in skill.file_at(join(skill.folder, name)).text.splitlines())
    patterns = []
    for line in lines:
        with suppress(ValueError):  # A pattern that can match nothing leaves nothing out.
            if line and not line.startswith("#") and Globs([line], skill.folder):
                patterns.append(line)
    return Globs(patterns, skill.folder) if patterns else None


def _describes_the_skill(file: File) -> bool:
    """Return whether a file is the record that catalogues keep beside a skill, which the installer means to omit."""
    root = root_with(file, b'"version"') if file.name == "metadata.json" else None
    return root is not None and root.string("version") is not None


def _is_a_need(reference: Reference) -> bool:
    """Return False for a name in a drawing of a folder, and one that only happens to match a sample's."""
    if reference.file.markdown.fence_at(reference.start) and line_before(reference).rstrip().endswith("─"):
        return False
    if reference.target.base is not Base.NAME:
        return True
    skill = reference.skill  # A guide's bare name is as often that of a file in the user's project.
    return reference.file is skill.file and not is_in_sample_folder(below(reference.target.path, skill.folder))


@skill_rule("file-not-installed", Severity.ERROR)
def file_not_installed(skill: Skill) -> Iterator[Finding]:
    for model in map(runtime, skill.targets):
        for name, (kind, advice) in left_out_files(skill, model.left_out).items() if model.left_out else ():
            file = skill.files[name]
            if not (need := (file, WHOLE_FILE) if file is skill.file else need_of(skill, file.path, _is_a_need)):
                continue
            message = f"the skill needs {quote(name)}, but {model.title} never copies {kind}, so users lack it"
            severity = Severity.INFO if _describes_the_skill(file) and need[0].is_markdown else None
            related = () if file is skill.file else (RelatedSpan(file, WHOLE_FILE, "is left out"),)
            yield Finding(*need, message, advice, severity=severity, targets=(model.id,), related=related)
