"""Checks many skills on several cores, with the same result as on one."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

from skilllint.engine.runner import CheckResult, check_batch
from skilllint.errors import UsageError
from skilllint.model.skill import Skill
from skilllint.model.summary import SkillSummary
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

# How many skills repay starting a process: a fork costs about 20 ms, a new interpreter about 200.
_SKILLS_PER_WORKER = {"fork": 100, "spawn": 600}
_BATCH_SKILLS = 32  # Their frontmatter must fit in the cache of `parse_yaml`.
_BATCH_BYTES = 2**20
_Progress = Callable[[int, int], None]
_Pipe: TypeAlias = "Connection[Any, Any]"


class RunOptions(NamedTuple):
    jobs: int = 1
    """The most processes to use."""
    progress: _Progress | None = None
    """A callback that is given how many skills are done, and how many there are."""


class SkillResult(NamedTuple):
    result: CheckResult
    summary: SkillSummary
    targets: tuple[str, ...]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_skills(skills: list[Skill], workspace: Workspace, run_options: RunOptions) -> list[SkillResult]:
    """Return the results in the order of `skills`. This process checks a share, and that of any worker that dies."""
    method = os.environ.get("SKILLLINT_START_METHOD") or ("fork" if sys.platform == "linux" else "spawn")
    count = max(1, min(run_options.jobs, len(skills) // _SKILLS_PER_WORKER.get(method, 1)))
    shares = [skills[first::count] for first in range(count)]
    workers: list[_Worker | None] = []
    try:
        workers += _start(shares[1:], workspace, method) if count > 1 else ()
        results = [_check_share(shares[0], run_options.progress, len(skills))]
        for share, worker in zip(shares[1:], workers, strict=True):
            results.append(_receive(worker) or _check_share(share))
    finally:
        for worker in filter(None, workers):
            worker.process.kill()
            worker.process.join()
    checked = [results[index % count][index // count] for index in range(len(skills))]
    for skill, each in zip(skills, checked, strict=True):
        skill.summary = each.summary
    return checked


def _check_share(share: list[Skill], progress: _Progress | None = None, total: int = 0) -> list[SkillResult]:
    checked = []
    for batch in _batches(share):
        for skill, result in zip(batch, check_batch(batch), strict=True):
            checked.append(SkillResult(result, skill.summary, skill.targets))
            skill.release()
        if progress:
            progress(len(checked) * total // len(share), total)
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


class _Worker(NamedTuple):
    process: Any
    results: _Pipe


def _start(shares: list[list[Skill]], workspace: Workspace, method: str) -> Iterator[_Worker | None]:
    import multiprocessing
    import pickle
    from threading import Thread

    context: Any = multiprocessing.get_context(method)
    for share in shares:
        paths = [skill.path for skill in share]
        try:
            ours, theirs = context.Pipe(duplex=method != "fork")
            inherited = (workspace, paths, ours) if method == "fork" else None
            process = context.Process(target=_work, args=(theirs, inherited), daemon=True)
            process.start()
            theirs.close()
            if not inherited:
                # A new interpreter is sent the little that it cannot find out again. Were that among its arguments,
                # `start` would wait for ever on one that dies before reading them.
                task = workspace.reopened(workspace.disk.refreshed()), paths
                Thread(target=_send, args=(ours, pickle.dumps(task)), daemon=True).start()
            yield _Worker(process, ours)
        except OSError:
            yield None


def _send(connection: _Pipe, task: bytes) -> None:
    with suppress(OSError):
        connection.send_bytes(task)


def _work(parent: _Pipe, inherited: tuple[Workspace, list[str], _Pipe] | None) -> None:
    gc.disable()
    try:
        if inherited:
            workspace, paths, parents_end = inherited
            parents_end.close()  # Or sending would wait for ever once the parent is killed.
        else:
            workspace, paths = parent.recv()
        parent.send(_check_share([workspace.skill(path, workspace.repository_of(path)) for path in paths]))
    except (KeyboardInterrupt, EOFError, MemoryError, OSError, UsageError):
        os._exit(1)  # The parent does this share itself, or has been stopped too.


def _receive(worker: _Worker | None) -> list[SkillResult] | None:
    try:
        return list(worker.results.recv()) if worker else None
    except (EOFError, OSError):
        return None
