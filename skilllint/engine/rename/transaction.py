"""Applies a rename plan completely, or rolls back what it has done."""

import contextlib
import os
import signal
from collections.abc import Callable, Iterator
from functools import partial

from skilllint.engine.rename.ignore_check import IgnoreCheck
from skilllint.engine.rename.plan import RenamePlan
from skilllint.errors import UsageError
from skilllint.fs.base import reason_for
from skilllint.fs.paths import join, name_of, parent_of
from skilllint.fs.writing import WriteError, rename_file, replace_file
from skilllint.records import NamedTuple


class _Step(NamedTuple):
    do: Callable[[], None]
    undo: Callable[[], None]


def carry_out(plan: RenamePlan) -> None:
    done: list[_Step] = []
    with _signals_held() as signals:
        try:
            for step in list(_steps(plan)):
                step.do()
                done.append(step)
                if signals:
                    raise KeyboardInterrupt
        except BaseException as error:
            if failures := _roll_back(done):
                raise UsageError(f"the rename stopped, and could not be taken back: {'; '.join(failures)}") from error
            if isinstance(error, WriteError):
                raise UsageError(f"nothing was renamed: {error}") from error
            raise


def _steps(plan: RenamePlan) -> Iterator[_Step]:
    top, git = plan.skill.repository.top, plan.skill.repository.git
    ignore_check = IgnoreCheck(plan, git) if git and plan.moves else None
    for file, new in plan.rewrites:
        replace = partial(replace_file, file.path, top=file.repository.top)
        yield _Step(partial(replace, file.data, new), partial(replace, new, file.data))
    for path, old_text, new_text in plan.relinks:
        is_folder = os.path.isdir(path)  # Windows has two kinds of link.
        yield _Step(partial(_relink, path, new_text, is_folder), partial(_relink, path, old_text, is_folder))
    for path in plan.moves:
        moved = join(parent_of(path), plan.name)
        yield _Step(partial(rename_file, path, plan.name, top), partial(rename_file, moved, name_of(path), top))
    if ignore_check:
        yield _Step(ignore_check.confirm, lambda: None)


def _roll_back(done: list[_Step]) -> list[str]:
    failures = []
    for step in reversed(done):
        try:
            step.undo()
        except WriteError as error:
            failures.append(str(error))
    return failures


def _relink(path: str, text: str, is_folder: bool) -> None:
    draft = join(parent_of(path), f".skilllint-{os.getpid()}.tmp")
    try:
        os.symlink(text.replace("/", os.sep), draft, target_is_directory=is_folder)
        if os.name == "nt" and is_folder:  # There, nothing can be moved over a link to a folder.
            os.unlink(path)
        os.replace(draft, path)
    except OSError as error:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        raise WriteError(path, reason_for(error)) from error


@contextlib.contextmanager
def _signals_held() -> Iterator[list[int]]:
    """Collect signals instead of acting on them, so that Ctrl-C cannot interrupt a step or the rollback."""
    caught: list[int] = []
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handlers = {number: signal.signal(number, lambda number, _: caught.append(number)) for number in numbers}
    try:
        yield caught
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
