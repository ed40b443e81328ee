import os
import signal
from pathlib import Path

import pytest

from skilllint.engine.rename import transaction
from skilllint.engine.rename.plan import plan_rename
from skilllint.engine.rename.transaction import carry_out
from skilllint.errors import UsageError
from tests.support import Executable, Symlink, git, skill, skilllint, write_project

# Each project is written twice: with `old` for NAME, and with `new`. A rename must turn the one into the other.
OWN = skill(name="NAME")


def other(body, name="other"):
    return skill(name=name, body=body)


PROJECTS = {
    "only the name's bytes change": {
        "skills/NAME/SKILL.md": "\ufeff---\r\n# Ours.\r\nname:  'NAME'  # é\r\ndescription: old: x\r\n---\r\nold",
        "skills/NAME/scripts/old.sh": Executable(b"#!/bin/sh\n# \xe9\xa9 skills/NAME/scripts/old.sh\n"),
    },
    "links and paths": {
        "skills/NAME/SKILL.md": skill(name="NAME", body="Run `~/.claude/skills/NAME/run.sh` on old/data.csv.\n"),
        "skills/NAME/run.sh": "",
        "skills/other/SKILL.md": other(
            "See [NAME](../NAME/SKILL.md#top), [`NAME`](../NAME), [the old one](<../NAME/>) and ../NAME.\n"
            "Run `sh ${CLAUDE_PLUGIN_ROOT}/skills/NAME/run.sh` or `$CLAUDE_SKILL_DIR/../NAME/run.sh`.\n\n"
            '[a]: ../NAME/SKILL.md\n<a href="/skills/NAME/run.sh">\n'
        ),
        "skills/other/references/a.md": "[b](../../NAME/SKILL.md)",
        "skills/other/scripts/a.py": 'PATH = "../NAME/run.sh"\n',
        "skills/README.md": "- [NAME](NAME) has NAME/run.sh, and is old.\n",
        "README.md": "[It](skills/NAME/SKILL.md)\n",
        "skilllint.toml": 'exclude = ["skills/NAME/data/**"]\n',
    },
    "look-alikes stay": {
        "skills/NAME/SKILL.md": OWN,
        "skills/old-notes/SKILL.md": other("[a](../old-notes/SKILL.md) ../old.md ../very-old/ new/old", "old-notes"),
        "skills/other/SKILL.md": other("[a](old/a.md) old/SKILL.md https://example.com/skills/old/ ./old `old`"),
        "skills/other/old/a.md": "[up](../old/a.md)",
        "apps/b/skills/old/SKILL.md": skill(name="old"),
        "apps/b/skills/c/SKILL.md": other("skills/old/SKILL.md\n\n## Related Skills\n\n- **old** — Theirs.\n", "c"),
        "CHANGELOG.md": "Added skills/old.\n",
    },
    "install paths": {
        "skills/NAME/SKILL.md": OWN,
        "skills/NAME/run.sh": "",
        "skills/other/SKILL.md": other(
            "Run ~/.claude/skills/NAME/run.sh, `${CODEX_HOME:-$HOME/.codex}/skills/NAME/run.sh`, .agents/skills/NAME,\n"
            "`%USERPROFILE%\\.claude\\skills\\NAME\\run.sh`, ~/.config/opencode/skills/NAME/\n"
            "or $CODEX_HOME/skills/NAME. Not ~/.claude/skills/old/theirs.sh or vendor/skills/old/run.sh.\n"
        ),
        "README.md": "cp -r skills/NAME ~/.pi/agent/skills/NAME\n",
    },
    "related skills": {
        "skills/NAME/SKILL.md": OWN,
        "skills/other/SKILL.md": other(
            "- **old** — A label.\n\n## Related Skills\n\n- **NAME** — The old way.\n- [NAME](../NAME/SKILL.md)\n"
            "- `old-notes` — Another.\n- [old](https://example.com/old)\n"
        ),
    },
    "mirrors": {
        "skills/NAME/SKILL.md": OWN,
        ".gitignore": ".gemini/\n!skills/NAME/\n",
        ".claude/skills/NAME": Symlink("../../skills/NAME"),
        ".codex/skills": Symlink("../skills"),
        ".cursor/skills/alias": Symlink("../../.claude/skills/NAME/"),
        ".pi/skills/NAME/SKILL.md": Symlink("../../../skills/NAME/SKILL.md"),
        ".gemini/skills/NAME/SKILL.md": OWN,
        ".github/skills/old/SKILL.md": skill(name="old", body="This one has drifted.\n"),
        ".claude/settings.json": '{"permissions": {"deny": ["Skill(NAME *)", "Skill(older)"]},\n'
        '"skillOverrides": {"NAME": "off"}}',
    },
    "plugins": {
        "skills/NAME/SKILL.md": OWN,
        "plugins/p/skills/old/SKILL.md": skill(name="old"),
        ".claude-plugin/plugin.json": '\ufeff{"name":"old",\r\n"skills":[ "./skills/NAME/" ]}',
        ".claude-plugin/marketplace.json": '{"plugins": [{"name": "old", "source": "./skills/NAME"},'
        '{"source": "./", "skills": ["./skills/NAME"]}, {"source": "./plugins/p", "skills": ["./skills/old"]}]}',
        ".mcp.json": '{"mcpServers": {"old": {"args": ["${CLAUDE_PLUGIN_ROOT}/skills/NAME/serve.py"]}}}',
        "agent-native.app-skill.json": '{"id": "old", "skills": [{"path": "skills/NAME", "exportAs": "NAME"}]}',
    },
    "a disabled skill": {
        ".agent/skills/NAME/SKILL.md": OWN,
        "settings.json": '{"disabledSkills": ["older", "NAME"], "disabledSubagents": ["old"]}',
    },
    "DotAgents' id": {
        ".agents/skills/NAME/skill.md": skill("kind: skill\nid: NAME", name="The Old Way"),
        ".agents/agents/old/config.json": '{"skillsConfig": {"enabledSkillIds": ["NAME", "older"]}}',
    },
    "DotAgents' path for an id": {
        ".agents/skills/books/NAME/skill.md": skill("kind: skill", name="The Old Way"),
        ".agents/agents/a/config.json": '{"skillsConfig": {"enabledSkillIds": ["books/NAME", "old"]}}',
    },
}


def build(folder, project, name):
    def named(content):
        if isinstance(content, Symlink | Executable):
            return type(content)(named(content[0]))
        return content.replace(b"NAME", name.encode()) if isinstance(content, bytes) else content.replace("NAME", name)

    write_project(folder, {named(path): named(content) for path, content in project.items()})
    git(folder, "init", "-q")
    return folder.resolve()


def snapshot(folder):
    paths = (Path(top, name) for top, folders, files in os.walk(folder) for name in folders + files)
    return {
        path.relative_to(folder).as_posix(): (
            os.readlink(path) if path.is_symlink() else (path.is_file() and path.read_bytes(), path.stat().st_mode)
        )
        for path in paths
        if ".git" not in path.parts
    }


def first_skill(project):
    return next(iter(project)).replace("NAME", "old").rpartition("/")[0]


@pytest.mark.parametrize("project", PROJECTS.values(), ids=PROJECTS)
def test_rename(tmp_path, project):
    folder = build(tmp_path / "a", project, "old")
    done = skilllint(folder, "rename", first_skill(project), "new")
    assert done.returncode == 0, done.stderr
    assert snapshot(folder) == snapshot(build(tmp_path / "b", project, "new"))


@pytest.mark.parametrize(
    ("start", "old"),
    [(".", "old"), ("docs", "old"), ("skills/old", "."), (".", ".claude/skills/old/SKILL.md"), (".", ".pi/skills/old")],
)
def test_ways_to_name_the_skill(tmp_path, start, old):
    project = {path: content for path, content in PROJECTS["mirrors"].items() if ".github" not in path}
    project["docs/a.md"] = "Text."
    folder = build(tmp_path / "a", project, "old")
    if os.name == "nt" and start.startswith("skills"):
        pytest.skip("Windows does not rename the working folder")
    assert skilllint(folder / start, "rename", old, "new").returncode == 0
    assert snapshot(folder) == snapshot(build(tmp_path / "b", project, "new"))


def test_an_absolute_link_follows(tmp_path):
    folder = build(tmp_path, {"skills/NAME/SKILL.md": OWN, "a": Symlink(str(tmp_path / "skills/old"))}, "old")
    skilllint(folder, "rename", "old", "new")
    assert (folder / "a").resolve() == folder / "skills/new"


@pytest.mark.parametrize(("folder", "name"), [("Old", "Old"), ("old", "Another"), ("a", "old")])
def test_name_and_folder_end_up_equal(tmp_path, folder, name):
    write_project(tmp_path, {f"skills/{folder}/SKILL.md": skill(name=name)})
    assert skilllint(tmp_path, "rename", name, "old").returncode == 0
    assert os.listdir(tmp_path / "skills") == ["old"]
    assert (tmp_path / "skills/old/SKILL.md").read_text() == skill(name="old")


def test_a_name_that_yaml_would_retype_is_quoted(tmp_path):
    skilllint(build(tmp_path, {"skills/NAME/SKILL.md": OWN}, "old"), "rename", "old", "2048")
    assert (tmp_path / "skills/2048/SKILL.md").read_text() == skill(name='"2048"')


def test_a_checkout_keeps_its_folder(tmp_path):
    done = skilllint(build(tmp_path, {"SKILL.md": OWN}, "old"), "rename", "old", "new")
    assert "keeps its name" in done.stderr
    assert (tmp_path / "SKILL.md").read_text() == skill(name="new")


@pytest.mark.parametrize(
    ("arguments", "extra", "reason"),
    [
        (("old", "New Name"), {}, "`new-name` would do"),
        (("old", "../new"), {}, "not a valid name"),
        (("old", "a" * 65), {}, "1 to 64"),
        (("old", "café"), {}, "Copilot CLI allows only ASCII"),
        (("old", "claude-api"), {}, "Claude Code keeps this name"),
        (("old", "old"), {}, "nothing to rename"),
        (("odl", "new"), {}, "did you mean `old`"),
        (("skills/", "new"), {}, "not the folder or the file of a skill"),
        (("old", "new"), {"skills/New/a.txt": ""}, "there already"),
        (("old", "new"), {".claude/skills/b/SKILL.md": skill(name="new")}, "already called"),
        (
            ("old", "new"),
            {".claude/skills/old": Symlink("../../skills/old"), ".claude/skills/new": ""},
            "there already",
        ),
        (("old", "new"), {".claude/skills/old/SKILL.md": other("Drifted.", "old")}, "give the path of one"),
        (("old", "new"), {".claude-plugin/plugin.json": '{"skills": ["./skills/old",]}'}, "mend it first"),
    ],
)
def test_refusal_changes_nothing(tmp_path, arguments, extra, reason):
    before = snapshot(folder := build(tmp_path, {"skills/NAME/SKILL.md": OWN, **extra}, "old"))
    done = skilllint(folder, "rename", *arguments)
    assert (done.returncode, snapshot(folder)) == (2, before)
    assert reason in done.stderr


def test_diff_writes_nothing_and_shows_no_secret(tmp_path):
    token = "ghp" + "_" + "".join(sorted("abcdefghijkmnpqrstABCDEFGHJK23456789", key=lambda c: ord(c) ** 3 % 127))
    project = {"skills/NAME/SKILL.md": OWN, "skills/other/SKILL.md": other(f"\x1b[2J{token} ../old/SKILL.md\n")}
    before = snapshot(folder := build(tmp_path, project, "old"))
    done = skilllint(folder, "rename", "--diff", "old", "new")
    assert (done.returncode, snapshot(folder)) == (0, before)
    assert done.stdout.startswith("would rename skills/old to skills/new\n")
    assert "-name: old\n+name: new\n" in done.stdout
    assert "../new/SKILL.md" in done.stdout
    assert token not in done.stdout
    assert "\x1b" not in done.stdout


def fail():
    raise transaction.WriteError("a", "the disk is full")


@pytest.mark.parametrize(
    ("mishap", "error"), [(fail, UsageError), (lambda: signal.raise_signal(signal.SIGINT), KeyboardInterrupt)]
)
def test_a_mishap_at_any_step_takes_all_back(tmp_path, monkeypatch, mishap, error):
    before = snapshot(folder := build(tmp_path, PROJECTS["mirrors"], "old"))
    plan = plan_rename(str(folder / "skills/old"), "new")
    steps = list(transaction._steps(plan))
    assert len(steps) > 8
    for index in range(len(steps) + 1):
        broken = [*steps[:index], transaction._Step(mishap, lambda: None), *steps[index:]]
        monkeypatch.setattr(transaction, "_steps", lambda _, broken=broken: broken)
        with pytest.raises(error):
            carry_out(plan)
        assert snapshot(folder) == before


def test_a_read_only_file_stops_it_all(tmp_path):
    folder = build(tmp_path, PROJECTS["links and paths"], "old")
    (folder / "skills/other/scripts/a.py").chmod(0o444)
    before = snapshot(folder)
    done = skilllint(folder, "rename", "old", "new")
    assert (done.returncode, snapshot(folder)) == (2, before)
    assert "nothing was renamed" in done.stderr


def test_tells_of_a_baseline_that_needs_renewing(tmp_path):
    folder = build(tmp_path, {"skills/NAME/SKILL.md": skill(name="NAME", description="Use when: asked")}, "old")
    skilllint(folder, "check", "--write-baseline")
    assert "--write-baseline" in skilllint(folder, "rename", "old", "new").stderr


def test_tells_of_other_files_with_the_old_path(tmp_path):
    project = {"skills/NAME/SKILL.md": OWN, "ci/run.sh": "cat skills/old/SKILL.md", "ci/notes.txt": "The old way."}
    assert skilllint(build(tmp_path, project, "old"), "rename", "old", "new").stderr.endswith("updated: ci/run.sh\n")


@pytest.mark.parametrize("path", ["~/.claude/skills/old/theirs.sh", 'home / "skills" / "old"'])
def test_tells_of_an_install_path_that_may_be_another_skills(tmp_path, path):
    project = {"skills/NAME/SKILL.md": OWN, "skills/other/SKILL.md": other(f"See ../old/SKILL.md and {path}\n")}
    done = skilllint(build(tmp_path, project, "old"), "rename", "old", "new")
    assert done.stderr.endswith("updated: skills/other/SKILL.md\n")


PRIVATE = {"skills/NAME/SKILL.md": OWN, "skills/NAME/local/keys.json": "{}"}


def ignored(folder):
    return git(folder, "ls-files", "-oi", "--exclude-standard").split()


@pytest.mark.parametrize(
    ("source", "before", "after"),
    [
        (".gitignore", "\ufeff/skills/old/local/ \r\n", "\ufeff/skills/new/local/ \r\n"),
        (".gitignore", "**/old/**/*.json\r\n", "**/old/**/*.json\r\n**/new/**/*.json\r\n"),
        (".gitignore", "*/ol*/local", "*/ol*/local\n/skills/new/local"),
        (".gitignore", "old/\n!old\nlocal\n#old\na/old/\n", "old/\nnew/\n!old\n!new\nlocal\n#old\na/old/\n"),
        (".gitignore", "skills/*/local\n", "skills/*/local\n"),
        ("skills/.gitignore", "old/local/*\n", "new/local/*\n"),
        (".git/info/exclude", "skills/old/local\n", "skills/old/local\nskills/new/local\n"),
    ],
)
def test_what_was_ignored_stays_ignored(tmp_path, source, before, after):
    folder = build(tmp_path, PRIVATE, "old")
    write_project(folder, {source: before})
    assert ignored(folder) == ["skills/old/local/keys.json"]
    assert skilllint(folder, "rename", "skills/old", "new").returncode == 0
    assert ignored(folder) == ["skills/new/local/keys.json"]
    assert (folder / source).read_bytes().decode() == after


def test_a_linked_work_tree_keeps_its_excluded_files(tmp_path):
    main, linked = build(tmp_path / "main", {"skills/NAME/SKILL.md": OWN}, "old"), tmp_path / "linked"
    git(main, "add", ".")
    git(main, "commit", "-qm", "Start")
    git(main, "worktree", "add", "-q", str(linked))
    write_project(tmp_path, {"main/.git/info/exclude": "skills/old/.env\n", "linked/skills/old/.env": "A=1\n"})
    assert skilllint(linked, "rename", "old", "new").returncode == 0
    assert ignored(linked) == ["skills/new/.env"]


@pytest.mark.parametrize(
    ("patterns", "reason"),
    [("**/old/local\n", "no longer ignore skills/new/local/keys.json"), ("new\n", "then ignore skills/new/SKILL.md")],
)
def test_a_rename_that_changes_what_git_ignores_is_taken_back(tmp_path, patterns, reason):
    before = snapshot(folder := build(tmp_path / "a", PRIVATE, "old"))
    git(folder, "config", "core.excludesFile", str(write_project(tmp_path, {"personal": patterns}) / "personal"))
    done = skilllint(folder, "rename", "old", "new")
    assert (done.returncode, snapshot(folder)) == (2, before)
    assert reason in done.stderr


def test_tells_of_files_that_git_would_lose_and_other_tools_would_gain(tmp_path):
    folder = build(tmp_path, {**PRIVATE, ".gitignore": "*.json\n", ".npmignore": "**/old/local\n"}, "old")
    git(folder, "add", "--force", ".")
    notes = skilllint(folder, "rename", "old", "new").stderr
    assert "`git add --force`: skills/new/local/keys.json\n" in notes
    assert notes.endswith("updated: .npmignore\n")
