"""Qwen Code tries the `yaml` package, and falls back on a line parser that knows flat lists and maps."""

from collections.abc import Iterator
from typing import Any

from skilllint.lazy import regex
from skilllint.runtimes.base import Cause, LoaderFault, Reading, Runtime, Search, Source
from skilllint.runtimes.gates import Gate, Need
from skilllint.runtimes.parsing.delimiters import DelimiterPattern, with_line_feeds
from skilllint.runtimes.parsing.dialects import NPM_YAML
from skilllint.runtimes.parsing.faults import dropped, missing, wrong_type
from skilllint.runtimes.parsing.javascript_values import as_text, value_of
from skilllint.runtimes.parsing.strings import js_trim, universal_newlines

_SWITCHES = ("disable-model-invocation", "user-invocable")
_FIELDS = ("name", "description", "paths", "model", *_SWITCHES)
_FENCE = DelimiterPattern(r"---\n", r"(?m)^---$", needs_a_line=True)
_NAME = regex(r"[\w:.-]++")
_NUMBER = regex(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]{1,2})?")
_RADIX_NUMBER = regex(r"(?i)0(?:x[0-9a-f]{1,99}|o[0-7]{1,99}|b[01]{1,99})")
_OUTSIDE_PROJECT = regex(r"\A[/\\]|\A[A-Za-z]:|(?<![^/\\])\.\.(?![^/\\])")
_WORDS = {"true": True, "false": False, "null": None}
_SPLIT = "falls back on splitting each line at its first colon"
_BAD_NAME = LoaderFault(Cause.VALUE, "allows only letters, digits and `_ : . -` in `name`", "name")
_BAD_PATH = LoaderFault(Cause.VALUE, "refuses an absolute path or `..` in `paths`", "paths")


def read(source: Source) -> Reading:
    block = _FENCE.split(with_line_feeds(source))
    if block.text is None:
        return dropped(*block.faults)
    fields = NPM_YAML.load(block.text)
    values = (
        _split(universal_newlines(block.text))
        if fields.faults
        else {key: value_of(fields, key) for key in (*_FIELDS, "allowedTools")}
    )
    if faults := list(_refusals(values)):
        # Where the line parser's values are refused, the cause is what made it take over.
        return dropped(*fields.faults or faults)
    words = {key: values.get(key) for key in _SWITCHES if isinstance(values.get(key), bool | str)}
    switches = {key: as_text(word) == "true" for key, word in words.items() if as_text(word) in ("true", "false")}
    gates = (Gate(Need.FILE_IN_USE, globs, ("paths",)),) if (globs := _globs(values.get("paths"))) else ()
    name, description, notes = _text(values["name"]), _text(values["description"]), (_SPLIT,) * bool(fields.faults)
    return Reading(True, name, description, (), switches.get(_SWITCHES[0], False), switches, notes=notes, gates=gates)


def _text(value: object) -> str:
    """Return a value as text, or nothing for a map, which Qwen Code cannot turn into text."""
    if isinstance(value, list):
        items = [item for item in value if item is not None]
        return "" if any(isinstance(item, dict) for item in items) else ",".join(map(_text, items))
    return "" if value is None or isinstance(value, dict) else as_text(value)


def _globs(paths: object) -> tuple[str, ...]:
    return tuple(filter(None, (js_trim(_text(glob)) for glob in paths))) if isinstance(paths, list) else ()


def _refusals(values: dict[str, Any]) -> Iterator[LoaderFault]:
    for key in ("name", "description"):
        if not js_trim(text := _text(values.get(key))):
            yield wrong_type(key) if isinstance(values.get(key), dict | list) else missing(key)
        elif key == "name" and not _NAME.fullmatch(text):
            yield _BAD_NAME
    for key in ("paths", "allowedTools"):
        items = [] if values.get(key) is None else values[key]
        if not isinstance(items, list) or any(isinstance(item, dict) for item in items):
            yield wrong_type(key, "a list of strings")
    if any(map(_OUTSIDE_PROJECT.search, _globs(values.get("paths")))):
        yield _BAD_PATH
    if not isinstance(values.get("model"), str | None):
        yield wrong_type("model")


def _split(text: str) -> dict[str, Any]:
    """Read `key: value` at any indent. Below a bare key, lines indented by two are its list or map."""
    lines = [line for line in text.split("\n") if js_trim(line)[:1] not in ("", "#")]
    values: dict[str, Any] = {}
    open_key, is_in_list, is_in_map = "", False, False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if line.startswith("  - "):
            if not is_in_list:
                values[open_key], is_in_list = [], True
            values[open_key].append(_scalar(js_trim(line[4:])))
            continue
        if is_in_list:
            open_key, is_in_list = "", False
        is_in_map = is_in_map and line.startswith("  ")
        key, colon, value = map(js_trim, line.partition(":"))
        if is_in_map or not colon:
            continue
        if value:
            values[key] = _scalar(value)
        elif following.startswith("  ") and not following.startswith("  - "):
            values[key], open_key, is_in_map = {}, "", True
        else:
            open_key = key
    return values


def _scalar(text: str) -> object:
    if len(text) > 1 and text[0] == text[-1] == '"':
        return text[1:-1].replace('\\"', '"').replace("\\\\", "\\")
    if _RADIX_NUMBER.fullmatch(text):
        return float(int(text, 0))
    return float(text) if _NUMBER.fullmatch(text) else _WORDS.get(text, text)


RUNTIME = Runtime(
    id="qwen-code",
    title="Qwen Code",
    version="0.24.4",
    roots=(".qwen/skills", ".agents/skills", "~/.qwen/skills", "~/.agents/skills"),
    own_roots=(".qwen/skills",),
    search=Search(enters_hidden=True),
    read=read,
    parser="the `yaml` package; falls back on splitting lines",
    on_unreadable="dropped silently",
    fields=(*_FIELDS, "when_to_use", "argument-hint", "hooks"),
    other_spellings=("allowedTools",),
    switches=_SWITCHES,
)
