"""Reads the files that configure a run (settings, a team's schema, a baseline), and reports their errors."""

from typing import Any

from skilllint.errors import UsageError
from skilllint.fs.base import Content
from skilllint.fs.paths import absolute, relative
from skilllint.limits import MAX_FILE_BYTES


class SettingsError(UsageError):
    def __init__(self, path: str, reason: str, line: int = 1, column: int = 1) -> None:
        super().__init__(path, reason, line, column)
        self.path = path
        self.reason = reason
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"{relative(self.path, absolute('.'))}:{self.line}:{self.column}: {self.reason}"


def text_of(path: str, content: Content) -> str:
    """Return the file's text without its BOM, or raise `SettingsError`."""
    if content.problem or content.is_too_large:
        raise SettingsError(path, f"could not be read: {content.problem or f'it is over {MAX_FILE_BYTES >> 20} MiB'}")
    try:
        return content.data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.data.count(b"\n", 0, error.start) + 1
        raise SettingsError(path, "this is not UTF-8; save the file with that encoding", line) from None


def load_json(path: str, text: str) -> object:
    import json

    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise SettingsError(path, f"this is not valid JSON: {error.msg.lower()}", error.lineno, error.colno) from None
    except (RecursionError, ValueError):
        raise SettingsError(path, "it is nested too deeply, or holds too long a number") from None


def load_toml(path: str, text: str) -> dict[str, Any]:
    from skilllint.syntax.toml import TomlProblem, parse_toml

    if isinstance(parsed := parse_toml(text), TomlProblem):
        raise SettingsError(path, *parsed)
    return parsed
