"""Reads which skills the runtimes' own settings switch off or shorten."""

import os
from collections.abc import Iterator

from skilllint.config.errors import SettingsError, load_toml
from skilllint.fs.paths import absolute, parent_of
from skilllint.model.file import File
from skilllint.model.manifests import document_of
from skilllint.records import NamedTuple
from skilllint.runtimes.base import Override, OverrideSettings
from skilllint.syntax.text import BOM


class StoredOverride(NamedTuple):
    """An override, with its path made real, and the file that holds it."""

    override: Override
    settings: OverrideSettings
    file: str

    def applies_to(self, name: str, path: str) -> bool:
        own = self.override.name
        is_named = own is not None and (own.lower() == name.lower() if self.settings.ignores_case else own == name)
        return is_named or path == self.override.path


def overrides_in(file: File, settings: OverrideSettings, home: str | None) -> Iterator[StoredOverride]:
    for override in settings.read(_value_of(settings.key, file)):
        path = override.path
        if path is None:
            yield StoredOverride(override, settings, file.path)
        elif "\0" not in path:
            path = os.path.join(parent_of(file.path), home + path[1:] if home and path.startswith("~/") else path)
            real = file.repository.disk.real_path(absolute(path))
            yield StoredOverride(override._replace(path=real), settings, file.path)


def _value_of(key: str, file: File) -> object:
    if file.name.endswith(".toml"):
        return load_toml(file.path, file.text.removeprefix(BOM)).get(key)
    if key not in file.text:
        return None
    root = document_of(file).root
    if root is None:
        raise SettingsError(file.path, "this is not valid JSON")
    return root.data.get(key) if isinstance(root.data, dict) else None
