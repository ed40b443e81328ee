"""Reads paths and hosts from the values of a script, and collects its facts."""

import posixpath
from collections.abc import Iterable, Iterator
from typing import TypeVar

from skilllint.lazy import regex
from skilllint.syntax.script_facts import UNKNOWN, Import, PathStart, ScriptFacts, ScriptPath, Use, When
from skilllint.syntax.shebang import SCRIPT_SUFFIXES
from skilllint.syntax.text import Span

OWN_FOLDER = "\1"
"""At the start of a value, this stands for the script's folder."""
OWN_FILE = OWN_FOLDER + "/\3"
HOME = "\2"
LONGEST_VALUE = 1000
MOST_LEVELS = 16
"""How deeply an expression is followed."""

_STARTS = {OWN_FOLDER: PathStart.SCRIPT, HOME: PathStart.HOME, "/": PathStart.ROOT}
_MARK = regex("[\1-\3]")
_ADDRESS = regex(
    r"(?i)(?:://(?<!file://)(?:[^\s/@\"'<>]{0,200}+@)?|\bgit@)((?>(?:[\w.\0-]|\{\w{0,80}+\}|%s)+)|\[[\da-f:]++\])"
)
_SLOT = regex(r"\0++|\{\w*+\}|%s")
_HOST = regex(r"localhost|\[[\da-f:]++\]|[\w*-]++\.[\w*.-]++")
_NAMESPACE_HOSTS = ("www.w3.org", "purl.org", "json-schema.org", "ns.adobe.com")

_Fact = TypeVar("_Fact", Import, ScriptPath, Use)


def folder_of(value: str) -> str:
    """Return what `dirname` gives for a value."""
    folder, slash, name = value.rstrip("/").rpartition("/")
    if UNKNOWN in name:
        return UNKNOWN
    if name in (OWN_FOLDER, HOME, ".", ".."):
        return f"{value}/.."
    return folder or slash or "."


def path_of(value: str, span: Span, when: When) -> ScriptPath | None:
    """Return a value as a path, unless even its start is unknown."""
    if not value or value.startswith(UNKNOWN) or "://" in value or "\n" in value or _MARK.search(value, 1):
        return None
    if (start := _STARTS.get(value[0])) is None:
        return ScriptPath(PathStart.WORKING, posixpath.normpath(value), span, when)
    if start is not PathStart.ROOT and value[1:2] not in ("", "/"):
        return None
    return ScriptPath(start, posixpath.normpath(value[1:].lstrip("/")), span, when)


def is_script_name(value: str) -> bool:
    return "." + value.rpartition(".")[2] in SCRIPT_SUFFIXES


def addresses_in(text: str) -> Iterator[str]:
    """Yield the host of each address in a text, as it is written."""
    hosts = _ADDRESS.findall(text)
    return (host for host in hosts if not host.startswith("schemas.") and host not in _NAMESPACE_HOSTS)


def host_of(written: str) -> str:
    """Return a host with `*` for its unknown parts, `UNKNOWN` if its end is one, or nothing if it is no host."""
    host = _SLOT.sub("*", written).lower().rstrip(".")
    host = host.rstrip("*") if host.rstrip("*").rpartition(".")[2].isalpha() else host  # A path follows.
    return UNKNOWN if host.endswith("*") else host if _HOST.fullmatch(host) else ""


class FoundFacts:
    """The facts of a script, while they are gathered."""

    def __init__(self) -> None:
        self.imports: list[Import] = []
        self.reads: list[ScriptPath] = []
        self.writes: list[ScriptPath] = []
        self.tested: list[ScriptPath] = []
        """The paths that the script looks for, and so may do without."""
        self.runs: list[ScriptPath] = []
        self.environment: list[Use] = []
        self.programs: list[Use] = []
        self.hosts: list[Use] = []
        self.prompts: list[Use] = []
        self.unread: list[Use] = []

    def add_path(self, paths: list[ScriptPath], value: str, span: Span, when: When) -> None:
        if (path := path_of(value, span, when)) and not value.startswith("/dev/"):
            paths.append(path)

    def add_host(self, written: str, span: Span, when: When) -> None:
        if (host := host_of(written)) == UNKNOWN:
            self.unread.append(Use("an address built at run time", span, when))
        elif host:
            self.hosts.append(Use(host, span, when))

    def add_program(self, value: str, span: Span, when: When) -> None:
        if not (name := value.rpartition("/")[2]).isprintable():
            self.unread += [] if value == OWN_FILE else [Use("a command built at run time", span, when)]
        elif name:
            self.programs.append(Use(name, span, when))

    def finished(self, *, is_empty: bool) -> ScriptFacts:
        tested = {(path.start, path.path) for path in self.tested}

        def guarded(path: ScriptPath) -> ScriptPath:
            is_tested = (path.start, path.path) in tested or (path.start, posixpath.dirname(path.path)) in tested
            return path._replace(when=When.GUARDED) if is_tested else path

        imports = (one._replace(when=guarded(one.path).when) if one.path else one for one in self.imports)
        return ScriptFacts(
            imports=_in_order(imports),
            reads=_in_order(map(guarded, self.reads)),
            writes=_in_order(self.writes),
            runs=_in_order(map(guarded, self.runs)),
            environment=_in_order(self.environment),
            programs=_in_order(self.programs),
            hosts=_in_order(self.hosts),
            prompts=_in_order(self.prompts),
            unread=_in_order(self.unread),
            is_empty=is_empty,
        )


def _in_order(facts: Iterable[_Fact]) -> tuple[_Fact, ...]:
    return tuple(sorted(dict.fromkeys(facts), key=lambda fact: fact.span))
