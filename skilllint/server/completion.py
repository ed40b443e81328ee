"""Offers keys, their values, SPDX ids, tools, the paths of bundled files, anchors, and the arguments of scripts."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from posixpath import relpath
from re import Pattern
from urllib.parse import quote, unquote

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Kind

from skilllint.fs.paths import name_of, parent_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.references.anchors import anchors_of, headings_of
from skilllint.model.references.resolver import Resolver
from skilllint.model.skill import Skill
from skilllint.runtimes import IDS, keys_of, runtime
from skilllint.runtimes.parsing import specification
from skilllint.secrets import mask
from skilllint.server.hover import about_key
from skilllint.server.script_arguments import next_arguments
from skilllint.server.session import OpenSkillFile
from skilllint.syntax import spdx
from skilllint.syntax.delimiters import DelimiterState
from skilllint.syntax.paths import AFTER_CURSOR, without_skill_folder
from skilllint.syntax.text import Span, line_around

TRIGGERS = ("(", "/", "`", " ", "#", "-", "=")
_LOOK_BACK = 300
_KEY = regex(r"[\w-]*+")
_VALUE = regex(r"([\w-]++):[ \t]++[\"']?+([^#]*+)")
_WORD_END = regex(r"[\w.+-]*+")
_FRAGMENT = regex(r"(?:\]\(|\]: ++|href=[\"'])(?:<([^#<>]*+)|([^\s#()<>]*+))#([\w%-]*+)\Z")
_PLAIN_ARGUMENT = regex(r"[\w.,:/@+-]++")
_TOOL_KEYS = ("allowed-tools", "disallowed-tools")
_OPEN_PATTERN = regex(r"\([^)]*+\Z")


def complete(opened: OpenSkillFile, position: types.Position) -> list[types.CompletionItem]:
    skill, file, encoder = opened
    offset = encoder.offset(position)
    line_start = encoder.lines.span(position.line + 1).start
    typed = encoder.text[max(line_start, offset - _LOOK_BACK) : offset]
    if file is not skill.file or not _is_in_frontmatter(skill, line_start):
        return _in_body(opened, typed, offset) if file.is_markdown else []
    if _is_in_tool_list(skill, offset):
        return _tools(opened, typed, offset)
    if _KEY.fullmatch(typed):
        return list(_keys(opened, Span(line_start, _end_of(_KEY, encoder.text, offset))))
    if entry := _VALUE.fullmatch(typed):
        start = offset - len(_last_word(entry[2], "( \t"))
        span = Span(start, _end_of(_WORD_END, encoder.text, offset))
        values = _values(skill, entry[1], entry[2][: len(entry[2]) - (offset - start)].lower().split())
        return _items(opened, span, ((value, value) for value in dict.fromkeys(values)), Kind.Value)
    return []


def _is_in_frontmatter(skill: Skill, line_start: int) -> bool:
    delimiters = skill.frontmatter.delimiters
    if not delimiters.holds_yaml or line_start < delimiters.inner.start:
        return False
    if delimiters.state is DelimiterState.UNCLOSED:  # It is being typed, from the top down.
        return not skill.file.text[delimiters.inner.end : line_start].strip()
    return line_start < delimiters.inner.end


def _keys(opened: OpenSkillFile, span: Span) -> Iterator[types.CompletionItem]:
    """Yield the unused keys that a target reads or the specification defines."""
    skill, text = opened.skill, opened.encoder.text
    read = {*specification.FIELDS, *(key for target in skill.targets for key in runtime(target).fields)}
    taken = {field.key for field in skill.frontmatter.fields if field.key_span.start != span.start}
    colon = "" if text[span.end : line_around(text, span.end).end].lstrip().startswith(":") else ": "
    keys = ((key, key + colon) for key in keys_of(IDS) if key in read - taken)
    for item in _items(opened, span, keys, Kind.Property):
        item.documentation = types.MarkupContent(types.MarkupKind.Markdown, about_key(item.label, skill))
        yield item


def _values(skill: Skill, key: str, earlier_words: list[str]) -> Iterable[str]:
    if key == "license":
        return _licences(skill, earlier_words[-1].lstrip("(") if earlier_words else "")
    if earlier_words:
        return ()
    known = keys_of(IDS).get(key)
    return (skill.folder_name,) if key == "name" else known.values if known else ()


def _licences(skill: Skill, previous_word: str) -> Iterable[str]:
    if previous_word == "with":
        return (exception for exception in spdx.exception_ids() if not spdx.is_deprecated(exception))
    bundled = [name for name in skill.files if name.upper().startswith(("LICEN", "COPYING"))]
    return (*spdx.COMMON_IDS, *bundled, *spdx.license_ids()) if previous_word in ("", "and", "or") else bundled


def _is_in_tool_list(skill: Skill, offset: int) -> bool:
    """Return whether an offset is in the value of a list of tools, which may not be valid YAML yet."""
    lines = skill.file.text[skill.frontmatter.delimiters.inner.start : offset].split("\n")
    if not lines[-1]:
        return False
    key, colon, value = next((line for line in reversed(lines) if line[:1] not in " \t\r-#"), "").partition(":")
    return key in _TOOL_KEYS and bool((colon and value) or lines[-1][0] in " -")


def _tools(opened: OpenSkillFile, typed: str, offset: int) -> list[types.CompletionItem]:
    word = _last_word(typed, " \t,[\"'")
    if _OPEN_PATTERN.search(typed) or "#" in typed or (word and not word.isalnum()):
        return []
    tools = dict.fromkeys(tool for target in opened.skill.targets for tool in runtime(target).tools)
    span = Span(offset - len(word), _end_of(_KEY, opened.encoder.text, offset))
    return _items(opened, span, ((tool, tool) for tool in tools), Kind.Function)


def _in_body(opened: OpenSkillFile, typed: str, offset: int) -> list[types.CompletionItem]:
    if link := _FRAGMENT.search(typed):
        span = Span(offset - len(link[3]), _end_of(_KEY, opened.encoder.text, offset))
        anchors = _anchors(opened, unquote(link[1] or link[2] or ""))
        return _items(opened, span, ((anchor, anchor) for anchor in anchors), Kind.Reference)
    return [*_arguments(opened, typed, offset), *_paths(opened, typed, offset)]


def _anchors(opened: OpenSkillFile, written: str) -> Iterator[str]:
    """Yield the anchors of the file that a link leads to. GitHub numbers those of repeated headings."""
    skill, file, _ = opened
    if written:
        target = Resolver(skill).resolve(written, parent_of(file.path), is_link=True)
        if target is None or target.kind is not PathKind.FILE:
            return
        file = File(target.path, name_of(target.path), skill.repository, skill.settings)
    if not file.is_markdown or not file.is_text:
        return
    seen: Counter[str] = Counter()
    for heading, anchor in zip(file.memo(headings_of), anchors_of(file), strict=True):
        if anchor and not _holds_secret(heading, file):
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def _arguments(opened: OpenSkillFile, typed: str, offset: int) -> list[types.CompletionItem]:
    skill, file, encoder = opened
    word = _last_word(typed, " \t")
    if word and not _PLAIN_ARGUMENT.fullmatch(word.replace("=", "", 1)):
        return []
    words = next_arguments(skill, file, offset - len(word), word)
    span = Span(offset - len(_last_word(word, "=")), _end_of(_WORD_END, encoder.text, offset))
    choices = ((each, shlex.quote(each)) for each in words if not _holds_secret(each, file))
    return _items(opened, span, choices, Kind.Keyword)


def _holds_secret(text: str, file: File) -> bool:
    return mask(text, file.settings.secret_patterns) != text


def _paths(opened: OpenSkillFile, typed: str, offset: int) -> list[types.CompletionItem]:
    """Offer bundled paths: a link's relative to its own file, and any other relative to the skill's folder."""
    skill, file, encoder = opened
    whole = _last_word(typed, " \t`(\"'<=[")
    before, word = typed.removesuffix(whole), without_skill_folder(whole)
    names = [name for name, other in skill.files.items() if other is not file]
    if before.endswith("]("):
        relative = (relpath(f"/{name}", f"/{file.name}/..") for name in names)
        choices = [(name, _as_link(name)) for name in relative if name.isprintable()]
    elif whole or (before.endswith("`") and before.count("`") % 2 and "``" not in before):
        choices = [(name, name) for name in names if name.lower().startswith(word.lower())]
    else:
        return []
    return _items(opened, Span(offset - len(word), _end_of(AFTER_CURSOR, encoder.text, offset)), choices, Kind.File)


def _as_link(name: str) -> str:
    return "".join(character if character.isalnum() else quote(character) for character in name)


def _items(
    opened: OpenSkillFile, span: Span, choices: Iterable[tuple[str, str]], kind: Kind
) -> list[types.CompletionItem]:
    """Turn (label, inserted text) pairs into completion items that keep their order."""
    place = opened.encoder.range(span)
    return [
        types.CompletionItem(label, kind=kind, sort_text=f"{index:04}", text_edit=types.TextEdit(place, text))
        for index, (label, text) in enumerate(choices)
        if label.isprintable()
    ]


def _last_word(text: str, separators: str) -> str:
    return text[max(map(text.rfind, separators)) + 1 :]


def _end_of(pattern: Pattern[str], text: str, offset: int) -> int:
    match = pattern.match(text, offset)
    return match.end() if match else offset
