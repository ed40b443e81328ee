"""Reports shell scripts that do not parse, or that their shell stops in."""

from collections.abc import Iterator

from skilllint.checks.scripts.syntax import is_excused, severity_in, to_line_end
from skilllint.checks.scripts.used import is_for_bash, is_reached, shebang_program, steps_reaching, used_scripts
from skilllint.findings import WHOLE_FILE, Finding, Fix, RelatedSpan, Safety, replacing
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.scripts.facts import ScriptLanguage, bash_verdict_of, shell_of
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.text import Edit
from skilllint.syntax.trees import is_unsearchable

_LEAVES = regex(r"(?m)^(?:exit\b|exec (?![\d<>&]))|^\S{0,20}+ ?\"?exec\"? \"?[\w/]")  # Data or other code may follow.
_TEMPLATE_TAG = regex(r"(?m)^[ \t]*+(?:\{%|\{\{[-#])")
_INCREMENT_CLUE = regex(r"\w\+\+")


def _bash_scripts(skill: Skill) -> list[File]:
    return [file for file in used_scripts(skill, ScriptLanguage.SHELL) if is_for_bash(skill, file)]


@skill_rule("invalid-shell", Severity.ERROR)
def invalid_shell(skill: Skill) -> Iterator[Finding]:
    for file in skill.memo(_bash_scripts):
        from skilllint.syntax.shell_script.doubts import first_doubt

        if (shell := shell_of(file)).is_past_limit or is_unsearchable(shell.tree):
            message = "this script is past the limits of the shell parser, so its commands were not checked"
            yield Finding(file, WHOLE_FILE, message, "move its data to a file of its own", severity=Severity.INFO)
        elif doubt := first_doubt(shell):
            yield from _confirmed(skill, file, doubt.start)


def _confirmed(skill: Skill, file: File, doubted: int) -> Iterator[Finding]:
    verdict, advice = bash_verdict_of(file), "correct it; `bash -n` on the file shows when it parses"
    if verdict and not verdict.line:
        return
    text = file.text
    offset = file.lines.span(verdict.line).start if verdict else doubted
    offset = min(offset, text.rstrip().rfind("\n") + 1)
    if is_excused(file, offset) or _TEMPLATE_TAG.search(text):
        return
    if (leaves := _LEAVES.search(text, 0, offset)) and _is_top_level(file, leaves.end()):
        return
    if verdict is None:
        message = "this may be a syntax error, and bash could not be asked to confirm it"
        yield Finding(file, to_line_end(file, offset), message, advice, severity=Severity.INFO)
    elif verdict.is_open_heredoc:
        message = "this here-document never ends, so bash takes the rest of the script for its text"
        advice = "end it with its delimiter alone on a line, with no space before or after"
        yield Finding(file, to_line_end(file, offset), message, advice, severity=Severity.WARNING)
    else:
        reason = verdict.reason.removeprefix("syntax error").lstrip(": ").replace("'", "`")[:100] or "syntax error"
        message = f"bash cannot parse this, so the script fails when it gets here: {reason}"
        severity = Severity.ERROR if is_reached(skill, file) else severity_in(skill, file)
        yield Finding(file, to_line_end(file, offset), message, advice, severity=severity)


def _is_top_level(file: File, offset: int) -> bool:
    """Return whether all that stands up to the end of a line parses, so that a shell gets that far."""
    verdict = bash_verdict_of(file, to_line_end(file, offset).end)
    return verdict is None or not verdict.line


@skill_rule("bashism-in-sh", Severity.ERROR, Safety.UNSAFE)
def bashism_in_sh(skill: Skill) -> Iterator[Finding]:
    for file in skill.memo(_bash_scripts):
        if (program := shebang_program(file)) not in ("sh", "dash"):
            continue
        from skilllint.syntax.shell_script.dialects import bashisms

        if not (features := bashisms(shell_of(file))):
            continue
        steps = steps_reaching(skill, file)
        in_sh = [
            s for s in steps if s.script is file and (s.launch.is_direct or s.launch.interpreter in ("sh", "dash"))
        ]
        severity = Severity.ERROR if in_sh else Severity.INFO if steps else Severity.WARNING
        message = f"the shebang says `{program}`, which is dash on Debian and Ubuntu, and dash lacks {features[0].name}"
        advice, line = "make `#!/usr/bin/env bash` the first line", file.lines.span(1)
        is_plain = file.text.startswith("#!") and file.text.endswith(program, 0, line.end)
        fix = replacing(line, "#!/usr/bin/env bash", advice, Safety.UNSAFE) if is_plain else None
        related = tuple(RelatedSpan(step.file, step.span, "run here") for step in in_sh[:1])
        yield Finding(file, features[0].span, message, advice, fix, severity, related=related)


@skill_rule("increment-under-errexit", Severity.WARNING, Safety.SAFE)
def increment_under_errexit(skill: Skill) -> Iterator[Finding]:
    for file in skill.memo(_bash_scripts):
        if b"++" not in file.data or not _INCREMENT_CLUE.search(file.text) or shebang_program(file) in ("sh", "dash"):
            continue
        from skilllint.syntax.shell_script.errexit import fatal_increments

        if found := fatal_increments(shell_of(file)):
            span, name = found[0]
            message = f"this fails while {quote(name)} is 0, so `set -e` ends the script here without a word"
            advice = f"write {quote(f'{name}=$(({name} + 1))')}" + " here and in the others like it" * (len(found) > 1)
            edits = tuple(Edit(span, f"{name}=$(({name} + 1))") for span, name in found)
            fix = Fix("count with an assignment", Safety.SAFE, edits)
            yield Finding(file, span, message, advice, fix, Severity.ERROR if is_reached(skill, file) else None)
