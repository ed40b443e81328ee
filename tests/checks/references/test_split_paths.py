"""Steps whose script's path is put together from quotes, variables, a `cd` or backslashes."""

import json

import pytest

from tests.support import SKILL, assert_clean, assert_finds, problems, skill

FILES = {
    ".claude-plugin/plugin.json": '{"name": "kit"}',
    "tools/here.py": "print(1)\n",
    "skills/demo/scripts/here.py": "print(1)\n",
    "skills/demo/scripts/here.txt": "rich\n",
}


def project(command, language="bash"):
    return {SKILL: skill(body=f"```{language}\n{command}\n```\n"), **FILES}


@pytest.mark.parametrize(
    ("command", "language"),
    [
        ('python3 "${CLAUDE_SKILL_DIR}"/scripts/NAME.py', "bash"),
        ('python3 "${CLAUDE_PLUGIN_ROOT}"/tools/NAME.py', "bash"),
        ('T="${CLAUDE_PLUGIN_ROOT}/tools"\npython3 "$T/NAME.py"', "bash"),
        ("cd scripts && python3 NAME.py", "bash"),
        ("pip install -r ${CLAUDE_SKILL_DIR}/scripts/NAME.txt", "bash"),
        ("py -3 .\\scripts\\NAME.py", "cmd"),
        ('& python "$env:CLAUDE_SKILL_DIR\\scripts\\NAME.py"', "powershell"),
    ],
)
def test_a_lost_file(command, language):
    assert "gone" in assert_finds("broken-reference", project(command.replace("NAME", "gone"), language)).message
    assert_clean("broken-reference", project(command.replace("NAME", "here"), language))


@pytest.mark.parametrize("command", ["cd app && python3 gone.py", "cd scripts && node a1.js", "pip install -r r.txt"])
def test_a_file_of_the_users_project(command):
    assert_clean("broken-reference", project(command))


def test_a_hook_with_the_wrong_root_is_one_finding():
    hook = {"type": "command", "command": "python3 ${CLAUDE_PLUGIN_ROOT}/scripts/here.py"}
    header = "hooks: " + json.dumps({"Stop": [{"hooks": [hook]}]})
    assert problems({**FILES, SKILL: skill(header)}) == ["broken-hook-path"]


def hooked(command):
    hooks = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}}
    return {**FILES, SKILL: skill(), "hooks/hooks.json": json.dumps(hooks)}


def test_a_plugins_hook_runs_a_lost_script():
    found = assert_finds("invalid-plugin-hook", hooked('python3 "${CLAUDE_PLUGIN_ROOT}"/tools/gone.py'), "warning")
    assert "`tools/gone.py`" in found.message


@pytest.mark.parametrize(
    "command",
    ["python3 R/tools/here.py", "node R/dist/a.js", "[ -f R/a.sh ] && sh R/a.sh", "sh R/a.sh || true", "echo R/a.sh"],
)
def test_a_plugins_hook_that_needs_no_lost_script(command):
    assert_clean("invalid-plugin-hook", hooked(command.replace("R/", "${CLAUDE_PLUGIN_ROOT}/")))


@pytest.mark.parametrize("command", ["./tools/here.py", "python3 tools/here.py --all"])
def test_a_plugins_hook_with_a_relative_path(command):
    found = assert_finds("invalid-plugin-hook", hooked(command), "warning")
    assert "${CLAUDE_PLUGIN_ROOT}/tools/here.py" in found.help


@pytest.mark.parametrize(
    "command", ["./tools/of_the_project.sh", "cd $CLAUDE_PLUGIN_ROOT && python3 tools/here.py", "echo tools/here.py"]
)
def test_a_plugins_hook_whose_relative_path_may_be_right(command):
    assert_clean("invalid-plugin-hook", hooked(command))


@pytest.mark.parametrize(
    ("command", "severity"),
    [
        ("cp ${CLAUDE_SKILL_DIR}/scripts/NAME.txt .", "error"),
        ("mkdir out && cp -p scripts/NAME.txt out/", "warning"),
        ("pip install -r scripts/NAME.txt", "warning"),
    ],
)
def test_a_lost_input(command, severity):
    command += "\npython3 scripts/here.py"
    assert_finds("broken-reference", project(command.replace("NAME", "gone")), severity)
    assert_clean("broken-reference", project(command.replace("NAME", "here")))


@pytest.mark.parametrize(
    "command",
    [
        "cp notes.txt scripts/gone.txt",
        "cp assets/gone.txt .",
        "cp scripts/gone.txt . || true",
        "[ -f scripts/gone.txt ] && cp scripts/gone.txt .",
        "SKILL_DIR=/opt/demo/scripts\ncp $SKILL_DIR/here.py .",
    ],
)
def test_a_copy_that_needs_no_lost_file(command):
    assert_clean("broken-reference", project(f"{command}\npython3 scripts/here.py"))


def test_a_lost_module_of_the_skills_own_package():
    files = project("python3 -m scripts.gone")
    assert_clean("broken-reference", files)
    assert_finds("broken-reference", {**files, "skills/demo/scripts/__init__.py": ""}, "error")


@pytest.mark.parametrize("words", ["Do not run", "**Never** use", "❌"])
def test_a_step_that_is_forbidden(words):
    assert_clean("broken-reference", {**FILES, SKILL: skill(body=f"{words} `python3 scripts/gone.py`.\n")})
    assert_finds("broken-reference", {**FILES, SKILL: skill(body=f"{words} `ls`. Run `python3 scripts/gone.py`.\n")})
