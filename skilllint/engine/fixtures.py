"""Downgrades findings in skills and plugins that are there to be tested on, copied or merged, and are not shipped."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from skilllint.findings import Finding
from skilllint.fs.paths import is_within, join, name_of, parent_of, upward
from skilllint.fs.repository import PathKind, Repository
from skilllint.lazy import regex
from skilllint.model import roles
from skilllint.model.file import File
from skilllint.model.layout import LIBRARY_MARKERS, RUNTIME_ROOTS, runtime_root_name
from skilllint.model.library import Library
from skilllint.model.manifests import skill_paths
from skilllint.model.overlays import is_overlay
from skilllint.model.plugins import listed_plugin_around, marketplace_plugins
from skilllint.model.skill import Skill
from skilllint.model.walk import skill_file_in
from skilllint.model.workspace import Workspace
from skilllint.registry import Rule
from skilllint.runtimes.index import MARKETPLACES
from skilllint.severity import Severity
from skilllint.syntax.delimiters import DelimiterState

_NEVER_DOWNGRADED = frozenset(
    ["forbidden-text", "not-utf8", "over-limit", "unreadable-file", "nested-skill", "windows-file-name"]
)
"""These rules, like the security rules, keep their severity in a fixture."""
_ON_LOADING = frozenset(["missing-name", "missing-description", "invalid-name", "name-mismatch", "wrong-file-name"])
_ON_MANIFESTS = frozenset(
    """broken-manifest-path conflicting-manifests duplicate-plugin-name invalid-manifest invalid-plugin-hook
    missing-plugin-dependency plugin-version-mismatch reserved-marketplace-name""".split()  # noqa: SIM905
)
_MOST_PAGES_OF_A_SKILL = 10
_PLACEHOLDER_NAME = regex(r"""(?im)^name: *+["']?(?:[{<\[$]|(?:(?:your|my)[ _-])?skill[ _-]name\b)""")


def downgrade_in_fixture(rule: Rule, finding: Finding, folder: str, workspace: Workspace) -> Finding:
    """Return the finding as info and without its fix, if `folder` is in a fixture that the user did not name."""
    repository, is_on_loading = finding.file.repository, rule.name in _ON_LOADING
    if keeps_severity(rule):
        return finding
    is_unused = rule.name in _ON_MANIFESTS and _is_unused_manifest(finding.file, workspace)
    if is_unused or is_in_fixture(folder, repository, workspace, counts_pages=is_on_loading):
        return finding._replace(severity=Severity.INFO, fix=None)
    return finding


def keeps_severity(rule: Rule) -> bool:
    return rule.is_security or rule.name in _NEVER_DOWNGRADED


def is_in_fixture(folder: str, repository: Repository, workspace: Workspace, *, counts_pages: bool = False) -> bool:
    holders = list(_fixture_folders(folder, repository)) if roles.may_hold_fixtures(folder) else []
    if name := skill_file_in(folder, repository.disk):
        skill = workspace.skill(join(folder, name), repository)
        holders += [folder] * (skill.memo(_is_incomplete_by_design) or (counts_pages and skill.memo(_is_read_by_path)))
    holder = next((each for each in holders if not _is_shipped_from(each, folder, repository, workspace)), None)
    return holder is not None and workspace.named.isdisjoint(upward(folder, holder))


def _is_unused_manifest(file: File, workspace: Workspace) -> bool:
    """Return whether nobody installs from a manifest: a marketplace inside a listed plugin, or a plugin set aside."""
    repository, folder = file.repository, file.path.removesuffix(f"/{file.name}")
    holder = listed_plugin_around(workspace.library(folder, repository)) if file.name in MARKETPLACES else None
    set_aside = filter(_sets_plugins_aside, list(upward(folder, repository.top))[1:-1])
    unshipped = (each for each in set_aside if not _is_shipped_from(each, folder, repository, workspace))
    holder = holder or next(unshipped, None)
    return holder is not None and workspace.named.isdisjoint(upward(file.path, holder))


def _sets_plugins_aside(folder: str) -> bool:
    is_named_so = name_of(folder) in roles.FIXTURE_FOLDERS or roles.has_inactive_folder([name_of(folder)])
    return is_named_so and name_of(parent_of(folder)) != "plugins"


def _is_incomplete_by_design(skill: Skill) -> bool:
    return _is_template(skill) or is_overlay(skill) or _is_a_page(skill) or _is_a_command(skill)


def _is_a_command(skill: Skill) -> bool:
    """Return whether a file that could not load as a skill is a slash command, as all Markdown in `commands/` is."""
    if "/commands/" not in skill.path or (name_of(skill.path) == "SKILL.md" and skill.summary.name):
        return False
    holders = (parent_of(path) for path in upward(skill.folder, skill.repository.top) if name_of(path) == "commands")
    return any(name_of(each) == ".claude" or skill.repository.disk.has(each, ".claude-plugin") for each in holders)


def _is_in_another_skill(skill: Skill) -> bool:
    """A skill at the repository's top does not count, since everything lies in it."""
    return bool(skill.outer_folder) and skill.outer_folder != skill.repository.top


def _is_a_page(skill: Skill) -> bool:
    """Return whether a file that no runtime could load is a page of another skill, or one among other pages."""
    if _is_in_another_skill(skill):
        return skill.frontmatter.delimiters.state is DelimiterState.MISSING
    if name_of(skill.path) == "SKILL.md" or skill.summary.name or skill.summary.description:
        return False
    if any(name_of(folder) == "skills" for folder in upward(skill.folder, skill.repository.top)):
        return False
    return sum("/" not in name and name.endswith(".md") for name in skill.files) > _MOST_PAGES_OF_A_SKILL


def _is_read_by_path(skill: Skill) -> bool:
    """Return whether this is a page of another skill, whose steps matter although no runtime has to load it."""
    if not _is_in_another_skill(skill):
        return False
    summary, frontmatter = skill.summary, skill.frontmatter
    has_other_keys = bool(frontmatter.fields) and not (frontmatter.errors or summary.name or summary.description)
    return has_other_keys or name_of(skill.path) != "SKILL.md"


def _is_template(skill: Skill) -> bool:
    """Return whether a skill in no runtime's root is there to be copied and filled in."""
    if "template" not in skill.folder.lower():
        return False
    folders = list(upward(skill.folder, skill.repository.top))
    names = [name_of(folder).lower() for folder in folders[:-1]]
    if not any("template" in name for name in names) or any(map(runtime_root_name, folders)):
        return False
    # In `skills/`, a plain `template` may well be a skill about templates.
    is_set_apart = names[0].startswith(("_", ".")) or "skills" not in map(name_of, folders[1:])
    is_named_so = names[0].strip("_.") in ("template", *roles.TEMPLATE_SKILLS)
    if is_named_so and is_set_apart:
        return True
    is_a_form = _PLACEHOLDER_NAME.search(skill.file.text, 0, 500) is not None
    if any(name.endswith(("template", "templates")) for name in names[1:]):
        return is_a_form or not skill.summary.name
    return is_a_form and (is_named_so or names[0] == "templates")


def _fixture_folders(folder: str, repository: Repository) -> Iterator[str]:
    """Yield the folders at or above `folder` whose names say that they hold fixtures or templates."""
    downward = list(upward(folder, repository.top))[::-1]
    outside_roots = [] if runtime_root_name(repository.top) else downward[1:]
    for above in takewhile(lambda path: name_of(path) not in ("skills", "skill"), outside_roots):
        if name_of(above) in roles.TEMPLATE_SKILLS or _holds_tests(above, folder):
            yield above
    for parent, child in pairwise(downward[:-1]):
        may_be_bundled = name_of(child) in roles.BUNDLED_FIXTURE_FOLDERS and name_of(parent) != "skills"
        if may_be_bundled and skill_file_in(parent, repository.disk):
            yield child
    if not any(map(runtime_root_name, downward)):
        yield from (parent for parent, child in pairwise(downward) if roles.is_evaluation_run(parent, name_of(child)))


def _holds_tests(above: str, folder: str) -> bool:
    is_named_so = name_of(above) in roles.FIXTURE_FOLDERS or name_of(above).startswith("fixtures-")
    if not is_named_so or above == folder or name_of(parent_of(above)) == "plugins":
        return False
    # A runtime's root directly in `tests/` serves those who work on the tests.
    is_in_own_root = any(is_within(folder, join(above, root)) for root in RUNTIME_ROOTS)
    return not (is_in_own_root and name_of(above) in roles.TEST_SUITES)


def _is_shipped_from(holder: str, folder: str, repository: Repository, workspace: Workspace) -> bool:
    """Return whether a library above `holder` hands `folder` to a runtime, by a manifest or a link in a root."""
    disk, steps = repository.disk, list(upward(folder, repository.top))
    for above in steps[steps.index(holder) + 1 :]:
        library = workspace.library(above, repository)
        plugins, groups = library.memo(marketplace_plugins), library.memo(_skill_folders)
        if any(step in plugins and is_within(step, holder) for step in steps):
            return True
        for step in steps[: steps.index(above)]:
            if step != folder and skill_file_in(step, disk):  # What lies inside a shipped skill is only its sample.
                break
            if step in groups:
                return True
            if step != folder and not LIBRARY_MARKERS.isdisjoint(disk.entries(step)):  # Another project.
                break
    return False


def _skill_folders(library: Library) -> set[str]:
    """Return the skills, and folders of skills, that a library lists in a manifest or links from a root."""
    roots = (root for root in library.named_roots if root.name in RUNTIME_ROOTS)
    return {*_listed(library), *(skill.folder for root in roots for skill in root.linked)}


def _listed(library: Library) -> Iterator[str]:
    for file in library.manifests.values():
        for listed in skill_paths(library, file):
            kind, path, _ = library.repository.locate(listed.folder, listed.text)
            if kind is not PathKind.MISSING:
                yield parent_of(path) if kind is PathKind.FILE else path
