"""Records what each piece of work looked at, so that the cache can tell when its result is out of date.

A fact is one thing that was looked at, such as a file, under a key. An `Inputs` holds the keys of one piece of work,
and the ids of the shared work that it used. Nothing is recorded unless `now.recording` is set.

Finished work is packed: its keys become one string of checksums. Two keys that share one only cause a needless check.
"""

import os
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import count, islice
from sys import intern
from typing import Any, TypeVar
from zlib import crc32

Key = str | tuple[Any, ...]
Input = Key | int | bytes
"""A key, the id of shared work, or the checksums of some keys."""
Packed = tuple[bytes, *tuple[int, ...]]
Export = tuple[dict[Key, Any], dict[Key, Any], dict[int, Packed], dict[str, int], bool]
PART = "p"
"""The kind of key that stands for some names in a folder. It has no fact but the folder's listing."""
UNKNOWN = "?"
"""The key of a fact that never counts as unchanged."""
EVERYONE = 0
"""The id of the inputs on which every result depends."""

_Result = TypeVar("_Result")
_SEQUENCES = (list, tuple, set)
_PLAIN = frozenset([str, bytes, int, bool, type(None)])
_MOST_MEASURED = 16
_FEWEST_SETTLED = 20  # Fewer do not repay an import.
_numbers = count(1)


def checksum(key: Key) -> int:
    return crc32((key if isinstance(key, str) else ascii(key)).encode("utf-8", "surrogatepass"))


def checksums_in(packed: bytes) -> Iterable[int]:
    return memoryview(packed).cast("I")


class Inputs(set[Input]):
    __slots__ = ("id",)

    def __init__(self, number: int | None = None) -> None:
        self.id = os.getpid() << 32 | next(_numbers) if number is None else number

    def compute(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        """Do work whose inputs are these, and make the work in hand depend on them."""
        outer = now.inputs
        if outer is self or outer is None or now.recording is None:
            return work(*arguments)
        outer.add(self.id)
        now.inputs = now.recording.work[self.id] = now.recording.unsent[self.id] = self
        try:
            return work(*arguments)
        finally:
            now.inputs = outer


class Shared:
    """A result that is worked out once and then handed to all who ask, each of whom inherits its inputs."""

    __slots__ = ("inputs", "size", "value")

    def __init__(self, work: Callable[..., Any], *arguments: Any) -> None:
        self.inputs = Inputs()
        self.value = self.inputs.compute(work, *arguments)
        self.size = _size(self.value)

    def take(self) -> Any:
        if now.inputs is not None and now.recording:
            now.inputs.add(self.inputs.id)
            if self.size is not None:
                now.recording.handed_out.setdefault(self, set()).add(now.inputs.id)
        return self.value


class Recording:
    def __init__(self) -> None:
        self.facts: dict[Key, Any] = {}
        self.derived: dict[Key, tuple[Any, bytes]] = {}
        """The value of each fact that is worked out from others, and the checksums of their keys."""
        self.everyone = Inputs(EVERYONE)
        self.work: dict[int, Inputs | Packed] = {EVERYONE: self.everyone}
        """The inputs by their id. Those that can no longer grow are packed."""
        self.finished: dict[str, int] = {}
        """The id of the inputs of each skill that has been checked."""
        self.is_spoilt = False
        """Whether something happened that no fact describes, so that nothing may be stored."""
        self.handed_out: dict[Shared, set[int]] = {}
        """The shared results that could have been added to since this was last looked into, and who took each."""
        self.unsent: dict[int, Inputs] = {}
        self._sent = (0, 0, 0)
        self._home: int | None = None

    def set_fact(self, key: Key, value: Any) -> None:
        if self.facts.setdefault(key, value) != value:
            self.is_spoilt = True  # It changed during the run.

    def pack(self, inputs: Iterable[Input]) -> Packed:
        checksums, ids = set[int](), []
        for each in inputs:
            if isinstance(each, int):
                ids.append(each)
            elif isinstance(each, bytes):
                checksums.update(checksums_in(each))
            else:
                is_known = each[0] == PART or each in self.facts or each in self.derived
                checksums.add(checksum(each if is_known else UNKNOWN))
        return array("I", checksums).tobytes(), *ids

    def packed(self, number: int) -> Packed:
        inputs = self.work[number]
        return self.pack(inputs) if isinstance(inputs, Inputs) else inputs

    def keys_of(self, inputs: Iterable[Input]) -> set[Key | bytes]:
        """Return the keys among some inputs, and among those of the shared work that they used."""
        seen, waiting = set(inputs), list(inputs)
        while waiting:
            if isinstance(each := waiting.pop(), int) and each != EVERYONE:
                new = set(self.work[each]) - seen
                seen |= new
                waiting += new
        return {each for each in seen if not isinstance(each, int)}

    def charge_changes(self, suspects: set[Input]) -> None:
        """Make each shared result that was added to, as a rule's own table is, depend on whoever may have done it."""
        for shared, takers in self.handed_out.items():
            if (size := _size(shared.value)) != shared.size:
                shared.size = size
                shared.inputs.update(takers if takers <= suspects else suspects)
                self.unsent[shared.inputs.id] = shared.inputs
        self.handed_out.clear()

    def expect_workers(self) -> None:
        """Mark this as the process that stores the results, so that any other exports only what it adds."""
        self._home, self._sent = os.getpid(), self._counts()
        self._settle()
        if len(self.everyone) >= _FEWEST_SETTLED:
            packed = self.pack(self.everyone)
            self.everyone.clear()
            self.everyone.update(packed)

    def _counts(self) -> tuple[int, int, int]:
        return len(self.facts), len(self.derived), len(self.finished)

    def _settle(self) -> None:
        """Empty `unsent`, and pack those of its inputs that nothing else refers to."""
        if len(self.work) < _FEWEST_SETTLED:
            self.unsent.clear()
            return
        from weakref import ref

        while self.unsent:
            number, inputs = self.unsent.popitem()
            if self.work.get(number) is inputs:
                members, alive = tuple(inputs), ref(inputs)
                del inputs, self.work[number]
                kept = alive()
                self.work[number] = self.pack(members) if kept is None else kept

    def export(self) -> Export | None:
        """Return what a worker has recorded since it last asked."""
        if self._home == os.getpid():
            self._settle()
            return None
        numbers = [EVERYONE, *self.unsent]
        self._settle()
        work = {number: self.packed(number) for number in numbers}
        self.everyone.clear()  # It can be large, and need be sent only once.
        sent, self._sent = self._sent, self._counts()
        facts, derived = _added(self.facts, sent[0]), _added(self.derived, sent[1])
        return facts, derived, work, _added(self.finished, sent[2]), self.is_spoilt

    def merge(self, exported: Export) -> None:
        facts, derived, work, finished, is_spoilt = exported
        for key, value in facts.items():
            self.set_fact(intern(key) if type(key) is str else key, value)
        for key, pair in derived.items():
            is_spoilt |= self.derived.setdefault(key, pair)[0] != pair[0]
        for number, inputs in work.items():
            if isinstance(known := self.work.get(number, ()), Inputs):
                known.update(inputs)
            else:
                self.work[number] = self.pack({*known, *inputs}) if known else inputs
        self.finished |= finished
        self.is_spoilt |= is_spoilt


def _added(table: dict[Any, Any], known: int) -> dict[Any, Any]:
    """Return a table's items after the first `known`, without touching those."""
    return dict(reversed(list(islice(reversed(table.items()), len(table) - known))))


class _Now:
    __slots__ = ("inputs", "recording")

    def __init__(self) -> None:
        self.recording: Recording | None = None
        self.inputs: Inputs | None = None
        """The inputs of the work in hand."""


now = _Now()


@contextmanager
def side_by_side(works: Iterable[Inputs | None]) -> Iterator[None]:
    """Surround pieces of work that take turns. What is looked at in nobody's turn counts for all of them."""
    recording, outer = now.recording, now.inputs
    if recording is None or not (own := [each for each in works if each is not None]):
        yield
        return
    recording.charge_changes({UNKNOWN})
    now.inputs = common = Inputs()
    try:
        yield
    finally:
        now.inputs = outer
        for each in own:
            each.update(common)
            recording.work[each.id] = recording.unsent[each.id] = each
        recording.charge_changes({each.id for each in own})


def note_chance() -> None:
    """Say that a result depends on chance, such as a time limit, so that it is not stored."""
    if now.recording:
        now.recording.is_spoilt = True


def _size(value: Any, depth: int = 2) -> int | None:
    """Return a number that grows when something is added to a value, or None if nothing can be."""
    parts: Collection[Any]
    size: int | None
    if isinstance(value, dict):
        parts, size = value.values(), len(value)
    elif isinstance(value, _SEQUENCES):
        parts, size = value, None if isinstance(value, tuple) else len(value)
    elif hasattr(value, "__dict__") and not hasattr(value, "memo"):  # A model's parts are recorded one by one.
        parts, size = value.__dict__.values(), len(value.__dict__)
    else:
        return None
    for part in parts if depth and len(parts) <= _MOST_MEASURED else ():
        if type(part) not in _PLAIN and (inner := _size(part, depth - 1)) is not None:
            size = (size or 0) + inner
    return size
