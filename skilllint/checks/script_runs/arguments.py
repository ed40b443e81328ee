"""Reports a step that passes a flag, choice or subcommand which its script refuses."""

from collections.abc import Collection, Iterator, Sequence

from skilllint.checks.script_runs.package_scripts import unknown_package_scripts
from skilllint.findings import Finding, RelatedSpan
from skilllint.fs.paths import name_of
from skilllint.lazy import regex
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.messages import closest, listing, quote
from skilllint.model.file import File
from skilllint.model.scripts.facts import run_facts_of
from skilllint.model.scripts.reach import ScriptRun, script_runs
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, Step
from skilllint.model.steps.wrong_examples import is_wrong_example
from skilllint.records import NamedTuple
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.script_facts import CommandLine, Parameter
from skilllint.syntax.shell import Word
from skilllint.syntax.text import Span

_FLAG = regex(r"--?[A-Za-z][\w-]*+(?==|\Z)")
_OPTIONAL_FLAG = regex(r"(?<=[\[ |])--[a-z][\w-]*+(?=[ \]=|])")
_PLAIN_VALUE = regex(r"[a-z0-9][a-z0-9._-]*+")
_PLACEHOLDERS = ("command", "subcommand", "cmd", "action", "args", "options", "value", "xxx", "name", "type", "mode")
_MOST_LISTED = 8
_MOST_WORDS = 200


class _Refusal(NamedTuple):
    span: Span
    kind: str
    word: str
    known: Collection[str]


@skill_rule("unknown-argument", Severity.ERROR)
def unknown_argument(skill: Skill) -> Iterator[Finding]:
    for run in script_runs(skill):
        if line := run_facts_of(run.script).command_line:
            yield from _refused_in(run, line)
    yield from unknown_package_scripts(skill)


def _refused_in(run: ScriptRun, line: CommandLine) -> Iterator[Finding]:
    seen, below, script = set(), _Subcommands(), quote(name_of(run.script.name))
    related = (RelatedSpan(run.script, line.span, "its arguments are defined here"),)
    for step in run.steps:
        for refusal in _ArgumentMatcher(line, below).refusals(step.launch.script_arguments[:_MOST_WORDS]):
            if _cites_a_function(step, run.script, refusal):
                continue
            if (step.file, refusal.kind, refusal.word) not in seen and not is_wrong_example(step):
                seen.add((step.file, refusal.kind, refusal.word))
                message = f"{script} has no {refusal.kind} {quote(refusal.word)}, so this command only prints its usage"
                yield Finding(step.file, refusal.span, message, _advice(refusal), related=related)
        if len(seen) > MAX_FINDINGS_PER_RULE:
            return


def _cites_a_function(step: Step, script: File, refusal: _Refusal) -> bool:
    """Return whether a code span such as `total.py load_rows` points to a function of the script."""
    is_bare = step.origin is Origin.SPAN and step.launch.is_direct and refusal.kind == "subcommand"
    return is_bare and f"def {refusal.word}(" in script.text


class _Subcommands:
    """What a command line and all its subcommands accept together."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[dict[str, Parameter], bool]] = {}

    def merged(self, line: CommandLine) -> tuple[dict[str, Parameter], bool]:
        """Return all the options, and whether there may be others."""
        if id(line) not in self._known:
            options, is_open = dict(line.options), line.has_other_options or line.has_other_subcommands
            for inner_options, is_inner_open in map(self.merged, line.subcommands.values()):
                options |= inner_options
                is_open |= is_inner_open
            self._known[id(line)] = options, is_open
        return self._known[id(line)]


def _advice(refusal: _Refusal) -> str:
    known = [name for name in refusal.known if name not in ("-h", "--help")][:200]
    if refusal.word in known:
        return "it belongs to another part of the command; move it before or after the subcommand"
    if nearest := closest(refusal.word, known, cutoff=0.75):
        return f"did you mean {quote(nearest)}?"
    if 0 < len(known) <= _MOST_LISTED:
        return f"it has {listing(map(quote, known))}"
    return "remove it, or add it to the script"


class _ArgumentMatcher:
    """Reads a step's words as the script's parser would."""

    def __init__(self, line: CommandLine, below: _Subcommands) -> None:
        self._line = line
        self._below = below
        self._outer: dict[str, Parameter] = {}
        self._position: int | None = 0
        """How many positional words have been read, or None once that is unsure."""

    def refusals(self, words: Sequence[Word]) -> Iterator[_Refusal]:
        waiting = list(reversed(words))
        while waiting:
            word = waiting.pop()
            if word.text in ("--", "-h", "--help"):
                return
            if flag := _FLAG.match(word.text):
                yield from self._option(word, flag[0], waiting)
            elif word.text.startswith("[") and not word.is_literal:
                for optional in _OPTIONAL_FLAG.finditer(word.text):
                    if self._find(optional[0]) is None and optional[0][2:] not in (
                        "options",
                        "flags",
                        "option",
                        "flag",
                    ):
                        yield _Refusal(word.span, "option", optional[0], self._line.options)
                self._position = self._position if word.text.startswith("[-") else None
            elif refusal := self._positional(word):
                yield refusal
                if refusal.kind == "subcommand":
                    return

    def _option(self, word: Word, flag: str, waiting: list[Word]) -> Iterator[_Refusal]:
        parameter = self._find(flag)
        if parameter is None:
            yield _Refusal(word.span, "option", flag, self._known(flag))
        if parameter is None or parameter.words is None:
            self._position = None
        values = []
        if "=" in word.text:
            values = [word._replace(text=word.text.partition("=")[2])]
        elif parameter and parameter.words != 0:
            while waiting and len(values) < (parameter.words or 1) and not _FLAG.match(waiting[-1].text):
                values.append(waiting.pop())
        for value in values:
            if parameter and _is_refused(value, parameter):
                yield _Refusal(value.span, f"{quote(flag)} choice", value.text, parameter.choices)

    def _known(self, flag: str) -> Collection[str]:
        return [flag] if flag in self._outer or flag in self._below.merged(self._line)[0] else self._line.options

    def _find(self, flag: str) -> Parameter | None:
        """Return the option that a flag means, if it is or may be accepted."""
        line = self._line
        if flag in line.options:
            return line.options[flag]
        # Past an unsure word, a subcommand may have been given.
        is_unsure = self._position is None and (line.subcommands or line.has_other_subcommands)
        options, is_open = self._below.merged(line) if is_unsure else (line.options, line.has_other_options)
        if flag in options or is_open:
            return Parameter(None)
        if flag[1] != "-" and flag[:2] in options:  # Such as `-vv` or `-n5`.
            return Parameter(None) if options[flag[:2]].words == 0 else Parameter(0)
        longer = [name for name in options if name.startswith(flag)] if line.allows_prefixes or is_unsure else []
        if len({id(options[name]) for name in longer}) == 1 or (longer and is_unsure):
            return options[longer[0]]
        return None

    def _positional(self, word: Word) -> _Refusal | None:
        line, position = self._line, self._position
        if position is None:
            return None
        if position < len(line.positionals):
            parameter = line.positionals[position]
            is_one_word = word.is_literal or word.text.startswith("<")
            self._position = position + 1 if parameter.words == 1 and is_one_word else None
            is_sure = parameter.words == 1 or (len(line.positionals) == 1 and not line.subcommands)
            return (
                _Refusal(word.span, "choice", word.text, parameter.choices)
                if is_sure and _is_refused(word, parameter)
                else None
            )
        if word.text in line.subcommands:
            self._outer |= line.options
            self._line, self._position = line.subcommands[word.text], 0
            return None
        self._position = None
        if line.subcommands and not line.has_other_subcommands and _is_meant_literally(word):
            return _Refusal(word.span, "subcommand", word.text, line.subcommands)
        return None


def _is_meant_literally(word: Word) -> bool:
    return word.is_literal and _PLAIN_VALUE.fullmatch(word.text) is not None and word.text not in _PLACEHOLDERS


def _is_refused(word: Word, parameter: Parameter) -> bool:
    choices = [choice.lower() for choice in parameter.choices] if parameter.ignores_case else parameter.choices
    return bool(choices) and word.text not in choices and _is_meant_literally(word)
