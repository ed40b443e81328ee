"""Parses shell text into its simple commands, with tree-sitter. Nothing is expanded or run."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from skilllint.lazy import cached, regex
from skilllint.limits import MAX_SHELL_LENGTH, MAX_SHELL_OPERATORS
from skilllint.records import NamedTuple
from skilllint.syntax.text import BOM, Span
from skilllint.syntax.trees import empty_tree, parse_in_time

if TYPE_CHECKING:
    from tree_sitter import Language, Node

_NOT_ASCII = regex(r"[^\x01-\x7f]")
_PLACEHOLDER = regex(
    r"""(?x) (?<!<)<(?![\s<(&])[^<>\n"`]{1,80}+(?<!\s)(?<!\s\d)>
    | (?<![$\\])\{\{[^{}\n"']{1,80}+\}\} | (?<![$\\])\{\w[\w.|/-]{0,80}+\}
    | (?<=\ )\[(?![\s\[])[^\[\]\n]{1,120}+\] | (?<=\w\ )[\w-]++(?>(?:\|[\w-]++)+)(?=\ [-\[]|\ *+$)
    | \.\.\.(?![\w/.])""",
    re.MULTILINE,
)
_PLACEHOLDER_MARKS = ("<", "{", "[", "|", "...")
_SPECIAL = regex(r"""[\\'"$`*?\[{<(]""")
_GLOB = regex(r"(?<!\\)[*?\[{]")
_ESCAPE = regex(r"(?s)\\(?:\r?\n|(.))")
_ESCAPE_IN_STRING = regex(r"""\\(?:\r?\n|([$`"\\]))""")
_LINE_END = regex(r"(?<!\\)\n")
_SIMPLE = frozenset(
    ["command", "declaration_command", "unset_command", "test_command", "variable_assignment", "variable_assignments"]
)
_REDIRECTS = frozenset(["file_redirect", "heredoc_redirect", "herestring_redirect"])
_SUBSTITUTIONS = frozenset(["command_substitution", "process_substitution"])
_TESTS = frozenset(["if_statement", "elif_clause", "while_statement"])
_HOLDERS_OF_WORDS = frozenset(["command_name", "binary_expression", "unary_expression", "parenthesized_expression"])


class Word(NamedTuple):
    text: str
    """The word without its quotes and escapes. Variables, substitutions and placeholders stand as written."""
    span: Span
    is_literal: bool
    """Whether the word holds no variable, substitution, glob or placeholder."""


class Assignment(NamedTuple):
    name: str
    value: Word
    span: Span


class Redirect(NamedTuple):
    operator: str
    """The operator with any descriptor, such as `>`, `2>>`, `<` or `<<`."""
    target: Word


class ShellCommand(NamedTuple):
    """A simple command. `[ -f x ]` and `export A=b` are commands, and `A=b` is one without words."""

    words: tuple[Word, ...]
    span: Span
    assignments: tuple[Assignment, ...]
    redirects: tuple[Redirect, ...]
    is_piped: bool
    """Whether its input comes from a pipe."""
    is_guarded: bool
    """Whether its failure is handled: it stands before `||`, after `!`, or is the test of an `if` or a loop."""
    is_conditional: bool
    """Whether it may not run: it stands after `&&` or `||`, or in the body of an `if`, a `case` or a loop."""
    is_fallback: bool
    """Whether it stands after `||`, `elif` or `else`."""
    function: str
    """The name of the function that holds it, if any."""
    is_substituted: bool
    subshell: Span | None
    """The innermost subshell or substitution around it, past which its `cd` has no effect."""
    node: "Node"

    @property
    def name(self) -> str:
        return self.words[0].text if self.words else ""

    @property
    def is_test(self) -> bool:
        return self.name in ("[", "[[", "test")


class _Setting(NamedTuple):
    """What the statements around a command say about it."""

    redirects: "tuple[Node, ...]" = ()
    is_piped: bool = False
    is_guarded: bool = False
    is_conditional: bool = False
    is_fallback: bool = False
    function: str = ""
    is_substituted: bool = False
    subshell: Span | None = None


class ShellText:
    """A parsed text. A node's byte offsets are offsets into `text`, whose content only `text_of` gives truly."""

    def __init__(self, text: str, offsets: Sequence[int] | None, *, has_placeholders: bool) -> None:
        self.text = text
        self._offsets = offsets
        self.is_past_limit = is_past_shell_limit(text)
        """Whether the text was too large to parse, in which case the tree is empty."""
        self._plain = "" if self.is_past_limit else _plain(text)
        has_placeholders = has_placeholders and any(map(text.__contains__, _PLACEHOLDER_MARKS))
        self._parsed = _PLACEHOLDER.sub(_masked, self._plain) if has_placeholders else self._plain
        tree = parse_in_time(_bash(), self._parsed.encode())
        self.is_past_limit |= tree is None
        self.tree = tree or empty_tree(_bash())

    def text_of(self, node: "Node") -> str:
        return self.text[node.start_byte : node.end_byte]

    def span_of(self, node: "Node") -> Span:
        return self._span(node.start_byte, node.end_byte)

    def _span(self, start: int, end: int) -> Span:
        if self._offsets is None:
            return Span(start, end)
        return Span(self._offsets[start], self._offsets[end - 1] + 1 if end > start else self._offsets[start])

    @cached
    def error(self) -> Span | None:
        """Return the first place that tree-sitter cannot parse. It rejects some valid scripts, so this is no proof."""
        node = self.tree.root_node
        if not node.has_error:
            return None
        while not node.is_error and (inner := next((child for child in node.children if child.has_error), None)):
            node = inner
        return self.span_of(node)

    @cached
    def commands(self) -> list[ShellCommand]:
        """Return the commands in the order in which they start in the text."""
        found: list[ShellCommand] = []
        waiting = [(self.tree.root_node, _Setting())]
        while waiting:
            node, setting = waiting.pop()
            if node.type in _SIMPLE:
                found += self._commands_of(node, setting)
                waiting += _substitutions_in(node, setting, self._parsed)
            else:
                waiting += self._inside(node, setting)
        return sorted(found, key=lambda command: command.span.start)

    def _inside(self, node: "Node", outer: _Setting) -> Iterator[tuple["Node", _Setting]]:
        """Yield the children of a compound node, each with its setting."""
        kind, children = node.type, node.children
        if kind == "redirected_statement":
            redirects = tuple(child for child in children if child.type in _REDIRECTS)
            inner = outer._replace(redirects=(*redirects, *outer.redirects[:8]))
            yield from ((child, outer if child.type in _REDIRECTS else inner) for child in children)
            return
        setting = outer = self._setting_within(node, outer)
        if kind in _TESTS or (kind == "list" and any(child.type == "||" for child in children)):
            setting = outer._replace(is_guarded=True)
        if kind in ("list", "pipeline") and outer.redirects:  # The grammar hangs the last command's on the whole.
            setting = setting._replace(redirects=())
        for child in children:
            token = child.type
            if token in ("|", "|&"):
                setting = setting._replace(is_piped=True)
            elif token in ("&&", "||", "then", "do_group"):
                setting = outer._replace(is_conditional=True, is_fallback=outer.is_fallback or token == "||")
            if child.child_count:
                is_last = outer.redirects and child.end_byte == node.end_byte
                yield child, setting._replace(redirects=outer.redirects) if is_last else setting

    def _setting_within(self, node: "Node", outer: _Setting) -> _Setting:
        kind = node.type
        if kind in _SUBSTITUTIONS:
            return outer._replace(redirects=(), is_substituted=True, subshell=self.span_of(node))
        if kind == "subshell":
            return outer._replace(subshell=self.span_of(node))
        if kind == "function_definition":
            return outer._replace(function=self.text_of(node.child_by_field_name("name") or node))
        if kind == "negated_command":
            return outer._replace(is_guarded=True)
        if kind in ("do_group", "case_item"):
            return outer._replace(is_conditional=True)
        if kind in ("else_clause", "elif_clause"):
            return outer._replace(is_conditional=True, is_fallback=True)
        return outer

    def _commands_of(self, node: "Node", setting: _Setting) -> Iterator[ShellCommand]:
        """Yield a node's command. The grammar at times joins the next line to it, which is parted again here."""
        parts = [node] if node.type == "variable_assignment" else _flattened(node)
        if parts and self._parsed.find("\n", node.start_byte, node.end_byte + 1) < 0:
            yield self._command(node, parts, setting)
            return
        start = 0
        for index in range(1, len(parts) + 1):
            is_last = index == len(parts)
            if is_last or (node.type == "command" and self._ends_a_line(parts[index - 1], parts[index])):
                yield self._command(node, parts[start:index], setting if is_last else setting._replace(redirects=()))
                start, setting = index, setting if is_last else setting._replace(is_piped=False)

    def _ends_a_line(self, before: "Node", after: "Node") -> bool:
        return _LINE_END.search(self._parsed, before.end_byte, after.start_byte + 1) is not None

    def _command(self, node: "Node", parts: "list[Node]", setting: _Setting) -> ShellCommand:
        words, assignments, redirects = [], [], []
        for part in (*parts, *setting.redirects):
            if (kind := part.type) == "variable_assignment":
                assignments.append(self._assignment(part))
            elif kind in _REDIRECTS:
                redirect, arguments = self._redirect(part)
                redirects += redirect
                words += arguments
            elif kind != "comment" and part.end_byte > part.start_byte:
                words.append(self.word(part))
        span = self._span(parts[0].start_byte, parts[-1].end_byte)
        span = Span(span.start, words[-1].span.end) if words and words[-1].span.end > span.end else span
        return ShellCommand(tuple(words), span, tuple(assignments), tuple(redirects), *setting[1:], node)

    def _assignment(self, node: "Node") -> Assignment:
        name, value = node.child_by_field_name("name") or node, node.child_by_field_name("value")
        word = self.word(value) if value else Word("", self._span(node.end_byte, node.end_byte), True)
        return Assignment(self.text_of(name), word, self.span_of(node))

    def _redirect(self, node: "Node") -> tuple[list[Redirect], list[Word]]:
        """Return a node's redirects, and the arguments after them, which the grammar puts in the same node."""
        named = [child for child in node.named_children if child.type != "file_descriptor"]
        if not named:
            return [], []
        operator = self.text[node.start_byte : named[0].start_byte].strip()
        redirects = [Redirect(operator, self.word(named[0]))]
        if node.type != "heredoc_redirect":
            return redirects, [self.word(child) for child in named[1:]]
        redirects += (found for child in named if child.type == "file_redirect" for found in self._redirect(child)[0])
        return redirects, [self.word(child) for child in node.children_by_field_name("argument")]

    def word(self, node: "Node") -> Word:
        """Return any node as one word."""
        start, end = node.byte_range
        start += self._parsed.startswith("\n", start, end)
        text, span = self.text[start:end], self._span(start, end)
        is_literal = self._parsed is self._plain or self._parsed[start:end] == self._plain[start:end]
        if not _SPECIAL.search(text) or not node.is_named:
            return Word(text, span, is_literal)
        if node.type != "concatenation":
            text, is_plain = self._piece(node)
            return Word(text, span, is_literal and is_plain)
        pieces = [self._piece(piece) for piece in node.children]
        return Word("".join(text for text, _ in pieces), span, is_literal and all(plain for _, plain in pieces))

    def _piece(self, node: "Node") -> tuple[str, bool]:
        """Return a part of a word without its quotes, and whether it is literal."""
        kind, text = node.type, self.text_of(node)
        if kind in ("word", "number", "variable_name", "test_operator"):
            return _unescaped(_ESCAPE, text.lstrip("\r\n")), not _GLOB.search(text)
        if kind == "raw_string":
            return text[1:-1], True
        if kind == "ansi_c_string":
            return text[2:-1], "\\" not in text
        if kind != "string":
            return text, False
        is_literal = all(child.type == "string_content" for child in node.named_children)
        return _unescaped(_ESCAPE_IN_STRING, text.lstrip()[1:].removesuffix('"')), is_literal


def parse_shell(text: str, offsets: Sequence[int] | None = None, *, has_placeholders: bool = False) -> ShellText:
    """Parse any text as bash.

    `offsets` gives the place in a file of each character and of the end, for the spans. With `has_placeholders`, what a
    document writes for the reader to fill in, such as `<file>`, `{name}` or `[--force]`, is read as part of a word.
    """
    return ShellText(text, offsets, has_placeholders=has_placeholders)


def is_past_shell_limit(text: str) -> bool:
    """Return whether a text is too large to parse. The parser's time grows with the square of some operators."""
    if len(text) <= MAX_SHELL_OPERATORS:
        return False
    return len(text) > MAX_SHELL_LENGTH or sum(map(text.count, ("|", "${", "<<"))) > MAX_SHELL_OPERATORS


def _plain(text: str) -> str:
    """Return a text of the same length in ASCII with LF, so that the parser's offsets count characters."""
    text = text.replace("\\\r\n", "\\\n ").replace("\r\n", " \n") if "\r" in text else text
    return text if text.isascii() and "\0" not in text else _NOT_ASCII.sub("_", text.replace(BOM, " "))


def _unescaped(escape: re.Pattern[str], text: str) -> str:
    return escape.sub(r"\1", text) if "\\" in text else text


def _masked(placeholder: re.Match[str]) -> str:
    text = placeholder[0]
    return text if text.count('"') % 2 or text.count("'") % 2 or "$(" in text else "_" * len(text)


def _flattened(command: "Node") -> "list[Node]":
    """Return the nodes of a command's words, assignments and redirects."""
    parts, waiting = [], command.children[::-1]
    while waiting:
        node = waiting.pop()
        if node.type in _HOLDERS_OF_WORDS:
            waiting += node.children[::-1]
        else:
            parts.append(node)
    return parts


def _substitutions_in(command: "Node", setting: _Setting, text: str) -> Iterator[tuple["Node", _Setting]]:
    start, end = command.start_byte, command.end_byte
    waiting = command.children if text.find("(", start, end) >= 0 or text.find("`", start, end) >= 0 else []
    waiting = list(waiting)
    while waiting:
        node = waiting.pop()
        if node.type in _SUBSTITUTIONS or node.type == "subshell":
            yield node, setting
        else:
            waiting += node.children


@cache
def _bash() -> "Language":
    from tree_sitter import Language
    from tree_sitter_bash import language

    return Language(language())
