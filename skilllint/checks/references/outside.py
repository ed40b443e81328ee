"""Decides whether a file outside a skill's folder is installed with the skill."""

from skilllint.checks.references.cues import Confidence, has_cue, lowered
from skilllint.fs.paths import is_within, is_within_any, name_of, upward
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.model.library import Library
from skilllint.model.manifests import meant_folders, plugin_sources
from skilllint.model.references.reference import Reference, line_before
from skilllint.model.references.resolver import is_in_a_plugin
from skilllint.model.roles import holds_no_steps, is_decision_record, is_for_people
from skilllint.model.skill import Skill
from skilllint.model.steps import is_run
from skilllint.model.walk import skill_file_in
from skilllint.runtimes.index import MARKETPLACES, PLUGINS
from skilllint.syntax.markdown.links import Form
from skilllint.syntax.paths import Base
from skilllint.syntax.text import ends_in_brackets

_INSTALLS_ALL = regex(
    r"(?m)\bskills(?:@\w++)? add (?:https://github\.com/)?[\w.-]++/[\w.-]++(?: (?!--skill|-s )\S++)*\s*$"
)
_LINK_TARGET = regex(r"\]\([^()]*+\)?")
_CITATION = regex(r"(?i)\((?:see|cf\.|e\.g\.|per),? [^()]*+\Z")


def leaves_the_skill(skill: Skill, reference: Reference) -> bool:
    """Return whether a copy of the skill lacks the target. Bare project paths and plugin variables are exempt."""
    target, library = reference.target, skill.library
    is_in_readme = reference.file.name.lower().startswith("readme")  # It is for people who browse the repository.
    if is_within(target.path, skill.folder) or target.base is Base.PLUGIN or is_in_readme:
        return False
    if not skill.is_published:
        is_plugin = skill.placements[0].root.name == "skills" and is_in_a_plugin(skill)
        return is_plugin and target.relative.startswith("../") and not is_within(target.path, library.folder)
    is_the_projects = reference.form is Form.PATH and target.base is Base.PROJECT
    return not is_the_projects and not is_within_any(target.path, set(_skills_around(skill, skill.folder)))


def is_lost_on_install(skill: Skill, reference: Reference) -> bool:
    """Return whether the skill needs a file outside it, and no plugin or installer ships the two together."""
    path, repository = reference.target.path, skill.repository
    libraries = [skill.workspace.library(folder, repository) for folder in upward(skill.folder, repository.top)]
    plugins = [plugin for one in libraries for plugin in one.memo(_plugins) if is_within_any(skill.folder, plugin)]
    if holds_no_steps(reference.file.name) or any(is_within_any(path, plugin) for plugin in plugins):
        return False
    if not is_run(reference) and _is_only_shown(skill, reference):
        return False
    others = _skills_around(skill, path) if reference.target.exists else []
    if is_run(reference):
        return not is_for_people(name_of(path))
    if reference.file is not skill.file and has_cue("skill only mentioned", reference):
        return False
    if not others:
        return not is_for_people(name_of(path)) and not has_cue("further reading", reference)
    if not plugins and libraries[-1].memo(_installs_all):
        return False
    is_text = path == others[0] or path.lower().endswith(".md")
    form = "skill" if is_text and not plugins else "skill-file"  # A plugin is known to be installed without it.
    return lowered(Confidence.LIKELY, form, reference) is Confidence.LIKELY


def _is_only_shown(skill: Skill, reference: Reference) -> bool:
    """Return whether a reference is an aside, mentions a folder or record, or is a bare path in a guide's code."""
    if reference.file.markdown.fence_at(reference.start):  # It counts from wherever that block is run.
        return reference.file is not skill.file and reference.target.base is Base.RELATIVE
    before = _LINK_TARGET.sub("", line_before(reference))
    is_a_folder = reference.target.kind is PathKind.FOLDER
    is_slight = is_a_folder or is_decision_record(reference.written) or ends_in_brackets(before)
    return bool(_CITATION.search(before)) or (is_slight and has_cue("skill only mentioned", reference))


def _skills_around(skill: Skill, path: str) -> list[str]:
    return [folder for folder in upward(path, skill.repository.top) if skill_file_in(folder, skill.repository.disk)]


def _plugins(library: Library) -> list[set[str]]:
    """Return the folders of each plugin that a library is or lists. An entry that names its skills has only those."""
    plugins = []
    for file in (file for name, file in library.manifests.items() if name in MARKETPLACES):
        for entry, source, folder in plugin_sources(library, file):
            listed = [source._replace(value=value, folder=folder) for value in entry.strings("skills") if folder]
            plugins.append({real for one in listed for real in meant_folders(library, one)} or {folder or "\0"})
    return plugins + [{library.folder}] * (not library.manifests.keys().isdisjoint(PLUGINS))


def _installs_all(library: Library) -> bool:
    """Return whether the README gives a command that installs every skill of the repository."""
    return any(_INSTALLS_ALL.search(file.text) for file in library.files_at([f"{library.folder}/README.md"]))
