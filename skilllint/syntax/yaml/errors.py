"""Works out what the author meant by one value that is not valid YAML, and how to write it."""

from enum import Enum, auto

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.text import Edit, Span, apply_edits
from skilllint.syntax.yaml.parse import parse_yaml
from skilllint.syntax.yaml.scalars import write_quoted, write_scalar
from skilllint.syntax.yaml.tree import YamlProblem

PROSE_KEYS = frozenset(["description", "when_to_use", "compatibility", "summary", "short-description"])
_LEADING_MARKS = "`@*%,&![]{}"
_COLON = regex(r":(?=[ \t\r\n]|\Z)")
_COMMENT = regex(r"(?<=\s)#")
_BLOCK_HEADER = regex(r"[>|][+\-1-9]{0,2}+[ \t]*+")
_UNINDENTED = regex(r"(?m)^[^\s#][^\r\n]*+")
_TEXT_LINE = regex(r"(?m)^( *+)(?=\S)")
_INDENTED_KEY = regex(
    r"\n([ \t]++)(?=(?:name|description|license|version|author|metadata|compatibility|allowed-tools|argument-hint"
    r"|user-invocable|disable-model-invocation|homepage|tags):\s)"
)
_ESCAPE = regex(r"\\(?:[0abtnvfre \"/\\N_LP\t\r\n]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|(.|\Z))")
_QUOTED_THEN_COMMENT = regex(r"(?s)(.*[\"'])[ \t]++# [^\"'\n]*+")


class YamlErrorKind(Enum):
    COLON = auto()
    HASH = auto()
    LEADING_MARK = auto()
    STRAY_QUOTE = auto()
    UNCLOSED_QUOTE = auto()
    BAD_ESCAPE = auto()
    BRACKETS = auto()
    TEXT_ON_BLOCK_LINE = auto()
    UNINDENTED = auto()
    INDENTATION = auto()
    TAB = auto()
    NO_SPACE = auto()
    NO_BREAK_SPACE = auto()
    CONTROL_CHARACTER = auto()
    NOT_A_KEY = auto()
    MERGE_CONFLICT = auto()
    LIMIT = auto()
    OTHER = auto()


class YamlError(NamedTuple):
    kind: YamlErrorKind
    span: Span
    key: str = ""
    edits: tuple[Edit, ...] = ()
    """The edits that repair the error and keep all of the author's text, or none if the intent is unclear."""
    detail: str = ""


class Diagnosis(NamedTuple):
    error: YamlError
    text: str | None
    """The text that the author evidently meant."""


class BrokenValue:
    """A value from its first character to its last, with the parser's complaint about it."""

    def __init__(self, source: str, span: Span, key: str, problem: YamlProblem, indent: int) -> None:
        self.raw = source[span.start : span.end]
        self.span = span
        self.key = key
        self.problem = problem
        self.indent = indent
        self.is_prose = key.lower() in PROSE_KEYS

    def diagnose(self) -> Diagnosis:
        if self.raw.startswith((">", "|")):
            return self._block()
        if stray := self._stray_lines():
            return stray
        if self.raw.startswith(('"', "'")):
            return self._quoted()
        if self.raw.startswith(("[", "{")) and not self._is_bracketed_text():
            return self._diagnosis(YamlErrorKind.BRACKETS, self._at_problem(), None)
        return self._plain()

    def _at(self, offset: int, length: int = 1) -> Span:
        return Span(self.span.start + offset, self.span.start + offset + length)

    def _at_problem(self) -> Span:
        return self._at(max(0, min(self.problem.offset - self.span.start, len(self.raw) - 1)))

    def _diagnosis(self, kind: YamlErrorKind, span: Span, text: str | None, edits: tuple[Edit, ...] = ()) -> Diagnosis:
        return Diagnosis(YamlError(kind, span, self.key, edits), text)

    def _unexplained(self, text: str) -> Diagnosis:
        return Diagnosis(YamlError(YamlErrorKind.OTHER, self._at_problem(), self.key, detail=self.problem.reason), text)

    def _rewritten(self, kind: YamlErrorKind, span: Span, text: str) -> Diagnosis:
        written = write_quoted(text) if self.raw.startswith(('"', "'")) else write_scalar(text)
        return self._diagnosis(kind, span, text, (Edit(self.span, written),))

    def _is_bracketed_text(self) -> bool:
        if self.is_prose or self.key in ("name", "argument-hint"):
            return True
        return self.raw.startswith("[") and "\n" not in self.raw and "] " in self.raw and "," not in self.raw

    def _plain(self) -> Diagnosis:
        raw = self.raw
        if key := _INDENTED_KEY.search(raw):
            return self._diagnosis(
                YamlErrorKind.INDENTATION, self._at(key.start(1), len(key[1])), fold(raw[: key.start()])
            )
        if raw[0] in _LEADING_MARKS or raw[:2] in ("- ", "? ", ": ", "-", "?"):
            return self._rewritten(YamlErrorKind.LEADING_MARK, self._at(0), fold(raw))
        colon, comment = _COLON.search(raw), _COMMENT.search(raw)
        if colon and not (comment and comment.start() < colon.start()):
            if not self.is_prose and colon.start() > raw.find("\n") > 0:
                return self._diagnosis(YamlErrorKind.INDENTATION, self._at(colon.start()), fold(raw.partition("\n")[0]))
            return self._rewritten(YamlErrorKind.COLON, self._at(colon.start()), fold(raw))
        if comment:
            return self._rewritten(YamlErrorKind.HASH, self._at(comment.start()), fold(raw))
        return self._unexplained(fold(raw))

    def _quoted(self) -> Diagnosis:
        if commented := _QUOTED_THEN_COMMENT.fullmatch(self.raw):
            self.raw, self.span = commented[1], self._at(0, len(commented[1]))
        raw, mark = self.raw, self.raw[0]
        escaped = '\\"' if mark == '"' else "''"
        is_closed = len(raw) > 1 and raw.endswith(mark)
        inner = raw[1:-1] if is_closed else raw[1:]
        # Blanked out, the escaped marks keep the offsets of the stray ones.
        stray = inner.replace("\\\\", "  ").replace(escaped, "  ").find(mark)
        bad_escape = next((e for e in _ESCAPE.finditer(inner) if e[1] is not None), None) if mark == '"' else None
        text = fold(inner.replace(escaped, mark) if bad_escape or mark == "'" else _unescaped(inner))
        if bad_escape and not 0 <= stray < bad_escape.start():
            span = self._at(bad_escape.start() + 1, len(bad_escape[0]))
            return self._rewritten(YamlErrorKind.BAD_ESCAPE, span, text.replace("\\\\", "\\"))
        if stray < 0:
            if is_closed or _INDENTED_KEY.search(raw):
                return self._unexplained(text)
            return self._rewritten(YamlErrorKind.UNCLOSED_QUOTE, self._at(0), text)
        if key := _INDENTED_KEY.search(raw):
            return self._diagnosis(YamlErrorKind.INDENTATION, self._at(key.start(1), len(key[1])), fold(inner[:stray]))
        ends_a_phrase = inner[stray - 1 : stray].isalnum() and not inner[stray + 1 : stray + 2].isalnum()
        quotes_only_a_phrase = not is_closed or (ends_a_phrase and raw.count(mark) % 2 == 0)
        return self._rewritten(
            YamlErrorKind.STRAY_QUOTE, self._at(stray + 1), fold(raw) if quotes_only_a_phrase else text
        )

    def _block(self) -> Diagnosis:
        header = _BLOCK_HEADER.match(self.raw)
        assert header
        first, _, rest = self.raw[header.end() :].partition("\n")
        if first.strip() and not first.startswith("#"):
            text = fold(self.raw[header.end() :] if header[0][-1].isspace() else self.raw)
            return self._rewritten(YamlErrorKind.TEXT_ON_BLOCK_LINE, self._at(header.end(), len(first.rstrip())), text)
        lines = list(_TEXT_LINE.finditer(self.raw, len(self.raw) - len(rest)))
        width = len(lines[0][1]) if lines and len(lines[0][1]) > self.indent else self.indent + 2
        shallow = [line for line in lines if len(line[1]) < width]
        if not shallow:
            return self._unexplained(fold(rest))
        edits = tuple(Edit(self._at(line.start(), len(line[1])), " " * width) for line in shallow)
        length = len(self.raw[shallow[0].end() :].partition("\n")[0].rstrip())
        span = self._at(shallow[0].end(), length)
        if _INDENTED_KEY.match(self.raw, shallow[0].start() - 1):
            return self._diagnosis(YamlErrorKind.INDENTATION, span, fold(rest))
        return self._diagnosis(YamlErrorKind.UNINDENTED, span, fold(rest), edits)

    def _stray_lines(self) -> Diagnosis | None:
        strays = list(_UNINDENTED.finditer(self.raw, 1))
        if not strays:
            return None
        before = parse_yaml(f"key: {self.raw[: strays[0].start()]}").root
        if before is None and not self.raw[0].isalnum():
            return None  # Quotes or brackets may still be open, and those may wrap to the margin.
        span = self._at(strays[0].start(), len(strays[0][0].rstrip()))
        value = before.children[1] if before else None
        if not self.is_prose:
            return self._diagnosis(YamlErrorKind.NOT_A_KEY, span, value.text if value else None)
        indents = [Edit(Span(line.start(), line.start()), "  ") for line in strays]
        indented = parse_yaml(f"key: {apply_edits(self.raw, indents)}").root
        if indented and indented.children[1].text == fold(self.raw):
            edits = tuple(Edit(self._at(edit.span.start, 0), edit.text) for edit in indents)
            return self._diagnosis(YamlErrorKind.UNINDENTED, span, fold(self.raw), edits)
        whole = f"{value.text}\n{self.raw[strays[0].start() :]}" if value and value.style in ("'", '"') else self.raw
        return self._rewritten(YamlErrorKind.UNINDENTED, span, fold(whole))


def fold(text: str) -> str:
    """Join wrapped lines with single spaces."""
    return " ".join(filter(None, (line.strip(" \t\r") for line in text.split("\n"))))


def _unescaped(inner: str) -> str:
    """Resolve the escapes of a double-quoted value that holds unescaped quote marks."""
    parts = (part.replace('\\"', '"').replace('"', '\\"') for part in inner.split("\\\\"))
    root = parse_yaml('"' + "\\\\".join(parts) + '"').root
    return root.text if root else inner
