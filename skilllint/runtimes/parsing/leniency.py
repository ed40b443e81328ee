"""What other YAML libraries accept and libyaml does not, modelled by rewriting the text into what it means to them.

A character that is plain text to a library, but not to libyaml, is masked as a private-use one for the parse.
"""

from collections.abc import Callable

from skilllint.lazy import regex
from skilllint.limits import MAX_FRONTMATTER_LENGTH
from skilllint.runtimes.parsing.document import ParsedBlock, document
from skilllint.runtimes.parsing.scalars import BUN, CORE, JS_YAML_3, JS_YAML_4, PYYAML, STRICTYAML, Schema
from skilllint.syntax.text import line_around
from skilllint.syntax.yaml.tree import Node

JAVASCRIPT = (BUN, JS_YAML_3, JS_YAML_4, CORE)
_MAX_REWRITES = 24  # Each costs a parse.
_MASK = 0xF0000
_MASKED = regex("[\U000f0000-\U000f009f\U000f2028\U000f2029\U000fd800-\U000fdfff\U000ffffe\U000fffff]")
_CONTROLS = r"[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]"
_PLAIN_TEXT = {
    **dict.fromkeys((BUN, JS_YAML_3, JS_YAML_4), regex(_CONTROLS)),
    CORE: regex(rf"{_CONTROLS}|\x00|\r(?!\n)"),
}
_PLAIN_ENTRY = regex(r"(?m)^ *+[\w-]++: ++\w[^\n]*+")
_UNICODE_BREAK = regex(r"[\u2028\u2029\x85]")
_QUOTED_REST = regex(r'(?s)(?>(?:[^"\\]++|\\.)*)')
_ESCAPE = regex(r"(?s)\\u([dD][89a-fA-F][0-9a-fA-F]{2})|\\.")
_TABBED_LINES = regex(r"(?>(?: *+\t[^\n]*+\n?)+)")
_TABBED_INDENT = regex(r"(?m)^( *+)\t[ \t]*+")
_TABBED_ITEM = regex(r"(?m)^ *+\t[ \t]*+- ")
_BLANK_OR_COMMENT = regex(r"[ \t]*+(?:#|\r?\Z)")
_BLOCK_HEADER_END = regex(r"[|>][-+]?[ \t\r]*+\n\Z")
_TIGHT_COLON = regex(r":[^\s,\[\]{}]")
_LONG_KEY = regex(r" *+\w[^:#\n]{999}([^:#\n]++):\s")
_ANCHOR_REST = regex(r"[^\s,\[\]{}]++")

Rewrite = Callable[[str, int], str]
"""A function from the text and the offset of libyaml's error to new text, or the same text if it does not apply."""


def tolerate(schema: Schema, parsed: ParsedBlock) -> ParsedBlock:
    if schema in _PLAIN_TEXT and len(parsed.text) <= MAX_FRONTMATTER_LENGTH:
        masked = _PLAIN_TEXT[schema].sub(lambda found: _mask(found[0]), parsed.text)
        parsed = parsed if masked == parsed.text else document(masked)
    for _ in range(_MAX_REWRITES):
        if (problem := parsed.tree.problem) is None:
            break
        rewrites = (
            rewrite(parsed.text, problem.offset)
            for words, schemas, rewrite in _REWRITES
            if words in problem.reason and schema in schemas
        )
        if (text := next((text for text in rewrites if text != parsed.text), None)) is None:
            break
        parsed = document(text)
    return parsed


def _mask(character: str) -> str:
    return chr(_MASK + ord(character))


def unmask(text: str) -> str:
    if text.isascii():
        return text
    restored = _MASKED.sub(lambda found: chr(ord(found[0]) - _MASK), text)
    return restored.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def had_surrogate_escape(masked: str) -> bool:
    return any(0xD800 <= ord(found) - _MASK <= 0xDFFF for found in _MASKED.findall(masked))


def unmask_node(node: Node) -> Node:
    if node.text.isascii():
        return node
    copy = Node(node.kind, node.start, node.end, unmask(node.text), node.style)
    copy.tag = node.tag
    return copy


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _surrogate_escapes(text: str, at: int) -> str:
    """Mask an emoji that is written as two escapes, as JSON writes it."""
    start = text.rfind("\\", 0, at)
    rest = _QUOTED_REST.match(text, start)
    if rest is None:
        return text
    masked = _ESCAPE.sub(lambda escape: _mask(chr(int(escape[1], 16))) if escape[1] else escape[0], rest[0])
    return text[:start] + masked + text[rest.end() :]


def _harmless_tab(text: str, at: int) -> str:
    """Remove a tab that indents nothing: on an empty line, before a comment, or after a dash or enough spaces."""
    if not text.startswith("\t", at):
        return text
    start, end = line_around(text, at)
    if _BLANK_OR_COMMENT.match(text, start, end):
        return text[:start] + text[start:end].lstrip(" \t") + text[end:]
    above = text[:start].rstrip().rpartition("\n")[2]
    is_indented = at - start > (_indent_of(above) if above.endswith(":") else 0)
    is_separator = text[start:at].endswith("-") or (is_indented and ": " not in text[at:end])
    return f"{text[:at]} {text[at + 1 :]}" if is_separator else text


def _tab_in_block_text(text: str, at: int) -> str:
    """Mask a tab that follows the indent on a block scalar's first line, where it is text."""
    start = line_around(text, at).start
    is_first_line = at > start and _BLOCK_HEADER_END.search(text, max(start - 16, 0), start)
    return text[:at] + _mask("\t") + text[at + 1 :] if is_first_line else text


def _blank_line_after_block_text(text: str, at: int) -> str:
    end = line_around(text, at).end
    return text if text[at:end].strip() or text.startswith(" ", end + 1) else text[:at] + text[end:]


def _uncounted_tabs(text: str, at: int) -> str:
    """Remove indenting tabs, which js-yaml 3 skips without counting, so that those keys join the level above."""
    start = line_around(text, at).start
    lines = _TABBED_LINES.match(text, start)
    if lines is None or start == 0 or len(_TABBED_ITEM.findall(lines[0])) > 1 or lines[0].isspace():
        return text
    return text[:start] + _TABBED_INDENT.sub(r"\1", lines[0]) + text[lines.end() :]


def _entry_after_value(text: str, at: int) -> str:
    """Start a new line after a closing quote or bracket, since js-yaml 3 reads `a: "b" c: d` as two entries."""
    start, end = line_around(text, at)
    before = text[start:at]
    if not before.strip() or ":" not in text[at:end]:
        return text
    return f"{text[:at]}\n{' ' * _indent_of(before)}{text[at:]}"


def _leading_colon(text: str, at: int) -> str:
    """Mask a colon that starts an item, as in `[:a]`."""
    return text[:at] + _mask(":") + text[at + 1 :] if _TIGHT_COLON.match(text, at) else text


def _empty_item(text: str, at: int) -> str:
    """Fill an empty item, as in `[a,,b]`, with null."""
    is_empty = text.startswith(",", at) and text[:at].rstrip().endswith((",", "["))
    return f"{text[:at]}~{text[at:]}" if is_empty else text


def _long_key(text: str, at: int) -> str:
    """Shorten a long key, since libyaml looks no further than 1,024 characters for its colon."""
    key = _LONG_KEY.match(text, line_around(text, at).start)
    return text[: key.start(1)] + text[key.end(1) :] if key else text


def _leading_comma(text: str, at: int) -> str:
    is_value_start = text.startswith(",", at) and text[:at].rstrip().endswith((":", " -", "\n-"))
    return text[:at] + _mask(",") + text[at + 1 :] if is_value_start else text


def _colon_in_brackets(text: str, at: int) -> str:
    """Add a space after a colon in brackets, as in `[a:]` or `{a:[1]}`."""
    return f"{text[: at + 1]} {text[at + 1 :]}" if text.startswith(":", at) else text


def _anchor_name(text: str, at: int) -> str:
    """Encode an anchor's name, in which libyaml allows only ASCII letters, digits, `-` and `_`."""
    rest = _ANCHOR_REST.match(text, at)
    return text[:at] + rest[0].encode().hex() + text[rest.end() :] if rest else text


def _inner_line_break(text: str, at: int) -> str:
    """Mask the Unicode line breaks in plain values, which strictyaml's scanner reads past."""
    return _PLAIN_ENTRY.sub(lambda entry: _UNICODE_BREAK.sub(lambda found: _mask(found[0]), entry[0]), text)


_NO_TOKEN = "cannot start any token"
_REWRITES: tuple[tuple[str, tuple[Schema, ...], Rewrite], ...] = (
    ("invalid Unicode character escape", (*JAVASCRIPT, PYYAML, STRICTYAML), _surrogate_escapes),
    ("where an indentation space is expected", (*JAVASCRIPT, PYYAML, STRICTYAML), _tab_in_block_text),
    ("where an indentation space is expected", (BUN, JS_YAML_3, JS_YAML_4), _blank_line_after_block_text),
    (_NO_TOKEN, (JS_YAML_3,), _uncounted_tabs),
    ("tab character", (JS_YAML_3,), _uncounted_tabs),
    (_NO_TOKEN, JAVASCRIPT, _harmless_tab),
    ("tab character that violates", JAVASCRIPT, _harmless_tab),
    ("expected node content", (BUN,), _leading_comma),
    ("expected node content", JAVASCRIPT, _leading_colon),
    ("expected node content", (JS_YAML_3,), _empty_item),
    ("expected ':'", (BUN, JS_YAML_3, JS_YAML_4), _long_key),
    ("mapping values", (BUN, JS_YAML_3, JS_YAML_4), _long_key),
    ("expected key", (JS_YAML_3,), _entry_after_value),
    ("unexpected ':'", (*JAVASCRIPT, PYYAML), _colon_in_brackets),
    ("alphabetic or numeric", JAVASCRIPT, _anchor_name),
    ("expected ':'", (STRICTYAML,), _inner_line_break),
)
