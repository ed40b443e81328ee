"""Inline commands that look for something, and stop the skill when the answer is no."""

from collections.abc import Iterator

from skilllint.checks.claude_code.commands import bash_commands
from skilllint.checks.claude_code.installation import project_of
from skilllint.findings import Finding
from skilllint.fs.repository import PathKind
from skilllint.messages import quote
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.claude_permissions.paths import files_read
from skilllint.runtimes.claude_permissions.status import deciding_commands, forgives_status_one
from skilllint.severity import Severity
from skilllint.syntax.shell import ShellCommand, parse_shell

_ANSWER_BY_STATUS = (
    *("which ", "type ", "command -v ", "hash ", "pgrep ", "printenv ", "test ", "[ ", "[[ ", "cmp ", "grep -q"),
    *("git diff --quiet ", "git diff --cached --quiet ", "git rev-parse --is-inside-work-tree "),
)
_FAIL_IN_A_SOUND_PROJECT = ("git describe --tags ", "gh pr view ", "gh auth status ")
_WORK_IN_ANY_REPOSITORY = ("git status ", "git branch ", "git diff ", "git log ", "git ls-files ", "git stash list ")
_NEVER_FAIL = ("echo", "printf", "true", "date", "pwd", "uname", "whoami", "hostname", "find")
_SEARCHES = ("grep", "rg")


@skill_rule("unguarded-probe", Severity.WARNING)
def unguarded_probe(skill: Skill) -> Iterator[Finding]:
    for inline in skill.memo(bash_commands):
        shell = parse_shell(inline.text)
        is_forgiven = forgives_status_one(shell)
        for command in () if shell.error else deciding_commands(shell):
            if command.words and (severity := _severity(skill, command, is_forgiven=is_forgiven)):
                text = quote(inline.text[command.span.start : command.span.end])
                message = f"when {text} fails or finds nothing, Claude Code stops and the skill does not start"
                advice = "end the inline command with `|| echo none`"
                yield Finding(skill.file, inline.span, message, advice, None, severity, ("claude-code",))
                break


def _severity(skill: Skill, command: ShellCommand, *, is_forgiven: bool) -> Severity | None:
    """Return a warning where the command's form shows that failure is expected, and info where it is only likely."""
    texts = [word.text for word in command.words]
    line = " ".join(texts) + " "
    if command.name in _NEVER_FAIL or "CLAUDE_SKILL_DIR" in line or "CLAUDE_PLUGIN_ROOT" in line:
        return None
    if line.startswith(_ANSWER_BY_STATUS):
        return None if is_forgiven or _are_in_project(skill, texts[2:3]) else Severity.WARNING
    hides_errors = any(operator in ("2>", "&>") and to.text == "/dev/null" for operator, to in command.redirects)
    paths = [path for path in files_read(texts) if path not in (".", "./")]
    if paths or command.name in ("ls", "cat", *_SEARCHES):
        if not paths or _are_in_project(skill, paths) or any(path.removeprefix("./") in skill.files for path in paths):
            return None
        return Severity.WARNING if hides_errors or any("*" in path for path in paths) else Severity.INFO
    if hides_errors:
        return None if project_of(skill) and line.startswith(_WORK_IN_ANY_REPOSITORY) else Severity.WARNING
    is_likely = texts[1:] == ["--version"] or (line.startswith(_FAIL_IN_A_SOUND_PROJECT) and "--always" not in texts)
    return Severity.INFO if is_likely else None


def _are_in_project(skill: Skill, paths: list[str]) -> bool:
    """Return whether the skill belongs to one project, which has all these paths or, for a pattern, its folder."""
    project = project_of(skill)
    if project is None or not paths or any(path.startswith(("/", "~", "$HOME")) for path in paths):
        return False
    return all(_has(skill, project.folder, path.removeprefix("${CLAUDE_PROJECT_DIR}/")) for path in paths)


def _has(skill: Skill, project: str, path: str) -> bool:
    from fnmatch import fnmatchcase

    start, star, rest = path.partition("*")
    folder, _, name = start.rpartition("/") if star else (path, "", "")
    found = skill.repository.locate(project, folder)
    if found.kind is PathKind.FOLDER and star:
        pattern = f"{name}*{rest.partition('/')[0]}"
        return any(fnmatchcase(entry, pattern) for entry in skill.repository.disk.entries(found.path))
    return found.kind is not PathKind.MISSING
