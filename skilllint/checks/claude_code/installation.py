"""Where Claude Code meets a skill: in a project, or in a plugin."""

from skilllint.fs.paths import below, is_within, join, name_of, parent_of, upward
from skilllint.model.layout import RUNTIME_ROOTS
from skilllint.model.library import Library
from skilllint.model.manifests import CLAUDE_PLUGIN, CLAUDE_SETTINGS, plugin_skill_folders, root_with
from skilllint.model.skill import Skill
from skilllint.syntax.json import JsonValue


def project_of(skill: Skill) -> Library | None:
    """Return the library whose `.claude/skills` holds the skill or a link to it."""
    return next((placed.root.library for placed in skill.placements if placed.root.name == ".claude/skills"), None)


def project_permissions(skill: Skill) -> JsonValue | None:
    """Return `permissions` from the shared settings of the project that the skill belongs to."""
    project = project_of(skill)
    settings = root_with(project.manifests.get(CLAUDE_SETTINGS), b"permissions") if project else None
    return settings.at("permissions") if settings else None


def plugin_of(skill: Skill) -> Library | None:
    """Return the library at the top of the plugin that ships the skill."""
    repository = skill.repository
    folders = upward(skill.folder, repository.top)
    top = next((folder for folder in folders if repository.disk.has(folder, ".claude-plugin")), None)
    is_in_runtime_root = all(placed.root.name in RUNTIME_ROOTS for placed in skill.placements)
    if top is None or (is_in_runtime_root and top != skill.folder and not _is_listed(skill)):
        return None
    plugin = skill.workspace.library(top, repository)
    # A marketplace may list a plugin that has no manifest of its own.
    return skill.library if CLAUDE_PLUGIN not in plugin.manifests and is_within(skill.library.folder, top) else plugin


def plugin_name(plugin: Library) -> str:
    manifest = root_with(plugin.manifests.get(CLAUDE_PLUGIN), b"name")
    name = manifest.string("name") if manifest else None
    return str(name.data) if name else name_of(plugin.folder)


def hook_path(skill: Skill, name: str) -> str:
    """Return a hook's path to a bundled file. Outside a plugin, `CLAUDE_PLUGIN_ROOT` is the skill's own folder."""
    plugin = None if project_of(skill) else plugin_of(skill)
    folder = below(skill.folder, plugin.folder) if plugin else ""
    return f"{join('${CLAUDE_PLUGIN_ROOT}', folder)}/{name}"


def _is_listed(skill: Skill) -> bool:
    return not plugin_skill_folders(skill.library).isdisjoint([skill.folder, parent_of(skill.folder)])
