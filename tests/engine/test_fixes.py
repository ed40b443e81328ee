import errno
import json
import os
import subprocess

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from skilllint.cli import main
from skilllint.fs import writing
from skilllint.runtimes import MAINSTREAM, runtime
from skilllint.runtimes.base import Source
from tests.support import SKILL, Symlink, check, skill, skilllint, temporary_project, write_project

COLON = skill(description="Use when: asked")
QUOTED = skill(description='"Use when: asked"')

words = st.sampled_from(["notes", "Use when:", '"log"', "it's", "C:\\docs", "`x`", "é", "🚀", "a,b", "[v]", "no"])
descriptions = st.lists(words, min_size=2, max_size=6).map(" ".join).map("{} here".format)
extras = st.sampled_from(
    [
        *("# a comment", "license: MIT license", "argument-hint: [a] [b]", "metadata:\n\tby: me", "version: 1.10"),
        *("user-invocable: no", "disable-model-invocation: yes", "tags: [a, b", "user_invocable: true"),
    ]
)


@st.composite
def damaged_skills(draw):
    description = draw(descriptions)
    wrapped = description.replace(" here", draw(st.sampled_from([" here", "\nhere", "\n  here"])))
    header = "\n".join(draw(st.lists(extras, max_size=3, unique=True)))
    text = draw(st.sampled_from(["", "", "\n", "\ufeff"])) + skill(header, description=wrapped)
    return description, text.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


def fix(folder, *flags):
    main(["check", "--fix", *flags, str(folder)])
    return (folder / SKILL).read_bytes().decode()


def errors(folder):
    return {found.rule for found in check(folder) if found.severity == "error"}


@settings(max_examples=150)
@given(damaged_skills(), st.sampled_from([(), ("--unsafe-fixes",)]))
def test_laws(damaged, flags):
    description, before = damaged
    with temporary_project(before) as folder:
        errors_before, after = errors(folder), fix(folder, *flags)
        assert fix(folder, *flags) == after
        assert errors(folder) <= errors_before
    if after == before:
        assert "tags: [a, b" in before or "invalid-yaml" not in errors_before
        return
    assert yaml.safe_load(after.split("---")[1])["description"] == description
    assert after.split("---")[2] == before.split("---")[2]
    assert ("# a comment" in after) == ("# a comment" in before)
    assert after.count("\r\n") == (after.count("\n") if "\r\n" in before else 0)
    for target in MAINSTREAM:
        old, new = (runtime(target).read(Source(text.encode(), "demo")) for text in (before, after))
        assert new.loaded or not old.loaded


def test_two_faults_in_one_file_are_mended_together(tmp_path):
    write_project(tmp_path, "\ufeff\n" + skill("argument-hint: [a] [b]", description="Use when: asked"))
    assert fix(tmp_path) == skill('argument-hint: "[a] [b]"', description='"Use when: asked"')


def test_a_file_that_would_stay_broken_is_left_as_it_was(tmp_path):
    text = skill('metadata: {"a": [1}', description="Use when: asked")
    done = skilllint(write_project(tmp_path, text), "check", "--fix")
    assert (tmp_path / SKILL).read_text() == text
    assert (done.returncode, "still not be valid YAML" in done.stderr) == (1, True)


def test_unsafe_fixes_need_their_flag(tmp_path):
    write_project(tmp_path, skill(name="other"))
    assert fix(tmp_path) == skill(name="other")
    assert fix(tmp_path, "--unsafe-fixes") == skill()


def test_several_keys_move_under_one_metadata(tmp_path):
    write_project(tmp_path, skill("version: 1\nauthor: me"))
    assert fix(tmp_path, "--unsafe-fixes", "--target=agno") == skill("metadata:\n  version: 1\n  author: me")


def test_the_file_name_is_mended_with_its_content(tmp_path):
    write_project(tmp_path, {"skills/demo/skill.md": COLON})
    assert skilllint(tmp_path, "check", "--fix", "--unsafe-fixes", "skills/demo/skill.md").returncode == 0
    assert {path.name: path.read_text() for path in (tmp_path / "skills/demo").iterdir()} == {"SKILL.md": QUOTED}


def test_diff_writes_nothing_and_git_can_apply_it(tmp_path):
    done = skilllint(write_project(tmp_path, COLON), "check", "--diff")
    assert (done.returncode, (tmp_path / SKILL).read_text()) == (1, COLON)
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=done.stdout.encode(), cwd=tmp_path, check=True)
    assert (tmp_path / SKILL).read_text() == QUOTED


@pytest.mark.skipif(os.name == "nt", reason="needs file modes")
def test_the_mode_is_kept(tmp_path):
    (write_project(tmp_path, COLON) / SKILL).chmod(0o640)
    assert (fix(tmp_path), (tmp_path / SKILL).stat().st_mode & 0o777) == (QUOTED, 0o640)


def test_a_linked_file_is_mended_at_its_target(tmp_path):
    write_project(tmp_path, {"prompts/demo.md": COLON, SKILL: Symlink("../../prompts/demo.md")})
    assert (fix(tmp_path), (tmp_path / SKILL).is_symlink()) == (QUOTED, True)


def test_a_read_only_file_is_a_clear_error(tmp_path):
    (write_project(tmp_path, COLON) / SKILL).chmod(0o444)
    done = skilllint(tmp_path, "check", "--fix")
    assert (done.returncode, "read-only" in done.stderr, (tmp_path / SKILL).read_text()) == (2, True, COLON)


@pytest.mark.parametrize(
    ("failure", "code", "message"),
    [(OSError(errno.ENOSPC, "No space left on device"), 2, "no space left"), (KeyboardInterrupt(), 130, "interrupted")],
)
def test_a_failed_write_loses_nothing(tmp_path, monkeypatch, capsys, failure, code, message):
    def fail(_):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    assert main(["check", "--fix", str(write_project(tmp_path, COLON))]) == code
    assert message in capsys.readouterr().err
    assert {path.name: path.read_text() for path in (tmp_path / "skills/demo").iterdir()} == {"SKILL.md": COLON}


def test_a_file_that_changed_meanwhile_is_not_overwritten(tmp_path):
    (tmp_path / "a").write_text("newer")
    with pytest.raises(writing.WriteError, match="changed while"):
        writing.replace_file((tmp_path / "a").as_posix(), b"older", b"fixed", None)
    assert (tmp_path / "a").read_text() == "newer"


def test_nothing_is_written_through_a_link_that_leaves_the_project(tmp_path):
    write_project(tmp_path, {"outside": "text", "project/a": Symlink("../outside")})
    with pytest.raises(writing.WriteError, match="leaves the project"):
        writing.replace_file((tmp_path / "project/a").as_posix(), b"text", b"new", (tmp_path / "project").as_posix())


def test_a_fix_that_calls_for_one_in_another_file_settles_in_one_run(tmp_path):
    project = {
        "skills/visual-plans/SKILL.md": skill(name="visual-plan", description="Draws plans. Use when asked for one."),
        "skills/demo/SKILL.md": skill(body="## Related Skills\n\n- **visual-plan** — draws it\n"),
    }
    skilllint(write_project(tmp_path, project), "check", "--fix", "--unsafe-fixes", "--verbose")
    assert "**visual-plans**" in (tmp_path / "skills/demo/SKILL.md").read_text(encoding="utf-8")
    assert skilllint(tmp_path, "check", "--diff", "--unsafe-fixes", "--verbose").stdout == ""


def test_the_fixes_made_are_those_announced_and_are_listed(tmp_path):
    other = "skills/other/SKILL.md"
    body = "A wo\u200brd.\n\nA se\u200bcond.\n\nCopied. \u200b\n"
    write_project(
        tmp_path,
        {
            SKILL: skill("license: MIT license", body),
            other: skill("license: mit", name="other", description="Sorts mail. Use when the inbox is full."),
        },
    )
    assert "--fix repairs 1, and --unsafe-fixes 2 more" in skilllint(tmp_path, "check").stdout
    listed, totals = skilllint(tmp_path, "check", "--fix", "--unsafe-fixes").stdout.splitlines()
    assert listed == f"fixed {SKILL}: misspelt-license, zero-width-text (2)"
    assert "(2 info with --verbose; 3 fixed)" in totals
    done = skilllint(tmp_path, "check", "--fix", "--verbose", "--format", "json")
    assert json.loads(done.stdout)["fixed"] == 1
    assert done.stderr == f"note: fixed {other}: misspelt-license\n"


def test_what_the_baseline_holds_back_is_fixed_only_when_it_is_written_anew(tmp_path):
    write_project(tmp_path, skill(body="A wo\u200brd.\n"))
    skilllint(tmp_path, "check", "--write-baseline")
    write_project(tmp_path, skill("license: MIT license", "A wo\u200brd.\n"))
    skilllint(tmp_path, "check", "--fix", "--unsafe-fixes")
    assert (tmp_path / SKILL).read_bytes().decode() == skill("license: MIT", "A wo\u200brd.\n")
    skilllint(tmp_path, "check", "--fix", "--unsafe-fixes", "--write-baseline")
    assert (tmp_path / SKILL).read_bytes().decode() == skill("license: MIT", "A word.\n")
