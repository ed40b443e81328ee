"""Tells from its name whether a file or folder is a fixture, a template, tooling or generated. The rest is content.

The roles overlap: `tests/` holds fixtures and is tooling. Each question has its own set of names, because a wrong
answer costs more in some rules than in others. A `name` is a file's path from the skill's folder.
"""

from collections.abc import Iterable

from skilllint.model.layout import AGENT_NATIVE_MANIFEST, BUILD_FOLDERS, DEPENDENCY_FOLDERS

BUNDLE_FOLDERS = ("scripts", "references", "assets")
"""The folders that the specification names for a skill's files."""
TEST_SUITES = frozenset(["tests", "__tests__"])
FIXTURE_FOLDERS = TEST_SUITES | {"fixtures", "__fixtures__", "test-fixtures", "testdata"}
"""These folders hold fixtures anywhere in a project."""
BUNDLED_FIXTURE_FOLDERS = FIXTURE_FOLDERS | {"test", "evals", "assets", "template", "templates", "examples", "samples"}
"""These folders hold fixtures or templates when they are directly in a skill."""
TEMPLATE_SKILLS = ("skill-template", "template-skill", "skill-skeleton")
_FIXTURE_HINTS = ("skeleton", "test", "fixtures", "evals", "assets", "template", "amples", "-workspace")

_TEST_FOLDERS = TEST_SUITES | {"test", "evals"}
_SAMPLE_FOLDERS = _TEST_FOLDERS | {"assets", "testdata"}
_SAMPLE_WORDS = ("template", "example", "sample", "fixture", "boilerplate", "scaffold", "skeleton", "starter")
_INVALID_WORDS = (
    *("fixture", "testdata", "template", ".example.", ".sample."),
    *("invalid", "malformed", "broken", "corrupt"),
)
_TOOLING_FOLDERS = _TEST_FOLDERS | {"agents"}
_TOOLING_PREFIXES = (
    *("readme", "licen", "notice", "copying", "changelog", "contributing", "security", "authors", "third_party"),
    *("agents.md", "claude.md", "skill", "package", "requirements", "pyproject", "tsconfig", "makefile", "metadata"),
    *(AGENT_NATIVE_MANIFEST.partition(".")[0], "benchmark", "test_", "conftest", "_", "."),
)
GENERATED_FOLDERS = DEPENDENCY_FOLDERS | BUILD_FOLDERS | {"output", "outputs", "tmp", "temp", "logs", "state"}
_FOR_PEOPLE = ("readme", "changelog", "contributing", "license", "licence", "notice", "improvements")
_RECORD_FOLDERS = frozenset(["adr", "adrs", "decisions"])
_COMPILED_COPIES = ("agents.md", "claude.md")
_SAVED_FOLDERS = ("cache", "cached", "state", "logs", "upstream", "vendor", "vendored")

_RESOURCE_STEMS = ("asset", "doc", "eval", "example", "fixture", "reference", "resource", "sample", "template", "test")
_INACTIVE_STEMS = (
    *("archive", "archived", "attic", "backup", "deprecated", "disabled", "draft"),
    *("inactive", "old", "retired", "template", "trash", "unused", "wip"),
)


def may_hold_fixtures(path: str) -> bool:
    """Return False for a path that surely has no fixture folder, template skill or evaluation run in it."""
    return any(word in path for word in _FIXTURE_HINTS)


def is_evaluation_run(parent: str, name: str) -> bool:
    """Return whether a folder is one in which Anthropic's skill-creator keeps an old copy or the outputs of a run."""
    return parent.endswith("-workspace") and (name.startswith("iteration-") or "skill-snapshot" in name)


def is_in_bundle_folder(name: str) -> bool:
    first, slash, _ = name.partition("/")
    return bool(slash) and first in BUNDLE_FOLDERS


def is_sample_file(name: str) -> bool:
    """Return whether a bundled file is there to be copied, filled in or tested on, and not to be followed or run."""
    lower = name.lower()
    return any(word in lower for word in _SAMPLE_WORDS) or not _SAMPLE_FOLDERS.isdisjoint(lower.split("/")[:-1])


def is_in_sample_folder(name: str) -> bool:
    """Return whether a bundled file's folders make it a sample, whatever the file itself is called."""
    return is_sample_file(name.rpartition("/")[0] + "/")


def may_be_invalid_on_purpose(name: str) -> bool:
    """Return whether a bundled file is named like a fixture or template that need not parse."""
    return any(word in name.lower() for word in _INVALID_WORDS)


def is_tooling_file(name: str) -> bool:
    """Return whether a bundled file is for people or tools, so that the skill has no reason to mention it."""
    *folders, last = name.lower().split("/")
    is_in_tooling = any(folder in _TOOLING_FOLDERS or folder.startswith(".") for folder in folders)
    return is_in_tooling or last.startswith(_TOOLING_PREFIXES) or last.endswith((".lock", ".sig"))


def is_for_people(name: str) -> bool:
    """Return whether a file is a README, change log or the like. One in a subfolder is a guide for the agent."""
    return "/" not in name and name.lower().replace("_", ".").partition(".")[0] in _FOR_PEOPLE


def is_decision_record(path: str) -> bool:
    """Return whether a path leads to a project's record of why it chose something, which a text only cites."""
    return not _RECORD_FOLDERS.isdisjoint(path.lower().split("/")[:-1])


def holds_no_steps(name: str) -> bool:
    """Return whether a bundled document is for people, a compiled copy, or saved from elsewhere."""
    *folders, last = name.lower().split("/")
    is_saved = any(folder.lstrip("._").rpartition("-")[2] in _SAVED_FOLDERS for folder in folders)
    return is_saved or last.startswith(("llms.", "llms-")) or name.lower() in _COMPILED_COPIES or is_for_people(name)


def has_resource_folder(folders: Iterable[str]) -> bool:
    """Return whether one of the folders is named like those in which a skill bundles documents and samples."""
    return any(_stem(folder) in _RESOURCE_STEMS for folder in folders)


def has_inactive_folder(folders: Iterable[str]) -> bool:
    """Return whether one of the folders is named like those that hold drafts, templates and retired skills."""
    return any(_stem(folder.rstrip("0123456789-_. ")) in _INACTIVE_STEMS for folder in folders)  # It may bear a date.


def _stem(folder: str) -> str:
    return folder.lower().strip("._").removesuffix("s")
