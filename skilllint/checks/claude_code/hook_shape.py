"""The shape of Claude Code's hooks: a map from event to matchers, each with a list of handlers."""

from collections.abc import Callable, Iterator

from skilllint.lazy import regex
from skilllint.messages import closest, listing, quote
from skilllint.records import NamedTuple
from skilllint.runtimes.parsing.dialects import BUN
from skilllint.runtimes.parsing.scalars import Type
from skilllint.syntax.yaml.tree import Kind, Node

GUARDS = ("PreToolUse", "PermissionRequest", "PreSkillShellCommand")
EVENTS = (
    *(*GUARDS, "PermissionDenied", "PostToolUse", "PostToolUseFailure", "PostToolBatch"),
    *("Setup", "SessionStart", "SessionEnd", "UserPromptSubmit", "UserPromptExpansion", "Notification", "Interrupt"),
    *("Stop", "StopFailure", "SubagentStart", "SubagentStop", "TeammateIdle", "TaskCreated", "TaskCompleted"),
    *("PreCompact", "PostCompact", "PreModelSwitch", "PostModelSwitch", "Elicitation", "ElicitationResult"),
    *("ConfigChange", "InstructionsLoaded", "CwdChanged", "FileChanged", "DirectoryAdded", "MessageDisplay"),
    *("WorktreeCreate", "WorktreeRemove"),
)
_BY_LETTERS = {event.lower(): event for event in EVENTS}
_MOST_GUESSES = 50
_NEEDS = {
    "command": ("command",),
    "prompt": ("prompt",),
    "agent": ("prompt",),
    "http": ("url",),
    "mcp_tool": ("server", "tool"),
}
_URL = regex(r" *+[A-Za-z][A-Za-z0-9+.-]*+:")
_NOT_POSITIVE = regex(r"-|\+?[0.]++(?:[eE]|$)")


def _is(wanted: Type) -> Callable[[Node], bool]:
    return lambda node: BUN.type_of(node) is wanted


_TEXT = ("text", _is(Type.STRING))
_SWITCH = ("`true` or `false`, without quotes", _is(Type.BOOLEAN))
_VALUES: dict[str, tuple[str, Callable[[Node], object]]] = {
    **dict.fromkeys(["command", "prompt", "server", "tool", "if", "statusMessage"], _TEXT),
    **dict.fromkeys(["async", "asyncRewake", "once"], _SWITCH),
    "timeout": (
        "a number of seconds above 0, without quotes",
        lambda node: BUN.type_of(node) is Type.NUMBER and not _NOT_POSITIVE.match(node.text),
    ),
    "args": ("a list of strings", lambda node: node.kind is Kind.LIST and all(map(_is(Type.STRING), node.children))),
    "shell": ("`bash` or `powershell`", lambda node: node.text in ("bash", "powershell")),
    "url": ("a URL", lambda node: _URL.match(node.text)),
}
_OF_EVERY_TYPE = ("timeout", "if", "statusMessage", "once")
_OF_COMMANDS = ("args", "async", "asyncRewake", "shell")


class HookFault(NamedTuple):
    event: str
    """The event that the hook is for, or was likely meant for. It is empty if there is no telling."""
    node: Node
    cause: str
    advice: str
    is_under_event: bool = False
    """Whether the fault lies under an event that Claude Code knows."""


def hook_faults(hooks: Node, shape: str) -> Iterator[HookFault]:
    """Yield what Claude Code rejects in a map of events. `shape` is the advice that shows a sound one."""
    if hooks.kind is not Kind.MAP:
        yield HookFault("", hooks, "`hooks` is not a map of events", shape)
    for index, (key, matchers) in enumerate(hooks.pairs()):
        if key.text in EVENTS:
            yield from (HookFault(key.text, *fault, is_under_event=True) for fault in _of_event(matchers, shape))
        else:
            near = closest(key.text.lower(), _BY_LETTERS, 0.8) if index < _MOST_GUESSES else None
            meant = _BY_LETTERS.get(near or "", "")
            advice = f"write `{meant}`" if meant else "name an event such as `PreToolUse`, `PostToolUse` or `Stop`"
            yield HookFault(meant, key, f"{quote(key.text)} is not a hook event", advice)


def _of_event(matchers: Node, shape: str) -> Iterator[tuple[Node, str, str]]:
    if matchers.kind is not Kind.LIST:
        if BUN.type_of(matchers) is not Type.NULL:
            yield matchers, "this is not a list of matchers", shape
        return
    for matcher in matchers.children:
        handlers, pattern = matcher.get("hooks"), matcher.get("matcher")
        if handlers is None or handlers.kind is not Kind.LIST:
            yield matcher, "this matcher has no `hooks` list", shape
            continue
        if pattern is not None and BUN.type_of(pattern) is not Type.STRING:
            yield pattern, "`matcher` is not text", 'write one pattern, such as `"Edit|Write"`, or delete the key'
        for handler in handlers.children:
            yield from _of_handler(handler)


def _of_handler(handler: Node) -> Iterator[tuple[Node, str, str]]:
    kind = handler.get("type")
    if kind is None or kind.text not in _NEEDS:
        cause = f"{quote(kind.text)} is not a type of hook" if kind else "this handler has no `type`"
        yield kind or handler, cause, f"give it the `type` {listing((f'`{name}`' for name in _NEEDS), 'or')}"
        return
    for key in (*_NEEDS[kind.text], *_OF_EVERY_TYPE, *(_OF_COMMANDS if kind.text == "command" else ())):
        value, (wanted, is_sound) = handler.get(key), _VALUES[key]
        if value is None and key in _NEEDS[kind.text]:
            yield handler, f"this handler has no `{key}`", f"add `{key}`"
        elif value is not None and not is_sound(value):
            yield value, f"`{key}` has a value that it cannot take", f"write {wanted}"
