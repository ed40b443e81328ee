"""Finds the places in a Markdown file that a `#fragment` can lead to.

Only letters and digits count: renderers disagree on punctuation and emoji, and an agent minds neither.
"""

from skilllint.lazy import regex
from skilllint.model.file import File

_HEADING = regex(r"\n#{1,6}+[ \t]([^\n]*+)")
_EXPLICIT = regex(r"(?:\b(?:id|name)=[\"']?+|\{:? ?#)([^\s\"'>}]{1,200}+)")
_NOT_A_LETTER = regex(r"[\W_]++")
_NO_HEADING = regex(r"(?i)top|readme|L\d++(?:C\d++)?(?:-L?\d++(?:C\d++)?)?|:~:.*")


def has_anchor(file: File, fragment: str) -> bool:
    wanted = _letters(fragment.removeprefix("user-content-"))
    if not wanted or wanted in file.memo(_plain_anchors) or _NO_HEADING.fullmatch(fragment):
        return True
    return wanted in file.memo(_parsed_anchors)


def anchors_of(file: File) -> list[str]:
    """Return the anchors of a file's headings as GitHub writes them."""
    headings = (heading[:200].strip().lower() for heading in file.markdown.outline.headings)
    return ["".join(c for c in heading if c.isalnum() or c in " -_").replace(" ", "-") for heading in headings]


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text).lower()


def _plain_anchors(file: File) -> set[str]:
    """Return the anchors of `#` headings, which need no parse and are enough for most links."""
    markdown = file.markdown
    headings = _HEADING.finditer("\n" + file.text)
    return {_letters(heading[1]) for heading in headings if not markdown.fence_at(heading.start())}


def _parsed_anchors(file: File) -> set[str]:
    anchors = {_letters(explicit) for explicit in _EXPLICIT.findall(file.text)}
    repeats: dict[str, int] = {}
    for heading in file.markdown.outline.headings:
        anchor = _letters(heading.partition("{#")[0])
        repeats[anchor] = repeats.get(anchor, -1) + 1
        anchors.add(f"{anchor}{repeats[anchor] or ''}")
    return anchors
