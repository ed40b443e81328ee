import pytest

from tests.support import SKILL, assert_clean, assert_finds, skill

PARSER = (
    "#!/usr/bin/env python3\nimport argparse\np = argparse.ArgumentParser()\np.add_argument('--all')\np.parse_args()\n"
)
FAULTS = [
    ("unknown-argument", "python3 scripts/a.py --none"),
    ("wrong-interpreter", "bash scripts/a.py"),
    ("script-not-executable", "./scripts/a.py"),
]


def project(body):
    return {SKILL: skill(body=body + "\n"), "skills/demo/scripts/a.py": PARSER}


@pytest.mark.parametrize(("rule", "command"), FAULTS)
@pytest.mark.parametrize(
    ("label", "comment"), [("#### ❌ INCORRECT", ""), ("**Wrong:**\r\n", "# Old form"), ("Usage", "# Bad: it fails")]
)
def test_an_example_labelled_as_wrong(rule, command, label, comment):
    assert_clean(rule, project(f"{label}\n```bash\n{comment}\n{command}\n```"))


@pytest.mark.parametrize(("rule", "command"), FAULTS)
@pytest.mark.parametrize(
    ("label", "comment"), [("## Wrong totals", ""), ("Wrong:", "ls\n# Correct:"), ("Usage", "# Wrong\nls\n")]
)
def test_a_step_near_such_a_label(rule, command, label, comment):
    assert_finds(rule, project(f"{label}\n```bash\n{comment}\n{command}\n```"), "error")


@pytest.mark.parametrize(
    "body",
    [
        'Steps:\n\n    <script name="a">python3 ${CLAUDE_SKILL_DIR}/scripts/a.py --all 1</script>',
        "```bash\ntorchrun \\\n  --nnodes=2 \\  # nodes\n  scripts/a.py --all 1\n```",
        "| usage |\n|---|\n| `./scripts/a.py --all N` |\n\nRun `python3 scripts/a.py`.",
    ],
)
def test_a_script_that_only_seems_to_be_run_directly(body):
    assert_clean("script-not-executable", project(body))


def test_a_neighbours_script_of_the_same_name():
    files = project("Run `python3 /mnt/skills/public/other/scripts/a.py --none`.")
    assert_finds("unknown-argument", files, "error")
    assert_clean("unknown-argument", {**files, "skills/other/scripts/a.py": "print(1)\n"})


def test_a_stand_in_for_the_skills_folder():
    assert_clean("fixed-skill-path", project("Run `python3 /abs/path/demo/scripts/a.py`."))


@pytest.mark.parametrize(("place", "severity"), [("skills", "info"), ("~/skills", "warning")])
def test_a_source_tree_that_is_run_from_its_checkout(place, severity):
    files = {**project(f"Run `python3 {place}/demo/src/b.py`."), "skills/demo/src/b.py": "print(1)\n", ".git/HEAD": ""}
    assert_finds("fixed-skill-path", files, severity)


@pytest.mark.parametrize(
    ("other", "text", "severity"),
    [
        ("python3 scripts/b.py", "Totals come from `scripts/a.py --all 1`.", "info"),
        ("python3 scripts/b.py", "Run `scripts/a.py --all 1`.", "error"),
        ("python3 scripts/b.py", "Totals come from `./scripts/a.py --all 1`.", "error"),
        ("python3 scripts/b.py", "See `scripts/a.py --all 1`.\n```bash\nscripts/a.py --all 2\n```", "error"),
        ("bash scripts/b.sh", "Totals come from `scripts/a.py --all 1`.", "error"),
    ],
)
def test_a_guide_that_leaves_out_the_usual_interpreter(other, text, severity):
    files = project(f"Run `{other}`, and read [the guide](guide.md).") | {"skills/demo/guide.md": text + "\n"}
    assert_finds("script-not-executable", files, severity)


def test_a_diagram_of_a_script_that_is_interpreted():
    body = "Run `python3 scripts/a.py`.\n```\nrows\n  |\nscripts/a.py --all 1\n  |\ntotals\n```"
    assert_clean("script-not-executable", project(body))


def test_a_span_that_names_a_function():
    script = "import argparse\ndef load_rows():\n    pass\np = argparse.ArgumentParser()\n"
    files = {"skills/demo/scripts/a.py": script + "p.add_subparsers().add_parser('add')\np.parse_args()\n"}
    assert_clean("unknown-argument", project("See `scripts/a.py load_rows`.") | files)
    assert_finds("unknown-argument", project("Run `python3 scripts/a.py load_rows`.") | files)
