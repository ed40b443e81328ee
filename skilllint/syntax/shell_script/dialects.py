"""Finds what only some shells understand: bash beyond POSIX, and bash 4 beyond the 3.2 of macOS."""

from collections.abc import Iterator

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.shell import ShellCommand, ShellText
from skilllint.syntax.text import Span
from skilllint.syntax.trees import captures

_QUERY = """
["[[" "((" "<<<" "<(" ">(" "&>" "&>>" "|&" ";&" ";;&" "function" "select"] @token
(variable_assignment "+=" @token)
(array) @array
(brace_expression) @range
(expansion) @expansion
"""
_BASH_4_TOKENS = ("&>>", "|&", ";&", ";;&")
_BASH_EXPANSION = regex(r"\$\{(?:![\w]|#?\w++\[|(?:\w++|[@*])(?:[/^,@]|:(?![-=?+])))")
_BASH_4_EXPANSION = regex(r"\$\{\w++(?:(?:\[[^\]]{1,40}+\])?(?:[\^,]|@[QEPAaUuL]\})|\[-\d++\])")
_BASH_BUILTINS = frozenset(
    ["source", "declare", "typeset", "shopt", "pushd", "popd", "let", "mapfile", "readarray", "compgen", "disown"]
)
_BASH_OPTIONS = {"read": "adnNstu", "local": "aAinr", "readonly": "aA", "export": "fn", "printf": "v", "set": "E"}
_BASH_4_OPTIONS = {"declare": "Agnlu", "typeset": "Agnlu", "local": "Anlu", "readonly": "A", "read": "iN", "wait": "n"}
_BASH_4_ARGUMENTS = {"shopt": ("globstar", "lastpipe", "inherit_errexit"), "[[": ("-v",)}
_BASH_ARGUMENTS = {"set": ("pipefail",), "trap": ("ERR", "RETURN"), "[": ("==",), "test": ("==",)}
BASH_4_CLUE = regex(
    r"mapfile|readarray|globstar|lastpipe|inherit_errexit|&>>|\|&|;&|\[\[ (?:! )?-v |wait -n"
    r"|(?:declare|typeset|local|readonly) -[a-z]{0,3}[Agnlu]|read (?:-\w++ ){0,3}-\w{0,3}[iN]|"
    + r"\$\{\w++(?:\[[^\]]{1,40}+\])?[\^,@]|\[-\d++\]\}",
    start=r"mapfile|read(?:array|only -| -)|globstar|lastpipe|inherit_errexit|&>>|[|;]&|\[\[ (?:! )?-v |wait -n"
    r"|(?:declare|typeset|local) -|\$\{[\w?]+[\[^,@]|\[-",
)
"""Matches every text in which `bash_4_features` finds anything."""


class Feature(NamedTuple):
    span: Span
    name: str
    """The feature as a message names it."""


def bashisms(shell: ShellText) -> list[Feature]:
    """Return what dash, the `sh` of Debian and Ubuntu, refuses or misreads. A script that tests for bash has none."""
    if "BASH_VERSION" in shell.text or "exec bash" in shell.text:
        return []
    nodes = captures(shell.tree, _QUERY)
    tokens = (node for node in nodes["token"] if not shell.text.endswith("$", 0, node.start_byte))
    found = [Feature(shell.span_of(node), f"`{node.type}`") for node in tokens]
    found += (Feature(shell.span_of(node), "an array") for node in nodes["array"])
    found += (Feature(shell.span_of(node), "a range in braces") for node in nodes["range"])
    expansions = (node for node in nodes["expansion"] if _BASH_EXPANSION.match(shell.text, node.start_byte))
    found += (Feature(shell.span_of(node), "this form of `${...}`") for node in expansions)
    for command in shell.commands:
        if (command.name == "set" and command.subshell) or (command.name == "shopt" and command.is_guarded):
            continue  # A probe.
        if command.name in _BASH_BUILTINS:
            found.append(Feature(command.words[0].span, f"`{command.name}`"))
        elif not (command.name == "set" and command.is_conditional):
            found += _arguments(command, _BASH_OPTIONS, _BASH_ARGUMENTS)
    return sorted(found)


def bash_4_features(shell: ShellText) -> list[Feature]:
    """Return what bash 3.2 lacks, except in commands whose failure is handled."""
    nodes = captures(shell.tree, _QUERY)
    found = [Feature(shell.span_of(node), f"`{node.type}`") for node in nodes["token"] if node.type in _BASH_4_TOKENS]
    expansions = (node for node in nodes["expansion"] if _BASH_4_EXPANSION.match(shell.text, node.start_byte))
    found += (Feature(shell.span_of(node), "this form of `${...}`") for node in expansions)
    for command in shell.commands:
        if command.name in ("mapfile", "readarray"):
            found.append(Feature(command.words[0].span, f"`{command.name}`"))
        elif not command.is_guarded or command.name == "[[":
            found += _arguments(command, _BASH_4_OPTIONS, _BASH_4_ARGUMENTS)
    return sorted(found)


def _arguments(command: ShellCommand, options: dict[str, str], words: dict[str, tuple[str, ...]]) -> Iterator[Feature]:
    """Yield the leading options and the arguments of a builtin that the two tables list for it."""
    name, is_leading = command.name, True
    for word in command.words[1:] if name in options or name in words else ():
        is_leading = is_leading and word.text[:1] == "-" and word.text[1:].isalpha()
        letter = next((letter for letter in word.text if letter in options.get(name, "")), "") if is_leading else ""
        if letter:
            yield Feature(word.span, f"`{name} -{letter}`")
        elif word.text in words.get(name, ()) and word.span.end - word.span.start == len(word.text):
            yield Feature(word.span, f"`{word.text}` in `{name}`")
