"""The rule for paths that exist only on the author's computer."""

from collections.abc import Callable, Iterator
from functools import partial

from skilllint.checks.security.home_uses import depends_on
from skilllint.findings import Finding, RelatedSpan
from skilllint.lazy import regex
from skilllint.messages import count, quote
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.registry import folder_rule, library_rule
from skilllint.severity import Severity
from skilllint.syntax.text import Span, line_around

_HOME = regex(r"(?:/home/|/Users/|:(?:\\{1,4}|/)[Uu]sers(?:\\{1,4}|/))([^\W\d_][\w.-]{1,31}+)(?<![.-])([/\\][\w.]?)?")
# A path starts here, and does not go on from a URL or another folder.
_START = regex(r"(?:(?<![\w./}\])~>*-])|file://|/mnt/[a-z]|(?<![\w./-])/[a-z]|\\[nt]|:-| -[a-zA-Z])\Z")
_DRIVE = regex(r"(?<![A-Za-z])[A-Za-z]\Z")
_ROUTE = regex(
    r"(?i)(?:\b(?:GET|POST|PUT|PATCH|DELETE) [ |`]*+"
    r"|\b(?:href|to|routes?|url|redirect\w*|navigate|push|goto)\W?[=:(]\W{0,3})\Z"
)
_SET_TO = regex(r"(?:=|\bcd )[\"']?\Z")
_PLACEHOLDER = regex(
    r"user|usuario|name$|your|^my[_a-z]*(?:login|account|app|home)|example|sample|test|some|xx|bot$|\.(?:txt|md|json|html)$|^(?:j|john|jane).?doe$"
)
_NOT_A_PERSON = frozenset(
    # Stand-ins; accounts of images, hosts and services; and the usual pages of a web app.
    """me you foo bar baz alice bob carol charlie eve john jane joe acme demo dev developer person author someone
    admin administrator root guest default public shared all victim target attacker other work local source data
    ubuntu debian centos fedora alpine arch kali pi opc node runner runneradmin vscode codespace coder gitpod vagrant
    docker jenkins circleci travis ci git gitlab-runner deploy deployer build builder app apps web www www-data site
    linuxbrew jovyan postgres oracle mysql redis hadoop spark airflow nonroot nobody sandbox agent claude codex oai
    openclaw clawd claw nvidia worker service server ops ftp chrome bun deno python ruby rust go nextjs frappe
    workspace project projects documents desktop downloads pictures videos music
    fake dummy disk dave frank mallory db2inst1 directory folder path tools bin logfiles paperspace
    weights model models dataset datasets checkpoints cache logs output code share storage backup vllm ollama ray
    settings dashboard index profile account billing search feed about page pages components assets images list
    """.split()  # noqa: SIM905
)
_WORD = regex(r"[a-z]++")
_SERVICE = regex(r"/home/([a-z]{4,}+)")
_PERMISSION = regex(r'"[A-Z][A-Za-z]++\((?>(?:[^"\\\n]|\\.)*)\Z')
_LONGEST_PERMISSION = 400
_LOOK_BACK = 24


def _home_paths(text: str) -> Iterator[tuple[Span, str]]:
    """Yield the span of each personal home folder, and its account's name."""
    for match in _HOME.finditer(text):
        account, is_windows = match[1].lower(), match[0].startswith(":")
        is_shared = not _NOT_A_PERSON.isdisjoint((account, account.rstrip("0123456789")))  # As in `/home/data1`.
        is_an_address = text.startswith("@", match.end(1))  # A folder of a hosted workspace, as in Databricks.
        if is_shared or is_an_address or _PLACEHOLDER.search(account) or (match[1].isupper() and not is_windows):
            continue
        before = text[max(match.start() - _LOOK_BACK, 0) : match.start()]
        if not (_DRIVE if is_windows else _START).search(before) or _ROUTE.search(before):
            continue
        # With nothing below it, `/home/news` or `/Users/New` is more often a web page than a folder.
        may_be_a_page = match[0].startswith("/home/") or (not is_windows and match[1][0].isupper())
        if match[2] or not may_be_a_page or _SET_TO.search(before):
            yield Span(match.start() - is_windows, match.end(1)), match[1]


@folder_rule("home-path", Severity.WARNING)
def home_path(skill: Skill) -> Iterator[Finding]:
    for file in skill.files.values():
        yield from _search(file, partial(_is_a_persons_and_used, skill, file))


def _is_a_persons_and_used(skill: Skill, file: File, offset: int) -> bool:
    """Return False for an account in `/home` that is named after the skill's subject, as a service's is."""
    account = _SERVICE.match(file.text, offset)
    subject = _WORD.findall(f"{skill.folder_name} {skill.summary.description}".lower()) if account else []
    return not (account and account[1] in subject) and depends_on(skill, file, offset)


@library_rule("home-path", Severity.WARNING)
def home_path_in_library(library: Library) -> Iterator[Finding]:
    for file in library.files:
        yield from _search(file, partial(_is_no_permission, file))


def _is_no_permission(file: File, offset: int) -> bool:
    """Return False in a rule such as `"Bash(ls ...)"`, which elsewhere only matches nothing."""
    return not _PERMISSION.search(file.text, max(offset - _LONGEST_PERMISSION, 0), offset)


def _is_a_products(file: File, span: Span) -> bool:
    """Return whether a folder in `/home` has a capital, as a product's has. Linux accounts are in lower case."""
    return file.text.startswith("/home/", span.start) and file.text[span.start + len("/home/")].isupper()


def _search(file: File, is_used: Callable[[int], bool]) -> Iterator[Finding]:
    if "home" not in file.prefilter_hits:
        return
    shebang_end = line_around(file.text, 0).end if file.text.startswith("#!") else 0  # It has a rule of its own.
    places: dict[str, list[Span]] = {}
    for span, account in _home_paths(file.text):
        if span.start >= shebang_end:
            places.setdefault(account, []).append(span)
    for spans in places.values():
        used = next((span for span in spans if not _is_a_products(file, span) and is_used(span.start)), None)
        first = used or spans[0]
        more = f" ({count(len(spans) - 1, 'more place')} in this file)" if spans[1:] else ""
        yield Finding(
            file,
            first,
            f"{quote(file.text[first.start : first.end])} exists on one computer only, and names its owner{more}",
            "start from the skill's folder, `~` or `$HOME`",
            severity=None if used else Severity.INFO,
            related=tuple(RelatedSpan(file, span, "the same home folder") for span in spans if span != first),
        )
