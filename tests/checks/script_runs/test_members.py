import pytest

from tests.support import SKILL, assert_clean, assert_finds, problems, skill


def project(script, module):
    scripts = {"skills/demo/scripts/go.py": script, "skills/demo/scripts/sums.py": module}
    return {SKILL: skill(body="Run `python3 scripts/go.py`.\n"), **scripts}


def test_a_name_that_the_module_lacks():
    found = assert_finds("missing-import", project("from sums import add, total as t\n", "add = totals = 1\n"), "error")
    assert "`sums.py` has no `total`" in found.message


@pytest.mark.parametrize(
    "module", ["def total(): pass\n", "from math import *\n", "def __getattr__(a): pass\n", "globals().update(a)\n"]
)
def test_a_name_that_the_module_may_have(module):
    assert_clean("missing-import", project("from sums import total, __doc__\n", module))


def test_a_guarded_name():
    assert_clean(
        "missing-import", project("try:\n    from sums import total\nexcept ImportError:\n    pass\n", "a = 1\n")
    )


def test_a_script_that_only_another_starts_needs_no_shebang():
    script = "import os, subprocess, sys\nsubprocess.run([sys.executable, os.path.dirname(__file__) + '/sums.py'])\n"
    assert problems(project(script, "print(1)\n")) == []
