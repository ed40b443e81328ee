"""Agno validates each skill against a closed list of fields, and one failure stops them all."""

from collections.abc import Iterator

from skilllint.runtimes.base import Duplicates, LoaderFault, Reading, Runtime, Search, Signs, Source
from skilllint.runtimes.parsing import specification
from skilllint.runtimes.parsing.delimiters import DelimiterPattern
from skilllint.runtimes.parsing.dialects import PYYAML, Fields
from skilllint.runtimes.parsing.faults import NO_CLOSING, SPACED_OPENING, dropped, wrong_type
from skilllint.runtimes.parsing.scalars import Type
from skilllint.runtimes.parsing.strings import universal_newlines

_LOADING_FENCE = DelimiterPattern(r"---\s*[\r\n]", r"(?<=[\r\n])---", needs_a_line=True)


def read(source: Source) -> Reading:
    block = specification.FENCE.split(source)
    if block.text is None:
        return dropped(*block.faults)
    fields = PYYAML.load(block.text)
    faults = list(fields.faults)
    if not fields.is_unreadable:
        faults += [*specification.absences(fields), *specification.violations(fields, source.folder), *_types(fields)]
    if faults or block.faults:
        return dropped(*block.faults, *block.explain_cut(faults))
    return _read_again(source)


def _types(fields: Fields) -> Iterator[LoaderFault]:
    if fields.type("license") not in (Type.ABSENT, Type.STRING):
        yield wrong_type("license")
    if fields.type("metadata") not in (Type.ABSENT, Type.MAP):
        yield wrong_type("metadata", "a map")
    if "allowed-tools" in fields.nodes and not fields.is_string_list("allowed-tools"):
        yield wrong_type("allowed-tools", "a list of strings")


def _read_again(source: Source) -> Reading:
    """Read the file as loading does, which splits it by another rule than validation and so may see other text."""
    block = _LOADING_FENCE.split(source)
    if block.text is None:
        return Reading(True, source.folder, "", (NO_CLOSING if NO_CLOSING in block.faults else SPACED_OPENING,))
    fields = PYYAML.load(block.text)
    if not fields.faults:
        return Reading(True, fields.unterminated("name") or source.folder, fields.unterminated("description") or "")
    entries = (line.partition(":") for line in universal_newlines(block.text).split("\n"))
    values = {key.strip(): value.strip().strip('"').strip("'") for key, colon, value in entries if colon}
    notes = ("falls back on splitting each line at its first colon",)
    return Reading(True, values.get("name", source.folder), values.get("description", ""), notes=notes)


RUNTIME = Runtime(
    id="agno",
    title="Agno",
    version="3.1.10",
    search=Search(reads_root_file=True, root_file_hides_rest=True),
    takes_groups_as_roots=True,
    implied_by=Signs(python_packages=("agno",)),
    read=read,
    parser="PyYAML; allows six keys only",
    on_unreadable="no skill loads at all",
    fields=specification.FIELDS,
    on_drop="loads no skill at all",
    refusal_stops_all=True,
    runs_scripts_directly=True,
    duplicates=Duplicates.LAST_WINS,
)
