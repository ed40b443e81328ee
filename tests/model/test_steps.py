import pytest

from skilllint.config import Options
from skilllint.fs.real import RealFileSystem
from skilllint.model.discovery import discover
from skilllint.model.steps import Origin, WordRole, load_steps, script_steps, step_word_at, steps_of
from skilllint.model.workspace import Workspace
from tests.support import SKILL, assert_finds, skill, temporary_project

SCRIPTS = {"skills/demo/scripts/a.py": "print(1)\n", "skills/demo/scripts/b.ts": "1\n", "skills/demo/lib/c.sh": "ls\n"}


def ask(question, body, header="", more=None):
    with temporary_project({SKILL: skill(header, body), **SCRIPTS, **(more or {})}) as folder:
        (found,) = discover([str(folder)], Workspace(Options(), RealFileSystem())).skills.values()
        return question(found)


def runs(body, header="", more=None):
    steps = ask(script_steps, body, header, more)
    return [(step.script.name, *(word.text for word in step.launch.script_arguments)) for step in steps if step.script]


def fence(text, language="bash"):
    return f"```{language}\n{text}\n```\n"


@pytest.mark.parametrize(
    "command",
    [
        "python3 scripts/a.py -x",
        "./scripts/a.py -x",
        'python3.12 -u "${CLAUDE_SKILL_DIR}"/scripts/a.py -x > out.txt',
        "python3 scripts/a.py > out.txt -x",
        "{baseDir}/scripts/a.py -x",
        "python <skill dir>/scripts/a.py -x",
        "cd scripts && python a.py -x",
        "bash -c 'python3 scripts/a.py -x'",
        "find . -name '*.csv' -exec python3 scripts/a.py -x \\;",
        'timeout 9 sh -ec "cd scripts && python \\"a.py\\" -x" > log',
        "bash -c 'cd lib; ls'\npython scripts/a.py -x",
        """bash -lc "sh -c 'python scripts/a.py -x'" """,
        'bash -c "echo $(python scripts/a.py -x)"',
        "docker exec box bash -c 'python scripts/b.ts'; python scripts/a.py -x",
        "(cd lib; ls)\npython scripts/a.py -x",
        'cd "$SKILL_DIR/lib"\npython ../scripts/a.py -x',
        'S=scripts\nT="$S/a.py"\npython "$T" -x',
        'RUN="uv run scripts/a.py"\n$RUN -x',
        "cat in | sudo -u me env A=1 timeout -k 1 5s python scripts/a.py -x | sort",
        "uv run --with rich --script scripts/a.py -x",
        "uv run --directory scripts python a.py -x",
        "python -m scripts.a -x",
        "pnpm exec dotenv -e .env -- uv run scripts/a.py -x",
        "out=$(python scripts/a.py -x)",
        "python scripts/a.py \\\n  -x  # Café",
        "echo 'Café'; $PYTHON scripts/a.py -x",
        "It's done (see above\npython scripts/a.py -x",
        "$ python scripts/a.py -x\npython scripts/a.py is what it prints",
        "cat <<EOF | python scripts/a.py -x\npython scripts/a.py\nEOF",
        "a | b | c\nd | e\npython scripts/a.py -x\nf && g",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_command_resolves_to_its_script(command, newline):
    assert runs(fence(command).replace("\n", newline)) == [("scripts/a.py", "-x")]


@pytest.mark.parametrize(
    "body",
    [
        fence("python scripts/a.py -x", ""),
        fence("me@host:~$ python scripts/a.py -x\nok", "console"),
        fence("python scripts\\a.py -x", "powershell"),
        "1. Then:\n\n   ```sh\n   cat <<EOF\n   hi\n   EOF\n   python scripts/a.py -x\n   ```\n",
        "> ```sh\n> python scripts/a.py -x\n> ```\n",
        "Then:\n\n    python scripts/a.py -x\n",
        "Use `python scripts/a.py\n-x` first.\n",
        "Now: !`python scripts/a.py -x`\n",
        fence("python scripts/a.py -x", "!"),
        fence("TOOL=scripts/a.py") + "\nThen:\n\n" + fence('python "$TOOL" -x'),
    ],
)
def test_every_place_for_a_command(body):
    assert runs(body) == [("scripts/a.py", "-x")]


@pytest.mark.parametrize(
    "body",
    [
        fence("#!/bin/bash\npython scripts/a.py"),
        fence("python scripts/a.py", "python"),
        fence("scripts/a.py    Prints one", ""),
        fence("cat scripts/a.py\npython -c 'print(1)' scripts/a.py\nbash -n lib/c.sh\n# python scripts/a.py"),
        fence("python -m a"),
        fence("demo/\n├── scripts/\n│   └── a.py  # python scripts/a.py", ""),
        "See `scripts/a.py`.\n",
        "<!-- `python scripts/a.py` -->\n",
    ],
)
def test_what_runs_no_bundled_script(body):
    assert runs(body) == []


@pytest.mark.parametrize("line", ["python scripts/a.py", "├── `x`; python scripts/a.py"])
def test_a_drawn_tree_hides_no_command_beside_it(line):
    assert runs(fence(f"demo/\n└── scripts/b.ts\n{line}", "")) == [("scripts/a.py",)]


def test_launchers_of_javascript_and_source():
    body = fence("npx -y tsx scripts/b.ts 1\nbun run scripts/b.ts 2\nnpx -y bun scripts/b 3\n. lib/c.sh 4")
    assert runs(body) == [("scripts/b.ts", "1"), ("scripts/b.ts", "2"), ("scripts/b.ts", "3"), ("lib/c.sh", "4")]


def test_a_placeholder_is_a_word_that_is_not_literal():
    (step,) = ask(script_steps, fence("python scripts/a.py <input file> --as json|text [--force] 'a b'"))
    words = [(word.text, word.is_literal) for word in step.launch.script_arguments]
    assert words[0] == ("<input file>", False)
    assert words[1:] == [("--as", True), ("json|text", False), ("[--force]", False), ("a b", True)]


def test_a_document_inherits_the_skill_files_variables():
    guide = {"skills/demo/guide.md": fence("python $TOOL -x")}
    assert runs(fence("export TOOL=scripts/a.py") + "See [it](guide.md).\n", more=guide) == [("scripts/a.py", "-x")]


@pytest.mark.parametrize(
    "value", ["python scripts/a.py", '"python \\"scripts/a.py\\""', ">\n            python\n            scripts/a.py"]
)
def test_a_hook_is_a_step_with_its_place_in_the_file(value):
    header = f"hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: {value}"
    (step,) = ask(load_steps, "Hi\n", header)
    assert (step.origin, step.script.name) == (Origin.HOOK, "scripts/a.py")
    assert step.file.text[slice(*step.launch.script.span)].strip('"\\') == "scripts/a.py"


def test_only_spans_that_are_commands_are_steps():
    steps = ask(steps_of, "Run `git status`, `mytool --all` and `./scripts/a.py`; see `some words`, `a = 1`, `a/b`.\n")
    assert [step.program for step in steps] == ["git", "mytool"]


def test_a_word_knows_its_role():
    def roles(found):
        text = found.file.text
        return [step_word_at(found, found.file, text.index(f"{letter}.txt")).role for letter in "vsaio"]

    expected = [WordRole.VALUE, WordRole.INTERPRETED, WordRole.ARGUMENT, WordRole.INPUT, WordRole.OUTPUT]
    assert ask(roles, fence("V=v.txt python s.txt $(cat a.txt) < i.txt > o.txt")) == expected


@pytest.mark.parametrize("commands", ["a | " * 10_001 + "a", "a;" * 160_000 + " a b" * 80_000], ids=["pipes", "words"])
def test_too_much_shell_text_is_reported(commands):
    assert_finds("over-limit", skill(body=fence(commands)), "warning")


@pytest.mark.parametrize(
    "body",
    [
        fence("python3 scripts/a.py -x", "text"),
        "Run <code>python3 scripts/a.py -x</code>.\n",
        fence('& python "$env:SKILL_DIR\\scripts\\a.py" -x', "powershell"),
    ],
)
def test_steps_in_other_markup(body):
    assert runs(body) == [("scripts/a.py", "-x")]


def test_a_placeholder_may_end_in_a_digit():
    assert runs(fence("python3 scripts/a.py <url/v1> -x")) == [("scripts/a.py", "<url/v1>", "-x")]
    assert runs(fence("python3 scripts/a.py <in.txt 2>errors.txt")) == [("scripts/a.py",)]
