import pytest

from tests.support import SKILL, assert_clean, assert_finds, assert_fix, skill

RULE = "fixed-skill-path"


def project(commands, folder="skills/demo", **more):
    body = f"```bash\n{commands}\n```\n"
    return {f"{folder}/SKILL.md": skill(body=body), f"{folder}/scripts/a.py": "print(1)\n", **more}


@pytest.mark.parametrize(
    "commands",
    [
        "python3 «~/.claude/skills/demo/scripts/a.py»",
        'uv run "«$HOME/.codex/skills/demo/scripts/a.py»" --all',
        "python3 «skills/demo/scripts/a.py»\npython3 skills/demo/scripts/a.py",
        "«.claude/skills/demo/scripts/a.py»",
        "cd ~/.claude/skills/demo && python3 «scripts/a.py»",
        "D=~/tools/demo\npython3 «$D/scripts/a.py»",
        "cat «/opt/skills/demo/scripts/a.py»",
    ],
)
def test_a_path_through_one_install(commands):
    assert "`scripts/a.py`" in assert_finds(RULE, project(commands), "warning").help


@pytest.mark.parametrize(
    "commands",
    [
        "python3 scripts/a.py",
        "python3 ${CLAUDE_SKILL_DIR}/scripts/a.py",
        "python3 /path/to/demo/scripts/a.py\npython3 <root>/demo/scripts/a.py\npython3 $SKILLS/demo/scripts/a.py",
        "cp -r . ~/.claude/skills/demo\npython3 ~/.claude/skills/demo/scripts/a.py",
        "cp skills/demo/scripts/a.py .\nchmod +x ~/.claude/skills/demo/scripts/a.py",
        "cd ~/.claude/skills/demo && npm install",
        "npx clawhub install demo\npython3 ~/.openclaw/skills/demo/scripts/a.py",
        "python3 scripts/a.py || python3 ~/.claude/skills/demo/scripts/a.py",
    ],
)
def test_portable_paths_and_setup(commands):
    assert_clean(RULE, project(commands))


def test_a_projects_skill_is_where_the_project_has_it():
    assert_clean(RULE, project("python3 .claude/skills/demo/scripts/a.py", ".claude/skills/demo"))
    assert_finds(RULE, project("python3 .claude/skills/demo/scripts/a.py", ".agents/skills/demo"), "warning")
    assert_finds(RULE, project("python3 ~/.claude/skills/demo/scripts/a.py", ".claude/skills/demo"), "warning")


def test_a_choice_of_places_and_the_hosted_folder():
    both = "python3 ~/.claude/skills/demo/scripts/a.py\npython3 ~/.codex/skills/demo/scripts/a.py"
    assert_finds(RULE, project(both), "info")
    hosted = project("python3 /mnt/skills/user/demo/scripts/a.py")
    assert_finds(RULE, hosted, "info")
    assert_finds(RULE, hosted, "warning", targets=("codex",))
    assert_clean(RULE, hosted, targets=("claude-upload",))


def test_fix():
    tied = project('python3 "$HOME/.claude/skills/demo/scripts/a.py"')
    assert_fix(RULE, tied, project('python3 "scripts/a.py"')[SKILL], "unsafe")
    assert_fix(RULE, tied, project('python3 "${CLAUDE_SKILL_DIR}/scripts/a.py"')[SKILL], targets=("claude-code",))


def test_a_variables_fallback_is_info():
    assert_finds(RULE, project('[ -f "$A" ] || A=skills/demo/scripts/a.py\npython3 "$A"'), "info")


@pytest.mark.parametrize(("name", "severity"), [("EXAMPLES.md", "info"), ("guide.md", "warning")])
def test_an_example_that_is_run_from_a_checkout(name, severity):
    more = {SKILL: skill(body=f"See [more]({name})."), f"skills/demo/{name}": "Run `python3 skills/demo/scripts/a.py`."}
    assert_finds(RULE, project("", **more), severity)


def test_a_skill_in_place_for_an_agent_that_has_no_model():
    assert_clean(RULE, project("python3 .kiro/skills/demo/scripts/a.py", ".kiro/skills/demo"))
    assert_finds(RULE, project("python3 .claude/skills/demo/scripts/a.py", ".kiro/skills/demo"), "warning")


def hooked(path, folder):
    header = f"hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: python3 {path}/scripts/a.py"
    return {f"{folder}/SKILL.md": skill(header), f"{folder}/scripts/a.py": "print(1)\n"}


def test_a_hook_of_a_plugins_skill():
    files = {**hooked("~/.claude/skills/demo", "skills/demo"), ".claude-plugin/plugin.json": '{"name": "kit"}'}
    assert "${CLAUDE_PLUGIN_ROOT}/skills/demo/scripts/a.py" in assert_finds(RULE, files, "warning").help


def test_a_hook_of_the_projects_own_skill():
    assert_clean(RULE, hooked("./.claude/skills/demo", ".claude/skills/demo"))


@pytest.mark.parametrize(("place", "severity"), [("skills/demo", "info"), ("~/.claude/skills/demo", "warning")])
def test_a_step_for_a_checkout(place, severity):
    assert_finds(RULE, project(f"# In the repository root\npython3 {place}/scripts/a.py"), severity)


def test_a_path_in_a_fresh_clone():
    assert_clean(RULE, project("git clone https://example.invalid/kit.git\npython3 kit/skills/demo/scripts/a.py"))


@pytest.mark.parametrize(("body", "severity"), [("See `README.md`.", "info"), ("See [notes](NOTES.md).", "warning")])
def test_a_home_path_in_a_document_for_people(body, severity):
    files = {
        SKILL: skill(body=body),
        "skills/demo/README.md": "See [notes](NOTES.md).\n",
        "skills/demo/NOTES.md": "```bash\npython3 ~/.claude/skills/demo/scripts/a.py\n```\n",
        "skills/demo/scripts/a.py": "print(1)\n",
    }
    assert_finds(RULE, files, severity)
