"""JUnit XML: a test case for each finding, and a passing one for each skill that has none."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from skilllint.cli.formats.view import View, explanation, from_checkout, place, related_lines
from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.results import Report
from skilllint.fs.paths import archive_of, is_within
from skilllint.terminal import inert


def render(report: Report, view: View) -> str:
    view = from_checkout(view)
    shown = view.shown(report)
    root = Element("testsuites", name="skilllint")
    suite = SubElement(root, "testsuite", name="skilllint")
    for found in shown:
        _add_finding(suite, found, view)
    troubles = [(trouble.path, inert(trouble.told(view.path))) for trouble in report.troubles]
    for path, message in troubles:
        SubElement(_add_case(suite, path, "could not be checked", view), "error", message=message)
    listed = {found.owner for found in shown} | {path for path, _ in troubles}
    for skill in report.skills:
        # A rule that failed on a library has missed each skill in it.
        if archive_of(skill) not in listed and not any(is_within(skill, crash.path) for crash in report.crashes):
            _add_case(suite, skill, "no problems", view)
    counts = {"tests": len(suite), "failures": sum(found.is_failure for found in shown), "errors": len(troubles)}
    for element in (root, suite):
        element.attrib |= {name: str(number) for name, number in counts.items()}
    indent(root)
    # In ASCII, the declaration is true whatever the encoding of the stream.
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="us-ascii").decode()}\n'


def _add_case(suite: Element, path: str, name: str, view: View) -> Element:
    shown = inert(view.path(path))  # It also spells out every character that XML cannot hold.
    return SubElement(suite, "testcase", classname=shown, name=name, file=shown)


def _add_finding(suite: Element, found: FullDiagnostic, view: View) -> None:
    case = _add_case(suite, found.path, f"{found.rule} at {found.line}:{found.column}", view)
    case.set("line", str(found.line))
    heading = f"{place(found, view)}: {found.severity}[{found.rule}]"
    text = "\n".join([heading, *explanation(found), *related_lines(found, view)])
    if found.is_failure:
        detail = SubElement(case, "failure", message=inert(found.message), type=found.rule)
    else:
        detail = SubElement(case, "system-out")
    detail.text = text.replace("[[ATTACHMENT|", "[[ATTACHMENT\\|")  # GitLab and Jenkins would attach the file it names.
