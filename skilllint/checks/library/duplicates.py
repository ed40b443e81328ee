"""Reports skills that conflict by name or by description, or that together exceed a runtime's budget."""

from collections.abc import Iterable, Iterator

from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.fs.paths import below, parent_of, relative
from skilllint.messages import agree, count, listing, quote
from skilllint.model.catalog.duplicates import (
    DuplicateGroup,
    duplicates_among,
    roots_read_by,
    runtimes_of,
    same_name_groups,
    sibling_groups,
)
from skilllint.model.catalog.precedence import NameConflict, keeps_both, outcome
from skilllint.model.catalog.tokens import fit
from skilllint.model.file import File
from skilllint.model.library import Library, Root
from skilllint.model.skill import Skill
from skilllint.registry import library_rule
from skilllint.runtimes import runtime
from skilllint.runtimes.base import ListEntry
from skilllint.severity import Severity
from skilllint.syntax.text import Span

_MOST_OF_A_KIND = 5
_RENAME = "give one of them another name with `skilllint rename`"


def _duplicate_groups(library: Library) -> list[DuplicateGroup]:
    return [duplicates_among(group, library) for group in same_name_groups(library)]


def _span(skill: Skill, *keys: str) -> Span:
    field = next(filter(None, map(skill.frontmatter.get, keys)), None)
    return field.value_span if field else WHOLE_FILE


def _name_span(skill: Skill) -> Span:
    return _span(skill, "id", "name") if skill.uses_id else _span(skill, "name")


def _name(skill: Skill) -> str:
    return quote((skill.uses_id and skill.summary.id) or skill.summary.name or skill.folder_name)


def _other(skill: Skill) -> RelatedSpan:
    return RelatedSpan(skill.file, _name_span(skill), "the other skill")


def _quoted_path(path: str, library: Library) -> str:
    return quote(relative(path, library.folder))


def _first_few(skills: Iterable[Skill]) -> Iterator[tuple[Skill, tuple[RelatedSpan, ...]]]:
    """Yield the first few skills to report. The last of them gets the remaining skills as related spans."""
    everyone = list(skills)
    for number, skill in enumerate(everyone[:_MOST_OF_A_KIND], 1):
        rest = everyone[number:] if number == _MOST_OF_A_KIND else []
        yield skill, tuple(RelatedSpan(other.file, WHOLE_FILE, "and this one") for other in rest)


@library_rule("duplicate-name", Severity.ERROR)
def duplicate_name(library: Library) -> Iterator[Finding]:
    for group in library.memo(_duplicate_groups):
        for skill, rest in _first_few(group.lost):
            yield _lost(skill, group.lost[skill], rest, library)
        same_name = {skill: other for skill, other in group.lookalikes.items() if _name(skill) == _name(other)}
        for pairs, effect, severity in (
            (same_name, "a user who asks for it may get either", Severity.WARNING),
            (group.published_twice, "the two cannot be installed together", Severity.INFO),
        ):
            for skill, rest in _first_few(pairs):
                other = pairs[skill]
                message = f"{_name(skill)} is also the name of {_quoted_path(other.folder, library)}, so {effect}"
                related = (_other(other), *rest)
                yield Finding(skill.file, _name_span(skill), message, _RENAME, severity=severity, related=related)


def _lost(skill: Skill, lost: list[NameConflict], rest: tuple[RelatedSpan, ...], library: Library) -> Finding:
    winner = max(lost, key=lambda conflict: conflict.is_settled).winner
    outcomes: dict[str, dict[str, None]] = {}
    for conflict in sorted(lost, key=lambda conflict: not conflict.is_settled):
        clause = outcome(conflict if conflict.winner.skill is winner.skill else conflict._replace(is_settled=False))
        outcomes.setdefault(clause, {})[runtime(conflict.loser.target).title] = None
    effects = "; ".join(agree(titles, clause) for clause, titles in outcomes.items())
    named_by = runtime(winner.target).named_by
    noun = "id" if named_by == "id" else "name"
    name = _name(winner.skill) if named_by == "name" else quote(winner.identity)
    targets = tuple(dict.fromkeys(conflict.loser.target for conflict in lost))
    others = dict.fromkeys(conflict.winner.skill for conflict in lost)
    return Finding(
        skill.file,
        _name_span(skill),
        f"{name} is also the {noun} of {_quoted_path(parent_of(winner.path), library)}: {effects}",
        _RENAME if noun == "name" else "give one of them another `id`",
        severity=Severity.WARNING if all(map(keeps_both, targets)) else None,
        targets=targets,
        related=(*map(_other, others), *rest),
    )


@library_rule("similar-name", Severity.WARNING)
def similar_name(library: Library) -> Iterator[Finding]:
    for group in library.memo(_duplicate_groups):
        pairs = {skill: other for skill, other in group.lookalikes.items() if _name(skill) != _name(other)}
        for skill, rest in _first_few(pairs):
            other = pairs[skill]
            message = f"{_name(skill)} and {_name(other)} differ only in case or punctuation, so they get mixed up"
            yield Finding(skill.file, _name_span(skill), message, _RENAME, related=(_other(other), *rest))


@library_rule("drifted-mirror", Severity.WARNING)
def drifted_mirror(library: Library) -> Iterator[Finding]:
    for skill, original, drift, is_tailored in (d for group in library.memo(_duplicate_groups) for d in group.drifts):
        if drift.lone_file:
            what = f"only one has {quote(drift.lone_file)}"
        else:
            what = "the descriptions differ" if drift.line == 0 else f"{quote(drift.file.name)} differs"
        other = RelatedSpan(drift.original, _line(original, drift.original, drift.original_line), "the other copy")
        yield Finding(
            drift.file,
            _line(skill, drift.file, drift.line),
            f"this copy differs from {_quoted_path(original.folder, library)}, so runtimes disagree: {what}",
            "copy the newer over the other, or replace one folder with a symbolic link to the other",
            severity=Severity.INFO if is_tailored else None,
            related=(other,),
        )


def _line(skill: Skill, file: File, line: int | None) -> Span:
    return WHOLE_FILE if line is None else file.lines.span(line) if line else _span(skill, "description")


@library_rule("similar-description", Severity.WARNING)
def similar_description(library: Library) -> Iterator[Finding]:
    for skills, selected in sibling_groups(library):
        from skilllint.checks.library.similarity import alike_groups

        for first, *later in alike_groups(skills, selected):
            for skill, rest in _first_few(later):
                degree = "the same as" if skill.summary.description == first.summary.description else "nearly"
                yield Finding(
                    skill.file,
                    _span(skill, "description"),
                    f"the description is {degree} that of {_name(first)}, so an agent cannot choose between them",
                    "say in each what only that skill does, or merge the two",
                    related=(RelatedSpan(first.file, _span(first, "description"), "the other description"), *rest),
                )


@library_rule("too-many-skills", Severity.WARNING)
def too_many_skills(library: Library) -> Iterator[Finding]:
    for root in library.roots:
        for target in runtimes_of(root) if library.workspace.covers(root.path) else ():
            most = runtime(target).most_skills_in_root
            if most and len(root.members) > most:
                yield Finding(
                    library.file_at(root.path),
                    WHOLE_FILE,
                    f"{runtime(target).title} takes only the first {most} of these {len(root.members):,} skills",
                    "remove some, or move them to another root that it reads; `skilllint list` shows which are lost",
                    targets=(target,),
                    size=len(root.members),
                )


@library_rule("catalog-over-budget", Severity.INFO)
def catalog_over_budget(library: Library) -> Iterator[Finding]:
    for root in library.roots:
        if library.workspace.covers(root.path) and root.found:
            losses = {target: _losses(library, root, target) for target in runtimes_of(root)}
            if effects := [f"in {runtime(target).title}, {loss}" for target, loss in losses.items() if loss]:
                yield Finding(
                    library.file_at(root.path),
                    WHOLE_FILE,
                    f"the model is not shown all of these skills: {'; '.join(effects)}",
                    "shorten the descriptions, or hide the skills that are only called by name; see `skilllint list`",
                    targets=tuple(target for target, loss in losses.items() if loss),
                )


def _losses(library: Library, root: Root, target: str) -> str:
    if not (budget := runtime(target).budget):
        return ""
    by_name: dict[str, Skill] = {}
    for skill in (skill for read in roots_read_by(root, target) for skill in read.members):
        if _is_listed(skill, target):
            by_name.setdefault(skill.summary.name or skill.folder_name, skill)
    entries = [
        ListEntry(name, skill.summary.description, below(skill.path, library.folder), skill.summary.when_to_use)
        for name, skill in by_name.items()
    ]
    fitted, own = fit(target, entries), set(root.found)
    is_here = [skill in own for skill in by_name.values()]
    overflowing, shortened = (sum(is_here[place] for place in places) for places in fitted[1:])
    losses = [f"about {count(overflowing, 'skill')} will be {budget.overflow}"] if overflowing else []
    if shortened:
        losses.append(f"{count(shortened, 'description')} will be cut to {budget.longest_description:,} characters")
    return listing(losses) if losses else ""


def _is_listed(skill: Skill, target: str) -> bool:
    summary, model = skill.summary, runtime(target)
    is_hidden = summary.is_manual and "disable-model-invocation" in model.switches
    is_in_scope = not model.listed_scopes or summary.scope.lower() in model.listed_scopes
    return is_in_scope and not is_hidden and (skill.path in skill.workspace.selected or skill.workspace.counts(skill))
