"""Reports scripts that do nothing, that read a file which nobody supplies, or that wait for a person."""

from collections.abc import Iterator

from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.fs.paths import is_within, name_of, relative
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.references.resolver import Resolver
from skilllint.model.roles import is_in_sample_folder
from skilllint.model.scripts.declarations import is_shipped
from skilllint.model.scripts.facts import run_facts_of
from skilllint.model.scripts.made_files import is_made_later
from skilllint.model.scripts.modules import ImportKind, locate
from skilllint.model.scripts.reach import script_runs
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, Step
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.script_facts import PathStart, ScriptPath, When
from skilllint.syntax.text import Span

_LEFT_TO_A_PERSON = regex(
    r"(?i)(?<!non-)\binteractive|\b(?:own|separate|new|your|their) terminal|\bthe user to run"
    r"|\buser (?:must |should |can |to )?runs?\b|\bmanually\b|\bwizard\b|交互|手动"
)
_NEARBY = 400
_MOST_ASKED_OF_GIT = 50


@skill_rule("empty-script", Severity.ERROR)
def empty_script(skill: Skill) -> Iterator[Finding]:
    for run in script_runs(skill):
        script = run.script
        is_only_sourced = run.steps and all(step.launch.interpreter == "source" for step in run.steps)
        if run_facts_of(script).is_empty and name_of(script.name) != "__init__.py" and not is_only_sourced:
            related = tuple(RelatedSpan(step.file, step.span, "it is run here") for step in run.steps[:1])
            message = "this script holds no code, so the step that runs it succeeds and does nothing"
            yield Finding(script, WHOLE_FILE, message, "restore its code, or remove the step", related=related)


@skill_rule("missing-data-file", Severity.ERROR)
def missing_data_file(skill: Skill) -> Iterator[Finding]:
    seen = set()
    for file, needed in dict.fromkeys(_needed_files(skill)):
        is_relative = needed.start is PathStart.WORKING and _is_in_a_bundled_folder(skill, needed.path)
        from_skill = needed._replace(start=PathStart.SCRIPT), skill.file
        kind, paths = locate(*from_skill) if is_relative else locate(needed, file)
        if kind is not ImportKind.MISSING or (path := paths[0]) in seen:
            continue
        seen.add(path)
        if not is_made_later(skill, path) and not (len(seen) < _MOST_ASKED_OF_GIT and _is_ignored(skill, path)):
            shown = quote(relative(path, skill.folder))
            message = f"{shown} does not exist and nothing writes it, so the script fails here"
            severity = Severity.WARNING if is_relative or not is_within(path, skill.folder) else None
            yield Finding(file, needed.span, message, _advice(skill, path), severity=severity)


def _needed_files(skill: Skill) -> Iterator[tuple[File, ScriptPath]]:
    seen = set()
    for run in script_runs(skill):
        for file, when in run.loaded.items():
            if (key := (file, when, file is run.script)) not in seen and is_within(file.path, skill.folder):
                seen.add(key)
                paths = (*run_facts_of(file).reads, *run_facts_of(file).runs)
                needed = (path for path in paths if run.when(file, path.when) is not When.GUARDED)
                yield from ((file, path) for path in needed if not _is_one_of_two(path, file))


def _is_one_of_two(path: ScriptPath, file: File) -> bool:
    """Return whether a read in a branch has another possible path, which exists and may be the branch's own."""
    others = file.memo(_reads_by_place).get(path.span, []) if path.when is When.IF_CALLED else []
    return len(others) == 2 and any(locate(other, file).kind is ImportKind.LOCAL for other in others)


def _reads_by_place(file: File) -> dict[Span, list[ScriptPath]]:
    reads: dict[Span, list[ScriptPath]] = {}
    for path in run_facts_of(file).reads:
        reads.setdefault(path.span, []).append(path)
    return reads


def _is_in_a_bundled_folder(skill: Skill, path: str) -> bool:
    """Return whether a path from the working folder is evidently meant to count from the skill's."""
    folder, slash, _ = path.partition("/")
    return bool(slash) and folder in ("assets", "references") and skill.repository.disk.has(skill.folder, folder)


def _is_ignored(skill: Skill, path: str) -> bool:
    """Return whether git would ignore a file, which marks it as each user's own."""
    git = skill.repository.git
    return git is not None and path in git.ignore_rules([path])


def _advice(skill: Skill, path: str) -> str:
    same = skill.memo(Resolver).by_name.get(name_of(path).lower())
    return f"there is {quote(same[0].name)}; correct the path" if same else "add the file, or correct the path"


@skill_rule("interactive-script", Severity.ERROR)
def interactive_script(skill: Skill) -> Iterator[Finding]:
    seen = set()
    for run in script_runs(skill):
        steps = [step for step in run.steps if _gives_no_input(step)]
        for file in run.loaded if steps else ():
            prompts = (prompt for prompt in run_facts_of(file).prompts if run.when(file, prompt.when) is When.ALWAYS)
            if file not in seen and (prompt := next(prompts, None)):
                seen.add(file)
                is_for_a_project = not is_shipped(skill, file) or is_in_sample_folder(file.name)
                is_doubtful = is_for_a_project or any(map(_is_fed, run.steps))
                severity = Severity.INFO if is_doubtful or any(map(_is_left_to_a_person, steps[:20])) else None
                message = f"{quote(prompt.value)} waits for an answer that no agent can type, so the step fails"
                advice = "take the answer as an argument, and ask only at a terminal"
                related = (RelatedSpan(steps[0].file, steps[0].span, "this step gives it no input"),)
                yield Finding(file, prompt.span, message, advice, severity=severity, related=related)


def _is_fed(step: Step) -> bool:
    return step.command.is_piped or any("<" in redirect.operator for redirect in step.command.redirects)


def _gives_no_input(step: Step) -> bool:
    """Return whether a step leaves a script's input empty. A hook gets its event there."""
    asks_for_help = any(word.text in ("-h", "--help") for word in step.launch.script_arguments)
    return not (_is_fed(step) or asks_for_help or step.origin is Origin.HOOK)


def _is_left_to_a_person(step: Step) -> bool:
    start, end = step.span
    body_start = step.file.text.find("\n---") if step.file.text.startswith("---") else 0
    return _LEFT_TO_A_PERSON.search(step.file.text, max(start - _NEARBY, body_start, 0), end + _NEARBY) is not None
