"""Reports bundled Python and JSON that does not parse."""

from collections.abc import Iterator

from skilllint.findings import WHOLE_FILE, Finding
from skilllint.fs.paths import name_of
from skilllint.lazy import regex
from skilllint.limits import MAX_PYTHON_BYTES
from skilllint.model.file import File
from skilllint.model.references.graph import graph_of
from skilllint.model.roles import is_in_sample_folder, may_be_invalid_on_purpose
from skilllint.model.scripts.facts import is_python_3, python_error_of
from skilllint.model.scripts.reach import reached_scripts
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.conflicts import find_conflicts
from skilllint.syntax.json import parse_json
from skilllint.syntax.python.errors import TOO_DEEP
from skilllint.syntax.text import Span, line_around

_TEMPLATE_SLOT = regex(r"\{\{ ?[\w.]++ ?(?:\}\}|\|)|\{%[ -]|<%|[$#]\{\w++\}|<[A-Za-z][\w -]*+>|^\s*+[%!]\w")
_ALLOWS_COMMENTS = (
    *("tsconfig", "jsconfig", "devcontainer", ".devcontainer", ".eslintrc", ".babelrc", ".swcrc", ".oxlintrc"),
    *("deno.", "biome.", "turbo.", "wrangler.", "typedoc.", "tslint.", "cspell.", "opencode.", "pyrightconfig."),
    *("launch.", "tasks.", "keybindings.", "appsettings.", "api-extractor.", "language-configuration."),
)


def is_excused(file: File, offset: int) -> bool:
    """Return whether a syntax error is in a template or fixture, or comes from a conflict, which has its own rule."""
    line = line_around(file.text, offset)
    around = file.text[max(line.start, offset - 200) : min(line.end, offset + 200)]
    is_template = _TEMPLATE_SLOT.search(around) and (not file.name.startswith("scripts/") or "{%" in around)
    is_used = file.name.startswith("scripts/") and file.name.count("/") == 1 and not _TEMPLATE_SLOT.search(around)
    return bool(is_template or (may_be_invalid_on_purpose(file.name) and not is_used) or find_conflicts(file.text))


def to_line_end(file: File, offset: int) -> Span:
    return Span(offset, max(line_around(file.text, offset).end, offset))


def severity_in(skill: Skill, file: File) -> Severity:
    is_used = file.name.startswith("scripts/") or file.path in graph_of(skill).references_to
    return Severity.ERROR if is_used and not is_in_sample_folder(file.name) else Severity.WARNING


@skill_rule("invalid-python", Severity.ERROR)
def invalid_python(skill: Skill) -> Iterator[Finding]:
    for file in skill.files.values():
        if file.suffix not in (".py", "") or not file.data or not is_python_3(file):
            continue
        if len(file.data) > MAX_PYTHON_BYTES:
            message = "this script is over 1 MiB, so its syntax was not checked"
            yield Finding(file, WHOLE_FILE, message, "move its data to a file of its own", severity=Severity.INFO)
            continue
        reached_scripts(skill)  # These are parsed for their facts, which serves for their syntax too.
        if (error := python_error_of(file)) is TOO_DEEP:
            message = "this script is nested too deeply for Python's parser, so it was not checked"
            yield Finding(file, WHOLE_FILE, message, "split its longest expression", severity=Severity.INFO)
        elif error:
            offset = file.lines.offset(error.line, error.column)
            if not is_excused(file, offset):
                message = f"Python cannot parse this, so the script fails before its first line runs: {error.reason}"
                advice = "correct it; `python3 -m py_compile` on the file shows when it parses"
                yield Finding(file, to_line_end(file, offset), message, advice, severity=severity_in(skill, file))


@skill_rule("invalid-json", Severity.ERROR)
def invalid_json(skill: Skill) -> Iterator[Finding]:
    for file in skill.files.values():
        if file.suffix != ".json" or not file.data or _is_json_with_comments(file):
            continue
        if (fault := _json_fault(file.text)) and not is_excused(file, fault[0]):
            offset, reason, advice = fault
            message = f"this is not valid JSON, so whatever loads the file fails: {reason}"
            severity = severity_in(skill, file)
            is_a_sample = file.text.startswith(("//", "/*"), offset)  # Comments are for a reader.
            if severity is Severity.WARNING and (is_a_sample or not _is_named(skill, file)):
                severity = Severity.INFO
            yield Finding(file, to_line_end(file, offset), message, advice, severity=severity)


def _is_named(skill: Skill, file: File) -> bool:
    """Return whether another file of the skill holds this one's name, and so may load it."""
    return name_of(file.name).encode(errors="replace") in skill.memo(_documents_and_scripts)


def _documents_and_scripts(skill: Skill) -> bytes:
    return b"\n".join(file.data for file in (*graph_of(skill).documents, *reached_scripts(skill)))


def _is_json_with_comments(file: File) -> bool:
    name = file.name.lower()
    return name_of(name).startswith(_ALLOWS_COMMENTS) or ".vscode/" in name or ".zed/" in name or "jsonc" in name


def _json_fault(text: str) -> tuple[int, str, str] | None:
    """Return the offset, reason and advice for a text's JSON error, if it has one."""
    problem = parse_json(text).problem
    if problem is None or problem.is_limit or text.startswith(("NaN", "Infinity", "-Infinity"), problem.offset):
        return None  # Python writes and reads those three.
    offset, reason, before = problem.offset, problem.reason, text[: problem.offset].rstrip()
    if reason == "Extra data" and "\n" not in before and "\n" in text[len(before) : offset] and text[offset] in "{[":
        return None  # JSON Lines.
    if text.startswith(("//", "/*", "#"), offset):
        return offset, "JSON has no comments", "remove the comment, or name the file `.jsonc`"
    if (before.endswith(",") and text.startswith(("}", "]"), offset)) or "trailing comma" in reason:
        return text.rindex(",", 0, offset + 1), "nothing follows this comma", "remove the comma"
    reason = reason.removesuffix(" at").removesuffix(" starting")
    return min(offset, len(text.rstrip())), reason[0].lower() + reason[1:], "check the commas, quotes and brackets"
