"""Prepares a skill's load results for display, in `skilllint show` and in the editor."""

from skilllint.engine.diagnostics import hide_secrets
from skilllint.messages import agree, plural_clause
from skilllint.model.catalog.load_results import LoadResult, LoadState, load_results_of
from skilllint.model.skill import Skill
from skilllint.runtimes import runtime
from skilllint.secrets import mask
from skilllint.syntax.text import Span, collapse

_MAX_NOTES = 12


def masked_load_results(skill: Skill) -> list[LoadResult]:
    """Return a skill's load results, masked. The file is searched too: a runtime may cut or unescape a secret."""
    results = load_results_of(skill)
    texts = {text for result in results for text in (result.name, result.description, *result.notes) if text}
    safe = {text: hide_secrets(mask(text, skill.settings.secret_patterns), skill.file, Span(0, 0)) for text in texts}
    return [
        result._replace(
            name=result.name and safe[result.name],
            description=result.description and safe[result.description],
            notes=tuple(safe[note] for note in result.notes),
        )
        for result in results
    ]


def group_alike(results: list[LoadResult]) -> list[list[LoadResult]]:
    """Group the results that have the same state, name and description, best state first."""
    groups: dict[tuple[LoadState, str, str], list[LoadResult]] = {}
    for result in sorted(results, key=lambda result: list(LoadState).index(result.result)):
        key = (result.result, collapse(result.name or ""), collapse(result.description or ""))
        groups.setdefault(key, []).append(result)
    return list(groups.values())


def label_of(result: LoadResult) -> str:
    return result.target if runtime(result.target).version else f"{result.target}*"


def notes_of(group: list[LoadResult]) -> list[str]:
    """Return a group's notes as sentences. A note that holds for only some of its runtimes names them."""
    labels: dict[str, list[str]] = {}
    for result in group:
        for note in dict.fromkeys(result.notes):
            labels.setdefault(note, []).append(label_of(result))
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
