"""Reports a plugin's hook that runs a script which the plugin does not hold, or by a path that misses it."""

from collections.abc import Iterator
from itertools import islice

from skilllint.findings import Finding
from skilllint.fs.paths import suffix_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.roles import GENERATED_FOLDERS
from skilllint.runtimes import claude_code
from skilllint.severity import Severity
from skilllint.syntax.json import JsonValue
from skilllint.syntax.launch import launch_of
from skilllint.syntax.shebang import SCRIPT_SUFFIXES
from skilllint.syntax.shell import parse_shell

_FROM_THE_PLUGIN = regex(r"""\$\{?CLAUDE_PLUGIN_ROOT\}?"?/([\w./-]{1,300}+)""")
_MOST_HOOKS = 500


def lost_hook_scripts(plugin: Library, file: File, events: JsonValue) -> Iterator[Finding]:
    matchers = (matcher for event in events.members.values() for matcher in event.items())
    for hook in islice((hook for matcher in matchers for hook in matcher.items("hooks")), _MOST_HOOKS):
        if not (command := hook.string("command")):
            continue
        if path := _lost_script(plugin, command.data):
            message = f"the plugin has no {quote(path)}, so this hook fails each time"
            advice = "add the file, or correct the path, which counts from the plugin's top"
        elif path := _relative_script(plugin, command.data):
            message = f"hooks run in the user's project, where {quote(path)} is not found, so this hook fails"
            advice = f"write {quote('${CLAUDE_PLUGIN_ROOT}/' + path.removeprefix('./'))}"
        else:
            continue
        yield Finding(file, command.span, message, advice, None, Severity.WARNING, (claude_code.RUNTIME.id,))


def _lost_script(plugin: Library, text: str) -> str | None:
    """Return the missing script that a command surely runs. Only one that names a missing script is parsed."""
    lost = {path for path in _FROM_THE_PLUGIN.findall(text) if _is_lost(plugin, path)}
    for command in parse_shell(text).commands if lost else ():
        script = None if command.is_conditional or command.is_guarded else launch_of(command.words).script
        if script and (found := _FROM_THE_PLUGIN.fullmatch(script.text)) and found[1] in lost:
            return found[1]
    return None


def _relative_script(plugin: Library, text: str) -> str | None:
    """Return the plugin's script that a command starts with, if its path counts from the plugin's top."""
    if "PLUGIN_ROOT" in text or "/" not in text:
        return None
    for command in parse_shell(text).commands[:1]:
        launch = launch_of(command.words)
        script = None if launch.is_module else launch.script
        is_relative = script and script.is_literal and not script.text.startswith(("/", "~", ".claude/", "./.claude/"))
        if script and is_relative and plugin.repository.locate(plugin.folder, script.text).kind is PathKind.FILE:
            return script.text
    return None


def _is_lost(plugin: Library, path: str) -> bool:
    is_shipped = suffix_of(path) in SCRIPT_SUFFIXES and GENERATED_FOLDERS.isdisjoint(path.split("/"))
    return is_shipped and plugin.repository.locate(plugin.folder, path).kind is PathKind.MISSING
