import pytest

from tests.support import SKILL, assert_clean, assert_finds, skill

RULE = "missing-option"
START = "import argparse\np = argparse.ArgumentParser()\np.add_argument('--places')\n"
REQUIRED = "p.add_argument('-i', '--input', required=True)\n"
PLAIN = START + REQUIRED + "p.add_argument('--version', action='version')\np.parse_args()\n"
CLICK = (
    "import click\n@click.command()\n@click.option('--places')\n@click.option('--input', {})\ndef go(**_): 1\ngo()\n"
)


def project(arguments, script=PLAIN):
    body = f"```bash\npython3 scripts/a.py {arguments}\n```\n"
    return {SKILL: skill(body=body), "skills/demo/scripts/a.py": script}


@pytest.mark.parametrize("arguments", ["--places 2", "--places=2", "--places <n> > out.txt", "rows.csv"])
def test_a_required_option_is_left_out(arguments):
    assert "requires `--input`," in assert_finds(RULE, project(arguments), "error").message


@pytest.mark.parametrize(
    "arguments",
    [
        *("", "-i a.csv", "--input=a.csv", "--inp a.csv", "-ia.csv", "--help", "--version", "--unknown"),
        *("--places 2 ...", "--places 2 [options]", "--places 2 <options>", "--places 2 $MORE", "--places $ARGUMENTS"),
        *("--places 2 # ...", "--places 2\n  --input a.csv", "--places <url/v1> --input <file>"),
    ],
)
def test_a_command_that_is_whole_or_abridged(arguments):
    assert_clean(RULE, project(arguments))


def test_a_code_span_is_not_checked():
    assert_clean(RULE, project("") | {SKILL: skill(body="To round, use `python3 scripts/a.py --places 2`.")})


def test_a_subcommand():
    script = START + "add = p.add_subparsers().add_parser('add')\nadd.add_argument('--unit')\n"
    script += "add.add_argument('--input', required=True)\np.parse_args()\n"
    assert_finds(RULE, project("add --unit kg", script))
    for arguments in ("add", "add --input a.csv", "--places 2", "<command> --unit kg"):
        assert_clean(RULE, project(arguments, script))


def test_an_option_that_is_not_always_declared():
    assert_clean(RULE, project("--places 2", f"{START}if strict:\n    {REQUIRED}p.parse_args()\n"))


def test_click():
    assert_finds(RULE, project("--places 2", CLICK.format("required=True")))
    for source in ("envvar='INPUT'", "prompt=True", "default='a.csv'"):
        assert_clean(RULE, project("--places 2", CLICK.format(f"required=True, {source}")))


def test_subcommands_that_one_helper_makes():
    script = START + "commands = p.add_subparsers()\ndef make(name):\n    one = commands.add_parser(name)\n"
    script += "    one.add_argument('--root', required=True)\n    one.add_argument('--unit')\n    return one\n"
    script += "add = make('add')\nadd.add_argument('--input', required=True)\nmake('show')\np.parse_args()\n"
    assert_clean(RULE, project("show --root .", script))
    assert "requires `--root`," in assert_finds(RULE, project("show --unit kg", script)).message
