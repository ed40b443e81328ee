"""Validates a manifest against JSON's grammar and its schema.

A schema's `description` finishes the sentence "it must be ...". `x-effect` is what comes of a fault, and
`x-severity` how much that matters; both hold for everything below them.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from skilllint.checks.manifests import checked_manifests
from skilllint.checks.manifests.json_errors import not_json
from skilllint.checks.philschmid_agent import owns_settings
from skilllint.findings import Finding, Safety, replacing
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.messages import closest, quote
from skilllint.model import manifests
from skilllint.model.file import File
from skilllint.model.layout import AGENT_NATIVE_MANIFEST
from skilllint.model.library import Library
from skilllint.model.plugins import is_listed_plugin
from skilllint.model.walk import skill_file_in
from skilllint.registry import library_rule
from skilllint.severity import Severity
from skilllint.syntax.json import JsonValue
from skilllint.syntax.schema import Breach, breaches, definition, own_schema
from skilllint.syntax.schema_errors import JSON_WORDING, allowed
from skilllint.syntax.text import BOM, Span

_SCHEMAS = {
    AGENT_NATIVE_MANIFEST: "agent-native-app-skill",
    manifests.CLAUDE_PLUGIN: "claude-plugin",
    manifests.CLAUDE_MARKETPLACE: "claude-marketplace",
    manifests.CODEX_PLUGIN: "codex-plugin",
    manifests.CODEX_MARKETPLACE: "codex-marketplace",
    manifests.AGENT_SETTINGS: "philschmid-agent-settings",
}


@library_rule("invalid-manifest", Severity.ERROR, Safety.SAFE)
def invalid_manifest(library: Library) -> Iterator[Finding]:
    for file in checked_manifests(library):
        if not _is_exempt(library, file):
            yield from _validate(library, file)


def _validate(library: Library, file: File) -> Iterator[Finding]:
    root, problem = manifests.document_of(file)
    if problem:
        if not (file.data and skill_file_in(library.folder, library.repository.disk)):  # Else it is a bundled file.
            yield not_json(file, problem)
        return
    if file.text.startswith(BOM):
        yield _byte_order_mark(file)
    name = _schema_name(library, file)
    if not (root and name):
        return
    findings = _breaches(file, root, name, ())
    if name == "claude-plugin":
        findings += _breaches(file, root, "claude-components", ())
    elif name == "claude-marketplace":
        for index, entry in enumerate(root.items("plugins")):
            findings += _breaches(file, entry, "claude-components", ("plugins", index))
    # Of a top-level manifest, Claude Code heeds only what stops the install.
    yield from (finding for finding in findings if file.name != "plugin.json" or finding.severity is None)


def _schema_name(library: Library, file: File) -> str | None:
    if file.name == "plugin.json":  # Claude Code validates it if the plugin has no other, though it does not use it.
        is_validated = manifests.CLAUDE_PLUGIN not in library.manifests and is_listed_plugin(library)
        return "claude-plugin" if is_validated else None
    return "dotagents-agent-config" if manifests.is_profile(file) else _SCHEMAS.get(file.name)


def _breaches(file: File, value: JsonValue, name: str, at: tuple[str | int, ...]) -> list[Finding]:
    """Return how the value at the path `at` breaks a schema."""
    errors = islice(breaches(value.data, own_schema(name)), MAX_FINDINGS_PER_RULE)
    findings = (finding for error in errors for finding in _explain(file, value, own_schema(name), error, at))
    return list({(finding.span, finding.message): finding for finding in findings}.values())


def _is_exempt(library: Library, file: File) -> bool:
    """Return whether a settings file is blank, and so loses nothing, or may be some other program's."""
    if file.name == manifests.AGENT_SETTINGS:
        return not owns_settings(library, file)
    return file.name == manifests.CLAUDE_SETTINGS and not file.data.strip()


def _byte_order_mark(file: File) -> Finding:
    fix = replacing(Span(0, 1), "", "save the file as UTF-8 without a BOM", Safety.SAFE)
    if file.name.startswith(".claude") or file.name == ".mcp.json":
        message = "Claude Code reads past this invisible byte order mark, but stricter readers of JSON do not"
        return Finding(file, Span(0, 1), message, fix=fix, severity=Severity.INFO)
    return Finding(file, Span(0, 1), "an invisible byte order mark stops this file being read as JSON", fix=fix)


def _explain(file: File, root: JsonValue, schema: Any, error: Breach, at: tuple[str | int, ...]) -> Iterator[Finding]:
    value, path = root.at(*error.path), [*at, *error.path]
    assert value
    own = error.schema
    notes = _inherited(schema, error)
    faults = []
    for key in error.missing_keys:
        inner = own["properties"][key]
        wanted = allowed(definition(inner["$ref"], schema) if "$ref" in inner else inner, JSON_WORDING)
        span = value.key_span or Span(value.span.start, value.span.start + 1)
        faults.append((span, f"`{_dotted([*path, key])}` is missing", f"add it: {wanted}"))
    if not faults:
        subject = f"`{_dotted(path)}`" if path else "the file"
        words = [word for word in own.get("enum", ()) if isinstance(word, str)]
        meant = closest(str(value.data), words) or next((w for w in words if w == str(value.data).upper()), None)
        advice = f"write {quote(meant)}" if meant else own.get("x-help", "")
        faults.append((value.span, f"{subject} must be {allowed(own, JSON_WORDING)}", advice))
    for span, cause, advice in faults:
        severity = Severity(notes["x-severity"]) if "x-severity" in notes else None
        message = f"{cause}; as it is, {notes['x-effect']}"
        yield Finding(file, span, message, advice, None, severity, (schema["x-target"],))


def _inherited(schema: Any, error: Breach) -> dict[str, str]:
    notes, root = dict[str, str](), schema
    for step in error.schema_path:
        schema = definition(schema["$ref"], root) if "$ref" in schema else schema
        notes |= {key: schema[key] for key in ("x-effect", "x-severity") if key in schema}
        schema = schema[step]
    return notes


def _dotted(path: list[str | int]) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")
