"""Whether a runtime offers a skill to its model, and if not, why."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import Any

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


class SettingsFile(NamedTuple):
    """One of the files in which a user turns a runtime's skills and plugins on and off."""

    file: File
    values: dict[str, Any]
    """Its content, which is empty if it has a fault."""
    fault: str | None = None
    """A clause on why the file cannot be used. It quotes none of the file, which may hold secrets."""


def read_settings(file: File, settings: OverrideSettings) -> SettingsFile:
    is_toml = file.name.endswith(".toml")
    values: object = None
    if file.is_text and is_toml:
        with suppress(SettingsError):
            values = load_toml(file.path, file.text.removeprefix(BOM))
    elif file.is_text:
        values = root.data if (root := document_of(file).root) else None if file.text.strip() else {}
    if not isinstance(values, dict):
        return SettingsFile(file, {}, f"is not valid {'TOML' if is_toml else 'JSON'}")
    if settings.invalid_key and (key := settings.invalid_key(values)):
        return SettingsFile(file, {}, f"has an invalid value in `{key}`")
    return SettingsFile(file, values)


def overrides_in(read: SettingsFile, settings: OverrideSettings, home: str | None) -> Iterator[StoredOverride]:
    file = read.file
    for override in settings.read(read.values.get(settings.key)):
        path = override.path
        if path is None:
            yield StoredOverride(override, settings, file.path)
        elif "\0" not in path:
            path = os.path.join(parent_of(file.path), home + path[1:] if home and path.startswith("~/") else path)
            real = file.repository.disk.real_path(absolute(path))
            yield StoredOverride(override._replace(path=real), settings, file.path)


class SkillState(StrEnum):
    """What becomes of a skill in a runtime, from best to worst."""

    ACTIVE = "active"
    HIDDEN = "hidden"
    DISABLED = "disabled"
    SHADOWED = "shadowed"
    DROPPED = "dropped"
    NOT_FOUND = "not found"


class SkillStatus(NamedTuple):
    state: SkillState
    reason: str = ""
    """A clause that follows the runtime's title. In it, `{by}` stands for `by`."""
    by: str | None = None
    """Another path that the texts name, such as the folder of the skill that takes its place."""
    settings: str | None = None
    """The file that `{settings}` stands for in the reason."""
    is_name_only: bool = False
    help: str = ""
    """The one thing to do. It may hold `{by}` and `{settings}`, and `{check}` for the command that checks the skill."""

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
    ceilings: Mapping[str, SkillStatus] = {}
    """By target, the best status that its settings leave to any skill."""

    def override_of(self, loaded: LoadedSkill) -> StoredOverride | None:
        """Return the override that decides about a skill, unless it leaves the skill on."""
        for stored in reversed(self.overrides.get(loaded.target, ())):
            if stored.applies_to(loaded.identity, loaded.skill.path):
                is_exempt = stored.settings.exempts_plugins and loaded.root not in runtime(loaded.target).roots
                return None if is_exempt or stored.override.mode == "on" else stored
        return None


def ceiling_of(files: list[SettingsFile], settings: OverrideSettings) -> SkillStatus:
    """Return the best status that a runtime's settings leave to any skill."""
    for file, values, fault in files:
        if fault and settings.refusal_stops_all:
            reason = f"will load no skill at all, since {{settings}} {fault}"
            return SkillStatus(SkillState.DROPPED, reason, settings=file.path, help="mend {settings}")
        if settings.hiding_setting and (setting := settings.hiding_setting(values)):
            reason, help = f"keeps every skill from the model, for {setting} in {{settings}}", f"remove {setting}"
            return SkillStatus(SkillState.HIDDEN, reason, settings=file.path, help=f"{help} from {{settings}}")
    return SkillStatus(SkillState.ACTIVE)


MEND = "for the fix, run {check}"
_RENAME = "remove or rename one of the two"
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
            reason = "takes all of {by} for one skill, since it has a `SKILL.md`"
            status = SkillStatus(SkillState.SHADOWED, reason, root, help="move that file into a folder of its own")
        elif loaded.path in surplus:
            most = runtime(loaded.target).most_skills_in_root
            reason = f"takes only the first {most} skills of a root"
            status = SkillStatus(SkillState.DROPPED, reason, help="remove skills that you do not use")
        elif fatal and loaded.reading.loaded:
            reason = "refuses {by}, and then loads no skill at all"
            status = SkillStatus(SkillState.DROPPED, reason, parent_of(fatal.path), help="mend or remove {by}")
        elif conflict:
            rival = parent_of(conflict.winner.path)
            if conflict.is_settled:
                status = SkillStatus(SkillState.SHADOWED, "loads {by} in its place", rival, help=_RENAME)
            elif not keeps_both(loaded.target):
                reason = f"also finds {{by}}, and then {outcome(conflict)}"
                status = SkillStatus(SkillState.SHADOWED, reason, rival, help=_RENAME)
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
    if (ceiling := disabled.ceilings.get(loaded.target, status)).rank > status.rank:
        status = ceiling
    if stored is None:
        return status
    state, effect = _OVERRIDDEN[stored.override.mode]
    reason = f"{effect}, for `{stored.settings.setting}` in {{settings}}"
    overridden = SkillStatus(state, reason, None, stored.file, state is SkillState.ACTIVE, stored.settings.undo)
    return overridden if overridden.rank >= status.rank else status


def _without_overrides(loaded: LoadedSkill, disabled: DisabledSkills) -> SkillStatus:
    reading, model = loaded.reading, runtime(loaded.target)
    if reading.faults and (problem := loaded.skill.repository.read(loaded.skill.path).problem):
        return SkillStatus(SkillState.DROPPED, f"cannot read the skill file: {problem}", help="replace that file")
    if reading.is_hidden and not reading.loaded:
        return SkillStatus(SkillState.HIDDEN, reading.notes[0], help="remove that setting from the frontmatter")
    if reading.is_hidden:
        reason = "keeps it from the model, for `disable-model-invocation`"
        return SkillStatus(SkillState.HIDDEN, reason, help="call the skill by name, or remove that key")
    if not reading.loaded:
        return SkillStatus(SkillState.DROPPED, reading.faults[0].reason, help=MEND)
    names, setting = disabled.names.get(loaded.target, ((), ""))
    if loaded.identity in names:
        return SkillStatus(SkillState.DISABLED, f"leaves it out, for {setting}", help=f"remove it from {setting}")
    if model.has_profiles:
        return _among_agents(loaded.identity, disabled.agents)
    if model.product and (policy := openai_yaml_of(loaded.skill)) and policy.leaves_out(model.product):
        reason = f"leaves it out, for `products` in `{policy.file.name}`"
        return SkillStatus(SkillState.DISABLED, reason, help=f"add `{model.product}` to that list")
    if model.policy_switch and _is_switched_off(loaded.skill, *model.policy_switch, model.policy_keys):
        reason = f"keeps it from the model, for the policy in `{model.policy_switch[0]}`"
        return SkillStatus(SkillState.HIDDEN, reason, help="call the skill by name, or remove that policy")
    return _as_listed(loaded)


def _as_listed(loaded: LoadedSkill) -> SkillStatus:
    """Return the status of a skill that loads, and that nothing outside its frontmatter turns off."""
    reading, model = loaded.reading, runtime(loaded.target)
    if reading.is_sub_skill:
        reason = f"loads it as the sub-skill {quote(loaded.identity)}, which is not in the model's list"
        return SkillStatus(SkillState.HIDDEN, reason, help="call it by that name, or move it beside the outer skill")
    if note := next(filter(model.hiding_notes.__contains__, reading.notes), None):
        return SkillStatus(SkillState.HIDDEN, note, help="remove that key to have the skill listed from the start")
    if reading.description is None:
        return SkillStatus(SkillState.HIDDEN, "keeps a skill with no description from the model", help=MEND)
    if reading.gates:
        is_closed = any(gate.is_impossible or gate.need is Need.FILE_IN_USE for gate in reading.gates)
        state, help = (SkillState.HIDDEN, "remove that condition") if is_closed else (SkillState.ACTIVE, "")
        return SkillStatus(state, conditions(reading.gates), help=help)
    return SkillStatus(SkillState.ACTIVE)


def _among_agents(identity: str, agents: Mapping[str, Collection[str] | None]) -> SkillStatus:
    without = [quote(agent) for agent, ids in agents.items() if ids is not None and identity not in ids]
    if not without:
        return SkillStatus(SkillState.ACTIVE)
    state = SkillState.DISABLED if len(without) == len(agents) else SkillState.ACTIVE
    return SkillStatus(
        state, f"leaves it out for {listing(without)}, whose `enabledSkillIds` lack it", help="add it there"
    )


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
