"""Runs the `skilllint` commands in a page's `sh` and `console` fences, in order, in a copy of an example project.

To cover a page, add it to `PAGES`. A command must exit with 0, unless its line ends with `# exit 1` or `# exit 2`. A
fence whose info string has a path, such as `json .claude-plugin/plugin.json`, is written there when it is reached.
Commands of other programs are not run.
"""

import re
import shlex
import shutil

import pytest

from tests.support import PROJECT, git, skilllint, write_project

PAGES = {"docs/publishing.md": "examples/sound/published"}
FENCE = re.compile(r"(?ms)^(`{3,})(\w*) ?(\S*)\n(.*?)^\1$")
COMMAND = re.compile(r"(?m)^(?:\$ )?skilllint (.*?)(?: +# exit (\d))?$")


def run_page(text, folder):
    """Return each command with its expected exit code and its result."""
    runs = []
    for _, language, path, content in FENCE.findall(text):
        if path:
            write_project(folder, {path: content})
        elif language in ("sh", "console"):
            for line, code in COMMAND.findall(content.replace("\\\n", " ")):
                runs.append((line, int(code or 0), skilllint(folder, *shlex.split(line, comments=True))))
    return runs


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_run(page, tmp_path):
    folder = shutil.copytree(PROJECT / PAGES[page], tmp_path / "project")
    git(folder, "init", "-q")
    runs = run_page((PROJECT / page).read_text(encoding="utf-8"), folder)
    assert runs
    assert [(line, done.stdout + done.stderr) for line, code, done in runs if done.returncode != code] == []
