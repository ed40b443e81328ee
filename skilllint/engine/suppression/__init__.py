"""Applies suppression comments. The code that parses them loads only if a file may hold one."""

from collections.abc import Container, Iterable

from skilllint.checks.meta import UNUSED_SUPPRESSION
from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.results import CommentUse, RuleFindings
from skilllint.model.file import File


def suppress(found: RuleFindings, files: Iterable[File], uses: set[CommentUse], silenced: RuleFindings) -> RuleFindings:
    """Return the findings that no comment silences, plus findings on the comments of `files`.

    The comments that did work are added to `uses`, and the findings that they silenced to `silenced`.
    """
    audited = {file.path: file for file in files if _may_hold_comments(file)}
    flagged = {finding.file.path: finding.file for _, finding in found}
    commented = {path: file for path, file in flagged.items() if _may_hold_comments(file)}
    if not audited and not commented:
        return found
    from skilllint.engine.suppression.audit import Audit

    return Audit(commented | audited, uses, silenced).apply(found, audited.values())


def without_used(diagnostics: list[FullDiagnostic], uses: Container[CommentUse]) -> list[FullDiagnostic]:
    """Drop `unused-suppression` for comments that the check of another skill or library did use."""
    return [found for found in diagnostics if found.rule != UNUSED_SUPPRESSION.name or found[:3] not in uses]


def _may_hold_comments(file: File) -> bool:
    return "suppression" in file.prefilter_hits and file.settings.options.trusts_project
