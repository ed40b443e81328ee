"""How to ask each real program what it loaded. An answer maps a skill's folder to its reading."""

import json
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from conformance.sandbox import DRIVERS, Sandbox
from skilllint.runtimes import runtime

Answer = dict[str, dict[str, Any]]
_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")


def _by_folder(skills: list[dict[str, Any]], path_key: str, root: Path) -> Answer:
    """Leaves out the program's bundled skills."""
    return {
        path.relative_to(root).parts[0]: {"name": skill["name"], "description": skill.get("description")}
        for skill in skills
        if (path := Path(skill[path_key])).is_relative_to(root)
    }


def claude_code(box: Sandbox) -> Answer:
    box.lay_out(".claude/skills")
    said = json.loads(box.run(sys.executable, DRIVERS / "claude_code.py"))
    menu = {
        name: command["description"].removesuffix(" (project)")
        for command in said["commands"]
        if command.get("source") == "project"
        for name in (command["name"], *command.get("aliases", ()))
    }
    answer = {}
    for folder in (skill.folder for skill in box.skills):
        listed = re.search(rf"(?m)^- {re.escape(folder)}(?: \(.*?\))?: (.*)", said["prompt"])
        if folder in menu or (listed and folder not in said["bundled"]):
            text = menu[folder] if folder in menu or not listed else listed[1]
            switches = {"disable-model-invocation": not listed, "user-invocable": folder in menu}
            answer[folder] = {"name": folder, "description": text, "switches": switches}
    return answer


def codex(box: Sandbox) -> Answer:
    root = box.lay_out(".agents/skills")
    return _by_folder(json.loads(box.run(sys.executable, DRIVERS / "codex.py")), "path", root)


def gemini_cli(box: Sandbox) -> Answer:
    root = box.lay_out(".gemini/skills")
    listing = box.run("sh", "-c", "gemini skills list 2>&1", GEMINI_CLI_TRUST_WORKSPACE="true")
    entry = r"(?s)(?P<name>.*?) \[Enabled\]\n  Description: (?P<description>.*?)\n  Location: +(?P<path>[^\n]*)\n\n"
    entries = re.finditer(entry, listing.partition("Discovered Agent Skills:\n\n")[2])
    return _by_folder([found.groupdict() for found in entries], "path", root)


def opencode(box: Sandbox) -> Answer:
    root = box.lay_out(".opencode/skills")
    return _by_folder(json.loads(box.run("opencode", "debug", "skill")), "location", root)


def copilot(box: Sandbox) -> Answer:
    root = box.lay_out(".github/skills")
    return _by_folder(json.loads(box.run("copilot", "skill", "list", "--json")), "path", root)


def pi(box: Sandbox) -> Answer:
    package = box.tools.npm / "node_modules/@earendil-works/pi-coding-agent"
    answer: Answer = json.loads(box.run("node", DRIVERS / "pi.mjs", package, box.lay_out("agent/skills").parent))
    return answer


def skills_cli(box: Sandbox) -> Answer:
    """Its list has no paths, so each entry goes to the skill for which the model expects that name."""
    box.lay_out("skills")
    listing = box.run("sh", "-c", "skills add . --list || true", DISABLE_TELEMETRY="1")  # It fails on an empty list.
    entries = re.findall(r"(?m)^│    (.*)\n│\n│(.*)$", _ESCAPE_CODE.sub("", listing))
    folders = {runtime("skills-cli").read(skill).name: skill.folder for skill in box.skills}
    return {folders.get(name, name): {"name": name, "description": text.strip()} for name, text in entries}


def openclaw(box: Sandbox) -> Answer:
    package = box.tools.folder / "openclaw/node_modules/openclaw"
    answer: Answer = json.loads(box.run("node", DRIVERS / "openclaw.mjs", package, box.lay_out("skills")))
    return answer


def gh_skill(box: Sandbox) -> Answer:
    """It says nothing of a skill that it passes or overlooks, so each is offered alone, and the status tells."""
    answer: Answer = {}
    for skill in box.skills:
        folder = box.project / skill.folder / "skills" / skill.folder
        folder.mkdir(parents=True)
        (folder / "SKILL.md").write_bytes(skill.data)
        script = '"$0" skill publish --dry-run "$1" >/dev/null; echo $?'
        if box.run("sh", "-c", script, box.tools.folder / "gh/bin/gh", folder.parent.parent).strip() == "0":
            answer[skill.folder] = {}
    return answer


def library(id: str, box: Sandbox) -> Answer:
    command = (box.tools.python_of(id), DRIVERS / "libraries.py", id, box.lay_out("skills"))
    answer: Answer = json.loads(box.run(*command, blocks_own_sockets=True))
    return answer


PROGRAMS: dict[str, Callable[[Sandbox], Answer]] = {
    "claude-code": claude_code,
    "codex": codex,
    "gemini-cli": gemini_cli,
    "opencode": opencode,
    "copilot": copilot,
    "pi": pi,
    "skills-cli": skills_cli,
    "openclaw": openclaw,
    "hermes": partial(library, "hermes"),
    "agno": partial(library, "agno"),
    "deepagents": partial(library, "deepagents"),
    "google-adk": partial(library, "google-adk"),
    "skills-ref": partial(library, "skills-ref"),
    "gh-skill": gh_skill,
}
