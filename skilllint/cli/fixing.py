"""Applies fixes for `--fix`, and prints them for `--diff`."""

import sys
from argparse import Namespace
from collections import Counter

from skilllint.cli.formats.diff import render_diff
from skilllint.cli.formats.view import View
from skilllint.cli.streams import complain, emit, note, use_utf8_for_patch
from skilllint.engine.baseline import apply_baseline
from skilllint.engine.fixes.change import write_change
from skilllint.engine.fixes.plan import FixPlan, plan_fixes
from skilllint.engine.results import Report
from skilllint.fs.paths import parent_of
from skilllint.fs.writing import WriteError
from skilllint.messages import count
from skilllint.model.discovery import Selection
from skilllint.terminal import inert, wants_colour, wrap


class Fixer:
    """Fixes the findings that the same command would show without `--fix`."""

    def __init__(self, arguments: Namespace, view: View) -> None:
        self._arguments = arguments
        self._view = view
        self._tried: set[str] = set()
        self.fixed = 0
        """The number of findings repaired so far."""
        self.has_failed = False

    def show(self, selection: Selection, report: Report) -> bool:
        """Print the fixes as a diff, and return whether `--fix` would change anything."""
        plan = self._plan(selection, report)
        use_utf8_for_patch()
        _show_plan(plan, selection, self._view)
        return bool(plan.changes)

    def apply(self, selection: Selection, report: Report) -> dict[str, str]:
        """Write the fixes, and map each changed file's old path to its new one. A failed write is reported."""
        plan, is_first_round, written = self._plan(selection, report), not self._tried, {}
        for change in plan.changes:
            try:
                write_change(change, selection.workspace.repository_of(change.path).git)
            except WriteError as error:
                complain(str(error))
                self.has_failed = True
                continue
            written[change.path] = change.new_path
            self.fixed += len(change.repaired) * is_first_round
            self._print(self._view.path(change.new_path), _summary(change.repaired, change.rules))
        _print_refusals(plan, self._view)
        self._tried.update(plan.refused, written.values(), (change.path for change in plan.changes))
        return written

    def _plan(self, selection: Selection, report: Report) -> FixPlan:
        if not self._arguments.write_baseline:
            report = apply_baseline(report, selection)
        wanted = [found for found in self._view.shown(report) if found.path not in self._tried]
        return plan_fixes(selection, wanted, unsafe=self._arguments.unsafe_fixes, info=self._view.verbose)

    def _print(self, path: str, rules: str) -> None:
        if self._view.quiet:
            return
        if self._arguments.output or self._arguments.format not in ("text", "concise"):
            note(f"fixed {path}: {rules}")
            return
        room = self._view.columns if self._arguments.format == "text" else sys.maxsize
        emit("".join(f"{line}\n" for line in wrap(rules, room, inert(f"fixed {path}: "), "      ")))


def _show_plan(plan: FixPlan, selection: Selection, view: View) -> None:
    for change in plan.changes:
        old_path, new_path = view.path(change.path), view.path(change.new_path)
        repository = selection.workspace.repository_of(change.path)
        extra = selection.workspace.settings.for_folder(parent_of(change.path), repository).secret_patterns
        header = [f"diff --git a/{old_path} b/{new_path}"]
        header += ["old mode 100644", "new mode 100755"] * change.makes_executable
        header += [f"rename from {old_path}", f"rename to {new_path}"] * (old_path != new_path)
        emit("".join(f"{inert(line)}\n" for line in header))
        emit(render_diff(old_path, new_path, change.old, change.new, extra=extra, colour=wants_colour(sys.stdout)))
    _print_refusals(plan, view)
    if not view.quiet:
        note(f"--fix would change {count(len(plan.changes), 'file')}")


def _summary(repaired: tuple[str, ...], uncovered: frozenset[str]) -> str:
    """Return the fixed rules as a phrase such as `invalid-yaml (2), then misspelt-license`."""
    first = ", ".join(rule + f" ({number})" * (number > 1) for rule, number in Counter(repaired).items())
    return ", then ".join(filter(None, [first, ", ".join(sorted(uncovered - set(repaired)))]))


def _print_refusals(plan: FixPlan, view: View) -> None:
    for path, reason in sorted(plan.refused.items()):
        note(f"a fix to {view.path(path)} was not made, since {reason}")
