"""The formats for CI services, read back as their consumers read them."""

import json
import os
import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import jsonschema
import pyromark
import pytest
from junitparser import Error, Failure, JUnitXml

from skilllint.cli.formats import render
from skilllint.cli.formats.github import append_job_summary
from skilllint.cli.formats.sarif import MOST_RESULTS
from skilllint.cli.formats.view import View
from skilllint.config import Options
from skilllint.engine.diagnostics import Place, RelatedPlace
from skilllint.registry import all_rules
from skilllint.severity import Severity
from skilllint.syntax.text import Lines
from tests.engine.changes.scenarios import DEMO, FAULTY, TOKEN, apply, new_repository, posix
from tests.support import PROJECT, check_paths, skill, skilllint

FORMATS = ("sarif", "github", "gitlab", "junit")
NO_RUNNER = dict.fromkeys(("GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE", "CI_PROJECT_DIR"), "")
MESSY = {
    DEMO: skill("license: MIT license", description="😀 説明. Use when: asked.").replace("\n", "\r\n"),
    "skills/demo/a b#é.txt": f"token = {TOKEN}\n",
    "skills/sound/SKILL.md": skill(name="sound", description="Sorts photos. Use when an album is a mess."),
}
HOSTILE = (
    "\n::error::forged\r##[error]x %0A ]]></failure><img src=x> `</code>` | [a](https://example.invalid) {0} "
    "https://example.invalid **b** [[ATTACHMENT|x]] \x1b[2J\x00\ufffe\udcff\u2028&amp;"
)


def run(folder, name, *arguments, **variables):
    return skilllint(folder, "check", "--format", name, *arguments, env={**NO_RUNNER, **variables})


@pytest.fixture
def messy(tmp_path):
    apply(tmp_path / "repo", MESSY)
    return (tmp_path / "repo").resolve()


@pytest.fixture
def hostile(messy):
    """A report with a stranger's text in every field that can hold some."""
    report = check_paths([str(messy)], Options())
    path = f"{messy.as_posix()}/::x,line=9{HOSTILE.replace(chr(0), '')}"
    related = (RelatedPlace(Place(path, 1, 1, 1, 2), HOSTILE),)
    found = report.diagnostics[0]._replace(path=path, message=HOSTILE, help=HOSTILE, related=related)
    return report._replace(diagnostics=[found]), View(messy.as_posix())


@pytest.fixture(scope="module")
def sarif_schema():
    path = Path(os.environ.get("SKILLLINT_SARIF_SCHEMA") or PROJECT.parent / "shared/schemas/sarif-2.1.0.json")
    if not path.is_file():
        pytest.skip("set SKILLLINT_SARIF_SCHEMA to the OASIS schema's file")
    return json.loads(path.read_bytes())


def expected(folder, *keys):
    findings = json.loads(run(folder, "json").stdout)["diagnostics"]
    rows = [tuple(found[key] for key in keys) for found in findings if found["severity"] != "info"]
    assert len(rows) >= 3
    return rows


def results(folder, *arguments):
    return json.loads(run(folder, "sarif", *arguments).stdout)["runs"][0]["results"]


def commands(output):
    """As the runner reads them: the first `::` after the start ends the properties."""
    for line in output.splitlines():
        if match := re.match(r"\s*::(\w+) ?(.*?)::(.*)", line):
            pairs = (pair.split("=", 1) for pair in match[2].split(","))
            yield match[1], {name: unquote(value) for name, value in pairs}, unquote(match[3])


@pytest.mark.parametrize("name", FORMATS)
def test_exit_code_and_no_secret(messy, tmp_path, name):
    done = run(messy, name, "--verbose", GITHUB_STEP_SUMMARY=str(tmp_path / "summary"))
    assert (done.returncode, done.stderr) == (1, "")
    assert TOKEN[4:16] not in done.stdout + "".join(path.read_text("utf-8") for path in tmp_path.glob("summary"))
    assert run(messy, name, "skills/sound").returncode == 0


@pytest.mark.parametrize("name", FORMATS)
def test_a_log_gets_no_live_code(hostile, name):
    text = render(name, *hostile)
    assert all(line.isprintable() for line in text.split("\n"))
    assert "##[" not in text
    assert len(list(commands(text))) == (name == "github")


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("variable", ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"])
def test_in_a_job_paths_count_from_the_checkout(messy, name, variable):
    new_repository(messy, {})
    output = run(messy / "skills/demo", name, **{variable: str(messy.parent)}).stdout
    assert re.search(f'["=]{DEMO}', output)


def test_sarif_fits_the_official_schema(messy, hostile, sarif_schema):
    texts = [run(messy, "sarif", path, "--verbose").stdout for path in (".", "skills/sound")]
    for text in [*texts, render("sarif", *hostile)]:
        jsonschema.validate(json.loads(text), sarif_schema, format_checker=jsonschema.FormatChecker())


def test_sarif_has_the_findings_of_the_command_line(messy):
    (log,) = json.loads(run(messy, "sarif").stdout)["runs"]
    rows = []
    for result in log["results"]:
        place = result["locations"][0]["physicalLocation"]
        rule = log["tool"]["driver"]["rules"][result["ruleIndex"]]["id"]
        rows.append((rule, result["level"], unquote(place["artifactLocation"]["uri"]), *place["region"].values()))
    assert rows == expected(messy, "rule", "severity", "path", "line", "column", "end_line", "end_column")
    assert log["columnKind"] == "unicodeCodePoints"


def test_sarif_describes_every_rule_as_github_requires(hostile):
    report, view = hostile
    report = report._replace(diagnostics=[report.diagnostics[0]._replace(rule=name) for name in all_rules()])
    rules = json.loads(render("sarif", report, view))["runs"][0]["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == list(all_rules())
    for rule in rules:
        assert all(0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription"))
        assert "## Good" in rule["help"]["markdown"]


def test_sarif_fixes_do_what_fix_does(messy):
    text = MESSY[DEMO]
    lines = Lines(text)
    changes = [
        change for result in results(messy) for fix in result.get("fixes", ()) for change in fix["artifactChanges"]
    ]
    for replacement in reversed([replacement for change in changes for replacement in change["replacements"]]):
        line, column, end_line, end_column = replacement["deletedRegion"].values()
        start, end = lines.offset(line, column), lines.offset(end_line, end_column)
        text = text[:start] + replacement["insertedContent"]["text"] + text[end:]
    run(messy, "text", "--fix")
    assert MESSY[DEMO] != text == (messy / DEMO).read_bytes().decode()


@pytest.mark.parametrize("content", ["\ufeff" + skill(), skill(description=f"Use when: the key is {TOKEN}")])
def test_sarif_leaves_out_a_fix_that_it_cannot_show(tmp_path, content):
    apply(tmp_path, {DEMO: content})
    assert any(found["fix"] for found in json.loads(run(tmp_path, "json").stdout)["diagnostics"])
    shown = json.dumps([result.get("fixes", []) for result in results(tmp_path, "--verbose")])
    assert TOKEN[4:16] not in shown
    assert '"text": ""' not in shown


def test_sarif_links_to_related_places_and_to_nothing_else(hostile):
    (result,) = json.loads(render("sarif", *hostile))["runs"][0]["results"]
    unescaped = re.sub(r"\\.|{{|}}", "", result["message"]["text"])
    assert re.findall(r"\]\((.*?)\)", unescaped) == [str(result["relatedLocations"][0]["id"])]
    assert "{" not in unescaped


def test_sarif_keeps_the_gravest_results_that_github_takes(messy):
    report = check_paths([str(messy)], Options())
    error = report.diagnostics[0]._replace(fix=None)
    crowd = [*[error._replace(severity=Severity.WARNING)] * MOST_RESULTS, error]
    (log,) = json.loads(render("sarif", report._replace(diagnostics=crowd), View(messy.as_posix())))["runs"]
    assert (len(log["results"]), log["results"][0]["level"]) == (25_000, "error")
    assert "left out" in log["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_fingerprints_differ_and_survive_moved_lines_and_folders(tmp_path):
    prints = []
    for folder, gap in ((tmp_path / "first", ""), (tmp_path / "second", "\nMore text.\n")):
        apply(folder, {DEMO: FAULTY + f"{gap}\nkey: {TOKEN}\nkey: {TOKEN}\n"})
        prints.append([result["partialFingerprints"]["skilllint/v1"] for result in results(folder)])
        assert [issue["fingerprint"] for issue in json.loads(run(folder, "gitlab").stdout)] == prints[-1]
    assert prints[0] == prints[1]
    assert len(set(prints[0])) == 3


def test_github_annotates_each_finding(messy):
    rows = [
        (level, at["file"], int(at["line"]), int(at["col"])) for level, at, _ in commands(run(messy, "github").stdout)
    ]
    assert rows == expected(messy, "severity", "path", "line", "column")


def test_github_takes_no_property_from_a_name(hostile):
    ((_, properties, _),) = commands(render("github", *hostile))
    assert properties["line"] == str(hostile[0].diagnostics[0].line)
    assert "x,line=9" in properties["file"]


def test_github_appends_a_job_summary(messy, tmp_path):
    (summary := tmp_path / "summary").write_text("Earlier")
    run(messy, "github", GITHUB_STEP_SUMMARY=str(summary))
    text = summary.read_text("utf-8")
    assert text.startswith("Earlier\n## skilllint\n")
    assert all(f"{path}:{line}" in text for path, line in expected(messy, "path", "line"))
    done = run(messy, "github", GITHUB_STEP_SUMMARY=str(tmp_path))
    assert (done.returncode, "job summary" in done.stderr) == (2, True)


def test_the_job_summary_renders_a_stranger_s_text_as_text(hostile, tmp_path, monkeypatch):
    report, view = hostile
    widest = report.diagnostics[0]._replace(message="`" * 9000, help="`" * 9000, path="/" + "&" * 4000)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    append_job_summary(report._replace(diagnostics=[*report.diagnostics, *[widest] * 3000]), view)
    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    parser.feed(pyromark.html((tmp_path / "summary").read_text("utf-8")))
    assert tags == {"h2", "p", "table", "tr", "th", "td", "code", "br"}
    assert "</failure><img src=x>" in "".join(texts)
    assert (tmp_path / "summary").stat().st_size < 2**20


def test_gitlab_has_what_code_quality_requires(messy):
    issues = json.loads(run(messy, "gitlab").stdout)
    rows = [(i["check_name"], i["location"]["path"], i["location"]["lines"]["begin"]) for i in issues]
    assert rows == expected(messy, "rule", "path", "line")
    assert {issue["severity"] for issue in issues} == {"major", "minor"}
    assert all(issue["description"] and issue["fingerprint"] for issue in issues)
    assert json.loads(run(messy, "gitlab", "skills/sound").stdout) == []


@pytest.mark.parametrize(("flags", "failing"), [((), ("error",)), (("--strict",), ("error", "warning"))])
def test_junit_fails_what_fails_the_run(messy, flags, failing):
    (suite,) = JUnitXml.fromstring(run(messy, "junit", *flags).stdout.encode())
    rows = expected(messy, "severity", "path", "rule")
    failures = [(case.classname, case.result[0].type) for case in suite if case.result]
    assert failures == [row[1:] for row in rows if row[0] in failing]
    assert (suite.tests, suite.failures, suite.errors) == (len(rows) + 1, len(failures), 0)
    assert list(suite)[-1].classname == "skills/sound/SKILL.md"


def test_junit_is_not_green_when_nothing_could_be_checked(tmp_path):
    ((case,),) = JUnitXml.fromstring(run(tmp_path, "junit").stdout.encode())
    assert isinstance(case.result[0], Error)


def test_junit_holds_a_stranger_s_text_as_text(hostile):
    (suite,) = JUnitXml.fromstring(render("junit", *hostile).encode())
    (failure,) = next(iter(suite)).result
    assert isinstance(failure, Failure)
    assert "]]></failure><img src=x>" in failure.message
    assert "[[ATTACHMENT|" not in failure.text


@posix
@pytest.mark.parametrize("name", FORMATS)
def test_a_real_file_with_a_hostile_name(tmp_path, name):
    apply(tmp_path, {DEMO: skill(), "skills/demo/a\n::error::b\x1b<c>.txt": f"token = {TOKEN}\n"})
    done = run(tmp_path, name)
    assert (done.returncode, "\x1b" in done.stdout) == (1, False)
    titles = [(level, fields["title"]) for level, fields, *_ in commands(done.stdout)]
    expected = [("error", "skilllint (hardcoded-secret)"), ("warning", "skilllint (windows-file-name)")]
    assert sorted(titles) == (expected if name == "github" else [])
