import pytest

from tests.support import SKILL, assert_clean, assert_finds, skill


def project(command):
    files = {"skills/demo/package.json": '{"scripts": {"build": "node b.js"}}', "skills/demo/b.js": "1\n"}
    return {SKILL: skill(body=f"```bash\n{command}\n```\n"), **files}


@pytest.mark.parametrize("command", ['cd "$SKILL_DIR" && npm run «biuld»', "cd {baseDir}\nnpm run «biuld» -- -x"])
def test_a_script_that_the_package_lacks(command):
    assert assert_finds("unknown-argument", project(command), "error").help == "did you mean `build`?"


@pytest.mark.parametrize("rest", ["build", "<name>", "lint --if-present", "lint -w app", "lint || true", "start"])
def test_a_script_that_need_not_be_there(rest):
    assert_clean("unknown-argument", project(f"cd $SKILL_DIR && npm run {rest}"))


@pytest.mark.parametrize("command", ["npm run lint", "cd app && npm run lint", "cd $SKILL_DIR/app && npm run lint"])
def test_a_script_of_another_package(command):
    assert_clean("unknown-argument", project(command))
