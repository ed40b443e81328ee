"""Derives from the runtimes' modules their index, the settings schema's targets and the manual's tables."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Runtime, Search

PROJECT = Path(__file__).resolve().parent.parent
RUNTIMES = [runtime(id) for id in IDS]
_INDEX_HEAD = '''"""The facts that discovery needs about all runtimes, so that a run imports only its targets' modules.

Written by `python -m docs.generate` from the fields of each `Runtime`. Do not edit.
"""

# fmt: off
'''


def _ids(is_included: Callable[[Runtime], object]) -> tuple[str, ...]:
    return tuple(model.id for model in RUNTIMES if is_included(model))


def _owners(names_of: Callable[[Runtime], Iterable[str | None]]) -> dict[str, str]:
    """Map each name to the one runtime that declares it."""
    owners: dict[str, str] = {}
    for model in RUNTIMES:
        for name in filter(None, names_of(model)):
            if owners.setdefault(name, model.id) != model.id:
                raise ValueError(f"{owners[name]} and {model.id} both declare {name}")
    return owners


def _all(names_of: Callable[[Runtime], Iterable[str | None]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for model in RUNTIMES for name in names_of(model) if name))


def _root_order(owned: tuple[str, str]) -> tuple[bool, bool, str]:
    """Mainstream runtimes come first and frameworks last, since the earlier of two copies counts as the original."""
    model = runtime(owned[1])
    return not model.is_mainstream, model.implied_by.mark_a_project, owned[0].partition("/")[0]


def index_module() -> str:
    tables: dict[str, tuple[str, ...] | dict[str, str]] = {
        "MAINSTREAM": _ids(lambda model: model.is_mainstream),
        "NAMED_ONLY": _ids(lambda model: model.is_named_only),
        "INSTALLERS": _ids(lambda model: model.is_installer),
        "OWN_ROOTS": dict(sorted(_owners(lambda model: model.own_roots).items(), key=_root_order)),
        "HOME_ROOTS": _all(lambda model: (root for root in model.roots if root.startswith("~/"))),
        "FRAMEWORK_ROOTS": _all(lambda model: model.roots if model.implied_by.mark_a_project else ()),
        "WORKSPACE_FOLDERS": _owners(lambda model: [model.workspace_folder]),
        "OWN_FILE_NAMES": _owners(lambda model: [model.own_file_name]),
        "NPM_PACKAGES": _owners(lambda model: model.implied_by.npm_packages),
        "PYTHON_PACKAGES": _owners(lambda model: model.implied_by.python_packages),
        "MARKER_FILES": _owners(lambda model: model.implied_by.files),
        "METADATA_KEYS": _owners(lambda model: model.implied_by.metadata_keys),
        "PLUGIN_FOLDERS": _owners(lambda model: [model.plugin_folder]),
        "PLUGIN_MARKERS": _all(lambda model: model.plugin_markers),
        "PLUGINS": _all(lambda model: [model.plugin_manifest]),
        "MARKETPLACES": _all(lambda model: [model.marketplace_manifest]),
        "OTHER_MANIFESTS": _all(lambda model: model.other_manifests),
        "APP_SETTINGS": _owners(lambda model: [model.app_settings.file] if model.app_settings else ()),
    }
    return _INDEX_HEAD + "".join(_assignment(name, table) for name, table in tables.items())


def _assignment(name: str, table: tuple[str, ...] | dict[str, str]) -> str:
    is_map = isinstance(table, dict)
    items = [f'"{key}": "{table[key]}"' if isinstance(table, dict) else f'"{key}"' for key in table]
    opening, closing = "{}" if is_map else "()"
    if len(items) == 1:
        return f"{name} = {opening}{items[0]}{'' if is_map else ','}{closing}\n"
    return f"{name} = {opening}\n{_wrapped(items, '    ')},\n{closing}\n"


def _wrapped(items: list[str], indent: str) -> str:
    lines = [indent + items[0]]
    for item in items[1:]:
        if len(lines[-1]) + len(item) > 113:
            lines.append(indent + item)
        else:
            lines[-1] += f", {item}"
    return ",\n".join(lines)


def with_targets(schema: str) -> str:
    targets = _wrapped([json.dumps(id) for id in ("all", *IDS)], " " * 10)
    return re.sub(r'(?s)("title": "target",\s*"enum": \[\n).*?(\n *\])', rf"\1{targets}\2", schema, count=1)


def with_tables(manual: str) -> str:
    tables = {
        "runtimes": [
            ("target", "version", "mainstream", "parser", "a skill that it cannot read"),
            *map(_runtime_row, RUNTIMES),
        ],
        "roots": [
            ("target", "roots", "depth", "passes over"),
            *(_roots_row(model) for model in RUNTIMES if model.roots or any(model.implied_by)),
        ],
    }
    for name, (header, *rows) in tables.items():
        table = "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))
        before, _, after = re.split(
            rf"(?<=<!-- {name}: written by `python -m docs.generate` -->\n\n)((?:\|.*\n)+)", manual
        )
        manual = before + table + after
    return manual


def _runtime_row(model: Runtime) -> tuple[str, ...]:
    version = model.version or "documentation only"
    return f"`{model.id}`", version, "yes" if model.is_mainstream else "no", model.parser, model.on_unreadable


def _roots_row(model: Runtime) -> tuple[str, ...]:
    roots = ", ".join(f"**`{root}`**" if _is_own(model, root) else f"`{root}`" for root in model.roots)
    depth, skipped = str(model.search.max_depth or "any"), ", ".join(_passed_over(model.search))
    return f"`{model.id}`", roots or "the path that the application gives", depth, skipped


def _is_own(model: Runtime, root: str) -> bool:
    only_at_home = (f"~/{own}" for own in model.own_roots if own not in model.roots)
    return root in (*model.own_roots, *only_at_home, f"~/{model.workspace_folder}/skills")


def _passed_over(search: Search) -> Iterator[str]:
    if not search.enters_hidden:
        yield "dot-folders"
    if not search.follows_linked_folders:
        yield "linked folders"
    if not search.follows_linked_files:
        yield "a linked `SKILL.md`"
    if search.confined_roots:
        yield "folders linked into its workspace"
    if search.refuses_shared_files:
        yield "a `SKILL.md` that is hard-linked or links out of its folder"
    if not search.enters_skills and search.max_depth != 1:
        yield "skills inside skills" + (f" without `{search.sub_skill_key}`" if search.sub_skill_key else "")
    yield from (f"`{folder}`" for folder in search.skipped_folders)


def runtime_files() -> dict[Path, str]:
    schema, manual = PROJECT / "rules/schemas/settings.json", PROJECT / "docs/runtimes.md"
    return {
        PROJECT / "skilllint/runtimes/index.py": index_module(),
        schema: with_targets(schema.read_text(encoding="utf-8")),
        manual: with_tables(manual.read_text(encoding="utf-8")),
    }
