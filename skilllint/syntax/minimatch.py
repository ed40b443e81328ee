"""Path patterns as npm reads them, which is not quite as git does: they have braces, and ignore letter case."""

from fnmatch import fnmatchcase

from skilllint.lazy import regex

_MOST_ALTERNATIVES = 256
_BRACES = regex(r"\{([^{},]*+,[^{}]*+)\}")
_SLASHES = regex(r"/++")
_UNMODELLED = regex(r"[?*+@!]\(|\[\[:|\\|\{\w++\.\.|(?<![^/])\.\.(?![^/])")


class Minimatch:
    def __init__(self, line: str) -> None:
        """Raise `ValueError` for extended globs, classes, ranges, escapes and `..`, which are not modelled."""
        pattern = line.lstrip("!")
        if _UNMODELLED.search(pattern):
            raise ValueError(line)
        self.is_negated = (len(line) - len(pattern)) % 2 == 1
        self._alternatives = [_SLASHES.split(each) for each in _expanded(pattern.lower().replace("[^", "[!"))]
        self.is_bare_name = any(len(parts) <= (1 if parts[-1] else 2) for parts in self._alternatives)

    def matches(self, path: str, *, partly: bool = False) -> bool:
        """Return whether the pattern matches a path or, with `partly`, could match something below it."""
        names = path.lower().split("/")
        last = [names[-1] or names[-2]]
        return any(_matches(parts, last if len(parts) == 1 else names, partly) for parts in self._alternatives)


def _expanded(pattern: str) -> list[str]:
    done: list[str] = []
    waiting = [pattern]
    while waiting:
        if len(done) + len(waiting) > _MOST_ALTERNATIVES:
            raise ValueError(pattern)
        text = waiting.pop()
        if braces := _BRACES.search(text):
            waiting += (text[: braces.start()] + word + text[braces.end() :] for word in braces[1].split(","))
        else:
            done.append(text)
    return done


def _matches(parts: list[str], names: list[str], partly: bool) -> bool:
    end, reached = len(parts), {0}
    for index, name in enumerate(names):
        if end in reached and not name and index == len(names) - 1:  # A folder's closing slash.
            return True
        following = set()
        for start in reached:
            at = start
            while at < end and parts[at] == "**":
                following.update([at, end] if at == end - 1 else [at])
                at += 1
            if at < end and (fnmatchcase(name, parts[at]) if name else not parts[at]):
                following.add(at + 1)
        if not (reached := following):
            return False
    return partly or end in reached
