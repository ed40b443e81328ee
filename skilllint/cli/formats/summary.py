"""The closing lines of the formats that people read."""

from collections.abc import Iterable

from skilllint.cli.formats.view import View
from skilllint.engine.results import Report
from skilllint.findings import Safety
from skilllint.messages import count, listing
from skilllint.runtimes import runtime
from skilllint.severity import Severity

_NOISY = 10


def summary(report: Report, view: View) -> list[str]:
    left_out = report.ignored_skills or report.sparse_skills
    if not (report.skills or report.diagnostics or left_out or report.crashes or silenced(report)):
        return []
    return [_totals(report, view), *filter(None, [_advice(report, view)])]


def silenced(report: Report) -> list[str]:
    """Return phrases that count what the project's comments and settings held back."""
    rules = report.suppressed_security_rules
    among = f", including the security rule{'s' * (len(rules) > 1)} {listing(rules)}" if rules else ""
    traces = [f"{count(len(report.suppressed), 'finding')} suppressed{among}"] if report.suppressed else []
    excluded = ((report.excluded_skills, "skill"), (report.excluded_files, "file"))
    return traces + [f"{count(number, noun)} excluded" for number, noun in excluded if number]


def _totals(report: Report, view: View) -> str:
    errors, warnings, infos = (sum(d.severity is level for d in report.diagnostics) for level in Severity)
    found = [count(number, noun) for number, noun in ((errors, "error"), (warnings, "warning")) if number]
    partial = sum(d.rule == "over-limit" and d.severity is Severity.INFO for d in report.diagnostics)
    asides = [
        f"{infos:,} info" + ("" if view.verbose else " with --verbose") if infos else "",
        f"{count(partial, 'limit')} reached, so some documents were checked only in part" if partial else "",
        f"{view.fixed:,} fixed" if view.fixed else "",
        *silenced(report),
        f"{report.baselined:,} in the baseline" if report.baselined else "",
        f"{count(report.ignored_skills, 'skill')} left out by git's ignore rules" if report.ignored_skills else "",
        f"{count(report.sparse_skills, 'skill')} outside the sparse checkout" if report.sparse_skills else "",
    ]
    skills = count(len(report.skills), "skill")
    if found:
        line = f"{' and '.join(found)} in {'an incomplete check of ' * bool(report.troubles)}{skills}"
    else:
        line = f"Incomplete check of {skills}" if report.troubles else f"No problems in {skills}"
    line += f", for {target_list(report.targets)}" if report.targets else ""
    return line + (f" ({'; '.join(filter(None, asides))})." if any(asides) else ".")


def target_list(targets: Iterable[str]) -> str:
    return listing(target if runtime(target).version else f"{target} (from its docs)" for target in targets)


def _advice(report: Report, view: View) -> str:
    shown = view.shown(report)
    safe, unsafe = (sum(d.fix is not None and d.fix.safety is safety for d in shown) for safety in Safety)
    sentences = []
    if safe:
        sentences.append(f"--fix repairs {safe:,}" + (f", and --unsafe-fixes {unsafe:,} more." if unsafe else "."))
    elif unsafe:
        sentences.append(f"--fix --unsafe-fixes repairs {unsafe:,}.")
    if sum(d.is_failure for d in shown) >= _NOISY and not report.baselined:
        sentences.append("--write-baseline records the rest, so that only new findings fail.")
    return " ".join(sentences)
