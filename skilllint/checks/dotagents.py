"""How DotAgents reads the list of skills in an agent's profile."""

from collections.abc import Iterator

from skilllint.checks.manifests import SkillList, checked_manifests, skills_in
from skilllint.findings import Finding
from skilllint.fs.paths import below
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.layout import SHARED_ROOT
from skilllint.model.library import Library
from skilllint.model.manifests import is_profile, profile_in
from skilllint.model.skill import Skill
from skilllint.registry import library_rule
from skilllint.severity import Severity

_ID = "dotagents"
_BUNDLED_SKILLS = ("agent-skill-creation", "create-repeat-task", "dotagents-config-admin")
_SWITCH = '`"allSkillsDisabledByDefault": true`'


def dotagents_id(skill: Skill) -> str:
    """Return the id by which DotAgents knows a skill."""
    return skill.summary.id or below(skill.folder, skill.placements[0].root.path) or skill.summary.name


def skill_list(library: Library, file: File) -> SkillList | None:
    """Return the list of enabled skills, if the file is an agent's profile."""
    if not (is_profile(file) and (profile := profile_in(file))):
        return None
    entries = [entry for entry in profile.enabled_ids if entry.data not in _BUNDLED_SKILLS]
    return SkillList(_ID, entries, {dotagents_id(s): s for s in skills_in(library, SHARED_ROOT)}, _unknown_id)


def _unknown_id(name: str, meant: str | None) -> str:
    return f"no skill here has the id {quote(name)}, so DotAgents enables none for it"


@library_rule("ignored-skill-list", Severity.ERROR)
def ignored_skill_list(library: Library) -> Iterator[Finding]:
    for file in filter(is_profile, checked_manifests(library)):
        if (profile := profile_in(file)) is None:
            continue
        if (old := profile.config.at("enabledSkills")) and old.key_span:
            effect = "has none of these skills" if profile.is_restricted else "keeps every skill"
            severity = Severity.WARNING if profile.enabled_ids and profile.is_restricted else None
            message = "nothing in DotAgents reads `enabledSkills`" + ("" if severity else f", so the agent {effect}")
            advice = f"list the ids under `enabledSkillIds`, beside {_SWITCH}"
            yield Finding(file, old.key_span, message, advice, None, severity, (_ID,))
        elif profile.enabled_ids and profile.config.at("allSkillsDisabledByDefault") is None:
            listed = profile.config.members["enabledSkillIds"]
            span = listed.key_span or listed.span
            message = f"DotAgents ignores this list without {_SWITCH}, so the agent keeps every skill"
            yield Finding(file, span, message, f"add {_SWITCH}", None, Severity.WARNING, (_ID,))
