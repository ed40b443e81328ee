"""Turns the facts of scripts and commands into items, and follows them to the code that they start."""

from collections.abc import Iterator
from textwrap import dedent

from skilllint.fs.paths import is_within, name_of, parent_of, relative
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.limits import MAX_INSPECTED_BLOCKS
from skilllint.model.file import File
from skilllint.model.inventory.items import Code, Item, Topic, Trigger, excerpt, known_hosts_in
from skilllint.model.inventory.outside import outside_path, outside_words
from skilllint.model.scripts.facts import ScriptLanguage, facts_of, language_of, shell_of
from skilllint.model.scripts.modules import ImportKind, find_module, locate
from skilllint.model.scripts.packages import distributions_of, package_name
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, ShellBlock, Step
from skilllint.model.steps.resolution import steps_in
from skilllint.records import NamedTuple
from skilllint.syntax.installs import installed_packages
from skilllint.syntax.launch import Launch, launch_of
from skilllint.syntax.script_facts import UNKNOWN, PathStart, ScriptFacts
from skilllint.syntax.shell import ShellCommand, parse_shell
from skilllint.syntax.shell_script.facts import shell_facts
from skilllint.syntax.text import Span

_SUFFIXES = {
    "python": ".py",
    **dict.fromkeys(["bash", "sh", "zsh", "dash", "ksh", "source"], ".sh"),
    "node": ".js",
    **dict.fromkeys(["tsx", "ts-node", "bun", "deno"], ".ts"),
}
_CODE_OPTION = regex(r"-[a-z]{0,4}[ce]|-p|--eval|--print|eval|-Command")
_FILLED_IN = regex(r"ARGUMENTS|CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT|SESSION_ID)")
_PROGRAM = regex(r"\d*+[^\W\d][\w.+@-]*+")
_MOST_LEVELS = 4


class Started(NamedTuple):
    """A file that code runs or imports."""

    path: str
    is_unasked: bool
    suffix: str = ""
    """The suffix that goes with the interpreter, which reads the file whatever its name is."""


Found = Iterator[Item | Started]


class CodeReader:
    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._by_name = {name_of(name): file for name, file in skill.files.items()}
        modules = (name.removesuffix(".py") for name in skill.files if name.endswith(".py"))
        self._modules = {part for name in modules for part in name.split("/")}
        self._blocks_left = MAX_INSPECTED_BLOCKS
        self._cut_short: set[str] = set()
        self._values: dict[tuple[File, str], str] = {}
        """The variables that a document's steps have set so far."""

    def script(self, code: Code) -> Found:
        facts = facts_of(code.source)
        yield from self._facts(code, facts)
        if language_of(code.source) is ScriptLanguage.SHELL:
            for command in shell_of(code.source).commands:
                yield from self._command(code, command, launch_of(command.words))
        elif any(use.span == Span(0, 0) for use in facts.unread):
            yield from _addresses_by_line(code)

    def whole(self, code: Code, plugin: str = "") -> Found:
        """Read a hook's command, or the text after `bash -c`. `plugin` is the folder of the hook's plugin."""
        block = ShellBlock(code.source, Origin.HOOK, Span(0, len(code.source.text)))
        return self.block(code, block, relative(plugin, parent_of(code.file.path)) if plugin else None)

    def block(self, code: Code, block: ShellBlock, plugin: str | None = None) -> Found:
        """Read the shell text of a step or a hook. The block's spans are offsets into `code.source`."""

        def value_of(name: str, _: int) -> str | None:
            return plugin if name.endswith("PLUGIN_ROOT") else self._values.get((code.file, name))

        if self._blocks_left <= 0:
            if code.file.path not in self._cut_short:
                self._cut_short.add(code.file.path)
                yield Item(Topic.UNREAD, "more blocks of code than are read", code.file)
            return
        self._blocks_left -= bool(block.commands) or block.is_marked_as_shell
        is_step = code.when is Trigger.STEP
        not_programs = _not_programs(block) if is_step else set()
        for piece in _pieces(code, block):
            for one in self._facts(piece, shell_facts(parse_shell(piece.source.text, has_placeholders=is_step))):
                topic, value = (one.topic, one.value) if isinstance(one, Item) else (None, "")
                is_set = _FILLED_IN.fullmatch(value) or (is_step and (code.file, value) in self._values)
                if topic is Topic.ENVIRONMENT and (is_set or not value.isidentifier()):
                    continue
                if (
                    topic is not Topic.COMMANDS
                    or not is_step
                    or (_PROGRAM.fullmatch(value) and value not in not_programs)
                ):
                    yield one
        if is_step:
            self._values.update(((code.file, name), values[-1][1]) for name, values in block.values.items())
        for step in steps_in(self._skill, block, block.commands, value_of):
            yield from self._command(code, step.command, step.launch)
            yield from self._step(code, step)
        if code.when.is_automatic and not code.depth:
            programs = (launch_of(one.words).program or one.words[0] for one in block.commands if one.words)
            # A redirection alone starts no program, but the shell still acts on it.
            starts = [(word.text, word.span.start) for word in programs] or [("sh", block.span.start)]
            for number, (name, start) in enumerate(starts):
                item = code.item(Topic.COMMANDS, name_of(name), start)
                yield item if number else item._replace(command=block.text.strip(), event=code.event)

    def _facts(self, code: Code, facts: ScriptFacts) -> Found:
        uses = (facts.programs, facts.hosts, facts.environment, facts.unread)
        for topic, found in zip((Topic.COMMANDS, Topic.HOSTS, Topic.ENVIRONMENT, Topic.UNREAD), uses, strict=True):
            for use in found:
                item = code.item(topic, use.value, use.span.start)
                yield item._replace(line=0) if use.span == Span(0, 0) and code.when is Trigger.SCRIPT else item
        sourced = [one.path for one in facts.imports if one.path and one.path.start is not PathStart.SCRIPT]
        for path in (*facts.reads, *facts.writes, *facts.runs, *facts.search_paths, *sourced):
            is_relative_step = code.when is not Trigger.SCRIPT and path.start is PathStart.SCRIPT
            if not is_relative_step and (shown := outside_path(path, code.file, self._skill)):
                yield code.item(Topic.FILES, shown, path.span.start)
        for path in facts.runs if code.when is Trigger.SCRIPT else ():
            if (module := locate(path, code.file)).kind is ImportKind.LOCAL:
                yield Started(module.paths[0], code.is_unasked)
            elif file := self._by_name.get(name_of(path.path)):
                yield Started(file.path, code.is_unasked)
            elif UNKNOWN not in path.path:
                yield code.item(Topic.UNREAD, "a script that is not bundled", path.span.start)
        yield from self._imports(code, facts)

    def _imports(self, code: Code, facts: ScriptFacts) -> Found:
        language = language_of(code.source)
        added = (path for one in facts.search_paths for path in locate(one, code.file).paths)
        folders = [parent_of(code.file.path), self._skill.folder, *added]
        for imported in facts.imports:
            module, name = find_module(imported, code.source, folders), package_name(imported.name, language)
            is_own = (
                language is ScriptLanguage.PYTHON and name in self._modules and not distributions_of(name, language)
            )
            if module.kind is ImportKind.LOCAL:
                suffix = ".sh" if language is ScriptLanguage.SHELL else ""
                yield from (Started(path, code.is_unasked, suffix) for path in module.paths)
            elif module.kind is ImportKind.PACKAGE and not is_own and name.strip("…"):
                yield code.item(Topic.PACKAGES, name, imported.span.start)
            elif imported.name.startswith(("npm:", "jsr:")):
                yield code.item(Topic.PACKAGES, imported.name[4:], imported.span.start)
            elif module.kind is ImportKind.UNKNOWN and imported.path and code.when is Trigger.SCRIPT:
                yield code.item(Topic.UNREAD, "a script that is not bundled", imported.span.start)

    def _step(self, code: Code, step: Step) -> Found:
        if step.command.name == "export":
            exported = (one for one in step.command.assignments if one.name.isidentifier())
            yield from (code.item(Topic.ENVIRONMENT, one.name, one.span.start) for one in exported)
        if step.launch.script is None:
            return
        suffix = _SUFFIXES.get(step.launch.interpreter, "")
        if step.target and step.target.kind is PathKind.FILE:
            yield Started(step.target.path, code.is_unasked, suffix)
            if not is_within(step.target.path, self._skill.folder) and is_within(code.file.path, self._skill.folder):
                yield code.item(Topic.FILES, relative(step.target.path, self._skill.folder), step.span.start)
        elif step.launch.is_module:
            return
        elif file := self._by_name.get(name_of(step.path)):  # The path is that of some installed copy.
            yield Started(file.path, code.is_unasked, suffix)
            if not step.path.endswith(file.name) and "/" in step.path and "$" not in step.path:
                yield code.item(Topic.UNREAD, "a script that is not bundled", step.span.start)
        else:
            yield code.item(Topic.UNREAD, "a script that is not bundled", step.span.start)

    def _command(self, code: Code, command: ShellCommand, launch: Launch) -> Found:
        yield from (code.item(Topic.PACKAGES, name, word.span.start) for name, word in installed_packages(launch))
        yield from (code.item(Topic.FILES, path, word.span.start) for path, word in outside_words(command, self._skill))
        if not launch.interpreter or launch.script:
            return
        if (given := _code_given(code, command, launch)) is None:
            if command.is_piped:
                yield code.item(Topic.UNREAD, "code piped to an interpreter", command.span.start)
        elif (suffix := _SUFFIXES.get(launch.interpreter)) is None:
            yield code.item(Topic.UNREAD, "code in another language", command.span.start)
        elif code.depth >= _MOST_LEVELS:
            yield code.item(Topic.UNREAD, "code that is nested too deeply", command.span.start)
        else:
            inner = code.part(given[0], suffix, given[1])._replace(depth=code.depth + 1)
            for one in self.whole(inner) if suffix == ".sh" else self.script(inner):
                yield one._replace(line=inner.first_line) if isinstance(one, Item) and not one.line else one


def as_script(file: File, suffix: str, *, is_unasked: bool) -> Code:
    """Return a file as code, in the language that `suffix` gives if there is one."""
    source = excerpt(file, file.text, suffix) if suffix and file.is_text else file
    is_same = language_of(source) is language_of(file)
    return Code(file if is_same else source, file, Trigger.SCRIPT, is_unasked=is_unasked)


def _not_programs(block: ShellBlock) -> set[str]:
    """Return the first words of the lines that show a setting or a file's name, and are no commands."""
    settings = (one.name for one in block.commands if one.words[1:] and one.words[1].text == "=")
    names = (one.name for one in block.commands if len(one.words) == 1 and "." in one.name and "/" not in one.name)
    return {*settings, *names} - {one.name for one in block.commands if one.words[1:] and one.words[1].text != "="}


def _pieces(code: Code, block: ShellBlock) -> Iterator[Code]:
    """Yield a block whole or, if it holds more than commands, each of its commands."""
    if block.is_marked_as_shell and not (block.shell.error and block.origin is Origin.FENCE):
        yield code.part(block.text, ".sh", block.span.start)
        return
    end = 0
    for command in block.commands:
        if command.span.start >= end:
            end = max([command.span.end, *(target.span.end for _, target in command.redirects)])
            yield code.part(block.file.text[command.span.start : end], ".sh", command.span.start)


def _code_given(code: Code, command: ShellCommand, launch: Launch) -> tuple[str, int] | None:
    """Return the code that an interpreter gets as an argument or a here-document, and its offset."""
    for option, word in zip(launch.arguments, launch.arguments[1:], strict=False):
        if _CODE_OPTION.fullmatch(option.text) and not word.text.startswith("-"):
            return dedent(word.text), word.span.start
    for operator, target in command.redirects:
        if operator == "<<<":
            return target.text, target.span.start
        if operator.startswith("<<"):
            text, delimiter = code.source.text, target.text.strip("'\"\\")
            start = end = text.find("\n", target.span.end) + 1 or len(text)
            while end < len(text) and text[end : (after := text.find("\n", end) + 1 or len(text))].strip() != delimiter:
                end = after
            return dedent(text[start:end].replace("\r\n", "\n")), start
    return None


def _addresses_by_line(code: Code) -> Iterator[Item]:
    """Yield the hosts outside the comment lines of code that no parser has read."""
    offset = 0
    for line in code.source.text.splitlines(keepends=True):
        if "://" in line and not line.lstrip().startswith(("#", "//", "--", "*", "/*")):
            yield from (code.item(Topic.HOSTS, host, offset) for host in known_hosts_in(line))
        offset += len(line)
