"""A skill's name that is missing, invalid, too long, or not its folder's."""

from collections.abc import Iterator

from skilllint.checks.library.placement import skill_file_in_root
from skilllint.findings import Finding, Fix, Safety
from skilllint.messages import quote
from skilllint.model.catalog.precedence import is_plugin_root
from skilllint.model.load_failures import FailurePattern
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.base import Cause
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Field, set_value
from skilllint.syntax.names import MAX_NAME_LENGTH, is_valid_name, normal_form, slug, spelling_fault
from skilllint.syntax.text import Edit, Span, newline_of
from skilllint.syntax.yaml.scalars import write_scalar


def _name(field: Field) -> str:
    return (field.text or "").strip()


def _renaming(field: Field, name: str) -> Fix | None:
    if not is_valid_name(name):
        return None
    return Fix(f"write `{field.key}: {name}`", Safety.UNSAFE, (set_value(field, write_scalar(name)),))


@skill_rule("missing-name", Severity.ERROR, Safety.UNSAFE)
def missing_name(skill: Skill) -> Iterator[Finding]:
    frontmatter, name, explains = skill.frontmatter, slug(skill.folder_name), (FailurePattern(key="name"),)
    field = frontmatter.get("name")
    if skill.uses_id:
        return
    if field and field.is_blank:
        yield Finding(skill.file, field.span, "the name is blank", fix=_renaming(field, name), explains=explains)
    elif frontmatter.lacks("name"):
        start, line = frontmatter.delimiters.inner.start, f"name: {write_scalar(name)}"
        fix = Fix(f"add `{line}`", Safety.UNSAFE, (Edit(Span(start, start), line + newline_of(skill.file.text)),))
        message = "the frontmatter has no `name`"
        yield Finding(
            skill.file,
            frontmatter.delimiters.opening,
            message,
            fix=fix,
            explains=(*explains, FailurePattern(Cause.YAML)),
        )


@skill_rule("invalid-name", Severity.ERROR, Safety.UNSAFE)
def invalid_name(skill: Skill) -> Iterator[Finding]:
    field = skill.name_field
    if field is None or field.node is None or not (fault := spelling_fault(_name(field))):
        return
    takes_folder = is_valid_name(skill.folder_name) and not skill.is_repository_root
    better = skill.folder_name if takes_folder else slug(_name(field))
    fix = _renaming(field, better) if takes_folder or skill.is_repository_root else None
    message = f"the {field.key} {quote(_name(field))} {fault.reason}, which the specification forbids"
    advice = "use lower-case letters, digits and single hyphens"
    if takes_folder:
        advice += f", equal to the folder: `{better}`"
    elif not skill.is_repository_root and is_valid_name(better):
        advice += f", for the folder too: `skilllint rename` it to `{better}`"
    explains = (FailurePattern(Cause.VALUE, "name"), FailurePattern(Cause.FOLDER_MISMATCH))
    yield Finding(skill.file, field.value_span, message, advice, fix, explains=explains)


@skill_rule("name-too-long", Severity.ERROR)
def name_too_long(skill: Skill) -> Iterator[Finding]:
    field = skill.name_field
    if field and (length := len(normal_form(_name(field)))) > MAX_NAME_LENGTH:
        message = f"the {field.key} has {length:,} characters, and the limit is {MAX_NAME_LENGTH}"
        advice = "shorten it and its folder with `skilllint rename`"
        yield Finding(
            skill.file, field.value_span, message, advice, explains=(FailurePattern(Cause.LENGTH, "name"),), size=length
        )


@skill_rule("name-mismatch", Severity.ERROR, Safety.UNSAFE)
def name_mismatch(skill: Skill) -> Iterator[Finding]:
    field = skill.name_field
    if field is None or normal_form(_name(field)) == normal_form(skill.folder_name) or spelling_fault(_name(field)):
        return
    if _is_skill_file_in_root(skill):
        return
    message = f"the {field.key} {quote(_name(field))} differs from the folder's name, {quote(skill.folder_name)}"
    explains = (FailurePattern(Cause.FOLDER_MISMATCH),)
    if skill.is_repository_root and not any(reading.faults for reading in skill.readings.values()):
        message += ", so a plain clone of this repository is not a valid skill"
        advice = "name the repository after the skill, or move the skill to a folder of its name"
        yield Finding(skill.file, field.value_span, message, advice, severity=Severity.INFO)
        return
    fix = None if skill.is_repository_root else _renaming(field, skill.folder_name)
    advice = f"rename the folder to {quote(_name(field))}" + (f", or {fix.title}" if fix else "")
    message += ", so runtimes disagree on what the skill is called"
    yield Finding(skill.file, field.value_span, message, advice, fix, explains=explains)


def _is_skill_file_in_root(skill: Skill) -> bool:
    """Return whether the skill has no folder to be named after: it is a plugin's `skills`, or is reported for that."""
    if skill.folder_name != "skills":
        return False
    roots = (root for root in skill.library.roots if root.path == skill.folder)
    is_whole_plugin = any(is_plugin_root(root, target) for root in roots for target in skill.targets)
    return is_whole_plugin or any(found.severity is None for found in skill_file_in_root(skill))
