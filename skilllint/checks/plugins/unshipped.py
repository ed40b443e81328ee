"""Skills and plugins that are in the repository, but that no manifest ships."""

from collections.abc import Iterator

from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.fs.paths import below, is_within, join, name_of, parent_of
from skilllint.messages import quote
from skilllint.model.library import Library
from skilllint.model.manifests import CLAUDE_MARKETPLACE, CLAUDE_PLUGIN, CODEX_PLUGIN
from skilllint.model.plugins import (
    folders_in,
    listed_skill_folders,
    local_entries,
    manifest_root,
    marketplaces_around,
    searched_folders,
)
from skilllint.model.roles import has_inactive_folder, has_resource_folder
from skilllint.model.skill import Skill
from skilllint.model.walk import skill_file_in
from skilllint.records import NamedTuple
from skilllint.registry import library_rule, skill_rule
from skilllint.severity import Severity


class _Shipped(NamedTuple):
    names: set[str]
    """The names of the shipped skills' folders and of the entries. A namesake is taken for a copy of what ships."""
    parents: set[str]
    """The folders that hold a shipped skill."""


@skill_rule("unshipped-skill", Severity.WARNING)
def unshipped_skill(skill: Skill) -> Iterator[Finding]:
    for target, unshipped in (("claude-code", _left_out_by_claude), ("codex", _left_out_by_codex)):
        if target in skill.targets and (said := unshipped(skill)):
            severity = Severity.INFO if _may_be_private(skill) else None
            yield Finding(skill.file, WHOLE_FILE, *said, severity=severity, targets=(target,))
            return


def _may_be_private(skill: Skill) -> bool:
    folders = below(skill.folder, skill.library.folder).split("/")
    field = skill.frontmatter.get("metadata")
    internal = field.node.get("internal") if field and field.node else None
    is_marked = skill.folder_name.startswith(("_", ".")) or (internal is not None and internal.text == "true")
    return is_marked or has_inactive_folder(folders) or has_resource_folder(folders[:-1])


def _left_out_by_claude(skill: Skill) -> tuple[str, str] | None:
    library, parent = skill.library, parent_of(skill.folder)
    if name_of(library.folder) == ".claude-plugin":
        plugin = skill.workspace.library(parent_of(library.folder), skill.repository)
        listed = {*listed_skill_folders(plugin), *searched_folders(plugin, plugin.folder)}
        is_installed = bool(plugin.manifests.keys() & {CLAUDE_PLUGIN, CLAUDE_MARKETPLACE})
        if is_installed and listed.isdisjoint([parent, skill.folder]) and not _has_namesake(skill, plugin):
            return "Claude Code looks for no skill inside `.claude-plugin`", "move `skills` up, beside that folder"
        return None
    markets = list(marketplaces_around(library))
    if any(not market.memo(_SearchedFolders)[library.folder].isdisjoint([parent, skill.folder]) for market in markets):
        return None
    shipped = [market.memo(_shipped) for market in markets]
    if any(not each.names.isdisjoint([skill.folder_name, skill.summary.name]) for each in shipped):
        return None
    for market, each in zip(markets, shipped, strict=True):
        is_passed_over = market.folder in local_entries(market) and parent == join(market.folder, "skills")
        if parent in each.parents or is_passed_over:
            path = quote("./" + below(skill.folder, market.folder))
            message = "no entry of the marketplace ships this skill, so nobody who installs from it gets the skill"
            return message, f"list {path} in {quote(below(market.manifests[CLAUDE_MARKETPLACE].path, market.repository.top))}"
    if CLAUDE_PLUGIN in library.manifests and parent == library.folder and library.memo(_has_no_skills):
        message = "Claude Code looks for a plugin's skills in `skills/`, so the plugin installs without this one"
        return message, f"move it to {quote('skills/' + skill.folder_name)}, or list it under `skills` in `plugin.json`"
    return None


class _SearchedFolders(dict[str, set[str]]):
    """The folders that a marketplace searches for each plugin, worked out when first asked for."""

    def __init__(self, market: Library) -> None:
        self._market = market

    def __missing__(self, folder: str) -> set[str]:
        return self.setdefault(folder, searched_folders(self._market, folder))


def _has_namesake(skill: Skill, plugin: Library) -> bool:
    return skill.repository.disk.has(join(plugin.folder, "skills"), skill.folder_name)


def _has_no_skills(plugin: Library) -> bool:
    root = manifest_root(plugin, CLAUDE_PLUGIN)
    lists_none = root is not None and not root.at("skills")
    return lists_none and "skills" not in plugin.entries and not skill_file_in(plugin.folder, plugin.repository.disk)


def _shipped(market: Library) -> _Shipped:
    repository, root, shipped = market.repository, manifest_root(market, CLAUDE_MARKETPLACE), _Shipped(set(), set())
    for entry in root.items("plugins") if root else ():  # An entry may fetch this very repository.
        texts = (value.data for key in (["name"], ["skills"], ["source", "path"]) for value in entry.strings(*key))
        shipped.names.update(name_of(text.rstrip("/")) for text in texts)
    for plugin in local_entries(market):
        searched = market.memo(_SearchedFolders)[plugin]
        for folder in (plugin, *searched, *(inner for top in searched for inner in folders_in(top, repository))):
            if skill_file_in(folder, repository.disk):
                shipped.names.add(name_of(folder))
                shipped.parents.add(parent_of(folder))
    return shipped


def _left_out_by_codex(skill: Skill) -> tuple[str, str] | None:
    plugin = skill.library
    if CODEX_PLUGIN not in plugin.manifests or not is_within(skill.folder, join(plugin.folder, "skills")):
        return None
    listed = plugin.memo(_listed_for_codex)
    # A list that names nothing in `skills/` points at a set of skills made for Codex.
    if not any(is_within(folder, join(plugin.folder, "skills")) for folder in listed) or skill.outer_folder:
        return None
    if any(is_within(skill.folder, top) or skill.repository.disk.has(top, skill.folder_name) for top in listed):
        return None
    message = "the Codex manifest's `skills` replaces `skills/` and leaves this skill out, so the plugin lacks it"
    return message, f"list {quote('./' + below(skill.folder, plugin.folder))} in `{CODEX_PLUGIN}`"


def _listed_for_codex(plugin: Library) -> list[str]:
    return listed_skill_folders(plugin, CODEX_PLUGIN)


@library_rule("unlisted-plugin", Severity.WARNING)
def unlisted_plugin(market: Library) -> Iterator[Finding]:
    listed, repository = local_entries(market), market.repository
    for parent in sorted({parent_of(folder) for folder in listed if folder != market.folder}):
        for folder in folders_in(parent, repository):
            if folder in listed or not repository.disk.has(folder, ".claude-plugin"):
                continue
            plugin = market.workspace.library(folder, repository)
            root = manifest_root(plugin, CLAUDE_PLUGIN) if CLAUDE_MARKETPLACE not in plugin.manifests else None
            name, skills = root.string("name") if root else None, plugin.root("skills").skills
            if not (name and skills):
                continue
            known = market.memo(_shipped).names
            if not known.isdisjoint([name.data, name_of(folder)]) or all(s.folder_name in known for s in skills):
                continue
            folders, file = below(folder, market.folder).split("/"), market.manifests[CLAUDE_MARKETPLACE]
            is_set_aside = has_inactive_folder(folders) or has_resource_folder(folders) or folders[-1][0] in "_."
            yield Finding(
                plugin.manifests[CLAUDE_PLUGIN],
                name.span,
                "the marketplace lists the plugins beside this one but not this one, so its skills cannot be installed",
                f"add an entry with the `source` {quote('./' + '/'.join(folders))}",
                severity=Severity.INFO if is_set_aside else None,
                targets=("claude-code",),
                related=(RelatedSpan(file, WHOLE_FILE, "the marketplace"),),
            )
