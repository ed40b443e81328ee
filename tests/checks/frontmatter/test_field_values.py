import pytest

from tests.support import assert_clean, assert_finds, assert_fix, lint, problems, skill

CLAUDE = ".claude/skills/demo/SKILL.md"
CURSOR = ".cursor/skills/demo/SKILL.md"
DOTAGENTS = ".agents/skills/demo/skill.md"
HANDLER = "hooks:\n  Stop:\n    - hooks:\n        - "


def claude(header):
    return {CLAUDE: skill(header)}


def dotagents(header):
    return {DOTAGENTS: skill(f"id: demo\n{header}", name="A Demo")}


@pytest.mark.parametrize(
    "header",
    [
        *("effort: xhigh", "effort: HIGH", "effort: 5", "shell: PowerShell", "effort:", "context: inline"),
        *("model: inherit", "model: Sonnet", "model: opus[1m]", "model: claude-sonnet-4-5", "model: glm-4.6"),
        "model: us.anthropic.claude-opus-4-1-20250805-v1:0",
        "context: fork\nagent: our-reviewer\nbackground: no",
        *("user-invocable: Off", "disable-model-invocation: 1", "argument-hint: [version]", "when_to_use: Always"),
        *("arguments: [from, to]", "arguments: from to", 'paths: "src/**, lib/**"', "metadata:\n  tags: 3"),
        "allowed-tools: Read, Grep, Bash(git add:*), Bash(git commit -m *)",
        "allowed-tools: mcp__github__* mcp__db__query mcp__db WebFetch(domain:example.com) Skill(a b)",
        "allowed-tools:\n  - Bash(echo $(date (utc)))\n  - Bash(cut -d, -f1:*)",
        "allowed-tools: MultiEdit NotebookRead TodoRead BashOutput KillShell LS List Node CronCreate TaskOutput",
        'allowed-tools: "*"',
        f"{HANDLER}type: prompt\n          prompt: Is it done?",
        *("color: pink", "source: community", "scope: everywhere", "createdAt: today"),
    ],
)
def test_claude_code_takes(header):
    assert problems(claude(header)) == []


@pytest.mark.parametrize(
    "header",
    [
        *("effort: «huge»", "context: «Fork»", "context: «true»", "shell: «zsh»", "effort: «[low]»"),
        *("model: «sonet»", "model: «claude-opus»", "model: «Claude Sonnet 4»", "model: «sonnet-4.5»"),
        *("user-invocable: «maybe»", "metadata: «none»", "when_to_use: «{a: b}»", "arguments:\n  «- name: a»"),
        "context: fork\nagent: «explore»",
    ],
)
def test_claude_code_cannot_use(header):
    assert assert_finds("invalid-value", claude(header), "warning").targets == ("claude-code",)


def test_a_space_before_a_pattern_grants_the_whole_tool():
    found = assert_finds("invalid-tool", claude("allowed-tools: Read, «Bash (git:*)»"), "warning")
    assert "allows all of `Bash`" in found.message
    assert_clean("invalid-tool", claude("allowed-tools: Bash (for the tests), Read (always), Bash(echo (a) *)"))


def test_a_lost_restriction_is_an_error():
    assert_finds("invalid-value", claude("disable-model-invocation: «ture»"), "error")
    assert_finds("invalid-tool", claude("disallowed-tools: Write «bash»"), "error")


def test_a_value_that_drops_the_skill_is_reported_once():
    assert problems(skill("disable-model-invocation: ture")) == ["dropped-skill"]
    assert problems(skill("allowed-tools: {Read: yes}")) == ["dropped-skill"]


def test_a_subagent_of_the_project_may_be_named_like_a_built_in_one():
    assert_clean("invalid-value", claude("context: fork\nagent: explore") | {".claude/agents/explore.md": "Look."})


def test_a_field_counts_only_where_a_target_reads_it():
    assert problems({".codex/skills/demo/SKILL.md": skill("effort: huge\nallowed-tools: bash(\nhooks: 3")}) == []
    assert problems(skill("context: a busy clinic\nagent: nurse\nhooks:\n  pre: x\nallowed-tools: bash read")) == []


def test_fix_writes_the_nearest_value():
    assert_fix("invalid-value", claude("effort: hihg"), skill("effort: high"), "unsafe")


def test_cursor():
    assert problems({CURSOR: skill("color: brand\nicon: book\npaths:\n  - src/**\nglobs: a, b")}) == []
    assert_finds("invalid-value", {CURSOR: skill("color: «pink»")}, "warning")


def test_agent_native_takes_only_true():
    project = {".agent/skills/demo/SKILL.md": skill("user-invocable: yes")}
    assert_fix("invalid-value", project, skill("user-invocable: true"), "safe", targets=("agent-native",))
    assert_clean("invalid-value", skill("user-invocable: false\nscope: runtime"), targets=("agent-native",))


def test_agno_tags():
    assert_clean("invalid-value", skill("metadata:\n  tags: [a, b]"), targets=("agno",))
    assert_finds("invalid-value", skill("metadata:\n  tags: «a, b»"), "info", targets=("agno",))


def test_dotagents_own_form_passes():
    header = "kind: skill\ncreatedAt: 1767225600000\nupdatedAt: 1767225600001\nsource: imported\nfilePath: github:a/b"
    assert lint(dotagents(header), "invalid-value") == problems(dotagents(header)) == []
    assert_clean("invalid-value", dotagents("filePath: real.md") | {".agents/skills/demo/real.md": "Do it."})


@pytest.mark.parametrize(
    ("header", "severity"),
    [
        *(("kind: «skil»", "warning"), ("source: «github»", "warning"), ("updatedAt: «2026-01-02»", "warning")),
        *(("createdAt: «1767225600»", "info"), ("filePath: «gone.md»", "error")),
    ],
)
def test_dotagents_cannot_use(header, severity):
    assert_finds("invalid-value", dotagents(header), severity)


def test_agent_needs_a_fork():
    assert_finds("agent-without-fork", claude("«agent»: Explore\nbackground: true"))
    assert problems(claude("context: frok\nagent: Explore")) == ["invalid-value"]


@pytest.mark.parametrize(
    ("written", "better"),
    [
        ("Read bash", "Read Bash"),
        ("Reed, web_search", "Read, WebSearch"),
        ("Read;Write", "Read Write"),
        ('"[Read, Grep]"', '"Read, Grep"'),
        ("Bash(git add:*, Read", "Bash(git add:*), Read"),
        ("Bash(cp:* Bash(mv:*)", "Bash(cp:*) Bash(mv:*)"),
        ("Read Bash (git:*)", "Read Bash(git:*)"),
        ("[Bash  (git add *), WebFetch (domain:a.org)]", "[Bash(git add *), WebFetch(domain:a.org)]"),
        ("Bash(cp:*, mv:*)", "Bash(cp:*), Bash(mv:*)"),
        ("[Grep, mcp:db:query]", "[Grep, mcp__db__query]"),
    ],
)
def test_mends_a_tool(written, better):
    assert_fix("invalid-tool", claude(f"allowed-tools: {written}"), skill(f"allowed-tools: {better}"))


@pytest.mark.parametrize("tools", ["[Read, «Bash(cut -d a»,b)]", "«{Read: yes}»"])
def test_yaml_breaks_a_tool(tools):
    assert_finds("invalid-tool", claude(f"allowed-tools: {tools}"))


@pytest.mark.parametrize(
    ("header", "severity"),
    [
        ("hooks: «[a]»", "warning"),
        ("hooks:\n  «pre»: echo hi", "warning"),
        ("hooks:\n  «preToolUse»: []", "error"),
        ("hooks:\n  Stop: «echo hi»", "warning"),
        ("hooks:\n  PreToolUse:\n    - «command: make»", "error"),
        (HANDLER + "«command: make»", "warning"),
        (HANDLER + "type: «shell»", "warning"),
        (HANDLER + "«type: command»", "warning"),
    ],
)
def test_broken_hook(header, severity):
    assert_finds("invalid-hook", claude(header), severity)
