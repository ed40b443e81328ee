import json

import pytest

from tests.support import SKILL, Symlink, assert_clean, assert_finds, problems, skill

RULE = "not-in-npm-package"
PI = {"pi": {"skills": ["./skills"]}}
GUIDE = "skills/demo/docs/guide.md"
WITH_GUIDE = {SKILL: skill(body="Follow [the guide](docs/guide.md).\n"), GUIDE: "Totals last.\n"}


def package(**keys):
    return {"package.json": json.dumps({"name": "demo", "version": "1.0.0", **keys})}


@pytest.mark.parametrize(
    "keys",
    [
        PI,
        {"keywords": ["pi-package"]},
        {"agents": {"skills": [{"name": "demo", "path": "./skills/demo"}]}},
        {"aiAgentSkill": SKILL},
        {"bin": {"demo": "bin/add.js"}},
        {"files": [".claude-plugin"]},
    ],
)
def test_an_offered_skill_is_left_out(keys):
    program = {"bin/add.js": "const from = path.join(__dirname, '..', 'skills');\n"}
    found = assert_finds(RULE, {SKILL: skill(), **program, **package(**{"files": ["bin"], **keys})}, "error")
    assert found.path == "package.json"


def test_many_skills_get_one_finding():
    project = {SKILL: skill(), "skills/other/SKILL.md": skill(name="other"), ".npmignore": "*.md\n", **package(**PI)}
    assert "`.npmignore` leaves `skills/demo/SKILL.md` and 1 other skill" in assert_finds(RULE, project).message


@pytest.mark.parametrize(
    ("files", "severity"), [(["dist"], "info"), (["skills/*.md"], "warning"), (["skill"], "warning")]
)
def test_skills_that_are_not_offered(files, severity):
    assert_finds(RULE, {SKILL: skill(), **package(files=files)}, severity)


@pytest.mark.parametrize(
    "entry",
    [
        "skills",
        "./skills/",
        "/skills",
        "skills/*",
        "skills/**/*.md",
        "**/*.md",
        "skills/{demo,b}/**",
        "Skills/**",
        "+(a|b)",
    ],
)
def test_entries_that_ship_the_skill(entry):
    assert_clean(RULE, {**WITH_GUIDE, ".npmignore": "skills\n", **package(files=[entry], **PI)})


@pytest.mark.parametrize(
    "project",
    [
        package(files=["skills/*/SKILL.md"]),
        package(files=["skills", "!**/docs"]),
        package(files=["skills"]) | {"skills/demo/.npmignore": "docs/\r\n"},
        package(files=["skills"]) | {GUIDE: Symlink("../../../guide.md"), "guide.md": "Totals last.\n"},
        package(**PI) | {".npmignore": "docs\n"},
    ],
)
def test_a_needed_file_is_left_out(project):
    assert assert_finds(RULE, WITH_GUIDE | project, "warning").path == SKILL


def test_a_module_that_a_script_imports():
    scripts = {"skills/demo/scripts/run.py": "import totals\n", "skills/demo/scripts/totals.py": "A = 1\n"}
    project = {SKILL: skill(body="```sh\npython3 scripts/run.py\n```\n"), **scripts}
    found = assert_finds(RULE, project | package(files=["**/SKILL.md", "**/run.py"]))
    assert found.path == "skills/demo/scripts/run.py"


@pytest.mark.parametrize(
    "project",
    [
        {SKILL: skill(), **package(files=["dist"], private=True, **PI)},
        {SKILL: skill(), **package(files=["dist"], publishConfig={"directory": "dist"}, **PI)},
        {SKILL: skill(), GUIDE: "Unused.\n", **package(files=["skills/*/SKILL.md"])},
        {SKILL: skill(), **package(files=["skills", "!skills/demo"], **PI)},
        {SKILL: skill(), "skills/other/SKILL.md": skill(name="other"), **package(files=["skills/other"])},
        {f".claude/{SKILL}": skill(), **package(files=["dist"], **PI)},
        {**{f".claude/{name}": text for name, text in WITH_GUIDE.items()}, ".npmignore": "docs\n", **package()},
    ],
)
def test_what_is_left_out_on_purpose(project):
    assert_clean(RULE, project)


@pytest.mark.parametrize("text", ['["name"]', '{"name": ', '{"name": "a", "files": 1, "bin": ["\\u0000"], "pi": 2}'])
def test_a_malformed_package(text):
    assert problems({SKILL: skill(), "package.json": text}) == []


@pytest.mark.parametrize(
    ("body", "path", "is_needed"),
    [
        ("`run.json` holds the state.", "skills/demo/evals/one/run.json", False),
        ("`tests/card.test.mjs` pins the layout.", "skills/demo/tests/card.test.mjs", False),
        ("The repository has `scripts/validate.py`.", "scripts/validate.py", False),
        ("Read `data/run.json`.", "skills/demo/data/run.json", True),
        ("Read [the terms](../../docs/terms.md).", "docs/terms.md", True),
        ("```sh\npython3 total.py\n```", "skills/demo/scripts/total.py", True),
    ],
)
def test_only_a_sure_need_counts(body, path, is_needed):
    project = {SKILL: skill(body=body + "\n"), path: "1\n", **package(files=["skills/*/SKILL.md"])}
    (assert_finds if is_needed else assert_clean)(RULE, project)


def test_a_picture_in_the_readme_is_no_need():
    files = {"docs/logo.svg": "<svg/>", **package(files=["skills"], **PI)}
    link = "![Logo](../../docs/logo.svg)\n"
    assert_clean(RULE, {SKILL: skill(body="[More](README.md)\n"), "skills/demo/README.md": link, **files})
    assert_finds(RULE, {SKILL: skill(body=link), **files})


def test_a_plugin_that_a_marketplace_delivers():
    plugin = {f"plugins/kit/{path}": text for path, text in {SKILL: skill(), **package(files=["SKILL.md"])}.items()}
    assert_finds(RULE, plugin | {".gitignore": ""}, "warning")
    listing = '{"name": "shop", "owner": {"name": "A"}, "plugins": [{"name": "kit", "source": "./plugins/kit"}]}'
    assert_finds(RULE, plugin | {".gitignore": "", ".claude-plugin/marketplace.json": listing}, "info")


@pytest.mark.parametrize(
    ("lead", "path", "severity"),
    [
        ("Read", "references/terms.md", "warning"),
        ("The wording comes from", "references/terms.md", "info"),
        ("See", "docs/terms.md", "info"),
    ],
)
def test_a_file_outside_the_skill_is_needed_or_only_cited(lead, path, severity):
    files = {SKILL: skill(body=f"{lead} [the glossary](../../{path}).\n"), path: "Terms.\n"}
    assert_finds(RULE, files | package(files=["skills"]), severity)


def test_a_file_that_a_marketplace_delivers_is_missed_only_if_npm_offers_the_skill():
    listing = '{"name": "shop", "owner": {"name": "A"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    for keys, severity in (({}, "info"), (PI, "warning")):
        inner = WITH_GUIDE | package(files=["skills/*/SKILL.md"], **keys)
        project = {f"kit/pack/{path}": text for path, text in inner.items()}
        assert_finds(RULE, project | {".gitignore": "", ".claude-plugin/marketplace.json": listing}, severity)


def test_an_offered_skill_that_is_only_a_link():
    project = {"src/demo/SKILL.md": skill(), "skills/demo": Symlink("../src/demo"), ".gitignore": ""}
    found = assert_finds(RULE, project | package(files=["skills", "src"], **PI), "error")
    assert found.help == "replace the link with a copy"
    assert_clean(RULE, project | package(files=["skills", "src"], pi={"skills": ["./skills", "./src"]}))


def test_a_script_that_is_run_from_the_projects_top_is_the_users():
    files = {SKILL: skill(body="```sh\nnode scripts/audit.js\n```\n"), "scripts/audit.js": "1\n", ".gitignore": ""}
    assert_clean(RULE, files | package(files=["skills"], **PI))


def test_what_only_an_unpacked_test_needs():
    tests = {"skills/demo/tests/check.py": "import cases\n", "skills/demo/tests/cases.py": "A = 1\n"}
    readme = {"skills/demo/README.md": "```sh\npython3 tests/check.py\n```\n"}
    project = {SKILL: skill(body="[More](README.md)\n"), **readme, **tests}
    assert_clean(RULE, project | package(files=["skills/*/*.md"]))
