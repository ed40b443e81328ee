"""Finds the text in a Markdown file that could name a file. It does not yet ask whether that text is a sample."""

from collections.abc import Iterator
from enum import Enum, auto

from skilllint.lazy import regex

_LONGEST_PATH = 160
_SUFFIXES = (
    "md|mdx|py|sh|bash|zsh|js|mjs|cjs|ts|mts|tsx|jsx|rb|pl|ps1|swift|json|yaml|yml|toml|txt|csv|xml|html|css|sql|"
    "png|jpg|svg|pdf|docx|xlsx|pptx|ipynb|j2|tmpl|template"
)
_AFTER_BRACKET = regex(
    r"\](?:\((?!https?:)[ \t]*+(?:<([^<>\n]{1,300}+)>|((?>(?:[^\s()]{1,300}+|\([^\s()]{0,40}+\)){1,5})))"
    r"|:[ \t]*+(?!https?:)<?+([^\s<>]{1,300}+)>?+[ \t]*+(?:[\"'(\r\n]|\Z))"
)
_DEFINED = 3  # The group of a definition's target.
_LINKING_TAG = regex(r"<(?:a|img)\s")
_ATTRIBUTE = regex(r"=(?:(?<=\shref=)|(?<=\ssrc=))[\"'](?!https?:)([^\"'\n]{1,300}+)[\"']")
_SUFFIX = regex(rf"\.(?=[a-z])(?:{_SUFFIXES})(?![A-Za-z0-9_/-]|\.[A-Za-z0-9])")
_BARE_SCRIPT = regex(r"scripts/[\w-]++(?=[\s`\"')]|\Z)")
# Read backwards from the suffix, since a pattern that starts with a literal scans twenty times as fast.
_PATH_BACKWARDS = regex(r"[^\s`'\"()|,;=&，、：；。（「“]*+")


class Form(Enum):
    LINK = auto()
    """`[text](target)` or `![text](target)`."""
    DEFINITION = auto()
    """`[label]: target`."""
    ATTRIBUTE = auto()
    """`href` or `src` in HTML."""
    PATH = auto()
    """In backticks, a command or plain text."""


def link_targets(text: str) -> Iterator[tuple[int, str, Form]]:
    """The offset and text of each target that is not a web address."""
    for match in _AFTER_BRACKET.finditer(text) if "]" in text else ():
        group = match.lastindex or 0
        if group != _DEFINED:
            yield match.start(group), match[group], Form.LINK
        elif _starts_with_a_label(text, match.start()):
            yield match.start(group), match[group], Form.DEFINITION
    if "<" in text and _LINKING_TAG.search(text):
        for match in _ATTRIBUTE.finditer(text):
            yield match.start(1), match[1], Form.ATTRIBUTE


def _starts_with_a_label(text: str, end: int) -> bool:
    line = text[max(end - _LONGEST_PATH, 0) : end].rpartition("\n")[2].lstrip(" ")
    return line.startswith("[") and not line.startswith("[^") and "]" not in line


def paths(text: str, *, with_bare_scripts: bool) -> Iterator[tuple[int, str]]:
    """The offset and text of each word that ends like a file's name, or names something directly in `scripts/`."""
    backwards = _PATH_BACKWARDS.match
    for pattern in (_SUFFIX, _BARE_SCRIPT) if with_bare_scripts and "scripts/" in text else (_SUFFIX,):
        for match in pattern.finditer(text):
            end = match.end()
            word = backwards(text[end - 1 : end - _LONGEST_PATH if end > _LONGEST_PATH else None : -1])
            path = word[0][::-1].lstrip("*[@!") if word else ""
            yield end - len(path), path
