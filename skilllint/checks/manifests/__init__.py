"""Rules about manifests and runtimes' settings files, and what those rules share."""

from collections.abc import Callable

from skilllint.fs.repository import PathKind
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.syntax.json import JsonValue


class SkillList(NamedTuple):
    """A list in a runtime's settings that switches skills on or off by name."""

    target: str
    entries: list[JsonValue]
    skills: dict[str, Skill]
    """The skills that an entry may name, by the name that the runtime uses."""
    message: Callable[[str, str | None], str | None]
    """Takes an unknown entry and the name likely meant, and returns what to report, if anything."""


def checked_manifests(library: Library) -> list[File]:
    """Return the JSON manifests that the run covers."""
    files = library.manifests.values()
    return [file for file in files if file.suffix == ".json" and library.workspace.covers(file.path) and file.is_text]


def skills_in(library: Library, root_name: str) -> list[Skill]:
    """Return the skills of a root, with those that are linked into it."""
    root = library.root(root_name)
    linked = {link.target for link in root.links if link.kind is PathKind.FOLDER}
    others = (skill for other in library.roots if linked and other is not root for skill in other.skills)
    return [*root.skills, *(skill for skill in others if any(placed.root is root for placed in skill.placements))]
