"""Rules about an archive of skills as a whole."""

from collections.abc import Iterable, Iterator

from skilllint.checks.security.members import MemberSearch, search_members
from skilllint.checks.security.secrets import hardcoded_secret
from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.fs.archive import EntryFault
from skilllint.fs.paths import below, has_archive_suffix, join, relative
from skilllint.fs.unpacking import GZIP_SIGNATURE
from skilllint.messages import agree, count, quote
from skilllint.model.archive import Archive
from skilllint.model.git_attributes import lfs_rule_for
from skilllint.model.members import members_of
from skilllint.model.roles import has_inactive_folder
from skilllint.model.stand_ins import is_lfs_pointer
from skilllint.registry import archive_rule
from skilllint.runtimes import runtime
from skilllint.severity import Severity

_REPACK = "make it again with `skilllint pack`"
_ENTRY_FAULTS = {
    EntryFault.ESCAPES: "climbs out of the folder that the archive is unpacked in, where it could overwrite any file",
    EntryFault.BACKSLASH: "has a backslash for a slash, so uploads refuse it, and it may not unpack into its folder",
    EntryFault.CONTROL_CHARACTER: "has a control character in its name, so unpackers differ on where it goes",
    EntryFault.LINK: "is a link, which uploads refuse, and which unpacks as a link or as text, but not as its target",
    EntryFault.SPECIAL: "is a device or a pipe, and not a file",
    EntryFault.DUPLICATE: "is a duplicate name, so unpackers differ on which of the entries they keep",
}


@archive_rule("unsafe-archive-entry", Severity.ERROR)
def unsafe_archive_entry(archive: Archive) -> Iterator[Finding]:
    for fault, names in archive.tree.faults.items():
        more = f" (and {count(len(names) - 1, 'other')})" if len(names) > 1 else ""
        yield Finding(archive.file, WHOLE_FILE, f"the entry {quote(names[0])}{more} {_ENTRY_FAULTS[fault]}", _REPACK)


@archive_rule("wrong-archive-layout", Severity.ERROR)
def wrong_archive_layout(archive: Archive) -> Iterator[Finding]:
    if archive.error:
        return
    if not archive.skills:
        inner = next(filter(has_archive_suffix, archive.tree.files), None)
        message = "this archive has no `SKILL.md`, so it holds no skill"
        advice = f"use the archive inside it, {quote(inner)}" if inner else "pack the skill's folder, with its SKILL.md"
        yield Finding(archive.file, WHOLE_FILE, message, advice)
        return
    first = min((below(skill.path, archive.top) for skill in archive.skills), key=lambda name: name.count("/"))
    is_gzip, refusals = archive.file.content.data.startswith(GZIP_SIGNATURE), dict[str, list[str]]()
    for target in archive.settings.targets or ():
        upload = runtime(target).upload
        if upload and upload.takes_archive and (refusal := _refusal(first, archive.tree.files, is_gzip=is_gzip)):
            refusals.setdefault(refusal, []).append(target)
    for refusal, targets in refusals.items():
        message = agree((runtime(target).title for target in targets), refusal)
        advice = f"make it again with `skilllint pack --target {','.join(targets)}`"
        yield Finding(archive.file, WHOLE_FILE, message, advice, targets=tuple(targets))
    if archive.file.suffix == ".skill" and not refusals and (is_gzip or first.count("/") > 1):
        fault = "this is a tar.gz" if is_gzip else f"its skill file is {quote(first)}"
        message = f"a `.skill` file must be a zip with `SKILL.md` at most one folder down, but {fault}"
        yield Finding(archive.file, WHOLE_FILE, message, _REPACK)


def _refusal(skill_file: str, names: Iterable[str], *, is_gzip: bool) -> str | None:
    """Return a clause on why an upload refuses the archive, or None if it does not."""
    if is_gzip:
        return "takes a zip, and this is a tar.gz"
    if skill_file.count("/") != 1:
        place = f"at {quote(skill_file)}" if "/" in skill_file else "at the top of the archive"
        return f"needs `SKILL.md` directly in one enclosing folder, but it is {place}"
    folder = skill_file.partition("/")[0] + "/"
    other = next((name for name in names if not name.startswith(folder)), None)
    return other and f"needs one folder at the top of the archive, but {quote(other)} lies outside {quote(folder)}"


@archive_rule("refused-upload", Severity.ERROR)
def archive_too_large_to_upload(archive: Archive) -> Iterator[Finding]:
    for model in map(runtime, archive.settings.targets or ()):
        size, most = archive.file.content.size, model.upload and model.upload.max_archive_bytes
        if most and size > most:
            message = f"this archive has {size:,} bytes, and {model.title} refuses one of over {most:,}"
            yield Finding(archive.file, WHOLE_FILE, message, "take its largest files out", targets=(model.id,))


@archive_rule("stale-archive", Severity.WARNING)
def stale_archive(archive: Archive) -> Iterator[Finding]:
    comparison = archive.comparison
    if comparison is None or not comparison.is_stale:
        return
    source, top = comparison.source, archive.repository.top
    kinds = ((comparison.changed, "has changed"), (comparison.missing, "is missing"), (comparison.removed, "is gone"))
    differences = [f"{quote(name)} {verb}" for names, verb in kinds for name in names]
    more = f", and {count(len(differences) - 1, 'other difference')}" if len(differences) > 1 else ""
    folder = quote(relative(source.folder, top))
    is_kept = has_inactive_folder(below(archive.folder, top).split("/"))
    yield Finding(
        archive.file,
        WHOLE_FILE,
        f"whoever installs this archive gets another version than {folder}; {differences[0]}{more}",
        f"{_REPACK}, or delete it",
        severity=Severity.INFO if is_kept else None,
        related=(RelatedSpan(source.file, WHOLE_FILE, "the skill that it was packed from"),),
    )


def _search_rest(archive: Archive) -> MemberSearch:
    """Search what no skill's own check reaches, such as a file beside the skill or under `node_modules`."""
    if archive.error:
        (search := MemberSearch([], [], [])).add_unopened(archive.file, archive.error)
        return search
    checked = {join(skill.folder, name) for skill in archive.skills for name in skill.files}
    members = (pair for pair in members_of(archive.file, archive.tree) if pair[0].path not in checked)
    return search_members(members)


@archive_rule("hardcoded-secret", Severity.ERROR)
def secret_in_archive(archive: Archive) -> Iterator[Finding]:
    for file in archive.memo(_search_rest).with_secrets:
        yield from hardcoded_secret(file)


@archive_rule("unreadable-file", Severity.ERROR)
def unreadable_archive(archive: Archive) -> list[Finding]:
    if archive.error and is_lfs_pointer(archive.file):
        message = "this is a Git LFS pointer and not the archive, so it was not checked, and cannot be installed"
        is_stored = lfs_rule_for(archive.path, archive.outer.library(archive.folder, archive.repository)) is not None
        advice = "run `git lfs pull`, and check the file on disk" if is_stored else "replace it with the real file"
        return [Finding(archive.file, WHOLE_FILE, message, advice, severity=Severity.WARNING if is_stored else None)]
    return archive.memo(_search_rest).unreadable


@archive_rule("over-limit", Severity.ERROR)
def archive_over_limit(archive: Archive) -> list[Finding]:
    return archive.memo(_search_rest).over_limit
