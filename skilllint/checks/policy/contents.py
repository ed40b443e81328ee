"""What a team asks of a skill's contents: their size, and text that they must not hold."""

from collections.abc import Iterator
from itertools import islice

from skilllint.checks.policy import spellings
from skilllint.engine.baseline import locate_baseline
from skilllint.findings import WHOLE_FILE, Finding
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.model.catalog.tokens import estimate_tokens
from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.registry import folder_rule, skill_rule
from skilllint.severity import Severity
from skilllint.syntax.text import ByteOffsets, Lines, Span, decode

_MOST_MATCHES = 10 * MAX_FINDINGS_PER_RULE
_MOST_SCANNED_BYTES = 2**28  # Each search is linear, but a pattern such as `a.*b|a` reads to the end for every match.
_ADVICE = {"name-length": "shorten it with `skilllint rename`", "description-length": "shorten it"}


@skill_rule("over-house-limit", Severity.ERROR)
def over_policy_limit(skill: Skill) -> Iterator[Finding]:
    if not (limits := skill.settings.written.limits):
        return
    for key, span, size, statement in _sizes(skill):
        if size > limits.get(key, size):
            message = f"{statement.format(f'{size:,}')}, and this project's `{key}` limit is {limits[key]:,}"
            advice = _ADVICE.get(key, "move detail into files under `references/`")
            yield Finding(skill.file, span, message, advice, size=size)
    for file in _own_files(skill) if "file-bytes" in limits else ():
        if (size := file.content.size) > limits["file-bytes"]:
            message = f"this file has {size:,} bytes, and this project's `file-bytes` limit is {limits['file-bytes']:,}"
            yield Finding(
                file, WHOLE_FILE, message, "make it smaller, or take it out of the skill", size=file.portable_size
            )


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
    matches = (match for each in spellings(f"(?m){pattern}") for match in islice(each.finditer(data), most))
    if spans := sorted({match.span() for match in matches if match.end() > match.start()}):
        offset, lines = ByteOffsets(data), Lines(decode(data))
        yield from (Span(*(file.lines.offset(*lines.position(offset(end))) for end in span)) for span in spans)


def _own_files(skill: Skill) -> list[File]:
    """Return the skill's files, without the settings, baseline and schema that state the policy."""
    written, baseline = skill.settings.written, None
    if skill.folder == skill.repository.top or written.baseline:
        baseline = locate_baseline(skill.settings, skill.repository)
    policy_files = (
        written.path,
        baseline and baseline.path,
        written.frontmatter_schema and written.frontmatter_schema.path,
    )
    return [file for file in skill.files.values() if file.path not in policy_files]
