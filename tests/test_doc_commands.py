"""Runs the `skilllint` commands in a page's `sh` and `console` fences, in order, in a copy of an example project.

To cover a page, add it to `PAGES`. A command must exit with 0, unless its line ends with `# exit 1` or `# exit 2`. A
fence whose info string has a path, such as `json .claude-plugin/plugin.json`, is written there when it is reached.
Of other programs, only `mkdir -p` and `cp -R` are acted out.
"""

import re
import shlex
import shutil

import pytest

from tests.support import PROJECT, git, skilllint, write_project

PAGES = {"docs/troubleshooting.md": "examples/sound/published", "docs/publishing.md": "examples/sound/published"}
FENCE = re.compile(r"(?ms)^(`{3,})(\w*) ?(\S*)\n(.*?)^\1$")
COMMAND = re.compile(r"(?m)^(?:\$ )?skilllint (.*?)(?: +# exit (\d))?$")
FOLDER = re.compile(r"(?m)^mkdir -p ([\w./-]+)$")
COPY = re.compile(r"(?m)^cp -R ([\w./-]+) ([\w./-]+)$")


def run_page(text, folder):
    """Return each command with its expected exit code and its result."""
    runs = []
    for _, language, path, content in FENCE.findall(text):
        if path:
            write_project(folder, {path: content})
        elif language in ("sh", "console"):
            for made in FOLDER.findall(content):
                (folder / made).mkdir(parents=True, exist_ok=True)
            for source, into in COPY.findall(content):
                shutil.copytree(folder / source, folder / into / source.rpartition("/")[2])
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


def test_a_skill_is_vetted_as_the_page_shows(tmp_path):
    text = (PROJECT / "docs/vetting.md").read_text(encoding="utf-8")
    vetting, _, reviewing = text.partition("## Review a change")
    runs = run_page(vetting, tmp_path)
    for arguments in (["init", "-qb", "main"], ["add", "."], ["commit", "-qm", "Add the skill"]):
        git(tmp_path, *arguments)
    runs += run_page(reviewing, tmp_path)
    assert [(line, done.stdout + done.stderr) for line, code, done in runs if done.returncode != code] == []
    printed = [f"$ skilllint {line}\n{done.stdout}" for line, _, done in runs]
    screens = [content for _, language, _, content in FENCE.findall(text) if language == "console"]
    assert screens
    assert [screen for screen in screens if screen not in printed] == []


def test_a_first_skill_is_made_as_the_page_shows(tmp_path):
    text = (PROJECT / "docs/first-skill.md").read_text(encoding="utf-8")
    runs = run_page(text, tmp_path)
    assert [(line, done.stdout + done.stderr) for line, code, done in runs if done.returncode != code] == []
    printed = " ".join(" ".join(done.stdout for *_, done in runs).split())
    screens = (content.replace("\\\n", "") for _, language, _, content in FENCE.findall(text) if language == "console")
    shown = [" ".join(line.split()) for screen in screens for line in screen.splitlines()[1:]]
    assert [line for line in shown if line not in printed] == []
    assert ".claude/skills" in printed
