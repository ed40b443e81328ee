"""Checks many skills on several cores, with the same result as on one."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate

from skilllint.engine.runner import CheckResult, check_batch, prepare_checks
from skilllint.inputs import Export, now, side_by_side
from skilllint.model.skill import Skill
from skilllint.model.summary import SkillSummary
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple

# The weight of work that repays a process: a fork costs about 15 ms, and a new interpreter about 300.
_WEIGHT_PER_PROCESS = {"fork": 200_000, "spawn": 4_000_000}
_SKILLS_PER_FORK = 2000  # A worker keeps all that it has learnt, and copies the pages that it touches, until it ends.
_BATCH_SKILLS = 32  # Their frontmatter must fit in the cache of `parse_yaml`.
_BATCH_BYTES = 2**20
_MOST_SKILLS_MEANWHILE = 2000  # A library that is checked first reads the head of each skill itself.
_Progress = Callable[[int, int], None]


class RunOptions(NamedTuple):
    jobs: int = 1
    """The most processes to use."""
    progress: _Progress | None = None
    """A callback that is given how many skills are done, and how many there are."""
    meanwhile: Callable[[], None] | None = None
    """Other work, which this process may do first while its workers start on a whole selection."""


class SkillResult(NamedTuple):
    result: CheckResult
    summary: SkillSummary
    targets: tuple[str, ...]
    recorded: Export | None = None
    """What a worker has recorded for the cache, on the last result of its share."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_skills(skills: list[Skill], workspace: Workspace, run_options: RunOptions) -> list[SkillResult]:
    """Return the results in the order of `skills`."""
    size = _SKILLS_PER_FORK if _start_method() == "fork" else len(skills) or 1
    checked: list[SkillResult] = []

    def progress(done: int, _: int) -> None:
        if run_options.progress:
            run_options.progress(len(checked) + done, len(skills))

    for start in range(0, len(skills), size):
        # What a check leaves behind is scattered over the heap, so after the first round only the workers check.
        options = run_options._replace(progress=progress)
        checked += _check_round(skills[start : start + size], workspace, options, takes_shares=not start)
    return checked


def _start_method() -> str:
    wanted = os.environ.get("SKILLLINT_START_METHOD") or ("fork" if sys.platform == "linux" else "spawn")
    return "fork" if wanted == "fork" and hasattr(os, "fork") else "spawn"


def _check_round(
    skills: list[Skill], workspace: Workspace, run_options: RunOptions, *, takes_shares: bool
) -> list[SkillResult]:
    if now.recording:
        now.recording.expect_workers()
    checked = None
    if min(run_options.jobs, len(skills)) > 1:
        checked = _check_in_parallel(skills, workspace, run_options, takes_shares=takes_shares)
    if checked is None:
        checked = _check_share(skills, run_options.progress)
    for skill, each in zip(skills, checked, strict=True):
        skill.summary = each.summary
        if each.recorded and now.recording:
            now.recording.merge(each.recorded)
    return [each._replace(recorded=None) if each.recorded else each for each in checked]


def _check_in_parallel(
    skills: list[Skill], workspace: Workspace, run_options: RunOptions, *, takes_shares: bool
) -> list[SkillResult] | None:
    """Let workers, and perhaps this process, take shares from one queue. Return None if the work repays no worker."""
    from skilllint.engine.processes import ForkedPool, SpawnedPool
    from skilllint.engine.shares import share_out, weights_of

    method, weights = _start_method(), weights_of(skills)
    count = min(run_options.jobs, len(skills), sum(weights) // _WEIGHT_PER_PROCESS[method])
    if count < 2:
        return None
    shares = [[skills[index] for index in share] for share in share_out(weights, count)]
    pool: ForkedPool[list[SkillResult]] | SpawnedPool[list[SkillResult]]
    if method == "fork":
        prepare_checks()
        pool = ForkedPool(len(shares), lambda number: _check_share(shares[number]))
    else:  # A new interpreter is sent the little that it cannot find out again.
        paths = [[skill.path for skill in share] for share in shares]
        pool = SpawnedPool(len(shares), partial(_check_paths, workspace.reopened(workspace.disk.refreshed()), paths))
    results, taken = {}, list(accumulate(map(len, shares), initial=0))
    progress = run_options.progress or (lambda *_: None)
    try:
        own = pool.start(count - takes_shares)
        if run_options.meanwhile and len(workspace.selected) == len(skills) <= _MOST_SKILLS_MEANWHILE:
            run_options.meanwhile()
        for number in own if takes_shares else ():
            progress(taken[number], len(skills))
            results[number] = _check_share(shares[number])
        results.update(pool.results())
    finally:
        pool.close()
    by_skill: dict[Skill, SkillResult] = {}
    for number, share in enumerate(shares):  # What a worker did not deliver is checked here, where a fault is reported.
        by_skill.update(zip(share, results.get(number) or _check_share(share), strict=True))
    progress(len(skills), len(skills))
    return [by_skill[skill] for skill in skills]


def _check_paths(workspace: Workspace, shares: Sequence[list[str]], number: int) -> list[SkillResult]:
    return _check_share([workspace.skill(path, workspace.repository_of(path)) for path in shares[number]])


def _check_share(share: list[Skill], progress: _Progress | None = None) -> list[SkillResult]:
    checked = []
    for batch in _batches(share):
        with side_by_side(skill.inputs for skill in batch):
            results = check_batch(batch)
        for skill, result in zip(batch, results, strict=True):
            checked.append(SkillResult(result, skill.summary, skill.targets))
            skill.finish()
        if progress:
            progress(len(checked), len(share))
    if now.recording and checked:
        checked[-1] = checked[-1]._replace(recorded=now.recording.export())
    return checked


def _batches(skills: list[Skill]) -> Iterator[list[Skill]]:
    batch, size = list[Skill](), 0
    for skill in skills:
        if batch and (len(batch) == _BATCH_SKILLS or size > _BATCH_BYTES or skill.settings is not batch[0].settings):
            yield batch
            batch, size = [], 0
        batch.append(skill)
        size += skill.contents.size
    if batch:
        yield batch
