"""The `skills` installer reads with the `yaml` package, and needs both a name and a description."""

from skilllint.lazy import regex
from skilllint.runtimes.base import LeftOut, Reading, Runtime, Search, Source
from skilllint.runtimes.parsing.delimiters import EXACT_LINE, LINE_START, DelimiterPattern
from skilllint.runtimes.parsing.dialects import NPM_YAML, Fields
from skilllint.runtimes.parsing.faults import dropped
from skilllint.runtimes.parsing.scalars import Type
from skilllint.runtimes.parsing.strings import TERMINAL_CODE, js_trim

_FENCE = DelimiterPattern(EXACT_LINE, LINE_START, needs_a_line=True)
_CONTROL = regex(r"[\x00-\x08\x0b-\x1a\x1c-\x1f\x7f-\x9f]")


def read(source: Source) -> Reading:
    block = _FENCE.split(source)
    if block.text is None:
        return dropped(*block.faults)
    fields = NPM_YAML.load(block.text)
    if fields.is_unreadable:
        return dropped(*fields.faults)
    name, description = fields.string("name"), fields.string("description")
    if fields.faults or not name or not description:
        absences = (fields.no_string(key) for key in ("name", "description") if not fields.string(key))
        return dropped(*fields.faults, *absences)
    if _is_internal(fields):
        return Reading(False, is_hidden=True, notes=("hides a skill with `metadata.internal: true`",))
    return Reading(True, _one_line(name), _one_line(description))


def _is_internal(fields: Fields) -> bool:
    flag = fields.nodes["metadata"].get("internal") if "metadata" in fields.nodes else None
    return flag is not None and NPM_YAML.type_of(flag) is Type.BOOLEAN and flag.text.lower() == "true"


def _one_line(text: str) -> str:
    if "\n" in text:
        text = " ".join(filter(None, text.split("\n")))
    return js_trim(text if text.isprintable() else _CONTROL.sub("", TERMINAL_CODE.sub("", text)))


RUNTIME = Runtime(
    id="skills-cli",
    title="the skills installer",
    version="1.7.4",
    is_mainstream=True,
    is_agent=False,
    is_installer=True,
    roots=("skills",),
    search=Search(
        max_depth=3,
        reads_root_file=True,
        enters_hidden=True,
        follows_linked_folders=False,
        skipped_groups=("node_modules", ".git", "dist", "build", "__pycache__"),
    ),
    stops_at_top_skill=True,
    read=read,
    parser="the `yaml` package",
    on_unreadable="not installed",
    fields=("name", "description", "metadata"),
    reads_in_order=True,
    left_out=LeftOut(names=("metadata.json",), folders=("__pycache__", "__pypackages__")),
)
