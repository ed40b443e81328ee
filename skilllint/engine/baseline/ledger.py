"""Tells which of a baseline's entries stands for a finding."""

from collections import Counter
from collections.abc import Mapping

from skilllint.engine.baseline.digests import Hasher
from skilllint.engine.baseline.entries import Sighting
from skilllint.engine.baseline.file import BaselineEntry
from skilllint.severity import Severity


class Ledger:
    """The entries of one baseline, each of which is taken by as many findings as it counts."""

    def __init__(self, counts: Mapping[BaselineEntry, int]) -> None:
        self.left = Counter(counts)
        self.hasher = Hasher([entry.digest for entry in counts if entry.digest])
        self._by_place: dict[tuple[str, str, str], list[BaselineEntry]] = {}
        for entry in sorted(counts, key=lambda entry: (entry.is_bare, entry.size)):
            self._by_place.setdefault((entry.path, entry.rule, entry.id), []).append(entry)

    def take(self, seen: Sighting) -> BaselineEntry | None:
        """One with the same content and room for its size or, failing that, one that recorded neither."""
        entries = self._open_to(seen)
        digest = self.hasher.find(seen.content, [e.digest for e in entries if e.digest]) if seen.content else None
        fitting = (
            e for e in entries if e.is_bare or (e.digest == digest if e.digest else 0 < seen.entry.size <= e.size)
        )
        return self._taken(next(fitting, None))

    def take_outdated(self, seen: Sighting) -> BaselineEntry | None:
        """One that stood for the finding before it grew or changed."""
        return self._taken(next(iter(self._open_to(seen)), None))

    def _open_to(self, seen: Sighting) -> list[BaselineEntry]:
        """A recorded error covers a warning, but a warning that has become an error is new."""
        path, rule, severity, id_, *_ = seen.entry
        entries = [entry for entry in self._by_place.get((path, rule, id_), ()) if self.left[entry] > 0]
        return [e for level in dict.fromkeys([severity, Severity.ERROR.value]) for e in entries if e.severity == level]

    def _taken(self, entry: BaselineEntry | None) -> BaselineEntry | None:
        if entry:
            self.left[entry] -= 1
        return entry
