"""Finds the features of a script that older versions of Python lack."""

import ast
from collections.abc import Iterator

from skilllint.syntax.python.outline import Guard, Site, last_name
from skilllint.syntax.python.script import PythonScript
from skilllint.syntax.python.values import argument_of
from skilllint.syntax.script_facts import VersionNeed

_Feature = tuple[str, int, ast.expr | ast.stmt, Site]
_ADDED = {
    8: """importlib.metadata functools.cached_property math.prod math.comb math.dist shlex.join statistics.fmean
        typing.Literal typing.Protocol typing.TypedDict typing.Final typing.get_args typing.get_origin""",
    9: """zoneinfo graphlib functools.cache argparse.BooleanOptionalAction asyncio.to_thread ast.unparse math.lcm
        typing.Annotated importlib.resources.files random.randbytes""",
    10: """itertools.pairwise typing.TypeAlias typing.ParamSpec typing.TypeGuard typing.Concatenate types.UnionType
        types.NoneType dataclasses.KW_ONLY contextlib.aclosing sys.stdlib_module_names statistics.correlation
        statistics.linear_regression statistics.covariance""",
    11: """tomllib datetime.UTC enum.StrEnum typing.Self typing.Never typing.NotRequired typing.Required typing.Unpack
        typing.LiteralString typing.assert_never typing.TypeVarTuple asyncio.TaskGroup asyncio.timeout
        contextlib.chdir hashlib.file_digest math.cbrt""",
    12: "itertools.batched typing.override typing.TypeAliasType math.sumprod collections.abc.Buffer",
    13: "typing.ReadOnly typing.TypeIs warnings.deprecated copy.replace os.process_cpu_count",
    14: "annotationlib compression string.templatelib uuid.uuid7",
}
_LIBRARY = {name: minor for minor, names in _ADDED.items() for name in names.split()}
_METHODS = {"removeprefix": 9, "removesuffix": 9, "is_relative_to": 9, "with_stem": 9, "bit_count": 10}
_KEYWORDS = {"zip": ("strict",), "dataclass": ("slots", "kw_only"), "write_text": ("newline",)}  # All since 3.10.
_SYNTAX = {ast.NamedExpr: ("`:=`", 8), ast.Match: ("`match`", 10), ast.TryStar: ("`except*`", 11)}
_GENERICS = frozenset(["list", "dict", "set", "frozenset", "tuple", "type"])
_TYPES = _GENERICS | {"str", "int", "float", "bool", "bytes"}
_GUARDING = int(Guard.CONDITION | Guard.CATCHES_IMPORT)


def needs_in(script: PythonScript) -> Iterator[VersionNeed]:
    """Yield what the tree shows. For syntax after 3.11, see `newer_syntax_in`."""
    for node, site in script.outline.newer:
        feature, minor = _SYNTAX[type(node)]
        start = script.span(node, site)
        yield VersionNeed(feature, (3, minor), start._replace(end=min(start.end, start.start + len(feature) - 2)))
    skipped = int(Guard.ANNOTATION) if script.values.imported.get("annotations") == "__future__.annotations" else 0
    # A branch counts as a guard only in a script that can tell versions apart.
    tells_apart = any(test in script.tree.text for test in ("version_info", "hasattr", "TYPE_CHECKING"))
    guarding = _GUARDING if tells_apart else int(Guard.CATCHES_IMPORT)
    for feature, minor, node, site in [*_library_features(script, skipped), *_type_features(script, skipped)]:
        when = script.when(site, guarding | Guard.CATCHES_OTHER, int(Guard.CONDITION))
        yield VersionNeed(feature, (3, minor), script.span(node, site), when)


def _library_features(script: PythonScript, skipped: int) -> Iterator[_Feature]:
    outline, imported = script.outline, script.values.imported
    for statement, site in outline.imports:
        module = "." * statement.level + (statement.module or "") if isinstance(statement, ast.ImportFrom) else ""
        for name in (module, *(f"{module}.{alias.name}" if module else alias.name for alias in statement.names)):
            if name in _LIBRARY and not site.guards & _GUARDING:
                yield f"`{name}`", _LIBRARY[name], statement, site
    for attribute, site in outline.attributes:
        owner = imported.get(last_name(attribute.value))
        if owner and not site.guards & skipped and (name := f"{owner}.{attribute.attr}") in _LIBRARY:
            yield f"`{name}`", _LIBRARY[name], attribute, site
    for name, call, site in script.calls(*_METHODS):
        if isinstance(call.func, ast.Attribute) and name not in outline.functions:
            yield f"`{name}`", _METHODS[name], call, site
    for name, call, site in script.calls(*_KEYWORDS):
        for keyword in _KEYWORDS[name]:
            if argument_of(call, -1, keyword) and name not in outline.functions:
                yield f"`{name}({keyword}=)`", 10, call, site


def _type_features(script: PythonScript, skipped: int) -> Iterator[_Feature]:
    for union, site in script.outline.unions:
        if not site.guards & skipped and (site.guards & Guard.ANNOTATION or _is_type(union.left, union.right)):
            yield "`X | Y` as a type", 10, union, site
    for generic, site in script.outline.subscripts:
        name = generic.value.id if type(generic.value) is ast.Name else ""
        if name in _GENERICS and not site.guards & skipped and name not in site.scope.bindings:
            yield f"`{name}[...]`", 9, generic, site


def _is_type(left: ast.expr, right: ast.expr) -> bool:
    is_none = isinstance(right, ast.Constant) and right.value is None
    return is_none or all(isinstance(side, ast.Name) and side.id in _TYPES for side in (left, right))
