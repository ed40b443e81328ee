import pytest

from tests.support import SKILL, assert_clean, assert_finds, assert_fix, skill

BOTH = "compatibility: macOS or Linux, with nothing to install"


def script(text, header=BOTH):
    body = "Run `bash scripts/run.sh`.\n"
    return {SKILL: skill(header, body), "skills/demo/scripts/run.sh": f"#!/usr/bin/env bash\n{text}\n"}


def snippet(text, header=BOTH, language="bash"):
    return skill(header, f"```{language}\n{text}\n```\n")


def powershell(text, command="powershell.exe -File scripts/run.ps1"):
    return {SKILL: skill(body=f"Run `{command}`.\n"), "skills/demo/scripts/run.ps1": text}


@pytest.mark.parametrize(
    "text", ["declare «-A» a", "«mapfile» -t a < b", "echo «${a,,}»", "a «|&» b", "echo «${a[-1]}»"]
)
def test_bash_4(text):
    assert_finds("needs-newer-bash", script(text), "warning")


@pytest.mark.parametrize(
    "text", ["declare -a a # mapfile", "echo '${a,,}' ${a:-,}", "((BASH_VERSINFO > 3)) && mapfile a"]
)
def test_bash_3(text):
    assert_clean("needs-newer-bash", script(text))


@pytest.mark.parametrize(
    ("header", "severity"),
    [
        ("", "info"),
        ("metadata:\n  openclaw:\n    os: [darwin]", "warning"),
        ("compatibility: macOS and Linux, not Windows", "warning"),
        ("compatibility: Linux; not tested on macOS", None),
        ("compatibility: macOS with bash 4+", None),
    ],
)
def test_the_promise_decides(header, severity):
    if severity:
        assert_finds("needs-newer-bash", script("mapfile a", header), severity)
    else:
        assert_clean("needs-newer-bash", script("mapfile a", header))


def test_a_program_of_macos_is_a_promise():
    assert_finds("needs-newer-bash", script("mapfile a\nosascript -e beep", ""), "warning")


def test_bash_4_in_a_snippet():
    assert_finds("needs-newer-bash", snippet("«mapfile» -t a < b"), "warning")
    assert_clean("needs-newer-bash", snippet("declare -A a"))


@pytest.mark.parametrize(
    "text", ["a | grep «-oP» b", "sed «-i» s/a/b/ c", "sed «-i» '' s/a/b/ c", "a=$(date «-d» now)", "«timeout» 5 a"]
)
def test_an_unportable_command(text):
    assert_finds("unportable-command", script(text), "warning")


@pytest.mark.parametrize(
    "text",
    [
        "sed -i.bak s/a/b/ c; grep -E a; head -n 1 # grep -P",
        "stat -c %s a 2>/dev/null || stat -f %z a",
        "date -d now || python3 now.py",
        "if command -v timeout; then timeout 5 a; fi",
        'if [ "$(uname)" = Linux ]; then sed -i s/a/b/ c; fi',
    ],
)
def test_a_portable_command(text):
    assert_clean("unportable-command", script(text))


def test_an_unportable_snippet():
    assert_finds("unportable-command", snippet("grep «-P» a b"), "warning")
    assert_clean("unportable-command", snippet("grep -P a b", ""))
    assert_clean("unportable-command", snippet("grep -P a b", "compatibility: macOS with GNU grep"))


@pytest.mark.parametrize(
    "text", ["a; «status»=$?", "local «path»=a", "for «path» in a; do b; done", "read -r «status»"]
)
def test_a_name_of_zsh(text):
    assert_finds("reserved-in-zsh", snippet(text), "warning")
    assert_finds("reserved-in-zsh", snippet(text, ""), "info")


def test_other_uses_of_those_names():
    assert_clean("reserved-in-zsh", snippet("a status=short --path=b\nexit_status=1\necho ' status=1'"))
    assert_clean("reserved-in-zsh", snippet("status=1", language="python"))
    assert_clean("reserved-in-zsh", script("status=1"))


@pytest.mark.parametrize(
    ("text", "severity"),
    [('echo "a «—» b"', "error"), ("echo '«→»'", "error"), ("echo '«—»'", "info"), ("a «&&» b", "error")],
)
def test_misread_powershell(text, severity):
    assert_finds("misread-powershell", powershell(text), severity)


@pytest.mark.parametrize("text", ['\ufeffecho "—"', "# —\n<# ' — #>\necho 'a && b'", '#Requires -Version 7\necho "—"'])
def test_sound_powershell(text):
    assert_clean("misread-powershell", powershell(text))


def test_powershell_7_reads_utf8():
    assert_clean("misread-powershell", powershell('echo "—" && a', "pwsh scripts/run.ps1"))


def test_a_byte_order_mark_is_added():
    assert_fix("misread-powershell", powershell('echo "—"'), '\ufeffecho "—"', "safe")


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("## Requirements\n\n- macOS, with nothing to install\n", "warning"),
        ("## Compatibility\r\n\r\nWorks on Linux and macOS.\r\n", "warning"),
        ("### Prerequisites\n* **OS:** stock macOS 14\n", "warning"),
        ("## Requirements\n\n- macOS is not supported\n", "info"),
        ("## Requirements\n\n- jq, which macOS lacks\n\n## Notes\n\n- macOS\n", "info"),
        ("```md\n## Requirements\n- macOS\n```\n", "info"),
    ],
)
def test_a_section_of_requirements_is_a_promise(body, severity):
    project = script("declare -A a", "")
    assert_finds("needs-newer-bash", {**project, SKILL: project[SKILL] + body}, severity)


@pytest.mark.parametrize(
    ("sentence", "severity"),
    [
        ("Lists files. Works on Linux and macOS.", "warning"),
        ("This skill runs on a stock Mac.", "warning"),
        ("Our CI runs on macOS.", "info"),
    ],
)
def test_a_promise_in_a_sentence(sentence, severity):
    files = {**script("mapfile -t a < b"), SKILL: skill(body=f"{sentence}\n\nRun `bash scripts/run.sh`.\n")}
    assert_finds("needs-newer-bash", files, severity)


def test_path_as_a_loop_variable_in_a_zsh_block():
    assert_finds("reserved-in-zsh", snippet('for «path» in *.md; do wc "$path"; done', "", "zsh"), "warning")
