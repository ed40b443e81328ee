"""An upload to OpenAI's skills API, from its documentation."""

from collections.abc import Iterator

from skilllint.runtimes.base import Cause, Duplicates, LoaderFault, Reading, Runtime, Search, Source, Upload
from skilllint.runtimes.parsing import specification
from skilllint.runtimes.parsing.dialects import Fields
from skilllint.runtimes.parsing.specification import read_documented


def read(source: Source) -> Reading:
    return read_documented(source, _objections)


def _objections(fields: Fields, folder: str) -> Iterator[LoaderFault]:
    yield from specification.absences(fields)
    # The documentation cites the specification, which does not forbid other keys.
    yield from (fault for fault in specification.violations(fields, folder) if fault.cause is not Cause.UNKNOWN_KEY)


RUNTIME = Runtime(
    id="openai-upload",
    title="OpenAI's upload",
    version=None,
    is_named_only=True,
    search=Search(ignores_case=True, max_depth=None, reads_root_file=True, enters_skills=True, enters_hidden=True),
    read=read,
    on_unreadable="the upload fails",
    fields=specification.FIELDS,
    on_drop="rejects the skill",
    duplicates=Duplicates.BOTH_KEPT,
    upload=Upload(max_files=500, max_file_bytes=25 * 2**20, max_archive_bytes=50 * 2**20, has_one_skill_file=True),
)
