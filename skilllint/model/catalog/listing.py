"""The catalog that `skilllint list` shows: each skill's state and cost, root by root."""

from collections.abc import Container, Iterator

from skilllint.fs.paths import below, is_within, parent_of
from skilllint.fs.repository import PathKind
from skilllint.model.catalog.environment import OuterRoot, UserEnvironment
from skilllint.model.catalog.precedence import (
    LoadedSkill,
    LoadScope,
    group_by_scope,
    load_skill,
    missed_by,
    placements_in,
    root_priority,
    source_of,
)
from skilllint.model.catalog.routes import misses_in_place
from skilllint.model.catalog.states import DisabledSkills, SkillState, SkillStatus, own_status, statuses
from skilllint.model.catalog.tokens import Tokens, estimate_tokens, fit, tokens_of
from skilllint.model.discovery import Selection
from skilllint.model.layout import SHARED_ROOT
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Budget, ListEntry
from skilllint.runtimes.index import OWN_FILE_NAMES
from skilllint.secrets import mask
from skilllint.syntax.text import collapse

MAKE_ROOM = "remove or disable skills that you do not use; `skilllint list --global` shows what each costs"


class Row(NamedTuple):
    name: str
    path: str
    statuses: dict[str, SkillStatus]
    """The status in each target."""
    tokens: Tokens

    @property
    def state(self) -> SkillState:
        """The best state that any target gives the skill."""
        return min(self.statuses.values(), key=lambda status: status.rank).state


class Usage(NamedTuple):
    """How much of a runtime's budget is used by all the roots that it reads together."""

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


class _OuterSkill(NamedTuple):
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
        self.outer: dict[Skill, _OuterSkill] = {}
        self.outer_skills = [loaded for root in environment.roots() for loaded in self._read_outer_root(root)]

    def _read_outer_root(self, root: OuterRoot) -> Iterator[LoadedSkill]:
        is_named = self.environment.project.settings.targets is not None
        for skill, path, route in self.environment.skills_in(root):
            has_owner = route.file_name in OWN_FILE_NAMES and skill.summary.has_id_form and not is_named
            targets = (
                (OWN_FILE_NAMES[route.file_name],) if has_owner and root.name.endswith(SHARED_ROOT) else root.targets
            )
            self.outer.setdefault(skill, _OuterSkill(root, path, [])).targets.extend(targets)
            source = source_of(skill)
            for target in IDS if root.is_at_home else root.targets:
                if root.name not in runtime(target).roots:
                    continue
                if missed := misses_in_place(runtime(target), skill, root.name, path, route):
                    self._record(skill, target, SkillStatus(SkillState.DROPPED, missed[0].reason))
                else:
                    yield load_skill(skill, target, root.name, path, route, source)

    def _record(self, skill: Skill, target: str, status: SkillStatus) -> None:
        """Record a status, keeping the better one if the runtime meets the skill twice."""
        if status.rank <= self.statuses.get((skill, target), status).rank:
            self.statuses[skill, target] = status

    def add_library(self, library: Library, nested: list[Skill]) -> None:
        is_project, disabled = library is self.environment.project, self.environment.disabled_skills(library)
        skills = list(dict.fromkeys([*filter(library.workspace.counts, library.members), *nested]))
        outer_targets = {target for found in self.outer.values() for target in found.targets}
        scopes = group_by_scope(skills, library, also=outer_targets if is_project else ())
        for scope in list(scopes):
            if not scope.place and (reason := self._why_root_fails(library, scope.target)):
                for loaded in scopes.pop(scope):
                    self._record(loaded.skill, scope.target, SkillStatus(SkillState.DROPPED, reason))
        for loaded in self.outer_skills:
            scope = LoadScope(loaded.target, "")
            if is_project or (scope in scopes and loaded.root.startswith("~/")):
                scopes.setdefault(scope, []).append(loaded)
        for together in scopes.values():
            self._add_scope(list(statuses(together, disabled)), library)
        for together in _as_if_installed(skills, library, self.statuses):
            self._add_scope([(loaded, own_status(loaded, DisabledSkills())) for loaded in together], library)

    def _why_root_fails(self, library: Library, target: str) -> str | None:
        if library is self.environment.project and self.environment.moved_root(target):
            return "is set to look in another folder"
        for root in map(library.root, runtime(target).own_roots if runtime(target).stops_at_dangling_link else ()):
            if any(link.kind is PathKind.MISSING and parent_of(link.path) == root.path for link in root.links):
                return "stops at a link that leads nowhere, and then loads no skill at all"
        return None

    def _add_scope(self, pairs: list[tuple[LoadedSkill, SkillStatus]], library: Library) -> None:
        target, usage = pairs[0][0].target, None
        if budget := runtime(target).budget:
            pairs, usage = within_budget(pairs, budget, library)
        longest = runtime(target).longest_description
        for loaded, status in pairs:
            if longest and status == SkillStatus(SkillState.ACTIVE) and len(loaded.skill.summary.description) > longest:
                status = SkillStatus(SkillState.ACTIVE, f"cuts the description to {longest} characters")
            if loaded.skill not in self.outer or library is self.environment.project:
                self._record(loaded.skill, target, status)
                if usage:
                    self.usages.setdefault((loaded.skill, target), usage)

    def sections(self) -> list[Section]:
        sections: dict[str, Section] = {}
        moved = {skill.path for skill, found in self.outer.items() if not found.root.is_at_home}
        for skill in self.selection.skills.values():
            if skill.path not in moved:
                root = skill.placements[0].root
                section = sections.setdefault(root.path, Section(root.path, skill.is_published, [], [], []))
                self._add_row(section, skill, skill.path, skill.targets)
                for model in map(runtime, skill.targets if root.name == SHARED_ROOT else ()):
                    variable = model.workspace_variable
                    if variable and not self.environment.is_workspace(root.library, variable):
                        section.notes[:] = [f"{model.title} reads this root only when {variable} names the project"]
        for skill, (outer, path, targets) in self.outer.items():
            if path not in self.selection.skills or skill.path in moved:
                section = sections.setdefault(outer.path, Section(outer.path, False, [], [], []))
                self._add_row(section, skill, path, tuple(filter(targets.__contains__, IDS)))
        return list(sections.values())

    def _add_row(self, section: Section, skill: Skill, path: str, targets: tuple[str, ...]) -> None:
        found = {target: self.statuses.get((skill, target)) or _unseen(skill, target) for target in targets}
        only = runtime(targets[0]) if len(targets) == 1 else None
        name = (only and only.named_by == "id" and skill.summary.id) or skill.summary.name or skill.folder_name
        name = mask(name, skill.settings.secret_patterns) if skill.settings.secret_patterns else name
        row = Row(name, path, found, tokens_of(skill))
        if row.state is not SkillState.ACTIVE:
            row = row._replace(tokens=row.tokens._replace(always=0))
        elif all(status.is_name_only for status in found.values() if status.state is SkillState.ACTIVE):
            row = row._replace(tokens=row.tokens._replace(always=estimate_tokens(len(name.encode(errors="replace")))))
        elif only and only.attaches_body:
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
    """Return the skills of each root as each target that does not read them in place would read a copy."""
    scopes: dict[LoadScope, list[LoadedSkill]] = {}
    for skill in skills:
        placement = next(iter(placements_in(skill, library)), None)
        if placement is None or (not placement.is_published and placement.targets == placement.installed):
            continue
        missed, source = {miss.target for miss in missed_by(skill)}, source_of(skill)
        for target in placement.targets:
            if (
                target not in missed
                and (skill, target) not in known
                and (placement.is_published or target not in placement.installed)
            ):
                loaded = load_skill(skill, target, placement.root.name, placement.path, placement.route, source)
                scopes.setdefault(LoadScope(target, placement.root.path), []).append(loaded)
    return list(scopes.values())


def within_budget(
    pairs: list[tuple[LoadedSkill, SkillStatus]], budget: Budget, library: Library
) -> tuple[list[tuple[LoadedSkill, SkillStatus]], Usage]:
    """Add a reason to the status of each skill that the runtime cannot list in full."""
    target = pairs[0][0].target
    active = sorted((loaded for loaded, status in pairs if status.state is SkillState.ACTIVE), key=root_priority)
    listed = list({loaded.skill.path: loaded for loaded in active}.values())
    bare = {loaded.skill.path for loaded, status in pairs if status.is_name_only}
    items = [
        ListEntry(loaded.identity, "", "") if loaded.skill.path in bare else _list_entry(loaded, library)
        for loaded in listed
    ]
    used, overflowing, shortened = fit(target, items)
    longest = budget.longest_description
    cut = SkillStatus(SkillState.ACTIVE, f"cuts the description to {longest} characters", help="shorten it")
    over = SkillStatus(SkillState.ACTIVE, f"has no room for it, so it is {budget.overflow}", help=MAKE_ROOM)
    losses = {listed[place].skill.path: cut for place in shortened}
    losses |= {listed[place].skill.path: over for place in overflowing}
    noted = [
        (loaded, losses[loaded.skill.path])
        if status.state is SkillState.ACTIVE and loaded.skill.path in losses and not status.is_name_only
        else (loaded, status)
        for loaded, status in pairs
    ]
    return noted, Usage(target, budget, used, len(overflowing), len(shortened))


def _list_entry(loaded: LoadedSkill, library: Library) -> ListEntry:
    path = below(loaded.path, library.folder) if is_within(loaded.path, library.folder) else loaded.path
    return ListEntry(
        loaded.identity, collapse(loaded.reading.description or ""), path, loaded.skill.summary.when_to_use
    )


def catalog_of(selection: Selection, environment: UserEnvironment) -> list[Section]:
    catalog, selected = _Catalog(selection, environment), dict[Library, list[Skill]]()
    for skill in selection.skills.values():
        for placement in skill.placements:
            selected.setdefault(placement.root.library, []).append(skill)
    for library in dict.fromkeys([environment.project, *selected]):
        catalog.add_library(library, selected.get(library, []))
    return catalog.sections()
