"""One parsed script, with the questions that every kind of fact asks of it."""

import ast
import posixpath
from collections.abc import Iterator

from skilllint.lazy import cached
from skilllint.syntax.python.outline import Guard, Scope, Site, TreeOutline, last_name
from skilllint.syntax.python.tree import PythonTree
from skilllint.syntax.python.values import HOME_FOLDER, OWN_NAME, SCRIPT_FOLDER, Values
from skilllint.syntax.script_facts import UNKNOWN, PathStart, ScriptPath, When
from skilllint.syntax.text import Span

_STARTS = {SCRIPT_FOLDER: PathStart.SCRIPT, HOME_FOLDER: PathStart.HOME, "~": PathStart.HOME, "": PathStart.ROOT}
_AS_MAIN = int(Guard.AS_MAIN)


class PythonScript:
    def __init__(self, tree: PythonTree) -> None:
        self.tree = tree
        self.outline = TreeOutline(tree.root)
        self.values = Values(self.outline)
        self._scope_whens: dict[int, dict[Scope, When]] = {}

    @cached
    def calls_by_name(self) -> dict[str, list[tuple[ast.Call, Site]]]:
        """Return the calls by the last part of the function's name, as its import spells it."""
        calls: dict[str, list[tuple[ast.Call, Site]]] = {}
        imported = self.values.imported
        for found in self.outline.calls:
            function = found[0].func
            is_imported = type(function) is ast.Name and function.id in imported
            name = self.values.full_name(function).rpartition(".")[2] if is_imported else last_name(function)
            calls.setdefault(name, []).append(found)
        return calls

    def calls(self, *names: str) -> Iterator[tuple[str, ast.Call, Site]]:
        for name in names:
            for call, site in self.calls_by_name.get(name, ()):
                yield name, call, site

    def span(self, node: ast.expr | ast.stmt | ast.alias, site: Site) -> Span:
        return self.tree.span(site.string or node)

    def when(self, site: Site, guarding: int, lessening: int = 0) -> When:
        """Return how surely a site runs. Guards in `guarding` make it guarded, and those in `lessening` only unsure."""
        if site.guards & guarding:
            return When.GUARDED
        own = When.IF_CALLED if site.guards & lessening else _unconditional(site)
        return own if site.scope.outer is None else max(own, self._whens(guarding).get(site.scope, When.IF_CALLED))

    def _whens(self, guarding: int) -> dict[Scope, When]:
        """Return how surely each function runs, by the surest chain of calls that leads to it."""
        if guarding not in self._scope_whens:
            unsure, graph = Guard.CONDITION | Guard.AFTER_EXIT, self._call_graph
            catching, unsure_bits = int(guarding & ~unsure), int(unsure)
            called = {callee for calls in graph.values() for callee, _ in calls}
            whens = {scope: When.IF_CALLED for scope in graph if scope not in called}
            whens[self.outline.module] = When.ALWAYS
            waiting = list(whens)
            while waiting:
                for callee, site in graph.get(caller := waiting.pop(), ()):
                    own = When.IF_CALLED if site.guards & unsure_bits else _unconditional(site)
                    when = When.GUARDED if site.guards & catching else max(own, whens[caller])
                    if callee not in whens or when < whens[callee]:
                        whens[callee] = when
                        waiting.append(callee)
            self._scope_whens[guarding] = whens
        return self._scope_whens[guarding]

    @cached
    def _call_graph(self) -> dict[Scope, list[tuple[Scope, Site]]]:
        graph: dict[Scope, list[tuple[Scope, Site]]] = {}
        for _, call, site in self.calls(*self.outline.functions):
            graph.setdefault(site.scope, []).extend((callee, site) for callee in self.values.callees(call))
        return graph

    def paths(self, node: ast.expr | None, site: Site, at: ast.expr) -> list[ScriptPath]:
        """Return the paths that an expression may give, other than those whose start is unknown."""
        texts = self.values.texts(node, site.scope)
        # With a folder that may be unknown, as in a search upward, each path is only a place to try.
        when = When.GUARDED if any(text.startswith(f"{UNKNOWN}/") for text in texts) else When.ALWAYS
        return [ScriptPath(*found, self.span(at, site), when) for found in map(split_path, texts) if found]


def split_path(text: str) -> tuple[PathStart, str] | None:
    first, slash, rest = text.partition("/")
    start = _STARTS.get(first, PathStart.WORKING)
    path = posixpath.normpath(text if start is PathStart.WORKING else rest.lstrip("/"))
    is_lost = text.rfind("/..") > text.find(UNKNOWN) >= 0  # The unknown part may be several folders.
    if not text or first.startswith(UNKNOWN) or is_lost or "://" in text or (first == "" and not slash):
        return None
    return None if any(mark in path for mark in (SCRIPT_FOLDER, HOME_FOLDER, OWN_NAME)) else (start, path)


def _unconditional(site: Site) -> When:
    return When.AS_MAIN if site.guards & _AS_MAIN else When.ALWAYS
