import json

import pytest

from tests.support import Executable, assert_clean, assert_finds, assert_fix, lint, problems, skill

FOLDER = ".claude/skills/demo"
CLAUDE = f"{FOLDER}/SKILL.md"
PLUGIN = {".claude-plugin/plugin.json": '{"name": "tools"}'}
SCRIPT = Executable("#!/bin/sh\necho hi\n")


def text_of(command, grants="", header=""):
    fields = [f"allowed-tools: {json.dumps(grants)}" if grants else "", header]
    return skill("\n".join(filter(None, fields)), f"Now: !`{command}`\n")


def inline(*arguments):
    return {CLAUDE: text_of(*arguments)}


def in_plugin(*arguments):
    return {"skills/demo/SKILL.md": text_of(*arguments)} | PLUGIN


def hook(command):
    return skill(f"hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: '{command}'")


def test_the_advice_names_the_missing_grant():
    found = assert_finds("ungranted-command", inline("git status && gh pr view 1 | head", "Bash(git *)"), "warning")
    assert "`gh pr view 1`" in found.message
    assert "`Bash(gh pr *)`" in found.help


@pytest.mark.parametrize("permissions", [{"allow": ["Bash(gh:*)"]}, {"defaultMode": "auto"}])
def test_the_projects_settings_grant_only_to_its_own_skills(permissions):
    settings = {".claude/settings.json": json.dumps({"permissions": permissions})}
    assert_clean("ungranted-command", inline("gh pr list") | settings)
    assert_finds("ungranted-command", in_plugin("gh pr list") | settings)


def test_a_restriction_wins():
    assert_finds("ungranted-command", inline("gh pr list", "Bash", "disallowed-tools: Bash(gh *)"))


def test_a_plugins_own_files_are_outside_the_project():
    command = "cat ${CLAUDE_SKILL_DIR}/notes.md"
    assert "Read(/${CLAUDE_SKILL_DIR}/**)" in assert_finds("ungranted-command", in_plugin(command, "Bash(cat *)")).help
    assert_clean("ungranted-command", in_plugin(command, "Read(/${CLAUDE_SKILL_DIR}/**)"))
    assert_clean("ungranted-command", inline(command))


def test_variables_are_filled_in_grants_too():
    assert_clean("ungranted-command", in_plugin("${CLAUDE_SKILL_DIR}/a.sh", "Bash(${CLAUDE_PLUGIN_ROOT}/*)"))


@pytest.mark.parametrize(
    ("command", "header"),
    [
        *(("gh pr view $ARGUMENTS", ""), ("gh pr view $0", ""), ("gh pr view $pr", "arguments: [pr]")),
        *(("gh pr diff $1", 'argument-hint: "[repo] [pr]"'), ("gh pr view $env:PR", "shell: powershell")),
    ],
)
def test_arguments_are_filled_in_first(command, header):
    assert_clean("uncheckable-command", inline(command, "Bash(gh *)", header))


@pytest.mark.parametrize("command", ["gh pr view $PR", "gh pr view $1", 'ls "$(pwd)"', "cd web && git status"])
def test_uncheckable_command(command):
    assert_finds("uncheckable-command", inline(command, "Bash(gh *) Bash(git *)"), "error")
    assert_clean("uncheckable-command", inline(command, "Bash"))


def test_a_block_is_one_command_whatever_its_line_ends():
    text = skill("allowed-tools: Bash(gh *)", "```!\ngh pr \\\n  list\ngit status\n```\n")
    assert problems({CLAUDE: text.replace("\n", "\r\n")}) == []
    assert problems({CLAUDE: text.replace("git status", "npm ls")}) == ["ungranted-command"]


def test_one_cause_gives_one_finding():
    assert problems(inline("ls $CLAUDE_SKILL_DIR/")) == ["uncheckable-command"]
    assert problems(inline("gh pr list", "Bash(gh:pr:*)")) == ["dead-grant"]
    assert problems({CLAUDE: skill(body="<!-- !`make deploy` -->\n")}) == ["accidental-command"]


@pytest.mark.parametrize(
    "command",
    [
        *("which tool", "command -v tool", "test -f a && echo y", "[[ -f a ]]", "cat a 2>/dev/null", "ls docs/*.md"),
        *("gh pr view 2>/dev/null", "which a || which b", "grep x a 2>/dev/null", "date; which tool && echo y"),
    ],
)
def test_unguarded_probe(command):
    assert_finds("unguarded-probe", inline(command, "Bash"), "warning")


@pytest.mark.parametrize(
    "command",
    [
        *("which tool || true", "which tool | head", "which tool; date", "test -f a", "[ -f a ] && echo y || echo n"),
        *("find a 2>/dev/null", "if which tool; then date; fi", "cat here.md 2>/dev/null", "ls *.md", "git status"),
        *("grep -r x . 2>/dev/null", "git log 2>/dev/null", "test -f here.md && cat here.md"),
    ],
)
def test_guarded_or_sure_probe(command):
    assert_clean("unguarded-probe", inline(command, "Bash") | {"here.md": "Here.\n"})


def test_a_version_is_only_advice():
    assert_finds("unguarded-probe", inline("tool --version", "Bash"), "info")


@pytest.mark.parametrize("command", ["sh «scripts/a.sh»", "«./scripts/a.sh» || true", "cat «scripts/a.sh»"])
def test_relative_inline_path(command):
    project = inline(command, "Bash") | {f"{FOLDER}/scripts/a.sh": SCRIPT}
    assert_finds("relative-inline-path", project, "error")
    assert_clean("relative-inline-path", project | {"scripts/a.sh": SCRIPT})


@pytest.mark.parametrize("command", ["cd ${CLAUDE_SKILL_DIR} && sh scripts/a.sh", "echo scripts/a.sh", "cat SKILL.md"])
def test_a_path_that_is_not_read_from_the_project(command):
    assert_clean("relative-inline-path", inline(command, "Bash") | {f"{FOLDER}/scripts/a.sh": SCRIPT})


def test_the_fix_starts_at_the_skills_folder():
    project = inline("sh ./a.sh", "Bash") | {f"{FOLDER}/a.sh": SCRIPT}
    assert_fix("relative-inline-path", project, text_of("sh ${CLAUDE_SKILL_DIR}/a.sh", "Bash"))


@pytest.mark.parametrize("path", ["./a.sh", "${CLAUDE_SKILL_DIR}/a.sh", '"$CLAUDE_PROJECT_DIR"/a.sh'])
def test_broken_hook_path(path):
    found = assert_finds("broken-hook-path", {CLAUDE: hook(f"sh «{path}»"), f"{FOLDER}/a.sh": SCRIPT}, "error")
    assert "`${CLAUDE_PLUGIN_ROOT}/a.sh`" in found.help


@pytest.mark.parametrize("path", ["${CLAUDE_PLUGIN_ROOT}/a.sh", f"{FOLDER}/a.sh", f"$CLAUDE_PROJECT_DIR/{FOLDER}/a.sh"])
def test_sound_hook_path(path):
    assert_clean("broken-hook-path", {CLAUDE: hook(f"sh {path}"), f"{FOLDER}/a.sh": SCRIPT})


def test_in_a_plugin_the_root_is_not_the_skills_folder():
    project = {"skills/demo/SKILL.md": hook("${CLAUDE_PLUGIN_ROOT}/a.sh"), "skills/demo/a.sh": SCRIPT} | PLUGIN
    assert "${CLAUDE_PLUGIN_ROOT}/skills/demo/a.sh" in assert_finds("broken-hook-path", project).help
    assert_clean("broken-hook-path", project | {"a.sh": SCRIPT})


def test_a_long_chain_is_checked_without_recursion():
    assert len(lint(inline(" && ".join(["ls"] * 2000) + " && npm ls"), "ungranted-command")) == 1


@pytest.mark.parametrize("project", [inline("npm " + "a" * 20_000), inline("npm ls", "Bash(a) " * 2001)])
def test_past_a_limit_the_skill_is_reported_and_not_checked(project):
    assert problems(project) == ["over-limit"]
