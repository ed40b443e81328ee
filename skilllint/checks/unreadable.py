"""Files and folders that could not be read or checked in full, so that none passes in silence."""

from collections.abc import Iterable, Iterator

from skilllint.checks.claude_code.limits import permissions_over_limit
from skilllint.checks.security.members import search_bundled
from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan, Safety, replacing
from skilllint.fs.paths import name_of, parent_of
from skilllint.limits import (
    MAX_FILE_BYTES,
    MAX_FILES_PER_SKILL,
    MAX_FINDINGS_PER_RULE,
    MAX_MARKDOWN_BYTES,
    MAX_SECRET_CANDIDATES,
    MAX_SHELL_OPERATORS,
    MAX_SKILL_BYTES,
)
from skilllint.messages import count
from skilllint.model.file import File, FileState
from skilllint.model.library import Library
from skilllint.model.load_failures import FailurePattern
from skilllint.model.references.attached import attached_to_library, attached_to_skill
from skilllint.model.skill import Skill
from skilllint.model.step_limit import documents_past_limit
from skilllint.registry import folder_rule, library_rule, skill_rule
from skilllint.runtimes.base import Cause
from skilllint.severity import Severity
from skilllint.syntax.text import BOM, Span, decode
from skilllint.syntax.yaml.errors import YamlErrorKind

_SAVE_AS_UTF8 = "save it as UTF-8"
_SKILL_LIMIT = f"{MAX_FILES_PER_SKILL:,} files or {MAX_SKILL_BYTES // 2**20} MiB of text"
_ONLY_NAMES = bytes(32 if chr(code) in "/\\`'\"()[]<>,;:|&=*#" else code for code in range(256))
_EXCESSES = {
    FileState.TOO_LARGE: f"is over {MAX_FILE_BYTES // 2**20} MiB",
    FileState.TOO_DENSE: f"has over {MAX_SECRET_CANDIDATES:,} places that could hold a secret",
}


@folder_rule("unreadable-file", Severity.ERROR)
def unreadable_in_skill(skill: Skill) -> Iterator[Finding]:
    yield from _unreadable(_files_of_skill(skill))
    yield from skill.memo(search_bundled).unreadable
    for folder in skill.contents.unlisted:
        yield _unlisted(skill.file_at(folder))


@library_rule("unreadable-file", Severity.ERROR)
def unreadable_in_library(library: Library) -> Iterator[Finding]:
    yield from _unreadable(_files_of_library(library))
    nearby = [path for path in library.repository.disk.unreadable if library.folder in (path, parent_of(path))]
    for folder in library.files_at(nearby):
        yield _unlisted(folder)


def _unlisted(folder: File) -> Finding:
    message = f"this folder could not be read, so it was not checked: {folder.repository.disk.unreadable[folder.path]}"
    return Finding(folder, WHOLE_FILE, message, "make it readable, or `exclude` it")


def _files_of_skill(skill: Skill) -> list[File]:
    return [*skill.files.values(), *skill.memo(attached_to_skill).files]


def _files_of_library(library: Library) -> list[File]:
    return [*library.files, *library.memo(attached_to_library).files]


def _in_state(files: Iterable[File], state: FileState) -> list[File]:
    return [file for file in files if file.state is state]


def _unreadable(files: Iterable[File]) -> Iterator[Finding]:
    for file in _in_state(files, FileState.UNREADABLE):
        message = f"this file could not be read, so it was not checked: {file.content.problem}"
        yield Finding(file, WHOLE_FILE, message, "put a regular, readable file here")


@folder_rule("over-limit", Severity.ERROR)
def over_limit_in_skill(skill: Skill) -> Iterator[Finding]:
    yield from _too_large(_files_of_skill(skill))
    yield from permissions_over_limit(skill)
    yield from skill.memo(search_bundled).over_limit
    if skill.contents.size > MAX_MARKDOWN_BYTES:
        yield from _too_long_to_parse(skill)
    if skill.contents.size > MAX_SHELL_OPERATORS:
        yield from _too_many_commands(skill)
    if skill.contents.is_past_limit or skill.memo(attached_to_skill).unread:
        message = f"this skill has over {_SKILL_LIMIT}; the rest was not checked or searched for secrets"
        yield Finding(skill.file, WHOLE_FILE, message, "move the bulk out of the skill, or `exclude` it")


def _too_many_commands(skill: Skill) -> Iterator[Finding]:
    files = sorted(skill.memo(documents_past_limit), key=lambda file: file.name)
    if not files:
        return
    message = "this file takes the skill over skilllint's limit on shell commands, so its steps were not checked"
    message += f", nor those of {count(len(files) - 1, 'other file')}" * (len(files) > 1)
    advice, size = "move the commands into scripts, or split the skill", sum(file.portable_size for file in files)
    related = tuple(RelatedSpan(file, WHOLE_FILE, "nor these") for file in files[1:MAX_FINDINGS_PER_RULE])
    yield Finding(
        files[0], WHOLE_FILE, message, advice, severity=_of_unparsed(skill, files), related=related, size=size
    )


def _of_unparsed(skill: Skill, documents: list[File]) -> Severity:
    """Return info for documents that can hold no step of the skill's scripts. The security rules read them in full."""
    from skilllint.model.scripts.facts import language_of

    if skill.file in documents or not skill.workspace.options.trusts_project:
        return Severity.WARNING
    scripts = {name_of(name).encode(errors="replace") for name, file in skill.files.items() if language_of(file)}
    words = (file.data.translate(_ONLY_NAMES).split() for file in documents if scripts)
    names_one = any(not scripts.isdisjoint(word.rstrip(b".") for word in each) for each in words)
    return Severity.WARNING if names_one else Severity.INFO


def _too_long_to_parse(skill: Skill) -> Iterator[Finding]:
    message = f"this Markdown is over {MAX_MARKDOWN_BYTES // 2**20} MiB, so its links and code blocks were not checked"
    for file in skill.files.values():
        if file.is_markdown and file.is_too_long_to_parse:
            severity = None if file is skill.file else _of_unparsed(skill, [file])
            advice = "split it into files that an agent can read"
            yield Finding(file, WHOLE_FILE, message, advice, severity=severity, size=file.portable_size)


@skill_rule("over-limit", Severity.ERROR)
def over_limit_in_frontmatter(skill: Skill) -> Iterator[Finding]:
    for error in skill.frontmatter.errors:
        if error.kind is YamlErrorKind.LIMIT:
            message = f"the frontmatter {error.detail}, so it was not checked"
            end = skill.frontmatter.delimiters.body_start
            size = end - skill.file.text.count("\r\n", 0, end)
            advice = "move the data to a bundled file"
            yield Finding(skill.file, error.span, message, advice, explains=(FailurePattern(),), size=size)


@library_rule("over-limit", Severity.ERROR)
def over_limit_in_library(library: Library) -> Iterator[Finding]:
    yield from _too_large(_files_of_library(library))
    for path in library.memo(attached_to_library).unread[:1]:
        message = f"the hooks here run over {_SKILL_LIMIT}; this file and the rest were not searched for secrets"
        yield Finding(library.file_at(path), WHOLE_FILE, message, "`exclude` the largest files or folders")


def _too_large(files: Iterable[File]) -> Iterator[Finding]:
    for file in (file for file in files if file.state in _EXCESSES):
        message = f"this file {_EXCESSES[file.state]}, so it was not checked or searched for secrets"
        yield Finding(file, WHOLE_FILE, message, "split it, move it out of the skill, or `exclude` it")


@folder_rule("not-utf8", Severity.ERROR)
def not_utf8_in_skill(skill: Skill) -> Iterator[Finding]:
    yield from map(_utf16, _in_state(_files_of_skill(skill), FileState.UTF16))
    for file in skill.files.values():
        if file.is_markdown and file is not skill.file and (span := _first_bad_byte(file)):
            message = "this is not UTF-8, so agents read it garbled"
            yield Finding(file, span, message, _SAVE_AS_UTF8, severity=Severity.WARNING)


@skill_rule("not-utf8", Severity.ERROR)
def not_utf8_skill_file(skill: Skill) -> Iterator[Finding]:
    if span := _first_bad_byte(skill.file):
        yield Finding(skill.file, span, "this is not UTF-8", _SAVE_AS_UTF8, explains=(FailurePattern(Cause.ENCODING),))


@library_rule("not-utf8", Severity.ERROR)
def not_utf8_in_library(library: Library) -> Iterator[Finding]:
    return map(_utf16, _in_state(_files_of_library(library), FileState.UTF16))


def _utf16(file: File) -> Finding:
    message = "this file is UTF-16, which most agents cannot read; it was not checked or searched in full"
    return Finding(file, WHOLE_FILE, message, _SAVE_AS_UTF8)


def _first_bad_byte(file: File) -> Span | None:
    try:
        _ = "\ufffd" in file.text and file.data.decode()
    except UnicodeDecodeError as error:
        offset = len(decode(file.data[: error.start]))
        return Span(offset, offset + 1)
    return None


@skill_rule("byte-order-mark", Severity.INFO, Safety.SAFE)
def byte_order_mark(skill: Skill) -> Iterator[Finding]:
    if skill.file.text.startswith(BOM):
        yield Finding(
            skill.file,
            Span(0, 1),
            "an invisible byte order mark stands before the frontmatter",
            fix=replacing(Span(0, 1), "", "save the file as UTF-8 without a BOM", Safety.SAFE),
            explains=(FailurePattern(Cause.BOM),),
        )
