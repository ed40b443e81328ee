"""An upload to claude.ai or the Skills API, from Anthropic's documentation and the errors that users report."""

from collections.abc import Iterator

from skilllint.runtimes.base import Cause, Duplicates, LoaderFault, Reading, Runtime, Search, Source, Upload
from skilllint.runtimes.parsing import specification
from skilllint.runtimes.parsing.dialects import Fields
from skilllint.runtimes.parsing.specification import read_documented


def read(source: Source) -> Reading:
    return read_documented(source, _objections)


def _objections(fields: Fields, folder: str) -> Iterator[LoaderFault]:
    violations = list(specification.violations(fields, folder))
    yield from specification.absences(fields)
    yield from violations
    name, description = fields.string("name") or "", fields.string("description") or ""
    if not name.isascii() and specification.NAME_CHARACTERS not in violations:
        yield specification.NAME_NOT_ASCII
    if "anthropic" in name or "claude" in name:
        yield LoaderFault(Cause.RESERVED_NAME, "refuses the words `anthropic` and `claude` in `name`", "name")
    if "<" in description or ">" in description:
        yield LoaderFault(Cause.VALUE, "refuses `<` and `>` in `description`", "description")


RUNTIME = Runtime(
    id="claude-upload",
    title="Claude's upload",
    version=None,
    # Each skill is uploaded alone, so its place in a repository plays no part.
    search=Search(max_depth=None, reads_root_file=True, enters_skills=True, enters_hidden=True),
    read=read,
    parser="not stated; allows six keys only",
    on_unreadable="the upload fails",
    fields=specification.FIELDS,
    on_drop="rejects the skill",
    hosted_folder="/mnt/skills/",
    duplicates=Duplicates.BOTH_KEPT,
    upload=Upload(max_files=200, max_bytes=30 * 2**20, refuses_links=True, has_one_skill_file=True),
)
