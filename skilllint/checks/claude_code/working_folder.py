"""Paths that miss a bundled file, because inline commands and hooks run in the project's folder."""

from collections.abc import Iterator

from skilllint.checks.claude_code.commands import bash_commands
from skilllint.checks.claude_code.installation import hook_path, plugin_of, project_of
from skilllint.findings import Finding, Safety, replacing
from skilllint.fs.paths import is_within
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, Step, load_steps
from skilllint.registry import skill_rule
from skilllint.runtimes.claude_permissions.paths import files_read
from skilllint.severity import Severity
from skilllint.syntax.shell import Word

_FROM_VARIABLE = regex(r"(?:\$(\w++)|\$\{(\w++)\}|\{(baseDir)\})/(.*)")
_SKILL_FOLDER_NAMES = ("CLAUDE_SKILL_DIR", "CLAUDE_SKILL_ROOT", "CLAUDE_SKILL_PATH", "SKILL_DIR", "baseDir")


@skill_rule("relative-inline-path", Severity.ERROR, Safety.UNSAFE)
def relative_inline_path(skill: Skill) -> Iterator[Finding]:
    starts = {command.start for command in skill.memo(bash_commands)}
    for step in load_steps(skill) if starts else ():
        if step.block.span.start not in starts or (step.command.is_guarded and "${CLAUDE_" in step.block.text):
            continue
        for word in _path_words(step):
            if name := _relative_to_skill(skill, step, word):
                better = f"${{CLAUDE_SKILL_DIR}}/{name}"
                message = (
                    f"Claude Code runs inline commands in the project's folder, where {quote(word.text)} is not found"
                )
                advice = f"write {quote(better)}"
                is_bare = skill.file.text[word.span.start : word.span.end] == word.text
                fix = replacing(word.span, better, advice, Safety.UNSAFE) if is_bare else None
                yield Finding(skill.file, word.span, message, advice, fix, targets=("claude-code",))


@skill_rule("broken-hook-path", Severity.ERROR)
def broken_hook_path(skill: Skill) -> Iterator[Finding]:
    if "claude-code" not in skill.targets or not skill.frontmatter.get("hooks"):
        return
    steps = [step for step in load_steps(skill) if step.origin is Origin.HOOK]
    assigned = {one.name for step in steps for one in step.command.assignments}
    faults = {}
    for step in steps:
        words = [*step.command.words, *(one.value for one in step.command.assignments)]
        paths = set(_path_words(step))
        for word in words if step.command.name not in ("echo", "printf") else ():
            if step.block not in faults and (fault := _hook_fault(skill, step, word, assigned, paths)):
                faults[step.block] = word, *fault
    for block, (word, cause, name) in faults.items():
        # A hook that tries several places may find its script in another.
        has_others = block.text.count(name.rpartition("/")[2]) > 1 and "||" in block.text
        advice = f"write {quote(hook_path(skill, name))}" if name else "keep the data in a folder of the project"
        message = f"{cause}, so the hook does not work"
        severity = Severity.INFO if name and has_others else None
        yield Finding(skill.file, word.span, message, advice, None, severity, ("claude-code",))


def _hook_fault(skill: Skill, step: Step, word: Word, assigned: set[str], paths: set[Word]) -> tuple[str, str] | None:
    """Return why a word of a hook leads nowhere, and the path from the skill's folder that it means."""
    if "${CLAUDE_PLUGIN_DATA}" in word.text:
        return "Claude Code does not run a skill's hook that holds `${CLAUDE_PLUGIN_DATA}`", ""
    if not (found := _FROM_VARIABLE.fullmatch(word.text)):
        name = word in paths and _relative_to_skill(skill, step, word)
        return (f"hooks run in the project's folder, where {quote(word.text)} is not found", name) if name else None
    variable, rest = found[1] or found[2] or found[3], found[4]
    if variable in _SKILL_FOLDER_NAMES and variable not in assigned:
        return f"Claude Code does not set `{variable}` for hooks", rest
    plugin, project = plugin_of(skill), project_of(skill)
    if variable == "CLAUDE_PROJECT_DIR" and _is_only_bundled(skill, rest, project.folder if project else None):
        is_run = word == step.launch.script
        return (f"{quote(rest)} is in the skill's folder, and not in the project's", rest) if is_run else None
    if variable == "CLAUDE_PLUGIN_ROOT" and plugin and not project and _is_only_bundled(skill, rest, plugin.folder):
        is_plugin_top = plugin.folder == skill.folder
        return None if is_plugin_top else (f"{quote(rest)} is in the skill's folder, and not at the plugin's top", rest)
    return None


def _path_words(step: Step) -> list[Word]:
    """Return the script that a step runs, and the files in a folder that it reads. A bare name may be the project's."""
    words, script = step.command.words, None if step.launch.is_module else step.launch.script
    read = set(files_read([word.text for word in words]) if words else ())
    files = [word for word in words[1:] if word.text in read and "/" in word.text.removeprefix("./")]
    return [script, *files] if script else files


def _relative_to_skill(skill: Skill, step: Step, word: Word) -> str | None:
    project = project_of(skill)
    if step.folder or not word.is_literal or word.text.startswith(("/", "~")):
        return None
    if any(option.text.startswith(("--directory", "--cwd")) for option in step.launch.options):
        return None
    is_lost = _is_only_bundled(skill, word.text, project.folder if project else None)
    return word.text.removeprefix("./") if is_lost else None


def _is_only_bundled(skill: Skill, path: str, other_folder: str | None) -> bool:
    found = skill.repository.locate(skill.folder, path)
    if found.kind is not PathKind.FILE or not is_within(found.path, skill.folder):
        return False
    return other_folder is None or skill.repository.locate(other_folder, path).kind is PathKind.MISSING
