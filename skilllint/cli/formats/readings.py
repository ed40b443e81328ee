"""Renders the result of `skilllint show` as a table or as JSON."""

from collections.abc import Iterator

from skilllint.cli.formats.json import dump_json
from skilllint.engine.readings import group_alike, label_of, notes_of
from skilllint.model.catalog.load_results import LoadResult, LoadState
from skilllint.runtimes import runtime
from skilllint.secrets.masking import masked
from skilllint.syntax.text import collapse
from skilllint.terminal import inert, paint, wrap

Shown = dict[str, list[LoadResult]]
"""The load results of each skill, by the skill's path."""

_STYLES = {LoadState.LOADED: "good", LoadState.HIDDEN: "dim", LoadState.MISREAD: "warning"}
_INDENT, _LABEL_WIDTH = " " * 13, 13
_MOST_NAMED = 8  # Where more runtimes than this all agree, they are counted.
_MAX_VALUE_LINES = 3
_LEGEND = "* modelled from documentation only, not measured"


def as_json(shown: Shown) -> str:
    skills = [
        {"path": masked(path), "runtimes": {result.target: _as_object(result) for result in results}}
        for path, results in shown.items()
    ]
    return dump_json({"version": 1}, skills=skills)


def _as_object(result: LoadResult) -> dict[str, object]:
    version = runtime(result.target).version
    return {
        "loaded": result.is_loaded,
        "name": result.name,
        "description": result.description,
        "notes": result.notes,
        "result": result.result,
        "version": version,
        "documentation_only": version is None,
    }


def as_table(shown: Shown, colour: bool, columns: int) -> str:
    room = max(min(columns, 120) - len(_INDENT), 36)
    parts, has_star = [], False
    for path, results in shown.items():
        groups = group_alike(results)
        if len(groups) == 1 and len(results) > _MOST_NAMED:
            names = [f"all {len(results)} runtimes"]
        else:
            names = [", ".join(map(label_of, group)) for group in groups]
        has_star |= any("*" in text for text in (*names, *(note for group in groups for note in notes_of(group))))
        rows = ("\n".join(_row(*pair, room, colour)) for pair in zip(groups, names, strict=True))
        parts.append(paint(inert(masked(path)), "bold", colour) + "\n" + "\n\n".join(rows))
    if has_star and any(runtime(result.target).version is None for results in shown.values() for result in results):
        parts.append(paint(_LEGEND, "dim", colour))
    return "\n\n".join(parts) + "\n" if parts else ""


def _row(group: list[LoadResult], names: str, room: int, colour: bool) -> Iterator[str]:
    first = group[0]
    lines = [paint(line, "bold", colour) for line in wrap(names, room)]
    if first.is_loaded:
        lines += [*_value("name", first.name, room, colour), *_value("description", first.description, room, colour)]
    for note in notes_of(group):
        lines += [f"{' ' if index else '-'} {line}" for index, line in enumerate(_wrap(note, room - 2))]
    result = paint(first.result, _STYLES.get(first.result, "error"), colour)
    yield f"  {result}{_INDENT[len(first.result) + 2 :]}{lines[0]}"
    yield from (_INDENT + line for line in lines[1:])


def _value(label: str, text: str | None, room: int, colour: bool) -> Iterator[str]:
    room -= _LABEL_WIDTH
    text = collapse(text or "")
    lines = _wrap(text[: (_MAX_VALUE_LINES + 1) * room + 1], room) or [paint("(none)", "dim", colour)]
    if len(lines) > _MAX_VALUE_LINES:
        lines[_MAX_VALUE_LINES:] = [paint(f"... ({len(text):,} characters in all)", "dim", colour)]
    for index, line in enumerate(lines):
        yield (" " * _LABEL_WIDTH if index else paint(label.ljust(_LABEL_WIDTH), "dim", colour)) + line


def _wrap(text: str, room: int) -> list[str]:
    return wrap(text[:2000], room) if text.strip() else []
