"""Finds the pieces of a document that hold shell text, and reads the commands in each."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import dropwhile, takewhile

from skilllint.lazy import cached, regex
from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.syntax.launch import launch_of, shell_text_of
from skilllint.syntax.markdown.code_fences import CodeFence
from skilllint.syntax.markdown.inline_commands import inline_commands
from skilllint.syntax.shell import ShellCommand, ShellText, parse_shell
from skilllint.syntax.text import Span

SHELL_LANGUAGES = ("bash", "sh", "shell", "zsh", "console", "terminal", "shell-session", "shellscript", "sh-session")
_WINDOWS_LANGUAGES = ("powershell", "pwsh", "ps1", "cmd", "bat")
_COMMON_PROGRAMS = frozenset(
    """apt apt-get aws awk az brew cargo cat cd chmod cp curl docker dotnet echo export ffmpeg find gcloud gh git go
    grep jq kubectl ln ls make mkdir mv npm pip pip3 pipx pnpm pushd pytest rg rm rsync scp sed ssh tar tee touch
    unzip uv wget yarn""".split()  # noqa: SIM905
)
_DECLARATIONS = ("", "export", "local", "readonly", "declare")
_LINE = regex(r"[^\n]*+\n?")
_LOGICAL_LINE = regex(r"(?>(?:[^\n]*+(?:(?<=\\)|(?<=\\\r))\n)*)[^\n]*+\n?")
_PROMPT = regex(r"(?m)^[ \t]*+(?:[\w.-]++@[\w.-]++[^\s$]*+)?[$%❯] (?=\S)")
_HEREDOC = regex(r"""(?<!<)<<-? ?["']?([A-Za-z_]\w*+)""")
_CALL_OPERATOR = regex(r"(?m)^([ \t]*+)&(?= )")
_CODE_ELEMENT = regex(r"<code>([^<>&`\n]{1,400}+)</code>")
_STEP_LANGUAGES = (*SHELL_LANGUAGES, *_WINDOWS_LANGUAGES, "", "text", "txt", "plaintext")
_CALL = regex(r"[\w.]++\(")
_PROGRAM = regex(r"[a-z][\w.+-]*+")
_WINDOW = 400
_MOST_SHELLS = 3
_REST_OF_SPAN = regex(r"[^\s`]*+`")
_REST_OF_PATH = regex(r"[\w./${}~-]{1,300}+")
_PLAIN_INTERPRETER = regex(r"python3?|bash|node")
_TOLD_TO_RUN = regex(r"(?i)\b(?:run|running|execute|invoke|call)[*:]*+\s++\**+\Z")


class Origin(Enum):
    FENCE = auto()
    """A fenced or indented block of code."""
    SPAN = auto()
    INLINE = auto()
    """An inline `!` command or a fence marked `!`, which Claude Code runs as the skill starts."""
    HOOK = auto()


class ShellBlock:
    """A piece of shell text in a document. Its commands' spans are offsets into the file."""

    def __init__(self, file: File, origin: Origin, span: Span, language: str = "") -> None:
        self.file = file
        self.origin = origin
        self.span = span
        """The place of the text, without its fences or backticks."""
        self.language = language

    @cached
    def _source(self) -> tuple[str, Sequence[int]]:
        """Return the text that a shell would get, and the offset of each of its characters."""
        start, end = self.span
        text = self.file.text[start:end]
        if self.language in _WINDOWS_LANGUAGES:
            text = text.replace("\\", "/").replace("`", "\\")
            text = _CALL_OPERATOR.sub(r"\1 ", text)
        elif self.origin is Origin.SPAN:
            text = text.replace("\\|", " |").replace("\r", " ").replace("\n", " ")
        if self.origin in (Origin.FENCE, Origin.SPAN) and _PROMPT.search(text):
            text = _only_prompted(
                text, has_output=self.language not in ("bash", "sh", "zsh") or text.lstrip()[0] == "$"
            )
        margin = len(text) - len(text.lstrip(" \t>")) if self.origin is Origin.FENCE else 0
        if margin and ("<<" in text or ">" in text[:margin]):
            return _without_margin(text, start, margin)
        return text, range(start, end + 1)

    @property
    def text(self) -> str:
        return self._source[0]

    @cached
    def shell(self) -> ShellText:
        return parse_shell(*self._source, has_placeholders=self.origin in (Origin.FENCE, Origin.SPAN))

    @property
    def is_marked_as_shell(self) -> bool:
        return self.origin in (Origin.INLINE, Origin.HOOK) or self.language in SHELL_LANGUAGES

    @cached
    def commands(self) -> list[ShellCommand]:
        """Return the commands. Of a text that is not marked as shell, only what is surely a command counts."""
        commands = self.shell.commands
        if self.origin is Origin.FENCE and self.shell.error:
            commands = list(self._line_by_line())
        if self.origin is Origin.SPAN and _CALL.match(self.text):
            return []
        if self.is_marked_as_shell:
            return commands
        return [command for command in commands if self._is_surely_a_command(command)]

    @cached
    def nested_commands(self) -> list[ShellCommand]:
        """Return the commands, with those in the text after a `bash -c` and the words after a `find -exec`."""
        found = {command.span.start: command for command in self.commands}
        outer = self.commands if "sh " in self.text or " -exec" in self.text else []
        for _ in range(_MOST_SHELLS):
            outer = [inner for one in outer for inner in self._inside(one) if inner.span.start not in found]
            found |= {command.span.start: command for command in outer}
        return self.commands if len(found) <= len(self.commands) else [found[start] for start in sorted(found)]

    def _inside(self, outer: ShellCommand) -> Iterator[ShellCommand]:
        if outer.name == "find":
            rest = list(dropwhile(lambda word: word.text != "-exec", outer.words))[1:]
            if words := tuple(takewhile(lambda word: word.text not in (";", "+"), rest)):
                yield outer._replace(words=words, span=Span(words[0].span.start, words[-1].span.end), assignments=())
        word = shell_text_of(launch_of(outer.words))
        if word is None or word.text.startswith(("$(", "`")):
            return
        offsets = _aligned(word.text, self.file.text, word.span)
        for inner in parse_shell(word.text, offsets, has_placeholders=self.origin is not Origin.HOOK).commands:
            yield inner._replace(
                redirects=(*inner.redirects, *outer.redirects),
                is_piped=inner.is_piped or outer.is_piped,
                is_guarded=inner.is_guarded or outer.is_guarded,
                is_conditional=inner.is_conditional or outer.is_conditional,
                is_fallback=inner.is_fallback or outer.is_fallback,
                function=inner.function or outer.function,
                is_substituted=inner.is_substituted or outer.is_substituted,
                subshell=inner.subshell or word.span,
            )

    @cached
    def values(self) -> dict[str, list[tuple[int, str]]]:
        """Return, for each variable that the block sets for later commands, where it gets which value."""
        values: dict[str, list[tuple[int, str]]] = {}
        for command in self.commands:
            for name, value, span in command.assignments if command.name in _DECLARATIONS else ():
                if f"${name}" not in value.text and f"${{{name}" not in value.text:
                    values.setdefault(name, []).append((span.end, value.text))
        return values

    def _line_by_line(self) -> Iterator[ShellCommand]:
        """Yield the commands of each line, so that a line of prose or output hides none of the others."""
        (text, offsets), delimiter = self._source, ""
        for line in _LOGICAL_LINE.finditer(text):
            if delimiter:
                delimiter = "" if line[0].strip() == delimiter else delimiter
            elif line[0].strip():
                heredoc = _HEREDOC.search(line[0])
                delimiter, end = (heredoc[1], heredoc.start()) if heredoc else ("", len(line[0]))
                places = offsets[line.start() : line.end() + 1]
                yield from parse_shell(line[0][:end], places, has_placeholders=True).commands

    def _is_surely_a_command(self, command: ShellCommand) -> bool:
        words, before = command.words, self.file.text[max(command.span.start - 30, 0) : command.span.start]
        if not words:
            return command.assignments[0].name.isupper() if command.assignments else False
        launch, first = launch_of(words), words[1].text if words[1:] else ""
        if before.endswith("$ ") or launch.program is not words[0]:
            return True
        has_options = first.startswith("-") and first.strip("->") != ""
        if not launch.is_direct:
            is_known = launch.interpreter or launch.launcher or command.name in _COMMON_PROGRAMS
            has_more = bool(first or command.assignments or command.is_piped) and not first.startswith("=")
            return has_more and bool(is_known or (has_options and _PROGRAM.fullmatch(command.name)))
        is_explicit = command.name.startswith(("./", "$", "{", "~"))
        if self.origin is Origin.FENCE:
            is_given_text = bool(first) and self.file.text[words[1].span.start] in '"<'
            return is_explicit or has_options or is_given_text
        if first or command.span.start > self.span.start + 1:
            return first not in ("→", "->", "-", "=")
        return (is_explicit or command.name.endswith(".sh")) and _TOLD_TO_RUN.search(before.rstrip("`")) is not None


def fenced_blocks(file: File) -> list[ShellBlock]:
    """Return the blocks of the fences that may hold steps. One with a shebang shows a script, and holds none."""
    blocks = []
    for fence in file.markdown.fences:
        if fence.language in _STEP_LANGUAGES and not fence.info.startswith("!"):
            span = inside_fence(fence, file.text)
            if not file.text[span.start : min(span.start + 200, span.end)].lstrip(" \t\r\n>").startswith("#!"):
                blocks.append(ShellBlock(file, Origin.FENCE, span, fence.language))
    return blocks


def unfenced_blocks(file: File) -> list[ShellBlock]:
    """Return the blocks of a document's code spans and indented code."""
    markdown, blocks = file.markdown, []
    for start, end in markdown.outline.code_spans:
        ticks = end - start - len(file.text[start:end].lstrip("`"))
        blocks.append(ShellBlock(file, Origin.SPAN, Span(start + ticks, end - ticks)))
    blocks += (ShellBlock(file, Origin.FENCE, span) for span in markdown.outline.indented_code)
    elements = (found for found in _CODE_ELEMENT.finditer(file.text) if markdown.is_html(found.start()))
    blocks += (ShellBlock(file, Origin.SPAN, Span(*found.span(1))) for found in elements)
    return sorted(blocks, key=lambda block: block.span)


def may_be_in_unfenced_code(text: str, offset: int) -> bool:
    """Return False, without a parse, for a word in prose and for one that stands alone between backticks."""
    above, _, before = text[max(offset - _WINDOW, 0) : offset].rpartition("\n")
    after = text[offset : offset + _WINDOW].partition("\n")[0]
    lead, tick, start = before.rpartition("`")
    if tick and " " not in start and "=" not in start and _REST_OF_SPAN.match(after):
        return _TOLD_TO_RUN.search(lead[-30:] or above[-30:] + " ") is not None
    parts = (before, after, above.rpartition("\n")[2])
    is_marked = "``" in before or "<code>" in before
    return before.startswith(("    ", "\t")) or is_marked or any(part.count("`") % 2 for part in parts)


def command_in_prose(text: str, offset: int) -> Span | None:
    """Return the place of an interpreter and the script at an offset, where a sentence has no backticks around them."""
    start = max(offset - _WINDOW, 0)
    before = text[start:offset].rpartition("\n")[2].split(" ")
    if (
        len(before) < 2
        or not _PLAIN_INTERPRETER.fullmatch(before[-2])
        or not (rest := _REST_OF_PATH.match(text, offset))
    ):
        return None
    return Span(offset - len(before[-1]) - 1 - len(before[-2]), offset + len(rest[0].rstrip(".")))


def inline_blocks(skill: Skill) -> list[ShellBlock]:
    file = skill.file
    found = () if file.is_too_long_to_parse else inline_commands(file.text, skill.frontmatter.delimiters.body_start)
    return [ShellBlock(file, Origin.INLINE, Span(one.start, one.start + len(one.text))) for one in found]


def hook_blocks(skill: Skill) -> list[ShellBlock]:
    field = skill.frontmatter.get("hooks")
    if field is None or field.node is None:
        return []
    blocks, waiting = {}, [field.node]
    while waiting:
        node = waiting.pop()
        waiting += () if node.is_alias else node.children
        if (command := node.get("command")) and command.text:
            block = blocks[command.start] = ShellBlock(skill.file, Origin.HOOK, field.span_of(command))
            block._source = command.text, _aligned(command.text, skill.file.text, block.span)
    return [blocks[start] for start in sorted(blocks)]


def inside_fence(fence: CodeFence, text: str) -> Span:
    start = min(text.find("\n", fence.opening_end, fence.end) + 1 or fence.end, fence.end)
    last = max(text.rfind("\n", start, fence.end) + 1, start)
    return Span(start, last if text[last : fence.end].lstrip(" \t>")[:3] in ("```", "~~~") else fence.end)


def _only_prompted(text: str, *, has_output: bool) -> str:
    """Blank the prompts of a session and, if it has output, the lines that follow no prompt."""
    lines = []
    for line in _LOGICAL_LINE.findall(text):
        prompt = _PROMPT.match(line)
        blanks = prompt.end() if prompt else len(line.rstrip("\r\n")) if has_output else 0
        lines.append(" " * blanks + line[blanks:])
    return "".join(lines)


def _without_margin(text: str, start: int, margin: int) -> tuple[str, list[int]]:
    lines, offsets = [], list[int]()
    for line in _LINE.finditer(text):
        cut = min(margin, len(line[0]) - len(line[0].lstrip(" \t>")))
        lines.append(line[0][cut:])
        offsets += range(start + line.start() + cut, start + line.end())
    return "".join(lines), [*offsets, start + len(text)]


def _aligned(value: str, text: str, span: Span) -> Sequence[int]:
    """Return where each character of a YAML scalar or a shell word stands in the file, as nearly as escapes allow."""
    if (start := text.find(value, *span)) >= 0:
        return range(start, start + len(value) + 1)
    offsets, position = [], span.start + (text[span.start] in "\"'|>")
    for character in value:
        found = text.find(character, position, min(position + 80, span.end)) if not character.isspace() else -1
        offsets.append(min(max(found, position), span.end - 1))
        position = max(found + 1, position)
    return [*offsets, span.end]
