"""The files that Agno's tools reach, and the fields that it wants as lists."""

from collections.abc import Iterator

from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.references.reference import references_in
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Field
from skilllint.syntax.text import Span
from skilllint.syntax.yaml.tree import Kind

_ID = "agno"


@skill_rule("unreachable-file", Severity.WARNING)
def unreachable_file(skill: Skill) -> Iterator[Finding]:
    nested = [file for file in skill.files.values() if file.name.count("/") > 1 and "/." not in file.name]
    nested = [file for file in nested if file.name.startswith(("scripts/", "references/"))]
    if not nested:
        return
    mentions = {reference.path: reference.span for reference in reversed(references_in(skill, skill.file))}
    folders: dict[str, list[tuple[File, Span | None]]] = {}
    for file in nested:
        # What the skill does not name under `scripts/` is there for other scripts to import.
        if file.path in mentions or file.name.startswith("references/"):
            folders.setdefault("/".join(file.name.split("/")[:2]), []).append((file, mentions.get(file.path)))
    for folder, files in folders.items():
        places = sorted(
            ((skill.file, span) if span else (file, WHOLE_FILE) for file, span in files),
            key=lambda place: (place[0] is not skill.file, place[1], place[0].name),
        )
        top = folder.partition("/")[0]
        message = f"Agno reaches only the files directly in `{top}/`, so its agent cannot use those in {quote(folder)}"
        related = tuple(RelatedSpan(*place, "nor this") for place in places[1:])
        yield Finding(*places[0], message, f"move them up into `{top}/`", targets=(_ID,), related=related)


def malformed_tags(skill: Skill, metadata: Field) -> Iterator[Finding]:
    """Report a `metadata.tags` that is not a list of words, for the rule `invalid-value`."""
    tags = metadata.node.get("tags") if metadata.node and _ID in skill.targets else None
    if tags and not (tags.kind is Kind.LIST and all(tag.kind is Kind.SCALAR for tag in tags.children)):
        message = "Agno loads this, but code that reads its `metadata.tags` expects a list of words"
        advice = "write one tag a line, each after `- `"
        yield Finding(skill.file, metadata.span_of(tags), message, advice, severity=Severity.INFO, targets=(_ID,))
