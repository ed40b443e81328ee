"""What one runtime would make of every skill that it meets, if it were started in the working folder now."""

from collections.abc import Iterator

from skilllint.fs.paths import is_within, join, name_of, parent_of, suffix_of, upward
from skilllint.lazy import cached
from skilllint.model.catalog.environment import OuterRoot, UserEnvironment
from skilllint.model.catalog.installed_plugins import InstalledPlugins
from skilllint.model.catalog.listing import MAKE_ROOM, within_budget
from skilllint.model.catalog.machine import gated_status
from skilllint.model.catalog.precedence import LoadedSkill, load_skill, source_of
from skilllint.model.catalog.routes import misses_in_place
from skilllint.model.catalog.states import MEND, DisabledSkills, SkillState, SkillStatus, statuses
from skilllint.model.layout import is_skill_file
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes.base import Route, Runtime
from skilllint.runtimes.search import Miss, Obstacle
from skilllint.syntax.names import slug

IN_OWN_FOLDER = Route("SKILL.md", ("skill",))
_PLUGINS = "~/"  # Stands for the root of a plugin's skill, which is none of `Runtime.roots`.
_REMEDIES = {
    Obstacle.FILE_NAME: "rename the file to `SKILL.md`",
    Obstacle.IN_ROOT: "move the skill's files into the folder {by}",
    Obstacle.LINKED_FOLDER: "replace the link with a copy of the folder",
    Obstacle.LINKED_FILE: "link the skill's folder, and not its `SKILL.md`",
}


class Sighting(NamedTuple):
    """A skill, or what was meant to be one, and what a runtime makes of it."""

    path: str | None
    """Its folder as the runtime reaches it, or else the file or link that stands for it."""
    names: tuple[str, ...]
    status: SkillStatus
    plugin: str | None = None


def names_of(skill: Skill, path: str) -> tuple[str, ...]:
    """Return what a user may call the skill whose file is reached by this path."""
    own = name_of(parent_of(path)) if is_skill_file(name_of(path)) else name_of(path).rpartition(".")[0]
    return tuple(dict.fromkeys(filter(None, (own, skill.summary.name, skill.summary.id))))


def place_in(root: str, name: str) -> str:
    """Return the folder to advise for a skill. Its name is its author's text, and must not lead out of the root."""
    return join(root, slug(name) or "NAME")


class AgentSession:
    def __init__(self, model: Runtime, environment: UserEnvironment, home: str, disabled: DisabledSkills) -> None:
        self.model = model
        self.environment = environment
        self.home = home
        self.disabled = disabled
        self.here = environment.project.folder

    @cached
    def roots(self) -> list[OuterRoot]:
        """Return the roots that the runtime reads, strongest first, whether they exist or not."""
        model, roots = self.model, dict[str, OuterRoot]()
        for name in model.roots:
            if name.startswith("~/"):
                paths = [self.environment.at_home(self.home, name[2:])]
            elif name in model.own_roots and (moved := self.environment.moved_root(model.id)):
                paths = [moved]
            else:
                paths = [join(folder, name) for folder in self._project_folders(name)]
            for path in paths:
                if path not in roots or name.startswith("~/"):
                    roots[path] = OuterRoot(name, path, (model.id,))
        return list(roots.values())

    def _project_folders(self, root: str) -> list[str]:
        model, top = self.model, self.environment.top
        if model.project_folder == "workspace" and model.workspace_folder:
            return [join(self.home, model.workspace_folder)]
        if model.workspace_variable:
            return (
                [self.here] if self.environment.is_workspace(self.environment.project, model.workspace_variable) else []
            )
        if model.project_folder == "top":
            return [top or self.here]
        if root not in model.inherited_roots or not (top or model.inherits_outside_git):
            return [self.here]
        return [folder for folder in upward(self.here, top) if top or not self._is_past_home(folder)]

    def _is_past_home(self, folder: str) -> bool:
        return is_within(self.here, self.home) and is_within(self.home, folder)

    @cached
    def sightings(self) -> list[Sighting]:
        together: list[LoadedSkill] = []
        found: list[Sighting] = []
        plugins: dict[str, str] = {}
        for root in self.roots:
            height = sum(not is_within(root.path, folder) for folder in upward(self.here)) * (not root.is_at_home)
            for skill, path, route in self.environment.skills_in(root):
                if missed := misses_in_place(self.model, skill, root.name, path, route):
                    found.append(_missed(skill, path, root, missed[0]))
                else:
                    together.append(self.load(skill, root.name, path, route)._replace(height=height))
            together += self._loose_skills(root)
        store = self.model.plugin_store
        installed = InstalledPlugins(self.model, store, self.environment, self.home).skills() if store else ()
        for plugin, skill, path, obstacle in installed:
            if obstacle:
                found.append(Sighting(parent_of(path), names_of(skill, path), obstacle, plugin))
            else:
                loaded, plugins[path] = self.load(skill, _PLUGINS, path, IN_OWN_FOLDER), plugin
                together.append(
                    loaded._replace(reading=loaded.reading._replace(identity=f"{plugin}:{loaded.identity}"))
                )
        for loaded, status in self.judged(together):
            path = loaded.path
            place = parent_of(path) if is_skill_file(name_of(path)) else path
            found.append(
                Sighting(
                    place, names_of(loaded.skill, path), status, plugins[path] if loaded.root == _PLUGINS else None
                )
            )
        return found

    def load(self, skill: Skill, root: str, path: str, route: Route) -> LoadedSkill:
        return load_skill(skill, self.model.id, root, path, route, source_of(skill))

    def _loose_skills(self, root: OuterRoot) -> Iterator[LoadedSkill]:
        library = self.environment.library_at(self.home)
        real = library.repository.disk.real_path(root.path)
        for name in library.repository.disk.entries(real) if root.name in self.model.loose_file_roots else ():
            if suffix_of(name) == ".md" and not is_skill_file(name):
                skill = library.workspace.skill(join(real, name), library.repository)
                loaded = self.load(skill, root.name, join(root.path, f"{name[:-3]}/SKILL.md"), IN_OWN_FOLDER)
                yield loaded._replace(path=join(root.path, name))

    def judged(self, together: list[LoadedSkill]) -> list[tuple[LoadedSkill, SkillStatus]]:
        pairs = [
            (loaded, self._on_this_machine(loaded, status)) for loaded, status in statuses(together, self.disabled)
        ]
        if not (pairs and (budget := self.model.budget)):
            return pairs
        pairs, usage = within_budget(pairs, budget, self.environment.project)
        # Which skills lose out is an estimate, so the others are told of the risk.
        reason = f"has no room for {usage.overflowing:,} of the skills here, so this one may be {budget.overflow}"
        plain, at_risk = SkillStatus(SkillState.ACTIVE), SkillStatus(SkillState.ACTIVE, reason, help=MAKE_ROOM)
        return [(loaded, at_risk if usage.overflowing and status == plain else status) for loaded, status in pairs]

    def _on_this_machine(self, loaded: LoadedSkill, status: SkillStatus) -> SkillStatus:
        reading = loaded.reading
        if status.state is not SkillState.ACTIVE:
            return status
        if reading.gates:
            return gated_status(reading.gates, self.environment.environment)
        if reading.faults and not status.reason:
            reason = f"{reading.faults[0].reason}, so the model may not get the description that you wrote"
            if self.model.on_fault != Runtime.on_fault:
                reason = f"{reading.faults[0].reason}, and then {self.model.on_fault}"
            return SkillStatus(SkillState.ACTIVE, reason, help=MEND)
        return status


def _missed(skill: Skill, path: str, root: OuterRoot, miss: Miss) -> Sighting:
    names = names_of(skill, path)
    own = skill.summary.name if parent_of(path) == root.path else names[0]
    help = miss.advice or _REMEDIES.get(miss.obstacle, "move the folder to {by}")
    status = SkillStatus(SkillState.NOT_FOUND, miss.reason, place_in(root.path, own), help=help)
    return Sighting(parent_of(path), names, status)
