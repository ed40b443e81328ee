"""Installs generated plugins in the real Claude Code, and asks whether skilllint foresaw each lost skill."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import skilllint
from conformance.install import ConformanceError, Tools
from conformance.sandbox import DRIVERS, Sandbox

_BATCH_SIZE = 25
_GONE = object()
_RUN = {"type": "command", "command": "true"}
_PERSON = [{"name": "Us"}, {"name": "Us", "email": "us@example.com"}], ["Us", {}, {"name": ""}, None]
_TEXT = ["a", "1.0.0"], [5, None, ["a"]]
_LIST = [[], ["a"]], ["a", [1], None]
# For each key: values that are usually sound, and values that are usually not.
_Choices = dict[str, tuple[list[Any], list[Any]]]
_COMPONENTS: _Choices = {
    "agents": (["./agents/a.md", ["./agents/a.md"], []], ["./agents", "./agents/", ["agents/a.md"], [{"name": "a"}]]),
    "commands": (["./agents", {"a": {"source": "./agents/a.md"}}], ["agents", {"a": "./agents/a.md"}, [{}], 5]),
    "outputStyles": (["./agents", ["./agents"]], ["agents", {}, ["agents"]]),
    "themes": (["./agents"], ["agents", 5]),
    "workflows": (["./agents"], ["agents", 5]),
    "mcpServers": ([{}, "./empty.json"], ["empty.json", "./empty", {"a": {}}, {"a": {"url": "x"}}, ["a"]]),
    "lspServers": ([{}, "./empty.json"], ["empty.json", {"a": {}}]),
    "dependencies": ([[], ["other"], [{"name": "other"}]], [["absent"], [{"name": "absent"}], {"other": "1"}, "other"]),
    "userConfig": ([{"a": {"type": "string", "title": "A", "description": "A"}}], [{"a": {"type": "string"}}, []]),
    "version": _TEXT,
    "description": _TEXT,
    "license": _TEXT,
    "author": _PERSON,
    "keywords": _LIST,
    "homepage": (["https://example.com"], ["example.com", "", 5]),
    "repository": (["https://example.com"], [{"type": "git", "url": "https://example.com"}]),
}
_MANIFEST: _Choices = {**_COMPONENTS, "name": (["My_Plugin", "claude-x", "a/b"], ["my plugin", "", 5, _GONE])}
_ENTRY: _Choices = {
    **_COMPONENTS,
    "name": (["My_P", "a.b"], ["my p", "a/b", "_a", "é"]),
    "strict": ([True, False], ["false", None]),
    "category": _TEXT,
    "tags": _LIST,
}
_MARKETPLACE: _Choices = {
    "owner": (_PERSON[0], [*_PERSON[1], _GONE]),
    "version": _TEXT,
    "metadata": ([{}, {"version": "3"}, {"pluginRoot": "./plugins"}], [5, {"description": 5}]),
}
_HANDLER: _Choices = {
    "type": (["command"], ["shell", "prompt", _GONE]),
    "command": ([""], [["true"], _GONE]),
    "timeout": ([5, 1.5], ["5", 0, None]),
    "async": ([False], ["true"]),
    "shell": (["bash"], ["zsh"]),
    "args": ([["a"]], ["a", [1]]),
}
_NAMES = ["m{}", "My_M{}", "claude-skills-{}"], ["claude-plugins-{}", "my m{}", "claudeai-{}", "m..{}", "agent-skills"]
_SOURCES = ["./plugins/p", "./plugins/p/"], ["plugins/p", "p", "./p", "./x/../plugins/p", {"source": "local"}]
_PATHS = (
    ["./more", "./more/", "./more/b", "./more/../more"],
    ["more", "./mor", "./more/b/SKILL.md", "./more/*", "/more"],
)


class GeneratedPlugin(NamedTuple):
    marketplace: str
    entry: str
    files: dict[str, str]

    @property
    def skills(self) -> set[str]:
        return {name.split("/")[-2] for name in self.files if name.endswith("/SKILL.md")}


class PluginOutcome(NamedTuple):
    plugin: GeneratedPlugin
    lost: set[str]
    """The skills that the real program did not load."""
    said: list[str]
    """The findings that say that a skill is lost."""

    @property
    def agrees(self) -> bool:
        return bool(self.lost) == bool(self.said)


def generate_plugin(random: Random, number: int) -> GeneratedPlugin:
    def pick(choices: tuple[list[Any], list[Any]], risk: float = 0.12) -> Any:
        return random.choice(choices[random.random() < risk])

    def varied(base: dict[str, Any], choices: _Choices, most: int) -> dict[str, Any]:
        changes = {key: pick(choices[key], 0.2) for key in random.sample(sorted(choices), random.randint(0, most))}
        return {key: value for key, value in (base | changes).items() if value is not _GONE}

    is_top = random.random() < 0.4
    top, skills = "" if is_top else "plugins/p/", [f"skills/a{number}", f"skills/c{number}"]
    entry = varied({"name": "p", "source": "./" if is_top else pick(_SOURCES)}, _ENTRY, 2)
    manifest = varied({"name": "p"}, _MANIFEST, 2) if random.random() < 0.75 else None
    for owner in (entry, manifest or {}):  # Plugins of one name would hide each other.
        owner |= {"name": f"{name}{number}"} if isinstance(name := owner.get("name"), str) and name else {}
    if random.random() < 0.4:
        skills.append(f"more/b{number}")
        path = pick(_PATHS, 0.3).replace("/b", f"/b{number}")
        owner = random.choice([entry, manifest or entry])
        others = [[], ["./skills"], [f"./{skills[0]}"]]
        others += [[f"./{skills[0]}/SKILL.md"], [f"./a{number}"]] if owner is manifest or not is_top else []
        owner["skills"] = [path, *random.choice(others)]
    if random.random() < 0.1:
        entry["strict"] = False
    name = pick(_NAMES, 0.06).format(number)
    other = {"name": "other", "source": "./plugins/other"}
    market = varied({"name": name, "owner": {"name": "Us"}, "plugins": [entry, other]}, _MARKETPLACE, 1)
    documents: dict[str, Any] = {".claude-plugin/marketplace.json": market, f"{top}empty.json": {}}
    documents |= {f"{top}.claude-plugin/plugin.json": manifest} if manifest is not None else {}
    if random.random() < 0.4:
        handler = varied(_RUN, _HANDLER, 2)
        matcher = pick(([{"hooks": [handler]}, {"matcher": "Bash", "hooks": [handler]}], [handler, "true"]))
        events = {random.choice(["PreToolUse", "PermissionRequest", "PostToolUse", "preToolUse"]): [matcher]}
        shapes = [{"hooks": events}], [events, {"hooks": {"hooks": events}}, {"hooks": [events]}, {}]
        documents[f"{top}hooks/hooks.json"] = pick(shapes, 0.25)
    files = {path: json.dumps(document) + pick(([""], [","]), 0.02) for path, document in documents.items()}
    files |= {f"{top}agents/a.md": "---\nname: a\ndescription: A.\n---\nA.\n", "plugins/other/README.md": "Other.\n"}
    for folder in skills:
        text = f"---\nname: {folder.partition('/')[2]}\ndescription: Does {folder}. Use when asked.\n---\nDo it.\n"
        files[f"{top}{folder}/SKILL.md"] = text
    return GeneratedPlugin(name, entry["name"], files)


def compare_plugins(seed: int, count: int, tools: Tools) -> Iterator[PluginOutcome]:
    random = Random(seed)
    plugins = [generate_plugin(random, number) for number in range(count)]
    for start in range(0, count, _BATCH_SIZE):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            yield from _compare(plugins[start : start + _BATCH_SIZE], Path(scratch).resolve(), tools)


def _compare(plugins: list[GeneratedPlugin], scratch: Path, tools: Tools) -> Iterator[PluginOutcome]:
    sandbox, folders = Sandbox(scratch, tools, []), [scratch / str(index) for index in range(len(plugins))]
    for plugin, folder in zip(plugins, folders, strict=True):
        for name, text in plugin.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        install = 'claude plugin marketplace add "$1" && claude plugin install "$2" || true'
        sandbox.run("sh", "-c", install, "sh", folder, f"{plugin.entry}@{plugin.marketplace}")
    answer = json.loads(sandbox.run(sys.executable, DRIVERS / "claude_code.py"))
    loaded = {command["name"].rpartition(":")[2] for command in answer["commands"]}
    for plugin, folder in zip(plugins, folders, strict=True):
        yield PluginOutcome(plugin, plugin.skills - loaded, foreseen_losses(folder))


def foreseen_losses(folder: Path) -> list[str]:
    result = skilllint.check_paths(folder)
    if result.incomplete:
        raise ConformanceError(f"skilllint could not check a generated plugin: {result.incomplete[0]}")
    found = result.diagnostics
    return [f"{d.rule}: {d.message}" for d in found if d.severity == "error" or d.rule == "unshipped-skill"]
