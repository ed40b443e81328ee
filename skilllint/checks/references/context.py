"""Reads the text around a reference: is it a sample, an output, or a path of someone else's?"""

from skilllint.lazy import regex
from skilllint.model.references.reference import Reference, line_after, line_before
from skilllint.model.steps import is_run
from skilllint.model.steps.blocks import SHELL_LANGUAGES
from skilllint.syntax.markdown.links import Form

_WINDOW = 240
_UP_TO_LAST_BREAK = regex(r"(?s).*(?:(?<!e\.g)(?<!i\.e)[.!?]\s|。|\n[ \t>]*+(?:\r?\n|[-*+|#]|\d++\.))")
_EXAMPLE_LABEL = regex(r"(?i)[\W\d]*+(?:examples?|e\.g|bad|good|wrong)\W*?:")
_CREDITS = regex(r"(?i)\b(?:ported|adapted|copied|vendored|forked) from\b")
_ILLUSTRATES = regex(
    r"(?i)\b(?:e\.g|for example|for instance|such as|like|say|would|could|might|instead of|formerly|removed|deleted|"
    r"renamed|no longer|(?:not|never|n't) (?:use|run|call|read|look for)|no\W*+$)|❌"
)
_MAKES = regex(
    r"(?i)\b(?:create|generate|save|write|written|store|append|record|emit|produce|outputs? to|scaffold|move|add|put|"
    r"place|touch|mkdir|tee|cache|split|extract|copy \S+ (?:to|as))(?:s|d|ed)?\b|"
    r"(?:>|→|-o|--out\S*) ?[`\"']?$|创建|生成|保存|写入"
)
_MAY_BE_ABSENT = regex(
    r"(?i)\b(?:if|when|where|unless)\b[^.]{0,80}?\b(?:exists?|present|available|missing|absent|installed|has one)\b|"
    r"\b(?:optional\)|planned|todo\b|coming soon|not yet|auto-?generated|create (?:this|it)\b|"
    r"(?:is|be|are) (?:created|generated|written)|does not exist|would be)"
)
_OTHER_SKILL = regex(
    r"(?i)(?<!this )(?<!the )\bskill['’]s\b|\b(?:in|from|of) the \S+ skill\b|` (?:skill \(|ships)"
    r"|\bits\W*+$|`['’]s\W*+$"
)
_IS_HISTORY = regex(
    r"(?i)`?+ (?:(?:→|->) `?+[\w.-]++/|(?:\| |\(|was |is |has been )(?:removed|deleted|renamed|moved|merged)\b)"
)
_OTHER_PROJECT = regex(r"(?i)\b(?:your|user's|their|target|upstream|project|repo|repository|codebase|checkout)\b")
_CHANGES_FOLDER = regex(r"git clone |local clone|cd (?<!\wcd )(?![^\n]{0,80}?(?i:skill|basedir))[\w\"'$<~/{]")
_POINTS_AT = regex(
    r"(?i)(?:^[\W\d]*+|\b(?:see|read|run|use|execute|load|open|follow|bundled|included)\b[\w :]{0,20}?\W*+)$"
)


def is_sample(reference: Reference) -> bool:
    """Whether it only shows how to write something. A path in a command is no sample, although it is in code."""
    markdown, start = reference.file.markdown, reference.start
    if reference.form is Form.LINK:
        return not markdown.is_link(reference.span_with_fragment)
    if fence := markdown.fence_at(start):
        return reference.form is not Form.PATH or fence.language not in (*SHELL_LANGUAGES, "", "powershell")
    if markdown.is_comment(start):
        return True
    if reference.form is Form.ATTRIBUTE:
        return not markdown.is_html(start)
    return reference.form is Form.DEFINITION and markdown.is_code(start)


def is_output(reference: Reference) -> bool:
    """Whether the step that names it writes it."""
    before = line_before(reference)
    if before.lstrip() == "`":  # The sentence began on the line above.
        before = sentence_before(reference)
    is_made = reference.form is Form.PATH and _MAKES.search(before[-40:])
    return bool(is_made) and not is_run(reference)


def is_illustration(reference: Reference) -> bool:
    """Such as "for example, `references/finance.md`", or a file that is said to be optional or gone."""
    before = sentence_before(reference)
    if (_EXAMPLE_LABEL.match(line_before(reference)) or _CREDITS.search(before)) and not is_run(reference):
        return True
    if _is_in_a_list_of_optional_files(reference):
        return True
    return bool(
        _ILLUSTRATES.search(before[-60:]) or _MAY_BE_ABSENT.search(before[-100:] + _sentence_after(reference)[:100])
    )


def _is_in_a_list_of_optional_files(reference: Reference) -> bool:
    """Such as the entries below "If a guide exists, read it:"."""
    if line_before(reference) not in ("- `", "* `"):
        return False
    above = reference.file.text[max(reference.start - _WINDOW, 0) : reference.start].splitlines()
    lead_in = next((line for line in reversed(above) if line.strip() and not line.startswith(("- ", "* "))), "")
    return lead_in.rstrip().endswith(":") and _MAY_BE_ABSENT.search(lead_in) is not None


def is_only_spoken_of(reference: Reference) -> bool:
    """In a quotation, in a longer piece of code, or in a record of what was moved or removed."""
    if reference.file.markdown.fence_at(reference.start):
        return False
    before, after = line_before(reference), line_after(reference)
    lead = before.rpartition("`")[2].split()
    is_in_a_phrase = before.count("`") % 2 == 1 and bool(lead) and lead[0].istitle()
    is_in_a_quotation = before.count('"') % 2 == 1 and '"' in after and " " in before.rpartition('"')[2]
    return is_in_a_phrase or is_in_a_quotation or _IS_HISTORY.match(after) is not None


def is_in_another_skill(reference: Reference) -> bool:
    return bool(
        _OTHER_SKILL.search(sentence_before(reference)[-60:]) or _OTHER_SKILL.search(_sentence_after(reference)[:40])
    )


def speaks_of_a_project(reference: Reference) -> bool:
    """Such as "from your repository's root, run `scripts/test.sh`"."""
    lead_in = ""
    if fence := reference.file.markdown.fence_at(reference.start):
        lead_in = reference.file.text[max(fence.start - _WINDOW, 0) : fence.start].rstrip().rpartition("\n")[2]
    after = "" if fence else _sentence_after(reference)[:40]
    return _OTHER_PROJECT.search(f"{lead_in} {sentence_before(reference)} {after}") is not None


def follows_cd(reference: Reference) -> bool:
    """Whether its block of commands has moved to some other folder than the skill's, or its section has cloned one."""
    earlier = reference.file.text[max(reference.start - 1000, 0) : reference.start]
    if "git clone" in earlier and "skill" not in (since := earlier.rpartition("git clone")[2]) and "\n##" not in since:
        return True
    fence = reference.file.markdown.fence_at(reference.start)
    return fence is not None and changes_folder(
        reference.file.text[max(fence.start, reference.start - 1000) : reference.start]
    )


def changes_folder(text: str) -> bool:
    return _CHANGES_FOLDER.search(text) is not None


def first_change_of_folder(text: str) -> int:
    """Return the offset at which a text first clones or moves to another folder, or -1."""
    return change.start() if (change := _CHANGES_FOLDER.search(text)) else -1


def is_pointed_at(reference: Reference) -> bool:
    """Whether it heads an entry in a list of files, or follows a verb such as "read"."""
    return _POINTS_AT.search(sentence_before(reference)[-60:]) is not None


def sentence_before(reference: Reference) -> str:
    before = reference.file.text[max(reference.start - _WINDOW, 0) : reference.start]
    if reference.file.markdown.fence_at(reference.start):
        return before.rpartition("\n")[2]
    earlier = _UP_TO_LAST_BREAK.match(before)
    return " ".join(before[earlier.end() if earlier else 0 :].splitlines())


def _sentence_after(reference: Reference) -> str:
    return line_after(reference).partition(". ")[0]
