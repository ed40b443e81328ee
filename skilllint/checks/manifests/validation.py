"""Validates a manifest against JSON's grammar and its schema.

A schema's `description` finishes the sentence "it must be ...". `x-effect` is what comes of a fault, and
`x-severity` how much that matters; both hold for everything below them.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from skilllint.checks.manifests import checked_manifests
from skilllint.checks.philschmid_agent import owns_settings
from skilllint.findings import Finding, Safety, replacing
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.messages import closest, quote
from skilllint.model import manifests
from skilllint.model.file import File
from skilllint.model.layout import AGENT_NATIVE_MANIFEST
from skilllint.model.library import Library
from skilllint.model.walk import skill_file_in
from skilllint.registry import library_rule
from skilllint.severity import Severity
from skilllint.syntax.json import JsonProblem, JsonValue
from skilllint.syntax.schema import fits, own_schema
from skilllint.syntax.schema_errors import JSON_WORDING, allowed, missing_keys
from skilllint.syntax.text import BOM, Span

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

_SCHEMAS = {
    AGENT_NATIVE_MANIFEST: "agent-native-app-skill",
    manifests.CLAUDE_PLUGIN: "claude-plugin",
    manifests.CLAUDE_MARKETPLACE: "claude-marketplace",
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
            yield _not_json(file, problem)
        return
    name = "dotagents-agent-config" if manifests.is_profile(file) else _SCHEMAS.get(file.name)
    if file.text.startswith(BOM):
        yield _byte_order_mark(file)
    if root and name and not fits(root.data, own_schema(name)):
        validator = _validator(name)
        errors = islice(validator.iter_errors(root.data), MAX_FINDINGS_PER_RULE)
        findings = (finding for error in errors for finding in _explain(file, root, validator.schema, error))
        yield from {(finding.span, finding.message): finding for finding in findings}.values()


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


def _not_json(file: File, problem: JsonProblem) -> Finding:
    if problem.is_limit:
        span = Span(problem.offset, problem.offset + 1)
        return Finding(
            file, span, f"this file {problem.reason}, so it was not checked", "move the bulk to another file"
        )
    offset, cause, advice = _syntax_error(file.text, problem)
    span = Span(offset, min(offset + 1, len(file.text)))
    return Finding(file, span, f"{cause}, so this is not JSON and none of it takes effect", advice)


def _syntax_error(text: str, problem: JsonProblem) -> tuple[int, str, str]:
    offset, reason, _ = problem
    before, rest = text[:offset].rstrip(), text[offset : offset + 2]
    if not text.removeprefix(BOM).strip():
        return 0, "the file is empty", "write `{}`, or delete the file"
    if rest in ("//", "/*") or rest.startswith("#"):
        return offset, "a comment starts here", "delete it: JSON has no comments"
    if "trailing comma" in reason or (before.endswith(",") and rest.startswith(("]", "}"))):
        return offset if rest.startswith(",") else len(before) - 1, "nothing follows this comma", "delete it"
    if not rest:
        return len(before) - 1, "the file ends before its brackets are closed", "close each `{` and `[`"
    if rest.startswith(("'", "“", "”")):
        return offset, "this is the wrong kind of quote mark", 'write a straight `"`'
    if reason.startswith("Expecting ','"):
        return len(before) - 1, "a comma or a closing bracket is missing after this", "add it"
    cause, advice = next(
        (said for start, said in _SYNTAX_ERRORS.items() if reason.startswith(start)), _SYNTAX_ERRORS["Expecting value"]
    )
    return offset, cause, advice


_SYNTAX_ERRORS = {
    "Expecting value": ("this is no value", 'write text in `"`, a number, `true`, `false` or `null`'),
    "Expecting property": ("this key is not in quotes", 'put it between `"`'),
    "Expecting ':'": ("a colon is missing before this", "add it"),
    "Extra data": ("this comes after the end of the document", "look above for a bracket that closes too early"),
    "Invalid \\": ("this backslash starts no escape", "write `/` in a path, or double the backslash"),
    "Invalid control": ("a line end or tab stands inside the quotes", 'close the `"`, or write `\\n` or `\\t`'),
    "Unterminated": ("these quotes are never closed", 'add the closing `"`'),
}


@cache
def _validator(name: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator

    return Draft202012Validator(own_schema(name))


def _explain(file: File, root: JsonValue, schema: Any, error: "ValidationError") -> Iterator[Finding]:
    value, path = root.at(*error.absolute_path), list(error.absolute_path)
    assert value
    own: Any = error.schema
    notes = _inherited(schema, error)
    faults = []
    for key in missing_keys(error):
        wanted = allowed(own.get("properties", {}).get(key, {}), JSON_WORDING)
        span = value.key_span or Span(value.span.start, value.span.start + 1)
        faults.append((span, f"`{_dotted([*path, key])}` is missing", f"add it: {wanted}"))
    if not faults:
        subject = f"`{_dotted(path)}`" if path else "the file"
        words = [word for word in own.get("enum", ()) if isinstance(word, str)]
        meant = closest(str(value.data), words)
        advice = f"write {quote(meant)}" if meant else own.get("x-help", "")
        faults.append((value.span, f"{subject} must be {allowed(own, JSON_WORDING)}", advice))
    for span, cause, advice in faults:
        severity = Severity(notes["x-severity"]) if "x-severity" in notes else None
        message = f"{cause}; as it is, {notes['x-effect']}"
        yield Finding(file, span, message, advice, None, severity, (schema["x-target"],))


def _inherited(schema: Any, error: "ValidationError") -> dict[str, str]:
    notes: dict[str, str] = {}
    for step in error.absolute_schema_path:
        notes |= {key: schema[key] for key in ("x-effect", "x-severity") if key in schema}
        schema = schema[step]
    return notes


def _dotted(path: list[str | int]) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")
