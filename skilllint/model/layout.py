"""The names that give a folder its meaning, the root that a skill belongs to, and that root's targets."""

import os
from collections.abc import Callable, Container
from functools import cache

from skilllint.fs.base import FileSystem
from skilllint.fs.paths import absolute, name_of, parent_of, upward
from skilllint.runtimes import IDS, MAINSTREAM, runtime
from skilllint.runtimes.index import (
    FRAMEWORK_ROOTS,
    MARKER_FILES,
    OWN_ROOTS,
    PLUGIN_FOLDERS,
    PLUGIN_MARKERS,
    WORKSPACE_FOLDERS,
)

SHARED_ROOT = ".agents/skills"
RUNTIME_ROOTS = (SHARED_ROOT, *OWN_ROOTS)
AGENT_NATIVE_MANIFEST = "agent-native.app-skill.json"
LIBRARY_MARKERS = frozenset(
    [*(root.partition("/")[0] for root in RUNTIME_ROOTS), ".windsurf", *PLUGIN_FOLDERS, *MARKER_FILES]
)
"""A folder that holds one of these is a library, even with no skill in it."""
DEPENDENCY_FOLDERS = frozenset(
    [".git", ".hg", ".svn", ".venv", ".tox", ".nox", "node_modules", "site-packages", "__pycache__"]
)
BUILD_FOLDERS = frozenset(
    ["dist", "build", "out", "target", "vendor", "venv", "coverage", ".cache", ".next", ".output", ".turbo"]
)
"""Discovery skips these folders where git ignores them."""

_DOCUMENT_FOLDERS = frozenset(
    """docs doc references reference guides concepts templates commands agents rules workflow workflows
    """.split()  # noqa: SIM905
)
_SPELLINGS = ("SKILL.md", "skill.md")
_PLUGIN_MARKERS = (*PLUGIN_MARKERS, ".plugin")


def home_folder(disk: FileSystem) -> str:
    return disk.real_path(absolute(os.path.expanduser("~")))


def is_skill_file(name: str) -> bool:
    return len(name) == 8 and name.lower() == "skill.md"


def holds_documents(folder: str) -> bool:
    """Return whether a `skill.md` in this folder is a page about skills, so that only `SKILL.md` is a skill."""
    above = name_of(parent_of(folder))
    return above == "docs" or (name_of(folder) in _DOCUMENT_FOLDERS and above != "skills")


def best_skill_file(names: list[str]) -> str | None:
    """Return the spelling that loaders open first, of the skill files in one folder."""
    return next((name for name in _SPELLINGS if name in names), names[0]) if names else None


def runtime_root_name(folder: str) -> str | None:
    name = "/".join(folder.rsplit("/", 2)[-2:])
    return name if name in OWN_ROOTS or name == SHARED_ROOT else None


def workspace_owner(root: str) -> str | None:
    """Return the id of the runtime whose workspace has the root at this path for its `skills`."""
    return next((target for folder, target in WORKSPACE_FOLDERS.items() if root.endswith(f"/{folder}/skills")), None)


def root_of(skill_folder: str, top: str) -> tuple[str, str]:
    """Return the folder of a skill's library, and the path of its root from there.

    A runtime's root comes first, then the nearest `skills`. Failing both, the parent is root and library at once.
    """
    nearest = None
    for folder in upward(skill_folder, top):
        if folder == top:
            break
        if folder.endswith(("/skills", "/skill")):
            if name := runtime_root_name(folder):
                return (parent_of(parent_of(folder)), name) if parent_of(folder) != top else (top, name_of(folder))
            if nearest is None and folder != skill_folder and folder.endswith("s"):
                nearest = parent_of(folder)
    if nearest is not None:
        return nearest, "skills"
    return (top if skill_folder == top or name_of(top) == "skills" else parent_of(skill_folder)), ""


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
