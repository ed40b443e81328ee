"""Lets work depend on a part of a folder's listing, so that an entry that it never asked about leaves it warm.

The key of a part is `PART`, the folder and a tag, which stands for some names. The fact itself says nothing: a part has
changed if the folder's listing has gained or lost one of those names, or holds it as another kind of entry.
"""

from collections.abc import Callable, ItemsView, Iterator, Mapping
from importlib import import_module
from sys import intern
from typing import Any
from zlib import crc32

from skilllint.cache.facts import LISTING, PART
from skilllint.fs.base import EntryKind, caseless
from skilllint.inputs import now

_TESTS = {
    "is_manifest": "skilllint.model.scripts.declarations",
    "is_skill_file": "skilllint.model.layout",
    "may_name_frameworks": "skilllint.model.dependencies",
}
"""The modules of the tests that can be tags. Each looks at nothing but the name that it is given."""


class RecordedListing(Mapping[str, EntryKind]):
    """A listing that notes each name that is looked up, or the whole listing if it is counted or gone through."""

    __slots__ = ("_folder", "_keys", "_whole", "unrecorded")

    def __init__(self, folder: str, entries: dict[str, EntryKind]) -> None:
        self.unrecorded = entries
        self._folder, self._whole = folder, intern(LISTING + folder)
        self._keys: dict[str, str] = {}

    def note_name(self, name: object) -> None:
        if not isinstance(name, str):  # Such as None, which no listing holds.
            return
        if (key := self._keys.get(name)) is None:
            key = self._keys[name] = self._part(_tag_of(name))
        _note(key)

    def note_test(self, test: Callable[[str], object]) -> None:
        is_known = _TESTS.get(test.__qualname__) == test.__module__
        _note(self._part(test.__qualname__) if is_known else self._whole)

    def _part(self, tag: str) -> str:
        key = intern(f"{PART}{self._folder}\0{tag}")
        if now.recording:
            now.recording.facts[key] = True
        return key

    def __contains__(self, name: Any) -> bool:
        self.note_name(name)
        return name in self.unrecorded

    def __getitem__(self, name: str) -> EntryKind:
        self.note_name(name)
        return self.unrecorded[name]

    def get(self, name: str, default: Any = None) -> Any:
        self.note_name(name)
        return self.unrecorded.get(name, default)

    def _all(self) -> dict[str, EntryKind]:
        _note(self._whole)
        return self.unrecorded

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def items(self) -> ItemsView[str, EntryKind]:
        return self._all().items()

    def __or__(self, other: Mapping[str, EntryKind]) -> dict[str, EntryKind]:
        return self._all() | dict(other.items())

    def __ror__(self, other: dict[str, EntryKind]) -> dict[str, EntryKind]:
        return other | self._all()


def _note(key: str) -> None:
    if now.inputs is not None:
        now.inputs.add(key)


def _tag_of(name: str) -> str:
    """Return a number for all spellings of a name. It is too short to give away a secret that a skill's path holds."""
    return str(crc32(caseless(name).encode(errors="surrogatepass")) & 0xFFFF)


class ListingChange:
    """The names in which two texts of one listing differ."""

    def __init__(self, before: str, after: str) -> None:
        self.names = {row[2:] for row in set(before.split("\n/")).symmetric_difference(after.split("\n/")) if row}
        self._tags = set(map(_tag_of, self.names))

    def touches(self, tag: str) -> bool:
        if tag in _TESTS:
            return any(map(getattr(import_module(_TESTS[tag]), tag), self.names))
        return tag in self._tags
