"""Reports skills that a target never finds, or finds by accident."""

from collections.abc import Iterator
from functools import lru_cache

from skilllint.findings import WHOLE_FILE, Finding, Fix, RelatedSpan, Safety
from skilllint.fs.base import EntryKind
from skilllint.fs.paths import below, is_within, join, parent_of, upward
from skilllint.messages import agree, count, listing, quote
from skilllint.model.catalog.precedence import Missed, is_plugin_root, missed_by
from skilllint.model.library import Root
from skilllint.model.manifests import plugin_skill_folders
from skilllint.model.roles import has_inactive_folder, has_resource_folder
from skilllint.model.skill import Skill
from skilllint.model.walk import skill_file_in
from skilllint.registry import folder_rule
from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Search
from skilllint.runtimes.index import FRAMEWORK_ROOTS, OWN_ROOTS, PLUGIN_FOLDERS
from skilllint.runtimes.search import Obstacle, misses
from skilllint.severity import Severity

TO_SKILL_FILE = Fix("rename it to `SKILL.md`", Safety.UNSAFE, new_name="SKILL.md")


def _missed(skill: Skill, *obstacles: Obstacle) -> list[Missed]:
    return [missed for missed in skill.memo(_all_missed) if missed.miss.obstacle in obstacles]


def _all_missed(skill: Skill) -> list[Missed]:
    tried = ((search, placed.route) for placed in skill.placements for search in _searches(placed.targets))
    may_miss = any(search.refuses_shared_files or misses(search, route) for search, route in tried)
    return missed_by(skill) if may_miss else []


@lru_cache(maxsize=64)
def _searches(targets: tuple[str, ...]) -> set[Search]:
    return {runtime(target).search for target in targets}


def _reasons(missed: list[Missed]) -> str:
    titles: dict[str, list[str]] = {}
    for target, _, miss in missed:
        titles.setdefault(miss.reason, []).append(runtime(target).title)
    return "; ".join(agree(names, reason) for reason, names in titles.items())


def _targets(missed: list[Missed]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(target for target, _, _ in missed))


@folder_rule("wrong-file-name", Severity.ERROR, Safety.UNSAFE)
def wrong_file_name(skill: Skill) -> Iterator[Finding]:
    missed = _missed(skill, Obstacle.FILE_NAME)
    if not missed or _is_sample(skill):
        return
    placement = missed[0].placement
    is_own_name = placement.route.file_name == skill.file.name
    file = skill.file if is_own_name else skill.file_at(placement.path)
    message = f"{quote(placement.route.file_name)} is never loaded: {_reasons(missed)}"
    advice = "rename it to `SKILL.md`, with `git mv` where the file system ignores case"
    if has_inactive_folder(placement.route.folders[:-1]):  # Renaming it could bring a retired skill back.
        yield Finding(file, WHOLE_FILE, message, advice, severity=Severity.INFO, targets=_targets(missed))
    else:
        yield Finding(file, WHOLE_FILE, message, advice, TO_SKILL_FILE, targets=_targets(missed))


def _is_sample(skill: Skill) -> bool:
    """Return whether a skill is an example, template or test that another skill bundles."""
    outer = skill.outer_folder
    return outer is not None and has_resource_folder(below(skill.folder, outer).split("/"))


@folder_rule("unreachable-skill", Severity.ERROR)
def unreachable_skill(skill: Skill) -> Iterator[Finding]:
    missed = _missed(skill, Obstacle.DEPTH, Obstacle.HIDDEN_FOLDER, Obstacle.SKIPPED_FOLDER)
    if not missed or _outer(skill):
        return
    placement = missed[0].placement
    root, folders = placement.root, placement.route.folders
    advice = f"move it to {quote(join(root.name, folders[-1].lstrip('.')))}"
    if any("/".join(folders) in runtime(target).reserved_folders for target in _targets(missed)):
        advice = "choose another name with `skilllint rename`"
    elif root.name == "skills" and not root.library.entries.keys().isdisjoint(PLUGIN_FOLDERS):
        advice += ", or list its folder under `skills` in `plugin.json`"
    message = f"the skill is not found at {quote(join(root.name, '/'.join(folders)))}: {_reasons(missed)}"
    yield Finding(skill.file, WHOLE_FILE, message, advice, None, _severity(skill, missed), _targets(missed))


def _severity(skill: Skill, missed: list[Missed]) -> Severity:
    """Return the severity for an unreachable skill, which is lower where the author may have meant it."""
    placement = missed[0].placement
    *groups, own = placement.route.folders
    is_built_in = any(group in runtime(target).own_groups for group in groups for target in IDS)
    if is_built_in or has_inactive_folder([*groups, own] if own.startswith(".") else groups):
        return Severity.INFO
    if skill.settings.targets is None and is_reader_unknown(placement.root):
        return Severity.INFO
    if skill.settings.targets is not None or placement.root.name != "skills":
        return Severity.ERROR
    if all(runtime(target).takes_groups_as_roots for target in _targets(missed)):
        return Severity.WARNING if placement.root.memo(_has_shallow_skill) else Severity.INFO
    picked = plugin_skill_folders(placement.root.library) - {placement.root.path}
    if picked:  # The manifest picks the skills that it ships.
        return Severity.INFO
    return Severity.WARNING if placement.is_published else Severity.ERROR


def is_reader_unknown(root: Root) -> bool:
    """Return whether a root is a framework's, and the project neither depends on nor names one that reads it."""
    if root.name not in FRAMEWORK_ROOTS or root.name not in OWN_ROOTS:
        return False
    in_use = (*root.library.frameworks, *(root.library.settings.targets or ()))
    return not any(root.name in runtime(target).roots for target in in_use)


def _has_shallow_skill(root: Root) -> bool:
    return any(parent_of(skill.folder) == root.path for skill in root.found)


@folder_rule("skipped-link", Severity.ERROR)
def skipped_link(skill: Skill) -> Iterator[Finding]:
    for obstacle in (Obstacle.LINKED_FILE, Obstacle.LINKED_FOLDER, Obstacle.HARD_LINK):
        if not (missed := _missed(skill, obstacle)) or _outer(skill):
            continue
        placement, disk = missed[0].placement, skill.repository.disk
        if obstacle is not Obstacle.LINKED_FOLDER:
            link = skill.path if placement.route.is_linked_folder else placement.path
            advice = "swap the link and the real file, or link the whole folder instead"
        else:
            above = upward(parent_of(placement.path), placement.root.path)
            link = next((path for path in above if disk.entry(path) is EntryKind.LINK), placement.path)
            advice = "swap the link and the real folder, so that the folder is here"
        advice = next((each.miss.advice for each in missed if each.miss.advice), advice)
        message = f"the skill is never loaded from here: {_reasons(missed)}"
        yield Finding(skill.file_at(link), WHOLE_FILE, message, advice, targets=_targets(missed))


def _outer(skill: Skill) -> str | None:
    """Return the folder of the skill that contains this one, unless that folder is a root."""
    placement = skill.placements[0]
    is_inside = placement.route.is_inside_skill and skill.outer_folder != placement.root.path
    return skill.outer_folder if is_inside else None


@folder_rule("nested-skill", Severity.WARNING)
def nested_skill(skill: Skill) -> Iterator[Finding]:
    outer = _outer(skill)
    if outer is None:
        return
    installed = [target for target in skill.targets if skill.is_installed_for(target)]
    missing = _targets(skill.memo(_all_missed))
    finders = [t for t in installed or skill.targets if runtime(t).search.enters_skills and t not in missing]
    # A runtime without roots is handed one folder.
    finders = [target for target in finders if runtime(target).roots and skill.readings[target].loaded]
    non_finders = [t for t in _targets(_missed(skill, Obstacle.INSIDE_SKILL)) if not _is_bundled(skill, outer)]
    effects = _clause(finders, "lists it as a skill of its own") + _clause(non_finders, "never finds it")
    if not effects:
        return
    is_meant = all(runtime(target).allows_nested_skills for target in finders) and not _is_sample(skill)
    is_harmless = not non_finders and (not installed or is_meant)
    yield Finding(
        skill.file,
        WHOLE_FILE,
        f"this lies inside the skill {quote(below(outer, skill.placements[0].root.path))}, so {', but '.join(effects)}",
        "move it beside that skill or, if it is not a skill, give the file another name",
        severity=Severity.INFO if is_harmless else Severity.ERROR if non_finders and not skill.is_published else None,
        targets=(*finders, *non_finders),
    )


def _is_bundled(skill: Skill, outer: str) -> bool:
    """Return whether the outer skill uses this one as a bundled file, so that no runtime needs to find it."""
    if _is_sample(skill):
        return True
    name = skill_file_in(outer, skill.repository.disk) or ""
    text = skill.workspace.skill(join(outer, name), skill.repository).file.text
    return f"{below(skill.folder, outer).partition('/')[0]}/" in text


def _clause(targets: list[str], effect: str) -> list[str]:
    """Return a clause that says that these runtimes have this effect, in a list that is empty if none does."""
    return [agree((runtime(target).title for target in targets), effect)] if targets else []


@folder_rule("skill-file-in-root", Severity.ERROR)
def skill_file_in_root(skill: Skill) -> Iterator[Finding]:
    if skill.placements[0].route.folders and skill.folder_name != "skills":
        return
    roots = [root for root in skill.library.roots if is_within(root.path, skill.folder)]
    others = [other for root in roots for other in root.skills if other is not skill]
    here = next((root for root in roots if root.path == skill.folder and root.name), None)
    installed = (skill.settings.targets or here.inferred_targets[0]) if here else ()
    as_plugin = [target for target in installed if here and is_plugin_root(here, target)]
    non_readers = [t for t in installed if not runtime(t).search.reads_root_file and t not in as_plugin]
    has_unlisted = as_plugin and any(other.folder not in plugin_skill_folders(skill.library) for other in others)
    stoppers = [t for t in installed if runtime(t).search.root_file_hides_rest or (has_unlisted and t in as_plugin)]
    if skill.folder == skill.repository.top:
        stoppers = [target for target in skill.targets if runtime(target).stops_at_top_skill] or stoppers
    stoppers = stoppers if others else []
    hiding = f"takes the whole folder for one skill, which hides {count(len(others), 'other skill')}"
    if effects := _clause(non_readers, "never loads it") + _clause(stoppers, hiding):
        yield Finding(
            skill.file,
            WHOLE_FILE,
            f"the skill has no folder of its own, so {listing(effects)}",
            f"move it to {quote(join(here.name if here else 'skills', skill.summary.name or 'NAME'))}",
            severity=None if installed else Severity.INFO,
            targets=(*non_readers, *stoppers),
            related=tuple(RelatedSpan(other.file, WHOLE_FILE, "hidden") for other in others[:3] if stoppers),
        )
