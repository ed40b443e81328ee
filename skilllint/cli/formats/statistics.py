"""The output of `--statistics`: the number of findings for each rule."""

from collections import Counter

from skilllint.cli.formats import View
from skilllint.cli.formats.summary import summary
from skilllint.engine.results import Report
from skilllint.findings import Safety
from skilllint.severity import Severity
from skilllint.terminal import paint


def render(report: Report, view: View) -> str:
    shown = view.shown(report)
    counts = Counter((found.rule, found.severity) for found in shown)
    fixes = Counter((found.rule, found.severity, found.fix.safety) for found in shown if found.fix)
    digits = max((len(f"{number:,}") for number in counts.values()), default=0)
    widest = max((len(rule) for rule, _ in counts), default=0)
    lines = []
    for rule, severity in sorted(counts, key=lambda key: (-counts[key], list(Severity).index(key[1]), key[0])):
        offers = (f"{number:,} {safety}" for safety in Safety if (number := fixes[rule, severity, safety]))
        fixable = ", ".join(offers)
        label = paint(f"{severity:7}", severity, view.colour)
        line = f"{counts[rule, severity]:{digits},}  {label}  {rule:{widest}}"
        lines.append(f"{line}  fixes: {fixable}" if fixable else line.rstrip())
    return "".join(f"{line}\n" for line in [*lines, *summary(report, view)])
