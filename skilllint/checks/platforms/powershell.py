"""Reports PowerShell scripts that the PowerShell which comes with Windows cannot read."""

from collections.abc import Iterator

from skilllint.checks.platforms.promise import mentions, promise_of
from skilllint.findings import Finding, RelatedSpan, Safety, replacing
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.roles import is_in_sample_folder
from skilllint.model.skill import Skill
from skilllint.model.steps import script_steps
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.powershell import misread_characters, newer_operators
from skilllint.syntax.text import BOM, Span

_REQUIRES_NEWER = regex(r"(?im)^#requires +-(?:version +[6-9]|psedition +core)")
_NEWER = regex(r"(?i)\bpwsh\b|powershell (?:core|[67])")


@skill_rule("misread-powershell", Severity.WARNING, Safety.SAFE)
def misread_powershell(skill: Skill) -> Iterator[Finding]:
    for file in skill.files.values():
        if file.suffix in (".ps1", ".psm1") and file.data and not _REQUIRES_NEWER.search(file.text):
            steps = (step for step in script_steps(skill) if step.script is file)
            runs = [RelatedSpan(s.file, s.span, "run here") for s in steps if s.launch.interpreter == "powershell"]
            if runs or not (is_in_sample_folder(file.name) or "pwsh" in file.text[:40] or mentions(skill, _NEWER)):
                yield from _misread(skill, file, tuple(runs[:1]))


def _misread(skill: Skill, file: File, run: tuple[RelatedSpan, ...]) -> Iterator[Finding]:
    is_read_as_ansi = not file.text.startswith(BOM) and "\ufffd" not in file.text and not file.data.isascii()
    first = next(misread_characters(file.text), None) if is_read_as_ansi else None
    if first:
        span, breaks = next((one for one in misread_characters(file.text) if one.is_taken_for_a_quote), first)
        character = quote(file.text[span.start : span.end])
        harm = f"takes part of {character} for a quote, which breaks the script" if breaks else f"garbles {character}"
        message = f"without a byte order mark, Windows PowerShell reads this file as ANSI and {harm}"
        advice = "save the file as UTF-8 with a BOM, or write it in ASCII"
        fix = None if file.text.startswith("#!") else replacing(Span(0, 0), BOM, "add a byte order mark", Safety.SAFE)
        severity = Severity.INFO if not breaks else Severity.ERROR if run else Severity.WARNING
        yield Finding(file, span, message, advice, fix, severity, related=run)
    if operator := next(newer_operators(file.text), None):
        message = f"Windows PowerShell 5.1 lacks `{file.text[operator.start : operator.end]}`, and refuses the script"
        advice = "write it with `if`, or run the script with `pwsh` and ask for PowerShell 7 in `compatibility`"
        promise = promise_of(skill, "Windows")
        severity = Severity.ERROR if run else Severity.WARNING if promise else Severity.INFO
        yield Finding(file, operator, message, advice, None, severity, related=run or promise)
