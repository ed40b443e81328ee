import argparse
import contextlib
import io
import random

import pytest

from tests.support import SKILL, assert_clean, assert_finds, lint, skill

RULE = "unknown-argument"
ARGPARSE = """import argparse
FORMATS = ("json", "csv")
def common(p):
    p.add_argument("--dry-run", action="store_true")
def build():
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--token-file")
    parser = argparse.ArgumentParser()
    parser.add_argument("-v", "--verbose", action="count")
    parser.add_argument("--config")
    commands = parser.add_subparsers(dest="command")
    p = commands.add_parser("list", aliases=["ls"], parents=[shared])
    p.add_argument("--format", choices=FORMATS)
    p.add_argument("-n", "--limit", type=int)
    p.add_argument("--link", action=argparse.BooleanOptionalAction)
    p = commands.add_parser("add")
    p.add_argument("kind", choices=["note", "task"])
    p.add_mutually_exclusive_group().add_argument("--title")
    common(p)
    return parser
def main(argv=None):
    build().parse_args(argv)
"""
CLICK = """import click
@click.group()
@click.option("--debug/--no-debug")
@click.version_option()
def cli(debug): ...
@cli.command()
@click.argument("name")
@click.option("--format", "-f", "shape", type=click.Choice(["json", "csv"]))
def show_all(name, shape): ...
@cli.command("rm")
def remove(): ...
cli()
"""
TYPER = """import typer
from typing import Annotated
app = typer.Typer()
@app.command()
def show_all(name: str, dry_run: bool = False, top: Annotated[int, typer.Option("--limit", "-n")] = 1): ...
@app.command("rm")
def remove(force: bool = typer.Option(False, "--yes")): ...
app()
"""
LONE_TYPER = "import typer\ndef main(name: str, times: int = 1): ...\ntyper.run(main)\n"
PLAIN = "import argparse, sys\nparser = argparse.ArgumentParser()\nparser.add_argument('--places')\n"


def project(script, *arguments):
    steps = "".join(f"python3 scripts/go.py {words}\n" for words in arguments)
    return {SKILL: skill(body=f"```bash\n{steps}```\n"), "skills/demo/scripts/go.py": script}


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (ARGPARSE, "«show»"),
        (ARGPARSE, "list «--title» a"),
        (ARGPARSE, "list «--verbose»"),
        (ARGPARSE, "list «--li» 3"),
        (ARGPARSE, "--config a list --format «xml»"),
        (ARGPARSE, "list «--format=xml»"),
        (ARGPARSE, "add «event»"),
        (ARGPARSE, "add note \\\n  «--force»"),
        (ARGPARSE, "list «[--sort NAME]»"),
        (ARGPARSE, "<command> «--force»"),
        (CLICK, "«remove»"),
        (CLICK, "show-all a «--form» json"),
        (CLICK, "show-all a -f «xml»"),
        (TYPER, "«show_all»"),
        (TYPER, "show-all a «--top» 3"),
        (TYPER, "rm «--force»"),
        (LONE_TYPER, "a «--count» 2"),
        (PLAIN.replace("Parser()", "Parser(allow_abbrev=False)") + "parser.parse_args()", "«--pla» 1"),
        (PLAIN + "if len(sys.argv) == 1: print(sys.argv[0])\nparser.parse_args(sys.argv[1:])", "«--digits» 1"),
    ],
)
def test_refused(script, words):
    assert_finds(RULE, project(script, words), "error")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (ARGPARSE, "-vv --conf a ls --token-file t --form csv -n5 --no-link"),
        (ARGPARSE, "--config list add task --dry-run --title '--- a title'"),
        (ARGPARSE, "list --format <format> --limit -1 [--link] [options]"),
        (ARGPARSE, "list --format $FORMAT"),
        (ARGPARSE, "list --format json|csv"),
        (ARGPARSE, "$COMMAND --title a"),
        (ARGPARSE, "COMMAND --help"),
        (ARGPARSE, "list | head --lines 3"),
        (CLICK, "--no-debug show-all a --format=csv"),
        (CLICK, "--version"),
        (CLICK.replace("cli()\n", "cli.add_command(other)\ncli()\n"), "other --anything"),
        (CLICK.replace("@cli.command()\n", "@cli.command()\n@shared_options\n"), "show-all a --shared"),
        (TYPER, "show-all a --no-dry-run -n 3"),
        (TYPER, "rm --yes"),
        (LONE_TYPER, "a --times 2"),
    ],
)
def test_accepted(script, words):
    assert_clean(RULE, project(script, words))


@pytest.mark.parametrize(
    "rest",
    [
        "parser.parse_known_args()",
        "import shared\nshared.add_options(parser)\nparser.parse_args()",
        "for name in load(): parser.add_argument(f'--{name}')\nparser.parse_args()",
        "for name in ('digits', 'sign'): parser.add_argument('--' + name)\nparser.parse_args()",
        "parser.add_argument('rest', nargs=argparse.REMAINDER)\nparser.parse_args()",
        "if '--digits' in sys.argv: sys.exit()\nparser.parse_args()",
        "parser.parse_args([a for a in sys.argv[1:] if a != '--digits'])",
        "other = argparse.ArgumentParser()\n(other if x else parser).parse_args()",
        "",
    ],
)
def test_a_parser_that_may_take_more_is_not_judged(rest):
    assert_clean(RULE, project(PLAIN + rest, "--digits 2"))


def test_the_help_says_where_an_option_belongs():
    assert "subcommand" in assert_finds(RULE, project(ARGPARSE, "list --config a")).help
    assert "`--limit`" in assert_finds(RULE, project(ARGPARSE, "list --limits 3")).help


def test_nothing_that_argparse_accepts_is_reported():
    scope, chance, accepted = {}, random.Random(1), []
    exec(ARGPARSE, scope)
    parser: argparse.ArgumentParser = scope["build"]()
    words = "list ls add note json 3 -v -vv -n -n3 --config --con --format --format=csv --no-link --t --dry --lim"
    while len(accepted) < 150:
        tried = chance.choices(words.split(), k=chance.randint(2, 5))
        with contextlib.suppress(SystemExit), contextlib.redirect_stderr(io.StringIO()):
            parser.parse_args(tried)
            accepted.append(" ".join(tried))
    assert lint(project(ARGPARSE, *accepted), RULE) == []


TYPED = """import enum, typer
from typing import Annotated, Literal
class Shape(str, enum.Enum):
    JSON = "json"
    CSV = "csv"
class Level(enum.StrEnum):
    TOP = "top"
    LOW = enum.auto()
def main(kind: Literal["a", "b"], shape: Annotated[Shape, typer.Option()] = Shape.CSV, level: Level = Level.TOP): ...
typer.run(main)
"""


@pytest.mark.parametrize("words", ["«c»", "a --shape «xml»"])
def test_a_choice_that_typers_annotation_lacks(words):
    assert_finds(RULE, project(TYPED, words), "error")


def test_choices_that_typers_annotation_has_or_may_have():
    assert_clean(RULE, project(TYPED, "b --shape json --level low", "--shape csv a"))


def test_a_forbidden_command_in_a_code_span():
    assert_clean(RULE, {**project(ARGPARSE), SKILL: skill(body="Do not run `python3 scripts/go.py show`.\n")})
