"""A skill's `agents/openai.yaml`, as Codex reads it. One value of the wrong type, and it ignores the whole file."""

from collections.abc import Iterator
from typing import Any

from skilllint.fs.repository import PathKind
from skilllint.messages import listing, quote
from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes.parsing.dialects import SERDE_VALUE
from skilllint.runtimes.parsing.openai_yaml import ICONS, SHAPE, SWITCH
from skilllint.runtimes.parsing.scalars import Type
from skilllint.syntax.text import BOM, Span
from skilllint.syntax.yaml.parse import parse_yaml
from skilllint.syntax.yaml.tree import Kind, Node

OPENAI_YAML = "agents/openai.yaml"


class Rejection(NamedTuple):
    """A reason why Codex ignores the file."""

    span: Span
    cause: str
    advice: str


class OpenAiYaml(NamedTuple):
    file: File
    root: Node | None
    rejections: list[Rejection]
    is_past_limit: bool = False

    def at(self, section: str, key: str) -> Node | None:
        inner = self.root.get(section) if self.root else None
        node = inner.get(key) if inner else None
        return None if SERDE_VALUE.type_of(node) is Type.NULL else node

    @property
    def bans_implicit_use(self) -> bool:
        switch = self.at("policy", SWITCH)
        return not self.rejections and switch is not None and switch.text.lower() == "false"

    def leaves_out(self, product: str) -> bool:
        """Return whether the policy keeps the skill for other products."""
        products = None if self.rejections else self.at("policy", "products")
        named = [node.text.lower() for node in products.children] if products else []
        return bool(named) and product not in named

    @property
    def icons(self) -> list[Node]:
        """Return the icons' paths, which count from the skill's folder."""
        return [node for key in ICONS if (node := self.at("interface", key)) and node.text]


def openai_yaml_of(skill: Skill) -> OpenAiYaml | None:
    return skill.memo(_read)


def _read(skill: Skill) -> OpenAiYaml | None:
    kind, path, spelling = skill.repository.locate(skill.folder, OPENAI_YAML)
    if kind is not PathKind.FILE or spelling != OPENAI_YAML or not (file := skill.file_at(path)).is_text:
        return None
    # Codex counts a byte order mark as a column of indentation.
    has_mark = file.text.startswith(BOM)
    root, problem, _ = parse_yaml(" " + file.text[1:] if has_mark else file.text)
    if problem is None:
        return OpenAiYaml(file, root, list(_rejections(root, SHAPE, "the file")) if root else [])
    if has_mark and (problem := parse_yaml(file.text[1:]).problem) is None:
        cause, advice = "an invisible byte order mark shifts the first line", "save the file as UTF-8 without a BOM"
        return OpenAiYaml(file, None, [Rejection(Span(0, 1), cause, advice)])
    start = min(problem.offset + has_mark, len(file.text) - 1)
    cause = f"the file {problem.reason}" if problem.is_limit else f"this is not valid YAML ({problem.reason})"
    advice = "put text that holds `: ` in quotes, indent with spaces, and write no `---` after the first line"
    return OpenAiYaml(file, None, [Rejection(Span(start, start + 1), cause, advice)], problem.is_limit)


def _rejections(node: Node, shape: Any, subject: str) -> Iterator[Rejection]:
    if SERDE_VALUE.type_of(node) is Type.NULL and not (node.text and isinstance(shape, list | tuple)):
        return
    if isinstance(shape, dict) and node.kind is Kind.MAP:
        seen = set()
        for key, value in (pair for pair in node.pairs() if pair[0].text in shape):
            if key.text in seen:
                yield Rejection(Span(key.start, key.end), f"`{key.text}` is written twice", "keep one of them")
            else:
                yield from _rejections(value, shape[key.text], f"`{key.text}`")
            seen.add(key.text)
    elif isinstance(shape, list) and node.kind is Kind.LIST:
        for item in node.children:
            yield from _rejections(item, shape[0], f"an item of {subject}")
    else:
        yield from _wrong_value(node, shape, subject)


def _wrong_value(node: Node, shape: Any, subject: str) -> Iterator[Rejection]:
    span = Span(node.start, node.end)
    if isinstance(shape, dict):
        yield Rejection(span, f"{subject} is not a map", f"give it keys, such as `{next(iter(shape))}:`")
    elif isinstance(shape, list):
        yield Rejection(span, f"{subject} is not a list", "start each item with `- `")
    elif isinstance(shape, tuple):
        if node.text not in (*shape, *map(str.upper, shape)):
            yield Rejection(span, f"{quote(node.text)} is no product", f"write {listing(map(quote, shape), 'or')}")
    elif shape is bool and SERDE_VALUE.type_of(node) is not Type.BOOLEAN:
        yield Rejection(span, f"{subject} is not a boolean", "write `true` or `false`, without quotes")
    elif shape is str and node.kind is not Kind.SCALAR:
        yield Rejection(span, f"{subject} is not text", "write one text, in quotes")
