"""`gh skill publish`, which reads with Go's yaml.v3 and publishes nothing while any skill has an error."""

from collections.abc import Iterator

from skilllint.lazy import regex
from skilllint.runtimes.base import Cause, Duplicates, LoaderFault, Reading, Runtime, Search, Source, Upload
from skilllint.runtimes.parsing import specification
from skilllint.runtimes.parsing.delimiters import DelimiterPattern
from skilllint.runtimes.parsing.dialects import GO_YAML, Fields
from skilllint.runtimes.parsing.faults import NOT_UTF8, dropped, missing, too_long, wrong_type
from skilllint.runtimes.parsing.scalars import Type

_DELIMITERS = DelimiterPattern(r"[\r\n]*+---[\r\n]*+", r"(?<=\n)---", skips_bom=False, needs_a_line=True)
_DOCUMENT_END = regex(r"(?m)^\.\.\.(?!\S)")  # Go reads the first document, and no further.
_NAME = regex(r"[a-z0-9-]++")
_EMPTY, _COLLECTIONS = (Type.ABSENT, Type.NULL), (Type.LIST, Type.MAP)
_INSTALLED = LoaderFault(Cause.VALUE, "refuses the `github-*` keys that an install adds to `metadata`", "metadata")


def read(source: Source) -> Reading:
    block = _DELIMITERS.split(source)
    if block.text is None or block.faults:
        return dropped(*block.faults)
    if not source.is_utf8 and "\ufffd" in block.text:
        return dropped(NOT_UTF8)
    fields = GO_YAML.load(_DOCUMENT_END.split(block.text, 1)[0])
    if faults := [*fields.faults, *(() if fields.is_unreadable else _objections(fields, source.folder))]:
        return dropped(*faults)
    return Reading(True, _text(fields, "name"), _text(fields, "description"))


def _text(fields: Fields, key: str) -> str:
    """Return a scalar as it is written, since Go reads a number or a boolean into a string field."""
    if (text := fields.unterminated(key)) is not None:
        return text
    return "" if fields.type(key) in (*_EMPTY, *_COLLECTIONS) else fields.nodes[key].text


def _objections(fields: Fields, folder: str) -> Iterator[LoaderFault]:
    for key in ("name", "description", "license"):
        if fields.type(key) in _COLLECTIONS:
            yield wrong_type(key)
        elif key != "license" and not _text(fields, key):
            yield missing(key)
    if name := _text(fields, "name"):
        yield from _name_objections(name, folder)
    if fields.type("allowed-tools") is Type.LIST:
        yield wrong_type("allowed-tools")
    if fields.type("metadata") is Type.MAP:
        if any(key.text.startswith("github-") for key, _ in fields.nodes["metadata"].pairs()):
            yield _INSTALLED
    elif fields.type("metadata") not in _EMPTY:
        yield wrong_type("metadata", "a map")


def _name_objections(name: str, folder: str) -> Iterator[LoaderFault]:
    if len(name) > 64:
        yield too_long("name", 64)
    if not _NAME.fullmatch(name):
        yield specification.NAME_CHARACTERS if name.isascii() else specification.NAME_NOT_ASCII
    if "--" in f"-{name}-":
        yield specification.NAME_HYPHENS
    if name != folder:
        yield specification.NAME_MISMATCH


RUNTIME = Runtime(
    id="gh-skill",
    title="gh skill publish",
    version="2.102.0",
    is_agent=False,
    is_named_only=True,
    search=Search(max_depth=2, reads_root_file=True, enters_skills=True, follows_linked_folders=False),
    read=read,
    parser="Go's yaml.v3",
    on_unreadable="nothing is published",
    fields=("name", "description", "license", "metadata", "allowed-tools"),
    on_drop="does not publish the skill",
    duplicates=Duplicates.BOTH_KEPT,
    upload=Upload(takes_archive=False, searches_repository=True),
)
