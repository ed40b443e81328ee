"""Divides skills into shares of work. A weight is in bytes of Markdown, and never affects a result."""

from itertools import islice

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import join, suffix_of
from skilllint.fs.real import RealFileSystem
from skilllint.limits import MAX_FILE_BYTES
from skilllint.model.file import MARKDOWN_SUFFIXES
from skilllint.model.skill import Skill
from skilllint.syntax.shebang import SCRIPT_SUFFIXES

_SKILL_WEIGHT = 10_000
_FILE_WEIGHT = 1000
_BYTE_WEIGHTS = {**dict.fromkeys(MARKDOWN_SUFFIXES, 1), **dict.fromkeys(SCRIPT_SUFFIXES, 4)}
_USUAL_WEIGHT = 30_000
_MOST_WEIGHED_SKILLS = 2000  # Among more, no one skill decides when the run ends.
_MOST_WEIGHED_FOLDERS = 50
_SHARE_SKILLS = 32
_LEAST_SHARE_WEIGHT = 40_000
_FINEST_DIVISION = 1000  # Neither by weight nor by number is a share a smaller part of the whole.


def weights_of(skills: list[Skill]) -> list[int]:
    """Estimate the work of checking each skill, without reading a file."""
    if len(skills) > _MOST_WEIGHED_SKILLS:
        return [_USUAL_WEIGHT] * len(skills)
    return [_weight_of(skill) for skill in skills]


def _weight_of(skill: Skill) -> int:
    size_of = RealFileSystem().size  # A commit would read a file to tell its size, and the work tree's is near enough.
    weight, folders = _SKILL_WEIGHT, [skill.folder]
    for folder in islice(folders, _MOST_WEIGHED_FOLDERS):
        entries = skill.repository.disk.entries(folder)
        if folder != skill.folder and "SKILL.md" in entries:  # A nested skill has a weight of its own.
            continue
        for name, entry in entries.items():
            if entry is EntryKind.FILE:
                factor = _BYTE_WEIGHTS.get(suffix_of(name))
                weight += _FILE_WEIGHT + (factor * min(size_of(join(folder, name)), MAX_FILE_BYTES) if factor else 0)
            elif entry is EntryKind.FOLDER and not name.startswith(".") and name != "node_modules":
                folders.append(join(folder, name))
    return weight


def share_out(weights: list[int], processes: int) -> list[list[int]]:
    """Return the indexes in shares, heaviest first. Shares shrink towards the end, so that processes end together."""
    left = sum(weights)
    least = max(_LEAST_SHARE_WEIGHT, left // _FINEST_DIVISION + 1)
    most_skills = max(_SHARE_SKILLS, len(weights) // _FINEST_DIVISION + 1)
    shares: list[list[int]] = []
    room = 0
    for index in sorted(range(len(weights)), key=lambda index: -weights[index]):
        if room <= 0 or len(shares[-1]) == most_skills:
            shares.append([])
            room = max(least, left // (4 * processes))
        shares[-1].append(index)
        room -= weights[index]
        left -= weights[index]
    return [sorted(share) for share in shares]
