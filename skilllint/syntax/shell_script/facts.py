"""Gathers the facts of a shell script."""

from skilllint.lazy import regex
from skilllint.syntax.launch import Launch, launch_of
from skilllint.syntax.script_facts import UNKNOWN, Import, ScriptFacts, Use, When
from skilllint.syntax.script_values import FoundFacts, addresses_in, path_of
from skilllint.syntax.shell import ShellCommand, ShellText, Word
from skilllint.syntax.shell_script.environment import variables_read
from skilllint.syntax.shell_script.values import ShellValues
from skilllint.syntax.text import Span
from skilllint.syntax.trees import Regions, captures, is_unsearchable

_QUERY = """
(simple_expansion (variable_name) @variable)
(expansion . (variable_name) @variable)
(for_statement variable: (_) @loop_variable)
(function_definition name: (_) @function_name) @function
(comment) @comment
"select" @select
"""
_BUILTINS = frozenset(
    """. : [ [[ alias bg break builtin caller cd command compgen complete continue declare dirs disown echo eval exec
    exit export false fg getopts hash jobs kill let local mapfile popd printf pushd pwd read readarray readonly return
    set shift shopt source test times trap true type typeset ulimit umask unalias unset wait""".split()  # noqa: SIM905
)
_READERS = ("cat", "cp", "head", "tail", "wc", "sort", "base64")
_READERS_OF_OPTIONS = {"jq": ("-f", "--from-file"), "awk": ("-f",), "sed": ("-f",), "psql": ("-f",), "pip": ("-r",)}
_WRITERS = ("tee", "touch", "mkdir", "rm", "mv", "ln")
_OUTPUT_OPTIONS = ("-o", "-O", "--output", "--out", "--outfile")
_FILE_TESTS = ("-e", "-f", "-d", "-r", "-s", "-x")
_CONNECTS = ("curl", "wget", "ssh", "scp", "sftp", "rsync", "nc", "ping", "dig", "nslookup", "telnet")
_BARE_HOST = regex(r"(?:[\w.-]++@)?((?:[a-z\d-]++\.)+[a-z\d]++)(?:[:/].*+)?")
_FILE_NAME = regex(r"\.(?:json|txt|html?|xml|csv|md|log|sh|py|js|gz|tgz|zip|pem|png|pdf|ya?ml|out|tmp)\Z")
_ADDRESS_START = regex(r"(?:\b[a-z]{2,12}://|\bgit@)[^\s\"'/]{1,300}+")
_VARIABLE = regex(r"\$\{(\w++)(?::?[-=]([\w.-]++))?[^}]*+\}?|\$(\w++)|\$\(.*+")
_TERMINAL_TEST = regex(r"-t [012]\b|\btty -s", start="-t [012]|tty -s")
_QUESTION = regex(r"(?i)(?:[?:>]|\[y/n\]|\(y/n\))\s*+\Z|press enter")


def shell_facts(shell: ShellText, *, with_surroundings: bool = True) -> ScriptFacts:
    if shell.is_past_limit or is_unsearchable(shell.tree):
        return ScriptFacts(unread=(Use("a script past the parser's limits", Span(0, 0)),))
    reader = _ShellReader(shell)
    reader.read()
    if with_surroundings:
        reader.read_surroundings()
    return reader.found.finished(is_empty=all(node.type == "comment" for node in shell.tree.root_node.children))


class _ShellReader:
    def __init__(self, shell: ShellText) -> None:
        self._shell = shell
        self._values = ShellValues(shell)
        self._nodes = captures(shell.tree, _QUERY)
        self._functions = {shell.text_of(node) for node in self._nodes["function_name"]}
        self._started = self._started_functions()
        self._tests_for_a_terminal = _TERMINAL_TEST.search(shell.text) is not None
        self.found = FoundFacts()

    def _started_functions(self) -> set[str]:
        """Return the functions that every run calls. The top level has the empty name."""
        callees: dict[str, set[str]] = {}
        for command in self._shell.commands:
            if not command.is_conditional and not command.is_guarded and not _has_input(command):
                callees.setdefault(command.function, set()).add(command.name)
        started, waiting = {""}, [""]
        while waiting:
            waiting += (more := (callees.get(waiting.pop(), set()) & self._functions) - started)
            started |= more
        return started

    def read(self) -> None:
        shell, found = self._shell, self.found
        if shell.error:
            found.unread.append(Use("a part that does not parse", shell.error))
        self._values.variables.update((shell.text_of(node), UNKNOWN) for node in self._nodes["loop_variable"])
        before = None
        for command in shell.commands:
            is_unsure = command.is_conditional or command.function not in self._started
            when = When.GUARDED if command.is_guarded else When.IF_CALLED if is_unsure else When.ALWAYS
            self._add_command(command, launch_of(command.words), when)
            if command.name == "read" and _is_a_prompt(command, before):
                is_timed = any(word.text[:1] == "-" and "t" in word.text[:5] for word in command.words)
                is_optional = is_timed or command.is_conditional or self._tests_for_a_terminal
                found.prompts.append(Use("read", command.span, When.GUARDED if is_optional else when))
            self._values.follow(command)
            before = command
        for node in self._nodes["select"]:
            is_sure = not self._tests_for_a_terminal and shell.text.endswith("\n", 0, node.start_byte)
            found.prompts.append(Use("select", shell.span_of(node), When.ALWAYS if is_sure else When.GUARDED))

    def read_surroundings(self) -> None:
        self.found.environment += (Use(name, span) for name, span in variables_read(self._shell, self._nodes))
        self._find_addresses()

    def _add_command(self, command: ShellCommand, launch: Launch, when: When) -> None:
        found, values = self.found, self._values
        for operator, target in command.redirects:
            if operator.lstrip("0123456789&") in ("<", ">", ">>", ">|"):
                found.add_path(found.reads if "<" in operator else found.writes, values.path(target), target.span, when)
        if launch.program is None or launch.program.text in self._functions:
            return
        name = launch.program.text
        if launch.interpreter == "source" and launch.script:
            self._add_source(launch.script, when)
        elif name == "eval":
            found.unread.append(Use("code built at run time", command.span, when))
        elif name not in _BUILTINS:
            for word in dict.fromkeys([command.words[0], launch.program]):
                if word.text not in _BUILTINS:
                    found.add_program(values.of(word).partition(" ")[0], word.span, when)
            if launch.script and not launch.is_module:
                found.add_path(found.runs, values.path(launch.script), launch.script.span, when)
            elif not launch.program.is_literal and "/" in values.of(launch.program):
                found.add_path(found.runs, values.path(launch.program), launch.program.span, when)
        self._add_arguments(name, launch.arguments, when)

    def _add_source(self, word: Word, when: When) -> None:
        path = path_of(self._values.path(word), word.span, when)
        self.found.imports.append(Import(word.text, word.span, when, path))
        if path is None:
            self.found.unread.append(Use("a script named at run time", word.span, when))

    def _add_arguments(self, name: str, words: tuple[Word, ...], when: When) -> None:
        found, option = self.found, ""
        for word in words:
            paths, is_operand = None, not word.text.startswith("-") and not word.text.isdigit()
            if name in ("[", "[[", "test"):
                paths = found.tested if option in _FILE_TESTS else None
            elif option in _OUTPUT_OPTIONS or name in _WRITERS or (name == "cp" and word is words[-1]):
                paths = found.writes
            elif name in _READERS or option in _READERS_OF_OPTIONS.get(name, ()):
                paths = found.reads
            elif name in _CONNECTS and is_operand:
                found.add_host(_bare_host(self._values.of(word)), word.span, when)
            if paths is not None and is_operand:
                found.add_path(paths, self._values.path(word), word.span, when)
            option = word.text

    def _find_addresses(self) -> None:
        comments, variables = Regions(self._nodes["comment"]), self._values.variables
        for match in _ADDRESS_START.finditer(self._shell.text):
            if match.start() not in comments:
                text = _VARIABLE.sub(lambda use: variables.get(use[1] or use[3], use[2] or UNKNOWN), match[0])
                for host in addresses_in(text):
                    self.found.add_host(host, Span(*match.span()), When.ALWAYS)


def _bare_host(argument: str) -> str:
    """Return the host in an argument such as `user@example.com:path`, if it holds one."""
    host = _BARE_HOST.fullmatch(argument[:300])
    is_a_host = host and not _FILE_NAME.search(host[1]) and not host[1].replace(".", "", 1).isdigit()
    return host[1] if host and is_a_host else ""


def _has_input(command: ShellCommand) -> bool:
    given = (target.text for operator, target in command.redirects if "<" in operator)
    return command.is_piped or any(text != "/dev/tty" for text in given)


def _is_a_prompt(read: ShellCommand, before: ShellCommand | None) -> bool:
    """Return whether a `read` asks a person, and does not take data from its input."""
    options = "".join(word.text for word in read.words if word.text.startswith("-") and word.text[1:].isalpha())
    if _has_input(read) or "u" in options:
        return False
    is_asked = before and before.name in ("echo", "printf") and _QUESTION.search(before.words[-1].text[-80:])
    is_from_terminal = any(target.text == "/dev/tty" for _, target in read.redirects)
    return "p" in options or "s" in options or is_from_terminal or bool(is_asked and not read.is_guarded)
