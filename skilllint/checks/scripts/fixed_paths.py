"""Reports steps that name the skill's own file by the place where one person has the skill."""

from collections.abc import Iterator

from skilllint.checks.claude_code.installation import hook_path
from skilllint.findings import Finding, Fix, RelatedSpan, Safety
from skilllint.fs.paths import join, name_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.messages import count, quote_path
from skilllint.model.file import File
from skilllint.model.layout import RUNTIME_ROOTS, home_folder
from skilllint.model.references.graph import graph_of
from skilllint.model.references.resolver import is_in_a_plugin
from skilllint.model.roles import holds_no_steps, is_sample_file
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, ShellBlock, Step, script_steps, steps_holding
from skilllint.model.steps.wrong_examples import is_wrong_example
from skilllint.records import NamedTuple
from skilllint.registry import skill_rule
from skilllint.runtimes import IDS, runtime
from skilllint.severity import Severity
from skilllint.syntax.paths import is_literal
from skilllint.syntax.text import Edit, Span

_HOME = regex(r"\A(?:~|\$HOME|\$\{HOME\})/")
_STAND_IN = regex(r"(?i)path[/_-]to|/path/|your[_-]|^(?-i:[A-Z_]++)/")
_PERSONAL = ("/Users/", "/home/")  # These have a rule of their own.
_PERSONAL_REPOSITORIES = ("dotfiles", "dotclaude")  # Their one user links them into the home folder.
_IN_AN_AGENTS_ROOT = regex(r"(?:\./)?\.[\w-]++/skills/")
_INSTALLERS = ("cp", "ln", "mv", "rsync", "git", "unzip", "tar")
_FALLBACK = regex(r"\|\| \w++=[\"']?\Z")
_FROM_A_CHECKOUT = regex(r"(?i)\brepo(?:sitory)?(?:'s)?\s++root")
_LOOK_BACK = 300
_MOST_RELATED = 20


class _FixedPath(NamedTuple):
    step: Step
    span: Span
    place: str
    """The skill's folder as the step names it, with a slash at its end."""
    name: str


@skill_rule("fixed-skill-path", Severity.WARNING, Safety.UNSAFE)
def fixed_skill_path(skill: Skill) -> Iterator[Finding]:
    names = {skill.folder_name, skill.summary.name or skill.folder_name}
    if not any(f"/{name}" in file.text for file in graph_of(skill).documents for name in names):
        return
    groups: dict[tuple[File, bool], list[_FixedPath]] = {}
    for fixed in _fixed_paths(skill, names):
        groups.setdefault((fixed.step.file, fixed.step.origin is Origin.HOOK), []).append(fixed)
    for (file, _), found in groups.items():
        places = {fixed.place for fixed in found}
        sound = {place for place in places if _is_sound(skill, place) or _is_installed_by(skill, file, place)}
        blocks = {fixed.step.block: fixed.place for fixed in found}
        setup = {block for block, place in blocks.items() if _installs_the_skill(block, names, place)}
        if faulty := [fixed for fixed in found if fixed.place not in sound and fixed.step.block not in setup]:
            yield _finding(skill, faulty)


def _fixed_paths(skill: Skill, names: set[str]) -> Iterator[_FixedPath]:
    paths = [(step, step.path, step.script_span) for step in script_steps(skill) if not step.launch.is_module]
    readers = (step for step in steps_holding(skill, "cat ") if step.program == "cat")
    paths += ((step, word.text, word.span) for step in readers for word in step.launch.arguments)
    for step, path, span in sorted(paths, key=lambda found: found[2]):
        if step.command.is_fallback or step.file.name.lower().startswith("readme"):
            continue
        for name in names:
            before, found, rest = path.rpartition(f"/{name}/")
            if found and rest in skill.files and not _is_a_test(rest) and _is_a_place(before + found, step):
                yield _FixedPath(step, span, before + found, rest)
                break


def _is_a_test(name: str) -> bool:
    """Return whether a script is a test, which the skill's maintainers run in their own checkout."""
    return any(part in ("test", "tests") or part.startswith("test_") for part in name.split("/"))


def _is_a_place(place: str, step: Step) -> bool:
    """Return whether a folder is meant as written, and is no variable or placeholder for wherever the skill is."""
    if not is_literal(_HOME.sub("", place)) or _STAND_IN.search(place) or place.startswith((*_PERSONAL, "../")):
        return False
    is_rooted = place.startswith(("/", "~", "$"))
    if step.folder and not is_rooted:
        return step.folder.removeprefix("./").rstrip("/") + "/" == place
    return is_rooted or (step.origin is not Origin.INLINE and place.removeprefix("./").count("/") > 1)


def _is_sound(skill: Skill, place: str) -> bool:
    """Return whether every user has the skill in this place."""
    if hosts := _hosts_of(place):
        return hosts.issuperset(skill.targets)
    library, repository = skill.library, skill.repository
    is_personal = any(name in name_of(repository.top).lower() for name in _PERSONAL_REPOSITORIES)
    if _HOME.match(place) and is_personal and not is_in_a_plugin(skill):
        return True
    if _IN_AN_AGENTS_ROOT.match(place) and skill.folder.endswith("/" + _bare(place)):
        return True  # It lies in place for an agent that skilllint has no model of.
    roots = (placement.root for placement in skill.placements)
    if not any(root.name in RUNTIME_ROOTS and root.library is library for root in roots):  # It is installed elsewhere.
        home = home_folder(repository.disk)
        return bool(_HOME.match(place)) and skill.folder + "/" == _HOME.sub(lambda _: home + "/", place)
    if _HOME.match(place):
        return library.folder == home_folder(repository.disk)
    found = (repository.locate(top, place.rstrip("/")) for top in (library.folder, repository.top))
    return not place.startswith("/") and any(one.kind is PathKind.FOLDER for one in found)


def _hosts_of(place: str) -> set[str]:
    """Return the ids of the hosted runtimes that keep skills in this place."""
    folders = ((target, runtime(target).hosted_folder) for target in IDS) if place.startswith("/") else ()
    return {target for target, folder in folders if folder and place.startswith(folder)}


def _is_installed_by(skill: Skill, file: File, place: str) -> bool:
    """Return whether a step of the same file copies or clones something to that place."""
    folder, copied_to = _bare(place), skill.memo(_copy_targets)
    return (file, folder) in copied_to or (file, folder.rpartition("/")[0]) in copied_to


def _copy_targets(skill: Skill) -> set[tuple[File, str]]:
    steps = (step for name in _INSTALLERS for step in steps_holding(skill, name + " ") if step.program == name)
    return {(step.file, _bare(word.text)) for step in steps for word in step.launch.arguments[-1:]}


def _installs_the_skill(block: ShellBlock, names: set[str], place: str) -> bool:
    """Return whether a block has a command such as `npx clawhub install NAME`, or clones the place's first folder."""
    commands = [[word.text for word in command.words] for command in block.commands]
    clones = {name_of(words[-1]).removesuffix(".git") for words in commands if words[:2] == ["git", "clone"]}
    if _bare(place).partition("/")[0] in clones:
        return True
    return any(("install" in words or "add" in words) and not names.isdisjoint(words) for words in commands)


def _stops_no_user(skill: Skill, fixed: _FixedPath) -> bool:
    """Return whether a step is for people, is a fallback, or is an example that is wrong or run from a checkout."""
    file = fixed.step.file
    if holds_no_steps(file.name) or is_wrong_example(fixed.step):
        return True
    written = file.text.rfind(fixed.place, max(fixed.span.start - _LOOK_BACK, 0), fixed.span.end)
    if written >= 0 and _FALLBACK.search(file.text, max(written - _LOOK_BACK, 0), written):
        return True
    if fixed.place.startswith(("/", "~", "$")):
        return file not in graph_of(skill).followed  # Such a document mostly records what its author ran.
    return is_sample_file(file.name) or _is_for_a_checkout(fixed)


def _is_for_a_checkout(fixed: _FixedPath) -> bool:
    """Return whether a step's line, or the one above, says to run it from the repository's root."""
    text, (start, end) = fixed.step.file.text, fixed.span
    before = text[max(start - _LOOK_BACK, 0) : start].split("\n")[-2:]
    return _FROM_A_CHECKOUT.search("\n".join([*before, text[end : end + _LOOK_BACK].partition("\n")[0]])) is not None


def _is_repository_code(skill: Skill, fixed: _FixedPath) -> bool:
    """Return whether a step runs a source tree by its true path in the repository, which is then used as a checkout."""
    return (
        fixed.name.startswith("src/")
        and join(skill.repository.top, _bare(fixed.place)) == skill.folder
        and not _HOME.match(fixed.place)
    )


def _bare(place: str) -> str:
    return _HOME.sub("", place).removeprefix("./").rstrip("/")


def _finding(skill: Skill, found: list[_FixedPath]) -> Finding:
    first, file = found[0], found[0].step.file
    variables = {runtime(target).skill_folder_variable for target in skill.targets}
    if first.step.origin is Origin.INLINE:  # The other targets do not run it.
        variables.discard(None)
    variable = variables.pop() if len(variables) == 1 and file is skill.file else None
    start = f"{variable}/" if variable else ""
    if first.step.origin is Origin.HOOK:
        start = hook_path(skill, "")
    advice = f"write {quote_path(start + first.name)}" + ", which is relative to the skill's folder" * (not start)
    places = [(fixed, file.text.find(fixed.place, *fixed.span)) for fixed in found]
    edits = tuple(Edit(Span(at, at + len(fixed.place)), start) for fixed, at in places if at >= 0)
    is_fixable = len(edits) == len(found) and all(start or "/" in fixed.name for fixed in found)
    more = f" ({count(len(found) - 1, 'more place')} in this file)" if found[1:] else ""
    # A text that lists the places of several agents knows that they differ.
    is_a_choice = len({_bare(fixed.place) for fixed in found if fixed.name == first.name}) > 1
    is_for_one_host = skill.settings.targets is None and _hosts_of(first.place)
    stops_no_user = all(_stops_no_user(skill, one) or _is_repository_code(skill, one) for one in found)
    is_harmless = is_a_choice or is_for_one_host or stops_no_user
    return Finding(
        file,
        first.span,
        f"this step works only where the skill is at {quote_path(first.place)}, but users install it elsewhere{more}",
        advice,
        Fix("write the path from the skill's folder", Safety.UNSAFE, edits) if is_fixable else None,
        Severity.INFO if is_harmless else None,
        related=tuple(RelatedSpan(file, fixed.span, "here too") for fixed in found[1:_MOST_RELATED]),
    )
