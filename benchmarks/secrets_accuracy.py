"""Measures the secret scanner on generated secrets and look-alikes, each set in one of many syntaxes.

Run it as `python benchmarks/secrets_accuracy.py [--seed N] [--cases N]`. Every value is made up at run time.
"""

import argparse
import base64
import json
import re
import string
import uuid
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from skilllint.secrets import find_secrets

ALPHABETS = {
    "a": string.ascii_letters + string.digits,
    "b": string.ascii_letters + string.digits + "+/",
    "d": string.digits,
    "h": "0123456789abcdef",
    "l": string.ascii_lowercase + string.digits,
    "p": string.ascii_letters + string.digits + "!#$%^&*@-_+",
    "u": string.ascii_uppercase + "234567",
    "w": string.ascii_letters + string.digits + "-_",
}
# In a shape, `{a32}` is 32 random characters of alphabet `a`.
PROVIDER_SHAPES = """
sk-ant-api03-{w93}AA sk-proj-{w74}T3BlbkFJ{w74} sk-{a20}T3BlbkFJ{a20} sk-or-v1-{h64} hf_{a34} gsk_{a52} xai-{a80}
pplx-{a48} r8_{a37} nvapi-{w64} pcsk_{a6}_{a63} lsv2_pt_{h32}_{h10} tvly-dev-{a32} AKIA{u16} ASIA{u16} AIza{w35}
GOCSPX-{w28} ya29.{w120} 1//0{w80} {a3}8Q~{w34} LTAI{a20} dop_v1_{h64} HRKU-AA{w58} fo1_{w43} nfp_{a36} vcp_{a56}
sbp_{h40} sb_secret_{w31} pscale_tkn_{w43} dapi{h32} hvs.{w95} {a14}.atlasv1.{a67} pul-{h40} dp.st.prd.{a43}
tskey-auth-{a12}-{a32} ghp_{a36} gho_{a36} ghs_{a36} github_pat_{a22}_{a59} glpat-{w20} glrt-{w20} ATATT3{w180}
npm_{a36} pypi-AgEIcHlwaS5vcmc{w120} rubygems_{h48} oy2{l43} dckr_pat_{w27} xoxb-{d12}-{d13}-{a24}
xoxp-{d12}-{d12}-{d13}-{h32} xapp-1-A{u10}-{d13}-{h64} {d10}:AA{w33} M{a23}.{w6}.{w38} SK{h32} sk_live_{a24}
rk_live_{a99} sk_test_{a99} whsec_{a32} sq0atp-{w22} shpat_{h32} SG.{w22}.{w43} key-{h32} {h32}-us{d2}
xkeysib-{h64}-{a16} re_{a8}_{a24} ntn_{d11}{a35} secret_{a43} lin_api_{a40} figd_{w40} pat{a14}.{h64}
pat-na1-{uuid} PMAK-{h24}-{h34} sntryu_{h64} glsa_{a32}_{h8} NRAK-{u27} phx_{a43} {jwt}
AQ.Ab8RN6{w44} pk_{h34} pk_{a6}_{h34} pk_{d8}_{u32} 00D{a12}!AQ{a40}.{w50}{a3} 5Aep861{a40}.{a40} $aact_prod_{a155}
sk-api-{w119} bkct_{a10}.{a62} bkua_{h40} sqco_{a59} xoxd-{b120}== xoxd-{a40}%2B{a60}%3D figp_{w48} NRIQ-{w25} BSA{w28}
rpa_{u40}{a6} mdb_sa_sk_{w40} ddp_{a36} essu_{a90}== api-{uuid} sdk-{uuid} 1000.{h32}.{h32} {h32}FFFFNRAL vck_{w56}
ghs_{d7}_eyJ{w30}.eyJ{w80}.{w86} mlsn.{a64} napi_{a64}
""".split()  # noqa: SIM905
UNMARKED_SHAPES = ["{a20}", "{a32}", "{a40}", "{h32}", "{h40}", "{h64}", "{l32}", "{b43}=", "{w43}", "{uuid}"]
SEED_WORDS = """
acid barrel canyon dizzy elbow fossil giraffe hover ivory jungle kiwi lizard mango nephew oyster pencil quiz ribbon
sponge tunnel umbrella velvet walnut zebra
""".split()  # noqa: SIM905
PASSWORD_SHAPES = ["{a12}", "{a16}", "{a24}", "{p14}", "{p20}"]
SECRET_NAMES = """
API_KEY ACME_API_KEY apiKey api_key SECRET_KEY client_secret clientSecret AUTH_TOKEN access_token token JWT_SECRET
AWS_SECRET_ACCESS_KEY DD_APP_KEY OPENWEATHER_KEY ENCRYPTION_KEY refreshToken SECRET_KEY_BASE x-api-key AZURE_PAT
""".split()  # noqa: SIM905
PASSWORD_NAMES = ["password", "DB_PASSWORD", "PGPASSWORD", "smtp_pass", "adminPassword", "MYSQL_PWD", "passphrase"]
ASSIGNMENTS = [
    "NAME=«»",
    'export NAME="«»"',
    "NAME: «»",
    "  NAME: '«»'  # for staging",
    '{"NAME": "«»", "retries": 3}',
    '"{\\"NAME\\": \\"«»\\"}"',
    'NAME: str = "«»"',
    "const NAME = '«»';",
    'NAME := "«»"',
    "'NAME' => '«»',",
    'os.environ["NAME"] = "«»"',
    'os.getenv("NAME", "«»")',
    'process.env.NAME || "«»"',
    '"${NAME:-«»}"',
    '$env:NAME = "«»"',
    "tool --NAME «» --verbose",
    "tool --NAME=«»",
    "| `NAME` | `«»` |",
    "| Service | NAME |\n|---|---|\n| Billing | «» |",
    "- **NAME**: `«»`",
    "The NAME for staging is `«»`.",
    "Set NAME to «» first.",
    "<NAME>«»</NAME>",
    "- name: NAME\n  value: «»",
    'k = os.getenv(\n    "NAME",\n    "«»",\n)',
    'os.getenv("NAME", default="«»")',
    "<key>NAME</key>\n<string>«»</string>",
    "User,NAME\nbob,«»\n",
]
ANYWHERE = ["Use `«»` when asked.", "«»", 'client = Client("«»")', "# was: «»", 'curl -H "X-Acme: «»" $URL']
PLACES = [
    ("postgres://app:«»@db.acme.io:5432/app", "{a16}"),
    ("mongodb+srv://svc:«»@cluster0.k3x9q.mongodb.net/", "{a12}"),
    ("redis://:«»@10.2.3.4:6379", "{h32}"),
    ("git clone https://deploy:«»@git.acme.io/app.git", "{w20}"),
    ("https://api.acme.io/v1/items?api_key=«»&limit=5", "{h32}"),
    ("https://api.acme.io/v1/items?q=1&key=«»", "{a32}"),
    ('curl -H "Authorization: Bearer «»" $URL', "{a40}"),
    ('{"Authorization": "Token «»"}', "{h40}"),
    ("Authorization: Basic «»", "{basic}"),
    ("Authorization: SSWS «»", "00{w40}"),
    ('$p = "«»" | ConvertTo-SecureString -AsPlainText -Force', "{a18}"),
    ("curl -u admin:«» $URL", "{a16}"),
    ('MNEMONIC="«»"', "{words}"),
    ("mysql -u app -p«» shop", "{a14}"),
    ("Server=db;User Id=app;Password=«»;Encrypt=true", "{a16}"),
    ("AccountName=acme;AccountKey=«»;EndpointSuffix=core.windows.net", "{b86}=="),
    ("https://hooks.slack.com/services/«»", "T{u10}/B{u10}/{a24}"),
    ("https://discord.com/api/webhooks/«»", "{d18}/{w68}"),
    ("-----BEGIN RSA PRIVATE KEY-----\n«»\n-----END RSA PRIVATE KEY-----", "MIIE{b60}\n{b64}\n{b64}\n{b10}=="),
    ('"private_key": "-----BEGIN PRIVATE KEY-----\\n«»\\n-----END PRIVATE KEY-----\\n"', "MIIE{b60}\\n{b64}\\n{b23}="),
]
PLACEHOLDERS = """
<your-api-key> YOUR_API_KEY_HERE ${ACME_API_KEY} $ACME_TOKEN {{secrets.token}} changeme REPLACE_WITH_YOUR_KEY_2
my-super-secret-value-123 test-token-1234567890 P@ssw0rd123 SecurePass123! op://vault/item/credential sk-... ********
sk-ant-api03-{a6}... ghp_{x36} sk_live_{x24} AKIA{X16} xoxb-your-bot-token-goes-right-here {x32} a1b2c3d4e5f6a7b8c9d0
00000000-0000-0000-0000-000000000000 process.env.S3_SECRET settings.oauth2ClientSecret base64.b64decode(raw)
/run/secrets/k8s_db_password projects/p1/secrets/db-v2/versions/3 pk_live_{a24} pk_test_{a99} phc_{a43} [REDACTED]
sb_publishable_{w22} $2b$12${a53} {anon} arn:aws:secretsmanager:us-east-1:{d12}:secret:db-{a6} eyJhbGciOiJIUzI1NiJ9...
""".split()  # noqa: SIM905
HARMLESS_NAMES = """
commit sha256 checksum request_id client_id signature public_key publishableKey NEXT_PUBLIC_MAPS_KEY site_key key_id
idempotency_key cache_key nextPageToken token_address password_hash secret_name etag author_id keyFingerprint
""".split()  # noqa: SIM905
HARMLESS_TEXTS = [
    "postgres://postgres:postgres@localhost:5432/app",
    "amqp://guest:guest@rabbitmq:5672",
    "mysql://user:password@db.acme.io/shop",
    "https://x-access-token:${GITHUB_TOKEN}@github.com/acme/app.git",
    "mongodb+srv://<user>:<password>@cluster0.mongodb.net",
    'curl -u "$USER:$PASSWORD" $URL',
    "docker run -u 1000:1000 app@sha256:{h64}",
    "uses: actions/checkout@{h40}",
    '"integrity": "sha512-{b86}=="',
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI{b43} deploy",
    "-----BEGIN PUBLIC KEY-----\nMIIBIjAN{b56}\n{b64}\n-----END PUBLIC KEY-----",
    "-----BEGIN RSA PRIVATE KEY-----\nMIIE{b20}...\n-----END RSA PRIVATE KEY-----",
    "![logo](data:image/png;base64,{b900})",
    "Stripe-Signature: t={d10},v1={h64}",
    "https://{h32}@o{d6}.ingest.sentry.io/{d7}",
    "https://hooks.slack.com/services/T00000000/B00000000/{X24}",
    "TWILIO_ACCOUNT_SID=AC{h32}",
    'token: "0x{h40}"',
    '{"key": "{uuid}"}',
    "max_tokens: {d4}",
]


class Case(NamedTuple):
    recipe: str
    text: str
    secret: str | None


def make(shape: str, random: Random) -> str:
    """A new value of a shape. Beside the alphabets, `x` and `X` repeat that letter."""

    def encoded(value: object) -> str:
        return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")

    def jwt(role: str) -> str:
        return f"{encoded({'alg': 'HS256'})}.{encoded({'role': role})}.{make('{w43}', random)}"

    special: dict[str, Callable[[], str]] = {
        "uuid": lambda: str(uuid.UUID(int=random.getrandbits(128), version=4)),
        "words": lambda: " ".join(random.sample(SEED_WORDS, 12)),
        "jwt": lambda: jwt("admin"),
        "anon": lambda: jwt("anon"),
        "basic": lambda: base64.b64encode(make("deploy:{a16}", random).encode()).decode(),
    }

    def fill(slot: re.Match[str]) -> str:
        if slot[3]:
            return special[slot[3]]()
        return "".join(random.choices(ALPHABETS.get(slot[1], slot[1]), k=int(slot[2])))

    return re.sub(r"\{(?:(\w)(\d+)|(uuid|words|jwt|anon|basic))\}", fill, shape)


def secret_case(random: Random) -> Case:
    def assignment(names: list[str]) -> str:
        return random.choice(ASSIGNMENTS).replace("NAME", random.choice(names))

    place, shape = random.choice(
        [
            (assignment(SECRET_NAMES), random.choice(PROVIDER_SHAPES)),
            (random.choice(ANYWHERE), random.choice(PROVIDER_SHAPES)),
            (assignment(SECRET_NAMES), random.choice(UNMARKED_SHAPES)),
            (assignment(PASSWORD_NAMES), random.choice(PASSWORD_SHAPES)),
            random.choice(PLACES),
        ]
    )
    value = make(shape, random)
    return Case(place.replace("«»", shape), place.replace("«»", value), value)


def look_alike_case(random: Random) -> Case:
    def assignment(names: list[str], shapes: list[str]) -> str:
        return random.choice(ASSIGNMENTS).replace("NAME", random.choice(names)).replace("«»", random.choice(shapes))

    recipe = random.choice(
        [
            assignment(SECRET_NAMES + PASSWORD_NAMES, PLACEHOLDERS),
            assignment(HARMLESS_NAMES, UNMARKED_SHAPES),
            random.choice(HARMLESS_TEXTS),
        ]
    )
    return Case(recipe, make(recipe, random), None)


def is_judged_right(case: Case) -> bool:
    """A secret counts as found if it is an error once, with all its letters and digits inside the span."""
    found = [case.text[slice(*secret.span)] for secret in find_secrets(case.text.encode()) if not secret.lookalike]
    if case.secret is None:
        return not found
    return len(found) == 1 and case.secret.strip(string.punctuation) in found[0]


def mistakes(draw: Callable[[Random], Case], seed: int, count: int) -> list[Case]:
    random = Random(seed)
    return [case for case in (draw(random) for _ in range(count)) if not is_judged_right(case)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=10_000, help="of secrets, and as many of look-alikes")
    options = parser.parse_args()
    for label, draw in ("secrets missed", secret_case), ("look-alikes flagged", look_alike_case):
        wrong = mistakes(draw, options.seed, options.cases)
        print(f"{label}: {len(wrong)} of {options.cases} ({len(wrong) / options.cases:.2%})")
        for recipe, count in Counter(case.recipe for case in wrong).most_common(10):
            print(f"  {count:4}  {recipe!r}")


if __name__ == "__main__":
    main()
