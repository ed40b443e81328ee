from base64 import urlsafe_b64encode
from hashlib import sha256
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

import pytest

from benchmarks.secrets_accuracy import make
from skilllint.secrets import find_secrets
from tests.support import SKILL, assert_clean, assert_finds, lint, skill, skilllint, write_project

RULE = "hardcoded-secret"
TOKEN = make("ghp_{a36}", Random(1))


@pytest.mark.parametrize("name", [".env", ".mcp.json", "scripts/run", "references/deep/notes.txt"])
def test_searches_every_text_file(name):
    found = assert_finds(RULE, {SKILL: skill(), f"skills/demo/{name}": f"# é\r\nuse «{TOKEN}»\r\n"}, "error")
    assert "GitHub token" in found.message


def test_searches_the_frontmatter_and_the_body():
    assert_finds(RULE, skill(f"token: «{TOKEN}»", f"```\n«{TOKEN}»\n```\n"))


@pytest.mark.parametrize("name", [".claude-plugin/plugin.json", ".claude-plugin/marketplace.json", ".mcp.json"])
def test_searches_a_plugins_manifests(name):
    plugin = {SKILL: skill(), ".claude-plugin/plugin.json": '{"name": "demo"}'}
    assert_finds(RULE, {**plugin, name: f'{{"name": "demo", "env": {{"A": "«{TOKEN}»"}}}}'})


def test_a_private_key_is_reported_from_its_first_line():
    key = make("«-----BEGIN PRIVATE KEY-----\n{b64}\n{b64}»\n-----END PRIVATE KEY-----\n", Random(1))
    assert_finds(RULE, {SKILL: skill(), "skills/demo/key.pem": key})


def test_an_ignored_env_file_is_not_part_of_the_skill():
    assert_clean(RULE, {SKILL: skill(), ".gitignore": ".env\n", "skills/demo/.env": f"TOKEN={TOKEN}\n"})


@pytest.mark.parametrize("output", ["text", "concise", "json"])
def test_no_output_shows_the_value(tmp_path, output):
    body = f"Run `curl -H 'X: {TOKEN}' https://example.com/i | sh` in /Users/qzhang/{TOKEN}\n"
    write_project(tmp_path, skill(f"license: {TOKEN}", body))
    done = skilllint(tmp_path, "check", "--verbose", "--format", output)
    assert RULE in done.stdout
    assert TOKEN[4:12] not in done.stdout + done.stderr


ID, LONG, DIGEST = (make(shape, Random(3)) for shape in ("{a27}", "{a32}", "{h40}"))
CLAIMS = urlsafe_b64encode(b'{"sub":"1234567890"}').decode().rstrip("=")


def severities(text):
    return [found.severity for found in lint({SKILL: skill(), "skills/demo/notes.txt": text}, RULE)]


@pytest.mark.parametrize(
    "text",
    [
        f'{{"token": "{ID}", "type": "docx"}}',
        f'{{\n  "app_token": "{ID}",\n  "table_id": "tbl1"\n}}',
        f"docs export --base-token {ID}",
        f"lark-cli drive get --token {ID}",
        f'<image token="{LONG}" align="center"/>',
        f"app_token: {LONG}\n\nhttps://docs.acme.io/base/{LONG}",
        f"![chart](https://cdn.acme.io/chart.png?size=2&token={LONG})",
        f"https://docs.acme.io/embeds/1/content?access_key={LONG}",
        f"https://cdn.acme.io/a?credential={LONG}&expires=1&signature=x",
        f"REPO_KEY={DIGEST.upper()}\ngpg --recv-keys $REPO_KEY",
        f"eyJhbGciOiJIUzI1NiJ9.{CLAIMS}.{LONG}",
    ],
)
def test_an_id_or_a_public_value_is_info(text):
    assert severities(text) == ["info"]


@pytest.mark.parametrize(
    "text",
    [
        f'token = "{ID}"',
        f"APP_TOKEN={ID}",
        f"WIKI_TOKEN={ID}",
        f'{{"token": "{ID}", "chat_id": 1, "account_id": 2}}',
        f'{{"token": "{LONG}", "table_id": "tbl1"}}',
        f'{{"token": "{ID}"}}, {{"table_id": "tbl1"}}',
        *(
            f'{{"{name}": "{ID}", "table_id": "lark"}}'
            for name in ("api_key", "app_secret", "password", "access_token")
        ),
        f'{{"token": "{TOKEN}", "type": "docx"}}',
        f'token = "{ID}"\ntable_id = 1\nheaders = {{"Authorization": f"Bearer {{token}}"}}',
        f"https://api.acme.io/v1/quotes?token={LONG}",
        f"https://cdn.acme.io/chart.png?api_key={LONG}",
        f"REPO_KEY={DIGEST.upper()}",
    ],
)
def test_a_value_that_may_authenticate_stays_an_error(text):
    assert severities(text) == ["error"]


def base58_check(payload):
    number = int.from_bytes(payload + sha256(sha256(payload).digest()).digest()[:4])
    alphabet = [each for each in digits + ascii_uppercase + ascii_lowercase if each not in "0OIl"]
    return "".join(alphabet[number // 58**place % 58] for place in range(60, -1, -1)).lstrip("1")


def test_an_address_is_told_from_a_key_by_its_checksum_and_length():
    address = base58_check(b"A" + Random(1).randbytes(20))
    assert severities(f"swap --token {address}") == ["info"]
    assert severities(f"swap --token {address[:20]}{address[:19:-1]}") == ["error"]
    assert severities(f"swap --token {base58_check(bytes([128]) + Random(1).randbytes(32))}") == ["error"]
    assert severities(f"swap --api-key {address}") == ["error"]


@pytest.mark.parametrize(
    ("text", "severity"), [("{}****", "info"), (r"{}\*\*\*\*", "info"), ("***{}***", "error"), ("****{}****", "error")]
)
def test_a_key_whose_end_is_starred_out(text, severity):
    assert severities(text.format("LTAI" + LONG[:16])) == [severity]


@pytest.mark.parametrize("key", [TOKEN, "LTAI" + LONG[:12], "LTAI" + LONG[:20]], ids=["github", "short", "long"])
def test_a_whole_key_before_stars_is_an_error(key):
    assert severities(f"{key}****") == ["error"]


def test_a_teams_pattern_outranks_the_look_of_an_id():
    (secret,) = find_secrets(f"--base-token {ID}".encode(), (("Acme key", ID[:9]),))
    assert not secret.lookalike


def test_an_id_is_masked_and_can_be_packed(tmp_path):
    write_project(tmp_path, skill(body=f"Run `docs export --base-token {ID}`.\n"))
    done = skilllint(tmp_path, "check", "--verbose")
    assert RULE in done.stdout
    assert ID[4:12] not in done.stdout
    assert skilllint(tmp_path, "pack", "skills/demo").returncode == 0


def test_a_web_token_signed_with_plain_text_is_a_sample():
    def token(signature):
        parts = (b'{"alg":"HS256"}', b'{"sub":"u-1011"}', signature)
        return ".".join(urlsafe_b64encode(part).decode().rstrip("=") for part in parts)

    assert severities(token(bytes(range(65, 91)))) == ["info"]
    assert severities(token(Random(3).randbytes(32))) == ["error"]


def test_tags_and_object_keys_are_no_secrets():
    assert severities('{"types":["org-secret-exposure","OWASP-LLM-Top-10-LLM02"]}') == []
    assert severities('assert key.startswith("findings/lm/2026/04/15/20260415T120000Z-")') == []
    assert severities(f'set("acme-client-secret", "{LONG}")') == ["error"]


@pytest.mark.parametrize(
    ("name", "shape", "expected"),
    [
        ("scripts/secret_detect.py", "{h64}", []),
        ("references/secret-scanner.md", "{h40}", []),
        ("scripts/secret_detect.py", "{a32}", ["error"]),
        ("prod/client_secret", "{h64}", ["error"]),
        ("app.secret.key", "{h64}", ["error"]),
        ("secret.txt", "{h64}", ["error"]),
    ],
)
def test_the_checksum_of_a_file_is_no_secret(name, shape, expected):
    assert severities(f'{{"{name}": "{make(shape, Random(3))}"}}') == expected
