"""Reports skills and files that never reach anyone else, because a general pattern keeps them out of git."""

from collections.abc import Iterator

from skilllint.checks.references.confidence import is_sample
from skilllint.checks.references.cues import is_output
from skilllint.checks.scripts.entry_points import loading_lines, scripts_of
from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.fs.git import IgnoreRule
from skilllint.fs.paths import below, is_within, is_within_any, join, name_of, parent_of, suffix_of
from skilllint.messages import count, quote
from skilllint.model.file import File
from skilllint.model.layout import BUILD_FOLDERS
from skilllint.model.library import Library
from skilllint.model.references.graph import graph_of
from skilllint.model.roles import GENERATED_FOLDERS
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.registry import library_rule, skill_rule
from skilllint.severity import Severity
from skilllint.syntax.shebang import SCRIPT_SUFFIXES
from skilllint.syntax.text import Span, decode

# Names in the ignore files that project generators write. A skill may have one by chance.
_STOCK_NAMES = BUILD_FOLDERS | {"bin", "lib", "debug", "release", "log", "logs", "env", "docs", "test", "tests", "data"}
_PRIVATE_WORDS = (".env", "local", "secret", "credential", "token", "private", "cache", ".log", ".pyc", ".pem", ".key")


class Dependency(NamedTuple):
    path: str
    user: File
    span: Span


def _accidentally_ignored_skills(skills: list[Skill]) -> dict[IgnoreRule, list[Skill]]:
    git, found = skills[0].repository.git, dict[IgnoreRule, list[Skill]]()
    rules = git.ignore_rules([skill.path for skill in skills]) if git else {}
    exceptions: dict[str, set[str]] = {}
    for skill in skills:
        if (rule := rules.get(skill.path)) and not skill.settings.excludes(skill.path):
            if rule.source not in exceptions:
                exceptions[rule.source] = _exceptions(skill.file_at(rule.source))
            if _catches_by_accident(rule, skill, exceptions[rule.source]):
                found.setdefault(rule, []).append(skill)
    return found


def _catches_by_accident(rule: IgnoreRule, skill: Skill, exceptions: set[str]) -> bool:
    root = skill.placements[0].root.path
    pattern = rule.pattern.lower().removeprefix("**/").rstrip("/")
    is_beside_skills = is_within(rule.source, root) and root != skill.repository.top
    if is_beside_skills or not GENERATED_FOLDERS.isdisjoint(below(root, skill.repository.top).split("/")):
        return False
    if skill.folder in exceptions or skill.path in exceptions or (root in exceptions and "skill" not in pattern):
        return True  # Someone meant to let it in, and git never looks inside an ignored folder.
    name = skill.folder_name.lower()
    is_stock_name = name in _STOCK_NAMES and "/" not in pattern
    return pattern in ("*.md", "*.[mm][dd]") or (is_stock_name and pattern.rstrip("*").endswith(name[1:]))


def _exceptions(ignore_file: File) -> set[str]:
    """Return the paths that an ignore file's `!` lines name."""
    lines = (line.strip()[1:] for line in ignore_file.text.splitlines() if line.startswith("!"))
    return {join(parent_of(ignore_file.path), line.strip("/*")) for line in lines if "skill" in line.lower()}


def _accidentally_ignored_files(skill: Skill) -> dict[IgnoreRule, list[Dependency]]:
    needs = {
        need.path: need for need in reversed([*_named(skill), *_loaded(skill)]) if _could_be_shared(skill, need.path)
    }
    git, found = skill.repository.git, dict[IgnoreRule, list[Dependency]]()
    rules = git.ignore_rules(list(needs)) if git and needs else {}
    for need in reversed(needs.values()):
        if (rule := rules.get(need.path)) and _is_general(rule, skill, need.path):
            found.setdefault(rule, []).append(need)
    return found


def _could_be_shared(skill: Skill, path: str) -> bool:
    name = below(path, skill.folder).lower()
    return not any(word in name for word in _PRIVATE_WORDS) and GENERATED_FOLDERS.isdisjoint(name.split("/"))


def _is_general(rule: IgnoreRule, skill: Skill, path: str) -> bool:
    """Return whether an ignore pattern was written without this skill in mind."""
    pattern = rule.pattern.removeprefix("**/").rstrip("/")
    is_beside_it = is_within(rule.source, skill.folder) and not skill.is_repository_root
    is_followed_or_run = suffix_of(path) in ("", ".md", *SCRIPT_SUFFIXES)
    if is_beside_it or "/" in pattern or (pattern == name_of(path) and not is_followed_or_run):
        return False
    return not skill.is_repository_root or pattern != name_of(path)


def _named(skill: Skill) -> Iterator[Dependency]:
    ignored = set(skill.contents.ignored)
    for references in graph_of(skill).documents.values():
        for reference in references:
            is_ignored = reference.target.exists and is_within_any(reference.target.path, ignored)
            if is_ignored and not is_sample(reference) and not is_output(reference):
                yield Dependency(reference.target.path, reference.file, reference.span)


def _loaded(skill: Skill) -> Iterator[Dependency]:
    """Yield the ignored modules that scripts import, such as `scripts/lib/`, which Python's usual patterns match."""
    modules = {
        name_of(path).partition(".")[0].encode(errors="replace"): path
        for path in skill.contents.ignored
        if suffix_of(path) in ("", *SCRIPT_SUFFIXES) and _could_be_shared(skill, path)
    }
    for script in scripts_of(skill) if modules else ():
        for words, line in loading_lines(script.file):
            for word in modules.keys() & words:
                start = len(decode(script.file.data[: line.start()]))
                yield Dependency(modules.pop(word), script.file, Span(start, start + len(decode(line[0]).rstrip())))


def _finding(owner: Skill | Library, rule: IgnoreRule, message: str, places: list[tuple[File, Span]]) -> Finding:
    """Return a finding at the first place, which points to the pattern and to the other places."""
    source, where = owner.file_at(rule.source), quote(below(rule.source, owner.repository.top))
    line = source.lines.span(rule.line) if source.data else WHOLE_FILE
    pattern = RelatedSpan(source, line, "ignored by this pattern")
    advice = f"narrow the pattern on line {rule.line} of {where}, or commit this with `git add --force`"
    others = (RelatedSpan(*place, "this one too") for place in places[1:])
    return Finding(*places[0], f"the pattern {quote(rule.pattern)} keeps {message}", advice, related=(pattern, *others))


@library_rule("ignored-by-git", Severity.WARNING)
def ignored_skills(library: Library) -> Iterator[Finding]:
    skills = [skill for root in library.roots for skill in root.ignored_skills] if library.repository.git else []
    if not skills:
        return
    for rule, found in _accidentally_ignored_skills(skills).items():
        more = f" and {count(len(found) - 1, 'other')}" if len(found) > 1 else ""
        places = [(skill.file, WHOLE_FILE) for skill in found]
        yield _finding(library, rule, f"this skill{more} out of git, so nobody else gets it", places)


@skill_rule("ignored-by-git", Severity.WARNING)
def ignored_files(skill: Skill) -> Iterator[Finding]:
    if not skill.contents.ignored:
        return
    for rule, found in _accidentally_ignored_files(skill).items():
        more = f" and {count(len(found) - 1, 'other file')}" if len(found) > 1 else ""
        name, places = quote(below(found[0].path, skill.folder)), [(need.user, need.span) for need in found]
        yield _finding(skill, rule, f"{name}{more} out of git, and the skill needs it", places)
