"""Gates that cannot be met or are not read, and what else hides a skill from the newer runtimes."""

import json

import pytest

from tests.support import assert_clean, assert_finds, assert_fix, lint, problems, skill, skilllint, write_project

HERMES = {"targets": ("hermes",)}
OPENCLAW = {"targets": ("openclaw",)}


def gated(lines, namespace="openclaw"):
    return skill(f"metadata:\n  {namespace}:\n    " + lines.replace("\n", "\n    "))


@pytest.mark.parametrize(
    "lines",
    [
        *("os: [«macos»]", "os: «Linux»", "os:\n  - «all»", 'requires:\n  bins: [git, «"node>=18"»]'),
        *("requires:\n  bins: [«/bin/sh»]", "requires:\n  «env»: [{name: TOKEN}]", "requires: {anyBins: [«a b», c/d]}"),
        *("requires:\n  config: [«~/.notes/key»]", "requires:\n  config: [«config.json»]"),
        "requires:\n  config: [«API_KEY»]",
    ],
)
def test_a_gate_that_no_machine_meets(lines):
    assert_finds("impossible-gate", gated(lines), "error")


@pytest.mark.parametrize(
    "lines",
    [
        *("os: [darwin, linux, win32]", "os: darwin, linux", "os: [darwin, macos]", "os: []", "os: [freebsd]"),
        *("requires:\n  bins: git, g++, python3.12", "requires: {anyBins: [node>=18, bun]}", "requires:"),
        *("requires: {env: [API_TOKEN], config: [channels.slack]}", "always: true\nrequires: {bins: [node>=18]}"),
    ],
)
def test_sound_gates(lines):
    assert problems(gated(lines)) == []


def test_losing_one_system_is_a_warning_with_a_fix():
    assert "on macOS" in assert_finds("impossible-gate", gated("os: [«macos», linux]"), "warning").message
    assert_fix("impossible-gate", gated('os: ["macos", windows]'), gated('os: ["darwin", win32]'))


@pytest.mark.parametrize("header", ["platforms: [claude-code, cursor]", "platforms: macos, linux"])
def test_platforms_that_name_no_system_are_one_error_for_hermes_alone(header):
    assert problems(skill(header), **HERMES) == ["impossible-gate"]
    assert problems(skill(header)) == []


@pytest.mark.parametrize("header", ["platforms: [macOS, windows]", "platforms: linux", "platforms: []"])
def test_sound_platforms(header):
    assert problems(skill(header), **HERMES) == []


def test_hermes_needs_its_tools_in_a_list():
    assert problems(gated("requires_tools: terminal", "hermes")) == ["impossible-gate"]
    assert problems(gated("requires_tools:", "hermes")) == ["dropped-skill"]
    assert problems(gated("requires_tools: [terminal]", "hermes")) == []


@pytest.mark.parametrize(
    "header",
    [
        *("metadata: {openclaw: {requires: {«bins»: [git]}}}", 'metadata: {"openclaw": {«"os"»: ["linux"]}} # note'),
        *("metadata:\n  clawdis:\n    «os»: [linux]", "metadata:\n  requires:\n    «env»: [A]", "«os»: [darwin]"),
        *("metadata:\n  «openclaw»: '{os: [\"linux\"]}'", "metadata:\n  openclaw:\n    requires:\n      «env»: {A: b}"),
        "metadata:\n  openclaw: {emoji: x}\n  clawdbot:\n    «os»: [linux]",
        *("metadata:\n  openclaw:\n    «bins»: [jq]", "metadata:\n  openclaw:\n    requires:\n      «os»: [darwin]"),
        "metadata:\n  OpenClaw:\n    «os»: [darwin]",
    ],
)
def test_a_gate_that_openclaw_does_not_read(header):
    assert_finds("ignored-gate", skill(header), **OPENCLAW)


@pytest.mark.parametrize(
    "header",
    [
        *('metadata: {"openclaw": {"os": ["linux"]}}', "metadata: {openclaw: {os: ['linux',]}}", "requires: [other]"),
        *("metadata:\n  {openclaw: {os: [linux]}}", """metadata: '{"clawdbot": {"os": "linux"}}'"""),
        *("metadata: {openclaw: {emoji: x}}", "os: [linux]\nmetadata:\n  openclaw:\n    os: [linux]"),
        "metadata:\n  openclaw:\n    requires:\n      env: {optional: [A]}",
    ],
)
def test_gates_that_openclaw_reads_or_that_test_nothing(header):
    assert_clean("ignored-gate", skill(header), **OPENCLAW)


@pytest.mark.parametrize("body", ["It costs «$12.50».", "A fee of «$5» applies.", "```sh\nawk '{print «$1»}'\n```"])
def test_kimi_code_erases_a_number(body):
    assert_finds("erased-number", {".kimi-code/skills/demo/SKILL.md": skill(body=body)})
    assert_clean("erased-number", skill(body=body))


@pytest.mark.parametrize("body", ["Fix issue $0 on branch $1.", "Use $ARGUMENTS, ${1} and $5k."])
def test_kimi_code_fills_an_argument(body):
    assert_clean("erased-number", {".kimi-code/skills/demo/SKILL.md": skill(body=body)})


def test_no_form_of_allowed_tools_is_said_to_suit_all():
    (for_agno,) = lint(skill("allowed-tools: Read"), "dropped-skill", targets=("agno",))
    (for_adk,) = lint(skill("allowed-tools: [Read]"), "dropped-skill", targets=("google-adk",))
    assert "Google ADK" in for_agno.help
    assert "Agno" in for_adk.help


def listed(folder, project):
    done = skilllint(write_project(folder, project), "list", "--format", "json")
    return {row["name"]: row["runtimes"] for row in json.loads(done.stdout)["skills"]}


def test_openclaw_takes_200_skills_from_a_root(tmp_path):
    names = [f"s{number:03}" for number in range(201)]
    project = {f".openclaw/skills/{name}/SKILL.md": skill(name=name) for name in names}
    assert_finds("too-many-skills", project)
    assert_clean("too-many-skills", dict(list(project.items())[:200]))
    assert [name for name, row in listed(tmp_path, project).items() if row["openclaw"]["state"] != "active"] == ["s200"]


@pytest.mark.parametrize(
    ("root", "content", "target", "state"),
    [
        (".claude/skills", gated("os: [darwin]"), "openclaw", "active"),
        (".agents/skills", gated("os: [macos]", "clawdbot"), "openclaw", "hidden"),
        (".openclaw/workspace/skills", skill(), "openclaw", "active"),
        (".hermes/skills", skill("platforms: [cursor]"), "hermes", "dropped"),
        (".qwen/skills", skill("paths: ['*.py']"), "qwen-code", "hidden"),
        (".qwen/skills", skill("paths: '*.py'"), "qwen-code", "dropped"),
        (".kimi-code/skills", skill("type: flow"), "kimi-code", "hidden"),
        (".kimi-code/skills", skill("type: workflow"), "kimi-code", "dropped"),
        (".cline/skills", skill("disabled: true"), "cline", "hidden"),
        (".vibe/skills", skill("disable-model-invocation: yes"), "mistral-vibe", "hidden"),
    ],
)
def test_list_infers_the_runtime_and_gives_its_state(tmp_path, root, content, target, state):
    assert listed(tmp_path, {f"{root}/demo/SKILL.md": content})["demo"][target]["state"] == state


@pytest.mark.parametrize("package", ["deepagents", "google-adk"])
def test_a_dependency_makes_a_framework_a_target(tmp_path, package):
    assert package in listed(tmp_path, {"skills/demo/SKILL.md": skill(), "requirements.txt": package})["demo"]


def test_a_key_that_the_only_target_takes_is_not_misspelt():
    assert problems({".qwen/skills/demo/SKILL.md": skill("allowedTools: [Read]")}) == []
    assert problems({".kimi-code/skills/demo/SKILL.md": skill("disable_model_invocation: true")}) == []


def test_hermes_loses_nothing_by_stripping_a_last_quote_mark():
    assert problems(skill(description='Sorts notes. Use when the user says "sort"'), **HERMES) == []


def test_pyyaml_refuses_a_question_mark_in_brackets():
    assert problems(skill("tags: [why?]"), targets=("deepagents",)) == ["dropped-skill"]
    assert problems(skill("tags: ['why?']"), targets=("deepagents",)) == []


def test_hermes_cuts_a_description_past_60_characters(tmp_path):
    project = {".hermes/skills/demo/SKILL.md": skill(description="x" * 61)}
    assert_finds("cut-description", project, "info")
    assert_clean("cut-description", skill(description="x" * 60), **HERMES)
    assert_clean("cut-description", skill(description="x" * 61))
    assert "60 characters" in listed(tmp_path, project)["demo"]["hermes"]["reason"]


@pytest.mark.parametrize("namespace", ["clawdis", "moltbot"])
def test_an_old_namespace_makes_openclaw_a_target(namespace):
    assert problems(gated("requires:\n  bins: [jq]", namespace)) == ["ignored-gate"]


@pytest.mark.parametrize("value", ['"false"', "yes"])
def test_a_switch_that_empties_kimis_menu(value):
    project = {".kimi-code/skills/demo/SKILL.md": skill(f"disable-model-invocation: {value}")}
    assert "no skill at all in the menu" in assert_finds("dropped-skill", project, "error").message


def test_an_impossible_date_stops_deep_agents():
    found = assert_finds("dropped-skill", skill("created: 2025-02-30"), targets=("deepagents",))
    assert ("loads no skill at all" in found.message, found.help) == (True, "correct the date, or put it in quotes")
