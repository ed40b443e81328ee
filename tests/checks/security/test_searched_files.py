"""Which files are searched for secrets."""

import json
import random
import string

import pytest

from tests.support import SKILL, git, lint, skill, skilllint, write_project

TOKEN = "ghp_" + "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=36))
LINE = f"T={TOKEN}\r\n"
NOISE = random.Random(2).randbytes(20_000)
PLUGIN = {".claude-plugin/plugin.json": '{"name": "p"}'}


def found(project):
    return [(d.path, d.rule) for d in lint(project, select=("hardcoded-secret", "over-limit", "not-utf8"))]


@pytest.mark.parametrize("name", [".env", "a.ps1", "a.txt", "run", "a.png"])
@pytest.mark.parametrize(
    "data",
    [
        LINE.encode() + "DEBUG=1\r\n".encode("utf-16-le"),
        b"# setup\n" + LINE.encode("utf-16"),
        b"# setup\n" * 2000 + LINE.encode("utf-16-le"),
        b"#\n" + f"# Настройки\r\n{LINE}".encode("utf-16-le"),
        LINE.encode("utf-16-be"),
        LINE.encode("utf-32"),
        "A=1\r\n".encode("utf-16") + LINE.encode(),
        b"\0" * 9000 + LINE.encode(),
        b"word\0" + TOKEN.encode() + b"\0word",
        b"#!/bin/sh\n" + LINE.encode() + NOISE,
    ],
    ids=range(10),
)
def test_no_nul_hides_a_token(name, data):
    diagnostics = lint({SKILL: skill(), f"skills/demo/{name}": data}, "hardcoded-secret")
    assert len(diagnostics) == 1
    assert TOKEN[8:20] not in diagnostics[0].excerpt.text.replace("\0", "")


@pytest.mark.parametrize("name", [".env", "a.png"])
def test_long_text_with_a_nul_is_reported_as_not_searched(name):
    path = f"skills/demo/{name}"
    assert found({SKILL: skill(), path: b"a\0b\n" * 2_200_000}) == [(path, "over-limit")]


@pytest.mark.parametrize(
    "data",
    [NOISE, b"\x7fELF\2\1\0" + NOISE, NOISE * 500, bytes(9_000_000), b"%PDF-1.4\n" + b"1 0 obj\n\0" * 10**6],
    ids=range(5),
)
def test_a_real_binary_is_quiet(data):
    assert found({SKILL: skill(), "skills/demo/a.dat": data, "skills/demo/a.pdf": data}) == []


@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("sh ${CLAUDE_PLUGIN_ROOT}/scan.sh", "scan.sh"),
        ('"$CLAUDE_PLUGIN_ROOT"/bin/scan --all', "bin/scan"),
        ('node "${CLAUDE_PLUGIN_ROOT}/my tools/scan.js"', "my tools/scan.js"),
        ("cd ${CLAUDE_PLUGIN_ROOT} && ./scan.sh", "scan.sh"),
        ("python3 -u tools/scan.py", "tools/scan.py"),
        ("uv run --with rich ../../scan.py", "scan.py"),
        ("pwsh -File .\\tools\\scan.ps1", "tools/scan.ps1"),
        ("DEBUG=1 bin/scan", "bin/scan"),
        ("source ${CLAUDE_SKILL_DIR}/../shared/keys", "skills/shared/keys"),
    ],
)
def test_a_file_that_a_skill_runs_is_searched(command, path):
    project = {**PLUGIN, SKILL: skill(body=f"Run `{command}`.\n"), path: f"#!/bin/sh\n{LINE}"}
    assert found(project) == [(path, "hardcoded-secret")]


def test_so_is_what_that_file_runs_and_what_hooks_run():
    handler = {"type": "command", "command": '"${CLAUDE_PLUGIN_ROOT}/guard.py"'}
    project = {
        **PLUGIN,
        SKILL: skill("hooks: {Stop: [{hooks: [{type: command, command: ./tools/stop.sh}]}]}"),
        "tools/stop.sh": '. "$(dirname "$0")/lib.sh"\n',
        "hooks/hooks.json": json.dumps({"hooks": {"Stop": [{"hooks": [handler]}]}}),
        "guard.py": "import keys\n",
        "tools/lib.sh": LINE,
        "keys.py": LINE,
    }
    assert found(project) == [("keys.py", "hardcoded-secret"), ("tools/lib.sh", "hardcoded-secret")]


def test_a_file_that_is_only_named_ignored_or_excluded_is_not():
    body = "Read `src/app.py`, then run `source .env && sh vendor/a.sh`.\n"
    project = {".gitignore": ".env\n", "skilllint.toml": 'exclude = ["vendor/"]', SKILL: skill(body=body)}
    assert found(project | dict.fromkeys(["src/app.py", ".env", "vendor/a.sh"], LINE)) == []


@pytest.mark.parametrize("path", ["scan.sh", "hook.sh", "skills/demo/node_modules/a/a.js", "skills/demo/env/lib/a.py"])
def test_the_hook_finds_a_token_that_is_staged(tmp_path, path):
    project = {
        **PLUGIN,
        SKILL: skill(body="Run `sh ${CLAUDE_PLUGIN_ROOT}/scan.sh`.\n"),
        ".gitignore": "node_modules/\n",
        "hooks/hooks.json": '{"command": "${CLAUDE_PLUGIN_ROOT}/hook.sh"}',
        "skills/demo/env/pyvenv.cfg": "",
        "skills/demo/env/untracked.py": "",
    }
    git(write_project(tmp_path, project), "init", "-q")
    git(tmp_path, "add", "-A")
    git(tmp_path, "commit", "-qm", "first")
    write_project(tmp_path, {path: LINE, "other.sh": LINE, "skills/demo/node_modules/b/b.js": LINE})
    git(tmp_path, "add", "-f", path, "other.sh")
    for arguments in ([], ["--since", "HEAD"], ["--hook", path, "other.sh"], [path, SKILL]):
        done = skilllint(tmp_path, "check", "--select", "secrets", "--format", "json", *arguments)
        assert [d["path"] for d in json.loads(done.stdout)["diagnostics"]] == [path]
