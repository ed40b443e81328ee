"""Tells a step that a document shows as a mistake from one that the agent is to run."""

from skilllint.lazy import regex
from skilllint.model.steps.blocks import Origin
from skilllint.model.steps.step import Step

_LOOK_BACK = 400
_WRONG = regex(
    r"(?i)[\s#>*_-]*+(?:[❌✗✘🚫]|(?:incorrect|wrong|bad)(?: (?:examples?|usage|patterns?))?[ *_]*+(?:[:(—–-]|\Z))"
)
_FORBIDDEN = regex(r"(?i)(?:\b(?:do not|don['’]t|never)[*_]*+ (?:run|use|call)|[❌✗✘🚫])[ *_]*+`\Z")
_RIGHT = regex(r"(?i)[\s#>*_-]*+(?:[✅✓✔]|(?:correct|right|good|better|instead|fix)\b)")


def is_wrong_example(step: Step) -> bool:
    """Return whether the comment above a command, or else the line above its fence, labels it as wrong.

    For a code span, the label is the words just before it.
    """
    text, start = step.file.text, step.span.start
    if step.origin is Origin.SPAN:
        return _FORBIDDEN.search(text, max(step.block.span.start - 30, 0), step.block.span.start) is not None
    if step.origin is not Origin.FENCE:
        return False
    above = text[max(step.block.span.start, start - _LOOK_BACK) : start].split("\n")[:-1]
    is_next_to_it = True
    for line in map(str.strip, reversed(above)):
        if line.startswith("#"):
            if _RIGHT.match(line):
                return False
            if is_next_to_it and _WRONG.match(line):
                return True
        else:
            is_next_to_it = False
    fence = step.file.markdown.fence_at(start)
    end = fence.span.start if fence else 0
    label = text[max(end - _LOOK_BACK, 0) : end].rstrip().rpartition("\n")[2]
    return _WRONG.match(label) is not None
