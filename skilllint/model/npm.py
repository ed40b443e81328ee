"""Tells which files `npm pack` puts into a package."""

from collections.abc import Iterator

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import below, join, name_of, parent_of, upward
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.manifests import root_with
from skilllint.records import NamedTuple
from skilllint.syntax.json import JsonValue
from skilllint.syntax.minimatch import Minimatch
from skilllint.syntax.text import decode

_MOST_PATTERNS = 1000
_NEVER_PACKED = regex(
    r"(?is)\.(?:npmignore|gitignore|npmrc|git|svn|hg|DS_Store|_.*|.*\.swp)|CVS|npm-debug\.log|.*\.orig"
)
_FIXED_AT_TOP = (
    *("!/package.json", "!/{readme,copying,license,licence}{,.*}"),
    *("/node_modules", ".npmrc", "/package-lock.json", "/yarn.lock", "/pnpm-lock.yaml", "/bun.lockb"),
)


class Omission(NamedTuple):
    """The reason why npm leaves a path out."""

    source: str | None = None
    """The `package.json` or ignore file that decides it, or None if npm never packs such a file."""
    is_link: bool = False


class _PackRule(NamedTuple):
    pattern: Minimatch
    source: str | None


class _PackedFolder(NamedTuple):
    path: str
    rules: list[_PackRule]
    is_named: bool
    """Whether the folder is included as such, so that its own rules may bring back what those above leave out."""


class NpmPackage:
    def __init__(self, file: File, root: JsonValue, library: Library) -> None:
        self.file = file
        self.root = root
        self.folder = parent_of(file.path)
        self.files = [value.data for value in root.strings("files") if "\0" not in value.data]
        self.has_files = root.at("files") is not None
        self._disk = file.repository.disk
        self._named_files: list[str] = []
        self._patterns = self._files_as_patterns()
        self._library = library

    def omission(self, path: str) -> Omission | None:
        """Return why a file in the package's folder is not packed. None if it is, or if a pattern is not modelled."""
        try:
            return self._omission(below(path, self.folder).split("/"))
        except ValueError:
            return None

    def _omission(self, names: list[str]) -> Omission | None:
        found, path = self._library.memo_of(self._enter, self.folder), self.folder
        for name in names[:-1]:
            if isinstance(found := self._library.memo_of(self._enter, path := join(path, name)), Omission):
                break
        return found if isinstance(found, Omission) else self._left_out(found, names[-1], is_folder=False)

    def _enter(self, library: Library, folder: str) -> list[_PackedFolder] | Omission:
        """Return the folders from the package's own down to this one, or why it is not packed."""
        if folder == self.folder:
            return [_PackedFolder(folder, self._rules_in(folder), False)]
        trail, name = library.memo_of(self._enter, parent_of(folder)), name_of(folder)
        if isinstance(trail, Omission):
            return trail
        if omission := self._left_out(trail, name, is_folder=True):
            return omission
        is_named = not _decide(trail, name, is_folder=False) or not _decide(trail, name + "/", is_folder=False)
        return [*trail, _PackedFolder(folder, self._rules_in(folder), is_named)]

    def _left_out(self, trail: list[_PackedFolder], name: str, *, is_folder: bool) -> Omission | None:
        if self._disk.entry(join(trail[-1].path, name)) is EntryKind.LINK:
            return Omission(is_link=True)
        return _decide(trail, name, is_folder=is_folder)

    def _rules_in(self, folder: str) -> list[_PackRule]:
        lines = list(self._written_in(folder))
        if len(lines) > _MOST_PATTERNS:
            raise ValueError(folder)
        kept = ((line.strip(), source) for line, source in lines if line.strip()[:1] not in ("", "#"))
        return [_PackRule(Minimatch(line), source) for line, source in kept]

    def _written_in(self, folder: str) -> Iterator[tuple[str, str | None]]:
        if folder == self.folder and self.has_files:
            yield from ((line, self.file.path) for line in self._patterns)
        elif name := next((name for name in (".npmignore", ".gitignore") if self._disk.has(folder, name)), None):
            path = join(folder, name)
            yield from ((line, path) for line in decode(self.file.repository.read(path).data).splitlines())
        if folder == self.folder:
            yield from ((line, None) for line in _FIXED_AT_TOP)
            yield from ((f"!/{path}", None) for path in self.entry_points())
        elif parent_of(folder) == self.folder:
            named = (path.partition("/") for path in self._named_files)
            yield from ((f"!{name}", None) for top, _, name in named if top == name_of(folder) and "/" not in name)

    def _files_as_patterns(self) -> list[str]:
        """Return `files` as the ignore patterns that npm makes of it. Single files come last, and so they win."""
        patterns, single_files = ["*"], list[str]()
        for entry in self.files:
            entry = (entry[1:] if entry.startswith("./") else entry) + ("*" if entry.endswith("/*") else "")
            kind = self._disk.entry(join(self.folder, entry.lstrip("!").strip("/")))
            if kind is EntryKind.FILE:
                single_files.insert(0, f"!{entry}")
                self._named_files.append(entry.removeprefix("/"))
            else:
                patterns += [f"!{entry}", f"!{entry}/**"] if kind is EntryKind.FOLDER else [f"!{entry}"]
        return patterns + single_files

    def entry_points(self) -> list[str]:
        """Return the paths of the package's main module and programs."""
        programs = self.root.at("bin")
        values = [self.root.at("main"), programs, *(programs.members.values() if programs else ())]
        return [value.data.removeprefix("./") for value in values if value and isinstance(value.data, str)]


def _decide(trail: list[_PackedFolder], name: str, *, is_folder: bool) -> Omission | None:
    """Apply each folder's rules to an entry of the last one, from the top down."""
    omission, is_never_packed = None, _NEVER_PACKED.fullmatch(name.rstrip("/"))
    for folder in trail:
        if omission and not folder.is_named:
            continue
        omission = omission or (Omission() if is_never_packed else None)
        path = below(join(trail[-1].path, name), folder.path)
        for pattern, source in folder.rules:
            if pattern.is_negated != bool(omission):
                continue
            is_bare = is_folder and pattern.is_bare_name and path != name
            if _matches(pattern, path, is_folder) or (is_bare and _matches_folder(pattern, name)):
                omission = None if pattern.is_negated else Omission(source)
    return omission


def _matches(pattern: Minimatch, path: str, is_folder: bool) -> bool:
    return pattern.matches(f"/{path}") or pattern.matches(path) or (is_folder and _matches_folder(pattern, path))


def _matches_folder(pattern: Minimatch, path: str) -> bool:
    return any(
        pattern.matches(f"{each}/") or (pattern.is_negated and pattern.matches(each, partly=True))
        for each in (f"/{path}", path)
    )


def packages_around(folder: str, library: Library) -> Iterator[NpmPackage]:
    """Yield the npm packages at and above a folder that can be published, the nearest first."""
    repository = library.repository
    for above in upward(folder, repository.top):
        if repository.disk.has(above, "package.json") and (
            package := library.workspace.library(above, repository).memo(_package_of)
        ):
            yield package


def _package_of(library: Library) -> NpmPackage | None:
    for file in library.files_at([join(library.folder, "package.json")]):
        root = root_with(file, b'"name"')
        if root is None or not root.string("name") or root.at("publishConfig", "directory"):
            return None
        private = root.at("private")
        return None if private and private.data else NpmPackage(file, root, library)
    return None
