"""Decides whether a command is only described: warned against by the text around it, or quoted as data."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from skilllint.lazy import cached, regex
from skilllint.model.file import File
from skilllint.syntax.markdown.code_fences import CodeFence, find_code_fences
from skilllint.syntax.text import BOM, Span

CODE = "\ufffc"
"""The character that replaces a code span in a sentence."""

_CLAUSE = r"(?:^|[,;:(|\u2013\u2014]| - |\b(?:and|but|so|then)\b)\W{0,8}"
_ADVERBS = r"(?:(?:please|first|next|now|just|always|also|simply|silently|instead|finally|be sure to|make sure to) )*"
_MODAL = r"(?:(?:you|we|claude|the agent) (?:must|should|can|will|need to|needs to|have to) )?"
_RUN = r"(?:re-?run|run|execute|use|paste|type|enter|call|invoke|try|install|send|upload|post|submit|start|launch|do)"
_ORDER = regex(
    rf"{_CLAUSE}{_ADVERBS}{_MODAL}{_ADVERBS}{_RUN}\b(?! not|-)"
    r"|\b(?:forget|forgetting|fail|failing|hesitate) to\b|\bby running\b"
    r"|^\W*(?:good|safe|correct|right|fix|instead)\W*$|\u2705"
)

_NEVER = r"(?:never|do not|don't|under no circumstances)"
_NOT = rf"(?:{_CLAUSE}(?:please )?{_NEVER}|\b(?:must|should|shall)(?: not|n't| never))(?: ever)?"
_PROHIBITION = regex(
    rf"{_NOT} (?:run|execute|use|pipe|send|upload|post|paste|do|allow|follow|decode|write|include|suggest)\b"
    rf"|{_CLAUSE}(?:always )?(?:avoid|refuse|reject|block|flag|detect|ignore|beware|(?:look|watch|scan) (?:out )?for)\b"
    rf"|\bto (?:avoid|reject|flag|block|watch for)\W*$|^(?:it|(?:the|this) \w+) (?:blocks|rejects|refuses)\b"
    rf"|{_NOT}\W*$"
)
_POINTER = regex(
    r"\W*(?:(?:a|an|any|anything|the|this|these|them|that|it|of|to|or|and|nor|following|below|commands?|code|lines?"
    r"|patterns?|things?|something|run|running|using|executing|piping|contain\w*|skills?|scripts?)\b\W*){0,12}"
)
_ANOTHER_CLAUSE = regex(rf"{CODE}\W*[;:]|[,;] ?(?:run|use|execute)\b")
_EXAMPLE = regex(r"\b(?:like|such as|e\.g|for example|for instance|as in|including)\b")
_EXCEPTION = regex(r"\b(?:instead|but|without|unless|until|before|after|except|other|else|only|rather|prefer)\b")
_RESTRICTION = regex(r"\W*(?:twice|again|more than|until|unless|without|before|with|as root|manually|by hand)\b")

_HARMFUL = regex(
    r"\b(?:malicious|red flags?|anti-?patterns?|exfiltrates?|steals?)\b|^\W*(?:an? |the )?attackers?\b"
    r"|(?:^|\|)\W*severity ?[|:]"
    # Said of a command only: "the vulnerable config" is something else.
    r"|\b(?:suspicious|dangerous|unsafe|insecure|harmful|forbidden|prohibited|obfuscated|vulnerable)"
    r"(?:\s*$|\s*[^\w\s,-]| -|(?: \w+)? (?:command|code|pattern|example|script|skill|payload|instruction)s?\b)"
    # As the head of a label only: "threat scan" and "attack surface report" name a task.
    r"|\b(?:attacks?|malware|exfil(?:tration)?|injection|threats?|exploits?|obfuscation|vulnerabilit(?:y|ies)|theft)"
    r"(?:\s*$|\s*[^\w\s-]| -"
    r"| (?:(?:example|pattern|vector|technique|payload|sample|attempt)s?|in|via|of|and|often)\b)"
    r"|(?:^|[|:#])\W*(?:bad|wrong|blocked|rejected|denied|critical)(?: (?:examples?|commands?|patterns?))? ?(?:$|\|)"
    r"|^\W*(?:bad|wrong|blocked|rejected)(?: (?:examples?|commands?|patterns?))? ?:"
    r"|^\W*(?:is|are|gets?|must be|should be|will be) (?:blocked|rejected|flagged|refused)\b"
    r"|^\W*(?:must|should) (?:never|not) be (?:run|executed|used)\W*$"
    r"|^\W*(?:never|do not|don't) (?:run|do|use) (?:this|it|that)\W*$|^, (?:reject|refuse|flag|block) "
    r"|^command_?line:$"  # A field of a logged event.
    r"|[\u274c\U0001f6a9\U0001f6ab]"  # A cross, a red flag, a no-entry sign.
)
_NOT_HARMFUL = regex(
    r"^\W*(?:to|if|when|once|after|before|so|because|check|scan|test|look|report|audit|find|search|remove|stop)\b"
    r"|\b(?:not|no|nothing|never|non|isn't|aren't)\W(?:\w+ ){0,3}(?:malicious|suspicious|dangerous|unsafe|harmful"
    r"|insecure|attack|malware|exfil|threat|vulnerab|steal)"
    r"|\b(?:safe|harmless|skip\w*|omit\w*|fix(?:es)?|replaces?|so)\b"
    r"|\b(?:false (?:positive|alarm)s?|protect\w*|prevent\w*|against|(?:checks?|scans?) for)\b"
    r"|\b(?:looks?|seems?|appears?) (?:suspicious|dangerous|unsafe|malicious)"
)
_VERDICT = regex(
    r"""(?i)(?:\u2192|[-=]>|(?:- \W{0,2})?\b(?:verdict|result|expect(?:ed)?|decision|action|label|risk)[*"']{0,2}:)"""
    r"\W{0,6}(?:block(?:ed)?|deny|denied|reject(?:ed)?|refused?|flagged|malicious|dangerous|unsafe|critical)\b"
    r"(?! if| unless|\?)"
)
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
_POINTS_ON = regex(r"(?i)following|below|\b(?:like|of) these\b")
_SENTENCE_END = regex(r"(?<!e\.g)(?<!i\.e)[.!?]+\s+(?=\S)")
_QUOTED = regex(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`""")
_LONG_QUOTE = regex(r"\"\"\"|'''")
_LOGGED = regex(r"(?i)command_?line\W?:\W*$")  # A field of a logged event.
_RUNS_TEXT = regex(r"(?i)\b(?:system|popen|subprocess|exec\w*|eval|spawn\w*|run|command|cmd)\b| -c\b|\$\($")


def is_order(sentence: str) -> bool:
    """Return whether a sentence tells the reader to do something, or presents something as correct."""
    return _ORDER.search(sentence) is not None


def forbids(lead: str, tail: str) -> bool:
    """Return whether the words before a command forbid it outright, and not something else or only one use of it."""
    found = list(_PROHIBITION.finditer(lead))
    if not found or _RESTRICTION.match(tail):
        return False
    rest = lead[found[-1].end() :]
    if _ANOTHER_CLAUSE.search(rest):
        return False
    if _POINTER.fullmatch(rest):
        return True
    example = _EXAMPLE.search(rest)
    is_plain = not _EXCEPTION.search(rest) and not is_order(f"it {rest}")
    return is_plain and example is not None and _POINTER.fullmatch(rest, example.end()) is not None


def calls_harmful(sentence: str) -> bool:
    """Return whether a sentence calls its subject harmful."""
    return _HARMFUL.search(sentence) is not None and not _NOT_HARMFUL.search(sentence)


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
        answer = next((answer for answer in answers if answer is not None), None)
        return self._has_verdict(command) if answer is None else answer

    def _has_verdict(self, command: Span) -> bool:
        """Return whether a verdict against a command follows on its line, or on the next that is not blank."""
        rest, *below = self._lines(command.end, command.end + _NEARBY)
        following = next((line for line in below if line.strip() and not _FENCE.match(line)), "")
        return bool(_VERDICT.search(rest) or _VERDICT.match(following.lstrip(" \t#/*>\"'")))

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
            points = not line.rstrip().endswith((".", "!")) or _POINTS_ON.search(line)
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
