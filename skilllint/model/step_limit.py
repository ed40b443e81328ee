"""Tells which of a skill's documents hold too much shell text to parse."""

from skilllint.lazy import regex
from skilllint.limits import MAX_SHELL_OPERATORS, MAX_STEP_WORDS
from skilllint.model.file import File
from skilllint.model.skill import Skill

_UNFENCED_CODE = regex(r"(?m)`[^`]*+`|^(?:    |\t)[^\n]*+|\b(?:python3?|bash|node) ")
_WORDS_FOR_AN_INLINE_COMMAND = 30  # Many rules look at each.
_WORDS_FOR_A_BLOCK = 5  # What it costs to start the parser.


def documents_past_limit(skill: Skill) -> set[File]:
    """Return the documents whose steps are not read. The skill file is counted first."""
    documents = [file for file in skill.files.values() if file.is_markdown and not file.is_too_long_to_parse]
    is_small = sum(len(file.data) for file in documents) <= MAX_STEP_WORDS
    doubtful = [file for file in documents if not is_small or _has_many_operators(file)]
    return _past_limit(doubtful) if doubtful else set()


def _has_many_operators(file: File) -> bool:
    """Return whether a file has many of the characters that start a `|`, `${`, `<<` or inline command."""
    data = file.data
    return len(data) > MAX_SHELL_OPERATORS and len(data) - len(data.translate(None, b"|$<!")) > MAX_SHELL_OPERATORS


def _past_limit(documents: list[File]) -> set[File]:
    from skilllint.syntax.shell import is_past_shell_limit

    past, words = set(), 0
    for file in documents:
        texts = _shell_texts(file)
        own = sum(_WORDS_FOR_A_BLOCK + len(text.split()) + sum(map(text.count, ";|&($\n")) for text in texts)
        own += _WORDS_FOR_AN_INLINE_COMMAND * file.text.count("!`")
        if words + own > MAX_STEP_WORDS or any(map(is_past_shell_limit, texts)):
            past.add(file)
        else:
            words += own
    return past


def _shell_texts(file: File) -> list[str]:
    from skilllint.model.steps.blocks import fenced_blocks

    text, fences = file.text, file.markdown.fences
    starts, ends = [0, *(fence.end for fence in fences)], [*(fence.start for fence in fences), len(text)]
    unfenced = (
        code for start, end in zip(starts, ends, strict=True) for code in _UNFENCED_CODE.findall(text, start, end)
    )
    automatic = (text[fence.start : fence.end] for fence in fences if fence.info.startswith("!"))
    fenced = (text[slice(*block.span)] for block in file.memo(fenced_blocks))
    return [*fenced, *automatic, *(code for code in unfenced if " " in code or "/" in code or ";" in code)]
