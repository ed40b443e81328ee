"""How surely a skill needs a file that it names and does not have."""

from enum import IntEnum
from functools import lru_cache
from itertools import takewhile

from skilllint.checks.references import context
from skilllint.fs.paths import join, name_of, suffix_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.references.graph import graph_of
from skilllint.model.references.reference import Reference, line_after, line_before
from skilllint.model.references.resolver import BUNDLE_FOLDERS, Resolver, is_in_a_plugin
from skilllint.model.skill import Skill
from skilllint.model.steps import is_run, step_word_of, steps_holding
from skilllint.syntax.markdown.links import Form
from skilllint.syntax.paths import Base
from skilllint.syntax.shebang import SCRIPT_SUFFIXES

_PLACEHOLDER = regex(
    r"(?i:path[/_-]to|(?:^|/)(?:your|my|some)[_-]|[_-]name(?:[./]|$)|xxx|yyyy|nnn|(?-i:[a-z_-][NX]\.|-ID\.)|"
    r"(?:^|/)(?:foo|bar|baz|x|y|xyz|file|filename|name|path|url|link|topic)\d?(?:\.\w++$|/|$))"
)
_DOMAIN = regex(r"www\.|[\w.-]+\.(?:com|org|net|io|dev|ai|app|co|edu|gov)(?:/|$)|[^/]*@")
_SUBSCRIPT = regex(r"[A-Za-z_]\[\w++\]\($")  # Such as `handlers[0](event.data)`.
_SKILL_NAME = regex(r"(?<![\w/.-])[a-z0-9]++(?>(?:-[a-z0-9]++)+)|(?<=`)[a-z0-9]++(?=`)")
_TEACHES_SKILLS = regex(r"skills?-(?:creat|writ|develop|build|generat|author)|(?:creat|writ|build)[a-z]*+-skill")
_MOST_NAMESAKES = 3  # A file is made, or given as an example, before it is used much.
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
_PROJECT_LAUNCHERS = ("poetry run", "pipenv run", "pdm run", "hatch run", "bundle exec", "pnpm exec")
_MADE_FOLDERS = ("node_modules/", "venv/", "dist/", "build/")


class Confidence(IntEnum):
    NONE = 0
    POSSIBLE = 1
    """It may well be a file of the project that the skill is used on."""
    LIKELY = 2
    CERTAIN = 3


def confidence_for(skill: Skill, reference: Reference) -> Confidence:
    if _is_placeholder(reference.target.relative) or name_of(reference.written) in skill.memo(_names_kept_out_of_git):
        return Confidence.NONE
    if reference.form is not Form.PATH:
        if not _is_file_address(skill, reference) or context.is_sample(reference):
            return Confidence.NONE
        return Confidence.POSSIBLE if _is_a_saved_pages_picture(skill, reference) else Confidence.CERTAIN
    if not _looks_bundled(skill, reference) or not _is_meant(skill, reference):
        return Confidence.NONE
    if reference.target.base is Base.PLUGIN and _is_another_plugins(skill, reference):
        return Confidence.POSSIBLE
    if reference.target.base is not Base.RELATIVE:
        return Confidence.LIKELY if reference.target.base is Base.PROJECT else Confidence.CERTAIN
    return Confidence.NONE if _is_a_neighbours(skill, reference) else _need_for_bare_path(skill, reference)


def could_be_shipped(skill: Skill, path: str) -> bool:
    """Return False for a placeholder, and for a file that each user builds or installs."""
    is_made = any(folder in path for folder in _MADE_FOLDERS) or name_of(path) in skill.memo(_names_kept_out_of_git)
    return not is_made and not _is_placeholder(path)


@lru_cache(maxsize=256)  # One move breaks the same few paths again and again.
def _is_placeholder(path: str) -> bool:
    return _PLACEHOLDER.search(path) is not None


def _first_folder(reference: Reference) -> str:
    first, slash, _ = reference.target.relative.replace("\\", "/").removeprefix("./").partition("/")
    return first if slash else ""


def _is_a_saved_pages_picture(skill: Skill, reference: Reference) -> bool:
    """A page that was copied from a site still names pictures in that site's folders."""
    folders = [name for name in reference.written.split("/")[:-1] if name not in (".", "..")]
    if reference.file is skill.file or not folders or not reference.written.rstrip("`").endswith(_PICTURES):
        return False
    return folders[0] not in BUNDLE_FOLDERS and folders[0] not in skill.repository.disk.entries(skill.folder)


def _is_another_plugins(skill: Skill, reference: Reference) -> bool:
    """A text on how to write plugins names files in folders that its own plugin never had."""
    first = _first_folder(reference)
    is_here = first in skill.library.entries or name_of(reference.written).lower() in skill.memo(Resolver).by_name
    return bool(first) and not is_here and reference.file.memo(_teaches_plugins)


def _is_a_neighbours(skill: Skill, reference: Reference) -> bool:
    """Whether its sentence names another skill, here or in a plugin of the same name, that has the file."""
    names = set(_SKILL_NAME.findall(context.sentence_before(reference))[-_MOST_NAMESAKES:])
    folders = (folder for name in names for folder in (f"../{name}", f"../../../{name}/skills/{name}"))
    places = (skill.repository.locate(skill.folder, f"{folder}/{reference.target.relative}") for folder in folders)
    return any(place.kind is PathKind.FILE for place in places)


def _teaches_plugins(file: File) -> bool:
    return "plugin.json" in file.text or "hooks.json" in file.text


def _misspells_a_folder(skill: Skill, reference: Reference) -> bool:
    """Such as `reference/guide.md` for `references/guide.md`, or the reverse."""
    first, _, rest = reference.target.relative.removeprefix("./").partition("/")
    return f"{first[:-1] if first.endswith('s') else first + 's'}/{rest}" in skill.files


def _is_file_address(skill: Skill, reference: Reference) -> bool:
    """Not a word such as `(link)`, a web route, or an address that lacks its scheme."""
    relative = reference.target.relative
    if relative.endswith(".md") and relative.startswith(("./", "../")):
        return True
    if "/" not in relative and not relative.endswith(".md") and _SUBSCRIPT.search(line_before(reference)):
        return False
    first = _first_folder(reference)
    is_in_own_folder = first in BUNDLE_FOLDERS or first in skill.repository.disk.entries(skill.folder)
    is_folder_above = first == ".." and relative.endswith("/")
    return (suffix_of(relative)[1:2].isalpha() or is_in_own_folder or is_folder_above) and not _DOMAIN.match(relative)


def _looks_bundled(skill: Skill, reference: Reference) -> bool:
    base, relative, first = reference.target.base, reference.target.relative, _first_folder(reference)
    suffix = suffix_of(relative)
    is_followed_or_run = suffix == ".md" or suffix in SCRIPT_SUFFIXES
    if any(folder in relative for folder in _MADE_FOLDERS):
        return False
    if "\\" in relative:
        return relative.replace("\\", "/").removeprefix("./") in skill.files and not reference.file.memo(_knows_windows)
    if base is Base.PLUGIN:
        return is_followed_or_run and is_in_a_plugin(skill)
    if base is Base.PROJECT:
        return suffix in SCRIPT_SUFFIXES
    if base is Base.SKILL:
        return first in BUNDLE_FOLDERS or is_followed_or_run or first in skill.memo(_folders_in_use)
    if first == "..":
        return "/references/" in relative or relative.endswith("/SKILL.md")
    if _misspells_a_folder(skill, reference):
        return True
    return first in BUNDLE_FOLDERS or (is_followed_or_run and first in skill.memo(_folders_in_use))


def _is_meant(skill: Skill, reference: Reference) -> bool:
    """Whether the text expects the file to be there."""
    if line_after(reference).startswith(("*.", "{", "<", "$")):
        return False
    if not is_run(reference):
        before = line_before(reference)
        if reference.file.markdown.fence_at(reference.start):
            is_a_file = before.strip(" $\"'") == "cat"
        else:
            is_a_file = before.count("`") % 2 == 1 or reference.written.endswith(".md")
        if not is_a_file or not suffix_of(reference.written) or reference.written.endswith("__init__.py"):
            return False
    if context.is_sample(reference) or context.is_in_another_skill(reference) or context.is_illustration(reference):
        return False
    return not context.is_output(reference) and _is_expected(skill, reference)


def _need_for_bare_path(skill: Skill, reference: Reference) -> Confidence:
    first, is_a_step = _first_folder(reference), is_run(reference)
    is_in_skill_file = reference.file is skill.file
    if _TEACHES_SKILLS.search(skill.folder_name) and (not is_a_step or not is_in_skill_file) and first != "..":
        return Confidence.POSSIBLE  # It may well be a file of the skill that is being written.
    if not is_a_step and context.is_only_spoken_of(reference):
        return Confidence.POSSIBLE
    if "\\" in reference.written or (first in ("references", "..") and reference.written.endswith(".md")):
        return Confidence.CERTAIN
    if _misspells_a_folder(skill, reference):
        return Confidence.LIKELY
    if first in ("references", ".."):
        return Confidence.LIKELY if is_in_skill_file or is_a_step else Confidence.POSSIBLE
    # Most projects have a `scripts/` or `assets/` of their own.
    is_in_use = first in skill.memo(_folders_in_use)
    is_nested = reference.written.removeprefix("./").count("/") > 1
    is_in_lost_subfolder = is_nested and name_of(reference.target.path) != name_of(reference.written)
    if context.speaks_of_a_project(reference) and not (is_in_use and is_a_step):
        return Confidence.NONE
    if is_in_lost_subfolder or context.follows_cd(reference):
        return Confidence.POSSIBLE
    if not (is_in_use or is_in_skill_file) or _may_be_a_projects(skill, reference):
        return Confidence.POSSIBLE
    if is_a_step:
        return Confidence.CERTAIN
    return Confidence.LIKELY if is_in_skill_file and context.is_pointed_at(reference) else Confidence.POSSIBLE


def _may_be_a_projects(skill: Skill, reference: Reference) -> bool:
    """Whether there is another folder of that name to mean, and nothing to show that the skill's own is meant."""
    first, entries = _first_folder(reference), skill.repository.disk.entries
    if first in skill.memo(_folders_in_use):
        is_own = reference.file is skill.file or first in skill.memo(_folders_named_by)[reference.file]
        return not is_own and reference.file.memo(_changes_folder)
    is_only_the_projects = first not in entries(skill.folder) and first in entries(skill.repository.top)
    if _is_run_as_the_skills_own(reference):  # The project lacks it too, so only a move to another can explain it.
        return 0 <= reference.file.memo(_first_change_of_folder) < reference.start
    return is_only_the_projects or reference.file.memo(_changes_folder)


def _is_run_as_the_skills_own(reference: Reference) -> bool:
    """Whether a step runs a script outside any project's environment, and no `git` step could have fetched it."""
    found = step_word_of(reference)
    if not found or not found.role.is_run or not suffix_of(reference.written):
        return False
    launch = found.step.launch
    has_environment = launch.launcher in _PROJECT_LAUNCHERS or bool(
        launch.interpreter and "/" in found.step.command.name
    )
    if has_environment or line_before(reference).lstrip().startswith(("|", ">")):
        return False
    return not reference.skill.memo(_fetches_files)


def _fetches_files(skill: Skill) -> bool:
    arguments = (step.launch.arguments[:1] for step in steps_holding(skill, "git ") if step.program == "git")
    return any(
        word.text in ("merge", "pull", "checkout", "apply", "cherry-pick") for first in arguments for word in first
    )


def _folders_named_by(skill: Skill) -> dict[File, set[str]]:
    """For each document, the first folders of its paths that lead to a file."""
    documents = graph_of(skill).documents.items()
    return {file: {_first_folder(found) for found in references if found.path} for file, references in documents}


def _names_kept_out_of_git(skill: Skill) -> set[str]:
    """A file that an ignore file lists by its path, or from inside the skill, is made by each user."""
    names = set()
    for folder in {skill.folder, skill.repository.top}:
        if ".gitignore" in skill.repository.disk.entries(folder):
            lines = skill.file_at(join(folder, ".gitignore")).text.split()
            own = (line for line in lines if folder == skill.folder or f"/{skill.folder_name}/" in line)
            names |= {name_of(line) for line in own if not line.startswith("!")}
    return names - {""}


def _changes_folder(file: File) -> bool:
    return context.changes_folder(file.text)


def _first_change_of_folder(file: File) -> int:
    return context.first_change_of_folder(file.text)


def _knows_windows(file: File) -> bool:
    lower = file.text.lower()
    return "windows" in lower or "powershell" in lower or "```cmd" in lower or "```bat" in lower


def _folders_in_use(skill: Skill) -> set[str]:
    """The skill's own folders that its text names files in."""
    named = graph_of(skill).references_to
    return {file.name.partition("/")[0] for file in skill.files.values() if "/" in file.name and file.path in named}


def _is_expected(skill: Skill, reference: Reference) -> bool:
    """False for a file that an earlier step writes or gives as an example."""
    mentions = skill.memo(_missing_by_name)[name_of(reference.written)]
    earlier = takewhile(lambda other: other is not reference, mentions[:_MOST_NAMESAKES])
    return not any(context.is_output(other) or context.is_illustration(other) for other in earlier)


def _missing_by_name(skill: Skill) -> dict[str, list[Reference]]:
    missing: dict[str, list[Reference]] = {}
    for reference in graph_of(skill).unresolved:
        if reference.form is Form.PATH and not reference.target.exists:
            missing.setdefault(name_of(reference.written), []).append(reference)
    return missing
