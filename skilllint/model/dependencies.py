"""Tells from a project's dependency files which agent frameworks it uses."""

from collections.abc import Iterator

from skilllint.config import SettingsError
from skilllint.fs.paths import join
from skilllint.fs.repository import Repository
from skilllint.lazy import regex
from skilllint.model.layout import AGENT_NATIVE_MANIFEST
from skilllint.syntax.text import BOM, decode

_NPM_PACKAGES = {"@agent-native/core": "agent-native", "@philschmid/agent": "philschmid-agent"}
_AGNO_REQUIREMENT = regex(r"(?im)^[ \t]*+agno(?![\w.-])")


def frameworks_in(folder: str, repository: Repository) -> Iterator[str]:
    for name in repository.disk.entries(folder):
        if name == AGENT_NATIVE_MANIFEST:
            yield "agent-native"
        elif name == "package.json":
            text = _read(folder, name, repository)
            for package, framework in _NPM_PACKAGES.items():
                if package in text and regex(rf'"{package}"\s*+:').search(text):
                    yield framework
        elif _names_agno(folder, name, repository):
            yield "agno"


def _read(folder: str, name: str, repository: Repository) -> str:
    return decode(repository.read(join(folder, name)).data).removeprefix(BOM)


def _names_agno(folder: str, name: str, repository: Repository) -> bool:
    is_toml = name in ("pyproject.toml", "Pipfile")
    if not is_toml and not (name.startswith("requirements") and name.endswith((".txt", ".in"))):
        return False
    text = _read(folder, name, repository)
    if "agno" not in text.lower():
        return False
    return any(map(_AGNO_REQUIREMENT.search, _toml_requirements(text) if is_toml else [text]))


def _toml_requirements(text: str) -> list[str]:
    """What the project needs in order to run. An optional or development dependency says too little."""
    from skilllint.config.toml import parse_toml

    try:
        document = parse_toml("", text)
    except SettingsError:
        return []
    found: list[str] = []
    for keys in (("project", "dependencies"), ("tool", "poetry", "dependencies"), ("packages",)):
        table: object = document
        for key in keys:
            table = table.get(key) if isinstance(table, dict) else None
        found += map(str, table) if isinstance(table, list | dict) else ()
    return found
