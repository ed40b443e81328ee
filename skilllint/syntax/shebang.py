"""The `#!` line of a script."""

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.text import BOM, Span, line_around

INTERPRETERS = {
    ".py": "python3",
    ".sh": "bash",
    ".bash": "bash",
    ".zsh": "zsh",
    ".js": "node",
    ".mjs": "node",
    ".cjs": "node",
    ".ts": None,
    ".mts": None,
    ".rb": "ruby",
    ".pl": "perl",
}
"""The usual interpreter for each suffix, or None where there is no obvious one."""
SCRIPT_SUFFIXES = frozenset([*INTERPRETERS, ".ps1"])
_SEARCHED_LENGTH = 2000
_BELOW_COMMENTS = regex(r"(?>(?:[ \t]*+(?>(?:(?:#(?!!)|//)[^\n]*+|\r)?)\n)*)[ \t]*+(?=#! ?/)")


class Shebang(NamedTuple):
    span: Span
    """The `#!` line, without its line end."""
    words: list[str]

    @property
    def uses_env(self) -> bool:
        return bool(self.words) and self.words[0].endswith("/env")

    @property
    def program(self) -> str:
        """The interpreter's name, such as `python3`, whether or not `env` looks it up."""
        words = (word for word in self.words[self.uses_env :] if not word.startswith("-") and "=" not in word)
        return next(words, "").rpartition("/")[2]


def find_shebang(text: str) -> Shebang | None:
    """Return a script's `#!` line, even if a BOM, blank lines or comments stand before it."""
    start = int(text.startswith(BOM))
    if not text.startswith("#!", start):
        above = _BELOW_COMMENTS.match(text, start, _SEARCHED_LENGTH) if "#!" in text[:_SEARCHED_LENGTH] else None
        if above is None:
            return None
        start = above.end()
    end = line_around(text, start).end
    return Shebang(Span(start, end), text[start + 2 : min(end, start + _SEARCHED_LENGTH)].split())
