"""GitHub Copilot CLI repairs nothing, and drops a skill for a field of the wrong type."""

from collections.abc import Iterator

from skilllint.lazy import regex
from skilllint.runtimes.base import Budget, Cause, ListEntry, LoaderFault, Reading, Runtime, Search, Source
from skilllint.runtimes.parsing.delimiters import DelimiterPattern
from skilllint.runtimes.parsing.dialects import SERDE_VALUE, Fields
from skilllint.runtimes.parsing.faults import NO_MAP, dropped, missing, too_large, too_long, wrong_type
from skilllint.runtimes.parsing.scalars import Type
from skilllint.runtimes.parsing.strings import cut_utf16
from skilllint.syntax.text import utf16_length

MAX_FILE_BYTES = 2**20
_MARKUP_LENGTH = 95  # For each listed skill.
_SWITCHES = ("disable-model-invocation", "user-invocable")
_FENCE = DelimiterPattern(r"---[^\S\n]*+\n", r"(?m)^---[^\S\n]*+$")
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.: "
_BAD_NAME = LoaderFault(
    Cause.VALUE, "allows only ASCII letters and digits in `name`, then also spaces and `-_.:`", "name"
)
_PROSE_LINE = regex(r"(?m)^[^\S\n]*+([^#\s][^\n]*+)")


def read(source: Source) -> Reading:
    block = _FENCE.split(source)
    faults = [too_large(MAX_FILE_BYTES)] if len(source.data) > MAX_FILE_BYTES else []
    if block.text is None:
        return dropped(*faults, *block.faults)
    fields = SERDE_VALUE.load(block.text)
    faults += [fault for fault in fields.faults if fault is not NO_MAP]
    if faults and fields.is_unreadable:
        return dropped(*faults)
    name = (fields.string("name") or "").strip() if "name" in fields.nodes else source.folder
    description = fields.unterminated("description")
    faults += _objections(fields, name, description)
    if faults:
        return dropped(*faults)
    name = "-".join(name.split())
    switches = {key: bool(fields.boolean(key)) for key in _SWITCHES if key in fields.nodes}
    is_hidden = switches.get("disable-model-invocation", False)
    if description is not None:
        return Reading(True, name, description, (), is_hidden, switches)
    description = _opening_lines(source.text, block.body_start)
    notes = ("takes the first lines of the body for the description",)
    return Reading(
        True, name, description, fields.faults or (missing("description"),), is_hidden, switches, notes=notes
    )


def _objections(fields: Fields, name: str, description: str | None) -> Iterator[LoaderFault]:
    nodes = fields.nodes
    if not name:
        yield fields.no_string("name")
    elif name.strip(_NAME_CHARACTERS) or not name[0].isalnum():
        yield _BAD_NAME
    if len(name) > 64:
        yield too_long("name", 64)
    if description is None:
        if "description" in nodes:
            yield fields.no_string("description")
    elif utf16_length(description) > 1024:
        yield too_long("description", 1024, "characters" if len(description) > 1024 else "UTF-16 units")
    if fields.type("argument-hint") not in (Type.ABSENT, Type.NULL, Type.STRING):
        yield wrong_type("argument-hint")
    for key in _SWITCHES:
        if key in nodes and fields.boolean(key) is None:
            yield wrong_type(key, "`true` or `false`")
    if (
        "allowed-tools" in nodes
        and fields.string("allowed-tools") is None
        and not fields.is_string_list("allowed-tools")
    ):
        yield wrong_type("allowed-tools", "a string or a list of strings")


def _opening_lines(text: str, start: int) -> str:
    lines = [line[1].strip() for _, line in zip(range(3), _PROSE_LINE.finditer(text, start), strict=False)]
    return cut_utf16(" ".join(lines), 1024)


def _cost(entry: ListEntry) -> int:
    text = entry.description
    escapes = 3 * sum(map(text.count, "<>")) + 4 * text.count("&") + 5 * sum(map(text.count, "\"'"))
    return _MARKUP_LENGTH + len(entry.name) + utf16_length(text) + escapes


RUNTIME = Runtime(
    id="copilot",
    title="Copilot CLI",
    version="1.0.102",
    is_mainstream=True,
    roots=(".github/skills", ".agents/skills", ".claude/skills", "~/.copilot/skills", "~/.agents/skills"),
    own_roots=(".github/skills",),
    inherited_roots=(".github/skills", ".agents/skills", ".claude/skills"),
    search=Search(max_depth=None, reads_root_file=True, root_file_hides_rest=True),
    plugin_manifest=".github/plugin/plugin.json",
    marketplace_manifest=".github/plugin/marketplace.json",
    read=read,
    parser="YAML; checks the types of fields",
    on_unreadable="dropped",
    fields=("name", "description", "argument-hint", "allowed-tools", *_SWITCHES),
    switches=_SWITCHES,
    budget=Budget(15_000, "characters", _cost, "listed by name only"),
)
