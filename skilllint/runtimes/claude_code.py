"""Claude Code keeps a skill whose frontmatter it cannot read, and discards every field."""

from collections.abc import Iterator
from typing import Any

from skilllint.lazy import regex
from skilllint.runtimes.base import (
    Budget,
    Cause,
    ListEntry,
    LoaderFault,
    Override,
    OverrideSettings,
    PluginStore,
    Reading,
    Runtime,
    Search,
    Source,
)
from skilllint.runtimes.parsing.claude import retry, visible
from skilllint.runtimes.parsing.delimiters import ANYWHERE, DelimiterPattern
from skilllint.runtimes.parsing.dialects import BUN, Fields
from skilllint.runtimes.parsing.faults import INNER_DASHES, REPAIRED, dropped, too_large
from skilllint.runtimes.parsing.scalars import Type
from skilllint.runtimes.parsing.strings import cut_utf16, js_number, js_trim
from skilllint.syntax.text import collapse, utf16_length

MAX_FILE_BYTES = 1_000_000
MAX_FRONTMATTER_LENGTH = 65_536
RESERVED_NAMES = ("claude-api", "workflow-authoring")
_LONGEST_DESCRIPTION = 1536
TOOLS = (
    *("Agent", "AskUserQuestion", "Bash", "Edit", "EnterPlanMode", "ExitPlanMode", "Glob", "Grep", "LSP", "Monitor"),
    *("NotebookEdit", "PowerShell", "Read", "SendMessage", "Skill", "Task", "TaskCreate", "TaskGet", "TaskList"),
    *("TaskOutput", "TaskStop", "TaskUpdate", "TodoWrite", "ToolSearch", "WebFetch", "WebSearch", "Workflow", "Write"),
)
_SWITCHES = ("disable-model-invocation", "user-invocable")
_MODES = ("on", "name-only", "user-invocable-only", "off")
_SETTING_TYPES = {"model": str, "permissions": dict, "env": dict, "enabledPlugins": dict, "skillOverrides": dict}
_FENCE = DelimiterPattern(r"---\s*\n", ANYWHERE)
_FIRST_LINE = regex(r"[^\s\ufeff][^\n]*+")
_HEADING_MARKS = regex(r"\A#++\s++")
ON_DEMAND = "lists the skill only once a file that matches `paths` is used"
_FROM_BODY = "takes the first line of the body for the description"


def read(source: Source) -> Reading:
    block = _FENCE.split(source)
    fields = BUN.load(block.text or "")
    notes: tuple[str, ...] = ()
    if fields.faults and (repaired := retry(block.text or "")):
        fields, notes = repaired, (REPAIRED,)
    refusals = _refusals(source, block.text or "", None if fields.faults else fields.string("name"))
    faults = [*block.faults, *fields.faults]
    description = "" if faults else _text(fields, "description")
    if not description and not faults:
        faults.append(fields.no_string("description"))
    faults = block.explain_cut(faults)
    if block.is_cut and INNER_DASHES not in faults:
        faults.append(INNER_DASHES)
    if refusals:
        return dropped(*refusals, *faults)
    if not description:
        description, notes = _first_line(source.text, block.body_start), (*notes, _FROM_BODY)
    switches = {} if fields.faults else {key: _is_true(fields, key) for key in _SWITCHES if key in fields.nodes}
    if not fields.faults and _has_paths(fields):
        notes += (ON_DEMAND,)
    is_hidden = switches.get("disable-model-invocation", False)
    return Reading(True, source.folder, visible(description), tuple(faults), is_hidden, switches, None, notes)


def _refusals(source: Source, frontmatter: str, name: str | None) -> list[LoaderFault]:
    faults = []
    if len(source.data) > MAX_FILE_BYTES:
        faults.append(too_large(MAX_FILE_BYTES))
    if utf16_length(frontmatter) > MAX_FRONTMATTER_LENGTH:
        faults.append(
            LoaderFault(Cause.FILE_SIZE, f"allows at most {MAX_FRONTMATTER_LENGTH:,} characters in the frontmatter")
        )
    if source.is_in_project and (source.folder.lower() in RESERVED_NAMES or (name or "").lower() in RESERVED_NAMES):
        faults.append(LoaderFault(Cause.RESERVED_NAME, "keeps this name for a skill of its own", "name"))
    return faults


def _text(fields: Fields, key: str) -> str:
    type = fields.type(key)
    if type is Type.STRING:
        return js_trim(fields.nodes[key].text)
    if type is Type.NUMBER:
        return js_number(fields.nodes[key].text)
    return fields.nodes[key].text.lower() if type is Type.BOOLEAN else ""


def _is_true(fields: Fields, key: str) -> bool:
    return _text(fields, key).lower() in ("true", "yes", "on", "1")


def _has_paths(fields: Fields) -> bool:
    paths = fields.nodes.get("paths")
    globs = (paths.children or [paths]) if paths else []
    return any(BUN.type_of(glob) is Type.STRING and glob.text not in ("", "**") for glob in globs)


def _first_line(text: str, start: int) -> str:
    line = _FIRST_LINE.search(text, start)
    if line is None:
        return "Skill"
    return cut_utf16(_HEADING_MARKS.sub("", js_trim(line[0])), 100, "...", half=" ")


def _to_model(description: str) -> str:
    return cut_utf16(collapse(description), _LONGEST_DESCRIPTION, "…")


def _cost(entry: ListEntry) -> int:
    line = f"- {entry.name}: {entry.extended_description[:_LONGEST_DESCRIPTION]}\n"
    wide = (len(line.encode(errors="replace")) - len(line)) // 2  # A CJK character, of three bytes, counts as two.
    return len(line) + wide + 3 * sum(map(line.count, "<>"))


def _overrides(modes: Any) -> Iterator[Override]:
    for name, mode in modes.items() if isinstance(modes, dict) else ():
        if mode in _MODES:
            yield Override(mode, name)


def _invalid_setting(settings: dict[str, Any]) -> str | None:
    for key, kind in _SETTING_TYPES.items():
        if key in settings and not isinstance(settings[key], kind):
            return key
    return None if all(mode in _MODES for mode in settings.get("skillOverrides", {}).values()) else "skillOverrides"


def _hiding_setting(settings: dict[str, Any]) -> str | None:
    denied = settings.get("permissions", {}).get("deny")
    return "`Skill` under `permissions.deny`" if isinstance(denied, list) and "Skill" in denied else None


RUNTIME = Runtime(
    id="claude-code",
    title="Claude Code",
    version="2.1.358",
    is_mainstream=True,
    roots=("~/.claude/skills", ".claude/skills"),
    own_roots=(".claude/skills",),
    inherited_roots=(".claude/skills",),
    inherits_outside_git=True,
    plugin_store=PluginStore(
        ".claude/plugins",
        "enabledPlugins",
        lambda entry: entry is True,
        (".claude-plugin/plugin.json",),
        installs="installed_plugins.json",
        marketplaces="known_marketplaces.json",
        plugin_root="~/.claude/skills",
    ),
    home_variable=("CLAUDE_CONFIG_DIR", ".claude"),
    search=Search(enters_hidden=True, skipped_folders=("synced",)),
    reserved_folders=("synced",),
    plugin_folder=".claude-plugin",
    plugin_manifest=".claude-plugin/plugin.json",
    marketplace_manifest=".claude-plugin/marketplace.json",
    other_manifests=(".claude/settings.json", ".mcp.json"),
    read=read,
    parser="YAML; retries with values quoted",
    on_unreadable="loads with every field discarded, `disable-model-invocation` too",
    fields=(
        *("name", "description", "when_to_use", "argument-hint", "arguments", *_SWITCHES),
        *("allowed-tools", "disallowed-tools", "model", "effort", "context", "agent", "background"),
        *("hooks", "paths", "shell", "metadata", "license", "compatibility"),
    ),
    tools=TOOLS,
    discards_flat_metadata=True,
    switches=_SWITCHES,
    skill_folder_variable="${CLAUDE_SKILL_DIR}",
    named_by="folder",
    to_model=_to_model,
    has_body_syntax=True,
    # Its built-in skills take the rest of 30,000 characters.
    budget=Budget(23_600, "characters", _cost, "listed by name only", _LONGEST_DESCRIPTION, appends_when_to_use=True),
    hiding_notes=(ON_DEMAND,),
    overrides=OverrideSettings(
        "skillOverrides",
        "skillOverrides",
        _overrides,
        "remove the skill from `skillOverrides` in {settings}",
        user_files=(".claude/settings.json",),
        project_files=(".claude/settings.json", ".claude/settings.local.json"),
        top_files=(".claude/settings.local.json",),
        exempts_plugins=True,
        invalid_key=_invalid_setting,
        hiding_setting=_hiding_setting,
    ),
)
