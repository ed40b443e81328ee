"""Lays out projects and home folders, and compares `skilllint why` with what the real Claude Code and Codex list."""

import json
import re
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from conformance.install import Tools
from conformance.layouts import LAYOUTS, Layout, Link, Packed
from conformance.sandbox import DRIVERS, Sandbox

PROJECT = Path(__file__).parent.parent


class HomeOutcome(NamedTuple):
    layout: str
    name: str
    real: str
    """One of "offered", "by name only", "in the menu" and "absent"."""
    answer: dict[str, Any]
    agrees: bool


class _Listed(NamedTuple):
    offered: dict[str, str]
    """The text that the model gets for each skill, in which the path of its folder stands."""
    menu: set[str]


def lay_out(layout: Layout, scratch: Path) -> None:
    for name, content in layout.files.items():
        path = scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Link):
            path.symlink_to(scratch / content.target)
        elif isinstance(content, Packed):
            with zipfile.ZipFile(path, "w") as archive:
                archive.writestr(content.member, content.text)
        else:
            text = content if isinstance(content, str) else json.dumps(content)
            path.write_text(text.replace("<top>", str(scratch)).replace("<file>", name), encoding="utf-8")
    (scratch / layout.start).mkdir(parents=True, exist_ok=True)


def _claude_code(sandbox: Sandbox) -> _Listed:
    said = json.loads(sandbox.run(sys.executable, DRIVERS / "claude_code.py", "--default-budget"))
    lines = re.findall(r"(?m)^- (\S+?)(?: \(\S+\))?(?:: (.*))?$", said["prompt"])
    return _Listed(dict(lines), {command["name"] for command in said["commands"]})


def _codex(sandbox: Sandbox) -> _Listed:
    listed = json.loads(sandbox.run(sys.executable, DRIVERS / "codex.py"))
    prompt = sandbox.run("sh", "-c", "codex debug prompt-input hi || true")
    names = set(re.findall(r"\\n- (\S+?):? ", prompt))
    enabled = [skill for skill in listed if skill["enabled"]]
    offered = {name: " ".join(skill["path"] for skill in enabled if skill["name"] == name) for name in names}
    return _Listed(offered, {skill["name"] for skill in enabled})


def _outcome(label: str, name: str, answer: dict[str, Any], listed: _Listed, sandbox: Sandbox) -> HomeOutcome:
    text, state = listed.offered.get(name), answer["state"]
    real = "offered" if text else "by name only" if text == "" else "in the menu" if name in listed.menu else "absent"
    if state == "active" and "no room" in answer["reason"]:  # Which skills lose out is an estimate.
        agrees = real != "offered" or "may be" in answer["reason"]
    elif state == "active" and "name only" in answer["reason"]:
        agrees = real == "by name only"
    elif state in ("active", "shadowed"):
        shown = answer["shadowed_by"] or answer["path"]
        folder = sandbox.home / shown[2:] if shown.startswith("~/") else sandbox.project / shown
        source = (folder / "SKILL.md").resolve().relative_to(sandbox.home.parent).as_posix()
        is_traceable = not answer["plugin"] and "description" not in answer["reason"]
        agrees = real == "offered" and (source in (text or "") or not is_traceable)
    elif state == "hidden":  # A skill that waits for a matching file is not in the menu yet.
        agrees = real == ("absent" if "`paths`" in answer["reason"] else "in the menu")
    else:
        agrees = real == "absent"
    return HomeOutcome(label, name, real, answer, agrees)


def compare_homes(id: str, tools: Tools) -> Iterator[HomeOutcome]:
    for label, layout in LAYOUTS.items():
        if id not in layout.runtimes:
            continue
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            scratch = Path(folder).resolve()
            sandbox = Sandbox(scratch, tools, [])
            lay_out(layout, scratch)
            for command in layout.commands:
                sandbox.run("sh", "-c", command)
            sandbox.project = scratch / layout.start
            answers = {}
            for name in layout.names:  # Before the real program, which may write to the home folder.
                why = [sys.executable, "-m", "skilllint", "why", name, "--target", id, "--format", "json"]
                answers[name] = json.loads(sandbox.run(*why, PYTHONPATH=str(PROJECT)))["runtimes"][id]
            listed = _claude_code(sandbox) if id == "claude-code" else _codex(sandbox)
            yield from (_outcome(label, name, answer, listed, sandbox) for name, answer in answers.items())
