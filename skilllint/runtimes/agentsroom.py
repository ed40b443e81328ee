"""AgentsRoom, from its documentation, which names no required field and no limit."""

from skilllint.runtimes.base import Duplicates, Reading, Runtime, Search, Source
from skilllint.runtimes.parsing.specification import read_documented


def read(source: Source) -> Reading:
    reading = read_documented(source)
    if reading.name is None:
        return reading
    # Looking up and saving by name disregard case, spaces and punctuation.
    return reading._replace(identity="".join(filter(str.isalnum, reading.name.lower())))


RUNTIME = Runtime(
    id="agentsroom",
    title="AgentsRoom",
    version=None,
    roots=(".claude/skills", "~/.claude/skills"),
    search=Search(max_depth=None, reads_root_file=True),
    imported_rules=((".cursor/rules", ".mdc"), (".windsurf/rules", ".md")),
    read=read,
    fields=("name", "description", "tags"),
    compares_names_loosely=True,
    duplicates=Duplicates.LAST_WINS,
    attaches_body=True,
)
