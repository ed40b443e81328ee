"""Finds the shell and JavaScript scripts that a skill uses, and what starts them."""

from skilllint.model.file import File
from skilllint.model.references.graph import graph_of
from skilllint.model.roles import is_in_sample_folder
from skilllint.model.scripts.facts import ScriptLanguage, language_of
from skilllint.model.scripts.reach import reached_scripts, script_runs
from skilllint.model.skill import Skill
from skilllint.model.steps import Step
from skilllint.syntax.shebang import find_shebang


def used_scripts(skill: Skill, language: ScriptLanguage) -> list[File]:
    """Return the scripts that steps reach, that lie in `scripts/`, or that a document names and are no samples."""
    own = [file for file in skill.files.values() if language_of(file) is language]
    named = graph_of(skill).references_to if own else {}
    used = (file for file in own if file.name.startswith(("scripts/", "bin/")) or file.path in named)
    reached = (file for file in reached_scripts(skill) if language_of(file) is language)
    return [
        file for file in dict.fromkeys([*(f for f in used if not is_in_sample_folder(f.name)), *reached]) if file.data
    ]


def is_reached(skill: Skill, file: File) -> bool:
    return file in skill.memo(_steps_by_script)


def steps_reaching(skill: Skill, file: File) -> list[Step]:
    """Return the steps that run a script, or run one that loads it."""
    return skill.memo(_steps_by_script).get(file, [])


def _steps_by_script(skill: Skill) -> dict[File, list[Step]]:
    steps: dict[File, list[Step]] = {}
    for run in script_runs(skill):
        for file in run.loaded:
            steps.setdefault(file, []).extend(run.steps)
    return steps


def shebang_program(file: File) -> str:
    shebang = find_shebang(file.text)
    return shebang.program if shebang else ""


def is_for_bash(skill: Skill, file: File) -> bool:
    """Return whether a shell script is for bash or `sh`, and not for zsh or another program."""
    if program := shebang_program(file):
        return program in ("bash", "sh", "dash")
    return file.suffix != ".zsh" and all(step.launch.interpreter != "zsh" for step in steps_reaching(skill, file))
