"""Faults that are real but stop nothing are info, and their near misses keep their severity."""

import json

import pytest

from tests.support import SKILL, Symlink, check, lint, problems, skill, write_project

FRAGMENT = "## Extra steps\n\nAlso read [the guide](references/guide.md).\n"
WHOLE = {SKILL: skill(body="Read [the guide](references/guide.md).\n"), "skills/demo/references/guide.md": "Text.\n"}
SCRIPT = {"skills/demo/scripts/plan.sh": "#!/bin/sh\necho plan\n"}


def severities(rule, project):
    return [found.severity for found in lint(project, rule)]


@pytest.mark.parametrize("folder", ["overlays/codex/demo", "patches/demo", "hosts/acme/skills/demo"])
def test_an_overlay_fragment(folder):
    project = {**WHOLE, f"{folder}/SKILL.md": FRAGMENT}
    assert problems(project) == []
    assert severities("missing-frontmatter", project) == ["info"]


@pytest.mark.parametrize(
    "files",
    [
        {"overlays/other/SKILL.md": FRAGMENT},
        {".claude/skills/demo/SKILL.md": FRAGMENT},
        {"demo/SKILL.md": FRAGMENT},
        {"overlays/demo/SKILL.md": "name: demo\ndescription: Formats notes.\n\nText.\n"},
        {"overlays/old/SKILL.md": FRAGMENT, "archive/old/SKILL.md": skill(name="old")},
        {"plugins/a/skills/demo/SKILL.md": FRAGMENT, "plugins/a/.claude-plugin/plugin.json": '{"name": "a"}'},
    ],
)
def test_a_skill_that_is_no_overlay_needs_frontmatter(files):
    assert severities("missing-frontmatter", {**WHOLE, **files}) == ["error"]


@pytest.mark.parametrize(
    ("folder", "name", "severity"),
    [
        ("template", "template-skill", "info"),
        ("skills/_template", "new", "info"),
        ("templates/plugin/skills/first", "your-skill-name", "info"),
        ("skills/template", "templating", "error"),
        ("skills/email-template", "skill-name", "error"),
        (".claude/skills/_template", "skill-name", "error"),
        ("templates/app/skills/deploy", "deploying", "error"),
    ],
)
def test_a_templates_own_placeholder(folder, name, severity):
    assert severities("name-mismatch", {**WHOLE, f"{folder}/SKILL.md": skill(name=name)}) == [severity]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("```python\nimport os\n\n# List it\nos.listdir()\n", "info"),
        ("```markdown\n## Summary\n\nSay what changed.\n", "info"),
        ("```sh\nmake\n\n## Next\n", "warning"),
        ("```sh\nmake\n\nThen open the report.\n", "warning"),
        ("```markdown\n## Summary\n\n```sh\nmake\n```\n", "warning"),
    ],
)
def test_a_fence_left_open_as_the_last_block(body, severity, newline):
    assert severities("unclosed-code-fence", skill(body=body).replace("\n", newline)) == [severity]


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("Creative Commons Attribution-NonCommercial 4.0 International (CC BY-NC 4.0)", "info"),
        ("Released by Acme under the Apache License, Version 2.0.", "info"),
        ("This skill is MIT licensed", "info"),
        ("This skill is not MIT licensed", "warning"),
        ("Released under a BSD licence", "warning"),
        ("Ask the author first", "warning"),
    ],
)
def test_a_sentence_that_names_its_licence(text, severity):
    assert severities("unknown-license", skill(f"license: {text}")) == [severity]


@pytest.mark.parametrize(
    ("line", "severity"),
    [
        ("user_invocable: true", "info"),
        ("disable_model_invocation: false", "info"),
        ("user_invocable: false", "error"),
        ("argument_hint: file", "warning"),
    ],
)
def test_a_misspelt_key_that_asks_for_the_default(line, severity):
    assert severities("misspelled-key", skill(line)) == [severity]


@pytest.mark.parametrize(
    ("names", "severity"),
    [
        (["archived/demo/skill.md"], "info"),
        (["demo/SKILL.linux.md", "demo/SKILL.mac.md"], "info"),
        (["demo/SKILL.linux.md"], "error"),
        (["archived/skill.md"], "error"),
    ],
)
def test_a_file_that_is_not_meant_to_load(names, severity):
    assert severities("wrong-file-name", {f".claude/skills/{name}": skill() for name in names}) == [severity]


@pytest.mark.parametrize(
    ("body", "readme", "expected"),
    [
        ("| script | job |\n|---|---|\n| `scripts/plan.sh GOAL` | Plans |", "`bash scripts/plan.sh x`", []),
        ("It is at:\n\n```\nscripts/plan.sh\n```\n\nRun `sh scripts/plan.sh`.", "", []),
        ("Run `scripts/plan.sh GOAL`.", "`bash scripts/plan.sh x`", ["error"]),
        ("```sh\nscripts/plan.sh\n```\n\nRun `sh scripts/plan.sh`.", "", ["error"]),
    ],
)
def test_the_name_of_a_script_is_no_command(body, readme, expected):
    project = {SKILL: skill(body=body), "skills/demo/README.md": readme, **SCRIPT}
    assert severities("script-not-executable", project) == expected


@pytest.mark.parametrize(("body", "severity"), [("Text.", "info"), ("Copy `references/package.json`.", "error")])
def test_comments_in_json_that_nothing_loads(body, severity):
    project = {SKILL: skill(body=body), "skills/demo/references/package.json": "// A sample\n{}\n"}
    assert severities("invalid-json", project) == [severity]


@pytest.mark.parametrize(
    ("script", "text", "severity"),
    [
        ("print(1)", '{"a": }', "info"),
        ("print('rates.json')", '{"a": }', "warning"),
        ("print('rates.json')", '{// A note.\n"a": 1}', "info"),
    ],
)
def test_invalid_json_that_nothing_loads(script, text, severity):
    files = {SKILL: skill(body="Run `python3 scripts/go.py`.\n"), "skills/demo/scripts/go.py": script}
    assert severities("invalid-json", files | {"skills/demo/data/rates.json": text}) == [severity]


def test_a_path_in_a_manifest_that_claude_code_does_not_use():
    manifest = '{"name": "kit", "skills": ["./skills/demo/SKILL.md"]}'
    assert severities("broken-manifest-path", {**WHOLE, "plugin.json": manifest}) == ["info"]
    assert severities("broken-manifest-path", {**WHOLE, ".claude-plugin/plugin.json": manifest}) == ["warning"]


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("type Code$1 = string;", "info"),
        ("Never write `$1` in a query.", "info"),
        ("| `$1` | 4px |\n| `$4` | 16px |", "info"),
        ("It may cost $3-5 an hour.", "info"),
        ("Charge US$1 for a page.", "warning"),
        ("Take $ARGUMENTS. Never write `$3` in a query.", "info"),
    ],
)
def test_a_placeholder_that_is_only_a_name(body, severity):
    assert severities("accidental-argument", {".claude/skills/demo/SKILL.md": skill(body=body + "\n")})[0] == severity


def test_arguments_that_only_a_sample_takes():
    def of(language):
        body = f"```{language}\nFix $ARGUMENTS\n```\n\n- Costs $3\n"
        return severities("accidental-argument", {".claude/skills/demo/SKILL.md": skill(body=body)})

    assert (of("markdown"), of("bash")) == (["info"], ["warning"])


def test_a_script_that_is_run_by_a_windows_path_needs_no_execute_bit():
    body = '```powershell\n& (Get-Command python).Source "$env:USERPROFILE\\skills\\demo\\scripts\\plan.py"\n```\n'
    files = {SKILL: skill(body=body), "skills/demo/scripts/plan.py": "#!/usr/bin/env python3\n"}
    assert severities("script-not-executable", files) == []


@pytest.mark.parametrize(("lead", "severity"), [("It grew out of", "info"), ("Follow", "warning")])
def test_a_guide_that_links_out_of_the_skill(lead, severity):
    guide = {"skills/demo/references/guide.md": f"{lead} [the plan](../../../docs/plan.md).\n", "docs/plan.md": "A.\n"}
    assert severities("reference-outside-skill", {**WHOLE, **guide, ".gitignore": ""}) == [severity]


@pytest.mark.parametrize("rule", ["broken-manifest-path", "broken-reference", "broken-skill-link", "broken-symlink"])
def test_a_path_into_a_submodule_that_is_not_checked_out(rule, tmp_path):
    files = {
        SKILL: skill(body="Read [it](../../vendor/kit/plugin/guide.md).\n"),
        ".claude-plugin/marketplace.json": '{"plugins": [{"name": "kit", "source": "./vendor/kit/plugin"}]}',
        ".claude/skills/kit": Symlink("../../vendor/kit/skills/kit"),
        "skills/demo/more.md": Symlink("../../vendor/kit/docs/more.md"),
        ".gitmodules": '[submodule "kit"]\n\tpath = vendor/kit\n',
    }
    write_project(tmp_path, files)
    (tmp_path / "vendor/kit").mkdir(parents=True)
    assert rule not in [found.rule for found in check(tmp_path) if found.severity != "info"]
    (tmp_path / "vendor/kit/README.md").write_text("Checked out.\n")
    assert rule in [found.rule for found in check(tmp_path)]


def test_an_inner_fence_that_is_guarded_with_a_zero_width_space():
    body = "```markdown\n```\u200bbash\nls\n```\u200b\n```\n\n## Next\n\nGo on.\n"
    assert severities("unclosed-code-fence", {SKILL: skill(body=body)}) == []


@pytest.mark.parametrize(("account", "severity"), [("hermes", "info"), ("qzhang", "warning")])
def test_the_home_of_the_service_that_a_skill_is_about(account, severity):
    text = skill(description="Deploys Hermes. Use for that.", body=f"Edit `/home/{account}/config.yaml`.\n")
    assert severities("home-path", {SKILL: text}) == [severity]


def test_the_version_of_a_package_is_not_pythons():
    body = "Requires `pip install 'todo-api-python>=3.1'`. Run `python3 scripts/go.py`.\n"
    files = {SKILL: skill(body=body), "skills/demo/scripts/go.py": "names: list[str] = []\n"}
    assert severities("understated-python", files) == []


@pytest.mark.parametrize(
    ("body", "severity"),
    [("It is not set up. Run `/deploy` to mend that.", "info"), ("Sum up. Then call `/deploy`.", "warning")],
)
def test_a_slash_command_that_may_be_for_the_user(body, severity):
    manual = skill("disable-model-invocation: true", name="deploy")
    files = {".claude/skills/demo/SKILL.md": skill(body=body + "\n"), ".claude/skills/deploy/SKILL.md": manual}
    assert severities("user-only-call", files) == [severity]


@pytest.mark.parametrize(("text", "found"), [("A conflict looks so:", []), ("Steps:", ["error"])])
def test_a_conflict_that_an_asciidoc_page_shows(text, found):
    page = f"{text}\n\n----\n{'<' * 7} HEAD\na\n{'=' * 7}\nb\n{'>' * 7} topic\n----\n"
    assert severities("conflict-marker", {SKILL: skill(), "skills/demo/references/merge.adoc": page}) == found


def test_a_copy_that_only_sends_the_agent_to_the_original():
    wrapper = skill(body="Read `.agents/skills/demo/SKILL.md`, and follow it.\n")
    files = {".agents/skills/demo/SKILL.md": skill(), ".claude/skills/demo/SKILL.md": wrapper}
    assert severities("drifted-mirror", files) == ["info"]


def test_a_plugin_that_a_marketplace_further_up_lists():
    def market(*sources):
        plugins = [{"name": source.rpartition("/")[2], "source": source} for source in sources]
        return json.dumps({"name": "kit", "owner": {"name": "a"}, "plugins": plugins})

    files = {"plugins/.claude-plugin/marketplace.json": market("./a", "./b", "./c"), ".gitignore": ""}
    for name in "abcd":
        files[f"plugins/{name}/.claude-plugin/plugin.json"] = f'{{"name": "{name}"}}'
        files[f"plugins/{name}/skills/do-{name}/SKILL.md"] = skill(name=f"do-{name}")
    assert severities("unlisted-plugin", files) == ["warning"]
    assert severities("unlisted-plugin", files | {".claude-plugin/marketplace.json": market("./plugins/d")}) == []


@pytest.mark.parametrize(("ignored", "severity"), [("built/", "info"), ("other/", "error")])
def test_a_folder_of_skills_that_a_packages_build_makes(ignored, severity):
    manifest = {".codex-plugin/plugin.json": '{"name": "kit", "skills": "./built/"}', "package.json": "{}"}
    assert severities("broken-manifest-path", {**WHOLE, **manifest, ".gitignore": ignored + "\n"}) == [severity]
