"""The gray-matter package, which splits a file and hands the block to js-yaml 3."""

from skilllint.runtimes.base import Cause, LoaderFault, Source
from skilllint.runtimes.parsing.delimiters import DelimiterPattern
from skilllint.runtimes.parsing.dialects import JS_YAML_3, Fields
from skilllint.runtimes.parsing.document import document
from skilllint.runtimes.parsing.faults import NO_CLOSING, SPACED_OPENING

_DELIMITERS = DelimiterPattern(r"---(?!-)[^\n]*+\n?", r"(?m)^---|\Z")
_SCRIPT = LoaderFault(Cause.FENCE, "runs frontmatter that opens with `---js` as JavaScript")


def load(source: Source) -> Fields:
    block = _DELIMITERS.split(source)
    if block.text is None:
        return _refused(*block.faults)
    if source.block is not None:
        return JS_YAML_3.load(block.text)
    language = source.text.partition("\n")[0].partition("---")[2].strip(" \t\r")
    if language.lower() in ("js", "javascript"):
        return _refused(_SCRIPT)
    if language.lower() not in ("", "yaml", "yml") and not (language == "json" and _is_json(block.text)):
        return _refused(SPACED_OPENING)
    is_closed = source.text.endswith("\n---", 0, block.body_start)
    fields = JS_YAML_3.load(block.text)
    return _refused(NO_CLOSING) if fields.is_unreadable and not is_closed else fields


def _refused(*faults: LoaderFault) -> Fields:
    return Fields(JS_YAML_3, document(""), {}, faults)


def _is_json(text: str) -> bool:
    import json

    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
