"""Rules about Claude Code's own syntax, in a skill's body and fields."""

from collections.abc import Iterator

from skilllint.model.skill import Skill
from skilllint.syntax.frontmatter import Field


def claude_fields(skill: Skill, *keys: str) -> Iterator[Field]:
    """Yield the fields with these keys that have a value, if Claude Code is a target."""
    for key in keys:
        field = skill.frontmatter.get(key)
        if field and field.node and not field.is_blank and "claude-code" in skill.targets:
            yield field
