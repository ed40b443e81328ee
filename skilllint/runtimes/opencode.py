"""OpenCode reads with gray-matter, and turns top-level values that hold a colon into block text if that fails."""

from skilllint.lazy import regex
from skilllint.runtimes.base import Duplicates, Reading, Runtime, Search, Source
from skilllint.runtimes.parsing import gray_matter
from skilllint.runtimes.parsing.delimiters import EXACT_LINE, LINE_START, DelimiterPattern
from skilllint.runtimes.parsing.dialects import JS_YAML_3
from skilllint.runtimes.parsing.faults import REPAIRED, dropped, missing
from skilllint.runtimes.parsing.strings import js_trim, lines_of

_REPAIR_FENCE = DelimiterPattern(EXACT_LINE, LINE_START, skips_bom=False, needs_a_line=True)
_ENTRY = regex(r"([a-zA-Z_][a-zA-Z0-9_]*+)\s*+:\s*+([^\r\u2028\u2029]*+)")


def read(source: Source) -> Reading:
    fields = gray_matter.load(source)
    notes: tuple[str, ...] = ()
    if fields.faults and (block := _REPAIR_FENCE.split(source)).text and not block.faults:
        repaired = JS_YAML_3.load("".join(map(_as_block_text, lines_of(block.text))))
        if not repaired.is_unreadable:
            fields, notes = repaired, (REPAIRED,)
    if fields.is_unreadable:
        return dropped(*fields.faults)
    name, description = fields.string("name"), fields.string("description")
    faults = list(fields.faults)
    if name is None:
        faults.append(fields.no_string("name"))
    if description is None and "description" in fields.nodes:
        faults.append(fields.no_string("description"))
    if faults:
        return dropped(*faults)
    if description is None:
        return Reading(True, name, None, (missing("description"),), notes=(*notes, "does not show it to the model"))
    return Reading(True, name, description, notes=notes)


def _as_block_text(line: str) -> str:
    entry = _ENTRY.fullmatch(line)
    if entry is None or ":" not in entry[2] or entry[2][0] in "\"'":
        return f"{line}\n"
    return f"{entry[1]}: |-\n  {js_trim(entry[2])}\n"


RUNTIME = Runtime(
    id="opencode",
    title="OpenCode",
    version="1.19.5",
    is_mainstream=True,
    roots=(
        *(".opencode/skills", ".opencode/skill", ".claude/skills", ".agents/skills"),
        *("~/.config/opencode/skills", "~/.opencode/skills", "~/.claude/skills", "~/.agents/skills"),
    ),
    own_roots=(".opencode/skills", ".opencode/skill"),
    inherited_roots=(".opencode/skills", ".opencode/skill", ".claude/skills", ".agents/skills"),
    search=Search(max_depth=None, reads_root_file=True, enters_skills=True),
    plugin_markers=(".opencode",),
    read=read,
    parser="js-yaml 3; retries values that hold a colon",
    on_unreadable="dropped silently",
    duplicates=Duplicates.UNSPECIFIED,
)
