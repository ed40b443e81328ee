"""Whether a runtime offers a skill to its model, and if not, why."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import StrEnum

from skilllint.catalog.overrides import Mode, Override
from skilllint.catalog.shelves import Copy, contests, keeps_both, outcome
from skilllint.model.skill import Skill
from skilllint.paths import parent_of
from skilllint.records import NamedTuple
from skilllint.runtimes.claude_code import ON_DEMAND
from skilllint.syntax.text import BOM
from skilllint.syntax.yaml import parse_yaml
from skilllint.system.repository import Reach
from skilllint.wording import listing, quote


class State(StrEnum):
    """From best to worst."""

    ACTIVE = "active"
    HIDDEN = "hidden"
    DISABLED = "disabled"
    SHADOWED = "shadowed"
    DROPPED = "dropped"


class Standing(NamedTuple):
    state: State
    reason: str = ""
    """A clause that follows the runtime's title. In it, `{by}` stands for `by`."""
    by: str | None = None
    """The folder of the skill that is in its way."""
    settings: str | None = None
    """The file that `{settings}` stands for in the reason."""
    is_name_only: bool = False

    @property
    def rank(self) -> int:
        return list(State).index(self.state)


class Switches(NamedTuple):
    """What the runtimes' settings turn off."""

    disabled: Collection[str] = ()
    """By name, for @philschmid/agent."""
    disabled_by: str = ""
    agents: Mapping[str, Collection[str] | None] = {}
    """The ids that each of DotAgents' agents has, or None for one that has them all."""
    overrides: Sequence[Override] = ()

    def override_of(self, copy: Copy) -> Override | None:
        if copy.target == "claude-code" and not copy.root.endswith(".claude/skills"):  # A plugin's skills are exempt.
            return None
        own = (found for found in reversed(self.overrides) if found.is_for(copy.target, copy.identity, copy.skill.path))
        return next((found if found.mode is not Mode.ON else None for found in own), None)


_OVERRIDDEN = {
    Mode.OFF: (State.DISABLED, "leaves it out"),
    Mode.USER_ONLY: (State.HIDDEN, "keeps it from the model"),
    Mode.NAME_ONLY: (State.ACTIVE, "lists it by name only"),
}


def standings(copies: list[Copy], switches: Switches) -> Iterator[tuple[Copy, Standing]]:
    """For the skills that one runtime reads together."""
    rivals = (copy for copy in copies if not (keeps_both(copy.target) and switches.override_of(copy)))
    lost = {contest.loser.skill: contest for contest in contests(rivals)}
    whole_roots = {copy.root: copy for copy in copies if copy.is_whole_root}
    fatal = next((copy for copy in copies if copy.target == "agno" and not copy.reading.loaded), None)
    for copy in copies:
        standing, contest = own_standing(copy, switches), lost.get(copy.skill)
        if whole_roots.get(copy.root, copy) is not copy:
            root = parent_of(whole_roots[copy.root].path)
            standing = Standing(State.SHADOWED, "takes all of {by} for one skill, since it has a `SKILL.md`", root)
        elif fatal and copy.reading.loaded:
            standing = Standing(State.DROPPED, "refuses {by}, and then loads no skill at all", parent_of(fatal.path))
        elif contest:
            rival = parent_of(contest.winner.path)
            if contest.is_settled:
                standing = Standing(State.SHADOWED, "loads {by} in its place", rival)
            elif not keeps_both(copy.target):
                standing = Standing(State.SHADOWED, f"also finds {{by}}, and then {outcome(contest)}", rival)
            elif standing.state is State.ACTIVE:
                standing = Standing(State.ACTIVE, "lists {by} under the same name", rival)
        yield copy, standing


def own_standing(copy: Copy, switches: Switches) -> Standing:
    standing, override = _without_overrides(copy, switches), switches.override_of(copy)
    if override is None:
        return standing
    state, effect = _OVERRIDDEN[override.mode]
    reason = f"{effect}, for `{override.setting}` in {{settings}}"
    overridden = Standing(state, reason, settings=override.file, is_name_only=override.mode is Mode.NAME_ONLY)
    return overridden if overridden.rank >= standing.rank else standing


def _without_overrides(copy: Copy, switches: Switches) -> Standing:
    reading = copy.reading
    if reading.faults and (problem := copy.skill.repository.read(copy.skill.path).problem):
        return Standing(State.DROPPED, f"cannot read the skill file: {problem}")
    if reading.is_hidden:
        reason = reading.notes[0] if not reading.loaded else "keeps it from the model, for `disable-model-invocation`"
        return Standing(State.HIDDEN, reason)
    if not reading.loaded:
        return Standing(State.DROPPED, reading.faults[0].reason)
    if copy.target == "philschmid-agent" and copy.identity in switches.disabled:
        return Standing(State.DISABLED, f"leaves it out, for {switches.disabled_by}")
    if copy.target == "dotagents":
        return _among_agents(copy.identity, switches.agents)
    if copy.target == "codex" and _is_explicit_only(copy.skill):
        return Standing(State.HIDDEN, "keeps it from the model, for the policy in `agents/openai.yaml`")
    if ON_DEMAND in reading.notes:
        return Standing(State.HIDDEN, ON_DEMAND)
    if reading.description is None:
        return Standing(State.HIDDEN, "keeps a skill with no description from the model")
    return Standing(State.ACTIVE)


def _among_agents(identity: str, agents: Mapping[str, Collection[str] | None]) -> Standing:
    without = [quote(agent) for agent, ids in agents.items() if ids is not None and identity not in ids]
    if not without:
        return Standing(State.ACTIVE)
    state = State.DISABLED if len(without) == len(agents) else State.ACTIVE
    return Standing(state, f"leaves it out for {listing(without)}, whose `enabledSkillIds` lack it")


def _is_explicit_only(skill: Skill) -> bool:
    reach, path, _ = skill.repository.locate(skill.folder, "agents/openai.yaml")
    root = parse_yaml(skill.file_at(path).text.removeprefix(BOM)).root if reach is Reach.FILE else None
    policy = root.get("policy") if root else None
    switch = policy.get("allow_implicit_invocation") if policy else None
    return switch is not None and not switch.style and switch.text.lower() == "false"
