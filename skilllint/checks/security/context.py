"""Decides whether a command is only described: warned against by the text around it, or quoted as data."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from skilllint.checks.security.cues import CODE, calls_harmful, forbids, is_order
from skilllint.lazy import cached, regex
from skilllint.model.file import File
from skilllint.syntax.markdown.code_fences import CodeFence, find_code_fences
from skilllint.syntax.text import BOM, Span

_NEARBY = 300
_SECTION = 3000
_PROSE_SUFFIXES = (".txt", ".rst", ".adoc")
_DATA_SUFFIXES = (".json", ".jsonl", ".ndjson", ".yaml", ".yml", ".toml", ".csv", ".log", ".xml", ".html")

_ITEM = regex(r"[ \t>]*(?:[-*+]|\d+[.)]) ")
_HEADING = regex(r" {0,3}#+ ")
_FENCE = regex(r"[ \t>]*(?:```|~~~)")
_KEY = regex(r"[ \t]*[\w-]+:")
_COMMENT = regex(r"(?:^[ \t]*|[ \t])(?:#|//)|^[ \t]*(?:/?\*|--|rem) ")
_CODE_SPAN = regex(r"`[^`\n]*`")
_NO_WORDS = regex(r"://\S+|\*")
_BOLD_TITLE = regex(r"\*\*[^*]+\*\*:?\s*$")
_STEP = regex(r"(?i)\b(?:your|first|before|set ?up)\b|^\s*\d+[.)] (?!the |an? |it |\W)")
_SENTENCE_END = regex(r"(?<!e\.g)(?<!i\.e)[.!?]+\s+(?=\S)")
_QUOTED = regex(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`""")
_LONG_QUOTE = regex(r"\"\"\"|'''")
_LOGGED = regex(r"(?i)command_?line\W?:\W*$")  # A field of a logged event.
_RUNS_TEXT = regex(r"(?i)\b(?:system|popen|subprocess|exec\w*|eval|spawn\w*|run|command|cmd)\b| -c\b|\$\($")


class Context:
    def __init__(self, file: File) -> None:
        self._text = file.text
        self._is_prose = file.is_markdown or file.suffix in _PROSE_SUFFIXES
        self._is_script = not self._is_prose and file.suffix not in _DATA_SUFFIXES

    @cached
    def _fences(self) -> list[CodeFence]:
        return find_code_fences(self._text) if self._is_prose else []

    @cached
    def _long_quotes(self) -> list[int]:
        return [quote.start() for quote in _LONG_QUOTE.finditer(self._text)]

    def describes(self, command: Span) -> bool:
        """Return whether a command is only described. The nearest warning or instruction to run it decides."""
        *above, before = self._lines(command.start - _SECTION, command.start)
        before, after = before[-_NEARBY:], self._lines(command.end, command.end + _NEARBY)[0]
        fence = self._fence_at(command.start)
        if before.endswith("!`") or (fence and fence.info.strip() == "!"):  # Claude Code runs these on loading.
            return False
        if _LOGGED.search(before):
            return True
        if self._is_prose and not fence:
            answers = _in_prose(above, before, after)
        else:
            is_text = _is_in_string(before) or bisect_left(self._long_quotes, command.start) % 2 == 1
            is_comment = _COMMENT.search(before) is not None and not is_text
            if self._is_script and not is_comment and (not is_text or _RUNS_TEXT.search(before)):
                return False  # It runs, whatever is said about it.
            answers = self._in_code(above, before, after, fence, is_text=is_text)
        return next((answer for answer in answers if answer is not None), False)

    def _lines(self, start: int, end: int) -> list[str]:
        return self._text[max(start, 0) : end].replace("\r", "").removeprefix(BOM).split("\n")

    def _fence_at(self, offset: int) -> CodeFence | None:
        index = bisect_right(self._fences, (offset + 1,)) - 1
        return self._fences[index] if index >= 0 and offset < self._fences[index].end else None

    def _in_code(
        self, above: list[str], before: str, after: str, fence: CodeFence | None, *, is_text: bool
    ) -> Iterator[bool | None]:
        if is_text or _COMMENT.search(before):
            yield _warns_before(before) or None  # An order inside a sample is part of the sample.
        if comment := _COMMENT.search(after):
            yield _warns_after(after[comment.end() :])
        opening = next((at for at in reversed(range(len(above))) if fence and _FENCE.match(above[at])), -1)
        yield from _above_in_code(above[opening + 1 :], before, is_text=is_text)
        if fence:
            *outside, margin = self._lines(fence.start - _SECTION, fence.start)
            yield from _introductions(outside, margin, is_block=True)


def _is_in_string(before: str) -> bool:
    return any(mark in _QUOTED.sub("", before) for mark in "\"'`")


def _above_in_code(lines: list[str], before: str, *, is_text: bool) -> Iterator[bool | None]:
    """Classify the comment above a block of code and, for a string, the name of the list or test that holds it."""
    if lines and _LOGGED.search(lines[-1]):
        yield True
    for line in reversed(lines):
        if not line.strip():
            break
        if _COMMENT.match(line):
            yield _warns_before(line)
            break
    if is_text and (holder := next((line for line in reversed(lines) if 0 <= _indent(line) < _indent(before)), "")):
        yield False if _RUNS_TEXT.search(holder) else _warns_before(holder.replace("_", " ").replace(" test ", " "))


def _in_prose(above: list[str], before: str, after: str) -> Iterator[bool | None]:
    if before.count("`") % 2 and "`" in after:  # The rest of the code span belongs to the command.
        before, after = before.rpartition("`")[0], after.partition("`")[2]
    while above and _continues(above[-1], before) and len(before) < _NEARBY:
        before = f"{above.pop()} {before}"
    if before.count('"') % 2 and '"' in after:  # So does the rest of a quotation, even an order.
        before, after = before.rpartition('"')[0], after.partition('"')[2]
    is_quotation = before.lstrip().startswith(">")
    yield (_warns_before(before, after) or None) if is_quotation else _warns_before(before, after)
    yield _warns_after(after)
    if before.lstrip().startswith("|"):
        rows = []
        while above and above[-1].lstrip().startswith("|"):
            rows.append(above.pop())
        yield _warns_before(rows[-1]) if rows else None
    is_alone = not any(map(str.isalpha, before))
    yield from _introductions(above, before, is_block=is_alone or is_quotation or before.lstrip().startswith("|"))


def _continues(upper: str, lower: str) -> bool:
    """Return whether two lines are one wrapped paragraph."""
    starts_anew = _ITEM.match(lower) or _KEY.match(lower) or lower.lstrip().startswith("|")
    starts_anew = starts_anew or lower.lstrip()[:2].istitle()
    return any(map(str.isalpha, upper)) and not (starts_anew or _HEADING.match(upper) or _FENCE.match(upper))


def _introductions(above: list[str], own: str, *, is_block: bool) -> Iterator[bool | None]:
    """Classify the sentence that introduces a block or list, those of the enclosing lists, and the heading."""
    in_list, depth, in_fence = bool(_ITEM.match(own)), _indent(own + "."), False
    # A heading does not warn against a step that is the reader's own to take.
    wants_lead, is_step = is_block or in_list, _STEP.search(own) is not None
    while above:
        line = above.pop()
        if _FENCE.match(line):
            in_fence, wants_lead = not in_fence, wants_lead and in_list
        elif in_fence or not line.strip():
            continue
        elif line.startswith("---"):
            return
        elif _HEADING.match(line) or _BOLD_TITLE.match(line):
            yield None if is_step else _warns_before(line)
            if _HEADING.match(line) or _STEP.search(line):
                return
        elif in_list and (_indent(line) > depth or (_indent(line) == depth and _ITEM.match(line))):
            continue
        elif wants_lead:
            while above and _continues(above[-1], line) and len(line) < _NEARBY:
                line = f"{above.pop()} {line}"
            in_list = wants_lead = bool(_ITEM.match(line))
            depth, is_step = _indent(line), is_step or bool(_STEP.search(line)) or any(map(is_order, _sentences(line)))
            answer = _warns_before(line)
            # A finished sentence may be about something else, unless it points at what follows.
            points = not line.rstrip().endswith((".", "!")) or any(w in line.lower() for w in ("following", "below"))
            yield answer if points or not answer else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip()) if line.strip() else -1


def _sentences(text: str) -> list[str]:
    words = _NO_WORDS.sub(" ", _CODE_SPAN.sub(CODE, text)).lower().replace("\u2019", "'").split()
    return _SENTENCE_END.split(" ".join(words) + " ")


def _warns_before(text: str, tail: str = "") -> bool | None:
    """Return True if the last sentence warns against what follows, False if it says to run it, and otherwise None."""
    item = _ITEM.match(text)
    text = text[item.end() if item else 0 :][-_NEARBY:]
    sentence = _sentences(f"{text} \0" if tail else text)[-1].replace("\0", "").strip()
    if forbids(sentence, tail.lower()):
        return True
    return False if is_order(sentence) else calls_harmful(sentence) or None


def _warns_after(text: str) -> bool | None:
    sentence = _sentences(text)[0].strip()
    return False if is_order(sentence) else calls_harmful(sentence) or None
