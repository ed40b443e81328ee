import pytest

from skilllint.fs import bash
from tests.support import SKILL, Executable, assert_clean, assert_finds, assert_fix, skill

SCRIPT = "skills/demo/scripts/run.sh"
BASH = "#!/usr/bin/env bash\n"
needs_bash = pytest.mark.skipif(bash.ask_bash(b"") is None, reason="there is no bash")


def project(script, command="bash scripts/run.sh"):
    return {SKILL: skill(body=f"```bash\n{command}\n```\n"), SCRIPT: Executable(script)}


@needs_bash
@pytest.mark.parametrize(
    "text",
    [
        "if true; then\n«  echo a»\n",
        "echo a\n«fi»\n",
        "if true; then\n  # nothing\n«fi»\n",
        "f() {\n«}»\n",
        '«echo "a»\necho b\n',
        "«true;; echo a»\n",
        "true\n«  && echo a»\n",
        "«echo a (b)»\n",
        "«for f in *.a 2>/dev/null; do»\n  :\ndone\n",
        "if true; then\nexit 1\n«done»\n",
        "echo é\r\n«fi»\r\n",
    ],
)
def test_a_syntax_error(text):
    assert_finds("invalid-shell", project(BASH + text), "error")


@needs_bash
def test_a_here_document_that_never_ends():
    assert_finds("invalid-shell", project(BASH + "«cat <<END»\n  a\n  END\necho b\n"), "warning")


@needs_bash
@pytest.mark.parametrize(
    "text",
    [
        BASH + 'echo $((10#$H)) "${T:$A:$B}"; [ "$a" $op "$b" ]\n',
        BASH + "shopt -s extglob\ncase a in @(a|b)) echo;; esac\n",
        BASH + "tail -n +4 $0 | tar xz\nexit 0\n)( ' data\n",
        BASH + "if true; then\r\n  echo a\r\nfi\r\n",
        BASH + "{% if tidy %}\nfi\n",
        "#!/bin/zsh\nfor f (*.a) print ${(U)f}\n",
    ],
)
def test_what_parses(text):
    assert_clean("invalid-shell", project(text))


@needs_bash
def test_bash_runs_nothing(tmp_path, monkeypatch):
    (tmp_path / "start").write_text(f"touch {tmp_path}/ran\n")
    monkeypatch.setenv("BASH_ENV", str(tmp_path / "start"))
    assert bash.ask_bash(f"set +n\ntouch {tmp_path}/ran\n: $(touch {tmp_path}/ran)\nfi\n".encode()).line == 4
    assert not (tmp_path / "ran").exists()


def test_without_bash_a_doubt_is_an_info(monkeypatch):
    monkeypatch.setattr(bash, "_bash", lambda: None)
    assert_finds("invalid-shell", project(BASH + "echo a\n«fi»\n"), "info")


def test_a_script_past_the_limit_is_reported():
    assert "limits" in assert_finds("invalid-shell", project(BASH + "a|" * 20_000), "info").message


@pytest.mark.parametrize(
    "line",
    [
        "«[[» -f a ]]",
        "a=«(1 2)»",
        'echo "«${BASH_SOURCE[0]}»"',
        "echo «${a//b/c}»",
        "echo «${a:0:2}»",
        "«source» ./a",
        "set -euo «pipefail»",
        '[ "$a" «==» b ]',
        "cat «<<<» a",
        "«function» f { :; }",
        "true «&>»/dev/null",
        "read «-rs» a",
    ],
)
def test_a_bashism(line):
    assert_finds("bashism-in-sh", project(f"#!/bin/sh\n{line}\n", "./scripts/run.sh"), "error")


@pytest.mark.parametrize(
    "line",
    [
        'echo "${a:-b}" ${a#*/} ${a%/*} ${#a} ${a:+c} $((1 + (2))) "${BASH_SOURCE:-$0}" "$!"',
        "sed 's/[[:space:]]//' # [[ a ]]",
        "f() { local a; read -r a; }",
        "(set -o pipefail) 2>/dev/null && set -o pipefail",
        '[ -n "$BASH_VERSION" ] || exec bash "$0"\n[[ -f a ]]',
        "cat <<'END'\n[[ ${a[0]} ]]\nEND",
    ],
)
def test_posix(line):
    assert_clean("bashism-in-sh", project(f"#!/bin/sh\n{line}\n", "./scripts/run.sh"))


def test_a_bashism_is_harmless_where_steps_name_bash():
    assert_finds("bashism-in-sh", project("#!/bin/sh\n[[ -f a ]]\n"), "info")
    assert_fix("bashism-in-sh", project("#!/bin/sh\n[[ -f a ]]\n"), BASH + "[[ -f a ]]\n", "unsafe")


@pytest.mark.parametrize(
    "text",
    [
        BASH + "set -euo pipefail\nn=0\n«((n++))»\n",
        BASH + "set -o errexit\nn=0\n[ -f a ] && «(( n++ ))»\n",
        "#!/bin/bash -e\nn=0\nif true; then «let n++»; fi\n",
        BASH + "f() { «((n++))»; }\nset -e\nn=0\nmain() { f; }\nmain\n",
        BASH + "set -e\nset +e\ntrue\nset -e\nf() { local n=0; «((n++))»; }\nf\n",
    ],
)
def test_a_fatal_increment(text):
    assert_finds("increment-under-errexit", project(text), "error")


@pytest.mark.parametrize(
    "text",
    [
        "n=0\n((n++))",
        "set -e\nn=1\n((n++))",
        "n=0\nf() { ((n++)); }\nold=$-; set +e\n[[ $old == *e* ]] && set -e\nf",
        "set -e\nn=0\n((n++)) || true\n((n++)) && echo\n((++n))\n: $((n++))\n# ((n++))\necho '((n++))'",
        "set -e\nn=0\nif ((n++)); then :; fi\nfor ((n = 0; n < 2; n++)); do :; done",
        "set -e\nn=0\nset +e\n((n++))",
        "set -e\nn=0\nf() { ((n++)); }\nf || true\nif f; then :; fi\na=$(f)",
    ],
)
def test_a_harmless_increment(text):
    assert_clean("increment-under-errexit", project(f"{BASH}{text}\n"))


def test_every_increment_is_fixed():
    start = BASH + "set -e\na=0 b=0\n"
    assert_fix("increment-under-errexit", project(start + "((a++))\n((b++))\n"), start + "a=$((a + 1))\nb=$((b + 1))\n")
