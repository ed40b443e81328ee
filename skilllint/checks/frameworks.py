"""What agent-native, Agno and AgentsRoom do with a skill once they have read its frontmatter."""

from collections.abc import Iterator

from skilllint.findings import Finding
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.registry import library_rule, skill_rule
from skilllint.severity import Severity


def _is_bundled_by_agent_native(skill: Skill) -> bool:
    return "agent-native" in skill.targets and len(skill.files) > 1 and not skill.readings["agent-native"].is_hidden


@skill_rule("file-not-inlined", Severity.WARNING)
def file_not_inlined(skill: Skill) -> Iterator[Finding]:
    if _is_bundled_by_agent_native(skill):
        from skilllint.checks.agent_native import files_left_out

        yield from files_left_out(skill)


@skill_rule("colliding-slug", Severity.WARNING)
def colliding_slug(skill: Skill) -> Iterator[Finding]:
    if _is_bundled_by_agent_native(skill):
        from skilllint.checks.agent_native import colliding_slugs

        yield from colliding_slugs(skill)


@skill_rule("edited-copy", Severity.WARNING)
def edited_copy(skill: Skill) -> Iterator[Finding]:
    if marker := skill.files.get("agent-native-skill.json"):
        from skilllint.checks.agent_native import edits_since_install

        yield from edits_since_install(skill, marker)


@skill_rule("unreachable-file", Severity.WARNING)
def unreachable_file(skill: Skill) -> Iterator[Finding]:
    if "agno" in skill.targets:
        from skilllint.checks.agno import unreachable_files

        yield from unreachable_files(skill)


@library_rule("undescribed-rule-file", Severity.WARNING)
def undescribed_rule_file(library: Library) -> Iterator[Finding]:
    for file in library.manifests.values():
        if file.is_markdown and file.is_text and library.workspace.covers(file.path):
            from skilllint.checks.agentsroom import judge_rule_file

            yield from judge_rule_file(file)


@skill_rule("indirect-trigger", Severity.INFO)
def indirect_trigger(skill: Skill) -> Iterator[Finding]:
    if "agentsroom" in skill.targets and (field := skill.frontmatter.get("description")):
        from skilllint.checks.agentsroom import judge_trigger
        from skilllint.checks.frontmatter.description import description_without_trigger

        if not any(description_without_trigger(skill)):
            yield from judge_trigger(skill.file, field)


@skill_rule("costly-body", Severity.INFO)
def costly_body(skill: Skill) -> Iterator[Finding]:
    if "agentsroom" in skill.targets:
        from skilllint.checks.agentsroom import judge_cost

        yield from judge_cost(skill.file, skill.frontmatter)
