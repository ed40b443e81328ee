"""Google's Agent Development Kit reads with PyYAML and validates the fields, and one failure stops every skill."""

from collections.abc import Iterator

from skilllint.messages import quote
from skilllint.runtimes.base import Cause, Duplicates, LoaderFault, Reading, Runtime, Search, Signs, Source
from skilllint.runtimes.parsing import specification
from skilllint.runtimes.parsing.delimiters import DelimiterPattern, with_line_feeds
from skilllint.runtimes.parsing.dialects import PYYAML, Fields
from skilllint.runtimes.parsing.faults import dropped, too_long, wrong_type
from skilllint.runtimes.parsing.python_values import name_faults, optional_strings
from skilllint.runtimes.parsing.scalars import Type
from skilllint.syntax.names import normal_form

_FENCE = DelimiterPattern(r"---[ \t]*+\n", r"(?m)^---[ \t]*+$", skips_bom=False, needs_utf8=True)
_OWN_METADATA = (("adk_additional_tools", Type.LIST, "a list"), ("adk_inject_state", Type.BOOLEAN, "`true` or `false`"))


def read(source: Source) -> Reading:
    block = _FENCE.split(with_line_feeds(source))
    if block.text is None:
        return dropped(*block.faults)
    fields = PYYAML.load(block.text)
    violations = () if fields.is_unreadable else _violations(fields, source.folder)
    if faults := [*block.faults, *fields.faults, *violations]:
        return dropped(*faults)
    return Reading(True, source.folder, fields.string("description"))


def _violations(fields: Fields, folder: str) -> Iterator[LoaderFault]:
    yield from (fields.no_string(key) for key in ("name", "description") if not fields.string(key))
    if name := normal_form(fields.string("name") or ""):
        yield from name_faults(name)
        if name != folder:
            yield specification.NAME_MISMATCH
    for key, limit in (("description", 1024), ("compatibility", 500)):
        if len(fields.string(key) or "") > limit:
            yield too_long(key, limit)
    tools = "allowed-tools" if "allowed-tools" in fields.nodes else "allowed_tools"
    yield from optional_strings(fields, "license", "compatibility", tools)
    if fields.type("metadata") not in (Type.ABSENT, Type.MAP):
        yield wrong_type("metadata", "a map")
    for top in (None, "metadata"):
        node = fields.nodes.get(top) if top else fields.document.tree.root
        for key_node, _ in node.pairs() if node else ():
            if PYYAML.type_of(key_node) is not Type.STRING:
                reason = f"needs the key {quote(key_node.text)} to be in quotes"
                yield LoaderFault(Cause.TYPE, reason, top or key_node.text)
    for key, type, wanted in _OWN_METADATA if "metadata" in fields.nodes else ():
        if PYYAML.type_of(fields.nodes["metadata"].get(key)) not in (Type.ABSENT, type):
            yield wrong_type(f"metadata.{key}", wanted)._replace(key="metadata")


RUNTIME = Runtime(
    id="google-adk",
    title="Google ADK",
    version="2.17.1",
    search=Search(file_names=("SKILL.md", "skill.md"), enters_hidden=True),
    takes_groups_as_roots=True,
    implied_by=Signs(python_packages=("google-adk", "google_adk")),
    read=read,
    parser="PyYAML; checks the name and the types of fields",
    on_unreadable="no skill loads at all",
    fields=specification.FIELDS,
    other_spellings=("allowed_tools",),
    on_drop="loads no skill at all",
    refusal_stops_all=True,
    duplicates=Duplicates.LAST_WINS,
)
