"""A marketplace's name, and entries that disagree with each other or with their plugins."""

from collections.abc import Iterator
from itertools import zip_longest

from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.fs.paths import join, name_of
from skilllint.lazy import regex
from skilllint.messages import closest, quote
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.manifests import (
    CLAUDE_MARKETPLACE,
    CLAUDE_PLUGIN,
    CODEX_MARKETPLACE,
    CODEX_PLUGIN,
    plugin_sources,
)
from skilllint.model.plugins import manifest_root
from skilllint.registry import library_rule
from skilllint.runtimes import claude_code, codex
from skilllint.severity import Severity
from skilllint.syntax.json import JsonValue

_CLAUDE = (claude_code.RUNTIME.id,)
_ANTHROPICS = """agent-skills anthropic-agent-skills anthropic-marketplace anthropic-plugins anthropic-plugin-directory
    claude-code-marketplace claude-code-plugins claude-community claude-plugins-community claude-plugins-official
    claude-tag-plugins claude-for-legal claude-for-financial-services financial-services-plugins first-party-plugins
    knowledge-work-plugins life-sciences healthcare""".split()  # noqa: SIM905
_INTERNAL = ("inline", "builtin", "skills-dir", "synced")
_NOT_ALPHANUMERIC = regex(r"[^a-z0-9]")
_OFFICIAL_PAIRS = ("officialanthropic", "officialclaude", "anthropicofficial", "claudeofficial")
_OFFICIAL_START = regex(r"(?:anthropic|claude)(?:marketplace|plugins|director(?:y|ies))")
_ANTHROPIC_REMOTE = regex(r'\[remote "origin"\]\s++url = \S{0,30}github\.com[:/]anthropics/')
_COMPONENTS = ("skills", "commands", "agents", "hooks", "outputStyles", "themes")
_NUMBER = regex(r"[0-9]{1,18}")
_MOST_GUESSES = 20


@library_rule("reserved-marketplace-name", Severity.ERROR)
def reserved_marketplace_name(library: Library) -> Iterator[Finding]:
    root = manifest_root(library, CLAUDE_MARKETPLACE)
    if root is None or (name := root.string("name")) is None:
        return
    lower, severity = name.data.lower(), None
    letters = _NOT_ALPHANUMERIC.sub("", lower)
    if lower.removesuffix(".").replace(".", "-") in _ANTHROPICS:
        reason = "is kept for Anthropic's own repositories"
        severity = Severity.INFO if _may_be_anthropics(library, root) else None
    elif lower in _INTERNAL or lower.startswith("claudeai-"):
        reason = "is kept for the program's own use"
    elif _OFFICIAL_START.match(letters) or any(pair in letters for pair in _OFFICIAL_PAIRS):
        reason = "reads as an official name"
    else:
        return
    message = f"{quote(name.data)} {reason}, so Claude Code refuses to add the marketplace"
    advice = "choose a name of your own, such as `OWNER-skills`"
    yield Finding(library.manifests[CLAUDE_MARKETPLACE], name.span, message, advice, None, severity, _CLAUDE)


def _may_be_anthropics(library: Library, root: JsonValue) -> bool:
    owner = [value.data.lower() for key in ("name", "email") for value in root.strings("owner", key)]
    if any(text == "anthropic" or text.endswith("@anthropic.com") for text in owner):
        return True
    settings = library.repository.read(join(library.repository.top, ".git/config"))
    return bool(_ANTHROPIC_REMOTE.search(settings.data.decode(errors="replace")))


def _plugins(library: Library, marketplace: str, manifest: str) -> Iterator[tuple[File, JsonValue, Library]]:
    """Yield the marketplace, an entry and its plugin, for each local plugin with a manifest that the run touches."""
    file, workspace = library.manifests.get(marketplace), library.workspace
    for entry, _, folder in plugin_sources(library, file) if file else ():
        if file and folder and (workspace.covers(file.path) or workspace.covers(join(folder, manifest))):
            plugin = workspace.library(folder, library.repository)
            if manifest in plugin.manifests:
                yield file, entry, plugin


def _in_manifest(plugin: Library, manifest: str, key: str, message: str) -> tuple[RelatedSpan]:
    root = manifest_root(plugin, manifest)
    value = root.at(key) if root else None
    return (RelatedSpan(plugin.manifests[manifest], value.span if value else WHOLE_FILE, message),)


@library_rule("conflicting-manifests", Severity.ERROR)
def conflicting_manifests(library: Library) -> Iterator[Finding]:
    for file, entry, plugin in _plugins(library, CLAUDE_MARKETPLACE, CLAUDE_PLUGIN):
        strict, key = entry.at("strict"), next((key for key in _COMPONENTS if key in entry.data), None)
        if strict and strict.data is False and key:
            yield Finding(
                file,
                strict.span,
                f"`strict` is false and the entry lists `{key}`, but the plugin has a `plugin.json`, so Claude Code "
                "loads nothing of it",
                "delete `strict`, or delete the plugin's `.claude-plugin/plugin.json`",
                targets=_CLAUDE,
                related=_in_manifest(plugin, CLAUDE_PLUGIN, "name", "the plugin's own manifest"),
            )
    for file, entry, plugin in _plugins(library, CODEX_MARKETPLACE, CODEX_PLUGIN):
        root, listed = manifest_root(plugin, CODEX_PLUGIN), entry.string("name")
        own = root.data.get("name", "") if root and isinstance(root.data, dict) else None
        if listed and isinstance(own, str) and (own := own.strip() or name_of(plugin.folder)) != listed.data:
            message = f"the plugin calls itself {quote(own)}, so Codex refuses to install it as {quote(listed.data)}"
            related = _in_manifest(plugin, CODEX_PLUGIN, "name", "the plugin's own name")
            yield Finding(
                file, listed.span, message, "use one name in both files", targets=(codex.RUNTIME.id,), related=related
            )


@library_rule("plugin-version-mismatch", Severity.WARNING)
def plugin_version_mismatch(library: Library) -> Iterator[Finding]:
    for file, entry, plugin in _plugins(library, CLAUDE_MARKETPLACE, CLAUDE_PLUGIN):
        listed = entry.string("version")
        root = manifest_root(plugin, CLAUDE_PLUGIN) if listed else None
        if listed and root and (own := root.string("version")) and own.data and own.data != listed.data:
            is_ahead = _is_later(listed.data, own.data)
            effect = "those who have it are told that they are up to date" if is_ahead else "this one is never used"
            yield Finding(
                file,
                listed.span,
                f"Claude Code takes the version {quote(own.data)} from `plugin.json`, so {effect}",
                "keep the version in `plugin.json` alone, and raise it there",
                severity=None if is_ahead else Severity.INFO,
                targets=_CLAUDE,
                related=_in_manifest(plugin, CLAUDE_PLUGIN, "version", "the version that counts"),
            )


def _is_later(version: str, other: str) -> bool:
    numbers = (map(int, _NUMBER.findall(text.partition("-")[0])) for text in (version, other))
    difference = next((ours - theirs for ours, theirs in zip_longest(*numbers, fillvalue=0) if ours != theirs), 0)
    return difference > 0 or (difference == 0 and "-" in other)


@library_rule("duplicate-plugin-name", Severity.ERROR)
def duplicate_plugin_name(library: Library) -> Iterator[Finding]:
    root, first = manifest_root(library, CLAUDE_MARKETPLACE), dict[str, JsonValue]()
    for entry in root.items("plugins") if root else ():
        if (name := entry.string("name")) and (earlier := first.setdefault(name.data, entry)) is not entry:
            file = library.manifests[CLAUDE_MARKETPLACE]
            is_repeat = all(entry.data.get(key) == earlier.data.get(key) for key in ("source", "skills"))
            yield Finding(
                file,
                name.span,
                f"an earlier entry is also called {quote(name.data)}, so Claude Code never installs this one",
                "delete it" if is_repeat else "give it a name of its own",
                severity=Severity.INFO if is_repeat else None,
                targets=_CLAUDE,
                related=(RelatedSpan(file, earlier.members["name"].span, "the entry that is installed"),),
            )


@library_rule("missing-plugin-dependency", Severity.ERROR)
def missing_plugin_dependency(library: Library) -> Iterator[Finding]:
    root = manifest_root(library, CLAUDE_MARKETPLACE)
    if root is None:
        return
    market, entries = library.manifests[CLAUDE_MARKETPLACE], root.items("plugins")
    names, guesses = {value.data for entry in entries if (value := entry.string("name"))}, 0
    owners = dict.fromkeys(entries, market)
    for plugin in dict.fromkeys(plugin for *_, plugin in _plugins(library, CLAUDE_MARKETPLACE, CLAUDE_PLUGIN)):
        file = plugin.manifests[CLAUDE_PLUGIN]
        if b'"dependencies"' in file.data and (own := manifest_root(plugin, CLAUDE_PLUGIN)):
            owners[own] = file
    for owner, file in owners.items():
        for dependency in owner.items("dependencies"):
            if (name := _local_name(dependency, root.data.get("name"))) and name not in names:
                meant = closest(name, names, 0.8) if (guesses := guesses + 1) <= _MOST_GUESSES else None
                yield Finding(
                    file,
                    dependency.span,
                    f"the marketplace has no plugin {quote(name)}, so Claude Code loads nothing of this one",
                    f"did you mean {quote(meant)}?" if meant else "add it there, or write `NAME@MARKETPLACE`",
                    targets=_CLAUDE,
                    related=(RelatedSpan(market, root.members["plugins"].key_span or root.span, "its plugins"),),
                )


def _local_name(dependency: JsonValue, marketplace: object) -> str | None:
    """Return the name of a dependency, unless it comes from another marketplace."""
    if isinstance(dependency.data, str):
        name, source, *_ = *dependency.data.split("@"), ""
        return name if source in ("", marketplace) or source.startswith("^") else None
    named = dependency.string("name")
    return named.data if named and dependency.data.get("marketplace", marketplace) == marketplace else None
