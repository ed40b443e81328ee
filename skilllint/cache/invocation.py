"""One call of `skilllint check`, which is replayed if all that it looked at last time is unchanged."""

import os
import sys

from skilllint.cache.facts import FILE, SCOPE, SELECTED, digest, is_unchanged
from skilllint.cache.store import Store, cache_folder
from skilllint.version import VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TextIO

RESULT_VARIABLES = ("HOME", "USERPROFILE", "HOMEDRIVE", "HOMEPATH")
"""The environment variables that can change a finding. Those of git need no place here, since git is asked again."""
LAYOUT_VARIABLES = ("NO_COLOR", "FORCE_COLOR", "TERM", "COLUMNS")
BASH_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/usr/bin", "/bin", "/run/current-system/sw/bin")
_IMPLIED = (SELECTED, SCOPE)  # These follow from the other facts of a whole run.
_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


class Invocation:
    current: "Invocation | None" = None
    """The call that this process serves. Only the `skilllint` command sets it, so nothing else uses the cache."""

    def __init__(self, argv: list[str], store: Store) -> None:
        self.store = store
        self.version = digest(ascii(_programs()).encode())
        self._place = os.getcwd(), [os.environ.get(name) for name in RESULT_VARIABLES]
        layout = [os.environ.get(name) for name in LAYOUT_VARIABLES], _terminal(sys.stdout), _terminal(sys.stderr)
        self._is_plain = argv in (["check"], ["check", "."], ["."])
        self._name = self.name_for("replay", argv, layout)

    def name_for(self, *parts: object) -> str:
        """Return the name of an entry that belongs to this working folder and environment."""
        return digest(ascii((self._place, parts)).encode()).hex()

    def replay(self) -> int | None:
        """Print what the same call printed last time and return its exit code, unless anything has changed."""
        entry = self.store.read(self._name, self.version)
        if entry is None and not self._is_plain:
            return None
        from skilllint.cache.git_answers import ask_early, git_says_the_same, usual_questions

        try:
            if entry is None:
                ask_early(usual_questions(self._place[0]))  # git answers while the linter is imported.
                return None
            facts, answers, transcript, code = entry
            ask_early(answers)  # If a file has changed, the full run takes the answers.
            if not all(map(is_unchanged, facts, facts.values())) or not git_says_the_same(answers):
                return None
            _print(sys.stdout, "".join(text for is_error, text in transcript if not is_error))
        except (OSError, ValueError):
            return None  # A full run meets the same fault, and says what it is.
        try:  # noqa: SIM105
            _print(sys.stderr, "".join(text for is_error, text in transcript if is_error))
        except OSError:
            pass
        return int(code)

    def keep(self, facts: "dict[Any, Any]", transcript: list[tuple[bool, str]], code: int) -> None:
        """Store a run whose results all came before its first note, which is the order of a replay."""
        if transcript == sorted(transcript, key=lambda piece: piece[0]):
            answers = {key: value for key, value in facts.items() if type(key) is tuple}
            # Files come first, since an edit is the likeliest change.
            keys = [key for key in facts if type(key) is str and key[0] not in _IMPLIED]
            keys.sort(key=lambda key: key[0] != FILE)
            self.store.write(self._name, self.version, ({key: facts[key] for key in keys}, answers, transcript, code))


def invocation_of(argv: list[str]) -> Invocation | None:
    """Return None unless the arguments may be those of a check that uses the cache."""
    if not argv or "--no-cache" in argv or "--untrusted" in argv or None in (sys.stdout, sys.stderr):
        return None
    try:
        if (argv[0] != "check" and not os.path.lexists(argv[0])) or (folder := cache_folder()) is None:
            return None
        store = Store(folder)
        named = [word for word in argv[argv[0] == "check" :] if os.path.lexists(word)]
        if any(map(store.lies_within, _trees_around(named or ["."]))):
            return None
        return Invocation(argv, store)
    except (OSError, ValueError):
        return None


def _trees_around(paths: list[str]) -> set[str]:
    """Return the paths and the git repositories that hold them, from which a cache could have been checked out."""
    trees, seen = set(map(os.path.realpath, paths)), set()
    for folder in list(trees):
        while folder not in seen:
            seen.add(folder)
            if os.path.lexists(os.path.join(folder, ".git")):
                trees.add(folder)
                break
            folder = os.path.dirname(folder)
    return trees


def _print(stream: "TextIO", text: str) -> None:
    if text:
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace", newline="")
        stream.write(text)
        stream.flush()


def _terminal(stream: "TextIO") -> object:
    return stream.encoding, stream.isatty() and os.get_terminal_size(stream.fileno()).columns


def _programs() -> list[object]:
    """Return what changes with any program that has a say in a result: skilllint, Python, a library or bash."""
    here = os.getcwd()
    # Installing, upgrading or removing a library adds or removes an entry in its folder on the path.
    paths = [sys.executable, *(path for path in sys.path if path not in ("", here)), _PACKAGE]
    paths += (f"{folder}/bash" for folder in BASH_FOLDERS)
    if not os.path.isdir(os.path.join(_PACKAGE, "_rules")):  # A checkout, whose files change under one version.
        paths += _files_in(_PACKAGE, os.path.join(os.path.dirname(_PACKAGE), "rules"))
    user = (os.geteuid(), os.getgroups()) if sys.platform != "win32" else None
    return [VERSION, sys.version, sys.getfilesystemencoding(), sys.flags, user, paths, *map(_identity, paths)]


def _files_in(*folders: str) -> list[str]:
    files = []
    for folder in folders:
        with os.scandir(folder) as scan:
            for entry in scan:
                if entry.name != "__pycache__":
                    files += _files_in(entry.path) if entry.is_dir() else [entry.path]
    return files


def _identity(path: str) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
