"""Finds the paths that a document, manifest or script runs."""

from collections.abc import Iterator

from skilllint.fs.paths import suffix_of
from skilllint.lazy import re2_pattern, regex
from skilllint.syntax.paths import NAME, PATH, ROOT_VARIABLES, SLASH, VARIABLE
from skilllint.syntax.text import decode

_QUOTE = r"""(?:\\?["'])?"""
_ROOT = rf"(?:{b'|'.join(ROOT_VARIABLES).decode()})(?::-[^}}\n]*)?[}}%]?"
_VARIABLE = VARIABLE + _QUOTE
_INTERPRETER = (
    r"(?:python[0-9.]*|py|bash|sh|zsh|fish|source|node|deno|bun|tsx|ts-node|ruby|perl|php|pwsh|powershell|swift"
    r"|osascript|uv|pipx|go|Rscript|\$\{?\w*(?:PYTHON|NODE)\w*\}?)(?:\.exe)?"
)
_OPTIONS = rf"{_QUOTE}(?:[ \t]+(?:run|(?:--[\w-]+|-ExecutionPolicy)[ \t]+[\w,=-]+|-[\w=-]+|\\\r?\n))*[ \t]+"
_COMMAND_START = r"""(?:^|[`;&|]|\$\(|command"?:|\b(?:[Rr]un|[Ee]xecute|sudo|exec|then|do)[ \t])[ \t]*(?:\$ )?"""
_BEHIND_ROOT = rf"""{_ROOT}{_QUOTE}({SLASH}{PATH})((?: {PATH})+\.\w+\\?["'])?"""
# These two match often, and RE2 is several times faster without groups. Each match ends with its path.
_INTERPRETED = (
    rf"(?m)(?:(?:^|[^\w.-]){_INTERPRETER}{_OPTIONS}|{_COMMAND_START}\.[ \t]+){_QUOTE}(?:{_VARIABLE}{SLASH})?{PATH}"
)
_DIRECT = rf"(?m){_COMMAND_START}(?:\w+=\S*[ \t]+)*{_QUOTE}(?:{_VARIABLE}|{NAME}){SLASH}{PATH}"
_PATH_BYTES = bytes(byte for byte in range(256) if byte > 127 or chr(byte).isalnum() or chr(byte) in "_.@+-/\\")
_SHELL_SUFFIXES = frozenset([".sh", ".bash", ".zsh", ".ps1", ".bat", ".cmd"])
_SCRIPT_SUFFIXES = _SHELL_SUFFIXES | {"", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl", ".php", ".swift"}
_SETTINGS_SUFFIXES = (".json", ".yaml", ".yml", ".toml")
_SIBLING = (
    rf"""(?m)({PATH}\.(?:sh|bash|ps1|py|js|mjs|cjs|ts|rb|env))\b|^[ \t]*(?:from|import) \.?([\w.]+)[ ,\r\n]"""
    rf"""|(?:require\(|from )["'](\.\.?/{PATH})["']"""
)
_BACKSLASHES = regex(r"\\++")


def paths_run_by(data: bytes, suffix: str, *, is_markdown: bool, with_siblings: bool) -> Iterator[tuple[str, bool]]:
    """Yield each path that a file runs, and whether only a shebang would show that the path is a command.

    A path behind a variable starts with `/`. `with_siblings` adds the scripts and modules that the file only names.
    """
    is_shell = is_markdown or suffix in _SHELL_SUFFIXES or not suffix
    has_commands = is_shell or (suffix in _SETTINGS_SUFFIXES and b"command" in data)
    # Whatever lies behind a root's variable is there for the skill or hook, whether it is run or read.
    has_root = any(name in data for name in ROOT_VARIABLES)
    for match in re2_pattern(_BEHIND_ROOT).finditer(data) if has_root else ():
        yield _plain(match[1]), False
        if match[2]:  # The blanks may be part of a name.
            yield _plain(match[1] + match[2].rstrip(b"\\\"'")), False
    if has_commands or suffix in _SCRIPT_SUFFIXES:
        yield from ((path, False) for path in _last_paths(_INTERPRETED, data))
    for path in _last_paths(_DIRECT, data) if has_commands else ():
        if (ending := suffix_of(path)) in _SCRIPT_SUFFIXES:
            yield path, ending not in _SHELL_SUFFIXES
    for match in re2_pattern(_SIBLING).finditer(data) if with_siblings else ():
        named, module, script = match.groups()
        if module:
            yield decode(module).replace(".", "/") + ".py", False
        else:
            yield from ((_plain(named or script) + ending, False) for ending in ("", ".js", ".ts"))


def _last_paths(pattern: str, data: bytes) -> Iterator[str]:
    for command in dict.fromkeys(match[0] for match in re2_pattern(pattern).finditer(data)):
        before = command.rstrip(_PATH_BYTES)
        path = _plain(command[len(before) :])
        yield "/" + path.partition("/")[2] if before.endswith((b"$", b"$env:")) else path


def _plain(written: bytes) -> str:
    path = decode(written)
    return (_BACKSLASHES.sub("/", path) if "\\" in path else path).rstrip(".")
