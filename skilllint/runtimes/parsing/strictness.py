"""What other YAML libraries refuse although libyaml reads it."""

from collections.abc import Callable, Iterator

import yaml

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.runtimes.base import LoaderFault
from skilllint.runtimes.parsing import scalars as s
from skilllint.runtimes.parsing.faults import IMPOSSIBLE_DATE, feature, repeated_key
from skilllint.runtimes.parsing.leniency import JAVASCRIPT, unmask
from skilllint.runtimes.parsing.scalars import STANDARD_TAG, TAG_TYPES, Schema, Type
from skilllint.syntax.yaml.tree import Kind, Node

_JS_YAML = (s.JS_YAML_3, s.JS_YAML_4)
_PYTHON = (s.PYYAML, s.STRICTYAML)
_QUOTES, _BRACKETS, _BLOCKS = ('"', "'"), ("[", "{"), ("|", ">")
_COLLECTION_TAGS = {Kind.MAP: ("map", "set"), Kind.LIST: ("seq", "omap", "pairs")}
_WRAPPED_LINE = regex(r"\n( *+)([^ \r\n])")
_TIGHT_COMMENT = regex(r"[|>][-+0-9]*+#")
_C0_CONTROL = regex(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_OTHER_CONTROL = regex(r"[\x7f-\x84\x86-\x9f\ufffe\uffff]")


class NodeSite(NamedTuple):
    schema: Schema
    text: str
    node: Node
    key: str | None
    """The top-level key above the node."""
    indent: int
    """The indent of the block map or list that holds the node."""
    is_in_brackets: bool


def objections(schema: Schema, text: str, root: Node) -> tuple[LoaderFault, ...]:
    checks = [check for schemas, check in _CHECKS if schema in schemas]
    sites = list(_walk(NodeSite(schema, text, root, None, -1, False)))
    found = [fault for site in sites for check in checks for fault in check(site)]
    if schema in _PYTHON and "\t" in text:
        found += _stray_tab(text, root)
    if schema is s.PYYAML and "&" in text:
        found += _repeated_anchors(sites)
    return tuple(dict.fromkeys(found))


def _walk(site: NodeSite) -> Iterator[NodeSite]:
    yield site
    schema, text, node, key, indent, is_in_brackets = site
    if node.is_alias or not node.children:
        return
    if node.style:
        is_in_brackets = True
    else:
        indent = _column(text, node.children[0].start if node.kind is Kind.MAP else node.start)
    for index, child in enumerate(node.children):
        above = unmask(node.children[index & ~1].text) if key is None else key
        yield from _walk(NodeSite(schema, text, child, above, indent, is_in_brackets))


def _column(text: str, offset: int) -> int:
    return offset - text.rfind("\n", 0, offset) - 1


def _repeated_keys(site: NodeSite) -> Iterator[LoaderFault]:
    seen = set()
    for key, _ in site.node.pairs():
        type = site.schema.type_of_node(key)
        spelling = key.text.lower() if type is Type.BOOLEAN else key.text
        identity = (spelling, None if site.schema in (*_JS_YAML, s.GO_YAML) else type)  # These compare keys as text.
        if identity in seen and (key.kind is Kind.SCALAR or site.schema in _JS_YAML):
            yield repeated_key(unmask(key.text), site.key)
        seen.add(identity)


def _shallow_lines(site: NodeSite) -> Iterator[LoaderFault]:
    """Refuse a wrapped value whose lines are not indented beyond its key, except for a closing bracket."""
    node = site.node
    if node.style not in (*_QUOTES, *_BRACKETS) or node.is_alias or site.is_in_brackets:
        return
    for line in _WRAPPED_LINE.finditer(site.text, node.start, node.end):
        indent, first = len(line[1]), line[2]
        if indent > site.indent or (node.style in _BRACKETS and first == "#"):
            continue
        is_closing = node.style in _BRACKETS and first in "]}"
        if not is_closing or (site.schema is s.CORE and (indent < site.indent or line.end() < node.end)):
            yield feature("a wrapped value whose lines are not indented beyond its key", site.key)
            return


def _tight_comments(site: NodeSite) -> Iterator[LoaderFault]:
    node = site.node
    is_after_value = node.style in (*_QUOTES, *_BRACKETS) and site.text.startswith("#", node.end)
    is_after_header = node.style in _BLOCKS and _TIGHT_COMMENT.match(site.text, node.start)
    if is_after_header or (is_after_value and site.schema in (s.BUN, s.CORE)):
        yield feature("a comment with no space before its `#`", site.key)


def _unindented_block_header(site: NodeSite) -> Iterator[LoaderFault]:
    if site.node.style in _BLOCKS and _column(site.text, site.node.start) <= site.indent:
        yield feature("a `|` or `>` that is not indented beyond its key", site.key)


def _control_characters(site: NodeSite) -> Iterator[LoaderFault]:
    node = site.node
    if node.kind is Kind.SCALAR and not node.text.isascii():
        written = unmask(site.text[node.start : node.end])
        if _C0_CONTROL.search(written) or (node.style not in _QUOTES and _OTHER_CONTROL.search(written)):
            yield feature("a control character", site.key)


def _tags(site: NodeSite) -> Iterator[LoaderFault]:
    node = site.node
    if node.tag is None or node.tag == "!":
        return
    name = node.tag.removeprefix(STANDARD_TAG)
    if node.kind is Kind.SCALAR:
        fits = TAG_TYPES.get(name) is site.schema.type_of_node(node)
    else:
        fits = name in _COLLECTION_TAGS[node.kind]
    if not fits:
        yield feature("a value that starts with `!`, which YAML takes for a tag", site.key)


def _merges(site: NodeSite) -> Iterator[LoaderFault]:
    for key, value in site.node.pairs():
        if key.text == "<<" and not key.style:
            sources = value.children if value.kind is Kind.LIST else [value]
            if any(source.kind is not Kind.MAP for source in sources):
                yield feature("a `<<` key that merges no map", site.key or "<<")


def _collections_as_keys(site: NodeSite) -> Iterator[LoaderFault]:
    is_struct = site.key is None or (site.key == "metadata" and site.indent == 0 and not site.is_in_brackets)
    is_refused = is_struct or site.schema is not s.SERDE_STRUCT
    if is_refused and any(key.kind is not Kind.SCALAR for key, _ in site.node.pairs()):
        yield feature("a list or map used as a key, as in `{{x}}`", site.key)


def _mistyped_tags(site: NodeSite) -> Iterator[LoaderFault]:
    named = TAG_TYPES.get((site.node.tag or "").removeprefix(STANDARD_TAG))
    if named in (Type.NULL, Type.BOOLEAN, Type.NUMBER) and named is not site.schema.type_of_node(site.node):
        yield feature("a value that does not fit its `!!` tag", site.key)


def _huge_integers(site: NodeSite) -> Iterator[LoaderFault]:
    digits = site.node.text
    is_integer = 19 < len(digits) < 40 and digits.isdecimal() and site.schema.type_of_node(site.node) is Type.NUMBER
    if is_integer and 2**64 <= int(digits) < 2**128:
        yield feature("a number of more than 64 bits", site.key)


def _bare_signs(site: NodeSite) -> Iterator[LoaderFault]:
    """Refuse a bare `=` or `<<`, to which YAML 1.1 gives types that cannot be built as values."""
    values = site.node.children[1::2] if site.node.kind is Kind.MAP else site.node.children
    for index, value in enumerate(values):
        if value.text in ("=", "<<") and not value.style and not value.tag:
            key = site.node.children[2 * index].text if site.key is None else site.key
            if site.schema is s.PYYAML or (site.key is None and key in ("name", "description")):
                yield feature("a bare `=` or `<<`", key)


def _impossible_dates(site: NodeSite) -> Iterator[LoaderFault]:
    if site.schema.type_of_node(site.node) is Type.DATE:
        try:
            yaml.safe_load(site.node.text)
        except (ValueError, yaml.YAMLError):
            yield feature(IMPOSSIBLE_DATE, site.key)


def _unstrict_features(site: NodeSite) -> Iterator[LoaderFault]:
    node = site.node
    if node.style in _BRACKETS:
        yield feature("a list or map in brackets", site.key)
    if node.anchor or node.is_alias or node.tag:
        yield feature("anchors and tags", site.key)
    maps = [(key, value) for key, value in node.pairs() if value.kind is Kind.MAP and not value.style]
    columns = [_column(site.text, value.start) for _, value in maps]
    for (key, _), column in zip(maps, columns, strict=True):
        if column != columns[0]:
            yield feature("maps side by side with different indents", key.text if site.key is None else site.key)


def _bare_dashes(site: NodeSite) -> Iterator[LoaderFault]:
    if site.is_in_brackets and site.node.text == "-" and not site.node.style:
        yield feature("a bare `-` in brackets", site.key)


def _question_marks(site: NodeSite) -> Iterator[LoaderFault]:
    if site.is_in_brackets and "?" in site.node.text and not site.node.style and not site.node.is_alias:
        yield feature("an unquoted `?` in brackets", site.key)


def _repeated_anchors(sites: list[NodeSite]) -> Iterator[LoaderFault]:
    seen = set()
    for site in (site for site in sites if site.node.anchor):
        if site.node.anchor in seen:
            yield feature("a second anchor of the same name", site.key)
        seen.add(site.node.anchor)


def _stray_tab(text: str, root: Node) -> Iterator[LoaderFault]:
    """Refuse a tab that PyYAML's Python scanner refuses. strictyaml's scanner descends from it."""
    try:
        for _ in yaml.scan(text, yaml.BaseLoader):
            pass
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        keys = [key.text for key, _ in root.pairs() if key.start <= offset]
        yield feature("a tab outside quotes", keys[-1] if keys else None)


_CHECKS: tuple[tuple[tuple[Schema, ...], Callable[[NodeSite], Iterator[LoaderFault]]], ...] = (
    ((*_JS_YAML, s.CORE, s.SERDE_VALUE, s.STRICTYAML, s.GO_YAML), _repeated_keys),
    ((s.BUN, s.CORE), _shallow_lines),
    ((*JAVASCRIPT, *_PYTHON), _tight_comments),
    (JAVASCRIPT, _unindented_block_header),
    (JAVASCRIPT, _bare_dashes),
    (_JS_YAML, _control_characters),
    ((*_JS_YAML, s.PYYAML), _tags),
    ((*_JS_YAML, *_PYTHON, s.GO_YAML), _merges),
    ((s.SERDE_STRUCT, s.PYYAML, s.GO_YAML), _collections_as_keys),
    ((s.SERDE_VALUE, s.GO_YAML), _mistyped_tags),
    ((s.SERDE_VALUE,), _huge_integers),
    (_PYTHON, _bare_signs),
    ((s.PYYAML,), _impossible_dates),
    ((s.PYYAML, s.GO_YAML), _question_marks),
    ((s.STRICTYAML,), _unstrict_features),
)
