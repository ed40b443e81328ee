"""Gathers a script's facts and its syntax error from one parse."""

import ast
from collections.abc import Iterable
from typing import TypeVar

from skilllint.inputs import note_chance
from skilllint.records import NamedTuple
from skilllint.syntax.python.argparse_lines import argparse_line
from skilllint.syntax.python.click_lines import click_line
from skilllint.syntax.python.errors import TOO_DEEP, PythonError, find_python_error, may_misplace_a_statement
from skilllint.syntax.python.files import imports_in, reads_and_writes_in, search_paths_in
from skilllint.syntax.python.script import PythonScript
from skilllint.syntax.python.tree import PythonTree
from skilllint.syntax.python.uses import Uses
from skilllint.syntax.python.versions import needs_in
from skilllint.syntax.script_facts import Import, ScriptFacts, ScriptPath, Use, VersionNeed
from skilllint.syntax.text import Span

_Fact = TypeVar("_Fact", Import, ScriptPath, Use, VersionNeed)


class PythonReading(NamedTuple):
    facts: ScriptFacts
    error: PythonError | None


def read_python(source: bytes, *, with_surroundings: bool = True) -> PythonReading:
    try:
        tree = PythonTree(source)
    except (SyntaxError, ValueError):
        return PythonReading(_unread("a script that does not parse"), find_python_error(source))
    except (RecursionError, MemoryError):
        note_chance()  # The limit depends on the memory and the stack that are left.
        return PythonReading(_unread("a script that is nested too deeply"), TOO_DEEP)
    script = PythonScript(tree)
    is_doubtful = script.outline.may_not_compile or tree.is_rewritten or may_misplace_a_statement(source)
    facts = _facts(script, with_surroundings=with_surroundings)
    return PythonReading(facts, find_python_error(source) if is_doubtful else None)


def _facts(script: PythonScript, *, with_surroundings: bool) -> ScriptFacts:
    imports, search_paths = _in_order(imports_in(script)), _in_order(search_paths_in(script))
    uses, (reads, writes) = Uses(script, with_surroundings=with_surroundings), reads_and_writes_in(script)
    command_line = argparse_line(script) or click_line(script)
    is_cut_short = script.values.steps_left < 0
    return ScriptFacts(
        imports=imports,
        search_paths=search_paths,
        reads=() if is_cut_short else _in_order(reads),  # The tests and writes that excuse one may be lacking.
        writes=_in_order(writes),
        runs=_in_order(uses.runs),
        command_line=command_line,
        environment=_in_order(uses.environment),
        programs=_in_order(uses.programs),
        hosts=_in_order(uses.hosts),
        prompts=_in_order(uses.prompts),
        needs=_in_order(needs_in(script)),
        unread=_in_order([*uses.unread, *(_unread("more values than are followed").unread if is_cut_short else ())]),
        is_empty=all(map(_does_nothing, script.tree.root.body)),
    )


def _in_order(facts: Iterable[_Fact]) -> tuple[_Fact, ...]:
    return tuple(sorted(dict.fromkeys(facts), key=lambda fact: fact.span))


def _unread(reason: str) -> ScriptFacts:
    return ScriptFacts(unread=(Use(reason, Span(0, 0)),))


def _does_nothing(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
