"""Helpers shared by the formats for CI services."""

import os

from skilllint.cli.formats.view import View
from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.fs.paths import absolute, is_within, join, upward
from skilllint.terminal import inert

_CHECKOUT_VARIABLES = ("GITHUB_WORKSPACE", "CI_PROJECT_DIR")


def from_checkout(view: View) -> View:
    """Return a view whose paths start at the top of the checkout, as GitHub and GitLab expect."""
    for name in _CHECKOUT_VARIABLES:
        if (given := os.environ.get(name)) and is_within(view.folder, top := absolute(os.path.realpath(given))):
            checkouts = (folder for folder in upward(view.folder, top) if os.path.lexists(join(folder, ".git")))
            return view._replace(folder=next(checkouts, top))
    return view


def place(found: FullDiagnostic, view: View) -> str:
    return f"{inert(view.path(found.path))}:{found.line}:{found.column}"


def explanation(found: FullDiagnostic) -> list[str]:
    """Return a diagnostic's message and help, as lines that are safe in a log."""
    advice = found.help or (found.fix.title if found.fix else "")
    return [inert(found.message), *([f"help: {inert(advice)}"] if advice else [])]


def related_lines(found: FullDiagnostic, view: View, most: int = 10) -> list[str]:
    return [inert(f"also: {view.path(other.path)}:{other.line}: {message}") for other, message in found.related[:most]]
