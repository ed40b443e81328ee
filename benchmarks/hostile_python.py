"""Python scripts built to make the reading of their facts slow or large. A step runs each as `scripts/a.py`."""

from collections.abc import Callable
from functools import partial

from skilllint.limits import MAX_PYTHON_BYTES

_FOLDER = ".claude/skills/demo"
_HEADER = "---\nname: demo\ndescription: Adds up. Use when asked for a total.\ncompatibility: Python 3.9+\n---\n\n"
_STEP = "```bash\npython3 scripts/a.py c1 --o1 --x\n```\n"
_START = "import argparse, click, os, subprocess, sys, typer\np = argparse.ArgumentParser()\na0 = __file__\n"

# Each is a start, a piece that is repeated with `§` for its number and `¤` for the next, and an end.
_REPEATED = {
    "long-sum": ("x = ", "'a://b' + ", "1"),
    "long-sums": ("", "x = " + "'a://b' + " * 900 + "a0\n", ""),
    "long-chains": ("", "open(a0" + ".parent" * 900 + ")\n", ""),
    "long-elif": ("if a0: pass\n", "elif a§: return\n", ""),
    "long-line": ("é = 1; ", "os.getenv('A§'); ", ""),
    "doubling-names": ("", "a¤ = a§ + a§ if x else a§ / a§\nopen(a¤)\n", ""),
    "one-name": ("", "a0 = 'A§'\nos.environ.get(a0)\na0.get(a0)\n", ""),
    "one-function": ("def f(a): return os.getenv(a)\n", "open(f(f('A§')))\n", ""),
    "same-functions": ("", "def f(a): f(a); open(a)\n", "f(a0)"),
    "chain-of-calls": ("", "def f§(a): f¤(a); input(); open(a)\n", "f0(a0)"),
    "one-member": ("class A:\n def f(self):\n", "  self.a = self.a; open(self.a)\n", ""),
    "options": ("s = p.add_subparsers()\n", "s.add_parser('c§').add_argument('--o§', choices=x)\n", "p.parse_args()"),
    "subparsers": ("s = p.add_subparsers()\n", "p = s.add_parser('c§', aliases=x); x.append(p)\n", "p.parse_args()"),
    "decorators": ("@click.command()\n", "@click.option('--o§', type=click.Choice(x))\n", "def f(): ...\nf()"),
    "parameters": ("def f(", "a§: int | None = typer.Option(), ", "): ...\ntyper.run(f)"),
    "applications": ("", "b§ = typer.Typer(); b§(); b§.add_typer(b¤, name='a')\n", ""),
    "lost-modules": ("", "import gone§\n", ""),
    "lost-files": ("", "open(os.path.dirname(a0) + '/gone§.csv')\n", ""),
    "search-paths": ("", "sys.path.append(os.path.dirname(a0) + '/d§')\nimport gone§\n", ""),
    "shell-commands": ("", "os.system('a§ | b')\n", ""),
    "newer-strings": ("", 'x = f"https://{a["§"]}.test"\n', ""),
    "newer-fields": ('x = f"', '{a["§"]}', '"'),
    "newer-long-field": ('x = f"{a["', ":!=", '"]}"'),
}


def _project(scripts: dict[str, str], steps: str = _STEP) -> dict[str, str]:
    return {f"{_FOLDER}/SKILL.md": _HEADER + steps} | {f"{_FOLDER}/scripts/{n}.py": text for n, text in scripts.items()}


def _repeated(start: str, piece: str, end: str) -> dict[str, str]:
    count = (MAX_PYTHON_BYTES - 1000) // len(piece.replace("§", "99999").replace("¤", "99999").encode())
    pieces = (piece.replace("§", str(number)).replace("¤", str(number + 1)) for number in range(count))
    return _project({"a": _START + start + "".join(pieces) + end + "\n"})


def _web_of_modules() -> dict[str, str]:
    names = [f"m{number}" for number in range(400)]
    steps = "".join(f"python3 scripts/{name}.py\n" for name in names)
    return _project(dict.fromkeys(names, f"import {', '.join(names)}\n"), f"```bash\n{steps}```\n")


def _many_steps() -> dict[str, str]:
    parser = "".join(f"s.add_parser('c{number}').add_argument('--o{number}')\n" for number in range(1900))
    steps = "".join(f"python3 scripts/a.py $A --p{number} --q{number}\n" for number in range(10_000))
    return _project({"a": f"{_START}s = p.add_subparsers()\n{parser}p.parse_args()\n"}, f"```bash\n{steps}```\n")


PYTHON_INPUTS: dict[str, Callable[[], dict[str, str]]] = {
    **{f"facts-{name}": partial(_repeated, *parts) for name, parts in _REPEATED.items()},
    "facts-web-of-modules": _web_of_modules,
    "facts-many-steps": _many_steps,
}
