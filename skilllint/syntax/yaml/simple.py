"""Parses the YAML that most frontmatter uses without PyYAML, whose import is a sixth of a one-skill run.

That is nested keys and lists with one-line values, and blocks of even lines. It gives the very tree that libyaml does.
"""

from skilllint.lazy import regex
from skilllint.syntax.yaml.tree import Kind, Node

_LONGEST = 8000
_DEEPEST = 8
_LINE = regex(
    r"( *+)(?:(-)|([A-Za-z_][A-Za-z0-9_-]{0,99}+):)"
    r"""(?>(?: (?:(\w.*+)|("[^"\\\n]*+"|'[^'\n]*+')|([>|]-?\n(\1 ++)\S.*+(?>(?:\n\7\S.*+)*))))?)\n"""
)
_SCALAR, _LIST, _MAP = Kind.SCALAR, Kind.LIST, Kind.MAP


def parse_simple_yaml(text: str) -> Node | None:
    """Return the tree of simple YAML, or None if the text uses anything else."""
    if len(text) > _LONGEST or not text.replace("\n", "").isprintable():
        return None
    root = Node(_MAP, 0, 0)
    levels, awaits_level, offset = [(0, root)], False, 0
    while line := _LINE.match(text, offset):
        margin, dash, key, plain, quoted, block, block_margin = line.groups()
        start, offset, kind = line.end(1), line.end(), _LIST if dash else _MAP
        collection = _collection(levels, len(margin), kind, start, is_new=awaits_level)
        if collection is None:
            return None
        if key:
            collection.children.append(Node(_SCALAR, start, start + len(key), key))
        awaits_level = not (plain or quoted or block)
        if plain and (": " in plain or " #" in plain or plain[-1] in ": "):
            return None
        if dash and (awaits_level or block):
            return None
        if not awaits_level:
            value = _scalar(offset - 1 - len(plain or quoted or block), offset - 1, plain, quoted, block, block_margin)
            collection.children.append(value)
            for _, around in levels:
                around.end = value.end
    return root if offset == len(text) > 0 and not awaits_level else None


def _collection(levels: list[tuple[int, Node]], indent: int, kind: Kind, start: int, *, is_new: bool) -> Node | None:
    """Return the list or map that a line belongs to, opening and closing `levels` on the way."""
    if is_new:
        outer_indent, outer = levels[-1]
        if indent < outer_indent + (kind is _MAP) or len(levels) > _DEEPEST:
            return None
        outer.children.append(Node(kind, start, start))
        levels.append((indent, outer.children[-1]))
    while levels and (levels[-1][0] != indent or levels[-1][1].kind is not kind):
        if levels.pop()[0] < indent + (kind is _LIST):
            return None
    return levels[-1][1] if levels else None


def _scalar(start: int, end: int, plain: str | None, quoted: str | None, block: str, margin: str) -> Node:
    if plain:
        return Node(_SCALAR, start, end, plain)
    if quoted:
        return Node(_SCALAR, start, end, quoted[1:-1], quoted[0])
    header, *lines = block.split("\n" + margin)
    text = (" " if header[0] == ">" else "\n").join(lines)
    return Node(_SCALAR, start, end + 1, text if header.endswith("-") else text + "\n", header[0])
