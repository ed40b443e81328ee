"""Fails when skilllint gains a way of looking at the world that the cache does not know of."""

import ast
import re

from skilllint.cache.invocation import BASH_FOLDERS, LAYOUT_VARIABLES, RESULT_VARIABLES
from skilllint.cache.observers import RecordedFileSystem
from skilllint.fs import bash
from skilllint.fs.real import RealFileSystem
from tests.support import PROJECT

SOURCES = {path: path.read_text(encoding="utf-8") for path in (PROJECT / "skilllint").rglob("*.py")}
WITHOUT_EFFECT = {
    # On how a run is made, and not on what it finds.
    *("SKILLLINT_DEBUG", "SKILLLINT_START_METHOD", "SKILLLINT_CACHE_DIR", "LOCALAPPDATA", "XDG_CACHE_HOME"),
    "PYTHONIOENCODING",
    # On what is never replayed: hooks, other commands and the formats for CI.
    *("PRE_COMMIT_FROM_REF", "PRE_COMMIT_TO_REF", "PRE_COMMIT_LOCAL_BRANCH", "GIT_DIR", "GIT_INDEX_FILE"),
    *("XDG_CONFIG_HOME", "GITHUB_STEP_SUMMARY"),
}


def test_every_environment_variable_is_known():
    read = {name for text in SOURCES.values() for name in re.findall(r'os\.environ(?:\.get\(|\[)"(\w+)"', text)}
    assert read - {*RESULT_VARIABLES, *LAYOUT_VARIABLES, *WITHOUT_EFFECT} == set()


def test_every_look_at_the_disk_is_recorded():
    methods = {name for name, value in vars(RealFileSystem).items() if callable(value) and name[0] != "_"}
    assert methods - vars(RecordedFileSystem).keys() == {"refreshed", "working_folder"}


def test_every_place_of_bash_is_watched():
    assert BASH_FOLDERS == bash._PLACES


def test_no_function_remembers_what_it_read_from_a_model():
    found = [
        function.name
        for text in SOURCES.values()
        if "cache" in text
        for function in ast.walk(ast.parse(text))
        if isinstance(function, ast.FunctionDef)
        and any(re.match(r"(lru_)?cache\b", ast.unparse(decorator)) for decorator in function.decorator_list)
        and re.search(r"\b(Skill|Library|Root|File|FileSystem|Repository|Workspace|Git)\b", ast.unparse(function.args))
    ]
    assert found == []
