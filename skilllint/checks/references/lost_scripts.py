"""Finds the steps that run a script which is not where they say, and works out where it really is."""

from collections.abc import Container, Iterator

from skilllint.checks.references.confidence import could_be_shipped
from skilllint.checks.references.owners import has_another_owner
from skilllint.findings import Finding, Fix, RelatedSpan, Safety
from skilllint.fs.paths import join, name_of, suffix_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.messages import closest, count, quote_path
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.references.resolver import Destination, Resolver, is_in_a_plugin
from skilllint.model.roles import is_sample_file
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, Step, script_steps, script_steps_in, steps_holding
from skilllint.model.steps.wrong_examples import is_wrong_example
from skilllint.records import NamedTuple
from skilllint.severity import Severity
from skilllint.syntax.paths import Base, is_literal
from skilllint.syntax.shebang import SCRIPT_SUFFIXES
from skilllint.syntax.text import Edit

_IN_A_ROOT = regex(r"(?<![^/])skills/(?:user/)?([\w.-]++)/(?=.)")
_FROM_THE_PLUGIN = regex(r"(?i)\bplugin(?:'s)? (?:root|top|dir|folder)")
_ADD_IT = "add the file, or correct or remove the step"
_MOST_STEPS = 500
_MOST_RELATED = 20


class LostScript(NamedTuple):
    step: Step
    advice: str
    better: str = ""
    """The path to write in place of the step's own, if one is evident."""
    severity: Severity | None = None
    is_a_hooks_fault: bool = False
    """Whether `broken-hook-path` reports it, with the path that works in a hook."""


def lost_scripts(skill: Skill, reported: Container[tuple[File, str]]) -> list[LostScript]:
    """Return the lost scripts. `reported` holds the paths that are broken references anyway, with their files."""
    has_scripts = any(file.suffix in SCRIPT_SUFFIXES for file in skill.files.values())
    steps = script_steps(skill) if has_scripts else script_steps_in(skill, skill.file)
    doubtful = [step for step in steps if not step.script or (step.target and step.target.base is not Base.RELATIVE)]
    tried = (step for step in doubtful[:_MOST_STEPS] if not step.command.is_fallback and not _is_probed(skill, step))
    found = (_lost(skill, step, is_reported=(step.file, step.written) in reported) for step in tried)
    return [lost for lost in found if lost and not is_wrong_example(lost.step)]


def findings_for(all_lost: list[LostScript]) -> Iterator[Finding]:
    groups: dict[object, list[LostScript]] = {}
    for lost in all_lost:
        groups.setdefault((lost.step.file, lost.step.path), []).append(lost)
    for group in groups.values():
        step, advice, _, severity, _ = group[0]
        more = f" ({count(len(group) - 1, 'more place')} in this file)" if group[1:] else ""
        edits = tuple(
            Edit(lost.step.script_span, lost.better) for lost in group if lost.better and _is_plain(lost.step)
        )
        yield Finding(
            step.file,
            step.script_span,
            f"{quote_path(step.path)} does not exist{' in the skill' * bool(step.target and step.target.exists)}, "
            f"so this step fails{more}",
            advice,
            Fix("write the path that the file has now", Safety.UNSAFE, edits) if len(edits) == len(group) else None,
            severity,
            related=tuple(RelatedSpan(step.file, one.step.script_span, "here too") for one in group[1:_MOST_RELATED]),
        )


def _is_plain(step: Step) -> bool:
    return step.path == step.written == step.file.text[slice(*step.script_span)]


def _is_probed(skill: Skill, step: Step) -> bool:
    """Return whether the text tests for the script before it runs it, or before it puts its path in a variable."""
    if step.written.startswith("$") and "/" not in step.written:
        name = name_of(step.path)
        tests = (one.command for one in steps_holding(skill, name)[:_MOST_STEPS] if one.command.is_test)
        return any(name_of(word.text) == name for test in tests for word in test.words)
    tests = (command for command in step.block.commands[:_MOST_STEPS] if command.is_test)
    return step.command.is_conditional and any(word.text == step.written for test in tests for word in test.words)


def _lost(skill: Skill, step: Step, *, is_reported: bool) -> LostScript | None:
    target = step.target
    if step.launch.is_module:
        return _lost_module(skill, step)
    if (root := _IN_A_ROOT.search(step.path)) and root[1] not in (skill.folder_name, skill.summary.name):
        is_there = target and target.exists and target.base is not Base.NAME
        return None if is_there else _in_another_skill(skill, step, root[1], step.path[root.end() :])
    if target is None or step.script or not could_be_shipped(skill, target.relative):
        return None
    if target.exists:
        return _only_at_the_plugins_top(skill, step) if target.base is Base.PROJECT else None
    if target.base is Base.PROJECT or (step.folder and target.base is Base.RELATIVE and not _stays_inside(skill, step)):
        return None
    path = target.relative.removeprefix("./")
    if lost := _with_another_suffix(skill, step, path):
        return lost
    if (is_reported or target.base is Base.SKILL) and (lost := _outside(skill, step, path)):
        return lost
    return None if is_reported else _unreported(skill, step, target, path)


def _unreported(skill: Skill, step: Step, target: Destination, path: str) -> LostScript | None:
    """Return a fault for a missing script that is no broken reference, as when quotes or a `cd` split its path."""
    is_anchored = target.base is Base.SKILL
    is_whole = _is_plain(step) and not step.folder  # Such a path is judged as a reference.
    if target.base is Base.PLUGIN:
        if is_whole or not is_in_a_plugin(skill) or suffix_of(path) not in SCRIPT_SUFFIXES or _is_made(skill, path):
            return None
        is_own_folder = "/" in path and path.partition("/")[0] in skill.library.entries
        return _outside(skill, step, path) or (LostScript(step, _ADD_IT) if is_own_folder else None)
    if lost := _in_another_folder(skill, step, path, is_anchored=is_anchored):
        return lost
    is_in_own_folder = path.count("/") == 0 or path.partition("/")[0] in ("scripts", *_entries(skill))
    is_own = (is_anchored and is_in_own_folder) or (step.file is skill.file and _has_its_like(skill, step, path))
    if is_own and not is_whole and suffix_of(path) in SCRIPT_SUFFIXES:
        return None if _is_made(skill, path) else LostScript(step, _ADD_IT)
    return None


def _has_its_like(skill: Skill, step: Step, path: str) -> bool:
    """Return whether a bare path leads into the skill's own `scripts`, which holds others in that language."""
    if not step.target or step.target.base is not Base.RELATIVE or path != f"scripts/{name_of(path)}":
        return False
    return any(name.startswith("scripts/") and file.suffix == suffix_of(path) for name, file in skill.files.items())


def _entries(skill: Skill) -> list[str]:
    return list(skill.repository.disk.entries(skill.folder))


def _stays_inside(skill: Skill, step: Step) -> bool:
    return step.folder.removeprefix("./").partition("/")[0] in _entries(skill)


def _is_made(skill: Skill, path: str) -> bool:
    """Return whether a step copies, downloads or writes a file of this name."""
    name = name_of(path)
    for step in steps_holding(skill, name):
        written = [to for operator, to in step.command.redirects if ">" in operator]
        written += step.launch.arguments if step.program in ("cp", "mv", "ln", "install", "curl", "wget", "tee") else ()
        if any(name_of(word.text) == name for word in written):
            return True
    return False


def _moved(step: Step, path: str, file: File, severity: Severity | None = None) -> LostScript:
    better = step.path.removesuffix(path) + file.name
    return LostScript(step, f"did you mean {quote_path(better)}?", better, severity)


def _with_another_suffix(skill: Skill, step: Step, path: str) -> LostScript | None:
    stem = path.removesuffix(suffix_of(path))
    found = [file for suffix in sorted(SCRIPT_SUFFIXES) if (file := skill.files.get(stem + suffix))]
    if not found and stem == path and "/" not in path:
        found = [file for suffix in sorted(SCRIPT_SUFFIXES) if (file := skill.files.get(f"scripts/{stem}{suffix}"))]
    if not found or (step.target and step.target.base is Base.PLUGIN) or _is_made(skill, path):
        return None
    if stem == path:
        return _moved(step, path, found[0])
    is_compiled = suffix_of(path).endswith("js") and found[0].suffix.endswith("ts")
    return None if is_compiled or "/" not in step.path else _moved(step, path, found[0])._replace(better="")


def _in_another_folder(skill: Skill, step: Step, path: str, *, is_anchored: bool) -> LostScript | None:
    namesakes = skill.memo(Resolver).by_name.get(name_of(path).lower(), [])
    if len(namesakes) != 1 or is_sample_file(namesakes[0].name) or path.startswith("../") or _is_made(skill, path):
        return None
    if is_anchored:  # A document may give the variable a meaning of its own.
        return _moved(step, path, namesakes[0], Severity.INFO if step.folder and step.file is not skill.file else None)
    is_alike = path.count("/") == namesakes[0].name.count("/") or path.startswith("scripts/")
    if not is_alike or not namesakes[0].name.startswith("scripts/") or path.startswith("src/"):
        return None
    if namesakes[0] in skill.memo(_soundly_run):
        return None  # The skill knows where its own is, so this one is likely the user's.
    return _moved(step, path, namesakes[0], None if step.file is skill.file else Severity.INFO)


def _soundly_run(skill: Skill) -> set[File | None]:
    return {step.script for step in script_steps(skill) if step.target and step.target.base is not Base.NAME}


def _outside(skill: Skill, step: Step, path: str) -> LostScript | None:
    """Return where a script is that the skill does not hold: at the plugin's top, or in another skill."""
    if name_of(path).lower() in skill.memo(Resolver).by_name:
        own = skill.files.get(path) if step.target and step.target.base is Base.PLUGIN else None
        better = f"${{CLAUDE_SKILL_DIR}}/{path}"
        advice = f"it is in the skill's own folder: write {quote_path(better)}"
        is_a_hook = step.origin is Origin.HOOK
        return LostScript(step, advice, better, is_a_hooks_fault=is_a_hook) if own else None
    if skill.repository.locate(skill.library.folder, path).kind is PathKind.FILE and is_in_a_plugin(skill):
        return _at_the_plugins_top(step, path)
    others = _siblings_with(skill, path)
    if len(others) != 1:
        return None
    is_bare = step.target is not None and step.target.base is Base.RELATIVE
    is_cited = is_bare and (step.file is not skill.file or has_another_owner(skill, step.file, path))
    return LostScript(step, _advice_for_sibling(others[0], path), severity=Severity.INFO if is_cited else None)


def _at_the_plugins_top(step: Step, path: str) -> LostScript:
    better = f"${{CLAUDE_PLUGIN_ROOT}}/{path}"
    return LostScript(step, f"it is at the plugin's top: write {quote_path(better)}, or move it into the skill", better)


def _only_at_the_plugins_top(skill: Skill, step: Step) -> LostScript | None:
    """Return a fault for a bare path from the plugin's top, which is neither the agent's folder nor the skill's."""
    path, plugin = step.path.removeprefix("./"), skill.library.folder
    is_a_plugins = skill.placements[0].root.name == "skills" and len(skill.placements) == 1 and is_in_a_plugin(skill)
    if not is_a_plugins or step.folder or not step.target or step.target.path != join(plugin, path):
        return None
    if not path.startswith(("scripts/", "bin/", "hooks/", "tools/")):
        return None
    is_explained = _FROM_THE_PLUGIN.search(step.file.text, max(step.span.start - 500, 0), step.span.end + 200)
    is_a_mention = step.origin is Origin.SPAN and step.launch.is_direct and not step.written.startswith("./")
    is_at_the_top = plugin == skill.repository.top  # The skill may then be for work on that repository.
    if is_explained or is_a_mention or (is_at_the_top and path.startswith("scripts/")):
        return _at_the_plugins_top(step, path)._replace(severity=Severity.INFO)
    return _at_the_plugins_top(step, path)._replace(severity=Severity.WARNING if is_at_the_top else None)


def _in_another_skill(skill: Skill, step: Step, name: str, path: str) -> LostScript | None:
    """Return a fault for a path through a skill's folder, if that was renamed or lacks the script."""
    if not is_literal(path) or not could_be_shipped(skill, f"{name}/{path}"):
        return None
    if folder := skill.library.memo(_folders_by_name).get(name):
        is_lost = skill.repository.locate(folder, path).kind is PathKind.MISSING and suffix_of(path) in SCRIPT_SUFFIXES
        is_cloned = "/" in path and not skill.repository.disk.has(folder, path.partition("/")[0])
        if not is_lost or (is_cloned and not path.startswith("scripts/")):
            return None
        return LostScript(step, f"the skill {quote_path(name)} has no such file: add it, or correct the step")
    if (own := skill.files.get(path)) and own not in skill.memo(_soundly_run) and f"/{name}/" not in skill.path:
        advice = f"this skill's folder is not {quote_path(name)}: write {quote_path(path)}, from the skill's folder"
        return LostScript(step, advice, path)
    return None


def _lost_module(skill: Skill, step: Step) -> LostScript | None:
    package = step.written.partition(".")[0]
    is_own = any(name.startswith(f"{package}/") and name.endswith(".py") for name in skill.files)
    if step.script or step.folder or not is_own or not step.target or step.target.exists:
        return None
    modules = [name[:-3].replace("/", ".") for name in skill.files if name.endswith(".py")]
    namesakes = (module for module in modules if module.rpartition(".")[2] == step.written.rpartition(".")[2])
    if meant := next(namesakes, None) or closest(step.written, modules[:_MOST_STEPS], cutoff=0.9):
        return LostScript(step, f"did you mean {quote_path('-m ' + meant)}?")
    # Many projects have a package of the same name, such as `scripts`.
    is_in_use = any(other.launch.is_module and other.script for other in script_steps(skill))
    is_in_use |= step.file is skill.file and f"{package}/__init__.py" in skill.files
    is_sure = is_in_use and could_be_shipped(skill, step.path)
    return LostScript(step, "add the module, or correct or remove the step") if is_sure else None


def _advice_for_sibling(folder: str, path: str) -> str:
    return f"it is in the skill {quote_path(name_of(folder))}: bundle {quote_path(path)} here too, or call that skill"


def _siblings_with(skill: Skill, path: str) -> list[str]:
    return [folder for folder in skill.library.memo(_folders_by_script).get(path, ()) if folder != skill.folder]


def _folders_by_name(library: Library) -> dict[str, str]:
    return {skill.folder_name: skill.folder for skill in library.members}


def _folders_by_script(library: Library) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for skill in library.members:
        for name in library.repository.disk.entries(join(skill.folder, "scripts")):
            found.setdefault(f"scripts/{name}", []).append(skill.folder)
    return found
