"""The description, which is all that an agent knows of a skill until it picks it."""

from collections.abc import Iterator

from skilllint.findings import Finding
from skilllint.lazy import regex
from skilllint.model.load_failures import FailurePattern
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Cause
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Field, trailing_comment

_MAX_LENGTHS = {"description": 1024, "compatibility": 500}
_BLOCK_MARKS = (">", ">-", ">+", "|", "|-", "|+")
_WHAT_TO_WRITE = "say what the skill does and when to use it"
_PLACEHOLDER_HINTS = ("todo", "tbd", "fixme", "descri", "lorem", "placeholder", "{{", "what this", "what the skill")
_PLACEHOLDER = regex(
    r"(?is)\W*+(?:(?:todo|tbd|fixme|placeholder)(?:\W*+\Z|\s*+[:\]–—]|\s++-\s)|lorem ipsum"
    r"|(?>(?:(?:an?|the|your|skill|brief|short|clear|one-line|no|add|enter|insert|write|todo)\W++){0,5})description"
    r"(?: goes)?(?: here| provided| available)?\W*+\Z"
    r"|replace (?:this )?with (?:an? |the |your )?(?:\w++ )??description"
    r"|(?:describe|(?:an? )?(?:\w++ )??description of) what (?:this|the|your) skill does"
    r"|what (?:this|the) skill does and when)"
    r"|\{\{[^{}]*+\}\}\Z"
)
_ENGLISH_WORDS = frozenset(["the", "and", "with", "from", "of", "that", "your", "into", "by"])
_CUES = (
    *("when", "use ", "used ", "useful", "using this", "trigger", "if ", "for ", "invoke", "activate", "appl"),
    *("before ", "after ", "during ", "while ", "ask", "request", "mention", "need", "want", "should", "upon "),
    *("anytime", "any time", "every time", "each time", "in case", "reach ", "call this", "load ", "keywords"),
)


def _description(skill: Skill) -> Field | None:
    field = skill.frontmatter.get("description")
    return field if field and field.text and not field.is_blank else None


@skill_rule("missing-description", Severity.ERROR)
def missing_description(skill: Skill) -> Iterator[Finding]:
    field, explains = skill.frontmatter.get("description"), (FailurePattern(key="description"),)
    if field and field.is_blank and not _is_all_comment(skill, field):
        yield Finding(skill.file, field.span, "the description is blank", _WHAT_TO_WRITE, explains=explains)
    elif skill.frontmatter.lacks("description"):
        message, advice = "the frontmatter has no `description`", f"add one, and {_WHAT_TO_WRITE}"
        yield Finding(skill.file, skill.frontmatter.delimiters.opening, message, advice, explains=explains)


def _is_all_comment(skill: Skill, field: Field) -> bool:
    return field.value_span.start == field.value_span.end and trailing_comment(skill.file.text, field) is not None


@skill_rule("description-too-long", Severity.ERROR)
def description_too_long(skill: Skill) -> Iterator[Finding]:
    return _too_long(skill, "description")


@skill_rule("compatibility-too-long", Severity.ERROR)
def compatibility_too_long(skill: Skill) -> Iterator[Finding]:
    return _too_long(skill, "compatibility")


def _too_long(skill: Skill, key: str) -> Iterator[Finding]:
    field, limit = skill.frontmatter.get(key), _MAX_LENGTHS[key]
    if field and field.text and (length := len(field.text.strip())) > limit:
        message = f"`{key}` has {length:,} characters, and the limit is {limit:,}"
        advice = f"move {length - limit:,} or more of them to the body"
        yield Finding(
            skill.file, field.value_span, message, advice, explains=(FailurePattern(Cause.LENGTH, key),), size=length
        )


@skill_rule("cut-description", Severity.INFO)
def cut_description(skill: Skill) -> Iterator[Finding]:
    for target in skill.targets:
        model, length = runtime(target), len(skill.summary.description)
        longest, field = model.longest_description, skill.frontmatter.get("description")
        if field and longest and length > longest and skill.readings[target].loaded:
            message = f"{model.title} shows the model only {longest} of the description's {length:,} characters"
            advice = "put the words that say when to use the skill first"
            yield Finding(skill.file, field.value_span, message, advice, targets=(target,))


@skill_rule("lost-description", Severity.ERROR)
def lost_description(skill: Skill) -> Iterator[Finding]:
    field = _description(skill)
    if field and skill.summary.description in _BLOCK_MARKS:
        message = f"the description is only `{skill.summary.description}`: a tool kept this YAML mark and lost the text"
        advice = "restore the text from the original, on one line"
        yield Finding(skill.file, field.value_span, message, advice, explains=(FailurePattern(key="description"),))


@skill_rule("placeholder-description", Severity.ERROR)
def placeholder_description(skill: Skill) -> Iterator[Finding]:
    field = _description(skill)
    if field and _is_placeholder(skill.summary.description):
        message = "the description is a leftover placeholder, so no agent will know when to pick this skill"
        yield Finding(skill.file, field.value_span, message, _WHAT_TO_WRITE)


def _is_placeholder(description: str) -> bool:
    start = description[:60].lower()
    return any(hint in start for hint in _PLACEHOLDER_HINTS) and bool(_PLACEHOLDER.match(description))


@skill_rule("description-without-trigger", Severity.INFO)
def description_without_trigger(skill: Skill) -> Iterator[Finding]:
    field, text = _description(skill), skill.summary.description.lower()
    if field is None or any(cue in text for cue in _CUES) or _is_placeholder(text):
        return
    is_for_the_model = skill.frontmatter.text("disable-model-invocation") != "true"
    has_own_key = any(skill.frontmatter.get(key) for key in ("when_to_use", "paths"))
    # Only English can be checked, and a description that mixes scripts may give its trigger in the other.
    is_english = not _ENGLISH_WORDS.isdisjoint(text.split()) and all(c.isascii() for c in text if c.isalpha())
    if is_for_the_model and is_english and not has_own_key:
        message = "the description does not say when to use the skill, so an agent has to guess"
        yield Finding(skill.file, field.value_span, message, 'add a sentence such as "Use when the user asks for ..."')
