"""Tells whether a file that a script needs, and that is not there, is meant to be made after the skill is installed."""

import posixpath

from skilllint.fs.paths import below, is_within, join, name_of, parent_of, suffix_of
from skilllint.lazy import regex
from skilllint.model.roles import GENERATED_FOLDERS
from skilllint.model.scripts.facts import language_of, run_facts_of
from skilllint.model.skill import Skill
from skilllint.syntax.script_facts import UNKNOWN, PathStart, ScriptPath
from skilllint.syntax.text import line_around

_CODE_SUFFIXES = (".py", ".js", ".mjs", ".cjs", ".ts", "")
_PRIVATE = regex(r"(?i)\.env\b|\.local\.|secret|credential|^\.?token|cache|cookie")
_SAMPLE_MARKS = (".example", ".sample", ".template", ".dist", "-example", "_example", "_template", "-template")
_MAKES = regex(
    r"(?i)\b(?:creat|writ|sav|generat|cop[yi]|cp |mv |download|plac|put |stor|buil|output|touch)|[^-]> |-o "
    r"|创建|生成|保存|写入"
)
_BUILDS = regex(r"(?i)build|compile|install|set ?up|\btsc\b|venv")
_IN_AN_ENVIRONMENT = regex(r"(?:env[^/]{0,40}+/(?:bin|scripts)/[^/]++|/bin/(?:python|pip|activate)[\d.]*+)\Z")
_MAKES_AN_ENVIRONMENT = regex(rb"""-m["', ]{0,6}+venv\b|uv (?:venv|sync)\b|virtualenv|venv\.(?:create|EnvBuilder)""")
_MOST_MENTIONS = 50


def is_made_later(skill: Skill, path: str) -> bool:
    """Return whether a missing file is built, private, written by a script, or left to the user to make."""
    name = name_of(path)
    inner = below(path, skill.folder if is_within(path, skill.folder) else skill.repository.top).lower()
    is_code = suffix_of(name) in _CODE_SUFFIXES and not name.startswith(".")
    if path in skill.workspace.deleted and is_code:
        return False
    if _IN_AN_ENVIRONMENT.search(inner) and skill.memo(_makes_an_environment):
        return True
    if not GENERATED_FOLDERS.isdisjoint(inner.split("/")[:-1]):
        return not is_code or skill.memo(_speaks_of_building)
    if _PRIVATE.search(name) and not is_code:
        return True
    known = skill.memo(_answers)
    if path not in known:
        known[path] = _has_a_sample(skill, path) or (len(known) < _MOST_MENTIONS and _is_written(skill, path))
    return known[path]


def _speaks_of_building(skill: Skill) -> bool:
    return _BUILDS.search(skill.file.text) is not None or any(name.endswith("package.json") for name in skill.files)


def _makes_an_environment(skill: Skill) -> bool:
    texts = (file for file in skill.files.values() if file.is_markdown or language_of(file))
    return any(_MAKES_AN_ENVIRONMENT.search(file.data) for file in texts)


def _answers(_: Skill) -> dict[str, bool]:
    return {}


def _has_a_sample(skill: Skill, path: str) -> bool:
    stem, suffix = posixpath.splitext(name_of(path))
    names = (name for mark in _SAMPLE_MARKS for name in (stem + mark + suffix, stem + suffix + mark))
    return any(skill.repository.disk.has(parent_of(path), name) for name in names)


def _is_written(skill: Skill, path: str) -> bool:
    name = name_of(path)
    is_code = suffix_of(name) in _CODE_SUFFIXES
    folder = name_of(parent_of(path)).encode()
    for file in skill.files.values():
        if file.is_markdown and not is_code and _is_told_to_make(file.text, name):
            return True
        may_write = language_of(file) and (name.encode() in file.data or (folder in file.data and not is_code))
        if may_write and any(_may_be(written, file.path, path) for written in run_facts_of(file).writes):
            return True
    return False


def _may_be(written: ScriptPath, script: str, path: str) -> bool:
    if name_of(written.path) == name_of(path):
        return True
    whole = posixpath.normpath(join(parent_of(script), written.path))
    before, unknown, _ = whole.partition(UNKNOWN)
    is_pattern = bool(unknown) and path.startswith(before) and path.endswith(whole.rpartition(UNKNOWN)[2])
    return written.start is PathStart.SCRIPT and (is_pattern or whole == parent_of(path))


def _is_told_to_make(text: str, name: str) -> bool:
    offset = -1
    for _ in range(_MOST_MENTIONS):
        if (offset := text.find(name, offset + 1)) < 0:
            break
        start, end = line_around(text, offset)
        if _MAKES.search(text[max(start, offset - 200) : offset] + text[offset + len(name) : min(end, offset + 200)]):
            return True
    return False
