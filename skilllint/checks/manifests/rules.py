"""Manifests and runtime settings."""

from collections.abc import Iterator

from skilllint.findings import Finding, Safety
from skilllint.model.file import File
from skilllint.model.layout import AGENT_NATIVE_MANIFEST
from skilllint.model.library import Library
from skilllint.model.manifests import AGENT_SETTINGS, is_profile
from skilllint.registry import library_rule
from skilllint.severity import Severity


def _asked_about(library: Library) -> list[File]:
    """A manifest that is only context is not judged, so that checking one skill never waits for jsonschema."""
    files = library.manifests.values()
    return [file for file in files if file.suffix == ".json" and library.workspace.covers(file.path) and file.is_text]


@library_rule("invalid-manifest", Severity.ERROR, Safety.SAFE)
def invalid_manifest(library: Library) -> Iterator[Finding]:
    for file in _asked_about(library):
        from skilllint.checks.manifests.validation import judge_manifest

        yield from judge_manifest(library, file)


@library_rule("broken-manifest-path", Severity.ERROR)
def broken_manifest_path(library: Library) -> Iterator[Finding]:
    for file in _asked_about(library):
        from skilllint.checks.manifests.listed_paths import broken_paths

        yield from broken_paths(library, file)


@library_rule("accidental-export", Severity.ERROR, Safety.UNSAFE)
def accidental_export(library: Library) -> Iterator[Finding]:
    for file in _asked_about(library):
        if file.name == AGENT_NATIVE_MANIFEST:
            from skilllint.checks.manifests.app_manifest import accidental_exports

            yield from accidental_exports(file)


@library_rule("secret-in-connector", Severity.ERROR)
def secret_in_connector(library: Library) -> Iterator[Finding]:
    for file in _asked_about(library):
        if file.name == AGENT_NATIVE_MANIFEST:
            from skilllint.checks.manifests.app_manifest import connector_credentials

            yield from connector_credentials(file)


@library_rule("unknown-listed-skill", Severity.WARNING, Safety.UNSAFE)
def unknown_listed_skill(library: Library) -> Iterator[Finding]:
    for file in _asked_about(library):
        if file.name == AGENT_SETTINGS or is_profile(file):
            from skilllint.checks.manifests.skill_lists import unknown_entries

            yield from unknown_entries(library, file)


@library_rule("ignored-skill-list", Severity.ERROR)
def ignored_skill_list(library: Library) -> Iterator[Finding]:
    for file in filter(is_profile, _asked_about(library)):
        from skilllint.checks.manifests.skill_lists import ignored_lists

        yield from ignored_lists(file)
