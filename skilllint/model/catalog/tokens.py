"""What skills cost in the model's context, and how many fit in a runtime's budget."""

from itertools import accumulate

from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes import runtime
from skilllint.runtimes.base import ListEntry
from skilllint.syntax.text import utf16_length

ADVISED_ON_ACTIVATION = 5_000
_BYTES_PER_TOKEN = 4
_FOR_PEOPLE = ("readme", "license", "licence", "changelog", "notice")


class Fit(NamedTuple):
    used: int
    overflowing: range
    """The indexes of the entries that do not fit."""
    shortened: list[int]
    """The indexes of the entries that fit, but with their description cut."""


def fit(target: str, entries: list[ListEntry]) -> Fit:
    """Return how much of the target's budget the entries use, and which of them lose text."""
    if (budget := runtime(target).budget) is None:
        return Fit(0, range(0), [])
    totals = list(accumulate(map(budget.cost, entries)))
    fitting = sum(total <= budget.limit for total in totals)
    longest = budget.longest_description
    texts = (e.extended_description if budget.appends_when_to_use else e.description for e in entries[:fitting])
    shortened = [index for index, text in enumerate(texts) if utf16_length(text) > longest] if longest else []
    return Fit(totals[-1] if totals else 0, range(fitting, len(entries)), shortened)


class Tokens(NamedTuple):
    always: int
    """The name and description, in every prompt."""
    activation: int
    """The skill file."""
    references: int
    """The other documents, if all were read."""


def estimate_tokens(byte_count: int) -> int:
    """Estimate a text's tokens from its size in UTF-8."""
    return -(-byte_count // _BYTES_PER_TOKEN)


def tokens_of(skill: Skill) -> Tokens:
    summary, size = skill.summary, skill.repository.disk.size
    listed = len(f"{summary.name or skill.folder_name}: {summary.description}".encode(errors="replace"))
    documents = (file for file in skill.list_contents().files.values() if file is not skill.file and _is_document(file))
    own = len(skill.repository.read(skill.path).data)
    return Tokens(*map(estimate_tokens, (listed, own, sum(size(file.path) for file in documents))))


def _is_document(file: File) -> bool:
    if file.name.lower().startswith(_FOR_PEOPLE):
        return False
    return file.is_markdown or (file.name.startswith("references/") and not file.is_binary)
