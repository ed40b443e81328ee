"""Generates inline commands and grants, and compares the permission model with the real Claude Code.

A command that is permitted really runs. So each is harmless, and any program that could do harm is a stub.
"""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from conformance.compare import BATCH_SIZE
from conformance.install import Tools
from conformance.sandbox import DRIVERS, Sandbox
from skilllint.runtimes.claude_permissions.check import refusal
from skilllint.runtimes.claude_permissions.grants import Grants, grants_of, split_rules
from skilllint.syntax.shell import parse_shell

_STUBS = ("tool", "gh", "npm", "node", "python3", "docker", "jq", "rg")
_COMMANDS = """tool; tool run; npm run test:unit; npm config get registry; gh pr view; node --version; npm --version
    python3 sub/x.py; docker ps; docker info; git status --short; git status -uno; git log --oneline -5; git log -n1
    git diff --cached; git branch --show-current; git remote get-url origin; git remote -v; git config user.name
    git config --get user.name; git -C sub status; git rev-parse HEAD; cat a.txt; cat ../outside.txt; ls; ls sub; ls ~
    head -5 a.txt; wc -l a.txt; grep one a.txt; find . -name '*.txt'; find . -name z -exec cat {} +; jq -r .a a.txt
    sed -n 1p a.txt; awk 1 a.txt; sort a.txt; date +%F; pwd; echo hi; which tool; command -v tool; test -f a.txt"""
_ARGUMENTS = (
    *("x", "'a b'", '"a"', "sub/x", "*.txt", "$HOME", "$FOO", '"$FOO"', '"in $PWD"', "${FOO:-none}", "'$FOO'"),
    *("$(pwd)", '"$(pwd)"', '"at $(pwd)"', '"at $(tool)"', "{a,b}", "@{u}..HEAD", "a\\ b"),
)
_BEFORE = ("CI=1 ", "DEBUG=1 ", "timeout 5 ", "env ", "! ")
_AFTER = (" 2>/dev/null", " 2>&1", " >/dev/null", " > out.txt", " < a.txt")
_FILTERS = ("head -1", "wc -l", "sort -u", "uniq -c", "sed 's/a/b/'", "sed 1d", "awk 1", "xargs echo", "tool")
_SHAPES = ("{} && {}", "{} || {}", "{}; {}", "{} || true", "{} || echo none", "{} || :", "({})", "if {}; then {}; fi")
_GRANTS = ("Bash({0}:*)", "Bash({0} *)", "Bash({0}*)", "Bash({1}:*)", "Bash({1} *)", "Bash({2})", "Bash({2}:*)")
_ODD_GRANTS = (
    "Bash({0})",
    "Bash({3}:*)",
    "Bash({0} *:*)",
    "Bash(* {4})",
    "Bash({0}: *)",
    "bash({0}:*)",
    "Read",
    "Bash",
)


class CommandCase(NamedTuple):
    command: str
    allowed_tools: str

    @property
    def is_refused_by_model(self) -> bool:
        return bool(refusal(parse_shell(self.command), grants_of(split_rules(self.allowed_tools)), Grants()))


def generate_commands(seed: int, count: int) -> list[CommandCase]:
    random = Random(seed)
    return [_case(random) for _ in range(count)]


def _case(random: Random) -> CommandCase:
    def sometimes(choices: tuple[str, ...], chance: float, lead: str = "") -> str:
        return lead + random.choice(choices) if random.random() < chance else ""

    shape = sometimes(_SHAPES, 0.4) or "{}"
    parts, grants = [], []
    for _ in range(shape.count("{}")):
        plain = random.choice(_COMMANDS.replace("\n", ";").split(";")).strip()
        ends = sometimes(_ARGUMENTS, 0.25, " ") + sometimes(_AFTER, 0.2) + sometimes(_FILTERS, 0.2, " | ")
        parts.append(sometimes(_BEFORE, 0.1) + plain + ends)
        words = plain.split()
        grant = sometimes(_GRANTS, 0.6) or sometimes(_ODD_GRANTS, 0.5)
        grants.append(grant.format(words[0], " ".join(words[:2]), plain, ":".join(words[:2]), words[-1]))
    return CommandCase(shape.format(*parts), random.choice((" ", " ", ", ", ",", "\n")).join(filter(None, grants)))


def refused_by_claude_code(cases: list[CommandCase], tools: Tools) -> Iterator[bool]:
    for start in range(0, len(cases), BATCH_SIZE):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            yield from _ask(Sandbox(Path(scratch).resolve(), tools, []), cases[start : start + BATCH_SIZE])


def _ask(box: Sandbox, cases: list[CommandCase]) -> list[bool]:
    files = {"a.txt": "one\n", "sub/x": "", "../outside.txt": ""} | {f"../bin/{name}": "#!/bin/sh\n" for name in _STUBS}
    for number, (command, allowed_tools) in enumerate(cases):
        fields = f"description: A probe.\ndisable-model-invocation: true\nallowed-tools: {json.dumps(allowed_tools)}"
        files[f".claude/skills/s{number}/SKILL.md"] = f"---\n{fields}\n---\n!`{command}`\n"
    for name, text in files.items():
        path = (box.project / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)
    box.run("git", "init", "--quiet")  # Outside a repository, what lies in the folders above changes the answer.
    names = (f"s{number}" for number in range(len(cases)))
    search_path = f"{box.project.parent / 'bin'}{os.pathsep}{box.tools.path}"
    refused: list[bool] = json.loads(box.run(sys.executable, DRIVERS / "claude_commands.py", *names, PATH=search_path))
    return refused
