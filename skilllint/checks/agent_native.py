"""How agent-native bundles a skill's files, updates an installed skill, and publishes an app's manifest."""

from collections.abc import Iterator

from skilllint.checks.manifests import checked_manifests
from skilllint.findings import WHOLE_FILE, Finding, Fix, RelatedSpan, Safety, replacing
from skilllint.fs.paths import join, name_of
from skilllint.lazy import regex
from skilllint.messages import closest, quote
from skilllint.model.file import File
from skilllint.model.layout import AGENT_NATIVE_MANIFEST
from skilllint.model.library import Library
from skilllint.model.manifests import document_of
from skilllint.model.skill import Skill
from skilllint.registry import library_rule, skill_rule
from skilllint.runtimes.fields import BOOLEANS
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Field, set_value
from skilllint.syntax.json import JsonValue
from skilllint.syntax.text import decode

MAX_FILE_BYTES = 64 * 1024
MAX_SKILL_BYTES = 256 * 1024
_INLINED = (".md", ".txt", ".json")
_NOT_IN_SLUG = regex(r"[^a-z0-9]++")
_VISIBILITIES = ("internal", "exported", "both")
_CONNECTOR = ("hosted", "mcp", "auth")
_CREDENTIAL = r"(?:token|secret|password|api[_-]?key|authorization|credentials?)"
_CREDENTIAL_KEY = regex(rf"(?i)(?:{_CREDENTIAL}|\Aheaders|\Aenv)\Z")
_CREDENTIAL_IN_URL = regex(rf"(?i)\Ahttps?://[^/?#@]*+@|\Ahttps?://\S*?[?&#_-](?:{_CREDENTIAL}|key|sig)=")
_ID = "agent-native"
_TARGETS = (_ID,)


def _own_files(skill: Skill) -> list[File]:
    """Return the skill's files that are not reached through a link."""
    return [file for file in skill.files.values() if file.path == join(skill.folder, file.name)]


def _bundle(skill: Skill) -> tuple[list[File], list[File]]:
    """Return the files that agent-native inlines, and those that it has no room for."""
    if _ID not in skill.targets or len(skill.files) < 2 or skill.readings[_ID].is_hidden:
        return [], []
    files = (file for file in _own_files(skill) if file.suffix in _INLINED and name_of(file.name) != "SKILL.md")
    inlined, left_out, total = [], [], 0
    for file in sorted(files, key=lambda file: file.name.split("/")):
        if file.content.size > MAX_FILE_BYTES or total + file.content.size > MAX_SKILL_BYTES:
            left_out.append(file)
        else:
            inlined.append(file)
            total += file.content.size
    return inlined, left_out


@skill_rule("file-not-inlined", Severity.WARNING)
def file_not_inlined(skill: Skill) -> Iterator[Finding]:
    effect, crowded_out = "so the app's agent cannot read it", []
    for file in skill.memo(_bundle)[1]:
        if file.content.size <= MAX_FILE_BYTES:
            crowded_out.append(file)
            continue
        message = (
            f"this file has {file.content.size:,} bytes and agent-native takes at most {MAX_FILE_BYTES:,}, {effect}"
        )
        # Data that the skill never names is likely to be for a script.
        severity = Severity.INFO if file.suffix == ".json" and name_of(file.name) not in skill.file.text else None
        yield Finding(file, WHOLE_FILE, message, "split it", None, severity, _TARGETS, size=file.portable_size)
    if crowded_out:
        message = f"earlier files use up the {MAX_SKILL_BYTES:,} bytes that agent-native bundles for a skill, {effect}"
        related = tuple(RelatedSpan(file, WHOLE_FILE, "nor this") for file in crowded_out[1:])
        yield Finding(crowded_out[0], WHOLE_FILE, message, "trim or split the skill", None, None, _TARGETS, related)


@skill_rule("colliding-slug", Severity.WARNING)
def colliding_slug(skill: Skill) -> Iterator[Finding]:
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


@skill_rule("edited-copy", Severity.WARNING)
def edited_copy(skill: Skill) -> Iterator[Finding]:
    if (marker := skill.files.get("agent-native-skill.json")) is None:
        return
    root = document_of(marker).root
    recorded = root.string("contentHash") if root else None
    if root is None or recorded is None or root.data.get("source") != _ID or not root.string("skillName"):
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


def hidden_from_picker(skill: Skill, field: Field) -> Iterator[Finding]:
    """Report a true `user-invocable` that agent-native reads as false, for the rule `invalid-value`."""
    word = (field.text or "").lower()
    if _ID in skill.targets and skill.readings[_ID].switches.get(field.key) is False and BOOLEANS.get(word):
        message = "agent-native takes only a bare `true` here, so the skill is not in its `/` picker"
        fix = Fix(f"write `{field.key}: true`", Safety.SAFE, (set_value(field, "true"),)) if word != "true" else None
        advice = fix.title if fix else "put the comment on a line of its own"
        yield Finding(skill.file, field.value_span, message, advice, fix, None, _TARGETS)


def _app_manifests(library: Library) -> Iterator[tuple[File, JsonValue]]:
    for file in checked_manifests(library):
        if file.name == AGENT_NATIVE_MANIFEST and (root := document_of(file).root):
            yield file, root


@library_rule("accidental-export", Severity.ERROR, Safety.UNSAFE)
def accidental_export(library: Library) -> Iterator[Finding]:
    for file, entry in ((file, entry) for file, root in _app_manifests(library) for entry in root.items("skills")):
        value = entry.at("visibility")
        if value and value.data not in _VISIBILITIES:
            meant = closest(str(value.data).lower(), _VISIBILITIES, 0.7)
            fix = replacing(value.span, f'"{meant}"', f"write `{meant}`", Safety.UNSAFE) if meant else None
            message = "agent-native treats an unknown `visibility` as `both`, and exports the skill"
            advice = fix.title if fix else "write `internal`, `exported` or `both`"
            severity = Severity.WARNING if meant == "both" else None
            yield Finding(file, value.span, message, advice, fix, severity, _TARGETS)
        elif value is None and isinstance(entry.data, dict) and (key := closest("visibility", entry.data, 0.8)):
            span = entry.members[key].key_span or entry.span
            message = f"agent-native does not read {quote(key)}, and exports a skill that has no `visibility`"
            fix = replacing(span, '"visibility"', "write `visibility`", Safety.UNSAFE)
            yield Finding(file, span, message, fix.title, fix, targets=_TARGETS)


@library_rule("secret-in-connector", Severity.ERROR)
def secret_in_connector(library: Library) -> Iterator[Finding]:
    waiting = [(file, value) for file, root in _app_manifests(library) for key in _CONNECTOR if (value := root.at(key))]
    while waiting:
        file, parent = waiting.pop()
        for key, value in parent.members.items():
            if not _carries_a_login(str(key), value):
                waiting.append((file, value))
            elif not any(value.span.start <= secret.span.start < value.span.end for secret in file.secrets):
                message = f"{quote(str(key))} holds a login, which agent-native discards and the repository publishes"
                advice = "give only the URL, and let each user sign in through `auth.mode`"
                yield Finding(file, value.key_span or value.span, message, advice, targets=_TARGETS)


def _carries_a_login(key: str, value: JsonValue) -> bool:
    if isinstance(value.data, str) and _CREDENTIAL_IN_URL.match(value.data):
        return True
    return bool(value.data) and isinstance(value.data, str | dict) and bool(_CREDENTIAL_KEY.search(key))
