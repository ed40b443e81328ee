"""Cline reads with the `yaml` package, needs no field but a body, and gives the model names only."""

from skilllint.runtimes.base import Cause, LoaderFault, Reading, Runtime, Search, Source
from skilllint.runtimes.fields import Key
from skilllint.runtimes.parsing.delimiters import EXACT_LINE, DelimiterPattern
from skilllint.runtimes.parsing.dialects import NPM_YAML
from skilllint.runtimes.parsing.faults import NO_MAP, dropped, wrong_type
from skilllint.runtimes.parsing.scalars import Type
from skilllint.runtimes.parsing.strings import js_trim

_FENCE = DelimiterPattern(EXACT_LINE, r"(?<=\n)---", needs_a_line=True)
_NO_BODY = LoaderFault(Cause.EMPTY_BODY, "needs instructions after the frontmatter")
_TURNED_OFF = "leaves the skill out because of `disabled` or `enabled`"
_UNSET = (Type.ABSENT, Type.NULL)


def read(source: Source) -> Reading:
    block = _FENCE.split(source)
    if not js_trim(source.text[block.body_start :]):
        return dropped(*block.faults or (_NO_BODY,))
    if block.text is None:
        return Reading(True, source.folder, "", block.faults)
    fields = NPM_YAML.load(block.text)
    if fields.faults == (NO_MAP,):
        return Reading(True, source.folder, "", fields.faults)
    switch = "enabled" if fields.type("disabled") in _UNSET else "disabled"
    faults = [wrong_type(key) for key in ("name", "description") if fields.type(key) not in (*_UNSET, Type.STRING)]
    if fields.type(switch) not in (*_UNSET, Type.BOOLEAN):
        faults.append(wrong_type(switch, "`true` or `false`"))
    if fields.faults or faults:
        return dropped(*fields.faults, *faults)
    name, description = (js_trim(fields.string(key) or "") for key in ("name", "description"))
    notes = (_TURNED_OFF,) if fields.boolean(switch) is (switch == "disabled") else ()
    return Reading(True, name or source.folder, description, notes=notes)


RUNTIME = Runtime(
    id="cline",
    title="Cline",
    version="3.0.76",
    roots=(
        *("~/.agents/skills", "~/.cline/skills"),
        *(".agents/skills", ".claude/skills", ".cline/skills", ".clinerules/skills"),
    ),
    own_roots=(".cline/skills", ".clinerules/skills"),
    search=Search(reads_root_file=True, enters_hidden=True),
    read=read,
    parser="the `yaml` package",
    on_unreadable="dropped silently",
    fields=("name", "description", "disabled", "enabled"),
    own_keys={
        "disabled": Key("`true` turns the skill off.", ("true", "false")),
        "enabled": Key("`false` turns the skill off.", ("true", "false")),
    },
    to_model=lambda description: "",
    hiding_notes=(_TURNED_OFF,),
)
