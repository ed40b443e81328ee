"""The findings of a repository, from a fresh run on its clone or from saved JSON."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ecosystem.data import EcosystemError, Place, Repository

PROJECT = Path(__file__).resolve().parent.parent


class Finding(NamedTuple):
    places: tuple[Place, ...]
    """Its own place, then the related ones."""
    severity: str
    message: str

    @property
    def place(self) -> Place:
        return self.places[0]


def locate(folder: Path, name: str) -> Path:
    """The entry of that name in the folder, or one level down."""
    for path in (folder / name, *sorted(folder.glob(f"*/{name}"))):
        if path.exists():
            return path
    raise EcosystemError(f"there is no {name} in {folder}")


def clone_command(repository: Repository) -> str:
    git = f"git -C {repository.folder}"
    return (
        f"git init -q {repository.folder}"
        f" && {git} fetch -q --depth 1 https://github.com/{repository.name} {repository.commit}"
        f" && {git} checkout -q FETCH_HEAD"
    )


def clone_of(repository: Repository, clones: Path) -> Path:
    """The repository's clone, which must be at the listed commit, since labels name lines."""
    clone = locate(clones, repository.folder)
    head = subprocess.run(["git", "--git-dir", clone / ".git", "rev-parse", "HEAD"], capture_output=True, text=True)
    if head.returncode:
        raise EcosystemError(f"{clone} is not a git clone")
    if head.stdout.strip() != repository.commit:
        raise EcosystemError(f"{clone} is at {head.stdout.strip()}, and the labels are for {repository.commit}")
    return clone


def check(clone: Path, rules: Sequence[str]) -> str:
    """What the skilllint of this source tree prints for a clone, as JSON."""
    # -I keeps the clone, which is the working folder, off the module path.
    start = f"import sys; sys.path.insert(0, {str(PROJECT)!r}); from skilllint.cli import run; sys.exit(run())"
    command = [sys.executable, "-I", "-c", start, "check", "--format", "json"]
    if rules:
        command += ["--select", ",".join(rules)]
    done = subprocess.run(command, cwd=clone, capture_output=True, encoding="utf-8")
    if not done.stdout:
        raise EcosystemError(f"skilllint failed on {clone}: {done.stderr.strip()}")
    return done.stdout


def saved(repository: Repository, folder: Path) -> str:
    return locate(folder, f"{repository.folder}.json").read_text(encoding="utf-8")


def findings_in(report: str, repository: Repository, rules: Sequence[str]) -> list[Finding]:
    try:
        return [
            Finding(
                tuple(Place(repository.name, _path(at), at["line"], each["rule"]) for at in (each, *each["related"])),
                each["severity"],
                each["message"],
            )
            for each in json.loads(report)["diagnostics"]
            if not rules or each["rule"] in rules
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise EcosystemError(f"the results for {repository.name} are not skilllint's JSON: {error}") from None


def _path(place: dict[str, str]) -> str:
    """A line counts in an archive's member, so the member is part of the place."""
    return f"{place['path']}!/{place['member']}" if place.get("member") else place["path"]
