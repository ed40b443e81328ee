"""Reports a step that leaves out an option which its script requires."""

from collections.abc import Iterator, Sequence

from skilllint.findings import Finding, RelatedSpan
from skilllint.fs.paths import name_of
from skilllint.lazy import regex
from skilllint.messages import listing, quote
from skilllint.model.references.graph import graph_of
from skilllint.model.scripts.facts import run_facts_of
from skilllint.model.scripts.reach import script_runs
from skilllint.model.skill import Skill
from skilllint.model.steps import Step
from skilllint.model.steps.wrong_examples import is_wrong_example
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.script_facts import CommandLine
from skilllint.syntax.shell import Word

_GOES_ON = regex(r"[^\n]{0,200}?(?:\.\.\.|…|\\)|[^\n]{0,200}+\n[ \t>#]*+(?:\[?-|\.\.\.|…)")
_MOST_WORDS = 200
_MOST_LISTED = 8


@skill_rule("missing-option", Severity.ERROR)
def missing_option(skill: Skill) -> Iterator[Finding]:
    for run in script_runs(skill):
        if not (line := run_facts_of(run.script).command_line):
            continue
        seen = set()
        for step in run.steps:
            missing = _left_out(line, step.launch.script_arguments)[:_MOST_LISTED]
            if missing and (step.file, *missing) not in seen and _is_written_in_full(skill, step):
                seen.add((step.file, *missing))
                options = listing(map(quote, missing))
                message = f"{quote(name_of(run.script.name))} requires {options}, so this command only prints its usage"
                related = (RelatedSpan(run.script, line.span, "its arguments are defined here"),)
                advice = f"add {options}, or end the command with `...` if it is abridged"
                yield Finding(step.file, step.script_span, message, advice, related=related)


def _is_written_in_full(skill: Skill, step: Step) -> bool:
    """Return whether a step is there to be run as it stands. A code span often shows only one option."""
    block = step.block
    if not block.is_marked_as_shell or block.shell.error or step.file not in graph_of(skill).followed:
        return False
    if any(redirect.target.text.startswith("-") for redirect in step.command.redirects):
        return False  # A placeholder such as `<step 1>` was read as redirections, which took an option.
    return not (_GOES_ON.match(step.file.text, step.span.end, block.span.end) or is_wrong_example(step))


def _left_out(line: CommandLine, words: Sequence[Word]) -> list[str]:
    """Return the required options that the words lack, or none if any word is unsure or there are no words."""
    if not 0 < len(words) <= _MOST_WORDS or line.has_other_options:
        return []
    given, positions, waiting = set[int](), 0, list(reversed(words))
    while waiting:
        word = waiting.pop()
        flag, equals, _ = word.text.partition("=")
        if _may_be_several(word):
            return []
        if flag.startswith("-"):
            option = line.options.get(flag)
            if option is None or option.may_exit or flag in ("-h", "--help"):
                return []
            given.add(id(option))
            for _ in range(0 if equals else 1 if option.words is None else option.words):
                if not waiting or waiting[-1].text.startswith("-") or _stands_for_more(waiting.pop()):
                    return []
        elif positions < len(line.positionals):
            positions += 1
        elif inner := line.subcommands.get(word.text):
            rest = waiting[::-1]
            is_readable = rest and not any(_may_be_several(one) or one.text in ("-h", "--help") for one in rest)
            return (_lacking(line, given) if is_readable else []) or _left_out(inner, rest)
        elif line.subcommands or line.has_other_subcommands or not word.is_literal:
            return []
    return [] if line.subcommands else _lacking(line, given)


def _lacking(line: CommandLine, given: set[int]) -> list[str]:
    """Return the longest name of each required option that is not given. An option's names share one `Parameter`."""
    by_length = sorted(line.options.items(), key=lambda pair: len(pair[0]))
    names = {id(option): name for name, option in by_length if option.is_required and id(option) not in given}
    return sorted(names.values())


def _may_be_several(word: Word) -> bool:
    return _stands_for_more(word) or (word.text.startswith(("$", "[", "{")) and "/" not in word.text)


def _stands_for_more(word: Word) -> bool:
    return word.text.strip("<>[]").endswith(("...", "…")) or word.text.strip("${}") in ("ARGUMENTS", "@", "*")
