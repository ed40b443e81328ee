"""DotAgents splits every line at its first colon, whatever its indent, so no value spans lines."""

from skilllint.runtimes.base import Duplicates, Reading, Runtime, Search, Source
from skilllint.runtimes.fields import Key
from skilllint.runtimes.parsing.delimiters import LINE_START, DelimiterPattern
from skilllint.runtimes.parsing.strings import js_trim, lines_of, unquote

_FENCE = DelimiterPattern(r"---\s*\n", LINE_START, skips_bom=False, needs_a_line=True)
_KEYS = {
    "kind": Key("Marks the file as a skill.", ("skill",), True),
    "id": Key("The skill's identity, which the model sees and agents' settings name. The folder's path by default."),
    "createdAt": Key("When the skill was made, in milliseconds since 1970."),
    "updatedAt": Key("When the skill last changed, in milliseconds since 1970. Of two with one id, the later wins."),
    "source": Key("Where the skill came from.", ("local", "imported"), True),
    "filePath": Key("The file that the model is told to read, in place of this one. Relative to the skill's folder."),
}


def read(source: Source) -> Reading:
    block = _FENCE.split(source)
    entries = (line.partition(":") for line in lines_of("" if block.faults else block.text or ""))
    values = {js_trim(key): js_trim(unquote(js_trim(value))) for key, colon, value in entries if colon}
    identity = values.get("id") or (f"{source.group}/{source.folder}" if source.group else source.folder)
    return Reading(True, values.get("name") or identity, values.get("description", ""), block.faults, identity=identity)


RUNTIME = Runtime(
    id="dotagents",
    title="DotAgents",
    version="1.1.9",
    roots=(".agents/skills", "~/.agents/skills"),
    workspace_variable="DOTAGENTS_WORKSPACE_DIR",
    search=Search(
        file_names=("SKILL.md", "skill.md"),
        max_depth=8,
        reads_root_file=True,
        enters_skills=True,
        follows_linked_folders=False,
        follows_linked_files=False,
    ),
    allows_nested_skills=True,
    own_file_name="skill.md",
    other_manifests=(".agents/mcp.json",),
    read=read,
    parser="matches lines at any indent",
    on_unreadable="loads with wrong or empty fields",
    fields=("kind", "id", "name", "description", "createdAt", "updatedAt", "source", "filePath"),
    own_keys=_KEYS,
    named_by="id",
    duplicates=Duplicates.NEWEST_WINS,
    has_profiles=True,
)
