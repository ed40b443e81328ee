"""Finds the paths that a document, manifest or script runs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from skilllint.lazy import regex
from skilllint.linear import compiled
from skilllint.syntax.text import decode

if TYPE_CHECKING:
    from skilllint.model.file import File

_NAME = r"[\w.@+\x80-\xff-]+"
_SLASH = r"(?:/|\\\\?)"
_PATH = rf"{_NAME}(?:{_SLASH}{_NAME})*"
_QUOTE = r"""(?:\\?["'])?"""
_ROOT = r"(?:PLUGIN_ROOT|PROJECT_DIR|extensionPath)(?::-[^}\n]*)?[}%]?"
_VARIABLE = rf"(?:\$[\w:]+|\$?\{{[^}}\n]+\}}|\$\([^)\n]*\)){_QUOTE}"
_INTERPRETER = (
    r"(?:python[0-9.]*|py|bash|sh|zsh|fish|source|node|deno|bun|tsx|ts-node|ruby|perl|php|pwsh|powershell|swift"
    r"|osascript|uv|pipx|go|Rscript|\$\{?\w*(?:PYTHON|NODE)\w*\}?)(?:\.exe)?"
)
_OPTIONS = rf"{_QUOTE}(?:[ \t]+(?:run|(?:--[\w-]+|-ExecutionPolicy)[ \t]+[\w,=-]+|-[\w=-]+|\\\r?\n))*[ \t]+"
_COMMAND_START = r"""(?:^|[`;&|]|\$\(|command"?:|\b(?:[Rr]un|[Ee]xecute|sudo|exec|then|do)[ \t])[ \t]*(?:\$ )?"""
_OPERAND = rf"{_QUOTE}(?:{_VARIABLE}({_SLASH}{_PATH})|({_PATH}))"
_BEHIND_ROOT = rf"""{_ROOT}{_QUOTE}({_SLASH}{_PATH})((?: {_PATH})+\.\w+\\?["'])?"""
_RUN = (
    rf"(?m)(?:(?:^|[^\w.-]){_INTERPRETER}{_OPTIONS}|{_COMMAND_START}\.[ \t]+){_OPERAND}"
    rf"|{_COMMAND_START}(?:\w+=\S*[ \t]+)*{_QUOTE}(?:{_VARIABLE}({_SLASH}{_PATH})|({_NAME}{_SLASH}{_PATH}))"
)
_FIRST_DIRECT = 3  # From this group on, no word says that the path is run.
_SHELL_SUFFIXES = (".sh", ".bash", ".zsh", ".ps1", ".bat", ".cmd")
_SIBLING = (
    rf"""(?m)({_PATH}\.(?:sh|bash|ps1|py|js|mjs|cjs|ts|rb|env))\b|^[ \t]*(?:from|import) \.?([\w.]+)[ ,\r\n]"""
    rf"""|(?:require\(|from )["'](\.\.?/{_PATH})["']"""
)
_BACKSLASHES = regex(r"\\++")


def paths_run_by(file: "File", *, with_siblings: bool) -> Iterator[tuple[str, bool]]:
    """Each path, and whether only a shebang would show that it is a command. One behind a variable starts with `/`.

    `with_siblings` adds the scripts that the file names in any way, and the modules that it imports.
    """
    if not file.data:
        return
    # Whatever lies behind a root's variable is there for the skill or hook, whether it is run or read.
    for match in compiled(_BEHIND_ROOT).finditer(file.data):
        yield _plain(match[1]), False
        if match[2]:  # The blanks may be part of a name.
            yield _plain(match[1] + match[2].rstrip(b"\\\"'")), False
    for match in compiled(_RUN).finditer(file.data):
        path = _plain(match[match.lastindex])
        yield path, match.lastindex >= _FIRST_DIRECT and not path.endswith(_SHELL_SUFFIXES)
    for match in compiled(_SIBLING).finditer(file.data) if with_siblings else ():
        named, module, script = match.groups()
        if module:
            yield decode(module).replace(".", "/") + ".py", False
        else:
            yield from ((_plain(named or script) + suffix, False) for suffix in ("", ".js", ".ts"))


def _plain(written: bytes) -> str:
    return _BACKSLASHES.sub("/", decode(written)).rstrip(".")
