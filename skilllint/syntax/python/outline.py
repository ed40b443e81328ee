"""Walks a script's tree once, and sorts out the nodes that facts come from."""

import ast
from collections.abc import Callable, Iterable
from enum import IntFlag, auto
from typing import Any, ClassVar

from skilllint.records import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class Guard(IntFlag):
    AS_MAIN = auto()
    CONDITION = auto()
    AFTER_EXIT = auto()
    """An earlier statement may have left the function."""
    CATCHES_IMPORT = auto()
    CATCHES_FILE = auto()
    CATCHES_INPUT = auto()
    CATCHES_OTHER = auto()
    ANNOTATION = auto()


_CATCHES = {
    **dict.fromkeys(["ImportError", "ModuleNotFoundError"], Guard.CATCHES_IMPORT),
    **dict.fromkeys(["OSError", "IOError", "FileNotFoundError", "EnvironmentError"], Guard.CATCHES_FILE),
    **dict.fromkeys(["AttributeError", "TypeError"], Guard.CATCHES_OTHER),
    "EOFError": Guard.CATCHES_INPUT,
}
_CATCHES_ALL = Guard.CATCHES_IMPORT | Guard.CATCHES_FILE | Guard.CATCHES_INPUT | Guard.CATCHES_OTHER
_CONDITION, _AFTER_EXIT, _ANNOTATION = int(Guard.CONDITION), int(Guard.AFTER_EXIT), int(Guard.ANNOTATION)
_CHILDLESS = frozenset(
    ["ctx", "op", "ops", "type_comment", "type_ignores", "type_params", "conversion", "is_async", "simple", "str"]
)


class Binding(NamedTuple):
    """One place where a name gets a value."""

    value: ast.expr | None
    """The expression, or None if there is none to read."""
    scope: "Scope"
    line: int
    items: tuple[int | None, ...] = ()
    """The steps from the value to what is bound: None for any item in a loop, or an index when unpacking."""
    last_line: int = 0
    """For the variable of a loop, the last line on which it hides the earlier values."""


class Scope:
    """The module, or a function."""

    def __init__(self, function: Function | None, outer: "Scope | None") -> None:
        self.function = function
        self.outer = outer
        self.bindings: dict[str, list[Binding]] = {}
        self.returns: list[ast.expr] = []
        self.shared: set[str] = set()
        """The names that are declared `global` or `nonlocal`."""
        self.is_method = False


class Site(NamedTuple):
    """Where a node stands."""

    scope: Scope
    guards: int
    string: ast.expr | None = None
    """The outermost f-string around the node."""


class TreeOutline:
    def __init__(self, root: ast.Module) -> None:
        self.module = Scope(None, None)
        self._scopes = [self.module]
        self.calls: list[tuple[ast.Call, Site]] = []
        self.imports: list[tuple[ast.Import | ast.ImportFrom, Site]] = []
        self.attributes: list[tuple[ast.Attribute, Site]] = []
        self.subscripts: list[tuple[ast.Subscript, Site]] = []
        self.comparisons: list[tuple[ast.Compare, Site]] = []
        self.assignments: list[tuple[ast.expr, ast.expr, Site]] = []
        """The targets that are no plain names, with their values."""
        self.addresses: list[tuple[ast.expr, Site]] = []
        """The strings that hold `://`, other than docstrings."""
        self.unions: list[tuple[ast.BinOp, Site]] = []
        self.newer: list[tuple[ast.expr | ast.stmt, Site]] = []
        """The `match`, `except*` and `:=`."""
        self.functions: dict[str, list[Scope]] = {}
        self.members: dict[str, list[Binding]] = {}
        """What is assigned to an attribute or in a class's body, by name."""
        self.required: set[ast.expr] = set()
        """The tests that must hold, or the script fails, as in `if not test: raise`."""
        self.may_not_compile = False
        """Whether there is something that the compiler may refuse, although it parses."""
        self._waiting: list[tuple[Any, Site]] = []
        self._walk(root)

    def __del__(self) -> None:
        """Free the tree at once. A scope and its bindings refer to each other, which reference counts cannot undo."""
        for scope in self._scopes:
            scope.bindings.clear()

    def _walk(self, root: ast.Module) -> None:
        waiting, visitors, name = self._waiting, self._VISITORS, ast.Name
        self._block(root.body, Site(self.module, 0))
        while waiting:
            node, site = waiting.pop()
            kind = type(node)
            if kind is name or node is None:
                continue
            if visit := visitors.get(kind):
                visit(self, node, site)
            else:
                self._children(node, site)

    def _children(self, node: ast.AST, site: Site) -> None:
        for field in node._fields:
            if field not in _CHILDLESS:
                value = getattr(node, field, None)
                if type(value) is list:
                    self._waiting += [(child, site) for child in value if type(child) is not str]
                elif isinstance(value, ast.AST):
                    self._waiting.append((value, site))

    def _add(self, nodes: Iterable[ast.AST | None], site: Site) -> None:
        self._waiting += [(node, site) for node in nodes]

    def _block(self, statements: list[ast.stmt], site: Site) -> None:
        for statement in statements:
            self._waiting.append((statement, site))
            if not site.guards & _AFTER_EXIT and _may_finish(statement):
                site = _under(site, _AFTER_EXIT)

    def _bind(self, target: ast.expr, binding: Binding, site: Site) -> None:
        if isinstance(target, ast.Name):
            site.scope.bindings.setdefault(target.id, []).append(binding)
        elif isinstance(target, ast.Tuple | ast.List):
            for index, part in enumerate(target.elts):
                self._bind(part, binding._replace(items=(*binding.items, index)), site)
        elif isinstance(target, ast.Starred):
            self._bind(target.value, binding._replace(value=None), site)
        else:
            if isinstance(target, ast.Attribute):
                self.members.setdefault(target.attr, []).append(binding)
            if binding.value:
                self.assignments.append((target, binding.value, site))
            self._waiting.append((target, site))

    def _constant(self, node: ast.Constant, site: Site) -> None:
        if type(node.value) is str and "://" in node.value:
            self.addresses.append((node, site))

    def _formatted(self, node: ast.JoinedStr, site: Site) -> None:
        site = site if site.string else Site(site.scope, site.guards, node)
        for part in node.values:
            if not isinstance(part, ast.Constant):
                self._waiting.append((getattr(part, "value", None), site))
        if any(isinstance(part, ast.Constant) and "://" in str(part.value) for part in node.values):
            self.addresses.append((node, site))

    def _expression(self, node: ast.Expr, site: Site) -> None:
        if type(node.value) is not ast.Constant:
            self._waiting.append((node.value, site))

    def _call(self, node: ast.Call, site: Site) -> None:
        self.calls.append((node, site))
        waiting = self._waiting
        waiting.append((node.func, site))
        for argument in node.args:
            waiting.append((argument, site))
        for keyword in node.keywords:
            waiting.append((keyword.value, site))

    def _attribute(self, node: ast.Attribute, site: Site) -> None:
        if type(node.value) is ast.Name:
            self.attributes.append((node, site))
        else:
            self._waiting.append((node.value, site))

    def _subscript(self, node: ast.Subscript, site: Site) -> None:
        self.subscripts.append((node, site))
        self._waiting += ((node.value, site), (node.slice, site))

    def _compare(self, node: ast.Compare, site: Site) -> None:
        self.comparisons.append((node, site))
        self._add([node.left, *node.comparators], site)

    def _operation(self, node: ast.BinOp, site: Site) -> None:
        left = node.left
        if type(node.op) is ast.BitOr:
            self.unions.append((node, site))
        elif type(left) is ast.Constant and type(left.value) is str and "://" in left.value:
            self.addresses.append((node, site))
            self._waiting.append((node.right, site))
            return
        self._waiting += ((left, site), (node.right, site))

    def _assign(self, node: ast.Assign, site: Site) -> None:
        for target in node.targets:
            self._bind(target, Binding(node.value, site.scope, node.lineno), site)
        self._waiting.append((node.value, site))

    def _annotated(self, node: ast.AnnAssign, site: Site) -> None:
        if node.value:
            self._bind(node.target, Binding(node.value, site.scope, node.lineno), site)
            self._waiting.append((node.value, site))
        if site.scope is self.module:  # In a function, the annotation of a variable is never evaluated.
            self._waiting.append((node.annotation, _under(site, _ANNOTATION)))

    def _augmented(self, node: ast.AugAssign, site: Site) -> None:
        self._bind(node.target, Binding(None, site.scope, node.lineno), site)
        if not isinstance(node.target, ast.Name):
            self.assignments.append((node.target, node.value, site))
        self._waiting.append((node.value, site))

    def _named(self, node: ast.NamedExpr, site: Site) -> None:
        self.may_not_compile = True
        self.newer.append((node, site))
        self._bind(node.target, Binding(node.value, site.scope, node.lineno), site)
        self._waiting.append((node.value, site))

    def _import(self, node: ast.Import | ast.ImportFrom, site: Site) -> None:
        self.imports.append((node, site))
        self.may_not_compile |= node.names[0].name == "*"

    def _declaration(self, node: ast.Global | ast.Nonlocal, site: Site) -> None:
        self.may_not_compile = True
        site.scope.shared.update(node.names)

    def _suspension(self, node: ast.Await | ast.Yield | ast.YieldFrom, site: Site) -> None:
        self.may_not_compile |= type(node) is not ast.Await or type(site.scope.function) is not ast.AsyncFunctionDef
        self._waiting.append((node.value, site))

    def _return(self, node: ast.Return, site: Site) -> None:
        if node.value:
            site.scope.returns.append(node.value)
            self._waiting.append((node.value, site))

    def _function(self, node: Function, site: Site) -> None:
        scope, arguments = Scope(node, site.scope), node.args
        self._scopes.append(scope)
        named = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]
        named += filter(None, [arguments.vararg, arguments.kwarg])
        scope.bindings = {argument.arg: [] for argument in named}
        self.may_not_compile |= len(scope.bindings) < len(named)
        self._add([*arguments.defaults, *arguments.kw_defaults], site)
        if isinstance(node, ast.Lambda):
            self._waiting.append((node.body, Site(scope, 0, site.string)))
            return
        scope.is_method = bool(named) and named[0].arg in ("self", "cls")
        self.functions.setdefault(node.name, []).append(scope)
        self._add(node.decorator_list, site)
        self._add([node.returns, *(argument.annotation for argument in named)], _under(site, _ANNOTATION))
        self._block(node.body, Site(scope, 0))

    def _class(self, node: ast.ClassDef, site: Site) -> None:
        self._add([*node.decorator_list, *node.bases, *node.body], site)
        for statement in node.body:
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
                if isinstance(target, ast.Name) and statement.value:
                    binding = Binding(statement.value, site.scope, statement.lineno)
                    self.members.setdefault(target.id, []).append(binding)

    def _if(self, node: ast.If, site: Site) -> None:
        test = node.test
        is_main = isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq) and _names_main(test)
        if isinstance(test, ast.UnaryOp) and _is_failure(node.body[-1]):
            self.required.add(test.operand)
        self._waiting.append((test, site))
        self._block(node.body, _under(site, int(Guard.AS_MAIN) if is_main else _CONDITION))
        if node.orelse:
            self._block(node.orelse, _under(site, _CONDITION))

    def _choice(self, node: ast.IfExp, site: Site) -> None:
        self._waiting.append((node.test, site))
        self._add([node.body, node.orelse], _under(site, _CONDITION))

    def _either(self, node: ast.BoolOp, site: Site) -> None:
        self._waiting.append((node.values[0], site))
        self._add(node.values[1:], _under(site, _CONDITION))

    def _for(self, node: ast.For | ast.AsyncFor, site: Site) -> None:
        self._bind(node.target, Binding(node.iter, site.scope, node.lineno, (None,), node.body[-1].lineno), site)
        self._bind_updated(node, site)
        self._waiting.append((node.iter, site))
        self._block([*node.body, *node.orelse], _under(site, _CONDITION))

    def _bind_updated(self, loop: ast.For | ast.AsyncFor | ast.While, site: Site) -> None:
        """Give an unknown value to each name that a loop takes a step further, as in `folder = folder.parent`."""
        for statement in loop.body:
            if isinstance(statement, ast.Assign) and isinstance(target := statement.targets[0], ast.Name):
                value = statement.value
                source = value.args[0] if isinstance(value, ast.Call) and value.args else getattr(value, "value", None)
                if isinstance(source, ast.Name) and source.id == target.id:
                    self._bind(target, Binding(None, site.scope, loop.lineno), site)

    def _while(self, node: ast.While, site: Site) -> None:
        self._bind_updated(node, site)
        self._waiting.append((node.test, site))
        self._block(node.body, site if isinstance(node.test, ast.Constant) else _under(site, _CONDITION))
        self._block(node.orelse, _under(site, _CONDITION))

    def _comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp, site: Site) -> None:
        inner = _under(site, _CONDITION)
        for loop in node.generators:
            self._bind(loop.target, Binding(loop.iter, site.scope, node.lineno, (None,), node.end_lineno or 0), site)
            self._add([loop.iter, *loop.ifs], inner)
        self._add([node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt], inner)

    def _with(self, node: ast.With | ast.AsyncWith, site: Site) -> None:
        for item in node.items:
            value = item.context_expr
            self._waiting.append((value, site))
            if item.optional_vars:
                self._bind(item.optional_vars, Binding(value, site.scope, node.lineno), site)
            if isinstance(value, ast.Call) and last_name(value.func) == "suppress":
                site = _under(site, _caught(value.args))
        self._block(node.body, site)

    def _try(self, node: ast.Try | ast.TryStar, site: Site) -> None:
        caught = 0
        for handler in node.handlers:
            kinds = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
            # A handler that only reports the failure leaves the script as broken as before.
            caught |= _caught(kinds) & (Guard.CATCHES_IMPORT if _is_failure(handler.body[-1]) else _CATCHES_ALL)
            self._block(handler.body, _under(site, _CONDITION))
        if isinstance(node, ast.TryStar):
            self.newer.append((node, site))
        self._block(node.body, _under(site, int(caught)))
        self._block(node.orelse, _under(site, _CONDITION))
        self._block(node.finalbody, site)

    def _match(self, node: ast.Match, site: Site) -> None:
        self.newer.append((node, site))
        self._waiting.append((node.subject, site))
        for case in node.cases:
            self._add([case.guard, *case.body], _under(site, _CONDITION))

    _VISITORS: ClassVar[dict[type | None, Callable[[Any, Any, Site], None]]] = {
        ast.Constant: _constant,
        ast.Expr: _expression,
        ast.Call: _call,
        ast.Attribute: _attribute,
        ast.Subscript: _subscript,
        ast.Compare: _compare,
        ast.BinOp: _operation,
        ast.Assign: _assign,
        ast.AnnAssign: _annotated,
        ast.AugAssign: _augmented,
        ast.NamedExpr: _named,
        ast.Return: _return,
        ast.ClassDef: _class,
        ast.If: _if,
        ast.IfExp: _choice,
        ast.BoolOp: _either,
        ast.While: _while,
        ast.Match: _match,
        **dict.fromkeys([ast.JoinedStr, getattr(ast, "TemplateStr", None)], _formatted),
        **dict.fromkeys([ast.Import, ast.ImportFrom], _import),
        **dict.fromkeys([ast.Global, ast.Nonlocal], _declaration),
        **dict.fromkeys([ast.Await, ast.Yield, ast.YieldFrom], _suspension),
        **dict.fromkeys([ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda], _function),
        **dict.fromkeys([ast.For, ast.AsyncFor], _for),
        **dict.fromkeys([ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp], _comprehension),
        **dict.fromkeys([ast.With, ast.AsyncWith], _with),
        **dict.fromkeys([ast.Try, ast.TryStar], _try),
    }


def last_name(node: ast.AST | None) -> str:
    """Return `c` for `a.b.c` or `c`, and an empty string for any other expression."""
    return node.attr if type(node) is ast.Attribute else node.id if type(node) is ast.Name else ""


def _under(site: Site, guards: int) -> Site:
    return site if site.guards & guards == guards else Site(site.scope, site.guards | guards, site.string)


def _names_main(test: ast.Compare) -> bool:
    sides = (test.left, test.comparators[0])
    return "__name__" in map(last_name, sides) and any(getattr(side, "value", None) == "__main__" for side in sides)


def _caught(kinds: Iterable[ast.expr | None]) -> int:
    caught = 0
    for name in map(last_name, kinds):
        caught |= _CATCHES_ALL if name in ("", "Exception", "BaseException") else _CATCHES.get(name, 0)
    return int(caught)


def _is_failure(statement: ast.stmt) -> bool:
    """Return whether a statement raises, or exits with or returns a status other than 0."""
    call = getattr(statement, "exc", None) or getattr(statement, "value", None)
    if isinstance(call, ast.Call) and last_name(call.func) in ("exit", "SystemExit"):
        return bool(call.args) and isinstance(call.args[0], ast.Constant | ast.JoinedStr) and _is_not_zero(call.args[0])
    is_status = isinstance(statement, ast.Return) and isinstance(call, ast.Constant) and type(call.value) is int
    return isinstance(statement, ast.Raise) or (is_status and getattr(call, "value", 0) > 0)


def _is_not_zero(status: ast.expr) -> bool:
    return not isinstance(status, ast.Constant) or bool(status.value)


def _may_finish(statement: ast.stmt) -> bool:
    """Return whether a statement holds a branch that ends the function or script. Guards look no deeper than this."""
    if not isinstance(statement, ast.If | ast.Try | ast.For | ast.With):
        return False
    if _tests_for_a_terminal(statement):
        return True
    waiting: list[ast.AST] = [statement]
    for _ in range(200):
        if not waiting:
            return False
        node = waiting.pop()
        call = getattr(node, "value", None) or getattr(node, "exc", None)
        if isinstance(node, ast.Return | ast.Break) and not _is_failure(node):
            return True
        is_exit = isinstance(call, ast.Call) and last_name(call.func) in ("exit", "SystemExit", "Exit", "execv")
        if is_exit and not (isinstance(node, ast.stmt) and _is_failure(node)):
            return True
        for field in ("body", "orelse", "handlers"):
            waiting += getattr(node, field, ())
    return True


def _tests_for_a_terminal(statement: ast.stmt) -> bool:
    test = getattr(statement, "test", None)
    parts = [getattr(part, "operand", part) for part in getattr(test, "values", [test])]
    return any(isinstance(part, ast.Call) and last_name(part.func) == "isatty" for part in parts)
