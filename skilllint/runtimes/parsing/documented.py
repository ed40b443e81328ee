"""The model for a runtime whose parser is not documented: it reads valid YAML between two `---` lines."""

from collections.abc import Callable, Iterable

from skilllint.runtimes.base import LoaderFault, Reading, Source
from skilllint.runtimes.parsing.delimiters import DelimiterPattern
from skilllint.runtimes.parsing.dialects import NPM_YAML, Fields
from skilllint.runtimes.parsing.faults import dropped

_DELIMITERS = DelimiterPattern(r"---[ \t]*+\r?\n", r"(?m)^---[ \t]*+\r?$")


def read_documented(
    source: Source,
    objections: Callable[[Fields, str], Iterable[LoaderFault]] | None = None,
    switches: tuple[str, ...] = (),
) -> Reading:
    block = _DELIMITERS.split(source)
    if block.text is None:
        return dropped(*block.faults)
    fields = NPM_YAML.load(block.text)
    if fields.is_unreadable:
        return dropped(*fields.faults)
    if faults := [*fields.faults, *(objections(fields, source.folder) if objections else ())]:
        return dropped(*faults)
    read = {key: value for key in switches if (value := fields.boolean(key)) is not None}
    name, description = fields.string("name") or source.folder, fields.string("description") or ""
    return Reading(True, name, description, is_hidden=read.get("disable-model-invocation", False), switches=read)
