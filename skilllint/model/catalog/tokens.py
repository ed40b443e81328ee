"""What a skill costs in the model's context."""

from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple

ADVISED_ON_ACTIVATION = 5_000
_BYTES_PER_TOKEN = 4
_FOR_PEOPLE = ("readme", "license", "licence", "changelog", "notice")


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
