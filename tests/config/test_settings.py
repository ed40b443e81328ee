import os
import subprocess
import sys
import tomllib

import pytest
from jsonschema import Draft7Validator

from skilllint.config import SettingsError, expand_rules
from skilllint.config.shape import first_schema_error, settings_schema
from skilllint.errors import UsageError
from skilllint.registry import all_rules
from skilllint.runtimes import IDS
from skilllint.syntax.toml import offset_of
from tests.support import PROJECT, SKILL, Symlink, check, git, lint, problems, skill, skilllint, write_project

MISNAMED = skill(name="other")
QUIET = 'ignore = ["name-mismatch"]\n'


def with_settings(text, **options):
    return problems({SKILL: MISNAMED, "skilllint.toml": text}, **options)


def failing(folder, *paths, **options):
    return [found.path for found in check(folder, *paths, **options) if found.is_failure]


@pytest.mark.parametrize(
    "files",
    [
        {"skilllint.toml": QUIET},
        {".skilllint.toml": QUIET},
        {"pyproject.toml": f"[tool.skilllint]\n{QUIET}"},
        {"pyproject.toml": f"[tool]\nskilllint.{QUIET}"},
        {"skills/demo/skilllint.toml": QUIET},
        {"skilllint.toml": "\ufeff# Café\r\n" + QUIET.replace("\n", "\r\n")},
        {"skilllint.toml": QUIET, ".skilllint.toml": "", "pyproject.toml": "[tool.skilllint]"},
        {"skilllint.toml": QUIET, "skills/pyproject.toml": 'dependencies = ["skilllint"]'},
        {"skilllint.toml": QUIET, "skills/pyproject.toml": "skilllint {{ template }}"},
        {"skilllint.toml": '[severity]\nname-mismatch = "off"'},
        {"skilllint.toml": '[per-file-ignores]\n"skills/demo" = ["name-mismatch"]'},
        {"skilllint.toml": 'select = ["secrets"]'},
    ],
)
def test_settings_apply(files):
    assert problems({SKILL: MISNAMED, **files}) == []


def test_the_nearest_file_applies_alone(tmp_path):
    files = {"skilllint.toml": QUIET, "a/" + SKILL: MISNAMED, "b/" + SKILL: MISNAMED, "b/skilllint.toml": ""}
    assert failing(write_project(tmp_path, files)) == ["b/" + SKILL]


def test_the_search_stops_at_a_repository_but_not_without_one(tmp_path):
    write_project(tmp_path, {"skilllint.toml": QUIET, "inner/" + SKILL: MISNAMED})
    assert failing(tmp_path / "inner") == []
    git(tmp_path / "inner", "init", "-q")
    assert failing(tmp_path / "inner") == [SKILL]


def test_the_home_folder_counts_only_for_its_own_skills(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    write_project(tmp_path, {"skilllint.toml": QUIET, "work/" + SKILL: MISNAMED, ".claude/" + SKILL: MISNAMED})
    assert failing(tmp_path / "work") == [SKILL]
    assert failing(tmp_path / ".claude/skills") == []


def test_the_home_folder_is_known_when_windows_writes_it_with_backslashes(tmp_path, monkeypatch):
    write_project(tmp_path, {"skilllint.toml": QUIET, "work/" + SKILL: MISNAMED})
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, f"{tmp_path.parent}\\{tmp_path.name}")
    monkeypatch.setattr("os.sep", "\\")
    assert failing(tmp_path / "work") == [SKILL]


def test_config_replaces_the_projects_own(tmp_path):
    files = {"ci/lint.toml": 'exclude = ["/skills/old"]', "skills/old/SKILL.md": MISNAMED, SKILL: MISNAMED}
    write_project(tmp_path, {**files, "skilllint.toml": QUIET})
    assert failing(tmp_path, config=str(tmp_path / "ci/lint.toml")) == [SKILL]


@pytest.mark.parametrize(("name", "words"), [("gone.toml", "no such settings"), ("pyproject.toml", "has no")])
def test_config_must_hold_settings(tmp_path, name, words):
    write_project(tmp_path, {SKILL: skill(), "pyproject.toml": "[project]"})
    with pytest.raises(UsageError, match=words):
        check(tmp_path, config=str(tmp_path / name))


def test_select_on_the_command_line_replaces_and_ignore_adds():
    assert with_settings('select = ["secrets"]', select=("name-mismatch",)) == ["name-mismatch"]
    assert with_settings(QUIET, ignore=("home-path",)) == []
    assert with_settings('ignore = ["home-path"]', ignore=("name-mismatch",)) == []


def test_severity_and_strict():
    text = '[severity]\nname-mismatch = "warning"'
    for prefix, fails in (("", False), ("strict = true\n", True)):
        [found] = lint({SKILL: MISNAMED, "skilllint.toml": prefix + text}, "name-mismatch")
        assert (found.severity, found.is_failure) == ("warning", fails)


def test_targets():
    project = {SKILL: skill("version: 1"), "skilllint.toml": 'targets = ["agno"]'}
    assert problems(project)
    assert problems(project, targets=("codex",)) == []


def test_exclude_holds_for_a_named_file_and_over_nested_settings(tmp_path):
    files = {"vendor/x/" + SKILL: MISNAMED, "vendor/x/skilllint.toml": "broken", SKILL: skill()}
    write_project(tmp_path, {**files, "skilllint.toml": 'exclude = ["vendor/"]'})
    git(tmp_path, "init", "-q")
    assert failing(tmp_path) == failing(tmp_path, "vendor/x/" + SKILL) == []


def test_secrets_stands_for_every_rule_about_them():
    assert expand_rules(["secrets"]) == tuple(rule for rule in all_rules() if "secret" in rule) != ()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("strict = true\n«exlude = []", "unknown key `exlude`; did you mean `exclude`?"),
        ("«per_file_ignores = {}", "did you mean `per-file-ignores`?"),
        ('ignore = [\n  "home-path", # ]\n  «"name-mismach",\n]', "did you mean `name-mismatch`?"),
        ('targets = ["codex", «"claude"]', "did you mean `claude-code`?"),
        ('«targets = "codex"', "must be a list"),
        ("«targets = []", "cannot be empty"),
        ("exclude = [«1]", "each item of `exclude` must be text"),
        ('«strict = "true"', "without quotes"),
        ('[severity]\n«home-path = "warn"', "did you mean `warning`?"),
        ('severity = { home-path = "off", «\'hom-path\' = "off" }', "did you mean `home-path`?"),
        ("[severity]\n«strict = true", "move it above"),
        ('[per-file-ignores]\n«ignore = ["home-path"]', "move it above"),
        ("[«tool.skilllint]\nstrict = true", "only pyproject.toml"),
        ('[per-file-ignores]\n"a.b/*" = [«"nope"]', "unknown rule `nope`"),
        ("[limits]\n«body-lines = 0", "at least 1"),
        ("[[forbidden-text]]\npattern = 'a'\nmessage = 'b'\n[[«forbidden-text]]\npattern = 'c'", "needs `message`"),
        ("[[secret-patterns]]\nname = 'a'\n«pattern = '(?=a)'", "RE2"),
        ('«name-pattern = "\\bacme"', "single quotes"),
        ('exclude = ["a", «"../b"]', "leads out"),
        ('exclude = [«"[z-a]"]', "cannot be used"),
        ('«baseline = "../base.json"', "stays in the project"),
        ('«baseline = "/base.json"', "stays in the project"),
        ('«baseline = ".git/config"', "stays in the project"),
        ('«frontmatter-schema = "gone.json"', "no file"),
        ('«frontmatter-schema = "https://example.invalid/s.json"', "nothing is fetched"),
        ("[[secret-patterns]]\nname = 'a'\n«pattern = 'a|'", "matches everywhere"),
        ("strict =«\xa0true", "no-break space"),
        ("baseline = «“a”", "curly quote"),
        ("«```toml\nstrict = true", "Markdown fence"),
        ("«strict = true\rignore = []", "lone CR"),
        ("strict = «True", "not valid TOML"),
        ("strict«: true", "key = value"),
        ('ignore = ["a"«', "comma between items"),
    ],
)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_fault_is_named_at_its_place(text, words, saved):
    with pytest.raises(SettingsError) as raised:
        with_settings(saved(text))
    above = text[: text.index("«")].split("\n")
    assert (raised.value.line, raised.value.column) == (len(above), len(above[-1]) + 1)
    assert words in raised.value.reason


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (QUIET.encode("utf-16"), "not UTF-8"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ("a" + ".a" * 100_000 + " = 1", "too many parts"),
        (Symlink("../outside.toml"), "leaves the project"),
    ],
    ids=["utf-16", "deep", "long key", "link"],
)
def test_an_unreadable_file_is_refused(content, words):
    with pytest.raises(SettingsError, match=words):
        with_settings(content)


def test_the_command_exits_with_2_and_the_place(tmp_path):
    write_project(tmp_path, {SKILL: skill(), "pyproject.toml": "[project]\n\n[tool.skilllint]\n  stritc = true\n"})
    done = skilllint(tmp_path, "check")
    assert done.returncode == 2
    assert "pyproject.toml:4:3: unknown key `stritc`; did you mean `strict`?" in done.stderr


@pytest.mark.parametrize(
    ("files", "module"),
    [({"skilllint.toml": QUIET + 'exclude = ["old"]'}, "jsonschema"), ({"pyproject.toml": "[project]"}, "tomllib")],
)
def test_a_sound_project_does_not_pay_for(tmp_path, files, module):
    write_project(tmp_path, {SKILL: skill(), **files})
    code = f"import sys, skilllint; assert skilllint.check_paths('.').passed; sys.exit({module!r} in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(PROJECT)})
    assert done.returncode == 0


def test_the_schema_is_sound_and_names_every_target():
    Draft7Validator.check_schema(settings_schema())
    assert settings_schema()["properties"]["targets"]["items"]["enum"] == ["all", *IDS]


def test_the_manual_names_every_key():
    manual = (PROJECT / "docs/settings.md").read_text(encoding="utf-8")
    keys = settings_schema()["properties"]
    assert [key for key in (*keys, *keys["limits"]["properties"]) if f"`{key}`" not in manual] == []


def test_the_examples_in_the_manual_are_sound():
    blocks = (PROJECT / "docs/settings.md").read_text(encoding="utf-8").split("```toml\n")[1:]
    assert blocks
    for block in blocks:
        sound = {"skills/acme-a/SKILL.md": skill("license: MIT\nmetadata: {owner: me}", name="acme-a")}
        assert problems({**sound, "skilllint.toml": block.partition("```")[0], "skill.schema.json": "{}"}) == []


def test_keys_are_found_among_every_kind_of_toml():
    text = (
        'a = """\nb = 1 \\""" ]"""\nd = 1979-05-27 07:32:00.5\ne = [[1.5], {f = \'#\'}]\n[[g]]\n[g.h]\n"i.j" . b = 2\n'
    )
    assert tomllib.loads(text)
    assert offset_of(text, ("g", 0, "h", "i.j", "b")) == text.index("b = 2")
    assert offset_of(text, ("e", 1, "f")) == text.index("f =")


@pytest.mark.parametrize("section", ["severity", "per-file-ignores"])
def test_the_first_wrong_key_of_a_table_is_reported(section):
    path, _ = first_schema_error({section: {f"key-{number}": 1 for number in range(500, 0, -1)}})
    assert path == (section, "key-500")
