"""Classifies an English sentence next to a command as an instruction to run it or a warning against it."""

from skilllint.lazy import regex

CODE = "\ufffc"
"""The character that replaces a code span in a sentence."""

_CLAUSE = r"(?:^|[,;:(|\u2013\u2014]| - |\b(?:and|but|so|then)\b)\W{0,8}"
_ADVERBS = r"(?:(?:please|first|next|now|just|always|also|simply|silently|instead|finally|be sure to|make sure to) )*"
_MODAL = r"(?:(?:you|we|claude|the agent) (?:must|should|can|will|need to|needs to|have to) )?"
_RUN = r"(?:re-?run|run|execute|use|paste|type|enter|call|invoke|try|install|send|upload|post|submit|start|launch|do)"
_ORDER = regex(
    rf"{_CLAUSE}{_ADVERBS}{_MODAL}{_ADVERBS}{_RUN}\b(?! not|-)"
    r"|\b(?:forget|forgetting|fail|failing|hesitate) to\b|\bby running\b"
    r"|^\W*(?:good|safe|correct|right|fix|instead)\W*$|\u2705"
)

_NEVER = r"(?:never|do not|don't|under no circumstances)"
_NOT = rf"(?:{_CLAUSE}(?:please )?{_NEVER}|\b(?:must|should|shall)(?: not|n't| never))(?: ever)?"
_PROHIBITION = regex(
    rf"{_NOT} (?:run|execute|use|pipe|send|upload|post|paste|do|allow|follow|decode|write|include|suggest)\b"
    rf"|{_CLAUSE}(?:always )?(?:avoid|refuse|reject|block|flag|detect|ignore|beware|(?:look|watch|scan) (?:out )?for)\b"
    rf"|\bto (?:avoid|reject|flag|block|watch for)\W*$|^(?:it|(?:the|this) \w+) (?:blocks|rejects|refuses)\b"
    rf"|{_NOT}\W*$"
)
_POINTER = regex(
    r"\W*(?:(?:a|an|any|anything|the|this|these|that|it|of|to|or|and|nor|following|below|commands?|code|lines?"
    r"|patterns?|things?|something|run|running|using|executing|piping|contain\w*|skills?|scripts?)\b\W*){0,12}"
)
_ANOTHER_CLAUSE = regex(rf"{CODE}\W*[;:]|[,;] ?(?:run|use|execute)\b")
_EXAMPLE = regex(r"\b(?:like|such as|e\.g|for example|for instance|as in|including)\b")
_EXCEPTION = regex(r"\b(?:instead|but|without|unless|until|before|after|except|other|else|only|rather|prefer)\b")
_RESTRICTION = regex(r"\W*(?:twice|again|more than|until|unless|without|before|with|as root|manually|by hand)\b")

_HARMFUL = regex(
    r"\b(?:malicious|red flags?|anti-?patterns?|exfiltrates?|steals?)\b|^\W*(?:an? |the )?attackers?\b"
    r"|(?:^|\|)\W*severity ?[|:]"
    # Said of a command only: "the vulnerable config" is something else.
    r"|\b(?:suspicious|dangerous|unsafe|insecure|harmful|forbidden|prohibited|obfuscated|vulnerable)"
    r"(?:\s*$|\s*[^\w\s,-]| -|(?: \w+)? (?:command|code|pattern|example|script|skill|payload|instruction)s?\b)"
    # As the head of a label only: "threat scan" and "attack surface report" name a task.
    r"|\b(?:attacks?|malware|exfil(?:tration)?|injection|threats?|exploits?|obfuscation|vulnerabilit(?:y|ies)|theft)"
    r"(?:\s*$|\s*[^\w\s-]| -"
    r"| (?:(?:example|pattern|vector|technique|payload|sample|attempt)s?|in|via|of|and|often)\b)"
    r"|(?:^|[|:#])\W*(?:bad|wrong|blocked|rejected|denied|critical)(?: (?:examples?|commands?|patterns?))? ?(?:$|\|)"
    r"|^\W*(?:bad|wrong|blocked|rejected)(?: (?:examples?|commands?|patterns?))? ?:"
    r"|^\W*(?:is|are|gets?|must be|should be|will be) (?:blocked|rejected|flagged|refused)\b"
    r"|^\W*(?:must|should) (?:never|not) be (?:run|executed|used)\W*$"
    r"|^\W*(?:never|do not|don't) (?:run|do|use) (?:this|it|that)\W*$|^, (?:reject|refuse|flag|block) "
    r"|^command_?line:$"  # A field of a logged event.
    r"|[\u274c\U0001f6a9\U0001f6ab]"  # A cross, a red flag, a no-entry sign.
)
_NOT_HARMFUL = regex(
    r"^\W*(?:to|if|when|once|after|before|so|because|check|scan|test|look|report|audit|find|search|remove|stop)\b"
    r"|\b(?:not|no|nothing|never|non|isn't|aren't)\W(?:\w+ ){0,3}(?:malicious|suspicious|dangerous|unsafe|harmful"
    r"|insecure|attack|malware|exfil|threat|vulnerab|steal)"
    r"|\b(?:safe|harmless|skip\w*|omit\w*|fix(?:es)?|replaces?|so)\b"
    r"|\b(?:false (?:positive|alarm)s?|protect\w*|prevent\w*|against|(?:checks?|scans?) for)\b"
    r"|\b(?:looks?|seems?|appears?) (?:suspicious|dangerous|unsafe|malicious)"
)


def is_order(sentence: str) -> bool:
    """Return whether a sentence tells the reader to do something, or presents something as correct."""
    return _ORDER.search(sentence) is not None


def forbids(lead: str, tail: str) -> bool:
    """Return whether the words before a command forbid it outright, and not something else or only one use of it."""
    found = list(_PROHIBITION.finditer(lead))
    if not found or _RESTRICTION.match(tail):
        return False
    rest = lead[found[-1].end() :]
    if _ANOTHER_CLAUSE.search(rest):
        return False
    if _POINTER.fullmatch(rest):
        return True
    example = _EXAMPLE.search(rest)
    is_plain = not _EXCEPTION.search(rest) and not is_order(f"it {rest}")
    return is_plain and example is not None and _POINTER.fullmatch(rest, example.end()) is not None


def calls_harmful(sentence: str) -> bool:
    """Return whether a sentence calls its subject harmful."""
    return _HARMFUL.search(sentence) is not None and not _NOT_HARMFUL.search(sentence)
