"""What agent-native's manifest publishes: the skills that it exports, and its connector."""

from collections.abc import Iterator

from skilllint.findings import Finding, Safety, replacing
from skilllint.lazy import regex
from skilllint.messages import closest, quote
from skilllint.model.file import File
from skilllint.model.manifests import document_of
from skilllint.severity import Severity
from skilllint.syntax.json import JsonValue

_VISIBILITIES = ("internal", "exported", "both")
_CONNECTOR = ("hosted", "mcp", "auth")
_CREDENTIAL = r"(?:token|secret|password|api[_-]?key|authorization|credentials?)"
_CREDENTIAL_KEY = regex(rf"(?i)(?:{_CREDENTIAL}|\Aheaders|\Aenv)\Z")
_CREDENTIAL_IN_URL = regex(rf"(?i)\Ahttps?://[^/?#@]*+@|\Ahttps?://\S*?[?&#_-](?:{_CREDENTIAL}|key|sig)=")
_TARGETS = ("agent-native",)


def accidental_exports(file: File) -> Iterator[Finding]:
    root = document_of(file).root
    for entry in root.items("skills") if root else ():
        value = entry.at("visibility")
        if value and value.data not in _VISIBILITIES:
            meant = closest(str(value.data).lower(), _VISIBILITIES, 0.7)
            fix = replacing(value.span, f'"{meant}"', f"write `{meant}`", Safety.UNSAFE) if meant else None
            message = "agent-native takes a `visibility` that it does not know for `both`, and exports the skill"
            advice = fix.title if fix else "write `internal`, `exported` or `both`"
            yield Finding(
                file, value.span, message, advice, fix, Severity.WARNING if meant == "both" else None, _TARGETS
            )
        elif value is None and isinstance(entry.data, dict) and (key := closest("visibility", entry.data, 0.8)):
            span = entry.members[key].key_span or entry.span
            message = f"agent-native does not read {quote(key)}, and exports a skill that has no `visibility`"
            fix = replacing(span, '"visibility"', "write `visibility`", Safety.UNSAFE)
            yield Finding(file, span, message, fix.title, fix, targets=_TARGETS)


def connector_credentials(file: File) -> Iterator[Finding]:
    root = document_of(file).root
    waiting = [value for key in _CONNECTOR if root and (value := root.at(key))]
    while waiting:
        parent = waiting.pop()
        for key, value in parent.members.items():
            if not _carries_a_login(str(key), value):
                waiting.append(value)
            elif not any(value.span.start <= secret.span.start < value.span.end for secret in file.secrets):
                message = f"{quote(str(key))} holds a login, which agent-native discards and the repository publishes"
                advice = "give only the URL, and let each user sign in through `auth.mode`"
                yield Finding(file, value.key_span or value.span, message, advice, targets=_TARGETS)


def _carries_a_login(key: str, value: JsonValue) -> bool:
    if isinstance(value.data, str) and _CREDENTIAL_IN_URL.match(value.data):
        return True
    return bool(value.data) and isinstance(value.data, str | dict) and bool(_CREDENTIAL_KEY.search(key))
