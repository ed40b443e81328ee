"""Finds the places in a Markdown file that a `#fragment` can lead to.

Only letters and digits count: renderers disagree on punctuation and emoji, and an agent minds neither.
"""

from skilllint.lazy import regex
from skilllint.messages import closest
from skilllint.model.file import File
from skilllint.syntax.delimiters import DelimiterState, find_delimiters
from skilllint.syntax.markdown.document import Markdown

_HEADING = regex(r"\n#{1,6}+[ \t]([^\n]*+)")
_EXPLICIT = regex(r"(?:\b(?:id|name)=[\"']?+|\{:? ?#)([^\s\"'>}]{1,200}+)")
_NOT_A_LETTER = regex(r"[\W_]++")
_NUMBER = regex(r"\d++")
_MOST_HEADINGS = 500
_NO_HEADING = regex(r"(?i)top|readme|L\d++(?:C\d++)?(?:-L?\d++(?:C\d++)?)?|:~:.*")


def has_anchor(file: File, fragment: str) -> bool:
    wanted = _letters(fragment.removeprefix("user-content-"))
    if not wanted or wanted in file.memo(_plain_anchors) or _NO_HEADING.fullmatch(fragment):
        return True
    return wanted in file.memo(_parsed_anchors)


def mentions(file: File, fragment: str) -> bool:
    """Return whether the fragment's words stand anywhere in a file, where an agent that reads it will find them."""
    return _letters(fragment) in file.memo(_all_letters)


def _all_letters(file: File) -> str:
    return _letters(file.text)


def headings_of(file: File) -> list[str]:
    """Return the headings of a file's body. To a Markdown parser, the frontmatter's closing dashes underline one."""
    headings, header = file.markdown.outline.headings, find_delimiters(file.markdown.text)
    if header.state is not DelimiterState.SOUND:
        return headings
    return headings[len(Markdown(file.text[: header.body_start]).outline.headings) :]


def anchors_of(file: File) -> list[str]:
    """Return the anchors of a file's headings as GitHub writes them."""
    headings = (heading[:200].strip().lower() for heading in file.memo(headings_of))
    return ["".join(c for c in heading if c.isalnum() or c in " -_").replace(" ", "-") for heading in headings]


def near_anchors(file: File, fragment: str) -> list[str]:
    """Return the anchors that a stale fragment may mean, because they share most of its words or letters."""
    wanted, anchors = _words(fragment[:200]), file.memo(anchors_of)[:_MOST_HEADINGS]
    longer = [anchor for anchor in anchors if _words(anchor)[: len(wanted)] == wanted]
    alike = (anchor for anchor in anchors if _share_most(set(wanted), set(_words(anchor))))
    # `#step-3` is no slip for `#step-2`.
    numbered_alike = (anchor for anchor in anchors if _NUMBER.findall(anchor) == _NUMBER.findall(fragment))
    return longer or list(alike) or list(filter(None, [closest(fragment.lower(), numbered_alike, cutoff=0.85)]))


def _share_most(wanted: set[str], words: set[str]) -> bool:
    shared = len(wanted & words)
    return wanted <= words or (shared >= 2 and 3 * shared >= 2 * min(len(wanted), len(words)))


def _words(text: str) -> list[str]:
    return _NOT_A_LETTER.sub(" ", text).lower().split()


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
    for heading in file.memo(headings_of):
        anchor = _letters(heading.partition("{#")[0])
        repeats[anchor] = repeats.get(anchor, -1) + 1
        anchors.add(f"{anchor}{repeats[anchor] or ''}")
    return anchors
