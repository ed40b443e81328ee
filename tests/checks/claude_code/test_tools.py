import json

import pytest

from tests.support import assert_clean, assert_finds, skill

CLAUDE = ".claude/skills/demo/SKILL.md"
USER_ONLY = {".claude/skills/deploy/SKILL.md": skill("disable-model-invocation: true", name="deploy")}


def granting(rules, body="Run `gh pr view`, `sh bin/a.sh` and `{baseDir}/a.sh`.\n"):
    return skill(f"allowed-tools: {json.dumps(rules)}", body)


@pytest.mark.parametrize(
    ("rule", "better"),
    [
        ("Bash(gh:pr:*)", "Bash(gh pr *)"),
        ("Bash(gh pr:view:*)", "Bash(gh pr view *)"),
        ("Bash(gh: *)", "Bash(gh *)"),
        ("Bash(gh :*)", "Bash(gh:*)"),
        ("Bash(gh *:*)", "Bash(gh *)"),
        ("Bash(bin/*.sh:*)", "Bash(bin/*.sh*)"),
        ("Bash(sh bin/:*)", "Bash(sh bin/*)"),
        ("Bash(gh * | jq *)", "Bash(gh *) Bash(jq *)"),
        ("Bash(gh *, jq *)", "Bash(gh *) Bash(jq *)"),
        ("Bash({baseDir}/a.sh *)", "Bash(${CLAUDE_SKILL_DIR}/a.sh *)"),
        ("Read\nBash(gh *)", "list"),
        ("mcp__*", "mcp__SERVER__*"),
    ],
)
def test_dead_grant(rule, better):
    assert better in assert_finds("dead-grant", {CLAUDE: granting(rule)}, "warning").help


@pytest.mark.parametrize(
    "rule",
    [
        *("Bash(npm run test:unit:*)", "Bash(curl https://a.example/*)", "Bash(* --version)", "Bash(jq '.a | .b' *)"),
        *("Bash(a && b)", "Read,\nBash(gh *)\n", "Bash(${CLAUDE_SKILL_DIR}/a.sh:*)", "mcp__notes__*", "Bash(*)"),
    ],
)
def test_live_grant(rule):
    assert_clean("dead-grant", {CLAUDE: granting(rule)})


def test_a_dead_grant_that_is_not_needed_is_advice():
    assert_finds("dead-grant", {CLAUDE: granting("Bash(npm:ls:*)")}, "info")
    assert_finds("dead-grant", {CLAUDE: granting("Bash Bash(gh:pr:*)")}, "info")


def test_a_plugins_own_server_needs_its_prefix():
    plugin = {".claude-plugin/plugin.json": '{"name": "my-tools", "mcpServers": {"notes": {"command": "a"}}}'}
    full = "mcp__plugin_my-tools_notes__add"
    assert full in assert_finds("dead-grant", plugin | {"skills/demo/SKILL.md": granting("mcp__notes__add")}).help
    assert_clean("dead-grant", plugin | {"skills/demo/SKILL.md": granting(f"{full} mcp__notes__add mcp__other__add")})


@pytest.mark.parametrize("body", ["Call «AskUserQuestion».", "If no file is given, use «AskUserQuestion» to get one."])
def test_question_in_fork(body):
    assert_finds("question-in-fork", {CLAUDE: skill("context: fork", body)}, "warning")
    assert_clean("question-in-fork", {CLAUDE: skill(body=body)})


@pytest.mark.parametrize(
    "body", ["Never call AskUserQuestion.", "`AskUserQuestion` is not available.", "Don't ask the user."]
)
def test_a_fork_that_does_not_ask(body):
    assert_clean("question-in-fork", {CLAUDE: skill("context: fork", body)})


def test_asking_in_words_counts_only_with_the_tool_granted():
    assert_finds("question-in-fork", {CLAUDE: skill("context: fork", "Ask the user why.")}, "info")
    header = "context: fork\nallowed-tools: AskUserQuestion"
    assert_finds("question-in-fork", {CLAUDE: skill(header, "Ask the user why.")}, "warning")


@pytest.mark.parametrize(
    "body",
    [
        *("Then invoke `/«deploy»`.", "Run the «deploy» skill.", 'Call `Skill(skill: "«deploy»")`.'),
        *("Use the Skill tool with `«deploy»`.", "If there are no errors, call /«deploy»."),
    ],
)
def test_user_only_call(body):
    assert_finds("user-only-call", {CLAUDE: skill(body=body)} | USER_ONLY, "warning")
    assert_clean("user-only-call", {CLAUDE: skill(body=body), ".claude/skills/deploy/SKILL.md": skill(name="deploy")})


@pytest.mark.parametrize("body", ["For a release, use the deploy skill.", "3. Run `/deploy` in a new session."])
def test_a_pointer_to_a_user_only_skill_is_info(body):
    assert_finds("user-only-call", {CLAUDE: skill(body=body)} | USER_ONLY, "info")


def test_the_caller_of_a_skill_is_not_called():
    assert_clean("user-only-call", {CLAUDE: skill(body="It is started with the Skill tool by `deploy`.")} | USER_ONLY)


@pytest.mark.parametrize(
    "body",
    [
        *("Tell the user to run `/deploy`.", "Do not invoke `/deploy`.", "```\nNext, run /deploy\n```"),
        *("Run `deploy` in a shell.", "Run /deploy/start.sh.", "Invoke `/other:deploy`.", "See `/deploy`."),
    ],
)
def test_a_mention_that_is_no_call(body):
    assert_clean("user-only-call", {CLAUDE: skill(body=body)} | USER_ONLY)


@pytest.mark.parametrize(
    ("rules", "step", "is_dead"),
    [
        ("Bash(sh scripts/a.sh:*)", "${CLAUDE_SKILL_DIR}/scripts/a.sh", True),
        ("Bash(sh ${CLAUDE_SKILL_DIR}/scripts/old.sh *)", "${CLAUDE_SKILL_DIR}/scripts/a.sh", True),
        ("Bash(sh ${CLAUDE_SKILL_DIR}/scripts/a.sh *)", "${CLAUDE_SKILL_DIR}/scripts/a.sh", False),
        ("Bash(sh scripts/a.sh:*) Bash(sh *)", "${CLAUDE_SKILL_DIR}/scripts/a.sh", False),
        ("Bash(sh scripts/a.sh:*)", "scripts/a.sh", False),
    ],
)
def test_a_grant_for_a_bundled_script(rules, step, is_dead):
    files = {CLAUDE: granting(rules, f"Run `sh {step}`.\n"), ".claude/skills/demo/scripts/a.sh": "echo a\n"}
    (assert_finds if is_dead else assert_clean)("dead-grant", files)
