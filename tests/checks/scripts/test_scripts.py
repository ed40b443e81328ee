import pytest

from tests.support import (
    SKILL,
    Executable,
    assert_clean,
    assert_finds,
    assert_fix,
    check,
    git,
    lint,
    problems,
    skill,
    temporary_project,
)

PYTHON = "#!/usr/bin/env python3\n"
MAIN = 'def main():\n    pass\n\n\nif __name__ == "__main__":\n    main()\n'
DIRECT = "Run `./scripts/go.py`."


def project(body, content, name="go.py"):
    return {SKILL: skill(body=body + "\n"), f"skills/demo/scripts/{name}": content}


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        (DIRECT, "error"),
        ("The tool is `scripts/go.py`.", "warning"),
        ("Count the rows.", "warning"),
        ("Run `python3 -u scripts/go.py`.", "info"),
        ("Run `python -m scripts.go`.", "info"),
        ('Run `python3 "$SCRIPTS/go.py" --all`.', "info"),
        ("Run `uv run scripts/go.py`, or `scripts/go.py --all` for short.", "info"),
    ],
)
def test_missing_shebang_matters_as_the_script_is_run(body, severity):
    assert_finds("missing-shebang", project(body, Executable(MAIN)), severity)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("__init__.py", "print(1)\n"),
        ("test_go.py", MAIN),
        ("tests/check.py", MAIN),
        ("office/pack.py", MAIN),
        ("rows.py", "def count():\n    return 1\n"),
        ("rows.js", "module.exports = 1\n"),
        ("common.sh", "say() { echo; }\n"),
        ("sdk.py", '"""Example of using the SDK."""\nprint(1)\n'),
        ("rows.csv", "a,b\n"),
        ("VERSION", "1\n"),
    ],
)
def test_helpers_tests_and_data_need_no_shebang(name, content):
    main = {"skills/demo/scripts/go.sh": '#!/bin/sh\n. "$(dirname "$0")/common.sh"\n'}
    assert_clean("missing-shebang", {**project("Run `sh scripts/go.sh`.", content, name), **main})


def test_agno_runs_every_entry_point_directly():
    body = "Run `python scripts/go.py`."
    found = assert_finds("missing-shebang", project(body, MAIN), "error", targets=("agno",))
    assert found.targets == ("agno",)
    assert_finds("crlf-script", project(body, (PYTHON + MAIN).replace("\n", "\r\n")), "error", targets=("agno",))
    assert_clean("script-not-executable", project(DIRECT, PYTHON), targets=("agno",))


def test_missing_shebang_fix():
    assert_fix("missing-shebang", project(DIRECT, "\ufeff" + MAIN), PYTHON + MAIN, "unsafe")


@pytest.mark.parametrize(
    ("start", "fixed"),
    [
        ("\ufeff" + PYTHON, PYTHON),
        ("\n  " + PYTHON, PYTHON),
        ("#!/usr/bin/env python3 -u\n", "#!/usr/bin/env -S python3 -u\n"),
    ],
)
def test_broken_shebang_fix(start, fixed):
    assert problems(project(DIRECT, Executable(start + MAIN))) == ["broken-shebang"]
    assert_fix("broken-shebang", project(DIRECT, start + MAIN), fixed + MAIN, "safe")


def test_shebang_below_a_header_or_in_a_home_folder():
    assert_finds("broken-shebang", project(DIRECT, "# Copyright\n«#!/usr/bin/env python3»\n"), "error")
    home = "#!/Users/maria/.venv/bin/python\nprint(1)\n"
    assert problems(project("Run `python scripts/go.py`.", home)) == ["broken-shebang"]


@pytest.mark.parametrize("line", ["#!/usr/bin/env -S uv run --script", "#! /usr/bin/python3 -u"])
def test_sound_shebang(line):
    assert problems(project(DIRECT, Executable(f'{line}\nSCRIPT = """\n#!/bin/sh\n"""\n'))) == []


@pytest.mark.parametrize(
    "data",
    [
        "cat <<EOF\nGET / HTTP/1.1\r\nit's\r\n\r\nEOF\n",
        "cat <<-'A B' <<\\C | nc host 80 # send\n\tx\r\n\tA B\ny\r\nC\n",
        'reply="$(cat <<"END"\n)\r\nEND\n)"\n',
        "printf 'a\r\nb\r\n'\n",
        "# it's\necho $((1 << 2)) ${#x} <<< a \"$(echo \"it's\")\r\n\" $'\\'\r\n'\n",
    ],
)
def test_crs_that_an_lf_script_writes_are_kept(data):
    run = "Run `bash scripts/go.sh`."
    assert_clean("crlf-script", project(run, f"#!/bin/bash\n{data}# pasted\r\n", "go.sh"))
    assert_fix("crlf-script", project(run, f"ls \\\r\n -l\r\n{data}ls\r\n", "go.sh"), f"ls \\\n -l\n{data}ls\n", "safe")


@pytest.mark.parametrize(
    ("text", "safety"),
    [
        ("#!/bin/sh\ncat <<EOF\r\na\r\nEOF\r\necho 'a\r\nb'\r\n", "safe"),
        ("cat <<EOF\na\r\nEOF\r\nls\n", "safe"),
        ("#!/bin/sh\r\nls\n", "safe"),
        ("CR=\r\nls\n", "unsafe"),
        ("tail -n 1 $0\nexit\na,b\r\n", "unsafe"),
        ("ls\necho it's\r\n", "unsafe"),
    ],
)
def test_crs_among_lf_lines(text, safety):
    assert_fix("crlf-script", project("Run `sh scripts/go.sh`.", text, "go.sh"), text.replace("\r", ""), safety)


def test_only_the_shebang_of_another_language_loses_its_cr_among_lf_lines():
    rest = "\nprint <<EOF;\na\r\nEOF\n"
    script = project("Run `./scripts/go.pl`.", "#!/usr/bin/perl\r" + rest, "go.pl")
    assert_fix("crlf-script", script, "#!/usr/bin/perl" + rest, "safe")


def test_a_shebang_suits_what_the_script_needs():
    inline = '# /// script\n# dependencies = ["httpx"]\n# ///\n' + MAIN
    assert_fix("missing-shebang", project(DIRECT, inline), "#!/usr/bin/env -S uv run --script\n" + inline)
    assert not assert_finds("missing-shebang", project("Run `./scripts/go.js`.", "Deno.exit(0)\n", "go.js")).fix


def test_crlf():
    shell = project("Run `bash scripts/go.sh`.", "«set -e»\r\nls\r\n", "go.sh")
    assert_finds("crlf-script", shell, "error")
    assert_fix("crlf-script", shell, "set -e\nls\n", "safe")
    assert_finds("crlf-script", project(DIRECT, "#!/usr/bin/env python3\r\n"), "error")
    assert problems(project("Run `python scripts/go.py`.", "#!/usr/bin/env python3\r\nprint(1)\r\n")) == []
    assert_clean("crlf-script", project("Run `pwsh scripts/go.ps1`.", "ls\r\n", "go.ps1"))


@pytest.mark.parametrize(
    "body",
    [
        "Run `scripts/go.sh`.",
        "Use `scripts/go.sh --all`.",
        "```bash\nscripts/go.sh\n```",
        '```sh\n$ MODE=1 "${CLAUDE_SKILL_DIR}/scripts/go.sh" a\n```',
        "```\ncat rows | ./scripts/go.sh\n```",
        "```bash\ncd scripts && ./go.sh\n```",
        "Status: !`${CLAUDE_SKILL_DIR}/scripts/go.sh`",
    ],
)
def test_a_direct_run_needs_the_execute_bit(body):
    files = project(body, "#!/bin/sh\n", "go.sh")
    with temporary_project({**files, ".gitignore": ""}) as folder:
        git(folder, "add", ".")
        (found,) = (found for found in check(folder) if found.rule == "script-not-executable")
        assert found.fix.makes_executable
        git(folder, "update-index", "--chmod=+x", "skills/demo/scripts/go.sh")
        assert [found for found in check(folder) if found.rule == "script-not-executable"] == []


@pytest.mark.parametrize(
    "body",
    [
        "Run `bash scripts/go.sh` or `source ./scripts/go.sh`.",
        "- `scripts/go.sh`: counts rows",
        "```bash\nchmod +x scripts/*.sh\n./scripts/go.sh\n```",
        "```bash\nbash \\\n  scripts/go.sh\n```",
        '```bash\nTOOL="./scripts/go.sh"\ncat scripts/go.sh\n```',
        "```\nscripts/go.sh    # counts rows\n```",
        "```markdown\nRun `./scripts/go.sh`.\n```",
    ],
)
def test_what_is_no_direct_run(body):
    assert_clean("script-not-executable", project(body, "#!/bin/sh\n", "go.sh"))


@pytest.mark.parametrize(
    "source",
    [
        "x = 1\nprint 'é'\n",
        "if x:\nprint(x)\n",
        "x = 1\nprint(f'{x')\n",
        "type Row = int\ndef first[T](rows: list[T]) -> T\n    pass\n",
        "x = f'''{a['b']}\n''' +\n",
        "x = 1\n\0\n",
        "x = 1\nreturn x\n",
        "import os\nfrom __future__ import annotations\n",
    ],
)
def test_python_that_does_not_parse(source):
    assert assert_finds("invalid-python", project("Go.", PYTHON + source), "error").line == 3


@pytest.mark.parametrize(
    "source",
    [
        "type Pair[T] = tuple[T, T]\ntype Id = int",
        "class Box[T: (int, str), *Ts, **P]:\n    def get[\n        U = list[int],\n    ](self): ...",
        'print(f"{row["name"]:>{width}} {"\\n".join(f"{x!r}" for x in y)} {{")',
        'x = f"{\n    1  # why\n}" "more"\ny = 1',
        "page = t'<p>{name}</p>' if x else rt'\\{y}'",
        "try:\n    pass\nexcept KeyError, os.error:\n    pass",
        "type Id = int\nrows = [{**row, 'a': 1} for row in table]",
        "lazy import json\nrows = [*row for row in table]",
        "pattern = '\\d'\nprint(1 is 1)",
        "\ufeffx = 1\r\n",
        "#!/usr/bin/env python2\nprint 'old'",
    ],
)
def test_python_that_some_version_parses(source, recwarn):
    assert_clean("invalid-python", project("Go.", source + "\n"))
    assert not recwarn.list


@pytest.mark.parametrize("source", ["-" * 100_000 + "1", "a." * 400_000 + "a"], ids=["deep", "long"])
@pytest.mark.parametrize("body", ["Go.", "Run `python3 scripts/go.py`."])
def test_python_too_deep_for_the_parser_is_not_passed_in_silence(source, body):
    assert "nested too deeply" in assert_finds("invalid-python", project(body, f"x = {source}\n"), "info").message


def test_templates_and_fixtures_need_not_parse():
    files = {
        "skills/demo/assets/model.py": "class {{ name }}:\n    pass\n",
        "skills/demo/templates/app.json": '{"port": PORT}',
        "skills/demo/tests/fixtures/cut.py": "def (\n",
        "skills/demo/tsconfig.json": '{"a": 1, // why\n}',
        "skills/demo/rows.json": '{"a": 1}\n{"a": NaN}\n',
        "skills/demo/saved.json": '\ufeff{"a": NaN}\r\n',
        "skills/demo/deep.json": "[" * 100_000 + "]" * 100_000,
    }
    assert problems({SKILL: skill(), **files}) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"a": 1«,»\n}', "comma"), ("{\n«// why»\n}", "comments"), ('{"a": 1\n«"b": 2}»', "delimiter")],
)
def test_json_that_does_not_parse(text, cause):
    files = {SKILL: skill(body="Read `rows.json`.\n"), "skills/demo/rows.json": text}
    assert cause in assert_finds("invalid-json", files, "error").message


def test_a_script_too_large_to_parse_is_not_passed_in_silence():
    assert [found.severity for found in lint(project("Go.", "x = 1\n" * 200_000), "invalid-python")] == ["info"]


@pytest.mark.parametrize("source", ["console.log(document.title)\n", "figma.createPage()\n"])
def test_a_script_for_a_page_or_host_needs_no_shebang(source):
    assert problems(project("Inject `scripts/title.js`.", source, "title.js")) == []


def test_a_template_is_not_run_where_it_lies():
    body = "The project gets `scripts/engine.js writeSlot()`.\n"
    assert problems({SKILL: skill(body=body), "skills/demo/assets/site/scripts/engine.js": "let a\n"}) == []


def test_a_module_that_the_skill_says_to_import_needs_no_shebang():
    assert problems(project("Use `scripts/go.py`:\n\n```python\nfrom scripts.go import main\n```", MAIN)) == []


def test_inline_metadata_asks_for_a_launcher():
    assert_finds("missing-shebang", project("The tool is `scripts/go.py`.", f"# /// script\n# ///\n{MAIN}"), "info")


def test_an_imported_module_that_is_only_listed_needs_no_shebang():
    main = {"skills/demo/scripts/main.py": PYTHON + "from go import main\n"}
    assert problems({**project("Run `python scripts/main.py`, which uses `go.py`.", MAIN), **main}) == []


def test_an_interpreter_on_a_page_that_nothing_leads_to_counts():
    page = {"skills/demo/commands/count.md": "Run `python3 $ROOT/scripts/go.py`.\n"}
    assert_finds("missing-shebang", {**project("Count the rows.", MAIN), **page}, "info")


@pytest.mark.parametrize(
    ("command", "severity"), [("streamlit run", "info"), ("blender -b --python", "info"), ("chmod +x", "warning")]
)
def test_a_script_that_another_program_is_given(command, severity):
    files = {SKILL: skill(body=f"```bash\n{command} scripts/app.py\n```\n"), "skills/demo/scripts/app.py": "print(1)\n"}
    assert_finds("missing-shebang", files, severity)


def test_json_with_a_slot_for_a_deployment_tool_is_a_template():
    files = {SKILL: skill(body="Copy `assets/config.json`."), "skills/demo/assets/config.json": '{"on": #{IS_ON}#}'}
    assert_clean("invalid-json", files)
