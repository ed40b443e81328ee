"""What a runtime model is: where it looks for skills, and what it reads from one."""

from collections.abc import Callable, Mapping
from enum import Enum, auto

from skilllint.lazy import cached
from skilllint.records import NamedTuple
from skilllint.syntax.text import decode


class Source:
    """A skill file as the loaders meet it. What they compute alike is cached here, once for all of them."""

    def __init__(self, data: bytes, folder: str, group: str = "") -> None:
        self.data = data
        self.folder = folder
        """The name of the skill's folder."""
        self.group = group
        """The folders between the root and the skill's folder, joined by `/`."""

    @cached
    def text(self) -> str:
        return decode(self.data)

    @cached
    def is_utf8(self) -> bool:
        return "\ufffd" not in self.text or self.text.encode() == self.data

    @cached
    def block(self) -> str | None:
        """The frontmatter with its last line end, where the fences are so ordinary that all loaders agree on it."""
        text = self.text
        start = 4 if text.startswith("---\n") else 5 if text.startswith("---\r\n") else 0
        end = text.find("---", start) if start else -1
        if end <= start or text[end - 1] != "\n" or not text.startswith(("\n", "\r\n"), end + 3):
            return None
        block = text[start:end]
        has_lone_return = "\r" in block and block.count("\r") != block.count("\r\n")
        return None if has_lone_return else block


class Cause(Enum):
    """Why a runtime drops a skill or throws fields away. Rules use it to claim the harm that they explain."""

    ENCODING = auto()
    BOM = auto()
    FILE_SIZE = auto()
    FENCE = auto()
    """It finds no frontmatter, or no end to it."""
    DASHES = auto()
    """It takes a `---` inside the frontmatter for the end."""
    YAML = auto()
    """Its parser refuses the text, or the text is no map."""
    YAML_FEATURE = auto()
    """Valid YAML that it refuses: a flow list, an anchor, a tag, an impossible date."""
    DUPLICATE_KEY = auto()
    UNKNOWN_KEY = auto()
    MISSING = auto()
    """A field that it needs is absent, null or blank."""
    TYPE = auto()
    LENGTH = auto()
    VALUE = auto()
    """Characters or a word that it does not allow in the field."""
    FOLDER_MISMATCH = auto()
    RESERVED_NAME = auto()


class LoaderFault(NamedTuple):
    cause: Cause
    reason: str
    """A clause that follows the runtime's title: "refuses `version`", "needs `argument-hint` to be a string".

    Runtimes with the same objection use the same words, so that they share a row and a sentence.
    """
    key: str | None = None
    """The top-level key at fault, where there is one."""


class Reading(NamedTuple):
    """`loaded`, `name` and `description` are what the loader holds, before any cut on the way to the model."""

    loaded: bool
    name: str | None = None
    description: str | None = None
    faults: tuple[LoaderFault, ...] = ()
    """Every reason why it dropped the skill, or loaded it with fields thrown away."""
    is_hidden: bool = False
    """The author kept it from this runtime, or from its model, on purpose (`scope: dev`)."""
    switches: Mapping[str, bool] = {}
    """How it reads those of its `Runtime.switches` that took effect."""
    identity: str | None = None
    """What the model calls the skill, and what duplicates are judged by, where that is not `name`."""
    notes: tuple[str, ...] = ()
    """Clauses on how it came to this reading, where that is no fault: a repair, a fallback."""


class Search(NamedTuple):
    """How a runtime walks a root."""

    file_names: tuple[str, ...] = ("SKILL.md",)
    max_depth: int | None = 1
    """Folders from the root to the skill, its own included. None is any depth."""
    reads_root_file: bool = False
    """Whether a skill file directly in the root is a skill."""
    enters_skills: bool = False
    enters_hidden: bool = False
    follows_linked_folders: bool = True
    follows_linked_files: bool = True
    skipped_folders: tuple[str, ...] = ()
    """In lower case."""
    skipped_groups: tuple[str, ...] = ()
    """Folders that may be a skill, but are not searched for more."""
    root_file_hides_rest: bool = False
    """Whether a skill file directly in the root makes the root one skill, so that no other is found."""


class Route(NamedTuple):
    """The way from a root to a skill file."""

    file_name: str
    folders: tuple[str, ...]
    """From the root to the skill, its own included. Empty for a file in the root itself."""
    is_linked_folder: bool = False
    is_linked_file: bool = False
    is_inside_skill: bool = False


class Duplicates(Enum):
    """What becomes of two skills with one identity."""

    FIRST_WINS = auto()
    """In the order of `Runtime.roots`."""
    LAST_WINS = auto()
    NEWEST_WINS = auto()
    UNSPECIFIED = auto()
    BOTH_KEPT = auto()


class Runtime(NamedTuple):
    id: str
    title: str
    version: str | None
    """The version that was measured. None where the model comes from documentation alone."""
    read: Callable[[Source], Reading]
    roots: tuple[str, ...] = ()
    """Relative to a project, or starting with `~/`; strongest first."""
    search: Search = Search()
    duplicates: Duplicates = Duplicates.FIRST_WINS
    fields: tuple[str, ...] = ("name", "description")
    """The top-level keys that it reads."""
    switches: tuple[str, ...] = ()
    """Boolean fields that restrict a skill here, such as `disable-model-invocation`."""
    on_drop: str = "drops the skill"
    """A clause for the effect of a refusal: Agno's is "loads no skill at all"."""
    on_fault: str = "discards fields"
    """A clause for the effect of a fault in a skill that still loads."""
    to_model: Callable[[str], str] | None = None
    """What is left of a description by the time that the model sees it, where that differs."""
