"""Fits a list of skills into the room that a runtime gives it in the prompt."""

from itertools import accumulate

from skilllint.records import NamedTuple
from skilllint.runtimes import runtime
from skilllint.runtimes.base import ListEntry
from skilllint.syntax.text import utf16_length


class Fit(NamedTuple):
    used: int
    overflowing: range
    """The indexes of the entries that do not fit."""
    shortened: list[int]
    """The indexes of the entries that fit, but with their description cut."""


def fit(target: str, entries: list[ListEntry]) -> Fit:
    """Return how much of the target's budget the entries use, and which of them lose text."""
    if (budget := runtime(target).budget) is None:
        return Fit(0, range(0), [])
    totals = list(accumulate(map(budget.cost, entries)))
    fitting = sum(total <= budget.limit for total in totals)
    longest = budget.longest_description
    texts = (e.extended_description if budget.appends_when_to_use else e.description for e in entries[:fitting])
    shortened = [index for index, text in enumerate(texts) if utf16_length(text) > longest] if longest else []
    return Fit(totals[-1] if totals else 0, range(fitting, len(entries)), shortened)
