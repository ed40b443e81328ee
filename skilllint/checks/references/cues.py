"""The one table of words around a reference that lower its finding. No words can raise one."""

from collections.abc import Callable
from enum import IntEnum

from skilllint.lazy import regex
from skilllint.model.references.reference import Reference, line_after, line_before
from skilllint.model.steps import WordRole, step_word_of
from skilllint.records import NamedTuple
from skilllint.syntax.markdown.links import Form
from skilllint.syntax.paths import Base

_WINDOW = 240
_TO = ("-o ", "--out ", "--output ", "tee ", "touch ")
_UP_TO_LAST_BREAK = regex(r"(?s).*(?:(?<!e\.g)(?<!i\.e)[.!?]\s|。|\n[ \t>]*+(?:\r?\n|[-*+|#]|\d++\.))")


class Confidence(IntEnum):
    """How surely the skill needs a file. Past `NONE`, these are reported as info, a warning and an error."""

    NONE = 0
    POSSIBLE = 1
    LIKELY = 2
    CERTAIN = 3


def _sentence(reference: Reference) -> str:
    """Return the sentence, or the line of code, with a null character in place of the path."""
    before = reference.file.text[max(reference.start - _WINDOW, 0) : reference.start]
    if reference.file.markdown.fence_at(reference.start):
        before = line_before(reference)
    elif earlier := _UP_TO_LAST_BREAK.match(before):
        before = before[earlier.end() :]
    return f"{' '.join(before.splitlines())}\0{line_after(reference).partition('. ')[0][:100]}"


def lead_in(reference: Reference) -> str:
    """Return the line that introduces the fence or list around a reference, and then its sentence."""
    fence = reference.file.markdown.fence_at(reference.start)
    end = fence.start if fence else reference.start - len(line_before(reference))
    lines = reference.file.text[max(end - _WINDOW, 0) : end].splitlines()
    above = next((line for line in reversed(lines) if line.strip() and not line.startswith(("- ", "* "))), "")
    return f"{above if fence or above.rstrip(' *').endswith((':', '：')) else ''}\n{_sentence(reference)}"


def _condition(reference: Reference) -> str:
    """Leave out what introduces a step, such as "If the tool is missing:", which is not about the script."""
    return _sentence(reference) if step_word_of(reference) else lead_in(reference)


def _prose(reference: Reference) -> str:
    """Leave out the words of a step that reads a file through the skill's variable, since it needs that file."""
    return "\0" if reference.target.base is not Base.RELATIVE and step_word_of(reference) else _sentence(reference)


def _section(reference: Reference) -> str:
    """Return the heading above a reference, and the start of its line."""
    _, found, section = reference.file.text[max(reference.start - 3000, 0) : reference.start].rpartition("\n#")
    return "\n".join([section.partition("\n")[0] if found else "", line_before(reference)])


def _subject(reference: Reference) -> str:
    """Return the skill's name, except for a step of the skill file, which is the skill's own whatever it teaches."""
    return "" if reference.file is reference.skill.file and step_word_of(reference) else reference.skill.folder_name


class Cue(NamedTuple):
    forms: str
    """The forms of reference that it lowers, as `confidence.FORMS` and `outside.py` name them."""
    ceiling: Confidence
    text: Callable[[Reference], str]
    pattern: str


_PROSE = "guide climbing data listed"
_PATHS = f"{_PROSE} anchored step own-step input"
_THE_PATH = r"\W*?(?:\[[^\]\0]*+\]\()?\0"
_LABEL = r"\w[^*\0]{0,30}+(?:\*\*[:：]|(?<=[:：])\*\*)"
_LISTED = rf"[\W\d]*?(?:{_LABEL})?{_THE_PATH}|[^\0]*?\| `?\0`? *+\|"  # It heads an item, or fills a table's cell.
_POINTED_TO = (
    r".*(?:\b(?:see|read|run|use|using|execute|load|open|cat|follow|consult|check|refer|bundled|included|apply|copy"
    r"|(?:is|are|lives?|described|documented|explained|listed|found) in)\b|[见读])"
    r"[\w :'’]{0,30}?(?:\W*?`[^`\0]++`(?:,| and| or))*?" + _THE_PATH
)
_NONE, _INFO = Confidence.NONE, Confidence.POSSIBLE
# fmt: off
CUES = {
    "example": Cue(_PATHS, _NONE, _sentence,
        r"\b(?:e\.g|for example|for instance|such as|like|say|would|could|might)\b[^\0]{0,55}\0|"
        r"(?:例如|比如|[（(]如)[ :：`]*+\0"),
    "example label": Cue(f"{_PROSE} anchored", _NONE, line_before,
        r"^[\W\d]*+(?:example(?:s| \w++)?|e\.g|bad|good|wrong)\W*?:"),
    "output": Cue(f"{_PROSE} anchored", _NONE, _sentence,
        r"(?:\b(?:create|generate|save|write|written|store|append|record|emit|produce|outputs? to|scaffold|move|add|"
        r"put|place|cache|split|extract|copy \S+ (?:to|as))(?:s|d|ed)?\b|创建|生成|保存|写入)[^\0]{0,35}\0|→ ?`?\0"),
    "may be absent": Cue(_PATHS, _NONE, _condition,
        r"\b(?:if|when|where|unless)\b[^.\n]{0,80}?\b(?:exists?|present|available|missing|absent|installed|has one)\b|"
        r"\b(?:optional\)|auto-?generated|create (?:this|it)\b|(?:is|be|are) (?:created|generated|written)|would be)"),
    "to come": Cue(f"{_PATHS} link", _INFO, _sentence,
        r"\((?:planned|todo|future)\b|\bplanned for\b|coming soon|\b(?:save|write) [\w ]{0,30}\b(?:to|as) \[[^\0]*\0"),
    "list of plans": Cue(_PROSE, _INFO, lead_in, r"\A\W*+(?:future|planned|后续)[^\n]{0,20}\n"),
    "another skill's": Cue(_PATHS, _NONE, _sentence,
        r"(?:(?<!this )(?<!the )\bskill['’]s\b|\b(?:in|from|of) the \S+ skill\b|` (?:skill [(的]|ships))[^\0]{0,50}\0|"
        r"(?:\bits|`['’]s)\W*?\0|\0.{0,25}\b(?:in|from|of) the \S+ skill\b"),
    "the project's": Cue("listed step input", _INFO, lead_in,
        r"^[^\0]*?(?:\0.{0,30}?)?(?<![\w-])"
        r"(?:your|user's|their|target|upstream|project|repo|repository|codebase|checkout)\b"),
    "only mentioned": Cue("guide data listed anchored", _INFO, _prose, f"^(?!{_LISTED}|{_POINTED_TO})"),
    "in brackets": Cue("guide", _INFO, _sentence, r"[(（]`?\0"),
    "quoted": Cue(f"{_PROSE} anchored link", _INFO, line_before,
        r'\A(?>(?:[^"]*+"[^"]*+")*)[^"]*?(?<!\S)"\w[^"]*+\Z'),
    "not pointed to": Cue("guide", Confidence.LIKELY, _sentence, f"^(?!{_POINTED_TO})"),
    "teaches skills": Cue(f"{_PROSE} step own-step input", _INFO, _subject,
        r"(?:skill|plugin)s?-(?:creat|writ|develop|build|generat|author|lint)|(?:creat|writ|build)[a-z]*+-skill"),
    "further reading": Cue("skill skill-file", _INFO, _section,
        r"\A.*\b(?:related|see also|references|resources|further)\b|\n\W*+(?:references?|related|see also)\W*?:"),
    "skill only mentioned": Cue("skill", _INFO, _sentence,
        r"^(?![^\0]*?(?:\b(?:read|load|follow|invoke|call|apply|must|requires?|prerequisite)\b|读|调用)"
        r"|.*\0.{0,30}?\b(?:first|before|must|required)\b)"),
}
# fmt: on
_PATTERNS = {name: regex(f"(?i){cue.pattern}") for name, cue in CUES.items()}


def has_cue(name: str, reference: Reference) -> bool:
    return _PATTERNS[name].search(CUES[name].text(reference)) is not None


def lowered(confidence: Confidence, form: str, reference: Reference) -> Confidence:
    """Return the confidence that is left once every cue for this form of reference has had its say."""
    for name, cue in CUES.items():
        if cue.ceiling < confidence and form in cue.forms.split() and has_cue(name, reference):
            confidence = cue.ceiling
    return confidence


def is_output(reference: Reference) -> bool:
    """Return whether the sentence or step that names a file writes it."""
    if found := step_word_of(reference):
        return found.role is WordRole.OUTPUT or (not found.role.is_run and line_before(reference).endswith(_TO))
    return reference.form is Form.PATH and has_cue("output", reference)
