"""Applies a rename plan completely, or rolls back what it has done."""

import contextlib
import os
import signal
from collections.abc import Callable, Iterator
from functools import partial

from skilllint.engine.rename.ignore_files import personal_ignore_file
from skilllint.engine.rename.plan import RenamePlan, some_of
from skilllint.errors import UsageError
from skilllint.fs.base import reason_for
from skilllint.fs.git import Git, GitError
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
    check = _IgnoreCheck(plan, git) if git and plan.moves else None
    for file, new in plan.rewrites:
        replace = partial(replace_file, file.path, top=file.repository.top)
        yield _Step(partial(replace, file.data, new), partial(replace, new, file.data))
    for path, old_text, new_text in plan.relinks:
        is_folder = os.path.isdir(path)  # Windows has two kinds of link.
        yield _Step(partial(_relink, path, new_text, is_folder), partial(_relink, path, old_text, is_folder))
    for path in plan.moves:
        moved = join(parent_of(path), plan.name)
        yield _Step(partial(rename_file, path, plan.name, top), partial(rename_file, moved, name_of(path), top))
    if check:
        yield _Step(check.confirm, lambda: None)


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


class _IgnoreCheck:
    """Asks git, before a rename and after it, whether it ignores the same files."""

    def __init__(self, plan: RenamePlan, git: Git) -> None:
        self._plan = plan
        self._git = git
        self._known = {plan.path_after(path) for path in self._files("-co")}
        self._forced = {plan.path_after(path) for path in self._files("-ci")}

    def confirm(self) -> None:
        """Raise `UsageError` if git ignores other files now than it did before the rename."""
        known = self._files("-co")
        # The index still lists the old paths.
        if exposed := {path for path in known - self._known if self._plan.path_after(path) == path}:
            raise UsageError(
                f"nothing was renamed: git would no longer ignore {some_of(exposed)}; "
                "first add an ignore pattern for the new name"
            )
        if hidden := set(filter(os.path.lexists, self._known - self._forced - known)):
            raise UsageError(f"nothing was renamed: git would then ignore {some_of(hidden)}")

    def _files(self, which: str) -> set[str]:
        try:
            personal = f"core.excludesFile={personal_ignore_file(self._git)}"
            listed = self._git.run("-c", personal, "ls-files", "-z", which, "--exclude-standard")
        except GitError as error:
            raise UsageError(f"nothing was renamed: git could not say which files it ignores ({error})") from error
        return {join(self._git.top, path.rstrip("/")) for path in listed}
