"""How @philschmid/agent reads its `settings.json`."""

from skilllint.checks.manifests import SkillList, skills_in
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.manifests import AGENT_SETTINGS, disabled_skills

_ID = "philschmid-agent"


def owns_settings(library: Library, file: File) -> bool:
    """Return whether a `settings.json` is this runtime's, and not some other program's."""
    return b"disabledSkills" in file.data or _ID in library.frameworks


def skill_list(library: Library, file: File) -> SkillList | None:
    """Return the list of disabled skills, if the file is the runtime's settings."""
    if file.name != AGENT_SETTINGS:
        return None
    entries = [listed.value for listed in disabled_skills(library)]
    skills = skills_in(library, ".agent/skills") or library.root("skills").skills
    return SkillList(_ID, entries, {skill.summary.name: skill for skill in skills}, _unknown_name)


def _unknown_name(name: str, meant: str | None) -> str | None:
    # A name that is like none here may be that of a skill in the user's home folder.
    return meant and f"no skill has the `name` {quote(name)}, so @philschmid/agent keeps {quote(meant)} enabled"
