"""What is fuzzed. Each target takes any bytes and asserts its laws."""

from contextlib import suppress

from skilllint.config import Options
from skilllint.config.reading import read_settings
from skilllint.engine.fixes.plan import plan_fixes
from skilllint.engine.run import check_selection
from skilllint.engine.suppression.comments import comments_in
from skilllint.engine.suppression.writing import suppression_edit
from skilllint.errors import UsageError
from skilllint.fs.base import Content
from skilllint.fs.memory import MemoryFileSystem
from skilllint.fs.overlay import OverlayFileSystem
from skilllint.fs.paths import absolute
from skilllint.fs.repository import Repository
from skilllint.model.discovery import discover
from skilllint.model.scripts.facts import facts_of
from skilllint.model.steps import script_steps, steps_of
from skilllint.model.workspace import Workspace
from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Source
from skilllint.secrets import find_secrets, mask
from skilllint.syntax import spdx
from skilllint.syntax.frontmatter import parse_frontmatter
from skilllint.syntax.json import parse_json
from skilllint.syntax.launch import launch_of
from skilllint.syntax.markdown.document import Markdown
from skilllint.syntax.markdown.related import related_skills
from skilllint.syntax.python.errors import find_python_error
from skilllint.syntax.python.facts import read_python
from skilllint.syntax.python.newer import without_newer_syntax, without_unpacking_in_comprehensions
from skilllint.syntax.shebang import find_shebang
from skilllint.syntax.shell import parse_shell
from skilllint.syntax.text import Span, decode
from skilllint.syntax.yaml.libyaml import parse_with_libyaml
from skilllint.syntax.yaml.simple import parse_simple_yaml
from skilllint.syntax.yaml.tree import Node

_PROJECT = absolute("/project")
_SKILL = f"{_PROJECT}/.agents/skills/demo"
_SIBLINGS = {f"{_SKILL}/references/Guide.md": b"# Guide\n", f"{_SKILL}/scripts/run.py": b"print(1)\n"}
_NOWHERE = Repository(_PROJECT, MemoryFileSystem({}), is_git=False)
_TARGETS = (None, IDS, ("claude-code",), ("agno",), ("agent-native", "dotagents"))


def _assert_inside(spans: list[Span], text: str) -> None:
    assert all(0 <= start <= end <= len(text) for start, end in spans), spans


def frontmatter(data: bytes) -> None:
    text = decode(data)
    parsed = parse_frontmatter(text)
    _assert_inside([*parsed.delimiters[1:4], *(error.span for error in parsed.errors)], text)
    _assert_inside([span for field in parsed.fields for span in (field.key_span, field.value_span)], text)
    _assert_inside([edit.span for error in parsed.errors for edit in error.edits], text)
    for block in (text, text.removeprefix("---\n").partition("---")[0]):
        if simple := parse_simple_yaml(block):
            assert _shape(simple) == _shape(parse_with_libyaml(block).root)


def _shape(node: Node | None) -> object:
    return node and (node.kind, node.start, node.end, node.text, node.style, [_shape(child) for child in node.children])


def parsers(data: bytes) -> None:
    text = decode(data)
    markdown = Markdown(text)
    _assert_inside([fence.span for fence in markdown.fences], text)
    _assert_inside([*markdown.outline.code_spans, *markdown.outline.html], text)
    _assert_inside([secret.span for secret in find_secrets(data)], text)
    assert len(mask(text)) == len(text)
    list(related_skills(text))
    parse_json(text)
    spdx.parse(text)
    spdx.evident_expression(text)
    _scripts(data, text)
    _suppressions(data)
    with suppress(UsageError):
        read_settings(f"{_PROJECT}/skilllint.toml", Content(data), _PROJECT, _NOWHERE)


def _scripts(data: bytes, text: str) -> None:
    if shebang := find_shebang(text):
        _assert_inside([shebang.span], text)
        assert "/" not in shebang.program
    find_python_error(data)
    assert without_unpacking_in_comprehensions(without_newer_syntax(text)).count("\n") == text.count("\n")


def _suppressions(data: bytes) -> None:
    disk = MemoryFileSystem({f"{_SKILL}/SKILL.md": data, f"{_SKILL}/a.py": data})
    for skill in discover([_SKILL], Workspace(Options(), disk)).skills.values():
        for file in filter(lambda file: file.is_text, skill.files.values()):
            _assert_inside([comment.span for comment in comments_in(file)], file.text)
            if edit := suppression_edit(file, len(data) % (file.text.count("\n") + 1) + 1, "home-path"):
                _assert_inside([edit.span], file.text)


def steps(data: bytes) -> None:
    """The input is shell text, a skill file, and the inside of each kind of block."""
    text = decode(data)
    for has_placeholders in (False, True):
        shell = parse_shell(text, has_placeholders=has_placeholders)
        words = [word for command in shell.commands for word in command.words]
        _assert_inside([*(part.span for part in (*shell.commands, *words)), *filter(None, [shell.error])], text)
        assert all(launch_of(command.words).script in (None, *command.words) for command in shell.commands)
    hook = b"---\nhooks:\n  Stop:\n  - command: %s\n---\n"
    for form in (b"%s", b"```bash\n%s\n```\n", b"> ```\n> %s\n", b"Run `%s`.", b"!`%s`", hook):
        disk = MemoryFileSystem({**_SIBLINGS, f"{_SKILL}/SKILL.md": form % data})
        for skill in discover([_SKILL], Workspace(Options(), disk)).skills.values():
            for step in [*steps_of(skill), *script_steps(skill)] if skill.file.is_text else ():
                _assert_inside([step.span, step.script_span], step.file.text)
                assert step.script is None or step.script in skill.files.values()


def python(data: bytes) -> None:
    """The input is a script that a step runs."""
    facts, error = read_python(data)
    found = (fact for field in facts if type(field) is tuple for fact in field)
    _assert_inside([fact.span for fact in found], decode(data))
    assert error == find_python_error(data)
    header = b"---\nname: demo\ndescription: Adds. Use when asked.\ncompatibility: Python 3.8+\n---\n"
    step = b"Run `python3 scripts/a.py a --b c [--d]`.\n"
    disk = MemoryFileSystem({**_SIBLINGS, f"{_SKILL}/SKILL.md": header + step, f"{_SKILL}/scripts/a.py": data})
    assert not check_selection(discover([_SKILL], Workspace(Options(), disk))).crashes


def scripts(data: bytes) -> None:
    """The input is a shell, JavaScript, TypeScript and PowerShell script, each of which a step runs."""
    runners = {"a.sh": "bash", "b.sh": "sh", "c.mjs": "node", "d.cjs": "node", "e.ts": "bun", "f.ps1": "powershell"}
    body = "".join(f"Run `{runner} scripts/{name}`.\n" for name, runner in runners.items())
    files = {f"{_SKILL}/scripts/{name}": b"#!/bin/sh\n" * (name == "b.sh") + data for name in runners}
    disk = MemoryFileSystem({**files, f"{_SKILL}/SKILL.md": f"---\ncompatibility: macOS\n---\n{body}".encode()})
    selection = discover([_SKILL], Workspace(Options(), disk))
    for file in (file for skill in selection.skills.values() for file in skill.files.values()):
        found = (fact for part in facts_of(file) if isinstance(part, tuple) for fact in part)
        _assert_inside([fact.span for fact in found], file.text)
    report = check_selection(selection)
    assert not report.crashes, report.crashes


def runtimes(data: bytes) -> None:
    source = Source(data, "demo")
    for target in IDS:
        reading = runtime(target).read(source)
        assert reading.loaded or reading.faults or reading.is_hidden, target


def fixer(data: bytes) -> None:
    """Runs every rule too. The input is the skill file, and after a form feed, a script."""
    skill_file, _, script = data.partition(b"\f")
    disk = MemoryFileSystem({**_SIBLINGS, f"{_SKILL}/SKILL.md": skill_file, f"{_SKILL}/scripts/a.sh": script})
    options, unsafe = Options(targets=_TARGETS[len(data) % len(_TARGETS)]), len(data) % 2 == 0
    for is_second_run in (False, True):
        selection = discover([_PROJECT], Workspace(options, disk))
        report = check_selection(selection)
        assert not report.crashes, report.crashes
        changes = plan_fixes(selection, report.diagnostics, unsafe=unsafe).changes
        if not changes:
            return
        assert not is_second_run
        disk = OverlayFileSystem(disk, {change.path: change.new for change in changes})


TARGETS = {target.__name__: target for target in (frontmatter, parsers, steps, python, scripts, runtimes, fixer)}
