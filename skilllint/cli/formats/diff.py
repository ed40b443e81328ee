"""Renders a change to one file as a unified diff, with secrets masked."""

from difflib import unified_diff
from io import StringIO

from skilllint.secrets import ExtraPatterns, find_secrets, mask_spans
from skilllint.syntax.text import decode
from skilllint.terminal import inert, paint

_STYLES = {"+": "good", "-": "error", "@": "info"}
_MOST_CARRIED = 200


def render_diff(
    old_path: str, new_path: str, old: bytes, new: bytes, *, extra: ExtraPatterns = (), colour: bool = False
) -> str:
    """Return a unified diff with secrets masked in its lines. The caller masks the paths."""
    before, after = _masked(old, new, extra)
    hunks = list(unified_diff(before, after))[2:]
    if not hunks:
        return ""
    header = (paint(inert(line), "bold", colour) + "\n" for line in (f"--- a/{old_path}", f"+++ b/{new_path}"))
    return "".join([*header, *(_shown(line, colour) for line in hunks)])


def _masked(old: bytes, new: bytes, extra: ExtraPatterns) -> list[list[str]]:
    """Return both versions' lines, masking on both sides a secret found on either: an edit can remove its context."""
    texts, values = [], set[str]()
    for data in (old, new):
        text, spans = decode(data), [secret.span for secret in find_secrets(data, extra)]
        values.update(text[start:end] for start, end in spans[:_MOST_CARRIED] if end - start > 5)
        texts.append(mask_spans(text, spans))
    for value in values:
        texts = [text.replace(value, "*" * len(value)) for text in texts]
    return [list(StringIO(text)) for text in texts]


def _shown(line: str, colour: bool) -> str:
    """Escape and colour one line of a diff, keeping tabs and line ends so that the diff can be applied."""
    end = "\r\n" if line.endswith("\r\n") else "\n"
    text = "\t".join(map(inert, line.removesuffix(end).split("\t")))
    text = paint(text, _STYLES[line[0]], colour) if line[0] in _STYLES else text
    return text + (end if line.endswith("\n") else "\n\\ No newline at end of file\n")
