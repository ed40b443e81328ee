"""Tool calls that a skill asks for and Claude Code cannot make: a question from a fork, a call to a user's skill."""

import re
from collections.abc import Iterator
from itertools import islice

from skilllint.checks.claude_code.fields import claude_fields
from skilllint.checks.claude_code.installation import plugin_name, plugin_of
from skilllint.findings import Finding
from skilllint.fs.paths import parent_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.markdown.skill_calls import CALL_IN_PROSE, SKILL_CALLS, TOOL_CALL
from skilllint.syntax.text import Span

_QUESTION_TOOL = regex(r"AskUserQuestion")
_ASKS = regex(r"(?i)\b(?:ask|confirm with|wait for) the user\b")
_STARTS_A_STEP = regex(r"(?i)\A[\W\d]*+\Z|(?:\b(?:then|and)|,) \Z")
_MOST_MENTIONS = 500
_CONTEXT_LENGTH = 200
_SENTENCE_END = regex(r"[.!?]\s|\n\s*+(?:[-*|#\n]|\d++\.)")
# Words of the same sentence which show that the model is not the one to act. They only ever lower a finding.
_CUES = {
    "denied": regex(r"(?i)\b(?:not|no|never|cannot|without|unavailable|instead of|avoid|lacks?)\b|n['’]t\b"),
    "left to another": regex(r"(?i)\b(?:parent|caller|orchestrator|main (?:agent|conversation|session|thread))\b"),
    "left to the user": regex(
        r"(?i)\b(?:users? (?:to|can|may|should|must|will|runs?|invokes?)|tell|suggest|recommend|remind|you (?:can|may)"
        r"|they|manually|yourself|instead)\b"
    ),
}


@skill_rule("question-in-fork", Severity.WARNING)
def question_in_fork(skill: Skill) -> Iterator[Finding]:
    if not any(field.text == "fork" for field in claude_fields(skill, "context")):
        return
    text, start = skill.file.text, skill.frontmatter.delimiters.body_start
    granted = next((_QUESTION_TOOL.search(text, *field.span) for field in claude_fields(skill, "allowed-tools")), None)
    named = list(islice(_QUESTION_TOOL.finditer(text, start), _MOST_MENTIONS))
    for use in named or islice(_ASKS.finditer(text, start), _MOST_MENTIONS):
        sentence = _sentence(text, Span(*use.span()))
        is_denied = _CUES["denied"].search(_clause(sentence, use[0])) or _CUES["left to another"].search(sentence)
        if not is_denied and not skill.file.markdown.is_comment(use.start()):
            message = (
                "with `context: fork`, Claude Code gives the skill no `AskUserQuestion`, so it cannot ask the user"
            )
            advice = "drop `context: fork`, or take the answer from the skill's arguments"
            severity = None if named or granted else Severity.INFO
            yield Finding(skill.file, Span(*use.span()), message, advice, None, severity, ("claude-code",))
            return


@skill_rule("user-only-call", Severity.WARNING)
def user_only_call(skill: Skill) -> Iterator[Finding]:
    if "claude-code" not in skill.targets or skill.file.is_too_long_to_parse:
        return
    text, start, reported = skill.file.text, skill.frontmatter.delimiters.body_start, set()
    grants = [field.span for field in claude_fields(skill, "allowed-tools")]
    searches = [
        *((pattern, Span(start, len(text))) for pattern in SKILL_CALLS),
        *((TOOL_CALL, span) for span in grants),
    ]
    for pattern, place in searches:
        for call in islice(pattern.finditer(text, *place), _MOST_MENTIONS):
            prefix, name = call.groups()
            if name in reported or " by " in call[0] or not _is_user_only(skill, prefix, name):
                continue
            span, is_prose = Span(*call.span(2)), pattern is CALL_IN_PROSE
            sentence = _sentence(text, span) if span.start >= start else ""
            if _CUES["denied"].search(_clause(sentence, call[0])) or (
                is_prose and _is_for_the_user(skill, span, sentence)
            ):
                continue
            reported.add(name)
            message = f"`{name}` has `disable-model-invocation`, so Claude Code refuses when the model calls it"
            advice = f"tell the user to run `/{name}`, or drop `disable-model-invocation` there"
            is_advice = is_prose and _may_be_advice(skill, call)
            yield Finding(
                skill.file, span, message, advice, None, Severity.INFO if is_advice else None, ("claude-code",)
            )


def _may_be_advice(skill: Skill, call: re.Match[str]) -> bool:
    """Return whether words may be meant for the user, or only point to a skill, as "use" and "run `/name`" do."""
    verb = call[0].partition(" ")[0].lower()
    if verb not in ("run", "use"):
        return False
    before = call.string[max(call.start() - _CONTEXT_LENGTH, 0) : call.start()].rpartition("\n")[2]
    is_a_step = verb == "run" and "/" not in call[0] and _STARTS_A_STEP.search(before)
    return not (is_a_step and skill.is_installed_for("claude-code"))


def _is_user_only(skill: Skill, prefix: str | None, name: str) -> bool:
    repository, folder = skill.repository, parent_of(skill.folder)
    if name == skill.folder_name or skill.folder == repository.top or not repository.disk.has(folder, name):
        return False
    kind, path, _ = repository.locate(folder, f"{name}/SKILL.md")
    if kind is not PathKind.FILE or not skill.workspace.skill(path, repository).summary.is_manual:
        return False
    return prefix is None or ((plugin := plugin_of(skill)) is not None and plugin_name(plugin) == prefix)


def _is_for_the_user(skill: Skill, span: Span, sentence: str) -> bool:
    """Return whether a mention is in a sample, a table or a quotation, or in a sentence that leaves it to the user."""
    text = skill.file.text
    line = text[max(span.start - _CONTEXT_LENGTH, 0) : span.start].rpartition("\n")[2]
    is_shown = line.lstrip().startswith((">", "|")) or line.count('"') % 2 or skill.file.markdown.fence_at(span.start)
    return bool(is_shown or _CUES["left to the user"].search(sentence))


def _sentence(text: str, span: Span) -> str:
    before = _SENTENCE_END.split(text[max(span.start - _CONTEXT_LENGTH, 0) : span.start])[-1]
    return before + _SENTENCE_END.split(text[span.start : span.end + _CONTEXT_LENGTH])[0]


def _clause(sentence: str, mention: str) -> str:
    """Return the part of a sentence around a mention, without a condition such as "if there is no file"."""
    clause = next((part for part in regex(r"[,;—]|: ").split(sentence) if mention in part), sentence)
    before, _, after = clause.partition(mention)
    return before + regex(r" (?:if|when|unless|to|with) ").split(after)[0]
