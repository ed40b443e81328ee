"""The same findings, wherever an author works."""

import json
import shlex
import string
from random import Random

import pytest
import yaml

from skilllint.config import Options
from skilllint.engine.run import check_selection
from skilllint.fs.overlay import OverlayFileSystem
from skilllint.fs.paths import absolute
from skilllint.fs.real import RealFileSystem
from skilllint.model.discovery import discover
from skilllint.model.workspace import Workspace
from skilllint.registry import all_rules
from skilllint.server.document import OpenDocument
from skilllint.server.session import Session
from tests.server.editor import position_at
from tests.support import PROJECT, SKILL, git, skill, skilllint, temporary_project
from tests.test_pages import NEED_A_CHANGE, example

TOKEN = "ghp_" + "".join(Random(1).choices(string.ascii_letters + string.digits, k=36))
FAULTY = {
    SKILL: skill(
        "license: Apache 2\n# skilllint: ignore[misspelled-key]\nuser-invokable: true",
        "# Demo\n\n日本語 😀 [Setup](references/guide.md#gone), [more](references/gone.md) and `scripts/run.py`.\n",
        name="other",
        description="Formats 😀 notes. Use when: asked.",
    ).replace("\n", "\r\n"),
    "skills/demo/references/guide.md": f"# Guide\n\n😀 Log in with {TOKEN}.\n",
    "skills/demo/scripts/run.py": "#!/usr/bin/env python3\ndef broken(:\n",
}
LEVELS = {"error": 1, "warning": 2, "info": 3, "note": 3}


def from_json(output):
    places = ("line", "column", "end_line", "end_column")
    found = json.loads(output)["diagnostics"]
    return sorted((d["path"], *(d[key] for key in places), d["rule"], LEVELS[d["severity"]]) for d in found)


def from_sarif(output):
    found = []
    for result in json.loads(output)["runs"][0]["results"]:
        place = result["locations"][0]["physicalLocation"]
        region = (place["region"][key] for key in ("startLine", "startColumn", "endLine", "endColumn"))
        found.append((place["artifactLocation"]["uri"], *region, result["ruleId"], LEVELS[result["level"]]))
    return sorted(found)


def from_editor(editor):
    def in_code_points(name, position):
        line = FAULTY[name].split("\n")[position.line]
        columns = (at for at in range(len(line) + 1) if position_at(line, at).character == position.character)
        return position.line + 1, next(columns) + 1

    return sorted(
        (name, *in_code_points(name, d.range.start), *in_code_points(name, d.range.end), d.code, d.severity)
        for name in FAULTY
        for d in editor.diagnostics(name)
    )


@pytest.mark.asyncio(loop_scope="session")
async def test_the_command_line_the_hook_sarif_and_the_editor_agree(editor):
    editor.write({SKILL: skill("license: Apache 2")})
    git(editor.folder, "init", "-q")
    skilllint(editor.folder, "check", "--write-baseline")
    editor.write(FAULTY)
    git(editor.folder, "add", ".")
    hook = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_bytes())[0]
    _, command, *flags = shlex.split(hook["entry"])

    expected = from_json(skilllint(editor.folder, "check", "--format", "json").stdout)
    rules = {found[5] for found in expected}
    assert {found[0] for found in expected} == FAULTY.keys()
    assert {"name-mismatch", "invalid-yaml", "hardcoded-secret", "broken-anchor", "invalid-python"} <= rules
    assert not {"misspelled-key", "misspelt-license"} & rules  # One is suppressed, and one is in the baseline.

    assert from_json(skilllint(editor.folder, command, "--format", "json", *flags, *FAULTY).stdout) == expected
    assert from_sarif(skilllint(editor.folder, "check", "--verbose", "--format", "sarif").stdout) == expected
    await editor.open()
    assert from_editor(editor) == expected


@pytest.mark.parametrize("rule", sorted(all_rules().keys() - NEED_A_CHANGE))
def test_a_workspace_kept_between_edits_finds_what_a_fresh_one_does(rule, monkeypatch):
    """Each file of the rule's bad example is overwritten and then restored, in one session."""
    project = example(rule, "Bad")
    with temporary_project(project) as folder:
        monkeypatch.chdir(folder)
        session = Session()
        session.folders = {absolute(folder): absolute(folder)}
        for name in project:
            path = folder / name
            if not path.is_symlink() and (data := path.read_bytes()).decode(errors="ignore").encode() == data:
                session.documents[name] = OpenDocument(name, absolute(path), data.decode(), 0)
        documents = list(session.documents.values())
        session.check(documents)
        for document in documents[:10]:  # One example has 200 skills that are alike.
            for text in (skill(name="overwritten"), document.text):
                session.edit(document, text, 0)
                session.check([document])
                if session.is_approximate:
                    session.reset()
                if not session.broken:
                    disk = OverlayFileSystem(RealFileSystem(), {other.target: other.data for other in documents})
                    named = [other.named for other in documents if not _is_ignored_part(other, session)]
                    fresh = check_selection(discover(named, Workspace(Options(), disk, named=())))
                    assert session.check(documents).report.diagnostics == fresh.diagnostics


def _is_ignored_part(document, session):
    is_ignored = session.workspace.repository_of(document.path).is_ignored(document.path)
    return is_ignored and not document.path.endswith("SKILL.md")


@pytest.mark.parametrize(
    ("rule", "opened"),
    [
        ("invalid-plugin-hook", "hooks/hooks.json"),
        ("conflicting-manifests", ".claude-plugin/marketplace.json"),
        ("unshipped-skill", "skills/triage/SKILL.md"),
        ("invalid-openai-yaml", "skills/notes/agents/openai.yaml"),
    ],
)
@pytest.mark.asyncio(loop_scope="session")
async def test_the_editor_reports_on_a_plugins_files(editor, rule, opened):
    editor.write(example(rule, "Bad"))
    await editor.open(opened)
    assert rule in {found.code for found in editor.diagnostics(opened)}
