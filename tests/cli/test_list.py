import json

import pytest

from tests.support import Symlink, skill, skilllint, write_project

AGENT = {"package.json": '{"dependencies": {"@philschmid/agent": "1"}}', ".agent/skills/demo/SKILL.md": skill()}
DOTAGENTS = skill("kind: skill\nid: demo", name="Demo")


@pytest.fixture
def run(tmp_path):
    def run(project, *arguments, home=(), **variables):
        folders = [tmp_path / "project", tmp_path / "home"]
        for folder, files in zip(folders, (project, dict(home)), strict=True):
            folder.mkdir(exist_ok=True)
            write_project(folder, files)
        env = {"HOME": str(folders[1]), "USERPROFILE": str(folders[1]), **variables}
        return skilllint(folders[0], "list", *arguments, env=env)

    return run


@pytest.fixture
def listed(run):
    def listed(*arguments, **keywords):
        done = run(*arguments, "--format", "json", **keywords)
        assert done.returncode == 0, done.stderr
        return {found["path"].rpartition("/")[0]: found for found in json.loads(done.stdout)["skills"]}

    return listed


def states(skills):
    return {folder: (found["state"], found["shadowed_by"]) for folder, found in skills.items()}


def test_states(listed):
    project = {
        ".agents/skills/demo/SKILL.md": skill(),
        ".gemini/skills/demo/SKILL.md": skill(),
        ".claude/skills/manual/SKILL.md": skill("disable-model-invocation: true", name="manual"),
        ".claude/skills/group/deep/SKILL.md": skill(name="deep"),
        ".codex/skills/quiet/SKILL.md": skill(name="quiet"),
        ".codex/skills/quiet/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n",
    }
    assert states(listed(project)) == {
        ".agents/skills/demo": ("active", None),
        ".gemini/skills/demo": ("shadowed", ".agents/skills/demo"),
        ".claude/skills/manual": ("hidden", None),
        ".claude/skills/group/deep": ("dropped", None),
        ".codex/skills/quiet": ("hidden", None),
    }


@pytest.mark.parametrize(
    ("project", "folder", "state"),
    [
        ({".github/skills/SKILL.md": skill(name="all")}, ".github/skills/demo", "shadowed"),
        ({".agent/skills/gone": Symlink("nowhere")}, ".agent/skills/demo", "dropped"),
        (
            {"skills/bad/SKILL.md": skill("version: 1", name="bad"), "skilllint.toml": 'targets = ["agno"]'},
            "skills/demo",
            "dropped",
        ),
    ],
)
def test_one_fault_can_take_the_neighbours_along(listed, project, folder, state):
    assert listed(project | {f"{folder}/SKILL.md": skill()})[folder]["state"] == state


def test_tokens(listed):
    text = skill(description="x" * 34)
    project = {"skills/demo/SKILL.md": text, "skills/demo/references/a.md": "é" * 200, "skills/demo/LICENSE.md": "MIT"}
    assert listed(project)["skills/demo"]["tokens"] == {
        "always": 10,
        "activation": -(-len(text) // 4),
        "references": 100,
    }


def test_a_linked_skill_is_listed_once(listed):
    project = {".agents/skills/demo/SKILL.md": skill(), ".claude/skills": Symlink("../.agents/skills")}
    (found,) = listed(project).values()
    assert {target: runtime["state"] for target, runtime in found["runtimes"].items()} == dict.fromkeys(
        ["claude-code", "codex", "gemini-cli", "opencode", "copilot", "pi"], "active"
    )


def test_home_counts_only_when_asked_for(listed):
    project = {".claude/skills/demo/SKILL.md": skill()}
    home = {"dotfiles/demo/SKILL.md": skill(), ".claude/skills/demo": Symlink("../../dotfiles/demo")}
    assert states(listed(project, home=home)) == {".claude/skills/demo": ("active", None)}
    assert states(listed({}, "--global")) == {
        ".claude/skills/demo": ("shadowed", "~/.claude/skills/demo"),
        "~/.claude/skills/demo": ("active", None),
    }


def test_philschmid_agent_prefers_the_project(listed):
    found = listed(AGENT, "--global", home={".agent/skills/demo/SKILL.md": skill()})
    assert states(found)["~/.agent/skills/demo"] == ("shadowed", ".agent/skills/demo")


def test_philschmid_agent_variable_replaces_the_disabled_list(listed):
    project = AGENT | {"settings.json": '{"disabledSkills": ["demo"]}', "other.json": "{}"}
    assert listed(project)[".agent/skills/demo"]["state"] == "disabled"
    assert listed({}, AGENT_DISABLED_SKILLS="a, b")[".agent/skills/demo"]["state"] == "active"
    assert listed({}, AGENT_DISABLED_SKILLS="a, demo")[".agent/skills/demo"]["state"] == "disabled"
    assert listed({}, AGENT_SETTINGS_PATH="other.json")[".agent/skills/demo"]["state"] == "active"


def test_philschmid_agent_roots_can_be_moved(listed):
    project = AGENT | {"kit/skills/demo/SKILL.md": skill()}
    home = {"shared/skills/demo/SKILL.md": skill()}
    variables = {"AGENT_ARTIFACTS_PATH": "kit", "AGENT_GLOBAL_ARTIFACTS_PATH": "../home/shared"}
    assert states(listed(project, "--global", home=home, **variables)) == {
        ".agent/skills/demo": ("dropped", None),
        "kit/skills/demo": ("active", None),
        "../home/shared/skills/demo": ("shadowed", "kit/skills/demo"),
    }


def test_dotagents_merges_by_id_and_chooses_by_agent(listed):
    config = {"skillsConfig": {"allSkillsDisabledByDefault": True, "enabledSkillIds": ["demo"]}}
    project = {
        ".agents/skills/demo/skill.md": DOTAGENTS,
        ".agents/skills/spare/skill.md": skill("kind: skill", name="Spare"),
        ".agents/agents/writer/config.json": json.dumps(config),
    }
    assert states(listed(project, "--global", home={".agents/skills/old/skill.md": DOTAGENTS})) == {
        ".agents/skills/demo": ("active", None),
        ".agents/skills/spare": ("disabled", None),
        "~/.agents/skills/old": ("shadowed", ".agents/skills/demo"),
    }


def test_text_has_bars_and_says_what_does_not_fit(run):
    project = {f".github/skills/s{n:02}/SKILL.md": skill(name=f"s{n:02}", description="x" * 300) for n in range(41)}
    lines = run(project).stdout.splitlines()
    assert [line.split()[0] for line in lines if line.endswith("[1]")] == ["s37", "s38", "s39", "s40"]
    assert "  [1] Copilot CLI has no room for it, so it is listed by name only" in lines
    assert f"  Copilot CLI  {'█' * 24} 109%  16,318 of 15,000 characters  4 listed by name only" in lines
    assert "#" * 24 in run({}, PYTHONIOENCODING="ascii").stdout


def test_names_stay_text(run):
    assert "\x1b" not in run({"skills/demo/SKILL.md": skill(name='"a\\e[2Jb"')}).stdout


def test_nothing_to_list(run):
    done = run({"README.md": "# None\n"}, "--global")
    assert (done.returncode, done.stdout) == (2, "")
    assert "no skill to list" in done.stderr


def overrides(**modes):
    return json.dumps({"skillOverrides": modes})


def test_claude_code_overrides(listed):
    home = {f".claude/skills/{name}/SKILL.md": skill(name=name) for name in "abcdef"}
    home[".claude/settings.json"] = overrides(a="off", b="off", c="off", d="name-only", demo="off")
    project = {
        ".claude/skills/demo/SKILL.md": skill("disable-model-invocation: true"),
        ".claude/settings.json": overrides(b="on", c="on"),
        ".claude/settings.local.json": "\ufeff" + overrides(c="user-invocable-only"),
    }
    found = listed(project, "--global", home=home)
    own = {name: found[f"~/.claude/skills/{name}"] for name in "abcdef"}
    assert [row["state"] for row in own.values()] == ["disabled", "active", "hidden", "active", "active", "active"]
    assert [own[name]["tokens"]["always"] for name in "acd"] == [0, 0, 1]
    assert "`skillOverrides` in ~/.claude/settings.json" in json.dumps(own["a"])
    assert found[".claude/skills/demo"]["state"] == "disabled"
    assert listed({})[".claude/skills/demo"]["state"] == "hidden"


def test_codex_and_gemini_cli_switches(listed):
    entries = [('path = "~/.codex/skills/a/SKILL.md"', "false"), ('name = "b"', "false"), ('name = "c"', "false")]
    entries += [('path = "skills/c/SKILL.md"', "true"), ('path = "~/dotfiles/demo/SKILL.md"', "false")]
    config = "".join(f"[[skills.config]]\n{which}\nenabled = {enabled}\n" for which, enabled in entries)
    home = {f".codex/skills/{name}/SKILL.md": skill(name=name) for name in "abc"} | {
        ".codex/config.toml": config,
        ".codex/skills/demo": Symlink("../../dotfiles/demo"),
        "dotfiles/demo/SKILL.md": skill(),
        ".gemini/skills/g/SKILL.md": skill(name="g"),
        ".gemini/settings.json": '{"skills": {"disabled": ["G"]}}',
    }
    found = listed({".codex/config.toml": '[[skills.config]]\nname = "c"\nenabled = false\n'}, "--global", home=home)
    assert [row["state"] for row in found.values()].count("disabled") == 4
    assert found["~/.codex/skills/c"]["state"] == "active"


def test_variables_move_the_home_folders(listed):
    home = {"work/skills/demo/SKILL.md": skill(), "work/settings.json": overrides(demo="off")}
    found = listed({}, "--global", home=home, CLAUDE_CONFIG_DIR="../home/work")
    assert states(found) == {"../home/work/skills/demo": ("disabled", None)}


def test_faults_in_the_home_folder_are_named(run):
    home = {".claude/skills/gone": Symlink("../../dotfiles/gone"), ".codex/config.toml": "[[skills"}
    home |= {".gemini/settings.json": "{", ".claude/settings.json": overrides(demo="off", other="OFF")}
    done = run(
        {".agents/skills/demo/SKILL.md": skill(), ".claude/skills/demo/SKILL.md": skill()}, "--global", home=home
    )
    assert "~/.claude/skills/gone is a dangling link" in done.stderr
    assert "could not read ~/.gemini/settings.json" in done.stderr
    assert "~/.claude/settings.json has an invalid value in `skillOverrides`" in done.stderr
    assert "Codex will load no skill at all, since ~/.codex/config.toml is not valid TOML" in " ".join(
        done.stdout.split()
    )
    assert "disabled" not in done.stdout
