"""The few frontmatter fields that library checks need, which stay in memory after a skill's files are freed."""

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.runtimes.fields import BOOLEANS
from skilllint.runtimes.index import METADATA_KEYS
from skilllint.syntax.frontmatter import Frontmatter, parse_frontmatter
from skilllint.syntax.text import collapse, decode

_TEXT_KEYS = ("name", "description", "id", "when_to_use", "scope")
_MANUAL = "disable-model-invocation"
_MAX_FAST_BYTES = 8000
_OTHER_KEY = rf"(?!(?:kind|{_MANUAL}|{'|'.join(_TEXT_KEYS)}):)[a-z][\w-]*+:"
_ONE_LINE_FIELDS = rf"""(?>(?:{_OTHER_KEY} (?:\w[^:\n]*+|"[^"\\\n]*+")\n)*)"""
_RUNTIME_KEY = regex(rf"""(?<![\w-])({"|".join(METADATA_KEYS)})["']? *+:""")
_DESCRIPTION = r"""(?:(\w.*+)\n|"([^"\\\n]*+)"\n|'([^'\n]*+)'\n|[>|]-?\n(( ++)\S.*+\n(?>(?:\6.*+\n)*)))"""
_ORDINARY_HEAD = regex(
    rf"---\n{_ONE_LINE_FIELDS}name: ([\w-]*\w)\n{_ONE_LINE_FIELDS}description: {_DESCRIPTION}"
    rf"(?>(?:{_OTHER_KEY}(?: .*+)?\n(?>(?:-? .*+\n)*))*)"
)


class SkillSummary(NamedTuple):
    """Each text is collapsed to one line, and is empty if the frontmatter lacks the field."""

    name: str
    description: str
    id: str = ""
    when_to_use: str = ""
    scope: str = ""
    has_id_form: bool = False
    """Whether the frontmatter has an `id` or `kind: skill`, as it does for runtimes that identify skills by id."""
    is_manual: bool = False
    """Whether the skill is hidden from the model, so that only the user can invoke it."""
    named_targets: tuple[str, ...] = ()
    """The ids of the runtimes that have a block of their own in `metadata`."""


def summary_of(frontmatter: Frontmatter) -> SkillSummary:
    name, description, identity, when_to_use, scope = (collapse(frontmatter.text(key) or "") for key in _TEXT_KEYS)
    has_id_form = bool(identity) or frontmatter.text("kind") == "skill"
    is_manual = BOOLEANS.get((frontmatter.text(_MANUAL) or "").lower(), False)
    return SkillSummary(name, description, identity, when_to_use, scope, has_id_form, is_manual, _named_in(frontmatter))


def _named_in(frontmatter: Frontmatter) -> tuple[str, ...]:
    metadata = frontmatter.get("metadata")
    if metadata is None:
        return ()
    if metadata.node and metadata.node.children:
        keys = [key.text for key, _ in metadata.node.pairs()]
    else:  # JSON in quotes, or YAML that does not parse.
        keys = _RUNTIME_KEY.findall(metadata.text or "")
    return tuple(dict.fromkeys(METADATA_KEYS[key] for key in keys if key in METADATA_KEYS))


def read_summary(data: bytes) -> SkillSummary:
    return read_summary_fast(data) or summary_of(parse_frontmatter(decode(data)))


def read_summary_fast(data: bytes) -> SkillSummary | None:
    """Summarize simple frontmatter ten times faster than the YAML parser does. Return None for any other."""
    end = data.find(b"\n---", 0, _MAX_FAST_BYTES) + 1
    if not end or not data.startswith((b"\n", b"\r\n"), end + 3):
        return None
    head = decode(data[:end]).replace("\r\n", "\n")
    found = _ORDINARY_HEAD.fullmatch(head)
    if not found or not head.replace("\n", "").isprintable():
        return None
    if "\nmetadata:" in head and any(map(head.__contains__, METADATA_KEYS)):
        return None
    name, plain, double, single, block, _ = found.groups()
    if plain and (": " in plain or " #" in plain or plain.endswith(":")):
        return None
    text = plain or double or single or block or ""
    return SkillSummary(name, collapse(text) if block or "  " in text else text.strip())
