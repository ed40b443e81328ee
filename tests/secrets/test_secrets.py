"""Every value here is made at run time, from a shape such as `ghp_{a36}`."""

import base64
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import secrets_accuracy as generated
from skilllint.secrets import find_secrets, mask, pattern_error
from skilllint.secrets.patterns import catalog
from skilllint.syntax.text import decode


def made(shape):
    return generated.make(shape, Random(shape))


def marked(text, extra=()):
    """`text` with « and » around each secret."""
    for secret in reversed(find_secrets(text.encode(), extra)):
        start, end = secret.span
        text = f"{text[:start]}«{text[start:end]}»{text[end:]}"
    return text


def unmarked(text):
    return text.replace("«", "").replace("»", "")


@pytest.mark.parametrize("shape", generated.PROVIDER_SHAPES)
def test_knows_a_providers_token_without_a_name(shape):
    text = made(f"Café 🙂: use «{shape}» here")
    assert marked(unmarked(text)) == text


@pytest.mark.parametrize("syntax", generated.ASSIGNMENTS)
def test_finds_a_random_value_in_each_syntax(syntax):
    text = made(syntax.replace("NAME", "ACME_API_KEY").replace("«»", "«{a32}»"))
    assert marked(unmarked(text)) == text


@pytest.mark.parametrize(
    "shape",
    [
        *(place.replace("«»", f"«{shape}»") for place, shape in generated.PLACES),
        "id = «AKIA{u16}»\nsecret = «{b40}»",
        "Access key ID,Secret access key\r\n«AKIA{u16}»,«{b40}»\r\n",
        "\ufeffTOKEN=«{h40}»\r\nOTHER_TOKEN=«{h40}»\r\n",
        "API_KEY=\nS3_SECRET=«{a30}»",
        "?key=main&v=2a&token=«{h32}»#top",
        "SECRET_KEY = '«{l12}(^{l12}=&!{l12})»'",
        "SECRET_KEY = '«{l6}#{l6}^{l6}&{l6}!{l6}*{l6}»'",
        "postgres://app:«Harbour{d4}!»@db.acme.io/app",
        "postgres://app:«{a20}»@localhost/app",
        "https://«{h40}»@git.acme.io/app.git",
        "curl -u «{a32}»: $URL",
        'requests.get(url, auth=("bot", "«{a20}»"))',
        'Client("AC{h32}", "«{h32}»")',
        'AcsClient("«LTAI{a20}»", "«{a30}»", "cn-hangzhou")',
        'Credential("«AKID{a32}»", "«{a32}»")',
        'Client("«SK{h32}»", "«{a32}»")',
        'gh secret set DEPLOY_TOKEN --body "«{a32}»"',
        'smtp.login("bot@acme.io", "«{a20}»")',
        "CREATE USER app IDENTIFIED BY '«{a20}»';",
        'ConvertTo-SecureString "«{a20}»" -AsPlainText',
        'echo "«{a20}»" | docker login -u bot --password-stdin',
        "db.acme.io:5432:app:bot:«{a20}»",
        '"args": [\n  "--api-key",\n  "«{a32}»"\n]',
        "args:\n  - --token\n  - «{h40}»",
        "wss://eth-mainnet.g.alchemy.com/v2/«{a32}»",
        "https://mainnet.infura.io/v3/«{h32}»",
        "wandb login «{h40}»",
        '"kty": "EC", "x": "{w43}", "d": "«{w43}»"',
        '<meta name="api-token" content="«{a32}»">',
        "bot:«{a20}»@tcp(db.acme.io:3306)/app",
        "SSH_PASS=«{a20}»\nCATALOG_TOKEN=«{a32}»",
        "requirepass «{a20}»",
        "ACME_TOKEN=«secret_{a43}»\nACME_SECRET=«token-{h32}»",
        "密码：«{a20}»。",
        'GMAIL_APP_PASSWORD="«{}»"'.format(" ".join("".join(Random(n).choices("bdfgjkqvwxz", k=4)) for n in range(4))),
        "Cookie: theme=dark; session=«{a40}»",
        "API Key：«{a32}»",
        'weather_key = "«{h32}»"',
        '"key": "ACME_TOKEN",\n  "value": "«{a32}»"',
        "machine api.acme.io login bot password «{a24}»",
        'define(\r\n\t"DB_PASSWORD",\r\n\t"«{p18}»"\r\n);',
        'set(config(),\n  "ACME_TOKEN",  # for staging\n  "«{h32}»")',
        'getenv(\n  "ACME_TOKEN",\n  default="«{a32}»",\n)',
        'os.getenv("ACME_TOKEN")\n    or "«{a32}»"',
        'process.env.ACME_TOKEN\n  ?? "«{a32}»"',
        'env::var("ACME_TOKEN")\n    .unwrap_or("«{a32}»")',
        'ENV.fetch("ACME_TOKEN") { "«{a32}»" }',
        'password = SecretStr("«{a20}»")',
        "tool --token \\\n  «{a32}»",
        'smtp.login(\n    user,\n    "«{a20}»",\n)',
        "{ name: 'ACME_TOKEN', value: '«{a32}»' }",
        "<key>Password</key><string>«{a14}»</string>",
        "<name>db.password</name>\r\n  <value>«{a14}»</value>",
        '<setting name="ApiKey" serializeAs="String">\n  <value>«{h32}»</value>',
        '<add key="ApiKey"\n     value="«{h32}»" />',
        '<add value="«{h32}»" key="ApiKey" />',
        "<add value='«{p16}»'\r\n     key='Db:Password'/>",
        '<input name="password" type="hidden" value="«{a16}»">',
        "<input id='api_token' readonly\r\n  class='wide' value='«{a32}»'/>",
        '<input value="«{a16}»" type="hidden" name="password">',
        '<meta-data android:value="«{a32}»" android:name="com.acme.API_KEY" />',
        '<Setting Value = "«{a32}»" Name = "ClientSecret" />',
        '<add value="{a32}" key="Theme" /><add value="«{a32}»" key="ApiKey" />',
        '<add value="{a32}" /><add key="ApiKey" value="" />',
        '<add value="{a32}" key="PublicKey" /><add value="YOUR_API_KEY_HERE" key="ApiKey" />',
        "<password><![CDATA[«{a20}»]]></password>",
        "<tr><th>Password</th><td>«{a14}»</td></tr>",
        "Host\tPassword\tNote\r\ndb\t«{p16}»\tmain\r\nweb\t«{a16}»\t\r\n",
        '\ufeff"Name","Password"\n"Doe, Jo","«{a8};{a8}»"\n',
        "Host,Password (staging)\ndb,«{a16}»",
        "Password;Größe\n«{a16}»;3",
        "name, api_key, plan\nacme, «{h32}», free",
        "User | Password\n--- | ---\nbob | `«{a16}»`\n",
        "| Use | Password |\n|-|-|\n| a \\| b | «{a16}» (old) |\n",
        "USER    PASSWORD\n----    --------\nbob     «{a16}»\n",
        "<tr><th>User</th><th>Password</th></tr>\n<tr><td>bob</td><td><code>«{a16}»</code></td></tr>",
        "INSERT INTO users (name, made, password)\nVALUES ('a, b', now(), '«{a16}»'), ('c', 1, '«{a16}»');",
        "'«{p16}»' |\n  convertto-securestring -AsPlainText",
        "ConvertTo-SecureString -AsPlainText -Force -String '«{a16}»'",
        "echo 'root:«{a16}»' | sudo chpasswd",
        "printf '%s' «{a16}» | docker login --password-stdin",
        'sudo -S true <<< "«{a16}»"',
        "MNEMONIC=«{words}»\nother=1",
        "Wallet.fromPhrase(\n  '«{words}»'\n)",
        "**Recovery phrase:** `«{words} {words} zoo»`",
        "seed_phrase: >\n  «{words}»\n",
        "ACME_TOKEN=«{a20}!{a30}»",
        "OKTA_ORG=acme.okta.com\nclient(org, '«00{w40}»')",
        "authDomain=acme.firebaseapp.com\nGEMINI_API_KEY=«AIza{w35}»",
        'init({ authDomain: "a" });\nnew GoogleGenAI({ apiKey: "«AIza{w35}»" })',
        '{ authDomain: "a", geminiApiKey: "«AIza{w35}»" }',
        "firebase:\n  authDomain: a\ngemini:\n  apiKey: «AIza{w35}»",
        "key: |\n  -----BEGIN EC PRIVATE KEY-----\n  «{b64}\n  {b64}\n  {b6}==»\n  -----END EC PRIVATE KEY-----",
        "-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,{h32}\n\n«{b64}\n{b64}»",
    ],
)
def test_marks_each_value_and_nothing_else(shape):
    text = made(shape)
    assert marked(unmarked(text)) == text


@pytest.mark.parametrize(
    "shape",
    [
        *generated.HARMLESS_TEXTS,
        *(f'API_TOKEN="{value}"\npassword: {value}' for value in generated.PLACEHOLDERS),
        *(f"{name}: {{a32}}" for name in generated.HARMLESS_NAMES),
        "date -u +%Y-%m-%dT%H:%M:%SZ",
        "shared_secret = X25519(my_private, their_public)",
        "Preference key: `includeFullVideoInAi`",
        "gpg --recv-keys {h40}",
        'privateKey: "{a24}..."',
        "lib/pwd.py,sha256={w43},861",
        'password: "MyS3cur3P4ssw0rd!"',
        "Fixed the token refresh in {h40}",
        "Access token: {a8}...{a8}",
        "Sec-WebSocket-Key: {b22}==",
        "redis://:s3cr3t-p4ss@cache.acme.io",
        'firebase = { apiKey: "pk_{a30}", authDomain: "acme.firebaseapp.com" }',
        "| Token | Use |\n|---|---|\n| color-gray-100 | Borders |",
        "AKIA{u9}EXAMPLE",
        "Secret Key: `[a-zA-Z0-9/+=]+`",
        '[\n  "token",\n  "{a32}"\n]',
        "![](https://files.acme.io/o/a.png?alt=media&token={h8}-{h4}-{h4}-{h4}-{h12})",
        "<Key>TH1{h8}-{h4}-{h4}-{h4}-{h12}{h8}-{h4}-{h4}-{h4}-{h12}</Key>",
        "Pass S3/GCS/Azure URIs as they are",
        "| Check | Pass |\n|---|---|\n| Encryption | SSEAlgorithm set |",
        "password: " + base64.b64encode(b"admin").decode(),
        "gpg --armor --export-secret-keys {h16} > key.asc",
        '"head_at_last_pass": "{h40}"',
        "https://stat.acme.io/download?fileDnKey={a40}",
        r"sed -n 's#mysql://[^:]*:\([^@]*\)@.*#\1#p'",
        "Rotated the API key in {h40}",
        '"startDateKey": "F{h24}"',
        "--folder-key {h8}-{h4}-{h4}-{h4}-{h12}",
        "PROJECT_KEY={h8}-{h4}-{h4}-{h4}-{h12}",
        "DataFrame <op=ILoc, key={h32}>",
        '<input name="authenticity_token" value="{a40}">',
        "https://charts.acme.io/svg?sealed_token={a40}",
        'did: "did:key:z6Mk{a40}"',
        "Use `Keys.secretKeyFor(SignatureAlgorithm.HS256)`",
        '"credential": "base64encodedhmac=="',
        "The key is in 1Password `{a26}`",
        '"LookupRecordSourceKey": "Catalog/{h32}"',
        '"parentKey": "Product2/{h8}-{h4}-{h4}-{h4}-{h12}"',
        'call([\n  "ACME_TOKEN",\n  "{a32}"\n])',
        "<key>PublicKey</key>\n<string>{a32}</string>",
        "User,Password hash\nbob,{a32}\n",
        "User,Password\nbob,changeme123\n\nbuild,{a16}\n",
        "id,key\n1,{a32}\n",
        "Reset the password, then\n{a16} is printed, once\n",
        "MNEMONIC=" + "test " * 11 + "junk",
        "mnemonic: abandon ability able about above absent absorb abstract absurd abuse access accident",
        "Seed phrase: never share these words with anyone who asks for them over chat",
        "BSA_{u26}",
        "FAuth: TxyzREST_OAuth2_Session;",
        "getPassword('ecdsaNistp384SigningKey')",
        "token_source: _gcp.GcpIAMTokenSource | None",
        "api_key=sk-live-" + "QQQQRRRR" + "{a12}",
        "bucket: acme-api-{uuid}",
        "pk_live_{l34}",
        'const apiKey = "AIza{w35}";\nconst authDomain = "a";',
        'firebase = {\n  "authDomain": `${id}.firebaseapp.com`,\n  "apiKey":\n    "AIza{w35}"\n}',
        "authDomain=acme.firebaseapp.com\nVITE_FIREBASE_API_KEY=AIza{w35}",
        '{ apiKey: process.env.KEY || "AIza{w35}", authDomain: "a" }',
        "The app password is sent only once here",
        "GGCAT" + "ACCA" + "ACAGTACGACTGTTCA",
        "watch --token-pair 1:0x{h40}",
        "token_bytes = layout.Int32.width",
        "describe({ key: vr.ORG_ISV_DEBUGGER_URL })",
    ],
)
def test_stays_silent(shape):
    assert find_secrets(made(shape).encode()) == []


def test_a_firebase_web_key_is_public():
    assert find_secrets(made('{ apiKey: "AIza{w35}", authDomain: "acme.firebaseapp.com" }').encode()) == []


def test_a_seed_phrase_may_be_a_list():
    words = made("{words}").split()
    for between in ('", "', "\n2. ", "\n"):
        assert marked(f'mnemonic = ["{between.join(words)}"]') == f'mnemonic = ["«{between.join(words)}»"]'


def test_every_format_names_its_source():
    for entry in catalog()["formats"]:
        project, _, rule = entry["source"].partition(": ")
        assert project.startswith("https://") or (rule and project in catalog()["sources"]), entry["kind"]


@pytest.mark.parametrize("invisible", "\0\x08\xad\u034f\u180e\u200b\u200d\u202e\u2060\u3164\ufe0f\ufeff\U000e0041")
@pytest.mark.parametrize("shape", ["é «ghp_{a36}» x", "TOKEN=«{h32}»", "«B-1234»"])
def test_an_invisible_character_hides_nothing(shape, invisible):
    text = made(shape)
    for at in range(text.index("«") + 2, text.index("»")):
        split = text[:at] + invisible * 2 + text[at:]
        assert marked(unmarked(split), (("badge", r"B-\d{4}"),)) == split


def test_utf16_appended_to_a_file_is_searched():
    first, second = made("ghp_{a36}"), made("{h32}")
    text = (b"A=1\n" + f"x {first}\r\nTOKEN={second}\r\n".encode("utf-16-le")).decode()
    assert marked(text).replace("\0", "") == f"A=1\nx «{first}»\r\nTOKEN=«{second}»\r\n"


def test_documented_samples_are_silent():
    for fragment in catalog()["sample_fragments"].split():
        assert find_secrets(f'API_KEY="{fragment}{made("{a20}")}"'.encode()) == []


def test_an_encoded_placeholder_is_silent():
    assert find_secrets(b"SECRET=whsec_" + base64.b64encode(b"a test secret for signing")) == []
    assert find_secrets(b"api-key: " + base64.b64encode(b"my-api-key")) == []


def test_a_pattern_that_detects_a_key_is_no_key():
    assert find_secrets(f'"regex": "AGE-SECRET-KEY-1[{made("{u32}")}]{{58}}"'.encode()) == []


def test_the_most_telling_kind_names_a_value():
    [secret] = find_secrets(made("Authorization: Bearer ghp_{a36}").encode())
    assert secret.kind == "GitHub token"


def test_offsets_hold_after_bytes_that_are_not_utf8():
    token = made("npm_{a36}")
    data = b"\xff\xe2\x82 caf\xe9 " + token.encode()
    [secret] = find_secrets(data)
    assert decode(data)[secret.span.start : secret.span.end] == token


def test_finds_every_one_of_many():
    assert len(find_secrets(made("TOKEN={h32} sk_live_{a24}\n" * 1000).encode())) == 2000


def test_accuracy_on_generated_cases():
    assert len(generated.mistakes(generated.secret_case, seed=7, count=1000)) <= 20
    assert len(generated.mistakes(generated.look_alike_case, seed=7, count=1000)) <= 20


def test_a_teams_own_patterns():
    extra = (("badge", r"B-\d{4}"), ("door code", r"tür=(?P<secret>\d+)"), ("nothing", "z*"))
    assert marked("B-1234 tür=99", extra) == "«B-1234» tür=«99»"


def test_says_why_a_pattern_is_unusable(capfd):
    assert pattern_error(r"B-\d{4}") is None
    assert "(?=" in pattern_error("(?=x)")
    assert capfd.readouterr().err == ""


def test_mask_keeps_length_and_line_ends():
    text = "é\udc80 " + made("-----BEGIN PRIVATE KEY-----\r\n{b64}\r\n{b64}\r\n")
    assert mask(text) == "é\udc80 -----BEGIN PRIVATE KEY-----\r\n" + ("*" * 64 + "\r\n") * 2


PIECES = ["token", "password", "=", ": ", '"', "\n", "|", "---", "://", "@", "é", " -u ", "Basic ", "ghp_", "\\n"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*map(str.encode, PIECES), made("{a36}").encode()]) | st.binary(max_size=3)))
def test_spans_are_ordered_and_inside_the_text(pieces):
    data = b"".join(pieces)
    edges = [0, *(edge for secret in find_secrets(data) for edge in secret.span), len(decode(data))]
    assert edges == sorted(edges)
