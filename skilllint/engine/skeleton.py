"""Works out the text of a new skill, and proves in memory that it passes where it is to be written."""

from collections.abc import Iterator

from skilllint.config import Options
from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.run import find_all
from skilllint.errors import UsageError
from skilllint.fs.base import FileSystem
from skilllint.fs.overlay import OverlayFileSystem
from skilllint.fs.paths import name_of, parent_of
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.discovery import Selection, discover
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple
from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Source
from skilllint.runtimes.index import MAINSTREAM
from skilllint.secrets import find_secrets
from skilllint.syntax.names import name_refusal, normal_form
from skilllint.syntax.yaml.scalars import write_escaped, write_quoted, write_scalar

_LONGEST_DESCRIPTION = 1024
_BODY = """\
1. Ask the user for anything that you need and do not have.
2. Do the task, one step at a time.
3. Check the result, and tell the user what you did.
"""
# Only the author can answer these, by adding keys to the frontmatter.
_LEFT_TO_THE_AUTHOR = frozenset(["missing-required-key", "house-schema-violation"])
_SURROGATE = regex("[\ud800-\udfff]")
_DASHES = regex(r"-{3,}")
_LOOKALIKES = str.maketrans(
    "\"'\\<>", "\u201d\u2019\u29f5\u2039\u203a"
)  # Curly quotes, a reverse solidus operator and angle quotes.


class Skeleton(NamedTuple):
    text: str
    description: str
    """The description as it is read, which has similar marks in place of any that a target could not read."""
    remaining: list[FullDiagnostic]
    """What the project asks of every skill and only the author can supply."""


def skeleton_for(path: str, description: str | None, disk: FileSystem) -> Skeleton:
    """Return a skill file for `path` that passes `--strict` there, or raise `UsageError` with what would do."""
    name = name_of(parent_of(path))
    if refusal := name_refusal(normal_form(name)):
        raise UsageError(f"a skill takes its folder's name, and {refusal}")
    wordings = _defaults(name) if description is None else _wordings(_one_line(description))
    _refuse_secret(path, f"name: {name}\ndescription: {wordings[0]}\n", disk)
    fewest: list[FullDiagnostic] = []
    for wording in wordings:
        for text in _texts(name, wording):
            found = _failures(path, text, disk)
            blocking = [each for each in found if each.rule not in _LEFT_TO_THE_AUTHOR]
            if not blocking:
                return Skeleton(text, wording, found)
            fewest = min(fewest or blocking, blocking, key=len)
    advice = f"; {fewest[0].help}" if fewest[0].help else ""
    raise UsageError(f"the skill would not pass {quote(fewest[0].rule)}: {fewest[0].message}{advice}")


def _one_line(description: str) -> str:
    line = " ".join(description.split())
    if not line:
        raise UsageError("the description is blank; say what the skill does, and when to use it")
    if _SURROGATE.search(line):
        raise UsageError("the description is not UTF-8; type it again in a terminal that is set to UTF-8")
    if (extra := len(line) - _LONGEST_DESCRIPTION) > 0:
        raise UsageError(f"the description has {len(line):,} characters; cut {extra:,}, and put details in the body")
    return line


def _defaults(name: str) -> list[str]:
    """Return descriptions made of the name. The later ones serve where a neighbour's is too like the first."""
    words = name.replace("-", " ")
    return [
        f"Helps with {words}. Use when the user asks about {words}.",
        f"Use when asked for {name}.",
        f"Use for {name.replace('-', '_')}.",
    ]


def _wordings(description: str) -> list[str]:
    """Return the description, and then with ever more of the marks that some loaders misread swapped for others."""
    wordings = [description, _DASHES.sub("\u2014", description)]
    for marks in ('"', "<>", "\"'\\", "\"'\\<>"):
        wordings.append(wordings[1].translate({ord(mark): _LOOKALIKES[ord(mark)] for mark in marks}))
    return list(dict.fromkeys(wordings))


def _refuse_secret(path: str, text: str, disk: FileSystem) -> None:
    """Refuse a secret even where the settings turn that rule off, or an escape would hide it."""
    workspace, folder = Workspace(Options(), OverlayFileSystem(disk, {disk.real_path(path): b""})), parent_of(path)
    settings = workspace.settings.for_folder(folder, Selection(workspace).repository_around(folder))
    if find_secrets(text.encode(), settings.secret_patterns):
        raise UsageError("the name or description holds a secret; name an environment variable in its place")


def _texts(name: str, description: str) -> list[str]:
    """Return the skill file in each spelling of its description, first those that the most runtimes read right."""
    title = name.replace("-", " ").capitalize()
    texts = [
        f"---\nname: {write_scalar(name)}\ndescription: {spelling}\n---\n\n# {title}\n\n{_BODY}"
        for spelling in dict.fromkeys(_spellings(description))
    ]

    def misreaders(text: str) -> tuple[int, int]:
        source = Source(text.encode(), name)
        wrong = {target for target in IDS if (runtime(target).read(source).description or "").strip() != description}
        return len(wrong.intersection(MAINSTREAM)), len(wrong)

    return sorted(texts, key=misreaders)


def _spellings(description: str) -> Iterator[str]:
    yield write_scalar(description)
    yield write_quoted(description)
    if "---" in description:  # Some loaders end the frontmatter there, even within quotes.
        yield write_escaped(description).replace("---", r"-\u002d-").replace("---", r"-\u002d-")
    if description.isprintable():
        yield "'" + description.replace("'", "''") + "'"
        yield f">-\n  {description}"


def _failures(path: str, text: str, disk: FileSystem) -> list[FullDiagnostic]:
    """Return the errors and warnings that concern the new file."""
    real = disk.real_path(path)
    workspace = Workspace(Options(strict=True), OverlayFileSystem(disk, {real: text.encode()}))
    report = find_all(discover([path], workspace))
    if report.crashes:
        raise UsageError(report.crashes[0].told(name_of))
    return [
        found
        for found in report.diagnostics
        if found.is_failure and real in (found.path, *(place.path for place, _ in found.related))
    ]
