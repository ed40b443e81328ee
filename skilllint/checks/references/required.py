"""Finds the files and skills that a skill file says must be read or called, and that are not there."""

import re
from collections.abc import Container, Iterator
from itertools import chain, islice

from skilllint.checks.claude_code.installation import plugin_name, plugin_of
from skilllint.checks.references.confidence import could_be_shipped
from skilllint.checks.references.related import is_there, names_in
from skilllint.findings import Finding
from skilllint.fs.paths import below, join, name_of, upward
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.messages import closest, quote, quote_path
from skilllint.model.library import Library
from skilllint.model.references.resolver import Resolver
from skilllint.model.skill import Skill
from skilllint.model.walk import skill_file_in
from skilllint.severity import Severity
from skilllint.syntax.markdown.skill_calls import SKILL_CALLS
from skilllint.syntax.text import Span, line_around

_MUST = r"\b(?:must|always|required|mandatory)\b[^.`\n]{0,30}?"
_CUE = "(?i)must|always|required|mandatory"
_MUST_READ = regex(rf"(?i){_MUST}\b(?:read|load)\b[^.`\n]{{0,25}}`(?:\./)?(\w[\w./-]{{0,120}}\.md)`", start=_CUE)
_MUST_CALL = regex(
    rf"(?i){_MUST}\b(?:use|invoke|call|load) (?:the )?[`*/]*+([\w-]{{1,64}}+):(\w[\w-]{{0,63}}+)", start=_CUE
)
_IS_REQUIRED = regex(f"(?i){_MUST}")
_MAY_BE_ABSENT = regex(r"(?i)\b(?:if|when|unless|e\.g|example|not|never|your|project|repo|repository|user's)\b|n't\b")
_PROJECT_FILES = ("readme", "agents", "claude", "gemini", "changelog", "contributing", "skill")
_CALLABLE_FOLDERS = frozenset(["commands", "agents", "workflows"])
_MOST_MENTIONS = 200


def missing_requirements(skill: Skill, reported: Container[str]) -> Iterator[Finding]:
    """Yield a finding for each, except for the paths in `reported`."""
    text, start = skill.file.text, skill.frontmatter.delimiters.body_start
    seen = set()
    for match in islice(_MUST_READ.finditer(text, start), _MOST_MENTIONS):
        if match[1] not in reported and match[1] not in seen and _is_an_order(skill, match):
            seen.add(match[1])
            yield from _missing_file(skill, match)
    for match in chain(*(islice(p.finditer(text, start), _MOST_MENTIONS) for p in (*SKILL_CALLS, _MUST_CALL))):
        if match[2] not in seen and (finding := _missing_skill(skill, match)):
            seen.add(match[2])
            yield finding


def _line(match: re.Match[str]) -> str:
    start, end = line_around(match.string, match.start())
    return match.string[max(start, match.start() - 200) : min(end, match.end() + 200)]


def _is_an_order(skill: Skill, match: re.Match[str]) -> bool:
    markdown = skill.file.markdown
    is_sample = markdown.fence_at(match.start()) or markdown.is_comment(match.start())
    return not is_sample and not _MAY_BE_ABSENT.search(_line(match))


def _missing_file(skill: Skill, match: re.Match[str]) -> Iterator[Finding]:
    path, name, repository = match[1], name_of(match[1]).lower(), skill.repository
    is_the_users = (name.partition(".")[0] in _PROJECT_FILES and "/" not in path) or path.startswith("docs/")
    if is_the_users or name in skill.memo(Resolver).by_name.keys() - {"skill.md"} or not could_be_shipped(skill, path):
        return
    if any(repository.locate(folder, path).kind is PathKind.FILE for folder in upward(skill.folder, repository.top)):
        return
    similar = closest(path, list(skill.files)[:_MOST_MENTIONS], cutoff=0.8)
    # A file that the text names again is as likely one that the work produces.
    is_sure = similar or skill.file.text.count(name_of(path)) == 1
    yield Finding(
        skill.file,
        Span(*match.span(1)),
        f"{quote_path(path)} does not exist, and the skill says that it must be read",
        f"did you mean {quote_path(similar)}?" if similar else "add the file, or correct or remove the path",
        severity=Severity.WARNING if is_sure else Severity.INFO,
    )


def _missing_skill(skill: Skill, match: re.Match[str]) -> Finding | None:
    prefix, name = match.groups()
    lead = match.string[max(match.start() - 80, 0) : match.start(2)]
    is_required = _IS_REQUIRED.search(lead.rpartition("\n")[2].rpartition(". ")[2]) is not None
    after = match.string[match.end() : match.end() + 12].lstrip("`* ")
    is_named_as_one = match[0].startswith("Skill") or after.startswith("skill")
    is_marked = match.string[match.start(1 if prefix else 2) - 1] in "/`*\"'(" or match[0].startswith("Skill")
    is_a_call = (is_named_as_one or is_required or "/" in match[0]) if prefix else is_named_as_one and is_required
    if not is_a_call or not (prefix or is_marked) or not could_be_shipped(skill, name):
        return None
    plugin = plugin_of(skill)
    if prefix and (plugin is None or plugin_name(plugin) != prefix):
        return None
    if is_there(name, skill) or name in (plugin or skill.library).memo(_other_callables):
        return None
    if not _is_an_order(skill, match):
        return None
    meant = skill.library.memo(names_in).near_miss(name)
    advice = f"did you mean {quote(meant)}?" if meant else "add the skill, say where to get it, or correct the name"
    where = f"the plugin {quote(prefix)} has no skill" if prefix else "no skill here is named"
    # Without the plugin's own prefix, the skill may be installed from elsewhere.
    severity = None if prefix else Severity.WARNING if meant else Severity.INFO
    message = f"{where} {quote(name)}, so the agent cannot call it"
    return Finding(skill.file, Span(*match.span(2)), message, advice, severity=severity)


def _other_callables(library: Library) -> set[str]:
    """Return the names of the commands, agents and workflows, and of skills in any folder."""
    disk, names = library.repository.disk, set()
    waiting = [(library.folder, 0)]
    while waiting:
        folder, depth = waiting.pop()
        for name in disk.entries(folder):
            path = join(folder, name)
            if "." in name and not _CALLABLE_FOLDERS.isdisjoint(below(folder, library.folder).split("/")):
                names.add(name.partition(".")[0])
            elif depth < 3 and name not in (".git", "node_modules") and disk.is_folder(path):
                if skill_file_in(path, disk):
                    names.add(name)
                else:
                    waiting.append((path, depth + 1))
    return names
