"""Reading by the book: valid YAML, and the checks of the specification's reference validator."""

from collections.abc import Callable, Iterable, Iterator

from skilllint.runtimes.base import Cause, LoaderFault, Reading, Source
from skilllint.runtimes.parsing.delimiters import ANYWHERE, DelimiterPattern
from skilllint.runtimes.parsing.dialects import NPM_YAML, Fields
from skilllint.runtimes.parsing.faults import dropped, too_long, unknown_key, wrong_type
from skilllint.syntax.names import normal_form

_DELIMITERS = DelimiterPattern(r"---[ \t]*+\r?\n", r"(?m)^---[ \t]*+\r?$")
FIELDS = ("name", "description", "license", "compatibility", "metadata", "allowed-tools")
FENCE = DelimiterPattern("---", ANYWHERE, skips_bom=False, needs_utf8=True)
NAME_CHARACTERS = LoaderFault(Cause.VALUE, "allows only lower-case letters, digits and hyphens in `name`", "name")
NAME_NOT_ASCII = LoaderFault(Cause.VALUE, "allows only ASCII in `name`", "name")
NAME_HYPHENS = LoaderFault(Cause.VALUE, "refuses a doubled hyphen in `name`, or one at either end", "name")
NAME_MISMATCH = LoaderFault(Cause.FOLDER_MISMATCH, "needs `name` to equal the folder's name", "name")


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


def absences(fields: Fields) -> list[LoaderFault]:
    return [fields.no_string(key) for key in ("name", "description") if not (fields.string(key) or "").strip()]


def violations(fields: Fields, folder: str) -> Iterator[LoaderFault]:
    """Yield the faults in the fields that are present."""
    yield from (unknown_key(key) for key in fields.nodes if key not in FIELDS)
    if name := (fields.string("name") or "").strip():
        yield from _name_violations(normal_form(name), normal_form(folder))
    for key, limit in (("description", 1024), ("compatibility", 500)):
        if len(fields.string(key) or "") > limit:
            yield too_long(key, limit)
    if "compatibility" in fields.nodes and fields.string("compatibility") is None:
        yield wrong_type("compatibility")


def _name_violations(name: str, folder: str) -> Iterator[LoaderFault]:
    if len(name) > 64:
        yield too_long("name", 64)
    if name != name.lower() or not name.replace("-", "a").isalnum():
        yield NAME_CHARACTERS
    if "--" in f"-{name}-":
        yield NAME_HYPHENS
    if name != folder:
        yield NAME_MISMATCH
