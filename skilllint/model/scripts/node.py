"""Tells which scripts Node.js itself runs, and whether it loads each as CommonJS or as an ES module."""

from enum import Enum

from skilllint.fs.paths import join, name_of, parent_of, upward
from skilllint.model.file import File
from skilllint.model.scripts.facts import ScriptLanguage, language_of
from skilllint.model.scripts.reach import ScriptRun, script_runs
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.syntax.json import parse_json
from skilllint.syntax.shebang import find_shebang
from skilllint.syntax.text import decode

_LOADERS = ("-r", "--require", "--import", "--loader", "--experimental-")


class ModuleType(Enum):
    COMMONJS = "commonjs"
    MODULE = "module"


class ModuleSetting(NamedTuple):
    kind: ModuleType | None
    """It is None where Node.js decides by the script's syntax."""
    package: str = ""
    """The path of the `package.json` that decides, if the suffix does not."""


def module_type_of(file: File) -> ModuleSetting:
    if file.suffix in (".mjs", ".cjs"):
        return ModuleSetting(ModuleType.MODULE if file.suffix == ".mjs" else ModuleType.COMMONJS)
    repository = file.repository
    for folder in upward(parent_of(file.path), repository.top):
        if repository.disk.has(folder, "package.json"):
            path = join(folder, "package.json")
            root = parse_json(decode(repository.read(path).data)).root
            written = root.data.get("type") if root and isinstance(root.data, dict) else None
            return ModuleSetting(next((kind for kind in ModuleType if kind.value == written), None), path)
    return ModuleSetting(None)


def runs_by_node(skill: Skill) -> list[ScriptRun]:
    """Return the runs that plain Node.js starts. Bun, Deno and loaders such as tsx accept more."""
    runs = (run for run in script_runs(skill) if language_of(run.script) is ScriptLanguage.JAVASCRIPT)
    return [run for run in runs if run.script.suffix in (".js", ".mjs", ".cjs", "") and _is_run_by_node(run)]


def _is_run_by_node(run: ScriptRun) -> bool:
    shebang = find_shebang(run.script.text)
    is_for_node = shebang is not None and bool(shebang.words) and name_of(shebang.words[-1]) == "node"
    for launch in (step.launch for step in run.steps):
        has_loader = any(option.text.startswith(_LOADERS) for option in launch.options)
        if (launch.interpreter == "node" and not has_loader) or (launch.is_direct and is_for_node):
            return True
    return is_for_node and not run.steps
