"""Checks only the skills and libraries whose inputs have changed, and stores the results for the next run."""

import gc
import marshal
from collections.abc import Iterable, Sequence
from itertools import count, filterfalse
from typing import Any

from skilllint.cache.facts import LISTING, SCOPE, digest
from skilllint.cache.git_answers import end_questions
from skilllint.cache.invocation import Invocation
from skilllint.cache.models import SUMMARY, RecordedWorkspace
from skilllint.cache.observers import IGNORED, MODES, RecordedFileSystem, recording
from skilllint.cache.results import packed, unpacked
from skilllint.cache.secret_texts import has_secret, keys_with_secrets
from skilllint.cache.staleness import Work, carry_over_files, note_scope, stale_work
from skilllint.config import Options
from skilllint.engine.run import Checker
from skilllint.engine.runner import CheckResult
from skilllint.engine.workers import RunOptions, SkillResult
from skilllint.fs.paths import name_of, parent_of
from skilllint.inputs import EVERYONE, UNKNOWN, Inputs, Key, checksum, checksums_in, now, side_by_side
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.model.workspace import Workspace

_Stored = tuple[int, tuple[Any, ...], tuple[str, ...]]
"""The id of a result's inputs, the packed result, and a skill's targets."""
_MANY_FACTS = 15_000
_EMPTY = (set[int](), (b"",))


class CachedChecker(Checker):
    """Serves one run of `find_all` on `workspace`. Recording starts when it is made, and ends with `close`."""

    def __init__(self, invocation: Invocation, options: Options, paths: Sequence[str], *, needs_edits: bool) -> None:
        now.recording = None
        self._recording = recording()
        self._invocation, self._needs_edits = invocation, needs_edits
        self._name = invocation.name_for("results", tuple(options), list(paths))
        self._earlier = invocation.store.read(self._name, invocation.version)
        carry_over_files(self._earlier[1] if self._earlier else {})
        self.workspace = RecordedWorkspace(options, RecordedFileSystem())
        self._context = b""
        self._warm: dict[str, _Stored] = {}
        self._fresh: dict[str, _Stored] = {}
        self._earlier_work: Work = {}
        self._scanned: dict[Key, Any] = {}
        self._scanned_derived: dict[Key, Any] = {}

    def skills(self, skills: list[Skill], workspace: Workspace, run_options: RunOptions) -> list[SkillResult]:
        self.workspace.note_links_first({skill.library for skill in skills})
        self._context = _context_of(workspace)
        self._load()
        cold = [skill for skill in skills if skill.path not in self._warm]
        checked = dict(zip(cold, super().skills(cold, workspace, run_options), strict=True))
        for skill, each in checked.items():
            self._keep(skill.path, self._recording.finished.get(skill.path), each.result, each.targets)
        if len(cold) < len(skills) and not self._is_sound():
            self._warm.clear()
            rest = [skill for skill in skills if skill not in checked]
            checked.update(zip(rest, super().skills(rest, workspace, run_options), strict=True))
        return [checked[skill] if skill in checked else self._stored(skill) for skill in skills]

    def _stored(self, skill: Skill) -> SkillResult:
        _, result, targets = self._warm[skill.path]
        return SkillResult(unpacked(result), skill.summary, targets)

    def library(self, library: Library) -> CheckResult:
        name = library.folder + "/"
        if name in self._warm and not self._recording.is_spoilt:
            return unpacked(self._warm[name][1])
        inputs, links = Inputs(), self._count_links()
        if not self.workspace.covers(library.folder):  # Its rules may then go through the paths that are covered.
            note_scope(self.workspace)
            inputs.add(SCOPE)
        with side_by_side([inputs]):
            result = inputs.compute(super().library, library)
            now.inputs.discard(inputs.id)  # type: ignore[union-attr]
        self._recording.is_spoilt |= links != self._count_links()
        self._keep(name, inputs.id, result)
        return result

    def _count_links(self) -> int:
        return sum(map(len, self.workspace.links.values()))

    def _is_sound(self) -> bool:
        """Return whether the facts tell the whole story so far. A link that one check finds can affect another."""
        return not self._recording.is_spoilt and self._context == _context_of(self.workspace)

    def _keep(self, name: str, inputs: int | None, result: CheckResult, targets: tuple[str, ...] = ()) -> None:
        if inputs is None or result.crashes:
            self._recording.is_spoilt = True
        else:
            self._fresh[name] = inputs, packed(result), targets

    def _load(self) -> None:
        entry, self._earlier = self._earlier, None
        if entry is None or entry[0] != self._context or self._recording.is_spoilt:
            return
        _, facts, derived, work, results = entry
        stale = stale_work(facts, derived, work, self.workspace)
        if EVERYONE in stale or not self._is_sound():
            return
        self._earlier_work, self._scanned, self._scanned_derived = work, facts, derived
        self._recording.everyone.update(work[EVERYONE])
        for name, stored in results.items():
            if stored[0] not in stale and not (self._needs_edits and stored[1][0]):
                self._warm[name] = stored

    def store(self, transcript: list[tuple[bool, str]] | None, code: int) -> None:
        """Store the results, and what the run printed unless that is None."""
        facts, invocation = self._recording.facts, self._invocation
        self._recording.charge_changes({UNKNOWN})
        if not self._is_sound() or any(map(invocation.store.lies_within, self.workspace.repositories)):
            return
        if len(facts) > _MANY_FACTS:  # The entries then take the room of the models, which refer to each other.
            del self.workspace
            gc.collect()
        if has_secret(_text_of(key, value) for key, value in facts.items() if self._scanned.get(key, UNKNOWN) != value):
            return
        try:
            if self._fresh:
                invocation.store.write(self._name, invocation.version, self._entry())
            self._recording.work.clear()
            if transcript is not None:
                invocation.keep({k: v for k, v in facts.items() if k[0] not in (IGNORED, MODES)}, transcript, code)
        except ValueError:  # A rule put something other than plain text into a finding.
            return

    def _entry(self) -> tuple[Any, ...]:
        """Return the results with just the work and the facts that they rest on."""
        known, results = self._recording, self._warm | self._fresh
        work, numbers = self._work_behind([EVERYONE, *(stored[0] for stored in results.values())])
        checksums = [*(inputs[0] for inputs in work.values()), *(support for _, support in known.derived.values())]
        unused = _unused([*known.derived, *(key for key in known.facts if key[0] != LISTING)], checksums)
        facts, derived = dict(known.facts), dict(known.derived)
        for key in unused:
            facts.pop(key, None)
            derived.pop(key, None)
        new = (key for key, pair in derived.items() if key[0] == SUMMARY and self._scanned_derived.get(key) != pair)
        for key in keys_with_secrets({key: derived[key][0] for key in new}):
            del derived[key]
            facts[key] = None  # Never unchanged.
        stored = {name: (numbers.get(number, number), *rest) for name, (number, *rest) in results.items()}
        return self._context, facts, derived, work, stored

    def _work_behind(self, ids: list[int]) -> tuple[Work, dict[int, int]]:
        """Return some work and all that it used, and the new ids of this run's share of it."""
        known, earlier = self._recording, self._earlier_work
        # Small ids cannot be taken for those of a later run, which start with a process id.
        free = filterfalse(earlier.__contains__, count(1))
        work: Work = {}
        numbers: dict[int, int] = {}
        while ids:
            if (number := ids.pop()) not in work:
                if number in known.work:
                    numbers[number] = next(free) if number != EVERYONE else EVERYONE
                    checksums, *used = known.packed(number)
                    work[number] = checksums, *(each for each in used if known.work.get(each) not in _EMPTY)
                else:
                    work[number] = earlier.get(number) or known.pack([UNKNOWN])
                ids += work[number][1:]
        fresh = {number: work.pop(number) for number in numbers}
        for number, (checksums, *used) in fresh.items():
            work[numbers[number]] = checksums, *(numbers.get(each, each) for each in used if each != EVERYONE)
        return work, numbers

    def close(self) -> None:
        now.recording = now.inputs = None
        end_questions()


def _unused(keys: list[Key], packed: list[bytes]) -> list[Key]:
    """Return keys whose checksums are not among these."""
    by_checksum = dict(zip(map(checksum, keys), keys, strict=True))
    unused = set(by_checksum)
    for each in packed:
        unused.difference_update(checksums_in(each))
    return [by_checksum[number] for number in unused]


def _context_of(workspace: Workspace) -> bytes:
    """Return a digest of what discovery tells every check."""
    # A path within another, as a skill's folder mostly is, covers nothing more.
    outermost = [path for path in workspace.scope if not (name_of(path) and workspace.covers(parent_of(path)))]
    sets: list[Iterable[object]] = [outermost, workspace.named, workspace.forced]
    sets += [workspace.deleted, [(target, sorted(links)) for target, links in workspace.links.items()]]
    return digest(marshal.dumps([sorted(each) for each in sets], 0))


def _text_of(key: Key, value: object) -> str:
    """Return the names in a fact, which are all the text that it has."""
    if isinstance(key, tuple):
        return "\n".join([key[0], *key[1], *key[2].decode(errors="replace").split("\0")])
    names = [part for part in (value if isinstance(value, tuple) else [value]) if isinstance(part, str)]
    return "\n".join([*key[1:].split("\0"), *names])
