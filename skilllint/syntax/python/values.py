"""Works out what an expression of a script can stand for, by following its names."""

import ast
from collections.abc import Iterator
from itertools import islice, product

from skilllint.lazy import cached, regex
from skilllint.records import NamedTuple
from skilllint.syntax.python.outline import Binding, Scope, TreeOutline, last_name
from skilllint.syntax.script_facts import UNKNOWN

SCRIPT_FOLDER, HOME_FOLDER = "\1", "\2"
"""A text that is a path may start with one of these."""
OWN_NAME = "\3"
_DEEPEST = 24
_MOST_VALUES = 64
_MOST_STEPS = 200_000  # For one script.
_MOST_NAMESAKES = 3
_LONGEST_TEXT = 4000
_SLOT = regex(r"\{\w*+\}|%[sd]")
_SAME_PATH = frozenset(["str", "abspath", "realpath", "normpath", "fspath", "expanduser", "expandvars"])
_SAME_AS_RECEIVER = frozenset(["resolve", "absolute", "expanduser", "as_posix", "strip", "rstrip"])
_PATH_CLASSES = frozenset(["Path", "PurePath", "PosixPath", "PurePosixPath"])
_CONSTANTS = {"sys.executable": "python", "os.pardir": "..", "os.path.pardir": "..", "os.sep": "/"}
_SAME_ITEMS = frozenset(["list", "tuple", "set", "frozenset", "sorted", "reversed"])


class Expression(NamedTuple):
    """An expression that is no name, or None for one that is unknown, and the scope in which it stands."""

    node: ast.expr | None
    scope: Scope


class Values:
    def __init__(self, outline: TreeOutline) -> None:
        self.outline = outline
        self.steps_left = _MOST_STEPS
        self._open: set[object] = set()
        self.imported: dict[str, str] = {}
        """The full name of what each imported name stands for."""
        for node, _ in outline.imports:
            for alias in node.names:
                if isinstance(node, ast.ImportFrom):
                    self.imported[alias.asname or alias.name] = f"{'.' * node.level}{node.module or ''}.{alias.name}"
                else:
                    top = alias.name.partition(".")[0]
                    self.imported[alias.asname or top] = alias.name if alias.asname else top

    def full_name(self, node: ast.AST | None) -> str:
        """Return a dotted name as its import spells it, or an empty string if it does not start with an import."""
        parts = ""
        while type(node) is ast.Attribute:
            parts = f".{node.attr}{parts}"
            node = node.value
        return self.imported[node.id] + parts if type(node) is ast.Name and node.id in self.imported else ""

    def callees(self, call: ast.Call) -> list[Scope]:
        """Return the script's own functions that a call may mean."""
        function = call.func
        if type(function) is ast.Name:
            scopes = self.outline.functions.get(function.id, ())[:_MOST_NAMESAKES]
            return [scope for scope in scopes if not scope.is_method]
        if type(function) is ast.Attribute and last_name(function.value) in ("self", "cls"):
            return self.outline.functions.get(function.attr, [])[:_MOST_NAMESAKES]
        return []

    @cached
    def _callers(self) -> dict[Scope, list[tuple[ast.Call, Scope]]]:
        callers: dict[Scope, list[tuple[ast.Call, Scope]]] = {}
        for call, site in self.outline.calls:
            for scope in self.callees(call):
                callers.setdefault(scope, []).append((call, site.scope))
        return callers

    def terms(self, node: ast.expr | None, scope: Scope, depth: int = 0) -> list[Expression]:
        """Return the expressions that one may stand for, through names, arguments, results and conditions."""
        self.steps_left -= 1
        if node is None or depth > _DEEPEST or self.steps_left < 0:
            return [Expression(None, scope)]
        if type(node) is ast.Constant:
            return [Expression(node, scope)]
        if node in self._open:
            return [Expression(None, scope)]
        self._open.add(node)
        found = list(islice(self._terms(node, scope, depth + 1), _MOST_VALUES + 1))
        self._open.discard(node)
        self.steps_left -= len(found)
        return (found if len(found) <= _MOST_VALUES else [*found, Expression(None, scope)]) or [Expression(None, scope)]

    def _terms(self, node: ast.expr, scope: Scope, depth: int) -> Iterator[Expression]:
        if isinstance(node, ast.Name) and (owner := _owner(node.id, scope)):
            bindings = owner.bindings[node.id] + (self._assigned_globally(node.id) if not owner.outer else [])
            for binding in self._reaching(bindings, node.lineno, scope) + self._passed(node.id, owner):
                yield from self._bound(binding, depth)
        elif isinstance(node, ast.Attribute) and node.attr in self.outline.members and _may_be_own(node, self.imported):
            for binding in self.outline.members[node.attr]:
                yield from self._bound(binding, depth)
        elif isinstance(node, ast.IfExp | ast.BoolOp):
            for option in node.values if isinstance(node, ast.BoolOp) else (node.body, node.orelse):
                yield from self.terms(option, scope, depth)
        elif isinstance(node, ast.Call) and (callees := self.callees(node)):
            for callee in callees:
                for result in callee.returns:
                    yield from self.terms(result, callee, depth)
        else:
            yield Expression(node, scope)

    def _assigned_globally(self, name: str) -> list[Binding]:
        return [binding for scope in self._sharing if name in scope.shared for binding in scope.bindings.get(name, ())]

    @cached
    def _sharing(self) -> list[Scope]:
        return [scope for scopes in self.outline.functions.values() for scope in scopes if scope.shared][:100]

    def _reaching(self, bindings: list[Binding], line: int, scope: Scope) -> list[Binding]:
        """Return the bindings that may hold at a line: in the same scope, those above it that no loop hides."""
        self.steps_left -= len(bindings) // 8
        above = [binding for binding in bindings if binding.line <= line or binding.scope is not scope]
        if len(above) > 1 and (loops := [one.line for one in above if one.scope is scope and line <= one.last_line]):
            first = max(loops)
            above = [binding for binding in above if binding.line >= first]
        return sorted(above or bindings, key=lambda binding: binding.line)

    def _passed(self, name: str, scope: Scope) -> list[Binding]:
        """Return what the script's own calls pass for a parameter, and its default."""
        if scope.function is None:
            return []
        arguments = scope.function.args
        ordered = [argument.arg for argument in (*arguments.posonlyargs, *arguments.args)]
        keyed = [argument.arg for argument in arguments.kwonlyargs]
        calls, index = self._callers.get(scope, [])[: 2 * _MOST_VALUES], len(ordered) - scope.is_method
        self.steps_left -= len(calls) + len(ordered) // 8
        if arguments.vararg and name == arguments.vararg.arg:
            rests = [Binding(ast.Tuple(call.args[index:], ast.Load()), caller, 0) for call, caller in calls]
            return rests or [Binding(None, scope, 0)]
        if (name not in ordered and name not in keyed) or self.steps_left < 0:
            return []
        defaults = dict(zip(ordered[::-1], arguments.defaults[::-1], strict=False))
        default = defaults.get(name) if name in ordered else arguments.kw_defaults[keyed.index(name)]
        index = ordered.index(name) - scope.is_method if name in ordered else -1
        passed = [Binding(given, caller, 0) for call, caller in calls if (given := argument_of(call, index, name))]
        if len(passed) < len(calls) or not calls:
            passed.append(Binding(default, scope.outer or scope, 0))
        return passed if calls else [*passed, Binding(None, scope, 0)]

    def _bound(self, binding: Binding, depth: int) -> list[Expression]:
        terms = self.terms(binding.value, binding.scope, depth)
        for index in binding.items:
            terms = list(islice((item for term in terms for item in self.items(term, index, depth)), 4 * _MOST_VALUES))
        return terms

    def items(self, term: Expression, index: int | None = None, depth: int = 0) -> Iterator[Expression]:
        """Yield the items of a collection that is written out, or only the one at `index`."""
        node, scope = term
        parts: list[ast.expr | None] = [None]
        if isinstance(node, ast.List | ast.Tuple | ast.Set):
            parts = [*(node.elts if index is None else node.elts[index : index + 1])]
        elif isinstance(node, ast.Dict):
            parts = node.keys
        elif isinstance(node, ast.Call) and depth < _DEEPEST:
            name, source = last_name(node.func), getattr(node.func, "value", None)
            if name in _SAME_ITEMS and node.args:
                for inner in self.terms(node.args[0], scope, depth + 1):
                    yield from self.items(inner, index, depth + 1)
                return
            table = self.terms(source, scope, depth + 1)[0] if name in ("items", "keys", "values") else term
            if isinstance(table.node, ast.Dict):
                pairs = zip(table.node.keys, table.node.values, strict=True)
                whole = [ast.Tuple([key, value], ast.Load()) for key, value in islice(pairs, _MOST_VALUES) if key]
                parts = [pair if name == "items" else pair.elts[name == "values"] for pair in whole]
                scope = table.scope
        for part in parts:
            yield from self.terms(part, scope, depth + 1)

    def texts(self, node: ast.expr | None, scope: Scope, depth: int = 0) -> list[str]:
        """Return each text or path that an expression may give, with `UNKNOWN` for what cannot be read from it."""
        if type(node) is ast.Constant:
            return [node.value if isinstance(node.value, str) else UNKNOWN]
        found: dict[str, None] = {}
        for term in self.terms(node, scope, depth):
            if isinstance(term.node, ast.Constant) and term.node.value is None:
                continue
            if (key := (term.node,)) in self._open or self.steps_left < 0:
                found[UNKNOWN] = None
                continue
            self._open.add(key)
            found |= dict.fromkeys(text[:_LONGEST_TEXT] for text in self._texts(term.node, term.scope, depth + 1))
            self._open.discard(key)
        return list(found)[:_MOST_VALUES] or [UNKNOWN]

    def _texts(self, node: ast.expr | None, scope: Scope, depth: int) -> list[str]:
        match node:
            case ast.Constant(value=str(text)):
                return [text]
            case ast.Name(id="__file__"):
                return [f"{SCRIPT_FOLDER}/{OWN_NAME}"]
            case ast.BinOp(op=ast.Add()):
                return ["".join(parts) for parts in self._combined([node.left, node.right], scope, depth)]
            case ast.BinOp(op=ast.Div()):
                return list(map(_joined_path, self._combined([node.left, node.right], scope, depth)))
            case ast.BinOp(op=ast.Mod()):
                given = node.right.elts if isinstance(node.right, ast.Tuple) else [node.right]
                return list(map(_filled, self._combined([node.left, *given], scope, depth)))
            case ast.Attribute(attr="parent"):
                return [f"{text}/.." for text in self.texts(node.value, scope, depth)]
            case ast.Attribute():
                return [_CONSTANTS.get(self.full_name(node), UNKNOWN)]
            case ast.Subscript(value=ast.Attribute(attr="parents") as path, slice=ast.Constant(value=int(up))):
                return [text + "/.." * (min(up, 100) + 1) for text in self.texts(path.value, scope, depth)]
            case ast.Subscript(slice=ast.Constant(value="HOME")):
                return [HOME_FOLDER]
            case ast.Call():
                return self._results(node, scope, depth)
        if type(node).__name__ in ("JoinedStr", "TemplateStr"):
            parts = [
                getattr(part, "value", part) if type(part) is not ast.Constant else part
                for part in vars(node)["values"]
            ]
            return ["".join(texts) for texts in self._combined(parts, scope, depth)]
        return [UNKNOWN]

    def _results(self, call: ast.Call, scope: Scope, depth: int) -> list[str]:
        name, full = last_name(call.func), self.full_name(call.func)
        receiver: ast.expr | None = None if full else getattr(call.func, "value", None)
        if name in _PATH_CLASSES or full.endswith("path.join") or (receiver and name == "joinpath"):
            return list(map(_joined_path, self._combined([*filter(None, [receiver]), *call.args], scope, depth)))
        if receiver and name in _SAME_AS_RECEIVER:
            return self.texts(receiver, scope, depth)
        if receiver and name == "format":
            return list(map(_filled, self._combined([receiver, *call.args], scope, depth)))
        if receiver and name == "with_name" and call.args:
            return [f"{path}/../{new}" for path, new in self._combined([receiver, call.args[0]], scope, depth)]
        if full.endswith("Path.home"):
            return [HOME_FOLDER]
        if full.endswith(("Path.cwd", "os.getcwd")):
            return ["."]
        if not call.args:
            return [UNKNOWN]
        if name in _SAME_PATH or full == "shutil.which":
            return self.texts(call.args[0], scope, depth)
        if name == "dirname":
            return [f"{text}/.." for text in self.texts(call.args[0], scope, depth)]
        if name in ("get", "getenv") and len(call.args) == 2:
            return [UNKNOWN, *self.texts(call.args[1], scope, depth)]
        return [UNKNOWN]

    def _combined(self, nodes: list[ast.expr], scope: Scope, depth: int) -> Iterator[tuple[str, ...]]:
        return islice(product(*(self.texts(node, scope, depth) for node in nodes[:_MOST_VALUES])), _MOST_VALUES)


def argument_of(call: ast.Call, index: int, *names: str) -> ast.expr | None:
    """Return the argument that a call passes at a position, or under one of the names."""
    if 0 <= index < len(call.args):
        return call.args[index]
    return next((keyword.value for keyword in call.keywords if keyword.arg in names), None)


def _owner(name: str, scope: Scope | None) -> Scope | None:
    while scope and (name not in scope.bindings or (name in scope.shared and scope.outer)):
        scope = scope.outer
    return scope


def _may_be_own(node: ast.Attribute, imported: dict[str, str]) -> bool:
    """Return whether an attribute is of the script's own object or class, as in `self.url` or `Config.URL`."""
    name = node.value.id if isinstance(node.value, ast.Name) else ""
    return name in ("self", "cls") or (name[:1].isupper() and name not in imported and node.attr != "parent")


def _joined_path(parts: tuple[str, ...]) -> str:
    path = ""
    for part in parts:
        path = part if not path or part.startswith(("/", SCRIPT_FOLDER, HOME_FOLDER)) else f"{path}/{part}"
    return path or "."


def _filled(parts: tuple[str, ...]) -> str:
    given = iter(parts[1:])
    return _SLOT.sub(lambda _: next(given, UNKNOWN), parts[0])
