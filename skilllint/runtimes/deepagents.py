"""LangChain's Deep Agents reads with PyYAML, and takes any value's text for the name and the description."""

from skilllint.runtimes.base import Cause, Duplicates, LoaderFault, Reading, Runtime, Search, Signs, Source
from skilllint.runtimes.parsing import specification
from skilllint.runtimes.parsing.delimiters import CLOSING_LINE, DelimiterPattern
from skilllint.runtimes.parsing.dialects import PYYAML
from skilllint.runtimes.parsing.faults import IMPOSSIBLE_DATE, dropped, missing, too_long
from skilllint.runtimes.parsing.python_values import text_of

_MOST_CHARACTERS = 10 * 1024 * 1024
_LONGEST_DESCRIPTION = 1024
_FENCE = DelimiterPattern(r"---\s*\n", CLOSING_LINE, skips_bom=False, needs_utf8=True, needs_a_line=True)


def read(source: Source) -> Reading:
    if len(source.data) > _MOST_CHARACTERS and len(source.text) > _MOST_CHARACTERS:
        return dropped(LoaderFault(Cause.FILE_SIZE, f"allows at most {_MOST_CHARACTERS:,} characters in the file"))
    block = _FENCE.split(source)
    if block.text is None:
        return dropped(*block.faults)
    fields = PYYAML.load(block.text)
    if block.faults or fields.faults:
        raises = any(fault.reason.endswith(IMPOSSIBLE_DATE) for fault in fields.faults)
        return Reading(False, faults=(*block.faults, *fields.faults), stops_all=raises)
    texts = {key: text_of(fields, key).strip() for key in ("name", "description")}
    if faults := [missing(key) for key, text in texts.items() if not text]:
        return dropped(*faults)
    is_cut = len(texts["description"]) > _LONGEST_DESCRIPTION
    cuts = (too_long("description", _LONGEST_DESCRIPTION),) if is_cut else ()
    return Reading(True, texts["name"], texts["description"][:_LONGEST_DESCRIPTION], cuts)


RUNTIME = Runtime(
    id="deepagents",
    title="Deep Agents",
    version="0.7.32",
    search=Search(enters_hidden=True),
    takes_groups_as_roots=True,
    implied_by=Signs(python_packages=("deepagents",)),
    read=read,
    parser="PyYAML",
    on_unreadable="dropped",
    fields=specification.FIELDS,
    duplicates=Duplicates.LAST_WINS,
)
