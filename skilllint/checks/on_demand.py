"""The rule modules that few skills need, each with a cheap test for when it applies. Only then is it imported."""

from collections.abc import Callable
from typing import Any

from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.prefilter import Prefilter
from skilllint.model.skill import Skill
from skilllint.registry import RuleScope

_SKILL, _FOLDER, _FILE, _LIBRARY = RuleScope.SKILL, RuleScope.FOLDER, RuleScope.FILE, RuleScope.LIBRARY


def _targets_its_runtime(module: str) -> Callable[[Skill], bool]:
    target = module.removeprefix("checks.").replace("_", "-")
    return lambda skill: target in skill.targets


def _holds(*hits: Prefilter) -> Callable[[File], bool]:
    return lambda file: not file.prefilter_hits.isdisjoint(hits)


def _has_more_than_markdown(skill: Skill) -> bool:
    return not all(file.is_markdown for file in skill.files.values())


def _has_settings_file(skill: Skill) -> bool:
    return skill.settings.written.path is not None


def _has_manifest_in_scope(library: Library) -> bool:
    return any(library.workspace.covers(file.path) for file in library.manifests.values())


ON_DEMAND: dict[str, dict[RuleScope, Callable[[Any], object]]] = {
    "checks.agent_native": {_SKILL: lambda skill: len(skill.files) > 1, _LIBRARY: _has_manifest_in_scope},
    "checks.agentsroom": {_SKILL: _targets_its_runtime("checks.agentsroom"), _LIBRARY: _has_manifest_in_scope},
    "checks.archives": {RuleScope.ARCHIVE: lambda _: True},
    "checks.agno": {_SKILL: _targets_its_runtime("checks.agno")},
    "checks.dotagents": {_LIBRARY: _has_manifest_in_scope},
    "checks.frontmatter.license": {_SKILL: lambda skill: skill.frontmatter.get("license")},
    "checks.manifests": {_LIBRARY: _has_manifest_in_scope},
    "checks.policy": {_SKILL: _has_settings_file, _FOLDER: _has_settings_file},
    "checks.references.related": {_SKILL: lambda skill: "related" in skill.file.prefilter_hits},
    "checks.scripts": {_SKILL: _has_more_than_markdown},
    "checks.security.commands": {
        _SKILL: lambda skill: skill.frontmatter.delimiters.language,
        _FILE: _holds("decoding", "credential file", "download"),
    },
    "checks.security.hidden_text": {_FILE: _holds("invisible")},
    "checks.security.home_paths": {_FILE: _holds("home")},
}
"""By module or package, a test for each scope in which it has rules. Its rules run only where the test holds."""
