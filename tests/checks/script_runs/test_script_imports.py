import json

import pytest

from tests.support import SKILL, assert_clean, assert_finds, lint, problems, skill

RUN = "Run `python3 scripts/go.py`.\n"
PATH = "import sys\nfrom pathlib import Path\nsys.path.insert(0, str({}))\n"


def project(script, body=RUN, files=(), name="go.py", header=""):
    own = {f"skills/demo/{path}": text for path, text in dict(files).items()}
    return {SKILL: skill(header, body), f"skills/demo/scripts/{name}": script, **own}


@pytest.mark.parametrize(
    ("script", "files"),
    [
        ("«from sums import total»", {}),
        ("def later():\n    «import sums»", {}),
        ("«from lib.sums import total»", {"scripts/lib/other.py": ""}),
        ("«from lib import sums»", {"scripts/lib/__init__.py": ""}),
        ("import a", {"scripts/a.py": "«import sums»"}),
        ("import lib", {"scripts/lib/__init__.py": "«from .sums import total»"}),
        ("«import sums»", {"lib/sums.py": ""}),
        ("«import sums»", {"scripts/Sums.py": ""}),
        (PATH.format("Path(__file__).parent.parent / 'lib'") + "«import sums»", {}),
        ("«import utils»", {"requirements.txt": "some-rare-thing\n"}),
        ("\ufeffprint('é')\r\nx = 'é'; «import sums»\r\n", {}),
    ],
)
def test_a_lost_module(script, files):
    assert_finds("missing-import", project(script, files=files), "error")


@pytest.mark.parametrize(
    ("script", "files"),
    [
        ("import sums", {"scripts/sums.py": ""}),
        ("import tomllib, imp, annotationlib, os.path", {}),
        ("from lib import total", {"scripts/lib/__init__.py": "total = sum"}),
        ("try:\n    import sums\nexcept ImportError:\n    sums = None", {}),
        ("from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import sums", {}),
        ("import a", {"scripts/a.py": "if __name__ == '__main__':\n    import sums"}),
        ("print(1)", {"scripts/unused.py": "import sums"}),
        (PATH.format("Path(__file__).resolve().parents[1] / 'lib'") + "import sums", {"lib/sums.py": ""}),
        ("import a, sums", {"scripts/a.py": PATH.format("Path(__file__).parent / 'x'"), "scripts/x/sums.py": ""}),
        (PATH.format("find_tools()") + "import sums", {}),
        ("import rare_thing", {"requirements.txt": "Rare-Thing>=2\n"}),
        ("import thing", {"requirements.txt": "python-thing\n"}),
    ],
)
def test_a_module_that_is_found_or_not_needed(script, files):
    assert_clean("missing-import", project(script, files=files))


def test_an_unknown_package_may_supply_the_module():
    assert_finds("missing-import", project("import sums", files={"requirements.txt": "rare-thing\n"}), "info")


@pytest.mark.parametrize(
    ("command", "name", "script", "module"),
    [
        ("node", "go.js", "require('./lib');\n", "lib/index.js"),
        ("bun", "go.ts", "import { a } from './lib.js';\n", "lib.ts"),
        ("bash", "go.sh", 'source "$(dirname "$0")/lib.sh"\n', "lib.sh"),
    ],
)
def test_other_languages(command, name, script, module):
    body = f"Run `{command} scripts/{name}`.\n"
    assert_finds("missing-import", project(script, body, name=name), "error")
    assert_clean("missing-import", project(script, body, {f"scripts/{module}": ""}, name))


def test_a_module_that_an_installer_leaves_behind():
    script = PATH.format("Path(__file__).parents[3] / 'shared'") + "import sums"
    files = {**project(script), "shared/sums.py": ""}
    assert problems(files) == ["import-outside-skill"]
    assert_finds("import-outside-skill", {**files, ".claude-plugin/plugin.json": '{"name": "kit"}'}, "info")
    in_place = {f".claude/{path}": text for path, text in files.items()}
    assert problems(in_place) == []


def test_a_module_from_the_authors_home():
    script = PATH.format("Path.home() / 'tools'") + "«import sums»"
    assert_finds("import-outside-skill", project(script), "warning")
    assert_clean("missing-import", project(script))


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("import yaml", "It reads YAML. Install nothing but a YAML editor."),
        ("import requests", "It makes three requests a second."),
        ("import anthropic", "Install a key as `ANTHROPIC_API_KEY`."),
        ("import pandas", "Run `pip install numpy`."),
        ("from google.genai import types", ""),
    ],
)
def test_an_undeclared_package(script, text):
    assert problems(project(script, f"{RUN}\n{text}\n")) == ["undeclared-package"]


@pytest.mark.parametrize(
    "files",
    [
        project("import yaml", RUN + "\n```bash\npip install \\\n  PyYAML\n```\n"),
        project("import requests", header="compatibility: Needs requests"),
        project("import requests", RUN + "\n## Requirements\n\n- requests\n"),
        project("from PIL import Image", RUN + "It draws with Pillow.\n"),
        project("import numpy", files={"requirements.txt": "seaborn==0.13\n"}),
        project('"""Dependencies:\n    python-docx\n"""\nimport docx, lxml'),
        project(
            "# /// script\n# dependencies = [\n#   'rich',\n# ]\n# ///\nimport rich", "Run `uv run scripts/go.py`."
        ),
        project("try:\n    import yaml\nexcept ImportError:\n    raise SystemExit(1)"),
        {**project("import yaml"), "pyproject.toml": '[project]\ndependencies = ["pyyaml"]\n'},
    ],
)
def test_a_declared_package(files):
    assert problems(files) == []


def test_npm_packages():
    script, body = (
        "require('node:fs');\nrequire('fs/promises');\nrequire('@scope/kit/part');\n",
        "Run `node scripts/go.js`.",
    )
    assert "`@scope/kit`" in assert_finds("undeclared-package", project(script, body, name="go.js"), "warning").message
    manifest = {"package.json": json.dumps({"dependencies": {"@scope/kit": "1"}})}
    assert_clean("undeclared-package", project(script, body, manifest, "go.js"))
    assert_clean("undeclared-package", project(script, body + " First `npm i @scope/kit@1`.", name="go.js"))
    assert_clean("undeclared-package", project(script, body.replace("node", "bun"), name="go.js"))


def test_a_script_of_the_plugin_is_followed():
    files = {
        SKILL: skill(body="Run `python3 ${CLAUDE_PLUGIN_ROOT}/scripts/go.py`.\n"),
        ".claude-plugin/plugin.json": '{"name": "kit"}',
        "scripts/go.py": "«import sums»",
    }
    assert_finds("missing-import", files, "error")


def test_too_many_imports_are_reported(monkeypatch):
    monkeypatch.setattr("skilllint.model.scripts.reach.MAX_FOLLOWED_IMPORTS", 1)
    assert "not all were checked" in assert_finds("missing-import", project("import os, re, sys"), "warning").message


def test_a_module_of_another_skill():
    script = PATH.format("Path(__file__).parents[2] / 'adder/scripts'") + "import sums"
    other = {"skills/adder/SKILL.md": skill(name="adder"), "skills/adder/scripts/sums.py": ""}
    assert_finds("import-outside-skill", {**project(script, RUN + "See also adder."), **other}, "warning")
    assert_finds("import-outside-skill", {**project(script, RUN + "It requires the adder skill."), **other}, "info")


def test_a_module_that_the_skill_adds_to_the_project():
    body = "Write `tools/sums.js`, and run `node tools/go.js`.\n"
    files = {".claude/skills/demo/SKILL.md": skill(body=body), "tools/go.js": "require('./sums');\n"}
    assert_finds("missing-import", files, "info")


@pytest.mark.parametrize(
    ("sharers", "others", "expected"), [(6, 1, ["info"]), (4, 0, ["error"] * 4), (5, 6, ["error"] * 5)]
)
def test_a_folder_that_most_skills_share_is_one_finding(sharers, others, expected):
    script, files = PATH.format("Path(__file__).parents[3] / 'shared'") + "import sums", {"shared/sums.py": ""}
    for number in range(sharers + others):
        files[f"skills/s{number}/SKILL.md"] = skill(body=RUN)
        files[f"skills/s{number}/scripts/go.py"] = script if number < sharers else "print(1)"
    assert [found.severity for found in lint(files, select=("import-outside-skill",))] == expected


def test_a_package_that_the_host_or_the_users_project_may_supply():
    in_sandbox = project("import yaml", RUN + "The skill is in /mnt/skills/public/demo.\n")
    assert_finds("undeclared-package", in_sandbox, "info")
    sample = "references/app/scripts/make.py"
    assert_finds("undeclared-package", project("", f"Run `python3 {sample}`.\n", {sample: "import yaml"}), "info")


def test_a_package_declared_above_a_script_of_the_plugin():
    files = {
        SKILL: skill(body="Run `node ${CLAUDE_PLUGIN_ROOT}/tool/lib/go.js`.\n"),
        ".claude-plugin/plugin.json": '{"name": "kit"}',
        "tool/lib/go.js": 'const parser = require("commander");\n',
    }
    assert lint(files, "undeclared-package")
    assert_clean("undeclared-package", files | {"tool/package.json": '{"dependencies": {"commander": "12"}}'})


def test_a_package_whose_name_ends_like_a_file():
    script = "from ruamel.yaml import YAML\n"
    assert_finds("undeclared-package", project(script))
    assert_clean("undeclared-package", project(script, files={"requirements.txt": "ruamel.yaml>=0.18\n"}))


def test_a_package_that_is_only_a_fallback():
    run = "Run `node scripts/go.js`.\n"
    assert_clean("undeclared-package", project("const W = globalThis.WebSocket || require('ws');", run, name="go.js"))
    assert_finds("undeclared-package", project("const W = require('ws');", run, name="go.js"))


@pytest.mark.parametrize(("body", "is_clean"), [("First `pip install facefinder`.\n", True), ("Finds faces.\n", False)])
def test_a_siblings_script_has_the_packages_that_the_sibling_declares(body, is_clean):
    files = {
        SKILL: skill(body="Run `python3 ../other/scripts/find.py`.\n"),
        "skills/other/SKILL.md": skill(name="other", body=body),
        "skills/other/scripts/find.py": "import facefinder\n",
    }
    assert (lint(files, "missing-import") == []) == is_clean


def test_a_folder_that_is_put_on_the_path_again_comes_first():
    start = "import sys\nfrom pathlib import Path\nhere = Path(__file__).parent\n"
    moves = "sys.path.insert(0, str(here / 'other'))\nsys.path.insert(0, str(here))\n"
    files = {
        "run.py": f"{start}{moves}from login import Own\n",
        "login.py": "Own = 1\n",
        "other/login.py": "Other = 1\n",
    }
    scripts = {f"skills/demo/scripts/{name}": text for name, text in files.items()}
    assert_clean("missing-import", {SKILL: skill(body="Run `python3 scripts/run.py`."), **scripts})


@pytest.mark.parametrize(("folder", "severity"), [("scripts", "error"), ("templates", "info")])
def test_a_template_may_import_the_users_module(folder, severity):
    files = {
        SKILL: skill(body=f"Run `python3 {folder}/plot.py`."),
        f"skills/demo/{folder}/plot.py": "from config import a\n",
    }
    assert_finds("missing-import", files, severity)
