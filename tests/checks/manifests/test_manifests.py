import json
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from tests.support import (
    PROJECT,
    SKILL,
    Symlink,
    assert_clean,
    assert_finds,
    assert_fix,
    check,
    lint,
    problems,
    skill,
    write_project,
)

PLUGIN = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"
APP = "agent-native.app-skill.json"
PROFILE = ".agents/agents/clerk/config.json"
HOSTED = '"id": "ledger", "hosted": {"url": "https://ledger.example.com"}'


def plugin(text):
    return {PLUGIN: text, SKILL: skill()}


def listing(paths):
    return plugin(f'{{"name": "tools", "skills": {paths}}}')


def marketplace(entry, extra=""):
    text = f'{{"name": "m", "owner": {{"name": "Us"}}, {extra} "plugins": [{{"name": "p", {entry}}}]}}'
    return {MARKETPLACE: text, "plugins/p/skills/demo/SKILL.md": skill()}


def app(members):
    return {APP: f"{{{HOSTED}, {members}}}", ".agents/skills/demo/SKILL.md": skill()}


def profile(members):
    text = skill("kind: skill\nid: month-end", name="Closing the books")
    return {PROFILE: f'{{"skillsConfig": {{{members}}}}}', ".agents/skills/month-end/skill.md": text}


def disabling(names):
    return {"settings.json": f'{{"disabledSkills": {names}}}', ".agent/skills/a/SKILL.md": skill(name="deploy-site")}


@pytest.mark.parametrize("path", sorted((PROJECT / "rules/schemas").glob("*.json")), ids=lambda path: path.stem)
def test_schema_is_one(path):
    Draft202012Validator.check_schema(json.loads(path.read_bytes()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\r\n  "name": "é"«,»\r\n}', "nothing follows this comma"),
        ('{\n  «/»/ Ours.\n  "name": "a"}', "a comment"),
        ("{«'»name': 'a'}", "wrong kind of quote"),
        ('{"name": "a«"»\n "version": "1"}', "a comma or a closing bracket is missing"),
        ('{"name": "a«"»\n', "ends before"),
        ('{"name": «N»aN}', "a value is expected"),
        ('{"name": "a«\\»x"}', "backslash"),
        ('{«n»ame: "a"}', "not in quotes"),
        ('{"name": "a"}«}»', "after the end"),
        ("«»", "empty"),
        pytest.param("«[»" + "[" * 100_000, "levels deep", id="deep"),
        pytest.param("«[»" + "[" * 70 + "]" * 71, "levels deep", id="closed and deep"),
    ],
)
def test_names_what_is_not_json(text, cause):
    assert cause in assert_finds("invalid-manifest", plugin(text), "error").message


def test_settings_that_may_be_another_programs():
    project = {"settings.json": "// Ours.", ".agent/skills/demo/SKILL.md": skill()}
    assert_clean("invalid-manifest", project)
    assert_finds("invalid-manifest", project | {"package.json": '{"dependencies": {"@philschmid/agent": "*"}}'})


def test_byte_order_mark_matters_by_the_reader():
    assert problems(plugin('\ufeff{\r\n"name": "tools"\r\n}')) == []
    text = f"{{{HOSTED}}}\r\n"
    assert_finds("invalid-manifest", {APP: "\ufeff" + text}, "error")
    assert_fix("invalid-manifest", {APP: "\ufeff" + text}, text, "safe")


@pytest.mark.parametrize(
    ("project", "severity"),
    [
        (plugin('«{»"version": "1"}'), "error"),
        (plugin('{"description": "😀",\r\n"name": "a", "version": «1.0»}'), "error"),
        (plugin('{"name": "a", "author": «"Us"»}'), "info"),
        (plugin("«[]»"), "error"),
        (listing('[«"skills/demo"»]'), "error"),
        (marketplace('"source": «"plugins/p"»'), "error"),
        ({APP: '{"id": «"Ledger"», "hosted": {"url": "https://example.com"}}'}, "error"),
        ({APP: '{"id": "ledger", «"hosted"»: {}}'}, "error"),
        (app('"schemaVersion": «"1"»'), "error"),
        (app('"auth": {"mode": «"oath"»}'), "warning"),
        (app('"hostAdapters": ["plain-skill", «"codex"»]'), "warning"),
        (app('"local": {"commands": {"dev": «"pnpm i && pnpm dev"»}}'), "error"),
        (app('"skills": [«".agents/skills/demo"»]'), "error"),
        (app('"skills": [{"path": ".agents/skills/demo", "exportAs": «"a demo"»}]'), "error"),
        (disabling('«"deploy-site"»'), "error"),
        (profile('"enabledSkillIds": [«7»], "allSkillsDisabledByDefault": true'), "error"),
    ],
)
def test_points_at_what_breaks_the_schema(project, severity):
    assert_finds("invalid-manifest", project, severity)


@pytest.mark.parametrize(
    "project",
    [
        plugin('{"name": "Tools_2", "ours": 1, "author": {"name": "Us"}}'),
        *map(listing, ['"./skills/"', '["./skills/demo"]', '"."', "[]"]),
        listing('"./linked"') | {"linked": Symlink("skills")},
        marketplace('"source": "./plugins/p", "skills": ["./skills/demo"]'),
        marketplace('"source": "p"', '"metadata": {"pluginRoot": "./plugins"},'),
        marketplace('"source": {"source": "github", "repo": "a/b"}, "skills": ["./elsewhere"]'),
        app('"schemaVersion": 1, "skills": [{"path": ".agents/skills/demo"}], "local": {"sourcePath": "."}'),
        app('"auth": {"mode": "oauth", "setup": "No token or password is needed."}'),
        profile('"enabledSkillIds": ["month-end", "create-repeat-task"], "allSkillsDisabledByDefault": true'),
        profile('"enabledSkillIds": ["month-end"], "allSkillsDisabledByDefault": false'),
        {"settings.json": "// Some editor's.", SKILL: skill()},
        {".claude/settings.json": "\n", SKILL: skill()},
        {".codex-plugin/plugin.json": '{"name": "a", "skills": "./skills/"}', ".codex/skills/demo/SKILL.md": skill()},
    ],
)
def test_sound_manifest(project):
    assert problems(project) == []


@pytest.mark.parametrize(
    ("project", "advice"),
    [
        (listing('[«"./skills/dmo"»]'), "`./skills/demo`"),
        (listing('«"./Skills"»'), "`./skills`"),
        (listing('«"./more/b/SKILL.md"»') | {"more/b/SKILL.md": skill(name="b")}, "`./more/b`"),
        (marketplace('"source": "./", "skills": [«"./demo"»]'), "`./plugins/p/skills/demo`"),
        (listing('«"./skills/*"»'), "globs"),
        (listing('«"./../skills"»'), "move it inside"),
        (listing('«"./skills\\\\demo"»'), "`/`"),
        (listing('«"./a\\u0000\\ud800"»'), "correct the path"),
        (marketplace('"source": «"./plugins/gone"», "skills": ["./a"]'), "correct the path"),
        (marketplace('"source": "./plugins/p", "skills": [«"./skills/gone"»]'), "correct the path"),
        ({".agents/plugins/marketplace.json": '{"plugins": [{"source": {"source": "local", "path": «"./a"»}}]}'}, ""),
        (app('"skills": [{"path": «"/skills/demo"»}]'), "project's folder"),
        (app('"local": {"sourcePath": «"app"»}'), "correct the path"),
    ],
)
def test_path_that_leads_to_no_skill(project, advice):
    assert advice in assert_finds("broken-manifest-path", project, "error").help


@pytest.mark.parametrize("path", ["./old/demo", "./demo/", "./skills/demo/SKILL.md", "./skills/Demo", "./skills/demo "])
def test_a_broken_path_to_a_skill_that_loads_anyway(path):
    found = assert_finds("broken-manifest-path", listing(f'[«"{path}"»]'), "warning")
    assert "a load error" in found.message
    assert "`./skills/demo`" in found.help


@pytest.mark.parametrize(
    ("name", "severity"), [(".gitkeep", "info"), ("README.md", "info"), ("changelog.md", "warning")]
)
def test_a_skills_folder_without_skills(name, severity):
    project = {PLUGIN: '{"name": "kit", "skills": "./skills/"}', f"skills/{name}": "Text.\n"}
    assert_finds("broken-manifest-path", project, severity)


def test_a_manifest_in_a_skills_own_folder():
    project = {SKILL: skill(), f"skills/demo/{PLUGIN}": '{"name": "demo", "skills": ["./SKILL.md"]}', ".gitignore": ""}
    assert_finds("broken-manifest-path", project, "warning")
    assert_finds("broken-manifest-path", marketplace('"source": "./skills/demo"') | project, "error")
    assert_finds("broken-manifest-path", {f"a/{PLUGIN}": project[f"skills/demo/{PLUGIN}"], ".gitignore": ""}, "error")


def test_paths_into_a_submodule_that_is_not_checked_out(tmp_path):
    project = marketplace('"source": "./kit", "skills": ["./skills/a"]')
    folder = write_project(tmp_path, project | {".gitmodules": '[submodule "kit"]\n\tpath = kit\n'})
    (folder / "kit").mkdir()
    assert [d for d in check(folder) if d.rule == "broken-manifest-path"] == []


def test_folder_that_lost_its_skill_file():
    assert_finds("broken-manifest-path", listing('«"./docs"»') | {"docs/a.md": "Text."}, "warning")


def test_a_manifest_is_checked_only_when_asked_about(tmp_path):
    folder = write_project(tmp_path.resolve(), listing('["./skills/gone"]'))
    assert [d.rule for d in check(folder, PLUGIN)] == ["broken-manifest-path"]
    program = "import sys; from skilllint.cli import main; print(main(sys.argv[1:]), 'jsonschema' in sys.modules)"
    command = [sys.executable, "-c", program, "check", str(folder / SKILL)]
    assert subprocess.run(command, cwd=PROJECT, capture_output=True, text=True).stdout.split()[-2:] == ["0", "False"]


@pytest.mark.parametrize("name", [".mcp.json", PLUGIN, MARKETPLACE, ".claude/settings.json", PROFILE])
def test_manifests_are_searched_for_secrets(name):
    token = "ghp" + "_" + "".join(sorted("abcdefghijkmnpqrstABCDEFGHJK23456789", key=lambda c: ord(c) ** 3 % 127))
    found = lint({name: json.dumps({"env": {"GITHUB_TOKEN": token}}), SKILL: skill()})
    assert [d.path for d in found if "secret" in d.rule] == [name]


@pytest.mark.parametrize("member", ['"visibility": «"Internal"»', '"visibility": «"private"»', '«"visiblity"»: "x"'])
def test_typo_that_exports_a_skill(member):
    project = app(f'"skills": [{{"path": ".agents/skills/demo", {member}}}]')
    assert_finds("accidental-export", project, "error")
    assert problems(project) == ["accidental-export"]


@pytest.mark.parametrize(
    "project",
    [
        app('"mcp": {«"headers"»: {"Authorization": "Bearer ${TOKEN}"}}'),
        app('"auth": {«"clientSecret"»: "ask-us"}'),
        {APP: '{"id": "ab", "hosted": {«"url"»: "https://example.com/?api_key=mine"}}'},
    ],
)
def test_connector_with_a_login(project):
    assert_finds("secret-in-connector", project)


def test_disabled_skill_that_nearly_matches():
    assert_fix("unknown-listed-skill", disabling('["Deploy Site"]'), '{"disabledSkills": ["deploy-site"]}')
    assert_finds("unknown-listed-skill", disabling('["deploy-site", "from-home", «"a"», «"deploy-sit"»]'))


def test_enabled_id_that_matches_nothing():
    project = profile('"enabledSkillIds": [«"Closing the books"», «"gone"»], "allSkillsDisabledByDefault": true')
    assert "`month-end`" in assert_finds("unknown-listed-skill", project).help


def test_id_defaults_to_the_path_below_the_root():
    project = profile('"enabledSkillIds": ["books/demo"], "allSkillsDisabledByDefault": true')
    assert_clean("unknown-listed-skill", project | {".agents/skills/books/demo/skill.md": skill("kind: skill")})


def test_list_that_dotagents_does_not_apply():
    assert_finds("ignored-skill-list", profile('«"enabledSkills"»: ["month-end"]'), "error")
    assert_finds("ignored-skill-list", profile('«"enabledSkillIds"»: ["month-end"]'), "warning")
