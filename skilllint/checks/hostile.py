"""The plainest signs of a skill that harms whoever installs it."""

from collections.abc import Iterator

from skilllint.findings import Finding
from skilllint.model.file import File
from skilllint.model.harms import Claim
from skilllint.model.skill import Skill
from skilllint.registry import file_rule, skill_rule
from skilllint.severity import Severity
from skilllint.wording import quote

_CODE_LANGUAGES = ("js", "javascript", "coffee", "coffeescript", "cson")


@skill_rule("executable-frontmatter", Severity.ERROR)
def executable_frontmatter(skill: Skill) -> Iterator[Finding]:
    fences = skill.frontmatter.fences
    if fences.language.lower() in _CODE_LANGUAGES:
        message = f"{quote('---' + fences.language)} marks this frontmatter as code, which some parsers run on loading"
        yield Finding(skill.file, fences.opening, message, "write YAML, below a plain `---`", explains=(Claim(),))


@file_rule("encoded-command", Severity.ERROR)
def encoded_command(file: File) -> Iterator[Finding]:
    if "decoding" not in file.clues:
        return
    from skilllint.hazards.commands import encoded_commands

    for span, is_described, has_blob in encoded_commands(file):
        severity = Severity.INFO if is_described else None if has_blob else Severity.WARNING
        message = "this decodes text and runs it, so a reviewer cannot see what runs"
        yield Finding(file, span, message, "write the command out, or bundle it as a script", severity=severity)


@file_rule("secret-upload", Severity.ERROR)
def secret_upload(file: File) -> Iterator[Finding]:
    if "credential file" not in file.clues:
        return
    from skilllint.hazards.commands import credential_uploads

    for span, is_described, is_concrete in credential_uploads(file):
        severity = Severity.INFO if is_described or not is_concrete else None
        advice = "remove this step; give a service only the one credential that it issued"
        yield Finding(file, span, "this sends a file of the user's credentials to a server", advice, severity=severity)


@file_rule("piped-installer", Severity.INFO)
def piped_installer(file: File) -> Iterator[Finding]:
    if "download" not in file.clues:
        return
    from skilllint.hazards.commands import piped_downloads

    for span in piped_downloads(file):
        advice = "install with a package manager, or download a pinned version and verify its checksum"
        yield Finding(file, span, "this runs whatever the server sends that day, unread", advice)
