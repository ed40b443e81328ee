"""The rule modules that few skills need, each with a cheap test for when it applies. Only then is it imported."""

from collections.abc import Callable
from typing import Any

from skilllint.checks.shipping import conditions
from skilllint.fs.paths import is_within, join, parent_of, upward
from skilllint.lazy import regex
from skilllint.model.checkouts import may_fail_checkout
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.manifests import CLAUDE_MARKETPLACE, CLAUDE_PLUGIN, CODEX_PLUGIN
from skilllint.model.prefilter import Prefilter
from skilllint.model.skill import Skill
from skilllint.registry import RuleScope
from skilllint.runtimes.index import MARKETPLACES, PLUGINS
from skilllint.syntax.shebang import SCRIPT_SUFFIXES

_SKILL, _FOLDER, _FILE, _LIBRARY = RuleScope.SKILL, RuleScope.FOLDER, RuleScope.FILE, RuleScope.LIBRARY
_SCRIPT_NAME = regex(rb"\.(?:py|sh|[mc]?[jt]s)\b")


def _targets_its_runtime(module: str) -> Callable[[Skill], bool]:
    target = module.removeprefix("checks.").replace("_", "-")
    return lambda skill: target in skill.targets


def _may_be_bundled_by_an_app(skill: Skill) -> bool:
    has_marker = any(name.endswith("-skill.json") for name in skill.files)
    return has_marker or _targets_its_runtime("checks.agent_native")(skill)


def _holds(*hits: Prefilter) -> Callable[[File], bool]:
    return lambda file: not file.prefilter_hits.isdisjoint(hits)


def _in_any_file(*hits: Prefilter) -> dict[RuleScope, Callable[[Any], object]]:
    holds = _holds(*hits)
    return {
        _FOLDER: lambda skill: any(map(holds, skill.files.values())),
        _LIBRARY: lambda library: any(holds(file) for file in library.files if library.workspace.covers(file.path)),
    }


def _has_more_than_markdown(skill: Skill) -> bool:
    return not all(file.is_markdown for file in skill.files.values())


def _may_run_a_script(skill: Skill) -> bool:
    """Return whether a skill bundles a script, or names one that may lie outside it."""
    has_script = any(file.suffix in SCRIPT_SUFFIXES or not file.suffix for file in skill.files.values())
    return has_script or _SCRIPT_NAME.search(skill.file.data) is not None


def may_have_inline_command(skill: Skill) -> bool:
    return b"!`" in skill.file.data or b"```!" in skill.file.data


def _lists_tools(skill: Skill) -> bool:
    return any(map(skill.frontmatter.get, ("allowed-tools", "disallowed-tools")))


def _may_have_a_faulty_license(skill: Skill) -> bool:
    field = skill.frontmatter.get("license")
    return field is not None and field.text not in ("MIT", "Apache-2.0")


def _has_powershell(skill: Skill) -> bool:
    return any(file.suffix in (".ps1", ".psm1") for file in skill.files.values())


def _may_be_unportable(skill: Skill) -> bool:
    header = skill.file.text[: skill.frontmatter.delimiters.body_start].lower()
    may_promise = "mac" in header or "darwin" in header or "os x" in header or b"macOS" in skill.file.data
    return may_promise or _may_run_a_script(skill)


def _may_assign_a_name_of_zsh(skill: Skill) -> bool:
    return any("zsh variable" in file.prefilter_hits for file in skill.files.values() if file.is_markdown)


def _has_settings_file(skill: Skill) -> bool:
    return skill.settings.written.path is not None


def _has_manifest_in_scope(library: Library) -> bool:
    return any(library.workspace.covers(file.path) for file in library.manifests.values())


def _has_openai_yaml(skill: Skill) -> bool:
    return any(name.lower().endswith(("openai.yaml", "openai.yml")) for name in skill.files)


def _has_plugin_in_scope(library: Library) -> bool:
    """Return whether the run covers a plugin's manifest or hooks here, or a plugin that a marketplace here may list."""
    if library.manifests.keys().isdisjoint([*PLUGINS, *MARKETPLACES]):
        return False
    disk, inside = library.repository.disk, (p for p in library.workspace.scope if is_within(p, library.folder))
    return _has_manifest_in_scope(library) or any(
        path.endswith(".json") or disk.has(path, ".claude-plugin") or disk.has(path, "hooks") for path in inside
    )


def _may_be_left_out_of_a_plugin(skill: Skill) -> bool:
    library, repository = skill.library, skill.repository
    if CODEX_PLUGIN in library.manifests:
        return True
    if CLAUDE_PLUGIN in library.manifests and CLAUDE_MARKETPLACE not in library.manifests:
        return parent_of(skill.folder) != join(library.folder, "skills")
    return any(repository.disk.has(folder, ".claude-plugin") for folder in upward(library.folder, repository.top))


_HELPERS = (
    *("claude_code.hook_shape", "claude_code.samples", "philschmid_agent", "platforms.promise", "shipping.needs"),
    "library.similarity",
    *("references.confidence", "references.cues", "references.moves", "references.outside"),
    *("references.lost_scripts", "references.required", "security.context", "security.home_uses", "security.quoted"),
)
"""These modules hold no rule, and are imported by the rules that need them."""
ON_DEMAND: dict[str, dict[RuleScope, Callable[[Any], object]]] = {
    **{f"checks.{helper}": {} for helper in _HELPERS},
    "checks.agent_native": {_SKILL: _may_be_bundled_by_an_app, _LIBRARY: _has_manifest_in_scope},
    "checks.agentsroom": {_SKILL: _targets_its_runtime("checks.agentsroom"), _LIBRARY: _has_manifest_in_scope},
    "checks.archives": {RuleScope.ARCHIVE: lambda _: True},
    "checks.agno": {_SKILL: _targets_its_runtime("checks.agno")},
    "checks.codex": {_SKILL: _has_openai_yaml},
    "checks.claude_code.arguments": {_SKILL: lambda skill: b"$" in skill.file.data},
    "checks.claude_code.commands": {_SKILL: may_have_inline_command},
    "checks.claude_code.hooks": {_SKILL: lambda skill: skill.frontmatter.get("hooks")},
    "checks.claude_code.other_runtimes": {_SKILL: lambda s: b"$" in s.file.data or may_have_inline_command(s)},
    "checks.claude_code.tools": {_SKILL: _lists_tools},
    "checks.claude_code.variables": {_SKILL: lambda skill: b"$" in skill.file.data or b"Dir}" in skill.file.data},
    "checks.claude_code.grants": {_SKILL: lambda skill: skill.frontmatter.get("allowed-tools")},
    "checks.claude_code.permissions": {_SKILL: may_have_inline_command},
    "checks.claude_code.probes": {_SKILL: may_have_inline_command},
    "checks.claude_code.working_folder": {
        _SKILL: lambda skill: may_have_inline_command(skill) or skill.frontmatter.get("hooks")
    },
    "checks.dotagents": {_LIBRARY: _has_manifest_in_scope},
    "checks.frontmatter.license": {_SKILL: _may_have_a_faulty_license},
    "checks.gates": {_SKILL: lambda skill: any(reading.gates for reading in skill.readings.values())},
    "checks.kimi_code": {_SKILL: _targets_its_runtime("checks.kimi_code")},
    "checks.manifests": {_LIBRARY: _has_manifest_in_scope},
    "checks.plugins": {_LIBRARY: _has_plugin_in_scope},
    "checks.plugins.unshipped": {_SKILL: _may_be_left_out_of_a_plugin, _LIBRARY: _has_plugin_in_scope},
    "checks.platforms.powershell": {_SKILL: _has_powershell},
    "checks.platforms.unix": {_SKILL: _may_be_unportable},
    "checks.platforms.zsh": {_SKILL: _may_assign_a_name_of_zsh},
    "checks.openclaw": {_SKILL: _targets_its_runtime("checks.openclaw")},
    "checks.policy": {_SKILL: _has_settings_file, _FOLDER: _has_settings_file},
    "checks.references.ignored": {
        _SKILL: lambda skill: skill.contents.ignored,
        _LIBRARY: lambda library: library.repository.git and any(root.ignored_skills for root in library.roots),
    },
    "checks.references.related": {_SKILL: lambda skill: "related" in skill.file.prefilter_hits},
    "checks.script_runs": {_SKILL: _may_run_a_script},
    "checks.scripts": {_SKILL: _has_more_than_markdown},
    "checks.security.commands": {
        _SKILL: lambda skill: skill.frontmatter.delimiters.language,
        _FILE: _holds("download"),
        **_in_any_file("decoding", "credential file"),
    },
    "checks.security.hidden_text": {_FILE: _holds("invisible")},
    "checks.security.home_paths": _in_any_file("home"),
    "checks.shipping.checkouts": {_FOLDER: may_fail_checkout, _LIBRARY: conditions.may_have_twins_in_git},
    "checks.shipping.left_out": {_SKILL: conditions.may_lose_files},
    "checks.shipping.npm": {_SKILL: conditions.may_be_in_npm_package, _LIBRARY: conditions.may_be_in_npm_package},
    "checks.shipping.stand_ins": {_FOLDER: conditions.may_have_stand_ins},
    "checks.shipping.uploads": {_FOLDER: conditions.is_uploaded},
}
"""By module or package, a test for each scope in which it has rules. Its rules run only where the test holds."""
