"""Searches the members of archives for secrets, and words the findings for those that cannot be searched."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from skilllint.findings import WHOLE_FILE, Finding
from skilllint.fs.paths import has_archive_suffix
from skilllint.model.file import File, FileState
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.severity import Severity

if TYPE_CHECKING:
    from skilllint.fs.unpacking import ArchiveError


class MemberSearch(NamedTuple):
    with_secrets: list[File]
    unreadable: list[Finding]
    over_limit: list[Finding]

    def add_unopened(self, archive: File, error: "ArchiveError") -> None:
        advice = "take the bulk out of it" if error.is_past_limit else "make it again as a plain zip"
        message = f"this archive was not checked or searched for secrets: {error}"
        finding = Finding(archive, WHOLE_FILE, message, f"{advice}, or `exclude` it")
        (self.over_limit if error.is_past_limit else self.unreadable).append(finding)


def search_bundled(skill: Skill) -> MemberSearch:
    archives = [file for file in skill.files.values() if not file.data and has_archive_suffix(file.name)]
    if not archives:
        return MemberSearch([], [], [])
    # Each is read through a `File` of its own, so that the skill does not keep its bytes.
    return search_members((skill.file_at(file.path), None) for file in archives)


def search_members(files: Iterable[tuple[File, bytes | None]]) -> MemberSearch:
    """Search the archives on disk, whose bytes are given as None, and the members, whose bytes are given."""
    from skilllint.model.members import Unopened, opened

    search = MemberSearch([], [], [])
    for result in opened(files):
        file = result[0]
        if isinstance(result, Unopened):
            search.add_unopened(file, result.error)
        elif result[1] is None:  # It is an archive only by name, and has been searched like any file.
            continue
        elif file.state in (FileState.TOO_LARGE, FileState.TOO_DENSE):
            message, advice = "this file is too large to search for secrets", "split it, or `exclude` the archive"
            search.over_limit.append(Finding(file, WHOLE_FILE, message, advice, severity=Severity.WARNING))
        elif file.searched.secrets:
            search.with_secrets.append(file.searched)
    return search
