"""Gathers the facts of a JavaScript or TypeScript script."""

from bisect import bisect_left
from typing import TYPE_CHECKING

from skilllint.lazy import regex
from skilllint.syntax.javascript.environment import variables_read
from skilllint.syntax.javascript.parse import JavaScriptText, arguments_of, span_of
from skilllint.syntax.javascript.values import NodeValues
from skilllint.syntax.script_facts import UNKNOWN, Import, PathStart, ScriptFacts, ScriptPath, Use, When
from skilllint.syntax.script_values import FoundFacts, addresses_in, is_script_name, path_of
from skilllint.syntax.text import Span
from skilllint.syntax.trees import ancestors, first_children

if TYPE_CHECKING:
    from tree_sitter import Node

_READS = frozenset(["readFile", "readTextFile", "createReadStream", "readdir", "copyFile", "cp"])
_WRITES = frozenset(["writeFile", "writeTextFile", "appendFile", "createWriteStream", "mkdir", "unlink", "rm"])
_WRITES_SECOND = frozenset(["copyFile", "cp", "rename", "symlink"])
_TESTS = frozenset(["exists", "access", "stat", "lstat", "pathExists"])
_PROCESSES = frozenset(["exec", "execFile", "spawn", "fork", "execa", "execAsync", "execFileAsync", "Command", "$"])
_PROCESS_OWNERS = ("", "cp", "Bun", "Deno", "child", "proc")
_PROCESS_CLUES = ("child_process", "execa", "Bun.spawn", "Bun.$", "Deno.Command", "zx", '"bun"', "'bun'")
_PROMPT_LIBRARIES = ("inquirer", "@inquirer/", "prompts", "enquirer", "@clack/prompts", "prompt-sync", "readline-sync")
_PROMPTS = frozenset(["prompt", "prompts", "input", "confirm", "select", "password", "text"])
_REQUESTS = frozenset(["fetch", "axios", "axios.get", "axios.post", "got", "WebSocket", "https.get", "http.get"])
_ADDRESS_CLUE = regex(r"://|git@")
_HOST_OPTION = regex(r"""\b(?:hostname|host)["']?: ?([\w"'`])""")
_SHELL_SYNTAX = regex(r"""[|&;=`$('"\n]""")
_MOST_OPTIONS = 500


def javascript_facts(script: JavaScriptText, *, with_surroundings: bool = True) -> ScriptFacts:
    if script.is_past_limit:
        return ScriptFacts(unread=(Use("a script past the parser's limits", Span(0, 0)),))
    reader = _JavaScriptReader(script)
    reader.read()
    if with_surroundings:
        reader.read_surroundings()
    is_empty = all(node.type in ("comment", "hash_bang_line") for node in script.tree.root_node.children)
    return reader.found.finished(is_empty=is_empty)


class _JavaScriptReader:
    def __init__(self, script: JavaScriptText) -> None:
        self._script = script
        self._values = NodeValues(script)
        self.found = FoundFacts()

    def read(self) -> None:
        script, found = self._script, self.found
        if script.error:
            found.unread.append(Use("a part that does not parse", span_of(script.error)))
        self._find_imports()
        starts_processes = any(clue in script.text for clue in _PROCESS_CLUES)
        has_prompts = any(request.name.startswith(_PROMPT_LIBRARIES) for request in script.requests)
        for callee, call in script.calls:
            owner, _, name = callee.rpartition(".")
            name = name.removesuffix("Sync")
            if name in _PROCESSES and starts_processes:
                if owner in _PROCESS_OWNERS or "child" in owner.lower() or name not in ("exec", "fork"):
                    self._add_process(name, call)
            elif name == "question" or (has_prompts and name in _PROMPTS and owner in ("", "inquirer", "p")):
                self._add_prompt(callee, call)
            elif callee in ("eval", "Function"):
                found.unread.append(Use("code built at run time", span_of(call)))
            elif callee in _REQUESTS and self._first(call).startswith(UNKNOWN):
                found.add_host(UNKNOWN, span_of(call), self._when(call.start_byte))
            elif callee in ("require", "import"):
                self._add_computed_import(call)
            else:
                self._add_files({"Bun.file": "readFile", "Bun.write": "writeFile"}.get(callee, name), call)

    def read_surroundings(self) -> None:
        self._find_hosts()
        for name, span in variables_read(self._script, self._values):
            if name == UNKNOWN:
                self.found.unread.append(Use("an environment variable named at run time", span))
            else:
                self.found.environment.append(Use(name, span, self._when(span.start)))

    def _when(self, offset: int) -> When:
        script = self._script
        if offset in script.guarded:
            return When.GUARDED
        is_unsure = offset in script.conditional or (offset in script.functions and offset not in script.started)
        return When.IF_CALLED if is_unsure else When.ALWAYS

    def _first(self, call: "Node") -> str:
        return self._values.of(next(iter(arguments_of(call)), None))

    def _find_imports(self) -> None:
        script = self._script
        for name, span, keyword, node in script.requests:
            is_caught = keyword == "import()" and script.text.startswith((".catch", ".then"), node.end_byte)
            when = When.GUARDED if is_caught or span.start in script.conditional else self._when(span.start)
            is_relative = name.startswith(("./", "../")) or name in (".", "..")
            path = ScriptPath(PathStart.SCRIPT, name, span, when) if is_relative else None
            self.found.imports.append(Import(name, span, when, path))

    def _add_computed_import(self, call: "Node") -> None:
        if (arguments := arguments_of(call)) and self._script.literal(arguments[0]) is None:
            span = span_of(arguments[0])
            when = When.GUARDED if span.start in self._script.conditional else self._when(span.start)
            path = path_of(self._values.of(arguments[0]), span, when)
            if path and path.start is PathStart.SCRIPT and UNKNOWN not in path.path:
                self.found.imports.append(Import(path.path, span, when, path))
            else:
                self.found.unread.append(Use("a module named at run time", span, when))

    def _add_files(self, name: str, call: "Node") -> None:
        found = self.found
        first = found.reads if name in _READS else found.writes if name in _WRITES else found.tested
        if first is not found.tested or name in _TESTS or name in _WRITES_SECOND:
            uses = [first, found.writes] if name in _WRITES_SECOND else [first]
            is_caught = self._script.text.startswith(".catch", call.end_byte)
            when = When.GUARDED if is_caught else self._when(call.start_byte)
            for paths, node in zip(uses, arguments_of(call), strict=False):
                found.add_path(paths, self._values.of(node), span_of(node), when)

    def _add_process(self, name: str, call: "Node") -> None:
        span, when = span_of(call), self._when(call.start_byte)
        given = [self._values.definition(node) for node in arguments_of(call)[:2]]
        nodes = [item for node in given for item in (first_children(node, 4) if node.type == "array" else [node])]
        words = ["node"] * (name == "fork") + [self._values.of(node) for node in nodes]
        is_a_line = bool(words) and (name in ("exec", "execAsync", "$") or len(given) == 1 == len(nodes))
        for command in _commands_in(words[0]) if is_a_line and name != "fork" else [words]:
            for program in command[:1]:
                self.found.add_program(program, span, when)
            for script in [word for word in command[:4] if is_script_name(word)][:1]:
                self.found.add_path(self.found.runs, script, span, when)

    def _add_prompt(self, callee: str, call: "Node") -> None:
        script = self._script
        if callee.endswith("question") and "readline" not in script.text:
            return
        is_guarded = call.start_byte in script.conditional or script.asks_for_a_terminal
        self.found.prompts.append(
            Use(callee, span_of(call), When.GUARDED if is_guarded else self._when(call.start_byte))
        )

    def _find_hosts(self) -> None:
        script = self._script
        clues = [clue.start() for clue in _ADDRESS_CLUE.finditer(script.text)]
        for node in script.nodes["string"] if clues else ():
            if bisect_left(clues, node.start_byte) < bisect_left(clues, node.end_byte):
                text = self._values.whole(node)
                for host in addresses_in(text + UNKNOWN * text.endswith("://")):
                    self.found.add_host(host, span_of(node), self._when(node.start_byte))
        for option, _ in zip(_HOST_OPTION.finditer(script.text), range(_MOST_OPTIONS), strict=False):
            node = script.node_at(*option.span(1))
            for value in (node, *ancestors(script.tree, node)[:1]):
                if value.start_byte == option.start(1) and (host := self._values.of(value)) != UNKNOWN:
                    self.found.add_host(host.partition(":")[0], span_of(value), self._when(value.start_byte))


def _commands_in(line: str) -> list[list[str]]:
    if not _SHELL_SYNTAX.search(line):
        return [line.split()]
    from skilllint.syntax.shell import parse_shell

    return [[word.text for word in command.words] for command in parse_shell(line).commands]
