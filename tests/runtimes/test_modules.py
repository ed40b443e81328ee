"""A runtime is one module: its facts are there, everything else is derived, and no other code names it."""

import ast
import subprocess
import sys

import pytest

from docs.runtime_data import runtime_files
from skilllint.model.layout import RUNTIME_ROOTS, root_of
from skilllint.runtimes import IDS, keys_of, runtime
from skilllint.runtimes.base import Runtime
from tests.support import PROJECT, skill, write_project

PACKAGE = PROJECT / "skilllint"
MODULE_NAMES = {id.replace("-", "_"): id for id in IDS}


def ids_named_in(path):
    """A module or folder under checks/ that is named after a runtime may name that one."""
    parts = path.relative_to(PACKAGE).with_suffix("").parts
    allowed = {MODULE_NAMES.get(part) for part in parts} if parts[0] == "checks" else set()
    constants = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Constant))
    return [
        f"{'/'.join(parts)}.py:{c.lineno} {c.value}" for c in constants if c.value in IDS and c.value not in allowed
    ]


def test_ids_stay_in_runtimes_and_their_own_checks():
    others = (path for path in sorted(PACKAGE.rglob("*.py")) if PACKAGE / "runtimes" not in path.parents)
    assert [place for path in others for place in ids_named_in(path)] == []


def test_every_runtime_module_is_listed():
    modules = {path.stem for path in (PACKAGE / "runtimes").glob("*.py") if b"\nRUNTIME = " in path.read_bytes()}
    assert modules == MODULE_NAMES.keys()


def test_the_index_the_schema_and_the_manual_are_current():
    assert [path.name for path, text in runtime_files().items() if path.read_bytes().decode() != text] == []


@pytest.mark.parametrize("id", IDS)
def test_discovery_knows_each_root_in_a_project(id):
    roots = [root for root in runtime(id).roots if not root.startswith("~/")]
    assert set(runtime(id).own_roots) <= {root.removeprefix("~/") for root in runtime(id).roots}
    assert set(roots) <= {*RUNTIME_ROOTS, "skills"}
    assert [root_of(f"/project/{root}/demo", "/project") for root in roots] == [("/project", root) for root in roots]


def test_a_misspelt_field_is_refused():
    with pytest.raises(TypeError, match="own_root"):
        Runtime(id="demo", title="Demo", version=None, read=print, own_root=())


def test_a_run_imports_only_its_targets(tmp_path):
    write_project(tmp_path, {".gemini/skills/demo/SKILL.md": skill()})
    script = f"import sys, skilllint; skilllint.check_paths([{str(tmp_path)!r}]); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], cwd=PROJECT, text=True).split()
    assert [id for name, id in MODULE_NAMES.items() if f"skilllint.runtimes.{name}" in imported] == ["gemini-cli"]


@pytest.mark.parametrize("id", IDS)
def test_each_field_has_a_meaning(id):
    assert set(runtime(id).fields) <= keys_of((id,)).keys()
