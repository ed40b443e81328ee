"""The entries of a skill's inventory, and the pieces of code that they come from."""

from enum import StrEnum, auto

from skilllint.fs.base import Content
from skilllint.model.file import File
from skilllint.records import NamedTuple
from skilllint.syntax.script_facts import UNKNOWN
from skilllint.syntax.script_values import addresses_in, host_of


class Topic(StrEnum):
    COMMANDS = auto()
    HOSTS = auto()
    ENVIRONMENT = auto()
    PACKAGES = auto()
    TOOLS = auto()
    FILES = auto()
    UNREAD = auto()


class Trigger(StrEnum):
    LOAD = auto()
    HOOK = auto()
    STEP = auto()
    SCRIPT = auto()

    @property
    def is_automatic(self) -> bool:
        return self in (Trigger.LOAD, Trigger.HOOK)


class Item(NamedTuple):
    topic: Topic
    value: str
    file: File
    line: int = 0
    """The line, or 0 if the item is about the whole file."""
    when: Trigger | None = None
    """What runs a command."""
    is_unasked: bool = False
    """Whether a command runs on load or in a hook, or is in a script that does."""
    command: str = ""
    """The whole text of a hook or an inline command. Only its first program has it."""
    event: str = ""


class Code(NamedTuple):
    """A script, or a piece of code within a file."""

    source: File
    """The code as a file of its own. Its suffix tells the language."""
    file: File
    """The file that holds it."""
    when: Trigger
    first_line: int = 1
    is_unasked: bool = False
    event: str = ""
    depth: int = 0
    """How many commands such as `bash -c` are around it."""

    def line_at(self, offset: int) -> int:
        return self.first_line + self.source.lines.position(offset).line - 1

    def item(self, topic: Topic, value: str, offset: int = 0) -> Item:
        item = Item(topic, value, self.file, self.line_at(offset))
        return item._replace(when=self.when, is_unasked=self.is_unasked) if topic is Topic.COMMANDS else item

    def part(self, text: str, suffix: str, offset: int) -> "Code":
        return self._replace(source=excerpt(self.file, text, suffix), first_line=self.line_at(offset))


def excerpt(file: File, text: str, suffix: str) -> File:
    """Return a text as a script that lies where `file` does, so that it is read like any bundled one."""
    script, data = File(file.path, f"excerpt{suffix}", file.repository, file.settings), text.encode(errors="replace")
    script.content = Content(data, len(data))
    return script


def known_hosts_in(text: str) -> list[str]:
    return [host for host in map(host_of, addresses_in(text)) if host and host != UNKNOWN]
