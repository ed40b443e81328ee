"""The catalog that `skilllint list` shows: each skill's state and cost, root by root."""

from collections.abc import Container, Iterator

from skilllint.fs.paths import below, is_within, parent_of
from skilllint.fs.repository import PathKind
from skilllint.model.catalog.budgets import BUDGETS, Budget, Item, fit
from skilllint.model.catalog.environment import AGENT, AGENT_ROOT, OuterRoot, UserEnvironment
from skilllint.model.catalog.precedence import (
    LoadedSkill,
    LoadScope,
    group_by_scope,
    load_skill,
    placements_in,
    root_priority,
    source_of,
)
from skilllint.model.catalog.reachability import missed_by
from skilllint.model.catalog.states import DisabledSkills, SkillState, SkillStatus, own_status, statuses
from skilllint.model.catalog.tokens import Tokens, estimate_tokens, tokens_of
from skilllint.model.discovery import Selection
from skilllint.model.layout import SHARED_ROOT
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.search import misses
from skilllint.secrets import mask
from skilllint.syntax.text import collapse

_NO_WORKSPACE = "DotAgents reads this root only when DOTAGENTS_WORKSPACE_DIR names the project"


class Row(NamedTuple):
    name: str
    path: str
    statuses: dict[str, SkillStatus]
    """By target."""
    tokens: Tokens

    @property
    def state(self) -> SkillState:
        """The best that any target gives it."""
        return min(self.statuses.values(), key=lambda status: status.rank).state


class Usage(NamedTuple):
    """Of one runtime's budget, by all the roots that it reads together."""

    target: str
    budget: Budget
    used: int
    overflowing: int
    shortened: int


class Section(NamedTuple):
    root: str
    is_published: bool
    rows: list[Row]
    usages: list[Usage]
    notes: list[str]

    @property
    def targets(self) -> list[str]:
        return [target for target in IDS if any(target in row.statuses for row in self.rows)]


class _Outsider(NamedTuple):
    """A skill in an outer root."""

    root: OuterRoot
    path: str
    targets: list[str]


class _Catalog:
    def __init__(self, selection: Selection, environment: UserEnvironment) -> None:
        self.selection = selection
        self.environment = environment
        self.statuses: dict[tuple[Skill, str], SkillStatus] = {}
        self.usages: dict[tuple[Skill, str], Usage] = {}
        self.outsiders: dict[Skill, _Outsider] = {}
        self.outer_copies = [copy for root in environment.roots() for copy in self._read_outer_root(root)]

    def _read_outer_root(self, root: OuterRoot) -> Iterator[LoadedSkill]:
        is_named = self.environment.project.settings.targets is not None
        for skill, path, route in self.environment.skills_in(root):
            is_dotagents = route.file_name == "skill.md" and skill.summary.has_dotagents_keys and not is_named
            targets = ("dotagents",) if is_dotagents and root.name.endswith(SHARED_ROOT) else root.targets
            self.outsiders.setdefault(skill, _Outsider(root, path, [])).targets.extend(targets)
            source = source_of(skill)
            for target in root.targets if root.name == AGENT_ROOT else IDS:
                if root.name not in runtime(target).roots:
                    continue
                if missed := misses(runtime(target).search, route):
                    self._record(skill, target, SkillStatus(SkillState.DROPPED, missed[0].reason))
                else:
                    yield load_skill(skill, target, root.name, path, route, source)

    def _record(self, skill: Skill, target: str, status: SkillStatus) -> None:
        """A skill that a runtime meets twice has the better of its two states."""
        if status.rank <= self.statuses.get((skill, target), status).rank:
            self.statuses[skill, target] = status

    def add_library(self, library: Library, nested: list[Skill]) -> None:
        is_project, switches = library is self.environment.project, self.environment.switches(library)
        skills = list(dict.fromkeys([*filter(library.workspace.counts, library.members), *nested]))
        outer_targets = {target for outsider in self.outsiders.values() for target in outsider.targets}
        scopes = group_by_scope(skills, library, also=outer_targets if is_project else ())
        if LoadScope(AGENT, "") in scopes and (reason := self._why_agent_root_fails(library)):
            for copy in scopes.pop(LoadScope(AGENT, "")):
                self._record(copy.skill, AGENT, SkillStatus(SkillState.DROPPED, reason))
        for copy in self.outer_copies:
            scope = LoadScope(copy.target, "")
            if is_project or (scope in scopes and copy.root != AGENT_ROOT):
                scopes.setdefault(scope, []).append(copy)
        for copies in scopes.values():
            self._add_scope(list(statuses(copies, switches)), library)
        for copies in _as_if_installed(skills, library, self.statuses):
            self._add_scope([(copy, own_status(copy, DisabledSkills())) for copy in copies], library)

    def _why_agent_root_fails(self, library: Library) -> str | None:
        if library is self.environment.project and self.environment.moved_agent_root():
            return "is set to look in another folder"
        root = library.root(AGENT_ROOT)
        has_dangling = any(link.reach is PathKind.MISSING and parent_of(link.path) == root.path for link in root.links)
        return "stops at a link that leads nowhere, and then loads no skill at all" if has_dangling else None

    def _add_scope(self, judged: list[tuple[LoadedSkill, SkillStatus]], library: Library) -> None:
        target, usage = judged[0][0].target, None
        if target in BUDGETS:
            judged, usage = _within_budget(judged, library)
        for copy, status in judged:
            if copy.skill not in self.outsiders or library is self.environment.project:
                self._record(copy.skill, target, status)
                if usage:
                    self.usages.setdefault((copy.skill, target), usage)

    def sections(self) -> list[Section]:
        sections: dict[str, Section] = {}
        moved = {skill.path for skill, outsider in self.outsiders.items() if outsider.root.name == AGENT_ROOT}
        for skill in self.selection.skills.values():
            if skill.path not in moved:
                root = skill.placements[0].root
                section = sections.setdefault(root.path, Section(root.path, skill.is_published, [], [], []))
                self._add_row(section, skill, skill.path, skill.targets)
                needs_workspace = "dotagents" in skill.targets and root.name == SHARED_ROOT
                if needs_workspace and not self.environment.is_dotagents_workspace(root.library):
                    section.notes[:] = [_NO_WORKSPACE]
        for skill, (outer, path, targets) in self.outsiders.items():
            if path not in self.selection.skills or skill.path in moved:
                section = sections.setdefault(outer.path, Section(outer.path, False, [], [], []))
                self._add_row(section, skill, path, tuple(filter(targets.__contains__, IDS)))
        return list(sections.values())

    def _add_row(self, section: Section, skill: Skill, path: str, targets: tuple[str, ...]) -> None:
        found = {target: self.statuses.get((skill, target)) or _unseen(skill, target) for target in targets}
        name = (targets == ("dotagents",) and skill.summary.id) or skill.summary.name or skill.folder_name
        name = mask(name, skill.settings.secret_patterns) if skill.settings.secret_patterns else name
        row = Row(name, path, found, tokens_of(skill))
        if row.state is not SkillState.ACTIVE:
            row = row._replace(tokens=row.tokens._replace(always=0))
        elif all(status.is_name_only for status in found.values() if status.state is SkillState.ACTIVE):
            row = row._replace(tokens=row.tokens._replace(always=estimate_tokens(len(name.encode(errors="replace")))))
        elif targets == ("agentsroom",):  # It puts the whole body of an attached skill in the prompt.
            row = row._replace(tokens=row.tokens._replace(always=row.tokens.activation))
        section.rows.append(row)
        shown = {usage.target for usage in section.usages}
        section.usages.extend(filter(None, (self.usages.get((skill, t)) for t in targets if t not in shown)))
        skill.release()


def _unseen(skill: Skill, target: str) -> SkillStatus:
    reasons = (missed.miss.reason for missed in skill.memo(missed_by) if missed.target == target)
    return SkillStatus(SkillState.DROPPED, next(reasons, "does not find it"))


def _as_if_installed(
    skills: list[Skill], library: Library, known: Container[tuple[Skill, str]]
) -> list[list[LoadedSkill]]:
    """The published skills of each root, as each target would read them after an installer has copied them."""
    scopes: dict[LoadScope, list[LoadedSkill]] = {}
    for skill in skills:
        placement = next(iter(placements_in(skill, library)), None)
        if placement is None or not placement.is_published:
            continue
        missed, source = {miss.target for miss in missed_by(skill)}, source_of(skill)
        for target in placement.targets:
            if target not in missed and (skill, target) not in known:
                copy = load_skill(skill, target, placement.root.name, placement.path, placement.route, source)
                scopes.setdefault(LoadScope(target, placement.root.path), []).append(copy)
    return list(scopes.values())


def _within_budget(
    judged: list[tuple[LoadedSkill, SkillStatus]], library: Library
) -> tuple[list[tuple[LoadedSkill, SkillStatus]], Usage]:
    """The same, with a reason added to each skill that the runtime cannot list in full."""
    target = judged[0][0].target
    active = sorted((copy for copy, status in judged if status.state is SkillState.ACTIVE), key=root_priority)
    listed = list({copy.skill.path: copy for copy in active}.values())
    bare = {copy.skill.path for copy, status in judged if status.is_name_only}
    items = [Item(copy.identity, "", "") if copy.skill.path in bare else _item(copy, library) for copy in listed]
    budget, (used, overflowing, shortened) = BUDGETS[target], fit(target, items)
    longest = budget.longest_description
    losses = {listed[place].skill.path: f"cuts the description to {longest} characters" for place in shortened}
    losses |= {listed[place].skill.path: f"has no room for it, so it is {budget.overflow}" for place in overflowing}
    noted = [
        (copy, SkillStatus(SkillState.ACTIVE, losses[copy.skill.path]))
        if status.state is SkillState.ACTIVE and copy.skill.path in losses and not status.is_name_only
        else (copy, status)
        for copy, status in judged
    ]
    return noted, Usage(target, budget, used, len(overflowing), len(shortened))


def _item(copy: LoadedSkill, library: Library) -> Item:
    path = below(copy.path, library.folder) if is_within(copy.path, library.folder) else copy.path
    return Item(copy.identity, collapse(copy.reading.description or ""), path, copy.skill.summary.when_to_use)


def catalog_of(selection: Selection, environment: UserEnvironment) -> list[Section]:
    catalog, selected = _Catalog(selection, environment), dict[Library, list[Skill]]()
    for skill in selection.skills.values():
        for placement in skill.placements:
            selected.setdefault(placement.root.library, []).append(skill)
    for library in dict.fromkeys([environment.project, *selected]):
        catalog.add_library(library, selected.get(library, []))
    return catalog.sections()
