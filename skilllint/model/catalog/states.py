"""Whether a runtime offers a skill to its model, and if not, why."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import StrEnum

from skilllint.fs.paths import parent_of
from skilllint.fs.repository import PathKind
from skilllint.messages import listing, quote
from skilllint.model.catalog.overrides import Mode, Override
from skilllint.model.catalog.precedence import LoadedSkill, keeps_both, name_conflicts, outcome
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes.claude_code import ON_DEMAND
from skilllint.syntax.text import BOM
from skilllint.syntax.yaml.parse import parse_yaml


class SkillState(StrEnum):
    """From best to worst."""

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
    """The folder of the skill that is in its way."""
    settings: str | None = None
    """The file that `{settings}` stands for in the reason."""
    is_name_only: bool = False

    @property
    def rank(self) -> int:
        return list(SkillState).index(self.state)


class DisabledSkills(NamedTuple):
    """What the runtimes' settings turn off."""

    disabled: Collection[str] = ()
    """By name, for @philschmid/agent."""
    disabled_by: str = ""
    agents: Mapping[str, Collection[str] | None] = {}
    """The ids that each of DotAgents' agents has, or None for one that has them all."""
    overrides: Sequence[Override] = ()

    def override_of(self, copy: LoadedSkill) -> Override | None:
        if copy.target == "claude-code" and not copy.root.endswith(".claude/skills"):  # A plugin's skills are exempt.
            return None
        own = (found for found in reversed(self.overrides) if found.is_for(copy.target, copy.identity, copy.skill.path))
        return next((found if found.mode is not Mode.ON else None for found in own), None)


_OVERRIDDEN = {
    Mode.OFF: (SkillState.DISABLED, "leaves it out"),
    Mode.USER_ONLY: (SkillState.HIDDEN, "keeps it from the model"),
    Mode.NAME_ONLY: (SkillState.ACTIVE, "lists it by name only"),
}


def statuses(copies: list[LoadedSkill], switches: DisabledSkills) -> Iterator[tuple[LoadedSkill, SkillStatus]]:
    """For the skills that one runtime reads together."""
    rivals = (copy for copy in copies if not (keeps_both(copy.target) and switches.override_of(copy)))
    lost = {conflict.loser.skill: conflict for conflict in name_conflicts(rivals)}
    whole_roots = {copy.root: copy for copy in copies if copy.is_whole_root}
    fatal = next((copy for copy in copies if copy.target == "agno" and not copy.reading.loaded), None)
    for copy in copies:
        status, conflict = own_status(copy, switches), lost.get(copy.skill)
        if whole_roots.get(copy.root, copy) is not copy:
            root = parent_of(whole_roots[copy.root].path)
            status = SkillStatus(
                SkillState.SHADOWED, "takes all of {by} for one skill, since it has a `SKILL.md`", root
            )
        elif fatal and copy.reading.loaded:
            status = SkillStatus(
                SkillState.DROPPED, "refuses {by}, and then loads no skill at all", parent_of(fatal.path)
            )
        elif conflict:
            rival = parent_of(conflict.winner.path)
            if conflict.is_settled:
                status = SkillStatus(SkillState.SHADOWED, "loads {by} in its place", rival)
            elif not keeps_both(copy.target):
                status = SkillStatus(SkillState.SHADOWED, f"also finds {{by}}, and then {outcome(conflict)}", rival)
            elif status.state is SkillState.ACTIVE:
                status = SkillStatus(SkillState.ACTIVE, "lists {by} under the same name", rival)
        yield copy, status


def own_status(copy: LoadedSkill, switches: DisabledSkills) -> SkillStatus:
    status, override = _without_overrides(copy, switches), switches.override_of(copy)
    if override is None:
        return status
    state, effect = _OVERRIDDEN[override.mode]
    reason = f"{effect}, for `{override.setting}` in {{settings}}"
    overridden = SkillStatus(state, reason, settings=override.file, is_name_only=override.mode is Mode.NAME_ONLY)
    return overridden if overridden.rank >= status.rank else status


def _without_overrides(copy: LoadedSkill, switches: DisabledSkills) -> SkillStatus:
    reading = copy.reading
    if reading.faults and (problem := copy.skill.repository.read(copy.skill.path).problem):
        return SkillStatus(SkillState.DROPPED, f"cannot read the skill file: {problem}")
    if reading.is_hidden:
        reason = reading.notes[0] if not reading.loaded else "keeps it from the model, for `disable-model-invocation`"
        return SkillStatus(SkillState.HIDDEN, reason)
    if not reading.loaded:
        return SkillStatus(SkillState.DROPPED, reading.faults[0].reason)
    if copy.target == "philschmid-agent" and copy.identity in switches.disabled:
        return SkillStatus(SkillState.DISABLED, f"leaves it out, for {switches.disabled_by}")
    if copy.target == "dotagents":
        return _among_agents(copy.identity, switches.agents)
    if copy.target == "codex" and _is_explicit_only(copy.skill):
        return SkillStatus(SkillState.HIDDEN, "keeps it from the model, for the policy in `agents/openai.yaml`")
    if ON_DEMAND in reading.notes:
        return SkillStatus(SkillState.HIDDEN, ON_DEMAND)
    if reading.description is None:
        return SkillStatus(SkillState.HIDDEN, "keeps a skill with no description from the model")
    return SkillStatus(SkillState.ACTIVE)


def _among_agents(identity: str, agents: Mapping[str, Collection[str] | None]) -> SkillStatus:
    without = [quote(agent) for agent, ids in agents.items() if ids is not None and identity not in ids]
    if not without:
        return SkillStatus(SkillState.ACTIVE)
    state = SkillState.DISABLED if len(without) == len(agents) else SkillState.ACTIVE
    return SkillStatus(state, f"leaves it out for {listing(without)}, whose `enabledSkillIds` lack it")


def _is_explicit_only(skill: Skill) -> bool:
    reach, path, _ = skill.repository.locate(skill.folder, "agents/openai.yaml")
    root = parse_yaml(skill.file_at(path).text.removeprefix(BOM)).root if reach is PathKind.FILE else None
    policy = root.get("policy") if root else None
    switch = policy.get("allow_implicit_invocation") if policy else None
    return switch is not None and not switch.style and switch.text.lower() == "false"
