"""Reads from a command's words which program it starts, and which script."""

from collections.abc import Sequence
from itertools import pairwise

from skilllint.fs.paths import name_of, suffix_of
from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.shebang import SCRIPT_SUFFIXES
from skilllint.syntax.shell import Word

# Each table gives a program's options that take a value in the next word.
_WRAPPERS = {
    "env": "-u -C --unset --chdir",
    "sudo": "-u -g -h -p -C -D --user",
    "timeout": "-s -k --signal --kill-after",
    "gtimeout": "-s -k --signal --kill-after",
    "nice": "-n",
    "xargs": "-I -n -P -L -d -a -s",
    "watch": "-n",
    "stdbuf": "-i -o -e",
    **dict.fromkeys(["exec", "time", "nohup", "command", "caffeinate", "setsid", "xvfb-run"], ""),
}
_ENVIRONMENT_LOADERS = frozenset(["dotenv", "dotenvx", "op", "doppler", "infisical", "mise"])
"""These run the command that follows `--`."""
_UV = (
    "--with --with-requirements --with-editable -w --python -p --project --directory --extra --group --package "
    "--env-file --index --index-url --extra-index-url --default-index --from --cache-dir --config-file"
)
_LAUNCHERS = {
    "uv run": _UV,
    "uvx": _UV,
    "npx": "-p --package --prefix",
    "bunx": "-p --package",
    "npm exec": "-p --package --prefix",
    "pipx run": "--spec --python",
    "conda run": "-n -p --name --prefix",
    **dict.fromkeys(["pnpm exec", "pnpm dlx", "yarn dlx", "poetry run", "pipenv run", "pdm run", "pixi run"], ""),
    **dict.fromkeys(["hatch run", "bundle exec"], ""),
}
_NODE = "-r --require --import --loader --experimental-loader --env-file --tsconfig --project -P --cwd --config"
_SHELL = ("-o -O +o", "-c -s -n")
# The second text lists the options with which the interpreter runs no file.
_INTERPRETERS = {
    "python": ("-W -X", "-c -V --version -"),
    "py": ("-W -X", "-c -V --version -"),
    **dict.fromkeys(["bash", "sh", "zsh", "dash", "ksh", "fish"], _SHELL),
    **dict.fromkeys(["node", "tsx", "ts-node", "bun"], (_NODE, "-e -p --eval --print -c --check -v --version -")),
    "deno": ("--config -c --import-map", "eval"),
    **dict.fromkeys(["ruby", "perl", "php", "Rscript", "osascript", "swift", "lua"], ("-I -l", "-e -E -r -pe -ne -c")),
    **dict.fromkeys(["pwsh", "powershell"], ("-ExecutionPolicy -ep -WorkingDirectory", "-Command -c")),
    "source": ("", ""),
}
_INTERPRETER_VARIABLE = regex(r"(?i)\$\{?(?:\w*?_)??(PY|PYTHON|NODE|BUN)3?(?:_(?:BIN|X|CMD|EXE|PATH))?(?::-[^}]*+)?\}?")
_ASSIGNMENT = regex(r"[A-Za-z_]\w*+=")
_RUN_SUFFIXES = SCRIPT_SUFFIXES | {".tsx", ".jsx", ".cts", ".php", ".swift", ".r", ".fish", ".bat", ".cmd", ".exe"}
_MOST_WRAPPERS = 8


class Launch(NamedTuple):
    program: Word | None
    """The first word after wrappers such as `env` and `sudo`."""
    arguments: tuple[Word, ...] = ()
    """All the words after the program."""
    launcher: str = ""
    """A program that prepares an environment first, such as `uv run` or `npx`."""
    interpreter: str = ""
    """The interpreter without folder or version, such as `python` or `source`. It is empty if none is named."""
    options: tuple[Word, ...] = ()
    """The words between the program and the script."""
    script: Word | None = None
    """The file that is run, or the module after `-m`."""
    script_arguments: tuple[Word, ...] = ()
    is_module: bool = False

    @property
    def is_direct(self) -> bool:
        """Return whether the script is started by its own path, which takes a shebang and the execute bit."""
        return self.script is not None and not self.interpreter and not self.launcher


def launch_of(words: Sequence[Word]) -> Launch:
    rest = _unwrapped(tuple(words))
    if not rest:
        return Launch(None)
    launcher, inner = _launched(rest)
    interpreter = interpreter_named(inner[0].text) if inner else ""
    is_module = bool(inner) and launcher == "uv run" and rest[-len(inner) - 1].text in ("-m", "--module")
    if interpreter:
        inner, is_module = _interpreted(interpreter, inner[1:])
    elif inner and not is_module and not _is_a_path(inner[0].text, may_be_bare=bool(launcher)):
        inner = ()
    options = rest[1 : len(rest) - len(inner)]
    return Launch(rest[0], rest[1:], launcher, interpreter, options, inner[0] if inner else None, inner[1:], is_module)


def shell_text_of(launch: Launch) -> Word | None:
    """Return the text that a shell is given with `-c`."""
    if launch.script is None and launch.interpreter in ("bash", "sh", "zsh", "dash", "ksh"):
        for option, word in pairwise(launch.options):
            if option.text[:1] == "-" and option.text[1:].isalpha() and option.text.endswith("c"):
                return word
    return None


def interpreter_named(word: str) -> str:
    """Return the interpreter that a word such as `python3.12`, `.venv/bin/python` or `$PYTHON` names, if any."""
    if word == ".":
        return "source"
    if word.startswith("$") and (variable := _INTERPRETER_VARIABLE.fullmatch(word[:80])):
        return "python" if variable[1].lower() == "py" else variable[1].lower()
    name = name_of(word).partition("@")[0].removesuffix(".exe").rstrip("0123456789.")
    return ("python" if name == "py" else name) if name in _INTERPRETERS else ""


def _is_a_path(word: str, *, may_be_bare: bool) -> bool:
    if "://" in word or word.startswith("@"):
        return False
    if suffix := suffix_of(word):
        return suffix in _RUN_SUFFIXES and (may_be_bare or "/" in word)
    return "/" in word.strip("/") and not word.endswith("/")


def _after_options(words: tuple[Word, ...], with_value: str) -> tuple[Word, ...]:
    index, valued = 0, with_value.split()
    while index < len(words) and words[index].text.startswith(("-", "[-")):
        index += 2 if words[index].text in valued else 1
    return words[index:]


def _unwrapped(words: tuple[Word, ...]) -> tuple[Word, ...]:
    texts = [word.text for word in words[:20]]
    if "--" in texts and not _ENVIRONMENT_LOADERS.isdisjoint(texts[: min(texts.index("--"), 3)]):
        words = words[texts.index("--") + 1 :] or words
    for _ in range(_MOST_WRAPPERS):
        name = name_of(words[0].text) if words else ""
        if name not in _WRAPPERS or (name == "command" and words[1:] and words[1].text in ("-v", "-V")):
            break
        rest = _after_options(words[1:], _WRAPPERS[name])[name.endswith("timeout") :]
        start = next((index for index, word in enumerate(rest) if not _ASSIGNMENT.match(word.text)), None)
        if start is None:
            break
        words = rest[start:]
    return words


def _launched(words: tuple[Word, ...]) -> tuple[str, tuple[Word, ...]]:
    """Return the launcher, and the command that it starts."""
    name = name_of(words[0].text)
    if name in _LAUNCHERS:
        return name, _after_options(words[1:], _LAUNCHERS[name])
    rest = _after_options(words[1:], _UV) if name == "uv" else words[1:]
    if rest and (launcher := f"{name} {rest[0].text}") in _LAUNCHERS:
        return launcher, _after_options(rest[1:], _LAUNCHERS[launcher])
    return "", words


def _interpreted(interpreter: str, words: tuple[Word, ...]) -> tuple[tuple[Word, ...], bool]:
    """Return the script and its arguments, and whether it is a module."""
    valued, without_file = (options.split() for options in _INTERPRETERS[interpreter])
    has_subcommands, index = interpreter in ("bun", "deno", "tsx", "swift"), 0
    while index < len(words):
        text = words[index].text
        is_cluster = interpreter.endswith("sh") and text[:1] == "-" and text[1:2].islower() and text.endswith("c")
        if text in without_file or is_cluster:
            break
        if text == "-m" and interpreter == "python":
            return words[index + 1 :], True
        if not text.startswith("-") and not (has_subcommands and text in ("run", "watch")):
            is_a_file = not has_subcommands or "/" in text or "." in text or "$" in text
            return words[index:] if is_a_file else (), False
        index += 2 if text in valued else 1
    return (), False
