"""OpenClaw reads with the `yaml` package, quotes a description that breaks it, and gates skills by their metadata."""

from collections.abc import Iterator

from skilllint.lazy import regex
from skilllint.runtimes.base import Budget, ListEntry, Reading, Runtime, Search, Signs, Source
from skilllint.runtimes.fields import BOOLEANS, Key
from skilllint.runtimes.gates import Gate, Need
from skilllint.runtimes.parsing.delimiters import DelimiterPattern, with_line_feeds
from skilllint.runtimes.parsing.dialects import NPM_YAML, Fields
from skilllint.runtimes.parsing.faults import REPAIRED, dropped, missing, too_large
from skilllint.runtimes.parsing.javascript_values import as_json, as_text, parse_json5, value_of
from skilllint.runtimes.parsing.strings import js_trim, universal_newlines, unquote
from skilllint.syntax.text import utf16_length

MAX_FILE_BYTES = 256_000
NAMESPACES = ("openclaw", "clawdbot")
"""The keys of `metadata` that hold gates. Only the first that is present is read."""
UNREAD_NAMESPACES = ("clawdis", "moltbot")
"""Authors also put gates under these keys, which are never read."""
_WORKSPACE_ROOTS = ("skills", ".agents/skills", "~/.openclaw/workspace/skills")
_SWITCHES = ("disable-model-invocation", "user-invocable")
_FENCE = DelimiterPattern(r"---[^\S\n]*+\n", r"(?m)^---[^\S\n]*+$")
_PROSE_ENTRY = regex(r"""(?m)^(["']?)(description|summary|read_when)\1:[ \t]++(\S[^\n]*+)""")
_BLOCK_HEADER = regex(r"[|>](?:[1-9][+-]?|[+-][1-9]?)?")
_ENTRY = regex(r"(?m)^([A-Za-z0-9_-]++):([^\n]*+)")
_INDENTED_LINES = regex(r"\n[ \t][^\n]*+(?>(?:\n++[ \t][^\n]*+)*)")
_UNCLOSED = regex(r"""(?>"(?:[^"\\]++|\\.)*)|(?>'(?:[^']++|'')*)|\[[^\]]*+|\{[^}]*+""")
_REQUIREMENTS = {"bins": Need.PROGRAM, "env": Need.VARIABLE, "config": Need.SETTING}


def read(source: Source) -> Reading:
    if len(source.data) > MAX_FILE_BYTES:
        return dropped(too_large(MAX_FILE_BYTES))
    block = _FENCE.split(with_line_feeds(source))
    if block.text is None:
        return dropped(*block.faults)
    text = universal_newlines(block.text)
    fields, notes = NPM_YAML.load(block.text), tuple[str, ...]()
    if fields.faults:
        repaired = _repaired(text)
        if repaired is None:
            return dropped(*fields.faults)
        fields, notes = repaired, (REPAIRED,)
    description = _text(fields, text, "description")
    if not description:
        return dropped(missing("description"))
    words = {key: _text(fields, text, key).lower() for key in _SWITCHES if key in fields.nodes}
    switches = {key: BOOLEANS[word] for key, word in words.items() if word in BOOLEANS}
    name, is_hidden = _text(fields, text, "name") or source.folder, switches.get(_SWITCHES[0], False)
    gates = tuple(_gates(_metadata(fields, text))) if any(map(text.__contains__, NAMESPACES)) else ()
    return Reading(True, name, description, (), is_hidden, switches, notes=notes, gates=gates)


def _repaired(text: str) -> Fields | None:
    """Quote each line of prose that holds an error, and return the result if no error is left."""
    pieces, done = [], 0
    for entry, _ in zip(_PROSE_ENTRY.finditer(text), range(3), strict=False):
        key, value = entry[2], js_trim(entry[3])
        # An unclosed quote or bracket is reported past the end of its line, where no repair is tried.
        is_error_later = _UNCLOSED.fullmatch(value) and entry.end() + 1 < len(text)
        is_repairable = not is_error_later and (key == "description" or ": " in value)
        if is_repairable and not _BLOCK_HEADER.fullmatch(value) and NPM_YAML.load(f"{entry[0]}\n").faults:
            pieces += [text[done : entry.start()], f"{key}: {as_json(unquote(value))}"]
            done = entry.end()
    fields = NPM_YAML.load("".join(pieces) + text[done:])
    return None if fields.faults else fields


def _written(text: str, key: str) -> str:
    """Return a value as the line parser reads it: the rest of the key's line, or else the indented lines below."""
    entry = next((entry for entry in _ENTRY.finditer(text) if entry[1] == key), None)
    if entry is None:
        return ""
    below = _INDENTED_LINES.match(text, entry.end())
    return unquote(js_trim(entry[2])) or (js_trim(below[0]) if below else "")


def _has_inline_colon(text: str, key: str) -> bool:
    return any(entry[1] == key and ":" in entry[2] for entry in _ENTRY.finditer(text))


def _text(fields: Fields, text: str, key: str) -> str:
    value = value_of(fields, key)
    if isinstance(value, list | dict):
        return _written(text, key) if _has_inline_colon(text, key) else as_json(value)
    return js_trim(_written(text, key) if value is None else as_text(value))


def _metadata(fields: Fields, text: str) -> object:
    value = value_of(fields, "metadata")
    is_as_parsed = isinstance(value, dict) and not _has_inline_colon(text, "metadata")
    return value if is_as_parsed else parse_json5(_text(fields, text, "metadata"))


def _gates(metadata: object) -> Iterator[Gate]:
    for namespace in NAMESPACES:
        if isinstance(metadata, dict) and isinstance(block := metadata.get(namespace), dict | list):
            yield from gates_of(block, ("metadata", namespace))
            return


def gates_of(block: object, keys: tuple[str, ...]) -> Iterator[Gate]:
    """Yield the gates in a map with `os` and `requires`, to which `keys` lead."""
    if not isinstance(block, dict):
        return
    if systems := _words(block.get("os")):
        yield Gate(Need.SYSTEM, systems, (*keys, "os"))
    requires = block.get("requires")
    if isinstance(requires, dict) and block.get("always") is not True:
        for key, need in _REQUIREMENTS.items():
            yield from (Gate(need, (word,), (*keys, "requires", key)) for word in _words(requires.get(key)))
        if programs := _words(requires.get("anyBins")):
            yield Gate(Need.PROGRAM, programs, (*keys, "requires", "anyBins"))


def _words(value: object) -> tuple[str, ...]:
    items = value.split(",") if isinstance(value, str) else value if isinstance(value, list) else ()
    return tuple(dict.fromkeys(filter(None, (js_trim(as_text(item)) for item in items))))


def _cost(entry: ListEntry) -> int:
    return 97 + utf16_length(entry.name + entry.description + entry.path)  # The tags around them take 97.


RUNTIME = Runtime(
    id="openclaw",
    title="OpenClaw",
    version="2026.9.6",
    roots=(*_WORKSPACE_ROOTS, "~/.agents/skills", "~/.openclaw/skills"),
    own_roots=(".openclaw/skills",),
    workspace_folder=".openclaw/workspace",
    project_folder="workspace",
    search=Search(
        max_depth=6,
        reads_root_file=True,
        root_file_hides_rest=True,
        skipped_folders=("node_modules",),
        confined_roots=_WORKSPACE_ROOTS,
        refuses_shared_files=True,
    ),
    most_skills_in_root=200,
    implied_by=Signs(metadata_keys=(*NAMESPACES, *UNREAD_NAMESPACES)),
    read=read,
    parser="the `yaml` package; retries with the description quoted",
    on_unreadable="dropped",
    fields=(
        *("name", "description", "metadata", *_SWITCHES),
        *("homepage", "command-dispatch", "command-tool", "command-arg-mode"),
    ),
    own_keys={
        "homepage": Key("The address shown as the skill's website."),
        "command-dispatch": Key("`tool` sends the skill's `/` command straight to a tool.", ("tool",)),
        "command-tool": Key("The tool that `command-dispatch: tool` calls."),
        "command-arg-mode": Key("`raw` passes the command's arguments to the tool as they were typed.", ("raw",)),
    },
    switches=_SWITCHES,
    budget=Budget(18_000, "characters", _cost, "fitted in only by cutting every description"),
)
