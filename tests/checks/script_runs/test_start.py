import pytest

from tests.support import SKILL, assert_clean, assert_finds, lint, skill

RUN = "Run `python3 scripts/go.py`.\n"
DATA = "import os\nfrom pathlib import Path\nDATA = Path(__file__).parent.parent / 'assets' / 'rates.csv'\n"


def project(script, body=RUN, files=(), header=""):
    own = {f"skills/demo/{path}": text for path, text in dict(files).items()}
    return {SKILL: skill(header, body), "skills/demo/scripts/go.py": script, **own}


@pytest.mark.parametrize("script", ["", "\ufeff\r\n", "#!/usr/bin/env python3\n# Later.\n", '"""Adds up."""\n'])
def test_an_empty_script(script):
    assert_finds("empty-script", project(script), "error")


def test_an_empty_module_is_fine():
    assert_clean("empty-script", project("import a", files={"scripts/a.py": "", "scripts/__init__.py": ""}))


@pytest.mark.parametrize(
    "code",
    [
        "«DATA.read_text()»",
        "def load(path):\n    return «open(path)»\nload(DATA)",
        "«open(os.path.join(os.path.dirname(os.path.abspath(__file__)), '..', 'assets', 'rates.csv'), 'rb')»",
        "if not DATA.exists():\n    raise SystemExit('lost')\n«DATA.open()»",
        "import shutil\n«shutil.copy(args.source or DATA, 'out.csv')»",
        "import subprocess, sys\n«subprocess.run([sys.executable, str(Path(__file__).with_name('next.py'))])»",
    ],
)
def test_a_file_that_nobody_supplies(code):
    assert_finds("missing-data-file", project(DATA + code), "error")


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("DATA.read_text()", {"assets/rates.csv": "1\n"}),
        ("DATA.read_text()", {"assets/rates.example.csv": "1\n"}),
        ("DATA.read_text()", {"scripts/fetch.py": DATA + "DATA.write_text('1')"}),
        ("DATA.read_text()", {"README.md": "First download `assets/rates.csv`.\n"}),
        ("if DATA.exists():\n    DATA.read_text()", {}),
        ("def load():\n    open(DATA)\ntry:\n    load()\nexcept OSError:\n    pass", {}),
        ("open(DATA, 'w')", {}),
        ("open('rates.csv'), open(DATA.parent / name), open(DATA.with_name('.env'))", {}),
        ("top = Path(__file__).parent\nwhile not is_top(top):\n    top = top.parent\nopen(top / 'a.csv')", {}),
    ],
)
def test_a_file_that_is_there_or_comes_later(code, files):
    assert_clean("missing-data-file", project(DATA + code, files=files))


def test_a_file_that_git_ignores_is_each_users_own():
    assert_clean("missing-data-file", {**project(DATA + "open(DATA)"), ".gitignore": "rates.csv\n"})


def test_a_file_in_another_folder_is_pointed_out():
    found = assert_finds("missing-data-file", project(DATA + "open(DATA)", files={"data/rates.csv": "1\n"}))
    assert "`data/rates.csv`" in found.help


@pytest.mark.parametrize(
    "script",
    [
        "name = «input('Name: ')»",
        "from getpass import getpass\ndef main():\n    «getpass()»\nif __name__ == '__main__':\n    main()",
        "def main():\n    if broken():\n        return 1\n    while True:\n        «input()»\nmain()",
    ],
)
def test_a_prompt_that_every_run_reaches(script):
    assert_finds("interactive-script", project(script), "error")


@pytest.mark.parametrize(
    ("script", "body"),
    [
        ("input()", "Run `echo yes | python3 scripts/go.py`."),
        ("input()", "Run `python3 scripts/go.py < answers.txt`."),
        ("import sys\nname = sys.argv[1] if sys.argv[1:] else input()", RUN),
        ("import sys\nif not sys.stdin.isatty():\n    sys.exit(2)\ninput()", RUN),
        ("def main():\n    if args.yes:\n        return\n    input()\nmain()", RUN),
        ("def setup():\n    input()", RUN),
        ("try:\n    input()\nexcept EOFError:\n    pass", RUN),
    ],
)
def test_a_prompt_that_is_answered_or_avoided(script, body):
    assert_clean("interactive-script", project(script, body))


def test_a_prompt_that_is_left_to_the_user():
    assert_finds("interactive-script", project("input()", "Ask the user to run `python3 scripts/go.py`."), "info")


@pytest.mark.parametrize(
    ("script", "version"),
    [
        ("def f(a: «int | None»): ...", "3.10"),
        ("«match» a:\n    case 1: ...", "3.10"),
        ("«import tomllib»", "3.11"),
        ("import datetime as dt\ndt.datetime.now(«dt.UTC»)", "3.11"),
        ('print(«f"{row["name"]}"»)', "3.12"),
        ("«def first[T]»(a): ...", "3.12"),
        ("page = «t'{a}'»", "3.14"),
    ],
)
def test_python_newer_than_stated(script, version):
    found = assert_finds("understated-python", project(script, header="compatibility: Python 3.9+"), "warning")
    assert f"needs Python {version}" in found.message
    assert_clean("understated-python", project(script, header=f"compatibility: Requires python>={version}"))
    assert_clean("understated-python", project(script))


@pytest.mark.parametrize(
    "script",
    [
        "from __future__ import annotations\ndef f(a: int | None): ...",
        "def f(a: 'int | None'):\n    b: int | None = a | 1",
        "try:\n    import tomllib\nexcept ImportError:\n    pass",
        "import sys\nif sys.version_info >= (3, 11):\n    import tomllib",
        '"""def first[T](a)"""\nprint(f"{row[\'name\']:>{width}}")',
        "# /// script\n# requires-python = '>=3.11'\n# ///\nimport tomllib",
    ],
)
def test_python_as_old_as_stated(script):
    assert_clean("understated-python", project(script, header="compatibility: Python 3.9+"))


def test_only_a_requirement_in_the_body_is_a_statement():
    assert_finds("understated-python", project("import tomllib", f"{RUN}\n## Prerequisites\n\n- Python 3.9+\n"))
    assert_clean("understated-python", project("import tomllib", f"{RUN}\nIt upgrades Python 3.9+ projects.\n"))


def test_a_program_of_a_virtual_environment_needs_a_step_that_makes_it():
    def setup(line):
        script = f'HERE="$(dirname "$0")"\n{line}\n"$HERE/.sdk/bin/pip" install a\n'
        return project("", "Run `bash scripts/setup.sh`.\n", {"scripts/setup.sh": script})

    assert_clean("missing-data-file", setup('$PYTHON_CMD -m venv "$HERE/.sdk"'))
    assert_finds("missing-data-file", setup("echo ready"), "error")


@pytest.mark.parametrize(("indent", "is_reported"), [("if full:\n    ", False), ("", True)])
def test_a_read_in_a_branch_that_may_have_chosen_the_other_folder(indent, is_reported):
    start = "import sys\nfrom pathlib import Path\nfull = sys.argv[1:]\n"
    script = f"{start}top = Path(__file__).parent / ('full' if full else 'bare')\n{indent}(top / 'a.svg').read_text()\n"
    files = project(script, files={"scripts/full/a.svg": "<svg/>", "scripts/bare/b.txt": "b"})
    assert bool(lint(files, "missing-data-file")) == is_reported


@pytest.mark.parametrize(
    "loop", ["[(DATA.parent / name).read_text() for name in {}]", "for name in {}:\n    (DATA.parent / name).open()"]
)
def test_a_loop_hides_the_earlier_values_of_its_variable(loop):
    code, files = DATA + "for name in ('North', 'South'):\n    print(name)\n", {"assets/rates.csv": "1\n"}
    assert_clean("missing-data-file", project(code + loop.format("['rates.csv']"), files=files))
    assert_finds("missing-data-file", project(code + loop.format("['lost.csv']"), files=files))


def test_a_folder_that_is_searched_for_upward():
    search = "top = Path(__file__).parent\nwhile not (top / '.git').exists():\n    top = top.parent\n"
    assert_clean("missing-data-file", project(DATA + search + "(top / 'rates.csv').read_text()"))


def test_a_template_that_asks_a_question():
    files = {SKILL: skill(body="Run `python3 templates/go.py`."), "skills/demo/templates/go.py": "input('Name: ')\n"}
    assert_finds("interactive-script", files, "info")


@pytest.mark.parametrize("code", ["«import imp»", "«from distutils.util import strtobool»", "import os, «cgi»"])
def test_a_removed_module(code):
    assert_finds("removed-module", project(code, "Needs Python 3.9+. " + RUN), "warning")


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("try:\n    import imp\nexcept ImportError:\n    imp = None", {}),
        ("import sys\nif sys.version_info < (3, 12):\n    import imp", {}),
        ("import distutils", {"requirements.txt": "setuptools\n"}),
        ("import imghdr", {"requirements.txt": "standard-imghdr\n"}),
        ("import chunk", {"scripts/chunk.py": "SIZE = 1\n"}),
    ],
)
def test_a_removed_module_that_is_guarded_or_supplied(code, files):
    assert_clean("removed-module", project(code, files=files))


@pytest.mark.parametrize("text", ["Use `python3.11`.", "Needs Python <3.13.", "Use `uv run --python 3.12`."])
def test_a_removed_module_on_an_older_python(text):
    assert_finds("removed-module", project("import cgi", f"{text} {RUN}"), "info")
