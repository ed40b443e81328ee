"""Tells from a project's dependency files which agent frameworks it uses."""

import re
from collections.abc import Iterator

from skilllint.fs.paths import join
from skilllint.fs.repository import Repository
from skilllint.runtimes.index import MARKER_FILES, NPM_PACKAGES, PYTHON_PACKAGES
from skilllint.syntax.text import BOM, decode

_TOML_FILES = ("pyproject.toml", "Pipfile")


def may_name_frameworks(name: str) -> bool:
    is_list = name.startswith("requirements") and name.endswith((".txt", ".in"))
    return is_list or name in MARKER_FILES or name in _TOML_FILES or name == "package.json"


def frameworks_in(folder: str, repository: Repository) -> Iterator[str]:
    """Yield the id of each runtime that a file in this folder implies."""
    for name in repository.disk.names_where(folder, may_name_frameworks):
        if name in MARKER_FILES:
            yield MARKER_FILES[name]
        elif name == "package.json":
            text = _read(folder, name, repository)
            for package, framework in NPM_PACKAGES.items():
                if package in text and re.search(rf'"{re.escape(package)}"\s*+:', text):
                    yield framework
        else:
            text = _read(folder, name, repository)
            for package in filter(text.lower().__contains__, PYTHON_PACKAGES):
                requirements = "\n".join(_toml_requirements(text)) if name in _TOML_FILES else text
                if re.search(rf"(?im)^[ \t]*+{re.escape(package)}(?![\w.-])", requirements):
                    yield PYTHON_PACKAGES[package]


def _read(folder: str, name: str, repository: Repository) -> str:
    return decode(repository.read(join(folder, name)).data).removeprefix(BOM)


def _toml_requirements(text: str) -> list[str]:
    """Return the project's runtime dependencies. An optional or development dependency says too little."""
    from skilllint.syntax.toml import parse_toml

    document = parse_toml(text)
    found: list[str] = []
    for keys in (("project", "dependencies"), ("tool", "poetry", "dependencies"), ("packages",)):
        table: object = document
        for key in keys:
            table = table.get(key) if isinstance(table, dict) else None
        found += map(str, table) if isinstance(table, list | dict) else ()
    return found
