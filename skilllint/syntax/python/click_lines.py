"""Reads the command line that a script defines with click or typer."""

import ast
from collections.abc import Iterator
from itertools import islice

from skilllint.syntax.python.argparse_lines import inspects_arguments, literal_words
from skilllint.syntax.python.outline import last_name
from skilllint.syntax.python.script import PythonScript
from skilllint.syntax.python.values import argument_of
from skilllint.syntax.script_facts import CommandLine, Parameter

_Definition = ast.FunctionDef | ast.AsyncFunctionDef
_DEEPEST = 8
_MOST_FUNCTIONS = 500
_OPENING = (None, "cls", "context_settings", "chain")
_READY_MADE = {"version_option": "--version", "confirmation_option": "--yes", "password_option": "--password"}
_HARMLESS = ("command", "group", "callback", "pass_context", "pass_obj")
_SUPPLYING = (None, "cls", "default", "envvar", "prompt")
_FLAG = Parameter(0)
_TYPER_OPTIONS = dict.fromkeys(["--help", "--install-completion", "--show-completion"], _FLAG)


def click_line(script: PythonScript) -> CommandLine | None:
    """Return what the script's one command or group accepts, if the script calls it with no arguments."""
    modules = {name.partition(".")[0] for name in script.values.imported.values()}
    if modules.isdisjoint(["click", "typer"]) or sum(map(len, script.outline.functions.values())) > _MOST_FUNCTIONS:
        return None
    lines = list(islice(_ClickReader(script).started(), 2))
    return lines[0] if len(lines) == 1 and not inspects_arguments(script) else None


class _ClickReader:
    def __init__(self, script: PythonScript) -> None:
        self._script, self._scope = script, script.outline.module
        self._functions = [
            scope.function
            for scopes in script.outline.functions.values()
            for scope in scopes
            if isinstance(scope.function, _Definition)
        ]
        self._lines: dict[object, CommandLine] = {}
        self._has_other_sources = any(word in script.tree.text for word in ("auto_envvar_prefix", "default_map"))
        self._enums = {
            node.name: [line.value for line in node.body if isinstance(line, ast.Assign)]
            for node in script.tree.root.body
            if isinstance(node, ast.ClassDef) and any(last_name(base) in ("Enum", "StrEnum") for base in node.bases)
        }

    def started(self) -> Iterator[CommandLine]:
        """Yield the command line of each command, group or application that the script calls."""
        script, full_name = self._script, self._script.values.full_name
        for function in self._functions:
            if self._is_called(function.name):
                for decorator in _calls(function):
                    if full_name(decorator.func) in ("click.command", "click.group"):
                        yield self._click(function, decorator, 0)
        for name in self._scope.bindings if "Typer" in script.calls_by_name else ():
            if self._is_called(name) and self._application(name):
                yield self._typer(name, 0)
        for _, call, _ in script.calls("run"):
            if full_name(call.func) == "typer.run" and call.args:
                yield from (self._signature(f) for f in self._functions if f.name == last_name(call.args[0]))

    def _is_called(self, name: str) -> bool:
        calls = [call for _, call, _ in self._script.calls(name) if isinstance(call.func, ast.Name)]
        return bool(calls) and all(not call.args and not _has(call, "args", "ignore_unknown_options") for call in calls)

    def _members(self, group: str, *kinds: str) -> Iterator[tuple[_Definition, ast.Call]]:
        for function in self._functions:
            for decorator in _calls(function):
                if last_name(decorator.func) in kinds and last_name(getattr(decorator.func, "value", None)) == group:
                    yield function, decorator

    def _is_extended(self, group: str, written: int) -> bool:
        """Return whether a group gets commands other than by decorators, or is handed to other code."""
        calls = self._script.calls("command", "group", "add_command", "add_typer")
        added = sum(last_name(getattr(call.func, "value", None)) == group for _, call, _ in calls)
        handed = (
            given
            for call, _ in self._script.outline.calls
            if last_name(call.func) != "add_typer"
            for given in call.args
        )
        return added > written or any(isinstance(given, ast.Name) and given.id == group for given in handed)

    def _names(self, function: _Definition, decorator: ast.Call) -> list[str]:
        if given := argument_of(decorator, 0, "name"):
            return self._script.values.texts(given, self._scope)
        name = function.name.lower().replace("_", "-")
        stem, _, last = name.rpartition("-")
        return [name, stem] if stem and last in ("command", "cmd", "group", "grp") else [name]  # As of click 8.2.

    def _click(self, function: _Definition, decorator: ast.Call, depth: int) -> CommandLine:
        if function in self._lines:
            return self._lines[function]
        options, positionals, is_open = {"--help": _FLAG}, [], _has(decorator, *_OPENING, "params") or depth > _DEEPEST
        for node in function.decorator_list:
            call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
            kind, names = last_name(call.func), self._declared(call.args)
            if kind == "argument":
                positionals.append(self._parameter(call, is_flag=False))
            elif kind == "option" or kind in (*_READY_MADE, "help_option"):
                is_open |= names is None
                is_flag = kind != "option" or _has(call, "is_flag", "count", "flag_value") or _is_paired(call.args)
                flags = [name for name in names or () if name.startswith("-")] or [_READY_MADE.get(kind, "--help")]
                is_required = getattr(argument_of(call, -1, "required"), "value", None) is True
                parameter = self._parameter(call, is_flag=is_flag)._replace(
                    is_required=is_required and not _has(call, *_SUPPLYING) and not self._has_other_sources,
                    may_exit=kind != "option" or _has(call, "callback"),
                )
                options |= dict.fromkeys(flags, parameter)
            else:
                is_open |= kind not in _HARMLESS
        members = list(self._members(function.name, "command", "group")) if depth <= _DEEPEST else []
        is_group = last_name(decorator.func) == "group"
        subcommands = {name: self._click(*member, depth + 1) for member in members for name in self._names(*member)}
        has_others = is_group and (is_open or self._is_extended(function.name, len(members)))
        line = self._line(decorator, options, positionals, subcommands, is_open=is_open, has_others=has_others)
        self._lines[function] = line
        return line

    def _line(
        self,
        node: ast.expr | ast.stmt,
        options: dict[str, Parameter],
        positionals: list[Parameter],
        subcommands: dict[str, CommandLine],
        *,
        is_open: bool,
        has_others: bool = False,
    ) -> CommandLine:
        if is_open:  # Its settings pass to its subcommands.
            subcommands = {name: line._replace(has_other_options=True) for name, line in subcommands.items()}
        has_others |= not all(map(str.isprintable, subcommands))
        span = self._script.tree.span(node)
        return CommandLine(span, options, tuple(positionals), subcommands, False, is_open, has_others)

    def _declared(self, nodes: list[ast.expr]) -> list[str] | None:
        """Return the names in declarations such as `--shout/--no-shout`, or None unless all are written out."""
        texts = [text for node in nodes for text in self._script.values.texts(node, self._scope)]
        return (
            [name.strip() for text in texts for name in text.split("/")] if all(map(str.isprintable, texts)) else None
        )

    def _parameter(self, call: ast.Call, *, is_flag: bool) -> Parameter:
        varies = _has(call, "nargs", "flag_value", "cls", None) or _is_false(call, "required")
        kind = argument_of(call, -1, "type")
        count = None if varies or isinstance(kind, ast.Tuple) else 0 if is_flag else 1
        if isinstance(kind, ast.Call) and last_name(kind.func) == "Choice":
            choices = literal_words(self._script, argument_of(kind, 0, "choices"), self._scope)
            return Parameter(count, choices or (), _has(kind, "case_sensitive") or len(kind.args) > 1)
        return Parameter(count)

    def _application(self, name: str) -> ast.Call | None:
        bindings = self._scope.bindings.get(name, [])
        made = bindings[0].value if len(bindings) == 1 else None
        return (
            made if isinstance(made, ast.Call) and self._script.values.full_name(made.func) == "typer.Typer" else None
        )

    def _typer(self, name: str, depth: int) -> CommandLine:
        made = self._application(name)
        assert made
        if made in self._lines:
            return self._lines[made]
        members, callbacks = list(self._members(name, "command")), list(self._members(name, "callback"))
        subcommands = {word: self._signature(*member) for member in members for word in self._names(*member)}
        written, is_open = len(members), _has(made, *_OPENING, "callback")
        for _, call, _ in self._script.calls("add_typer"):
            inner, word = last_name(argument_of(call, 0)), getattr(argument_of(call, -1, "name"), "value", None)
            is_own = last_name(getattr(call.func, "value", None)) == name
            if is_own and isinstance(word, str) and self._application(inner) and depth < _DEEPEST:
                subcommands[word], written = self._typer(inner, depth + 1), written + 1
        has_others = is_open or self._is_extended(name, written)
        if len(members) == written == 1 and not (callbacks or depth or self._is_extended(name, written)):
            line = self._signature(*members[0])  # A lone command is run without its name.
            return line._replace(has_other_options=line.has_other_options or is_open)
        own = self._signature(*callbacks[0]) if callbacks else CommandLine(made, _TYPER_OPTIONS, (), {})  # type: ignore[arg-type]
        is_open |= own.has_other_options or (has_others and written < 2)
        line = self._line(
            made, dict(own.options), [*own.positionals], subcommands, is_open=is_open, has_others=has_others
        )
        self._lines[made] = line
        return line

    def _signature(self, function: _Definition, decorator: ast.Call | None = None) -> CommandLine:
        """Return what typer makes of a function's parameters."""
        options, positionals = dict(_TYPER_OPTIONS), []
        is_open = len(function.decorator_list) > bool(decorator) or bool(decorator and _has(decorator, *_OPENING))
        arguments = function.args
        defaults = [*[None] * (len(arguments.args) - len(arguments.defaults)), *arguments.defaults]
        for argument, default in zip(
            [*arguments.args, *arguments.kwonlyargs], [*defaults, *arguments.kw_defaults], strict=False
        ):
            written = [
                term.node
                for node in (argument.annotation, default)
                for term in self._script.values.terms(node, self._scope)
            ]
            inner = [node for whole in written if whole for node in ast.walk(whole)]
            words = set(map(last_name, inner))
            call = next(
                (n for n in inner if isinstance(n, ast.Call) and last_name(n.func) in ("Option", "Argument")), None
            )
            is_open |= any(
                self._script.values.full_name(node).partition(".")[0] not in _PLAIN_MODULES for node in written
            )
            if "Context" in words:
                continue
            if "Argument" in words or (default is None and call is None):
                positionals.append(self._typed(inner, call))
                continue
            given = (
                [node for node in call.args if not _is_default(node, call, is_annotated="Annotated" in words)]
                if call
                else []
            )
            declared = self._declared(given)
            is_open |= declared is None
            flag = argument.arg.lower().replace("_", "-")
            is_flag = "bool" in words or isinstance(getattr(default, "value", None), bool)
            usual = [f"--{flag}", f"--no-{flag}"] if is_flag else [f"--{flag}"]
            flags = [name for name in declared or () if name.startswith("-")] or usual
            options |= dict.fromkeys(flags, _FLAG if is_flag else self._typed(inner, call))
        return self._line(decorator or function, options, positionals, {}, is_open=is_open)

    def _typed(self, nodes: list[ast.AST], call: ast.Call | None) -> Parameter:
        """Return a typer parameter, with the choices of the `Literal` or the script's own `Enum` among its nodes."""
        names = set(map(last_name, nodes))
        if names & {"tuple", "Tuple"} or (call and _has(call, "parser", "click_type", None)):
            return Parameter(None)
        items = [item for name in names & self._enums.keys() for item in self._enums[name]]
        for node in nodes:
            if isinstance(node, ast.Subscript) and last_name(node.value) == "Literal":
                items += getattr(node.slice, "elts", [node.slice])
        choices = [item.value for item in items if isinstance(item, ast.Constant) and isinstance(item.value, str)]
        ignores_case = bool(call and _has(call, "case_sensitive"))
        return Parameter(None, tuple(choices) if len(choices) == len(items) else (), ignores_case)


_PLAIN_MODULES = ("", "typer", "typing", "pathlib", "datetime", "uuid")


def _calls(function: _Definition) -> list[ast.Call]:
    """Return a function's decorators, each as a call."""
    nodes = function.decorator_list
    return [node if isinstance(node, ast.Call) else ast.copy_location(ast.Call(node, [], []), node) for node in nodes]


def _has(call: ast.Call, *keywords: str | None) -> bool:
    return any(keyword.arg in keywords for keyword in call.keywords)


def _is_false(call: ast.Call, keyword: str) -> bool:
    return last_name(call.func) == "argument" and getattr(argument_of(call, -1, keyword), "value", None) is False


def _is_paired(declarations: list[ast.expr]) -> bool:
    return any("/" in str(getattr(node, "value", "")) for node in declarations)


def _is_default(node: ast.expr, call: ast.Call, *, is_annotated: bool) -> bool:
    return not is_annotated and node is call.args[0]
