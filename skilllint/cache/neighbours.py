"""Keeps the summaries of a large library's skills for the hook, which compares one skill with all its neighbours."""

from typing import Any
from zlib import crc32

from skilllint.cache import facts
from skilllint.cache.invocation import Invocation
from skilllint.cache.secret_texts import keys_with_secrets
from skilllint.model.workspace import Workspace
from skilllint.secrets.masking import known_patterns

_FEWEST_NEW = 200  # Reading fewer files again is quicker than writing the entry.


class Neighbours:
    """Gives a workspace the stored summaries. Each is found by the stamp of its file, so none can be out of date."""

    def __init__(self, invocation: Invocation, workspace: Workspace) -> None:
        self._invocation, self._workspace = invocation, workspace
        self._name = invocation.name_for("neighbours")
        entry: Any = invocation.store.read(self._name, invocation.version) or (None, {})
        self._patterns, self._stored = entry
        workspace.summaries.update(self._stored)

    def store(self) -> None:
        store, known = self._invocation.store, self._workspace.summaries
        patterns = crc32(ascii(known_patterns()).encode()) & 0xFFFF  # Too short to give a pattern away.
        scanned = self._stored if patterns == self._patterns else {}
        is_due = len(known) - len(scanned) >= _FEWEST_NEW or (self._stored and not scanned)
        if not is_due or facts.COMPARES_CONTENT or not store.prepare():
            return
        if not any(map(store.lies_within, self._workspace.repositories)):
            kept = {stamp: tuple(known[stamp]) for stamp in known.keys() & self._workspace.disk.stamps.values()}
            for stamp in keys_with_secrets({stamp: kept[stamp] for stamp in kept.keys() - scanned.keys()}):
                del kept[stamp]
            store.write(self._name, self._invocation.version, (patterns, kept))
