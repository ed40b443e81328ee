import pytest

from tests.support import SKILL, assert_clean, assert_finds, problems, skill, skilllint, write_project

YAML = "skills/demo/agents/openai.yaml"
PLUGIN = ".codex-plugin/plugin.json"
MARKETPLACE = ".agents/plugins/marketplace.json"
BAN = "policy:\n  allow_implicit_invocation: false\n"
RULE = "invalid-openai-yaml"


def having(text):
    return {SKILL: skill(), YAML: text, "skills/demo/assets/icon.svg": "<svg/>"}


def plugin(members):
    return {SKILL: skill(), PLUGIN: f'{{"name": "p", {members}}}'}


def market(members):
    return {SKILL: skill(), PLUGIN: '{"name": "p"}', MARKETPLACE: f'{{"name": "m", "plugins": [{{{members}}}]}}'}


@pytest.mark.parametrize(
    "text",
    [
        BAN + "interface:\n  short_description: Notes«:» by kind\n",
        BAN + "«policy»: {}\n",
        BAN + "interface: «Demo»\n",
        BAN + "interface:\r\n  default_prompt: «[a]»\r\n",
        BAN + "dependencies:\n  tools: [«git»]\n",
        BAN + "  products: [codex, «api»]\n",
        f"---\n{BAN}---\n",
        f"\ufeffinterface:\n  display_name: Demo\n{BAN}",
        'policy:\n  allow_implicit_invocation: «"false"»\n',
        "policy:\n  allow_implicit_invocation: «no»\n",
        "«allow_implicit_invocation»: false\n",
        "policy:\n  «allow-implicit-invocation»: false\n",
        "interface:\n  «policy»:\n    allow_implicit_invocation: false\n",
        "«polciy»:\n  allow_implicit_invocation: false\n",
    ],
)
def test_fault_that_lifts_the_ban(text):
    assert "unasked" in assert_finds(RULE, having(text), "error").message


def test_file_by_another_name():
    assert_finds(RULE, {SKILL: skill(), "skills/demo/agents/openai.yml": BAN}, "error")
    assert_clean(RULE, {SKILL: skill(), "skills/demo/openai.yaml": "model: large\n"})


@pytest.mark.parametrize(
    "text",
    [
        "«display_name»: Demo\nshort_description: Notes\n",
        "interface: «[]»\n",
        BAN + "interface:\n  «displayName»: Demo\n",
        f"interface:\n  display_name: «{'a' * 65}»\n",
        "interface:\n  brand_color: «red»\n",
        *(f"interface:\n  icon_small: «{path}»\n" for path in ["../assets/icon.svg", "icon.svg", "assets/gone.svg"]),
    ],
)
def test_fault_that_loses_a_value(text):
    assert_finds(RULE, having(text), "warning")


@pytest.mark.parametrize(
    "text",
    [
        "",
        f"---\n{BAN}",
        f"\ufeff{BAN}",
        BAN + "  products: [CODEX]\ninterface:\nversion: 1\nversion: 2\n",
        "allow_implicit_invocation: true\n",
        "display_name: Demo\ninterface:\n  display_name: 5\n  icon_large: ./assets/icon.svg\n",
    ],
)
def test_sound_file(text):
    assert_clean(RULE, having(text))


def test_only_a_plugins_skill_may_use_the_assets_above():
    project = having("interface:\n  icon_small: ../../assets/top.svg\n") | {"assets/top.svg": "<svg/>"}
    assert_finds(RULE, project)
    assert_clean(RULE, project | {PLUGIN: "{}"})


def test_an_icon_is_referenced():
    assert_finds("unreferenced-file", having(BAN))
    assert_clean("unreferenced-file", having("interface:\n  icon_small: ./assets/icon.svg\n"))


def test_rename_changes_the_prompt_and_keeps_the_icon(tmp_path):
    text = "interface:\n  icon_small: ./assets/demo/demo.svg\n  default_prompt: Use $demo, not $demo-two.\n"
    write_project(tmp_path, having(text) | {"skills/demo/assets/demo/demo.svg": "<svg/>"})
    assert skilllint(tmp_path, "rename", "demo", "notes").returncode == 0
    assert (tmp_path / "skills/notes/agents/openai.yaml").read_text() == text.replace("$demo,", "$notes,")


@pytest.mark.parametrize(("text", "is_hidden"), [(BAN, True), (BAN + "interface: Demo\n", False)])
def test_list_knows_when_the_ban_holds(tmp_path, text, is_hidden):
    write_project(tmp_path, {".agents/skills/demo/SKILL.md": skill(), ".agents/skills/demo/agents/openai.yaml": text})
    assert ("hidden" in skilllint(tmp_path, "list", "--target", "codex", "--format", "json").stdout) is is_hidden


@pytest.mark.parametrize(
    ("rule", "project", "severity"),
    [
        ("invalid-manifest", plugin('"version": «"1 beta"»'), "error"),
        ("invalid-manifest", plugin('"interface": {"category": «["a"]»}'), "error"),
        ("invalid-manifest", plugin('"interface": {"defaultPrompt": «["a", "b", "c", "d"]»}'), "warning"),
        ("invalid-manifest", plugin('"skills": «"more"»'), "warning"),
        ("invalid-manifest", market('"name": "p", "source": {"source": "local", "path": «"p"»}'), "error"),
        ("invalid-manifest", market('"name": "p", "source": "./", "policy": {"authentication": «"NONE"»}'), "error"),
        ("conflicting-manifests", market('"name": «"q"», "source": "./"'), "error"),
        (
            "unshipped-skill",
            plugin('"skills": "./skills/demo"') | {"skills/b/SKILL.md": skill(name="b", description="Use for bugs.")},
            "warning",
        ),
    ],
)
def test_plugin_that_codex_does_not_take(rule, project, severity):
    assert_finds(rule, project, severity)
    assert problems(project) == [rule]


@pytest.mark.parametrize(
    "project",
    [
        plugin('"skills": "skills/", "author": "Us", "description": null, "interface": {"defaultPrompt": "a"}'),
        market('"name": "p", "source": {"source": "local", "path": "."}, "policy": {"installation": "AVAILABLE"}'),
    ],
)
def test_plugin_that_codex_takes(project):
    assert problems(project) == []
