"""The loader faults that several runtimes share, worded once. None of them quotes a value."""

from skilllint.messages import quote
from skilllint.runtimes.base import Cause, LoaderFault, Reading

NOT_UTF8 = LoaderFault(Cause.ENCODING, "reads only UTF-8")
HAS_BOM = LoaderFault(Cause.BOM, "finds no frontmatter behind a byte order mark")
NO_OPENING = LoaderFault(Cause.FENCE, "finds no frontmatter unless the first line is `---`")
SPACED_OPENING = LoaderFault(Cause.FENCE, "finds no frontmatter if anything follows the opening `---`")
BARE_RETURNS = LoaderFault(Cause.FENCE, "finds no frontmatter where lines end in a carriage return alone")
NO_CLOSING = LoaderFault(Cause.FENCE, "finds no `---` line that closes the frontmatter")
NO_LINE_END = LoaderFault(Cause.FENCE, "needs a line end after the closing `---`")
INNER_DASHES = LoaderFault(Cause.DASHES, "ends the frontmatter at the `---` inside it")
BAD_YAML = LoaderFault(Cause.YAML, "cannot parse the frontmatter as YAML")
NO_MAP = LoaderFault(Cause.YAML, "finds no `key: value` pairs in the frontmatter")

IMPOSSIBLE_DATE = "a date that does not exist"
REPAIRED = "has to repair the YAML before it parses"


def dropped(*faults: LoaderFault) -> Reading:
    return Reading(False, faults=faults)


def missing(key: str) -> LoaderFault:
    return LoaderFault(Cause.MISSING, f"needs a `{key}`", key)


def wrong_type(key: str, wanted: str = "a string") -> LoaderFault:
    return LoaderFault(Cause.TYPE, f"needs `{key}` to be {wanted}", key)


def too_long(key: str, limit: int, unit: str = "characters") -> LoaderFault:
    return LoaderFault(Cause.LENGTH, f"allows at most {limit:,} {unit} in `{key}`", key)


def too_large(limit: int) -> LoaderFault:
    return LoaderFault(Cause.FILE_SIZE, f"allows at most {limit:,} bytes in the file")


def unknown_key(key: str) -> LoaderFault:
    return LoaderFault(Cause.UNKNOWN_KEY, f"refuses {quote(key)}", key)


def repeated_key(key: str, under: str | None = None) -> LoaderFault:
    return LoaderFault(Cause.DUPLICATE_KEY, f"refuses a second {quote(key)}", under or key)


def feature(what: str, key: str | None) -> LoaderFault:
    return LoaderFault(Cause.YAML_FEATURE, f"refuses {what}", key)
