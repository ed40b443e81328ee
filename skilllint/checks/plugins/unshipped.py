"""Skills and plugins that are in the repository, but that no manifest ships."""

from collections import Counter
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
from skilllint.model.roles import TEMPLATE_SKILLS, has_inactive_folder, has_resource_folder
from skilllint.model.skill import Skill
from skilllint.model.walk import skill_file_in
from skilllint.records import NamedTuple
from skilllint.registry import library_rule, skill_rule
from skilllint.runtimes import claude_code, codex
from skilllint.severity import Severity


class _Shipped(NamedTuple):
    names: set[str]
    """The names of the shipped skills' folders and of the entries. A namesake is taken for a copy of what ships."""
    parents: Counter[str]
    """The number of shipped skills in each folder."""


class _Omission(NamedTuple):
    message: str
    advice: str
    is_a_selection: bool = False
    """Whether so many are left out that the author seems to have picked what ships."""


def _is_a_selection(shipped: int, present: int) -> bool:
    return present - shipped > max(3, shipped // 4)


def _skills_by_parent(library: Library) -> Counter[str]:
    return Counter(parent_of(skill.folder) for skill in library.members)


@skill_rule("unshipped-skill", Severity.WARNING)
def unshipped_skill(skill: Skill) -> Iterator[Finding]:
    for target, unshipped in ((claude_code.RUNTIME.id, _left_out_by_claude), (codex.RUNTIME.id, _left_out_by_codex)):
        if target in skill.targets and (said := unshipped(skill)):
            severity = Severity.INFO if said.is_a_selection or _may_be_private(skill) else None
            yield Finding(skill.file, WHOLE_FILE, said.message, said.advice, None, severity, (target,))
            return


def _may_be_private(skill: Skill) -> bool:
    folders = below(skill.folder, skill.library.folder).split("/")
    field = skill.frontmatter.get("metadata")
    internal = field.node.get("internal") if field and field.node else None
    is_named_so = skill.folder_name.startswith(("_", ".")) or skill.folder_name in TEMPLATE_SKILLS
    is_marked = is_named_so or (internal is not None and internal.text == "true")
    return is_marked or has_inactive_folder(folders) or has_resource_folder(folders[:-1])


def _left_out_by_claude(skill: Skill) -> _Omission | None:
    library, parent = skill.library, parent_of(skill.folder)
    if name_of(library.folder) == ".claude-plugin":
        return None  # `misspelt-root` reports this.
    markets = list(marketplaces_around(library))
    searched = (market.memo_of(searched_folders, library.folder) for market in markets)
    if any(parent in folders or skill.folder in folders for folders in searched):
        return None
    shipped = [market.memo(_shipped) for market in markets]
    if any(not each.names.isdisjoint([skill.folder_name, skill.summary.name]) for each in shipped):
        return None
    for market, each in zip(markets, shipped, strict=True):
        is_passed_over = market.folder in local_entries(market) and parent == join(market.folder, "skills")
        if parent in each.parents or is_passed_over:
            path = quote("./" + below(skill.folder, market.folder))
            message = "no entry of the marketplace ships this skill, so nobody who installs from it gets the skill"
            file = quote(below(market.manifests[CLAUDE_MARKETPLACE].path, market.repository.top))
            is_a_selection = _is_a_selection(each.parents[parent], library.memo(_skills_by_parent)[parent])
            return _Omission(message, f"list {path} in {file}", is_a_selection)
    if CLAUDE_PLUGIN in library.manifests and parent == library.folder and library.memo(_has_no_skills):
        message = "Claude Code looks for a plugin's skills in `skills/`, so the plugin installs without this one"
        place = quote(f"skills/{skill.folder_name}")
        return _Omission(message, f"move it to {place}, or list it under `skills` in `plugin.json`")
    return None


def _has_namesake(skill: Skill, plugin: Library) -> bool:
    return skill.repository.disk.has(join(plugin.folder, "skills"), skill.folder_name)


def _has_no_skills(plugin: Library) -> bool:
    root = manifest_root(plugin, CLAUDE_PLUGIN)
    lists_none = root is not None and not root.at("skills")
    return lists_none and "skills" not in plugin.entries and not skill_file_in(plugin.folder, plugin.repository.disk)


def _shipped(market: Library) -> _Shipped:
    repository, root, shipped = market.repository, manifest_root(market, CLAUDE_MARKETPLACE), _Shipped(set(), Counter())
    for entry in root.items("plugins") if root else ():  # An entry may fetch this very repository.
        texts = (value.data for key in (["name"], ["skills"], ["source", "path"]) for value in entry.strings(*key))
        shipped.names.update(name_of(text.rstrip("/")) for text in texts)
    seen = set[str]()
    for plugin in local_entries(market):
        searched = market.memo_of(searched_folders, plugin)
        for folder in (plugin, *searched, *(inner for top in searched for inner in folders_in(top, repository))):
            if folder not in seen and skill_file_in(folder, repository.disk):
                seen.add(folder)
                shipped.names.add(name_of(folder))
                shipped.parents[parent_of(folder)] += 1
    return shipped


def _left_out_by_codex(skill: Skill) -> _Omission | None:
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
    advice = f"list {quote('./' + below(skill.folder, plugin.folder))} in `{CODEX_PLUGIN}`"
    return _Omission(message, advice, _is_a_selection(len(listed), len(plugin.root("skills").found)))


def _listed_for_codex(plugin: Library) -> list[str]:
    return listed_skill_folders(plugin, CODEX_PLUGIN)


@library_rule("unlisted-plugin", Severity.WARNING)
def unlisted_plugin(market: Library) -> Iterator[Finding]:
    listed, repository = local_entries(market), market.repository
    parents = Counter(parent_of(folder) for folder in listed if folder != market.folder)
    for parent, number in parents.items():
        if not is_within(parent, market.folder):
            continue  # Claude Code refuses such a source, and `invalid-manifest` says so.
        others = (folder for folder in folders_in(parent, repository) if folder not in listed)
        unlisted = [folder for folder in others if repository.disk.has(folder, ".claude-plugin")]
        is_a_selection = 2 * number < len(listed) or _is_a_selection(number, number + len(unlisted))
        for folder in unlisted:
            plugin = market.workspace.library(folder, repository)
            root = manifest_root(plugin, CLAUDE_PLUGIN) if CLAUDE_MARKETPLACE not in plugin.manifests else None
            name, skills = root.string("name") if root else None, plugin.root("skills").skills
            if not (name and skills):
                continue
            known = {name for one in (market, *marketplaces_around(plugin)) for name in one.memo(_shipped).names}
            if not known.isdisjoint([name.data, name_of(folder)]) or all(s.folder_name in known for s in skills):
                continue
            folders, file = below(folder, market.folder).split("/"), market.manifests[CLAUDE_MARKETPLACE]
            names = [part.lower().replace("_", "-").removeprefix("plugin-").removesuffix("-plugin") for part in folders]
            is_set_aside = has_inactive_folder(names) or has_resource_folder(names) or folders[-1][0] in "_."
            yield Finding(
                plugin.manifests[CLAUDE_PLUGIN],
                name.span,
                "the marketplace lists the plugins beside this one but not this one, so its skills cannot be installed",
                f"add an entry with the `source` {quote('./' + '/'.join(folders))}",
                severity=Severity.INFO if is_set_aside or is_a_selection else None,
                targets=(claude_code.RUNTIME.id,),
                related=(RelatedSpan(file, WHOLE_FILE, "the marketplace"),),
            )
