"""pi reads with the `yaml` package, and needs only a description."""

from skilllint.runtimes.base import Reading, Runtime, Search, Source
from skilllint.runtimes.parsing.delimiters import DelimiterPattern
from skilllint.runtimes.parsing.dialects import NPM_YAML
from skilllint.runtimes.parsing.faults import dropped
from skilllint.runtimes.parsing.strings import js_trim, universal_newlines

_SWITCH = "disable-model-invocation"
# It skips one character after the dashes, taking it for the line end.
_FENCE = DelimiterPattern(r"(?s)---(?:\r\n|.)", r"(?<=[\r\n])---")

PACKAGE_KEY = "pi"
"""The key of `package.json` under which a package lists what it offers to pi."""


def read(source: Source) -> Reading:
    block = _FENCE.split(source)
    if block.text is None:
        return dropped(*block.faults)
    fields = NPM_YAML.load(block.text if source.block else universal_newlines(block.text))
    if fields.is_unreadable:
        return dropped(*fields.faults)
    description = fields.string("description")
    if not description or not js_trim(description):
        return dropped(*fields.faults, fields.no_string("description"))
    if fields.faults:
        return dropped(*fields.faults)
    is_manual = fields.boolean(_SWITCH)
    switches = {} if is_manual is None else {_SWITCH: is_manual}
    return Reading(True, fields.string("name") or source.folder, description, (), bool(is_manual), switches)


RUNTIME = Runtime(
    id="pi",
    title="pi",
    version="1.11.0",
    is_mainstream=True,
    roots=(".pi/skills", ".agents/skills", "~/.pi/agent/skills", "~/.agents/skills"),
    own_roots=(".pi/skills",),
    inherited_roots=(".agents/skills",),
    needs_trust=True,
    search=Search(max_depth=None, reads_root_file=True, root_file_hides_rest=True, skipped_folders=("node_modules",)),
    loose_file_roots=(".pi/skills",),
    read=read,
    parser="the `yaml` package",
    on_unreadable="dropped",
    fields=("name", "description", _SWITCH),
    switches=(_SWITCH,),
)
