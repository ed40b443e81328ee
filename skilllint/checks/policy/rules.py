"""A team's own rules. Each does nothing until its setting is set."""

from collections.abc import Iterable

from skilllint.findings import Finding
from skilllint.model.skill import Skill
from skilllint.registry import folder_rule, skill_rule
from skilllint.severity import Severity


@skill_rule("missing-required-key", Severity.ERROR)
def missing_required_key(skill: Skill) -> Iterable[Finding]:
    if not (keys := skill.settings.written.required_keys):
        return ()
    from skilllint.checks.policy import fields

    return fields.missing_keys(skill, keys)


@skill_rule("disallowed-license", Severity.ERROR)
def disallowed_license(skill: Skill) -> Iterable[Finding]:
    if not (allowed := skill.settings.written.allowed_licenses):
        return ()
    from skilllint.checks.policy import fields

    return fields.disallowed_license(skill, allowed)


@skill_rule("unconventional-name", Severity.ERROR)
def unconventional_name(skill: Skill) -> Iterable[Finding]:
    if not (pattern := skill.settings.written.name_pattern):
        return ()
    from skilllint.checks.policy import fields

    return fields.unconventional_name(skill, pattern)


@skill_rule("over-house-limit", Severity.ERROR)
def over_house_limit(skill: Skill) -> Iterable[Finding]:
    if not (limits := skill.settings.written.limits):
        return ()
    from skilllint.checks.policy import contents

    return contents.over_limits(skill, limits)


@skill_rule("house-schema-violation", Severity.ERROR)
def house_schema_violation(skill: Skill) -> Iterable[Finding]:
    if not (team_schema := skill.settings.written.frontmatter_schema):
        return ()
    from skilllint.checks.policy import schema

    return schema.violations(skill, team_schema)


@folder_rule("forbidden-text", Severity.ERROR)
def forbidden_text(skill: Skill) -> Iterable[Finding]:
    if not (entries := skill.settings.written.forbidden_text):
        return ()
    from skilllint.checks.policy import contents

    return contents.forbidden_text(skill, entries)
