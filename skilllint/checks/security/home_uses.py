"""Decides whether a skill depends on a path that it holds, or only mentions it."""

from bisect import bisect_left

from skilllint.fs.paths import below, name_of
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.references.graph import graph_of
from skilllint.model.roles import GENERATED_FOLDERS, has_inactive_folder, is_sample_file
from skilllint.model.scripts.facts import language_of, run_facts_of
from skilllint.model.scripts.reach import reached_scripts
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, step_word_at, step_word_of

_CODE_SUFFIXES = (".ps1", ".psm1", ".bat", ".cmd", ".rb", ".pl", ".php", ".swift", ".r", ".go", ".rs", ".applescript")
_SETTINGS_SUFFIXES = ("", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".env", ".plist", ".service")
_SETTINGS_NAME = regex(r"(?i)^\.|conf|setting|mcp|hooks")
_TEST_NAME = regex(r"^tests?[_.-]|[._](?:test|spec)\.")
_FOR_PEOPLE = ("readme", "changelog", "contributing")
_CODE_LANGUAGES = ("python", "py", "javascript", "js", "typescript", "ts", "powershell", "applescript", "ruby")

_COMMENT = regex(r"^\s*(?:#|//|/?\* |<!--|(?i:rem) )|\s(?:#|//) [^\"']*\Z")
_FALLBACK = regex(r"""(?:\|\||\?\?|\bor|:-|\b(?:getenv|environ\.get)\([^(),]+,)\s*(?:\w*\(|[rf])?["'`]?\Z""")
_SETTING = regex(r"""^\s*(?:[\w.-]++ ?[:=] ?|[A-Za-z][\w ]{0,40}: )(?:\w*\()?["']?(?:file://)?\Z""")
_LINK = regex(r"(?<!!\[)\]\(<?(?:file://)?\Z")
_ORDER = regex(
    r"(?i)(?:^[\W\d]*|[.,:;*] +|\b(?:and|then|must|always) )(?:add|append|cd|check|copy|create|edit|execute|load|look"
    r"|open|put|read|run|save|search|see|store|use|write)\b(?:(?!\. ).)*\Z"
)
_NARRATIVE = regex(r"(?i)\b(?:was|were|used to|originally|e\.g\.|example|such as)(?!\w)(?:(?!\. ).)*\Z")
_TRY = regex(r"\btry(?::| ?\{)\s*+\Z")
_EXAMPLE_LABEL = regex(r"(?i)\W*+(?:(?:for )?examples?|(?:in)?correct|wrong|good|bad)\W*+")
_LOOK_BACK = 200


def depends_on(skill: Skill, file: File, offset: int) -> bool:
    """Return whether a step, an instruction, a script or a setting uses the path that starts at an offset."""
    if skill.memo(_is_retired):
        return False
    before = file.text[max(offset - _LOOK_BACK, 0) : offset].rpartition("\n")[2]
    if file.is_markdown:
        if name_of(file.name).lower().startswith(_FOR_PEOPLE) or _is_output(file):
            return False
        if file in graph_of(skill).documents:
            return _in_document(skill, file, offset, before)
        return not is_sample_file(file.name) and bool(file.markdown.fence_at(offset) and _SETTING.search(before))
    if _COMMENT.search(before):
        return False
    if language_of(file) or file.suffix in _CODE_SUFFIXES:
        is_run = not _is_sample_or_output(file) or file in reached_scripts(skill)
        return is_run and not _is_guarded(file, offset, before) and not _is_in_docstring(file, offset)
    return _is_read(skill, file)


def _is_guarded(file: File, offset: int, before: str) -> bool:
    """Return whether a script goes on without a path: it is a fallback, or opens a `try` block."""
    start = offset - len(before)
    return bool(_FALLBACK.search(before) or _TRY.search(file.text, max(start - _LOOK_BACK, 0), start))


def _is_an_example(file: File, offset: int) -> bool:
    """Return whether the line above a code block labels it as an example."""
    fence = file.markdown.fence_at(offset)
    above = file.text[max(fence.start - _LOOK_BACK, 0) : fence.start].rstrip() if fence else ""
    return _EXAMPLE_LABEL.fullmatch(above.rpartition("\n")[2]) is not None


def _is_retired(skill: Skill) -> bool:
    groups = below(skill.folder, skill.placements[0].root.path).split("/")[:-1]
    return has_inactive_folder(groups)


def _is_output(file: File) -> bool:
    return not GENERATED_FOLDERS.isdisjoint(file.name.split("/")[:-1])


def _is_sample_or_output(file: File) -> bool:
    return is_sample_file(file.name) or _is_output(file) or _TEST_NAME.search(name_of(file.name)) is not None


def _is_read(skill: Skill, file: File) -> bool:
    """Return whether a file of data holds settings, or is read by a step or a script."""
    references, name = graph_of(skill).references_to.get(file.path, []), name_of(file.name)
    if ".example." in name or name.endswith(".example"):  # The user fills in a copy.
        return False
    is_settings = file.suffix in _SETTINGS_SUFFIXES or _SETTINGS_NAME.search(name)
    if (is_settings or references) and not _is_sample_or_output(file):
        return True
    reads = (read.path for script in reached_scripts(skill) for read in run_facts_of(script).reads)
    return any(map(step_word_of, references[:20])) or name in map(name_of, reads)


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
    if found := step_word_at(skill, file, offset):
        command = found.step.command
        # A path by itself reads as a command, and so does one with spaces in a code span.
        is_first = bool(command.words) and found.word is command.words[0]
        may_be_a_mention = found.step.origin is Origin.SPAN or (len(command.words) == 1 and file is not skill.file)
        if not is_first and not found.role.is_run and _is_an_example(file, offset):
            return False
        if not (is_first and may_be_a_mention):
            return not command.is_test and not _FALLBACK.search(before)
    if fence := file.markdown.fence_at(offset):
        if _COMMENT.search(before) or _FALLBACK.search(before):
            return False
        is_settings = file is skill.file and fence.language in ("json", "jsonc", "toml", "yaml", "yml")
        is_a_literal = fence.language in _CODE_LANGUAGES and before.endswith(("'", '"'))
        return is_settings or is_a_literal or _SETTING.search(before) is not None
    if file.markdown.is_comment(offset):
        return False
    if file is skill.file:  # All of it is addressed to the agent.
        return not _NARRATIVE.search(before) and not _is_an_illustration(file, offset, before)
    if before.endswith("](file://"):  # An editor's way to cite a source.
        return _ORDER.search(before) is not None
    return bool(_LINK.search(before) or _ORDER.search(before))


def _is_an_illustration(file: File, offset: int, before: str) -> bool:
    """Return whether a path in prose stands in brackets, in a quotation, or on a line that maps one text to another."""
    line = file.text[offset - len(before) : offset + _LOOK_BACK].partition("\n")[0]
    is_in_brackets = before.rfind("(") > before.rfind(")") and not _LINK.search(before)
    return is_in_brackets or before.count('"') % 2 == 1 or "→" in line
