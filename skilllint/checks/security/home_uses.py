"""Decides whether a skill depends on a path that it holds. Without evidence of a use, the path is only mentioned."""

from bisect import bisect_left

from skilllint.fs.paths import below, name_of
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.references.graph import graph_of
from skilllint.model.roles import has_inactive_folder, is_sample_file
from skilllint.model.scripts.facts import language_of, run_facts_of
from skilllint.model.scripts.reach import reached_scripts
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, StepWord, WordRole, step_word_at
from skilllint.model.steps.wrong_examples import is_wrong_example
from skilllint.syntax.text import ends_in_brackets

_CODE_SUFFIXES = (".ps1", ".psm1", ".bat", ".cmd", ".rb", ".pl", ".php", ".swift", ".r", ".go", ".rs", ".applescript")
_SETTINGS_SUFFIXES = ("", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".env", ".plist", ".service")
_SETTINGS_NAME = regex(r"(?i)^\.|conf|setting|mcp|hooks")
_TEST_NAME = regex(r"^tests?[_.-]|[._](?:test|spec)\.")
_INTO_SKILLS = regex(r"[^\s`\"']{0,200}?[/\\]skills[/\\]")
_OPEN_THEIR_ARGUMENTS = frozenset(
    "cat cd chmod cp find git grep head ln ls make mkdir mv open pushd rg rm rsync tail tar tee touch".split()  # noqa: SIM905
)

_COMMENT = regex(r"^\s*(?:#|//|/?\* |<!--|(?i:rem) )|\s(?:#|//) [^\"']*\Z")
_FALLBACK = regex(r"""(?:\|\||\?\?|\bor|:-|\b(?:getenv|environ\.get)\([^(),]+,)\s*(?:\w*\(|[rf])?["'`]?\Z""")
_TRY = regex(r"\btry(?::| ?\{)\s*+\Z")
_LINK = regex(r"(?<!!\[)\]\(<?\Z")
_ORDER = regex(
    r"(?i)(?:^[\W\d]*|[.,:;*] +|\b(?:and|then|must|always) )(?:add|append|cd|check|copy|create|edit|execute|load|look"
    r"|open|put|read|run|save|search|see|set|store|use|write)\b(?:(?!\. ).)*\Z"
)
_NARRATIVE = regex(r"(?i)\b(?:was|were|used to|originally|e\.g\.|example|such as|like)(?!\w)(?:(?!\. ).)*\Z")
_LOOK_BACK = 200


def depends_on(skill: Skill, file: File, offset: int) -> bool:
    """Return whether a step, an instruction, a script or a setting uses the path that starts at an offset."""
    if skill.memo(_is_retired):
        return False
    before = file.text[max(offset - _LOOK_BACK, 0) : offset].rpartition("\n")[2]
    if file.is_markdown:
        return file in graph_of(skill).followed and _in_document(skill, file, offset, before)
    if _COMMENT.search(before) or _TEST_NAME.search(name_of(file.name)):
        return False
    if language_of(file) or file.suffix in _CODE_SUFFIXES:
        return _is_run(skill, file) and not _is_guarded(file, offset, before) and not _is_in_docstring(file, offset)
    return _is_read(skill, file)


def _is_retired(skill: Skill) -> bool:
    groups = below(skill.folder, skill.placements[0].root.path).split("/")[:-1]
    return has_inactive_folder(groups)


def _is_run(skill: Skill, file: File) -> bool:
    is_offered = file.name.startswith(("scripts/", "bin/")) or file.path in graph_of(skill).references_to
    return (is_offered and not is_sample_file(file.name)) or file in reached_scripts(skill)


def _is_guarded(file: File, offset: int, before: str) -> bool:
    """Return whether a script goes on without a path: it is a fallback, or opens a `try` block."""
    start = offset - len(before)
    return bool(_FALLBACK.search(before) or _TRY.search(file.text, max(start - _LOOK_BACK, 0), start))


def _is_read(skill: Skill, file: File) -> bool:
    """Return whether a file holds settings, and a document names it or a script reads it."""
    name = name_of(file.name)
    if is_sample_file(file.name) or not (file.suffix in _SETTINGS_SUFFIXES or _SETTINGS_NAME.search(name)):
        return False
    reads = (read.path for script in reached_scripts(skill) for read in run_facts_of(script).reads)
    return file.path in graph_of(skill).references_to or name in map(name_of, reads)


def _is_in_docstring(file: File, offset: int) -> bool:
    spans = file.memo(_docstrings) if file.suffix == ".py" else []
    index = bisect_left(spans, (offset,)) - 1
    return index >= 0 and offset < spans[index][1]


def _docstrings(file: File) -> list[tuple[int, int]]:
    spans, position = [], 0
    while (start := file.text.find('"""', position)) >= 0 and (end := file.text.find('"""', start + 3)) >= 0:
        above, _, margin = file.text[max(start - _LOOK_BACK, 0) : start].rpartition("\n")
        if not margin.strip(" \tr") and not above.rstrip().endswith(("(", "[", ",", "=", "\\")):
            spans.append((start, end))
        position = end + 3
    return spans


def _in_document(skill: Skill, file: File, offset: int, before: str) -> bool:
    found, is_ordered = step_word_at(skill, file, offset), _is_in_ordered_block(file, offset)
    # In a code span, a path by itself reads as a command.
    if found and not (found.step.origin is Origin.SPAN and found.role in (WordRole.DIRECT, WordRole.PROGRAM)):
        is_idle = found.step.command.is_test or _FALLBACK.search(before) or is_wrong_example(found.step)
        return not is_idle and (
            (is_ordered and found.role is not WordRole.ARGUMENT) or _step_needs(skill, found, offset, before)
        )
    markdown = file.markdown
    if markdown.fence_at(offset) or markdown.is_comment(offset):
        return is_ordered and not (_COMMENT.search(before) or _FALLBACK.search(before))
    if file is not skill.file:
        return bool(_LINK.search(before) or _ORDER.search(before))
    is_in_body = offset >= skill.frontmatter.delimiters.body_start  # All of it is addressed to the agent.
    return is_in_body and not _NARRATIVE.search(before) and not _is_an_illustration(file, offset, before)


def _is_in_ordered_block(file: File, offset: int) -> bool:
    """Return whether the line above a code block tells the agent to use it, as "Run this:" does."""
    fence = file.markdown.fence_at(offset)
    above = file.text[max(fence.start - _LOOK_BACK, 0) : fence.start].rstrip().rpartition("\n")[2] if fence else ""
    return above.rstrip("*").endswith(":") and bool(_ORDER.search(above)) and not _NARRATIVE.search(above)


def _step_needs(skill: Skill, found: StepWord, offset: int, before: str) -> bool:
    """Return whether a step runs or opens a path. Another program's argument is more often an example to replace."""
    step, role = found.step, found.role
    if step.origin in (Origin.HOOK, Origin.INLINE) or _INTO_SKILLS.match(step.file.text, offset):
        return True
    if step.origin is Origin.FENCE and not step.block.language:  # A plain block is as often a dialogue or a report.
        return role is WordRole.INTERPRETED
    if role is WordRole.ARGUMENT:
        return step.program in _OPEN_THEIR_ARGUMENTS and not before.startswith("$ ")  # A prompt marks a past session.
    is_alone = len(step.command.words) == 1 and found.word is step.command.words[0]
    return step.file is skill.file or not (is_alone or role is WordRole.VALUE)


def _is_an_illustration(file: File, offset: int, before: str) -> bool:
    """Return whether a path in prose is in brackets, in a quotation, or on a line that maps one text to another."""
    line = file.text[offset - len(before) : offset + _LOOK_BACK].partition("\n")[0]
    is_in_brackets = ends_in_brackets(before) and not _LINK.search(before)
    is_in_a_phrase = before.count("`") % 2 == 1 and " " in before.rpartition("`")[2]
    return is_in_brackets or is_in_a_phrase or before.count('"') % 2 == 1 or "→" in line
