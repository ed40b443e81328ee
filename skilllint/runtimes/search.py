"""Tells whether a runtime's walk of a root reaches a skill file."""

from enum import Enum, auto

from skilllint.records import NamedTuple
from skilllint.runtimes.base import Route, Search


class Obstacle(Enum):
    FILE_NAME = auto()
    IN_ROOT = auto()
    DEPTH = auto()
    INSIDE_SKILL = auto()
    HIDDEN_FOLDER = auto()
    SKIPPED_FOLDER = auto()
    LINKED_FOLDER = auto()
    LINKED_FILE = auto()
    HARD_LINK = auto()


class Miss(NamedTuple):
    obstacle: Obstacle
    reason: str
    """A clause that follows the runtime's title, like `LoaderFault.reason`."""
    advice: str = ""
    """What to do, where the usual advice for the obstacle would not help."""


def misses(search: Search, route: Route) -> list[Miss]:
    """Return every reason why a search does not find a skill file."""
    found = []
    if route.file_name not in search.file_names and not search.ignores_case:
        names = " or ".join(f"`{name}`" for name in search.file_names)
        found.append(Miss(Obstacle.FILE_NAME, f"looks only for a file named {names}"))
    if not route.folders and not search.reads_root_file:
        found.append(Miss(Obstacle.IN_ROOT, "needs each skill in a folder of its own"))
    if route.is_inside_skill and not search.enters_skills and not _reads_beside_root_file(search, route):
        unless = f" that lacks `{search.sub_skill_key}: true`" if search.sub_skill_key else ""
        found.append(Miss(Obstacle.INSIDE_SKILL, f"does not look inside another skill{unless}"))
    elif search.max_depth is not None and len(route.folders) > search.max_depth:
        depth = "one folder" if search.max_depth == 1 else f"{search.max_depth} folders"
        found.append(Miss(Obstacle.DEPTH, f"looks only {depth} deep"))
    if not search.enters_hidden and any(folder.startswith(".") for folder in route.folders):
        found.append(Miss(Obstacle.HIDDEN_FOLDER, "skips folders whose name starts with a dot"))
    if search.skips_hidden_groups and any(folder.startswith(".") for folder in route.folders[:-1]):
        found.append(Miss(Obstacle.HIDDEN_FOLDER, "does not search a folder whose name starts with a dot"))
    skipped = [folder for folder in route.folders if folder.lower() in search.skipped_folders]
    skipped += [folder for folder in route.folders[:-1] if folder in search.skipped_groups]
    skipped += [folder for folder in route.folders[1:] if route.is_inside_skill and folder in search.skipped_in_skills]
    found += [Miss(Obstacle.SKIPPED_FOLDER, f"skips a folder named `{folder}`") for folder in skipped]
    if route.is_linked_folder and not search.follows_linked_folders:
        found.append(Miss(Obstacle.LINKED_FOLDER, "skips a folder that is a symbolic link"))
    if route.is_linked_file and not search.follows_linked_files:
        found.append(Miss(Obstacle.LINKED_FILE, "skips a skill file that is a symbolic link"))
    return found


def _reads_beside_root_file(search: Search, route: Route) -> bool:
    """Return whether the enclosing skill is the root itself, and the runtime looks past it."""
    return len(route.folders) == 1 and not search.root_file_hides_rest
