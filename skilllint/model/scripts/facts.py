"""The facts of a script in any language. A script is parsed on the first question, and once."""

from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar, cast

from skilllint.limits import MAX_PYTHON_BYTES
from skilllint.model.file import File
from skilllint.syntax.python.errors import PythonError, find_python_error
from skilllint.syntax.script_facts import ScriptFacts, Use
from skilllint.syntax.shebang import find_shebang
from skilllint.syntax.text import Span

if TYPE_CHECKING:
    from skilllint.fs.bash import BashVerdict
    from skilllint.syntax.javascript.parse import JavaScriptText
    from skilllint.syntax.shell import ShellText

_Result = TypeVar("_Result")
_MOST_SHARED_BYTES = 50_000


class ScriptLanguage(Enum):
    PYTHON = auto()
    SHELL = auto()
    JAVASCRIPT = auto()
    """TypeScript too."""


_BY_SUFFIX = {
    ".py": ScriptLanguage.PYTHON,
    **dict.fromkeys([".sh", ".bash", ".zsh"], ScriptLanguage.SHELL),
    **dict.fromkeys([".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"], ScriptLanguage.JAVASCRIPT),
}
_BY_PROGRAM = {
    **dict.fromkeys(["python", "uv"], ScriptLanguage.PYTHON),
    **dict.fromkeys(["sh", "bash", "dash", "zsh", "ksh"], ScriptLanguage.SHELL),
    **dict.fromkeys(["node", "bun", "deno", "tsx"], ScriptLanguage.JAVASCRIPT),
}


def language_of(file: File) -> ScriptLanguage | None:
    """Return a script's language by its suffix or, if it has none, by its shebang."""
    return _BY_SUFFIX.get(file.suffix) if file.suffix else _BY_PROGRAM.get(_program_of(file).rstrip("0123456789."))


def is_python_3(file: File) -> bool:
    return language_of(file) is ScriptLanguage.PYTHON and not _program_of(file).startswith("python2")


def facts_of(file: File) -> ScriptFacts:
    return file.memo(_all_facts)


def run_facts_of(file: File) -> ScriptFacts:
    """Return the facts that tell whether a script can run. Its surroundings, `environment` and `hosts`, may lack."""
    return _shared_memo(file, _run_facts)


def python_error_of(file: File) -> PythonError | None:
    """Return a Python script's syntax error. Where its facts were asked for first, it is not parsed again."""
    known = file.memo(_parsed_error)
    if not known:
        known.append(find_python_error(file.data))
    return known[0]


def shell_of(file: File) -> "ShellText":
    return _shared_memo(file, _shell)


def bash_verdict_of(file: File, end: int | None = None) -> "BashVerdict | None":
    """Return what bash makes of a script up to an offset. A BOM and CRLF have rules of their own."""
    from skilllint.fs.bash import ask_bash

    return ask_bash(file.text[:end].removeprefix("\ufeff").replace("\r\n", "\n").replace("\0", "").encode())


def javascript_of(file: File) -> "JavaScriptText":
    return file.memo(_javascript)


def _shared_memo(file: File, analyse: Callable[[File], _Result]) -> _Result:
    """Return `file.memo(analyse)`, which is kept for other skills if the script lies outside the skill's folder."""
    if not file.name.startswith("../") or not 0 < len(file.data) <= _MOST_SHARED_BYTES:
        return file.memo(analyse)
    results = file.memo(_results_for)
    if analyse not in results:
        results[analyse] = analyse(file)
    return cast("_Result", results[analyse])


def _results_for(file: File) -> dict[object, object]:
    return _results_by_content(file.suffix, file.data)


@lru_cache(maxsize=32)
def _results_by_content(_suffix: str, _data: bytes) -> dict[object, object]:
    return {}


def _shell(file: File) -> "ShellText":
    from skilllint.syntax.shell import parse_shell

    return parse_shell(file.text)


def _javascript(file: File) -> "JavaScriptText":
    from skilllint.syntax.javascript.parse import GRAMMARS, JavaScriptText

    usual = "javascript" if _program_of(file) == "node" else "typescript"
    return JavaScriptText(file.text, GRAMMARS.get(file.suffix, usual))


def _parsed_error(_: File) -> list[PythonError | None]:
    return []


def _program_of(file: File) -> str:
    shebang = find_shebang(file.data[:200].decode(errors="replace")) if b"#!" in file.data[:5] else None
    return shebang.program if shebang else ""


def _unread(reason: str) -> ScriptFacts:
    return ScriptFacts(unread=(Use(reason, Span(0, 0)),))


def _all_facts(file: File) -> ScriptFacts:
    return _facts(file, with_surroundings=True)


def _run_facts(file: File) -> ScriptFacts:
    return _facts(file, with_surroundings=False)


def _facts(file: File, *, with_surroundings: bool) -> ScriptFacts:
    if not file.is_text:
        return _unread("a binary file" if file.is_binary else "a file that was not read as text")
    if not file.text.strip("\ufeff \t\r\n"):
        return ScriptFacts(is_empty=True)
    language = language_of(file)
    if language is None:
        return _unread("a script in another language")
    return _READERS[language](file, with_surroundings=with_surroundings)


def _python_facts(file: File, *, with_surroundings: bool) -> ScriptFacts:
    if not is_python_3(file):
        return _unread("a script for Python 2")
    if len(file.data) > MAX_PYTHON_BYTES:
        return _unread("a script over 1 MiB")
    from skilllint.syntax.python.facts import read_python

    facts, error = read_python(file.data, with_surroundings=with_surroundings)
    file.memo(_parsed_error)[:] = [error]
    return facts


def _shell_facts(file: File, *, with_surroundings: bool) -> ScriptFacts:
    from skilllint.syntax.shell_script.facts import shell_facts

    return shell_facts(shell_of(file), with_surroundings=with_surroundings)


def _javascript_facts(file: File, *, with_surroundings: bool) -> ScriptFacts:
    from skilllint.syntax.javascript.facts import javascript_facts

    return javascript_facts(javascript_of(file), with_surroundings=with_surroundings)


_READERS: dict[ScriptLanguage, Callable[..., ScriptFacts]] = {
    ScriptLanguage.PYTHON: _python_facts,
    ScriptLanguage.SHELL: _shell_facts,
    ScriptLanguage.JAVASCRIPT: _javascript_facts,
}
