"""Finds a skill's scripts, and how each of them is run."""

import re
from collections.abc import Iterator

from skilllint.fs.paths import name_of
from skilllint.lazy import cached, regex
from skilllint.model.file import File
from skilllint.model.references.graph import graph_of
from skilllint.model.references.reference import Reference
from skilllint.model.roles import is_in_sample_folder, is_sample_file
from skilllint.model.scripts.facts import run_facts_of
from skilllint.model.scripts.reach import reached_scripts
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, Step, WordRole, script_steps, script_steps_in, step_word_of, steps_holding
from skilllint.model.steps.wrong_examples import is_wrong_example
from skilllint.runtimes import runtime
from skilllint.syntax.paths import Base
from skilllint.syntax.shebang import INTERPRETERS, find_shebang
from skilllint.syntax.text import line_around

_SHELLS = ("sh", "bash", "zsh", "dash", "ksh")
_FILE_TOOLS = ("chmod", "cp", "mv", "ln", "cat", "ls", "test", "[", "[[")
_MAIN_GUARD = regex(rb"(?m)^if\b[^\n]{0,200}?(?:__main__|require\.main|import\.meta\.|__FILE__|BASH_SOURCE)")
_LOADING_LINE = regex(
    rb"(?m)^[ \t]*+(?:import|from|source|\.|require\w*+|\} from|const [^\n]{0,200}?require)[ (][^\n]*+",
    start=r"(?m)^[ \t]*(?:import|from|source|\.[ (]|require|\} from|const .*require)",
)
_IMPORT = regex(r"from (?:scripts\.)?(\w++) import ")
_CALLS_ITSELF_A_SAMPLE = regex(rb"[\s\"'#/*]*+(?:Example|Sample code|Demo|Template) ")
_WORD = regex(rb"[\w-]++")
_LOOK_BACK = 300
# A shell takes `<step>python3` for two redirections, and a comment after a backslash for the end of the command.
_LEADS_TO_AN_ARGUMENT = regex(r"(?:<[A-Za-z][^<>\n]*+>[\w.-]++ |\\[ \t]++#[^\n]*+\n)[ \t\"']*+\Z")
_TOLD_TO_RUN = regex(r"(?i)\b(?:run|execute)[\s*:]++`\Z")
_MAKES_EXECUTABLE = regex(r"[ugoa]*+[+=]r?w?x.*+|0?7\d\d")


class Script:
    def __init__(self, skill: Skill, file: File) -> None:
        self.skill = skill
        self.file = file
        self.shebang = find_shebang(file.text)

    @property
    def is_shell(self) -> bool:
        return self.shebang.program in _SHELLS if self.shebang else INTERPRETERS.get(self.file.suffix) in _SHELLS

    @cached
    def references(self) -> list[Reference]:
        return graph_of(self.skill).references_to.get(self.file.path, [])

    @property
    def _runs(self) -> list[Step]:
        return self.skill.memo(_runs_by_script).get(self.file, [])

    @cached
    def direct_run(self) -> Step | None:
        """Return the first step that runs the script without naming an interpreter. A mere mention comes last."""
        runs = (
            run for run in self._runs if run.launch.is_direct and not is_wrong_example(run) and not _is_an_argument(run)
        )
        on_unix = (run for run in runs if "\\" not in run.file.text[slice(*run.script_span)])
        commands = (run for run in on_unix if not self._is_shorthand(run) and not self._is_of_a_copy(run))
        return min(commands, key=self._may_be_a_mention, default=None)

    @property
    def is_surely_run_directly(self) -> bool:
        return self.direct_run is not None and not self._may_be_a_mention(self.direct_run)

    def _may_be_a_mention(self, run: Step) -> bool:
        """Return whether prose outside the skill file leaves out an interpreter that the skill names for others."""
        if run.origin is not Origin.SPAN or run.file is self.skill.file or run.written.startswith("./"):
            return False
        is_habit = self.file.suffix in self.skill.memo(_suffixes_launched)
        return (
            is_habit
            and not self.is_shell
            and not _TOLD_TO_RUN.search(run.file.text, max(run.span.start - 30, 0), run.span.start)
        )

    def _is_of_a_copy(self, run: Step) -> bool:
        """Return whether the command runs a copy of this template, by the path that the copy has in a project."""
        return run.target is not None and run.target.base is Base.NAME and is_in_sample_folder(self.file.name)

    def _is_shorthand(self, run: Step) -> bool:
        """Return whether prose leaves out an interpreter that the full command, elsewhere, has."""
        is_in_a_table = run.file.text.startswith("|", line_around(run.file.text, run.span.start).start)
        if run.written.startswith("./"):
            return is_in_a_table and run.origin is Origin.SPAN and self.is_interpreted
        if run.origin is Origin.FENCE:  # A block with no language is as often a diagram, or says where the script is.
            return not run.block.language and self.is_interpreted
        if run.origin is not Origin.SPAN:
            return False
        return self.is_interpreted or (is_in_a_table and name_of(self.file.name) in self.skill.memo(_launched))

    @cached
    def is_interpreted(self) -> bool:
        """Return whether the skill runs the script through an interpreter anywhere."""
        return any(not run.launch.is_direct for run in self._runs)

    @property
    def direct_runners(self) -> tuple[str, ...]:
        """Return the ids of the targets that run the script directly, whatever the skill says."""
        runners = tuple(target for target in self.skill.targets if runtime(target).runs_scripts_directly)
        is_top_level = self.file.name == f"scripts/{name_of(self.file.name)}"
        return runners if runners and is_top_level and self.is_entry_point else ()

    @property
    def lacks_the_execute_bit(self) -> bool:
        """Return whether the script is run directly but is not executable. The last test may start git."""
        if not self.skill.repository.git and self.file.is_executable:
            return False
        return bool(self.direct_run) and not self._is_made_executable and not self.file.is_executable

    @property
    def _is_made_executable(self) -> bool:
        """Return whether the skill says to `chmod` the script first."""
        named = self.skill.memo(_made_executable)
        return not named.isdisjoint(["*", f"*{self.file.suffix}", "scripts", name_of(self.file.name)])

    @property
    def is_for_a_launcher(self) -> bool:
        """Return whether inline metadata asks for `uv run`, a page names its program, or only scripts start it."""
        name = name_of(self.file.name)
        if b"# /// script" in self.file.data or name in self.skill.memo(_launched):
            return True
        words = filter(None, map(step_word_of, self.references))
        if any(word.role is WordRole.ARGUMENT and word.step.program not in _FILE_TOOLS for word in words):
            return True  # As in `streamlit run app.py`.
        return not self.references and name in self.skill.memo(_started_by_scripts)

    @cached
    def is_entry_point(self) -> bool:
        """Return whether the script is there to be run, and is no helper module, test or data."""
        name = name_of(self.file.name)
        stem = name.partition(".")[0]
        is_test = stem.startswith("test_") or stem.endswith("_test") or ".test." in name or ".spec." in name
        if name.startswith((".", "_")) or ".d." in name or ".config." in name or stem in ("conftest", "setup"):
            return self.is_interpreted and not self._is_sourced
        if self.is_interpreted:
            return not self._is_sourced
        if not self.file.name.startswith("scripts/") or is_test or is_sample_file(self.file.name):
            return False
        if _CALLS_ITSELF_A_SAMPLE.match(self.file.data):
            return False
        if stem in self.skill.memo(_modules_imported):
            return False  # The skill says to call its functions; a main guard only holds a demonstration.
        is_top_level = self.file.name.count("/") == 1
        if stem.encode(errors="replace") in self.skill.memo(_words_loaded):
            is_named_by_path = any("/" in reference.written for reference in self.references)
            return is_top_level and is_named_by_path and bool(_MAIN_GUARD.search(self.file.data))
        if not is_top_level and not self.references:
            return False  # Part of a package that came along, which nothing says to run.
        return bool(_MAIN_GUARD.search(self.file.data)) or self._runs_when_loaded

    @property
    def _runs_when_loaded(self) -> bool:
        data = self.file.data
        if self.file.suffix == ".py":
            is_module = b"\ndef " in b"\n" + data or b"\nclass " in b"\n" + data
            acts_at_once = b"sys.argv" in data or b"\nmain()" in data or b"\nprint(" in data
            return acts_at_once or (bool(self.references) and not is_module)
        if self.is_shell:
            return True
        is_module = b"export " in data or b"module.exports" in data
        is_for_a_page = b"document." in data or b"window." in data
        is_silent = self.file.suffix == ".js" and b"console." not in data  # A snippet that some host evaluates.
        is_hosted = (is_for_a_page or is_silent) and not _LOADING_LINE.search(data)
        return b"process.argv" in data or (bool(self.references) and not is_module and not is_hosted)

    @property
    def _is_sourced(self) -> bool:
        return any(run.launch.interpreter == "source" for run in self._runs)


def _is_an_argument(run: Step) -> bool:
    """Return whether a reader sees a program before the script, though a shell would not."""
    start = run.script_span.start
    return _LEADS_TO_AN_ARGUMENT.search(run.file.text, max(start - _LOOK_BACK, 0), start) is not None


def scripts_of(skill: Skill) -> list[Script]:
    """Return each file with a script's suffix, a shebang, or no suffix and a place in `scripts/`."""
    return [Script(skill, file) for file in skill.files.values() if _is_script(file)]


def _is_script(file: File) -> bool:
    if file.suffix in INTERPRETERS:
        return bool(file.data)
    return not file.suffix and bool(file.data) and (file.name.startswith("scripts/") or file.data.startswith(b"#!"))


def _runs_by_script(skill: Skill) -> dict[File | None, list[Step]]:
    runs: dict[File | None, list[Step]] = {}
    for step in script_steps(skill):
        runs.setdefault(step.script, []).append(step)
    return runs


def _launched(skill: Skill) -> set[str]:
    pages = (file for file in skill.files.values() if file.is_markdown)
    return {name_of(step.path) for file in pages for step in script_steps_in(skill, file) if not step.launch.is_direct}


def _suffixes_launched(skill: Skill) -> set[str]:
    return {"." + name.rpartition(".")[2] for name in skill.memo(_launched)}


def _started_by_scripts(skill: Skill) -> set[str]:
    return {name_of(path.path) for file in reached_scripts(skill) for path in run_facts_of(file).runs}


def _modules_imported(skill: Skill) -> set[str]:
    """Return the modules that the skill's samples import, such as `build` in `from scripts.build import run`."""
    documents = (file for file in graph_of(skill).documents if " import " in file.text)
    return {name for file in documents for name in _IMPORT.findall(file.text)}


def _made_executable(skill: Skill) -> set[str]:
    """Return the names of what the skill's steps give the execute bit."""
    commands = ([word.text for word in step.command.words] for step in steps_holding(skill, "chmod"))
    granting = (words for words in commands if "chmod" in words and any(map(_MAKES_EXECUTABLE.fullmatch, words)))
    return {name_of(word.strip("/.")) for words in granting for word in words}


def _words_loaded(skill: Skill) -> set[bytes]:
    scripts = (file for file in skill.files.values() if file.name.startswith("scripts/") and _is_script(file))
    return {word for file in scripts for words, _ in loading_lines(file) for word in words}


def loading_lines(file: File) -> Iterator[tuple[list[bytes], re.Match[bytes]]]:
    """Yield the words and the match of each line that imports or sources something."""
    return ((_WORD.findall(line[0]), line) for line in _LOADING_LINE.finditer(file.data))
