"""Settings that switch skills on or off by name."""

from collections.abc import Iterator

from skilllint.findings import Finding, Safety, replacing
from skilllint.fs.paths import below, name_of
from skilllint.fs.repository import PathKind
from skilllint.messages import closest, quote
from skilllint.model.file import File
from skilllint.model.layout import SHARED_ROOT
from skilllint.model.library import Library
from skilllint.model.manifests import AGENT_SETTINGS, disabled_skills, profile_in
from skilllint.model.skill import Skill
from skilllint.severity import Severity
from skilllint.syntax.json import JsonValue
from skilllint.syntax.names import slug

_BUNDLED_WITH_DOTAGENTS = ("agent-skill-creation", "create-repeat-task", "dotagents-config-admin")
_MOST_COMPARED = 50


def dotagents_id(skill: Skill) -> str:
    return skill.summary.id or below(skill.folder, skill.placements[0].root.path) or skill.summary.name


def skills_in(library: Library, root_name: str) -> list[Skill]:
    """Those that are linked into the root too."""
    root = library.root(root_name)
    linked = {link.target for link in root.links if link.reach is PathKind.FOLDER}
    others = (skill for other in library.roots if linked and other is not root for skill in other.skills)
    return [*root.skills, *(skill for skill in others if any(placed.root is root for placed in skill.placements))]


def unknown_entries(library: Library, file: File) -> Iterator[Finding]:
    if file.name == AGENT_SETTINGS:
        entries = [listed.value for listed in disabled_skills(library)]
        skills = skills_in(library, ".agent/skills") or library.root("skills").skills
        for entry, meant in _unmatched(entries, {skill.summary.name: skill for skill in skills}):
            # A name that is like none here may be that of a skill in the user's home folder.
            if meant:
                message = (
                    f"no skill has the `name` {quote(entry.data)}, so @philschmid/agent keeps {quote(meant)} enabled"
                )
                yield _finding(file, entry, message, meant, "philschmid-agent")
    elif profile := profile_in(file):
        entries = [entry for entry in profile.enabled_ids if entry.data not in _BUNDLED_WITH_DOTAGENTS]
        for entry, meant in _unmatched(entries, {dotagents_id(s): s for s in skills_in(library, SHARED_ROOT)}):
            message = f"no skill here has the id {quote(entry.data)}, so DotAgents enables none for it"
            yield _finding(file, entry, message, meant, "dotagents")


def _unmatched(entries: list[JsonValue], skills: dict[str, Skill]) -> Iterator[tuple[JsonValue, str | None]]:
    """Each with the likely one, be it a slip or another of the skill's names."""
    unmatched = [entry for entry in entries if entry.data not in skills]
    aliases = {
        slug(alias): known
        for known, skill in (skills.items() if unmatched else ())
        for alias in (name_of(skill.folder), skill.summary.name, known)
    }
    for index, entry in enumerate(unmatched):
        loose = slug(entry.data)
        near = loose if loose in aliases or index >= _MOST_COMPARED else closest(loose, aliases, 0.85)
        yield entry, aliases.get(near or "")


def _finding(file: File, entry: JsonValue, message: str, meant: str | None, target: str) -> Finding:
    from json import dumps

    fix = (
        replacing(entry.span, dumps(meant, ensure_ascii=False), f"write {quote(meant)}", Safety.UNSAFE)
        if meant
        else None
    )
    advice = fix.title if fix else "give a skill's `id`; if the skill is in the home folder, ignore this rule here"
    return Finding(file, entry.span, message, advice, fix, targets=(target,))


def ignored_lists(file: File) -> Iterator[Finding]:
    profile = profile_in(file)
    if profile is None:
        return
    switch = '`"allSkillsDisabledByDefault": true`'
    if (old := profile.config.at("enabledSkills")) and old.key_span:
        effect = "has none of these skills" if profile.is_restricted else "keeps every skill"
        severity = Severity.WARNING if profile.enabled_ids and profile.is_restricted else None
        message = "nothing in DotAgents reads `enabledSkills`" + ("" if severity else f", so the agent {effect}")
        advice = f"list the ids under `enabledSkillIds`, beside {switch}"
        yield Finding(file, old.key_span, message, advice, None, severity, ("dotagents",))
    elif profile.enabled_ids and profile.config.at("allSkillsDisabledByDefault") is None:
        listed = profile.config.members["enabledSkillIds"]
        message = f"DotAgents ignores this list without {switch}, so the agent keeps every skill"
        yield Finding(
            file, listed.key_span or listed.span, message, f"add {switch}", None, Severity.WARNING, ("dotagents",)
        )
