"""How surely a skill needs a file that it names and does not have. The form of the reference decides."""

from functools import lru_cache
from itertools import pairwise, takewhile

from skilllint.checks.references.cues import Confidence, has_cue, is_output, lowered
from skilllint.checks.references.owners import has_another_owner
from skilllint.fs.paths import is_within, join, name_of, parent_of, suffix_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.references.graph import graph_of
from skilllint.model.references.reference import Reference, line_after, line_before
from skilllint.model.references.resolver import is_in_a_plugin
from skilllint.model.roles import BUNDLE_FOLDERS, is_for_people
from skilllint.model.skill import Skill
from skilllint.model.steps import Step, StepWord, is_run, step_word_of
from skilllint.model.steps.blocks import SHELL_LANGUAGES
from skilllint.model.steps.wrong_examples import is_wrong_example
from skilllint.syntax.markdown.code_fences import CodeFence
from skilllint.syntax.markdown.links import Form
from skilllint.syntax.paths import Base
from skilllint.syntax.shebang import SCRIPT_SUFFIXES

FORMS = {  # The confidence in the skill file, and in another document.
    "link": (Confidence.CERTAIN, Confidence.CERTAIN),
    "anchored": (Confidence.CERTAIN, Confidence.POSSIBLE),  # A path behind the skill's or plugin's variable.
    "own-step": (Confidence.CERTAIN, Confidence.CERTAIN),  # A step runs it, from a folder that the document uses.
    "step": (Confidence.CERTAIN, Confidence.POSSIBLE),  # A step runs it, from a folder that a project may have.
    "guide": (Confidence.CERTAIN, Confidence.LIKELY),  # Markdown under `references/`.
    "backslashes": (Confidence.CERTAIN, Confidence.CERTAIN),  # A bundled file, written as on Windows.
    "climbing": (Confidence.LIKELY, Confidence.LIKELY),  # Markdown under `../`.
    "data": (Confidence.LIKELY, Confidence.POSSIBLE),  # Another file in those two places.
    "input": (Confidence.LIKELY, Confidence.POSSIBLE),  # A step reads it, from a folder that the skill uses.
    "listed": (Confidence.LIKELY, Confidence.POSSIBLE),  # Any other path that looks bundled.
}
_GUIDE_FORMS = {"references": "guide", "..": "climbing"}
_PLACEHOLDER = regex(
    r"(?i:path[/_-]to|(?:^|/)(?:your|my|some)[_-]|[_-]name(?:[./]|$)|xxx|yyyy|nnn|(?-i:[a-z_-](?:NN?|XX?)\.|-ID\.)|"
    r"(?:^|/)(?:foo|bar|baz|x|y|xyz|file|filename|name|path|url|link|topic)\d?(?:\.\w++$|/|$))"
)
_DOMAIN = regex(r"www\.|[\w.-]+\.(?:com|org|net|io|dev|ai|app|co|edu|gov)(?:/|$)|[^/]*@")
_CHANGES_FOLDER = regex(
    r"git (?:clone|merge|pull) |local clone|cd (?<!\wcd )(?![^\n]{0,80}?(?i:skill|basedir))[\w\"'$<~/{]"
)
_COMMAND_LANGUAGES = (*SHELL_LANGUAGES, "", "powershell")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
_WINDOWS_SCRIPTS = (".ps1", ".bat", ".cmd")
_PROJECT_LAUNCHERS = ("poetry run", "pipenv run", "pdm run", "hatch run", "bundle exec", "pnpm exec")
_TAKE_REQUIREMENTS = ("-r", "--requirement", "--with-requirements")
_VARIABLE = regex(r"\$\{?(\w++)")
_MADE_FOLDERS = ("node_modules/", "venv/", "dist/", "build/")
_MOST_FOLDERS_WITH_ONE_LINK = 3
_MOST_NAMESAKES = 3  # A file is made, or given as an example, before it is used much.


def confidence_for(skill: Skill, reference: Reference) -> Confidence:
    form = _form_of(skill, reference)
    if not form or is_sample(reference):
        return Confidence.NONE
    confidence = FORMS[form][reference.file is not skill.file]
    if form != "link" and _is_made(skill, reference):
        return Confidence.NONE
    if (found := step_word_of(reference)) and is_wrong_example(found.step):
        return Confidence.NONE
    if reference.file not in graph_of(skill).followed or _is_in_doubt(skill, reference, form):
        confidence = Confidence.POSSIBLE
    elif reference.form is Form.PATH and reference.target.base is Base.PROJECT:
        confidence = min(confidence, Confidence.LIKELY)
    return lowered(confidence, form, reference)


def could_be_shipped(skill: Skill, path: str) -> bool:
    """Return False for a placeholder, and for a file that each user builds or installs."""
    is_made = any(folder in path for folder in _MADE_FOLDERS) or name_of(path) in skill.memo(_names_kept_out_of_git)
    return not is_made and not _is_placeholder(path)


def is_sample(reference: Reference) -> bool:
    """Return whether a reference only shows how to write something. A path in a command is no sample."""
    markdown, start = reference.file.markdown, reference.start
    if reference.form is Form.LINK:
        return not markdown.is_link(reference.span_with_fragment)
    if fence := markdown.fence_at(start):
        is_a_script = _is_a_script(reference.file, fence)
        return is_a_script or reference.form is not Form.PATH or fence.language not in _COMMAND_LANGUAGES
    if reference.form is Form.ATTRIBUTE and not markdown.is_html(start):
        return True
    return markdown.is_comment(start) or (reference.form is Form.DEFINITION and markdown.is_code(start))


def _is_a_script(file: File, fence: CodeFence) -> bool:
    return file.text[fence.opening_end : fence.opening_end + 40].lstrip().startswith("#!")


def _form_of(skill: Skill, reference: Reference) -> str | None:
    """Return a key of `FORMS`, or None for text that names no file of the skill."""
    base, relative, first = reference.target.base, reference.target.relative, _first_folder(reference)
    if not could_be_shipped(skill, relative):
        return None
    if reference.form is not Form.PATH:
        return "link" if _is_file_address(skill, reference) else None
    fence = reference.file.markdown.fence_at(reference.start)
    if "\\" in relative:
        is_bundled = relative.replace("\\", "/").removeprefix("./") in skill.files
        is_for_windows = relative.endswith(_WINDOWS_SCRIPTS) or (fence and fence.language not in SHELL_LANGUAGES)
        return "backslashes" if is_bundled and not is_for_windows else None
    if not _looks_bundled(skill, reference) or line_after(reference).startswith(("*.", "{", "<", "$")):
        return None
    if is_run(reference):
        users = skill.memo(_folders_in_use).get(first, ())
        is_in_use = reference.file in users or (users and reference.file is skill.file)
        return "own-step" if base is not Base.RELATIVE or first == ".." or is_in_use else "step"
    if fence:
        found = step_word_of(reference)
        is_input = found is not None and _is_input(found)
        if is_input and base is Base.RELATIVE and suffix_of(relative) and first in skill.memo(_folders_in_use):
            return "input"
        is_a_file = found is not None and (found.step.program == "cat" or (base is Base.SKILL and is_input))
    else:
        is_a_file = line_before(reference).count("`") % 2 == 1 or relative.endswith(".md")
    if not is_a_file or not suffix_of(relative) or is_output(reference):
        return None
    if base is not Base.RELATIVE:
        return "anchored"
    if first in _GUIDE_FORMS:
        return _GUIDE_FORMS[first] if relative.endswith(".md") else "data"
    return "listed"


def _is_input(found: StepWord) -> bool:
    """Return whether a word is a file that its command surely reads, as in `cp FILE .` or `pip install -r FILE`."""
    step, word, _ = found
    if step.program == "cp":
        variable = _VARIABLE.match(word.text)
        is_redefined = variable is not None and f"{variable[1]}=" in step.file.text  # Often as a subfolder.
        is_probed = step.command.is_conditional and step.block.text.count(word.text) > 1
        return word in step.launch.arguments[:-1] and not (is_redefined or is_probed or step.command.is_guarded)
    pairs = pairwise(step.launch.arguments)
    return word.text.endswith(".txt") and any(flag.text in _TAKE_REQUIREMENTS and to == word for flag, to in pairs)


def _is_file_address(skill: Skill, reference: Reference) -> bool:
    """Return False for a word such as `(link)`, a web route, or an address that lacks its scheme."""
    relative, first = reference.target.relative, _first_folder(reference)
    is_a_folder = _is_own_folder(skill, first) or (first == ".." and relative.endswith("/"))
    return (suffix_of(relative)[1:2].isalpha() or is_a_folder) and not _DOMAIN.match(relative)


def _looks_bundled(skill: Skill, reference: Reference) -> bool:
    base, relative, first = reference.target.base, reference.target.relative, _first_folder(reference)
    is_followed_or_run = suffix_of(relative) in (".md", *SCRIPT_SUFFIXES)
    if base is Base.PLUGIN:
        return is_followed_or_run and is_in_a_plugin(skill)
    if base is Base.PROJECT:
        return suffix_of(relative) in SCRIPT_SUFFIXES
    if base is Base.SKILL:
        is_needed = is_followed_or_run or relative == "requirements.txt"
        return is_needed or first in (*BUNDLE_FOLDERS, *skill.memo(_folders_in_use))
    if first == "..":
        return "/references/" in relative or relative.endswith("/SKILL.md")
    in_other_number = f"{first[:-1] if first.endswith('s') else first + 's'}/{relative.rpartition(first + '/')[2]}"
    is_in_use = is_followed_or_run and first in skill.memo(_folders_in_use)
    return first in BUNDLE_FOLDERS or is_in_use or in_other_number in skill.files


def _is_in_doubt(skill: Skill, reference: Reference, form: str) -> bool:
    if form == "link":
        return _is_for_another_place(skill, reference) or _is_a_citation(skill, reference)
    is_in_a_guide = form in _GUIDE_FORMS.values() and reference.file is not skill.file
    return (is_in_a_guide and has_cue("not pointed to", reference)) or _may_lie_elsewhere(skill, reference, form)


def _is_for_another_place(skill: Skill, reference: Reference) -> bool:
    """Return whether a link is for the user's project, as `.github/` is, or for a site that the page was saved from."""
    first, path = _first_folder(reference), reference.target.relative.lstrip("./")
    if first.startswith(".") and first != "..":
        return not _is_own_folder(skill, first)
    is_foreign = "/" in path and reference.file is not skill.file and not _is_own_folder(skill, path.partition("/")[0])
    is_a_header = len(skill.memo(_folders_by_dead_link).get(reference.written, ())) > _MOST_FOLDERS_WITH_ONE_LINK
    return is_a_header or (is_foreign and path.endswith(_PICTURES))


def _is_a_citation(skill: Skill, reference: Reference) -> bool:
    """Return whether a link leads to a text for people, or only mentions the repository's documentation or data."""
    path = reference.target.relative.lstrip("./")
    is_the_repositorys = path.startswith("docs/") or suffix_of(path) not in ("", ".md", *SCRIPT_SUFFIXES)
    is_outside = not is_within(reference.target.path, skill.folder)
    return is_for_people(path) or (is_outside and is_the_repositorys and has_cue("only mentioned", reference))


def _may_lie_elsewhere(skill: Skill, reference: Reference, form: str) -> bool:
    """Return whether the disk or the steps show another place that the path may count from."""
    first, target, file = _first_folder(reference), reference.target, reference.file
    path, has = target.relative.lstrip("./"), skill.repository.disk.has
    if _is_from_the_top(skill, reference) or name_of(target.path) in skill.memo(_set_up_words):
        return True
    if target.base is Base.RELATIVE and has_another_owner(skill, file, target.relative):
        return True
    if target.base is Base.PLUGIN:  # A text on plugins names folders that its own never had.
        return first not in ("", *skill.library.entries) and ("plugin.json" in file.text or "hooks.json" in file.text)
    if target.base is not Base.RELATIVE or first in _GUIDE_FORMS or form == "backslashes":
        return False
    is_in_lost_subfolder = name_of(target.path) != name_of(path) and path.count("/") > 1
    found, move = step_word_of(reference), file.memo(_first_move)
    folder = found.step.folder if found else ""
    is_moved = 0 <= move < reference.start or (folder.startswith(("~", "/")) and skill.folder_name not in folder)
    if is_in_lost_subfolder or (folder and is_moved):
        return True
    if first in skill.memo(_folders_in_use):
        return False
    if found and form == "step" and suffix_of(target.relative) and not _is_the_projects(found.step, reference):
        return 0 <= move < reference.start
    return move >= 0 or (has(skill.repository.top, first) and not has(skill.folder, first))


def _is_the_projects(step: Step, reference: Reference) -> bool:
    """Return whether a step runs in a project's environment, or stands in a table or quotation."""
    launch = step.launch
    has_environment = launch.launcher in _PROJECT_LAUNCHERS or (launch.interpreter and "/" in step.command.name)
    return bool(has_environment) or line_before(reference).lstrip().startswith(("|", ">"))


def _is_made(skill: Skill, reference: Reference) -> bool:
    """Return whether an earlier mention writes the file, or gives it as an example."""
    mentions = skill.memo(_missing_by_name)[name_of(reference.written)][:_MOST_NAMESAKES]
    earlier = takewhile(lambda other: other is not reference, mentions)
    return any(is_output(one) or has_cue("example", one) or has_cue("may be absent", one) for one in earlier)


def _is_from_the_top(skill: Skill, reference: Reference) -> bool:
    """Return whether a path that seems to start at the skill's folder leads to a file from the repository's top."""
    repository = skill.repository
    if reference.target.base is not Base.SKILL:
        return False
    return repository.locate(repository.top, reference.written).kind is PathKind.FILE


@lru_cache(maxsize=256)  # One move breaks the same few paths again and again.
def _is_placeholder(path: str) -> bool:
    return _PLACEHOLDER.search(path) is not None


def _first_folder(reference: Reference) -> str:
    first, slash, _ = reference.target.relative.replace("\\", "/").removeprefix("./").partition("/")
    return first if slash else ""


def _is_own_folder(skill: Skill, name: str) -> bool:
    return name in BUNDLE_FOLDERS or name in skill.repository.disk.entries(skill.folder)


def _first_move(file: File) -> int:
    """Return the offset at which a document first clones or moves to another folder, or -1."""
    return move.start() if (move := _CHANGES_FOLDER.search(file.text)) else -1


def _set_up_words(skill: Skill) -> set[str]:
    """Return the names in the skill's set-up scripts, which make files and folders on the user's machine."""
    scripts = (file for file in skill.files.values() if file.suffix in SCRIPT_SUFFIXES)
    texts = (file.text for file in scripts if name_of(file.name).startswith(("install", "setup")))
    return {word for text in texts for word in regex(r"[\w.-]++").findall(text)} - set(BUNDLE_FOLDERS)


def _names_kept_out_of_git(skill: Skill) -> set[str]:
    """Return the files that an ignore file lists by their path, or from inside the skill. Each user makes them."""
    names = set()
    for folder in {skill.folder, skill.repository.top}:
        if ".gitignore" in skill.repository.disk.entries(folder):
            lines = skill.file_at(join(folder, ".gitignore")).text.split()
            own = (line for line in lines if folder == skill.folder or f"/{skill.folder_name}/" in f"/{line}")
            names |= {name_of(line) for line in own if not line.startswith("!")}
    return names - {""}


def _folders_in_use(skill: Skill) -> dict[str, set[File]]:
    """Return the skill's own folders that its text names files in, each with the documents that do."""
    named, folders = graph_of(skill).references_to, dict[str, set[File]]()
    for file in skill.files.values():
        if "/" in file.name and file.path in named:
            folders.setdefault(file.name.partition("/")[0], set()).update(one.file for one in named[file.path])
    return folders


def _missing_by_name(skill: Skill) -> dict[str, list[Reference]]:
    missing: dict[str, list[Reference]] = {}
    for reference in graph_of(skill).unresolved:
        if reference.form is Form.PATH and not reference.target.exists:
            missing.setdefault(name_of(reference.written), []).append(reference)
    return missing


def _folders_by_dead_link(skill: Skill) -> dict[str, set[str]]:
    folders: dict[str, set[str]] = {}
    for reference in graph_of(skill).unresolved:
        if reference.form is Form.LINK and not reference.target.exists and not reference.written.startswith("../"):
            folders.setdefault(reference.written, set()).add(parent_of(reference.file.path))
    return folders
