"""Variables in a body that a target hands to the model as they are."""

import re
from collections.abc import Iterator

from skilllint.checks.claude_code.installation import plugin_of
from skilllint.checks.on_demand import may_have_inline_command
from skilllint.findings import Finding, Fix, RelatedSpan, Safety
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.messages import agree, quote
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes import runtime
from skilllint.severity import Severity
from skilllint.syntax.paths import variables
from skilllint.syntax.text import Edit, Span

_SKILL_DIR = "CLAUDE_SKILL_DIR"
_OF_PLUGINS = ("CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA")
_EXPANDED = (_SKILL_DIR, "CLAUDE_PROJECT_DIR", "CLAUDE_SESSION_ID", *_OF_PLUGINS)
_LIKE_SKILL_DIR = (
    "CLAUDE_SKILL_ROOT",
    "CLAUDE_SKILL_PATH",
    "SKILL_DIR",
    "SKILL_ROOT",
    "SKILL_PATH",
    "baseDir",
    "skillDir",
)
_INVENTED = ("CLAUDE_SKILL_NAME", "CLAUDE_MODEL", "CLAUDE_PLUGIN_DIR", "CLAUDE_PROJECT_ROOT")
_NAMES = (*_EXPANDED, *_LIKE_SKILL_DIR, *_INVENTED)
_PATH = regex(r"/[\w./-]{1,200}+")


@skill_rule("unexpanded-variable", Severity.WARNING, Safety.UNSAFE)
def unexpanded_variable(skill: Skill) -> Iterator[Finding]:
    data = skill.file.data
    has_variable = (b"$" in data and (b"CLAUDE_" in data or b"SKILL_" in data)) or (b"}" in data and b"Dir}" in data)
    if not has_variable or not any(placed.installed for placed in skill.placements):
        return
    text, start = skill.file.text, skill.frontmatter.delimiters.body_start
    groups: dict[tuple[str, bool], list[re.Match[str]]] = {}
    for name, match in variables(text, start):
        if name in _NAMES and _is_put_to_use(text, match, name) and not _is_in_refused_command(skill, match.start()):
            groups.setdefault((name, match[0] == f"${{{name}}}"), []).append(match)
    for (name, _), uses in groups.items():
        if not _is_explained(skill, name) and (finding := _finding(skill, name, uses)):
            yield finding


def _is_put_to_use(text: str, match: re.Match[str], name: str) -> bool:
    """Return whether a variable is used and not only talked about. A folder's must start a path or follow `cd`."""
    if name in ("CLAUDE_SESSION_ID", "CLAUDE_SKILL_NAME", "CLAUDE_MODEL"):
        return text[match.start() - 1 : match.start()] + text[match.end() : match.end() + 1] != "``"
    return text.startswith(("/", '"/'), match.end()) or text.endswith(("cd ", 'cd "'), 0, match.start())


def _is_explained(skill: Skill, name: str) -> bool:
    """Return whether the skill sets the variable, says what to put for it, or shows it in a sample of a hook."""
    text = skill.file.text
    if regex(rf"(?<![\w${{]){name}\b|{name}\}}?`? (?:is|means|stands|refers|with|as|=)").search(text):
        return True
    is_for_hooks = name == "CLAUDE_PROJECT_DIR" or name in _OF_PLUGINS
    return is_for_hooks and any(word in text for word in ('"command":', "hooks.json", "PreToolUse", "plugin.json"))


def _finding(skill: Skill, name: str, uses: list[re.Match[str]]) -> Finding | None:
    agents = [target for target in skill.targets if skill.is_installed_for(target) and runtime(target).is_agent]
    written, outside = uses[0][0], name in _OF_PLUGINS and not plugin_of(skill)
    has_default = written.startswith(f"${{{name}:-")
    if has_default and outside:  # Its default is there for just this case.
        return None
    is_exact = name in _EXPANDED and written == f"${{{name}}}" and not outside
    targets = tuple(target for target in agents if target != "claude-code" or not is_exact)
    # One that is not Claude Code's belongs to some other agent, and the rest were never promised it.
    if not targets or (not name.startswith("CLAUDE_") and "claude-code" not in targets):
        return None
    message = agree((runtime(target).title for target in targets), f"leaves {quote(written)} as it is")
    message += " outside a plugin" * (outside and targets == ("claude-code",)) + ", so the agent has to guess its value"
    better = _SKILL_DIR if name in _LIKE_SKILL_DIR else name if name in _EXPANDED and not outside else None
    advice, fix = "write the path from the skill's folder, such as `scripts/build.py`", None
    if targets == ("claude-code",) and better:
        advice = f"write exactly `${{{better}}}`"
        fix = Fix(advice, Safety.UNSAFE, tuple(Edit(Span(*use.span()), f"${{{better}}}") for use in uses))
    elif name in (*_INVENTED, "CLAUDE_SESSION_ID", "CLAUDE_PROJECT_DIR"):
        advice = "say in words what the agent should put here"
    elif targets == ("claude-code",):
        advice = f"write the path from `${{{_SKILL_DIR}}}`"
    is_sound = has_default and name == "CLAUDE_PROJECT_DIR"  # Commands start in the project's folder.
    breaking = None if is_sound else next((use for use in uses if _breaks(skill, name, use)), None)
    first = breaking or uses[0]
    related = tuple(RelatedSpan(skill.file, Span(*use.span()), "and here") for use in uses[:10] if use is not first)
    severity = None if breaking else Severity.INFO
    return Finding(skill.file, Span(*first.span()), message, advice, fix, severity, targets, related)


def _breaks(skill: Skill, name: str, use: re.Match[str]) -> bool:
    """Return False where a model sees through the variable, as it does through `$SKILL_DIR` in prose."""
    from skilllint.model.steps import step_word_at

    file = skill.file
    if use[0].startswith("$"):
        is_known = name.startswith("CLAUDE_")
        return is_known or bool(file.markdown.fence_at(use.start()) or step_word_at(skill, file, use.start()))
    # A published skill may be written for an agent that fills in `{baseDir}`.
    is_in_command = file.text.startswith("/scripts/", use.end()) or bool(file.markdown.fence_at(use.start()))
    return is_in_command and not skill.is_published and not _leads_into_skill(skill, use)


def _leads_into_skill(skill: Skill, use: re.Match[str]) -> bool:
    path = _PATH.match(skill.file.text, use.end())
    return path is not None and skill.repository.locate(skill.folder, path[0].rstrip(".")).kind is not PathKind.MISSING


def _is_in_refused_command(skill: Skill, offset: int) -> bool:
    """Return whether `uncheckable-command` reports the use already."""
    if not skill.memo(may_have_inline_command):
        return False
    from skilllint.checks.claude_code.permissions import is_in_uncheckable_command

    return is_in_uncheckable_command(skill, offset)
