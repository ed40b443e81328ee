"""The former names, until their last callers have moved to `file_system`, `real`, `memory` and `overlay`."""

from collections.abc import Mapping

from skilllint.system.file_system import SNIFFED_BYTES, Content, Entry, reason_for
from skilllint.system.memory import MemoryFileSystem
from skilllint.system.overlay import OverlayFileSystem
from skilllint.system.real import RealFileSystem

__all__ = ["SNIFFED_BYTES", "Content", "Disk", "Entry", "reason_for"]


class Disk(OverlayFileSystem):
    def __init__(self, files: Mapping[str, bytes | None] | None = None, *, is_real: bool = True) -> None:
        super().__init__(RealFileSystem() if is_real else MemoryFileSystem({}), files)

    def is_work_tree(self, folder: str) -> bool:
        return self.has(folder, ".git") and super().is_work_tree(folder)
