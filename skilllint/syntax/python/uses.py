"""Finds the environment variables, hosts, programs and prompts that a script uses."""

import ast
from collections.abc import Iterator

from skilllint.lazy import regex
from skilllint.syntax.python.outline import Guard, Scope, Site, last_name
from skilllint.syntax.python.script import PythonScript, split_path
from skilllint.syntax.python.values import Expression, argument_of
from skilllint.syntax.script_facts import UNKNOWN, ScriptPath, Use
from skilllint.syntax.script_values import addresses_in, host_of
from skilllint.syntax.shebang import SCRIPT_SUFFIXES

_UNSURE = int(Guard.CONDITION | Guard.AFTER_EXIT)
_SHELL_SYNTAX = regex(r"""[|&;=`$('"\n]""")
_VARIABLE = regex(r"\$\{?([A-Za-z_]\w*+)")
_CONNECTS = (
    *("HTTPConnection", "HTTPSConnection", "SMTP", "SMTP_SSL", "IMAP4", "IMAP4_SSL", "POP3", "POP3_SSL", "FTP"),
    *("FTP_TLS", "create_connection", "open_connection", "gethostbyname", "getaddrinfo"),
)
_REQUESTS = ("get", "post", "put", "patch", "delete", "head", "request", "urlopen", "urlretrieve", "Request")
_CLIENTS = ("requests.", "httpx.", "urllib.request.", "aiohttp.")
_PROCESSES = (
    *("run", "call", "check_call", "check_output", "Popen", "getoutput", "getstatusoutput", "system", "popen"),
    *("execv", "execve", "execvp", "execvpe", "execl", "execlp", "create_subprocess_exec", "create_subprocess_shell"),
)
_ALWAYS_IN_A_SHELL = ("getoutput", "getstatusoutput", "system", "popen", "create_subprocess_shell")
# Projects wrap `os.environ` under these names, often in another module.
_ENVIRONMENT_HELPERS = ("get_env", "get_env_var", "require_env", "_require_env", "required_env", "get_required_env")
_PROMPTS = ("getpass.getpass", "click.prompt", "click.confirm", "typer.prompt", "typer.confirm")


class Uses:
    def __init__(self, script: PythonScript, *, with_surroundings: bool) -> None:
        self._script = script
        self._values = script.values
        self._is_environment: dict[tuple[str, Scope], bool] = {}
        self.environment: list[Use] = []
        self.hosts: list[Use] = []
        self.programs: list[Use] = []
        self.runs: list[ScriptPath] = []
        self.prompts: list[Use] = []
        self.unread: list[Use] = []
        if with_surroundings:
            self._find_environment()
            self._find_addresses()
            self._find_connections()
        self._find_programs()
        self._find_prompts()
        self._find_dynamic_code()

    def _use(self, value: str, node: ast.expr, site: Site) -> Use:
        return Use(value, self._script.span(node, site), self._script.when(site, 0, _UNSURE))

    def _find_environment(self) -> None:
        for key, node, site in self._environment_keys():
            for term in self._values.terms(key, site.scope):
                is_list = isinstance(term.node, ast.List | ast.Tuple)
                for item in self._values.items(term) if is_list else [term]:
                    for name in self._values.texts(*item):
                        self._add(self.environment, name, "an environment variable named at run time", node, site)
        for _, call, site in self._script.calls("expandvars"):
            for text in self._values.texts(argument_of(call, 0), site.scope):
                self.environment += (self._use(name, call, site) for name in _VARIABLE.findall(text))

    def _add(self, found: list[Use], value: str, if_unknown: str, node: ast.expr, site: Site) -> None:
        if not value.isprintable():
            self.unread.append(self._use(if_unknown, node, site))
        elif value:
            found.append(self._use(value, node, site))

    def _keys_given_to_functions(self) -> Iterator[tuple[ast.expr | None, ast.expr, Site]]:
        script = self._script
        for name, call, site in script.calls("getenv", "getenvb", "config"):
            if name != "config" or self._values.full_name(call.func) == "decouple.config":
                yield argument_of(call, 0, "key"), call, site
        for _, call, site in script.calls(*_ENVIRONMENT_HELPERS):
            if isinstance(key := argument_of(call, 0), ast.Constant) and str(key.value).isupper():
                yield key, call, site
        for _, call, site in script.calls("option", "argument", "Option", "Argument"):
            if key := argument_of(call, -1, "envvar"):
                yield key, call, site

    def _environment_keys(self) -> Iterator[tuple[ast.expr | None, ast.expr, Site]]:
        script, outline = self._script, self._script.outline
        yield from self._keys_given_to_functions()
        if "environ" not in script.tree.text:
            return
        for name, call, site in script.calls("get", "pop", "setdefault", "items", "keys", "values"):
            if isinstance(call.func, ast.Attribute) and self._stands_for_environment(call.func.value, site.scope):
                yield argument_of(call, 0, "key") if name in ("get", "pop", "setdefault") else None, call, site
        for node, site in outline.subscripts:
            if isinstance(node.ctx, ast.Load) and self._stands_for_environment(node.value, site.scope):
                yield node.slice, node, site
        for test, site in outline.comparisons:
            is_membership = isinstance(test.ops[0], ast.In | ast.NotIn)
            if is_membership and self._stands_for_environment(test.comparators[0], site.scope):
                yield test.left, test, site

    def _stands_for_environment(self, node: ast.expr, scope: Scope) -> bool:
        if not isinstance(node, ast.Name):
            return any(self._is_environ(term, 0) for term in self._values.terms(node, scope))
        if (key := (node.id, scope)) not in self._is_environment:
            self._is_environment[key] = any(self._is_environ(term, 0) for term in self._values.terms(node, scope))
        return self._is_environment[key]

    def _is_environ(self, term: Expression, depth: int) -> bool:
        """Return whether an expression is `os.environ`, or a copy of it."""
        node, sources = term.node, list[ast.expr]()
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "copy":
            sources = [node.func.value]
        elif isinstance(node, ast.Call) and last_name(node.func) in ("dict", "ChainMap"):
            sources = node.args
        elif isinstance(node, ast.Dict):
            sources = [value for key, value in zip(node.keys[:8], node.values, strict=False) if key is None]
        elif isinstance(node, ast.Attribute):
            return node.attr in ("environ", "environb")
        inner = (found for source in sources[:8] for found in self._values.terms(source, term.scope))
        is_copy = depth < 2 and any(self._is_environ(found, depth + 1) for found in inner)
        return is_copy or self._values.full_name(node) in ("os.environ", "os.environb")

    def _find_addresses(self) -> None:
        for node, site in self._script.outline.addresses:
            for text in self._values.texts(node, site.scope):
                for host in addresses_in(text):
                    self._add_host(host, node, site)

    def _find_connections(self) -> None:
        for name, call, site in self._script.calls(*_CONNECTS, "connect", "Redis", "MongoClient"):
            given = argument_of(call, 0 if name in (*_CONNECTS, "connect") else -1, "host", "hostname")
            for term in self._values.terms(given, site.scope) if given else ():
                is_pair = isinstance(term.node, ast.Tuple)
                if is_pair or name != "connect" or not call.args:
                    for item in self._values.items(term, 0) if is_pair else [term]:
                        for host in self._values.texts(*item):
                            self._add_host(host.partition(":")[0], call, site)
        for name, call, site in self._script.calls(*_REQUESTS):
            if self._values.full_name(call.func).startswith(_CLIENTS):
                for term in self._values.terms(argument_of(call, int(name == "request"), "url"), site.scope):
                    is_request = isinstance(term.node, ast.Call) and last_name(term.node.func) == "Request"
                    if not is_request and all(text.startswith(UNKNOWN) for text in self._values.texts(*term)):
                        self._add_host(UNKNOWN, call, site)

    def _add_host(self, written: str, node: ast.expr, site: Site) -> None:
        if (host := host_of(written)) == UNKNOWN:
            self.unread.append(self._use("an address built at run time", node, site))
        elif host:
            self.hosts.append(self._use(host, node, site))

    def _find_programs(self) -> None:
        for name, call, site in self._script.calls(*_PROCESSES):
            if not self._values.full_name(call.func).startswith(
                ("subprocess.", "os.", "asyncio.create", "asyncio.sub")
            ):
                continue
            is_spread = name.startswith(("execl", "create_subprocess_exec"))
            command = ast.Tuple(call.args, ast.Load()) if is_spread else argument_of(call, 0, "args", "cmd", "command")
            in_shell = name in _ALWAYS_IN_A_SHELL or bool(getattr(argument_of(call, -1, "shell"), "value", False))
            for term in self._values.terms(command, site.scope):
                for words in self._commands(term, in_shell=in_shell):
                    self._add_command(words, call, site)

    def _commands(self, term: Expression, *, in_shell: bool, depth: int = 0) -> Iterator[list[list[str]]]:
        """Yield each command as its first words, each of which is a list of the texts that it may be."""
        node, scope = term
        inner: ast.expr | None = None
        if isinstance(node, ast.List | ast.Tuple) and node.elts:
            if not isinstance(node.elts[0], ast.Starred):
                yield [self._values.texts(word, scope) for word in node.elts[:4]]
                return
            inner = node.elts[0].value
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add) and not in_shell:
            inner = node.left
        elif isinstance(node, ast.Call) and last_name(node.func) in ("split", "list"):
            inner = argument_of(node, 0) or getattr(node.func, "value", None)
        if inner and depth < 4:
            for found in self._values.terms(inner, scope):
                yield from self._commands(found, in_shell=in_shell, depth=depth + 1)
            return
        for text in self._values.texts(node, scope):
            yield from ([[word] for word in words[:4]] for words in _split(text, in_shell=in_shell) if words)

    def _add_command(self, words: list[list[str]], call: ast.Call, site: Site) -> None:
        for program in words[0]:
            self._add(self.programs, program.rpartition("/")[2], "a command built at run time", call, site)
        for text in (text for texts in words for text in texts):
            if "." + text.rpartition(".")[2] in SCRIPT_SUFFIXES and (path := split_path(text)):
                when = self._script.when(site, int(Guard.CATCHES_FILE), _UNSURE)
                self.runs.append(ScriptPath(*path, self._script.span(call, site), when))
                return

    def _find_prompts(self) -> None:
        script = self._script
        for name, call, site in script.calls("input", "getpass", "prompt", "confirm", "ask"):
            full = self._values.full_name(call.func)
            is_builtin = name == "input" and isinstance(call.func, ast.Name) and "input" not in script.outline.functions
            if (is_builtin and not full) or full in _PROMPTS or full.startswith("rich.prompt."):
                when = script.when(site, _UNSURE | Guard.CATCHES_INPUT)
                self.prompts.append(Use(full or name, script.span(call, site), when))

    def _find_dynamic_code(self) -> None:
        for name, call, site in self._script.calls("eval", "exec", "import_module", "__import__"):
            if name in ("eval", "exec"):
                if isinstance(call.func, ast.Name):
                    self.unread.append(self._use("code built at run time", call, site))
            elif any(UNKNOWN in text for text in self._values.texts(argument_of(call, 0, "name"), site.scope)):
                self.unread.append(self._use("a module named at run time", call, site))


def _split(text: str, *, in_shell: bool) -> list[list[str]]:
    """Return the words of each command in a text."""
    if not in_shell or not _SHELL_SYNTAX.search(text):
        return [text.split()]
    from skilllint.syntax.shell import parse_shell

    return [[word.text for word in command.words] for command in parse_shell(text).commands]
