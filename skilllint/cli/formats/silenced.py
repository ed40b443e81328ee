"""The trace that every report keeps of what the project's comments and settings held back."""

from skilllint.engine.results import Report
from skilllint.messages import count, listing


def silenced(report: Report) -> list[str]:
    rules = report.suppressed_security_rules
    among = f", including the security rule{'s' * (len(rules) > 1)} {listing(rules)}" if rules else ""
    traces = [f"{count(len(report.suppressed), 'finding')} suppressed{among}"] if report.suppressed else []
    excluded = ((report.excluded_skills, "skill"), (report.excluded_files, "file"))
    return traces + [f"{count(number, noun)} excluded" for number, noun in excluded if number]
