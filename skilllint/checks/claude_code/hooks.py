"""The `hooks` field: a map from event to matchers, each with a list of handlers."""

from collections.abc import Iterator

from skilllint.checks.claude_code.fields import claude_fields
from skilllint.findings import Finding
from skilllint.messages import closest, listing, quote
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.yaml.tree import Kind, Node

_GUARDS = ("PreToolUse", "PermissionRequest")
_EVENTS = (
    *(*_GUARDS, "PermissionDenied", "PostToolUse", "PostToolUseFailure", "PostToolBatch", "PreSkillShellCommand"),
    *("Setup", "SessionStart", "SessionEnd", "UserPromptSubmit", "UserPromptExpansion", "Notification", "Interrupt"),
    *("Stop", "StopFailure", "SubagentStart", "SubagentStop", "TeammateIdle", "TaskCreated", "TaskCompleted"),
    *("PreCompact", "PostCompact", "PreModelSwitch", "PostModelSwitch", "Elicitation", "ElicitationResult"),
    *("ConfigChange", "InstructionsLoaded", "CwdChanged", "FileChanged", "DirectoryAdded", "MessageDisplay"),
    *("WorktreeCreate", "WorktreeRemove"),
)
_BY_LETTERS = {event.lower(): event for event in _EVENTS}
_NEEDS = {"command": "command", "prompt": "prompt", "agent": "prompt", "http": "url", "mcp_tool": "tool"}
_SHAPE = "write `EVENT: [{matcher: Bash, hooks: [{type: command, command: ...}]}]`, or the same in block style"


@skill_rule("invalid-hook", Severity.WARNING)
def invalid_hook(skill: Skill) -> Iterator[Finding]:
    field = next(claude_fields(skill, "hooks"), None)
    if field is None or field.node is None:
        return
    # In a published skill, `hooks` with none of Claude Code's events is meant for some other tool.
    unrelated = None if skill.is_installed_for("claude-code") else Severity.INFO
    faults = [] if field.node.kind is Kind.MAP else [("", field.node, "`hooks` is not a map of events", _SHAPE)]
    for key, matchers in field.node.pairs():
        if key.text in _EVENTS:
            faults += ((key.text, *fault) for fault in _faults(matchers))
        else:
            meant = _BY_LETTERS.get(closest(key.text.lower(), _BY_LETTERS, 0.8) or "", "")
            advice = f"write `{meant}`" if meant else "name an event such as `PreToolUse`, `PostToolUse` or `Stop`"
            faults.append((meant, key, f"{quote(key.text)} is no hook event", advice))
    for event, node, cause, advice in faults:
        severity = Severity.ERROR if event in _GUARDS else None if event else unrelated
        message = f"{cause}, so Claude Code never runs this hook"
        yield Finding(skill.file, field.span_of(node), message, advice, None, severity, ("claude-code",))


def _faults(matchers: Node) -> Iterator[tuple[Node, str, str]]:
    if matchers.kind is not Kind.LIST:
        if matchers.text or matchers.children:
            yield matchers, "this is not a list of matchers", _SHAPE
        return
    for matcher in matchers.children:
        handlers = matcher.get("hooks")
        if handlers is None or handlers.kind is not Kind.LIST:
            yield matcher, "this matcher has no `hooks` list", _SHAPE
            continue
        for handler in handlers.children:
            kind = handler.get("type")
            if kind is None or kind.text not in _NEEDS:
                cause = f"{quote(kind.text)} is no type of hook" if kind else "this handler has no `type`"
                yield kind or handler, cause, f"give it `type:` {listing((f'`{name}`' for name in _NEEDS), 'or')}"
            elif handler.get(_NEEDS[kind.text]) is None:
                yield handler, f"this handler has no `{_NEEDS[kind.text]}`", f"add `{_NEEDS[kind.text]}:`"
