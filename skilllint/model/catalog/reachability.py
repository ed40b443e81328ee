"""Which targets find a skill where it sits, and what stops the others."""

from skilllint.fs.paths import below, parent_of
from skilllint.model.library import Library, Root
from skilllint.model.manifests import CLAUDE_MARKETPLACE, CLAUDE_PLUGIN, plugin_skill_folders, plugin_sources
from skilllint.model.skill import Placement, Skill
from skilllint.records import NamedTuple
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Route
from skilllint.runtimes.search import Miss, misses

_ONE_DEEP = ("skill",)


class Missed(NamedTuple):
    target: str
    placement: Placement
    miss: Miss


def missed_by(skill: Skill) -> list[Missed]:
    """Return, for each target that does not find the skill, the obstacles at its most promising placement."""
    found = []
    for target in skill.targets:
        tried = [(obstacles(skill, placed, target), placed) for placed in placements_read_by(skill, target)]
        fewest, placement = min(tried, key=lambda attempt: len(attempt[0]))
        found += [Missed(target, placement, miss) for miss in fewest]
    return found


def placements_read_by(skill: Skill, target: str) -> list[Placement]:
    """Return the placements in the target's roots, or else those that it reads in place or gets a copy of."""
    own = [placed for placed in skill.placements if placed.root.name in runtime(target).roots]
    installed = [placed for placed in skill.placements if target in placed.installed]
    return (installed and own) or installed or [placed for placed in skill.placements if target in placed.targets]


def obstacles(skill: Skill, placement: Placement, target: str) -> list[Miss]:
    route, root = placement.route, placement.root
    is_read_here = target in placement.installed or (bool(placement.installed) and not placement.is_published)
    if not is_read_here:  # An installer gives it a real folder, one deep.
        return misses(runtime(target).search, Route(route.file_name, _ONE_DEEP))
    is_nested = is_inside_skill(skill, placement)
    if (not root.name and not is_nested) or _is_up_to_manifest(skill, root, target):
        route, is_nested = route._replace(folders=_ONE_DEEP), False
    return misses(runtime(target).search, route._replace(is_inside_skill=is_nested))


def is_inside_skill(skill: Skill, placement: Placement) -> bool:
    """Return whether another skill encloses this one. A skill file in the root itself is reported apart."""
    outer = skill.outer_folder if len(placement.route.folders) > 1 else None
    return outer is not None and len(placement.route.folders) > below(skill.folder, outer).count("/") + 1


def _is_up_to_manifest(skill: Skill, root: Root, target: str) -> bool:
    """Return whether a manifest tells the target where the skill is, or this `skills` is no plugin's at all."""
    is_plugin = root.name == "skills" and runtime(target).plugin_folder in root.library.entries
    if not is_plugin or parent_of(skill.folder) == root.path:
        return False
    listed, plugins = plugin_skill_folders(root.library), root.library.memo(_plugin_folders)
    if skill.folder in listed or parent_of(skill.folder) in listed or skill.folder in plugins:
        return True
    return root.library.folder not in plugins and skill.settings.targets is None


def _plugin_folders(library: Library) -> set[str | None]:
    marketplace = library.manifests.get(CLAUDE_MARKETPLACE)
    folders = {folder for _, _, folder in plugin_sources(library, marketplace)} if marketplace else set()
    return folders | {library.folder} if CLAUDE_PLUGIN in library.manifests or not marketplace else folders
