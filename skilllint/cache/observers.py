"""The disk and git as a cached run sees them: each answer is recorded as a fact, also when it is given again."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Mapping
from sys import intern
from typing import Any, Self, TypeVar, cast

from skilllint.cache import facts
from skilllint.cache.facts import EXISTS, FILE, IS_FOLDER, LINK_TEXT, LISTING, REAL_PATH, digest
from skilllint.cache.git_answers import early_output
from skilllint.cache.listings import RecordedListing, entries_in
from skilllint.config import SETTINGS_FILES
from skilllint.fs.base import Content, EntryKind
from skilllint.fs.git import Git, GitError, IgnoreRule
from skilllint.fs.paths import is_within, join, upward
from skilllint.fs.real import RealFileSystem
from skilllint.inputs import Inputs, Key, Recording, Shared, note_chance, now
from skilllint.lazy import Memoized, cached
from skilllint.secrets import find_secrets
from skilllint.secrets.masking import known_patterns

IGNORED, MODES = "IM"
"""What git ignores, and the modes that it records, at or below a path."""
BOUNDARY_NAMES = frozenset([*SETTINGS_FILES, ".git"])
"""The names that start another project or other settings, which skills learn of without looking themselves."""

_Result = TypeVar("_Result")
_MOST_LISTINGS_IN_PARTS = 2000  # Past this, facts about the names in each skill take too much room.
_LASTING_PROBLEMS = ("no such file or directory", "not a directory", "it is not a regular file")


class _Unstored(Inputs):
    """Work that every run does afresh, such as discovery."""

    __slots__ = ()


def recording() -> Recording:
    """Return the recording in progress. A worker that was spawned starts its own."""
    if now.recording is None:
        now.recording, now.inputs = Recording(), _Unstored()
    return now.recording


def depend_on(key: Key) -> bool:
    """Add a fact to the work in hand, and return whether its value is still to be recorded."""
    known = (now.recording or recording()).facts
    now.inputs.add(key)  # type: ignore[union-attr]
    return key not in known


class SharedMemos(Memoized):
    """A model that many skills use. Whoever is handed a remembered result depends on all that went into it."""

    def memo(self, analyse: Callable[[Self], _Result]) -> _Result:
        return self._shared(analyse, analyse)  # type: ignore[no-any-return]

    def memo_of(self, analyse: Callable[[Self, Any], _Result], key: Hashable) -> _Result:
        return self._shared((analyse, key), analyse, key)  # type: ignore[no-any-return]

    def _shared(self, name: object, analyse: Callable[..., Any], *arguments: object) -> Any:
        if self._results is None:
            self._results = {}
        if (shared := self._results.get(name)) is None:
            recording()
            shared = self._results[name] = Shared(analyse, self, *arguments)
        return shared.take()


class RecordedFileSystem(SharedMemos, RealFileSystem):
    def __init__(self) -> None:
        super().__init__()
        self._recorded: dict[str, RecordedListing] = {}

    def expect(self, path: str) -> Inputs | None:
        # The stamp is taken before the read, so that a change during the run shows in the next one.
        if depend_on(key := intern(FILE + path)):
            stamp = facts.stamp(path)
            if facts.COMPARES_CONTENT and stamp and self._holds_secret(path):
                stamp = None  # Its digest would be a fast hash of the secret.
            recording().facts[key] = stamp
        return now.inputs

    def _holds_secret(self, path: str) -> bool:
        data = super().read(path).data
        return any(find_secrets(form, known_patterns()) for form in {data, data.replace(b"\0", b"")})

    def read(self, path: str) -> Content:
        self.expect(path)
        content = super().read(path)
        if content.problem and content.problem not in _LASTING_PROBLEMS:
            recording().facts[FILE + path] = None
        return content

    def chunks(self, path: str) -> Iterator[bytes]:
        self.expect(path)
        try:
            yield from super().chunks(path)
        except OSError:
            note_chance()
            raise

    def size(self, path: str) -> int:
        self.expect(path)
        return super().size(path)

    def is_executable(self, path: str) -> bool:
        self.expect(path)
        return super().is_executable(path)

    def has_hard_link(self, path: str) -> bool:
        self.expect(path)  # A link that comes or goes changes the file's stamp.
        return super().has_hard_link(path)

    def entries(self, folder: str) -> dict[str, EntryKind]:
        """Return a listing. For a skill's own folders, one fact about the whole is cheaper than one for each name."""
        if type(now.inputs) is _Unstored:
            return super().entries(folder)
        if (own := getattr(now.inputs, "folder", None)) and is_within(folder, own):
            depend_on(intern(LISTING + folder))
            return self._unrecorded_entries(folder)
        if (listing := self._recorded.get(folder)) is None:
            entries = self._unrecorded_entries(folder)
            if len(self._recorded) >= _MOST_LISTINGS_IN_PARTS and "SKILL.md" in entries:
                depend_on(intern(LISTING + folder))
                return entries
            listing = self._recorded[folder] = RecordedListing(folder, entries)
        return listing  # type: ignore[return-value]  # Nobody changes a listing.

    def _unrecorded_entries(self, folder: str) -> dict[str, EntryKind]:
        entries = self._listings.get(folder)
        return _apart(super().entries, folder) if entries is None else entries

    def names_where(self, folder: str, test: Callable[[str], object]) -> list[str]:
        if isinstance(listing := cast("object", self.entries(folder)), RecordedListing):
            listing.note_test(test)
        return super().names_where(folder, test)

    def spellings(self, folder: str, name: str) -> list[str]:
        self.entries(folder).get(name)  # A name's fact covers its other spellings.
        return super().spellings(folder, name)

    def scan(self, folder: str) -> dict[str, EntryKind]:
        if not depend_on(key := intern(LISTING + folder)) and not recording().is_spoilt:
            return entries_in(recording().facts[key][1])  # Mostly, it was carried over from the last run.
        stamp, listing = None if facts.COMPARES_CONTENT else facts.stamp(folder), super().scan(folder)
        recording().facts[key] = stamp, facts.listing_text(listing)
        if folder in self.unreadable:
            note_chance()
        return listing

    def has(self, folder: str, name: str) -> bool:
        if folder in self._listings:  # Everything is stale once any listing gains or loses a boundary.
            return name in self.entries(folder)
        if name in BOUNDARY_NAMES:
            recording().everyone.add(intern(EXISTS + join(folder, name)))
        return self._answer(EXISTS + join(folder, name), super().has(folder, name))

    def is_folder(self, path: str) -> bool:
        return self._answer(IS_FOLDER + path, super().is_folder(path))

    def real_path(self, path: str) -> str:
        return self._answer(REAL_PATH + path, super().real_path(path))

    def link_text(self, path: str) -> str:
        return self._answer(LINK_TEXT + path, super().link_text(path))

    def _answer(self, key: str, value: _Result) -> _Result:
        depend_on(key := intern(key))
        recording().set_fact(key, value)
        return value


class RecordedGit(Git):
    """Every result depends on all that git says, except where a method here names the part that was used."""

    def output(self, *arguments: str, stdin: bytes = b"", accept: tuple[int, ...] = (0,)) -> bytes:
        key = self.top, arguments, stdin, accept
        try:
            if (output := early_output(key)) is None:
                output = super().output(*arguments, stdin=stdin, accept=accept)
        except GitError:
            note_chance()
            raise
        recording().set_fact(key, facts.git_answer(arguments, output))
        (now.inputs if isinstance(now.inputs, _Narrowed) else recording().everyone).add(key)
        return output

    def ask_again(self, arguments: tuple[str, ...], stdin: bytes, accept: tuple[int, ...]) -> None:
        """Record today's answer to an earlier run's question."""
        _apart(lambda: self.output(*arguments, stdin=stdin, accept=accept))

    def ignore_rules(self, paths: list[str]) -> dict[str, IgnoreRule]:
        recording()
        return _Narrowed().compute(super().ignore_rules, paths)

    def ignored_within(self, folder: str) -> frozenset[str]:
        self.note(IGNORED, folder)
        return self._ignored_within(folder)

    def _ignored_within(self, folder: str) -> frozenset[str]:
        return _apart(super().ignored_within, folder)

    @cached
    def modes(self) -> Mapping[str, str]:  # type: ignore[override]
        return _Modes(self, _apart(_method(Git, "modes"), self))

    @cached
    def _tracked(self) -> list[str]:
        return sorted(self.modes.unrecorded)  # type: ignore[attr-defined]

    def tracked_within(self, folder: str) -> list[str]:
        self.note(MODES, folder)
        return super().tracked_within(folder)

    def note(self, kind: str, path: str) -> None:
        """Depend on git's view of a path. For a path in the skill at hand, one fact about its folder serves."""
        folder = getattr(now.inputs, "folder", None)
        path = folder if folder and is_within(path, folder) and is_within(folder, self.top) else path
        if depend_on(key := intern(f"{kind}{self.top}\0{path}")):
            recording().facts[key] = self.view(kind, path)

    def view(self, kind: str, path: str) -> bytes:
        if kind == MODES:
            modes = self.modes.unrecorded  # type: ignore[attr-defined]
            rows = [modes.get(path, ""), *(modes[below] + below for below in super().tracked_within(path))]
        elif ignored := self._ignored_within(path):
            if ignored not in self._sorted:
                self._sorted[ignored] = sorted(ignored)
            ordered, start = self._sorted[ignored], path.rstrip("/")
            rows = [above for above in upward(path) if above in ignored]
            rows += ordered[bisect_left(ordered, start + "/") : bisect_left(ordered, start + "0")]
        else:
            rows = []
        return digest("\0".join(rows).encode(errors="surrogatepass")) if rows else b""

    @cached
    def _sorted(self) -> dict[frozenset[str], list[str]]:
        return {}


class _Narrowed(Inputs):
    """Work that asks git a question whose answer nobody else is handed whole."""

    __slots__ = ()


def _apart(work: Callable[..., _Result], *arguments: object) -> _Result:
    """Do work on which nothing depends as a whole."""
    recording()
    outer, now.inputs = now.inputs, _Narrowed(-1)
    try:
        return work(*arguments)
    finally:
        now.inputs = outer


def _method(model: type, name: str) -> Callable[[Any], Any]:
    """Return the function behind a `cached` attribute."""
    return getattr(model, name).compute  # type: ignore[no-any-return]


class _Modes(Mapping[str, str]):
    def __init__(self, git: RecordedGit, modes: dict[str, str]) -> None:
        self._git = git
        self.unrecorded = modes

    def __getitem__(self, path: str) -> str:
        self._git.note(MODES, path)
        return self.unrecorded[path]

    def __iter__(self) -> Iterator[str]:
        self._git.note(MODES, self._git.top)
        return iter(self.unrecorded)

    def __len__(self) -> int:
        self._git.note(MODES, self._git.top)
        return len(self.unrecorded)
