"""Known keys that are misspelt, or that hold a wrong type or value."""

from collections.abc import Callable, Iterator

from skilllint.findings import Finding, Fix, Safety, replacing
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.messages import agree, closest, listing, quote
from skilllint.model.load_failures import FailurePattern, Misread
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.registry import skill_rule
from skilllint.runtimes import keys_of, runtime
from skilllint.runtimes.base import Cause
from skilllint.runtimes.fields import BOOLEANS, KEYS, RESTRICTING_VALUE
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Field, set_value
from skilllint.syntax.keys import meant_key
from skilllint.syntax.text import collapse
from skilllint.syntax.yaml.scalars import write_quoted
from skilllint.syntax.yaml.tree import Kind, Node

_TYPED = regex(
    r"(?i)(?P<boolean>true|false|yes|no|on|off)|(?P<date>\d{4}-\d\d-\d\d)"
    r"|(?P<number>[-+]?(?:\d[\d_]*+(?:\.\d*+)?(?:e[-+]?\d++)?|0x[\da-f]++|0o[0-7]++))"
)
_MODEL_ALIASES = (*KEYS["model"].values, "default", "best", "opusplan", "fable")
_FIRST_TIME_IN_MILLISECONDS = 1e11  # 1973 in milliseconds, and the year 5138 in seconds.


@skill_rule("misspelled-key", Severity.WARNING, Safety.UNSAFE)
def misspelled_key(skill: Skill) -> Iterator[Finding]:
    for field in skill.frontmatter.fields:
        meant = meant_key(field.key)
        if meant is None or skill.frontmatter.get(meant):
            continue
        missing_it = [target for target in skill.targets if field.key not in runtime(target).other_spellings]
        readers = tuple(target for target in missing_it if meant in runtime(target).fields)
        if not readers and len(missing_it) < len(skill.targets):
            continue
        is_required = meant in ("name", "description")
        message = f"{quote(field.key)} looks like a misspelling of `{meant}`"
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
    asks_for_default = meant in RESTRICTING_VALUE and value is (not RESTRICTING_VALUE[meant])
    return None if readers and not asks_for_default else Severity.INFO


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


class ValueProblem(NamedTuple):
    clause: str
    """The rest of the message, after the titles of the runtimes."""
    advice: str
    better: str | None = None
    severity: Severity | None = None


@skill_rule("invalid-value", Severity.WARNING, Safety.SAFE)
def invalid_value(skill: Skill) -> Iterator[Finding]:
    for field in skill.frontmatter.fields:
        validate = _VALIDATORS.get(field.key)
        if validate is None or field.node is None or field.is_blank or field is not skill.frontmatter.get(field.key):
            continue
        readers = tuple(target for target in _readers(skill, field.key) if field.key in runtime(target).fields)
        if readers and (problem := validate(skill, field)):
            if not is_refused(skill, field):
                yield _finding(skill, field, readers, problem)
        elif field.key == "user-invocable" and not is_refused(skill, field):
            from skilllint.checks.agent_native import hidden_from_picker

            yield from hidden_from_picker(skill, field)
        if field.key == "metadata" and field.node.get("tags"):
            from skilllint.checks.agno import malformed_tags

            yield from malformed_tags(skill, field)


def is_refused(skill: Skill, field: Field) -> bool:
    """Return whether a target refuses the value, which another rule then reports."""
    faults = (fault for reading in skill.readings.values() for fault in reading.faults)
    return any(fault.key == field.key and fault.cause is not Cause.UNKNOWN_KEY for fault in faults)


def _readers(skill: Skill, key: str) -> tuple[str, ...]:
    if key == "metadata":
        return tuple(target for target in skill.targets if runtime(target).discards_flat_metadata)
    # Outside DotAgents' own form, `kind` and `source` are just words that authors like.
    return tuple(target for target in skill.targets if key not in ("kind", "source") or skill.uses_id)


def _finding(skill: Skill, field: Field, readers: tuple[str, ...], problem: ValueProblem) -> Finding:
    clause, advice, better, severity = problem
    fix = Fix(f"write `{field.key}: {better}`", Safety.UNSAFE, (set_value(field, better),)) if better else None
    message = agree((runtime(target).title for target in readers), clause)
    return Finding(skill.file, field.value_span, message, fix.title if fix else advice, fix, severity, readers)


def _written(field: Field) -> str:
    assert field.node
    return quote(f"{field.key}: {field.text}") if field.text else f"a {field.node.kind.value} for `{field.key}`"


def _word(skill: Skill, field: Field) -> ValueProblem | None:
    words, text = keys_of(skill.targets)[field.key].values, (field.text or "").strip()
    is_lenient = field.key in ("effort", "shell")
    word = text.lower() if is_lenient else text
    if word in words or (field.key == "effort" and (word.isdigit() or word == "med")):
        return None
    # In a published skill, a phrase or a map under one of these keys is meant for some other tool.
    is_foreign = (not text or " " in text) and not skill.placements[0].installed
    advice = f"write {listing((f'`{word}`' for word in words), 'or')}"
    better = closest(text.lower(), words, 0.7)
    return ValueProblem(f"ignores {_written(field)}", advice, better, Severity.INFO if is_foreign else None)


def _boolean(skill: Skill, field: Field) -> ValueProblem | None:
    word = (field.text or "").strip().lower()
    if word in BOOLEANS:
        return None
    effect, severity = _WITHOUT_TRUE[field.key]
    clause = f"does not take {_written(field)} for `true`{effect}"
    return ValueProblem(clause, "write `true` or `false`", closest(word, ("true", "false")), severity)


_WITHOUT_TRUE = {
    "disable-model-invocation": (", so the model can still start the skill", Severity.ERROR),
    "user-invocable": (", so the skill is not in the `/` menu", Severity.WARNING),
    "background": ("", Severity.WARNING),
}


def _model(skill: Skill, field: Field) -> ValueProblem | None:
    name = (field.text or "").strip().lower().removesuffix("[1m]")
    if name in _MODEL_ALIASES or (
        "claude" in name and " " not in name and name.removeprefix("claude-") not in _MODEL_ALIASES
    ):
        return None
    words = name.replace("-", " ").split()
    alias = next((word for word in words if word in _MODEL_ALIASES), None) or closest(name, _MODEL_ALIASES, 0.75)
    advice = f"write {listing((f'`{word}`' for word in KEYS['model'].values), 'or')}, or a model's full id"
    if alias or " " in name or not name:
        return ValueProblem(
            f"asks the API for {_written(field)}, which is not a model, so the skill fails", advice, alias
        )
    clause = f"asks the API for {_written(field)}, which only a gateway to other models can answer"
    return ValueProblem(clause, advice, severity=Severity.INFO)


def _agent(skill: Skill, field: Field) -> ValueProblem | None:
    # Any name may be a subagent of the user's own, except a built-in one in the wrong letter case.
    name = field.text or ""
    built_in = next((known for known in KEYS["agent"].values if known.lower() == name.lower()), None)
    if field.text is None:
        return ValueProblem(f"ignores {_written(field)}", "name one subagent")
    if built_in in (None, name) or skill.frontmatter.text("context") != "fork":
        return None
    own = (skill.repository.locate(skill.library.folder, f"{top}/{name}.md") for top in (".claude/agents", "agents"))
    if any(located.kind is PathKind.FILE for located in own):
        return None
    return ValueProblem(f"has no subagent {quote(name)}, and uses `general-purpose` with all its tools", "", built_in)


def holds_only_text(node: Node) -> bool:
    return node.kind is not Kind.MAP and all(item.kind is Kind.SCALAR for item in node.children)


def _text_or_list(skill: Skill, field: Field) -> ValueProblem | None:
    assert field.node
    if holds_only_text(field.node):
        return None
    advice = "write it as text, or as a list of strings; quote any that holds `: ` or starts with `{`"
    return ValueProblem(f"reads no text from the map in `{field.key}`", advice)


def _map(skill: Skill, field: Field) -> ValueProblem | None:
    assert field.node
    advice = "write indented `key: value` lines under it"
    return None if field.node.kind is Kind.MAP else ValueProblem("discards a `metadata` that is not a map", advice)


def _timestamp(skill: Skill, field: Field) -> ValueProblem | None:
    advice = "write milliseconds since 1970, such as `1767225600000`"
    try:
        time = float(field.text or "")
    except ValueError:
        return ValueProblem(f"ignores {_written(field)}, which is not a number", advice)
    if 0 < time < _FIRST_TIME_IN_MILLISECONDS:
        return ValueProblem(
            f"reads `{field.key}` as milliseconds, which makes this a date in 1970", advice, None, Severity.INFO
        )
    return None


def _file_path(skill: Skill, field: Field) -> ValueProblem | None:
    path = (field.text or "").strip()
    is_elsewhere = path.startswith(("github:", "/")) or path[1:2] == ":"
    if is_elsewhere or skill.repository.locate(skill.folder, path).kind in (PathKind.FILE, PathKind.OUTSIDE):
        return None
    clause = f"tells the model to read {quote(path)} in place of this file, and there is no such file"
    return ValueProblem(clause, "give a path from the skill's folder, or drop `filePath`", severity=Severity.ERROR)


_VALIDATORS: dict[str, Callable[[Skill, Field], ValueProblem | None]] = {
    **dict.fromkeys(["effort", "context", "shell", "color", "kind", "source"], _word),
    **dict.fromkeys(_WITHOUT_TRUE, _boolean),
    **dict.fromkeys(["when_to_use", "argument-hint", "arguments", "paths", "globs", "icon"], _text_or_list),
    **dict.fromkeys(["createdAt", "updatedAt"], _timestamp),
    "model": _model,
    "agent": _agent,
    "metadata": _map,
    "filePath": _file_path,
}
