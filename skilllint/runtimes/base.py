"""The fields of a runtime model, and the values that its `read` function takes and returns."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import Any, Literal, dataclass_transform

from skilllint.lazy import cached
from skilllint.records import NamedTuple
from skilllint.runtimes.fields import Key
from skilllint.runtimes.gates import Gate
from skilllint.syntax.text import decode


class Source:
    """A skill file, with a cache of the steps that all loaders share."""

    def __init__(self, data: bytes, folder: str, group: str = "", *, is_in_project: bool = True) -> None:
        self.data = data
        self.folder = folder
        """The name of the skill's folder."""
        self.group = group
        """The folders between the root and the skill's folder, joined by `/`."""
        self.is_in_project = is_in_project
        """False for a skill in the home folder or in an installed plugin."""

    @cached
    def text(self) -> str:
        return decode(self.data)

    @cached
    def is_utf8(self) -> bool:
        return "\ufffd" not in self.text or self.text.encode() == self.data

    @cached
    def block(self) -> str | None:
        """The frontmatter with its last line end, or None unless all loaders agree on its delimiters."""
        text = self.text
        start = 4 if text.startswith("---\n") else 5 if text.startswith("---\r\n") else 0
        end = text.find("---", start) if start else -1
        if end <= start or text[end - 1] != "\n" or not text.startswith(("\n", "\r\n"), end + 3):
            return None
        block = text[start:end]
        has_lone_return = "\r" in block and block.count("\r") != block.count("\r\n")
        return None if has_lone_return else block


class Cause(Enum):
    """Why a runtime drops a skill or throws fields away. Rules use it to pick the failures that they explain."""

    ENCODING = auto()
    BOM = auto()
    FILE_SIZE = auto()
    FENCE = auto()
    """The runtime finds no frontmatter, or no end to it."""
    DASHES = auto()
    """The runtime takes a `---` inside the frontmatter for the end."""
    YAML = auto()
    """The runtime's parser refuses the text, or the text is no map."""
    YAML_FEATURE = auto()
    """The runtime refuses valid YAML: a flow list, an anchor, a tag, an impossible date."""
    DUPLICATE_KEY = auto()
    UNKNOWN_KEY = auto()
    MISSING = auto()
    """A required field is absent, null or blank."""
    TYPE = auto()
    LENGTH = auto()
    VALUE = auto()
    """A field holds characters or a word that the runtime does not allow."""
    FOLDER_MISMATCH = auto()
    RESERVED_NAME = auto()
    EMPTY_BODY = auto()


class LoaderFault(NamedTuple):
    cause: Cause
    reason: str
    """A clause that follows the runtime's title: "refuses `version`", "needs `argument-hint` to be a string".

    Runtimes with the same objection use the same words, so that they share a row and a sentence.
    """
    key: str | None = None
    """The top-level key at fault, where there is one."""


class Reading(NamedTuple):
    """What a runtime's loader makes of a skill file, before any cut on the way to the model."""

    loaded: bool
    name: str | None = None
    description: str | None = None
    faults: tuple[LoaderFault, ...] = ()
    """Every reason why the runtime dropped the skill, or loaded it with fields thrown away."""
    is_hidden: bool = False
    """Whether the author kept the skill from this runtime, or from its model, on purpose (`scope: dev`)."""
    switches: Mapping[str, bool] = {}
    """The value of each of `Runtime.switches` that took effect."""
    identity: str | None = None
    """The name by which the runtime tells skills apart, where that is not `name`."""
    notes: tuple[str, ...] = ()
    """Clauses on steps that are no fault, such as a repair or a fallback."""
    gates: tuple[Gate, ...] = ()
    """What must hold on the user's machine before the model is offered the skill."""
    has_sub_skills: bool = False
    """Whether the skill sets `Search.sub_skill_key`, so that the runtime searches inside it."""
    is_sub_skill: bool = False
    """Whether the runtime found it in such a skill, and so keeps it out of the model's list."""
    stops_all: bool = False
    """Whether this refusal keeps every other skill from loading, in a runtime whose others do not."""


class Search(NamedTuple):
    """How a runtime walks a root."""

    file_names: tuple[str, ...] = ("SKILL.md",)
    ignores_case: bool = False
    """Whether it takes `SKILL.md` in any letter case."""
    max_depth: int | None = 1
    """The most folders from the root to a skill, its own included. None is any depth."""
    reads_root_file: bool = False
    """Whether a skill file directly in the root is a skill."""
    enters_skills: bool = False
    enters_hidden: bool = False
    follows_linked_folders: bool = True
    follows_linked_files: bool = True
    skipped_folders: tuple[str, ...] = ()
    """The names, in lower case, of folders that are never entered."""
    skipped_groups: tuple[str, ...] = ()
    """Folders that may be a skill, but are not searched for more."""
    skips_hidden_groups: bool = False
    """Whether every folder whose name starts with a dot is such a folder."""
    skipped_in_skills: tuple[str, ...] = ()
    """The folders of a skill that are not searched for more skills."""
    root_file_hides_rest: bool = False
    """Whether a skill file directly in the root makes the root one skill, so that no other is found."""
    sub_skill_key: str | None = None
    """The key with which a skill asks to be searched for more skills."""
    confined_roots: tuple[str, ...] = ()
    """The roots in which it refuses a linked folder that leads out of the root."""
    refuses_shared_files: bool = False
    """Whether it refuses a skill file that is a link out of its folder, or that has a second hard link."""


class Route(NamedTuple):
    """The way from a root to a skill file."""

    file_name: str
    folders: tuple[str, ...]
    """The folders from the root to the skill, its own included. Empty for a file in the root itself."""
    is_linked_folder: bool = False
    is_linked_file: bool = False
    is_inside_skill: bool = False


class Duplicates(Enum):
    """What becomes of two skills with one identity."""

    FIRST_WINS = auto()
    """The skill in the earlier of `Runtime.roots` is kept."""
    LAST_WINS = auto()
    NEWEST_WINS = auto()
    UNSPECIFIED = auto()
    BOTH_KEPT = auto()
    BOTH_UNUSABLE = auto()
    """Both are listed, and neither opens by that name."""


class Signs(NamedTuple):
    """What shows that a project or a skill is meant for a runtime, apart from a root of its own."""

    npm_packages: tuple[str, ...] = ()
    python_packages: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    metadata_keys: tuple[str, ...] = ()
    """Keys of `metadata` that add the runtime to one skill's targets."""

    @property
    def mark_a_project(self) -> bool:
        return bool(self.npm_packages or self.python_packages or self.files)


class ListEntry(NamedTuple):
    """One skill in the list that a runtime puts in the prompt."""

    name: str
    description: str
    path: str
    """The skill file, relative to the project."""
    when_to_use: str = ""

    @property
    def extended_description(self) -> str:
        return f"{self.description} - {self.when_to_use}" if self.when_to_use else self.description


class Budget(NamedTuple):
    """The room that a runtime gives its list of skills in the prompt."""

    limit: int
    unit: str
    cost: Callable[[ListEntry], int]
    overflow: str
    """What becomes of a skill that does not fit, such as "left out"."""
    longest_description: int | None = None
    appends_when_to_use: bool = False


class Override(NamedTuple):
    """An entry in a runtime's settings that turns one skill, given by name or by path, on or off."""

    mode: str
    """One of "on", "name-only", "user-invocable-only" and "off"."""
    name: str | None = None
    path: str | None = None


class OverrideSettings(NamedTuple):
    """The JSON or TOML files in which a user turns skills off, each tuple ordered from weakest to strongest."""

    setting: str
    """The setting's name, as messages show it."""
    key: str
    """The top-level key whose value is passed to `read`."""
    read: Callable[[Any], Iterable[Override]]
    undo: str
    """How to turn a skill on again. In it, `{settings}` stands for the file."""
    user_files: tuple[str, ...] = ()
    project_files: tuple[str, ...] = ()
    top_files: tuple[str, ...] = ()
    """The project files that also count at the top of the repository, when the runtime starts below it."""
    ignores_case: bool = False
    exempts_plugins: bool = False
    invalid_key: Callable[[dict[str, Any]], str | None] | None = None
    """Return a key whose value makes the runtime refuse the whole file. None if that has not been measured."""
    refusal_stops_all: bool = False
    """Whether it loads no skill at all when it refuses a file. Otherwise it ignores that file."""
    hiding_setting: Callable[[dict[str, Any]], str | None] | None = None
    """Return a setting in a file that keeps every skill from the model."""


class PluginStore(NamedTuple):
    """Where a runtime keeps installed plugins, and how its settings turn one on."""

    folder: str
    """A folder in the home folder, which holds a copy of each plugin as `cache/MARKETPLACE/PLUGIN/VERSION`."""
    key: str
    """The top-level key of its settings that has an entry for each `PLUGIN@MARKETPLACE`."""
    is_on: Callable[[Any], bool]
    manifests: tuple[str, ...]
    """A plugin's manifests, of which the first that exists counts."""
    installs: str | None = None
    """The file in `folder` that records each install. Without one, the copies are the record."""
    marketplaces: str | None = None
    """The file in `folder` that records each marketplace."""
    list_replaces_default: bool = False
    """Whether the paths in a manifest's `skills` take the place of `skills/`, and are not added to it."""
    plugin_root: str | None = None
    """A root in which a folder with a manifest is also a plugin, and needs no setting."""


class AppSettings(NamedTuple):
    """A framework's JSON settings in the project, and the environment variables that take their place."""

    file: str
    file_variable: str
    folder_key: str
    """The key that moves the folder which holds the framework's root."""
    folder_variable: str
    disabled_key: str
    """The key that lists the names of disabled skills."""
    disabled_variable: str


class Upload(NamedTuple):
    """What a place that skills are published to takes. A limit of None is no limit."""

    takes_archive: bool = True
    """Whether it takes a zip that holds the skill's folder. The others read the folder itself."""
    max_files: int | None = None
    max_bytes: int | None = None
    """The most that all files may hold, unpacked."""
    max_file_bytes: int | None = None
    max_archive_bytes: int | None = None
    refuses_links: bool = False
    has_one_skill_file: bool = False
    """Whether it refuses a second skill file anywhere in the skill."""
    searches_repository: bool = False
    """Whether it takes only the skills in a `skills` folder, and those in a folder at the top of the repository."""
    shortest_body: tuple[int, int] | None = None
    """The fewest words, and characters other than spaces, that it takes from a new account."""
    shortest_cjk_body: tuple[int, int] | None = None
    license: str | None = None
    """The licence under which it publishes every skill."""


class LeftOut(NamedTuple):
    """What an installer or a registry omits, without a word, when it copies a skill."""

    names: tuple[str, ...] = ()
    """Files and folders, at any depth."""
    top_files: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    hidden: bool = False
    """Whether it omits every name that starts with a dot."""
    links: bool = False
    ignore_files: tuple[str, ...] = ()
    """The files at the top of the skill whose patterns it follows."""


@dataclass_transform(kw_only_default=True)
class _Keywords:
    """A dataclass with keyword arguments only, without the cost of importing `dataclasses`."""

    def __init__(self, **fields: object) -> None:
        if unknown := fields.keys() - type(self).__annotations__.keys():
            raise TypeError(f"{type(self).__name__} got unknown fields: {', '.join(sorted(unknown))}")
        vars(self).update(fields)


class Runtime(_Keywords):
    """All that skilllint knows about one runtime. Run `python -m docs.generate` after a change."""

    id: str
    title: str
    version: str | None
    """The version that was measured, or None where the model comes from documentation alone."""
    is_mainstream: bool = False
    """Whether every published skill is checked against it."""
    is_agent: bool = True
    """Whether it gives skills to a model, unlike an installer or a validator."""
    is_installer: bool = False
    """Whether it copies published skills into other runtimes' roots."""
    is_named_only: bool = False
    """Whether `all` leaves it out, as a place that only some authors publish to."""
    upload: Upload | None = None
    left_out: LeftOut | None = None

    # Where it looks, and what makes it a target.
    roots: tuple[str, ...] = ()
    """Every root that it reads, strongest first: relative to a project, or starting with `~/`."""
    own_roots: tuple[str, ...] = ()
    """The roots whose skills are meant for this runtime alone, although others may read them."""
    project_folder: Literal["working", "top", "workspace"] = "working"
    """Where a project's roots are: in the working folder, at the top of the repository, or in its own workspace."""
    inherited_roots: tuple[str, ...] = ()
    """The roots that it also reads in each folder above the working one, as far as the top of the repository."""
    inherits_outside_git: bool = False
    """Whether, with no repository, it reads those roots as far up as the home folder."""
    needs_trust: bool = False
    """Whether it reads a project's roots only once the user has trusted the folder."""
    plugin_store: PluginStore | None = None
    home_variable: tuple[str, str] | None = None
    """An environment variable, and the folder in the home folder that it moves."""
    workspace_variable: str | None = None
    """An environment variable that must name the project before the project's root is read."""
    workspace_folder: str | None = None
    """A folder in the home folder whose `skills` is meant for this runtime alone."""
    search: Search = Search()
    most_skills_in_root: int | None = None
    """How many skills it takes from one root, in the order of their paths."""
    stops_at_dangling_link: bool = False
    """Whether a link in its root that leads nowhere keeps every skill from loading."""
    takes_groups_as_roots: bool = False
    """Whether an application may hand it each group of skills as a root."""
    allows_nested_skills: bool = False
    """Whether a skill inside another is an intended layout."""
    stops_at_top_skill: bool = False
    """Whether a skill at the top of a repository hides all others from it."""
    loose_file_roots: tuple[str, ...] = ()
    """The roots in which any Markdown file is a skill."""
    reserved_folders: tuple[str, ...] = ()
    """The folders in its root that it keeps for its own use."""
    own_groups: tuple[str, ...] = ()
    """The folders in its root that hold its built-in skills."""
    implied_by: Signs = Signs()
    own_file_name: str | None = None
    """A skill file of this name in the shared root, with `id` or `kind: skill`, is meant for this runtime alone."""
    plugin_folder: str | None = None
    """Beside a folder of this name, it reads `skills` in place, as a plugin's."""
    plugin_markers: tuple[str, ...] = ()
    """The names at the top of a plugin that show that it is also packaged for this runtime."""
    plugin_manifest: str | None = None
    marketplace_manifest: str | None = None
    other_manifests: tuple[str, ...] = ()
    imported_rules: tuple[tuple[str, str], ...] = ()
    """Folders of other tools' rules that it imports as skills, each with its files' suffix."""

    # How it reads a skill.
    read: Callable[[Source], Reading]
    parser: str = "not stated; valid YAML is assumed"
    """How it parses frontmatter, in the words of the manual's table."""
    on_unreadable: str = "not stated"
    """What becomes of a skill that it cannot parse, in the words of the manual's table."""
    fields: tuple[str, ...] = ("name", "description")
    """The top-level keys that it reads."""
    own_keys: Mapping[str, Key] = {}
    """The meaning of each of its `fields` that `fields.KEYS` lacks."""
    tools: tuple[str, ...] = ()
    """The tools that `allowed-tools` can name, where they are known."""
    other_spellings: tuple[str, ...] = ()
    """Keys that it takes in place of a common one, such as `allowed_tools`."""
    strips_quote_marks: bool = False
    """Whether it removes any quote marks from the ends of a description, which loses no words."""
    switches: tuple[str, ...] = ()
    """The boolean fields that restrict a skill, such as `disable-model-invocation`."""
    on_drop: str = "drops the skill"
    """A clause for the effect of a refusal."""
    on_fault: str = "discards fields"
    """A clause for the effect of a fault in a skill that still loads."""
    discards_flat_metadata: bool = False
    """Whether it silently discards a `metadata` that is not a map."""
    refusal_stops_all: bool = False
    """Whether one refused skill keeps every other from loading."""

    # Where a step finds the skill's files.
    skill_folder_variable: str | None = None
    """What it replaces with the skill's folder in the body of the skill file."""
    hosted_folder: str | None = None
    """The folder below which it keeps every user's skills."""

    # Which of two skills it keeps.
    named_by: Literal["name", "folder", "id"] = "name"
    """Where a skill's identity comes from."""
    compares_names_loosely: bool = False
    """Whether it disregards case, spaces and punctuation in names."""
    duplicates: Duplicates = Duplicates.FIRST_WINS
    reads_in_order: bool = False
    """Whether it reads a root in path order, so that the first of two skills wins within one root too."""

    # What reaches the model.
    to_model: Callable[[str], str] | None = None
    """Return what is left of a description when the model sees it. None if all of it is."""
    longest_description: int | None = None
    """The length to which `to_model` cuts each description, for a runtime that has no `budget` to say so."""
    budget: Budget | None = None
    has_body_syntax: bool = False
    """Whether it runs inline commands, and fills in `$ARGUMENTS` and variables, as Claude Code does."""
    attaches_body: bool = False
    """Whether the whole body of a skill is in every prompt."""
    listed_scopes: tuple[str, ...] = ()
    """The values of `scope` with which it lists a skill. Empty if it disregards `scope`."""
    hiding_notes: tuple[str, ...] = ()
    """The notes of a reading which mean that the model is not offered the skill."""
    policy_switch: tuple[str, str, str] | None = None
    """A YAML file in the skill, a section and a key, where `false` hides the skill from the model."""
    policy_keys: tuple[str, ...] = ()
    """If any, the only keys that it allows in that section. An invalid file then hides the skill too."""
    product: str | None = None
    """The word that `products` in that section must hold, if it holds any, for the skill to load."""
    overrides: OverrideSettings | None = None
    app_settings: AppSettings | None = None
    runs_scripts_directly: bool = False
    """Whether it makes each script directly in `scripts/` executable, and runs it without an interpreter."""
    has_profiles: bool = False
    """Whether each agent under `.agents/agents` chooses its own skills."""
