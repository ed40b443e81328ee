"""Compares two copies of a skill."""

from itertools import zip_longest

from skilllint.fs.paths import below
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes.index import OWN_ROOTS
from skilllint.syntax.delimiters import find_delimiters
from skilllint.syntax.text import BOM, decode

_ROOT_WORDS = "|".join(root.partition("/")[0].lstrip(".") for root in OWN_ROOTS)
# What a copy rightly changes to suit its runtime: `.claude/skills`, `CLAUDE.md`, `/command` for `$command`.
_ADAPTED = regex(rf"(?i)\b(?:claude code|gemini cli|copilot|agents|{_ROOT_WORDS})\b|[$/]")
_BUNDLED = ("scripts/", "references/", "assets/")
_OF_ONE_RUNTIME = "agents/"


class Drift(NamedTuple):
    file: File
    """The copy's file that differs, or its skill file if it lacks one that the original has."""
    original: File
    line: int | None = None
    """The first line that differs, from 1. None for a whole file, and 0 for the description."""
    original_line: int | None = None
    lone_file: str | None = None
    """The name of a file that only one of the two has."""


class _Line(NamedTuple):
    number: int
    text: str


def is_derived_from(skill: Skill, original: Skill) -> bool:
    """Return whether the two began as one: they have the same description, or most of one's lines are in the other."""
    if skill.summary.description == original.summary.description != "":
        return True
    ours, theirs = _body_lines(skill), _body_lines(original)
    return 2 * len(ours & theirs) > min(len(ours), len(theirs))


def is_tailored(skill: Skill, original: Skill) -> bool:
    """Return whether a copy is adapted to its runtime, so that other differences may be meant too."""
    ours, theirs = _body_lines(skill), _body_lines(original)
    if any(below(original.path, original.library.folder) in line for line in ours - theirs):
        return True  # It is a wrapper, which sends the agent to the original.
    return not set(map(_adapted, ours - theirs)).isdisjoint(map(_adapted, theirs - ours))


def _body_lines(skill: Skill) -> set[str]:
    return {line.text for line in _lines(_read(skill.file), is_skill_file=True)}


def first_drift(skill: Skill, original: Skill) -> Drift | None:
    descriptions = skill.summary.description, original.summary.description
    if descriptions[0] != descriptions[1] and _adapted(descriptions[0]) != _adapted(descriptions[1]):
        return Drift(skill.file, original.file, 0, 0)
    if drift := _text_drift(skill.file, original.file, is_skill_file=True):
        return drift
    ours, theirs = _bundle(skill), _bundle(original)
    for name in sorted(ours.keys() | theirs.keys()):
        if name in ours and name in theirs:
            if drift := _text_drift(ours[name], theirs[name], is_skill_file=False):
                return drift
        elif name.startswith(_BUNDLED) and not original.is_repository_root:
            return Drift(ours.get(name, skill.file), theirs.get(name, original.file), lone_file=name)
    return None


def _bundle(skill: Skill) -> dict[str, File]:
    files = skill.list_contents().files.items()
    return {name: file for name, file in files if file is not skill.file and not name.startswith(_OF_ONE_RUNTIME)}


def _read(file: File) -> bytes:
    """Read a file without caching it, so that a whole mirror is never in memory."""
    return file.repository.read(file.path).data


def _text_drift(file: File, original: File, *, is_skill_file: bool) -> Drift | None:
    ours, theirs = _read(file), _read(original)
    if ours == theirs:
        return None
    if file.is_binary:
        return Drift(file, original)
    pairs = zip_longest(_lines(ours, is_skill_file=is_skill_file), _lines(theirs, is_skill_file=is_skill_file))
    for our, their in pairs:
        if not our or not their or (our.text != their.text and _adapted(our.text) != _adapted(their.text)):
            return Drift(file, original, our.number if our else None, their.number if their else None)
    return None


def _lines(data: bytes, *, is_skill_file: bool) -> list[_Line]:
    """Return the lines below any frontmatter that are not blank."""
    text = decode(data).removeprefix(BOM)
    start = find_delimiters(text).body_start if is_skill_file else 0
    numbered = enumerate(text[start:].split("\n"), text.count("\n", 0, start) + 1)
    return [_Line(number, line.rstrip()) for number, line in numbered if line.strip()]


def _adapted(line: str) -> str:
    return _ADAPTED.sub("", line)
