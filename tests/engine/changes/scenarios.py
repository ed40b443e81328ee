"""Changes to a repository, and the verdict that both a commit and `--since` must give on each."""

import json
import os
import shutil
import sys
from typing import NamedTuple

import pytest

from tests.support import PROJECT, Executable, Symlink, git, skill, write_project

OLD_FAULT = "skills/old/SKILL.md"
FAULTY = skill(name="demo", description="Use when: the user asks for a changelog.")
RUNS_SCRIPT = "Read [the guide](references/guide.md), then run:\n\n```bash\n./scripts/run.sh\n```\n"
START = {
    "README.md": "# Project\n",
    ".gitignore": "*.log\n",
    "skills/demo/SKILL.md": skill(body=RUNS_SCRIPT),
    "skills/demo/references/guide.md": "# Guide\n",
    "skills/demo/scripts/run.sh": Executable("#!/bin/sh\necho done\n"),
    OLD_FAULT: skill(name="other", description="Sorts photos by date. Use when an album is a mess."),
}
LOCAL = ".claude/skills/local/SKILL.md"
LINKS_OUT = {
    LOCAL: skill(
        name="local", description="Deploys. Use when asked to ship.", body="[Steps](../../../docs/a%20b.md)\n"
    ),
    "docs/a b.md": "# Steps\n",
}
PLUGIN = ".claude-plugin/plugin.json"
LISTED = {PLUGIN: json.dumps({"name": "kit", "skills": ["./skills/demo"]})}
MIRRORED = {".claude/skills/demo": Symlink("../../skills/demo")}
VERSIONED = {"skills/demo/SKILL.md": skill("version: 2", RUNS_SCRIPT)}
TOKEN = "gh" + "p_" + "".join(sorted("abcdefghjkmnpqrstuvwxyzABCDEFG234567", key=lambda c: ord(c) ** 3 % 127))
posix = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links, modes or free file names")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not UTF-8")


class Scenario(NamedTuple):
    change: dict
    """None deletes a file or folder."""
    culprit: str | None
    """The file that the one failing finding is in."""
    start: dict = {}  # noqa: RUF012


def case(name, *parts, marks=(), **named):
    return pytest.param(Scenario(*parts, **named), id=name, marks=marks)


DEMO = "skills/demo/SKILL.md"
TOOL, TOOL_SKILL = ".claude/skills/tool/scripts/go.py", ".claude/skills/tool/SKILL.md"
PARSER = "import argparse\np = argparse.ArgumentParser()\np.add_argument('--places')\np.parse_args()\n"
SEARCH = "import sys, pathlib\nsys.path.append(str(pathlib.Path(__file__).parents[4] / '{}'))\n"


def tool(script, files=(), command="${CLAUDE_SKILL_DIR}/scripts/go.py"):
    body = f"Run `python3 {command} --places 2`, which shows the `sums`.\n"
    text = skill(name="tool", description="Adds up. Use when asked for a total.", body=body)
    return {TOOL_SKILL: text, TOOL: script, **dict(files)}


OWN_MODULE = tool("import sums\n", {".claude/skills/tool/scripts/sums.py": "a = 1\n"})
SHARED = tool(SEARCH.format("lib") + "import sums\n", {"lib/sums.py": "import digits\n", "lib/digits.py": "a = 1\n"})
SIBLING = tool(SEARCH.format("skills/demo/scripts") + "import sums\n", {"skills/demo/scripts/sums.py": "a = 1\n"})
PROJECTS = tool("print(1)\n", {"tools/add.py": PARSER}, "tools/add.py")
CHAIN = tool(
    "print(1)\n",
    {
        "tools/add.py": SEARCH.replace("4", "1").format("lib") + "import digits\n",
        "lib/digits.py": "import os\nopen(os.path.dirname(__file__) + '/../data/rates.csv')\n",
        "data/rates.csv": "",
    },
    "tools/add.py",
)
CALLER = {LOCAL: skill(name="local", description="Deploys. Use when asked to ship.", body="Call `Skill(tool)`.\n")}
CALLED = skill(name="tool", description="Adds up. Use when asked for a total.", body="# Tool\n\n## Sums\n\nAdd.\n")
USER_ONLY = CALLED.replace("name:", "disable-model-invocation: true\nname:")
PAGE = ".claude/skills/tool/a b.md"
LINKER = {
    LOCAL: CALLER[LOCAL] + "See [sums](../tool/SKILL.md#sums) and [rates](../tool/a%20b.md#rates).\n",
    TOOL_SKILL: CALLED,
    PAGE: "Rates\n=====\n",
}
SCENARIOS = [
    case("chain: module deleted", {"lib/digits.py": None}, "tools/add.py", start=CHAIN),
    case("chain: module broken", {"lib/digits.py": "import lost\n"}, "lib/digits.py", start=CHAIN),
    case("chain: module edited", {"lib/digits.py": "a = 2\n"}, None, start=CHAIN),
    case("called skill made user-only", {TOOL_SKILL: USER_ONLY}, LOCAL, start={**CALLER, TOOL_SKILL: CALLED}),
    case("called skill added as user-only", {TOOL_SKILL: USER_ONLY}, LOCAL, start=CALLER),
    case("linked heading renamed", {TOOL_SKILL: CALLED.replace("Sums", "Totals")}, LOCAL, start=LINKER),
    case("linked heading of a page removed", {PAGE: "None.\n"}, LOCAL, start=LINKER),
    case("other heading renamed", {TOOL_SKILL: CALLED.replace("# Tool", "# Adder")}, None, start=LINKER),
    case("script: module deleted", {".claude/skills/tool/scripts/sums.py": None}, TOOL, start=OWN_MODULE),
    case("script: option renamed", {TOOL: PARSER.replace("places", "digits")}, TOOL_SKILL, start=tool(PARSER)),
    case("script: shared module deleted", {"lib/sums.py": None}, TOOL, start=SHARED),
    case("script: shared folder deleted", {"lib": None}, TOOL, start=SHARED),
    case("script: module of a shared module deleted", {"lib/digits.py": None}, "lib/sums.py", start=SHARED),
    case("script: shared module broken", {"lib/digits.py": "import lost\n"}, "lib/digits.py", start=SHARED),
    case("script: shared module edited", {"lib/digits.py": "a = 2\n"}, None, start=SHARED),
    case("script: module of another skill deleted", {"skills/demo/scripts/sums.py": None}, TOOL, start=SIBLING),
    case("script: project's option renamed", {"tools/add.py": PARSER.replace("pl", "sp")}, TOOL_SKILL, start=PROJECTS),
    case(
        "script: shared data deleted",
        {"lib/rates.csv": None},
        TOOL,
        start=tool(
            "import os\nopen(os.path.dirname(__file__) + '/../../../../lib/rates.csv')\n", {"lib/rates.csv": ""}
        ),
    ),
    case(
        "script: requirement dropped",
        {"requirements.txt": "rich\n"},
        TOOL,
        start=tool("import yaml\n", {"requirements.txt": "rich\npyyaml\n"}),
    ),
    case("no skill", {"src/main.py": "print()\n", "README.md": "# New\n"}, None),
    case("sound edit", {"skills/demo/references/guide.md": "# Better\n"}, None),
    case("new fault", {DEMO: FAULTY}, DEMO),
    case("any file stands for its skill", {"skills/old/notes.txt": "1\n", "skills/old/a/b.txt": "2\n"}, OLD_FAULT),
    case("needed file deleted", {"skills/demo/references/guide.md": None}, DEMO),
    case("needed file renamed", {"skills/demo/references": None, "skills/demo/docs/guide.md": "# Guide\n"}, DEMO),
    case("spare file deleted", {"skills/demo/spare.txt": None}, None, start={"skills/demo/spare.txt": "1\n"}),
    case("whole skill deleted", {"skills/demo": None}, None),
    case("every skill deleted", {"skills": None}, None),
    case("only the skill file deleted", {DEMO: None}, DEMO),
    case(
        "skill becomes a group",
        {DEMO: None, "skills/demo/notes/SKILL.md": skill(name="notes")},
        None,
    ),
    case("outside file deleted", {"docs": None}, LOCAL, start=LINKS_OUT),
    case(
        "deleting a file that a faulty skill only mentions",
        {"photos.txt": None},
        None,
        start={"photos.txt": "1\n"},
    ),
    case("listed skill deleted", {"skills/demo": None}, PLUGIN, start=LISTED),
    case("manifest broken", {PLUGIN: LISTED[PLUGIN].replace("demo", "gone")}, PLUGIN, start=LISTED),
    case("loose file in a root", {".claude/skills/demo.md": skill()}, ".claude/skills/demo.md"),
    case("manifest added", LISTED, None),
    case("mirrored skill deleted", {"skills/demo": None}, ".claude/skills/demo", start=MIRRORED, marks=posix),
    case("mirror deleted too", {"skills/demo": None, ".claude": None}, None, start=MIRRORED, marks=posix),
    case("dangling link added", {".claude/skills/x": Symlink("../../skills/x")}, ".claude/skills/x", marks=posix),
    case("root linked in", {".claude/skills": Symlink("../skills")}, None, marks=posix),
    case(
        "linked file edited",
        {"shared/notes.md": f"token = {TOKEN}\n"},
        "shared/notes.md",
        start={**LINKS_OUT, "shared/notes.md": "", ".claude/skills/local/n.md": Symlink("../../../shared/notes.md")},
        marks=posix,
    ),
    case("execute bit lost", {"skills/demo/scripts/run.sh": "#!/bin/sh\necho done\n"}, "run.sh", marks=posix),
    case("settings break a skill", {"skilllint.toml": 'targets = ["agno"]\n'}, DEMO, start=VERSIONED),
    case("settings break none", {"skilllint.toml": 'ignore = ["home-path"]\n'}, None),
    case(
        "settings deleted", {"skilllint.toml": None}, OLD_FAULT, start={"skilllint.toml": 'exclude = ["skills/old"]\n'}
    ),
    case(
        "settings in pyproject",
        {"pyproject.toml": '[tool.skilllint]\ntargets = ["agno"]\n'},
        DEMO,
        start=VERSIONED,
    ),
    case("other tool's settings", {"pyproject.toml": "[tool.ruff]\n", "package.json": "{}\n"}, None),
    case("framework added", {"requirements.txt": "agno\n"}, DEMO, start=VERSIONED),
    case("harmless ignore rule", {".gitignore": "*.log\n*.tmp\n"}, None),
    case("excluded skill", {"skills/old/a.txt": "1\n"}, None, start={"skilllint.toml": 'exclude = ["skills/old"]\n'}),
    case("names like options", {"--help": "1\n", "-x y.md": "1\n", "--select=over-limit": "1\n", DEMO: FAULTY}, DEMO),
    case("skill below a dash", {"-kit/skills/demo/SKILL.md": FAULTY}, "-kit/skills/demo/SKILL.md"),
    case(
        "name with a line break",
        {'skills/old/a\nb *é".txt': "1\n"},
        OLD_FAULT,
        start={"skilllint.toml": 'ignore = ["windows-file-name"]\n'},
        marks=posix,
    ),
    case(
        "odd name deleted",
        {"skills/old/\udcff\n.txt": None},
        OLD_FAULT,
        start={"skills/old/\udcff\n.txt": ""},
        marks=linux,
    ),
]


def apply(folder, change):
    for name, content in change.items():
        path = folder / name
        if path.is_symlink() or (content is None and path.is_file()):
            path.unlink()
        elif content is None:
            shutil.rmtree(path)
    write_project(folder, {name: content for name, content in change.items() if content is not None})


def stage(folder, change):
    apply(folder, change)
    git(folder, "add", "-A")
    for name in (name for name, content in change.items() if isinstance(content, Executable)):
        git(folder, "update-index", "--chmod=+x", "--", name)  # Windows keeps the mode nowhere else.


def commit(folder, change):
    """Runs no hook."""
    stage(folder, change)
    git(folder, "commit", "-q", "--no-verify", "--allow-empty", "-m", "Change")


def new_repository(folder, project):
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "-q", "-b", "main")
    git(folder, "config", "core.autocrlf", "false")
    if project:
        commit(folder, project)
    return folder.resolve()


def copy_of_skilllint(folder):
    """A repository of the files that install the product, as they are in this work tree."""
    for name in ("skilllint", "rules"):
        shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml", "action.yml"):
        shutil.copy(PROJECT / name, folder)
    commit(new_repository(folder, {}), {})
    return folder


def assert_verdict(done, culprit):
    """`done` ran with `--strict` and `--format concise`."""
    findings = [line for line in done.stdout.splitlines() if " error[" in line or " warning[" in line]
    assert len(findings) == bool(culprit), done.stdout + done.stderr
    assert all(line.partition(":")[0].endswith(culprit) for line in findings), done.stdout
    assert done.returncode == bool(culprit), done.stdout + done.stderr
