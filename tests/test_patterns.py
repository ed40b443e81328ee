"""Python 3.11.2 mishandles a possessive quantifier on a group, so no pattern of ours may have one."""

import ast
import gc
import pkgutil
import re
from importlib import import_module
from re import _parser

import pytest

from skilllint.lazy import regex
from skilllint.syntax.markdown.code_fences import may_leave_a_fence_open
from tests.support import PROJECT

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]*\})\+")


def strings_in(path):
    values = (node.value for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Constant))
    texts = (value.decode("latin-1") if isinstance(value, bytes) else value for value in values)
    return [text for text in texts if isinstance(text, str) and "`(?>" not in text]


def test_no_string_in_the_source_has_a_possessive_group():
    paths = sorted((PROJECT / "skilllint").rglob("*.py"))
    assert [(path.name, text) for path in paths for text in strings_in(path) if POSSESSIVE_GROUP.search(text)] == []


def has_possessive_group(node):
    if isinstance(node, tuple) and node and node[0] is _parser.POSSESSIVE_REPEAT:
        body = node[1][2]
        return len(body) != 1 or body[0][0] not in (_parser.LITERAL, _parser.NOT_LITERAL, _parser.IN, _parser.ANY)
    return isinstance(node, tuple | list | _parser.SubPattern) and any(map(has_possessive_group, node))


def test_no_pattern_that_is_put_together_has_one():
    for module in pkgutil.walk_packages([str(PROJECT / "skilllint")], "skilllint."):
        import_module(module.name)
    kind = type(regex(""))
    patterns = [found._arguments for found in gc.get_objects() if type(found) is kind]
    assert len(patterns) > 100
    assert has_possessive_group(_parser.parse("a(?:b|(?:cd)*+)"))
    assert [pattern for pattern in patterns if has_possessive_group(_parser.parse(*pattern))] == []


@pytest.mark.parametrize(("data", "is_open"), [(b"use ``` here", True), (b"a\n```sh\nls\n```\n", False)])
def test_backticks_in_the_middle_of_a_line(data, is_open):
    assert may_leave_a_fence_open(data) is is_open
