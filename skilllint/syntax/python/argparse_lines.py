"""Reads the command line that a script defines with argparse."""

import ast

from skilllint.syntax.python.outline import Guard, Scope, last_name
from skilllint.syntax.python.script import PythonScript
from skilllint.syntax.python.values import Expression, argument_of
from skilllint.syntax.script_facts import CommandLine, Parameter

_DEEPEST = 8
_MOST_CALLS = 2000
_PARTS = ("add_argument_group", "add_mutually_exclusive_group", "add_subparsers")
_PARSES = ("parse_args", "parse_intermixed_args", "parse_known_args", "parse_known_intermixed_args")
_WITHOUT_VALUE = ("store_true", "store_false", "store_const", "append_const", "count", "help", "version")
_PLAIN_ACTIONS = (*_WITHOUT_VALUE, "store", "append", "extend")


class _UnreadableError(Exception):
    """Raised when any parser may accept more than is written out."""


class _ArgparseParser:
    def __init__(self, call: ast.Call, scope: Scope) -> None:
        self.call, self.scope = call, scope
        self.options: dict[str, Parameter] = {}
        self.positionals: list[Parameter] = []
        self.subcommands: dict[str, _ArgparseParser] = {}
        self.is_open = any(keyword.arg in (None, "prefix_chars", "fromfile_prefix_chars") for keyword in call.keywords)
        self.has_other_subcommands = False


def argparse_line(script: PythonScript) -> CommandLine | None:
    """Return what the script's parser accepts, if it has just one and hands it the arguments as they came."""
    if "ArgumentParser" not in script.calls_by_name or len(script.calls_by_name.get("add_argument", ())) > _MOST_CALLS:
        return None
    try:
        return _ArgparseReader(script).read()
    except _UnreadableError:
        return None


def literal_words(script: PythonScript, node: ast.expr | None, scope: Scope) -> tuple[str, ...] | None:
    """Return the items of a collection of strings or whole numbers, or None unless all are written out."""
    values, words = script.values, list[str]()
    for term in values.terms(node, scope):
        for item, _ in values.items(term):
            if not isinstance(item, ast.Constant) or type(item.value) not in (str, int):
                return None
            words.append(str(item.value))
    # A named collection may be filled later, as a registry is.
    names = {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)} if node else set()
    changed = [getattr(call.func, "value", None) for _, call, _ in script.calls("append", "add", "update", "extend")]
    changed += [getattr(target, "value", None) for target, _, _ in script.outline.assignments]
    return tuple(words) if names.isdisjoint(map(last_name, changed)) and len(words) < 64 else None


def inspects_arguments(script: PythonScript) -> bool:
    """Return whether a script looks into or changes `sys.argv`, so that its parser may not see every argument."""
    outline, values = script.outline, script.values
    if "argv" not in script.tree.text:
        return False
    tests = [(test, site) for test, site in outline.comparisons if not isinstance(test.ops[0], ast.Is | ast.IsNot)]
    uses = [(part, site) for test, site in tests for part in (test.left, *test.comparators)]
    uses += [(node, site) for node, site in outline.subscripts if not isinstance(node.slice, ast.Slice)]
    uses += [(target, site) for target, _, site in outline.assignments]
    changes = script.calls("remove", "pop", "insert", "append", "extend", "index")
    uses += [(call.func.value, site) for _, call, site in changes if isinstance(call.func, ast.Attribute)]
    for node, site in uses:
        if isinstance(node, ast.Subscript):
            if values.full_name(node.value) == "sys.argv" and getattr(node.slice, "value", None) == 0:
                continue
            node = node.value
        if any(_is_argv(script, term) for term in values.terms(node, site.scope)):
            return True
    return False


def _is_argv(script: PythonScript, term: Expression, depth: int = 0) -> bool:
    node, values = term.node, script.values
    inner = None
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
        inner = node.value
    elif isinstance(node, ast.Call) and last_name(node.func) == "list":
        inner = argument_of(node, 0)
    if inner and depth < 3:
        return any(_is_argv(script, found, depth + 1) for found in values.terms(inner, term.scope))
    return values.full_name(node) == "sys.argv"


class _ArgparseReader:
    def __init__(self, script: PythonScript) -> None:
        self._script, self._values = script, script.values
        self._parsers: dict[ast.Call, _ArgparseParser] = {}
        self._lines: dict[_ArgparseParser, CommandLine] = {}

    def read(self) -> CommandLine:
        parses = list(self._script.calls(*_PARSES))
        roots = {root for _, call, site in parses for root in self._receivers(call, site.scope)}
        if len(roots) != 1 or not all(self._gets_all_arguments(call, site.scope) for _, call, site in parses):
            raise _UnreadableError
        calls = self._script.calls("add_argument", "add_parser")
        for name, call, site in sorted(calls, key=lambda found: (found[1].lineno, found[1].col_offset)):
            parsers = self._receivers(call, site.scope)
            if not parsers:
                raise _UnreadableError
            for parser in parsers:
                if name == "add_parser":
                    self._add_parser(parser, call, site.scope)
                else:
                    is_sure = not site.guards & Guard.CONDITION and not self._stands_for_several(parser, site.scope)
                    self._add_argument(parser, call, site.scope, is_sure=is_sure)
        self._open_what_is_handed_on()
        if self._values.steps_left < 0 or inspects_arguments(self._script):
            raise _UnreadableError
        return self._line(roots.pop(), 0, takes_any=any("known" in name for name, _, _ in parses))

    def _stands_for_several(self, parser: _ArgparseParser, scope: Scope) -> bool:
        """Return whether a helper makes this parser for several subcommands, of which a caller has only one."""
        if scope is parser.scope or last_name(parser.call.func) != "add_parser":
            return False
        return len(self._values.texts(argument_of(parser.call, 0, "name"), parser.scope)) > 1

    def _gets_all_arguments(self, call: ast.Call, scope: Scope) -> bool:
        given = argument_of(call, 0, "args")
        terms = self._values.terms(given, scope) if given else []
        return all(
            term.node is None or isinstance(term.node, ast.Constant) or _is_argv(self._script, term) for term in terms
        )

    def _receivers(self, call: ast.Call, scope: Scope, depth: int = 0) -> list[_ArgparseParser]:
        return self._parsers_of(getattr(call.func, "value", None), scope, depth)

    def _parsers_of(self, node: ast.expr | None, scope: Scope, depth: int = 0) -> list[_ArgparseParser]:
        """Return the parsers that an expression may stand for. A group stands for its parser."""
        terms = self._values.terms(node, scope) if depth < _DEEPEST else []
        if isinstance(node, ast.Name) and len(bindings := scope.bindings.get(node.id, ())) > 1:
            above = [binding for binding in bindings if binding.line <= node.lineno]
            if above and not (last := max(above, key=lambda binding: binding.line)).items:
                terms = self._values.terms(last.value, scope)  # One name often serves each subcommand in turn.
        found: list[_ArgparseParser] = []
        for made, made_in in terms:
            if isinstance(made, ast.Call):
                name = last_name(made.func)
                if name in _PARTS:
                    found += self._receivers(made, made_in, depth + 1)
                elif name == "add_parser" or self._values.full_name(made.func) == "argparse.ArgumentParser":
                    found.append(self._parser(made, made_in))
        return list(dict.fromkeys(found))

    def _parser(self, call: ast.Call, scope: Scope) -> _ArgparseParser:
        if call not in self._parsers:
            self._parsers[call] = _ArgparseParser(call, scope)
        return self._parsers[call]

    def _add_parser(self, parser: _ArgparseParser, call: ast.Call, scope: Scope) -> None:
        names = self._values.texts(argument_of(call, 0, "name"), scope)
        aliases = literal_words(self._script, given, scope) if (given := argument_of(call, -1, "aliases")) else ()
        parser.has_other_subcommands |= aliases is None or not all(map(str.isprintable, names))
        for name in filter(str.isprintable, [*names, *(aliases or ())]):
            parser.subcommands[name] = self._parser(call, scope)

    def _add_argument(self, parser: _ArgparseParser, call: ast.Call, scope: Scope, *, is_sure: bool) -> None:
        names = [name for given in call.args for name in self._values.texts(given, scope)]
        keywords = {keyword.arg: keyword.value for keyword in call.keywords}
        action, nargs = keywords.get("action"), keywords.get("nargs")
        kind = action.value if isinstance(action, ast.Constant) else last_name(action) if action else "store"
        takes_the_rest = last_name(nargs) in ("REMAINDER", "PARSER") or getattr(nargs, "value", "") == "..."
        parser.is_open |= takes_the_rest or not names or not all(map(str.isprintable, names))
        count = nargs.value if isinstance(nargs, ast.Constant) and type(nargs.value) is int else None if nargs else 1
        if kind in (*_WITHOUT_VALUE, "BooleanOptionalAction"):
            count = 0
        elif kind not in _PLAIN_ACTIONS or None in keywords:
            count = None
        if kind == "BooleanOptionalAction":
            names += [f"--no-{name[2:]}" for name in names if name.startswith("--")]
        is_converted = "type" in keywords and last_name(keywords["type"]) not in ("str", "int")
        choices = None if is_converted else literal_words(self._script, keywords.get("choices"), scope)
        is_required = is_sure and getattr(keywords.get("required"), "value", None) is True
        may_exit = kind in ("help", "version") or kind not in (*_PLAIN_ACTIONS, "BooleanOptionalAction")
        parameter = Parameter(count, choices or (), is_required=is_required, may_exit=may_exit)
        for name in names:
            if name.startswith("-"):
                # A flag that is defined twice may be either.
                parser.options[name] = (
                    parameter if parser.options.get(name, parameter) == parameter else Parameter(None)
                )
        if names and not names[0].startswith("-"):
            parser.positionals.append(parameter if len(names) == 1 else Parameter(None))

    def _open_what_is_handed_on(self) -> None:
        """Give up on a parser that is passed to other code, which may add to it."""
        for call, site in self._script.outline.calls:
            if self._values.callees(call) or last_name(call.func) in ("set_defaults", "print"):
                continue
            for given in (*call.args, *(keyword.value for keyword in call.keywords if keyword.arg != "parents")):
                for parser in self._parsers_of(given, site.scope) if isinstance(given, ast.Name) else ():
                    parser.is_open = parser.has_other_subcommands = True
                    for inner in parser.subcommands.values():
                        inner.is_open = True

    def _line(self, parser: _ArgparseParser, depth: int, *, takes_any: bool) -> CommandLine:
        if depth > _DEEPEST:
            raise _UnreadableError
        if parser in self._lines:
            return self._lines[parser]
        call, is_open = parser.call, parser.is_open or takes_any
        has_help = getattr(argument_of(call, -1, "add_help"), "value", True) is not False
        options = dict.fromkeys(["-h", "--help"] if has_help else [], Parameter(0))
        positionals: list[Parameter] = []
        given = argument_of(call, -1, "parents")
        for term in self._values.terms(given, parser.scope) if given else ():
            for item in self._values.items(term):
                parents = [self._line(found, depth + 1, takes_any=False) for found in self._parsers_of(*item)]
                is_open |= not parents or any(parent.has_other_options or parent.subcommands for parent in parents)
                for parent in parents:
                    options |= parent.options
                    positionals += parent.positionals
        self._lines[parser] = CommandLine(
            self._script.tree.span(call),
            options | parser.options,
            (Parameter(None),) if is_open and not takes_any else (*positionals, *parser.positionals),
            {name: self._line(inner, depth + 1, takes_any=takes_any) for name, inner in parser.subcommands.items()},
            allows_prefixes=getattr(argument_of(call, -1, "allow_abbrev"), "value", True) is not False,
            has_other_options=is_open,
            has_other_subcommands=parser.has_other_subcommands,
        )
        return self._lines[parser]
