"""The specification's rules for a skill's name."""

from skilllint.messages import quote
from skilllint.records import NamedTuple

MAX_NAME_LENGTH = 64
_ORDINARY = "abcdefghijklmnopqrstuvwxyz0123456789-"


class NameFault(NamedTuple):
    offset: int
    reason: str


def normal_form(name: str) -> str:
    """Return a name in NFKC, in which names are compared, so that macOS's decomposed accents equal typed ones."""
    if name.isascii():
        return name
    from unicodedata import normalize

    return normalize("NFKC", name)


def spelling_fault(name: str) -> NameFault | None:
    name = normal_form(name)
    for offset, character in enumerate(name) if name.strip(_ORDINARY) else ():
        if character != character.lower():
            return NameFault(offset, "has capital letters")
        if not character.isalnum() and character != "-":
            return NameFault(offset, "has a space" if character.isspace() else f"has the character `{character}`")
    if name.startswith("-"):
        return NameFault(0, "starts with a hyphen")
    if name.endswith("-"):
        return NameFault(len(name) - 1, "ends with a hyphen")
    return NameFault(name.index("--"), "has two hyphens in a row") if "--" in name else None


def is_valid_name(name: str) -> bool:
    return 0 < len(normal_form(name)) <= MAX_NAME_LENGTH and spelling_fault(name) is None


def slug(text: str) -> str:
    """Return the valid spelling of a name that is nearest to `text`."""
    return "-".join("".join(c if c.isalnum() else " " for c in normal_form(text).lower()).split())


def name_refusal(name: str) -> str | None:
    """Return why a skill cannot be given a name, and what would do, or None if it can."""
    if is_valid_name(name) and name == normal_form(name):
        return None
    fault = spelling_fault(name)
    reason = fault.reason if fault else f"needs 1 to {MAX_NAME_LENGTH} ordinary letters, digits and hyphens"
    advice = f"; {quote(slug(name))} would do" if is_valid_name(slug(name)) else ""
    return f"{quote(name)} is not a valid name, since it {reason}{advice}"
