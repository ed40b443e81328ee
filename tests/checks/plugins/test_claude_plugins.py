import json

import pytest

from tests.support import (
    SKILL,
    Symlink,
    assert_clean,
    assert_finds,
    assert_fix,
    check,
    git,
    lint,
    problems,
    skill,
    skilllint,
    write_project,
)

PLUGIN = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"
HOOKS = "hooks/hooks.json"
RUN = '"type": "command", "command": "true"'
OTHER = skill(name="other", description="Labels bug reports. Use when new issues come in.")


def plugin(members="", top=""):
    return {top + PLUGIN: f'{{"name": "p"{", " * bool(members)}{members}}}', top + SKILL: skill()}


def market(*entries, name='"m"', more='"owner": {"name": "Us"}'):
    listed = ", ".join(f"{{{entry}}}" for entry in entries or [entry()])
    return {MARKETPLACE: f'{{"name": {name}, {more}, "plugins": [{listed}]}}'}


def entry(members="", source='"./"'):
    return f'"name": "p", "source": {source}{", " * bool(members)}{members}'


def hooks(event, handler=RUN):
    return f'{{"{event}": [{{"hooks": [{{{handler}}}]}}]}}'


def hooks_file(event, handler=RUN):
    return f'{{"hooks": {hooks(event, handler)}}}'


@pytest.mark.parametrize(
    "project",
    [
        *map(
            plugin,
            [
                '"agents": «"./agents/"»',
                '"agents": [«"agents/a.md"»]',
                '"commands": «"commands"»',
                '"commands": {"a": «"./a.md"»}',
                '"hooks": «"./hooks"»',
                '"mcpServers": «".mcp.json"»',
                '"mcpServers": {«"a"»: {"url": "https://a.example"}}',
                '"outputStyles": [«"styles"»]',
                '"skills": «"/skills"»',
                '"userConfig": {«"a"»: {"type": "string", "title": "A"}}',
            ],
        ),
        *(
            market(entry(members)) | {SKILL: skill()}
            for members in ['"author": «"Us"»', '"description": «null»', '"agents": «"./agents"»', '"strict": «"no"»']
        ),
        *(
            market(entry(source=source)) | plugin(top="p/")
            for source in [
                '«"p"»',
                '«"gone"»',
                '«"./p/../p"»',
                '«"https://a.example/p.git"»',
                '{"source": «"local"», "path": "./p"}',
                '{"source": "github", "repo": «"p"»}',
                '{"source": "url", "url": "https://a.example/p.git", "sha": «"abc"»}',
            ]
        ),
        market('"name": «"a/b"», "source": "./"') | plugin(),
        market(name='«"é"»') | plugin(),
        market(more='"owner": «"Us"»') | plugin(),
        market() | {"plugin.json": '{"name": "p", "agents": «"agents/"»}', SKILL: skill()},
    ],
)
def test_what_stops_the_install_is_one_error(project):
    assert_finds("invalid-manifest", project, "error")
    assert problems(project) == ["invalid-manifest"]


@pytest.mark.parametrize(
    "project",
    [
        plugin(
            '"agents": ["./agents/gone.md"], "commands": {"a": {"source": "./a.md"}}, "hooks": "./hooks/hooks.json"'
        ),
        plugin('"mcpServers": {"a": {"command": "a"}, "b": {"type": "http", "url": "${URL}"}}'),
        market(entry(source='{"source": "git-subdir", "url": "a/b", "path": "p"}')) | plugin(),
        market(entry('"strict": false, "mcpServers": {}')) | plugin(),
        market(entry('"strict": false, "skills": ["./skills/demo"]')) | {SKILL: skill()},
        market(entry('"version": "1.0.0"')) | plugin('"version": "1.0.0"'),
        market(entry('"version": "1.9.0"')) | plugin('"version": "1.10.0"'),
        market(entry(), entry()) | plugin(),
        market() | plugin('"dependencies": ["a@elsewhere", {"name": "b", "marketplace": "elsewhere"}, "p"]'),
        market() | plugin() | {"plugin.json": '{"agents": "agents/"}'},
        {"plugin.json": '{"agents": "agents/"}', SKILL: skill()},
    ],
)
def test_what_installs_and_loads(project):
    assert problems(project) == []


def test_a_source_with_a_dot_ignores_the_plugin_root():
    more = '"owner": {"name": "Us"}, "metadata": {"pluginRoot": "./plugins"}'
    project = market(entry(source='«"./p"»'), more=more) | plugin(top="plugins/p/")
    assert "`./plugins/p`" in assert_finds("broken-manifest-path", project).help
    assert problems(project) == ["broken-manifest-path"]


@pytest.mark.parametrize("path", ["./skills/group/dmo", "./skills/group/demo/SKILL.md", "./skills/*/*", "./old/demo"])
@pytest.mark.parametrize("is_in_entry", [False, True])
def test_a_wrong_path_is_one_finding(path, is_in_entry):
    listed = f'"skills": ["{path}"]'
    project = market(entry(listed)) if is_in_entry else {PLUGIN: f'{{"name": "p", {listed}}}'}
    assert problems(project | {"skills/group/demo/SKILL.md": skill()}) == ["broken-manifest-path"]


@pytest.mark.parametrize("name", ["Agent.Skills", "builtin", "claudeai-a", "claude_plugins-x", "unofficial-claude"])
def test_reserved_name(name):
    assert_finds("reserved-marketplace-name", market(name=f'«"{name}"»') | plugin(), "error")


@pytest.mark.parametrize("name", ["my-agent-skills", "agent_skills", "claude-skills", "my-claude-plugins", "official"])
def test_name_that_is_only_like_a_reserved_one(name):
    assert_clean("reserved-marketplace-name", market(name=f'"{name}"') | plugin())


def test_anthropic_may_use_its_names(tmp_path):
    write_project(tmp_path, market(name='"agent-skills"') | plugin())
    git(tmp_path, "init", "-q")
    git(tmp_path, "remote", "add", "origin", "https://github.com/anthropics/skills")
    assert [d.severity for d in check(tmp_path) if d.rule == "reserved-marketplace-name"] == ["info"]


@pytest.mark.parametrize(
    ("rule", "project"),
    [
        ("conflicting-manifests", market(entry('"strict": «false», "skills": []')) | plugin()),
        ("plugin-version-mismatch", market(entry('"version": «"1.10.0"»')) | plugin('"version": "1.9.0"')),
        ("plugin-version-mismatch", market(entry('"version": «"2.0.0"»')) | plugin('"version": "2.0.0-rc.1"')),
        ("duplicate-plugin-name", market(entry(), '"name": «"p"», "source": "./skills/demo"') | plugin()),
        ("missing-plugin-dependency", market() | plugin('"dependencies": [«"git"»]')),
        ("missing-plugin-dependency", market(entry('"dependencies": [«{"name": "git"}»]')) | plugin()),
        (
            "unlisted-plugin",
            market(entry(source='"./a/p"'))
            | plugin(top="a/p/")
            | {f"a/q/{PLUGIN}": '{"name": «"q"»}', "a/q/skills/other/SKILL.md": OTHER},
        ),
    ],
)
def test_entries_that_disagree(rule, project):
    assert_finds(rule, project)
    assert problems(project) == [rule]


LISTS_ONE = market(entry('"skills": ["./skills/demo"]')) | {SKILL: skill()}


@pytest.mark.parametrize(
    "project",
    [
        LISTS_ONE | {"skills/other/SKILL.md": OTHER},
        market(entry(source='"./skills/demo"')) | {SKILL: skill(), "skills/other/SKILL.md": OTHER},
        {PLUGIN: '{"name": "p"}', "other/SKILL.md": OTHER},
    ],
)
def test_skill_that_no_entry_ships(project):
    assert assert_finds("unshipped-skill", project, "warning").path.endswith("other/SKILL.md")


@pytest.mark.parametrize(
    "project",
    [
        market(entry('"skills": ["./skills/demo"]', '"./p"')) | plugin(top="p/") | {"p/skills/other/SKILL.md": OTHER},
        market(entry('"skills": ["./"]')) | {SKILL: skill()},
        market() | plugin('"skills": ["./skills/demo"]') | {"skills/other/SKILL.md": OTHER},
        market(entry(source='"./p"')) | {SKILL: skill(), "p/skills/demo": Symlink("../../skills/demo")},
        LISTS_ONE | {".claude/skills/other/SKILL.md": OTHER},
        LISTS_ONE | {"skills/other/SKILL.md": OTHER.replace("---\n\n", "metadata:\n  internal: true\n---\n\n")},
    ],
)
def test_skill_that_ships_or_is_not_meant_to(project):
    assert "unshipped-skill" not in problems(project)


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        (hooks_file("PreToolUse", RUN + ', "timeout": «"5"»'), "error"),
        (hooks_file("PermissionRequest", RUN + ', "timeout": «0»'), "error"),
        ('{"hooks": {"PreToolUse": [{"matcher": «["Bash"]», "hooks": []}]}}', "error"),
        ('{«"PreToolUse"»: [{"hooks": []}]}', "error"),
        ('{"hooks": {«"hooks"»: ' + hooks("PreToolUse") + "}}", "error"),
        ('{"hooks": «[»]}', "error"),
        ('{«"preToolUse"»: [{"hooks": [{}]}]}', "error"),
        ('«[»{"hooks": [{}]}]', "error"),
        ('{"hooks": {«"tools"»: ' + hooks("PreToolUse") + "}}", "error"),
        (hooks_file("Stop", RUN + ', "async": «"true"»'), "warning"),
        ('{«"Stop"»: [{"hooks": []}]}', "warning"),
        ('{"hooks": {«"preToolUse"»: []}}', "warning"),
        ('{"hooks": {}«,»}', "warning"),
        ("«{»}", "info"),
    ],
)
def test_hooks_that_do_not_load(text, severity):
    for project in (plugin(), market() | {SKILL: skill()}):
        assert_finds("invalid-plugin-hook", project | {HOOKS: text}, severity)
    assert_finds("invalid-plugin-hook", plugin('"hooks": ["./more.json"]') | {"more.json": text}, severity)
    assert_clean("invalid-plugin-hook", {SKILL: skill(), HOOKS: text})


def test_a_selection_of_skills_is_only_advice():
    many = {f"skills/s{number}/SKILL.md": skill(name=f"s{number}") for number in range(4)}
    assert [d.severity for d in lint(LISTS_ONE | many, "unshipped-skill")] == ["info"] * 4


def test_hooks_in_the_manifest():
    assert_finds("invalid-plugin-hook", plugin('"hooks": {"PreToolUse": [«{}»]}'), "error")
    assert_clean("invalid-plugin-hook", plugin('"hooks": ' + hooks("PreToolUse", RUN + ', "timeout": 0.5')))


def test_hooks_of_another_agent():
    project = plugin() | {HOOKS: hooks_file("BeforeTool"), "gemini-extension.json": "{}"}
    assert problems(project) == []


def test_hooks_with_a_byte_order_mark():
    assert_fix("invalid-plugin-hook", plugin() | {HOOKS: '\ufeff{"hooks": {}}\r\n'}, '{"hooks": {}}\r\n', "safe")


SOUND = market(entry('"version": "1.0.0"', '"./p"')) | plugin('"version": "1.0.0"', "p/")


@pytest.mark.parametrize(
    ("before", "change", "rule"),
    [
        (SOUND, {f"p/{HOOKS}": '{"hooks": []}'}, "invalid-plugin-hook"),
        (SOUND, {f"p/{PLUGIN}": '{"name": "p", "version": "0.9.0"}'}, "plugin-version-mismatch"),
        (LISTS_ONE, {"skills/other/SKILL.md": OTHER}, "unshipped-skill"),
        (market() | {SKILL: skill(), "skills/other/SKILL.md": OTHER}, LISTS_ONE, "unshipped-skill"),
        (
            market(entry('"strict": false, "skills": []', '"./p"')) | {f"p/{SKILL}": skill()},
            {f"p/{PLUGIN}": '{"name": "p"}'},
            "conflicting-manifests",
        ),
    ],
)
def test_the_hook_reports_what_a_commit_breaks(tmp_path, before, change, rule):
    write_project(tmp_path, before)
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        git(tmp_path, *command)
    write_project(tmp_path, change)
    git(tmp_path, "add", ".")
    changed = git(tmp_path, "diff", "--cached", "--name-only").split()
    said = json.loads(skilllint(tmp_path, "check", "--format", "json", "--hook", *changed).stdout)
    assert [d["rule"] for d in said["diagnostics"] if d["severity"] != "info"] == [rule]


@pytest.mark.parametrize("member", ['timeout: «"5"»', "async: «no»", "shell: «zsh»"])
def test_a_skills_own_hooks_have_the_same_shape(member):
    text = skill(f"hooks:\n  Stop:\n    - hooks:\n        - {{type: command, command: make, {member}}}")
    assert_finds("invalid-hook", {".claude/skills/demo/SKILL.md": text}, "warning")


def test_skills_beside_the_manifest_are_one_finding():
    assert problems({PLUGIN: '{"name": "p"}', ".claude-plugin/skills/other/SKILL.md": OTHER}) == ["misspelt-root"]


@pytest.mark.parametrize("name", ["example-plugin", "plugin-template"])
def test_an_unlisted_sample_plugin_is_info(name):
    sample = {f"a/{name}/{PLUGIN}": '{"name": "q"}', f"a/{name}/skills/other/SKILL.md": OTHER}
    assert_finds("unlisted-plugin", market(entry(source='"./a/p"')) | plugin(top="a/p/") | sample, "info")


@pytest.mark.parametrize(("path", "effect"), [("more.json", "never runs"), (HOOKS, "shows a load error")])
def test_an_entry_cannot_name_a_hooks_file(path, effect):
    project = market(entry(f'"hooks": [«"./{path}"»]')) | {SKILL: skill(), path: hooks_file("Stop")}
    assert effect in assert_finds("invalid-plugin-hook", project, "warning").message


def test_a_source_above_the_marketplace_gets_one_finding():
    project = {f"a-long-folder/{MARKETPLACE}": market(entry(source='"../a/p"'))[MARKETPLACE], ".gitignore": ""}
    project |= plugin(top="a/p/") | {f"a/q/{PLUGIN}": '{"name": "q"}', "a/q/skills/other/SKILL.md": OTHER}
    assert problems(project) == ["invalid-manifest"]
