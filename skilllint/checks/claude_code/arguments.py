"""Tells a `$1` that is meant as an argument from one that is a price, a field of awk or a parameter of SQL."""

from collections.abc import Iterator
from itertools import groupby, islice, takewhile

from skilllint.checks.claude_code.samples import SAMPLES_OF_SKILLS, is_used
from skilllint.findings import Finding, Fix, RelatedSpan, Safety
from skilllint.lazy import regex
from skilllint.model.skill import Skill
from skilllint.model.steps.blocks import SHELL_LANGUAGES
from skilllint.records import NamedTuple
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.markdown.code_fences import CodeFence
from skilllint.syntax.text import Edit, Span

_PLACEHOLDER = regex(r"\$(?:([0-9])(?![A-Za-z0-9_]|\.[0-9]|,[0-9]{3}(?![0-9]))|ARGUMENTS[A-Za-z0-9_]++)")
_CONTEXT_LENGTH = 120
_MOST_USES = 2000  # Real skills have a few dozen at most.
_NOT_PROGRAMS = ("", "markdown", "md", "text", "powershell", *SHELL_LANGUAGES)
_HINTED = regex(r"\[[^\[\]]*+\]|<[^<>]*+>|[^\s|]++")

# These read a stretch of the line, with NUL where the placeholder stands.
_SURELY_TEXT = regex(
    r"""(?xi)
      \0(?: [-–]\$?\d\d | ,\d | [%^] | \+(?!`) | \$(?!\d) )
    | \0/(?:mo|month|yr|year|day|hr|hour|min|user|seat|gb|kg|\d*[km])\b
    | \0[ ](?: per | each | apiece | an?[ ](?:month|year|day|hour) | [mb]illion | usd | dollars? | fee )\b
    | (?: \bUS | \$[A-Z]{1,2} | [~≈] | \b(?:costs?|charges?|spends?|worth|(?:fee|budget|cap)[ ](?:of|is))[ ] )\0
    | \b[gm]?awk\b[^'|]*+'[^']*\0 | \{[ ]*printf?\b[^}]*\0             # A field of awk.
    | \bs([/|\#])[^\0]*\).*\1[^/|\#]*\0 | \.replace(?:All)?\(/.*\0       # A group of a pattern.
    | back-?reference | capture[ ]group
    | (?: usage:[ ] | (?:dir|base)name[ ]"? )\0 | \w\(\)[ ]*\{.*\0        # A parameter of a script or function.
    """
)
_LIKELY_TEXT = regex(
    r"(?i:\$\d[\d.,]*\d|\b(?:prices?|priced|costs?|charge[sd]?|pay|fees?|budget|spend|revenue|free|refund)\b)"
    r"|\b(?:SELECT|INSERT|UPDATE|DELETE|WHERE|VALUES|LIMIT)\b"
)
_ANNOUNCED = regex(r"rgument|@\0|^[ *|-]*+`\0`\**+ ?[:|(=–—-]")  # The last heads an entry in a list of parameters.
_SCRIPT = regex(r"(?m)^[ \t]*+(?:#!|function \w|[\w-]++ *+\(\) *+\{|shift\b)|\$[#@]")


class _Placeholder(NamedTuple):
    span: Span
    number: int | None
    """The argument's number, or None for a longer name that starts with `ARGUMENTS`."""
    line: str
    fence: CodeFence | None
    place: int
    """The offset where the use's code fence or line starts. Uses in one place make one finding."""


@skill_rule("accidental-argument", Severity.WARNING, Safety.UNSAFE)
def accidental_argument(skill: Skill) -> Iterator[Finding]:
    uses = list(islice(_uses(skill), _MOST_USES)) if skill.is_installed_for("claude-code") else []
    if not uses:
        return
    text, meant = skill.file.text, _meant(skill, uses)
    doubtful = _may_be_meant(skill, uses)
    takes_arguments = bool(declared_count(skill)) or _uses_all_arguments(skill)
    for _, group in groupby((use for use in uses if use not in meant), key=lambda use: use.place):
        together = list(group)
        finding = _finding(skill, together, doubtful)
        does_harm = any(is_used(skill, use.span, takes_arguments=takes_arguments) for use in together)
        yield finding if does_harm else finding._replace(severity=Severity.INFO)
    if meant and all(use.number for use in meant) and "$ARGUMENTS[0]" not in text:
        message = "Claude Code counts arguments from `$0`, so `$1` is the second and the first is not used"
        advice = "count from `$0`, or write `$ARGUMENTS` for them all"
        yield Finding(skill.file, min(meant).span, message, advice, None, Severity.INFO, ("claude-code",))


def _uses_all_arguments(skill: Skill) -> bool:
    """Return whether `$ARGUMENTS` stands anywhere but in a sample of another skill."""
    uses = islice(regex(r"\$ARGUMENTS").finditer(skill.file.text), _MOST_USES)
    fences = (skill.file.markdown.fence_at(use.start()) for use in uses)
    return any(fence is None or fence.language not in SAMPLES_OF_SKILLS for fence in fences)


def meant_as_arguments(skill: Skill) -> set[Span]:
    """Return the places of the numbered placeholders that are, or may be, meant as arguments."""
    uses = list(islice(_uses(skill), _MOST_USES))
    return {use.span for use in _meant(skill, uses) | _may_be_meant(skill, uses)}


def _uses(skill: Skill) -> Iterator[_Placeholder]:
    text, line_start, done = skill.file.text, 0, 0
    for match in _PLACEHOLDER.finditer(text, skill.frontmatter.delimiters.body_start):
        start, end = match.span()
        line_start, done = text.rfind("\n", done, start) + 1 or line_start, start
        before = text[max(line_start, start - _CONTEXT_LENGTH) : start]
        if not before.endswith("\\") or before.endswith("\\\\"):
            line = before.replace("\0", " ") + "\0" + text[end : end + _CONTEXT_LENGTH].partition("\n")[0]
            fence = skill.file.markdown.fence_at(start)
            number = int(match[1]) if match[1] else None
            yield _Placeholder(Span(start, end), number, line, fence, fence.span.start if fence else line_start)


def declared_count(skill: Skill) -> int:
    counts = [0]
    for key in ("argument-hint", "arguments"):
        if field := skill.frontmatter.get(key):
            items = field.node.children if field.node else []
            counts.append(len(items) or len(_HINTED.findall((field.text or "")[:1000])))
    return max(counts)


def _not_surely_text(skill: Skill, uses: list[_Placeholder]) -> list[_Placeholder]:
    text = skill.file.text
    scripts = {fence for fence in {use.fence for use in uses} if fence and _SCRIPT.search(text, *fence.span)}
    uses = [use for use in uses if use.number is not None and use.fence not in scripts]
    return [use for use in uses if not _SURELY_TEXT.search(use.line)]


def _may_be_meant(skill: Skill, uses: list[_Placeholder]) -> set[_Placeholder]:
    """Return the uses that could be arguments, counted from 0 or 1, as in "Fix issue $1". No fix escapes them."""
    declared, uses = declared_count(skill), _not_surely_text(skill, uses)
    return _counted_from(0, uses, declared) | _counted_from(1, uses, declared + 1)


def _meant(skill: Skill, uses: list[_Placeholder]) -> set[_Placeholder]:
    declared, text, uses = declared_count(skill), skill.file.text, _not_surely_text(skill, uses)
    if declared and ("$ARGUMENTS[" in text or any(use.number == 0 for use in uses)):
        return _counted_from(0, uses, declared)
    uses = [use for use in uses if not _is_likely_text(use)]
    if any(use.number == 0 for use in uses):
        return _counted_from(0, uses)
    # Older skills count from `$1`. One that takes its arguments whole has no need to.
    is_announced = any(_ANNOUNCED.search(use.line) for use in uses)
    return _counted_from(1, uses) if is_announced or (declared and "$ARGUMENTS" not in text) else set()


def _is_likely_text(use: _Placeholder) -> bool:
    is_program = use.fence is not None and use.fence.language not in _NOT_PROGRAMS
    return is_program or bool(_LIKELY_TEXT.search(use.line))


def _counted_from(first: int, uses: list[_Placeholder], declared: int = 0) -> set[_Placeholder]:
    """Return the uses whose numbers run from `first` without a gap, so that a lone `$5` is no argument."""
    numbers = {*range(declared), *(use.number for use in uses)}
    run = set(takewhile(numbers.__contains__, range(first, 10)))
    return {use for use in uses if use.number in run}


def _finding(skill: Skill, uses: list[_Placeholder], doubtful: set[_Placeholder]) -> Finding:
    first, file = uses[0], skill.file
    written = file.text[first.span.start : first.span.end][:40]
    message = f"Claude Code replaces `{written}` with one of the skill's arguments, if the user gives that many"
    if first.number is None:
        message = f"Claude Code replaces the `$ARGUMENTS` in `{written}` with the skill's arguments"
    advice, fix = f"write `\\{written}`", None
    if skill.targets == ("claude-code",):
        edits = tuple(Edit(Span(use.span.start, use.span.start), "\\") for use in uses)
        can_escape = doubtful.isdisjoint(uses) and not any("\\\0" in use.line for use in uses)
        fix = Fix("put a backslash before the `$`", Safety.UNSAFE, edits) if can_escape else None
    elif first.number is not None:  # Other runtimes would keep the backslash.
        if "awk" in first.line:
            advice = f"write `$({first.number})`, which means the same to awk"
        elif first.fence and first.fence.language in SHELL_LANGUAGES:
            advice = f"write `${{{first.number}}}`, which means the same to a shell"
        else:
            advice += f", or a price as `{written}.00`"
    if first.number == 1 and not first.fence:
        advice += "; if an argument is meant, the first is `$0`"
    related = tuple(RelatedSpan(file, use.span, "and here") for use in uses[1:10])
    return Finding(file, first.span, message, advice, fix, None, ("claude-code",), related)
