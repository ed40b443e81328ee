"""A Claude Code plugin's hooks. If one that may guard tools cannot be loaded, the whole plugin is dropped."""

from collections.abc import Iterator

from skilllint.checks.claude_code.hook_shape import EVENTS, GUARDS, hook_faults
from skilllint.checks.manifests.json_errors import not_json
from skilllint.checks.plugins.hook_scripts import lost_hook_scripts
from skilllint.findings import Finding, Safety, replacing
from skilllint.fs.repository import PathKind
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.manifests import CLAUDE_MARKETPLACE, CLAUDE_PLUGIN, PLUGIN_HOOKS, document_of
from skilllint.model.plugins import local_entries, manifest_root
from skilllint.registry import library_rule
from skilllint.runtimes import claude_code
from skilllint.runtimes.index import PLUGIN_MARKERS
from skilllint.severity import Severity
from skilllint.syntax.json import JsonValue
from skilllint.syntax.text import BOM, Span
from skilllint.syntax.yaml.tree import Kind, Node

_ABOUT_THE_FILE = ("$schema", "description")
_TARGETS = (claude_code.RUNTIME.id,)
_SHAPE = 'write `"EVENT": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "..."}]}]`'
_WRAP = 'write `{"hooks": {"EVENT": [...]}}`'
_PLUGIN_LOST = "Claude Code drops the whole plugin, with its skills"
_FILE_LOST = "Claude Code runs none of this file's hooks"


@library_rule("invalid-plugin-hook", Severity.ERROR, Safety.SAFE)
def invalid_plugin_hook(library: Library) -> Iterator[Finding]:
    workspace, market = library.workspace, manifest_root(library, CLAUDE_MARKETPLACE)
    plugins = [workspace.library(folder, library.repository) for folder in local_entries(library)]
    if CLAUDE_PLUGIN in library.manifests:
        plugins = [library, *plugins]
    # A plugin with a manifest is a library of its own, and is checked as one.
    for plugin in dict.fromkeys(p for p in plugins if p is library or CLAUDE_PLUGIN not in p.manifests):
        for file in _hook_files(plugin):
            if workspace.covers(file.path) and file.is_text:
                yield from _of_file(file, is_shared=any(name in plugin.entries for name in PLUGIN_MARKERS))
                if (top := document_of(file)[0]) and (events := top.at("hooks")):
                    yield from lost_hook_scripts(plugin, file, events)
    if root := manifest_root(library, CLAUDE_PLUGIN):
        yield from _of_inline(library.manifests[CLAUDE_PLUGIN], root)
        if events := root.at("hooks"):
            yield from lost_hook_scripts(library, library.manifests[CLAUDE_PLUGIN], events)
    for entry in market.items("plugins") if market else ():
        yield from _of_inline(library.manifests[CLAUDE_MARKETPLACE], entry)
        yield from _files_of_entry(library.manifests[CLAUDE_MARKETPLACE], entry)


def _hook_files(plugin: Library) -> list[File]:
    root = manifest_root(plugin, CLAUDE_PLUGIN)
    named = [path.data for path in root.strings("hooks") if path.data.endswith(".json")] if root else []
    found = (plugin.repository.locate(plugin.folder, path) for path in [PLUGIN_HOOKS, *named])
    return plugin.files_at(sorted({path for kind, path, _ in found if kind is PathKind.FILE}))


def _files_of_entry(file: File, entry: JsonValue) -> Iterator[Finding]:
    for path in entry.strings("hooks"):
        if not (path.data.startswith("./") and path.data.endswith(".json")):
            continue  # `invalid-manifest` reports this.
        is_usual = path.data == f"./{PLUGIN_HOOKS}"
        effect = "shows a load error, although it finds this one itself" if is_usual else "never runs these hooks"
        message = f"a marketplace's entry cannot name a hooks file, so Claude Code {effect}"
        advice = f"keep the hooks in `{PLUGIN_HOOKS}`, and delete `hooks` here"
        yield Finding(file, path.span, message, advice, None, Severity.WARNING, _TARGETS)


def _of_inline(file: File, manifest: JsonValue) -> Iterator[Finding]:
    hooks = manifest.at("hooks") if isinstance(manifest.data, dict) and "hooks" in manifest.data else None
    for value in [hooks, *hooks.items()] if hooks else ():
        if isinstance(value.data, dict):
            yield from _of_events(file, value, is_shared=False)


def _of_file(file: File, *, is_shared: bool) -> Iterator[Finding]:
    """Yield the faults of a hooks file. `is_shared` says that another agent's plugin may read the same one."""
    root, problem = document_of(file)
    if problem:
        yield not_json(file, problem)._replace(severity=Severity.WARNING, targets=_TARGETS)
    elif file.text.startswith(BOM):
        fix = replacing(Span(0, 1), "", "save the file as UTF-8 without a BOM", Safety.SAFE)
        message = f"the file starts with an invisible byte order mark, so {_FILE_LOST}"
        yield Finding(file, Span(0, 1), message, "", fix, Severity.WARNING, _TARGETS)
    elif root:
        yield from _of_top_level(file, root, is_shared=is_shared)
        if (hooks := root.at("hooks")) and isinstance(hooks.data, dict):
            yield from _of_events(file, hooks, is_shared=is_shared)


def _of_top_level(file: File, root: JsonValue, *, is_shared: bool) -> Iterator[Finding]:
    hooks, description = root.at("hooks"), root.at("description")
    others = {key: value for key, value in root.members.items() if key != "hooks" and value.key_span}
    guards = [key for key, value in others.items() if _may_guard({key: value.data})]
    if stray := guards or [key for key, value in others.items() if key in EVENTS and value.data]:
        span = others[stray[0]].key_span or root.span
        yield _lost(file, span, f"{quote(str(stray[0]))} stands outside `hooks`", _WRAP, is_fatal=bool(guards))
    elif hooks is None or hooks.data is None:
        finding = _lost(file, _start(root), "the file has no `hooks` object", _WRAP, is_fatal=_may_guard(root.data))
        if "modules" not in others:
            is_harmful = finding.severity is Severity.ERROR or (root.members.keys() - _ABOUT_THE_FILE and not is_shared)
            yield finding if is_harmful else finding._replace(severity=Severity.INFO)
    elif not isinstance(hooks.data, dict):
        yield _lost(file, _start(hooks), "`hooks` is not an object of events", _WRAP, is_fatal=True)
    elif description and not isinstance(description.data, str):
        is_fatal = any(map(hooks.data.get, GUARDS))
        yield _lost(file, description.span, "`description` is not text", "write it in quotes", is_fatal=is_fatal)


def _of_events(file: File, hooks: JsonValue, *, is_shared: bool) -> Iterator[Finding]:
    for key, value in hooks.members.items():
        if key == "hooks" or (key not in GUARDS and isinstance(value.data, dict) and _holds_guards(key, value)):
            cause, advice = f"{quote(str(key))} stands where an event belongs", "write each event directly in `hooks`"
            yield _lost(file, value.key_span or value.span, cause, advice, is_fatal=_may_guard(value.data))
            return
    faults = hook_faults(_as_node(hooks, file.text), _SHAPE)
    # The worst come first, since only so many findings are listed for a file.
    for event, node, cause, advice, is_under_event in sorted(faults, key=lambda fault: fault.event not in GUARDS):
        span = Span(node.start, node.end)
        if is_under_event and event in GUARDS:
            yield _lost(file, span, cause, advice, is_fatal=True)
        else:
            severity = Severity.INFO if is_shared and not is_under_event else Severity.WARNING
            yield Finding(file, span, f"{cause}, so Claude Code never runs this hook", advice, None, severity, _TARGETS)


def _holds_guards(key: str | int, value: JsonValue) -> bool:
    return any(map(value.data.get, GUARDS)) if key in EVENTS else _may_guard(value.data)


def _may_guard(data: object) -> bool:
    """Return whether misplaced JSON holds a guarding event, or a matcher whose event cannot be told."""
    if not isinstance(data, dict):
        return isinstance(data, list) and any(map(_may_guard, data))
    is_matcher = isinstance(data.get("hooks"), list) and bool(data["hooks"])
    return is_matcher or any(map(data.get, GUARDS)) or any(_may_guard(data[key]) for key in data if key not in EVENTS)


def _start(value: JsonValue) -> Span:
    return Span(value.span.start, value.span.start + 1)


def _lost(file: File, span: Span, cause: str, advice: str, *, is_fatal: bool) -> Finding:
    effect, severity = (_PLUGIN_LOST, Severity.ERROR) if is_fatal else (_FILE_LOST, Severity.WARNING)
    return Finding(file, span, f"{cause}, so {effect}", advice, None, severity, _TARGETS)


def _as_node(value: JsonValue, text: str) -> Node:
    """Return JSON as the YAML tree that it also is, so that one check serves frontmatter and plugins."""
    if isinstance(value.data, str):
        return Node(Kind.SCALAR, *value.span, value.data, '"')
    if not isinstance(value.data, dict | list):
        return Node(Kind.SCALAR, *value.span, text[slice(*value.span)])
    node = Node(Kind.MAP if isinstance(value.data, dict) else Kind.LIST, *value.span)
    for key, member in value.members.items():
        if member.key_span:
            node.children.append(Node(Kind.SCALAR, *member.key_span, str(key), '"'))
        node.children.append(_as_node(member, text))
    return node
