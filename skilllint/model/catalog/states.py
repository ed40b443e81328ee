"""Whether a runtime offers a skill to its model, and if not, why."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import StrEnum

from skilllint.config.errors import SettingsError, load_toml
from skilllint.fs.paths import absolute, parent_of
from skilllint.fs.repository import PathKind
from skilllint.messages import listing, quote
from skilllint.model.catalog.precedence import LoadedSkill, keeps_both, name_conflicts, outcome
from skilllint.model.file import File
from skilllint.model.manifests import document_of
from skilllint.model.openai_yaml import openai_yaml_of
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Override, OverrideSettings
from skilllint.runtimes.gates import Need, conditions
from skilllint.syntax.text import BOM
from skilllint.syntax.yaml.parse import parse_yaml


class StoredOverride(NamedTuple):
    """An override, with its path made real, and the file that holds it."""

    override: Override
    settings: OverrideSettings
    file: str

    def applies_to(self, name: str, path: str) -> bool:
        own = self.override.name
        is_named = own is not None and (own.lower() == name.lower() if self.settings.ignores_case else own == name)
        return is_named or path == self.override.path


def overrides_in(file: File, settings: OverrideSettings, home: str | None) -> Iterator[StoredOverride]:
    for override in settings.read(_value_of(settings.key, file)):
        path = override.path
        if path is None:
            yield StoredOverride(override, settings, file.path)
        elif "\0" not in path:
            path = os.path.join(parent_of(file.path), home + path[1:] if home and path.startswith("~/") else path)
            real = file.repository.disk.real_path(absolute(path))
            yield StoredOverride(override._replace(path=real), settings, file.path)


def _value_of(key: str, file: File) -> object:
    if file.name.endswith(".toml"):
        return load_toml(file.path, file.text.removeprefix(BOM)).get(key)
    if key not in file.text:
        return None
    root = document_of(file).root
    if root is None:
        raise SettingsError(file.path, "this is not valid JSON")
    return root.data.get(key) if isinstance(root.data, dict) else None


class SkillState(StrEnum):
    """What becomes of a skill in a runtime, from best to worst."""

    ACTIVE = "active"
    HIDDEN = "hidden"
    DISABLED = "disabled"
    SHADOWED = "shadowed"
    DROPPED = "dropped"


class SkillStatus(NamedTuple):
    state: SkillState
    reason: str = ""
    """A clause that follows the runtime's title. In it, `{by}` stands for `by`."""
    by: str | None = None
    """The folder of the skill that takes its place."""
    settings: str | None = None
    """The file that `{settings}` stands for in the reason."""
    is_name_only: bool = False

    @property
    def rank(self) -> int:
        return list(SkillState).index(self.state)


class DisabledSkills(NamedTuple):
    """What the runtimes' settings turn off."""

    names: Mapping[str, tuple[Collection[str], str]] = {}
    """By target, the disabled names and the setting that lists them."""
    agents: Mapping[str, Collection[str] | None] = {}
    """The ids that each agent profile enables, or None for a profile that has them all."""
    overrides: Mapping[str, Sequence[StoredOverride]] = {}
    """By target, from weakest to strongest."""

    def override_of(self, loaded: LoadedSkill) -> StoredOverride | None:
        """Return the override that decides about a skill, unless it leaves the skill on."""
        for stored in reversed(self.overrides.get(loaded.target, ())):
            if stored.applies_to(loaded.identity, loaded.skill.path):
                is_exempt = stored.settings.exempts_plugins and loaded.root not in runtime(loaded.target).roots
                return None if is_exempt or stored.override.mode == "on" else stored
        return None


_OVERRIDDEN = {
    "off": (SkillState.DISABLED, "leaves it out"),
    "user-invocable-only": (SkillState.HIDDEN, "keeps it from the model"),
    "name-only": (SkillState.ACTIVE, "lists it by name only"),
}


def statuses(together: list[LoadedSkill], disabled: DisabledSkills) -> Iterator[tuple[LoadedSkill, SkillStatus]]:
    """Yield the status of each of the skills that one runtime reads together."""
    rivals = (loaded for loaded in together if not (keeps_both(loaded.target) and disabled.override_of(loaded)))
    lost = {conflict.loser.skill: conflict for conflict in name_conflicts(rivals)}
    whole_roots = {loaded.root: loaded for loaded in together if loaded.is_whole_root}
    fatal = next(
        (loaded for loaded in together if runtime(loaded.target).refusal_stops_all and not loaded.reading.loaded), None
    )
    surplus = _surplus(together)
    for loaded in together:
        status, conflict = own_status(loaded, disabled), lost.get(loaded.skill)
        if whole_roots.get(loaded.root, loaded) is not loaded:
            root = parent_of(whole_roots[loaded.root].path)
            status = SkillStatus(
                SkillState.SHADOWED, "takes all of {by} for one skill, since it has a `SKILL.md`", root
            )
        elif loaded.path in surplus:
            most = runtime(loaded.target).most_skills_in_root
            status = SkillStatus(SkillState.DROPPED, f"takes only the first {most} skills of a root")
        elif fatal and loaded.reading.loaded:
            status = SkillStatus(
                SkillState.DROPPED, "refuses {by}, and then loads no skill at all", parent_of(fatal.path)
            )
        elif conflict:
            rival = parent_of(conflict.winner.path)
            if conflict.is_settled:
                status = SkillStatus(SkillState.SHADOWED, "loads {by} in its place", rival)
            elif not keeps_both(loaded.target):
                status = SkillStatus(SkillState.SHADOWED, f"also finds {{by}}, and then {outcome(conflict)}", rival)
            elif status.state is SkillState.ACTIVE:
                status = SkillStatus(SkillState.ACTIVE, "lists {by} under the same name", rival)
        yield loaded, status


def _surplus(together: list[LoadedSkill]) -> set[str]:
    """Return the paths of the skills that come after the most that the runtime takes from one root."""
    most = runtime(together[0].target).most_skills_in_root if together else None
    roots: dict[str, list[str]] = {}
    for loaded in together if most else ():
        roots.setdefault(loaded.root, []).append(loaded.path)
    return {path for paths in roots.values() for path in sorted(paths, key=lambda path: path.split("/"))[most:]}


def own_status(loaded: LoadedSkill, disabled: DisabledSkills) -> SkillStatus:
    """Return a skill's status, leaving aside the skills that are read along with it."""
    status, stored = _without_overrides(loaded, disabled), disabled.override_of(loaded)
    if stored is None:
        return status
    state, effect = _OVERRIDDEN[stored.override.mode]
    reason = f"{effect}, for `{stored.settings.setting}` in {{settings}}"
    overridden = SkillStatus(state, reason, settings=stored.file, is_name_only=state is SkillState.ACTIVE)
    return overridden if overridden.rank >= status.rank else status


def _without_overrides(loaded: LoadedSkill, disabled: DisabledSkills) -> SkillStatus:
    reading, model = loaded.reading, runtime(loaded.target)
    if reading.faults and (problem := loaded.skill.repository.read(loaded.skill.path).problem):
        return SkillStatus(SkillState.DROPPED, f"cannot read the skill file: {problem}")
    if reading.is_hidden:
        reason = reading.notes[0] if not reading.loaded else "keeps it from the model, for `disable-model-invocation`"
        return SkillStatus(SkillState.HIDDEN, reason)
    if not reading.loaded:
        return SkillStatus(SkillState.DROPPED, reading.faults[0].reason)
    names, setting = disabled.names.get(loaded.target, ((), ""))
    if loaded.identity in names:
        return SkillStatus(SkillState.DISABLED, f"leaves it out, for {setting}")
    if model.has_profiles:
        return _among_agents(loaded.identity, disabled.agents)
    if model.policy_switch and _is_switched_off(loaded.skill, *model.policy_switch, model.policy_keys):
        return SkillStatus(SkillState.HIDDEN, f"keeps it from the model, for the policy in `{model.policy_switch[0]}`")
    if note := next(filter(model.hiding_notes.__contains__, reading.notes), None):
        return SkillStatus(SkillState.HIDDEN, note)
    if reading.description is None:
        return SkillStatus(SkillState.HIDDEN, "keeps a skill with no description from the model")
    if reading.gates:
        is_closed = any(gate.is_impossible or gate.need is Need.FILE_IN_USE for gate in reading.gates)
        return SkillStatus(SkillState.HIDDEN if is_closed else SkillState.ACTIVE, conditions(reading.gates))
    return SkillStatus(SkillState.ACTIVE)


def _among_agents(identity: str, agents: Mapping[str, Collection[str] | None]) -> SkillStatus:
    without = [quote(agent) for agent, ids in agents.items() if ids is not None and identity not in ids]
    if not without:
        return SkillStatus(SkillState.ACTIVE)
    state = SkillState.DISABLED if len(without) == len(agents) else SkillState.ACTIVE
    return SkillStatus(state, f"leaves it out for {listing(without)}, whose `enabledSkillIds` lack it")


def _is_switched_off(skill: Skill, file: str, section: str, key: str, allowed_keys: tuple[str, ...]) -> bool:
    if not allowed_keys:  # A lenient reader ignores a faulty file, and with it the ban.
        read = openai_yaml_of(skill)
        return read is not None and read.bans_implicit_use
    kind, path, _ = skill.repository.locate(skill.folder, file)
    root, problem, _ = parse_yaml(skill.file_at(path).text.removeprefix(BOM) if kind is PathKind.FILE else "")
    policy = root.get(section) if root else None
    switch = policy.get(key) if policy else None
    has_other_key = policy is not None and any(name.text not in allowed_keys for name, _ in policy.pairs())
    is_not_on = switch is not None and bool(switch.style or switch.text.lower() not in ("true", "yes", "on", ""))
    return bool(problem) or has_other_key or is_not_on
