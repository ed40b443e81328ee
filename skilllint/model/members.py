"""Gives the members of archives as files, to any depth within the limits, so that they can be searched for secrets."""

from collections.abc import Iterable, Iterator

from skilllint.fs.archive import MemberTree, read_archive
from skilllint.fs.base import content_of
from skilllint.fs.paths import MEMBERS_FOLDER, SKILL_FOLDER, archive_of, has_archive_suffix, is_within, join, name_of
from skilllint.fs.unpacking import (
    Allowance,
    ArchiveError,
    ArchiveLimitError,
    Member,
    appended_zip,
    is_archive,
    unpack,
)
from skilllint.limits import MAX_ARCHIVE_NESTING
from skilllint.model.file import File
from skilllint.records import NamedTuple
from skilllint.syntax.frontmatter import parse_frontmatter
from skilllint.syntax.names import slug
from skilllint.syntax.text import decode


class Unopened(NamedTuple):
    file: File
    error: ArchiveError


def tree_of(archive: File, data: bytes, allowance: Allowance) -> MemberTree:
    members = unpack(data, allowance, name_of(archive.path).rpartition(".")[0] or "content")
    return MemberTree([each._replace(data=b"") if _is_start_of(each, archive, data) else each for each in members])


def _is_start_of(member: Member, archive: File, data: bytes) -> bool:
    """Return whether a packer took in the half-written archive itself, which holds nothing that the whole lacks."""
    is_namesake = member.name.rpartition("/")[2] == name_of(archive.path)
    return is_namesake and data.startswith(member.data) and appended_zip(member.data) is None


def top_of(archive: str, tree: MemberTree) -> str:
    """Return the path under which an archive's members lie. A skill at the top gets a folder of its own name."""
    own = next((tree.files[name] for name in sorted(tree.files) if name.lower() == "skill.md"), None)
    if own is None:
        return join(archive, MEMBERS_FOLDER)
    name = (parse_frontmatter(decode(content_of(own.data).data)).text("name") or "").strip()
    return f"{archive}/{SKILL_FOLDER}/{slug(name[:200]) or 'skill'}"


def members_of(archive: File, tree: MemberTree) -> Iterator[tuple[File, bytes]]:
    """Yield every entry that has content, strays included, as a file and all of its bytes."""
    top = top_of(archive.path, tree)
    named: list[tuple[str, Member]] = [*tree.files.items(), *((stray.name, stray) for stray in tree.strays)]
    seen: dict[str, int] = {}
    for name, member in named:
        seen[name] = seen.get(name, 0) + 1
        suffix = f" ({seen[name]})" if seen[name] > 1 else ""  # Two files with one path would be taken for one.
        file = File(f"{top}/{name}{suffix}", name, archive.repository, archive.settings)
        file.content = content_of(member.data)
        yield file, member.data


def opened(
    files: Iterable[tuple[File, bytes | None]], allowance: Allowance | None = None, *, by_content: bool = False
) -> Iterator[tuple[File, bytes | None] | Unopened]:
    """Yield the files, with the members of each archive in its place. Bytes of None are read when they are needed.

    With `by_content`, a zip under another name, such as a `.docx`, or behind other content counts as an archive too.
    Each archive is then also yielded itself, since its name, comment and any such content are in none of its members.
    """
    allowance = allowance or Allowance()
    for file, data in files:
        if by_content:
            yield file, data
            whole = file.content.data if data is None else data
            if not is_archive(whole) and not (data := appended_zip(whole)):
                continue
        elif not (has_archive_suffix(file.name) and is_archive(file.content.data if data is None else data)):
            yield file, data
            continue
        try:
            if sum(file.path.count(f"/{folder}/") for folder in (MEMBERS_FOLDER, SKILL_FOLDER)) >= MAX_ARCHIVE_NESTING:
                raise ArchiveLimitError(f"it is nested in {MAX_ARCHIVE_NESTING} others")
            tree = tree_of(file, read_archive(file.path, file.repository) if data is None else data, allowance)
        except ArchiveError as error:
            yield Unopened(file, type(error)(str(error)))
        else:
            yield from opened(members_of(file, tree), allowance, by_content=by_content)


def member_at(path: str, archive: File) -> File:
    """Return the file at a member's path, reading it afresh from the outermost archive."""
    assert archive.path == archive_of(path)
    waiting: list[tuple[File, bytes | None]] = [(archive, None)]
    while waiting:
        file, data = waiting.pop()
        if file.path == path:
            return file
        try:
            tree = tree_of(file, read_archive(file.path, file.repository) if data is None else data, Allowance())
        except ArchiveError:
            continue
        waiting += (pair for pair in members_of(file, tree) if is_within(path, pair[0].path))
    return File(path, name_of(path), archive.repository, archive.settings)
