"""Runs `skilllint` in this process as its entry point would, and tells which skills it really checked."""

import io
import time
from contextlib import closing, redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from skilllint.cache.checker import CachedChecker
from skilllint.cache.invocation import Invocation, invocation_of
from skilllint.cli import main
from skilllint.engine import run as engine
from skilllint.fs.paths import name_of, parent_of


class Run(NamedTuple):
    output: tuple[int, str, str]
    checked: set[str]
    """The folder names of the skills whose rules ran."""
    is_replay: bool
    reused: int
    """How many skills had their results from the cache."""


def run(*words):
    argv, out, err = ["check", *words], io.StringIO(), io.StringIO()
    spy = mock.patch.object(engine, "check_skills", wraps=engine.check_skills)
    hits = mock.patch.object(CachedChecker, "_stored", autospec=True, side_effect=CachedChecker._stored)
    with redirect_stdout(out), redirect_stderr(err), spy as check_skills, hits as stored:
        invocation = invocation_of(argv)
        code = replayed = invocation.replay() if invocation else None
        if replayed is None:
            with mock.patch.object(Invocation, "current", invocation):
                code = main(argv)
    paths = [skill.path for call in check_skills.call_args_list for skill in call.args[0] if "/!" not in skill.path]
    return Run(
        (code, out.getvalue(), err.getvalue()),
        {name_of(parent_of(p)) for p in paths},
        replayed is not None,
        stored.call_count,
    )


def agreed(*words):
    """Run with the cache, and require the same output without it."""
    cached = run(*words)
    assert cached.output == run(*words, "--no-cache").output
    assert "fault in skilllint" not in cached.output[2]
    return cached


def settle():
    """Wait until the cache trusts the files that were just written."""
    time.sleep(0.06)


def recorded_keys(options, only=None):
    """Check the working folder, or one skill of it, and return the keys that each skill's result depends on."""
    from skilllint.engine.workers import RunOptions
    from skilllint.inputs import now
    from skilllint.model.discovery import discover

    checker = CachedChecker(mock.Mock(**{"store.read.return_value": None}), options, ["."], needs_edits=False)
    with closing(checker), mock.patch("skilllint.inputs._FEWEST_SETTLED", 10**9):  # Packing would hide the keys.
        selection = discover(["."], checker.workspace)
        checker.workspace.selected = selection.skills.keys()
        for skill in selection.skills.values():
            checker.workspace.note_links_around(skill.library)
        skills = [skill for path, skill in selection.skills.items() if only in (None, path)]
        now.recording.expect_workers()
        engine.check_skills(skills, checker.workspace, RunOptions())
        known = now.recording
        return {path: known.keys_of([inputs, *known.everyone]) for path, inputs in known.finished.items()}
