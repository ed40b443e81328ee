"""Sets how often a process of skilllint's own looks for unreachable objects."""

import gc

_NEW_OBJECTS = 300_000  # About 30 MB.


def collect_rarely() -> None:
    """Spare a short run every collection. Reference counts free nearly all, but no circle may pile up in a long one."""
    gc.set_threshold(_NEW_OBJECTS, 1, 1)
