"""Finds paths in text, and reads the variables that start them.

Checking, renaming and completion accept slightly different spellings, so their patterns stand side by side here.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto

from skilllint.lazy import regex

LONGEST_PATH = 300
_LONGEST_FILE_PATH = 160
_SUFFIXES = (
    "md|mdx|py|sh|bash|zsh|js|mjs|cjs|ts|mts|tsx|jsx|rb|pl|ps1|swift|json|yaml|yml|toml|txt|csv|xml|html|css|sql|"
    "png|jpg|svg|pdf|docx|xlsx|pptx|ipynb|j2|tmpl|template"
)
_SUFFIX = regex(rf"\.(?=[a-z])(?:{_SUFFIXES})(?![A-Za-z0-9_/-]|\.[A-Za-z0-9])")
_BARE_SCRIPT = regex(r"scripts/[\w-]++(?=[\s`\"')]|\Z)")
# Paths are read backwards from a known point, since a pattern that starts with a literal scans twenty times as fast.
_BEFORE_SUFFIX = regex(r"[^\s`'\"()|,;=&，、：；。（「“]*+")
_BEFORE_FOLDER = regex(r"""[^\s`'"()\[\]|,;=&!*\0]*+""")
_AFTER_FOLDER = regex(r"""/[^\s`'"()\[\]|,;=&#?<>:*]*+""")
AFTER_CURSOR = regex(r"[\w./%-]*+")
_NOT_LITERAL = regex(r"[*?<>{}\[\]$%|:~…]|\.\.\.")

_NAMED_PREFIX = regex(r"(?:\$\{?+(?:env:)?|\{\{?+|<|%)([\w -]++)(?>(?::-[^}]*+)?)[}>%]*+/|([A-Z_]++)/")
_ANY_PREFIX = regex(r"\A<?(?:(?:\$\{?\w++\}?|\{+\w++\}+|<?[\w-]++>|~)/)?")
_SKILL_PREFIX = regex(r"\A(?:\$\{?\w*SKILL_(?:DIR|ROOT)\}?|\{baseDir\}|\.)/")
_VARIABLE = regex(r"\$\{(\w++)(?::?[-=?][^{}\n]{0,200}+)?\}|\$(\w++)|\{\{?+(baseDir|skillDir)\}\}?+")
_SKILL_FOLDER_NAME = regex(
    r"basedir|(?:claude|this|current|pathto|pathtothis)?skill(?:base|root)?(?:dir|directory|folder|path|root)"
)
# Such as `~/.claude/skills/`, `~/.config/opencode/skills/` or `$CODEX_HOME/skills/`.
INSTALL_ROOT = regex(r"(?:(?<![^/])\.\w[\w-]*+(?:/(?:agents?|opencode))?\}?|[$%]\{?\w++[}%]?)/++skills?/++\Z")

# These are parts of RE2 patterns for the bytes of a command, where a path may be in Windows' or JSON's spelling.
NAME = r"[\w.@+\x80-\xff-]+"
SLASH = r"(?:/|\\\\?)"
PATH = rf"{NAME}(?:{SLASH}{NAME})*"
VARIABLE = r"(?:\$[\w:]+|\$?\{[^}\n]+\}|\$\([^)\n]*\))"
ROOT_VARIABLES = (b"PLUGIN_ROOT", b"PROJECT_DIR", b"extensionPath")


class Base(Enum):
    """The folder that a written path is relative to."""

    RELATIVE = auto()  # The folder of the file that holds the path, or else the skill's folder
    SKILL = auto()  # The skill's folder, named by a variable or by the place where it is installed
    PLUGIN = auto()
    PROJECT = auto()
    NAME = auto()  # No folder: the path only ends like that of a bundled file


def file_paths(text: str, *, with_bare_scripts: bool) -> Iterator[tuple[int, str]]:
    """Yield the offset and text of each word that ends like a file's name, or names a script in `scripts/`."""
    backwards = _BEFORE_SUFFIX.match
    for pattern in (_SUFFIX, _BARE_SCRIPT) if with_bare_scripts and "scripts/" in text else (_SUFFIX,):
        for match in pattern.finditer(text):
            end = match.end()
            word = backwards(text[end - 1 : end - _LONGEST_FILE_PATH if end > _LONGEST_FILE_PATH else None : -1])
            path = word[0][::-1].lstrip("*[@!") if word else ""
            yield end - len(path), path


def path_before(text: str, start: int) -> str:
    """Return the part of a path that precedes the folder name at `start`."""
    word = _BEFORE_FOLDER.match(text[max(start - LONGEST_PATH, 0) : start][::-1])
    return word[0][::-1].lstrip("@") if word else ""


def path_after(text: str, end: int) -> str:
    """Return the part of a path that follows the folder name ending at `end`, with its leading slash."""
    rest = _AFTER_FOLDER.match(text, end, end + LONGEST_PATH)
    return rest[0].rstrip(".") if rest else ""


def is_literal(path: str) -> bool:
    """Return whether a path holds no glob, variable or placeholder."""
    return not _NOT_LITERAL.search(path)


def variables(text: str, start: int) -> Iterator[tuple[str, re.Match[str]]]:
    """Yield the name and match of each shell variable, `{baseDir}` and `{skillDir}` from `start` on."""
    return ((match[1] or match[2] or match[3], match) for match in _VARIABLE.finditer(text, start))


def split_base(path: str) -> tuple[Base, str]:
    """Return the folder that a path's leading variable stands for and the rest, or `RELATIVE` and the whole path."""
    if (path[0] in "${<%" or path[:5] in ("SKILL", "CLAUD")) and (variable := _NAMED_PREFIX.match(path)):
        name, rest = "".join(filter(str.isalpha, variable[1] or variable[2])).lower(), path[variable.end() :]
        if _SKILL_FOLDER_NAME.fullmatch(name) and not (name == "basedir" and path[0] == "$"):
            return Base.SKILL, rest
        if base := {"claudepluginroot": Base.PLUGIN, "claudeprojectdir": Base.PROJECT}.get(name):
            return base, rest
    return Base.RELATIVE, path


def without_variable(path: str) -> str:
    """Return a path without its opening `<` and its leading variable, placeholder or `~`."""
    return _ANY_PREFIX.sub("", path)


def without_skill_folder(path: str) -> str:
    """Return a path without a leading `./` or variable for the skill's folder."""
    return _SKILL_PREFIX.sub("", path)
