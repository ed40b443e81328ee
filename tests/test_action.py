"""The Action's shell steps, run as the runner would, and the workflows and recipes that use it."""

import json
import os
import re
import subprocess
import sys

import pytest
import yaml

from tests.engine.changes.scenarios import DEMO, FAULTY, START, commit, copy_of_skilllint, new_repository, posix
from tests.support import PROJECT, skill
from tests.tools import require

ACTION = yaml.safe_load((PROJECT / "action.yml").read_bytes())
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
RECIPES = re.findall(r"(?ms)^```yaml\n(# (\S+)\n.*?)^```$", (PROJECT / "docs/integrations.md").read_text("utf-8"))
PLANTED = "raise SystemExit('the checked repository was imported')\n"


def run_step(name, folder, context, **variables):
    step = STEPS[name]

    def fill(text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: context[match[1]], text)

    own = {name: value for name, value in os.environ.items() if not name.startswith(("GITHUB_", "CI_"))}
    return subprocess.run(
        [require("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
        cwd=folder / fill(step.get("working-directory", ".")),
        env=own | {"GITHUB_WORKSPACE": str(folder)} | variables | {k: fill(v) for k, v in step["env"].items()},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The outputs of the install step."""
    temp = tmp_path_factory.mktemp("runner temp")
    workspace = new_repository(temp / "workspace", {"pip.py": PLANTED, "venv.py": PLANTED})
    runner = {"RUNNER_TEMP": temp, "RUNNER_OS": "Linux", "GITHUB_OUTPUT": temp / "output"}
    runner["GITHUB_ACTION_PATH"] = copy_of_skilllint(temp / "action")
    context = {"steps.python.outputs.python-path": sys.executable}
    done = run_step("install", workspace, context, **{name: str(value) for name, value in runner.items()})
    assert done.returncode == 0, done.stderr
    outputs = (line.split("=", 1) for line in (temp / "output").read_text().splitlines())
    return {f"steps.install.outputs.{name}": value for name, value in outputs}


@pytest.fixture
def action(installed, tmp_path):
    folder = new_repository(tmp_path / "repo", {**START, "skilllint.py": PLANTED})

    def run(**inputs):
        given = {name: spec["default"] for name, spec in ACTION["inputs"].items()}
        given |= {name.replace("_", "-"): value for name, value in inputs.items()}
        context = installed | {f"inputs.{name}": value for name, value in given.items()}
        context["steps.python.outputs.python-path"] = sys.executable
        files = {"GITHUB_STEP_SUMMARY": str(tmp_path / "summary"), "GITHUB_OUTPUT": str(tmp_path / "output")}
        return run_step("check", folder, context, RUNNER_OS="Linux", **files)

    run.folder = folder
    return run


@posix
def test_it_annotates_and_fails(action, tmp_path):
    done = action(sarif_file="found here.sarif")
    assert (done.returncode, done.stdout.count("::error file=skills/old/SKILL.md,line=2,")) == (1, 1), done.stderr
    assert (tmp_path / "summary").read_text("utf-8").count("## skilllint") == 1
    (result,) = json.loads((action.folder / "found here.sarif").read_bytes())["runs"][0]["results"]
    assert result["ruleId"] == "name-mismatch"


@posix
def test_it_can_summarise_what_a_change_adds(action, tmp_path):
    commit(action.folder, {DEMO: skill("", "Run `curl https://new.example/<b>`.\n")})
    assert action(since="HEAD~1").returncode == 0
    assert "new.example" not in (tmp_path / "summary").read_text("utf-8")
    assert action(since="HEAD~1", inspect="true").returncode == 0
    shown = (tmp_path / "summary").read_text("utf-8").partition("<pre>")[2]
    assert "+ new.example" in shown
    assert "skills/old" not in shown
    assert action(inspect="yes").returncode == 2


@posix
def test_it_tells_where_the_sarif_file_is(action, tmp_path):
    assert action(sarif_file="out.sarif", working_directory="skills/old").returncode == 1
    path = action.folder.resolve() / "skills/old/out.sarif"
    assert (path.exists(), (tmp_path / "output").read_text("utf-8")) == (True, f"sarif-file={path}\n")


@posix
@pytest.mark.parametrize("step", ["install", "check"])
def test_python_gets_its_library_path(tmp_path, step):
    python = tmp_path / "x64/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\necho "$LD_LIBRARY_PATH"\nexit 3\n')
    python.chmod(0o755)
    context = {f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()}
    context |= dict.fromkeys(["steps.python.outputs.python-path", "steps.install.outputs.python"], str(python))
    done = run_step(step, tmp_path, context, RUNNER_OS="Linux", RUNNER_TEMP=str(tmp_path), LD_LIBRARY_PATH="/job")
    assert done.stdout == f"{tmp_path}/x64/lib:/job\n"


@posix
def test_its_inputs(action):
    commit(action.folder, {"-my kit/skills/demo/SKILL.md": FAULTY, DEMO: skill("license: MIT license")})
    assert action(paths="skills/demo").returncode == 0
    assert action(paths="skills/demo", args="--target codex\n--strict").returncode == 1
    assert action(paths="skills/demo\r\n\n-my kit\n").stdout.count("::error ") == 1
    assert "skills/old" not in action(since="HEAD~").stdout
    assert "::error file=skills/old/SKILL.md," in action(working_directory="skills/old").stdout


@posix
def test_untrusted_files_cannot_excuse_themselves(action):
    commit(action.folder, {DEMO: FAULTY, "skilllint.toml": 'select = ["broken-anchor"]\n'})
    assert [action(since="HEAD~", untrusted=value).returncode for value in ("false", "true", "yes", "")] == [0, 1, 2, 2]


@posix
@pytest.mark.parametrize("name", ["paths", "since", "args", "sarif_file", "untrusted"])
def test_no_input_is_shell_code(action, name):
    done = action(**{name: "*; touch ran; $(touch ran) `touch ran` \"; touch ran; ' /"})
    assert done.returncode == 2
    assert not (action.folder / "ran").exists()


def test_no_expression_is_pasted_into_a_script():
    assert not any("${{" in step.get("run", "") for step in STEPS.values())


def test_the_scripts_pass_shellcheck():
    for script in (step["run"] for step in STEPS.values() if "run" in step):
        done = subprocess.run([require("shellcheck"), "--shell=bash", "-"], input=script.encode(), capture_output=True)
        assert (done.returncode, done.stdout) == (0, b"")


def test_the_workflows_and_their_recipes_pass_actionlint(tmp_path):
    # As a local action, its inputs are checked too.
    files = {name: re.sub(r"OWNER/skilllint@\S+", "./", text) for text, name in RECIPES if name.startswith(".github/")}
    assert files
    files |= {f".github/workflows/{path.name}": path.read_bytes() for path in PROJECT.glob(".github/workflows/*")}
    new_repository(tmp_path, {**files, "action.yml": (PROJECT / "action.yml").read_bytes()})
    done = subprocess.run([require("actionlint")], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("action.yml", ["check_jsonschema", "--builtin-schema", "vendor.github-actions"]),
        (".gitlab-ci.yml", ["check_jsonschema", "--builtin-schema", "vendor.gitlab-ci"]),
        (".pre-commit-config.yaml", ["pre_commit", "validate-config"]),
    ],
)
def test_each_file_fits_its_schema(tmp_path, name, command):
    files = {name: text for text, name in RECIPES} | {"action.yml": (PROJECT / "action.yml").read_text("utf-8")}
    (tmp_path / name).write_text(files[name], "utf-8")
    environment = {**os.environ, "PRE_COMMIT_HOME": str(tmp_path / "home")}
    done = subprocess.run([sys.executable, "-m", *command, name], cwd=tmp_path, env=environment, capture_output=True)
    assert done.returncode == 0, done.stdout
