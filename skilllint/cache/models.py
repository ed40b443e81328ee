"""The workspace of a cached run, whose skills, libraries and roots pass on the inputs of what they remember.

Every `cached` attribute of those classes is covered, including one that is added later.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from sys import intern
from typing import Any, Self, TypeVar

from skilllint.cache.facts import FILE, SELECTED, digest
from skilllint.cache.observers import RecordedGit, SharedMemos, depend_on, recording
from skilllint.config import Options, Settings, SettingsFinder
from skilllint.fs.base import FileSystem
from skilllint.fs.git import Git
from skilllint.fs.repository import Repository
from skilllint.inputs import UNKNOWN, Inputs, Shared, note_chance, now
from skilllint.lazy import cached
from skilllint.model.library import Library, Root
from skilllint.model.skill import LARGE_PARTS, Skill
from skilllint.model.summary import SkillSummary
from skilllint.model.workspace import Workspace

SUMMARY, WALK = "SW"
"""Facts that are worked out from others. Their users stay warm through a change that leaves the value as it was."""

_OWN_PARTS = ("placements", "targets", "outer_folder")  # A library's rules ask few skills for these.
# The work in hand needs no record of how a skill's settings were found: any change to those makes all work stale.
_PLAIN_PARTS = ("inputs", "settings")
_Result = TypeVar("_Result")
_Model = TypeVar("_Model", bound=type)


class _Part:
    """Stands in for a `cached` attribute, and sees every use of it."""

    def __init__(self, name: str, compute: Callable[[Any], Any]) -> None:
        self.name, self.compute, self.record = name, compute, f"_shared_{name}"

    def __get__(self, model: Any, owner: type | None = None) -> Any:
        state = model.__dict__
        if self.name not in state:
            state[self.record] = shared = Shared(self.compute, model)
            state[self.name] = shared.value
        return state[self.record].take()

    def __set__(self, model: Any, value: object) -> None:
        model.__dict__[self.name] = value
        model.__dict__[self.record] = shared = Shared(lambda: value)
        shared.inputs.add(UNKNOWN)


class _LargePart(_Part):
    """A part that a skill frees after its check. Another skill that uses one depends on all that this one looked at."""

    def __get__(self, skill: Any, owner: type | None = None) -> Any:
        state = skill.__dict__
        if self.name not in state:
            state[self.name] = skill.inputs.compute(self.compute, skill)
        elif now.inputs is not skill.inputs:
            now.inputs.add(skill.inputs.id)  # type: ignore[union-attr]
        return state[self.name]


class _OwnPart(_LargePart):
    """A part that has inputs of its own only if something other than the skill's check is the first to ask for it."""

    def __get__(self, skill: Any, owner: type | None = None) -> Any:
        state = skill.__dict__
        is_own = self.record not in state and (self.name in state or now.inputs is state.get("inputs"))
        return (_LargePart if is_own else _Part).__get__(self, skill)


class _Summary(_Part):
    def __get__(self, skill: Any, owner: type | None = None) -> Any:
        state, derived, key = skill.__dict__, recording().derived, intern(SUMMARY + skill.path)
        now.inputs.add(key)  # type: ignore[union-attr]
        if key not in derived:
            outer, now.inputs = now.inputs, Inputs(-1)
            try:
                skill.workspace.disk.expect(skill.path)
                state[self.name] = self.compute(skill)
            finally:
                now.inputs = outer
            derived[key] = tuple(state[self.name]), recording().pack([FILE + skill.path])[0]
        elif self.name not in state:
            state[self.name] = SkillSummary(*derived[key][0])
        return state[self.name]

    def __set__(self, skill: Any, value: object) -> None:
        skill.__dict__[self.name] = value


class _Walk(_Part):
    def __get__(self, root: Any, owner: type | None = None) -> Any:
        state, key = root.__dict__, intern(f"{WALK}{root.library.folder}\0{root.name}")
        now.inputs.add(key)  # type: ignore[union-attr]
        if self.name not in state:
            outer, now.inputs = now.inputs, Inputs(-1)
            try:
                state[self.name] = self.compute(root)
                keys = recording().pack(recording().keys_of(now.inputs))[0]
            finally:
                now.inputs = outer
            value = digest(ascii(state[self.name]).encode())
            if recording().derived.setdefault(key, (value, keys))[0] != value:
                note_chance()
        return state[self.name]


def _with_parts(**special: type[_Part]) -> Callable[[_Model], _Model]:
    def replace(model: _Model) -> _Model:
        for name in dir(model):
            if isinstance(attribute := getattr(model, name), cached) and name not in _PLAIN_PARTS:
                setattr(model, name, special.get(name, _Part)(name, attribute.compute))  # type: ignore[attr-defined]
        return model

    return replace


class _SkillInputs(Inputs):
    __slots__ = ("folder",)
    folder: str


@_with_parts(summary=_Summary, **dict.fromkeys(LARGE_PARTS, _LargePart), **dict.fromkeys(_OWN_PARTS, _OwnPart))
class RecordedSkill(Skill):
    @cached
    def inputs(self) -> Inputs:  # type: ignore[override]
        inputs = _SkillInputs()
        inputs.folder = self.folder
        recording().work[inputs.id] = recording().unsent[inputs.id] = inputs
        return inputs

    def memo(self, analyse: Callable[[Self], _Result]) -> _Result:
        if now.inputs is not self.inputs:
            self._lend()
        return super().memo(analyse)

    def memo_of(self, analyse: Callable[[Self, Any], _Result], key: Hashable) -> _Result:
        if now.inputs is not self.inputs:
            self._lend()
        return super().memo_of(analyse, key)

    def _lend(self) -> None:
        """Tie this skill and another user of its results together: either may fill a table that both then read."""
        user, work = now.inputs, recording().work
        if user is not None:
            user.add(self.inputs.id)
            self.inputs.add(user.id if user.id in work or isinstance(user, _SkillInputs) else UNKNOWN)
            recording().unsent[self.inputs.id] = self.inputs

    def finish(self) -> None:
        self.inputs.compute(lambda: (self.summary, self.targets))
        recording().finished[self.path] = self.inputs.id
        super().finish()
        del self.inputs  # What a library's rule reads later is no input of the skill's own check.
        self.forget(*_OWN_PARTS, *(f"_shared_{name}" for name in _OWN_PARTS))
        self.__dict__ = dict(self.__dict__.items())  # A dictionary keeps the room of what was deleted from it.


@_with_parts(_walk=_Walk)
class RecordedRoot(SharedMemos, Root):
    pass


@_with_parts()
class RecordedLibrary(SharedMemos, Library):
    def root(self, name: str) -> Root:
        if name not in self._roots:
            self._roots[name] = RecordedRoot(self, name)
        return self._roots[name]


class _RecordedFinder(SettingsFinder):
    def _load(self, path: str, base: str, project: Repository) -> Settings | None:
        return recording().everyone.compute(super()._load, path, base, project)


class _Selection(Collection[str]):
    """The skills being checked. Asking about one is a fact, so that the others stay warm when it comes or goes."""

    def __init__(self, paths: Collection[str]) -> None:
        self._paths = paths

    def __contains__(self, path: Any) -> bool:
        depend_on(key := intern(SELECTED + path))
        recording().set_fact(key, is_selected := path in self._paths)
        return is_selected

    def __iter__(self) -> Iterator[str]:
        depend_on(UNKNOWN)
        return iter(self._paths)

    def __len__(self) -> int:
        depend_on(UNKNOWN)
        return len(self._paths)


class RecordedWorkspace(Workspace):
    def __init__(self, options: Options, disk: FileSystem, named: Iterable[str] | None = None) -> None:
        super().__init__(options, disk, named)
        self.settings = _RecordedFinder(options)
        self._linked_first: set[Library] = set()

    def note_links_first(self, libraries: set[Library]) -> None:
        """Find links before the context is taken. It lists them, so no skill need depend on the search for them."""
        for library in libraries:
            self.note_links_around(library)
        self._linked_first |= libraries

    def note_links_around(self, library: Library) -> None:
        if library not in self._linked_first:
            super().note_links_around(library)

    @property
    def selected(self) -> Collection[str]:
        return self._selected

    @selected.setter
    def selected(self, paths: Collection[str]) -> None:
        self._selected = _Selection(paths)

    def repository(self, top: str, git: Git | None = None) -> Repository:
        if top not in self.repositories:
            git = git or (RecordedGit(top) if self.disk.is_work_tree(top) else None)
            if recording().everyone.compute(super().repository, top, git).disk is not self.disk:
                note_chance()  # A sparse checkout, some of whose files are read from git.
        return self.repositories[top]

    def library(self, folder: str, repository: Repository) -> Library:
        if folder not in self._libraries:
            self._libraries[folder] = RecordedLibrary(folder, repository, self)
        return self._libraries[folder]

    def skill(self, path: str, repository: Repository) -> Skill:
        if path not in self._skills:
            recording()
            self._skills[path] = RecordedSkill(path, repository, self)
        return self._skills[path]
