"""Reports the modules and packages that a script loads and its users will not have."""

from collections.abc import Iterator

from skilllint.findings import WHOLE_FILE, Finding
from skilllint.fs.paths import below, is_within, join, name_of, parent_of, relative
from skilllint.lazy import regex
from skilllint.limits import MAX_FOLLOWED_IMPORTS
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.scripts.declarations import is_asked_for, is_shipped, plugin_folder
from skilllint.model.scripts.facts import ScriptLanguage, language_of
from skilllint.model.scripts.made_files import is_made_later
from skilllint.model.scripts.modules import ImportKind
from skilllint.model.scripts.reach import ResolvedImport, reach_of, unguarded_imports
from skilllint.model.scripts.unresolved import Absence, absent_imports, scripts_by_stem
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.script_facts import VersionNeed, When

_WORD = regex(rb"\w++")
_MAKES_NAMES = regex(rb"import \*|__getattr__|globals\(|locals\(|vars\(|exec\(|sys\.modules")
_MOST_SAMPLED = 20
_FEWEST_SHARERS = 5


def failure(found: ResolvedImport | VersionNeed) -> str:
    return "the script cannot start" if found.when is When.ALWAYS else "the script fails here"


def _finding(found: ResolvedImport, message: str, advice: str, *, is_sure: bool = True) -> Finding:
    return Finding(found.file, found.written.span, message, advice, severity=None if is_sure else Severity.INFO)


@skill_rule("missing-import", Severity.ERROR)
def missing_import(skill: Skill) -> Iterator[Finding]:
    if reach_of(skill).is_past_limit:
        message = f"the skill's scripts have over {MAX_FOLLOWED_IMPORTS:,} imports to follow, so not all were checked"
        yield Finding(skill.file, WHOLE_FILE, message, "split the skill", severity=Severity.WARNING)
    yield from dict.fromkeys([*_missing_files(skill), *_missing_members(skill)])
    for found, name, cause, detail, is_sure in absent_imports(skill):
        if cause is Absence.LOST:
            message = f"{quote(name)} is neither in the skill nor declared as a package, so {failure(found)}"
            advice = f"add {quote(name + '.py')} or, if it is a package, say how to install it"
            yield _finding(found, message, advice, is_sure=is_sure and not _is_a_template(found.file))
        elif cause is Absence.OFF_PATH:
            advice = f"there is {quote(detail)}; match its name and folder, or add the folder to `sys.path`"
            yield _finding(found, f"Python does not find {quote(name)} from here, so {failure(found)}", advice)


def _missing_files(skill: Skill) -> Iterator[Finding]:
    for run, found in unguarded_imports(skill, ImportKind.MISSING):
        path, is_searched = found.module.paths[0], not found.written.path and found.written.name[0] != "."
        if not (is_searched and (run.has_unknown_folders or run.outside_folders)) and not is_made_later(skill, path):
            same = skill.memo(scripts_by_stem).get(name_of(path).lower().partition(".")[0])
            advice = f"there is {quote(same.name)}; correct the path" if same else "add the file, or correct its name"
            start = skill.folder if is_within(path, skill.folder) else skill.repository.top
            message = f"{quote(below(path, start))} does not exist, so {failure(found)}"
            yield _finding(found, message, advice, is_sure=not _may_be_completed_later(skill, found, path))


def _missing_members(skill: Skill) -> Iterator[Finding]:
    """Yield a finding for a name that `from` takes out of a module in whose text it never occurs."""
    for run, found in unguarded_imports(skill, ImportKind.LOCAL):
        path, stem = found.module.paths[-1], found.written.name.rpartition(".")[2]
        if not found.written.members or name_of(path) != f"{stem}.py" or name_of(parent_of(path)) == stem:
            continue
        is_one_module = found.written.name[0] == "." or not (run.has_unknown_folders or run.outside_folders)
        words = skill.memo_of(_words_in, path) if is_one_module and path != found.file.path else None
        names = (name for name in found.written.members if name.isascii() and name != "*" and name[:2] != "__")
        if words is not None and (name := next((name for name in names if name.encode() not in words), None)):
            message = f"{quote(name_of(path))} has no {quote(name)}, so {failure(found)}"
            is_sure = not _may_be_completed_later(skill, found, path)
            yield _finding(found, message, "define it there, or correct the name", is_sure=is_sure)


def _words_in(skill: Skill, path: str) -> set[bytes] | None:
    """Return the words of a module, or None if it may have names that are not written in it."""
    content = skill.repository.read(path)
    is_open = content.problem or content.is_too_large or _MAKES_NAMES.search(content.data)
    return None if is_open else set(_WORD.findall(content.data))


def _is_a_template(script: File) -> bool:
    return script.name.startswith(("assets/", "template"))


def _may_be_completed_later(skill: Skill, found: ResolvedImport, path: str) -> bool:
    """Return whether a script is a template, or one of the project's to which the skill may add the module."""
    if path in skill.workspace.deleted:
        return False
    if is_shipped(skill, found.file):
        return _is_a_template(found.file)
    return found.when is not When.ALWAYS or name_of(path).partition(".")[0] + "." in skill.file.text


@skill_rule("import-outside-skill", Severity.ERROR)
def import_outside_skill(skill: Skill) -> Iterator[Finding]:
    yield from _left_behind(skill)
    for found, name, cause, folder, is_sure in absent_imports(skill):
        if cause is Absence.ON_ONE_MACHINE:
            message = f"{quote(name)} is looked for in {quote(folder)}, so {failure(found)} wherever that is missing"
            finding = _finding(found, message, "put the module in the skill")
            yield finding._replace(severity=Severity.WARNING if is_sure else Severity.INFO)


def _left_behind(skill: Skill) -> Iterator[Finding]:
    """Yield a finding for each folder of modules that an installer does not copy with the skill."""
    unit = "skill" if skill.is_published else "plugin"
    for folder, found in skill.memo(_outside_imports).items():
        path = found.module.paths[-1]
        shown, severity = quote(below(path, skill.repository.top)), _severity(skill, path)
        may_be_a_clone = severity is None and not plugin_folder(skill)
        first = skill.library.memo(_widely_shared).get(folder) if may_be_a_clone else None
        if first is None:
            message = f"{shown} lies outside the {unit}, so {failure(found)} once the {unit} is installed alone"
            yield _finding(found, message, f"put the module in the {unit}")._replace(severity=severity)
        elif first == skill.folder:
            shown = quote(relative(folder, skill.repository.top))
            message = f"most skills here load modules from {shown}, so they work only in a clone of the repository"
            yield _finding(found, message, "tell users to clone it, or ship it as one plugin", is_sure=False)


def _outside_imports(skill: Skill) -> dict[str, ResolvedImport]:
    """Return the first import from each folder that is not installed with the skill."""
    copied = (skill.outer_folder or skill.folder) if skill.is_published else plugin_folder(skill)
    own, first = {file.path for file in skill.files.values()}, dict[str, ResolvedImport]()
    for _, found in unguarded_imports(skill, ImportKind.LOCAL):
        path = found.module.paths[-1]
        if copied and found.file.path in own and path not in own and not is_within(path, copied):
            first.setdefault(parent_of(path), found)
    return first


def _widely_shared(library: Library) -> dict[str, str]:
    """Return each outside folder that most of a sample of the skills import from, with the first skill that does."""
    members, users = sorted(library.members, key=lambda skill: skill.folder), dict[str, list[str]]()
    sample = members[:: len(members) // _MOST_SAMPLED + 1]
    for skill in sample:
        for folder in _outside_imports(skill):
            users.setdefault(folder, []).append(skill.folder)
    least = max(_FEWEST_SHARERS, len(sample) // 2 + 1)
    return {folder: skills[0] for folder, skills in users.items() if len(skills) >= least}


def _severity(skill: Skill, path: str) -> Severity | None:
    """Return a lesser severity for a module in the same plugin or in another skill, which may be installed too."""
    plugin, root = plugin_folder(skill), parent_of(skill.folder)
    name = below(path, root).partition("/")[0]
    if plugin and is_within(path, plugin):
        return Severity.INFO
    if is_within(path, root) and skill.repository.disk.has(join(root, name), "SKILL.md"):
        return Severity.INFO if is_asked_for(skill, name) else Severity.WARNING
    return None


@skill_rule("undeclared-package", Severity.WARNING)
def undeclared_package(skill: Skill) -> Iterator[Finding]:
    for found, _, cause, package, is_sure in absent_imports(skill):
        if cause is Absence.UNDECLARED:
            message = f"nothing says that {quote(package)} has to be installed, and without it {failure(found)}"
            advice = "name it in `compatibility`, and say how to install it"
            if language_of(found.file) is ScriptLanguage.JAVASCRIPT:
                advice = "list it in a `package.json`, and have the skill run `npm install`"
            yield _finding(found, message, advice, is_sure=is_sure)
