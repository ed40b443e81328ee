"""Mistral Vibe reads with PyYAML in any encoding, and validates the fields that it knows."""

from collections.abc import Iterator

from skilllint.runtimes.base import LoaderFault, Reading, Runtime, Search, Source
from skilllint.runtimes.parsing import specification
from skilllint.runtimes.parsing.delimiters import WIDE_BOMS, DelimiterPattern, with_line_feeds
from skilllint.runtimes.parsing.dialects import PYYAML, Fields
from skilllint.runtimes.parsing.faults import dropped, feature, too_long, wrong_type
from skilllint.runtimes.parsing.leniency import had_surrogate_escape
from skilllint.runtimes.parsing.python_values import name_faults, optional_strings, text_of
from skilllint.runtimes.parsing.scalars import Type

_SWITCHES = ("disable-model-invocation", "user-invocable")
_FENCE = DelimiterPattern(r"(?m)\s*+^-{3,}+[^\S\n]*+$\n?|-{3,}+[^\S\n]*+$\n?", r"(?m)^-{3,}+[^\S\n]*+$")
_BOOLEANS = dict.fromkeys(("true", "t", "yes", "y", "on", "1"), True)
_BOOLEANS |= dict.fromkeys(("false", "f", "no", "n", "off", "0"), False)


def read(source: Source) -> Reading:
    block = _FENCE.split(with_line_feeds(_as_utf8(source)))
    if block.text is None:
        return dropped(*block.faults)
    fields = PYYAML.load(block.text)
    if fields.is_unreadable:
        return dropped(*fields.faults)
    switches = {key: _boolean(fields, spelt) for key in _SWITCHES if (spelt := _spelling(fields, key)) in fields.nodes}
    faults = [wrong_type(_spelling(fields, key), "`true` or `false`") for key in switches if switches[key] is None]
    if faults := [*fields.faults, *specification.absences(fields), *_violations(fields), *faults]:
        return dropped(*faults)
    taken = {key: bool(value) for key, value in switches.items()}
    return Reading(True, fields.string("name"), fields.string("description"), (), taken.get(_SWITCHES[0], False), taken)


def _as_utf8(source: Source) -> Source:
    """Decode the file as Vibe does, taking Windows' Western code page for the encoding that it would guess."""
    if source.is_utf8:
        return source
    wide = "utf-32" if b"\0\0" in source.data[:4] else "utf-16"
    encoding = wide if source.data.startswith(WIDE_BOMS) else "cp1252"
    return Source(source.data.decode(encoding, "replace").encode(), source.folder)


def _spelling(fields: Fields, key: str) -> str:
    """Return the spelling of a key that counts: with hyphens, or else with underscores."""
    return key if key in fields.nodes else key.replace("-", "_")


def _boolean(fields: Fields, key: str) -> bool | None:
    text = text_of(fields, key).lower()
    return _BOOLEANS.get(text.removesuffix(".0") if fields.type(key) is Type.NUMBER else text)


def _violations(fields: Fields) -> Iterator[LoaderFault]:
    if (name := fields.string("name") or "").strip():
        yield from name_faults(name)
    if len(fields.string("description") or "") > 1024:
        yield too_long("description", 1024)
    if (node := fields.nodes.get("description")) and had_surrogate_escape(fields.document.text[node.start : node.end]):
        yield feature("a character that is written as two `\\u` escapes", "description")
    yield from optional_strings(fields, "license", "compatibility")
    if fields.type("metadata") not in (Type.ABSENT, Type.NULL, Type.MAP):
        yield wrong_type("metadata", "a map")
    tools = _spelling(fields, "allowed-tools")
    if fields.type(tools) not in (Type.ABSENT, Type.NULL, Type.STRING, Type.MAP) and not fields.is_string_list(tools):
        yield wrong_type(tools, "a string or a list of strings")


RUNTIME = Runtime(
    id="mistral-vibe",
    title="Mistral Vibe",
    version="3.0.2",
    roots=(".vibe/skills", ".agents/skills", "~/.vibe/skills", "~/.agents/skills"),
    own_roots=(".vibe/skills",),
    home_variable=("VIBE_HOME", ".vibe"),
    needs_trust=True,
    search=Search(enters_hidden=True),
    read=read,
    parser="PyYAML; checks the name and the types of fields",
    on_unreadable="dropped",
    fields=(*specification.FIELDS, *_SWITCHES),
    other_spellings=("allowed_tools", "disable_model_invocation", "user_invocable"),
    switches=_SWITCHES,
    policy_switch=("agents/openai.yaml", "policy", "allow_implicit_invocation"),
    policy_keys=("allow_implicit_invocation", "products"),
)
