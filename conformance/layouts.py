"""Projects and home folders that between them call for every kind of answer from `skilllint why`."""

from typing import Any, NamedTuple


class Link(NamedTuple):
    target: str


class Packed(NamedTuple):
    member: str
    text: str


class Layout(NamedTuple):
    files: dict[str, Any]
    """In a file's text, `<top>` stands for the folder that holds them all, and `<file>` for its own path."""
    names: list[str]
    runtimes: tuple[str, ...] = ("claude-code", "codex")
    start: str = "project"
    commands: tuple[str, ...] = ("git init -q",)


def _text(name: str, more: str = "", padding: str = "") -> str:
    return f"---\nname: {name}\ndescription: Lies in <file>.{padding}\n{more}---\nDo it.\n"


def _skills(root: str, names: str) -> dict[str, str]:
    return {f"{root}/{name}/SKILL.md": _text(name.rpartition("/")[2]) for name in names.split()}


def _misplaced(root: str) -> dict[str, Any]:
    return {
        **_skills(root, "plain group/deep a/b/c/d/e/f/deeper .dot/below plain/inner"),
        f"{root}/gone": Link("nowhere"),
        f"{root}/linked": Link("outside/linked"),
        f"{root}/half/SKILL.md": Link("outside/half/SKILL.md"),
        f"{root}/zipped.zip": Packed("zipped/SKILL.md", _text("zipped")),
        f"{root}/lone.md": _text("lone"),
        f"{root}/lower/skill.md": _text("lower"),
        f"{root}/suffixed/SKILL.md.txt": _text("suffixed"),
        f"{root}/bare/SKILL.md": "Do it.\n",
        f"{root}/manual/SKILL.md": _text("manual", "disable-model-invocation: true\n"),
        f"{root}/waiting/SKILL.md": _text("waiting", "paths: src/*.py\n"),
        f"{root}/reserved/SKILL.md": _text("claude-api" if ".claude" in root else "reserved"),
        **_skills(root, "quiet elsewhere"),
        f"{root}/quiet/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n",
        f"{root}/elsewhere/agents/openai.yaml": "policy:\n  products: [chatgpt]\n",
    }


def _both(folder: str, names: str) -> dict[str, str]:
    return _skills(f"{folder}/.claude/skills", names) | _skills(f"{folder}/.agents/skills", names)


def _off(*names: str) -> dict[str, Any]:
    return {"skillOverrides": dict.fromkeys(names, "off")}


def _entry(selector: str, enabled: str = "false") -> str:
    return f"[[skills.config]]\n{selector}\nenabled = {enabled}\n"


_CLAUDE, _CODEX = ("claude-code",), ("codex",)
_USER, _SHARED, _LOCAL = (
    "home/.claude/settings.json",
    "project/.claude/settings.json",
    "project/.claude/settings.local.json",
)
_CONFIG = "home/.codex/config.toml"
_MISPLACED = "plain deep deeper below inner gone linked half zipped lone lower suffixed"
_UNOFFERED = "bare manual waiting reserved quiet elsewhere nothing"
_PLUGINS = ["on", "off", "offered", "listed", "other", "vetoed"]
_MARKET = {
    "market/.claude-plugin/marketplace.json": {
        "name": "shop",
        "owner": {"name": "Us"},
        "plugins": [{"name": name, "source": f"./{name}"} for name in _PLUGINS],
    },
    **{f"market/{name}/.claude-plugin/plugin.json": {"name": name, "version": "1.0.0"} for name in _PLUGINS},
    **_skills("market/on/skills", "claude-api"),
    "market/listed/.claude-plugin/plugin.json": {"name": "listed", "version": "1.0.0", "skills": ["./more"]},
    **{
        path: text
        for name in _PLUGINS
        for path, text in _skills(f"market/{name}", "skills/a more/b skills/group/c").items()
    },
}
_IN_PLUGINS = [*(f"{name}:a" for name in _PLUGINS), "on:b", "on:c", "listed:b", "on:late", "on:claude-api"]
_ADD_LATE = "cp -r ../market/on/skills/a ../market/on/skills/late"
_NESTED = (
    _both("project", "top twice shared local own") | _both("project/a", "middle twice") | _both("project/a/b", "here")
) | {**_both("project/c", "aside"), **_both("project/a/b/d", "under"), **_both(".", "above")}
_MANY = {
    f"project/{root}/skills/skill-{number:03}/SKILL.md": _text(f"skill-{number:03}", padding=" More words." * 20)
    for root in (".claude", ".agents")
    for number in range(600)
}

LAYOUTS = {
    **{
        f"misplaced in {place}": Layout(
            _misplaced(f"{place}/.claude/skills")
            | _misplaced(f"{place}/.agents/skills")
            | _skills("outside", "linked half"),
            [*_MISPLACED.split(), *_UNOFFERED.split()],
        )
        for place in ("project", "home")
    },
    "roots": Layout(
        _skills(
            "project",
            "skills/published .agents/skills/shared .claude/skills/claude .codex/skills/codex .claude/skill/typo",
        )
        | _skills("home", ".agents/skills/everywhere .codex/skills/user .gemini/skills/gemini")
        | _both("project", "twice")
        | _both("home", "twice"),
        ["published", "shared", "claude", "codex", "typo", "everywhere", "user", "gemini", "twice"],
    ),
    "from a subfolder": Layout(
        _NESTED
        | {_SHARED: _off("shared"), _LOCAL: _off("local"), "project/a/b/.claude/settings.local.json": _off("own")},
        ["top", "twice", "middle", "here", "aside", "under", "above", "shared", "local", "own"],
        start="project/a/b",
    ),
    "without git": Layout(_NESTED, ["top", "middle", "here", "above"], start="project/a/b", commands=()),
    "a built-in skill's name": Layout(_both("home", "claude-api"), ["claude-api"]),
    "over the budget": Layout(_MANY, ["skill-000", "skill-599"]),
    "overrides": Layout(
        _both("project", "a b c d e")
        | {
            _USER: {
                "skillOverrides": {"a": "off", "b": "off", "c": "name-only", "d": "user-invocable-only", "E": "off"}
            },
            _SHARED: {"skillOverrides": {"b": "on"}},
            _CONFIG: _entry('name = "a"')
            + _entry('path = "<top>/project/.agents/skills/b/SKILL.md"')
            + _entry('path = "<top>/project/.agents/skills/c"')
            + _entry('name = "d"')
            + _entry('name = "d"', "true"),
        },
        ["a", "b", "c", "d", "e"],
    ),
    **{
        f"settings with {fault}": Layout(_both("project", "a") | {_USER: _off("a") | fault}, ["a"], _CLAUDE)
        for fault in list[dict[str, Any]](
            [
                {"skillOverrides": {"a": "off", "b": "OFF"}},
                {"model": 5},
                {"env": []},
                {"permissions": []},
                {"enabledPlugins": []},
                {"unknown": 5},
            ]
        )
    },
    "all hidden": Layout(
        _both("project", "a")
        | {_USER: {"permissions": {"deny": ["Skill"]}}, _CONFIG: "[skills]\ninclude_instructions = false\n"},
        ["a"],
    ),
    "faulty settings": Layout(
        _both("project", "a") | {_USER: '{"skillOverrides": {"a": "off"},}', _CONFIG: _entry('name = "b"', '"no"')},
        ["a"],
    ),
    "Claude Code's plugins": Layout(
        _MARKET
        | _skills("home/.claude/skills/folder", "skills/a")
        | {"home/.claude/skills/folder/.claude-plugin/plugin.json": {"name": "folder"}},
        [*_IN_PLUGINS, "folder:a"],
        _CLAUDE,
        commands=(
            "git init -q && claude plugin marketplace add ../market",
            "for name in on off listed vetoed; do claude plugin install $name@shop; done",
            "claude plugin disable off@shop && cd ../market && claude plugin install other@shop --scope project",
            """mkdir -p .claude && echo '{"enabledPlugins": {"vetoed@shop": false}}' > .claude/settings.json""",
            _ADD_LATE,
        ),
    ),
    "a plugin from git": Layout(
        {
            "market/.claude-plugin/marketplace.json": {
                "name": "shop",
                "owner": {"name": "Us"},
                "plugins": [{"name": "kit", "source": {"source": "url", "url": "file://<top>/kit"}}],
            },
            "kit/.claude-plugin/plugin.json": {"name": "kit", "version": "1.0.0"},
            **_skills("kit/skills", "a"),
        },
        ["kit:a", "kit:late"],
        _CLAUDE,
        commands=(
            "cd ../kit && git init -q && git add . && git -c user.name=t -c user.email=t@example.invalid commit -qm a",
            "claude plugin marketplace add ../market && claude plugin install kit@shop",
            "cp -r ../kit/skills/a ../kit/skills/late",
        ),
    ),
    "Codex's plugins": Layout(
        _MARKET,
        _IN_PLUGINS,
        _CODEX,
        commands=(
            "git init -q && mkdir ~/.codex && codex plugin marketplace add ../market",
            "for name in on listed off; do codex plugin add $name@shop; done",
            "sed -i '/off@shop/{n;s/true/false/}' ~/.codex/config.toml",
            _ADD_LATE,
        ),
    ),
}
