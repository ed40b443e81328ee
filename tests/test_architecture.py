import ast
import re
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter

import pytest

from tests.support import PROJECT

PACKAGE = PROJECT / "skilllint"
TABLE = (PROJECT / "docs/architecture.md").read_text(encoding="utf-8").partition("| modules |")[2].partition("\n\n")[0]
ORDER = [name for row in TABLE.splitlines()[2:] for name in re.findall(r"`(\w+)", row.split("|")[1])]
PARTS = sorted(path.stem for path in PACKAGE.iterdir() if path.suffix in ("", ".py") and path.name[0] not in "_.")
MODULES = {
    ".".join(path.relative_to(PROJECT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(PACKAGE.rglob("*.py"))
}

# The imports, all under TYPE_CHECKING, that close a circle. A workspace makes the skills and libraries, and each of
# those keeps it in order to reach its neighbours.
BACK_REFERENCES = {
    ("skilllint.model.library", "skilllint.model.workspace"),
    ("skilllint.model.skill", "skilllint.model.library"),
    ("skilllint.model.skill", "skilllint.model.workspace"),
}


@cache
def tree(module):
    return ast.parse(MODULES[module].read_bytes())


def imports_in(node):
    for inner in ast.walk(node):
        if isinstance(inner, ast.Import):
            yield from (alias.name for alias in inner.names)
        elif isinstance(inner, ast.ImportFrom):
            whole = (f"{inner.module}.{alias.name}" for alias in inner.names)
            yield from (name if name in MODULES else inner.module for name in whole)


def imports_of(module):
    """Those inside functions and under TYPE_CHECKING too."""
    return set(imports_in(tree(module)))


def modules_of(part):
    return [module for module in MODULES if f"{module}.".startswith(f"skilllint.{part}.")]


def test_the_manual_places_every_module():
    assert sorted(ORDER) == PARTS


@pytest.mark.parametrize("part", PARTS)
def test_imports_run_one_way(part):
    later = {module for other in ORDER[ORDER.index(part) + 1 :] for module in modules_of(other)}
    assert [(module, other) for module in modules_of(part) for other in imports_of(module) & later] == []


def test_there_is_no_circle():
    graph = {
        module: {other for other in imports_of(module) & MODULES.keys() if (module, other) not in BACK_REFERENCES}
        for module in MODULES
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


@pytest.mark.parametrize(("module", "other"), sorted(BACK_REFERENCES))
def test_a_back_reference_is_only_for_types(module, other):
    guards = [
        node for node in tree(module).body if isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)
    ]
    assert any(other in imports_in(guard) for guard in guards)
    assert not any(other in imports_in(node) for node in tree(module).body if node not in guards)


def test_a_class_name_has_one_meaning():
    names = Counter(node.name for module in MODULES for node in tree(module).body if isinstance(node, ast.ClassDef))
    assert [name for name, number in names.items() if number > 1] == []


@pytest.mark.parametrize("part", ["checks", "runtimes", "secrets", "syntax"])
def test_rules_and_parsers_do_no_input_or_output(part):
    for module in modules_of(part):
        assert imports_of(module).isdisjoint(["os", "os.path", "pathlib", "subprocess", "socket"]), module
        assert {"open", "print"}.isdisjoint(node.id for node in ast.walk(tree(module)) if isinstance(node, ast.Name))
