"""The names that give a folder its meaning, and the root that a skill belongs to."""

from skilllint.fs.paths import name_of, parent_of, upward

SHARED_ROOT = ".agents/skills"
OWN_ROOTS = {
    ".claude/skills": "claude-code",
    ".codex/skills": "codex",
    ".gemini/skills": "gemini-cli",
    ".github/skills": "copilot",
    ".opencode/skills": "opencode",
    ".opencode/skill": "opencode",
    ".pi/skills": "pi",
    ".cursor/skills": "cursor",
    ".agent/skills": "philschmid-agent",
}
RUNTIME_ROOTS = (SHARED_ROOT, *OWN_ROOTS)
AGENT_NATIVE_MANIFEST = "agent-native.app-skill.json"
LIBRARY_MARKERS = frozenset(
    [*(root.partition("/")[0] for root in RUNTIME_ROOTS), ".windsurf", ".claude-plugin", AGENT_NATIVE_MANIFEST]
)
"""A folder that holds one of these is a library, even with no skill in it."""
DEPENDENCY_FOLDERS = frozenset(
    [".git", ".hg", ".svn", ".venv", ".tox", ".nox", "node_modules", "site-packages", "__pycache__"]
)
BUILD_FOLDERS = frozenset(
    ["dist", "build", "out", "target", "vendor", "venv", "coverage", ".cache", ".next", ".output", ".turbo"]
)
"""Passed over where git ignores them."""

_DOCUMENT_FOLDERS = frozenset(
    """docs doc references reference guides concepts templates commands agents rules workflow workflows
    """.split()  # noqa: SIM905
)
_SPELLINGS = ("SKILL.md", "skill.md")


def is_skill_file(name: str) -> bool:
    return len(name) == 8 and name.lower() == "skill.md"


def holds_documents(folder: str) -> bool:
    """There, `skill.md` is a page about skills. Only `SKILL.md` is a skill."""
    above = name_of(parent_of(folder))
    return above == "docs" or (name_of(folder) in _DOCUMENT_FOLDERS and above != "skills")


def best_skill_file(names: list[str]) -> str | None:
    """Where a folder holds several spellings, the one that loaders open first."""
    return next((name for name in _SPELLINGS if name in names), names[0]) if names else None


def runtime_root_name(folder: str) -> str | None:
    name = "/".join(folder.rsplit("/", 2)[-2:])
    return name if name in OWN_ROOTS or name == SHARED_ROOT else None


def root_of(skill_folder: str, top: str) -> tuple[str, str]:
    """The library's folder, and the root's path from there.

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
