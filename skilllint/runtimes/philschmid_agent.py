"""@philschmid/agent reads with gray-matter, and needs two strings."""

from skilllint.runtimes.base import Reading, Runtime, Search, Source
from skilllint.runtimes.parsing import gray_matter
from skilllint.runtimes.parsing.faults import dropped


def read(source: Source) -> Reading:
    fields = gray_matter.load(source)
    if fields.is_unreadable:
        return dropped(*fields.faults)
    absences = [fields.no_string(key) for key in ("name", "description") if fields.string(key) is None]
    if fields.faults or absences:
        return dropped(*fields.faults, *absences)
    return Reading(True, fields.string("name"), fields.string("description"))


RUNTIME = Runtime(
    id="philschmid-agent",
    title="@philschmid/agent",
    version="0.2.1",
    read=read,
    roots=(".agent/skills", "~/.agent/skills"),
    search=Search(enters_hidden=True),
)
