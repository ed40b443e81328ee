"""Renders the result of `skilllint list` as a table with bars or as JSON."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from skilllint.cli.formats.json import dump_json
from skilllint.cli.formats.summary import target_list
from skilllint.fs.paths import archive_of, below, is_within, join, parent_of, relative, shown_path
from skilllint.messages import agree, count
from skilllint.model.catalog.listing import Row, Section, Usage
from skilllint.model.catalog.states import SkillState, SkillStatus
from skilllint.model.catalog.tokens import ADVISED_ON_ACTIVATION, Tokens
from skilllint.records import NamedTuple
from skilllint.runtimes import runtime
from skilllint.secrets.masking import masked
from skilllint.terminal import inert, paint, width

_STYLES = {SkillState.ACTIVE: "good", SkillState.SHADOWED: "warning", SkillState.DROPPED: "error"}
_LONGEST_NAME = 48
_SKILL_BAR, _BUDGET_BAR = 10, 24
_NEARLY_FULL = 0.8
_FOOTNOTED_FROM = 3  # A remark on this many skills is printed once.
_LEGEND = f"Tokens are estimates. A skill's bar is full at {ADVISED_ON_ACTIVATION:,} on use, the advised limit."


class CatalogView(NamedTuple):
    folder: str
    """The folder that paths are shown relative to, except for the roots in `home`."""
    home: str | None
    colour: bool = False
    glyphs: str = "█░"
    """The characters for the filled and the empty part of a bar."""

    def path(self, path: str) -> str:
        if archive_of(path) != path:
            return masked(shown_path(path, self.folder))
        is_home_root = self.home and is_within(path, self.home) and below(path, self.home).startswith(".")
        if self.home and is_home_root and (self.folder == self.home or not is_within(path, self.folder)):
            return masked(join("~", below(path, self.home)))
        return masked(relative(path, self.folder))

    def paint(self, text: str, style: str) -> str:
        return paint(text, style, self.colour)

    def reason(self, status: SkillStatus) -> str:
        reason = status.reason.replace("{by}", self.path(status.by)) if status.by else status.reason
        return masked(reason.replace("{settings}", self.path(status.settings)) if status.settings else reason)


def as_json(sections: list[Section], view: CatalogView) -> str:
    roots = [
        {
            "path": view.path(section.root),
            "published": section.is_published,
            "targets": section.targets,
            "tokens": _total(section.rows)._asdict(),
            "budgets": [_usage_object(usage) for usage in section.usages],
            "notes": section.notes,
        }
        for section in sections
    ]
    skills = [_skill_object(row, section, view) for section in sections for row in section.rows]
    return dump_json({"version": 1}, skills=skills, roots=roots)


def _skill_object(row: Row, section: Section, view: CatalogView) -> dict[str, object]:
    runtimes = {
        target: {
            "state": status.state,
            "reason": view.reason(status) or None,
            "shadowed_by": view.path(status.by) if status.by and status.state is SkillState.SHADOWED else None,
        }
        for target, status in row.statuses.items()
    }
    shadowing = (found["shadowed_by"] for found in runtimes.values() if row.state is SkillState.SHADOWED)
    return {
        "name": masked(row.name),
        "path": view.path(row.path),
        "root": view.path(section.root),
        "targets": list(row.statuses),
        "state": row.state,
        "shadowed_by": next(filter(None, shadowing), None),
        "tokens": row.tokens._asdict(),
        "runtimes": runtimes,
    }


def _usage_object(usage: Usage) -> dict[str, object]:
    target, budget, used, overflowing, shortened = usage
    fitted = {"overflowing": overflowing, "shortened": shortened}
    return {"target": target, "used": used, "limit": budget.limit, "unit": budget.unit, **fitted}


def _total(rows: list[Row]) -> Tokens:
    return Tokens(*map(sum, zip(*(row.tokens for row in rows), strict=True)))


def as_text(sections: list[Section], view: CatalogView) -> str:
    blocks = ["\n".join(line.rstrip() for line in _section(section, view)) for section in sections]
    return "\n\n".join([*blocks, view.paint(_LEGEND, "dim")]) + "\n"


def _section(section: Section, view: CatalogView) -> Iterator[str]:
    targets = target_list(section.targets)
    purpose = f"published, for {targets}" if section.is_published else f"for {targets}"
    yield f"{view.paint(inert(view.path(section.root)), 'bold')}  {view.paint(purpose, 'dim')}"
    yield from (f"  {view.paint(note, 'dim')}" for note in section.notes)
    names = [_label(row, section) for row in section.rows]
    total = count(len(names), "skill")
    room = max(map(width, [*names, total]))
    yield ""
    yield view.paint(
        f"  {'skill':{room}}  {'state':8}  {'always':>7}  {'on use':>9} {'':{_SKILL_BAR}} references", "dim"
    )
    remarks = [_remarks(row, view) for row in section.rows]
    frequent = (remark for remark, times in Counter(chain(*remarks)).items() if times >= _FOOTNOTED_FROM)
    footnotes = {remark: f"[{number}]" for number, remark in enumerate(frequent, 1)}
    for name, row, own in zip(names, section.rows, remarks, strict=True):
        marks = view.paint("".join(footnotes.get(remark, "") for remark in own), "dim")
        state = view.paint(f"{row.state:8}", _STYLES.get(row.state, "dim"))
        bar = _bar(row.tokens.activation / ADVISED_ON_ACTIVATION, _SKILL_BAR, view, overflow="warning")
        yield f"  {name}{' ' * (room - width(name))}  {state}  {_figures(row.tokens, bar)}  {marks}"
        yield from (f"    {view.paint(inert(remark), 'dim')}" for remark in own if remark not in footnotes)
    if len(names) > 1:
        yield view.paint(f"  {total:{room}}  {'':8}  {_figures(_total(section.rows), ' ' * _SKILL_BAR)}", "bold")
    if footnotes:
        yield ""
        yield from (view.paint(f"  {mark} {inert(remark)}", "dim") for remark, mark in footnotes.items())
    if section.usages:
        yield ""
        yield from _budgets(section, view)


def _label(row: Row, section: Section) -> str:
    """Return a skill's name with its group folder, since names can repeat between groups."""
    group = below(parent_of(parent_of(row.path)), section.root) if parent_of(row.path) != section.root else ""
    label = inert(masked(f"{group}/{row.name}" if group else row.name))
    return label if len(label) <= _LONGEST_NAME else label[: _LONGEST_NAME - 3] + "..."


def _figures(tokens: Tokens, bar: str) -> str:
    always, activation, references = (f"{figure:,}" if figure else "-" for figure in tokens)
    return f"{always:>7}  {activation:>9} {bar} {references:>10}"


def _remarks(row: Row, view: CatalogView) -> list[str]:
    titles: dict[tuple[SkillState, str], list[str]] = {}
    for target, status in row.statuses.items():
        if status.reason:
            titles.setdefault((status.state, view.reason(status)), []).append(runtime(target).title)
    return [
        ("" if state is row.state else f"{state}: ") + agree(names, reason) for (state, reason), names in titles.items()
    ]


def _budgets(section: Section, view: CatalogView) -> Iterator[str]:
    room = max(len(runtime(usage.target).title) for usage in section.usages)
    for target, budget, used, overflowing, shortened in section.usages:
        losses = [f"{overflowing:,} {budget.overflow}"] if overflowing else []
        losses += [f"{count(shortened, 'description')} cut"] if shortened else []
        figures = f"{used / budget.limit:4.0%}  {used:,} of {budget.limit:,} {budget.unit}"
        bar = _bar(used / budget.limit, _BUDGET_BAR, view, overflow="error")
        yield f"  {runtime(target).title:{room}}  {bar} {figures}  {view.paint(', '.join(losses), 'warning')}"


def _bar(share: float, length: int, view: CatalogView, *, overflow: str) -> str:
    filled = min(max(round(share * length), share > 0), length if share >= 1 else length - 1)
    style = overflow if share > 1 else "warning" if share > _NEARLY_FULL else "good"
    return view.paint(view.glyphs[0] * filled, style) + view.paint(view.glyphs[1] * (length - filled), "dim")
