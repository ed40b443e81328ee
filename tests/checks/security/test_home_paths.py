import pytest

from tests.support import SKILL, assert_clean, assert_finds, lint, skill

HOME = "/Users/qzhang"
LEADS = skill(body="Read [the guide](guide.md) and `paths.json`, with `config.yaml`. Run `python3 scripts/example.py`.")


@pytest.mark.parametrize(
    "text",
    [
        "Open `«/Users/qzhang»/notes.md`.",
        "cd «/home/qzhang»",
        "file://«/home/zoë»/a.html",
        "«C:\\Users\\QZhang»\\Desktop",
        '"«c:\\\\users\\\\q.zhang»\\\\x"',
        "/mnt/c«/Users/qzhang»/x",
        "${DIR:-«/home/qzhang»/data}",
    ],
)
def test_finds_a_persons_home(text):
    assert_finds("home-path", {SKILL: skill(), "skills/demo/notes.txt": text})


@pytest.mark.parametrize(
    "text",
    [
        "/Users/you/x /Users/yourname/x /home/user/x /Users/USERNAME/x /Users/jane.doe/x /Users/Shared/x",
        "/Users/<name>/x /home/$USER/x /home/{account}/x /Users/.../x C:\\Users\\%USERNAME%\\x",
        "/home/runner/work /home/node/.cache /home/ubuntu/x /home/linuxbrew/.linuxbrew /home/weights/x /home/vllm/x",
        "https://example.com/home/qzhang/x src/home/widgets/a.ts ./home/widgets/a.ts",
        'GET /Users/qzhang/groups <a href="/home/news/today"> and the /home/news page',
    ],
)
def test_stays_silent(text):
    assert_clean("home-path", skill(body=text))


def test_one_finding_for_each_account():
    found = assert_finds("home-path", skill(body="«/home/qzhang»/a /home/qzhang/b «/home/wli»/c /home/qzhang/d\n"))
    assert len(found.related) == 2


@pytest.mark.parametrize("path", ["C:/Users/Pictures/cat.png", "/Users/dave/a.doc", "/home/db2inst1/ca.pem"])
def test_a_standard_folder_or_account_is_no_person(path):
    assert_clean("home-path", skill(body=f"Open `{path}`.\n"))


def severities(name, text):
    files = {SKILL: skill(body=text)} if name == "SKILL.md" else {SKILL: LEADS, f"skills/demo/{name}": text}
    return [found.severity for found in lint(files, "home-path")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("SKILL.md", f"The notes are in `{HOME}/notes`."),
        ("SKILL.md", f"It was moved. Append to `{HOME}/notes.md`."),
        ("SKILL.md", f"```sh\nexport VAULT={HOME}/vault\n```"),
        ("SKILL.md", f"```sh\nreport > {HOME}/a.txt\n```"),
        ("SKILL.md", f"State: !`report {HOME}/a.txt`"),
        ("guide.md", f"```sh\nreport --rules {HOME}/.claude/skills/demo/rules.txt\n```"),
        ("guide.md", f"```\npython3 {HOME}/sync.py\n```"),
        ("guide.md", f"```sh\ncd {HOME}/app && make\n```"),
        ("guide.md", f"1. Save the report in `{HOME}/reports`."),
        ("SKILL.md", f"See [the notes]({HOME}/notes.md)."),
        ("guide.md", f"It was built in {HOME}/old.\n\nRun `make -C {HOME}/app`."),
        ("scripts/sync.py", f'"""Syncs."""\nVAULT = "{HOME}/vault"\n'),
        ("scripts/sync.py", f'run(\n    """\n    ls {HOME}/vault\n    """\n)\n'),
        ("scripts/example.py", f'open("{HOME}/vault")\n'),
        ("guide.md", f"Run `{HOME}/bin/sync --all`."),
        ("config.yaml", f"vault: {HOME}/vault\n"),
    ],
)
def test_a_path_that_is_used_is_a_warning(name, text):
    assert severities(name, text) == ["warning"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("SKILL.md", f"This was first written in `{HOME}/notes`."),
        ("SKILL.md", f"```sh\npwd\n# Output: {HOME}/app\n```"),
        ("SKILL.md", f"```sh\ntest -f {HOME}/a.json && echo yes\n```"),
        ("SKILL.md", f"```text\n09:04 | created {HOME}/app\n```"),
        ("guide.md", f"Sources\n\n- `{HOME}/Downloads/Best practices - part 1.md`"),
        ("guide.md", f"**Source:** `{HOME}/vault`"),
        ("SKILL.md", f"Give the full path (often `{HOME}/notes`)."),
        ("SKILL.md", f'The user may say "import {HOME}/a.md".'),
        ("SKILL.md", f"- `{HOME}/app` → `app`"),
        ("README.md", f"```sh\ncd {HOME}/app\n```"),
        ("scripts/sync.sh", f'# From cron: {HOME}/sync.sh\necho "${{DIR:-{HOME}/data}}"\n'),
        ("scripts/sync.py", f'"""Usage:\n  sync.py {HOME}/a\n"""\nBIN = which("x") or "{HOME}/x"\n'),
        ("scripts/sync.test.js", f'check("{HOME}/a");\n'),
        ("SKILL.md", f"```sh\nreport --input {HOME}/a.csv\n```"),
        ("SKILL.md", f"```\nDone. Next:\ncd {HOME}/app\n```"),
        ("SKILL.md", f'```json\n{{"cwd": "{HOME}/app"}}\n```'),
        ("SKILL.md", f"It prints `Saved to {HOME}/a.md`."),
        ("guide.md", f"```sh\n$ ls {HOME}/app\nmain.c\n```"),
        ("guide.md", f"```sh\npwd\n{HOME}/app\n```"),
        ("guide.md", f"```sh\nPHOTO={HOME}/a.png\n```"),
        ("other.md", f"```sh\ncd {HOME}/app\n```"),
        ("guide.md", f"```sh\n# Wrong:\ncd {HOME}/app\n```"),
        ("once/convert.py", f'open("{HOME}/a.csv")\n'),
        ("other.yaml", f"vault: {HOME}/vault\n"),
        ("paths.json", f'{{"seen": "{HOME}/vault"}}'),
        ("state/run.json", f'{{"shot": "{HOME}/a.png"}}'),
    ],
)
def test_a_path_that_is_only_mentioned_is_info(name, text):
    assert severities(name, text) == ["info"]


def test_a_manifest_depends_on_its_paths():
    files = {SKILL: skill(), ".claude-plugin/plugin.json": '{"name": "demo"}', ".mcp.json": f'{{"a": "{HOME}/x"}}'}
    assert_finds("home-path", files, "warning")


@pytest.mark.parametrize(
    "block",
    [f"```\n{HOME}/bin/sync --all\n```", f'```python\nopen("{HOME}/a.csv")\n```', f"```yaml\nvault: {HOME}/a\n```"],
)
def test_a_block_is_used_if_the_line_above_says_so(block):
    assert_finds("home-path", skill(body=f"Use this:\n\n{block}\n"), "warning")
    assert_finds("home-path", skill(body=f"The log then shows:\n\n{block}\n"), "info")
    assert_finds("home-path", skill(body=f"Write something like:\n\n{block}\n"), "info")


def test_a_permission_is_info():
    settings = f'{{"permissions": {{"allow": ["Bash(git -C {HOME}/app status)"]}}}}'
    assert_finds("home-path", {".claude/skills/demo/SKILL.md": skill(), ".claude/settings.json": settings}, "info")


@pytest.mark.parametrize(
    ("header", "severity"),
    [
        (f"metadata:\n  source: {HOME}/old", "info"),
        (f"hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: report {HOME}/a", "warning"),
    ],
)
def test_only_a_hook_uses_a_path_in_the_frontmatter(header, severity):
    assert_finds("home-path", skill(header), severity)


def test_a_hosted_workspace_is_no_home():
    assert_clean("home-path", skill(body=f"Open `{HOME}@example.com/notebooks`.\n"))


@pytest.mark.parametrize(("opening", "severity"), [("try:", "info"), ("if True:", "warning")])
def test_a_path_that_opens_a_try_block(opening, severity):
    script = f"{opening}\n    open('{HOME}/a.txt')\n"
    assert_finds("home-path", {SKILL: LEADS, "skills/demo/scripts/load.py": script}, severity)


def test_a_numbered_shared_folder_is_no_person():
    assert_clean("home-path", skill(body="Run `ls /home/data1/x /home/disk02/x /Users/fake2/x`.\n"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("SKILL.md", "```sh\nsource /home/Toolkit/set_env.sh\n```"),
        ("scripts/test.sh", f"probe --cwd {HOME}/a\n"),
        ("guide.md", f"The shape is that of [node.go](file://{HOME}/node.go)."),
    ],
)
def test_a_products_folder_a_test_and_a_citation_are_info(name, text):
    assert severities(name, text) == ["info"]


def test_settings_that_the_user_fills_in_are_info():
    files = {SKILL: skill(body="Run `cp a.example.json a.json`."), "skills/demo/a.example.json": f'["{HOME}/a"]'}
    assert_finds("home-path", files, "info")


@pytest.mark.parametrize("body", ["Call `/Users/Search` first.", "| POST | /Users/Reset/Pin | Resets it. |"])
def test_a_route_under_users_is_no_home(body):
    assert_clean("home-path", skill(body=body))
