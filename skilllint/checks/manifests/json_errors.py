"""Says why a file is not JSON."""

from skilllint.findings import Finding
from skilllint.model.file import File
from skilllint.syntax.json import JsonProblem
from skilllint.syntax.text import BOM, Span


def not_json(file: File, problem: JsonProblem) -> Finding:
    if problem.is_limit:
        span = Span(problem.offset, problem.offset + 1)
        return Finding(
            file, span, f"this file {problem.reason}, so it was not checked", "move the bulk to another file"
        )
    offset, cause, advice = _syntax_error(file.text, problem)
    span = Span(offset, min(offset + 1, len(file.text)))
    return Finding(file, span, f"{cause}, so this is not JSON and none of it takes effect", advice)


def _syntax_error(text: str, problem: JsonProblem) -> tuple[int, str, str]:
    offset, reason, _ = problem
    before, rest = text[:offset].rstrip(), text[offset : offset + 2]
    if not text.removeprefix(BOM).strip():
        return 0, "the file is empty", "write `{}`, or delete the file"
    if rest in ("//", "/*") or rest.startswith("#"):
        return offset, "a comment starts here", "delete it: JSON has no comments"
    if "trailing comma" in reason or (before.endswith(",") and rest.startswith(("]", "}"))):
        return offset if rest.startswith(",") else len(before) - 1, "nothing follows this comma", "delete it"
    if not rest:
        return len(before) - 1, "the file ends before its brackets are closed", "close each `{` and `[`"
    if rest.startswith(("'", "“", "”")):
        return offset, "this is the wrong kind of quote mark", 'write a straight `"`'
    if reason.startswith("Expecting ','"):
        return len(before) - 1, "a comma or a closing bracket is missing after this", "add it"
    cause, advice = next(
        (said for start, said in _SYNTAX_ERRORS.items() if reason.startswith(start)), _SYNTAX_ERRORS["Expecting value"]
    )
    return offset, cause, advice


_SYNTAX_ERRORS = {
    "Expecting value": ("a value is expected here", 'write text in `"`, a number, `true`, `false` or `null`'),
    "Expecting property": ("this key is not in quotes", 'put it between `"`'),
    "Expecting ':'": ("a colon is missing before this", "add it"),
    "Extra data": ("this comes after the end of the document", "look above for a bracket that closes too early"),
    "Invalid \\": ("this backslash does not start a valid escape", "write `/` in a path, or double the backslash"),
    "Invalid control": ("a line end or tab stands inside the quotes", 'close the `"`, or write `\\n` or `\\t`'),
    "Unterminated": ("these quotes are never closed", 'add the closing `"`'),
}
