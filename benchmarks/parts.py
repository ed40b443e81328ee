"""The parts of the benchmark. Each yields rows of the table of goals."""

import shutil
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import geometric_mean, median, quantiles
from typing import NamedTuple

from benchmarks.editor_latency import Editor, latencies
from benchmarks.processes import Runner, in_turns
from benchmarks.repositories import generated, git, skill_files

_SETTLING_SECONDS = 3  # The cache distrusts the times of a file that has only just been written.
_EDITS = 120


class Row(NamedTuple):
    work: str
    detail: str
    figure: float
    unit: str
    goal: float | None = None


class Setup(NamedTuple):
    programs: Path
    """The folder that holds `skilllint` and its `python`."""
    agnix: Path
    clones: list[Path]
    store: Path
    """The folder that holds the generated repositories."""
    runner: Runner
    rounds: int
    large: int
    """How many skills a large library has."""

    @property
    def skilllint(self) -> Path:
        return self.programs / "skilllint"


def public(setup: Setup) -> Iterator[Row]:
    """Time a check of each public repository beside agnix: warm, after an edit, and cold."""
    copies = [setup.runner.empty_folder() / clone.name for clone in setup.clones]
    for clone, copy in zip(setup.clones, copies, strict=True):
        shutil.copytree(clone, copy, symlinks=True)
    time.sleep(_SETTLING_SECONDS)
    theirs, *ours, megabytes = zip(*(_beside_agnix(setup, copy) for copy in copies), strict=True)
    goals = {"nothing changed": 0.5, "one skill edited": 0.7, "cold": 1.8}
    for (work, goal), own in zip(goals.items(), ours, strict=True):
        ratios = [mine / other for mine, other in zip(own, theirs, strict=True)]
        detail = f"{_against(geometric_mean(own), geometric_mean(theirs))}; {min(ratios):.2f} to {max(ratios):.2f}"
        yield Row(f"{len(copies)} public repositories, {work}", detail, geometric_mean(ratios), "× agnix", goal)
    yield Row("the same, cold, peak memory", "the largest", max(megabytes), "MB")


def _beside_agnix(setup: Setup, folder: Path) -> list[float]:
    runner, check, files = setup.runner, (setup.skilllint, "check"), skill_files(folder)
    cache, edited = (
        runner.empty_folder(),
        cycle(files[len(files) // (2 * setup.rounds) :: -(-len(files) // setup.rounds)]),
    )
    megabytes = runner.run(folder, check, cache).megabytes
    warm = partial(runner.seconds, folder, check, cache)

    def after_an_edit() -> float:
        _edit(next(edited))
        seconds = warm()
        warm()  # The cache may not trust a file that was so new, and the next round must find nothing changed.
        return seconds

    agnix, cold = partial(runner.seconds, folder, (setup.agnix, ".")), partial(runner.seconds, folder, check)
    theirs, unchanged, *rest = in_turns(setup.rounds, agnix, warm, after_an_edit, cold)
    times = ", ".join(f"{1000 * seconds:,.0f}" for seconds in (theirs, unchanged, *rest))
    print(f"{folder.name}, {len(files)} skills: {times} ms (agnix, unchanged, edited, cold)", file=sys.stderr)
    return [theirs, unchanged, *rest, megabytes]


def single(setup: Setup) -> Iterator[Row]:
    """Time a cold check of a repository with one skill, beside a Python that does nothing."""
    seconds = partial(setup.runner.seconds, generated(setup.store, 1))
    check, bare = (
        partial(seconds, (setup.skilllint, "check")),
        partial(seconds, (setup.programs / "python", "-c", "pass")),
    )
    ours, theirs = in_turns(8 * setup.rounds + 1, check, bare)
    yield Row("one skill without scripts, cold", _against(ours, theirs), ours / theirs, "× `python -c pass`", 6.5)


def large(setup: Setup) -> Iterator[Row]:
    """Time and weigh a cold check of a large library, between two checks of one a tenth as large."""
    many, few = generated(setup.store, setup.large), generated(setup.store, setup.large // 10)
    time.sleep(_SETTLING_SECONDS)
    before, run, after = (setup.runner.run(folder, (setup.skilllint, "check")) for folder in (few, many, few))
    work, tenth = f"{setup.large:,} skills, cold", median([before.seconds, after.seconds])
    yield Row(work, _against(run.seconds, tenth), run.seconds / tenth, f"× {setup.large // 10:,} skills", 11)
    yield Row(f"{work}, peak memory", f"{after.megabytes:.0f} MB for a tenth", run.megabytes, "MB", 300)


def hook(setup: Setup) -> Iterator[Row]:
    """Time the hook on a commit that edits one skill, in a large library and in one a twentieth as large."""
    folders = [generated(setup.store, size) for size in (setup.large, setup.large // 20)]
    name, caches = skill_files(folders[1])[0].relative_to(folders[1]), [setup.runner.empty_folder() for _ in folders]

    def commit(folder: Path, cache: Path) -> float:
        _edit(folder / name)
        git(folder, "add", str(name))
        return setup.runner.seconds(folder, (setup.skilllint, "check", "--hook", name), cache)

    time.sleep(_SETTLING_SECONDS)
    jobs = [partial(commit, folder, cache) for folder, cache in zip(folders, caches, strict=True)]
    work, unit = f"the hook, one skill of {setup.large:,}", f"× the same among {setup.large // 20:,}"
    for state, rounds, goal in (("cold", 1, None), ("warm", setup.rounds, 3)):
        many, few = in_turns(rounds, *jobs)
        yield Row(f"{work}, {state}", _against(many, few), many / few, unit, goal)


def rename(setup: Setup) -> Iterator[Row]:
    """Time `rename --diff` among 20 skills and very many unrelated files."""
    folder = generated(setup.store, 20, others := 15 * setup.large)
    command = (setup.skilllint, "rename", "--diff", skill_files(folder / "skills")[0].parent.name, "new-name")
    [seconds] = in_turns(min(setup.rounds, 3), partial(setup.runner.seconds, folder, command))
    yield Row(f"`rename --diff` beside {others:,} unrelated files", "", seconds, "s")


def editor(setup: Setup) -> Iterator[Row]:
    """Time the language server from an edit to its diagnostics."""
    folder = generated(setup.store, size := setup.large // 20)
    server = Editor(setup.skilllint, folder, setup.runner.environment())
    times = latencies(server, skill_files(folder)[0], _EDITS)
    slow = {place: quantiles(own, n=20)[-1] for place, own in times.items()}
    detail = ", ".join(f"{figure:.1f} in the {place}" for place, figure in slow.items())
    yield Row(f"edit to diagnostics among {size:,} skills, 95th percentile", detail, max(slow.values()), "ms", 12)


def _edit(skill_file: Path) -> None:
    with skill_file.open("ab") as file:
        file.write(b"\nOne more line.\n")


def _against(ours: float, theirs: float) -> str:
    return f"{1000 * ours:,.0f} ms against {1000 * theirs:,.0f}"


PARTS = {part.__name__: part for part in (public, single, large, hook, rename, editor)}
