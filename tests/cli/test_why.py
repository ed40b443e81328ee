import io
import json
import re
import sys
import zipfile

import pytest

from tests.support import PROJECT, Executable, Symlink, skill, skilllint, write_project
from tests.test_doc_commands import run_page

CLAUDE, SHARED = "project/.claude/skills", "project/.agents/skills"
USER_SETTINGS, CONFIG = "home/.claude/settings.json", "home/.codex/config.toml"
OFF = '{"skillOverrides": {"demo": "off"}}'


@pytest.fixture
def run(tmp_path):
    def run(files, *arguments, start="project", **variables):
        top = tmp_path.resolve()
        write_project(top, {"project/.git/HEAD": "", f"{start}/x": "", "home/x": "", **files})
        env = {"HOME": str(top / "home"), "USERPROFILE": str(top / "home"), "COLUMNS": "80", **variables}
        done = skilllint(top / start, "why", *arguments, env=env)
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture
def ask(run):
    def ask(files, target, name="demo", **keywords):
        return json.loads(run(files, name, "--target", target, "--format", "json", **keywords).stdout)["runtimes"][
            target
        ]

    return ask


def zipped(member):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(member, skill())
    return data.getvalue()


@pytest.mark.parametrize(
    ("files", "state", "reason", "help"),
    [
        ({f"{CLAUDE}/folder/SKILL.md": skill()}, "active", "", ""),
        ({"project/skills/demo/SKILL.md": skill()}, "not found", "not read skills", ".claude/skills/demo"),
        ({"home/.agents/skills/demo/SKILL.md": skill()}, "not found", "~/.agents/skills", "~/.claude/skills/demo"),
        ({"home/.claude/skill/demo/SKILL.md": skill()}, "not found", "~/.claude/skill", "~/.claude/skills/demo"),
        ({"project/web/.claude/skills/demo/SKILL.md": skill()}, "not found", "when started", "agent in web"),
        ({f"{CLAUDE}/group/demo/SKILL.md": skill()}, "not found", "one folder deep", ".claude/skills/demo"),
        ({f"{CLAUDE}/demo": Symlink("gone")}, "not found", "link", "link it again"),
        ({CLAUDE: Symlink("gone")}, "not found", "leads nowhere", "link again"),
        ({f"{CLAUDE}/download.zip": zipped("demo/SKILL.md")}, "not found", "archives", "unpack"),
        ({f"{CLAUDE}/demo.skill": b"broken"}, "not found", "archives", "unpack"),
        ({f"{CLAUDE}/demo.md": skill()}, "not found", "folder of its own", "demo/SKILL.md"),
        ({f"{CLAUDE}/SKILL.md": skill()}, "not found", "folder of its own", "skills/demo"),
        ({f"{CLAUDE}/SKILL.md": skill("id: demo", name="../../x")}, "not found", "its own", " .claude/skills/x"),
        ({f"{CLAUDE}/demo/Skill.md": skill()}, "not found", "named `SKILL.md`", "rename"),
        ({f"{CLAUDE}/demo/SKILL.md.txt": skill()}, "not found", "no `SKILL.md`", "SKILL.md.txt"),
        ({f"{CLAUDE}/demos/SKILL.md": skill(name="demos")}, "not found", "no skill", "`demos`?"),
        ({f"{CLAUDE}/demo/SKILL.md": skill("disable-model-invocation: true")}, "hidden", "disable-model", "by name"),
        ({f"{CLAUDE}/demo/SKILL.md": skill(), USER_SETTINGS: OFF}, "disabled", "~/.claude/settings.json", "remove"),
        ({f"{CLAUDE}/demo/SKILL.md": skill(), USER_SETTINGS: OFF[:-1] + ', "model": 5}'}, "active", "", ""),
        (
            {f"{CLAUDE}/demo/SKILL.md": skill(), "home/.claude/skills/demo/SKILL.md": skill()},
            "shadowed",
            "~/.claude/skills/demo",
            "rename",
        ),
    ],
)
def test_each_kind_of_answer(ask, files, state, reason, help):
    answer = ask(files, "claude-code")
    assert answer["state"] == state
    for said, expected in ((answer["reason"], reason), (answer["help"], help)):
        assert expected in said if expected else not said


def test_a_dropped_skill_names_the_command_that_explains_it(ask):
    answer = ask({f"{SHARED}/my demo/SKILL.md": "Text.\n"}, "codex", "my demo")
    assert answer["state"] == "dropped"
    assert "`skilllint check --target codex '.agents/skills/my demo'`" in answer["help"]


def test_from_a_subfolder(run):
    files = {f"{root}/demo/SKILL.md": skill() for root in (CLAUDE, SHARED)} | {"project/.claude/settings.json": OFF}
    found = json.loads(run(files, "demo", "--format", "json", start="project/web").stdout)["runtimes"]
    assert [target for target, answer in found.items() if answer["state"] != "active"] == ["gemini-cli"]
    assert found["gemini-cli"]["help"] == "start the agent in .."
    local = run({"project/.claude/settings.local.json": OFF}, "demo", "--target", "claude-code", start="project/web")
    assert local.stdout.startswith("disabled")


def test_it_covers_the_mainstream_agents_and_those_in_use(run):
    found = json.loads(run({"home/.qwen/settings.json": "{}"}, "demo", "--format", "json").stdout)["runtimes"]
    assert list(found) == ["claude-code", "codex", "gemini-cli", "opencode", "copilot", "pi", "qwen-code"]


def test_every_target_has_an_answer(run):
    done = run({f"{SHARED}/demo/SKILL.md": skill()}, "demo", "--target", "all,clawhub", "--format", "json")
    states = {target: answer["state"] for target, answer in json.loads(done.stdout)["runtimes"].items()}
    assert [states[target] for target in ("agno", "cline", "openclaw")] == ["active", "active", "not found"]


def plugin_files(top, source):
    market = {"name": "shop", "plugins": [{"name": "kit", "source": "./kit"}]}
    known = {"shop": {"source": {"source": source}, "installLocation": str(top / "market")}}
    installed = {"plugins": {"kit@shop": [{"scope": "user", "installPath": str(top / "home/.claude/copy")}]}}
    return {
        "market/.claude-plugin/marketplace.json": json.dumps(market),
        "market/kit/skills/demo/SKILL.md": skill(),
        "home/.claude/copy/skills/demo/SKILL.md": skill(),
        "home/.claude/plugins/known_marketplaces.json": json.dumps(known),
        "home/.claude/plugins/installed_plugins.json": json.dumps(installed),
        USER_SETTINGS: '{"enabledPlugins": {"kit@shop": true}, "skillOverrides": {"kit:demo": "off"}}',
    }


@pytest.mark.parametrize(("source", "folder"), [("directory", "../market/kit"), ("github", "~/.claude/copy")])
def test_plugins(ask, tmp_path, source, folder):
    files = plugin_files(tmp_path, source)
    assert [ask(files, "claude-code", "kit:demo")[key] for key in ("state", "path")] == [
        "active",
        f"{folder}/skills/demo",
    ]
    vetoed = ask({"project/.claude/settings.json": '{"enabledPlugins": {"kit@shop": false}}'}, "claude-code")
    assert vetoed["state"] == "disabled"
    assert "`enabledPlugins` in .claude/settings.json" in vetoed["reason"]


@pytest.mark.parametrize(
    "text", ["", "[]", '{"plugins": {"a": [1, {"installPath": "\\u0000"}]}, "b": {"installLocation": 5}}']
)
def test_damaged_plugin_records(ask, text):
    files = {f"home/.claude/plugins/{name}.json": text for name in ("known_marketplaces", "installed_plugins")}
    assert ask(files, "claude-code")["state"] == "not found"


@pytest.mark.skipif(sys.platform == "win32", reason="a program needs a suffix there")
def test_gates_are_tested_and_no_value_is_shown(ask, tmp_path):
    gates = {"openclaw": {"os": [sys.platform], "requires": {"bins": ["tool"], "env": ["DEMO_KEY"]}}}
    files = {"home/.openclaw/skills/demo/SKILL.md": skill(f"metadata: {json.dumps(gates)}")}
    lacking = ask(files, "openclaw", DEMO_KEY="private-value")
    assert (lacking["state"], lacking["help"]) == ("hidden", "install `tool`")
    assert "private-value" not in json.dumps(lacking)
    tool, path = {"bin/tool": Executable("#!/bin/sh\n: > ran\n")}, str(tmp_path / "bin")
    assert "set `DEMO_KEY`" in ask(tool, "openclaw", PATH=path)["help"]
    assert ask({}, "openclaw", PATH=path, DEMO_KEY="1")["state"] == "active"
    assert not (tmp_path / "project/ran").exists()


def test_over_the_budget(ask):
    files = {f"{SHARED}/s{number:03}/SKILL.md": skill(name=f"s{number:03}") for number in range(400)}
    assert "no room for it" in ask(files, "codex", "s399")["reason"]
    assert "may be left out" in ask({}, "codex", "s000")["reason"]


def test_text_folds_runtimes_and_fits(run):
    lines = run({"project/skills/demo/SKILL.md": skill()}, "/demo").stdout.splitlines()
    assert sum(line.startswith("not found") for line in lines) == 2
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_skills_text_is_inert_and_its_secrets_are_masked(run, form):
    token = "ghp_" + "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xYz1Ac"
    files = {"project/skills/SKILL.md": skill(name=f'"demo \\e[2J {token}"'), CONFIG: f"key = {token}"}
    files[f"{CLAUDE}/{token}/demo/SKILL.md"] = skill()
    for name in ("demo", "dem", token):
        done = run(files, name, "--format", form)
        assert "\x1b" not in done.stdout + done.stderr
        assert token[8:30] not in done.stdout + done.stderr


def test_the_screens_in_the_manual_are_real(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    page = (PROJECT / "docs/troubleshooting.md").read_text(encoding="utf-8")
    printed = {line: done.stdout for line, _, done in run_page(page, write_project(tmp_path / "project", {"x": ""}))}
    screens = re.findall(r"(?ms)^\$ skilllint (.*?)\n(.*?)^```", page)
    assert screens
    assert [(line, printed[line]) for line, _ in screens] == screens
