"""The parts of a runtime's search that need a look at the disk: where links lead, and what enclosing skills allow."""

from collections.abc import Iterator
from itertools import islice

from skilllint.fs.paths import is_within, join, name_of, parent_of, upward
from skilllint.model.skill import Skill
from skilllint.model.walk import skill_file_in
from skilllint.runtimes.base import Reading, Route, Runtime, Search, Source
from skilllint.runtimes.search import Miss, Obstacle, misses

_COPY = "replace the link with a copy of the file"
_LEAVES_ROOT = Miss(Obstacle.LINKED_FOLDER, "refuses a folder that is linked from outside this root")
_LEAVES_FOLDER = Miss(Obstacle.LINKED_FILE, "refuses a skill file that is linked from outside its folder", _COPY)
_HARD_LINK = Miss(Obstacle.HARD_LINK, "refuses a skill file that has a second hard link", _COPY)


def misses_in_place(model: Runtime, skill: Skill, root: str, path: str, route: Route) -> list[Miss]:
    """Return every reason why a runtime does not find the skill file at `path`, in the root of that name."""
    search = model.search
    if search.sub_skill_key and route.is_inside_skill:
        is_open = all(outer.has_sub_skills for outer in _outer_readings(model, skill, path, route))
        route = route._replace(is_inside_skill=not is_open)
    return [*misses(search, route), *_refused_links(search, skill, root, path, route)]


def _refused_links(search: Search, skill: Skill, root: str, path: str, route: Route) -> Iterator[Miss]:
    disk = skill.repository.disk
    if route.is_linked_folder and root in search.confined_roots:
        *steps, top = islice(upward(parent_of(path)), len(route.folders) + 1)
        if not all(is_within(disk.real_path(step), disk.real_path(top)) for step in steps):
            yield _LEAVES_ROOT
    if search.refuses_shared_files:
        if route.is_linked_file and not is_within(disk.real_path(path), disk.real_path(parent_of(path))):
            yield _LEAVES_FOLDER
        elif disk.has_hard_link(disk.real_path(path)):
            yield _HARD_LINK


def as_sub_skill(reading: Reading, model: Runtime, skill: Skill, path: str, route: Route) -> Reading:
    """Return the reading under its full name, `OUTER.NAME`, if the runtime found the skill inside another."""
    outers = _outer_readings(model, skill, path, route) if model.search.sub_skill_key and reading.loaded else []
    if not outers or not all(outer.has_sub_skills for outer in outers):
        return reading
    full = ""
    for name in (each.name or "" for each in (*outers, reading)):
        full = name if not full or f"{name}.".startswith(f"{full}.") else f"{full}.{name}"
    return reading._replace(identity=full, is_sub_skill=True)


def _outer_readings(model: Runtime, skill: Skill, path: str, route: Route) -> list[Reading]:
    """Return what the runtime reads from each skill between the root and this one, outermost first."""
    repository, readings = skill.repository, []
    for folder in map(repository.disk.real_path, islice(upward(parent_of(path)), 1, len(route.folders))):
        if is_within(folder, repository.top) and skill_file_in(folder, repository.disk) in model.search.file_names:
            readings.append(model.read(Source(repository.read(join(folder, "SKILL.md")).data, name_of(folder))))
    return readings[::-1]
