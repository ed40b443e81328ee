"""Kimi Code reads with js-yaml 4, and removes a skill whose `type` it does not know."""

from skilllint.runtimes.base import Cause, LoaderFault, Reading, Runtime, Search, Source
from skilllint.runtimes.fields import Key
from skilllint.runtimes.parsing.delimiters import DelimiterPattern
from skilllint.runtimes.parsing.dialects import JS_YAML_3, JS_YAML_4, Fields
from skilllint.runtimes.parsing.faults import dropped, feature, wrong_type
from skilllint.runtimes.parsing.javascript_values import value_of
from skilllint.runtimes.parsing.scalars import Type
from skilllint.runtimes.parsing.strings import cut_utf16, js_trim

_ROOTS = (".kimi-code/skills", ".agents/skills", "~/.kimi-code/skills", "~/.agents/skills")
_LONGEST_DESCRIPTION = 250
_SWITCH = "disable-model-invocation"
_SWITCH_SPELLINGS = (_SWITCH, "disable_model_invocation", "disableModelInvocation")
_SUB_SKILL_KEYS = ("has-sub-skill", "hasSubSkill")
_TYPES = ("prompt", "inline", "flow", "reference")
_FENCE = DelimiterPattern(r"[^\S\n]*+---[^\S\n]*+(?:\n|\Z)", r"(?m)^[^\S\n]*+---[^\S\n]*+$")
_UNKNOWN_TYPE = LoaderFault(Cause.VALUE, "knows no `type` but `prompt`, `inline`, `flow` and `reference`", "type")
_NOT_OFFERED = "does not offer the model a skill whose `type` is `flow` or `reference`"


def read(source: Source) -> Reading:
    block = _FENCE.split(source)
    if block.text is None:
        return dropped(*block.faults)
    # Trimming takes the indent from the first line only.
    is_trimmed = js_trim(block.text) != block.text.rstrip("\r\n")
    fields = JS_YAML_4.load(f"{js_trim(block.text)}\n" if is_trimmed else block.text)
    if fields.faults and is_trimmed and not JS_YAML_4.load(block.text).faults:
        return dropped(feature("frontmatter that is indented as a whole", None))
    if fields.is_unreadable:
        return dropped(*block.explain_cut(list(fields.faults)))
    texts = {key: _text(fields, key) for key in ("name", "description", "type")}
    faults = [*fields.faults, *(_no_text(fields, key) for key in ("name", "description") if not texts[key])]
    if "type" in fields.nodes and texts["type"] not in _TYPES:
        faults.append(_UNKNOWN_TYPE)
    if faults:
        return dropped(*block.explain_cut(faults))
    switch = next((key for key in reversed(fields.nodes) if key in _SWITCH_SPELLINGS), _SWITCH)
    is_manual = fields.boolean(switch)
    notes: tuple[str, ...] = (_NOT_OFFERED,) if texts["type"] in ("flow", "reference") else ()
    if fields.type(switch) not in (Type.ABSENT, Type.BOOLEAN):
        faults.append(wrong_type(switch, "`true` or `false`"))
    switches = {} if is_manual is None else {_SWITCH: is_manual}
    reading = Reading(True, texts["name"], texts["description"], tuple(faults), bool(is_manual), switches, notes=notes)
    return reading._replace(has_sub_skills=any(key in block.text and _is_on(fields, key) for key in _SUB_SKILL_KEYS))


def _is_on(fields: Fields, key: str) -> bool:
    """Return whether a key is `true`, at the top or under `metadata`."""
    metadata = value_of(fields, "metadata")
    return fields.boolean(key) is True or (isinstance(metadata, dict) and metadata.get(key) is True)


def _text(fields: Fields, key: str) -> str:
    """Return a string. Its release of js-yaml still takes `1_000` for a number, as version 3 does."""
    text = js_trim(fields.string(key) or "")
    return "" if "_" in text and JS_YAML_3.type_of(fields.nodes[key]) is Type.NUMBER else text


def _no_text(fields: Fields, key: str) -> LoaderFault:
    return wrong_type(key) if js_trim(fields.string(key) or "") else fields.no_string(key)


RUNTIME = Runtime(
    id="kimi-code",
    title="Kimi Code",
    version="2.1.0",
    roots=_ROOTS,
    own_roots=(".kimi-code/skills",),
    project_folder="top",
    search=Search(
        max_depth=9,
        enters_hidden=True,
        skipped_groups=("node_modules",),
        skips_hidden_groups=True,
        sub_skill_key=_SUB_SKILL_KEYS[0],
    ),
    loose_file_roots=_ROOTS,
    read=read,
    parser="js-yaml 4",
    on_unreadable="dropped",
    on_fault="ignores it, and shows no skill at all in the menu of `kimi acp`",
    fields=("name", "description", "type", "when_to_use", "arguments", _SWITCH, _SUB_SKILL_KEYS[0]),
    other_spellings=("when-to-use", "whenToUse", *_SWITCH_SPELLINGS[1:], *_SUB_SKILL_KEYS[1:]),
    own_keys={
        "type": Key("The kind of skill. Only `prompt` and `inline` are offered to the model.", _TYPES),
        _SUB_SKILL_KEYS[0]: Key("`true` loads the skills inside this one, as `OUTER.NAME`.", ("true", "false")),
    },
    switches=(_SWITCH,),
    to_model=lambda description: cut_utf16(description, _LONGEST_DESCRIPTION, "..."),
    longest_description=_LONGEST_DESCRIPTION,
    hiding_notes=(_NOT_OFFERED,),
)
