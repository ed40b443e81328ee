"""Reports bundled scripts that cannot start."""

from collections.abc import Iterator

from skilllint.checks.scripts.entry_points import Script, scripts_of
from skilllint.findings import WHOLE_FILE, Finding, Fix, RelatedSpan, Safety, replacing
from skilllint.lazy import regex
from skilllint.messages import agree, quote
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes import runtime
from skilllint.severity import Severity
from skilllint.syntax.shebang import INTERPRETERS, Shebang
from skilllint.syntax.shell_lines import stray_carriage_returns
from skilllint.syntax.text import BOM, Edit, Span, apply_edits

_CR_BEFORE_LF = regex(r"\r(?=\n)")
_LONE_CR = regex(r"(?m)(?:^[ \t]*+(?:\w++ )?\w++=| -\w )\r\n(?![^\n]*\r\n)")  # As in `CR=^M` or `tr -d ^M`.
_EXIT = regex(r"(?m)^(?:exit|exec)\b[^\r\n]*+\n")  # What follows may be a payload that the script reads.
_INLINE_METADATA = regex(r"(?m)^\ufeff?# /// script[ \t\r]*+$")
_NOT_FOR_NODE = regex(r"""\b(?:Deno|Bun)\.\w|(?:from|import) ["'](?:npm:|jsr:|https://|bun[:"'])""")
_HOMES = ("~", "$HOME", "${HOME}", "/Users/", "/home/", "/root/", "C:\\Users\\", "C:/Users/", "/c/Users/")
_MOST_EDITS = 5000


def _run_here(script: Script) -> tuple[RelatedSpan, ...]:
    run = script.direct_run
    return (RelatedSpan(run.file, run.script_span, "run directly here"),) if run else ()


def _cannot_start(script: Script, span: Span, fault: str, advice: str, fix: Fix | None) -> Finding:
    """Return a finding for a fault in the shebang, whose severity depends on whether the script is run directly."""
    finding = Finding(script.file, span, f"{fault}, so the script fails when it is run directly", advice, fix)
    if script.is_surely_run_directly:
        message = f"{fault}, and the skill runs the script directly"
        return finding._replace(message=message, severity=Severity.ERROR, related=_run_here(script))
    if runners := script.direct_runners:
        message = f"{fault}, and " + agree((runtime(target).title for target in runners), "runs every script directly")
        return finding._replace(message=message, severity=Severity.ERROR, targets=runners)
    is_harmless = script.is_interpreted or script.is_for_a_launcher or not script.is_entry_point
    return finding._replace(severity=Severity.INFO if is_harmless else Severity.WARNING)


@skill_rule("missing-shebang", Severity.WARNING, Safety.UNSAFE)
def missing_shebang(skill: Skill) -> Iterator[Finding]:
    for script in skill.memo(scripts_of):
        file = script.file
        is_in_scripts = file.name.startswith("scripts/") and bool(file.suffix)
        if script.shebang is None and (script.direct_run or (is_in_scripts and script.is_entry_point)):
            fix, advice = None, "start it with `#!/usr/bin/env` and the name of its interpreter"
            if interpreter := _interpreter_for(script):
                line, start = f"#!/usr/bin/env {interpreter}", Span(0, int(file.text.startswith(BOM)))
                advice = f"make `{line}` the first line"
                fix = replacing(start, line + "\n", advice, Safety.UNSAFE)  # A shebang cannot end in CRLF.
            yield _cannot_start(script, file.lines.span(1), "there is no shebang", advice, fix)


def _interpreter_for(script: Script) -> str | None:
    """Return the interpreter for a new shebang, with `uv` for inline dependencies and none for Deno's or Bun's code."""
    file = script.file
    if file.suffix == ".py" and _INLINE_METADATA.search(file.text):
        return "-S uv run --script"
    interpreter = INTERPRETERS.get(file.suffix)
    return None if interpreter == "node" and _NOT_FOR_NODE.search(file.text) else interpreter


@skill_rule("broken-shebang", Severity.WARNING, Safety.SAFE)
def broken_shebang(skill: Skill) -> Iterator[Finding]:
    for script in skill.memo(scripts_of):
        if shebang := script.shebang:
            if shebang.span.start:
                yield _not_at_the_start(script, shebang)
            yield from _bad_interpreter(script, shebang)


def _not_at_the_start(script: Script, shebang: Shebang) -> Finding:
    before = Span(0, shebang.span.start)
    text = script.file.text[: before.end]
    if text == BOM:
        advice = "save the file as UTF-8 without a BOM"
        fault = "an invisible byte order mark stands before the shebang"
    else:
        advice = "make `#!` the first two characters of the file"
        fault = "the shebang is not on line 1" if "\n" in text else "the shebang is indented"
    fix = None if text.strip(BOM + " \t\r\n") else replacing(before, "", advice, Safety.SAFE)
    return _cannot_start(script, shebang.span, fault, advice, fix)


def _bad_interpreter(script: Script, shebang: Shebang) -> Iterator[Finding]:
    words = shebang.words
    if len(words) > shebang.uses_env and words[shebang.uses_env].startswith(_HOMES):
        advice = f"write {quote('#!/usr/bin/env ' + shebang.program)}"
        finding = _cannot_start(script, shebang.span, "the interpreter is in one person's home folder", advice, None)
        yield finding._replace(severity=Severity.WARNING) if finding.severity is Severity.INFO else finding
    if shebang.uses_env and len(words) > 2 and not words[1].startswith(("-S", "--split-string", "-vS", "-iS")):
        after_env = script.file.text.index(words[0], shebang.span.start) + len(words[0])
        fix = replacing(Span(after_env, after_env), " -S", "write `env -S`", Safety.SAFE)
        fault = f"on Linux `env` takes {quote(' '.join(words[1:]))} for one program's name"
        if shebang.program != "osascript":  # Only on macOS, which splits the words.
            yield _cannot_start(script, shebang.span, fault, "", fix)


@skill_rule("crlf-script", Severity.ERROR, Safety.SAFE)
def crlf_script(skill: Skill) -> Iterator[Finding]:
    advice = "save it with LF line ends, and keep them so with `eol=lf` in `.gitattributes`"
    for script in skill.memo(scripts_of):
        file, shebang = script.file, script.shebang
        if b"\r" not in file.data or (first := file.text.find("\r\n")) < 0:
            continue
        stray, safety = _stray_returns(script, first)
        if not stray or file.repository.adds_crlf_on_checkout(file.path):
            continue
        span, fix = file.lines.span(file.lines.position(stray[0]).line), _to_lf(file.text, stray, safety)
        if script.is_shell:
            message = "the lines end in CRLF, and a shell takes each CR for part of the command"
            yield Finding(file, span, message, advice, fix)
        elif shebang and first == shebang.span.end:
            yield _cannot_start(script, span, "the shebang ends in CRLF", advice, fix)


def _stray_returns(script: Script, first: int) -> tuple[list[int], Safety]:
    """Return the offsets of the CRs to remove and the fix's safety. Among LF lines, a CR may be there on purpose."""
    text = script.file.text
    if text.count("\r\n") == text.count("\n"):
        return [match.start() for match in _CR_BEFORE_LF.finditer(text)], Safety.SAFE
    if not script.is_shell:
        return [first], Safety.SAFE
    commands, comments, is_understood = stray_carriage_returns(text)
    if not commands:
        return [], Safety.SAFE
    may_be_meant = _LONE_CR.search(text) or _EXIT.search(text, 0, commands[-1])
    return sorted(commands + comments), Safety.SAFE if is_understood and not may_be_meant else Safety.UNSAFE


def _to_lf(text: str, returns: list[int], safety: Safety) -> Fix:
    edits = tuple(Edit(Span(offset, offset + 1), "") for offset in returns)
    if len(edits) > _MOST_EDITS:
        edits = (Edit(Span(0, len(text)), apply_edits(text, edits)),)
    return Fix("end the lines in LF", safety, edits)


@skill_rule("script-not-executable", Severity.ERROR, Safety.SAFE)
def script_not_executable(skill: Skill) -> Iterator[Finding]:
    if skill.targets and all(runtime(target).runs_scripts_directly for target in skill.targets):  # They set the bit.
        return
    for script in skill.memo(scripts_of):
        if script.lacks_the_execute_bit:
            yield Finding(
                script.file,
                WHOLE_FILE,
                "the skill runs this script directly, which fails with `Permission denied` without the execute bit",
                "`chmod +x` it (on Windows, `git update-index --chmod=+x`), or name its interpreter in the command",
                Fix("make it executable", Safety.SAFE, makes_executable=True),
                None if script.is_surely_run_directly else Severity.INFO,
                related=_run_here(script),
            )
