"""Finds what a runtime starts by itself: the hooks of a skill and of its plugin, and the plugin's servers."""

import shlex
from collections.abc import Iterator

from skilllint.fs.paths import upward
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.inventory.items import Code, Item, Topic, Trigger, excerpt, known_hosts_in
from skilllint.model.library import Library
from skilllint.model.manifests import CLAUDE_MARKETPLACE, CLAUDE_PLUGIN, CODEX_PLUGIN, PLUGIN_HOOKS, document_of
from skilllint.model.plugins import local_entries, marketplaces_around
from skilllint.model.skill import Skill
from skilllint.syntax.json import JsonValue
from skilllint.syntax.yaml.tree import Kind

# A manifest's key, with what it starts and the file that is read even if the manifest does not name it.
_STARTED = {
    "hooks": (Trigger.HOOK, PLUGIN_HOOKS),
    "mcpServers": (Trigger.LOAD, ".mcp.json"),
    "lspServers": (Trigger.LOAD, ".lsp.json"),
    "monitors": (Trigger.LOAD, "monitors/monitors.json"),
}
_WRAPPERS = ("", *_STARTED)
_VARIABLE = regex(r"\$\{?([A-Z_][A-Z\d_]*+)")


def skill_hooks(skill: Skill) -> Iterator[Code | Item]:
    file = skill.file
    for field in (field for field in skill.frontmatter.fields if field.key in ("hooks", "<<")):
        if field.node is None:
            yield Item(Topic.UNREAD, "hooks that are not valid YAML", file, _line(file, field.key_span.start))
        waiting = [(field.node, "")] if field.node else []
        while waiting:
            node, event = waiting.pop()
            values = {key.text: value for key, value in node.pairs()}
            waiting += ((value, key if event in _WRAPPERS else event) for key, value in values.items())
            waiting += ((child, event) for child in node.children if node.kind is Kind.LIST)
            arguments = [word.text for word in values["args"].children] if "args" in values else []
            for key, value in values.items():
                line = _line(file, field.span_of(value).start) + (value.style in ("|", ">"))
                yield from _started(key, value.text, arguments, Code(file, file, Trigger.HOOK, line, True, event))


def plugins_of(skill: Skill) -> list[Library]:
    """Return the folders at and above a skill that are, or are laid out as, a plugin."""
    repository, disk = skill.repository, skill.repository.disk
    listed = {folder for market in marketplaces_around(skill.library) for folder in local_entries(market)}
    return [
        skill.workspace.library(folder, repository)
        for folder in upward(skill.folder, repository.top)
        if folder in listed
        or (folder == skill.library.folder and disk.has(folder, "skills") and disk.has(folder, "hooks"))
        or any(repository.locate(folder, name).kind is PathKind.FILE for name in (CLAUDE_PLUGIN, CODEX_PLUGIN))
    ]


def plugin_hooks(plugin: Library) -> Iterator[Code | Item]:
    manifests: list[tuple[File, JsonValue]] = []
    for file in _files(plugin, [CLAUDE_PLUGIN, CODEX_PLUGIN]):
        if root := document_of(file).root:
            manifests.append((file, root))
        else:
            yield Item(Topic.UNREAD, "a manifest that is not valid JSON", file)
    for market in marketplaces_around(plugin):
        entries = local_entries(market).get(plugin.folder, ())
        manifests += ((market.manifests[CLAUDE_MARKETPLACE], entry) for entry in entries)
    for key, (when, usual) in _STARTED.items():
        for file, manifest in manifests:
            if inline := manifest.at(key):
                yield from _started_in(file, inline, when)
        for file in _files(plugin, [usual, *(path.data for _, root in manifests for path in root.strings(key))]):
            if root := document_of(file).root:
                yield from _started_in(file, root, when)
            else:
                yield Item(Topic.UNREAD, "a manifest that is not valid JSON", file)


def _files(plugin: Library, names: list[str]) -> list[File]:
    found = (plugin.repository.locate(plugin.folder, name.removeprefix("${CLAUDE_PLUGIN_ROOT}/")) for name in names)
    return [plugin.file_at(path) for path in sorted({path for kind, path, _ in found if kind is PathKind.FILE})]


def _started_in(file: File, root: JsonValue, when: Trigger) -> Iterator[Code | Item]:
    waiting = [(root, "")]
    while waiting:
        node, event = waiting.pop()
        arguments = [word.data for word in node.strings("args")]
        for key, value in node.members.items():
            if isinstance(value.data, str):
                code = Code(file, file, when, _line(file, value.span.start), True, event)
                yield from _started(str(key), value.data, arguments, code)
            else:
                waiting.append((value, key if isinstance(key, str) and event in _WRAPPERS else event))


def _started(key: str, text: str, arguments: list[str], code: Code) -> Iterator[Code | Item]:
    """Yield what one entry of a hook or a server starts."""
    if key == "command" and text.strip():
        line = " ".join([text, *(word if word.startswith("$") else shlex.quote(word) for word in arguments)])
        yield code._replace(source=excerpt(code.file, line, ".sh"))
    elif key == "url" and text:
        request = Item(Topic.COMMANDS, "HTTP request", code.file, code.first_line, code.when, True, text, code.event)
        yield request
        hosts = known_hosts_in(text)
        yield from (Item(Topic.HOSTS, host, code.file, code.first_line) for host in hosts)
        if not hosts:
            yield Item(Topic.UNREAD, "an address built at run time", code.file, code.first_line)
    elif key == "prompt" and text:
        yield Item(Topic.UNREAD, "a hook that prompts a model", code.file, code.first_line)
    elif key != "matcher":  # A header, or a variable of a server.
        names = (name for name in _VARIABLE.findall(text) if name != "CLAUDE_PLUGIN_ROOT")
        yield from (Item(Topic.ENVIRONMENT, name, code.file, code.first_line) for name in names)


def _line(file: File, offset: int) -> int:
    return file.lines.position(offset).line
