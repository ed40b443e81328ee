"""Reports files that reach users as a few bytes of text: Git LFS pointers, and links that were saved as text."""

from collections.abc import Iterator

from skilllint.checks.shipping.needs import need_of
from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.fs.paths import below, is_within
from skilllint.messages import count, quote
from skilllint.model.file import File
from skilllint.model.git_attributes import FilterRule, lfs_rule_for
from skilllint.model.openai_yaml import OPENAI_YAML
from skilllint.model.references.graph import graph_of
from skilllint.model.roles import is_tooling_file
from skilllint.model.scripts.reach import script_runs
from skilllint.model.skill import Skill
from skilllint.model.stand_ins import is_lfs_pointer, is_link_in_git, link_text_of
from skilllint.registry import folder_rule
from skilllint.runtimes import runtime
from skilllint.runtimes.index import INSTALLERS
from skilllint.severity import Severity


def _is_used(skill: Skill, file: File) -> bool:
    is_reached = file.path not in graph_of(skill).unreached
    return is_reached or need_of(skill, file.path) is not None


def _may_be_read_unnamed(skill: Skill, file: File) -> bool:
    """Return whether a runtime reads a file by itself, or it is a folder or data that a script may reach by pattern."""
    if file.name == OPENAI_YAML:
        return any(runtime(target).policy_switch for target in skill.targets)
    return not (is_tooling_file(file.name) or file.is_markdown) and (not file.suffix or any(script_runs(skill)))


@folder_rule("link-saved-as-text", Severity.ERROR)
def link_saved_as_text(skill: Skill) -> Iterator[Finding]:
    for file in skill.files.values():
        if not (target := link_text_of(file)):
            continue
        effect = "no runtime finds a skill in it" if file is skill.file else "the agent gets that path and nothing more"
        advice, severity = "replace it with a copy of the real thing, or with a symbolic link", Severity.ERROR
        if is_link_in_git(file):
            advice = "git has it as a link: run `git config core.symlinks true` and check the file out again"
            severity = Severity.WARNING
        if not (_may_be_read_unnamed(skill, file) or _is_used(skill, file)):
            severity = Severity.INFO
        message = f"this is a symbolic link to {quote(target)} that was saved as text, so {effect}"
        lost = (each for each in graph_of(skill).unresolved if is_within(each.target.path, file.path))
        related = tuple(RelatedSpan(each.file, each.span, "leads through it") for each in lost)
        yield Finding(file, WHOLE_FILE, message, advice, severity=severity, related=related, is_sole=True)


@folder_rule("lfs-pointer", Severity.ERROR)
def lfs_pointer(skill: Skill) -> Iterator[Finding]:
    is_copied = any(target in INSTALLERS for target in skill.targets)
    stored: dict[FilterRule, list[File]] = {}
    for file in skill.files.values():
        if is_lfs_pointer(file):
            yield _pointer(skill, file, is_copied)
        elif is_copied and (rule := lfs_rule_for(file.path, skill.library)):
            stored.setdefault(rule, []).append(file)
    for rule, files in stored.items():
        used = [file for file in files if _is_used(skill, file)]
        first, *others = used or files
        more = f" and {count(len(others), 'other file')}" if others else ""
        message = (
            f"the pattern {quote(rule.pattern)} stores this{more} in Git LFS, "
            "so the skills installer copies a pointer and not the content"
        )
        related = (RelatedSpan(rule.file, rule.file.lines.span(rule.line), "stored by this pattern"),)
        severity = Severity.WARNING if used else Severity.INFO
        yield Finding(first, WHOLE_FILE, message, _taking_out(skill, rule), severity=severity, related=related)


def _pointer(skill: Skill, file: File, is_copied: bool) -> Finding:
    message = "this is a Git LFS pointer, so the agent gets three lines of text and not the content"
    rule = lfs_rule_for(file.path, skill.library)
    advice, severity = "replace it with the real file", Severity.ERROR
    if rule and is_copied:
        advice = f"run `git lfs pull`, {_taking_out(skill, rule)}"
    elif rule:
        advice, severity = "run `git lfs pull`", Severity.WARNING
    severity = severity if _is_used(skill, file) else Severity.INFO
    return Finding(file, WHOLE_FILE, message, advice, severity=severity, is_sole=True)


def _taking_out(skill: Skill, rule: FilterRule) -> str:
    folder = rule.file.path.removesuffix("/.gitattributes")
    inside = below(skill.folder, folder) if skill.folder.startswith(f"{folder}/") else ""
    line = f"{inside}/** !filter".removeprefix("/")
    where = below(rule.file.path, skill.repository.top)
    return f"add {quote(line)} at the end of {quote(where)}, and run `git add --renormalize .`"
