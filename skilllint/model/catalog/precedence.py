"""Which skills a runtime finds and reads together, and which it keeps when they share a name."""

from collections.abc import Iterable, Iterator

from skilllint.fs.paths import below, name_of, parent_of
from skilllint.model.catalog.routes import as_sub_skill, misses_in_place
from skilllint.model.layout import SHARED_ROOT
from skilllint.model.library import Library, Root
from skilllint.model.manifests import CLAUDE_MARKETPLACE, CLAUDE_PLUGIN, plugin_skill_folders, plugin_sources
from skilllint.model.skill import Placement, Skill
from skilllint.records import NamedTuple
from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Duplicates, Reading, Route, Source
from skilllint.runtimes.index import INSTALLERS
from skilllint.runtimes.search import Miss, misses
from skilllint.syntax.frontmatter import parse_frontmatter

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
    roots = (*runtime(target).roots, *runtime(target).own_roots)
    own = [placed for placed in skill.placements if placed.root.name in roots]
    installed = [placed for placed in skill.placements if target in placed.installed]
    return (installed and own) or installed or [placed for placed in skill.placements if target in placed.targets]


def is_plugin_root(root: Root, target: str) -> bool:
    """Return whether a target reads a root as a plugin's `skills` folder, which may itself be one skill."""
    return root.name == "skills" and runtime(target).plugin_folder in root.library.entries


def obstacles(skill: Skill, placement: Placement, target: str) -> list[Miss]:
    route, root = placement.route, placement.root
    is_read_here = target in placement.installed or (bool(placement.installed) and not placement.is_published)
    if not is_read_here:  # An installer gives it a real folder, one deep.
        return misses(runtime(target).search, Route(route.file_name, _ONE_DEEP))
    is_nested = is_inside_skill(skill, placement)
    is_whole_plugin = not route.folders and is_plugin_root(root, target)
    if (not root.name and not is_nested) or is_whole_plugin or _is_up_to_manifest(skill, root, target):
        route, is_nested = route._replace(folders=_ONE_DEEP), False
    name = root.name if root.name == "skills" or placement.is_in_project else f"~/{root.name}"
    return misses_in_place(runtime(target), skill, name, placement.path, route._replace(is_inside_skill=is_nested))


def is_inside_skill(skill: Skill, placement: Placement) -> bool:
    """Return whether another skill encloses this one. A skill file in the root itself is reported apart."""
    outer = skill.outer_folder if len(placement.route.folders) > 1 else None
    return outer is not None and len(placement.route.folders) > below(skill.folder, outer).count("/") + 1


def _is_up_to_manifest(skill: Skill, root: Root, target: str) -> bool:
    """Return whether a manifest tells the target where the skill is, or this `skills` is no plugin's at all."""
    if not is_plugin_root(root, target) or parent_of(skill.folder) == root.path:
        return False
    listed, plugins = plugin_skill_folders(root.library), root.library.memo(_plugin_folders)
    if skill.folder in listed or parent_of(skill.folder) in listed or skill.folder in plugins:
        return True
    return root.library.folder not in plugins and skill.settings.targets is None


def _plugin_folders(library: Library) -> set[str | None]:
    marketplace = library.manifests.get(CLAUDE_MARKETPLACE)
    folders = {folder for _, _, folder in plugin_sources(library, marketplace)} if marketplace else set()
    return folders | {library.folder} if CLAUDE_PLUGIN in library.manifests or not marketplace else folders


class LoadedSkill(NamedTuple):
    """A skill as one runtime meets it."""

    skill: Skill
    target: str
    root: str
    """The name of its root, spelt as in `Runtime.roots`."""
    path: str
    """The skill file, through any link."""
    reading: Reading
    is_whole_root: bool
    """Whether it lies directly in the root, and the runtime then looks no further."""
    saved: float | None = None
    """The time of saving that its frontmatter records, for a runtime that keeps the newest."""
    height: int = 0
    """How many folders above the working one its root lies."""

    @property
    def identity(self) -> str:
        return self.reading.identity or self.reading.name or ""


class LoadScope(NamedTuple):
    """A set of skills that one runtime reads together."""

    target: str
    place: str
    """The folder that holds the skills, or empty for all of the runtime's roots."""


class NameConflict(NamedTuple):
    loser: LoadedSkill
    winner: LoadedSkill
    is_settled: bool
    """Whether the winner is certain. Otherwise the runtime keeps both, or either."""


def load_skill(skill: Skill, target: str, root: str, path: str, route: Route, source: Source) -> LoadedSkill:
    folder, group = name_of(parent_of(path)), "/".join(route.folders[:-1])
    is_in_project = not root.startswith("~/") and (root != "skills" or skill.is_in_project)
    if (folder, group, is_in_project) != (source.folder, source.group, source.is_in_project):
        source = Source(source.data, folder, group, is_in_project=is_in_project)
    saved = _saved(source) if runtime(target).duplicates is Duplicates.NEWEST_WINS else None
    is_whole_root = bool(root) and not route.folders and runtime(target).search.root_file_hides_rest
    reading = as_sub_skill(runtime(target).read(source), runtime(target), skill, path, route)
    return LoadedSkill(skill, target, root, path, reading, is_whole_root, saved)


def _saved(source: Source) -> float | None:
    frontmatter = parse_frontmatter(source.text)
    time = (frontmatter.text("updatedAt") or frontmatter.text("createdAt") or "").strip()
    return float(time) if time.isdecimal() else None


def source_of(skill: Skill) -> Source:
    """Return the skill file without caching its text in the skill, as `Skill.source` would."""
    return Source(skill.repository.read(skill.path).data, skill.folder_name)


def placements_in(skill: Skill, library: Library) -> list[Placement]:
    return [placement for placement in skill.placements if placement.root.library is library]


def group_by_scope(
    skills: list[Skill], library: Library, also: Iterable[str] = ()
) -> dict[LoadScope, list[LoadedSkill]]:
    """Return the skills that each of their targets, and each runtime in `also`, finds in a library."""
    placed = {skill: placements_in(skill, library) for skill in skills}
    wanted = {target for placements in placed.values() for p in placements for target in _readers(p)}.union(also)
    scopes: dict[LoadScope, list[LoadedSkill]] = {}
    for skill, placements in placed.items():
        # A runtime that refuses the link in its root does not go on to find the real folder.
        source, missed = source_of(skill), missed_by(skill) if len(skill.placements) > 1 else ()
        for target in filter(wanted.difference(each.target for each in missed).__contains__, IDS):
            for placement in placements:
                if (scope := _scope(placement, target)) and not obstacles(skill, placement, target):
                    loaded = load_skill(skill, target, placement.root.name, placement.path, placement.route, source)
                    scopes.setdefault(scope, []).append(loaded)
    return scopes


def _readers(placement: Placement) -> tuple[str, ...]:
    installers = (target for target in INSTALLERS if placement.is_published and target in placement.targets)
    return (*placement.installed, *installers)


def _scope(placement: Placement, target: str) -> LoadScope | None:
    if target in INSTALLERS and target not in placement.installed:
        # Each group is apart, since in a registry's `skills/AUTHOR/NAME` it is another person's.
        return LoadScope(target, parent_of(parent_of(placement.path))) if target in placement.targets else None
    if placement.root.name in runtime(target).roots:
        return LoadScope(target, "")
    return LoadScope(target, placement.root.path) if target in placement.installed else None


def root_priority(loaded: LoadedSkill) -> tuple[int, int]:
    """Return the place of the skill's root in the runtime's order: the lowest is the strongest."""
    roots = runtime(loaded.target).roots
    return roots.index(loaded.root) if loaded.root in roots else 0, loaded.height


def name_conflicts(together: Iterable[LoadedSkill]) -> Iterator[NameConflict]:
    """Yield a conflict for each skill in a scope that has the identity of a stronger one."""
    by_identity: dict[str, list[LoadedSkill]] = {}
    for loaded in together:
        if loaded.reading.loaded and loaded.identity:
            by_identity.setdefault(loaded.identity, []).append(loaded)
    for rivals in by_identity.values():
        winner, *others = _strongest_first(rivals)
        losers = {loaded.skill.path: loaded for loaded in reversed(others) if loaded.skill.path != winner.skill.path}
        yield from (NameConflict(loser, winner, _is_settled(loser, winner)) for loser in reversed(losers.values()))


def _strongest_first(rivals: list[LoadedSkill]) -> list[LoadedSkill]:
    target = rivals[0].target
    duplicates = runtime(target).duplicates
    rivals = sorted(rivals, key=lambda loaded: loaded.path.split("/"))
    if duplicates is Duplicates.NEWEST_WINS:
        newest_first = sorted(rivals, key=lambda loaded: loaded.saved or 0)[::-1]  # The later on a tie.
        return sorted(newest_first, key=root_priority)
    if runtime(target).reads_in_order:
        return sorted(rivals, key=root_priority)
    # Where nothing settles it, the loser is the skill outside the shared root, or whose folder has another name.
    by_root = root_priority if duplicates is Duplicates.FIRST_WINS else lambda loaded: loaded.root != SHARED_ROOT
    return sorted(rivals, key=lambda loaded: (by_root(loaded), name_of(parent_of(loaded.path)) != loaded.identity))


def _is_settled(loser: LoadedSkill, winner: LoadedSkill) -> bool:
    duplicates, is_weaker = runtime(loser.target).duplicates, root_priority(loser) > root_priority(winner)
    if duplicates is Duplicates.NEWEST_WINS:
        return is_weaker or None not in (loser.saved, winner.saved)
    return duplicates is Duplicates.FIRST_WINS and (is_weaker or runtime(loser.target).reads_in_order)


def keeps_both(target: str) -> bool:
    return runtime(target).duplicates is Duplicates.BOTH_KEPT


def outcome(conflict: NameConflict) -> str:
    """Return a clause that follows the runtime's title, in a sentence about the loser."""
    if conflict.is_settled:
        return "loads that one in place of this"
    return {
        Duplicates.BOTH_KEPT: "lists both under it",
        Duplicates.BOTH_UNUSABLE: "lists both, and can open neither by that name",
        Duplicates.NEWEST_WINS: "keeps whichever was saved last",
        Duplicates.LAST_WINS: "keeps whichever is read last",
    }.get(runtime(conflict.loser.target).duplicates, "keeps only one of the two")
