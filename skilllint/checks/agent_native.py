"""How agent-native bundles a skill's files, and how it knows a copy of its own."""

from collections.abc import Iterator

from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.fs.paths import join, name_of
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.manifests import document_of
from skilllint.model.skill import Skill
from skilllint.severity import Severity
from skilllint.syntax.text import decode

MAX_FILE_BYTES = 64 * 1024
MAX_SKILL_BYTES = 256 * 1024
_INLINED = (".md", ".txt", ".json")
_NOT_IN_SLUG = regex(r"[^a-z0-9]++")
_TARGETS = ("agent-native",)


def _own_files(skill: Skill) -> list[File]:
    """Without links."""
    return [file for file in skill.files.values() if file.path == join(skill.folder, file.name)]


def _bundle(skill: Skill) -> tuple[list[File], list[File]]:
    """The files that it inlines, and those that it has no room for."""
    files = (file for file in _own_files(skill) if file.suffix in _INLINED and name_of(file.name) != "SKILL.md")
    inlined, left_out, total = [], [], 0
    for file in sorted(files, key=lambda file: file.name.split("/")):
        if file.content.size > MAX_FILE_BYTES or total + file.content.size > MAX_SKILL_BYTES:
            left_out.append(file)
        else:
            inlined.append(file)
            total += file.content.size
    return inlined, left_out


def files_left_out(skill: Skill) -> Iterator[Finding]:
    effect, crowded_out = "so the app's agent cannot read it", []
    for file in skill.memo(_bundle)[1]:
        if file.content.size <= MAX_FILE_BYTES:
            crowded_out.append(file)
            continue
        message = f"this file has {file.content.size:,} bytes and agent-native inlines {MAX_FILE_BYTES:,}, {effect}"
        # Data that the skill never names is likely to be for a script.
        severity = Severity.INFO if file.suffix == ".json" and name_of(file.name) not in skill.file.text else None
        yield Finding(file, WHOLE_FILE, message, "split it", None, severity, _TARGETS, size=file.portable_size)
    if crowded_out:
        message = f"agent-native has inlined its {MAX_SKILL_BYTES:,} bytes for this skill before this file, {effect}"
        related = tuple(RelatedSpan(file, WHOLE_FILE, "nor this") for file in crowded_out[1:])
        yield Finding(crowded_out[0], WHOLE_FILE, message, "trim or split the skill", None, None, _TARGETS, related)


def colliding_slugs(skill: Skill) -> Iterator[Finding]:
    owners: dict[str, File] = {}
    for file in skill.memo(_bundle)[0]:
        slug = _slug(file.name[: -len(file.suffix)])
        if (first := owners.setdefault(slug, file)) is not file:
            whole = quote(f"skill-{_slug(skill.summary.name or skill.folder_name)}--{slug}")
            message = f"agent-native looks up both this and {quote(first.name)} as {whole}, so its agent gets only one"
            advice = "rename one, so that they differ in ASCII letters or digits before the extension"
            related = (RelatedSpan(first, WHOLE_FILE, "the other file"),)
            yield Finding(file, WHOLE_FILE, message, advice, targets=_TARGETS, related=related)


def _slug(text: str) -> str:
    return _NOT_IN_SLUG.sub("-", text.lower()).strip("-")


def edits_since_install(skill: Skill, marker: File) -> Iterator[Finding]:
    root = document_of(marker).root
    recorded = root.string("contentHash") if root else None
    if root is None or recorded is None or root.data.get("source") != "agent-native" or not root.string("skillName"):
        return
    files = [file for file in _own_files(skill) if file is not marker]
    if any(file.content.is_too_large or file.content.problem for file in files):
        return
    # Git on Windows turns each line end into CRLF, which is nobody's edit.
    if recorded.data not in (_content_hash(files, line_end) for line_end in (b"\r\n", b"\n")):
        message = "this skill has changed since agent-native installed it, and its next update discards the changes"
        advice = "move them to a skill of another name; deleting this marker does not protect them"
        yield Finding(marker, recorded.span, message, advice, targets=_TARGETS)


def _content_hash(files: list[File], crlf_as: bytes) -> str:
    from hashlib import sha256

    digest = sha256()
    for file in sorted(files, key=lambda file: file.name.encode("utf-16-be", "replace")):
        content = decode(file.content.data).encode().replace(b"\r\n", crlf_as)
        digest.update(b"%b\0%b\0" % (file.name.encode("utf-8", "replace"), content))
    return digest.hexdigest()[:16]
