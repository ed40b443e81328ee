"""Lets work depend on a part of a folder's listing, so that an entry that it never asked about leaves it warm.

The key of a part is `PART`, the folder and a tag, which stands for some names. A part has changed if the folder's
listing has gained or lost one of those names, or holds it as another kind of entry.
"""

from collections.abc import Callable, ItemsView, Iterator, Mapping
from importlib import import_module
from sys import intern
from typing import Any
from zlib import crc32

from skilllint.cache.facts import LISTING
from skilllint.fs.base import EntryKind, caseless
from skilllint.inputs import PART, now

_TESTS = {
    "is_manifest": "skilllint.model.scripts.declarations",
    "is_skill_file": "skilllint.model.layout",
    "may_name_frameworks": "skilllint.model.dependencies",
}
"""The modules of the tests that can be tags. Each looks at nothing but the name that it is given."""
_KINDS = {str(kind.value): kind for kind in EntryKind}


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
            key = self._keys[name] = _part(self._folder, _tag_of(name))
        _note(key)

    def note_test(self, test: Callable[[str], object]) -> None:
        is_known = _TESTS.get(test.__qualname__) == test.__module__
        _note(_part(self._folder, test.__qualname__) if is_known else self._whole)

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


def _part(folder: str, tag: str) -> str:
    return f"{PART}{folder}\0{tag}"


def _note(key: str) -> None:
    if now.inputs is not None:
        now.inputs.add(key)


def _tag_of(name: str) -> str:
    """Return a number for all spellings of a name. It is too short to give away a secret that a skill's path holds."""
    return str(crc32(caseless(name).encode(errors="surrogatepass")) & 0xFFFF)


def changed_names(before: str, after: str) -> set[str]:
    """Return the names in which two texts of one listing differ."""
    return {row[2:] for row in set(before.split("\n/")).symmetric_difference(after.split("\n/")) if row}


def parts_with(folder: str, names: set[str]) -> list[str]:
    """Return the keys of the parts of a folder's listing that stand for any of these names."""
    tests = (tag for tag, module in _TESTS.items() if any(map(getattr(import_module(module), tag), names)))
    return [_part(folder, tag) for tag in (*map(_tag_of, names), *tests)]


def entries_in(text: str) -> dict[str, EntryKind]:
    """Return the listing that `listing_text` made this text of."""
    return {row[2:]: _KINDS[row[0]] for row in text.split("\n/") if row}
