"""Skills and plugins that are there to be tested on or copied, and whose faults may well be on purpose."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from skilllint.engine.shipping import is_shipped_from
from skilllint.findings import Finding
from skilllint.fs.paths import is_within, join, name_of, parent_of, upward
from skilllint.fs.repository import Repository
from skilllint.model.layout import RUNTIME_ROOTS, runtime_root_name
from skilllint.model.walk import skill_file_in
from skilllint.model.workspace import Workspace
from skilllint.registry import Rule
from skilllint.severity import Severity

_TEST_FOLDERS = frozenset(["tests", "__tests__", "fixtures", "__fixtures__", "test-fixtures", "testdata"])
_SAMPLE_FOLDERS = _TEST_FOLDERS | {"test", "evals", "assets", "template", "templates", "examples", "samples"}
_BLANK_SKILLS = ("skill-template", "template-skill", "skill-skeleton")
_CLUES = ("skeleton", "test", "fixtures", "evals", "assets", "template", "amples", "-workspace")
_HARMFUL_ANYWHERE = frozenset(["forbidden-text", "not-utf8", "over-limit", "unreadable-file", "nested-skill"])
"""Besides the security rules."""


def downgrade_in_fixture(rule: Rule, finding: Finding, folder: str, workspace: Workspace) -> Finding:
    """As info and without its fix, if `folder` is a specimen's and the user did not ask for it by name."""
    if rule.is_security or rule.name in _HARMFUL_ANYWHERE or not any(word in folder for word in _CLUES):
        return finding
    repository = finding.file.repository
    holders = _holders_of_specimens(folder, repository)
    holder = next((each for each in holders if not is_shipped_from(each, folder, repository, workspace)), None)
    if holder is None or not workspace.named.isdisjoint(upward(folder, holder)):
        return finding
    return finding._replace(severity=Severity.INFO, fix=None)


def _holders_of_specimens(folder: str, repository: Repository) -> Iterator[str]:
    """The folders above one, or that one itself, whose names say that they hold specimens."""
    downward = list(upward(folder, repository.top))[::-1]
    outside_roots = [] if runtime_root_name(repository.top) else downward[1:]
    for above in takewhile(lambda path: name_of(path) not in ("skills", "skill"), outside_roots):
        if name_of(above) in _BLANK_SKILLS or _holds_tests(above, folder):
            yield above
    for parent, child in pairwise(downward[:-1]):
        if name_of(child) in _SAMPLE_FOLDERS and name_of(parent) != "skills" and skill_file_in(parent, repository.disk):
            yield child
    if not any(map(runtime_root_name, downward)):
        yield from (parent for parent, child in pairwise(downward) if _is_a_trial(parent, child))


def _holds_tests(above: str, folder: str) -> bool:
    if name_of(above) not in _TEST_FOLDERS or above == folder or name_of(parent_of(above)) == "plugins":
        return False
    # A runtime's root directly in `tests/` serves those who work on the tests.
    is_in_own_root = any(is_within(folder, join(above, root)) for root in RUNTIME_ROOTS)
    return not (is_in_own_root and name_of(above) in ("tests", "__tests__"))


def _is_a_trial(parent: str, child: str) -> bool:
    """Anthropic's skill-creator keeps old copies and the outputs of its runs beside the skill."""
    return parent.endswith("-workspace") and name_of(child).startswith(("iteration-", "skill-snapshot"))
