import ast

import pytest

from skilllint.syntax.python import errors, facts, tree
from skilllint.syntax.python.facts import read_python
from skilllint.syntax.script_facts import PathStart


def values(source, kind):
    return sorted({use.value for use in getattr(read_python(source.encode()).facts, kind)})


@pytest.mark.parametrize(
    "source",
    [
        "import os\nos.environ['KEY']",
        "import os as o\no.environ.get('KEY', 'a')",
        "from os import getenv as read\nread(key='KEY')",
        "from os import environ\nif 'KEY' not in environ: ...",
        "import os\nNAME = 'K' + 'EY'\nos.environ.setdefault(NAME, '')",
        "import os\nenv = os.environ.copy()\nenv.pop('KEY')\nother = {}\nother.get('NOT')",
        "import os\ndef need(name, env=os.environ):\n    return env[name]\nneed('KEY')",
        "import os\ndef first(*names):\n    return [os.getenv(name) for name in names]\nfirst('KEY')",
        "import os\nfor name, _ in {'KEY': 1}.items():\n    os.getenv(name)",
        "import os\nclass A:\n    NAME = 'KEY'\n    def f(self):\n        return f'{os.getenv(self.NAME)}'",
        "import os\nos.path.expandvars('${KEY}/a')",
        "import click\n@click.option('--key', envvar=['KEY'])\ndef main(): ...",
        'import os\nprint(f"a {os.environ["KEY"]!r:>3} b" "c")',
        'import os\npage = t"{f"{os.getenv("KEY")}"}"',
    ],
)
def test_environment(source):
    assert values(source, "environment") == ["KEY"]


@pytest.mark.parametrize(
    ("source", "hosts"),
    [
        ("URL = 'https://API.shop.test:8443/v1'", ["api.shop.test"]),
        ("HOST = 'shop.test'\nurl = f'https://api.{HOST}/{path}'", ["api.shop.test"]),
        ("url = 'wss://%s/feed' % 'shop.test'", ["shop.test"]),
        ("url = 'https://' + 'shop.test' + path", ["shop.test"]),
        ("url = f'https://{team}.shop.test'", ["*.shop.test"]),
        ("import smtplib\nsmtplib.SMTP('mail.shop.test', 587)", ["mail.shop.test"]),
        ("sock.connect(('db.shop.test', 1))", ["db.shop.test"]),
        ('type A = int\nurl = f"https://shop.test/{row["id"]}"', ["shop.test"]),
        ('"""See https://docs.shop.test."""\nurl.startswith("https://")  # https://a.test', []),
    ],
)
def test_hosts(source, hosts):
    assert values(source, "hosts") == hosts


def test_programs():
    source = """import os, subprocess as sp
def run(command): sp.run(command, check=True)
run(['/usr/bin/git', 'status'])
run(['gh'] + more)
os.system(f'curl {url} | jq .')
"""
    assert values(source, "programs") == ["curl", "gh", "git", "jq"]


@pytest.mark.parametrize(
    "source",
    [
        "import os\nos.environ[name]",
        "import requests\nrequests.get(args.url)",
        "import subprocess\nsubprocess.run(args.command)",
        "exec(text)",
        "def (",
        "x = " + "-" * 100_000 + "1",
    ],
    ids=range(6),
)
def test_what_cannot_be_worked_out_is_said(source):
    assert len(values(source, "unread")) == 1


def test_files():
    found = read_python(b"from pathlib import Path\nopen('~/.netrc')\n(Path.home() / 'a' / name).write_text('')").facts
    assert [path[:2] for path in (*found.reads, *found.writes)] == [
        (PathStart.HOME, ".netrc"),
        (PathStart.HOME, "a/\0"),
    ]


def test_newer_syntax_moves_no_fact():
    source = 'import os\r\nx = f"é{a["b"]}"; os.getenv("KEY")\r\n'
    (use,) = read_python(source.encode()).facts.environment
    assert source[slice(*use.span)] == 'os.getenv("KEY")'


@pytest.mark.parametrize(
    "source",
    ["def f(a, a): ...", "nonlocal a", "def f():\n    from a import *", "x = 1\nreturn", "def f(a):\n    global a"],
)
def test_errors_that_come_after_parsing(source):
    assert read_python(source.encode()).error == errors.find_python_error(source.encode()) is not None


def test_a_sound_script_is_parsed_once(monkeypatch):
    parses = []
    monkeypatch.setattr(tree, "_parse", lambda source: parses.append(source) or ast.parse(source))
    monkeypatch.setattr(facts, "find_python_error", parses.append)
    assert read_python(b"import os\ndef main():\n    return os.getenv('A')\n").error is None
    assert len(parses) == 1


def test_names_that_multiply_meet_a_limit():
    lines = [f"a{n + 1} = a{n} + a{n} if x else a{n} / a{n}" for n in range(40)]
    assert values("\n".join(["import os", "a0 = 'A'", *lines, "os.getenv(a40)"]), "unread")
