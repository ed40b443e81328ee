"""Measures skilllint's speed and memory, as whole processes, and prints each figure beside its goal.

    python -m benchmarks [PART ...] [--agnix PROGRAM --clones FOLDER]

It needs Linux with git and unshare. It installs this checkout under .cache/, and then runs everything with no network
and an empty home folder. The clones are copied, and never changed.
"""

import os
import subprocess
import sys
import tempfile
import venv
from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from pathlib import Path

from benchmarks.parts import PARTS, Row, Setup
from benchmarks.processes import Runner

_PROJECT = Path(__file__).resolve().parent.parent
_CLONES = (
    *("dotnet+skills", "trailofbits+skills", "daymade+claude-code-skills"),
    *("adobe+skills", "wshobson+agents", "laurigates+claude-plugins"),
)


def _arguments() -> Namespace:
    parts = "parts:\n" + "\n".join(f"  {name:8}{part.__doc__}" for name, part in PARTS.items())
    parser = ArgumentParser("python -m benchmarks", None, __doc__, parts, formatter_class=RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("parts", nargs="*", default=list(PARTS), metavar="PART", help="the parts to run (default: all)")
    add("--agnix", type=Path, metavar="PROGRAM", help="agnix 0.59.3, for the part `public`")
    add("--clones", type=Path, metavar="FOLDER", help="a folder of git clones, for the part `public`")
    add("--names", nargs="+", default=_CLONES, metavar="NAME", help=f"the clones (default: {' '.join(_CLONES)})")
    add("--programs", type=Path, metavar="FOLDER", help="measure the skilllint in this `bin` folder; install nothing")
    add("--store", type=Path, metavar="FOLDER", help="keep the generated repositories here, for later runs")
    add("--rounds", type=int, default=5, metavar="N", help="how often a short command is timed (default: 5)")
    add("--large", type=int, default=20_000, metavar="N", help="the skills in a large library (default: 20000)")
    add("--offline", action="store_true", help=SUPPRESS)
    arguments = parser.parse_args()
    if unknown := [part for part in arguments.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(PARTS)}")
    if arguments.rounds < 1 or arguments.large < 20:
        parser.error("--rounds takes a number from 1, and --large one from 20")
    if "public" in arguments.parts:
        if not (arguments.agnix and arguments.clones):
            parser.error("the part `public` needs --agnix and --clones")
        for path in (arguments.agnix, *(arguments.clones / name for name in arguments.names)):
            if not path.exists():
                parser.error(f"{path} does not exist")
    return arguments


def _installed() -> Path:
    """Install this checkout in an environment of its own, and return that one's `bin` folder."""
    folder = _PROJECT / ".cache/benchmarks/skilllint"
    if not folder.exists():
        venv.create(folder, with_pip=True, symlinks=True)
    subprocess.run([folder / "bin/python", "-I", "-m", "pip", "install", "--quiet", _PROJECT], check=True)
    return folder / "bin"


def _line(row: Row) -> str:
    goal = f"{row.goal:g} | {'met' if row.figure <= row.goal else 'missed'}" if row.goal else " | "
    return f"| {row.work} | {row.figure:,.{2 if row.figure < 100 else 0}f} {row.unit} | {goal} | {row.detail} |"


def main() -> None:
    arguments = _arguments()
    if not arguments.offline:
        unshare = ["unshare", "--net", *([] if os.geteuid() == 0 else ["--map-current-user"])]
        again = [sys.executable, "-m", "benchmarks", *sys.argv[1:], "--offline"]
        os.execvp(unshare[0], [*unshare, *again, "--programs", str(arguments.programs or _installed())])
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        setup = Setup(
            arguments.programs.absolute(),
            (arguments.agnix or Path()).absolute(),
            [arguments.clones / name for name in arguments.names] if arguments.clones else [],
            (arguments.store or scratch).resolve(),
            Runner(scratch),
            arguments.rounds,
            arguments.large,
        )
        print("| work | figure | goal | | detail |\n|---|---|---|---|---|", flush=True)
        for part in arguments.parts:
            for row in PARTS[part](setup):
                print(_line(row), flush=True)


if __name__ == "__main__":
    main()
