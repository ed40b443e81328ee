"""The skills that one runtime reads together, and which of them it keeps when they share a name."""

from collections.abc import Iterable, Iterator

from skilllint.fs.paths import name_of, parent_of
from skilllint.model.catalog.reachability import obstacles
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.model.targets import Placement
from skilllint.records import NamedTuple
from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Duplicates, Reading, Route, Source
from skilllint.syntax.frontmatter import parse_frontmatter

INSTALLER = "skills-cli"
_READ_IN_ORDER = (INSTALLER, "agent-native", "philschmid-agent")  # Within a root too, the first of a name stays.


class LoadedSkill(NamedTuple):
    """A skill as one runtime meets it."""

    skill: Skill
    target: str
    root: str
    """Spelt as in `Runtime.roots`."""
    path: str
    """The skill file, through any link."""
    reading: Reading
    is_whole_root: bool
    """Whether it lies directly in the root, and the runtime then looks no further."""
    saved: float | None = None
    """The time that it records, for a runtime that keeps the newest."""

    @property
    def identity(self) -> str:
        return self.reading.identity or self.reading.name or ""


class LoadScope(NamedTuple):
    target: str
    place: str
    """Empty for the runtime's own roots, which it reads together."""


class NameConflict(NamedTuple):
    loser: LoadedSkill
    winner: LoadedSkill
    is_settled: bool
    """Unless it is, the runtime keeps both, or one that cannot be told in advance."""


def load_skill(skill: Skill, target: str, root: str, path: str, route: Route, source: Source) -> LoadedSkill:
    folder, group = name_of(parent_of(path)), "/".join(route.folders[:-1])
    source = source if (folder, group) == (source.folder, source.group) else Source(source.data, folder, group)
    saved = _saved(source) if runtime(target).duplicates is Duplicates.NEWEST_WINS else None
    is_whole_root = bool(root) and not route.folders and runtime(target).search.root_file_hides_rest
    return LoadedSkill(skill, target, root, path, runtime(target).read(source), is_whole_root, saved)


def _saved(source: Source) -> float | None:
    frontmatter = parse_frontmatter(source.text)
    time = (frontmatter.text("updatedAt") or frontmatter.text("createdAt") or "").strip()
    return float(time) if time.isdecimal() else None


def source_of(skill: Skill) -> Source:
    """Unlike `Skill.source`, it leaves no text behind in the skill."""
    return Source(skill.repository.read(skill.path).data, skill.folder_name)


def placements_in(skill: Skill, library: Library) -> list[Placement]:
    return [placement for placement in skill.placements if placement.root.library is library]


def group_by_scope(
    skills: list[Skill], library: Library, also: Iterable[str] = ()
) -> dict[LoadScope, list[LoadedSkill]]:
    """What the targets of these skills, and `also` these others, find of them in a library."""
    placed = {skill: placements_in(skill, library) for skill in skills}
    wanted = {target for placements in placed.values() for p in placements for target in _readers(p)}.union(also)
    scopes: dict[LoadScope, list[LoadedSkill]] = {}
    for skill, placements in placed.items():
        source = source_of(skill)
        for target in filter(wanted.__contains__, IDS):
            for placement in placements:
                if (scope := _scope(placement, target)) and not obstacles(skill, placement, target):
                    copy = load_skill(skill, target, placement.root.name, placement.path, placement.route, source)
                    scopes.setdefault(scope, []).append(copy)
    return scopes


def _readers(placement: Placement) -> tuple[str, ...]:
    has_installer = placement.is_published and INSTALLER in placement.targets
    return (*placement.installed, INSTALLER) if has_installer else placement.installed


def _scope(placement: Placement, target: str) -> LoadScope | None:
    if target == INSTALLER and target not in placement.installed:
        # Each group is apart, since in a registry's `skills/AUTHOR/NAME` it is another person's.
        return LoadScope(target, parent_of(parent_of(placement.path))) if target in placement.targets else None
    if placement.root.name in runtime(target).roots:
        return LoadScope(target, "")
    return LoadScope(target, placement.root.path) if target in placement.installed else None


def root_priority(copy: LoadedSkill) -> int:
    """The place of its root in the runtime's order: 0 is the strongest."""
    roots = runtime(copy.target).roots
    return roots.index(copy.root) if copy.root in roots else 0


def name_conflicts(copies: Iterable[LoadedSkill]) -> Iterator[NameConflict]:
    """One for each skill on a shelf that has the identity of a stronger one."""
    namesakes: dict[str, list[LoadedSkill]] = {}
    for copy in copies:
        if copy.reading.loaded and copy.identity:
            namesakes.setdefault(copy.identity, []).append(copy)
    for rivals in namesakes.values():
        winner, *others = _strongest_first(rivals)
        losers = {copy.skill.path: copy for copy in reversed(others) if copy.skill.path != winner.skill.path}
        yield from (NameConflict(loser, winner, _is_settled(loser, winner)) for loser in reversed(losers.values()))


def _strongest_first(rivals: list[LoadedSkill]) -> list[LoadedSkill]:
    target = rivals[0].target
    duplicates = runtime(target).duplicates
    rivals = sorted(rivals, key=lambda copy: copy.path.split("/"))
    if duplicates is Duplicates.NEWEST_WINS:
        return sorted(rivals, key=lambda copy: (-root_priority(copy), copy.saved or 0))[::-1]  # The later on a tie.
    if target in _READ_IN_ORDER:
        return sorted(rivals, key=root_priority)
    # Where nothing settles it, blame falls on the skill whose folder has another name, or that is not the shared one.
    by_root = root_priority if duplicates is Duplicates.FIRST_WINS else lambda copy: copy.root != ".agents/skills"
    return sorted(rivals, key=lambda copy: (by_root(copy), name_of(parent_of(copy.path)) != copy.identity))


def _is_settled(loser: LoadedSkill, winner: LoadedSkill) -> bool:
    duplicates, is_weaker = runtime(loser.target).duplicates, root_priority(loser) > root_priority(winner)
    if duplicates is Duplicates.NEWEST_WINS:
        return is_weaker or None not in (loser.saved, winner.saved)
    return duplicates is Duplicates.FIRST_WINS and (is_weaker or loser.target in _READ_IN_ORDER)


def keeps_both(target: str) -> bool:
    return runtime(target).duplicates is Duplicates.BOTH_KEPT


def outcome(conflict: NameConflict) -> str:
    """A clause that follows the runtime's title, in a sentence about the loser."""
    if conflict.is_settled:
        return "loads that one in place of this"
    return {
        Duplicates.BOTH_KEPT: "lists both under it",
        Duplicates.NEWEST_WINS: "keeps whichever was saved last",
        Duplicates.LAST_WINS: "keeps whichever is read last",
    }.get(runtime(conflict.loser.target).duplicates, "keeps only one of the two")
