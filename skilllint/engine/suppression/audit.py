"""Applies suppression comments to findings, and reports the comments that are invalid, misplaced or unused."""

from collections.abc import Collection, Iterator
from itertools import islice

from skilllint.checks.meta import INVALID_SUPPRESSION, MISPLACED_SUPPRESSION, UNUSED_SUPPRESSION
from skilllint.config.settings import rules_named, unknown_rule
from skilllint.engine.results import CommentUse, RuleFindings
from skilllint.engine.suppression.comments import CommentError, RuleName, comments_in
from skilllint.findings import Finding
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.registry import Rule
from skilllint.severity import Severity
from skilllint.syntax.text import Span

_MOST_UNUSED = 10 * MAX_FINDINGS_PER_RULE
_RELATED_IS_CONTEXT = ("duplicate-key",)  # Their related places are context, and no more of the same.
_OWN_LINE = "write it as `# skilllint: …` on a line of its own, above the key"
_ERROR_MESSAGES = {
    CommentError.SPELLING: (
        INVALID_SUPPRESSION,
        "this is not the form of a suppression, so it silences nothing",
        "write `skilllint: ignore[rule]` or `skilllint: ignore-file[rule]`",
    ),
    CommentError.NOT_A_COMMENT: (
        INVALID_SUPPRESSION,
        "this is not a comment in Markdown, so it silences nothing",
        "write it as `<!-- skilllint: … -->`",
    ),
    CommentError.TRAILING: (
        MISPLACED_SUPPRESSION,
        "some runtimes read a comment after a value as part of that value",
        _OWN_LINE,
    ),
    CommentError.INSIDE_VALUE: (
        MISPLACED_SUPPRESSION,
        "this stands inside a value, so runtimes read it as part of that value",
        _OWN_LINE,
    ),
    CommentError.HTML_IN_FRONTMATTER: (
        MISPLACED_SUPPRESSION,
        "`<!-- -->` is not a comment in YAML, so runtimes read it as data",
        _OWN_LINE,
    ),
}


class Audit:
    def __init__(self, files: dict[str, File], uses: set[CommentUse], silenced: RuleFindings) -> None:
        self._files = files
        self._uses = uses
        self._silenced = silenced
        self._names: dict[tuple[str, str, range | None], list[RuleName]] = {}
        """The rule names in working comments, by path, rule and the lines covered."""
        self._ranges: dict[tuple[str, int], list[range]] = {}
        """The covered ranges that include a line, by path and line."""
        for path, file in files.items():
            working = [comment for comment in file.memo(comments_in) if comment.works]
            for comment in working:
                for name in comment.names:
                    for rule in rules_named(name.text):
                        self._names.setdefault((path, rule, comment.lines), []).append(name)
            for lines in {comment.lines for comment in working if comment.lines}:
                for line in lines:
                    self._ranges.setdefault((path, line), []).append(lines)

    def apply(self, found: RuleFindings, audited: Collection[File]) -> RuleFindings:
        kept = self._unsilenced([*found, *(fault for file in audited for fault in _comment_errors(file))])
        unused = (each for file in audited for each in islice(self._unused(file), _MOST_UNUSED))
        return kept + self._unsilenced(list(unused))

    def _unsilenced(self, found: RuleFindings) -> RuleFindings:
        return [(rule, rest) for rule, finding in found if (rest := self._remainder(rule, finding))]

    def _remainder(self, rule: Rule, finding: Finding) -> Finding | None:
        """Return what is left of a finding, if anything, once the places that comments cover are taken out."""
        file = self._files.get(finding.file.path)
        if file is None:
            return finding
        alike = [at for at in finding.related if at.file.path == file.path and rule.name not in _RELATED_IS_CONTEXT]
        spans = [finding.span, *(place.span for place in alike)]
        silenced = {span for span in spans if self._silences(file, rule.name, span)}
        if not silenced:
            return finding
        self._silenced.append((rule, finding))
        related = [place for place in finding.related if place.file.path != file.path or place.span not in silenced]
        if finding.span not in silenced:
            return finding._replace(related=tuple(related), fix=None)
        successor = next((place for place in alike if place.span not in silenced), None)
        if successor is None:
            return None
        message = f"the fault that is silenced on line {file.lines.position(finding.span.start).line} is here too"
        advice = f"mend it, or silence every one with `skilllint: ignore-file[{rule.name}]`"
        others = tuple(place for place in related if place is not successor)
        return finding._replace(span=successor.span, message=message, help=advice, fix=None, related=others)

    def _silences(self, file: File, rule: str, span: Span) -> bool:
        line = file.lines.position(span.start).line
        ranges = (None, *self._ranges.get((file.path, line), ()))
        keys = [(file.path, rule, lines) for lines in ranges if (file.path, rule, lines) in self._names]
        for key in keys:
            self._uses.update(_use(file, name) for name in self._names[key])
            self._names[key] = []  # Each is noted once, however many findings it silences.
        return bool(keys)

    def _unused(self, file: File) -> Iterator[tuple[Rule, Finding]]:
        # The comment may be there for a runtime that this one run leaves out.
        severity = None if file.settings.options.targets is None else Severity.INFO
        for comment in file.memo(comments_in):
            for name in () if comment.is_sample or comment.kind else comment.names:
                rules = rules_named(name.text)
                has_run = rules and UNUSED_SUPPRESSION.name not in rules and all(map(file.settings.runs, rules))
                if has_run and _use(file, name) not in self._uses:
                    where = "on this line or the next" if comment.lines else "in this file"
                    message = f"{quote(name.text)} finds nothing {where}, so this could only hide a later fault"
                    advice = "remove the comment" if len(comment.names) == 1 else "remove this name"
                    yield UNUSED_SUPPRESSION, Finding(file, name.span, message, advice, severity=severity)


def _use(file: File, name: RuleName) -> CommentUse:
    return (file.path, *file.lines.position(name.span.start))


def _comment_errors(file: File) -> Iterator[tuple[Rule, Finding]]:
    comments = [comment for comment in file.memo(comments_in) if not comment.is_sample]
    for comment in comments:
        if comment.kind:
            rule, message, advice = _ERROR_MESSAGES[comment.kind]
            yield rule, Finding(file, comment.span, message, advice)
    unknown = [name for comment in comments if comment.works for name in comment.names if not rules_named(name.text)]
    for name in unknown[:MAX_FINDINGS_PER_RULE]:
        message, _, guess = unknown_rule(name.text).partition("; did ")
        advice = f"did {guess}" if guess else "`skilllint rules` lists them"
        yield INVALID_SUPPRESSION, Finding(file, name.span, f"{message}, so this silences nothing", advice)
