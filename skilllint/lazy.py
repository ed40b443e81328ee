"""Work put off until first use, which keeps start-up short."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, AnyStr, Self, TypeVar, cast

if TYPE_CHECKING:
    from functools import cached_property as cached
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


class _LazyPattern:
    def __init__(self, source: Any, flags: int) -> None:
        self._arguments = (source, flags)

    def __getattr__(self, name: str) -> object:
        value = self.__dict__[name] = getattr(re.compile(*self._arguments), name)
        return value


def regex(source: AnyStr, flags: int = 0) -> "re.Pattern[AnyStr]":
    """Return a pattern that compiles when first used. Compiling them all at import would double a short run.

    Write `(?>(?:...)*)` for `(?:...)*+`: before Python 3.11.5, a possessive group can match wrongly or without end.
    """
    return cast("re.Pattern[AnyStr]", _LazyPattern(source, flags))


class Memoized:
    """A model that remembers what checks have worked out from it."""

    _results: dict[object, Any] | None = None

    def memo(self, analyse: Callable[[Self], _Result]) -> _Result:
        """Return `analyse(self)`, computed on the first call and shared by every check that asks."""
        results: dict[object, _Result] | None = self._results
        if results is None:
            results = self._results = {}
        if analyse not in results:
            results[analyse] = analyse(self)
        return results[analyse]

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
