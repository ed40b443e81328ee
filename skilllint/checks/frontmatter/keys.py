"""Known keys that are misspelt, or that hold the wrong type."""

from collections.abc import Iterator

from skilllint.findings import Finding, Fix, Safety, replacing
from skilllint.lazy import regex
from skilllint.messages import agree, quote
from skilllint.model.load_failures import FailurePattern, Misread
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Cause
from skilllint.runtimes.fields import BOOLEANS, RESTRICTING_VALUE
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Field, set_value
from skilllint.syntax.keys import meant_key
from skilllint.syntax.text import collapse
from skilllint.syntax.yaml.scalars import write_quoted
from skilllint.syntax.yaml.tree import Kind

_TYPED = regex(
    r"(?i)(?P<boolean>true|false|yes|no|on|off)|(?P<date>\d{4}-\d\d-\d\d)"
    r"|(?P<number>[-+]?(?:\d[\d_]*+(?:\.\d*+)?(?:e[-+]?\d++)?|0x[\da-f]++|0o[0-7]++))"
)


@skill_rule("misspelled-key", Severity.WARNING, Safety.UNSAFE)
def misspelled_key(skill: Skill) -> Iterator[Finding]:
    for field in skill.frontmatter.fields:
        meant = meant_key(field.key)
        if meant is None or skill.frontmatter.get(meant):
            continue
        readers = tuple(target for target in skill.targets if meant in runtime(target).fields)
        is_required = meant in ("name", "description")
        message = f"{quote(field.key)} is not `{meant}`"
        if readers and not is_required:
            message += f", so {agree((runtime(target).title for target in readers), 'ignores it')}"
        yield Finding(
            skill.file,
            field.key_span,
            message,
            fix=replacing(field.key_span, meant, f"write `{meant}`", Safety.UNSAFE),
            severity=_severity(field, meant, readers),
            targets=readers,
            explains=(FailurePattern(key=field.key), FailurePattern(key=meant)),
        )


def _severity(field: Field, meant: str, readers: tuple[str, ...]) -> Severity | None:
    value = BOOLEANS.get((field.text or "").lower(), "")
    restricts = meant == "disallowed-tools" or value is RESTRICTING_VALUE.get(meant)
    if meant in ("name", "description") or (readers and restricts):
        return Severity.ERROR
    return None if readers else Severity.INFO


@skill_rule("wrong-type", Severity.ERROR, Safety.SAFE)
def wrong_type(skill: Skill) -> Iterator[Finding]:
    for key in ("name", "description"):
        field = skill.frontmatter.get(key)
        if field is None or field.node is None or not (kind := _type_other_than_text(field)):
            continue
        written = skill.file.text[field.value_span.start : field.value_span.end]
        is_evident = bool(field.text) or (written.startswith("[") and not written.startswith(('["', "['")))
        edit = set_value(field, write_quoted(collapse(written)))
        yield Finding(
            skill.file,
            field.value_span,
            f"YAML reads this {key} as a {kind}, not as text",
            "put it in quotes" if is_evident else "write it as one piece of text",
            Fix("put it in quotes", Safety.SAFE, (edit,)) if is_evident else None,
            # A name such as `2048` or `no` is text to some loaders.
            severity=Severity.INFO if key == "name" and field.text else None,
            explains=(
                FailurePattern(Cause.TYPE, key),
                FailurePattern(Misread.TEXT, key),
                *(() if field.text else (FailurePattern(key=key),)),
            ),
        )


def _type_other_than_text(field: Field) -> str | None:
    assert field.node
    if field.node.kind is not Kind.SCALAR:
        return str(field.node.kind.value)
    text = field.node.text
    may_be_typed = not field.node.style and not field.node.tag and (len(text) <= 5 or text[0] in "0123456789+-")
    typed = _TYPED.fullmatch(text) if may_be_typed else None
    return typed.lastgroup if typed else None
