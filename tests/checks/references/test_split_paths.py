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
