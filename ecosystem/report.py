"""Precision, the true findings that are still shown, and what a change added and removed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ecosystem.data import VERDICTS, Place
from ecosystem.runs import Finding

Labels = Mapping[Place, str]
SHOWN = ("error", "warning")

# Their warnings are nearly always right and rarely affect an agent, so they would flatter the figures.
UNCOUNTED_WARNINGS = {
    "broken-shebang",
    "crlf-script",
    "deprecated-license",
    "disallowed-license",
    "missing-license-file",
    "missing-shebang",
    "misspelt-license",
    "unknown-license",
}


def shown(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity in SHOWN]


def counted(findings: Iterable[Finding]) -> list[Finding]:
    return [each for each in shown(findings) if each.severity == "error" or each.place.rule not in UNCOUNTED_WARNINGS]


def verdict_of(finding: Finding, labels: Labels) -> str:
    """The best label among a finding's places, since one true place makes it worth acting on."""
    verdicts = {labels.get(place) for place in finding.places}
    return next((verdict for verdict in VERDICTS if verdict in verdicts), "unlabelled")


def precision(findings: Sequence[Finding], labels: Labels) -> Iterator[str]:
    """A table with a row for each rule and severity, and a total for each severity."""
    yield f"{'':42} shown  true  harmless  false  unlabelled  precision  weighted"
    for severity in SHOWN:
        chosen = [finding for finding in counted(findings) if finding.severity == severity]
        for rule in sorted({finding.place.rule for finding in chosen}):
            yield _row(f"{severity} {rule}", [finding for finding in chosen if finding.place.rule == rule], labels)
        yield _row(f"all {severity}s", chosen, labels)


def _row(title: str, findings: Sequence[Finding], labels: Labels) -> str:
    samples: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for finding in findings:
        samples[finding.place.repository, finding.place.rule][verdict_of(finding, labels)] += 1
    total = sum(samples.values(), Counter[str]())
    # A repository's labels of a rule are a sample, which stands for all of that rule's findings there.
    sampled = [sample for sample in samples.values() if _labelled(sample)]
    estimate = sum(sample.total() * sample["true"] / _labelled(sample) for sample in sampled)
    return (
        f"{title:42} {len(findings):5} {total['true']:5} {total['harmless']:9} {total['false']:6} "
        f"{total['unlabelled']:11} {_share(total['true'], _labelled(total)):>10} "
        f"{_share(estimate, sum(sample.total() for sample in sampled)):>9}"
    )


def _labelled(verdicts: Counter[str]) -> int:
    return verdicts.total() - verdicts["unlabelled"]


def _share(part: float, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def retention(findings: Sequence[Finding], labels: Labels) -> Iterator[str]:
    """How many true labels an error or warning of their rule still shows, and then each one that it does not."""
    true = sorted(place for place, verdict in labels.items() if verdict == "true")
    visible = {place for finding in shown(findings) for place in finding.places}
    lost = [place for place in true if place not in visible]
    kept = len(true) - len(lost)
    yield f"true labels still shown: {kept} of {len(true)} ({_share(kept, len(true))})"
    on_line = defaultdict(set)
    for finding in findings:
        for place in finding.places:
            on_line[place[:3]].add(f"{finding.severity} {place.rule}")
    for place in lost:
        yield f"  lost {place} (now {', '.join(sorted(on_line[place[:3]])) or 'nothing'})"


def listing(findings: Sequence[Finding], labels: Labels, verdicts: Sequence[str]) -> Iterator[str]:
    for finding in sorted(counted(findings)):
        if verdict_of(finding, labels) in verdicts:
            yield f"  {_line(finding, labels)}"


def changes(before: Sequence[Finding], after: Sequence[Finding], labels: Labels) -> Iterator[str]:
    """The errors and warnings that one run has and the other lacks. A change of severity counts as both."""
    for title, sign, ours, theirs in (("added", "+", after, before), ("removed", "-", before, after)):
        known = {(place, finding.severity) for finding in shown(theirs) for place in finding.places}
        changed = sorted(finding for finding in shown(ours) if (finding.place, finding.severity) not in known)
        verdicts = Counter(verdict_of(finding, labels) for finding in changed)
        detail = ", ".join(f"{count} {verdict}" for verdict, count in sorted(verdicts.items()))
        yield f"{title}: {len(changed)}" + (f" ({detail})" if changed else "")
        yield from (f"  {sign} {_line(finding, labels)}" for finding in changed)


def _line(finding: Finding, labels: Labels) -> str:
    return f"{finding.place} [{finding.severity}, {verdict_of(finding, labels)}] {finding.message}"
