"""Reports the names in a "Related Skills" list that no skill has."""

from collections.abc import Iterator
from itertools import islice

from skilllint.findings import Finding, Safety, replacing
from skilllint.fs.base import EntryKind
from skilllint.fs.paths import join, parent_of, upward
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.messages import quote
from skilllint.model.catalog.names import Names
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.markdown.related import related_skills


@skill_rule("unknown-related-skill", Severity.INFO, Safety.UNSAFE)
def unknown_related_skill(skill: Skill) -> Iterator[Finding]:
    for name, span, is_remote in islice(related_skills(skill.file.text), MAX_FINDINGS_PER_RULE):
        if is_remote or is_there(name, skill):
            continue
        names = skill.library.memo(names_in)
        meant = names.near_miss(name)
        if meant and meant not in (skill.summary.name, skill.folder_name):
            fix = replacing(span, meant, f"write {quote(meant)}", Safety.UNSAFE)
            message = f"no skill here is named {quote(name)}, so an agent has to guess which is meant"
            yield Finding(skill.file, span, message, f"did you mean {quote(meant)}?", fix)
        else:
            nearest = names.nearest(name)
            advice = "say where to get it, or take it off the list"
            advice += f"; the closest here is {quote(nearest)}" if nearest and nearest != skill.summary.name else ""
            message = f"no skill here is named {quote(name)}, so it must be installed from elsewhere"
            yield Finding(skill.file, span, message, advice)


def is_there(name: str, skill: Skill) -> bool:
    """Return whether a skill of this name is in the same library, or in that of a project around it."""
    workspace, repository = skill.workspace, skill.library.repository
    beside = join(parent_of(skill.folder), name)
    if skill.folder != repository.top and repository.disk.entry(beside) in (EntryKind.FOLDER, EntryKind.LINK):
        return True
    libraries = (workspace.library(folder, repository) for folder in upward(skill.library.folder, repository.top))
    return any(name in library.memo(names_in).exact for library in libraries)


def names_in(library: Library) -> Names:
    names = (
        (skill.summary.id or skill.summary.name, skill.summary.name, skill.folder_name) for skill in library.members
    )
    return Names(name for own in names for name in own if name)
