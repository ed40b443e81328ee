"""Works out which file an import means, as Python, Node.js or a shell would."""

import posixpath
from collections.abc import Iterator
from enum import Enum, auto

from skilllint.fs.paths import join, parent_of
from skilllint.fs.repository import PathKind, Repository
from skilllint.model.file import File
from skilllint.model.scripts.facts import ScriptLanguage, language_of
from skilllint.model.scripts.packages import is_standard
from skilllint.records import NamedTuple
from skilllint.syntax.script_facts import UNKNOWN, Import, PathStart, ScriptPath

_NODE_ENDINGS = (".js", ".ts", ".json", ".mjs", ".cjs", ".tsx", ".jsx", ".mts", ".cts", ".d.ts", ".node")
_TYPED = {".js": (".ts", ".tsx", ".d.ts"), ".mjs": (".mts",), ".cjs": (".cts",), ".jsx": (".tsx",)}
_COMPILED = (".so", ".pyd", ".pyc")


class ImportKind(Enum):
    STANDARD = auto()
    LOCAL = auto()
    MISSING = auto()
    """It is written as a file of the project, and there is no such file."""
    PACKAGE = auto()
    """No file has its name, so it has to be installed."""
    UNKNOWN = auto()


class Module(NamedTuple):
    kind: ImportKind
    paths: tuple[str, ...] = ()
    """The files that a local import runs, in order, or its bare folder. For a missing one, where it should be."""


def locate(path: ScriptPath, script: File) -> Module:
    """Return what lies at a path that counts from a script's own folder. Any other path is unknown."""
    if path.start is not PathStart.SCRIPT or UNKNOWN in path.path:
        return Module(ImportKind.UNKNOWN)
    kind, found, spelling = script.repository.locate(parent_of(script.path), path.path)
    if kind is PathKind.OUTSIDE:
        return Module(ImportKind.UNKNOWN)
    if kind is PathKind.MISSING or spelling != path.path.rstrip("/"):
        return Module(ImportKind.MISSING, (posixpath.normpath(join(parent_of(script.path), path.path)),))
    return Module(ImportKind.LOCAL, (found,))


def find_module(imported: Import, script: File, folders: list[str]) -> Module:
    """Return what an import means. `folders` is Python's search path."""
    language = language_of(script)
    if language is ScriptLanguage.PYTHON:
        return _python_module(imported, script, folders)
    if imported.path:
        return (
            _node_module(imported.path, script)
            if language is ScriptLanguage.JAVASCRIPT
            else locate(imported.path, script)
        )
    if language is not ScriptLanguage.JAVASCRIPT:
        return Module(ImportKind.UNKNOWN)
    if is_standard(imported.name, language):
        return Module(ImportKind.STANDARD)
    is_alias_or_address = ":" in imported.name or imported.name.startswith(("#", "~", "@/", "$", "/", "."))
    return Module(ImportKind.UNKNOWN if is_alias_or_address else ImportKind.PACKAGE)


def _node_module(path: ScriptPath, script: File) -> Module:
    written = posixpath.normpath(path.path.partition("?")[0])
    stem, suffix = posixpath.splitext(written)
    names = [
        written,
        *(written + ending for ending in _NODE_ENDINGS),
        *(stem + typed for typed in _TYPED.get(suffix, ())),
    ]
    names += [f"{written}/index{ending}" for ending in _NODE_ENDINGS] + [f"{written}/package.json"]
    for name in names:
        module = locate(path._replace(path=name), script)
        if module.kind is not ImportKind.MISSING and not any(map(script.repository.disk.is_folder, module.paths)):
            return module
    return Module(ImportKind.MISSING, (posixpath.normpath(join(parent_of(script.path), written)),))


def _python_module(imported: Import, script: File, folders: list[str]) -> Module:
    name, repository = imported.name.lstrip("."), script.repository
    parts = name.split(".") if name else []
    if level := len(imported.name) - len(name):
        kind, folder, _ = repository.locate(parent_of(script.path), "../" * (level - 1))
        return (
            _in_package(folder, parts, imported, repository) if kind is PathKind.FOLDER else Module(ImportKind.UNKNOWN)
        )
    found = [(folder, path) for folder in folders if (path := module_in(folder, parts[0], repository))]
    if is_standard(name, ScriptLanguage.PYTHON) and not any(path.endswith(".py") for _, path in found):
        return Module(ImportKind.STANDARD)
    modules = [_in_package(folder, parts, imported, repository) for folder, _ in found]
    if local := next((module for module in modules if module.kind is ImportKind.LOCAL), None):
        return local
    # An installed package comes before a folder that has no `__init__.py`.
    is_own = any(name.endswith(".py") for _, path in found for name in (path, *repository.disk.entries(path)))
    return modules[0] if is_own else Module(ImportKind.PACKAGE)


def module_in(folder: str, name: str, repository: Repository) -> str | None:
    """Return the path of the file or package that has a module's name in a folder."""
    entries = repository.disk.entries(folder)
    package = repository.follow(join(folder, name)) if name in entries else None
    if package and package.kind is PathKind.FOLDER and "__init__.py" in repository.disk.entries(package.target):
        return package.target
    if f"{name}.py" in entries and (link := repository.follow(join(folder, f"{name}.py"))).kind is PathKind.FILE:
        return link.target
    return package.target if package and package.kind is PathKind.FOLDER else None


def _in_package(folder: str, parts: list[str], imported: Import, repository: Repository) -> Module:
    paths: list[str] = []
    for part in parts:
        if not (path := module_in(folder, part, repository)):
            is_compiled = any(
                n.startswith(f"{part}.") and n.endswith(_COMPILED) for n in repository.disk.entries(folder)
            )
            return (
                Module(ImportKind.UNKNOWN) if is_compiled else Module(ImportKind.MISSING, (join(folder, f"{part}.py"),))
            )
        if not repository.disk.is_folder(path):
            return Module(ImportKind.LOCAL, (*paths, path))
        folder = path
        paths += _initializer(folder, repository)
    start = repository.read(join(folder, "__init__.py")).data
    for member in imported.members:
        if path := module_in(folder, member, repository):
            paths += _initializer(path, repository) if repository.disk.is_folder(path) else [path]
        elif member != "*" and not any(
            mark in start for mark in (member.encode(), b"import *", b"__getattr__", b"globals()")
        ):
            is_given = member.startswith("__")
            if not is_given:
                return Module(ImportKind.MISSING, (join(folder, f"{member}.py"),))
    if (
        not paths
        and not imported.name.startswith(".")
        and not any(n.endswith(".py") for n in repository.disk.entries(folder))
    ):
        return Module(ImportKind.PACKAGE)
    return Module(ImportKind.LOCAL, tuple(paths or [folder]))


def _initializer(folder: str, repository: Repository) -> Iterator[str]:
    if "__init__.py" in repository.disk.entries(folder):
        yield repository.follow(join(folder, "__init__.py")).target
