"""The rule for credentials written into a skill or a manifest."""

from collections.abc import Iterable, Iterator

from skilllint.checks.security.members import search_bundled
from skilllint.findings import Finding
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.references.attached import attached_to_library, attached_to_skill
from skilllint.model.skill import Skill
from skilllint.registry import file_rule, folder_rule, library_rule
from skilllint.severity import Severity
from skilllint.syntax.text import Span

_LONGEST_ARMOUR = 300  # From a private key's `BEGIN` line to its body.


@file_rule("hardcoded-secret", Severity.ERROR)
def hardcoded_secret(file: File) -> Iterator[Finding]:
    for span, kind, lookalike in file.secrets:
        if lookalike:
            message, advice = (
                f"this seems to be {lookalike}, and not a credential",
                "if it does grant access, revoke it",
            )
            yield Finding(file, span, message, advice, severity=Severity.INFO)
            continue
        armour = file.text.rfind("-----BEGIN", max(span.start - _LONGEST_ARMOUR, 0), span.start)
        yield Finding(
            file,
            Span(armour, span.end) if kind == "private key" and armour >= 0 else span,
            f"anyone who gets this file can use this {kind}",
            "revoke it, and read the new one from an environment variable; in an example, write a placeholder",
        )


@folder_rule("hardcoded-secret", Severity.ERROR)
def hardcoded_secret_in_skill(skill: Skill) -> Iterator[Finding]:
    """Report the secrets in those files of a skill that file rules skip."""
    others = [file for file in skill.files.values() if not file.is_text]
    return _search([*others, *skill.memo(attached_to_skill).files, *skill.memo(search_bundled).with_secrets])


@library_rule("hardcoded-secret", Severity.ERROR)
def hardcoded_secret_in_library(library: Library) -> Iterator[Finding]:
    return _search([*(file for file in library.files if not file.is_text), *library.memo(attached_to_library).files])


def _search(files: Iterable[File]) -> Iterator[Finding]:
    for file in files:
        yield from hardcoded_secret(file.searched)
