"""agent-native matches unindented `key: value` lines, and takes each value as it was typed."""

from skilllint.lazy import regex
from skilllint.runtimes.base import Budget, Cause, LoaderFault, Reading, Runtime, Search, Signs, Source
from skilllint.runtimes.parsing.delimiters import EXACT_LINE, LINE_START, DelimiterPattern
from skilllint.runtimes.parsing.faults import dropped
from skilllint.runtimes.parsing.strings import JS_SPACE, cut_utf16, js_trim, lines_of, unquote
from skilllint.syntax.text import collapse

_FENCE = DelimiterPattern(EXACT_LINE, LINE_START, skips_bom=False, needs_a_line=True)
_ENTRY = regex(r"([a-zA-Z_][a-zA-Z0-9_-]*+):\s*+([^\r\u2028\u2029]*+)")
_MANIFEST = "agent-native.app-skill.json"
_SWITCH = "user-invocable"
_BAD_SCOPE = LoaderFault(Cause.VALUE, "needs `scope` to be a bare `runtime`, `dev` or `both`", "scope")
# Names are looked up on a plain JavaScript object, which has these already.
_TAKEN_NAMES = (
    *("constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString"),
    *("valueOf", "__proto__", "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__"),
)


def read(source: Source) -> Reading:
    block = _FENCE.split(source)
    values = {} if block.faults else _match_lines(block.text or "")
    name, scope = values.get("name", source.folder), js_trim(values.get("scope", "both")).lower()
    faults = [] if scope in ("runtime", "dev", "both") else [_BAD_SCOPE]
    if name in _TAKEN_NAMES:
        faults.append(LoaderFault(Cause.RESERVED_NAME, "wrongly treats this name as already in use", "name"))
    if faults:
        return dropped(*faults, *block.faults)
    if scope == "dev":
        return Reading(False, is_hidden=True, notes=("hides a skill with `scope: dev` from the runtime agent",))
    switches = {_SWITCH: unquote(values[_SWITCH]).lower() == "true"} if _SWITCH in values else {}
    return Reading(True, name, values.get("description", ""), block.faults, switches=switches)


def _match_lines(text: str) -> dict[str, str]:
    """Return the last value of each key that is not empty."""
    entries: list[tuple[str, str, list[str]]] = []
    indented: list[str] = []
    for line in lines_of(text):
        if line[:1] in JS_SPACE:
            indented.append(line.lstrip(JS_SPACE))
            continue
        indented = []
        if entry := _ENTRY.fullmatch(line):
            entries.append((entry[1], js_trim(entry[2]), indented))
    return {key: value for key, first, rest in entries if (value := _value(first, rest))}


def _value(first: str, indented: list[str]) -> str:
    if first in (">", ">-"):
        return " ".join(filter(None, indented))
    return "\n".join(indented).rstrip("\n") if first in ("|", "|-") else first


RUNTIME = Runtime(
    id="agent-native",
    title="agent-native",
    version="0.169.1",
    roots=(".agents/skills", ".agent/skills"),
    search=Search(max_depth=2, enters_hidden=True),
    implied_by=Signs(npm_packages=("@agent-native/core",), files=(_MANIFEST,)),
    other_manifests=(_MANIFEST,),
    read=read,
    parser="matches lines; keeps quote marks",
    on_unreadable="loads with wrong or empty fields",
    fields=("name", "description", "scope", _SWITCH),
    switches=(_SWITCH,),
    reads_in_order=True,
    to_model=lambda description: cut_utf16(collapse(description), 180, "…"),
    budget=Budget(40, "skills", lambda entry: 1, "left out", 180),
    listed_scopes=("", "runtime", "both"),
)
