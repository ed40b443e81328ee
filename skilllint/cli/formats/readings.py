"""Renders the result of `skilllint show` as a table or as JSON."""

import json
from collections.abc import Iterator
from itertools import zip_longest
from shutil import get_terminal_size
from textwrap import wrap

from skilllint.engine.diagnostics import hide_secrets
from skilllint.messages import agree, plural_clause
from skilllint.model.catalog.load_results import LoadResult, LoadState
from skilllint.model.skill import Skill
from skilllint.runtimes import runtime
from skilllint.secrets import mask
from skilllint.secrets.masking import masked
from skilllint.syntax.text import Span, collapse
from skilllint.terminal import inert, paint, width

Shown = dict[str, list[LoadResult]]
"""The load results of each skill, by the skill's path."""

_STYLES = {LoadState.LOADED: "good", LoadState.HIDDEN: "dim", LoadState.MISREAD: "warning"}
_RESULT_WIDTH, _RUNTIMES_WIDTH, _LABEL_WIDTH = 11, 28, 13
_MAX_VALUE_LINES = 3
_MAX_NOTES = 12
_LEGEND = "* modelled from documentation only, not measured"


def without_secrets(verdicts: list[LoadResult], skill: Skill) -> list[LoadResult]:
    """Mask the secrets in load results. The file is searched too, since a runtime may truncate or unescape one."""
    texts = {text for verdict in verdicts for text in (verdict.name, verdict.description, *verdict.notes) if text}
    safe = {text: hide_secrets(mask(text, skill.settings.secret_patterns), skill.file, Span(0, 0)) for text in texts}
    return [
        verdict._replace(
            name=verdict.name and safe[verdict.name],
            description=verdict.description and safe[verdict.description],
            notes=tuple(safe[note] for note in verdict.notes),
        )
        for verdict in verdicts
    ]


def as_json(shown: Shown) -> str:
    skills = [
        {"path": masked(path), "runtimes": {verdict.target: _as_object(verdict) for verdict in verdicts}}
        for path, verdicts in shown.items()
    ]
    rows = ",".join(f"\n  {json.dumps(skill)}" for skill in skills).replace("##", "#\\u0023")  # No CI command.
    return f'{{"version": 1, "skills": [{rows}\n]}}\n'


def _as_object(verdict: LoadResult) -> dict[str, object]:
    version = runtime(verdict.target).version
    return {
        "loaded": verdict.is_loaded,
        "name": verdict.name,
        "description": verdict.description,
        "notes": verdict.notes,
        "result": verdict.result,
        "version": version,
        "documentation_only": version is None,
    }


def as_table(shown: Shown, colour: bool) -> str:
    room = max(min(get_terminal_size((110, 0)).columns, 140) - 2 - _RESULT_WIDTH - _RUNTIMES_WIDTH, 36)
    parts = []
    for path, verdicts in shown.items():
        rows = ("\n".join(_row(group, room, colour)) for group in agreeing(verdicts))
        parts.append(paint(inert(masked(path)), "bold", colour) + "\n" + "\n\n".join(rows))
    if any(runtime(verdict.target).version is None for verdicts in shown.values() for verdict in verdicts):
        parts.append(paint(_LEGEND, "dim", colour))
    return "\n\n".join(parts) + "\n" if parts else ""


def agreeing(verdicts: list[LoadResult]) -> list[list[LoadResult]]:
    """Group the results that have the same state, name and description, best state first."""
    groups: dict[tuple[LoadState, str, str], list[LoadResult]] = {}
    for verdict in sorted(verdicts, key=lambda verdict: list(LoadState).index(verdict.result)):
        key = (verdict.result, collapse(verdict.name or ""), collapse(verdict.description or ""))
        groups.setdefault(key, []).append(verdict)
    return list(groups.values())


def _label(verdict: LoadResult) -> str:
    return verdict.target if runtime(verdict.target).version else f"{verdict.target}*"


def _row(group: list[LoadResult], room: int, colour: bool) -> Iterator[str]:
    first = group[0]
    runtimes = wrap(", ".join(map(_label, group)), _RUNTIMES_WIDTH - 2, break_on_hyphens=False)
    details = []
    if first.is_loaded:
        details += [*_value("name", first.name, room, colour), *_value("description", first.description, room, colour)]
    for note in notes_on(group):
        details += [f"{' ' if index else '-'} {line}" for index, line in enumerate(_wrap(note, room - 2))]
    result = paint(first.result, _STYLES.get(first.result, "error"), colour) + " " * (_RESULT_WIDTH - len(first.result))
    for index, (names, detail) in enumerate(zip_longest(runtimes, details, fillvalue="")):
        yield f"  {' ' * _RESULT_WIDTH if index else result}{names:{_RUNTIMES_WIDTH}}{detail}".rstrip()


def _value(label: str, text: str | None, room: int, colour: bool) -> Iterator[str]:
    room -= _LABEL_WIDTH
    text = collapse(text or "")
    lines = _wrap(text[: (_MAX_VALUE_LINES + 1) * room + 1], room) or [paint("(none)", "dim", colour)]
    if len(lines) > _MAX_VALUE_LINES:
        lines[_MAX_VALUE_LINES:] = [paint(f"... ({len(text):,} characters in all)", "dim", colour)]
    for index, line in enumerate(lines):
        yield (" " * _LABEL_WIDTH if index else paint(label.ljust(_LABEL_WIDTH), "dim", colour)) + line


def notes_on(group: list[LoadResult]) -> list[str]:
    """Return a group's notes as sentences. A note that holds for only some of its runtimes names them."""
    labels: dict[str, list[str]] = {}
    for verdict in group:
        for note in dict.fromkeys(verdict.notes):
            labels.setdefault(note, []).append(_label(verdict))
    notes = [
        agree(some, note)
        if len(some) < len(group)
        else f"it {note}"
        if len(some) == 1
        else f"they {plural_clause(note)}"
        for note, some in sorted(labels.items(), key=lambda item: item[0].startswith("then "))
    ]
    return (
        notes if len(notes) <= _MAX_NOTES else [*notes[: _MAX_NOTES - 1], f"and {len(notes) - _MAX_NOTES + 1:,} more"]
    )


def _wrap(text: str, room: int) -> list[str]:
    """Wrap text, and only then escape each line, since a CI runner reads commands at the start of a line."""
    columns_per_character = max(width(text) / (len(text) or 1), 1)
    return [inert(line) for line in wrap(text[:2000], int(room / columns_per_character), break_on_hyphens=False)]
