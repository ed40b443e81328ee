"""Rules that enforce a team's own policy. Each does nothing until its setting is set."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from math import isfinite
from typing import TYPE_CHECKING, Any

from skilllint.config.baseline import locate_baseline
from skilllint.findings import WHOLE_FILE, Finding
from skilllint.fs.paths import name_of
from skilllint.lazy import re2_pattern
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.messages import listing, quote
from skilllint.model.catalog.tokens import estimate_tokens
from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.registry import folder_rule, skill_rule
from skilllint.runtimes.parsing.scalars import CORE, Type
from skilllint.secrets import pattern_error
from skilllint.severity import Severity
from skilllint.syntax import spdx
from skilllint.syntax.frontmatter import Frontmatter
from skilllint.syntax.schema_errors import YAML_WORDING, demand, missing_keys
from skilllint.syntax.text import ByteOffsets, Lines, Span, collapse, decode
from skilllint.syntax.yaml.tree import Kind, Node

if TYPE_CHECKING:
    from jsonschema import ValidationError

_LONGEST_NUMBER = 100
_MOST_MATCHES = 10 * MAX_FINDINGS_PER_RULE
_MOST_SCANNED_BYTES = 2**28  # Each search is linear, but a pattern such as `a.*b|a` reads to the end for every match.
_LIMIT_ADVICE = {"name-length": "shorten it with `skilllint rename`", "description-length": "shorten it"}


@skill_rule("missing-required-key", Severity.ERROR)
def missing_required_key(skill: Skill) -> Iterator[Finding]:
    frontmatter = skill.frontmatter
    for key in skill.settings.written.required_keys or ():
        first, *inner = [key] if frontmatter.get(key) else key.split(".")
        field = frontmatter.get(first)
        if key in ("name", "description"):
            continue  # Their own rules report them.
        if field is None and frontmatter.lacks(first):
            yield _missing_key(skill, frontmatter.delimiters.opening, key, "has no")
        elif field and field.node:
            node: Node | None = field.node
            while node and inner:
                node, inner = (whole, []) if (whole := node.get(".".join(inner))) else (node.get(inner[0]), inner[1:])
            if node is None or _is_empty(node):
                yield _missing_key(skill, field.key_span, key, "has no" if node is None else "has an empty")


def _is_empty(node: Node) -> bool:
    return not node.children and (not node.text.strip() or (not node.style and CORE.type_of(node.text) is Type.NULL))


def _missing_key(skill: Skill, span: Span, key: str, verb: str) -> Finding:
    message = f"the frontmatter {verb} {quote(key)}, which this project requires"
    return Finding(skill.file, span, message, f"give {quote(key)} a value")


@skill_rule("disallowed-license", Severity.ERROR)
def disallowed_license(skill: Skill) -> Iterator[Finding]:
    field, allowed = skill.frontmatter.get("license"), skill.settings.written.allowed_licenses
    if not allowed or field is None or field.is_blank or (field.text is None and field.node is None):
        return
    named = [item.text for item in field.node.children] if field.text is None and field.node else [field.text or ""]
    wanted = {_canonical(name) for name in allowed}
    if refused := next((name or "?" for name in named if not _is_allowed(name, wanted)), None):
        message = f"this project does not allow the licence {quote(refused)}"
        yield Finding(skill.file, field.value_span, message, f"it allows {listing(map(quote, allowed[:20]))}")


def _canonical(name: str) -> str:
    name = collapse(name)
    return (name if name in spdx.COMMON_IDS else spdx.evident_id(name) or name).lower()


def _is_allowed(expression: str, allowed: set[str]) -> bool:
    """Return whether a licence expression is allowed: one side of each `OR`, both of each `AND`, any exception."""
    if _canonical(expression) in allowed:
        return True
    if spdx.parse(expression) is None:
        return False
    words = expression.lower().replace("(", " ( ").replace(")", " ) ").split()
    outer: list[tuple[bool, bool]] = []
    earlier, current = False, True  # Whether some earlier choice is allowed, and whether this one is so far.
    for index, word in enumerate(words):
        if word == "(":
            outer.append((earlier, current))
            earlier, current = False, True
        elif word == ")":
            is_met, (earlier, current) = earlier or current, outer.pop()
            current &= is_met
        elif word == "or":
            earlier, current = earlier or current, True
        elif word not in ("and", "with") and words[index - 1] != "with":
            current &= not allowed.isdisjoint([word, word.removesuffix("+"), " ".join(words[index : index + 3])])
    return earlier or current


@skill_rule("unconventional-name", Severity.ERROR)
def unconventional_name(skill: Skill) -> Iterator[Finding]:
    if not (pattern := skill.settings.written.name_pattern) or not (field := skill.name_field):
        return
    name = (field.text or "").strip()
    if not any(each.fullmatch(name.encode("utf-8", "replace")) for each in _spellings(pattern)):
        message = f"the {field.key} {quote(name)} does not match this project's pattern, {quote(pattern)}"
        yield Finding(skill.file, field.value_span, message, "give it one that does with `skilllint rename`")


@skill_rule("over-house-limit", Severity.ERROR)
def over_policy_limit(skill: Skill) -> Iterator[Finding]:
    if not (limits := skill.settings.written.limits):
        return
    for key, span, size, statement in _sizes(skill):
        if size > limits.get(key, size):
            message = f"{statement.format(f'{size:,}')}, and this project's `{key}` limit is {limits[key]:,}"
            advice = _LIMIT_ADVICE.get(key, "move detail into files under `references/`")
            yield Finding(skill.file, span, message, advice, size=size)
    for file in _own_files(skill) if "file-bytes" in limits else ():
        if (size := file.content.size) > limits["file-bytes"]:
            message = f"this file has {size:,} bytes, and this project's `file-bytes` limit is {limits['file-bytes']:,}"
            advice = "make it smaller, or take it out of the skill"
            yield Finding(file, WHOLE_FILE, message, advice, size=file.portable_size)


def _sizes(skill: Skill) -> Iterator[tuple[str, Span, int, str]]:
    for key, field in (("name", skill.name_field), ("description", skill.frontmatter.get("description"))):
        if field and field.text:
            yield f"{key}-length", field.value_span, len(field.text.strip()), f"the {key} has {{}} characters"
    body = skill.file.text[skill.frontmatter.delimiters.body_start :].replace("\r\n", "\n").strip()
    yield "body-lines", WHOLE_FILE, body.count("\n") + 1, "the body has {} lines"
    yield "body-tokens", WHOLE_FILE, estimate_tokens(len(body.encode())), "the body has about {} tokens"


@folder_rule("forbidden-text", Severity.ERROR)
def forbidden_text(skill: Skill) -> Iterator[Finding]:
    entries = skill.settings.written.forbidden_text
    for file in _own_files(skill) if entries else ():
        for pattern, message, paths in entries if file.data else ():
            if paths is None or paths.match(file.path):
                yield from (Finding(file, span, message) for span in _matches(file, pattern))


def _matches(file: File, pattern: str) -> Iterator[Span]:
    """Yield the spans that match. `^` and `$` mean a line's ends, whichever way the file ends its lines."""
    data = file.data.replace(b"\r\n", b"\n").removeprefix(b"\xef\xbb\xbf")
    most = min(_MOST_MATCHES, _MOST_SCANNED_BYTES // (len(data) + 1))
    matches = (match for each in _spellings(f"(?m){pattern}") for match in islice(each.finditer(data), most))
    if spans := sorted({match.span() for match in matches if match.end() > match.start()}):
        offset, lines = ByteOffsets(data), Lines(decode(data))
        yield from (Span(*(file.lines.offset(*lines.position(offset(end))) for end in span)) for span in spans)


def _own_files(skill: Skill) -> list[File]:
    """Return the skill's files, without the settings, baseline and schema that state the policy."""
    written, baseline = skill.settings.written, None
    if skill.folder == skill.repository.top or written.baseline:
        baseline = locate_baseline(skill.settings, skill.repository)
    policy_files = [each.path for each in (written, baseline, written.frontmatter_schema) if each]
    return [file for file in skill.files.values() if file.path not in policy_files]


@skill_rule("house-schema-violation", Severity.ERROR)
def schema_violation(skill: Skill) -> Iterator[Finding]:
    frontmatter, schema = skill.frontmatter, skill.settings.written.frontmatter_schema
    if not schema or frontmatter.root is None:  # Another rule reports frontmatter that cannot be read.
        return
    from skilllint.config.team_schema import UnusableSchemaError

    title = quote(name_of(schema.path))
    try:
        errors = schema.errors(_json_data(frontmatter.root))
    except UnusableSchemaError as error:
        message = f"the frontmatter could not be checked, since {title} {error}"
        yield Finding(skill.file, frontmatter.delimiters.opening, message, "mend the schema")
        return
    for span, cause in dict.fromkeys((_error_span(frontmatter, e), cause) for e in errors for cause in _explain(e)):
        yield Finding(skill.file, span, f"{cause}, according to this project's {title}")


def _json_data(node: Node) -> Any:
    """Return a node as JSON data, typed as in YAML 1.2, where a date and `no` stay text."""
    if node.kind is Kind.MAP:
        return {key.text: _json_data(value) for key, value in node.pairs()}
    if node.kind is Kind.LIST:
        return [_json_data(item) for item in node.children]
    text = node.text
    match Type.STRING if node.style or node.tag else CORE.type_of(text):
        case Type.NULL:
            return None
        case Type.BOOLEAN:
            return text.lower() == "true"
        case Type.NUMBER if len(text) <= _LONGEST_NUMBER and not text.lower().endswith(("inf", "nan")):
            return _number(text)
    return text


def _number(text: str) -> int | float | str:
    """Parse a number. JSON has no infinity, so one that overflows stays text."""
    if text.startswith(("0o", "0x")):
        return int(text, 0)
    return int(text) if text.lstrip("+-").isdigit() else float(text) if isfinite(float(text)) else text


def _error_span(frontmatter: Frontmatter, error: "ValidationError") -> Span:
    path = list(error.absolute_path)
    field = frontmatter.get(str(path[0])) if path else None
    if field is None or field.node is None:
        return frontmatter.delimiters.opening
    key, node = field.key_span, field.node
    for step in path[1:]:
        if node.is_alias:
            break
        pairs = {name.text: (name, value) for name, value in node.pairs()}
        name, node = (node.children[step],) * 2 if isinstance(step, int) else pairs[step]
        key = field.span_of(name)
    is_about_key = error.validator in ("additionalProperties", "required") or node.start == node.end
    return key if is_about_key else field.value_span if node is field.node else field.span_of(node)


def _explain(error: "ValidationError") -> list[str]:
    path = ".".join(map(str, error.absolute_path))
    demands = [demand(error, YAML_WORDING, [key]) for key in missing_keys(error)] or [demand(error, YAML_WORDING)]
    return [f"{quote(path) if path else 'the frontmatter'} {each}" for each in demands]


@cache
def _spellings(pattern: str) -> list[Any]:
    """Compile a pattern with its accents as one character each and, unless it has a class, as two."""
    if pattern.isascii():
        return [re2_pattern(pattern, unicode=True)]
    from unicodedata import normalize

    forms = {normalize("NFC", pattern), pattern if "[" in pattern else normalize("NFD", pattern)}
    valid = [form for form in forms if not pattern_error(form)]
    return [re2_pattern(form, unicode=True) for form in valid or [pattern]]
