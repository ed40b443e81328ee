"""Work put off until first use, which keeps start-up short."""

import re
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, AnyStr, Self, TypeVar, cast

if TYPE_CHECKING:
    from functools import cached_property as cached

    from skilllint.inputs import Inputs
else:

    class cached:  # noqa: N801
        """`functools.cached_property` without the lock that it takes on Python 3.11."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self.compute = compute
            self.name = compute.__name__
            self.__doc__ = compute.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self.name] = self.compute(instance)
            return value


__all__ = ["Memoized", "cached", "regex"]

_Result = TypeVar("_Result")
_SHORTEST_SKIMMED = 200
_FREE_STARTS = 50
_CHARACTERS_PER_START = 100  # What `re` searches in the time of one call to RE2.


class _LazyPattern:
    def __init__(self, source: Any, flags: int) -> None:
        self._arguments = (source, flags)

    def __getattr__(self, name: str) -> object:
        value = self.__dict__[name] = getattr(re.compile(*self._arguments), name)
        return value


class _SkimmingPattern(_LazyPattern):
    """A pattern that is tried only where RE2 finds that a match could start."""

    def __init__(self, source: Any, flags: int, start: str) -> None:
        super().__init__(source, flags)
        self._start = start

    def finditer(self, text: Any, position: int = 0, end: int = sys.maxsize) -> Iterator[re.Match[Any]]:
        if len(text) >= _SHORTEST_SKIMMED:
            data = text.encode("ascii", "replace") if isinstance(text, str) else text
            search, first, starts = re2_pattern(self._start).search, position, -_FREE_STARTS
            while (starts := starts + 1) * _CHARACTERS_PER_START <= position - first:
                if not (start := search(data, position, end)):
                    return
                if match := self._compiled.match(text, start.start(), end):
                    yield match
                position = match.end() if match else start.start() + 1
        yield from self._compiled.finditer(text, position, end)

    def search(self, text: Any, position: int = 0, end: int = sys.maxsize) -> re.Match[Any] | None:
        return next(self.finditer(text, position, end), None)

    @cached
    def _compiled(self) -> re.Pattern[Any]:
        return re.compile(*self._arguments)


def regex(source: AnyStr, flags: int = 0, *, start: str = "") -> "re.Pattern[AnyStr]":
    """Return a pattern that compiles when first used. Compiling them all at import would double a short run.

    Write `(?>(?:...)*)` for `(?:...)*+`: before Python 3.11.5, a possessive group can match wrongly or without end.

    `start` makes `search` and `finditer` ten times faster over a whole file, for a pattern that never matches nothing.
    It is an RE2 pattern that matches wherever a match starts, and to which each character beyond ASCII is a `?`.
    Each call copies the text, so do not call `search` in a loop over one file.
    """
    pattern = _SkimmingPattern(source, flags, start) if start else _LazyPattern(source, flags)
    return cast("re.Pattern[AnyStr]", pattern)


class Memoized:
    """A model that remembers what checks have worked out from it."""

    _results: dict[object, Any] | None = None
    inputs: "Inputs | None" = None
    """Where a cached run records what is looked at on this model's behalf."""

    def memo(self, analyse: Callable[[Self], _Result]) -> _Result:
        """Return `analyse(self)`, computed on the first call and shared by every check that asks."""
        results: dict[object, _Result] | None = self._results
        if results is None:
            results = self._results = {}
        if analyse not in results:
            results[analyse] = analyse(self) if self.inputs is None else self.inputs.compute(analyse, self)
        return results[analyse]

    def memo_of(self, analyse: Callable[[Self, Any], _Result], key: Hashable) -> _Result:
        """Return `analyse(self, key)`, computed once for each key."""
        results: dict[object, _Result] | None = self._results
        if results is None:
            results = self._results = {}
        if (name := (analyse, key)) not in results:
            results[name] = analyse(self, key) if self.inputs is None else self.inputs.compute(analyse, self, key)
        return results[name]

    def forget(self, *parts: str) -> None:
        """Drop the results of `memo`, and the named `cached` attributes. They are worked out again if asked for."""
        for part in ("_results", *parts):
            self.__dict__.pop(part, None)


def _re2_options(*, unicode: bool = False) -> Any:
    import re2

    options = re2.Options()
    options.log_errors = False
    if not unicode:
        options.encoding = re2.Options.Encoding.LATIN1
    return options


@cache
def re2_pattern(pattern: str, *, unicode: bool = False) -> Any:
    import re2

    return re2.compile(pattern.encode(), _re2_options(unicode=unicode))


def re2_set(patterns: Sequence[str]) -> Callable[[bytes], list[int] | None]:
    """Return a function that finds, in one pass, which of the patterns occur."""
    import re2

    options = _re2_options()
    options.max_mem = 32 * 2**20  # A ceiling for the state cache, which slows down badly when it is full.
    found = re2.Set.SearchSet(options)
    for pattern in patterns:
        found.Add(pattern.encode())
    found.Compile()
    return found.Match  # type: ignore[no-any-return]
