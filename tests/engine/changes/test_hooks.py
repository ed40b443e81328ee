"""Real commits, with pre-commit and prek installing the hooks from a git URL."""

import json
import os
import subprocess
import sys

import pytest

from tests.engine.changes.scenarios import (
    DEMO,
    FAULTY,
    OLD_FAULT,
    SCENARIOS,
    START,
    TOKEN,
    apply,
    assert_verdict,
    commit,
    copy_of_skilllint,
    linux,
    new_repository,
    posix,
    stage,
)
from tests.support import git, skill, skilllint
from tests.tools import require

PRE_COMMIT = (sys.executable, "-m", "pre_commit")
STRICT = ("--strict", "--format", "concise")
GUIDE = "skills/demo/references/guide.md"


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """Holds the hooks' source, and the environments that are installed from it once."""
    folder = tmp_path_factory.mktemp("hooks")
    copy_of_skilllint(folder / "source")
    return folder


class Clone:
    """A repository with one hook installed."""

    def __init__(self, folder, home, project=START, hook="skilllint", args=STRICT, runner=PRE_COMMIT, **more):
        self.folder, self.home, self.runner = new_repository(folder, {}), home, runner
        source = home / "source"
        repo = {"repo": source.as_uri(), "rev": git(source, "rev-parse", "HEAD").strip()}
        config = {"repos": [{**repo, "hooks": [{"id": hook, "args": list(args), **more}]}]}
        apply(self.folder, {".pre-commit-config.yaml": json.dumps(config)})
        if project:
            commit(self.folder, project)
        assert self.run(*runner, "install").returncode == 0

    def run(self, *command, folder=None):
        own = {name: value for name, value in os.environ.items() if not name.startswith(("PRE_COMMIT", "GIT_"))}
        own |= {"PRE_COMMIT_HOME": str(self.home / "pre-commit"), "PREK_HOME": str(self.home / "prek"), "NO_COLOR": "1"}
        own["PIP_COMPILE"] = "false"  # It halves an install.
        done = subprocess.run(
            command, cwd=folder or self.folder, env=own, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600
        )
        lines = done.stdout.decode(errors="replace").splitlines()
        return subprocess.CompletedProcess(command, done.returncode, "".join(f"{x.strip()}\n" for x in lines), "")

    def git(self, *arguments, folder=None):
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        return self.run("git", *identity, *arguments, folder=folder)

    def commit(self, change=None, *flags, folder=None):
        if change:
            stage(self.folder, change)
        return self.git("commit", "-qm", "Change", *flags, folder=folder)

    def hooks(self, *arguments):
        return self.run(*self.runner, "run", *arguments)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_verdict_on_a_commit(tmp_path, home, scenario):
    clone = Clone(tmp_path, home, {**START, **scenario.start})
    assert_verdict(clone.commit(scenario.change), scenario.culprit)


def test_a_clean_run_is_quiet_and_a_warning_is_shown(tmp_path, home):
    clone = Clone(tmp_path, home, args=())
    done = clone.commit({GUIDE: "# Better\n"})
    said = [line for line in done.stdout.splitlines() if line and not line.startswith(("[INFO]", "- "))]
    assert (done.returncode, len(said), said[0].endswith("Passed")) == (0, 1, True)
    done = clone.commit({DEMO: skill("license: MIT license")})
    assert (done.returncode, "warning[" in done.stdout) == (0, True)


def test_a_first_commit(tmp_path, home):
    assert_verdict(Clone(tmp_path, home, {}).commit(START), OLD_FAULT)


def test_commit_all_and_commit_of_named_paths(tmp_path, home):
    clone = Clone(tmp_path, home)
    apply(clone.folder, {GUIDE: None, "README.md": "# New\n"})
    assert_verdict(clone.commit(None, "-a"), DEMO)
    assert_verdict(clone.commit(None, "--", GUIDE), DEMO)
    assert_verdict(clone.commit(None, "--", "README.md"), None)


def test_a_linked_work_tree(tmp_path, home):
    clone, linked = Clone(tmp_path / "main", home), tmp_path / "linked"
    git(clone.folder, "worktree", "add", "-q", str(linked))
    apply(linked, {GUIDE: None})
    assert_verdict(clone.commit(None, "-a", folder=linked), DEMO)


def test_the_staged_text_is_checked(tmp_path, home):
    clone = Clone(tmp_path, home)
    for staged, unstaged, culprit in [(FAULTY, START[DEMO], DEMO), (START[DEMO] + "More.\n", FAULTY, None)]:
        stage(clone.folder, {DEMO: staged})
        apply(clone.folder, {DEMO: unstaged})
        assert_verdict(clone.commit(), culprit)
        assert (clone.folder / DEMO).read_text() == unstaged


def test_an_untracked_file_is_no_part_of_the_commit(tmp_path, home):
    clone = Clone(tmp_path, home)
    stage(clone.folder, {DEMO: START[DEMO] + "\nSee [the rates](data/rates.csv).\n"})
    apply(clone.folder, {"skills/demo/data/rates.csv": "1\n", "skills/demo/scratch.txt": f"token = {TOKEN}\n"})
    done = clone.commit()
    assert_verdict(done, DEMO)
    assert "the commit lacks `skills/demo/data`" in done.stdout
    git(clone.folder, "add", "skills/demo/data")
    assert_verdict(clone.commit(), None)
    git(clone.folder, "rm", "-q", "--cached", GUIDE)
    assert_verdict(clone.commit(), DEMO)


def test_a_deleted_skill_may_leave_ignored_files(tmp_path, home):
    clone = Clone(tmp_path, home)
    apply(clone.folder, {"skills/demo/scripts/run.log": "1\n"})
    git(clone.folder, "rm", "-qr", "skills/demo")
    assert_verdict(clone.commit(), None)


def test_all_files_and_named_files(tmp_path, home):
    clone = Clone(tmp_path, home)
    assert_verdict(clone.hooks("--all-files"), OLD_FAULT)
    assert_verdict(clone.hooks("--files", GUIDE), None)
    apply(
        clone.folder, {"new/skills/demo/SKILL.md": FAULTY, "skilllint.toml": "[severity]\nname-mismatch = 'warning'\n"}
    )
    assert_verdict(clone.hooks("--files", "new/skills/demo/SKILL.md"), "new/skills/demo/SKILL.md")


def test_a_range_of_commits(tmp_path, home):
    clone = Clone(tmp_path, home)
    commit(clone.folder, {GUIDE: None})
    commit(clone.folder, {"README.md": "# New\n"})
    assert_verdict(clone.hooks("--from-ref", "HEAD~2", "--to-ref", "HEAD"), DEMO)
    assert_verdict(clone.hooks("--from-ref", "HEAD~1", "--to-ref", "HEAD"), None)


def test_a_push(tmp_path, home):
    clone = Clone(tmp_path / "clone", home)
    git(tmp_path, "clone", "-q", "--bare", "clone", "remote")
    git(clone.folder, "remote", "add", "origin", str(tmp_path / "remote"))
    clone.run(*PRE_COMMIT, "install", "--hook-type", "pre-push")
    commit(clone.folder, {GUIDE: None})
    assert_verdict(clone.git("push", "origin", "main"), DEMO)


@pytest.mark.parametrize("is_first", [True, False])
def test_a_push_of_another_branch(tmp_path, home, is_first):
    clone = Clone(tmp_path / "clone", home, hook="skilllint-secrets")
    git(tmp_path, *(("init", "-q", "--bare") if is_first else ("clone", "-q", "--bare", "clone")), "remote")
    git(clone.folder, "remote", "add", "origin", str(tmp_path / "remote"))
    git(clone.folder, "fetch", "-q", "origin")
    clone.run(*PRE_COMMIT, "install", "--hook-type", "pre-push")
    git(clone.folder, "switch", "-qc", "leak")
    commit(clone.folder, {"skills/demo/.env": f"TOKEN={TOKEN}\n"})
    git(clone.folder, "switch", "-q", "main")
    assert_verdict(clone.git("push", "origin", "leak"), ".env")


def test_the_user_s_exclude_holds(tmp_path, home):
    clone = Clone(tmp_path, home, exclude="^skills/old/")
    assert_verdict(clone.commit({"skills/old/notes.txt": "1\n", "skilllint.toml": "strict = true\n"}), None)
    assert_verdict(clone.hooks("--all-files"), None)


def test_the_user_s_options_hold_beside_files_named_alike(tmp_path, home):
    start = {**START, "team.toml": 'targets = ["agno"]\n'}
    clone = Clone(tmp_path, home, start, args=(*STRICT, "--config", "team.toml"))
    assert_verdict(clone.commit({"--config": "1\n", "--hook": "1\n", DEMO: skill("version: 2")}), DEMO)


@posix
def test_names_that_overflow_a_command_line_give_each_finding_once(tmp_path, home):
    clone = Clone(
        tmp_path, home, {**START, "skills/zebra/SKILL.md": skill(name="zebra", description="Counts stripes.")}
    )
    many = {f"skills/old/data/{'x' * 100}{number}.txt": "" for number in range(2600)}
    done = clone.commit({**many, GUIDE: None, "skills/zebra/SKILL.md": skill(name="horse", description="Gallops.")})
    assert [done.stdout.count(f"skills/{name}/SKILL.md:") for name in ("demo", "old", "zebra")] == [1, 1, 1]
    assert_verdict(clone.commit({"skills/zebra": None, GUIDE: "# Guide\n"}), OLD_FAULT)


@linux
def test_a_name_that_is_not_utf8(tmp_path):
    name = "skills/old/\udcff.txt"
    stage(new_repository(tmp_path, START), {name: "1\n"})
    assert_verdict(skilllint(tmp_path, "check", "--hook", *STRICT, name), OLD_FAULT)


def test_the_fix_hook_mends_only_what_the_commit_changes(tmp_path, home):
    untouched = FAULTY.replace("demo", "old").replace("changelog", "photo")
    clone = Clone(tmp_path, home, {**START, OLD_FAULT: untouched}, hook="skilllint-fix", args=())
    done = clone.commit({DEMO: FAULTY})
    assert (done.returncode, "files were modified" in done.stdout, "1 fixed" in done.stdout) == (1, True, True)
    assert clone.commit(None, "-a").returncode == 0
    assert '"Use when: the user asks for a changelog."' in git(clone.folder, "show", f"HEAD:{DEMO}")
    assert (clone.folder / OLD_FAULT).read_text() == untouched


def test_the_fix_hook_still_checks_a_file_that_it_renames(tmp_path):
    stage(new_repository(tmp_path, START), {"more/skills/demo/Skill.md": skill(body="[Gone](gone.md)\n")})
    done = skilllint(tmp_path, "check", "--fix", "--hook", "--unsafe-fixes", *STRICT, "more/skills/demo/Skill.md")
    assert_verdict(done, "more/skills/demo/SKILL.md")


def test_the_secrets_hook_minds_nothing_else(tmp_path, home):
    clone = Clone(tmp_path, home, hook="skilllint-secrets")
    assert_verdict(clone.commit({DEMO: FAULTY}), None)
    done = clone.commit({"skills/demo/.env": f"GITHUB_TOKEN={TOKEN}\n"})
    assert_verdict(done, ".env")
    assert TOKEN[4:16] not in done.stdout
    assert_verdict(clone.commit({"skills/demo/.env": f"GITHUB_TOKEN={TOKEN}\n" * 200_000}), ".env")


def test_the_hook_finds_what_the_command_finds(tmp_path, home):
    clone = Clone(tmp_path, home, args=("--format", "json"))
    output = clone.commit({DEMO: FAULTY + "[Gone](gone.md)\n"}).stdout
    from_hook = json.loads(output[output.index("{") : output.rindex("}") + 1])
    assert from_hook == json.loads(skilllint(clone.folder, "check", "skills/demo", "--format", "json").stdout)
    assert len(from_hook["diagnostics"]) > 1


def test_try_repo(tmp_path, home):
    clone = Clone(tmp_path, home)
    stage(clone.folder, {DEMO: FAULTY})
    done = clone.run(*PRE_COMMIT, "try-repo", str(home / "source"), "skilllint")
    assert done.returncode == 1
    assert (done.stdout.count("error[invalid-yaml]"), OLD_FAULT in done.stdout) == (1, False)


def test_prek(tmp_path, home, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(require("uv")), prepend=os.pathsep)  # Or prek would download one.
    clone = Clone(tmp_path, home, runner=(require("prek"),))
    assert_verdict(clone.commit({"README.md": "# New\n", "--help": "1\n"}), None)
    assert_verdict(clone.hooks("--all-files"), OLD_FAULT)
    assert_verdict(clone.commit({GUIDE: None}), DEMO)
    commit(clone.folder, {})
    assert_verdict(clone.hooks("--from-ref", "HEAD~", "--to-ref", "HEAD"), DEMO)
    assert_verdict(clone.commit({"skills/demo": None}), None)
