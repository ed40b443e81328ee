"""Renders the result of `skilllint list` as a table with bars or as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from skilllint.cli.formats.json import dump_json
from skilllint.cli.formats.summary import target_list
from skilllint.fs.paths import archive_of, below, is_within, join, parent_of, relative, shown_path
from skilllint.messages import agree, count
from skilllint.model.catalog.environment import UserEnvironment
from skilllint.model.catalog.listing import Row, Section, Usage
from skilllint.model.catalog.states import SkillState, SkillStatus
from skilllint.model.catalog.tokens import ADVISED_ON_ACTIVATION, Tokens
from skilllint.records import NamedTuple
from skilllint.runtimes import runtime
from skilllint.secrets.masking import masked
from skilllint.terminal import DEFAULT_COLUMNS, clipped, inert, paint, width, wrap

STATE_STYLES = {SkillState.ACTIVE: "good", SkillState.SHADOWED: "warning", SkillState.DROPPED: "error"}
_LONGEST_NAME = 48
_SKILL_BAR, _BUDGET_BAR, _SHORTEST_BAR = 10, 24, 4
_TITLES = ("always", "on use", "references")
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
    columns: int = DEFAULT_COLUMNS

    def path(self, path: str) -> str:
        if archive_of(path) != path:
            return masked(shown_path(path, self.folder))
        is_home_root = self.home and is_within(path, self.home) and below(path, self.home).startswith(".")
        if self.home and is_home_root and (is_within(self.home, self.folder) or not is_within(path, self.folder)):
            return masked(join("~", below(path, self.home)))
        return masked(relative(path, self.folder))

    def paint(self, text: str, style: str) -> str:
        return paint(text, style, self.colour)

    def aside(self, text: str, first: str = "", rest: str | None = None) -> list[str]:
        return [self.paint(line, "dim") for line in wrap(text, self.columns, first, rest)]

    def reason(self, status: SkillStatus) -> str:
        reason = status.reason.replace("{by}", self.path(status.by)) if status.by else status.reason
        return masked(reason.replace("{settings}", self.path(status.settings)) if status.settings else reason)


def settings_notes(environment: UserEnvironment, view: CatalogView) -> Iterator[str]:
    for path in sorted(environment.unread_settings):
        yield f"could not read {view.path(path)}, so a skill that it switches off may be shown as active"
    for path, fault in sorted(environment.ignored_settings.items()):
        yield f"{view.path(path)} {fault}, so its agent ignores the whole file"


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
    return "\n\n".join([*blocks, "\n".join(view.aside(_LEGEND))]) + "\n"


def _section(section: Section, view: CatalogView) -> Iterator[str]:
    targets = target_list(section.targets)
    purpose = f"published, for {targets}" if section.is_published else f"for {targets}"
    root = inert(view.path(section.root))
    first, *others = wrap(purpose, view.columns, f"{root}  ", "  ")
    yield view.paint(root, "bold") + view.paint(first[len(root) :], "dim")
    yield from (view.paint(line, "dim") for line in others)
    yield from (line for note in section.notes for line in view.aside(note, "  "))
    yield ""
    remarks = [_remarks(row, view) for row in section.rows]
    frequent = (remark for remark, times in Counter(chain(*remarks)).items() if times >= _FOOTNOTED_FROM)
    footnotes = {remark: f"[{number}]" for number, remark in enumerate(frequent, 1)}
    yield from _table(section, remarks, footnotes, view)
    if footnotes:
        yield ""
        yield from (line for remark, mark in footnotes.items() for line in view.aside(remark, f"  {mark} "))
    if section.usages:
        yield ""
        yield from _budgets(section, view)


def _table(section: Section, remarks: list[list[str]], footnotes: dict[str, str], view: CatalogView) -> Iterator[str]:
    """Yield the skills' rows. Where they are too wide the bars shrink, and then a long name gets a line of its own."""
    names, total = [_label(row, section) for row in section.rows], count(len(section.rows), "skill")
    marks = ["".join(footnotes.get(remark, "") for remark in own) for own in remarks]
    sums = _total(section.rows)
    sizes = [max(len(title), len(f"{figure:,}")) for title, figure in zip(_TITLES, sums, strict=True)]
    states = max(len(row.state) for row in section.rows)

    def cells(state: str, figures: Sequence[str], bar: str) -> str:
        always, activation, references = (figure.rjust(size) for figure, size in zip(figures, sizes, strict=True))
        return f"  {state}  {always}  {activation} {bar} {references}"

    spare = view.columns - 2 - len(cells(" " * states, _TITLES, "")) - max(len(mark) + bool(mark) for mark in marks)
    widest = max(map(width, [*names, total]))
    length = min(max(spare - widest, _SHORTEST_BAR), _SKILL_BAR)
    room = max(min(widest, spare - length), len(total))
    yield view.paint(f"  {'skill':{room}}{cells('state'.ljust(states), _TITLES, ' ' * length)}", "dim")
    for name, row, own, mark in zip(names, section.rows, remarks, marks, strict=True):
        state = view.paint(f"{row.state:{states}}", STATE_STYLES.get(row.state, "dim"))
        bar = _bar(row.tokens.activation / ADVISED_ON_ACTIVATION, length, view, overflow="warning")
        lead = f"  {name}{' ' * (room - width(name))}"
        if width(name) > room:
            yield lead
            lead = " " * (room + 2)
        yield f"{lead}{cells(state, _figures(row.tokens), bar)} {view.paint(mark, 'dim')}"
        yield from (line for remark in own if remark not in footnotes for line in view.aside(remark, "    ", " " * 6))
    if len(names) > 1:
        yield view.paint(f"  {total:{room}}{cells(' ' * states, _figures(sums), ' ' * length)}", "bold")


def _label(row: Row, section: Section) -> str:
    """Return a skill's name with its group folder, since names can repeat between groups."""
    group = below(parent_of(parent_of(row.path)), section.root) if parent_of(row.path) != section.root else ""
    return clipped(inert(masked(f"{group}/{row.name}" if group else row.name)), _LONGEST_NAME)


def _figures(tokens: Tokens) -> list[str]:
    return [f"{figure:,}" if figure else "-" for figure in tokens]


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
        line, lost = f"  {runtime(target).title:{room}}  {bar} {figures}", ", ".join(losses)
        if room + _BUDGET_BAR + len(f"     {figures}  {lost}") <= view.columns or not lost:
            yield f"{line}  {view.paint(lost, 'warning')}"
        else:
            yield line
            yield from (view.paint(part, "warning") for part in wrap(lost, view.columns, " " * (room + 4)))


def _bar(share: float, length: int, view: CatalogView, *, overflow: str) -> str:
    filled = min(max(round(share * length), share > 0), length if share >= 1 else length - 1)
    style = overflow if share > 1 else "warning" if share > _NEARLY_FULL else "good"
    return view.paint(view.glyphs[0] * filled, style) + view.paint(view.glyphs[1] * (length - filled), "dim")
