"""Finds the modules that a script imports, and the files that it reads and writes."""

import ast
from collections.abc import Iterator

from skilllint.syntax.python.outline import Guard, Site
from skilllint.syntax.python.script import PythonScript
from skilllint.syntax.python.values import argument_of
from skilllint.syntax.script_facts import UNKNOWN, Import, PathStart, ScriptPath, When

_GUARDS_IMPORT = int(Guard.CATCHES_IMPORT | Guard.CONDITION)
_READS_RECEIVER = ("read_text", "read_bytes")
_WRITES_RECEIVER = ("write_text", "write_bytes", "touch", "mkdir", "unlink")
_COPIES = ("copy", "copy2", "copyfile", "copytree", "move", "replace", "rename", "symlink")
_READS_FIRST = (
    *("read_csv", "read_excel", "read_json", "read_parquet", "load_workbook", "loadtxt", "imread", "truetype"),
    *("Document", "Presentation", "PdfReader", "spec_from_file_location", "run_path", "listdir", "scandir"),
)
_WRITES_FIRST = ("makedirs", "mkdir", "save", "savefig", "to_csv", "to_excel", "to_json", "to_parquet", "extractall")
_REMOVES = ("remove", "unlink", "rmtree")
_TESTS = ("exists", "isfile", "isdir", "is_file", "is_dir", "access", "lexists")


def imports_in(script: PythonScript) -> Iterator[Import]:
    for node, site in script.outline.imports:
        when = script.when(site, _GUARDS_IMPORT)
        if isinstance(node, ast.ImportFrom):
            members = tuple(alias.name for alias in node.names)
            yield Import("." * node.level + (node.module or ""), script.span(node, site), when, None, members)
        else:
            for alias in node.names:
                yield Import(alias.name, script.span(alias if len(node.names) > 1 else node, site), when)
    for _, call, site in script.calls("import_module", "__import__"):
        for name in script.values.texts(argument_of(call, 0, "name"), site.scope):
            if all(map(str.isidentifier, name.split("."))):
                yield Import(name, script.span(call, site), script.when(site, _GUARDS_IMPORT))


def search_paths_in(script: PythonScript) -> Iterator[ScriptPath]:
    """Yield the folders that are added to `sys.path`. One that cannot be worked out is `UNKNOWN`."""
    added: list[tuple[ast.expr, Site, bool]] = []
    for name, call, site in script.calls("insert", "append", "extend", "addsitedir"):
        if call.args and script.values.full_name(call.func) in (f"sys.path.{name}", "site.addsitedir"):
            added.append((call.args[-1], site, name == "extend"))
    for target, value, site in script.outline.assignments:
        if script.values.full_name(target.value if isinstance(target, ast.Subscript) else target) == "sys.path":
            added.append((value, site, True))
    for node, site, is_list in added:
        values, scope = script.values, site.scope
        terms = values.terms(node, scope)
        for part, part_scope in [item for term in terms for item in values.items(term)] if is_list else terms:
            paths = script.paths(part, site._replace(scope=part_scope), node)
            yield from paths
            if len(paths) < len(values.texts(part, part_scope)):
                yield ScriptPath(PathStart.WORKING, UNKNOWN, script.span(node, site))


def reads_and_writes_in(script: PythonScript) -> tuple[list[ScriptPath], list[ScriptPath]]:
    reads: list[ScriptPath] = []
    writes: list[ScriptPath] = []
    for node, call, site, is_written in _accesses(script):
        if paths := script.paths(node, site, call):
            when = script.when(site, int(Guard.CATCHES_FILE), int(Guard.CONDITION | Guard.AFTER_EXIT))
            (writes if is_written else reads).extend(path._replace(when=max(when, path.when)) for path in paths)
    tested = set(_tested(script)) if reads else set()
    return [read._replace(when=When.GUARDED) if _is_among(read, tested) else read for read in reads], writes


def _accesses(script: PythonScript) -> Iterator[tuple[ast.expr | None, ast.Call, Site, bool]]:
    """Yield each path that is opened, with its call and whether it is written."""
    full_name = script.values.full_name
    for _, call, site in script.calls("open", "ZipFile"):
        receiver = _receiver(script, call)
        path = receiver or argument_of(call, 0, "file", "fp", "name")
        mode = argument_of(call, 0 if receiver else 1, "mode")
        modes = script.values.texts(mode, site.scope) if mode else ["r"]
        if not full_name(call.func).startswith(("webbrowser.", "shelve.", "dbm.")):
            yield path, call, site, not all(mode.startswith("r") for mode in modes)
    for name, call, site in script.calls(*_READS_RECEIVER, *_WRITES_RECEIVER):
        yield _receiver(script, call), call, site, name in _WRITES_RECEIVER
    for name, call, site in script.calls(*_READS_FIRST):
        if full_name(call.func):
            yield argument_of(call, int(name == "spec_from_file_location")), call, site, False
    for name, call, site in script.calls(*_WRITES_FIRST, *_REMOVES, "connect", "FileHandler"):
        if name in _WRITES_FIRST or full_name(call.func).startswith(("os.", "shutil.", "sqlite3.", "logging.")):
            yield argument_of(call, 0), call, site, True
    for name, call, site in script.calls(*_COPIES, "urlretrieve"):
        if full_name(call.func).startswith(("os.", "shutil.", "urllib.")):
            yield argument_of(call, 0, "src"), call, site, not name.startswith("copy")
            yield argument_of(call, 1, "dst", "filename"), call, site, True
        elif name in ("replace", "rename") and len(call.args) == 1:
            yield call.args[0], call, site, True


def _receiver(script: PythonScript, call: ast.Call) -> ast.expr | None:
    """Return the object whose method is called, unless that is a module."""
    function = call.func
    return function.value if isinstance(function, ast.Attribute) and not script.values.full_name(function) else None


def _tested(script: PythonScript) -> Iterator[tuple[PathStart, str]]:
    """Yield the paths that the script looks for and can do without."""
    for _, call, site in script.calls(*_TESTS):
        if call not in script.outline.required:
            for path in script.paths(_receiver(script, call) or argument_of(call, 0), site, call):
                yield path.start, path.path


def _is_among(read: ScriptPath, tested: set[tuple[PathStart, str]]) -> bool:
    return (read.start, read.path) in tested or (read.start, read.path.rpartition("/")[0]) in tested
