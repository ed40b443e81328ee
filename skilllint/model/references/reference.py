"""Finds the links and paths in a skill's Markdown files."""

from skilllint.fs.paths import name_of, parent_of
from skilllint.model.file import File
from skilllint.model.references.resolver import Destination, Resolver
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.syntax.markdown.links import Form, link_targets
from skilllint.syntax.paths import file_paths
from skilllint.syntax.text import Span

_WINDOW = 200


class Reference(NamedTuple):
    skill: Skill
    file: File
    start: int
    written: str
    """This is the path as typed, without a link's fragment or query. It is empty for a link within the file."""
    form: Form
    target: Destination
    fragment: str = ""
    rest_length: int = 0
    """This is the length of a link's query and fragment as typed."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.written))

    @property
    def span_with_fragment(self) -> Span:
        return Span(self.start, self.start + len(self.written) + self.rest_length)

    @property
    def path(self) -> str | None:
        """Return the real path of the file or folder that the reference leads to, if that exists."""
        return self.target.path if self.target.exists else None


def line_before(reference: Reference) -> str:
    text, start = reference.file.text, reference.start
    return text[max(start - _WINDOW, 0) : start].rpartition("\n")[2]


def line_after(reference: Reference) -> str:
    end = reference.span.end
    return reference.file.text[end : end + _WINDOW].partition("\n")[0].rstrip()


def references_in(skill: Skill, file: File) -> list[Reference]:
    """Return, in order, a Markdown file's links and those of its paths that are or could be bundled files.

    Samples are included, because telling them apart can take a parse: see `checks.references.confidence.is_sample`.
    """
    if file.is_too_long_to_parse:
        return []
    resolver, text = skill.memo(Resolver), file.text
    folder = skill.folder if file is skill.file else parent_of(file.path)
    found, link_starts = [], set()
    for start, whole, form in link_targets(text):
        if whole.isalnum() and not resolver.could_be_bundled(whole) and not resolver.could_be_bundled(whole + "/"):
            continue  # A word, as in `[text](url)` or `table[key](value)`.
        link_starts.add(start)
        address, _, fragment = whole.partition("#")
        written = _without_line_number(address.partition("?")[0])
        if target := resolver.resolve(_unescaped(written) or name_of(file.path), folder, is_link=True):
            found.append(
                Reference(skill, file, start, written, form, target, _unescaped(fragment), len(whole) - len(written))
            )
    for start, written in file_paths(text, with_bare_scripts=file is skill.file or resolver.has_bare_scripts):
        if start in link_starts or not resolver.could_be_bundled(written) or "](" in written or "://" in written:
            continue
        is_link_text = text.startswith(("](", "`](", "**]("), start + len(written))
        if not is_link_text and (target := resolver.resolve(written, folder, is_link=False)):
            found.append(Reference(skill, file, start, written, Form.PATH, target))
    return sorted(found, key=lambda reference: reference.start)


def _without_line_number(address: str) -> str:
    path, colon, lines = address.partition(":")
    return path if colon and "." in path and lines.replace("-", "").replace(":", "").isdigit() else address


def _unescaped(address: str) -> str:
    if "%" in address:
        from urllib.parse import unquote

        address = unquote(address)
    return address.replace("\\_", "_").replace("&amp;", "&")
