"""What an unfinished merge or edit leaves behind, and a body that has grown too long."""

from collections.abc import Iterator

from skilllint.findings import WHOLE_FILE, Finding
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.load_failures import FailurePattern
from skilllint.model.references.graph import graph_of
from skilllint.model.roles import is_sample_file
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Cause
from skilllint.severity import Severity
from skilllint.syntax.conflicts import Conflict, find_conflicts
from skilllint.syntax.delimiters import DelimiterState
from skilllint.syntax.markdown.code_fences import CodeFence, may_leave_a_fence_open

_EDIT_FORMAT_LABELS = ("SEARCH", "REPLACE", "ORIGINAL", "UPDATED")
_OTHER_DOCUMENTS = (".adoc", ".asc", ".rst")  # Their code blocks are not parsed.
_SAMPLE_WORDS = ("merge", "rebase", "marker", "diff", "resolve", "cherry-pick")
_BROKEN_FRONTMATTER = (FailurePattern(Cause.YAML), FailurePattern(Cause.DUPLICATE_KEY), FailurePattern())
_FENCE = regex(r"\n[ \t>]*+(?:```|~~~)")
_PROSE = regex(r"\n(?:#{2,6} |\r?\n(?:\d++\. |[-*] )?(?:\*\*|[A-Z][a-z]*+,? [\w`]|[^\x00-\u2e7f]))")
_LONGEST_ENDING = 20  # Lines. Closing remarks read the same after a stray fence.
_MOST_LINES = 500
_MOST_TOKENS = 5000


@skill_rule("conflict-marker", Severity.ERROR)
def conflict_marker(skill: Skill) -> Iterator[Finding]:
    for file in skill.files.values():
        for conflict in find_conflicts(file.text) if "conflict" in file.prefilter_hits else ():
            if _is_sample(file, conflict):
                continue
            is_in_header = file is skill.file and conflict.marker.start <= skill.frontmatter.delimiters.body_start
            message = "this marker is left over from a merge"
            if conflict.is_whole:
                message = "a merge was left unfinished here, so the file holds both versions"
            advice = "keep one version, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines"
            yield Finding(file, conflict.marker, message, advice, explains=_BROKEN_FRONTMATTER if is_in_header else ())


def _is_sample(file: File, conflict: Conflict) -> bool:
    """Return whether the markers are a sample of a conflict, or of an edit format that borrows them."""
    start, end = conflict.marker
    if file.text[start + 8 : end].strip() in _EDIT_FORMAT_LABELS:
        return True
    if not file.is_markdown:
        may_show_one = is_sample_file(file.name) or file.suffix in _OTHER_DOCUMENTS
        return "conflict" in file.name.lower() or (may_show_one and file.memo(_speaks_of_conflicts))
    fence = file.markdown.fence_at(start)
    if fence is None or conflict.end > fence.end:
        return False
    lead_in = file.text[max(fence.start - 300, 0) : fence.opening.end].lower()
    return file.memo(_speaks_of_conflicts) or any(word in lead_in for word in _SAMPLE_WORDS)


def _speaks_of_conflicts(file: File) -> bool:
    text = file.text.lower()
    return any(word in text for word in ("conflic", "conflit", "konflikt", "конфликт", "冲突", "競合", "충돌"))


@skill_rule("unclosed-code-fence", Severity.WARNING)
def unclosed_code_fence(skill: Skill) -> Iterator[Finding]:
    for file in graph_of(skill).documents:
        for fence in file.markdown.fences if may_leave_a_fence_open(file.data) else ():
            if fence.is_closed or not file.text[fence.opening.end : fence.end].strip():
                continue
            is_last = fence.end == len(file.text)
            swallowed = "the rest of the file" if is_last else "everything up to the next block"
            # A bare fence looks the same whether it opens or closes, so the one without a partner may be earlier.
            which = (
                "this code fence"
                if fence.info or fence is file.markdown.fences[0]
                else "this code fence or one above it"
            )
            message = f"{which} is never closed, so {swallowed} reads as code"
            advice = "close it; a sample that holds fences needs a longer one around it"
            is_harmless = _is_indented(file, fence) or (is_last and not _swallows_prose(file, fence))
            yield Finding(file, fence.opening, message, advice, severity=Severity.INFO if is_harmless else None)
            break  # Which fences open and which close is a guess from here on.


def _is_indented(file: File, fence: CodeFence) -> bool:
    """Return whether a fence is indented, so that it ends with its list item at the latest."""
    return file.text.endswith(("  ", "\t"), 0, fence.start)


def _swallows_prose(file: File, fence: CodeFence) -> bool:
    """Return whether another block, or a heading or paragraph that is no part of the sample, follows an open fence."""
    inside = file.text[fence.opening.end : fence.end]
    if _FENCE.search(inside):
        return True
    may_close_a_block = not fence.info and len(file.markdown.fences) > 1
    if may_close_a_block and inside.rstrip().count("\n") <= _LONGEST_ENDING:
        return False
    return fence.language not in ("markdown", "md") and _PROSE.search(inside) is not None


@skill_rule("empty-body", Severity.WARNING)
def empty_body(skill: Skill) -> Iterator[Finding]:
    delimiters, text = skill.frontmatter.delimiters, skill.file.text
    is_blank = len(text) == delimiters.body_start or text[delimiters.body_start :].isspace()
    if delimiters.state is DelimiterState.SOUND and is_blank and not _works_without_a_body(skill):
        message = "nothing follows the frontmatter, so an agent that picks this skill gets no instructions"
        yield Finding(
            skill.file,
            delimiters.closing,
            message,
            "write the steps below this line",
            explains=(FailurePattern(Cause.EMPTY_BODY),),
        )


def _works_without_a_body(skill: Skill) -> bool:
    return any(skill.frontmatter.get(key) for key in ("hooks", "filePath", "command-dispatch"))


@skill_rule("long-body", Severity.INFO)
def long_body(skill: Skill) -> Iterator[Finding]:
    start = skill.frontmatter.delimiters.body_start
    text = skill.file.text
    lines = text.count("\n", start) + (not text.endswith("\n"))
    tokens = (len(skill.file.data) - start) // 4
    # Where the body is in every prompt, `costly-body` reports its tokens.
    is_costly = tokens > _MOST_TOKENS and not any(runtime(target).attaches_body for target in skill.targets)
    if lines > _MOST_LINES or is_costly:
        size = f"{lines:,} lines and about {round(tokens, -2):,} tokens"
        message = f"the body has {size}, all of which is loaded whenever the skill is used"
        advice = (
            f"the specification advises {_MOST_LINES} lines and {_MOST_TOKENS:,} tokens: move detail to `references/`"
        )
        yield Finding(skill.file, WHOLE_FILE, message, advice, size=skill.file.portable_size)
