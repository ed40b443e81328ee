"""Asks git, before a rename and after it, whether it ignores the same files."""

import os

from skilllint.engine.rename.leftovers import some_of
from skilllint.engine.rename.plan import RenamePlan
from skilllint.errors import UsageError
from skilllint.fs.git import Git, GitError
from skilllint.fs.paths import join


class IgnoreCheck:
    def __init__(self, plan: RenamePlan, git: Git) -> None:
        self._plan = plan
        self._git = git
        self._personal = self._personal_ignore_file()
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
        listed = self._run("-c", f"core.excludesFile={self._personal}", "ls-files", "-z", which, "--exclude-standard")
        return {join(self._git.top, path.rstrip("/")) for path in listed}

    def _personal_ignore_file(self) -> str:
        """Return the path of the user's own ignore file, which no check reads but which also affects a commit."""
        named = self._run("config", "-z", "--path", "--get-all", "core.excludesFile")
        settings = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
        return next(filter(None, reversed(named)), os.path.join(settings, "git", "ignore"))

    def _run(self, *arguments: str) -> list[str]:
        try:
            return self._git.run(*arguments)
        except GitError as error:
            raise UsageError(f"nothing was renamed: git could not say which files it ignores ({error})") from error
