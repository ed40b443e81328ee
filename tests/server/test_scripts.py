import pytest

from tests.support import SKILL, skill

pytestmark = pytest.mark.asyncio(loop_scope="session")

RUNS = skill(body="Run `python3 scripts/go.py --places 2`.\n")
SCRIPT, MODULE = "skills/demo/scripts/go.py", "skills/demo/scripts/sums.py"
PARSES = "import argparse, sums\np = argparse.ArgumentParser()\np.add_argument('--places')\np.parse_args()\n"
LOCAL = ".claude/skills/demo"
SHARES = "import sys, pathlib\nsys.path.append(str(pathlib.Path(__file__).parents[4] / 'shared'))\nimport sums\n"


async def test_editing_a_script_marks_the_step_that_it_breaks(editor):
    editor.write({SKILL: RUNS, SCRIPT: PARSES, MODULE: ""})
    await editor.open(SCRIPT)
    await editor.type(PARSES.replace("places", "digits"), SCRIPT)
    await editor.until(lambda: editor.problems() == ["unknown-argument"])
    await editor.type(PARSES, SCRIPT)
    await editor.until(lambda: editor.problems() == [])


async def test_deleting_a_module_marks_its_import(editor):
    await editor.start(RUNS, {SCRIPT: PARSES, MODULE: ""})
    (editor.folder / MODULE).unlink()
    editor.report_change(MODULE)
    await editor.until(lambda: editor.problems(SCRIPT) == ["missing-import"])


async def test_a_shared_module_outside_the_skill_is_followed(editor):
    editor.write({f"{LOCAL}/SKILL.md": RUNS, f"{LOCAL}/scripts/go.py": SHARES, "shared/sums.py": ""})
    await editor.open(f"{LOCAL}/SKILL.md")
    await editor.open("shared/sums.py")
    editor.send("import lost\n", "shared/sums.py")
    await editor.until(lambda: editor.problems("shared/sums.py") == ["missing-import"])
    editor.close("shared/sums.py")
    (editor.folder / "shared/sums.py").unlink()
    editor.report_change("shared/sums.py")
    await editor.until(lambda: editor.problems(f"{LOCAL}/scripts/go.py") == ["missing-import"])
