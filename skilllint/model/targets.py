"""Infers from where a skill sits which runtimes must be able to use it."""

from collections.abc import Callable, Container
from functools import cache

from skilllint.model.layout import SHARED_ROOT
from skilllint.runtimes import IDS, MAINSTREAM, runtime
from skilllint.runtimes.index import FRAMEWORK_ROOTS, OWN_ROOTS, PLUGIN_FOLDERS, PLUGIN_MARKERS

_PLUGIN_MARKERS = (*PLUGIN_MARKERS, ".plugin")


def infer_targets(
    root: str, entries: Container[str], is_top: bool, frameworks: Callable[[], Container[str]]
) -> tuple[tuple[str, ...], bool]:
    """Return the ids of the runtimes that read a root in place, and whether its skills are published.

    `entries` are the names in the library's folder. `frameworks` reads files, so it is called only if needed.
    """
    is_published = False
    if root in OWN_ROOTS:
        installed = [OWN_ROOTS[root]]
    elif root == SHARED_ROOT:
        installed = [target for target in MAINSTREAM if SHARED_ROOT in runtime(target).roots]
    else:
        installed = [target for folder, target in PLUGIN_FOLDERS.items() if root == "skills" and folder in entries]
        is_published = not installed or is_top or any(name in entries for name in _PLUGIN_MARKERS)
    if root not in OWN_ROOTS or root in FRAMEWORK_ROOTS:
        used = frameworks()
        models = [runtime(target) for target in IDS if target in used and target not in installed]
        installed += [model.id for model in models if root in model.roots]
        # A framework without roots is handed a path by the application.
        installed += [model.id for model in models if not model.roots and root not in OWN_ROOTS]
    return tuple(installed), is_published


@cache
def with_mainstream(installed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(target for target in IDS if target in MAINSTREAM or target in installed)
