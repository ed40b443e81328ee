"""The files that a skill's Markdown names, and where each name leads."""

from enum import Enum, auto
from typing import TYPE_CHECKING

from skilllint.fs.paths import name_of, parent_of
from skilllint.model.references.resolver import Base, Destination, Resolver
from skilllint.records import NamedTuple
from skilllint.syntax.markdown.paths import Form, link_targets, paths
from skilllint.syntax.text import Span

if TYPE_CHECKING:
    from skilllint.model.file import File
    from skilllint.model.skill import Skill

__all__ = ["Base", "Destination", "Form", "Reference", "ReferenceFault", "references_in"]


class ReferenceFault(Enum):
    MISSING = auto()
    MISCASED = auto()
    OUTSIDE = auto()
    """It works here, but not in a copy of the skill's folder."""
    NO_ANCHOR = auto()


class Reference(NamedTuple):
    file: "File"
    start: int
    written: str
    """The path as it was typed, without a link's fragment or query. Empty for a link within the file."""
    form: Form
    target: Destination
    fragment: str = ""
    rest_length: int = 0
    """Of a link's query and fragment, as they were typed."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.written))

    @property
    def span_with_fragment(self) -> Span:
        return Span(self.start, self.start + len(self.written) + self.rest_length)

    @property
    def path(self) -> str | None:
        """The real path of the file or folder that it leads to, if that exists."""
        return self.target.path if self.target.exists else None


def references_in(skill: "Skill", file: "File") -> list[Reference]:
    """The links of a Markdown file, and the paths in it that are or could be bundled files, in order.

    Samples are among them, since telling those apart can take a parse: see `references.context.is_sample`.
    """
    if file.is_too_long_to_parse:
        return []
    resolver, text, folder = skill.memo(Resolver), file.text, _folder_of(skill, file)
    found, link_starts = [], set()
    for start, whole, form in link_targets(text):
        if whole.isalnum() and not resolver.could_be_bundled(whole) and not resolver.could_be_bundled(whole + "/"):
            continue  # A word, as in `[text](url)` or `table[key](value)`.
        link_starts.add(start)
        address, _, fragment = whole.partition("#")
        written = _without_line_number(address.partition("?")[0])
        if target := resolver.resolve(_unescaped(written) or name_of(file.path), folder, is_link=True):
            found.append(Reference(file, start, written, form, target, _unescaped(fragment), len(whole) - len(written)))
    for start, written in paths(text, with_bare_scripts=file is skill.file or resolver.has_bare_scripts):
        if start in link_starts or not resolver.could_be_bundled(written) or "](" in written or "://" in written:
            continue
        is_link_text = text.startswith(("](", "`](", "**]("), start + len(written))
        if not is_link_text and (target := resolver.resolve(written, folder, is_link=False)):
            found.append(Reference(file, start, written, Form.PATH, target))
    return sorted(found, key=lambda reference: reference.start)


def _folder_of(skill: "Skill", file: "File") -> str:
    return skill.folder if file is skill.file else parent_of(file.path)


def _without_line_number(address: str) -> str:
    path, colon, lines = address.partition(":")
    return path if colon and "." in path and lines.replace("-", "").replace(":", "").isdigit() else address


def _unescaped(address: str) -> str:
    if "%" in address:
        from urllib.parse import unquote

        address = unquote(address)
    return address.replace("\\_", "_").replace("&amp;", "&")
