"""Finds the syntax errors that every version of Python 3 would raise. Nothing is run."""

import warnings

from skilllint.inputs import note_chance
from skilllint.records import NamedTuple
from skilllint.syntax.python.newer import without_newer_syntax, without_unpacking_in_comprehensions


class PythonError(NamedTuple):
    line: int
    column: int
    reason: str


TOO_DEEP = PythonError(1, 1, "it is nested too deeply")
"""This is no fault of syntax, but a limit of the parser."""
_MAY_NEST_TOO_DEEPLY = 50_000  # From Python 3.15, symtable accepts a chain that is too long to compile.


def find_python_error(source: bytes) -> PythonError | None:
    if (nul := source.find(b"\0")) >= 0:
        return PythonError(source.count(b"\n", 0, nul) + 1, 1, "it holds a NUL byte")
    error = _first_error(source)
    if error is None or error is TOO_DEEP:
        return error
    text = source.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    older = without_newer_syntax(text)
    error = error if older == text else _first_error(older.encode())
    if error and "unpacking" in error.reason:
        return _first_error(without_unpacking_in_comprehensions(older).encode())
    return error


def _first_error(source: bytes) -> PythonError | None:
    import symtable  # It is slow to import, and most skills bundle no Python.

    try:
        with warnings.catch_warnings(action="ignore"):
            symtable.symtable(source, "<script>", "exec")  # type: ignore[arg-type]  # Twice as fast as `ast.parse`.
            if len(source) > _MAY_NEST_TOO_DEEPLY or may_misplace_a_statement(source):
                compile(source, "<script>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return PythonError(max(error.lineno or 1, 1), max(error.offset or 1, 1), error.msg)
    except (RecursionError, MemoryError):
        note_chance()  # The limit depends on the memory and the stack that are left.
        return TOO_DEEP
    except ValueError:  # Codecs differ between versions.
        return None
    return None


def may_misplace_a_statement(source: bytes) -> bool:
    """Return whether the source may have an unindented `return` or late `__future__` import, which symtable misses."""
    above, future, _ = source.partition(b"\nfrom __future__")
    return b"\nreturn" in source or (bool(future) and b"import " in above)
