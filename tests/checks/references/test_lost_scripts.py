import pytest

from tests.support import SKILL, assert_clean, assert_finds, assert_fix, skill

RULE = "broken-reference"
PLUGIN = {".claude-plugin/plugin.json": '{"name": "kit"}', "scripts/top.py": "print(1)\n"}
SIBLING = {"skills/other/SKILL.md": skill(name="other"), "skills/other/scripts/theirs.py": "print(1)\n"}


def project(commands, more=None):
    return {
        SKILL: skill(body=f"```bash\n{commands}\n```\n"),
        "skills/demo/scripts/count.py": "print(1)\n",
        **(more or {}),
    }


def in_a_marketplace(files):
    return {".gitignore": "", **{f"plugins/kit/{path}": text for path, text in files.items()}}


@pytest.mark.parametrize(
    ("commands", "advice"),
    [
        ("python «scripts/count» a.txt", "`scripts/count.py`"),
        ("bash «scripts/count.sh»", "`scripts/count.py`"),
        ("python «tools/count.py»", "`scripts/count.py`"),
        ("python «~/.claude/skills/former/scripts/count.py»", "is not `former`"),
        ('cd "$SKILL_DIR" && python «count.py»', "scripts/count.py"),
        ('cd "$SKILL_DIR/scripts" && «./gone.sh»', "add the file"),
        ("python -m «scripts.counts»", "`-m scripts.count`"),
        ("python -m scripts.count\npython -m «scripts.report»", "add the module"),
        ("python «scripts/theirs.py»", "in the skill `other`"),
        ("python «~/.claude/skills/other/scripts/gone.py»", "`other` has no such file"),
    ],
)
def test_says_where_the_script_really_is(commands, advice):
    assert advice in assert_finds(RULE, project(commands, SIBLING), "error").help


@pytest.mark.parametrize("path", ["scripts/top.py", "{baseDir}/scripts/top.py"])
def test_a_script_at_the_plugins_top(path):
    found = assert_finds(RULE, in_a_marketplace(project(f"python «{path}»", PLUGIN)), "error")
    assert "${CLAUDE_PLUGIN_ROOT}/scripts/top.py" in found.help


@pytest.mark.parametrize(
    "commands",
    [
        "python manage.py migrate\n./gradlew build\nnode dist/server.js\nsource .venv/bin/activate",
        "python -m pytest\npython -m scripts.inference",
        "python scripts/count.py\npython tools/count.py",
        "cp scripts/count.py tools/count.py\npython tools/count.py",
        "cd app && python tools/count.py",
        "python ~/.claude/skills/other/scripts/theirs.py\npython ~/.claude/skills/third/scripts/run.py",
        "python ${CLAUDE_PLUGIN_ROOT}/scripts/top.py\ncd ${CLAUDE_PLUGIN_ROOT} && python scripts/top.py",
        "[ -f tools/count.py ] && python tools/count.py",
    ],
)
def test_other_peoples_scripts_and_sound_paths(commands):
    assert_clean(RULE, in_a_marketplace(project(commands, PLUGIN | SIBLING)))


def test_a_projects_skill_runs_the_projects_script():
    assert_clean(RULE, {".claude/skills/demo/SKILL.md": skill(body="Run `python scripts/top.py`.\n"), **PLUGIN})


def test_fix():
    assert_fix(RULE, project("python scripts/count a"), project("python scripts/count.py a")[SKILL], "unsafe")


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("You MUST read `«house-style.md»` first.", "warning"),
        ("**Required:** use kit:«review» before merging.", "error"),
        ("Then invoke `/kit:«review»`.", "error"),
        ("You must invoke the `«others»` skill.", "warning"),
        ("You must invoke the `«review»` skill.", "info"),
    ],
)
def test_what_must_be_read_or_called(body, severity):
    assert_finds(RULE, {SKILL: skill(body=body), **PLUGIN, **SIBLING}, severity)


@pytest.mark.parametrize(
    "body",
    [
        "You must read `CLAUDE.md` and always read `docs/plan.md`.",
        "Use `kit:test` to import it. You must only invoke this skill once.",
        "If it exists, you must read `notes.md`.",
        "You must invoke the `other` skill, then run `/kit:ship` and use `/elsewhere:review`.",
        "```\nSkill(kit:review)\n```",
    ],
)
def test_what_is_there_or_need_not_be(body):
    assert_clean(RULE, {SKILL: skill(body=body), **PLUGIN, **SIBLING, "commands/ship.md": "Ship.\n"})


def test_a_path_that_a_variable_gets_only_if_the_file_is_there():
    path = "$HOME/.codex/skills/demo/gone.py"
    assert_clean(RULE, project(f'[ -f {path} ] && TOOL="{path}"\npython3 "$TOOL"'))
    assert_finds(RULE, project(f'TOOL="{path}"\npython3 "$TOOL"'), "error")


@pytest.mark.parametrize(("folder", "severity"), [("scripts", "info"), ("tools", "warning")])
def test_a_script_at_the_top_of_a_repository_that_is_one_plugin(folder, severity):
    assert_finds(RULE, project(f"python3 {folder}/top.py", PLUGIN | {f"{folder}/top.py": "print(1)\n"}), severity)


@pytest.mark.parametrize(("start", "severity"), [("With `other`, run", "info"), ("Then run", "error")])
def test_a_siblings_script_in_a_sentence_that_names_the_sibling(start, severity):
    body = f"Run `python3 scripts/count.py`. {start} `python3 scripts/theirs.py`.\n"
    assert_finds(RULE, project("", SIBLING) | {SKILL: skill(body=body)}, severity)
