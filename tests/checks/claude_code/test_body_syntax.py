import pytest

from tests.support import Symlink, assert_clean, assert_finds, assert_fix, lint, problems, skill

CLAUDE = ".claude/skills/demo/SKILL.md"
HINT = 'argument-hint: "[from] [to]"'
PLUGIN = {".claude-plugin/plugin.json": '{"name": "tools"}'}


def claude(body, header=""):
    return {CLAUDE: skill(header, body + "\n")}


@pytest.mark.parametrize(
    "body",
    [
        *("Add «$2» for binding.", "It is «$5».", "A stamp is «$1».", "The first hour costs «$0».", "Pay US«$1» now."),
        *("Run `ps | awk '{print «$1»}'`.", "Keep \\\\«$3» as it is.", "Set «$ARGUMENTS_LIST»."),
        '```bash\ngreet() {\n  echo "«$0» $1"\n}\ngreet you\n```',
        "```\n# The owners\nps | awk '{print «$1»}'\n```",
    ],
)
def test_accidental_argument(body):
    assert_finds("accidental-argument", claude(body), "warning")


@pytest.mark.parametrize(
    "line",
    [
        *("Run `du | awk '{print «$1»}'`.", "Bill «$1» per page.", "Plans start at «$2»/mo.", "Add «$7» on top."),
        *("Run `perl -pe 's/(a)b/«$1»/' a.txt`.", "```sh\n#!/bin/sh\ncat «$1»\n```"),
    ],
)
def test_accident_beside_meant_arguments(line):
    assert_finds("accidental-argument", claude(f"Copy $0 to $1.\n\n{line}", HINT), "warning")


@pytest.mark.parametrize(
    ("body", "header"),
    [
        ("Move the $0 component from $1 to $2.", ""),
        ("Look up the price of $0 in $1.", HINT),
        ("Read $ARGUMENTS[0], then write $1/out.md.", HINT),
        ("```bash\ngit diff $0 $1\n```", "arguments: [from, to]"),
        ("```python\nprint('$0')\n```", HINT),
        ("Charge $12.50, $1.75, $1,000, $10, $01 or $5M; keep ${1}, $1_x, $@, \\$2 and $ARGUMENTS.", ""),
    ],
)
def test_meant_or_safe_argument(body, header):
    assert_clean("accidental-argument", claude(body, header))


@pytest.mark.parametrize("amount", ["$1", "$2"])
def test_accident_in_a_skill_that_takes_its_arguments_whole(amount):
    assert_finds("accidental-argument", claude(f"Print $ARGUMENTS, and add «{amount}» for binding.", HINT), "warning")


def test_counting_from_one_is_advice():
    assert_finds("accidental-argument", claude("Copy «$1» to $2.", HINT), "info")


def test_body_syntax_needs_claude_code_to_read_the_skill_in_place():
    text = skill(body="Add $2 for binding. Write `` !`date` ``.\n")
    assert problems(text) == problems({".agents/skills/demo/SKILL.md": text}) == []
    assert problems({"skills/demo/SKILL.md": text} | PLUGIN) == ["accidental-argument", "accidental-command"]


@pytest.mark.parametrize(
    ("body", "header"),
    [
        ("Fix issue $1.", ""),
        ("Compare the price of $1\nwith $2.", ""),
        ("```bash\ngh issue view $1\n```", ""),
        ("Read $ARGUMENTS, and write to $2.", HINT),
    ],
)
def test_what_may_be_an_argument_is_not_escaped(body, header):
    assert {found.fix for found in lint(claude(body, header), "accidental-argument")} == {None}


def test_a_plain_price_is_escaped():
    assert assert_finds("accidental-argument", claude("It costs $1 per page.")).fix


def test_escape_is_offered_only_where_no_other_runtime_would_show_it():
    body = "Add $2 or $3.\r\n"
    assert_fix("accidental-argument", {CLAUDE: skill(body=body)}, skill(body="Add \\$2 or \\$3.\r\n"), "unsafe")
    assert assert_finds("accidental-argument", {"skills/demo/SKILL.md": skill(body=body)} | PLUGIN).fix is None


@pytest.mark.parametrize(
    "body",
    [
        "```markdown\nStatus: «!`git status`»\n```",
        "For example:\n\n```\n«!`make clean`»\n```",
        "```js\nif (a && «!`${b}`».length) stop()\n```",
        "Write `` «!`date`» `` to get the time.",
        "<!-- «!`make deploy`» -->",
        "Put «!`command`» on a line.",
        "Write `find .\n-empty «!` and then `»-print`.",
        "````markdown\n«```!»\nmake clean\n```\n````",
        "Open it with `` «```!» `` and close it with `` ``` ``.",
    ],
)
def test_accidental_command(body):
    assert_finds("accidental-command", claude(body), "warning")


@pytest.mark.parametrize(
    "body",
    [
        "- Branch: !`git branch --show-current`",
        "```!\ngit status\n```",
        "The changes:\n\n```diff\n!`git diff`\n```",
        "```\nDate: !`date`\nAuthor: you\n```",
        "Write `sort !` and then `uniq`, or `!` and `x`.",
        "Done!`x` or (!`y`) or \\!`z` or ! `w`.",
        "Three backticks and a mark, ```!, never closed.",
    ],
)
def test_meant_or_harmless_command(body):
    assert_clean("accidental-command", claude(body))


def test_a_granted_command_is_meant():
    assert_clean("accidental-command", claude("```md\n!`git log -1`\n```", "allowed-tools: Bash(git log:*)"))


@pytest.mark.parametrize(
    "variable",
    ["$CLAUDE_SKILL_DIR", "${CLAUDE_SKILL_DIR:-.}", "${CLAUDE_SKILL_ROOT}", "${SKILL_DIR}", "{baseDir}"],
)
def test_writes_the_variable_that_is_filled_in(variable):
    body = "Run `sh {}/scripts/a.sh`.\n"
    assert_finds("unexpanded-variable", claude(body.format(f"«{variable}»")), "warning")
    expected = skill(body=body.format("${CLAUDE_SKILL_DIR}"))
    assert_fix("unexpanded-variable", {CLAUDE: skill(body=body.format(variable))}, expected)


def test_plugin_root_is_filled_in_only_in_a_plugin():
    text = skill(body="Run `${CLAUDE_PLUGIN_ROOT}/bin/a`.\n")
    assert "outside a plugin" in assert_finds("unexpanded-variable", {CLAUDE: text} | PLUGIN).message
    assert_clean("unexpanded-variable", {"skills/demo/SKILL.md": text} | PLUGIN)
    listing = {".claude-plugin/plugin.json": '{"name": "tools", "skills": "./.claude/skills"}'}
    assert_clean("unexpanded-variable", {CLAUDE: text} | listing)


def test_other_runtimes_know_none_of_claude_codes_variables():
    text = skill(body="Read «${CLAUDE_SKILL_DIR}»/a.md, then ${CLAUDE_SKILL_DIR}/b.md.\n")
    project = {".codex/skills/demo/SKILL.md": text, ".claude/skills": Symlink("../.codex/skills")}
    assert assert_finds("unexpanded-variable", project).targets == ("codex",)


@pytest.mark.parametrize(
    "body",
    [
        "Read ${CLAUDE_SKILL_DIR}/a.md and ${CLAUDE_PROJECT_DIR}/b.md in ${CLAUDE_SESSION_ID}.",
        "```sh\nSKILL_DIR=$(pwd)\nsh $SKILL_DIR/a.sh\n```",
        "`{baseDir}` is this skill's folder. Run `{baseDir}/scripts/a.sh`.",
        "Plugins have `${CLAUDE_PLUGIN_ROOT}`.",
        '```json\n{"command": "$CLAUDE_PROJECT_DIR/hook.sh"}\n```',
        "Look in ${CLAUDE_CONFIG_DIR:-$HOME/.claude}/plans and ${HOME}/notes.",
    ],
)
def test_variable_that_is_filled_in_set_or_only_talked_about(body):
    assert_clean("unexpanded-variable", claude(body))


def test_a_list_of_parameters_is_meant():
    body = "Parse these from $ARGUMENTS:\n\n- `«$1»`: the file\n- `$2`: the branch"
    assert_finds("accidental-argument", claude(body, HINT), "info")


def test_the_rest_of_the_arguments_is_meant():
    assert_clean("accidental-argument", claude("Call `$0`, and ask it `$1+`.", HINT))


def test_a_default_for_outside_a_plugin_is_meant():
    assert_clean("unexpanded-variable", claude('Run `ls "${CLAUDE_PLUGIN_ROOT:-.claude}/skills"`.'))


@pytest.mark.parametrize(
    "body",
    [
        "**Binding:** «$2» a copy.",
        '```bash\ngreet() {\n  echo "«$1»"\n}\n```',
        '```bash\n#!/bin/sh\ncat "«$1»"\n```',
        "```bash\n# Prefer «$2» here.\nls\n```",
        "```bash\ncat > a.sh <<'END'\necho \"Usage: «$0» FILE\"\nEND\n```",
        "```sql\nSELECT * FROM t WHERE a = «$1» AND b = $2\n```",
        "```\nYou: Who owns them?\nps | awk '{print «$1»}'\n```",
    ],
)
def test_a_sample_or_aside_harms_only_a_skill_that_takes_arguments(body):
    assert_finds("accidental-argument", claude(body), "info")
    assert_finds("accidental-argument", claude(f"{body}\n\nPrint $ARGUMENTS."), "warning")


@pytest.mark.parametrize(
    "body",
    [
        "```markdown\nBinding costs «$2» each.\n```",
        "Use `=B5*$B«$6»`.",
        'Call `text.replace(/(a)/, "«$1»")`.',
        "Keep the metric (even if it costs «$0»).",
        "The last run wasted ~«$4».",
    ],
)
def test_what_is_no_command_and_no_figure_is_info(body):
    assert_finds("accidental-argument", claude(f"{body}\n\nPrint $ARGUMENTS."), "info")


@pytest.mark.parametrize("body", ["Read `$SKILL_DIR/a.md`.", 'Run `ls "${CLAUDE_PROJECT_DIR:-.}/docs"`.'])
def test_a_variable_that_the_model_or_the_shell_sees_through_is_info(body):
    assert_finds("unexpanded-variable", claude(body), "info")


def test_base_dir_before_a_bundled_file_is_advice():
    project = claude("Run `sh {baseDir}/scripts/a.sh`.") | {".claude/skills/demo/scripts/a.sh": "date\n"}
    assert_finds("unexpanded-variable", project, "info")


def test_the_default_agent_without_a_fork_is_advice():
    assert_finds("agent-without-fork", claude("Work.", "agent: general-purpose"), "info")
    assert_finds("agent-without-fork", claude("Work.", "agent: Explore"), "warning")


def test_other_runtimes_are_told_of_once():
    text = skill(body="Changes: «!`git status`» and !`git diff`. Fix $ARGUMENTS in ${CLAUDE_SKILL_DIR}.\n")
    published = assert_finds("unsupported-body-syntax", text, "info")
    assert all(part in published.message for part in ("inline command", "$ARGUMENTS", "CLAUDE_SKILL_DIR"))
    assert assert_finds("unsupported-body-syntax", {".codex/skills/demo/SKILL.md": text}, "warning").targets == (
        "codex",
    )
    assert_clean("unsupported-body-syntax", {CLAUDE: text})


def test_arguments_alone_are_advice_and_a_sample_is_silent():
    assert_finds("unsupported-body-syntax", {".agents/skills/demo/SKILL.md": skill(body="Fix $ARGUMENTS.")}, "info")
    assert_clean("unsupported-body-syntax", skill(body="Write `` !`date` `` or \\$ARGUMENTS."))


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("| plan | price |\n|---|---|\n| small | $5 |", "info"),
        ("- The small plan is $5.", "info"),
        ("```\nLoss: $7 of $180\n```", "info"),
        ('```sh\nlog() { echo "$1"; }\nwarn() { log low; }\n```', "info"),
        ('```sh\nlog() { echo "$1"; }\nwarn() { log low; }\nwarn\n```', "warning"),
        ("- Run `ps | awk '{print $2}'`.", "warning"),
        ("1. Add $5 for binding.", "warning"),
        ("Quote $ARGUMENTS.\n\n- The small plan is $5.", "warning"),
    ],
)
def test_a_listed_amount_or_an_uncalled_function_is_info(body, severity):
    assert_finds("accidental-argument", {".claude/skills/demo/SKILL.md": skill(body=body)}, severity)
