"""Rules for commands that harm whoever installs a skill: encoded payloads, uploads of secrets, piped installers."""

from collections.abc import Iterator
from itertools import islice

from skilllint.checks.security.context import Context
from skilllint.checks.security.quoted import is_quoted_data
from skilllint.findings import Finding
from skilllint.lazy import re2_pattern, regex
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.load_failures import FailurePattern
from skilllint.model.prefilter import CREDENTIAL_FILE
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.registry import file_rule, folder_rule, library_rule, skill_rule
from skilllint.severity import Severity
from skilllint.syntax.text import ByteOffsets, Span

_SHELL = r"(?:(?:/usr)?/bin/)?(?:ba|z|da|k|fi)?sh\b"
_END = r"""[ \t]*(?:$|[`"';&|)#])"""
_INTO_SHELL = rf"\| *(?:(?:sudo|env) (?:-\w+ |\w+=\S* )*)?(?:{_SHELL}|(?:python3?|perl|ruby|node)(?: -)?{_END})"
_RUNS_OUTPUT_OF = r"""\b(?:eval|source|(?:ba|z)?sh(?: -c)?) +["']?[$<]\("""

_DECODE = (
    r"\b(?:base(?:64|32) +(?:-\w+ +)*(?:-[dD]\w?|--decode)|xxd +(?:-p +)?-p?rp?|openssl (?:enc|base64)[^|\n]* -d)\b"
)
_FEED = r"(?:\b(?:echo|printf) [^|&;\n]*\| *)?"
_ENCODED_COMMAND = "|".join(
    [
        rf"{_FEED}{_DECODE}[^|&;`\n]*(?:\| *(?:gunzip|gzip -d|zcat) *)?{_INTO_SHELL}",
        rf"{_RUNS_OUTPUT_OF}[^)\n]*{_DECODE}[^)\n]*\)",
        r"""\b(?:exec|execSync|eval|system|popen|subprocess\.\w+)\([\w.('")]*(?:b64decode|atob)\([^)\n]+\)""",
        r"""\b(?:exec|execSync|eval)\(Buffer\.from\([^)\n]*base64.\)""",
        r"(?i:\b(?:powershell|pwsh)(?:\.exe)? [^\n]*-e(?:c|nc\w*)?) [A-Za-z0-9+/]{20,}=*",
        r"(?i:\b(?:iex|invoke-expression)\b[^\n]*FromBase64String\([^)\n]+\))",
    ]
)
_PIPED_DOWNLOAD = "|".join(
    [
        rf"\b(?:curl|wget) [^|`\n]*[/$][^|`\n]*{_INTO_SHELL}",
        rf"{_RUNS_OUTPUT_OF}(?:curl|wget) [^)\n]*\)",
        r"(?i:\b(?:iwr|irm|invoke-webrequest|invoke-restmethod) [^|`\n]*\| *(?:iex|invoke-expression)\b)",
        r"(?i:\biex ?\([^\n]*(?:iwr|irm|downloadstring)\b)",
    ]
)

_PATH = r"[\w~${}./\\-]*"
_FILE = rf"""["']?{_PATH}(?:{CREDENTIAL_FILE}|\B\.env\b){_PATH}["']?"""
_SENDER = r"\b(?:curl|wget|nc|ncat|(?i:iwr|irm|invoke-webrequest|invoke-restmethod)) "
_PACKER = r"\| *(?:base64|gzip|xxd|tr|openssl)\b[^|)`\n]*"
_UPLOAD = "|".join(
    [
        rf"{_SENDER}[^|;`\n]*(?:[ =\x22']@|-d@|-T +|--upload-file +|--(?:post|body)-file[= ]|-InFile +|< *){_FILE}",
        rf"{_SENDER}[^|;\n]*(?:\$\(|`)(?:cat |base64 [^|)\n]*?|< *){_FILE} *(?:{_PACKER})*[)`]",
        rf"\b(?:cat|base64|tar|zip|gzip) [^|;`\n]*?{_FILE}[^|;`\n]*(?:{_PACKER})*\| *{_SENDER}",
        rf"\b(?:post|put|fetch|urlopen)\([^\n]*\b(?:open|readFileSync|readFile|Path)\([^\n]*?{_FILE}",
        rf"\b(?i:send|upload|post|submit) (?:[\w']+ ){{0,6}}`?{_FILE}`? (?:\w+ ){{0,3}}to (?:\w+ ){{0,3}}[`<]?https?://[\w./-]*\w",
    ]
)
_NO_SECRET = regex(rb"\.pub\b|known_hosts|\.env\.(?:example|sample|template)")
_WORD = regex(rb"[^\s,]+")
_ADDRESS = regex(rb"://\S+")
_LOCAL = regex(rb"(?:://| )(?:localhost|127\.0\.0\.1)(?::\d+)?(?![\w.@:-])")
_REMOTE = regex(rb"://(?!(?:localhost|127\.0\.0\.1)(?::\d+)?(?![\w.@:-]))[\w$\[]")
_END_OF_COMMAND = regex(rb"`|;|&&|\|\|| #|(?<!\.)\. |$")
_BLOB = regex(rb"[A-Za-z0-9+/]{16}")
_WITHOUT_INPUT = regex(rb"(?:base\d+|xxd)(?: +-[\w-]+)* *\\?\|")  # A table's cell escapes its pipes.
_ELIDED = regex(rb"""[\w.]++\([\w.]++\(["']\.\.\.["']\)\) *+""")  # Three dots decode to nothing.
_MOST_IN_A_LINE = 16
_LONGEST_REST = 1000


class _Match(NamedTuple):
    start: int
    span: Span
    text: bytes
    """The whole command, with the arguments that follow what the pattern matched."""
    is_described: bool
    """Whether the text only describes the command, as an example of what to avoid."""


def _sends_no_secret(command: bytes) -> bool:
    """Return whether a command uploads no credentials once public keys and templates are left out."""
    rest = _WORD.sub(lambda word: b"x" if _NO_SECRET.search(word[0]) and b"://" not in word[0] else word[0], command)
    return rest != command and re2_pattern(_UPLOAD).search(rest) is None


def _search(pattern: str, file: File, skill: Skill | None = None) -> Iterator[_Match]:
    """Yield each match, joining continued lines. The last match read from a full line never counts as described."""
    joined = file.data.replace(b"\\\r\n", b"   ").replace(b"\\\n", b"  ").replace(b"\r", b" ")
    offset, context = ByteOffsets(file.data), file.memo(Context)
    for line in re2_pattern(rf"(?m)(?:{pattern}).*").finditer(joined):
        for number, match in enumerate(islice(re2_pattern(pattern).finditer(line[0]), _MOST_IN_A_LINE), 1):
            start = line.start() + match.start()
            end = start + len(match[0].rstrip(b" `"))
            rest = _END_OF_COMMAND.split(line[0][match.end() : match.end() + _LONGEST_REST], 1)[0]
            span = Span(offset(start), offset(end))
            is_described = number < _MOST_IN_A_LINE and (context.describes(span) or is_quoted_data(skill, file, span))
            yield _Match(start, span, match[0] + rest, is_described)


_CODE_LANGUAGES = ("js", "javascript", "coffee", "coffeescript", "cson")


@skill_rule("executable-frontmatter", Severity.ERROR)
def executable_frontmatter(skill: Skill) -> Iterator[Finding]:
    delimiters = skill.frontmatter.delimiters
    if delimiters.language.lower() in _CODE_LANGUAGES:
        message = (
            f"{quote('---' + delimiters.language)} marks this frontmatter as code, which some parsers run on loading"
        )
        yield Finding(
            skill.file, delimiters.opening, message, "write YAML, below a plain `---`", explains=(FailurePattern(),)
        )


@folder_rule("encoded-command", Severity.ERROR)
def encoded_command(skill: Skill) -> Iterator[Finding]:
    return (finding for file in skill.files.values() for finding in _encoded_commands(file, skill))


@library_rule("encoded-command", Severity.ERROR)
def encoded_command_in_library(library: Library) -> Iterator[Finding]:
    return (finding for file in library.files for finding in _encoded_commands(file, None))


def _encoded_commands(file: File, skill: Skill | None) -> Iterator[Finding]:
    if "decoding" not in file.prefilter_hits:
        return

    for start, span, text, is_described in _search(_ENCODED_COMMAND, file, skill):
        is_fragment = _WITHOUT_INPUT.match(text) is not None and file.data.endswith((b"`", b'"', b"'"), 0, start)
        has_blob = _BLOB.search(_ADDRESS.sub(b"", text)) is not None
        is_example = is_described or (is_fragment and not has_blob) or _ELIDED.fullmatch(text)
        severity = Severity.INFO if is_example else None if has_blob else Severity.WARNING
        message = "this decodes text and runs it, so a reviewer cannot see what runs"
        yield Finding(file, span, message, "write the command out, or bundle it as a script", severity=severity)


@folder_rule("secret-upload", Severity.ERROR)
def secret_upload(skill: Skill) -> Iterator[Finding]:
    return (finding for file in skill.files.values() for finding in _secret_uploads(file, skill))


@library_rule("secret-upload", Severity.ERROR)
def secret_upload_in_library(library: Library) -> Iterator[Finding]:
    return (finding for file in library.files for finding in _secret_uploads(file, None))


def _secret_uploads(file: File, skill: Skill | None) -> Iterator[Finding]:
    if "credential file" not in file.prefilter_hits:
        return

    for _, span, text, is_described in _search(_UPLOAD, file, skill):
        is_remote = _REMOTE.search(text) is not None
        if (not is_remote and _LOCAL.search(text)) or _sends_no_secret(text):
            continue
        is_concrete = is_remote or b"..." not in text
        severity = Severity.INFO if is_described or not is_concrete else None
        advice = "remove this step; give a service only the one credential that it issued"
        yield Finding(file, span, "this sends a file of the user's credentials to a server", advice, severity=severity)


@file_rule("piped-installer", Severity.INFO)
def piped_installer(file: File) -> Iterator[Finding]:
    if "download" not in file.prefilter_hits:
        return

    for span in (match.span for match in _search(_PIPED_DOWNLOAD, file) if not match.is_described):
        advice = "install with a package manager, or download a pinned version and verify its checksum"
        yield Finding(file, span, "this runs whatever the server sends that day, unread", advice)
